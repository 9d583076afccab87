//! A ruleset behind a pointer. This is all that a population or a census sees of a game.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use anyhow::{Result, bail};

use super::symmetry::Isometry;
use super::{Picture, Played, Position, Sharing, Solution, Wanted};
use crate::game::scoring::{ScoringFacts, ScoringForm};
use crate::game::{Calculator, Engine, Form, Player, Value};

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// By who moves last, so that a position has a value and a tree.
    LastMove,
    Scored,
}

/// One variant's rules. Every [`Ruleset`](super::Ruleset) with a [`Tuning`](super::Tuning) is one.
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

    fn solver(&self) -> Box<dyn AnySolver + '_>;

    /// `None` if this variant's positions can only be listed.
    fn numbering(&self) -> Option<&dyn Numbering>;

    fn draw(&self, _position: &Position) -> Option<String> {
        None
    }

    /// One for each term. A game in notation has none.
    fn pictures(&self, _position: &Position) -> Vec<Picture> {
        Vec::new()
    }

    /// As [`Tuning`](super::Tuning::negates_regions) gives it.
    fn negates_regions(&self, _isometry: Isometry) -> Option<bool> {
        Some(false)
    }
}

/// The positions of each size, in order.
pub trait Numbering {
    fn size_range(&self) -> RangeInclusive<u32>;
    fn count_of(&self, size: u32) -> Result<u128>;
    fn position(&self, size: u32, ordinal: u64) -> Position;

    /// As [`Tuning::is_legal`](super::Tuning::is_legal).
    fn is_legal_at(&self, _size: u32, _ordinal: u64) -> bool {
        true
    }

    /// How many positions lie in each set that no move leaves. Empty if there are no such families.
    fn family_sizes(&self, _size: u32) -> Vec<u64> {
        Vec::new()
    }

    fn sharing_at(&self, _size: u32) -> Sharing {
        Sharing::None
    }
}

/// Some of the positions of one size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Span {
    Ordinals(Range<u64>),
    Families(Range<usize>),
}

/// A span to be solved in one go.
pub struct Sweep<'a> {
    pub size: u32,
    pub span: &'a Span,
    pub wanted: Wanted,
    /// The steps allowed for each position.
    pub budget: u64,
}

/// Some rows of a sweep.
pub struct Block<'a> {
    pub ordinals: &'a [i64],
    pub values: &'a [Value],
    /// One after another, all of one length.
    pub texts: &'a str,
    pub text_length: usize,
}

impl Block<'_> {
    pub fn text(&self, row: usize) -> &str {
        &self.texts[row * self.text_length..][..self.text_length]
    }
}

pub type BlockVisitor<'a> = &'a mut dyn FnMut(&mut Calculator, &Block<'_>) -> Result<()>;

/// Takes the ordinal, the text and the solution of each position of a sweep.
pub type SweepVisitor<'a> = &'a mut dyn FnMut(&mut Calculator, u64, &str, &Solution) -> Result<()>;

const SCORED: &str = "a scored game has no values or trees";

/// Solves one variant's positions for one engine, and remembers them.
pub trait AnySolver {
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
        Ok(ScoringFacts::of(&mut calculator.engine, form)?)
    }

    /// As [`Tuning`](super::Tuning::plain_value) gives it.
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
            played = played.with_tree(&calculator.engine, tree);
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
