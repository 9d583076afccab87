//! Reading the keys of `population = "search"`.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::ranges::{number_range, whole_numbers};
use super::variants::Variant;
use crate::census::{Census, Job};
use crate::facts::Fact;
use crate::input::{Node, Section};
use crate::populations::{Population, SEED, SearchPopulation, SearchSettings};
use crate::registration::Game;
use crate::settings::{Key, Setting};
use crate::solve::{Play, Position};

pub const SEARCH_KEYS: [&str; 3] = ["maximize", "steps", SEED];

/// The budget for each position, unless the table has one. It is small, since a few large positions
/// would otherwise take all the time.
pub const SEARCH_BUDGET: u64 = 5_000_000;
/// A search keeps each position in memory.
const MOST_STEPS: u32 = 10_000_000;
const MOST_SEEDS: usize = 10_000;

/// Whether a table is a search. If it is not, it may have none of the keys of one.
pub fn is_search(section: &Section<'_>, census: &Census) -> Result<bool> {
    let kinds = [("regions", false), ("search", true)];
    let kind = section.get("population");
    let is_search = kind.map_or(Ok(false), |kind| kind.choose(kinds))?;
    let own_key = SEARCH_KEYS.iter().find_map(|key| section.get(key));
    match (kind.filter(|_| is_search), own_key) {
        (None, Some(key)) => Err(key.error(format!(
            "\"{}\" is for a table that has population = \"search\"",
            key.key
        ))),
        (Some(kind), _) if census.facts.is_none() => Err(kind.error(cannot_search(census))),
        _ => Ok(is_search),
    }
}

/// Why a census with columns of its own is refused.
pub fn cannot_search(census: &Census) -> String {
    format!(
        "the census \"{}\" cannot search; \"positions\", \"values\" and \"outcomes\" can",
        census.name
    )
}

/// Each variant with each seed, which becomes one more of its keys.
pub fn with_seeds(section: &Section<'_>, variants: Vec<Variant>) -> Result<Vec<Variant>> {
    let seeds = match section.get(SEED) {
        Some(node) => whole_numbers(node, MOST_SEEDS / variants.len())?,
        None => vec![1],
    };
    let key = Key::like(SEED, "The seed of the search.", None);
    let mut seeded = Vec::new();
    for variant in variants {
        for &seed in &seeds {
            let mut variant = variant.clone();
            let seed = Some(Setting::Number(seed.into()));
            variant.game.variant.push(key.clone(), seed);
            seeded.push(variant);
        }
    }
    Ok(seeded)
}

pub fn population(
    section: &Section<'_>,
    game: &Game,
    starts: Vec<Position>,
    budget: Option<u64>,
) -> Result<Arc<dyn Population>> {
    let settings = SearchSettings {
        sizes: section.get("size").map(number_range).transpose()?,
        starts,
        steps: steps(section.require("steps")?)?,
        budget: budget.unwrap_or(SEARCH_BUDGET),
    };
    let location = section.require("population")?.location();
    let search = SearchPopulation::new(game.clone(), settings).context(location)?;
    Ok(Arc::new(search))
}

fn steps(node: &Node<'_>) -> Result<u32> {
    let steps = node.as_integer().and_then(|it| u32::try_from(it).ok());
    let allowed = steps.filter(|steps| (1..=MOST_STEPS).contains(steps));
    allowed.ok_or_else(|| {
        node.must_be(&format!(
            "a whole number from 1 to the limit of {MOST_STEPS}"
        ))
    })
}

/// The facts that a search of graphs has unasked.
pub fn add_facts_of_graphs(job: &mut Job) {
    if job.population.search().is_some_and(|it| it.is_of_graphs()) {
        for fact in Fact::all_built_in(&["edges", "max_degree"], Play::LastMove) {
            job.facts.add(fact);
        }
    }
}

pub fn set_objective(section: &Section<'_>, job: &mut Job) -> Result<()> {
    let node = section.require("maximize")?;
    let objective = job.facts.maximize(node.text()?, &*job.population);
    objective.with_context(|| format!("{}: in \"maximize\"", node.location()))
}
