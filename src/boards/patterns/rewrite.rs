//! One move of fixed length, lying along one axis.

use super::letter_set::LetterSet;
use crate::boards::bitboard::Axis;
use crate::boards::letters::Letter;
use crate::boards::symmetry::{LetterMap, SAME_LETTERS, Symmetry};

/// What becomes of one matched cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    Keep,
    Write(Letter),
    /// It gets the letter that the matched cell with this number had.
    Copy(u8),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rewrite {
    pub axis: Axis,
    pub starts_at_edge: bool,
    /// In reading order. There is at least one.
    pub cells: Vec<(LetterSet, Effect)>,
    pub ends_at_edge: bool,
    /// What becomes of each unmatched cell that shares a side with a matched one.
    pub neighbours: LetterMap,
}

impl Rewrite {
    pub fn reads_the_edge(&self) -> bool {
        self.starts_at_edge || self.ends_at_edge
    }

    pub fn changes_neighbours(&self) -> bool {
        self.neighbours != SAME_LETTERS
    }

    /// Whether it always leaves more of a letter than it finds.
    pub fn adds_to(&self, letter: Letter) -> bool {
        let least_change = |&(test, effect): &(LetterSet, Effect)| match effect {
            Effect::Keep => 0,
            _ => i32::from(effect == Effect::Write(letter)) - i32::from(test.has(letter)),
        };
        let keeps_it_around = self.neighbours[usize::from(letter)] == letter;
        keeps_it_around && self.cells.iter().map(least_change).sum::<i32>() > 0
    }

    /// The same move in one chosen spelling, so that equal moves are more often seen to be equal.
    pub fn simplified(mut self) -> Rewrite {
        for place in 0..self.cells.len() {
            let (test, mut effect) = self.cells[place];
            if let Effect::Copy(source) = effect {
                let known = self.cells[usize::from(source)].0.only();
                effect = match usize::from(source) == place {
                    true => Effect::Keep,
                    false => known.map_or(effect, Effect::Write),
                };
            }
            if test.only().map(Effect::Write) == Some(effect) {
                effect = Effect::Keep;
            }
            self.cells[place].1 = effect;
        }
        if self.cells.len() == 1 && !self.reads_the_edge() {
            self.axis = Axis::East;
        }
        self
    }

    /// With each cell this step from the one before it.
    pub fn laid_along(mut self, step: (i32, i32)) -> Rewrite {
        let (axis, is_backward) = Axis::of_step(step);
        self.axis = axis;
        if is_backward {
            let last = (self.cells.len() - 1) as u8;
            self.cells.reverse();
            for (_, effect) in &mut self.cells {
                if let Effect::Copy(source) = effect {
                    *source = last - *source;
                }
            }
            std::mem::swap(&mut self.starts_at_edge, &mut self.ends_at_edge);
        }
        self.simplified()
    }

    /// The move that does to the image of a board what this one does to the board.
    pub fn image(&self, symmetry: &Symmetry) -> Rewrite {
        let map = |letter: Letter| symmetry.letters[usize::from(letter)];
        let mut image = self.clone();
        for (test, effect) in &mut image.cells {
            *test = test.image(&symmetry.letters);
            if let Effect::Write(letter) = effect {
                *letter = map(*letter);
            }
        }
        for (letter, becomes) in (0..).zip(self.neighbours) {
            image.neighbours[usize::from(map(letter))] = map(becomes);
        }
        image.laid_along(symmetry.isometry.step(self.axis.step()))
    }
}
