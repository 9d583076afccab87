//! Conjectures about a column of games or numbers, as a function of up to three parameters.
//!
//! Each method fits on the smaller two thirds of the rows. What it proposes is then tried on every
//! row, as it will be printed, and must have enough [`evidence`]. Nothing here reads a file.

mod beatty;
mod conjecture;
mod domain;
mod evidence;
mod fit;
mod inequalities;
mod modular;
mod outline;
mod period;
mod pieces;
mod recurrence;
mod series;
#[cfg(test)]
mod tests;
mod writing;

pub use conjecture::{Conjecture, ConjectureKind, STEPS_FOR_A_ROW};
pub use series::{MOST_OBSERVATIONS, Observation, Place, Series, in_order_of_size};

use crate::game::Engine;

/// A longer period is clearer as one list than as a formula for each residue.
const LONGEST_PERIOD_IN_PIECES: usize = 4;

/// The conjectures that hold on the series, with the simplest kinds first.
pub fn guess(engine: &mut Engine, series: &Series) -> Vec<Conjecture> {
    let Some(progression) = series.progression() else {
        return pieces::find(engine, series);
    };
    let periodic = period::find(engine, series, progression);
    let period = periodic.as_ref().map(|(_, terms)| *terms);
    // A Beatty sequence looks periodic for a while, so the one with the shorter description stands.
    let largest_discriminant = period.map_or(usize::MAX, |period| period * period);
    if let Some(beatty) = beatty::find(engine, series, progression, largest_discriminant) {
        return vec![beatty];
    }
    let mut found = Vec::from_iter(periodic.map(|(conjecture, _)| conjecture));
    if period.is_none_or(|period| period <= LONGEST_PERIOD_IN_PIECES) {
        found.extend(pieces::find(engine, series));
    }
    if series.held_back().any(|row| !is_covered(&found, row)) {
        found.extend(recurrence::find(engine, series, progression));
    }
    found
}

pub fn is_covered(conjectures: &[Conjecture], row: &Observation) -> bool {
    conjectures.iter().any(|it| it.domain.contains(&row.at))
}
