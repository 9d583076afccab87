//! Which method answers which question.

use super::{Ruleset, Wanted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueMethod {
    Table,
    NimSequence,
    NimSearch,
    Memo,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WinnerMethod {
    Tree,
    /// The value gives the winner under normal play. Misère play is still searched.
    Value,
    NimSearch,
    Search,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopyMethod {
    /// The methods for short games.
    Short,
    Graph,
}

pub struct Choice {
    pub value: ValueMethod,
    pub winner: WinnerMethod,
    pub loopy: LoopyMethod,
}

/// `wanted` has only what the game's own theory has not told. `has_table` says whether these are
/// numbered boards that fit a table, and may set that table up.
#[inline]
pub fn choose<R: Ruleset>(ruleset: &R, wanted: Wanted, has_table: impl FnOnce() -> bool) -> Choice {
    let value = if wanted.value && has_table() {
        // Each board is an option of many others, and a table finds it with no hashing.
        ValueMethod::Table
    } else if ruleset.nim_rule().is_some() {
        // A heap is then a nimber, and a proved period gives all the larger ones.
        ValueMethod::NimSequence
    } else if ruleset.is_impartial() {
        // A nim-value can be proved without those of all the options.
        ValueMethod::NimSearch
    } else {
        // This works for any game. It solves one image of each component, once.
        ValueMethod::Memo
    };
    let winner = if wanted.tree || wanted.dead_ending {
        // Only the whole tree shows these, and it shows both winners for nothing.
        WinnerMethod::Tree
    } else if wanted.value {
        WinnerMethod::Value
    } else if value == ValueMethod::NimSearch {
        // All the parts of a sum but one are then heaps of Nim, and need not be played.
        WinnerMethod::NimSearch
    } else {
        // A search stops at the first winning move, so it reaches much further than values do.
        WinnerMethod::Search
    };
    let loopy = if ruleset.always_ends() {
        // There is then no draw, and a position is both its sides.
        LoopyMethod::Short
    } else {
        // A search that meets a position again cannot tell what it is worth.
        LoopyMethod::Graph
    };
    Choice {
        value,
        winner,
        loopy,
    }
}
