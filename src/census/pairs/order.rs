//! How two games stand to each other: by their values, and by playing their difference.

use super::of_pairs;
use crate::census::Census;
use crate::census::row::row;
use crate::census::shapes::EachPair;
use crate::game::{Convention, Player, Relation};
use crate::store::Change;

row! {
    struct Compared {
        /// How `g` stands to `h`: `<`, `=`, `>` or `||`.
        relation: Relation,
    }
}

pub const COMPARISONS: Census = of_pairs(
    "comparisons",
    &EachPair {
        row: "pair, with how its values compare",
        prepare: |solver, position| solver.value(position),
        solve: |solver, &g, &h| {
            let relation = solver.calculator.compare(g, h)?;
            Ok(Compared { relation })
        },
        keep: None,
        exchanged: &[(Change::Relation, &["relation"])],
    },
);

row! {
    struct Played {
        /// How `g` stands to `h`, by plain search of `g − h`.
        played_relation: Relation,
        /// How `g` stands to `h`, by their values.
        relation: Relation,
        /// The distinct pairs of subtrees in that search.
        positions: usize,
    }
}

pub const DIFFERENCES: Census = of_pairs(
    "differences",
    &EachPair {
        row: "pair, compared by playing `g − h`",
        prepare: |solver, position| solver.form(position),
        solve: |solver, &g, &h| {
            let engine = &mut solver.calculator.engine;
            let minus_h = engine.conjugate(h)?;
            let (outcome, positions) =
                engine
                    .forms
                    .play_out(&mut engine.values.budget, g, minus_h, Convention::Normal)?;
            let played_relation = Relation::new(
                !outcome.wins_moving_first(Player::Left),
                !outcome.wins_moving_first(Player::Right),
            );
            let g = solver.calculator.value_of(g)?;
            let h = solver.calculator.value_of(h)?;
            Ok(Played {
                played_relation,
                relation: solver.calculator.compare(g, h)?,
                positions,
            })
        },
        keep: None,
        exchanged: &[(Change::Relation, &["played_relation", "relation"])],
    },
);
