//! A ruleset behind a pointer, with positions as text. This is all that a census sees of a game.

use std::ops::{Range, RangeInclusive};

use anyhow::Result;

use super::{Ruleset, Solver};
use crate::game::{Engine, Form, Player, Value};

/// A position in a population.
#[derive(Clone, Debug, Default)]
pub struct Member {
    pub size: i64,
    /// Absent for a position that a user listed.
    pub ordinal: Option<i64>,
    pub position: String,
    pub dimensions: Vec<(&'static str, i64)>,
}

/// Some of the positions of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    Ordinals(Range<u64>),
    Families(Range<usize>),
}

pub trait Rules: Send + Sync {
    fn sizes(&self) -> Option<RangeInclusive<u32>>;
    fn count(&self, size: u32) -> Result<u128>;
    fn nth(&self, size: u32, ordinal: u64) -> String;
    /// Checks a user's text and gives it its usual spelling.
    fn read(&self, engine: &mut Engine, text: &str) -> Result<Member>;
    /// A solver; `None` for a scoring game, which has no values.
    fn session(&self) -> Option<Box<dyn Session + '_>>;

    fn families(&self, _size: u32) -> Vec<u64> {
        Vec::new()
    }

    fn draw(&self, _text: &str) -> Option<String> {
        None
    }
}

/// One position of a sweep.
pub struct Solved<'a> {
    pub ordinal: u64,
    /// A buffer that the visitor may swap for its own.
    pub position: &'a mut String,
    pub value: Value,
    pub form: Option<Form>,
}

pub type Visit<'a> = &'a mut dyn FnMut(&mut Engine, Solved<'_>) -> Result<()>;

/// A solver for one engine.
pub trait Session {
    fn value(&mut self, engine: &mut Engine, text: &str) -> Result<Value>;
    fn form(&mut self, engine: &mut Engine, text: &str) -> Result<Form>;
    fn moves(&mut self, engine: &mut Engine, text: &str, player: Player) -> Result<Vec<String>>;
    /// Solves every position of a span, with its tree if `trees` is set.
    fn sweep(&mut self, engine: &mut Engine, size: u32, span: &Span, trees: bool, visit: Visit<'_>) -> Result<()>;

    /// How many positions, or pieces of them, it has solved on the way. 0 if it keeps none.
    fn positions_solved(&self) -> u64 {
        0
    }
}

fn printed<R: Ruleset>(ruleset: &R, position: &R::Position) -> String {
    let mut text = String::new();
    ruleset.print(position, &mut text);
    text
}

impl<R: Ruleset> Rules for R {
    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Ruleset::sizes(self)
    }

    fn count(&self, size: u32) -> Result<u128> {
        Ok(Ruleset::count(self, size))
    }

    fn nth(&self, size: u32, ordinal: u64) -> String {
        printed(self, &Ruleset::nth(self, size, ordinal))
    }

    fn read(&self, _: &mut Engine, text: &str) -> Result<Member> {
        let position = self.parse(text)?;
        Ok(Member {
            size: self.size(&position).into(),
            ordinal: None,
            position: printed(self, &position),
            dimensions: self.dimensions(&position),
        })
    }

    fn session(&self) -> Option<Box<dyn Session + '_>> {
        Some(Box::new(Solver::new(self)))
    }

    fn families(&self, size: u32) -> Vec<u64> {
        Ruleset::families(self, size)
    }

    fn draw(&self, text: &str) -> Option<String> {
        Some(Ruleset::draw(self, &self.parse(text).ok()?))
    }
}

impl<R: Ruleset> Session for Solver<'_, R> {
    fn positions_solved(&self) -> u64 {
        self.pieces_solved
    }

    fn value(&mut self, engine: &mut Engine, text: &str) -> Result<Value> {
        Ok(Solver::value(self, engine, &self.ruleset().parse(text)?)?)
    }

    fn form(&mut self, engine: &mut Engine, text: &str) -> Result<Form> {
        Ok(Solver::form(self, engine, &self.ruleset().parse(text)?)?)
    }

    fn moves(&mut self, engine: &mut Engine, text: &str, player: Player) -> Result<Vec<String>> {
        let (ruleset, mut moves) = (self.ruleset(), Vec::new());
        ruleset.moves(&ruleset.parse(text)?, player, &mut |next| moves.push(printed(ruleset, &next)));
        engine.spend(moves.len())?;
        Ok(moves)
    }

    fn sweep(&mut self, engine: &mut Engine, size: u32, span: &Span, trees: bool, visit: Visit<'_>) -> Result<()> {
        let (ruleset, mut text) = (self.ruleset(), String::new());
        let mut solve = |(ordinal, position): (u64, R::Position)| {
            text.clear();
            ruleset.print(&position, &mut text);
            let value = Solver::value(self, engine, &position)?;
            let form = if trees { Some(Solver::form(self, engine, &position)?) } else { None };
            visit(engine, Solved { ordinal, position: &mut text, value, form })
        };
        match span.clone() {
            Span::Ordinals(ordinals) => {
                ordinals.map(|ordinal| (ordinal, Ruleset::nth(ruleset, size, ordinal))).try_for_each(solve)
            }
            Span::Families(mut families) => {
                families.try_for_each(|index| ruleset.family(size, index).try_for_each(&mut solve))
            }
        }
    }
}
