//! `closures`: each position's quotient over sums of its own followers, within bounds.

use anyhow::Result;

use super::classified::Classified;
use super::universe::{Parts, Sums, distinct, forms_at, with_followers};
use crate::census::row::row;
use crate::census::shapes::{EachPosition, Out, Output, Visited};
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::Form;
use crate::game::partition::Partition;
use crate::settings::{Accepts, Key};

pub const CLOSURES: Census = Census {
    keys: &[
        Key::new(
            "sum_parts",
            "The most parts in a sum that is classified.",
            Accepts::Number {
                least: 1,
                most: 12,
                default: Some(2),
            },
        ),
        Key::new(
            "context_parts",
            "The most parts in a context.",
            Accepts::Number {
                least: 0,
                most: 12,
                default: Some(3),
            },
        ),
        Key::new(
            "parts",
            "What sums are made of: the position's followers, or the table's positions up to this one.",
            Accepts::Choice(&["followers", "earlier"]),
        ),
    ],
    depends_on: DependsOn::SizesSoFar,
    ..Census::new(
        "closures",
        &EachPosition {
            solve,
            outputs: &[
                &Output::new("position and pair of bounds", counts),
                &Output::new("position and distinct sum of its parts", classes)
                    .companion("classes"),
                &Output::new("position and letter of its signatures", contexts)
                    .companion("contexts"),
            ],
            gives_one_row: false,
            cost: 10_000,
            is_isolated: true,
        },
    )
};

/// The quotient of one position, at the table's largest bounds.
struct Closure {
    /// The sums that are classified: the first with each tree.
    subjects: Vec<usize>,
    classified: Classified,
}

fn bounds(job: &Job) -> (usize, usize) {
    let bound = |key: &str| job.options.number(key).unwrap_or(0) as usize;
    (bound("sum_parts"), bound("context_parts"))
}

fn solve(solver: &mut PartSolver<'_>, turn: &Visited<'_>) -> Result<Closure> {
    let mut parts = parts_of(solver, turn)?;
    let (sum_parts, context_parts) = bounds(solver.job);
    // The empty game adds nothing to a sum, and is the sum of no parts.
    parts.retain(|(form, _)| *form != Form::ZERO);
    let sums = Sums::new(solver.engine(), parts, sum_parts.max(context_parts))?;
    let subjects = Partition::by_key(&sums.forms[..sums.up_to[sum_parts]]).firsts();
    let games = forms_at(&sums.forms, &subjects);
    let classified = Classified::new(solver.engine(), games, sums, context_parts)?;
    Ok(Closure {
        subjects,
        classified,
    })
}

fn parts_of(solver: &mut PartSolver<'_>, turn: &Visited<'_>) -> Result<Parts> {
    let job = solver.job;
    if job.options.text("parts") == "followers" {
        let form = solver.form(turn.position)?;
        let (rules, engine) = solver.rules_and_engine();
        return with_followers(rules, engine, &[(turn.position, form)], false);
    }
    let mut members = job.earlier_members()?;
    members.extend(job.population.members_at(0..turn.place + 1)?);
    let games = distinct(solver, &members, false)?.into_iter();
    Ok(games.map(|it| (it.form, it.first.position.text)).collect())
}

row! {
    struct CountRow {
        /// The most parts in a classified sum.
        sum_parts: usize,
        /// The most parts in a context.
        context_parts: usize,
        /// The distinct trees among those sums, the empty game included.
        trees: usize,
        /// Their classes under those contexts: a lower bound on the order of the quotient.
        classes: usize,
        /// Whether lowering either bound by one leaves as many classes. That is evidence, not
        /// proof.
        stable: bool,
    }
}

fn counts(
    solver: &mut PartSolver<'_>,
    closure: &Closure,
    out: &mut Out<'_, '_, CountRow>,
) -> Result<()> {
    let (sum_parts, context_parts) = bounds(solver.job);
    let Classified { sums, covered, .. } = &closure.classified;
    let signatures = closure.classified.signatures(solver, None)?;
    let count_within =
        |list: &[usize], parts: usize| list.partition_point(|&sum| sum < sums.up_to[parts]);
    let classes = |in_sum: usize, in_context: usize| {
        let signatures = &signatures[..count_within(&closure.subjects, in_sum)];
        let letters = count_within(covered, in_context);
        Partition::by_key(signatures.iter().map(|signature| &signature[..letters])).count()
    };
    for in_sum in 1..=sum_parts {
        for in_context in 0..=context_parts {
            let here = classes(in_sum, in_context);
            out.push(&CountRow {
                sum_parts: in_sum,
                context_parts: in_context,
                trees: count_within(&closure.subjects, in_sum),
                classes: here,
                stable: in_context > 0
                    && classes(in_sum - 1, in_context) == here
                    && classes(in_sum, in_context - 1) == here,
            })?;
        }
    }
    Ok(())
}

row! {
    struct SumRow {
        /// The sum: its parts joined by ` + `, or `0` for the empty game.
        summed: String,
        /// The number of its parts.
        parts: usize,
        /// Shared by sums that no context within the bound tells apart.
        class: usize,
        /// Misère outcomes beside the position's `_contexts`. A letter where two differ names a
        /// separating context.
        signature: String,
    }
}

fn classes(
    solver: &mut PartSolver<'_>,
    closure: &Closure,
    out: &mut Out<'_, '_, SumRow>,
) -> Result<()> {
    let classified = &closure.classified;
    let signatures = classified.signatures(solver, Some(out.next_offset()))?;
    for (index, (&sum, signature)) in closure.subjects.iter().zip(signatures).enumerate() {
        out.push(&SumRow {
            summed: classified.sums.name(sum),
            parts: classified.sums.length(sum),
            class: classified.quotient.classes.class(index),
            signature,
        })?;
    }
    Ok(())
}

row! {
    struct ContextRow {
        /// The place in `signature`, from 1.
        letter: usize,
        /// The context: its parts joined by ` + `, or `0` for the empty game.
        context: String,
        /// The number of its parts.
        parts: usize,
    }
}

fn contexts(
    _: &mut PartSolver<'_>,
    closure: &Closure,
    out: &mut Out<'_, '_, ContextRow>,
) -> Result<()> {
    let Classified { sums, covered, .. } = &closure.classified;
    for (letter, &sum) in (1..).zip(covered) {
        out.push(&ContextRow {
            letter,
            context: sums.name(sum),
            parts: sums.length(sum),
        })?;
    }
    Ok(())
}
