//! `cuts`: a Domineering board against the sum of its two sides of a vertical line.

use anyhow::Result;

use super::each::{About, pieces_each};
use super::tabulate::{MEMBER_BYTES, Tabulate};
use super::{Census, Job, Piece, Work};
use crate::game::{Outcome, Value};
use crate::store::{Column, Rows};

pub const CUTS: Census = Census {
    ruleset: Some("domineering"),
    ..Census::new("cuts", "board and vertical line between two of its columns", &Cuts)
};

struct Cut {
    columns_left: usize,
    whole: (String, Outcome),
    halves: (String, Outcome),
    blocked: (String, Outcome),
}

struct Cuts;

impl Tabulate for Cuts {
    type Row = About<Cut>;

    fn columns(&self, job: &Job) -> Vec<Column<About<Cut>>> {
        About::columns(
            job,
            vec![
                Column::count("cut", "The number of columns to the left of the line.", |cut: &Cut| cut.columns_left),
                Column::game("value", "The value of the whole board.", |cut: &Cut| &cut.whole.0),
                Column::text("outcome", "Who wins the whole board.", |cut: &Cut| cut.whole.1.letter()),
                Column::game("halves_value", "The sum of the values of the two sides.", |cut: &Cut| &cut.halves.0),
                Column::text("halves_outcome", "Who wins that sum.", |cut: &Cut| cut.halves.1.letter()),
                Column::game(
                    "blocked_value",
                    "The value, played as one tree, of the board with a blocked column put in at the line.",
                    |cut: &Cut| &cut.blocked.0,
                ),
            ],
        )
    }

    fn memory_to_start(&self, _: &Job, piece: &Piece) -> Result<f64> {
        Ok(MEMBER_BYTES * piece.length() as f64)
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        Ok(pieces_each(job)?.into_iter().map(|piece| Piece { rows: None, ..piece }).collect())
    }

    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, About<Cut>>) -> Result<()> {
        for member in work.job.population.members_at(&work.job.game, piece.places())? {
            for columns_left in 1..member.position.find('|').unwrap_or(member.position.len()) {
                About::push(out, &member, work.on(&member, |work, member| cut(work, &member.position, columns_left))?)?;
            }
        }
        Ok(())
    }
}

fn cut(work: &mut Work<'_>, board: &str, columns_left: usize) -> Result<Cut> {
    let rebuilt = |row: fn((&str, &str)) -> String| {
        board.split('|').map(|text| row(text.split_at(columns_left))).collect::<Vec<_>>().join("|")
    };
    let whole = work.value(board)?;
    let sides = (work.value(&rebuilt(|row| row.0.to_owned()))?, work.value(&rebuilt(|row| row.1.to_owned()))?);
    // The solver would split this board and add the sides, which is the very step in question.
    let blocked = work.form(&rebuilt(|row| format!("{}#{}", row.0, row.1)))?;
    let (halves, blocked) = (work.engine.add(sides.0, sides.1)?, work.engine.value_of(blocked)?);
    let mut described = |g: Value| work.engine.text(g).map(|text| (text, work.engine.outcome(g)));
    Ok(Cut { columns_left, whole: described(whole)?, halves: described(halves)?, blocked: described(blocked)? })
}
