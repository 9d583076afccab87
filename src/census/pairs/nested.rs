//! The sums that depend on forms: conjunctive, selective and ordinal.

use super::{Pairs, form};
use crate::census::{Census, With};
use crate::game::{self, Compound, Convention, Engine, Form, Outcome};
use crate::store::Column;

/// Each rule with the names of its two columns.
const RULES: [(Compound, &str, &str); 4] = [
    (Compound::Disjunctive, "disjunctive", "disjunctive_outcome"),
    (Compound::Conjunctive, "conjunctive", "conjunctive_outcome"),
    (Compound::Selective, "selective", "selective_outcome"),
    (Compound::Ordinal, "ordinal_sum", "ordinal_outcome"),
];

struct Compounds {
    parts: [String; 2],
    sums: Vec<(String, Outcome)>,
}

fn value_text(engine: &mut Engine, g: Form) -> game::Result<String> {
    engine.value_of(g).and_then(|value| engine.text(value))
}

fn played(engine: &mut Engine, rule: Compound, g: Form, h: Form) -> game::Result<(String, Outcome)> {
    let sum = engine.compound(rule, g, h)?;
    Ok((value_text(engine, sum)?, engine.form_outcome(sum, Convention::Normal)))
}

pub const COMPOUNDS: Census = Census::of_pairs(
    "compounds",
    "pair of trees, played together under four rules",
    &Pairs {
        prepare: form,
        columns: || {
            let mut columns = vec![
                Column::game("g_value", "The value of `g`.", |row: &Compounds| &row.parts[0]),
                Column::game("h_value", "The value of `h`.", |row: &Compounds| &row.parts[1]),
            ];
            for (place, (_, value, outcome)) in RULES.into_iter().enumerate() {
                columns.push(Column::game(value, "The value of this sum of the two trees.", move |row: &Compounds| {
                    &row.sums[place].0
                }));
                columns.push(Column::text(outcome, "Who wins that sum.", move |row: &Compounds| {
                    row.sums[place].1.letter()
                }));
            }
            columns
        },
        solve: |work, &g, &h| {
            let engine = &mut work.engine;
            let sums = RULES.iter().map(|rule| played(engine, rule.0, g, h)).collect::<game::Result<_>>()?;
            Ok(Compounds { parts: [value_text(engine, g)?, value_text(engine, h)?], sums })
        },
        keep: None,
    },
);

pub const SUBSTITUTIONS: Census = Census {
    with: With::Required,
    ..Census::of_pairs(
        "substitutions",
        "base and branch of an ordinal sum",
        &Pairs {
            prepare: form,
            columns: || {
                vec![
                    Column::game(
                        "h_value",
                        "The value of the branch: for a heap, that of a Nim heap.",
                        |row: &[String; 3]| &row[0],
                    ),
                    Column::game("with_branch", "The value of `g : h`.", |row: &[String; 3]| &row[1]),
                    Column::game(
                        "with_value",
                        "The same with the branch replaced by its canonical form.",
                        |row: &[String; 3]| &row[2],
                    ),
                ]
            },
            solve: |work, &g, &h| {
                let engine = &mut work.engine;
                let canonical = engine.value_of(h).and_then(|value| engine.form_of(value))?;
                Ok([
                    value_text(engine, h)?,
                    played(engine, Compound::Ordinal, g, h)?.0,
                    played(engine, Compound::Ordinal, g, canonical)?.0,
                ])
            },
            keep: None,
        },
    )
};
