//! Games written in notation. They are numbered by birthday, then by text in ASCII order.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::kit::settings::{Accepts, Key, Settings};
use super::kit::{Entry, Member, Rules, Session, Solved, Span, Visit};
use crate::game::{self, Engine, Form, Player, Value, notation};

pub(crate) const ENTRY: Entry = Entry {
    name: "value",
    about: "A game in notation; its size is its birthday, and days 0 to 3 can be listed",
    example: "{3||2|1}",
    keys: &[Key {
        name: "subset",
        meaning: "Which values are listed: all, the all-small ones, those equal to their negative, or reduced forms.",
        accepts: Accepts::Choice(&["all", "all-small", "self-negative", "reduced"]),
    }],
    revision: 1,
    identity: Settings::definition,
    build: |variant| Ok(Arc::new(Written { subset: variant.text("subset").to_owned(), days: OnceLock::new() })),
};

struct Written {
    subset: String,
    days: OnceLock<[Vec<String>; 4]>,
}

impl Written {
    fn day(&self, day: u32) -> game::Result<&[String]> {
        let days = self.days.get_or_init(|| self.list().expect("day 3 is within every limit"));
        Ok(days.get(day as usize).ok_or(game::Error::DayTooLate)?)
    }

    fn list(&self) -> game::Result<[Vec<String>; 4]> {
        let (mut engine, mut days) = (Engine::new(), <[Vec<String>; 4]>::default());
        for g in engine.born_by(3)? {
            let listed = match self.subset.as_str() {
                "all-small" => engine.is_all_small(g)?,
                "self-negative" => engine.negative(g)? == g,
                "reduced" => engine.reduced(g)? == g,
                _ => true,
            };
            if listed {
                days[engine.birthday(g)? as usize].push(engine.text(g)?);
            }
        }
        days.iter_mut().for_each(|day| day.sort());
        Ok(days)
    }
}

impl Rules for Written {
    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(0..=u32::MAX)
    }

    fn count(&self, size: u32) -> Result<u128> {
        Ok(self.day(size)?.len() as u128)
    }

    fn nth(&self, size: u32, ordinal: u64) -> String {
        self.day(size).expect("the day was counted")[ordinal as usize].clone()
    }

    fn read(&self, engine: &mut Engine, text: &str) -> Result<Member> {
        let value = engine.read(text)?;
        let size = i64::try_from(engine.birthday(value)?).map_err(|_| game::Error::Overflow)?;
        Ok(Member { size, position: notation::respell(text), ..Member::default() })
    }

    fn session(&self) -> Option<Box<dyn Session + '_>> {
        Some(Box::new(self))
    }
}

impl Session for &Written {
    fn value(&mut self, engine: &mut Engine, text: &str) -> Result<Value> {
        Ok(engine.read(text)?)
    }

    fn form(&mut self, engine: &mut Engine, text: &str) -> Result<Form> {
        Ok(engine.read_form(text)?)
    }

    /// The options of the canonical form.
    fn moves(&mut self, engine: &mut Engine, text: &str, player: Player) -> Result<Vec<String>> {
        let value = engine.read(text)?;
        let mut moves = engine
            .options(value, player)?
            .into_iter()
            .map(|option| engine.text(option))
            .collect::<game::Result<Vec<_>>>()?;
        moves.sort();
        Ok(moves)
    }

    fn sweep(&mut self, engine: &mut Engine, size: u32, span: &Span, trees: bool, visit: Visit<'_>) -> Result<()> {
        let Span::Ordinals(ordinals) = span else { unreachable!("values have no families") };
        for ordinal in ordinals.clone() {
            let position = &mut self.day(size)?[ordinal as usize].clone();
            let value = engine.read(position)?;
            let form = if trees { Some(engine.form_of(value)?) } else { None };
            visit(engine, Solved { ordinal, position, value, form })?;
        }
        Ok(())
    }
}
