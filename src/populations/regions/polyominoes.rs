//! Listing polyominoes, by Redelmeier's method: each is grown once, from its first cell.

use super::LARGEST_REGION;
use crate::rulesets::kit::letters::BoardShape;
use crate::rulesets::kit::symmetry::Isometry;

/// A row and a column.
type Cell = (u32, u32);

/// From the top bit down: the height, the width, and a bit for each cell of the bounding box, set
/// if it is missing. So they sort by height, by width, and then as a census numbers boards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polyomino(u128);

/// The box of 16 connected cells has at most 8 rows of 9.
const CELL_BITS: u32 = 112;

impl Polyomino {
    /// The image of some cells that touch all four sides of a box.
    fn new(cells: &[Cell], shape: BoardShape, isometry: Isometry) -> Polyomino {
        let last = shape.cells() - 1;
        let mut missing = (1u128 << shape.cells()) - 1;
        for &cell in cells {
            missing ^= 1 << (last - isometry.target(shape, cell));
        }
        let turned = isometry.shape(shape);
        let sides = u16::from_be_bytes([turned.height, turned.width]);
        Polyomino(u128::from(sides) << CELL_BITS | missing)
    }

    fn shape(self) -> BoardShape {
        let [height, width] = ((self.0 >> CELL_BITS) as u16).to_be_bytes();
        BoardShape { height, width }
    }

    /// For each cell of the box, in reading order.
    fn presence(self) -> impl Iterator<Item = bool> {
        let bits = (0..self.shape().cells()).rev();
        bits.map(move |bit| self.0 >> bit & 1 == 0)
    }

    pub fn text(self) -> String {
        let mut text = String::new();
        let mut presence = self.presence();
        self.shape().print(&mut text, || match presence.next() {
            Some(true) => b'.',
            _ => b'#',
        });
        text
    }

    pub fn count_images(self, group: &[Isometry]) -> usize {
        let cells = self.shape().coordinates().zip(self.presence());
        let cells = Vec::from_iter(cells.filter_map(|(cell, is_in)| is_in.then_some(cell)));
        let fixes = |&&isometry: &&Isometry| Polyomino::new(&cells, self.shape(), isometry) == self;
        group.len() / group.iter().filter(fixes).count()
    }
}

/// The least of each set of images under a group, whose first member is the identity. In order.
pub fn least_images(size: u32, group: &[Isometry]) -> Vec<Polyomino> {
    let mut least = Vec::new();
    each_fixed(size as usize, &mut |cells, shape| {
        if group.iter().any(|isometry| isometry.shape(shape) < shape) {
            return;
        }
        let itself = Polyomino::new(cells, shape, group[0]);
        let is_no_less = |&isometry: &Isometry| Polyomino::new(cells, shape, isometry) >= itself;
        if group[1..].iter().all(is_no_less) {
            least.push(itself);
        }
    });
    least.sort_unstable();
    least
}

/// The field on which they grow. It has a spare row and column on every side.
const FIELD_WIDTH: usize = 2 * LARGEST_REGION as usize + 1;
const FIELD_HEIGHT: usize = LARGEST_REGION as usize + 2;
/// Where the first cell in reading order is.
const ORIGIN: usize = FIELD_WIDTH + LARGEST_REGION as usize;

struct Growth<'a> {
    size: usize,
    chosen: Vec<usize>,
    /// The cells that have been offered on the way here. None is offered twice.
    offered: Vec<usize>,
    is_closed: Vec<bool>,
    cells: Vec<Cell>,
    visit: &'a mut dyn FnMut(&[Cell], BoardShape),
}

/// Visits each polyomino once, up to translation, with its bounding box.
fn each_fixed(size: usize, visit: &mut dyn FnMut(&[Cell], BoardShape)) {
    let field = 0..FIELD_WIDTH * FIELD_HEIGHT;
    let mut growth = Growth {
        size,
        chosen: Vec::new(),
        offered: vec![ORIGIN],
        is_closed: field.map(|cell| cell <= ORIGIN).collect(),
        cells: Vec::new(),
        visit,
    };
    growth.extend(0);
}

impl Growth<'_> {
    /// Takes in turn each cell that is on offer from `first` on, and refuses the ones before it.
    fn extend(&mut self, first: usize) {
        let end = self.offered.len();
        for place in first..end {
            let cell = self.offered[place];
            self.chosen.push(cell);
            if self.chosen.len() == self.size {
                self.report();
            } else {
                for beside in [cell + 1, cell - 1, cell + FIELD_WIDTH, cell - FIELD_WIDTH] {
                    if !std::mem::replace(&mut self.is_closed[beside], true) {
                        self.offered.push(beside);
                    }
                }
                self.extend(place + 1);
                for withdrawn in self.offered.drain(end..) {
                    self.is_closed[withdrawn] = false;
                }
            }
            self.chosen.pop();
        }
    }

    fn report(&mut self) {
        let columns = self.chosen.iter().map(|cell| cell % FIELD_WIDTH);
        let left = columns.fold(FIELD_WIDTH, usize::min);
        let mut shape = BoardShape::default();
        self.cells.clear();
        for cell in &self.chosen {
            let row = cell / FIELD_WIDTH - 1;
            let column = cell % FIELD_WIDTH - left;
            shape.height = shape.height.max(row as u8 + 1);
            shape.width = shape.width.max(column as u8 + 1);
            self.cells.push((row as u32, column as u32));
        }
        (self.visit)(&self.cells, shape);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    type Shape = BTreeSet<(i32, i32)>;

    fn cornered(cells: impl Iterator<Item = (i32, i32)> + Clone) -> Shape {
        let top = cells.clone().map(|cell| cell.0).min().unwrap();
        let left = cells.clone().map(|cell| cell.1).min().unwrap();
        cells.map(|cell| (cell.0 - top, cell.1 - left)).collect()
    }

    /// Every way to add a cell to every smaller shape.
    fn grown(smaller: &BTreeSet<Shape>) -> BTreeSet<Shape> {
        let mut larger = BTreeSet::new();
        for shape in smaller {
            for &(row, column) in shape {
                for (down, across) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
                    let new = (row + down, column + across);
                    if !shape.contains(&new) {
                        larger.insert(cornered(shape.iter().copied().chain([new])));
                    }
                }
            }
        }
        larger
    }

    fn shape_of(text: &str) -> Shape {
        let mut shape = Shape::new();
        for (row, letters) in (0..).zip(text.split('|')) {
            let free = (0..).zip(letters.chars()).filter(|cell| cell.1 == '.');
            shape.extend(free.map(|(column, _)| (row, column)));
        }
        shape
    }

    #[test]
    fn the_images_under_each_group_are_every_shape_once() {
        let mut every_shape = BTreeSet::from([shape_of(".")]);
        for size in 1..=7 {
            for generators in Isometry::all().flat_map(|a| Isometry::all().map(move |b| [a, b])) {
                let group = Isometry::group_of(&generators);
                let mut found = Vec::new();
                for region in least_images(size, &group) {
                    let shape = shape_of(&region.text());
                    let image = |it: &Isometry| cornered(shape.iter().map(|&cell| it.step(cell)));
                    let images = BTreeSet::from_iter(group.iter().map(image));
                    assert_eq!(images.len(), region.count_images(&group));
                    found.extend(images);
                }
                found.sort();
                assert!(found.iter().eq(&every_shape), "{size} {generators:?}");
            }
            every_shape = grown(&every_shape);
        }
    }
}
