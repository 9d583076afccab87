//! The symmetries of one shape of board, as look-ups.

use std::ops::Range;

use super::BoardRules;
use super::slots::Address;
use crate::boards::letters::Letter;
use crate::boards::symmetry::Symmetry;

/// An address is a sum over cells, so that of an image is the sum of what each half gives to it.
pub struct ImageAddresses {
    /// For each symmetry that keeps the shape.
    negates: Vec<bool>,
    pub some_negate: bool,
    /// By half, and then by symmetry.
    from_fronts: Vec<Address>,
    from_backs: Vec<Address>,
}

impl ImageAddresses {
    pub fn of(rules: &BoardRules<'_>) -> ImageAddresses {
        let keeps_the_shape = |it: &&Symmetry| it.isometry.shape(rules.shape) == rules.shape;
        let symmetries = Vec::from_iter(rules.symmetries.iter().filter(keeps_the_shape));
        let front_length = rules.front_length();
        ImageAddresses {
            negates: symmetries.iter().map(|it| it.negates).collect(),
            some_negate: symmetries.iter().any(|it| it.negates),
            from_fronts: of_halves(rules, &symmetries, 0..front_length),
            from_backs: of_halves(rules, &symmetries, front_length..rules.shape.cells()),
        }
    }

    /// Each image, and whether it is the board's negative.
    #[inline(always)]
    pub fn of_board(&self, board: Address) -> impl Iterator<Item = (Address, bool)> {
        let count = self.negates.len();
        let fronts = &self.from_fronts[board.front as usize * count..];
        let backs = &self.from_backs[board.back as usize * count..];
        let sums = fronts.iter().zip(backs).map(|(&a, &b)| a.plus(b));
        sums.zip(self.negates.iter().copied())
    }
}

fn of_halves(rules: &BoardRules<'_>, symmetries: &[&Symmetry], cells: Range<u32>) -> Vec<Address> {
    let width = u32::from(rules.shape.width);
    let mut sums = vec![Address::default(); symmetries.len()];
    for cell in cells.filter(|_| !symmetries.is_empty()) {
        let of_letter = |letter: Letter| {
            Vec::from_iter(symmetries.iter().map(|symmetry| {
                let coordinates = (cell / width, cell % width);
                let target = symmetry.isometry.target(rules.shape, coordinates);
                Address::of_cell(rules, target, symmetry.letters[usize::from(letter)])
            }))
        };
        let by_letter = Vec::from_iter((0..rules.letters.len() as Letter).map(of_letter));
        for shorter in std::mem::take(&mut sums).chunks(symmetries.len()) {
            for more in &by_letter {
                sums.extend(shorter.iter().zip(more).map(|(&a, &b)| a.plus(b)));
            }
        }
    }
    sums
}
