//! `formulas`: the formulas that are guessed from the first half of a family, each checked on all of
//! it.

use std::collections::BTreeMap;

use anyhow::{Context, Error, Result, ensure};

use super::row::row;
use super::shapes::{Output, WholePopulation};
use super::{Census, Job, PartSolver};
use crate::game::Engine;
use crate::guess::{self, Observation, Place, Series, is_covered};
use crate::input::find_named;
use crate::populations::Work;
use crate::settings::{Accepts, Key};

/// The work of solving one position and trying formulas on it.
const COST: u128 = 1000;

pub const FORMULAS: Census = Census {
    keys: &[Key::new(
        "by",
        "The parameters of the formulas, with commas between them. By default, all that vary.",
        Accepts::Text(""),
    )],
    admits: |job| variables(job).map(drop),
    ..Census::new(
        "formulas",
        &WholePopulation {
            work: |job| Ok(Work::whole(job.count()?.saturating_mul(COST))),
            solve: check_each_family,
            outputs: &[
                &Output::each_row("guessed formula, or family that has none").without_positions(),
            ],
        },
    )
};

row! {
    #[derive(Clone, Default)]
    struct CheckedGuess {
        /// The parameters that are not in `by`, as in `k = 2`. Each choice of them is a family.
        fixed: String,
        /// The positions of the family.
        positions: usize,
        /// Those of them that no guess covers.
        uncovered: usize,
        /// `formula`, `period`, `recurrence` or `beatty`. Null if nothing was guessed.
        kind: Option<&'static str>,
        /// What was guessed for the value.
        formula: Option<String>,
        /// The parameters for which it was guessed, as a condition.
        domain: Option<String>,
        /// The positions of its domain to which it was fitted.
        fitted: Option<usize>,
        /// The others in the first half of each range, on which it had to hold.
        tested: Option<usize>,
        /// The positions of its domain beyond that half, which the guess never saw.
        checked: Option<usize>,
        /// Whether there are such positions, and it holds on them all. That is no proof.
        survives: Option<bool>,
        /// The least parameters at which it fails.
        counterexample: Option<String>,
    }
}

/// The places, among the family's parameters, of those that the formulas are in.
fn variables(job: &Job) -> Result<Vec<usize>> {
    let fields = job.population.fields();
    ensure!(
        !fields.is_empty(),
        "the census \"formulas\" needs a \"family\", with a parameter that no variant uses"
    );
    let named = |name: &str| {
        let places = fields
            .iter()
            .zip(0..)
            .map(|(field, place)| (&field.name, place));
        find_named(places, name.trim(), "parameter", " in \"by\"").map_err(Error::msg)
    };
    let members = job.population.listed();
    let varies = |&place: &usize| {
        members
            .iter()
            .any(|it| it.numbers[place] != members[0].numbers[place])
    };
    let places: Vec<usize> = match job.options.text("by").trim() {
        "" => Series::varying(fields.len(), varies),
        by => by.split(',').map(named).collect::<Result<_>>()?,
    };
    let names = Vec::from_iter(places.iter().map(|&place| fields[place].name.to_string()));
    Series::check_names(&names).context("in \"by\"")?;
    Series::check_length(members.len(), names.len())?;
    Ok(places)
}

/// Each choice of the other parameters gives a family of its own.
fn check_each_family(solver: &mut PartSolver<'_>) -> Result<Vec<CheckedGuess>> {
    let population = &solver.job.population;
    let (variables, fields) = (variables(solver.job)?, population.fields());
    let mut families: BTreeMap<Vec<(usize, i64)>, Vec<Observation>> = BTreeMap::new();
    for member in population.listed() {
        let value = solver.on(&member.position, PartSolver::value)?;
        let mut at = Place::default();
        for (number, &place) in at.iter_mut().zip(&variables) {
            *number = member.numbers[place];
        }
        let numbers = member.numbers.iter().copied().enumerate();
        let fixed = numbers.filter(|(place, _)| !variables.contains(place));
        let family = families.entry(fixed.collect()).or_default();
        family.push(Observation::of_game(solver.engine(), at, value));
    }

    solver.calculator.set_budget(u64::MAX);
    let names = Vec::from_iter(
        variables
            .iter()
            .map(|&place| fields[place].name.to_string()),
    );
    let mut rows = Vec::new();
    for (fixed, observations) in families {
        let fixed = fixed
            .iter()
            .map(|&(place, number)| format!("{} = {number}", fields[place].name));
        let fixed = Vec::from_iter(fixed).join(", ");
        let series = Series::new(names.clone(), observations)?;
        rows.extend(check(solver.engine(), fixed, &series));
    }
    // A formula that runs out of steps does not hold, so guessing cannot say that all are spent.
    solver
        .engine()
        .budget()
        .spend(guess::STEPS_FOR_A_ROW as usize)?;
    Ok(rows)
}

fn check(engine: &mut Engine, fixed: String, whole: &Series) -> Vec<CheckedGuess> {
    let guesses = guess::guess(engine, &whole.first_half());
    let of_family = CheckedGuess {
        fixed,
        positions: whole.rows.len(),
        uncovered: whole
            .rows
            .iter()
            .filter(|row| !is_covered(&guesses, row))
            .count(),
        ..CheckedGuess::default()
    };
    let mut rows = Vec::new();
    for guess in guesses {
        let trials = guess.trials(engine, whole);
        let checked = trials.len() - guess.fitted - guess.tested;
        let failure = trials.iter().find(|(_, holds)| !holds);
        let conditions = guess.domain.in_sql(whole, &whole.names).into_iter();
        let domain = conditions.reduce(|all, it| format!("{all} AND {it}"));
        rows.push(CheckedGuess {
            kind: Some(guess.kind.name()),
            formula: Some(guess.formula),
            domain: Some(domain.unwrap_or_else(|| "TRUE".to_owned())),
            fitted: Some(guess.fitted),
            tested: Some(guess.tested),
            checked: Some(checked),
            survives: Some(checked > 0 && failure.is_none()),
            counterexample: failure.map(|&(row, _)| whole.describe(&whole.rows[row].at)),
            ..of_family.clone()
        });
    }
    if rows.is_empty() {
        rows.push(of_family);
    }
    rows
}
