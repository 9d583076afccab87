//! `loopy`: outcomes with draws, and sides, for games that may go on for ever.

use super::shapes::FactTable;
use super::{Census, Job};
use crate::facts::{self, OF_IMPARTIAL_GAMES};

pub const LOOPY: Census = Census {
    facts: Some(|_| facts::LOOPY.iter().collect()),
    settle_columns,
    ..Census::new(
        "loopy",
        &FactTable {
            row: "position, whose play may go on for ever",
            is_cheap: true,
        },
    )
};

fn settle_columns(jobs: &mut [Job]) {
    let is_impartial = jobs
        .iter()
        .any(|job| job.game().rules.is_declared_impartial());
    for job in jobs {
        if !is_impartial {
            OF_IMPARTIAL_GAMES
                .iter()
                .for_each(|name| job.facts.remove(name));
        }
    }
}
