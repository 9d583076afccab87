//! How two games stand to each other: by their values, and by playing their difference.

use super::{Pairs, form, value};
use crate::census::Census;
use crate::game::{Convention, Player, Relation};
use crate::store::Column;

pub const COMPARISONS: Census = Census::of_pairs(
    "comparisons",
    "pair, with how its values compare",
    &Pairs {
        prepare: value,
        columns: || {
            vec![Column::text("relation", "How `g` stands to `h`: `<`, `=`, `>` or `||`.", |relation: &Relation| {
                relation.symbol()
            })]
        },
        solve: |work, &g, &h| Ok(work.engine.compare(g, h)?),
        keep: None,
    },
);

struct Played {
    relation: Relation,
    by_value: Relation,
    positions: usize,
}

pub const DIFFERENCES: Census = Census::of_pairs(
    "differences",
    "pair, compared by playing `g − h`",
    &Pairs {
        prepare: form,
        columns: || {
            vec![
                Column::text(
                    "played_relation",
                    "How `g` stands to `h`, by plain search of `g − h`.",
                    |row: &Played| row.relation.symbol(),
                ),
                Column::text("relation", "How `g` stands to `h`, by their values.", |row: &Played| {
                    row.by_value.symbol()
                }),
                Column::count("positions", "The distinct pairs of subtrees in that search.", |row: &Played| {
                    row.positions
                }),
            ]
        },
        solve: |work, &g, &h| {
            let engine = &mut work.engine;
            let minus_h = engine.conjugate(h)?;
            let (outcome, positions) = engine.play_out(g, minus_h, Convention::Normal)?;
            let relation =
                Relation::new(!outcome.wins_moving_first(Player::Left), !outcome.wins_moving_first(Player::Right));
            let (g, h) = (engine.value_of(g)?, engine.value_of(h)?);
            Ok(Played { relation, by_value: engine.compare(g, h)?, positions })
        },
        keep: None,
    },
);
