//! The sums that depend on forms: conjunctive, selective and ordinal.

use anyhow::Result;

use super::of_pairs;
use crate::census::row::{GameText, row};
use crate::census::shapes::EachPair;
use crate::census::{Census, PartSolver, With};
use crate::game::{Compound, Convention, Form, Outcome};
use crate::store::Change;

row! {
    struct Compounds {
        /// The value of `g`.
        g_value: GameText,
        /// The value of `h`.
        h_value: GameText,
        /// The value of this sum of the two trees.
        disjunctive: GameText,
        /// Who wins that sum.
        disjunctive_outcome: Outcome,
        /// The value of this sum of the two trees.
        conjunctive: GameText,
        /// Who wins that sum.
        conjunctive_outcome: Outcome,
        /// The value of this sum of the two trees.
        selective: GameText,
        /// Who wins that sum.
        selective_outcome: Outcome,
        /// The value of this sum of the two trees.
        ordinal_sum: GameText,
        /// Who wins that sum.
        ordinal_outcome: Outcome,
    }
}

row! {
    struct Substitution {
        /// The value of the branch: for a heap, that of a Nim heap.
        h_value: GameText,
        /// The value of `g : h`.
        with_branch: GameText,
        /// The same with the branch replaced by its canonical form.
        with_value: GameText,
    }
}

fn played(
    solver: &mut PartSolver<'_>,
    rule: Compound,
    g: Form,
    h: Form,
) -> Result<(GameText, Outcome)> {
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
        solve: |solver, &g, &h| {
            let (disjunctive, disjunctive_outcome) = played(solver, Compound::Disjunctive, g, h)?;
            let (conjunctive, conjunctive_outcome) = played(solver, Compound::Conjunctive, g, h)?;
            let (selective, selective_outcome) = played(solver, Compound::Selective, g, h)?;
            let (ordinal_sum, ordinal_outcome) = played(solver, Compound::Ordinal, g, h)?;
            Ok(Compounds {
                g_value: solver.value_text(g)?,
                h_value: solver.value_text(h)?,
                disjunctive,
                disjunctive_outcome,
                conjunctive,
                conjunctive_outcome,
                selective,
                selective_outcome,
                ordinal_sum,
                ordinal_outcome,
            })
        },
        keep: None,
        exchanged: &[
            (Change::Same, &["disjunctive", "conjunctive", "selective"]),
            (
                Change::Same,
                &[
                    "disjunctive_outcome",
                    "conjunctive_outcome",
                    "selective_outcome",
                ],
            ),
        ],
    },
);

pub const SUBSTITUTIONS: Census = Census {
    with: With::Required,
    ..of_pairs(
        "substitutions",
        &EachPair {
            row: "base and branch of an ordinal sum",
            prepare: |solver, position| solver.form(position),
            solve: |solver, &g, &h| {
                let value = solver.calculator.value_of(h)?;
                let canonical = solver.engine().form_of(value)?;
                Ok(Substitution {
                    h_value: solver.value_text(h)?,
                    with_branch: played(solver, Compound::Ordinal, g, h)?.0,
                    with_value: played(solver, Compound::Ordinal, g, canonical)?.0,
                })
            },
            keep: None,
            exchanged: &[],
        },
    )
};
