//! `signatures`: the misère quotient of a population over its own sums of two, with its companion
//! tables.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::universe::{GamesAndAddends, REDUCE};
use crate::census::row::{GameText, row};
use crate::census::shapes::{Out, Output, WholePopulation};
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::misere::{Matrix, Quotient};
use crate::game::partition::Partition;
use crate::game::{Form, Outcome, Universe};
use crate::populations::Work;
use crate::settings::{Accepts, Key};

pub const SIGNATURES: Census = Census {
    keys: &[
        REDUCE,
        Key::new(
            "matrix",
            "Whether `signature` covers every addend, and a `_matrix` table is written. Otherwise it covers those that split a class.",
            Accepts::Flag(false),
        ),
    ],
    depends_on: DependsOn::AllSizes,
    ..Census::new(
        "signatures",
        &WholePopulation {
            work: |job| cost(job).map(Work::whole),
            solve: Classified::of,
            outputs: &[
                &Output::new(
                    "distinct tree, or distinct canonical form with `reduce = true`, under its first position",
                    games,
                ),
                &Output::new("letter of `signature`", addends)
                    .without_positions()
                    .companion("addends"),
                &Output::new("game and addend", cells)
                    .companion("matrix")
                    .only_with("matrix"),
            ],
        },
    )
};

/// A company with its quotient.
struct Classified {
    company: GamesAndAddends,
    quotient: Quotient,
    /// The addends that a signature covers.
    covered: Vec<usize>,
}

impl Classified {
    fn of(solver: &mut PartSolver<'_>) -> Result<Classified> {
        let company = GamesAndAddends::of(solver)?;
        let quotient = Quotient::refine(
            &mut solver.calculator.engine.misere(),
            &company.forms(),
            &company.addends.forms,
        )?;
        let covered = match solver.job.options.flag("matrix") {
            true => (0..company.addends.forms.len()).collect(),
            false => quotient
                .splitters
                .iter()
                .map(|splitter| splitter.0)
                .collect(),
        };
        Ok(Classified {
            company,
            quotient,
            covered,
        })
    }

    fn contexts(&self) -> Vec<Form> {
        self.covered
            .iter()
            .map(|&addend| self.company.addends.forms[addend])
            .collect()
    }
}

pub(super) fn cost(job: &Job) -> Result<u128> {
    // About eight positions share a canonical form.
    let pairs_for_each_solved = if job.options.flag("reduce") { 8 * 8 } else { 1 };
    Ok(job.count()?.saturating_pow(2) / pairs_for_each_solved)
}

row! {
    struct GameRow {
        /// The normal-play value.
        value: GameText,
        /// How many of the population's positions have this form or tree.
        positions: usize,
        /// Who wins this form or tree when the last mover loses.
        misere_outcome: Outcome,
        /// Whether this form or tree is dead-ending.
        dead_ending: bool,
        /// The misère outcome beside each addend of the `_addends` table, one letter each.
        signature: String,
        /// Shared by rows that no addend tells apart. That is evidence of equality, not proof.
        class: usize,
        /// An addend that tells this row from the first with the same value. Null if none does.
        split_by: Option<String>,
        /// The exact class modulo all games.
        class_all: Option<usize>,
        /// The exact class modulo dicots. Null for a game that is not one.
        class_dicot: Option<usize>,
        /// The exact class modulo dead-ending games. Null for a game that is not one.
        class_dead_ending: Option<usize>,
        /// The size of the universe as listed: nought, each member and follower, each unordered
        /// pair.
        addends: usize,
        /// How many distinct trees the universe holds.
        distinct_addends: usize,
    }
}

fn games(
    solver: &mut PartSolver<'_>,
    solved: &Classified,
    out: &mut Out<'_, '_, GameRow>,
) -> Result<()> {
    let forms = solved.company.forms();
    let addends = &solved.company.addends;
    let signatures = super::signatures(solver, &forms, &solved.contexts(), Some(0))?;
    let engine = &mut solver.calculator.engine;
    let mut exact = vec![[None; 3]; forms.len()];
    for (place, (_, universe)) in Universe::NAMED.into_iter().enumerate() {
        let (rows, inside): (Vec<usize>, Vec<Form>) = forms
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, g)| engine.is_in(universe, g))
            .unzip();
        for (row, class) in rows
            .into_iter()
            .zip(engine.misere().classes(universe, &inside)?.into_classes())
        {
            exact[row][place] = Some(class);
        }
    }
    let distinct_addends = Partition::by_key(&addends.forms).count();
    let mut first_with_value = FxHashMap::default();
    for (row, game) in solved.company.games.iter().enumerate() {
        let value = solver.calculator.value_of(game.form)?;
        let engine = solver.engine();
        let first: usize = *first_with_value.entry(value).or_insert(row);
        let difference = signatures[row]
            .bytes()
            .zip(signatures[first].bytes())
            .position(|(own, theirs)| own != theirs);
        let [class_all, class_dicot, class_dead_ending] = exact[row];
        let found = GameRow {
            value: GameText(engine.printer().text_or_digest(value)?),
            positions: game.positions,
            misere_outcome: engine.forms.properties(game.form).misere,
            dead_ending: engine.forms.properties(game.form).dead_ending,
            signature: signatures[row].clone(),
            class: solved.quotient.classes.class(row),
            split_by: difference.map(|letter| addends.name(solved.covered[letter])),
            class_all,
            class_dicot,
            class_dead_ending,
            addends: addends.forms.len(),
            distinct_addends,
        };
        out.push_for(&game.first, &found)?;
    }
    Ok(())
}

row! {
    struct Addend {
        /// The place in `signature`, from 1.
        letter: usize,
        /// The addend's place in the whole universe, from 0.
        addend_number: usize,
        /// The addend: its parts joined by ` + `, or `0` for the empty sum.
        addend: String,
        /// The number of parts in the addend: 0, 1 or 2.
        parts: usize,
        /// The classes left by this addend and all before it.
        classes: usize,
    }
}

fn addends(
    _: &mut PartSolver<'_>,
    solved: &Classified,
    out: &mut Out<'_, '_, Addend>,
) -> Result<()> {
    let addends = &solved.company.addends;
    (1..)
        .zip(&solved.covered)
        .try_for_each(|(letter, &number)| {
            let classes = solved.quotient.count_within(number + 1);
            out.push(&Addend {
                letter,
                addend_number: number,
                addend: addends.name(number),
                parts: addends.length(number),
                classes,
            })
        })
}

row! {
    struct Beside {
        /// The addend's place in the whole universe, from 0.
        addend_number: usize,
        /// The addend: its parts joined by ` + `, or `0` for the empty sum.
        addend: String,
        /// Who wins the game beside the addend when the last mover loses.
        outcome: Outcome,
    }
}

fn cells(
    solver: &mut PartSolver<'_>,
    solved: &Classified,
    out: &mut Out<'_, '_, Beside>,
) -> Result<()> {
    let company = &solved.company;
    let contexts = &company.addends.forms;
    let matrix = Matrix::solve(
        &mut solver.calculator.engine.misere(),
        &company.forms(),
        contexts,
    )?;
    for (row, game) in company.games.iter().enumerate() {
        for (number, &context) in contexts.iter().enumerate() {
            let outcome = match solver
                .sample
                .contains(&((row * contexts.len() + number) as u64))
            {
                true => solver
                    .calculator
                    .engine
                    .misere()
                    .play_out(game.form, context)?,
                false => matrix.outcome(row, number),
            };
            out.push_for(
                &game.first,
                &Beside {
                    addend_number: number,
                    addend: company.addends.name(number),
                    outcome,
                },
            )?;
        }
    }
    Ok(())
}
