//! Hackenbush on stalks and trees. Edges are written from the ground up, and `(a;b)` branches at the
//! point reached. Left cuts a blue edge (`B`), Right a red one (`R`), and either a green one (`G`);
//! the edges that a cut parts from the ground fall. `+` joins trees, and `0` is the bare ground.

mod trees;

use std::ops::RangeInclusive;

use crate::boards::picture::Picture;
use crate::boards::words::{count_words, nth_word};
use crate::game::{self, Dyadic, ParseError, Player};
use crate::registration::{Description, Registration, Spelling};
use crate::settings::{Accepts, Key};
use crate::solve::Ruleset;
use trees::{LETTERS, MOST_EDGES, Plant};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "hackenbush",
        about: "Stalks and trees of up to 1000 edges, from the ground up: Left cuts B, Right R, either G",
        example: "BRG",
        keys: &[Key::new(
            "green",
            "Whether stalks with green edges are listed.",
            Accepts::Flag(true),
        )],
        spelling: Spelling::Letters,
        revision: 1,
    };
    Registration::new(description, |variant| {
        Ok(Hackenbush {
            blue_red_only: !variant.flag("green"),
        })
    })
    .numbering_only("stalks")
    .with_letters(LETTERS.0)
    .choosing(|variant, _, position| Ok(variant.flag("green") || !position.text.contains('G')))
}

const BLUE: u8 = 0;
const GREEN: u8 = 2;

/// The rules of Hackenbush, on stalks and trees. A census lists the stalks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hackenbush {
    blue_red_only: bool,
}

/// Stalks and trees standing side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stalks(Vec<Plant>);

impl Stalks {
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn has_branches(&self) -> bool {
        !self.0.iter().all(|tree| trees::is_stalk(tree))
    }

    /// Each edge of a single stalk on its own, from the ground up.
    pub(crate) fn edges(&self) -> impl DoubleEndedIterator<Item = Stalks> {
        let edges = self.0.iter().flatten();
        edges.map(|edge| Stalks(vec![trees::stalk([edge.colour])]))
    }

    /// A single stalk as a binary numeral, unless it has a green edge.
    ///
    /// Each edge counts ±1 until the colour first changes; from there each counts half as much as
    /// the last.
    pub(crate) fn numeral(&self) -> game::Result<Option<Dyadic>> {
        let edges: Vec<u8> = self.0.iter().flatten().map(|edge| edge.colour).collect();
        if edges.contains(&GREEN) {
            return Ok(None);
        }
        let whole = edges.iter().take_while(|&&edge| edge == edges[0]).count() as u32;
        let mut total = Dyadic::ZERO;
        for (&edge, height) in edges.iter().zip(1u32..) {
            let sign = if edge == BLUE { 1 } else { -1 };
            total = total.plus(Dyadic::new(sign, height.saturating_sub(whole))?)?;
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
        for (index, tree) in from.0.iter().enumerate() {
            for (cut, edge) in tree.iter().enumerate() {
                if edge.colour == GREEN || edge.colour == player as u8 {
                    let above = tree[cut + 1..].iter();
                    let fallen = above.take_while(|other| other.level > edge.level).count();
                    let mut next = from.0.clone();
                    next[index] = [&tree[..cut], &tree[cut + 1 + fallen..]].concat();
                    next.retain(|tree| !tree.is_empty());
                    visit(Stalks(next));
                }
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Stalks, ParseError> {
        if text.trim() == "0" {
            return Ok(Stalks(Vec::new()));
        }
        if text.contains('(') {
            return trees::parse(text).map(Stalks);
        }
        let rows = LETTERS.rows(text, Some('+'), MOST_EDGES as usize)?;
        let stalks = rows.into_iter().map(|row| trees::stalk(row.0));
        Ok(Stalks(stalks.collect()))
    }

    fn print(&self, stalks: &Stalks, text: &mut String) {
        if stalks.0.is_empty() {
            text.push('0');
        }
        for (place, tree) in stalks.0.iter().enumerate() {
            if place > 0 {
                text.push_str(" + ");
            }
            trees::print(tree, text);
        }
    }

    fn size(&self, stalks: &Stalks) -> u32 {
        stalks.0.iter().map(|stalk| stalk.len() as u32).sum()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(self.colours(), size)
    }

    fn nth(&self, size: u32, ordinal: u64) -> Stalks {
        let word = nth_word(self.colours(), size, ordinal);
        let stalk = trees::stalk(word.into_iter().map(|colour| colour as u8));
        Stalks(if size == 0 { Vec::new() } else { vec![stalk] })
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(0..=MOST_EDGES)
    }

    fn split(&self, stalks: &Stalks, visit: &mut impl FnMut(Stalks)) {
        for branch in stalks.0.iter().flat_map(|tree| trees::branches(tree)) {
            visit(Stalks(vec![branch.to_vec()]));
        }
    }

    fn draw(&self, stalks: &Stalks) -> String {
        trees::draw(&stalks.0)
    }

    /// All the trees stand on one ground.
    fn pictures_of(&self, stalks: &Stalks) -> Vec<Picture> {
        let edges = stalks.0.iter().flatten();
        let lettered = edges.map(|edge| (edge.letter(), edge.level.into()));
        vec![Picture::Tree(lettered.collect())]
    }
}
