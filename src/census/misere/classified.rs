//! Games in the classes that some sums tell apart, and their signatures.

use anyhow::Result;

use super::universe::{Distinct, Sums, distinct, forms_at, with_followers};
use crate::census::PartSolver;
use crate::game::misere::{Matrix, Quotient};
use crate::game::{Engine, Form};

pub struct Classified {
    pub games: Vec<Form>,
    pub sums: Sums,
    pub quotient: Quotient,
    /// The sums that a signature covers. At first they are those that split a class.
    pub covered: Vec<usize>,
}

/// A population's distinct games, and their classes in the same order.
pub type DistinctGames = (Vec<Distinct>, Classified);

impl Classified {
    /// The contexts are the sums of at most so many `parts`.
    pub fn new(engine: &mut Engine, games: Vec<Form>, sums: Sums, parts: usize) -> Result<Self> {
        let contexts = &sums.forms[..sums.up_to[parts]];
        let quotient = Quotient::refine(&mut engine.misere(), &games, contexts)?;
        Ok(Classified {
            covered: quotient.splitters.iter().map(|&(sum, _)| sum).collect(),
            games,
            sums,
            quotient,
        })
    }

    /// A job's distinct games, beside the sums of at most two of their followers.
    pub fn of_population(solver: &mut PartSolver<'_>) -> Result<DistinctGames> {
        let reduce = solver.job.options.flag("reduce");
        let games = distinct(solver, &solver.job.population.members()?, reduce)?;
        let roots = Vec::from_iter(games.iter().map(|game| (&game.first.position, game.form)));
        let (rules, engine) = solver.rules_and_engine();
        let parts = with_followers(rules, engine, &roots, reduce)?;
        let addends = Sums::new(engine, parts, 2)?;
        let forms = games.iter().map(|game| game.form).collect();
        Ok((games, Classified::new(engine, forms, addends, 2)?))
    }

    /// Each game's outcomes beside the covered sums, as letters. If the games are the part's rows
    /// from offset `first` on, a plain run plays out the sums of the rows that it is asked about.
    pub fn signatures(
        &self,
        solver: &mut PartSolver<'_>,
        first: Option<u64>,
    ) -> Result<Vec<String>> {
        let sample = solver.sample;
        let contexts = forms_at(&self.sums.forms, &self.covered);
        let mut misere = solver.engine().misere();
        let matrix = Matrix::solve(&mut misere, &self.games, &contexts)?;
        let signature = |(index, &game): (usize, &Form)| -> Result<String> {
            if !first.is_some_and(|first| sample.contains(&(first + index as u64))) {
                return Ok(matrix.signature(index));
            }
            let letter = |&context: &Form| Ok(misere.play_out(game, context)?.letter());
            contexts.iter().map(letter).collect()
        };
        self.games.iter().enumerate().map(signature).collect()
    }
}
