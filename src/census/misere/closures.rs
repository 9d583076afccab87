//! `closures`: each position's quotient over sums of its own followers, within bounds.

use anyhow::Result;

use super::universe::{Parts, Sums, distinct};
use crate::census::shapes::{EachPosition, Out, Output, Turn};
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::Form;
use crate::game::misere::Quotient;
use crate::game::partition::Partition;
use crate::rulesets::kit::settings::{Accepts, Key};
use crate::store::Column;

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
                &Output::new("position and pair of bounds", count_columns, counts),
                &Output::new(
                    "position and distinct sum of its parts",
                    class_columns,
                    classes,
                )
                .companion("classes"),
                &Output::new(
                    "position and letter of its signatures",
                    context_columns,
                    contexts,
                )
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
    fn of(solver: &mut PartSolver<'_>, turn: &Turn<'_>) -> Result<Closure> {
        let parts = parts_of(solver, turn)?;
        let (sum_parts, context_parts) = bounds(solver.job);
        // The empty game adds nothing to a sum, and is the sum of no parts.
        let (names, forms) = parts
            .names
            .into_iter()
            .zip(parts.forms)
            .filter(|part| part.1 != Form::ZERO)
            .unzip();
        let sums = Sums::new(
            &mut solver.calculator.engine,
            Parts { names, forms },
            sum_parts.max(context_parts),
        )?;
        let subjects = Partition::by_key(&sums.forms[..sums.up_to[sum_parts]]).firsts();
        let games: Vec<Form> = subjects.iter().map(|&sum| sums.forms[sum]).collect();
        let quotient = Quotient::refine(
            &mut solver.calculator.engine,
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

fn parts_of(solver: &mut PartSolver<'_>, turn: &Turn<'_>) -> Result<Parts> {
    let job = solver.job;
    if job.options.text("parts") == "followers" {
        let form = solver.form(turn.position)?;
        let (rules, engine) = solver.rules_and_engine();
        return Parts::with_followers(rules, engine, &[(turn.position, form)], false);
    }
    let members = [
        job.earlier_members()?,
        job.population.members_at(0..turn.place + 1)?,
    ]
    .concat();
    let (names, forms) = distinct(solver, &members, false)?
        .into_iter()
        .map(|game| (game.first.position.text, game.form))
        .unzip();
    Ok(Parts { names, forms })
}

struct CountRow {
    bounds: (usize, usize),
    sums: usize,
    classes: usize,
    stable: bool,
}

fn count_columns() -> Vec<Column<CountRow>> {
    vec![
        Column::count(
            "sum_parts",
            "The most parts in a classified sum.",
            |count: &CountRow| count.bounds.0,
        ),
        Column::count(
            "context_parts",
            "The most parts in a context.",
            |count: &CountRow| count.bounds.1,
        ),
        Column::count(
            "trees",
            "The distinct trees among those sums, the empty game included.",
            |count: &CountRow| count.sums,
        ),
        Column::count(
            "classes",
            "Their classes under those contexts: a lower bound on the order of the quotient.",
            |count: &CountRow| count.classes,
        ),
        Column::new(
            "stable",
            "Whether lowering either bound by one leaves as many classes. That is evidence, not proof.",
            |count: &CountRow| count.stable,
        ),
    ]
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
            bounds: (in_sum, in_context),
            sums: sums(in_sum),
            classes: here,
            stable,
        }
    };
    (1..=sum_parts)
        .flat_map(|in_sum| (0..=context_parts).map(move |in_context| (in_sum, in_context)))
        .try_for_each(|bounds| out.push(&count(bounds)))
}

struct SumRow {
    sum: String,
    parts: usize,
    class: usize,
    signature: String,
}

fn class_columns() -> Vec<Column<SumRow>> {
    vec![
        Column::text(
            "summed",
            "The sum: its parts joined by ` + `, or `0` for the empty game.",
            |row: &SumRow| &row.sum,
        ),
        Column::count("parts", "The number of its parts.", |row: &SumRow| {
            row.parts
        }),
        Column::count(
            "class",
            "Shared by sums that no context within the bound tells apart.",
            |row: &SumRow| row.class,
        ),
        Column::text(
            "signature",
            "Misère outcomes beside the position's `_contexts`. A letter where two differ names a separating context.",
            |row: &SumRow| &row.signature,
        ),
    ]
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
        sum: closure.sums.name(sum),
        parts: closure.sums.length(sum),
        class: closure.quotient.classes.class(index),
        signature,
    };
    rows.map(row).try_for_each(|row| out.push(&row))
}

struct ContextRow {
    letter: usize,
    name: String,
    parts: usize,
}

fn context_columns() -> Vec<Column<ContextRow>> {
    vec![
        Column::count(
            "letter",
            "The place in `signature`, from 1.",
            |context: &ContextRow| context.letter,
        ),
        Column::text(
            "context",
            "The context: its parts joined by ` + `, or `0` for the empty game.",
            |context: &ContextRow| &context.name,
        ),
        Column::count(
            "parts",
            "The number of its parts.",
            |context: &ContextRow| context.parts,
        ),
    ]
}

fn contexts(
    _: &mut PartSolver<'_>,
    closure: &Closure,
    out: &mut Out<'_, '_, ContextRow>,
) -> Result<()> {
    let context = |(letter, &(sum, _)): (usize, &(usize, usize))| ContextRow {
        letter,
        name: closure.sums.name(sum),
        parts: closure.sums.length(sum),
    };
    (1..)
        .zip(&closure.quotient.splitters)
        .map(context)
        .try_for_each(|row| out.push(&row))
}
