//! Small changes to a strip or a board of letters.

use anyhow::Result;
use fastrand::Rng;

use super::neighbourhood::{CHANGES, Neighbourhood, Recognised, place_in};
use crate::boards::shape::{BOARD_KEYS, BoardShape};
use crate::registration::Registration;
use crate::solve::Position;

type Lines = Vec<Vec<char>>;

pub struct BoardChanges {
    letters: Vec<char>,
    /// Each is absent if it may change.
    height: Option<usize>,
    width: Option<usize>,
}

impl BoardChanges {
    pub fn of(ruleset: &Registration, shape: Option<BoardShape>) -> BoardChanges {
        let is_strip = ruleset
            .keys
            .iter()
            .all(|key| key.is_rule || key.name != BOARD_KEYS[0].name);
        BoardChanges {
            letters: ruleset.letters.chars().collect(),
            height: shape.map(|it| it.height.into()).or(is_strip.then_some(1)),
            width: shape.map(|it| it.width.into()),
        }
    }

    fn letter(&self, random: &mut Rng) -> char {
        self.letters[place_in(self.letters.len(), random)]
    }

    fn line(&self, width: usize, random: &mut Rng) -> Vec<char> {
        (0..width).map(|_| self.letter(random)).collect()
    }

    /// Adds or removes a row or a column where the shape allows, exchanges two letters, or else
    /// changes one.
    fn change(&self, lines: &mut Lines, random: &mut Rng) {
        let (height, width) = (lines.len(), lines[0].len());
        let (row, column) = (place_in(height, random), place_in(width, random));
        let after = place_in(2, random);
        match random.u32(..6) {
            0 if self.width.is_none() => {
                for line in lines {
                    line.insert(column + after, self.letter(random));
                }
            }
            1 if self.width.is_none() && width > 1 => {
                for line in lines {
                    line.remove(column);
                }
            }
            2 if self.height.is_none() => lines.insert(row + after, self.line(width, random)),
            3 if self.height.is_none() && height > 1 => _ = lines.remove(row),
            4 => {
                let letter = lines[row][column];
                let other = &mut lines[place_in(height, random)][place_in(width, random)];
                lines[row][column] = std::mem::replace(other, letter);
            }
            _ => lines[row][column] = self.letter(random),
        }
    }
}

impl Neighbourhood for BoardChanges {
    fn random(&self, size: u32, random: &mut Rng) -> Option<String> {
        let size = size as usize;
        let heights = Vec::from_iter((1..=size).filter(|&height| size.is_multiple_of(height)));
        let height = self
            .height
            .unwrap_or_else(|| heights[place_in(heights.len(), random)]);
        Some(written(&Lines::from_iter(
            (0..height).map(|_| self.line(size / height, random)),
        )))
    }

    fn changes(&self, from: &Position, random: &mut Rng) -> Result<Vec<String>> {
        let lines = read(&from.text);
        let change = |_| {
            let mut changed = lines.clone();
            for _ in 0..random.u32(1..=3) {
                self.change(&mut changed, random);
            }
            written(&changed)
        };
        Ok((0..CHANGES).map(change).collect())
    }

    fn recognise(&self, text: &str) -> Option<Recognised> {
        let lines = read(text);
        let (height, width) = (lines.len(), lines[0].len());
        let is_of_this_kind = self.height.is_none_or(|fixed| fixed == height)
            && self.width.is_none_or(|fixed| fixed == width)
            && lines.iter().flatten().all(|it| self.letters.contains(it));
        is_of_this_kind.then(|| Recognised::alone(text, Some((height * width) as i64)))
    }
}

fn read(text: &str) -> Lines {
    text.split('|').map(|line| line.chars().collect()).collect()
}

fn written(lines: &Lines) -> String {
    Vec::from_iter(lines.iter().map(String::from_iter)).join("|")
}
