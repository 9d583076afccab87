//! Maundy Cake. A move cuts one piece into two or more equal pieces.

use smallvec::smallvec;

use super::{CakeGame, Cut, divisors};
use crate::registration::{Description, Registration, Spelling};

pub fn registration() -> Registration {
    let description = Description {
        name: "maundy-cake",
        about: "Cakes of up to 200 by 200: Left cuts a piece's width into equal parts, Right its height",
        example: "4x6",
        keys: &[],
        spelling: Spelling::Numbers,
        revision: 1,
    };
    Registration::new(description, |_| Ok(CakeGame { cuts }))
}

fn cuts(length: u32) -> Vec<Cut> {
    divisors(length)
        .skip(1)
        .map(|parts| smallvec![(length / parts, parts)])
        .collect()
}
