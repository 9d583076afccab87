//! How two games stand to each other: by their values, and by playing their difference.

use anyhow::Result;

use crate::census::row::{Columnar, fields_of, row};
use crate::census::shapes::{EachPair, PairColumns};
use crate::census::{Census, PartSolver};
use crate::game::{Convention, Form, Player, Relation, Value};
use crate::settings::Settings;
use crate::solve::Position;
use crate::store::{Change, Field, Rows};

pub const COMPARISONS: Census = Census::of_pairs(
    "comparisons",
    &EachPair {
        row: "pair, with how its values compare",
        columns: ByValues,
    },
);

pub const DIFFERENCES: Census = Census::of_pairs(
    "differences",
    &EachPair {
        row: "pair, compared by playing `g − h`",
        columns: ByPlay,
    },
);

struct ByValues;

impl PairColumns for ByValues {
    type Prepared = Value;

    fn fields(&self) -> Vec<Field> {
        Relation::fields("relation", "How `g` stands to `h`: `<`, `=`, `>` or `||`.")
    }

    fn exchanged(&self, _: &Settings) -> Option<Vec<(&str, Change)>> {
        Some(vec![("relation", Change::Relation)])
    }

    fn prepare(&self, solver: &mut PartSolver<'_>, position: &Position) -> Result<Value> {
        solver.value(position)
    }

    fn append(
        &self,
        solver: &mut PartSolver<'_>,
        [&g, &h]: [&Value; 2],
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        solver.calculator.compare(g, h)?.append_to(rows);
        Ok(())
    }
}

struct ByPlay;

row! {
    struct DifferenceRow {
        /// How `g` stands to `h`, by plain search of `g − h`.
        played_relation: Relation,
        /// How `g` stands to `h`, by their values.
        relation: Relation,
        /// The distinct pairs of subtrees in that search.
        positions: usize,
    }
}

impl PairColumns for ByPlay {
    type Prepared = Form;

    fn fields(&self) -> Vec<Field> {
        fields_of::<DifferenceRow>()
    }

    fn exchanged(&self, _: &Settings) -> Option<Vec<(&str, Change)>> {
        let names = ["played_relation", "relation"];
        Some(names.map(|name| (name, Change::Relation)).into())
    }

    fn prepare(&self, solver: &mut PartSolver<'_>, position: &Position) -> Result<Form> {
        solver.form(position)
    }

    fn append(
        &self,
        solver: &mut PartSolver<'_>,
        [&g, &h]: [&Form; 2],
        rows: &mut Rows<'_>,
    ) -> Result<()> {
        let engine = &mut solver.calculator.engine;
        let minus_h = engine.conjugate(h)?;
        let budget = &mut engine.values.budget;
        let (outcome, positions) = engine
            .forms
            .play_out(budget, g, minus_h, Convention::Normal)?;
        let played_relation = Relation::new(
            !outcome.wins_moving_first(Player::Left),
            !outcome.wins_moving_first(Player::Right),
        );
        let g = solver.calculator.value_of(g)?;
        let h = solver.calculator.value_of(h)?;
        let row = DifferenceRow {
            played_relation,
            relation: solver.calculator.compare(g, h)?,
            positions,
        };
        row.append_to(rows);
        Ok(())
    }
}
