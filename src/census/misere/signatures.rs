//! `signatures`: the misère quotient of a population over its own sums of two, with its companion
//! tables.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::classified::{Classified, DistinctGames};
use super::universe::{REDUCE, forms_at};
use crate::census::row::{GameText, row};
use crate::census::shapes::{Out, Output, WholePopulation};
use crate::census::{Census, DependsOn, Job, PartSolver};
use crate::game::misere::Matrix;
use crate::game::partition::Partition;
use crate::game::{Outcome, Universe};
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
            solve,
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

fn solve(solver: &mut PartSolver<'_>) -> Result<DistinctGames> {
    let (distinct, mut classified) = Classified::of_population(solver)?;
    if solver.job.options.flag("matrix") {
        classified.covered = (0..classified.sums.forms.len()).collect();
    }
    Ok((distinct, classified))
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
    (distinct, classified): &DistinctGames,
    out: &mut Out<'_, '_, GameRow>,
) -> Result<()> {
    let forms = &classified.games;
    let addends = &classified.sums;
    let signatures = classified.signatures(solver, Some(0))?;
    let engine = &mut solver.calculator.engine;
    let mut exact = vec![[None; 3]; forms.len()];
    for (place, (_, universe)) in Universe::NAMED.into_iter().enumerate() {
        let mut rows = Vec::from_iter(0..forms.len());
        rows.retain(|&row| engine.is_in(universe, forms[row]));
        let classes = engine.misere().classes(universe, &forms_at(forms, &rows))?;
        for (row, class) in rows.into_iter().zip(classes.into_classes()) {
            exact[row][place] = Some(class);
        }
    }
    let distinct_addends = Partition::by_key(&addends.forms).count();
    let mut first_with_value = FxHashMap::default();
    for (row, game) in distinct.iter().enumerate() {
        let value = solver.calculator.value_of(game.form)?;
        let engine = solver.engine();
        let first: usize = *first_with_value.entry(value).or_insert(row);
        let mut letters = signatures[row].bytes().zip(signatures[first].bytes());
        let difference = letters.position(|(own, theirs)| own != theirs);
        let [class_all, class_dicot, class_dead_ending] = exact[row];
        let found = GameRow {
            value: GameText(engine.printer().text_or_digest(value)?),
            positions: game.positions,
            misere_outcome: engine.forms.properties(game.form).misere,
            dead_ending: engine.forms.properties(game.form).dead_ending,
            signature: signatures[row].clone(),
            class: classified.quotient.classes.class(row),
            split_by: difference.map(|letter| addends.name(classified.covered[letter])),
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
    (_, classified): &DistinctGames,
    out: &mut Out<'_, '_, Addend>,
) -> Result<()> {
    for (letter, &number) in (1..).zip(&classified.covered) {
        out.push(&Addend {
            letter,
            addend_number: number,
            addend: classified.sums.name(number),
            parts: classified.sums.length(number),
            classes: classified.quotient.count_within(number + 1),
        })?;
    }
    Ok(())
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
    (distinct, classified): &DistinctGames,
    out: &mut Out<'_, '_, Beside>,
) -> Result<()> {
    let contexts = &classified.sums.forms;
    let mut misere = solver.calculator.engine.misere();
    let matrix = Matrix::solve(&mut misere, &classified.games, contexts)?;
    for (row, game) in distinct.iter().enumerate() {
        for (number, &context) in contexts.iter().enumerate() {
            let offset = (row * contexts.len() + number) as u64;
            let outcome = match solver.sample.contains(&offset) {
                true => misere.play_out(game.form, context)?,
                false => matrix.outcome(row, number),
            };
            let cell = Beside {
                addend_number: number,
                addend: classified.sums.name(number),
                outcome,
            };
            out.push_for(&game.first, &cell)?;
        }
    }
    Ok(())
}
