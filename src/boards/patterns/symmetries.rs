//! The maps of boards that a game respects.
//!
//! Turn the board over, and permute the letters. If that takes each player's rewrites to that same
//! player's, it is an isomorphism of game graphs, and keeps every value. If it takes them to the
//! opponent's, it negates every value. The map of rewrites is one-to-one, so "into" is "onto".

use rustc_hash::FxHashSet;

use super::book::{BoardKind, Book};
use super::rewrite::Rewrite;
use crate::boards::letters::Letter;
use crate::boards::symmetry::{Isometry, LetterMap, SAME_LETTERS, Symmetry};
use crate::game::{ByPlayer, Player};

/// Letters that the rules do not tell apart give thousands of symmetries, and each one kept is tried
/// on every new position. This many are kept for each isometry, with negation and without.
const MOST_OF_A_KIND: usize = 2;
/// The search for one kind gives up when it has compared this many cells, beyond two full passes.
const SPARE_CELLS: usize = 1 << 18;

/// Some of the game's symmetries, without the identity. They fix the blank.
pub fn symmetries(
    book: &Book,
    rewrites: &ByPlayer<Vec<Rewrite>>,
    blank: Option<Letter>,
) -> Vec<Symmetry> {
    let isometries: Vec<Isometry> = match book.board {
        BoardKind::Strip => Isometry::of_a_strip().collect(),
        BoardKind::Grid => Isometry::all().collect(),
    };
    let letter_maps = permutations(book.letters.len(), blank);
    let comparison = RewriteComparison::new(rewrites);
    let mut found = Vec::new();
    for isometry in isometries {
        for negates in [false, true] {
            let mut cells_left = SPARE_CELLS + MOST_OF_A_KIND * comparison.cells();
            let candidates = letter_maps.iter().map(|&letters| Symmetry {
                isometry,
                letters,
                negates,
            });
            let respected = candidates
                .filter(|it| !isometry.is_identity() || negates || it.letters != SAME_LETTERS)
                .filter(|candidate| comparison.respects(candidate, &mut cells_left));
            found.extend(respected.take(MOST_OF_A_KIND));
        }
    }
    found
}

/// In dictionary order.
fn permutations(letters: usize, fixed: Option<Letter>) -> Vec<LetterMap> {
    let mut maps = vec![SAME_LETTERS];
    let movable = Vec::from_iter((0..letters).filter(|&letter| Some(letter as Letter) != fixed));
    for (place, &letter) in movable.iter().enumerate() {
        for map in std::mem::take(&mut maps) {
            maps.extend(movable[place..].iter().map(|&other| {
                let mut swapped = map;
                swapped.swap(letter, other);
                swapped
            }));
        }
    }
    maps.sort_unstable();
    maps
}

struct RewriteComparison<'a> {
    /// The short ones rule out most candidates, and cheaply.
    shortest_first: Vec<(Player, &'a Rewrite)>,
    known: FxHashSet<(Player, &'a Rewrite)>,
}

impl<'a> RewriteComparison<'a> {
    fn new(rewrites: &'a ByPlayer<Vec<Rewrite>>) -> RewriteComparison<'a> {
        let of_player = |player| rewrites[player].iter().map(move |it| (player, it));
        let mut shortest_first = Vec::from_iter(Player::BOTH.into_iter().flat_map(of_player));
        shortest_first.sort_by_key(|(_, rewrite)| rewrite.cells.len());
        RewriteComparison {
            known: shortest_first.iter().copied().collect(),
            shortest_first,
        }
    }

    fn cells(&self) -> usize {
        self.shortest_first.iter().map(|it| it.1.cells.len()).sum()
    }

    /// Also false if the allowance runs out.
    fn respects(&self, symmetry: &Symmetry, cells_left: &mut usize) -> bool {
        self.shortest_first.iter().all(|&(player, rewrite)| {
            let Some(rest) = cells_left.checked_sub(rewrite.cells.len()) else {
                return false;
            };
            *cells_left = rest;
            let owner = match symmetry.negates {
                true => player.opponent(),
                false => player,
            };
            self.known.contains(&(owner, &rewrite.image(symmetry)))
        })
    }
}
