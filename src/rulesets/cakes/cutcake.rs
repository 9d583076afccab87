//! Cutcake. A move cuts one piece in two.

use smallvec::smallvec;

use super::{CakeGame, Cut};
use crate::registration::{Description, Registration, Spelling};

pub fn registration() -> Registration {
    let description = Description {
        name: "cutcake",
        about: "Cakes of up to 200 by 200: Left cuts a piece's width in two, Right its height",
        example: "4x7",
        keys: &[],
        spelling: Spelling::Numbers,
        revision: 1,
    };
    Registration::new(description, |_| Ok(CakeGame { cuts }))
}

fn cuts(length: u32) -> Vec<Cut> {
    (1..=length / 2)
        .map(|shorter| smallvec![(shorter, 1), (length - shorter, 1)])
        .collect()
}
