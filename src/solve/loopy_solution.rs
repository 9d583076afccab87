//! What can be asked of a loopy position, and the answer.

use crate::game::loopy::{Grundy, LoopyOutcome, Sides};

/// What is to be found beside the outcome. The last two are found only in an impartial game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct LoopyWanted {
    pub sides: bool,
    pub grundy: bool,
    pub remoteness: bool,
}

/// What has been proved of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoopySolution {
    pub outcome: LoopyOutcome,
    pub sides: Sides,
    pub grundy: Option<Grundy>,
    pub remoteness: Option<u32>,
}

impl LoopyWanted {
    pub const SIDES: LoopyWanted = LoopyWanted {
        sides: true,
        grundy: false,
        remoteness: false,
    };
}

impl LoopySolution {
    pub fn of_outcome(outcome: LoopyOutcome) -> LoopySolution {
        LoopySolution {
            outcome,
            sides: Sides::default(),
            grundy: None,
            remoteness: None,
        }
    }
}
