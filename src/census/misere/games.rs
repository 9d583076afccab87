//! `misere-games`: the games of a universe born by a day, in their exact misère classes.

use std::any::TypeId;

use anyhow::{Result, ensure};

use super::universe::forms_at;
use crate::census::row::row;
use crate::census::shapes::{Out, Output, WholePopulation};
use crate::census::{AppliesTo, Census, DependsOn, Job, PartSolver};
use crate::game::partition::Partition;
use crate::game::{self, Engine, Form, Outcome, Universe};
use crate::populations::Work;
use crate::rulesets::value::WrittenGame;
use crate::settings::{Accepts, Key};

pub const MISERE_GAMES: Census = Census {
    applies_to: AppliesTo::Terms(TypeId::of::<WrittenGame>),
    keys: &[Key::new(
        "universe",
        "The games listed, and those that may be added to them.",
        Accepts::Choice(&["all", "dicot", "dead-ending"]),
    )],
    depends_on: DependsOn::SizeNumber,
    ..Census::new(
        "misere-games",
        &WholePopulation {
            work: |job| cost(job).map(Work::whole),
            solve,
            outputs: &[&Output::new(
                "day and form of the universe whose options stand for classes of the day before",
                rows,
            )
            .without_positions()],
        },
    )
};

row! {
    struct FormRow {
        /// The day. Each day lists all games born by it, earlier ones included.
        size: u32,
        /// The form, unreduced.
        position: String,
        /// Who wins when the last mover loses.
        misere_outcome: Outcome,
        /// The exact class modulo the universe, within the day.
        class: usize,
    }
}

/// The forms born by a day, and their classes.
type Day = (Vec<Form>, Partition);

fn universe(job: &Job) -> Universe {
    Universe::named(job.options.text("universe")).unwrap_or(Universe::All)
}

/// The forms of the universe whose options are among `options`, those themselves first.
fn next_day(engine: &mut Engine, universe: Universe, options: &[Form]) -> game::Result<Vec<Form>> {
    let subset = |bits: usize| {
        let places = (0..options.len()).filter(|place| bits >> place & 1 == 1);
        forms_at(options, &Vec::from_iter(places))
    };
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

fn cost(job: &Job) -> Result<u128> {
    const COST_OF_DAY_0: u128 = 20;
    let day = job.size().unwrap_or(0);
    let last = if universe(job) == Universe::Dicot {
        3
    } else {
        2
    };
    ensure!(
        day <= last,
        "this universe can be listed to day {last}; day {day} has more than 2^100 forms"
    );
    Ok(COST_OF_DAY_0 * 4u128.pow(day * day))
}

fn solve(solver: &mut PartSolver<'_>) -> Result<Day> {
    let job = solver.job;
    let universe = universe(job);
    let engine = solver.engine();
    let mut forms = vec![Form::ZERO];
    let mut classes = engine.misere().classes(universe, &forms)?;
    for _ in 0..job.size().unwrap_or(0) {
        // In these universes an option can be replaced by an equal one, so one form a class is
        // enough.
        forms = next_day(engine, universe, &forms_at(&forms, &classes.firsts()))?;
        classes = engine.misere().classes(universe, &forms)?;
    }
    Ok((forms, classes))
}

fn rows(
    solver: &mut PartSolver<'_>,
    (forms, classes): &Day,
    out: &mut Out<'_, '_, FormRow>,
) -> Result<()> {
    for (index, &form) in forms.iter().enumerate() {
        out.push(&FormRow {
            size: solver.job.size().unwrap_or(0),
            position: solver.engine().form_text(form)?,
            misere_outcome: solver.engine().forms.properties(form).misere,
            class: classes.class(index),
        })?;
    }
    Ok(())
}
