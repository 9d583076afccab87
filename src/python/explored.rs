//! A game that is a Python function, as a ruleset.
//!
//! The package calls the function on every position that play can reach, and hands over the moves.
//! From there on it is solved as a built-in game is.

use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use pyo3::prelude::*;
use smallvec::smallvec;

use crate::game::{ParseError, Player};
use crate::registration::{Description, Game, Registration, Spelling};
use crate::settings::Settings;
use crate::solve::{Position, Ruleset, sum_of};

/// Positions are known by their places in `labels`.
#[derive(FromPyObject)]
pub struct Explored {
    name: String,
    labels: Vec<String>,
    /// For each position, where Left can move, and where Right can.
    moves: Vec<[Vec<usize>; 2]>,
    /// The positions that were asked about.
    starts: Vec<usize>,
}

#[derive(Clone)]
struct ExploredRules(Arc<Explored>);

impl Explored {
    pub fn into_game(self) -> Result<(Game, Vec<Position>)> {
        let count = self.labels.len();
        let mut places = self.moves.iter().flatten().flatten().chain(&self.starts);
        ensure!(
            self.moves.len() == count && places.all(|&place| place < count),
            "a move leads to a position that was not explored"
        );
        let rules = ExploredRules(Arc::new(self));
        let starts = rules.0.starts.iter();
        let positions = Vec::from_iter(starts.map(|&start| sum_of(&rules, smallvec![start])));
        let name = rules.0.name.clone();
        let description = Description {
            name: &name,
            about: "A Python function",
            example: "",
            keys: &[],
            spelling: Spelling::Other,
            revision: 1,
        };
        let ruleset = Arc::new(Registration::new(description, move |_| Ok(rules.clone())));
        let game = Game::new(&ruleset, Settings::defaults(&[])).map_err(Error::msg)?;
        Ok((game, positions))
    }
}

impl Ruleset for ExploredRules {
    type Position = usize;

    fn moves(&self, &from: &usize, player: Player, visit: &mut impl FnMut(usize)) {
        let moves = &self.0.moves[from][player as usize];
        moves.iter().copied().for_each(visit);
    }

    fn parse(&self, text: &str) -> Result<usize, ParseError> {
        let place = self.0.labels.iter().position(|label| label == text);
        place.ok_or_else(|| ParseError::new(text, 0, "play does not reach this position"))
    }

    fn print(&self, &position: &usize, text: &mut String) {
        text.push_str(&self.0.labels[position]);
    }

    /// A function does not say what the size of a position is.
    fn size(&self, _: &usize) -> u32 {
        0
    }

    fn always_ends(&self) -> bool {
        false
    }

    /// Nothing is known of how hard its value is, so a search does not ask for it.
    fn is_small(&self, _: &usize) -> bool {
        false
    }
}
