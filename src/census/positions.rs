//! The tables of facts: `positions`, `values`, `outcomes` and `scores`.

use super::Census;
use super::shapes::FactTable;
use crate::facts::{Fact, SEARCHED_OUTCOME, USUAL};
use crate::settings::{Accepts, Key};
use crate::solve::Play;

pub const POSITIONS: Census = Census {
    keys: &[Key::new(
        "misere",
        "Adds the columns `misere_outcome` and `dead_ending`.",
        Accepts::Flag(false),
    )],
    facts: Some(|options| {
        let mut names = USUAL.to_vec();
        if options.flag("misere") {
            names.extend(["misere_outcome", "dead_ending"]);
        }
        Fact::all_built_in(&names, Play::LastMove)
    }),
    ..Census::new(
        "positions",
        &FactTable {
            row: "position",
            is_cheap: true,
        },
    )
};

pub const VALUES: Census = Census {
    facts: Some(|_| {
        let more = [
            "birthday",
            "is_number",
            "is_nimber",
            "all_small",
            "ups_low",
            "ups_high",
            "atomic_weight",
            "reduced",
            "negative",
            "doubled",
            "group_order",
            "symmetric_form",
            "relation_to_zero",
            "played_outcome",
            "played_with_negative",
        ];
        Fact::all_built_in(&[&USUAL[..], &more].concat(), Play::LastMove)
    }),
    ..Census::new(
        "values",
        &FactTable {
            row: "position, with more about its value than `positions` gives",
            is_cheap: false,
        },
    )
};

pub const OUTCOMES: Census = Census {
    keys: &[Key::new(
        "misere",
        "Adds the column `misere_outcome`.",
        Accepts::Flag(false),
    )],
    facts: Some(|options| {
        let mut facts = vec![&*SEARCHED_OUTCOME];
        if options.flag("misere") {
            facts.push(Fact::built_in("misere_outcome", Play::LastMove));
        }
        facts
    }),
    ..Census::new(
        "outcomes",
        &FactTable {
            row: "position, with who wins it",
            is_cheap: false,
        },
    )
};

pub const SCORES: Census = Census {
    applies_to: super::coins::COIN_ROWS,
    facts: Some(|_| {
        let names = [
            "score",
            "outcome",
            "temperature",
            "score_with_negative",
            "cancels",
            "pairs_off",
            "signature",
        ];
        Fact::all_built_in(&names, Play::Scored)
    }),
    ..Census::new(
        "scores",
        &FactTable {
            row: "coin row",
            is_cheap: true,
        },
    )
};
