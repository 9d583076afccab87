//! `signatures`: the misère quotient of a population over its own sums of two, with its companion tables.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::universe::{Company, REDUCE};
use crate::census::each::About;
use crate::census::tabulate::Tabulate;
use crate::census::{Census, Companion, Job, Piece, Scope, Work};
use crate::game::misere::{Matrix, Quotient};
use crate::game::partition::Partition;
use crate::game::{Convention, Form, Outcome, Universe};
use crate::rulesets::kit::settings::{Accepts, Key};
use crate::store::{Column, Rows};

pub const SIGNATURES: Census = Census {
    keys: &[
        REDUCE,
        Key {
            name: "matrix",
            meaning: "Whether `signature` covers every addend, and a `_matrix` table is written. Otherwise it covers those that split a class.",
            accepts: Accepts::Flag(false),
        },
    ],
    scope: Scope::Whole,
    companions: &[
        Companion {
            suffix: "addends",
            census: &Census::new("signatures/addends", "letter of `signature`", &Addends),
            wanted: |_| true,
        },
        Companion {
            suffix: "matrix",
            census: &Census::new("signatures/matrix", "game and addend", &Cells),
            wanted: |options| options.flag("matrix"),
        },
    ],
    ..Census::new(
        "signatures",
        "distinct canonical form, or distinct tree with `reduce = false`, under its first position",
        &Signatures,
    )
};

/// A company with its quotient.
struct Solved {
    company: Company,
    quotient: Quotient,
    /// The addends that a signature covers.
    covered: Vec<usize>,
}

impl Solved {
    fn of(work: &mut Work<'_>) -> Result<Solved> {
        let company = Company::of(work)?;
        let quotient = Quotient::refine(&mut work.engine, &company.forms(), &company.addends.forms)?;
        let covered = match work.job.options.flag("matrix") {
            true => (0..company.addends.forms.len()).collect(),
            false => quotient.splitters.iter().map(|splitter| splitter.0).collect(),
        };
        Ok(Solved { company, quotient, covered })
    }

    fn contexts(&self) -> Vec<Form> {
        self.covered.iter().map(|&addend| self.company.addends.forms[addend]).collect()
    }
}

pub(super) fn one_piece(job: &Job) -> Result<Vec<Piece>> {
    let per_pair = if job.options.flag(REDUCE.name) { 64 } else { 1 };
    Ok(Piece::whole(job.count()?.saturating_pow(2) / per_pair))
}

struct Game {
    value: String,
    positions: usize,
    outcome: Outcome,
    dead_ending: bool,
    signature: String,
    class: usize,
    split_by: Option<String>,
    exact: [Option<i64>; 3],
    universe: (usize, usize),
}

struct Signatures;

impl Tabulate for Signatures {
    type Row = About<Game>;

    fn columns(&self, job: &Job) -> Vec<Column<About<Game>>> {
        let exact = |place: usize, name: &'static str, meaning: &'static str| {
            Column::optional(name, meaning, move |game: &Game| game.exact[place])
        };
        About::columns(
            job,
            vec![
                Column::game("value", "The normal-play value.", |game: &Game| &game.value),
                Column::count(
                    "positions",
                    "How many of the population's positions have this form or tree.",
                    |game: &Game| game.positions,
                ),
                Column::text(
                    "misere_outcome",
                    "Who wins this form or tree when the last mover loses.",
                    |game: &Game| game.outcome.letter(),
                ),
                Column::new("dead_ending", "Whether this form or tree is dead-ending.", |game: &Game| game.dead_ending),
                Column::text(
                    "signature",
                    "The misère outcome beside each addend of the `_addends` table, one letter each.",
                    |game: &Game| &game.signature,
                ),
                Column::count(
                    "class",
                    "Shared by rows that no addend tells apart. That is evidence of equality, not proof.",
                    |game: &Game| game.class,
                ),
                Column::optional_text(
                    "split_by",
                    "An addend that tells this row from the first with the same value. Null if none does.",
                    |game: &Game| game.split_by.as_deref(),
                ),
                exact(0, "class_all", "The exact class modulo all games."),
                exact(1, "class_dicot", "The exact class modulo dicots. Null for a game that is not one."),
                exact(
                    2,
                    "class_dead_ending",
                    "The exact class modulo dead-ending games. Null for a game that is not one.",
                ),
                Column::count(
                    "addends",
                    "The size of the universe as listed: nought, each member and follower, each unordered pair.",
                    |game: &Game| game.universe.0,
                ),
                Column::count("distinct_addends", "How many distinct trees the universe holds.", |game: &Game| {
                    game.universe.1
                }),
            ],
        )
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        one_piece(job)
    }

    fn rows(&self, work: &mut Work<'_>, _: &Piece, out: &mut Rows<'_, About<Game>>) -> Result<()> {
        let solved = Solved::of(work)?;
        let (forms, addends) = (solved.company.forms(), &solved.company.addends);
        let signatures = super::signatures(work, &forms, &solved.contexts(), Some(0))?;
        let engine = &mut work.engine;
        let mut exact = vec![[None; 3]; forms.len()];
        for (place, (_, universe)) in Universe::NAMED.into_iter().enumerate() {
            let (rows, inside): (Vec<usize>, Vec<Form>) =
                forms.iter().copied().enumerate().filter(|&(_, g)| engine.is_in(universe, g)).unzip();
            for (row, class) in rows.into_iter().zip(engine.misere_classes(universe, &inside)?.into_classes()) {
                exact[row][place] = Some(class as i64);
            }
        }
        let universe = (addends.forms.len(), Partition::by_key(&addends.forms).count());
        let mut first_with_value = FxHashMap::default();
        for (row, game) in solved.company.games.iter().enumerate() {
            let value = engine.value_of(game.form)?;
            let first: usize = *first_with_value.entry(value).or_insert(row);
            let difference =
                signatures[row].bytes().zip(signatures[first].bytes()).position(|(own, theirs)| own != theirs);
            let found = Game {
                value: engine.text(value)?,
                positions: game.positions,
                outcome: engine.traits(game.form).misere,
                dead_ending: engine.traits(game.form).dead_ending,
                signature: signatures[row].clone(),
                class: solved.quotient.classes.class(row),
                split_by: difference.map(|letter| addends.name(solved.covered[letter])),
                exact: exact[row],
                universe,
            };
            About::push(out, &game.first, found)?;
        }
        Ok(())
    }
}

struct Addend {
    letter: usize,
    number: usize,
    name: String,
    parts: usize,
    classes: usize,
}

const ADDEND_NUMBER: &str = "The addend's place in the whole universe, from 0.";
pub(super) const ADDEND: &str = "The addend: its parts joined by ` + `, or `0` for the empty sum.";

struct Addends;

impl Tabulate for Addends {
    type Row = Addend;

    fn columns(&self, _: &Job) -> Vec<Column<Addend>> {
        vec![
            Column::count("letter", "The place in `signature`, from 1.", |addend: &Addend| addend.letter),
            Column::count("addend_number", ADDEND_NUMBER, |addend: &Addend| addend.number),
            Column::text("addend", ADDEND, |addend: &Addend| &addend.name),
            Column::count("parts", "The number of parts in the addend: 0, 1 or 2.", |addend: &Addend| addend.parts),
            Column::count("classes", "The classes left by this addend and all before it.", |addend: &Addend| {
                addend.classes
            }),
        ]
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        one_piece(job)
    }

    fn rows(&self, work: &mut Work<'_>, _: &Piece, out: &mut Rows<'_, Addend>) -> Result<()> {
        let Solved { company: Company { addends, .. }, quotient, covered } = Solved::of(work)?;
        (1..).zip(covered).try_for_each(|(letter, number)| {
            let classes = quotient.count_within(number + 1);
            out.push(&Addend { letter, number, name: addends.name(number), parts: addends.length(number), classes })
        })
    }
}

struct Beside {
    number: usize,
    name: String,
    outcome: Outcome,
}

struct Cells;

impl Tabulate for Cells {
    type Row = About<Beside>;

    fn columns(&self, job: &Job) -> Vec<Column<About<Beside>>> {
        About::columns(
            job,
            vec![
                Column::count("addend_number", ADDEND_NUMBER, |cell: &Beside| cell.number),
                Column::text("addend", ADDEND, |cell: &Beside| &cell.name),
                Column::text(
                    "outcome",
                    "Who wins the game beside the addend when the last mover loses.",
                    |cell: &Beside| cell.outcome.letter(),
                ),
            ],
        )
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        one_piece(job)
    }

    fn rows(&self, work: &mut Work<'_>, _: &Piece, out: &mut Rows<'_, About<Beside>>) -> Result<()> {
        let company = Company::of(work)?;
        let contexts = &company.addends.forms;
        let matrix = Matrix::solve(&mut work.engine, &company.forms(), contexts)?;
        for (row, game) in company.games.iter().enumerate() {
            for (number, &context) in contexts.iter().enumerate() {
                let outcome = match work.sample.contains(&((row * contexts.len() + number) as u64)) {
                    true => work.engine.play_out(game.form, context, Convention::Misere)?.0,
                    false => matrix.outcome(row, number),
                };
                About::push(out, &game.first, Beside { number, name: company.addends.name(number), outcome })?;
            }
        }
        Ok(())
    }
}
