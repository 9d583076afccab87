//! One variant of a book, on boards of any shape.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::book::Book;
use super::matcher::Matcher;
use super::rewrite::{Effect, Rewrite};
use super::splitting::splitting;
use super::symmetries::symmetries;
use crate::boards::grid::Splitting;
use crate::boards::letters::{Alphabet, Letter};
use crate::boards::symmetry::Symmetry;
use crate::game::{ByPlayer, Player};
use crate::settings::Settings;

pub struct Rules {
    pub book: Arc<Book>,
    pub rewrites: ByPlayer<Vec<Rewrite>>,
    pub matchers: ByPlayer<Matcher>,
    pub splitting: Option<Splitting>,
    pub symmetries: Vec<Symmetry>,
    pub is_impartial: bool,
    pub is_all_small: bool,
    pub always_ends: bool,
}

/// What some rewrites match, whatever they then do.
fn matched(rewrites: &[Rewrite]) -> BTreeSet<impl Ord + use<>> {
    let tests = |rewrite: &Rewrite| {
        let letters = Vec::from_iter(rewrite.cells.iter().map(|cell| cell.0));
        let edges = (rewrite.starts_at_edge, rewrite.ends_at_edge);
        (rewrite.axis, edges, letters)
    };
    rewrites.iter().map(tests).collect()
}

impl Rules {
    pub fn new(book: &Arc<Book>, variant: &Settings) -> Rules {
        let rewrites = ByPlayer::new(|player| book.rewrites(player, variant));
        let splitting = splitting(book, &rewrites);
        let blank = splitting.as_ref().map(|splitting| splitting.blank);
        let always_grows = |letter| rewrites.0.iter().flatten().all(|it| it.adds_to(letter));
        Rules {
            always_ends: (0..book.letters.len() as u8).any(always_grows),
            book: book.clone(),
            matchers: ByPlayer::new(|player| Matcher::new(&rewrites[player])),
            symmetries: symmetries(book, &rewrites, blank),
            is_impartial: rewrites[Player::Left] == rewrites[Player::Right],
            is_all_small: matched(&rewrites[Player::Left]) == matched(&rewrites[Player::Right]),
            splitting,
            rewrites,
        }
    }

    pub fn alphabet(&self) -> Alphabet<'_> {
        Alphabet(&self.book.letters)
    }

    /// The letters that a move may write.
    pub fn written(&self) -> Vec<Letter> {
        let mut written = Vec::new();
        for rewrite in self.rewrites.0.iter().flatten() {
            for (_, effect) in &rewrite.cells {
                if let Effect::Write(letter) = *effect {
                    written.push(letter);
                }
            }
            let neighbours = (0..).zip(rewrite.neighbours);
            let changed = neighbours.filter(|(before, after)| before != after);
            written.extend(changed.map(|(_, after): (Letter, _)| after));
        }
        written
    }
}
