//! The trait that a game implements.

use std::hash::Hash;
use std::ops::RangeInclusive;

use crate::game::{ParseError, Player};

const USUAL_SIZES: RangeInclusive<u32> = 1..=64;

/// The rules of a two-player game that always ends.
///
/// The provided methods are optional. [`count`](Ruleset::count) and [`nth`](Ruleset::nth) number
/// the positions, so that a census can go through them all. The others make solving faster, and
/// change no result.
///
/// ```
/// use cgt_census::{Engine, ParseError, Player, Ruleset, Solver};
///
/// /// One heap. Left takes one counter, and Right takes two.
/// struct Lopsided;
///
/// impl Ruleset for Lopsided {
///     type Position = u32;
///
///     fn moves(&self, heap: &u32, player: Player, visit: &mut impl FnMut(u32)) {
///         let take = if player == Player::Left { 1 } else { 2 };
///         heap.checked_sub(take).into_iter().for_each(visit);
///     }
///     fn parse(&self, text: &str) -> Result<u32, ParseError> {
///         text.parse().map_err(|_| ParseError::new(text, 0, "expected the size of a heap"))
///     }
///     fn print(&self, heap: &u32, text: &mut String) {
///         text.push_str(&heap.to_string());
///     }
///     fn size(&self, heap: &u32) -> u32 { *heap }
/// }
///
/// let mut engine = Engine::new();
/// let value = Solver::new(&Lopsided).value(&mut engine, &2)?;
/// assert_eq!(engine.text(value)?, "{1|0}");
/// # Ok::<(), cgt_census::Error>(())
/// ```
pub trait Ruleset: Send + Sync {
    /// A state of play.
    type Position: Clone + Eq + Hash;

    /// Visits each position that `player` can move to.
    fn moves(&self, from: &Self::Position, player: Player, visit: &mut impl FnMut(Self::Position));

    /// Reads a position. It must read whatever [`print`](Ruleset::print) writes.
    fn parse(&self, text: &str) -> Result<Self::Position, ParseError>;

    /// Appends the one text of a position.
    fn print(&self, position: &Self::Position, text: &mut String);

    /// The size under which a census lists a position.
    fn size(&self, position: &Self::Position) -> u32;

    /// The number of positions of a size, or `u128::MAX` if there are more.
    fn count(&self, _size: u32) -> u128 {
        0
    }

    /// The position of that size with that number, counted from 0 in dictionary order.
    ///
    /// # Panics
    ///
    /// It may, unless the number is below [`count`](Ruleset::count).
    fn nth(&self, size: u32, ordinal: u64) -> Self::Position {
        panic!("no position of size {size} has the number {ordinal}")
    }

    /// The sizes that are numbered, or `None` if this variant numbers nothing.
    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(USUAL_SIZES).filter(|sizes| sizes.clone().any(|size| self.count(size) > 0))
    }

    /// Visits independent components whose normal-play values add up to that of the position.
    fn split(&self, position: &Self::Position, visit: &mut impl FnMut(Self::Position)) {
        visit(position.clone());
    }

    /// The chosen one among the symmetric images of a component, and whether its value is the
    /// component's negative.
    fn standard(&self, component: &Self::Position) -> (Self::Position, bool) {
        (component.clone(), false)
    }

    /// A number that no other component has. Look-ups are fastest if similar components fill runs
    /// of consecutive numbers.
    fn address(&self, _component: &Self::Position) -> Option<u64> {
        None
    }

    /// How many positions of this size lie in each family, a set that no move leaves. Empty if
    /// there are no families.
    fn families(&self, _size: u32) -> Vec<u64> {
        Vec::new()
    }

    /// The positions of one family, with their ordinals.
    fn family(&self, _size: u32, _index: usize) -> impl Iterator<Item = (u64, Self::Position)> {
        std::iter::empty()
    }

    /// The variant keys that a position fixes by itself, such as a board's height.
    fn dimensions(&self, _position: &Self::Position) -> Vec<(&'static str, i64)> {
        Vec::new()
    }

    /// A picture of a position, in lines of text.
    fn draw(&self, position: &Self::Position) -> String {
        let mut text = String::new();
        self.print(position, &mut text);
        super::letters::draw_grid(&text)
    }
}
