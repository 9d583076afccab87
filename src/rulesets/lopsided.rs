//! Lopsided. There is one heap of counters. Left takes one counter, and Right takes `take`.

use crate::boards::picture::Picture;
use crate::game::{ParseError, Player};
use crate::registration::{Description, Registration, Spelling};
use crate::settings::{Accepts, Key};
use crate::solve::Ruleset;

const TAKE: Accepts = Accepts::Number {
    least: 1,
    most: 9,
    default: Some(2),
};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "lopsided",
        about: "One heap: Left takes one counter, and Right takes several",
        example: "5",
        keys: &[Key::rule("take", "How many counters Right takes.", TAKE)],
        spelling: Spelling::Numbers,
        revision: 1,
    };
    Registration::new(description, |variant| {
        let take = variant.number("take").expect("it has a default") as u32;
        Ok(Lopsided { take })
    })
}

struct Lopsided {
    take: u32,
}

impl Ruleset for Lopsided {
    type Position = u32;

    fn moves(&self, heap: &u32, player: Player, visit: &mut impl FnMut(u32)) {
        let taken = if player == Player::Left { 1 } else { self.take };
        if let Some(rest) = heap.checked_sub(taken) {
            visit(rest);
        }
    }

    fn parse(&self, text: &str) -> Result<u32, ParseError> {
        let mistake = |_| ParseError::new(text, 0, "expected the size of a heap");
        text.trim().parse().map_err(mistake)
    }

    fn print(&self, heap: &u32, text: &mut String) {
        text.push_str(&heap.to_string());
    }

    fn size(&self, heap: &u32) -> u32 {
        *heap
    }

    fn count(&self, _size: u32) -> u128 {
        1
    }

    fn nth(&self, size: u32, _ordinal: u64) -> u32 {
        size
    }

    fn draw(&self, heap: &u32) -> String {
        format!("a heap of {heap}")
    }

    fn pictures_of(&self, heap: &u32) -> Vec<Picture> {
        vec![Picture::Heaps(vec![*heap])]
    }
}
