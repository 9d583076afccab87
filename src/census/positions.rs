//! `positions`: the value of every position of any ruleset.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::each::About;
use super::tabulate::{MOST_ROWS, Tabulate};
use super::{Census, Job, Piece, Sampling, Work};
use crate::game::{self, Engine, Form, Outcome, Player, Value};
use crate::rulesets::kit::Span;
use crate::rulesets::kit::settings::{Accepts, Key};
use crate::store::{Column, Holds, Rows};

pub const POSITIONS: Census = Census {
    keys: &[Key {
        name: "misere",
        meaning: "Adds the columns `misere_outcome` and `dead_ending`.",
        accepts: Accepts::Flag(false),
    }],
    ..Census::new("positions", "position", &Positions)
};

/// What follows from a value alone. It is computed once for each distinct value.
pub struct Facts {
    value: Arc<str>,
    outcome: Outcome,
    temperature: f64,
    mean: f64,
    stops: [f64; 2],
}

impl Facts {
    pub fn of(engine: &mut Engine, g: Value) -> game::Result<Facts> {
        Ok(Facts {
            value: engine.shared_text(g)?,
            outcome: engine.outcome(g),
            temperature: engine.temperature(g)?.to_f64()?,
            mean: engine.mean(g)?.to_f64()?,
            stops: [engine.stop(g, Player::Left).to_f64()?, engine.stop(g, Player::Right).to_f64()?],
        })
    }

    pub fn columns<R: 'static>(facts: impl Fn(&R) -> &Facts + Copy + 'static) -> Vec<Column<R>> {
        vec![
            Column::shared_text("value", "The normal-play value. Equal values have equal texts.", move |row| {
                &facts(row).value
            })
            .holding(Holds::Values),
            Column::shared_text(
                "outcome",
                "Who wins under normal play: L, R, N (the first mover) or P (the second).",
                move |row| facts(row).outcome.letter(),
            ),
            Column::new("temperature", "The temperature; for a number, minus one over its denominator.", move |row| {
                facts(row).temperature
            }),
            Column::new("mean", "The mean value.", move |row| facts(row).mean),
            Column::new("left_stop", "The number reached when Left starts.", move |row| facts(row).stops[0]),
            Column::new("right_stop", "The number reached when Right starts.", move |row| facts(row).stops[1]),
        ]
    }
}

struct Found {
    facts: Rc<Facts>,
    /// The misère outcome, and whether the tree is dead-ending.
    misere: Option<(Outcome, bool)>,
}

/// Turns solved positions into rows.
#[derive(Default)]
struct Known(Vec<Option<Rc<Facts>>>);

impl Known {
    #[inline]
    fn found(&mut self, engine: &mut Engine, value: Value, form: Option<Form>) -> game::Result<Found> {
        if self.0.len() <= value.index() {
            self.0.resize(value.index() + 1, None);
        }
        let facts = match &mut self.0[value.index()] {
            Some(facts) => facts,
            unknown => unknown.insert(Rc::new(Facts::of(engine, value)?)),
        };
        Ok(Found {
            facts: facts.clone(),
            misere: form.map(|form| (engine.traits(form).misere, engine.traits(form).dead_ending)),
        })
    }
}

struct Positions;

/// Families are put together until a part has this many rows.
const FEWEST_ROWS: u64 = 1 << 16;

impl Positions {
    /// The families of a job that is worth cutting up. Within a single part, rows stay in order.
    fn families(job: &Job, rows: u128) -> Vec<u64> {
        job.size()
            .filter(|_| (u128::from(FEWEST_ROWS) + 1..=MOST_ROWS).contains(&rows))
            .map_or(Vec::new(), |size| job.game.rules.families(size))
    }
}

impl Tabulate for Positions {
    type Row = About<Found>;

    fn columns(&self, job: &Job) -> Vec<Column<About<Found>>> {
        let mut columns = Facts::columns(|found: &Found| &found.facts);
        if job.options.flag("misere") {
            columns.extend([
                Column::optional_text(
                    "misere_outcome",
                    "Who wins the unreduced tree when the last mover loses.",
                    |found: &Found| Some(found.misere?.0.letter()),
                ),
                Column::optional(
                    "dead_ending",
                    "Whether a player who has no move never gets one again.",
                    |found: &Found| Some(found.misere?.1),
                ),
            ]);
        }
        About::columns(job, columns)
    }

    fn known_rows(&self, job: &Job) -> Result<Option<u128>> {
        job.count().map(Some)
    }

    fn sampling(&self, piece: &Piece) -> Sampling {
        match piece.span {
            Span::Families(_) => Sampling::SmallerFamilies,
            Span::Ordinals(_) => Sampling::RunsOfPositions,
        }
    }

    /// The largest family, even of a job that is too small to be cut into families.
    fn miniature(&self, job: &Job) -> Result<Piece> {
        let families = job.size().map_or(Vec::new(), |size| job.game.rules.families(size));
        Ok(match families.into_iter().enumerate().max_by_key(|family| family.1) {
            Some((index, rows)) => Piece { span: Span::Families(index..index + 1), rows: Some(rows), cost: rows },
            None => Piece::of_places(0..0),
        })
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        let families = Positions::families(job, job.count()?);
        if families.is_empty() {
            return Piece::ranges(job.count()?, 1);
        }
        let (mut pieces, mut start, mut rows) = (Vec::new(), 0, 0);
        for (end, family) in (1..).zip(&families) {
            rows += family;
            if rows >= FEWEST_ROWS || end == families.len() {
                pieces.push(Piece { span: Span::Families(start..end), rows: Some(rows), cost: rows });
                (start, rows) = (end, 0);
            }
        }
        Ok(pieces)
    }

    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, About<Found>>) -> Result<()> {
        let (trees, budget, mut known) = (work.job.options.flag("misere"), work.job.budget, Known::default());
        let Some(size) = work.job.size() else {
            return About::push_each(work, piece, out, |work, member| {
                let value = work.value(&member.position)?;
                let form = trees.then(|| work.form(&member.position)).transpose()?;
                Ok(known.found(&mut work.engine, value, form)?)
            });
        };
        let (engine, session) = work.session();
        let mut row = About { member: Default::default(), found: known.found(engine, Value::ZERO, None)? };
        row.member.size = size.into();
        session.sweep(engine, size, &piece.span, trees, &mut |engine, solved| {
            row.found = known.found(engine, solved.value, solved.form)?;
            row.member.ordinal = Some(solved.ordinal as i64);
            std::mem::swap(solved.position, &mut row.member.position);
            engine.set_budget(budget);
            out.push(&row)
        })
    }
}
