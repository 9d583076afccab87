//! A ruleset behind a pointer. This is all that a population or a census sees of a game.

use std::any::TypeId;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::loopy::{plain_followers, solve_by_definition};
use super::{
    BlockVisitor, LoopySolution, LoopyWanted, Played, Position, SharedSolver, Sharing, Solution,
    Sweep, SweepVisitor, Wanted,
};
use crate::boards::picture::Picture;
use crate::boards::symmetry::Isometry;
use crate::game::scoring::{ScoringFacts, ScoringForm};
use crate::game::{Calculator, Convention, Engine, Form, Outcome, Player, Value};
use crate::settings::Key;

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// By who moves last, so that a position has a value and a tree.
    LastMove,
    Scored,
}

/// One variant's rules. Every [`Ruleset`](super::Ruleset) is one. Scored games, games in notation
/// and scripts implement this themselves.
pub trait AnyRuleset: Send + Sync {
    fn play() -> Play
    where
        Self: Sized,
    {
        Play::LastMove
    }

    /// What [`Position::terms`] gives for its positions.
    fn term_type() -> TypeId
    where
        Self: Sized;

    /// Checks a user's text and gives it its usual spelling.
    fn read(&self, engine: &mut Engine, text: &str) -> Result<Position>;

    /// Says that these texts are about to be read, which may be quicker if they come together.
    fn read_ahead(&self, _texts: &[String]) -> Result<()> {
        Ok(())
    }

    /// The columns that the game itself gives each position. They are known once one has been read.
    fn own_columns(&self) -> &[Key] {
        &[]
    }

    fn solver(&self) -> Box<dyn AnySolver + '_>;

    /// Whether the rules show that both players always have the same moves.
    fn is_declared_impartial(&self) -> bool {
        false
    }

    /// The game in which both players have the moves of both. `None` if it has no moves to list.
    fn made_impartial(self: Arc<Self>) -> Option<Arc<dyn AnyRuleset>> {
        None
    }

    /// `None` if this variant's positions can only be listed. The next four methods are asked only
    /// about these sizes.
    fn numbered_sizes(&self) -> Option<RangeInclusive<u32>> {
        None
    }

    fn count_of(&self, _size: u32) -> Result<u128> {
        Ok(0)
    }

    /// `None` if the ordinal is that of no legal position.
    fn position(&self, _size: u32, _ordinal: u64) -> Option<Position> {
        None
    }

    /// How many positions lie in each set that no move leaves. Empty if there are no such families.
    fn family_sizes(&self, _size: u32) -> Vec<u64> {
        Vec::new()
    }

    fn sharing_at(&self, _size: u32) -> Sharing {
        Sharing::None
    }

    /// Whether the game itself says what a small change to a position is.
    fn has_neighbours(&self) -> bool {
        false
    }

    /// The texts of the positions that one such change gives.
    fn neighbours(&self, _position: &Position) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn draw(&self, _position: &Position) -> Option<String> {
        None
    }

    /// One for each term. A game in notation has none.
    fn pictures(&self, _position: &Position) -> Vec<Picture> {
        Vec::new()
    }

    /// As [`Ruleset::negates_regions`](super::Ruleset::negates_regions) gives it.
    fn negates_regions(&self, _isometry: Isometry) -> Option<bool> {
        Some(false)
    }
}

pub const SCORED: &str = "a scored game has no values or trees";

/// Solves one variant's positions for one engine, and remembers them.
pub trait AnySolver {
    /// Lets it share what it remembers with other solvers of its game. It has solved nothing yet.
    fn share(&mut self, _shared: Arc<SharedSolver>) {}

    /// Says that these positions are about to be solved, in order.
    fn foresee(&mut self, _positions: &mut dyn Iterator<Item = &Position>) -> Result<()> {
        Ok(())
    }

    fn value(&mut self, _engine: &mut Engine, _position: &Position) -> Result<Value> {
        bail!(SCORED)
    }

    /// The value of a position that will not be met again, and so need not be remembered.
    fn value_once(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        self.value(engine, position)
    }

    fn form(&mut self, _engine: &mut Engine, _position: &Position) -> Result<Form> {
        bail!(SCORED)
    }

    fn moves(
        &mut self,
        _engine: &mut Engine,
        _position: &Position,
        _player: Player,
    ) -> Result<Vec<Position>> {
        bail!(SCORED)
    }

    /// What can be proved of a position whose play may go on for ever.
    fn loopy(
        &mut self,
        _engine: &mut Engine,
        _position: &Position,
        _wanted: LoopyWanted,
    ) -> Result<LoopySolution> {
        bail!(SCORED)
    }

    /// As [`AnyRuleset::is_declared_impartial`].
    fn is_of_impartial_game(&self) -> bool {
        false
    }

    /// The textbook's is built with no splitting.
    fn scoring_form(
        &mut self,
        _calculator: &mut Calculator,
        _position: &Position,
    ) -> Result<ScoringForm> {
        bail!("a game that is won by who moves last has no scores")
    }

    fn scoring_facts(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
    ) -> Result<ScoringFacts> {
        let form = self.scoring_form(calculator, position)?;
        Ok(ScoringFacts::of(&mut calculator.engine.scoring(), form)?)
    }

    /// The value from the definition of a nim-value, for heaps whose whole tree is too large.
    fn plain_value(&mut self, _engine: &mut Engine, _position: &Position) -> Option<Result<Value>> {
        None
    }

    /// The value as the calculator finds it. The textbook reduces the whole tree, with no splitting
    /// or symmetry.
    fn value_by(&mut self, calculator: &mut Calculator, position: &Position) -> Result<Value> {
        if calculator.is_textbook() {
            if let Some(value) = self.plain_value(&mut calculator.engine, position) {
                return value;
            }
            let tree = self.form(&mut calculator.engine, position)?;
            return calculator.value_of(tree);
        }
        self.value(&mut calculator.engine, position)
    }

    /// Finds what is wanted, in the calculator's way.
    fn answer(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
        wanted: Wanted,
    ) -> Result<Solution> {
        let Some(wanted) = wanted.loopy else {
            return self.solve(calculator, position, wanted);
        };
        Ok(Solution::Loopy(match calculator.is_textbook() {
            true => {
                let engine = &mut calculator.engine;
                let steps = engine.budget().steps_left();
                let game = plain_followers(engine, position, |engine, from, player| {
                    self.moves(engine, from, player)
                })?;
                engine.set_budget(steps);
                let is_impartial = self.is_of_impartial_game();
                solve_by_definition(engine, &game, is_impartial, wanted, |engine| {
                    self.loopy(engine, position, LoopyWanted::SIDES)
                })?
            }
            false => self.loopy(&mut calculator.engine, position, wanted)?,
        }))
    }

    /// The same for any question but the loopy one.
    fn solve(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
        wanted: Wanted,
    ) -> Result<Solution> {
        self.solve_plainly(calculator, position, wanted)
    }

    /// With no search: all but the value is read off the whole tree.
    fn solve_plainly(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
        wanted: Wanted,
    ) -> Result<Solution> {
        let mut played = Played::default();
        if wanted.value {
            played.value = Some(self.value_by(calculator, position)?);
        }
        if wanted != Wanted::VALUE {
            let tree = self.form(&mut calculator.engine, position)?;
            let engine = &mut calculator.engine;
            played = played.with_tree(engine, tree);
            if wanted.winning_moves && engine.forms.properties(tree).impartial {
                let mut winning = HashSet::new();
                for next in self.moves(engine, position, Player::Left)? {
                    let tree = self.form(engine, &next)?;
                    if engine.form_outcome(tree, Convention::Normal) == Outcome::P {
                        winning.insert(next.text);
                    }
                }
                played.winning_moves = Some(winning.len() as u32);
            }
        }
        Ok(Solution::Played(played))
    }

    /// The fast way to solve numbered positions, which makes no [`Position`]. `None` if there is no
    /// such way.
    fn sweep(
        &mut self,
        _calculator: &mut Calculator,
        _sweep: Sweep<'_>,
        _visit: SweepVisitor<'_>,
    ) -> Option<Result<()>> {
        None
    }

    /// The fastest way, which gives only values. `None` if there is no such way.
    fn sweep_blocks(
        &mut self,
        _calculator: &mut Calculator,
        _sweep: &Sweep<'_>,
        _visit: BlockVisitor<'_>,
    ) -> Option<Result<()>> {
        None
    }
}
