//! All the methods for one ruleset, with what they remember, used as [`choose`] says.

use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use super::choice::{LoopyMethod, ValueMethod, WinnerMethod, choose};
use super::evaluator::Evaluator;
use super::loopy::LoopySolver;
use super::search::Search;
use super::sums::sum_with_seams;
use super::sweep::Unsolved;
use super::{
    AnySolver, AtPosition, BlockVisitor, LoopySolution, LoopyWanted, Moves, Played, Position,
    Ruleset, SharedSolver, Solution, Span, Sweep, SweepVisitor, Sweeper, Terms, Wanted,
};
use crate::game::{
    Calculator, Convention, Engine, Error, Form, Outcome, Player, Value, is_over_budget,
};

const COST_OF_REMOTENESS: &str =
    "the remoteness needs every follower, unless it is left out with \"without\"";
/// The steps for finding the way round a loop that a table or a search has met.
const STEPS_TO_SHOW_A_LOOP: u64 = 10_000_000;
/// Before a sum of so many pieces is searched, at most so many steps are spent on its value.
const MANY_PIECES: usize = 32;
const STEPS_FOR_MANY_PIECES: u64 = 10_000_000;

pub struct Methods<'a, R: Ruleset> {
    ruleset: &'a R,
    evaluator: Evaluator<'a, R>,
    /// For normal play, and for misère play. Each is made when it is first needed.
    searches: [Option<Search<R>>; 2],
    pub loopy: LoopySolver<'a, R>,
    /// The size of the last sweep, and its table if it has one.
    table: Option<(u32, Option<Box<dyn Sweeper + 'a>>)>,
    shared: Option<Arc<SharedSolver>>,
}

impl<'a, R: Ruleset<Position: Send + Sync + 'static>> Methods<'a, R> {
    pub fn new(ruleset: &'a R) -> Self {
        Methods {
            ruleset,
            evaluator: Evaluator::new(ruleset),
            searches: [None, None],
            loopy: LoopySolver::new(ruleset),
            table: None,
            shared: None,
        }
    }

    fn value_of_terms(&mut self, engine: &mut Engine, terms: &[R::Position]) -> Result<Value> {
        let mut sum = Value::ZERO;
        for term in terms {
            let value = self.evaluator.value(engine, term);
            sum = engine.add(sum, self.evaluator.memo.explained(value)?)?;
        }
        Ok(sum)
    }

    fn form_of_terms(&mut self, engine: &mut Engine, terms: &[R::Position]) -> Result<Form> {
        let mut sum = Form::ZERO;
        for term in terms {
            let form = self.evaluator.memo.form(engine, term);
            sum = engine.side_by_side(sum, self.evaluator.memo.explained(form)?)?;
        }
        Ok(sum)
    }

    /// `None` if the sum is not impartial.
    fn winning_moves(&mut self, engine: &mut Engine, terms: &[R::Position]) -> Result<Option<u32>> {
        if !self.ruleset.is_impartial() {
            let tree = self.form_of_terms(engine, terms)?;
            if !engine.forms.properties(tree).impartial {
                return Ok(None);
            }
        }
        let total = self.value_of_terms(engine, terms)?;
        let mut winning = FxHashSet::default();
        let mut moves = Moves::new();
        for (place, term) in terms.iter().enumerate() {
            // A nimber is its own negative, so this is the value of the other terms.
            let own = self.evaluator.value(engine, term)?;
            let others = engine.add(total, own)?;
            self.ruleset
                .list_moves(engine, term, Player::Left, &mut moves)?;
            for next in moves.drain(..) {
                if self.evaluator.value(engine, &next)? == others {
                    winning.insert((place, next));
                }
            }
        }
        Ok(Some(winning.len() as u32))
    }

    fn search(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
        convention: Convention,
    ) -> Result<Outcome> {
        let search =
            self.searches[convention as usize].get_or_insert_with(|| Search::new(convention));
        let outcome = search.outcome(&mut self.evaluator, engine, terms);
        outcome.map_err(|error| self.explained(engine, terms, error))
    }

    /// A search is at its worst among many pieces, whose values may well add up quickly. `None` if
    /// there are few, or if they do not.
    fn value_of_many_pieces(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
    ) -> Option<Value> {
        let mut pieces = 0;
        for term in terms {
            self.ruleset.split(term, &mut |_| pieces += 1);
        }
        let steps = STEPS_FOR_MANY_PIECES.min(engine.budget().steps_left() / 4);
        let add_up = |engine: &mut Engine| self.value_of_terms(engine, terms).ok();
        (pieces >= MANY_PIECES).then(|| engine.with_part(steps, add_up))?
    }

    fn nim_search(&mut self, engine: &mut Engine, terms: &[R::Position]) -> Result<Outcome> {
        let search = self.evaluator.nim_search.as_mut();
        let search = search.expect("it gives the values too");
        match search.is_lost(&mut self.evaluator.memo, engine, terms) {
            Ok(true) => Ok(Outcome::P),
            Ok(false) => Ok(Outcome::N),
            // One part may loop and have no value, although the sum has a winner.
            Err(Error::Loop) => self.search(engine, terms, Convention::Normal),
            Err(error) => Err(error.into()),
        }
    }

    /// The memo meets a loop too, and can show it.
    fn explained(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
        error: Error,
    ) -> anyhow::Error {
        let again = |engine: &mut Engine| self.value_of_terms(engine, terms).err();
        let shown =
            (error == Error::Loop).then(|| engine.with_own_budget(STEPS_TO_SHOW_A_LOOP, again));
        let is_a_loop = |shown: &anyhow::Error| shown.downcast_ref() == Some(&Error::Loop);
        shown.flatten().filter(is_a_loop).unwrap_or(error.into())
    }

    fn loopy_of_terms(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
        wanted: LoopyWanted,
    ) -> Result<LoopySolution> {
        let is_impartial = self.ruleset.is_impartial();
        let of_short_game = wanted.of_short_game(is_impartial);
        Ok(match choose(self.ruleset, of_short_game, || false).loopy {
            LoopyMethod::Graph => self.loopy.solve(engine, terms, wanted)?,
            LoopyMethod::Short => {
                let played = match self.complete(engine, terms, of_short_game, Played::default()) {
                    Err(error) if of_short_game.tree && is_over_budget(&error) => {
                        return Err(error.context(COST_OF_REMOTENESS));
                    }
                    played => played?,
                };
                LoopySolution::of_short_game(engine, played, is_impartial)?
            }
        })
    }

    /// Adds the rest of what is wanted to what has been found.
    fn complete(
        &mut self,
        engine: &mut Engine,
        terms: &[R::Position],
        mut wanted: Wanted,
        mut played: Played,
    ) -> Result<Played> {
        if wanted.value && played.value.is_none() {
            played.value = Some(self.value_of_terms(engine, terms)?);
        }
        if wanted.winning_moves {
            played.winning_moves = self.winning_moves(engine, terms)?;
        }
        if wanted.dead_ending {
            played.dead_ending = self.ruleset.sum_is_dead_ending(engine, terms).transpose()?;
            wanted.dead_ending = played.dead_ending.is_none();
        }
        match choose(self.ruleset, wanted, || false).winner {
            WinnerMethod::Tree => {
                let tree = self.form_of_terms(engine, terms)?;
                return Ok(played.with_tree(engine, tree));
            }
            _ if !wanted.outcome => {}
            WinnerMethod::Value => played.outcome = played.value.map(|it| engine.outcome(it)),
            WinnerMethod::NimSearch => played.outcome = Some(self.nim_search(engine, terms)?),
            WinnerMethod::Search => {
                played.outcome = Some(match self.value_of_many_pieces(engine, terms) {
                    Some(value) => engine.outcome(value),
                    None => self.search(engine, terms, Convention::Normal)?,
                });
            }
        }
        if wanted.misere_outcome {
            let steps = engine.budget().steps_left();
            played.misere_outcome = self.ruleset.misere_outcome(terms, steps);
            if played.misere_outcome.is_none() {
                played.misere_outcome = Some(self.search(engine, terms, Convention::Misere)?);
            }
        }
        Ok(played)
    }

    /// The table, if that is the method for a sweep. It is taken out, so that the other methods can
    /// be used while it sweeps.
    fn take_table(&mut self, sweep: &Sweep<'_>) -> Option<Box<dyn Sweeper + 'a>> {
        self.table.take_if(|(size, _)| *size != sweep.size);
        let has_table = || {
            let new = || {
                let mut table = self.ruleset.table(sweep.size);
                if let (Some(table), Some(shared)) = (&mut table, &self.shared) {
                    table.share(shared.shelves(sweep.size));
                }
                (sweep.size, table)
            };
            let (_, table) = self.table.get_or_insert_with(new);
            table.as_ref().is_some_and(|it| it.can_list(sweep.span))
        };
        match choose(self.ruleset, sweep.wanted, has_table).value {
            ValueMethod::Table => self.table.take()?.1,
            ValueMethod::NimSequence | ValueMethod::NimSearch | ValueMethod::Memo => None,
        }
    }

    /// Names the position at which a table stopped.
    fn located(&mut self, engine: &mut Engine, size: u32, error: anyhow::Error) -> anyhow::Error {
        let Some(&Unsolved { ordinal, cause }) = error.downcast_ref() else {
            return error;
        };
        let position = self.ruleset.nth(size, ordinal);
        let mut text = String::new();
        self.ruleset.print(&position, &mut text);
        self.explained(engine, &[position], cause)
            .context(AtPosition(text))
    }

    fn sweep_one_by_one(
        &mut self,
        calculator: &mut Calculator,
        sweep: &Sweep<'_>,
        visit: SweepVisitor<'_>,
    ) -> Result<()> {
        let ruleset = self.ruleset;
        let mut text = String::new();
        let mut solve = |ordinal: u64, position: &R::Position| -> Result<()> {
            if !ruleset.is_legal(position) {
                return Ok(());
            }
            text.clear();
            ruleset.print(position, &mut text);
            calculator.set_budget(sweep.budget);
            let engine = &mut calculator.engine;
            let terms = std::slice::from_ref(position);
            let solution = match sweep.wanted.loopy {
                Some(wanted) => Solution::Loopy(self.loopy_of_terms(engine, terms, wanted)?),
                None => Solution::Played(self.complete(
                    engine,
                    terms,
                    sweep.wanted,
                    Played::default(),
                )?),
            };
            visit(calculator, ordinal, &text, &solution)
        };
        let mut last = None;
        let swept = match sweep.span.clone() {
            Span::Ordinals(mut ordinals) => ordinals.try_for_each(|ordinal| {
                let next = last.as_ref().and_then(|last| ruleset.successor(last));
                let position = next.unwrap_or_else(|| ruleset.nth(sweep.size, ordinal));
                solve(ordinal, last.insert(position))
            }),
            Span::Families(families) => families
                .flat_map(|index| ruleset.family(sweep.size, index))
                .try_for_each(|(ordinal, position)| solve(ordinal, &position)),
        };
        swept.context(AtPosition(text))
    }
}

impl<R: Ruleset<Position: Send + Sync + 'static>> AnySolver for Methods<'_, R> {
    fn share(&mut self, shared: Arc<SharedSolver>) {
        self.evaluator.memo.share(shared.memo());
        self.shared = Some(shared);
    }

    fn value(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        self.value_of_terms(engine, position.terms())
    }

    fn value_once(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        let [term] = position.terms() else {
            return self.value(engine, position);
        };
        let value = self.evaluator.memo.by_playing(engine, term);
        self.evaluator.memo.explained(value)
    }

    fn plain_value(&mut self, engine: &mut Engine, position: &Position) -> Option<Result<Value>> {
        const LARGEST_TREE: i64 = 24;
        let ([term], Some(rule)) = (position.terms(), self.ruleset.nim_rule()) else {
            return None;
        };
        let plainly = || {
            let heap = rule.plain_value(engine.budget(), self.ruleset.heaps(term))?;
            Ok(engine.values.nimber(heap)?)
        };
        (position.size > Some(LARGEST_TREE)).then(plainly)
    }

    fn form(&mut self, engine: &mut Engine, position: &Position) -> Result<Form> {
        self.form_of_terms(engine, position.terms())
    }

    fn solve(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
        wanted: Wanted,
    ) -> Result<Solution> {
        if calculator.is_textbook() {
            return self.solve_plainly(calculator, position, wanted);
        }
        let engine = &mut calculator.engine;
        let played = self.complete(engine, position.terms(), wanted, Played::default())?;
        Ok(Solution::Played(played))
    }

    fn loopy(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        wanted: LoopyWanted,
    ) -> Result<LoopySolution> {
        self.loopy_of_terms(engine, position.terms(), wanted)
    }

    fn is_of_impartial_game(&self) -> bool {
        self.ruleset.is_impartial()
    }

    fn moves(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        player: Player,
    ) -> Result<Vec<Position>> {
        let ruleset = self.ruleset;
        let terms: &[R::Position] = position.terms();
        let mut sums = Vec::new();
        let mut moves = Moves::new();
        for (place, term) in terms.iter().enumerate() {
            ruleset.list_moves(engine, term, player, &mut moves)?;
            for next in moves.drain(..) {
                let mut after = Terms::from(terms);
                after[place] = next;
                sums.push(sum_with_seams(ruleset, after, position.seams.clone()));
            }
        }
        Ok(sums)
    }

    fn sweep_blocks(
        &mut self,
        calculator: &mut Calculator,
        sweep: &Sweep<'_>,
        visit: BlockVisitor<'_>,
    ) -> Option<Result<()>> {
        let mut table = self.take_table(sweep)?;
        let swept = table.sweep(calculator, sweep, visit);
        self.table = Some((sweep.size, Some(table)));
        Some(swept.map_err(|error| self.located(&mut calculator.engine, sweep.size, error)))
    }

    fn sweep(
        &mut self,
        calculator: &mut Calculator,
        sweep: Sweep<'_>,
        visit: SweepVisitor<'_>,
    ) -> Option<Result<()>> {
        let Some(mut table) = self.take_table(&sweep) else {
            return Some(self.sweep_one_by_one(calculator, &sweep, visit));
        };
        let swept = table.sweep(calculator, &sweep, &mut |calculator, block| {
            for (row, (&ordinal, &value)) in block.ordinals.iter().zip(block.values).enumerate() {
                let ordinal = ordinal as u64;
                calculator.set_budget(sweep.budget);
                let solution = match sweep.wanted == Wanted::VALUE {
                    true => Ok(value.into()),
                    false => {
                        let terms = [self.ruleset.nth(sweep.size, ordinal)];
                        let found = Played::of_value(value);
                        self.complete(&mut calculator.engine, &terms, sweep.wanted, found)
                            .map(Solution::Played)
                    }
                };
                let text = block.text(row);
                solution
                    .and_then(|solution| visit(calculator, ordinal, text, &solution))
                    .with_context(|| AtPosition(text.to_owned()))?;
            }
            Ok(())
        });
        self.table = Some((sweep.size, Some(table)));
        Some(swept.map_err(|error| self.located(&mut calculator.engine, sweep.size, error)))
    }
}
