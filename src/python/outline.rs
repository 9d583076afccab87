//! A value outside any engine: how it is pickled, and how it moves to the shared engine.
//!
//! A text would not do, since it spells out a follower each time that it occurs, and may be too
//! long to print. Pickles hold this form, so it must not change.

use anyhow::{Context, Result, ensure};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::game::{self, Atom, ByPlayer, Engine, Value, with_stack_room};

/// One follower. An outline lists each after its options, so the value itself is last.
#[derive(FromPyObject, IntoPyObject)]
pub enum Outlined {
    /// The text of a number.
    Number(String),
    /// The text of a number, then the ups and the nimber that are added to it. These may be larger
    /// than notation can have them.
    Atom(String, i32, u32),
    /// The places in the outline of Left's options, and of Right's.
    Options(Vec<usize>, Vec<usize>),
}

pub fn outline(engine: &mut Engine, value: Value) -> game::Result<Vec<Outlined>> {
    let mut followers = Vec::new();
    list(engine, value, &mut followers, &mut FxHashMap::default())?;
    Ok(followers)
}

fn list(
    engine: &mut Engine,
    value: Value,
    followers: &mut Vec<Outlined>,
    places: &mut FxHashMap<Value, usize>,
) -> game::Result<usize> {
    if let Some(&place) = places.get(&value) {
        return Ok(place);
    }
    let follower = if let Some(number) = engine.as_number(value) {
        Outlined::Number(number.to_string())
    } else if let Some(Atom { number, ups, star }) = engine.values.as_atom(value) {
        Outlined::Atom(number.to_string(), ups, star)
    } else {
        let ByPlayer([left, right]) = ByPlayer::try_new(|player| {
            let options = engine.options(value, player)?;
            engine.budget().spend(options.len())?;
            let place = |option| with_stack_room(|| list(engine, option, followers, places));
            options.into_iter().map(place).collect()
        })?;
        Outlined::Options(left, right)
    };
    places.insert(value, followers.len());
    followers.push(follower);
    Ok(followers.len() - 1)
}

pub fn restore(engine: &mut Engine, followers: &[Outlined]) -> Result<Value> {
    const DAMAGED: &str = "the pickle of a game is damaged";
    let mut values: Vec<Value> = Vec::new();
    for follower in followers {
        let at = |places: &[usize]| -> Result<Vec<Value>> {
            let options = places.iter().map(|&place| values.get(place).copied());
            options.collect::<Option<_>>().context(DAMAGED)
        };
        let value = match follower {
            Outlined::Number(text) => engine.read(text)?,
            &Outlined::Atom(ref number, ups, star) => {
                ensure!(i32::try_from(star).is_ok(), DAMAGED);
                let number = engine.read(number)?;
                let small = engine.values.atom(Atom::small(ups, star))?;
                engine.add(number, small)?
            }
            Outlined::Options(left, right) => engine.value_from_options(&at(left)?, &at(right)?)?,
        };
        values.push(value);
    }
    values.pop().context(DAMAGED)
}
