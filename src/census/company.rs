//! `company`: each position's normal-play outcome beside every member of a second population.

use anyhow::Result;

use super::each::{About, pieces_each};
use super::tabulate::{MEMBER_BYTES, Tabulate};
use super::{Census, Job, Piece, With, Work};
use crate::game::{ByPlayer, Outcome, Player};
use crate::store::{Column, Rows};

pub const COMPANY: Census = Census {
    with: With::Required,
    ..Census::new("company", "position, with its outcomes beside a list of contexts", &Company)
};

struct Company;

impl Tabulate for Company {
    type Row = About<String>;

    fn columns(&self, job: &Job) -> Vec<Column<About<String>>> {
        let meaning =
            "Who wins under normal play beside each member of `with`, one letter each, by size and then ordinal.";
        About::columns(job, vec![Column::text("signature", meaning, |signature: &String| signature)])
    }

    fn known_rows(&self, job: &Job) -> Result<Option<u128>> {
        job.count().map(Some)
    }

    fn memory_to_start(&self, job: &Job, piece: &Piece) -> Result<f64> {
        Ok(MEMBER_BYTES * (piece.length() as f64 + job.count_partners()? as f64))
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        pieces_each(job)
    }

    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, About<String>>) -> Result<()> {
        let contexts = work.on_partners(|work, member, _| work.value(&member.position))?;
        About::push_each(work, piece, out, |work, member| {
            let (g, engine) = (work.value(&member.position)?, &mut work.engine);
            let beside = |&context| {
                // Left wins `g + context` moving first unless `g ≤ −context`.
                let negative = engine.negative(context)?;
                let loses = ByPlayer([engine.at_most(g, negative)?, engine.at_most(negative, g)?]);
                Ok(Outcome::from_first_wins(ByPlayer::new(|player: Player| !loses[player])).letter())
            };
            contexts.iter().map(beside).collect()
        })
    }
}
