//! What the kinds of sum do to values, brackets, reduced forms and stops. These censuses differ only
//! in their columns.

use anyhow::{Result, ensure};

use super::facts::{MadeGame, PairFacts};
use crate::census::shapes::EachPair;
use crate::census::{Census, Job, PartSolver, With};
use crate::game::{Calculator, Compound, Form, Value};

type NamedFacts = &'static [(&'static str, &'static str)];

const USUAL: NamedFacts = &[
    ("value", "value"),
    ("outcome", "outcome"),
    ("temperature", "temperature"),
    ("mean", "mean"),
    ("left_stop", "left_stop"),
    ("right_stop", "right_stop"),
];

pub const SUMS: Census = Census::of_pairs(
    "sums",
    &of_values(
        "pair, with the value of its sum",
        &[sum(USUAL), sum(&[("self_negative", "self_negative")])],
    ),
);

pub const BRACKETS: Census = Census::of_pairs(
    "brackets",
    &of_values(
        "pair, with the multiples of up around each and around the sum",
        &[
            first(&[("g_low", "ups_low"), ("g_high", "ups_high")]),
            second(&[("h_low", "ups_low"), ("h_high", "ups_high")]),
            sum(&[("sum_low", "ups_low"), ("sum_high", "ups_high")]),
        ],
    ),
);

pub const REDUCTIONS: Census = Census::of_pairs(
    "reductions",
    &of_values(
        "pair, with its sum reduced before and after adding",
        &[
            sum(&[("reduced_sum", "reduced")]),
            MadeGame {
                about: "the sum of the reduced forms of `g` and `h`",
                make: |calculator, g, h| {
                    let (g, h) = (calculator.reduced(g)?, calculator.reduced(h)?);
                    calculator.add(g, h)
                },
                is_symmetric: true,
                columns: &[("sum_of_reduced", "value"), ("second_pass", "reduced")],
            },
        ],
    ),
);

pub const TRANSLATIONS: Census = Census {
    with: With::Required,
    admits: only_numbers,
    ..Census::of_pairs(
        "translations",
        &of_values(
            "game and number added to it; `value` and the columns after it describe the sum",
            &[
                second(&[("shift", "mean")]),
                first(&[
                    ("g_is_number", "is_number"),
                    ("g_temperature", "temperature"),
                    ("g_left_stop", "left_stop"),
                    ("g_right_stop", "right_stop"),
                ]),
                // The engine's own sum assumes the translation principle, so the trees are played.
                MadeGame {
                    make: |calculator, g, h| {
                        let (g, h) = (calculator.engine.form_of(g)?, calculator.engine.form_of(h)?);
                        played(calculator, Compound::Disjunctive, g, h)
                    },
                    ..sum(USUAL)
                },
            ],
        ),
    )
};

pub const COMPOUNDS: Census = Census::of_pairs(
    "compounds",
    &of_trees(
        "pair of trees, played together under four rules",
        &[
            MadeGame {
                about: "`g`",
                make: |calculator, g, _| calculator.value_of(g),
                is_symmetric: false,
                columns: &[("g_value", "value")],
            },
            SECOND_TREE,
            MadeGame {
                about: "the disjunctive sum of the trees",
                make: |calculator, g, h| played(calculator, Compound::Disjunctive, g, h),
                is_symmetric: true,
                columns: &[("disjunctive", "value"), ("disjunctive_outcome", "outcome")],
            },
            MadeGame {
                about: "the conjunctive sum of the trees",
                make: |calculator, g, h| played(calculator, Compound::Conjunctive, g, h),
                is_symmetric: true,
                columns: &[("conjunctive", "value"), ("conjunctive_outcome", "outcome")],
            },
            MadeGame {
                about: "the selective sum of the trees",
                make: |calculator, g, h| played(calculator, Compound::Selective, g, h),
                is_symmetric: true,
                columns: &[("selective", "value"), ("selective_outcome", "outcome")],
            },
            ordinal_sum(&[("ordinal_sum", "value"), ("ordinal_outcome", "outcome")]),
        ],
    ),
);

pub const SUBSTITUTIONS: Census = Census {
    with: With::Required,
    ..Census::of_pairs(
        "substitutions",
        &of_trees(
            "base and branch of an ordinal sum",
            &[
                SECOND_TREE,
                ordinal_sum(&[("with_branch", "value")]),
                MadeGame {
                    about: "`g : h`, with `h` replaced by its canonical form",
                    make: |calculator, g, h| {
                        let value = calculator.value_of(h)?;
                        let canonical = calculator.engine.form_of(value)?;
                        played(calculator, Compound::Ordinal, g, canonical)
                    },
                    ..ordinal_sum(&[("with_value", "value")])
                },
            ],
        ),
    )
};

const fn of_values(
    row: &'static str,
    games: &'static [MadeGame<Value>],
) -> EachPair<PairFacts<Value>> {
    let operand = |solver: &mut PartSolver<'_>, position: &_| solver.value(position);
    let columns = PairFacts { operand, games };
    EachPair { row, columns }
}

const fn of_trees(
    row: &'static str,
    games: &'static [MadeGame<Form>],
) -> EachPair<PairFacts<Form>> {
    let operand = |solver: &mut PartSolver<'_>, position: &_| solver.form(position);
    let columns = PairFacts { operand, games };
    EachPair { row, columns }
}

const fn first(columns: NamedFacts) -> MadeGame<Value> {
    MadeGame {
        about: "`g`",
        make: |_, g, _| Ok(g),
        is_symmetric: false,
        columns,
    }
}

const fn second(columns: NamedFacts) -> MadeGame<Value> {
    MadeGame {
        about: "`h`",
        make: |_, _, h| Ok(h),
        is_symmetric: false,
        columns,
    }
}

const fn sum(columns: NamedFacts) -> MadeGame<Value> {
    MadeGame {
        about: "`g + h`",
        make: Calculator::add,
        is_symmetric: true,
        columns,
    }
}

const SECOND_TREE: MadeGame<Form> = MadeGame {
    about: "`h`",
    make: |calculator, _, h| calculator.value_of(h),
    is_symmetric: false,
    columns: &[("h_value", "value")],
};

const fn ordinal_sum(columns: NamedFacts) -> MadeGame<Form> {
    MadeGame {
        about: "the ordinal sum `g : h`",
        make: |calculator, g, h| played(calculator, Compound::Ordinal, g, h),
        is_symmetric: false,
        columns,
    }
}

fn played(calculator: &mut Calculator, rule: Compound, g: Form, h: Form) -> Result<Value> {
    let tree = calculator.engine.compound(rule, g, h)?;
    calculator.value_of(tree)
}

fn only_numbers(job: &Job) -> Result<()> {
    PartSolver::new(job).on_partners(|solver, member, _| {
        let value = solver.value(&member.position)?;
        let is_number = solver.calculator.as_number(value)?.is_some();
        ensure!(is_number, "every game in \"with\" must be a number");
        Ok(())
    })?;
    Ok(())
}
