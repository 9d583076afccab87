//! How two games stand to each other: by their values, and by playing their difference.

use super::of_pairs;
use crate::census::Census;
use crate::census::shapes::EachPair;
use crate::game::{Convention, Player, Relation};
use crate::store::Column;

pub const COMPARISONS: Census = of_pairs(
    "comparisons",
    &EachPair {
        row: "pair, with how its values compare",
        prepare: |solver, position| solver.value(position),
        columns: || {
            vec![Column::text(
                "relation",
                "How `g` stands to `h`: `<`, `=`, `>` or `||`.",
                |relation: &Relation| relation.symbol(),
            )]
        },
        solve: |solver, &g, &h| solver.calculator.compare(g, h),
        keep: None,
    },
);

struct Played {
    relation: Relation,
    by_value: Relation,
    positions: usize,
}

pub const DIFFERENCES: Census = of_pairs(
    "differences",
    &EachPair {
        row: "pair, compared by playing `g − h`",
        prepare: |solver, position| solver.form(position),
        columns: || {
            vec![
                Column::text(
                    "played_relation",
                    "How `g` stands to `h`, by plain search of `g − h`.",
                    |row: &Played| row.relation.symbol(),
                ),
                Column::text(
                    "relation",
                    "How `g` stands to `h`, by their values.",
                    |row: &Played| row.by_value.symbol(),
                ),
                Column::count(
                    "positions",
                    "The distinct pairs of subtrees in that search.",
                    |row: &Played| row.positions,
                ),
            ]
        },
        solve: |solver, &g, &h| {
            let engine = &mut solver.calculator.engine;
            let minus_h = engine.conjugate(h)?;
            let (outcome, positions) = engine.play_out(g, minus_h, Convention::Normal)?;
            let relation = Relation::new(
                !outcome.wins_moving_first(Player::Left),
                !outcome.wins_moving_first(Player::Right),
            );
            let g = solver.calculator.value_of(g)?;
            let h = solver.calculator.value_of(h)?;
            Ok(Played {
                relation,
                by_value: solver.calculator.compare(g, h)?,
                positions,
            })
        },
        keep: None,
    },
);
