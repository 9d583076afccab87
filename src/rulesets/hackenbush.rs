//! Hackenbush on stalks. A stalk is written from the ground up. Left cuts a blue edge (`B`), Right
//! a red one (`R`), and either a green one (`G`); the edges above a cut fall. `+` joins stalks,
//! and `0` is the bare ground.

use std::ops::RangeInclusive;

use super::kit::Ruleset;
use super::kit::letters::{Alphabet, count_words, nth_word};
use super::kit::settings::{Accepts, Key};
use super::{Description, Registration};
use crate::game::{self, Dyadic, ParseError, Player};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "hackenbush",
        about: "Stalks of up to 1000 edges, from the ground up: Left cuts B, Right R, either G",
        example: "BRG",
        keys: &[Key::new(
            "green",
            "Whether stalks with green edges are listed.",
            Accepts::Flag(true),
        )],
        revision: 1,
    };
    Registration::new(description, |variant| {
        Ok(Hackenbush {
            blue_red_only: !variant.flag("green"),
        })
    })
}

const LETTERS: Alphabet = Alphabet("BRG");
const BLUE: u8 = 0;
const GREEN: u8 = 2;
const MOST_EDGES: u32 = 1000;

/// The rules of Hackenbush, on stalks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hackenbush {
    blue_red_only: bool,
}

/// Stalks standing side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stalks(Vec<Vec<u8>>);

impl Stalks {
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Each edge of a single stalk on its own, from the ground up.
    pub(crate) fn edges(&self) -> impl DoubleEndedIterator<Item = Stalks> {
        self.0
            .iter()
            .flatten()
            .map(|&edge| Stalks(vec![vec![edge]]))
    }

    /// A single stalk as a binary numeral, unless it has a green edge.
    ///
    /// Each edge counts ±1 until the colour first changes; from there each counts half as much as
    /// the last.
    pub(crate) fn numeral(&self) -> game::Result<Option<Dyadic>> {
        let edges = self.0.concat();
        if edges.contains(&GREEN) {
            return Ok(None);
        }
        let whole = edges.iter().take_while(|&&edge| edge == edges[0]).count() as u32;
        let mut total = Dyadic::ZERO;
        for (&edge, height) in edges.iter().zip(1u32..) {
            total = total.plus(Dyadic::new(
                if edge == BLUE { 1 } else { -1 },
                height.saturating_sub(whole),
            )?)?;
        }
        Ok(Some(total))
    }
}

impl Hackenbush {
    fn colours(&self) -> usize {
        if self.blue_red_only { 2 } else { 3 }
    }
}

impl Ruleset for Hackenbush {
    type Position = Stalks;

    fn moves(&self, from: &Stalks, player: Player, visit: &mut impl FnMut(Stalks)) {
        for (index, stalk) in from.0.iter().enumerate() {
            for cut in
                (0..stalk.len()).filter(|&edge| stalk[edge] == GREEN || stalk[edge] == player as u8)
            {
                let mut stalks = from.0.clone();
                stalks[index].truncate(cut);
                stalks.retain(|stalk| !stalk.is_empty());
                visit(Stalks(stalks));
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Stalks, ParseError> {
        let rows = if text.trim() == "0" {
            Vec::new()
        } else {
            LETTERS.rows(text, Some('+'), MOST_EDGES as usize)?
        };
        Ok(Stalks(rows.into_iter().map(|row| row.0).collect()))
    }

    fn print(&self, stalks: &Stalks, text: &mut String) {
        let spell = |stalk: &Vec<u8>| {
            stalk
                .iter()
                .map(|&edge| char::from(LETTERS.letter(edge)))
                .collect::<String>()
        };
        match &stalks.0[..] {
            [] => text.push('0'),
            stalks => text.push_str(&stalks.iter().map(spell).collect::<Vec<_>>().join(" + ")),
        }
    }

    fn size(&self, stalks: &Stalks) -> u32 {
        stalks.0.iter().map(|stalk| stalk.len() as u32).sum()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(self.colours(), size)
    }

    fn nth(&self, size: u32, ordinal: u64) -> Stalks {
        let stalk = nth_word(self.colours(), size, ordinal)
            .into_iter()
            .map(|edge| edge as u8)
            .collect();
        Stalks(if size == 0 { Vec::new() } else { vec![stalk] })
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(0..=MOST_EDGES)
    }

    fn split(&self, stalks: &Stalks, visit: &mut impl FnMut(Stalks)) {
        stalks
            .0
            .iter()
            .for_each(|stalk| visit(Stalks(vec![stalk.clone()])));
    }

    fn draw(&self, stalks: &Stalks) -> String {
        let edge = |stalk: &Vec<u8>, level: usize| {
            stalk
                .get(level)
                .map_or(' ', |&edge| LETTERS.letter(edge).into())
        };
        let line = |level: usize| {
            stalks
                .0
                .iter()
                .flat_map(|stalk| [' ', edge(stalk, level)])
                .chain(['\n'])
                .collect::<String>()
        };
        let tallest = stalks.0.iter().map(Vec::len).max().unwrap_or(0);
        (0..tallest).rev().map(line).collect::<String>() + &"=".repeat(2 * stalks.0.len() + 1)
    }
}
