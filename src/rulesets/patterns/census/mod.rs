//! Solving every position of one small shape.
//!
//! A board is cut into a front and a back half, and all that is needed of a half is listed once.
//! A position's text, family and place in the table of values are then a few look-ups.

mod families;
mod halves;
mod images;
mod slots;
mod table;

use super::rules::Rules;
use super::shortcuts::Invariants;
use crate::rulesets::kit::letters::{BoardShape, count_words};
use families::Families;
use halves::Halves;
use images::Image;
use slots::Slots;
pub use table::Table;

/// The most ways to fill a front half: 17 cells with two letters, or 10 with three.
const MOST_HALVES: u128 = 1 << 17;

/// What the chunks of one size share.
pub struct Layout {
    pub shape: BoardShape,
    pub halves: Halves,
    pub families: Families,
    slots: Slots,
    images: Vec<Image>,
}

impl Layout {
    /// `None` if the halves are too many to list.
    pub fn of(rules: &Rules, size: u32) -> Option<Layout> {
        let front_length = size.div_ceil(2);
        if count_words(rules.book.letters.len(), front_length) > MOST_HALVES {
            return None;
        }
        let shape = rules.shape(size);
        let invariants = Invariants::of(rules, shape);
        let halves = Halves::of(rules, shape, front_length, &invariants);
        let symmetries = rules.symmetries.iter();
        let images = Vec::from_iter(symmetries.filter_map(|it| Image::of(it, shape)));
        Some(Layout {
            shape,
            families: Families::of(&halves, size, &invariants, &images),
            slots: Slots::of(rules.book.letters.len(), size, front_length, &invariants),
            halves,
            images,
        })
    }
}
