//! The trait that a game implements.

use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::nim::rule::HeapRule;
use super::{Floor, Sharing, Sweeper};
use crate::boards::graph::Graph;
use crate::boards::long_rows::LongRows;
use crate::boards::picture::{Picture, draw_grid};
use crate::boards::symmetry::{Isometry, Sign};
use crate::game::{self, ByPlayer, Engine, Outcome, ParseError, Player};

const USUAL_SIZES: RangeInclusive<u32> = 1..=64;

/// The positions that one player can move to.
pub type Moves<P> = SmallVec<[P; 16]>;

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
        draw_grid(&text)
    }

    // The rest is for the games in this crate. Misère play uses `split` and `standard` too, so in
    // those games they must keep the whole tree, and not just the value.

    /// Lists the moves, and pays a step for each. Every method asks for moves here. A game whose
    /// moves cost more, or can fail, overrides it.
    #[doc(hidden)]
    #[inline]
    fn list_moves(
        &self,
        engine: &mut Engine,
        from: &Self::Position,
        player: Player,
        moves: &mut Moves<Self::Position>,
    ) -> game::Result<()> {
        moves.clear();
        self.moves(from, player, &mut |next| moves.push(next));
        engine.budget().spend(moves.len())
    }

    /// How a row that is too long to be a position falls into positions, if it can.
    #[doc(hidden)]
    fn long_rows(&self) -> Option<LongRows<'_>> {
        None
    }

    /// A solver for all the numbered positions of one size.
    #[doc(hidden)]
    fn table(&self, _size: u32) -> Option<Box<dyn Sweeper + '_>> {
        None
    }

    /// Which parts of a table should be solved by one solver.
    #[doc(hidden)]
    fn sharing(&self, _size: u32) -> Sharing {
        Sharing::None
    }

    /// False for a position that has an ordinal and cannot be read. A sweep leaves it out.
    #[doc(hidden)]
    fn is_legal(&self, _position: &Self::Position) -> bool {
        true
    }

    /// The numbered position that has the next ordinal, if that is quicker than
    /// [`nth`](Ruleset::nth). There is one.
    #[doc(hidden)]
    fn successor(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// The rule of both players, [sorted](HeapRule::sorted), if this is an impartial game on heaps.
    #[doc(hidden)]
    fn nim_rule(&self) -> Option<&HeapRule> {
        None
    }

    /// The sizes of a position's heaps. It is asked only of a game that has such a rule.
    #[doc(hidden)]
    fn heaps<'a>(&self, _position: &'a Self::Position) -> &'a [u32] {
        &[]
    }

    /// Who wins a sum under misère play, if the game's own theory proves it with no search.
    #[doc(hidden)]
    fn misere_outcome(&self, _terms: &[Self::Position], _budget: u64) -> Option<Outcome> {
        None
    }

    /// Whether one sum is dead-ending, if that can be told without its tree.
    #[doc(hidden)]
    fn sum_is_dead_ending(
        &self,
        _engine: &mut Engine,
        _terms: &[Self::Position],
    ) -> Option<game::Result<bool>> {
        self.is_dead_ending().then_some(Ok(true))
    }

    /// Whether it is known that no play goes on for ever.
    #[doc(hidden)]
    fn always_ends(&self) -> bool {
        true
    }

    /// Whether a position may have followers without end. Too many of them are then no error in a
    /// loopy table.
    #[doc(hidden)]
    fn may_grow(&self) -> bool {
        false
    }

    /// Whether both players have the same moves in every position.
    #[doc(hidden)]
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether, in every position, both players can move or neither can.
    #[doc(hidden)]
    fn is_all_small(&self) -> bool {
        self.is_impartial()
    }

    /// Whether a player who has no move never gets one again, whatever the position.
    #[doc(hidden)]
    fn is_dead_ending(&self) -> bool {
        self.is_all_small()
    }

    /// The same as [`standard`](Ruleset::standard), but it may also see that a component is its own
    /// negative.
    #[doc(hidden)]
    fn oriented(&self, component: &Self::Position) -> (Self::Position, Sign) {
        let (standard, is_negated) = self.standard(component);
        match self.is_impartial() {
            true => (standard, Sign::Either),
            false => (standard, Sign::of(is_negated)),
        }
    }

    /// How much of a component is still in play, in cells or the like.
    #[doc(hidden)]
    fn bulk(&self, component: &Self::Position) -> u32 {
        self.size(component)
    }

    /// Whether a search should replace a component by its value.
    #[doc(hidden)]
    fn is_small(&self, component: &Self::Position) -> bool {
        self.bulk(component) <= 8
    }

    /// How many moves a component of an impartial game has. It only orders the moves of a search.
    #[doc(hidden)]
    fn breadth(&self, component: &Self::Position) -> u32 {
        let mut count = 0;
        self.moves(component, Player::Left, &mut |_| count += 1);
        count
    }

    /// Whether a search can afford to visit every component that play leads to from this one.
    #[doc(hidden)]
    fn has_few_followers(&self, _component: &Self::Position) -> bool {
        false
    }

    #[doc(hidden)]
    fn prospects(&self, component: &Self::Position) -> Prospects {
        let mut lead = 0;
        for player in Player::BOTH.into_iter().filter(|_| !self.is_all_small()) {
            self.moves(component, player, &mut |_| lead += player.sign());
        }
        Prospects {
            lead: lead * LEAD_OF_A_MOVE / 2,
            assured: None,
        }
    }

    /// A simple game that a component is proved to be at least, as `player` counts.
    #[doc(hidden)]
    fn floor(&self, _component: &Self::Position, _player: Player) -> Option<Floor> {
        None
    }

    /// Positions whose values cost little, each for some rows of a component, in the order of
    /// their last rows. Take any that have each row once. Left is then no better off in their sum
    /// than `player` is in the component. It is asked only of a game that has floors.
    #[doc(hidden)]
    fn bands(&self, _component: &Self::Position, _player: Player) -> Bands<Self::Position> {
        Bands::new()
    }

    /// Whether each region's image has the negative of its game, rather than the same game. `None`
    /// if it has neither. It is asked only of a game on boards with holes.
    #[doc(hidden)]
    fn negates_regions(&self, _isometry: Isometry) -> Option<bool> {
        Some(false)
    }

    /// The graph of a position as it was read, in a game on graphs.
    #[doc(hidden)]
    fn graph<'a>(&self, _position: &'a Self::Position) -> Option<&'a Graph> {
        None
    }

    /// One for each of the position's own terms. Unless a game says otherwise, its text is a board.
    #[doc(hidden)]
    fn pictures_of(&self, position: &Self::Position) -> Vec<Picture> {
        let mut text = String::new();
        self.print(position, &mut text);
        vec![Picture::board(&text)]
    }
}

/// A position that stands for some rows of a component.
pub struct Band<P> {
    pub rows: Range<usize>,
    pub position: P,
}

pub type Bands<P> = SmallVec<[Band<P>; 20]>;

/// A lead of one move, or of one unit of atomic weight.
pub const LEAD_OF_A_MOVE: i64 = 16;

/// What can be seen of a component at a glance.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// A guess at how far Left is ahead. It only orders the moves of a search.
    pub lead: i64,
    /// For each player, an integer that the value is proved to be at least, as that player counts.
    pub assured: Option<ByPlayer<i32>>,
}
