//! The sums that depend on forms: conjunctive, selective and ordinal.

use anyhow::Result;

use super::of_pairs;
use crate::census::shapes::EachPair;
use crate::census::{Census, PartSolver, With};
use crate::game::{Compound, Convention, Form, Outcome};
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

fn played(
    solver: &mut PartSolver<'_>,
    rule: Compound,
    g: Form,
    h: Form,
) -> Result<(String, Outcome)> {
    let sum = solver.engine().compound(rule, g, h)?;
    Ok((
        solver.value_text(sum)?,
        solver.engine().form_outcome(sum, Convention::Normal),
    ))
}

pub const COMPOUNDS: Census = of_pairs(
    "compounds",
    &EachPair {
        row: "pair of trees, played together under four rules",
        prepare: |solver, position| solver.form(position),
        columns: || {
            let mut columns = vec![
                Column::game("g_value", "The value of `g`.", |row: &Compounds| {
                    &row.parts[0]
                }),
                Column::game("h_value", "The value of `h`.", |row: &Compounds| {
                    &row.parts[1]
                }),
            ];
            for (place, (_, value, outcome)) in RULES.into_iter().enumerate() {
                columns.push(Column::game(
                    value,
                    "The value of this sum of the two trees.",
                    move |row: &Compounds| &row.sums[place].0,
                ));
                columns.push(Column::text(
                    outcome,
                    "Who wins that sum.",
                    move |row: &Compounds| row.sums[place].1.letter(),
                ));
            }
            columns
        },
        solve: |solver, &g, &h| {
            let sums = RULES
                .iter()
                .map(|rule| played(solver, rule.0, g, h))
                .collect::<Result<_>>()?;
            Ok(Compounds {
                parts: [solver.value_text(g)?, solver.value_text(h)?],
                sums,
            })
        },
        keep: None,
    },
);

pub const SUBSTITUTIONS: Census = Census {
    with: With::Required,
    ..of_pairs(
        "substitutions",
        &EachPair {
            row: "base and branch of an ordinal sum",
            prepare: |solver, position| solver.form(position),
            columns: || {
                vec![
                    Column::game(
                        "h_value",
                        "The value of the branch: for a heap, that of a Nim heap.",
                        |row: &[String; 3]| &row[0],
                    ),
                    Column::game(
                        "with_branch",
                        "The value of `g : h`.",
                        |row: &[String; 3]| &row[1],
                    ),
                    Column::game(
                        "with_value",
                        "The same with the branch replaced by its canonical form.",
                        |row: &[String; 3]| &row[2],
                    ),
                ]
            },
            solve: |solver, &g, &h| {
                let value = solver.calculator.value_of(h)?;
                let canonical = solver.engine().form_of(value)?;
                Ok([
                    solver.value_text(h)?,
                    played(solver, Compound::Ordinal, g, h)?.0,
                    played(solver, Compound::Ordinal, g, canonical)?.0,
                ])
            },
            keep: None,
        },
    )
};
