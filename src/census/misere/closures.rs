//! `closures`: each position's quotient over sums of its own followers, within bounds.

use anyhow::Result;

use super::universe::{Parts, Sums, distinct};
use crate::census::each::About;
use crate::census::tabulate::Tabulate;
use crate::census::{Census, Companion, Job, Piece, Scope, Work};
use crate::game::Form;
use crate::game::misere::Quotient;
use crate::game::partition::Partition;
use crate::rulesets::kit::Member;
use crate::rulesets::kit::settings::{Accepts, Key};
use crate::store::{Column, Rows};

pub const CLOSURES: Census = Census {
    keys: &[
        Key {
            name: "sum_parts",
            meaning: "The most parts in a sum that is classified.",
            accepts: Accepts::Number { least: 1, most: 12, default: Some(2) },
        },
        Key {
            name: "context_parts",
            meaning: "The most parts in a context.",
            accepts: Accepts::Number { least: 0, most: 12, default: Some(3) },
        },
        Key {
            name: "parts",
            meaning: "What sums are made of: the position's followers, or the table's positions up to this one.",
            accepts: Accepts::Choice(&["followers", "earlier"]),
        },
    ],
    scope: Scope::UpToSize,
    companions: &[
        Companion {
            suffix: "classes",
            census: &Census::new("closures/classes", "position and distinct sum of its parts", &CLASSES),
            wanted: |_| true,
        },
        Companion {
            suffix: "contexts",
            census: &Census::new("closures/contexts", "position and letter of its signatures", &CONTEXTS),
            wanted: |_| true,
        },
    ],
    ..Census::new("closures", "position and pair of bounds", &COUNTS)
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
    fn of(work: &mut Work<'_>, parts: Parts) -> Result<Closure> {
        let (sum_parts, context_parts) = bounds(work.job);
        // The empty game adds nothing to a sum, and is the sum of no parts.
        let (names, forms) = parts.names.into_iter().zip(parts.forms).filter(|part| part.1 != Form::ZERO).unzip();
        let sums = Sums::new(&mut work.engine, Parts { names, forms }, sum_parts.max(context_parts))?;
        let subjects = Partition::by_key(&sums.forms[..sums.up_to[sum_parts]]).firsts();
        let games: Vec<Form> = subjects.iter().map(|&sum| sums.forms[sum]).collect();
        let quotient = Quotient::refine(&mut work.engine, &games, &sums.forms[..sums.up_to[context_parts]])?;
        Ok(Closure { sums, subjects, quotient })
    }

    /// The subjects' outcomes beside the contexts that split a class.
    fn signatures(&self, work: &mut Work<'_>, first_row: Option<usize>) -> Result<Vec<String>> {
        let games: Vec<Form> = self.subjects.iter().map(|&sum| self.sums.forms[sum]).collect();
        let contexts: Vec<Form> = self.quotient.splitters.iter().map(|splitter| self.sums.forms[splitter.0]).collect();
        super::signatures(work, &games, &contexts, first_row)
    }
}

/// One of the three tables: its columns, and the rows of one closure, given the offset of the first.
struct View<T> {
    columns: fn() -> Vec<Column<T>>,
    rows: fn(&mut Work<'_>, &Closure, usize) -> Result<Vec<T>>,
}

impl<T: 'static> Tabulate for View<T> {
    type Row = About<T>;

    fn columns(&self, job: &Job) -> Vec<Column<About<T>>> {
        About::columns(job, (self.columns)())
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        Ok(Piece::ranges(job.count()?, 10_000)?.into_iter().map(|piece| Piece { rows: None, ..piece }).collect())
    }

    fn rows(&self, work: &mut Work<'_>, piece: &Piece, out: &mut Rows<'_, About<T>>) -> Result<()> {
        let job = work.job;
        let mut written = 0;
        for (place, member) in (piece.places().start..).zip(job.population.members_at(&job.game, piece.places())?) {
            // A closure's sums are of no use to the next, so each gets an engine of its own.
            let mut own = work.afresh();
            let rows = own.on(&member, |work, member| {
                let parts = parts_of(work, member, place)?;
                let closure = Closure::of(work, parts)?;
                (self.rows)(work, &closure, written)
            })?;
            written += rows.len();
            rows.into_iter().try_for_each(|row| About::push(out, &member, row))?;
        }
        Ok(())
    }
}

fn parts_of(work: &mut Work<'_>, member: &Member, place: u64) -> Result<Parts> {
    let job = work.job;
    if job.options.text("parts") == "followers" {
        let form = work.form(&member.position)?;
        return Parts::with_followers(work, &[(&member.position, form)], false);
    }
    let members = [job.earlier_members()?, job.population.members_at(&job.game, 0..place + 1)?].concat();
    let (names, forms) =
        distinct(work, &members, false)?.into_iter().map(|game| (game.first.position, game.form)).unzip();
    Ok(Parts { names, forms })
}

struct Count {
    bounds: (usize, usize),
    sums: usize,
    classes: usize,
    stable: bool,
}

const COUNTS: View<Count> = View {
    columns: || {
        vec![
            Column::count("sum_parts", "The most parts in a classified sum.", |count: &Count| count.bounds.0),
            Column::count("context_parts", "The most parts in a context.", |count: &Count| count.bounds.1),
            Column::count("trees", "The distinct trees among those sums, the empty game included.", |count: &Count| {
                count.sums
            }),
            Column::count(
                "classes",
                "Their classes under those contexts: a lower bound on the order of the quotient.",
                |count: &Count| count.classes,
            ),
            Column::new(
                "stable",
                "Whether lowering either bound by one leaves as many classes. That is evidence, not proof.",
                |count: &Count| count.stable,
            ),
        ]
    },
    rows: |work, closure, _| {
        let (sum_parts, context_parts) = bounds(work.job);
        let signatures = closure.signatures(work, None)?;
        let sums = |parts: usize| closure.subjects.partition_point(|&sum| sum < closure.sums.up_to[parts]);
        let classes = |sum_parts: usize, context_parts: usize| {
            let letters =
                closure.quotient.splitters.partition_point(|splitter| splitter.0 < closure.sums.up_to[context_parts]);
            Partition::by_key(signatures[..sums(sum_parts)].iter().map(|signature| &signature[..letters])).count()
        };
        let count = |(in_sum, in_context): (usize, usize)| {
            let here = classes(in_sum, in_context);
            let stable =
                in_context > 0 && classes(in_sum - 1, in_context) == here && classes(in_sum, in_context - 1) == here;
            Count { bounds: (in_sum, in_context), sums: sums(in_sum), classes: here, stable }
        };
        Ok((1..=sum_parts)
            .flat_map(|in_sum| (0..=context_parts).map(move |in_context| (in_sum, in_context)))
            .map(count)
            .collect())
    },
};

struct Classified {
    sum: String,
    parts: usize,
    class: usize,
    signature: String,
}

const CLASSES: View<Classified> = View {
    columns: || {
        vec![
            Column::text(
                "summed",
                "The sum: its parts joined by ` + `, or `0` for the empty game.",
                |row: &Classified| &row.sum,
            ),
            Column::count("parts", "The number of its parts.", |row: &Classified| row.parts),
            Column::count(
                "class",
                "Shared by sums that no context within the bound tells apart.",
                |row: &Classified| row.class,
            ),
            Column::text(
                "signature",
                "Misère outcomes beside the position's `_contexts`. A letter where two differ names a separating context.",
                |row: &Classified| &row.signature,
            ),
        ]
    },
    rows: |work, closure, first_row| {
        let rows = closure.subjects.iter().zip(closure.signatures(work, Some(first_row))?).enumerate();
        let row = |(index, (&sum, signature)): (usize, (&usize, String))| Classified {
            sum: closure.sums.name(sum),
            parts: closure.sums.length(sum),
            class: closure.quotient.classes.class(index),
            signature,
        };
        Ok(rows.map(row).collect())
    },
};

struct Context {
    letter: usize,
    name: String,
    parts: usize,
}

const CONTEXTS: View<Context> = View {
    columns: || {
        vec![
            Column::count("letter", "The place in `signature`, from 1.", |context: &Context| context.letter),
            Column::text(
                "context",
                "The context: its parts joined by ` + `, or `0` for the empty game.",
                |context: &Context| &context.name,
            ),
            Column::count("parts", "The number of its parts.", |context: &Context| context.parts),
        ]
    },
    rows: |_, closure, _| {
        let context = |(letter, &(sum, _)): (usize, &(usize, usize))| Context {
            letter,
            name: closure.sums.name(sum),
            parts: closure.sums.length(sum),
        };
        Ok((1..).zip(&closure.quotient.splitters).map(context).collect())
    },
};
