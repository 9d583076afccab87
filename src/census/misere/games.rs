//! `misere-games`: the games of a universe born by a day, in their exact misère classes.

use anyhow::{Result, ensure};

use crate::census::tabulate::Tabulate;
use crate::census::{Census, Job, Piece, Scope, Work};
use crate::game::{self, Engine, Form, Outcome, Universe};
use crate::rulesets::kit::settings::{Accepts, Key};
use crate::store::{Column, Rows};

pub const MISERE_GAMES: Census = Census {
    ruleset: Some("value"),
    keys: &[Key {
        name: "universe",
        meaning: "The games listed, and those that may be added to them.",
        accepts: Accepts::Choice(&["all", "dicot", "dead-ending"]),
    }],
    scope: Scope::NumberedSize,
    ..Census::new(
        "misere-games",
        "day and form of the universe whose options stand for classes of the day before",
        &Games,
    )
};

struct Row {
    day: u32,
    position: String,
    outcome: Outcome,
    class: usize,
}

struct Games;

fn universe(job: &Job) -> Universe {
    Universe::named(job.options.text("universe")).unwrap_or(Universe::All)
}

/// The forms of the universe whose options are among `options`, those themselves first.
fn next_day(engine: &mut Engine, universe: Universe, options: &[Form]) -> game::Result<Vec<Form>> {
    let subset =
        |bits: usize| options.iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1).map(|(_, &g)| g).collect();
    let subsets: Vec<Vec<Form>> = (0..1 << options.len()).map(subset).collect();
    let mut forms = options.to_vec();
    for left in &subsets {
        for right in &subsets {
            let form = engine.form_from_options(left, right)?;
            if engine.is_in(universe, form) && !options.contains(&form) {
                forms.push(form);
            }
        }
    }
    Ok(forms)
}

impl Tabulate for Games {
    type Row = Row;

    fn columns(&self, _: &Job) -> Vec<Column<Row>> {
        vec![
            Column::new("size", "The day. Each day lists all games born by it, earlier ones included.", |row: &Row| {
                i64::from(row.day)
            }),
            Column::text("position", "The form, unreduced.", |row: &Row| &row.position),
            Column::text("misere_outcome", "Who wins when the last mover loses.", |row: &Row| row.outcome.letter()),
            Column::count("class", "The exact class modulo the universe, within the day.", |row: &Row| row.class),
        ]
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        let (day, last) = (job.size().unwrap_or(0), if universe(job) == Universe::Dicot { 3 } else { 2 });
        ensure!(day <= last, "this universe can be listed to day {last}; day {day} has more than 2^100 forms");
        Ok(Piece::whole(20 << (2 * day * day)))
    }

    fn rows(&self, work: &mut Work<'_>, _: &Piece, out: &mut Rows<'_, Row>) -> Result<()> {
        let (universe, day, engine) = (universe(work.job), work.job.size().unwrap_or(0), &mut work.engine);
        let mut forms = vec![Form::ZERO];
        let mut classes = engine.misere_classes(universe, &forms)?;
        for _ in 0..day {
            // In these universes an option can be replaced by an equal one, so one form a class is enough.
            let firsts: Vec<Form> = classes.firsts().into_iter().map(|first| forms[first]).collect();
            forms = next_day(engine, universe, &firsts)?;
            classes = engine.misere_classes(universe, &forms)?;
        }
        for (index, &form) in forms.iter().enumerate() {
            out.push(&Row {
                day,
                position: engine.form_text(form)?,
                outcome: engine.traits(form).misere,
                class: classes.class(index),
            })?;
        }
        Ok(())
    }
}
