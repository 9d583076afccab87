//! Games written in notation. They are numbered by birthday, then by text in ASCII order.

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use anyhow::Result;
use smallvec::smallvec;

use crate::game::loopy::LoopyValue;
use crate::game::{self, Calculator, Engine, Error, Form, Player, Value, notation};
use crate::registration::{Description, Registration, Spelling};
use crate::settings::{Accepts, Key};
use crate::solve::{
    AnyRuleset, AnySolver, LoopySolution, LoopyWanted, Played, Position, Solution, Wanted,
};

const LAST_DAY: u32 = 3;

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "value",
        about: "A game in notation; its size is its birthday, and days 0 to 3 can be listed",
        example: "{3||2|1}",
        keys: &[Key::new(
            "subset",
            "Which values are listed: all, the all-small ones, those equal to their negative, or reduced forms.",
            Accepts::Choice(&["all", "all-small", "self-negative", "reduced"]),
        )],
        spelling: Spelling::Notation,
        revision: 1,
    };
    Registration::new(description, |variant| {
        Ok(Notation {
            subset: variant.text("subset").to_owned(),
            days: OnceLock::new(),
        })
    })
    .choosing(|variant, engine, position| match variant.text("subset") {
        "all" => Ok(true),
        subset => {
            let g = engine.read(written(position))?;
            Ok(is_in(subset, engine, g)?)
        }
    })
}

fn is_in(subset: &str, engine: &mut Engine, g: Value) -> game::Result<bool> {
    Ok(match subset {
        "all-small" => engine.is_all_small(g)?,
        "self-negative" => engine.negative(g)? == g,
        "reduced" => engine.reduced(g)? == g,
        _ => true,
    })
}

/// A game in notation. It stays so, because a handle belongs to one engine and a position to none.
pub(crate) struct WrittenGame(pub String);

/// Its size is the birthday of its value, if that is short.
fn position(engine: &mut Engine, text: String, short: Option<Value>) -> game::Result<Position> {
    let birthday = short.map(|g| engine.birthday(g)).transpose()?;
    let size = birthday.map(i64::try_from).transpose();
    let terms = smallvec![WrittenGame(text.clone())];
    Ok(Position::new(
        terms,
        text,
        size.map_err(|_| Error::Overflow)?,
    ))
}

fn canonical_position(engine: &mut Engine, g: LoopyValue) -> game::Result<Position> {
    let text = engine.printer().loopy_text(g)?.to_string();
    position(engine, text, g.as_short())
}

fn written(position: &Position) -> &str {
    &position.terms::<WrittenGame>()[0].0
}

struct Notation {
    subset: String,
    days: OnceLock<Vec<Vec<Position>>>,
}

impl Notation {
    fn day(&self, day: u32) -> game::Result<&[Position]> {
        let days = self
            .days
            .get_or_init(|| self.list().expect("day 3 is within every limit"));
        Ok(days.get(day as usize).ok_or(game::Error::DayTooLate)?)
    }

    fn list(&self) -> game::Result<Vec<Vec<Position>>> {
        let mut engine = Engine::new();
        let mut days = vec![Vec::new(); LAST_DAY as usize + 1];
        for g in engine.born_by(LAST_DAY)? {
            if is_in(&self.subset, &mut engine, g)? {
                let birthday = engine.birthday(g)?;
                days[birthday as usize].push(canonical_position(&mut engine, g.into())?);
            }
        }
        days.iter_mut()
            .for_each(|day| day.sort_by(|a, b| a.text.cmp(&b.text)));
        Ok(days)
    }
}

impl AnyRuleset for Notation {
    fn term_type() -> TypeId {
        TypeId::of::<WrittenGame>()
    }

    fn read(&self, engine: &mut Engine, text: &str) -> Result<Position> {
        let (_, sides) = engine.read_sides(text)?;
        let short = sides.value().ok().and_then(LoopyValue::as_short);
        Ok(position(engine, notation::respell(text), short)?)
    }

    fn solver(&self) -> Box<dyn AnySolver + '_> {
        Box::new(NotationSolver)
    }

    fn numbered_sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(0..=u32::MAX)
    }

    fn count_of(&self, size: u32) -> Result<u128> {
        Ok(self.day(size)?.len() as u128)
    }

    fn position(&self, size: u32, ordinal: u64) -> Option<Position> {
        Some(self.day(size).expect("the day was counted")[ordinal as usize].clone())
    }
}

struct NotationSolver;

impl AnySolver for NotationSolver {
    fn value(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        let (_, sides) = engine.read_sides(written(position))?;
        let short = sides.value().ok().and_then(LoopyValue::as_short);
        Ok(short.ok_or(Error::Loop)?)
    }

    fn loopy(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        _: LoopyWanted,
    ) -> Result<LoopySolution> {
        let (outcome, sides) = engine.read_sides(written(position))?;
        Ok(LoopySolution {
            sides,
            ..LoopySolution::of_outcome(outcome)
        })
    }

    fn form(&mut self, engine: &mut Engine, position: &Position) -> Result<Form> {
        Ok(engine.read_form(written(position))?)
    }

    /// The outcome follows from the value, which a game in notation has had since it was read.
    fn solve(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
        wanted: Wanted,
    ) -> Result<Solution> {
        if wanted.tree || wanted.misere_outcome || wanted.dead_ending || wanted.winning_moves {
            return self.solve_plainly(calculator, position, wanted);
        }
        let value = self.value_by(calculator, position)?;
        Ok(Solution::Played(Played {
            outcome: Some(calculator.outcome(value)?),
            ..Played::of_value(value)
        }))
    }

    /// The options of the canonical form.
    fn moves(
        &mut self,
        engine: &mut Engine,
        from: &Position,
        player: Player,
    ) -> Result<Vec<Position>> {
        let value = engine.read_loopy(written(from))?;
        let stopper = value.as_stopper().ok_or(Error::NotAStopper)?;
        let mut moves = Vec::new();
        for option in engine.loopy().options(stopper, player)? {
            moves.push(canonical_position(engine, option.into())?);
        }
        moves.sort_by(|a, b| a.text.cmp(&b.text));
        Ok(moves)
    }
}
