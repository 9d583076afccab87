//! The small changes that a script's `neighbours` gives.

use std::sync::Arc;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::neighbourhood::{Neighbourhood, Recognised, place_in};
use super::settings::SearchSettings;
use crate::registration::Game;
use crate::solve::{AnyRuleset, Position};

pub struct ScriptChanges {
    rules: Arc<dyn AnyRuleset>,
    /// A script tells a position's size only by listing it. This is absent if the search has no sizes.
    sizes: Option<FxHashMap<String, u32>>,
}

impl ScriptChanges {
    pub fn of(game: &Game, settings: &SearchSettings) -> Result<ScriptChanges> {
        let rules = game.rules.clone();
        let Some(wanted) = settings.sizes.clone() else {
            ensure!(
                !settings.starts.is_empty(),
                "a search needs \"size\", or else \"games\" to start from"
            );
            return Ok(ScriptChanges { rules, sizes: None });
        };
        let otherwise = "in place of \"size\", give \"games\" to start from";
        let numbered = rules.numbered_sizes();
        ensure!(
            numbered.is_some_and(|sizes| sizes.contains(wanted.end())),
            "{} has no function positions(size) for these sizes; {otherwise}",
            game.ruleset.name
        );
        let mut sizes = FxHashMap::default();
        for size in wanted {
            for ordinal in 0..rules.count_of(size)? as u64 {
                sizes.extend(rules.position(size, ordinal).map(|it| (it.text, size)));
            }
        }
        let sizes = Some(sizes);
        Ok(ScriptChanges { rules, sizes })
    }
}

impl Neighbourhood for ScriptChanges {
    fn random(&self, size: u32, random: &mut Rng) -> Option<String> {
        let count = self.rules.count_of(size).ok().filter(|&count| count > 0)?;
        let ordinal = place_in(count as usize, random) as u64;
        Some(self.rules.position(size, ordinal)?.text)
    }

    fn changes(&self, from: &Position, random: &mut Rng) -> Result<Vec<String>> {
        let mut texts = self.rules.neighbours(from)?;
        // The order of a set in Python differs between its versions.
        texts.sort();
        texts.sort_by_cached_key(|_| random.u32(..));
        Ok(texts)
    }

    fn recognise(&self, text: &str) -> Option<Recognised> {
        let size = match &self.sizes {
            Some(sizes) => Some(i64::from(*sizes.get(text)?)),
            None => None,
        };
        Some(Recognised::alone(text, size))
    }
}
