//! The vocabulary of two-player games.

use std::fmt;
use std::ops::{Index, IndexMut};

/// One of the two players. Positive values favour Left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves toads, places vertical dominoes, cuts blue edges.
    Left,
    /// Moves frogs, places horizontal dominoes, cuts red edges.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// The other player.
    pub const fn opponent(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }

    /// Right sees the players exchanged.
    pub(crate) const fn seen_by(self, viewer: Player) -> Player {
        match viewer {
            Player::Left => self,
            Player::Right => self.opponent(),
        }
    }

    pub(crate) const fn sign(self) -> i64 {
        match self {
            Player::Left => 1,
            Player::Right => -1,
        }
    }
}

/// One `T` for each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByPlayer<T>(pub [T; 2]);

impl<T> ByPlayer<T> {
    #[inline]
    pub fn new(mut make: impl FnMut(Player) -> T) -> Self {
        ByPlayer([make(Player::Left), make(Player::Right)])
    }

    #[inline]
    pub fn try_new<E>(mut make: impl FnMut(Player) -> Result<T, E>) -> Result<Self, E> {
        Ok(ByPlayer([make(Player::Left)?, make(Player::Right)?]))
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

/// What happens to a player who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// That player loses.
    Normal,
    /// That player wins.
    Misere,
}

/// Who wins with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left, whoever starts.
    L,
    /// Right, whoever starts.
    R,
    /// The next player, who starts.
    N,
    /// The previous player, who moves second.
    P,
}

impl Outcome {
    pub(crate) fn from_first_wins(wins: ByPlayer<bool>) -> Outcome {
        match wins.0 {
            [true, false] => Outcome::L,
            [false, true] => Outcome::R,
            [true, true] => Outcome::N,
            [false, false] => Outcome::P,
        }
    }

    /// Whether `player` wins when moving first.
    pub fn wins_moving_first(self, player: Player) -> bool {
        matches!(
            (self, player),
            (Outcome::N, _) | (Outcome::L, Player::Left) | (Outcome::R, Player::Right)
        )
    }

    /// `"L"`, `"R"`, `"N"` or `"P"`.
    pub fn letter(self) -> &'static str {
        ["L", "R", "N", "P"][self as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter())
    }
}

/// How one game stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// Better for Right.
    Less,
    /// Interchangeable.
    Equal,
    /// Better for Left.
    Greater,
    /// Neither is at least the other.
    Confused,
}

impl Relation {
    pub(crate) const SYMBOLS: [&str; 4] = ["<", "=", ">", "||"];

    pub(crate) fn new(at_most: bool, at_least: bool) -> Relation {
        match (at_most, at_least) {
            (true, true) => Relation::Equal,
            (true, false) => Relation::Less,
            (false, true) => Relation::Greater,
            (false, false) => Relation::Confused,
        }
    }

    /// `"<"`, `"="`, `">"` or `"||"`.
    pub fn symbol(self) -> &'static str {
        Relation::SYMBOLS[self as usize]
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}
