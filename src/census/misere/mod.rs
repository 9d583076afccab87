//! The censuses of misère quotients.

mod closures;
mod games;
mod separation;
mod signatures;
mod universe;

pub use closures::CLOSURES;
pub use games::MISERE_GAMES;
pub use separation::SEPARATION;
pub use signatures::SIGNATURES;
pub use universe::with_followers;

use anyhow::Result;

use crate::census::PartSolver;
use crate::game::Form;
use crate::game::misere::Matrix;

/// Each game's outcomes beside the contexts, as letters. If the games are the part's rows from
/// offset `first` on, a plain run plays out the sums of the rows that it is asked about.
fn signatures(
    solver: &mut PartSolver<'_>,
    games: &[Form],
    contexts: &[Form],
    first: Option<u64>,
) -> Result<Vec<String>> {
    let matrix = Matrix::solve(&mut solver.calculator.engine.misere(), games, contexts)?;
    let signature = |(index, &game): (usize, &Form)| {
        if !first.is_some_and(|first| solver.sample.contains(&(first + index as u64))) {
            return Ok(matrix.signature(index));
        }
        contexts
            .iter()
            .map(|&context| {
                Ok(solver
                    .calculator
                    .engine
                    .misere()
                    .play_out(game, context)?
                    .letter())
            })
            .collect()
    };
    games.iter().enumerate().map(signature).collect()
}
