//! A symmetry of one shape of board, as look-ups.

use crate::rulesets::kit::bitboard::{Bits, low_bits};
use crate::rulesets::kit::grid::Cells;
use crate::rulesets::kit::letters::BoardShape;
use crate::rulesets::kit::symmetry::{LetterMap, SAME_LETTERS, Symmetry};

pub struct Image {
    pub negates: bool,
    /// For each byte of a plane, and each value of it, where its cells go.
    targets: Vec<[u64; 256]>,
    letters: Option<LetterMap>,
    all: u64,
}

impl Image {
    /// `None` if it changes the shape.
    pub fn of(symmetry: &Symmetry, shape: BoardShape) -> Option<Image> {
        if symmetry.isometry.shape(shape) != shape {
            return None;
        }
        let targets = Vec::from_iter(symmetry.isometry.targets(shape));
        let of_byte = |eight: &[u32]| {
            std::array::from_fn(|byte| {
                let present = (byte as u64)
                    .places()
                    .filter_map(|bit| eight.get(bit as usize));
                present.map(|target| 1 << target).sum()
            })
        };
        Some(Image {
            negates: symmetry.negates,
            targets: targets.chunks(8).map(of_byte).collect(),
            letters: Some(symmetry.letters).filter(|letters| *letters != SAME_LETTERS),
            all: low_bits(shape.cells()) as u64,
        })
    }

    #[inline]
    pub fn of_cells(&self, cells: &Cells<u64>) -> Cells<u64> {
        let turned = |plane: u64| {
            let bytes = self.targets.iter().zip(plane.to_le_bytes());
            bytes.fold(0, |image, (targets, byte)| {
                image | targets[usize::from(byte)]
            })
        };
        let image = Cells {
            planes: cells.planes.map(turned),
        };
        match &self.letters {
            Some(letters) => image.renamed(self.all, letters),
            None => image,
        }
    }
}
