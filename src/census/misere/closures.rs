//! `closures`: each position's quotient over sums of its own followers, within bounds.

use anyhow::Result;

use super::universe::{Parts, Sums, distinct, with_followers};
use crate::census::row::row;
use crate::census::shapes::{EachPosition, Out, Output, Visited};
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::Form;
use crate::game::misere::Quotient;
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
            solve: Closure::of,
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
    sums: Sums,
    /// The sums that are classified: the first with each tree.
    subjects: Vec<usize>,
    quotient: Quotient,
}

fn bounds(job: &Job) -> (usize, usize) {
    let bound = |key: &str| job.options.number(key).unwrap_or(0) as usize;
    (bound("sum_parts"), bound("context_parts"))
}

impl Closure {
    fn of(solver: &mut PartSolver<'_>, turn: &Visited<'_>) -> Result<Closure> {
        let mut parts = parts_of(solver, turn)?;
        let (sum_parts, context_parts) = bounds(solver.job);
        // The empty game adds nothing to a sum, and is the sum of no parts.
        parts.retain(|(form, _)| *form != Form::ZERO);
        let sums = Sums::new(solver.engine(), parts, sum_parts.max(context_parts))?;
        let subjects = Partition::by_key(&sums.forms[..sums.up_to[sum_parts]]).firsts();
        let games: Vec<Form> = subjects.iter().map(|&sum| sums.forms[sum]).collect();
        let quotient = Quotient::refine(
            &mut solver.calculator.engine.misere(),
            &games,
            &sums.forms[..sums.up_to[context_parts]],
        )?;
        Ok(Closure {
            sums,
            subjects,
            quotient,
        })
    }

    /// The subjects' outcomes beside the contexts that split a class.
    fn signatures(
        &self,
        solver: &mut PartSolver<'_>,
        first_row: Option<u64>,
    ) -> Result<Vec<String>> {
        let games: Vec<Form> = self
            .subjects
            .iter()
            .map(|&sum| self.sums.forms[sum])
            .collect();
        let contexts: Vec<Form> = self
            .quotient
            .splitters
            .iter()
            .map(|splitter| self.sums.forms[splitter.0])
            .collect();
        super::signatures(solver, &games, &contexts, first_row)
    }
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
    let signatures = closure.signatures(solver, None)?;
    let sums = |parts: usize| {
        closure
            .subjects
            .partition_point(|&sum| sum < closure.sums.up_to[parts])
    };
    let classes = |sum_parts: usize, context_parts: usize| {
        let letters = closure
            .quotient
            .splitters
            .partition_point(|splitter| splitter.0 < closure.sums.up_to[context_parts]);
        Partition::by_key(
            signatures[..sums(sum_parts)]
                .iter()
                .map(|signature| &signature[..letters]),
        )
        .count()
    };
    let count = |(in_sum, in_context): (usize, usize)| {
        let here = classes(in_sum, in_context);
        let stable = in_context > 0
            && classes(in_sum - 1, in_context) == here
            && classes(in_sum, in_context - 1) == here;
        CountRow {
            sum_parts: in_sum,
            context_parts: in_context,
            trees: sums(in_sum),
            classes: here,
            stable,
        }
    };
    (1..=sum_parts)
        .flat_map(|in_sum| (0..=context_parts).map(move |in_context| (in_sum, in_context)))
        .try_for_each(|bounds| out.push(&count(bounds)))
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
    let rows = closure
        .subjects
        .iter()
        .zip(closure.signatures(solver, Some(out.next_offset()))?)
        .enumerate();
    let row = |(index, (&sum, signature)): (usize, (&usize, String))| SumRow {
        summed: closure.sums.name(sum),
        parts: closure.sums.length(sum),
        class: closure.quotient.classes.class(index),
        signature,
    };
    rows.map(row).try_for_each(|row| out.push(&row))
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
    let context = |(letter, &(sum, _)): (usize, &(usize, usize))| ContextRow {
        letter,
        context: closure.sums.name(sum),
        parts: closure.sums.length(sum),
    };
    (1..)
        .zip(&closure.quotient.splitters)
        .map(context)
        .try_for_each(|row| out.push(&row))
}
