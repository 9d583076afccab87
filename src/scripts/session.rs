//! One connection to a script, with what it has said of one variant's positions.
//!
//! It outlasts a solver, so that Python need not be asked again. Each solver pays for what it uses
//! all the same, and so what is kept here does not decide whether a budget is enough.

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::channel::{Channel, Reply};
use crate::game::Player;

/// The kinds of news in `numbering.py`, after those of the two sides.
const SHORTCUTS: u32 = 2;
const SCORE: u32 = 3;

/// With more moves than this, all are forgotten.
const MOST_KEPT_MOVES: usize = 1 << 26;
/// With more positions than this, the next solver starts afresh.
const MOST_KEPT_POSITIONS: usize = 1 << 21;
/// What a position costs when it is first met, and again when it is explored.
const STEPS_FOR_A_POSITION: usize = 24;
/// The most that one request explores ahead. In all, that stays within what the solver has used.
const STEPS_AHEAD: usize = 1 << 16;

/// Whose moves will be wanted after those that are asked for.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub enum Ahead {
    /// A search needs few followers.
    #[default]
    Nothing,
    Components,
    Followers,
    /// The same, but the nearest first.
    Nearest,
}

#[derive(Default)]
pub struct Session {
    /// The script's.
    name: String,
    channel: Option<Box<dyn Channel>>,
    variant: Option<Value>,
    known: KnownPositions,
    pub ahead: Ahead,
    /// Why the moves of a position could not be listed.
    pub failure: Option<anyhow::Error>,
    /// The position whose moves were last asked for.
    pub last_position: Option<u32>,
    bill: Bill,
}

/// By the number of a position.
#[derive(Default)]
struct KnownPositions {
    /// For each side, the position's weight in steps and then its moves.
    moves: Vec<[Option<Box<[u32]>>; 2]>,
    count_of_moves: usize,
    /// Its standard image and then its parts, unless each is the position itself.
    shortcuts: FxHashMap<u32, Box<[u32]>>,
    scores: FxHashMap<u32, i64>,
}

/// The steps of the present solver.
#[derive(Default)]
struct Bill {
    has_met: Vec<bool>,
    used: usize,
    fetched: usize,
}

impl Session {
    pub fn is_connected(&self) -> bool {
        self.channel.is_some()
    }

    pub fn connect(&mut self, name: &str, channel: Box<dyn Channel>) {
        *self = Session {
            name: name.to_owned(),
            channel: Some(channel),
            ..Session::default()
        };
    }

    /// Readies it for a new solver.
    pub fn open(&mut self, variant: &Value) -> Result<()> {
        if self.variant.as_ref() != Some(variant) || self.known.moves.len() > MOST_KEPT_POSITIONS {
            self.variant = None;
            self.ask::<()>(&json!(["open", variant]))?;
            self.known = KnownPositions::default();
            self.variant = Some(variant.clone());
        }
        self.bill = Bill::default();
        self.failure = None;
        self.last_position = None;
        Ok(())
    }

    /// `request` is the name of a method in `server.py`, and its arguments.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &impl Serialize) -> Result<T> {
        let lost = || format!("{}: the script has already failed", self.name);
        let mut channel = self.channel.take().with_context(lost)?;
        let mut line = serde_json::to_vec(request)?;
        line.push(b'\n');
        let bytes = channel.exchange(&line)?;
        let (reply, news) = Reply::read(&bytes)?;
        if !matches!(reply, Reply::Ended(_)) {
            self.channel = Some(channel);
        }
        self.learn(news)
            .context("the script's news cannot be read")?;
        reply.answer(&self.name)
    }

    fn learn(&mut self, news: &[u8]) -> Option<()> {
        let known = &mut self.known;
        let mut words = news
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_ne_bytes(word));
        while let Some(kind) = words.next() {
            let (position, length) = (words.next()?, words.next()?);
            let content: Box<[u32]> = words.by_ref().take(length as usize).collect();
            match (kind, &*content) {
                (SHORTCUTS, [_, ..]) => _ = known.shortcuts.insert(position, content),
                (SCORE, &[low, high]) => {
                    let score = u64::from(high) << u32::BITS | u64::from(low);
                    known.scores.insert(position, score.cast_signed());
                }
                (side, &[weight, ..]) => {
                    let place = position as usize;
                    if known.moves.len() <= place {
                        known.moves.resize(place + 1, [None, None]);
                    }
                    known.count_of_moves += content.len();
                    self.bill.fetched += steps_to_explore(weight, content.len());
                    *known.moves[place].get_mut(side as usize)? = Some(content);
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// The moves, and the steps that they cost. An impartial game has only Left's.
    pub fn moves(&mut self, from: u32, side: Player) -> Result<(&[u32], usize)> {
        self.last_position = Some(from);
        if self.known.moves_of(from, side).is_none() {
            self.fetch(from, side)?;
        }
        let known = self
            .known
            .moves_of(from, side)
            .and_then(<[u32]>::split_first);
        let (&weight, moves) = known.context("the script's news has no moves")?;
        let mut steps = steps_to_explore(weight, moves.len());
        self.bill.used += steps;
        let has_met = &mut self.bill.has_met;
        let largest = moves.iter().max().map_or(0, |&it| it as usize);
        has_met.resize(has_met.len().max(largest + 1), false);
        for &next in moves {
            if !std::mem::replace(&mut has_met[next as usize], true) {
                steps += STEPS_FOR_A_POSITION;
            }
        }
        Ok((moves, steps))
    }

    fn fetch(&mut self, from: u32, side: Player) -> Result<()> {
        if self.known.count_of_moves > MOST_KEPT_MOVES {
            self.known.moves.fill([None, None]);
            self.known.count_of_moves = 0;
        }
        let credit = (STEPS_AHEAD + 2 * self.bill.used).saturating_sub(self.bill.fetched);
        let steps_ahead = match self.ahead {
            Ahead::Nothing => 0,
            Ahead::Components | Ahead::Followers | Ahead::Nearest => credit.min(STEPS_AHEAD),
        };
        self.ask(&("moves", from, side as u8, steps_ahead, self.ahead))
    }

    /// Its standard image and its parts, unless each is the position itself.
    pub fn shortcuts(&self, position: u32) -> Option<(u32, &[u32])> {
        let (&standard, parts) = self.known.shortcuts.get(&position)?.split_first()?;
        Some((standard, parts))
    }

    /// That of a position in which some side was found to have no move.
    pub fn score(&self, position: u32) -> i64 {
        self.known.scores.get(&position).copied().unwrap_or(0)
    }
}

impl KnownPositions {
    fn moves_of(&self, from: u32, side: Player) -> Option<&[u32]> {
        self.moves.get(from as usize)?[side as usize].as_deref()
    }
}

fn steps_to_explore(weight: u32, moves: usize) -> usize {
    STEPS_FOR_A_POSITION + weight as usize + moves
}
