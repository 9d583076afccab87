//! All that a search needs to know of one kind of position.

use anyhow::Result;
use fastrand::Rng;

use crate::solve::Position;

/// So many random changes are made to a position each time that it is used.
pub const CHANGES: usize = 60;

/// Positions are given as texts. The search passes by any that the game cannot read.
pub trait Neighbourhood: Send + Sync {
    /// A random position of about this size.
    fn random(&self, size: u32, random: &mut Rng) -> Option<String>;

    /// Some small changes to a position, in a random order. They may repeat.
    fn changes(&self, from: &Position, random: &mut Rng) -> Result<Vec<String>>;

    /// `None` if the position is not of this kind.
    fn recognise(&self, text: &str) -> Option<Recognised>;

    fn is_of_graphs(&self) -> bool {
        false
    }

    fn has_negating_images(&self) -> bool {
        false
    }
}

pub struct Recognised {
    pub size: Option<i64>,
    /// The image that a row should show.
    pub image: String,
    /// All its images have the same. Rarely another position has it too, and is then not tried.
    pub class: String,
}

impl Recognised {
    /// A position that has no images.
    pub fn alone(text: &str, size: Option<i64>) -> Recognised {
        Recognised {
            size,
            image: text.to_owned(),
            class: text.to_owned(),
        }
    }
}

/// A random place in a list that is not empty. It is the same whatever the width of `usize`.
pub fn place_in(length: usize, random: &mut Rng) -> usize {
    random.u32(..length as u32) as usize
}
