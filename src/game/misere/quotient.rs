//! The classes of games that a list of contexts does not tell apart.

use super::{Matrix, Misere};
use crate::game::partition::Partition;
use crate::game::{Form, Result};

/// Games grouped by their misère outcomes beside some contexts. This is evidence of equality,
/// not equality: a context outside the list may split a class.
pub struct Quotient {
    pub classes: Partition,
    /// The contexts that split a class when taken in order, each with the number of classes it
    /// left.
    pub splitters: Vec<(usize, usize)>,
}

impl Quotient {
    /// Refines one class of all `games` by each context in turn.
    ///
    /// Contexts are solved in growing batches, and only against games that still share a class.
    pub fn refine(misere: &mut Misere<'_>, games: &[Form], contexts: &[Form]) -> Result<Quotient> {
        const SMALLEST_BATCH: usize = 1 << 8;
        const LARGEST_BATCH: usize = 1 << 18;
        let mut classes = Partition::whole(games.len());
        let mut splitters = Vec::new();
        let mut done = 0;
        while done < contexts.len() && classes.count() < games.len() {
            let size = (3 * done).clamp(SMALLEST_BATCH, LARGEST_BATCH);
            let batch = &contexts[done..contexts.len().min(done + size)];
            let mut open = Vec::new();
            let mut row = vec![None; games.len()];
            for game in classes.unsettled().concat() {
                row[game] = Some(open.len());
                open.push(games[game]);
            }
            let matrix = Matrix::solve(misere, &open, batch)?;
            let neighbours = |classes: &Partition| -> Vec<(usize, usize)> {
                let firsts = classes.firsts();
                let with_first = (0..games.len()).map(|game| (game, firsts[classes.class(game)]));
                with_first
                    .filter(|(game, first)| game != first)
                    .filter_map(|(game, first)| row[game].zip(row[first]))
                    .collect()
            };
            let mut together = neighbours(&classes);
            for context in 0..batch.len() {
                let code = |row| matrix.code(row, context);
                if together.iter().any(|&(a, b)| code(a) != code(b)) {
                    classes = classes.refined(|game| row[game].map_or(0, code));
                    splitters.push((done + context, classes.count()));
                    together = neighbours(&classes);
                }
            }
            done += batch.len();
        }
        Ok(Quotient { classes, splitters })
    }

    /// The number of classes that the first `contexts` contexts leave.
    pub fn count_within(&self, contexts: usize) -> usize {
        let last = self.splitters.iter().rfind(|it| it.0 < contexts);
        last.map_or(self.classes.count().min(1), |splitter| splitter.1)
    }
}
