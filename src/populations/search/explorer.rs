//! One run of a search: which position to try next.

use std::collections::VecDeque;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::frontier::Frontier;
use super::neighbourhood::Neighbourhood;
use super::settings::{SEED, SearchSettings};
use crate::game::{Dyadic, Engine};
use crate::populations::Member;
use crate::registration::Game;
use crate::solve::Position;

const RANDOM_STARTS: usize = 100;
/// So many random positions are drawn to find those.
const DRAWS: u32 = 2000;
/// The first that are drawn are within this of the least size. Later ones may be larger.
const SMALL: u32 = 5;
/// The most new positions that are taken from one use of a parent.
const CHILDREN: usize = 20;
/// Changes are random, so a parent that gave nothing new may yet do so. Before the search ends
/// early, it uses so many again.
const LAST_TRIES: usize = 500;

pub struct Explorer<'a> {
    game: &'a Game,
    neighbourhood: &'a dyn Neighbourhood,
    settings: &'a SearchSettings,
    /// Whether a position counts as tried if one of its images was.
    merges_images: bool,
    random: Rng,
    seen: FxHashSet<String>,
    waiting: VecDeque<Position>,
    frontier: Frontier,
    steps_taken: u32,
    /// For reading positions.
    engine: Engine,
    /// Why the game refused the last position that it did.
    refusal: Option<anyhow::Error>,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(
        game: &'a Game,
        neighbourhood: &'a dyn Neighbourhood,
        settings: &'a SearchSettings,
        merges_images: bool,
    ) -> Explorer<'a> {
        let seed = game.variant.number(SEED).unwrap_or(0);
        Explorer {
            game,
            neighbourhood,
            settings,
            merges_images,
            random: Rng::with_seed(seed.cast_unsigned()),
            seen: FxHashSet::default(),
            waiting: VecDeque::new(),
            frontier: Frontier::default(),
            steps_taken: 0,
            engine: Engine::new(),
            refusal: None,
        }
    }

    /// `None` once the steps are taken, or no new position can be found.
    pub fn next_member(&mut self) -> Result<Option<Member>> {
        if self.steps_taken == self.settings.steps {
            return Ok(None);
        }
        if self.steps_taken == 0 {
            self.first_positions()?;
        }
        while self.waiting.is_empty()
            && let Some(parent) = self.frontier.take_best()
        {
            self.line_up_changes(&parent.position)?;
            if !self.waiting.is_empty() {
                self.frontier.put_back(parent);
            }
        }
        if self.waiting.is_empty() && self.settings.starts.is_empty() {
            self.draw_starts()?;
        }
        let mut tries = 0;
        while self.waiting.is_empty()
            && tries < LAST_TRIES
            && let Some(parent) = self.frontier.any(&mut self.random)
        {
            self.line_up_changes(&parent)?;
            tries += 1;
        }
        self.steps_taken += 1;
        let position = self.waiting.pop_front();
        Ok(position.map(|position| member(position, self.steps_taken.into())))
    }

    fn line_up_changes(&mut self, parent: &Position) -> Result<()> {
        for text in self.neighbourhood.changes(parent, &mut self.random)? {
            if self.waiting.len() < CHILDREN {
                self.consider(&text)?;
            }
        }
        Ok(())
    }

    /// Takes a position that has been solved, in `cost` steps of the budget.
    pub fn note(&mut self, position: Position, objective: Option<Dyadic>, cost: u64) {
        self.frontier.add(position, objective, cost);
    }

    /// Lines up the positions that the search starts from.
    pub(super) fn first_positions(&mut self) -> Result<()> {
        for start in &self.settings.starts {
            ensure!(
                !start.is_sum() && self.is_within_bounds(&start.text),
                "the search cannot start from \"{:.80}\", which is not of the kind and the sizes that it tries",
                start.text
            );
            self.consider(&start.text)?;
        }
        if self.settings.starts.is_empty() {
            self.draw_starts()?;
        }
        match self.refusal.take() {
            _ if !self.waiting.is_empty() => Ok(()),
            Some(refusal) => Err(refusal.context("the search has no position to start from")),
            None => bail!("the search has no position of these sizes to start from"),
        }
    }

    fn draw_starts(&mut self) -> Result<()> {
        let (least, greatest) = self.settings.sizes.clone().unwrap_or(0..=0).into_inner();
        for draw in 0..DRAWS {
            let largest = least + SMALL + (greatest - least) * draw / DRAWS;
            let size = self.random.u32(least..=largest.min(greatest));
            if let Some(text) = self.neighbourhood.random(size, &mut self.random) {
                self.consider(&text)?;
            }
            if self.waiting.len() == RANDOM_STARTS {
                break;
            }
        }
        Ok(())
    }

    fn is_within_bounds(&self, text: &str) -> bool {
        let recognised = self.neighbourhood.recognise(text);
        recognised.is_some_and(|it| self.has_size(it.size))
    }

    fn has_size(&self, size: Option<i64>) -> bool {
        let sizes = self.settings.sizes.as_ref();
        let size = size.and_then(|size| u32::try_from(size).ok());
        sizes
            .zip(size)
            .is_none_or(|(sizes, size)| sizes.contains(&size))
    }

    /// Lines a position up, if it is new and the search may try it.
    fn consider(&mut self, text: &str) -> Result<()> {
        let recognised = self.neighbourhood.recognise(text);
        let Some(recognised) = recognised.filter(|it| self.has_size(it.size)) else {
            return Ok(());
        };
        let (text, class) = match self.merges_images {
            true => (recognised.image.as_str(), recognised.class),
            false => (text, text.to_owned()),
        };
        if !self.seen.insert(class) {
            return Ok(());
        }
        let game = self.game;
        match game.read_listed(&mut self.engine, text) {
            Ok(mut position) => {
                position.size = recognised.size;
                self.waiting.push_back(position);
            }
            // A script's failure is a mistake in it. Another game refuses what is illegal or too large.
            Err(error) if game.ruleset.is_script() => return Err(error),
            Err(error) => self.refusal = Some(error),
        }
        Ok(())
    }
}

pub fn member(position: Position, step: i64) -> Member {
    Member {
        ordinal: None,
        position,
        numbers: smallvec![step],
    }
}
