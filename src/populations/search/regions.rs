//! Small changes to a connected region of a board.

use std::collections::BTreeSet;

use anyhow::Result;
use fastrand::Rng;

use super::neighbourhood::{CHANGES, Neighbourhood, Recognised, place_in};
use crate::boards::symmetry::Isometry;
use crate::registration::Game;
use crate::solve::Position;

/// A row and a column.
type Square = (i32, i32);
type Squares = BTreeSet<Square>;

const SIDES: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// The most cells that one change removes, and the longest tail that it adds.
const REACH: u32 = 3;

pub struct RegionChanges {
    /// Each with whether it negates the game.
    symmetries: Vec<(Isometry, bool)>,
}

impl RegionChanges {
    pub fn of(game: &Game) -> RegionChanges {
        RegionChanges {
            symmetries: game.symmetries_of_regions(),
        }
    }
}

impl Neighbourhood for RegionChanges {
    fn random(&self, size: u32, random: &mut Rng) -> Option<String> {
        let mut region = Squares::from([(0, 0)]);
        while region.len() < size as usize {
            region.insert(beside(any_of(&region, random), random));
        }
        Some(written(&region).1)
    }

    fn changes(&self, from: &Position, random: &mut Rng) -> Result<Vec<String>> {
        let region = read(&from.text);
        let change = |_| {
            let mut changed = region.clone();
            let (removes, adds) = [(true, false), (false, true), (true, true)][place_in(3, random)];
            if removes {
                for _ in 0..random.u32(1..=REACH) {
                    remove_a_cell(&mut changed, random);
                }
            }
            if adds {
                add_a_tail(&mut changed, random);
            }
            written(&changed).1
        };
        Ok((0..CHANGES).map(change).collect())
    }

    fn recognise(&self, text: &str) -> Option<Recognised> {
        let region = read(text);
        if !text.chars().all(|c| ".#|".contains(c)) || !is_connected(&region) {
            return None;
        }
        let image = |&(isometry, _): &(Isometry, bool)| {
            written(&region.iter().map(|&it| isometry.step(it)).collect())
        };
        // As in a table of regions, a free cell comes before a missing one.
        let images = self.symmetries.iter().map(image);
        let (_, least) = images.min_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)))?;
        Some(Recognised::alone(&least, Some(region.len() as i64)))
    }

    fn has_negating_images(&self) -> bool {
        self.symmetries.iter().any(|&(_, negates)| negates)
    }
}

fn any_of(region: &Squares, random: &mut Rng) -> Square {
    let chosen = region.iter().nth(place_in(region.len(), random));
    *chosen.expect("the place is in the region")
}

fn beside((row, column): Square, random: &mut Rng) -> Square {
    let (down, right) = SIDES[place_in(SIDES.len(), random)];
    (row + down, column + right)
}

/// It does nothing if the cell that it picks holds the region together.
fn remove_a_cell(region: &mut Squares, random: &mut Rng) {
    let cell = any_of(region, random);
    region.remove(&cell);
    if !is_connected(region) {
        region.insert(cell);
    }
}

fn add_a_tail(region: &mut Squares, random: &mut Rng) {
    let mut end = any_of(region, random);
    while region.contains(&end) {
        end = beside(any_of(region, random), random);
    }
    for _ in 0..=random.u32(0..=REACH) {
        region.insert(end);
        end = beside(end, random);
    }
}

/// An empty region is not.
fn is_connected(region: &Squares) -> bool {
    let mut unreached = region.clone();
    let mut waiting = Vec::from_iter(unreached.pop_first());
    while let Some((row, column)) = waiting.pop() {
        let around = SIDES.map(|(down, right)| (row + down, column + right));
        waiting.extend(around.into_iter().filter(|cell| unreached.remove(cell)));
    }
    !region.is_empty() && unreached.is_empty()
}

fn read(text: &str) -> Squares {
    let mut region = Squares::new();
    for (row, line) in (0..).zip(text.split('|')) {
        let free = (0..).zip(line.chars()).filter(|&(_, letter)| letter == '.');
        region.extend(free.map(|(column, _)| (row, column)));
    }
    region
}

/// The height and width of its bounding box, and its text.
fn written(region: &Squares) -> ((usize, usize), String) {
    let span = |coordinate: fn(&Square) -> i32| {
        let all = region.iter().map(coordinate);
        all.clone().min().unwrap_or(0)..all.max().unwrap_or(0) + 1
    };
    let (rows, columns) = (span(|cell| cell.0), span(|cell| cell.1));
    let letter = |cell: Square| if region.contains(&cell) { '.' } else { '#' };
    let line = |row| String::from_iter(columns.clone().map(|column| letter((row, column))));
    let text = Vec::from_iter(rows.clone().map(line)).join("|");
    ((rows.len(), columns.len()), text)
}
