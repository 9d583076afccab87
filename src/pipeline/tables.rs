//! Reading and checking the `[tables.NAME]` sections of a pipeline file.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::plan::{Slice, Table};
use super::repeats;
use crate::census::{self, Census, DEFAULT_BUDGET, Job, Partner, Population, Scope, With};
use crate::game::Engine;
use crate::input::{Node, Section};
use crate::rulesets::kit::settings::{Key, Setting, Settings};
use crate::rulesets::{self, Entry, Game};

const POPULATION_KEYS: [&str; 4] = ["ruleset", "size", "games", "variants"];

/// The table of one section, then its companions.
pub fn read_table(node: &Node<'_>, warnings: &mut Vec<String>) -> Result<Vec<Table>> {
    let name = &node.key;
    let well_formed = name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !well_formed {
        return Err(node.error(format!(
            "the table name {name:?} must be a letter, then up to 63 letters, digits and underscores"
        )));
    }
    let section = node.section(&format!(" in table \"{name}\""))?;
    let named = section
        .get("census")
        .map(|node| node.choose(census::ALL.iter().map(|census| (census.name, *census))))
        .transpose()?;
    let mut keys = [&["census", "budget", "fixed"], &POPULATION_KEYS[..]].concat();
    keys.extend(named.iter().flat_map(|census| census.keys).map(|key| key.name));
    keys.extend(named.filter(|census| census.with != With::Never).map(|_| "with"));
    let section = section.allowing(&keys)?;
    section.require("census")?;
    let census = named.context("checked above")?;

    let entry = ruleset(section.require("ruleset")?, census)?;
    let options = settings(&section, census.keys)?;
    if let Some(fixed) = section.get("fixed").filter(|node| !matches!(node.as_setting(), Some(Setting::Flag(_)))) {
        return Err(fixed.must_be("true or false"));
    }
    let budget = section.get("budget").map(|node| {
        node.as_integer().filter(|&steps| steps > 0).ok_or_else(|| node.must_be("a positive whole number"))
    });
    let budget = budget.transpose()?.map(|steps| steps as u64);
    let with = if census.with == With::Required { Some(section.require("with")?) } else { section.get("with") };
    if let Some(games) = section.get("games").filter(|_| census.scope == Scope::NumberedSize) {
        return Err(games.error(format!("the census \"{}\" takes \"size\", not a list of games", census.name)));
    }

    let (mut slices, games) = (Vec::new(), variants(&section, entry, warnings)?);
    for (variant, game) in games.iter().enumerate() {
        let population = population(&section, game, budget, warnings)?;
        let partners = with.map(|with| partners(with, census, game, budget, warnings)).transpose()?.unwrap_or_default();
        let listed = partners
            .iter()
            .map(|partner| &partner.population)
            .chain([&population])
            .any(|population| matches!(population, Population::Listed(_)));
        let budget = budget.unwrap_or(if listed { DEFAULT_BUDGET } else { u64::MAX });
        let job = Job { game: game.clone(), population, earlier: None, partners, options: options.clone(), budget };
        (census.admits)(&job).with_context(|| format!("{}: table \"{name}\"", node.location()))?;
        slices.extend(by_size(job, census.scope).into_iter().map(|job| Slice { variant, job }));
    }
    slices.sort_by_key(|slice| (slice.job.size(), slice.variant));

    let table = |name: String, census: &'static Census| Table {
        name,
        location: node.location(),
        census,
        fields: census.method.fields(&slices[0].job),
        variants: games.clone(),
        slices: slices.clone(),
    };
    let companions = census.companions.iter().filter(|companion| (companion.wanted)(&options));
    Ok(std::iter::once(table(name.clone(), census))
        .chain(companions.map(|companion| table(format!("{name}_{}", companion.suffix), companion.census)))
        .collect())
}

fn by_size(job: Job, scope: Scope) -> Vec<Job> {
    let sizes = match &job.population {
        Population::Sizes(sizes) if scope != Scope::Whole => sizes.clone(),
        _ => return vec![job],
    };
    let first = *sizes.start();
    let earlier = |size: u32| (scope == Scope::UpToSize && size > first).then(|| Population::Sizes(first..=size - 1));
    sizes
        .map(|size| Job { population: Population::Sizes(size..=size), earlier: earlier(size), ..job.clone() })
        .collect()
}

fn ruleset(node: &Node<'_>, census: &Census) -> Result<&'static Entry> {
    let entry = node.choose(rulesets::ALL.iter().map(|entry| (entry.name, *entry)))?;
    if !census.suits(entry) {
        let usual = Census::usual(entry).name;
        return Err(node.error(format!(
            "the census \"{}\" does not apply to the ruleset \"{}\"; \"{usual}\" does",
            census.name, entry.name
        )));
    }
    Ok(entry)
}

fn settings(section: &Section<'_>, keys: &'static [Key]) -> Result<Settings> {
    let mut settings = Settings::defaults(keys);
    for (key, node) in keys.iter().filter_map(|key| Some((key, section.get(key.name)?))) {
        settings.set(key, node.as_setting()).map_err(|cause| node.error(cause))?;
    }
    Ok(settings)
}

fn variants(section: &Section<'_>, entry: &'static Entry, warnings: &mut Vec<String>) -> Result<Vec<Game>> {
    let Some(list) = section.get("variants") else {
        return Ok(vec![Game::new(entry, Settings::defaults(entry.keys)).map_err(|cause| section.node.error(cause))?]);
    };
    let names: Vec<&str> = entry.keys.iter().map(|key| key.name).collect();
    let mut games: Vec<Game> = Vec::new();
    for node in list.items()? {
        let variant = settings(&node.section(&section.within)?.allowing(&names)?, entry.keys)?;
        if games.iter().any(|game| game.variant.definition() == variant.definition()) {
            return Err(node.error(format!(
                "the variant {variant} is repeated{}, so its rows would be counted twice",
                section.within
            )));
        }
        games.push(Game::new(entry, variant).map_err(|cause| node.error(cause))?);
    }
    warnings.extend(repeats::of_variants(&games, &list.items()?));
    if games.is_empty() {
        Err(list.error("\"variants\" is empty; give at least one, or leave the key out"))
    } else {
        Ok(games)
    }
}

fn population(
    section: &Section<'_>,
    game: &Game,
    budget: Option<u64>,
    warnings: &mut Vec<String>,
) -> Result<Population> {
    if let Some(games) = section.get("games") {
        if let Some(size) = section.get("size") {
            return Err(size.error(format!("give \"size\" or \"games\"{}, not both", section.within)));
        }
        let mut engine = Engine::new();
        let read = |node: &Node<'_>| {
            engine.set_budget(budget.unwrap_or(DEFAULT_BUDGET));
            let text = node.text().map_err(|_| node.error("each of \"games\" must be text in quotes"))?;
            game.rules.read(&mut engine, text).with_context(|| node.location())
        };
        let members = games.items()?.iter().map(read).collect::<Result<Vec<_>>>()?;
        warnings.extend(repeats::of_positions(game, &members, &games.items()?));
        return if members.is_empty() {
            Err(games.error("\"games\" is empty"))
        } else {
            Ok(Population::Listed(members.into()))
        };
    }
    let Some(possible) = game.rules.sizes() else {
        let keys: Vec<String> = game
            .variant
            .iter()
            .filter(|(_, setting)| setting.is_none())
            .map(|(key, _)| format!("{} = …", key.name))
            .collect();
        let place = section.get("variants").unwrap_or(&section.node);
        return Err(place.error(format!(
            "{} needs variants = [{{ {} }}]{}",
            game.entry.name,
            keys.join(", "),
            section.within
        )));
    };
    let fixed = possible.start() == possible.end();
    if fixed && section.get("size").is_none() {
        return Ok(Population::Sizes(possible));
    }
    let node = section.require("size")?;
    let sizes = size_range(node)?;
    let sizes = if fixed && sizes.contains(possible.start()) { possible.clone() } else { sizes };
    if !possible.contains(sizes.start()) || !possible.contains(sizes.end()) {
        let (from, to) = (possible.start(), possible.end());
        return Err(node.error(format!(
            "the size must be from {from} to the limit of {to} for {} with {}",
            game.entry.name, game.variant
        )));
    }
    let population = Population::Sizes(sizes);
    population.count(game).with_context(|| node.location())?;
    Ok(population)
}

fn size_range(node: &Node<'_>) -> Result<RangeInclusive<u32>> {
    let size = |node: &Node<'_>| node.as_integer().and_then(|size| u32::try_from(size).ok());
    if let Some(only) = size(node) {
        return Ok(only..=only);
    }
    let range = node
        .section(" in \"size\"")
        .map_err(|_| node.must_be("a whole number, or a range such as { from = 2, to = 7 }"))?
        .allowing(&["from", "to"])?;
    let end = |key: &str| {
        range
            .require(key)
            .and_then(|node| size(node).ok_or_else(|| node.must_be("a whole number that is not negative")))
    };
    let (from, to) = (end("from")?, end("to")?);
    if from > to {
        Err(node.error(format!("the range of sizes is reversed: from = {from} is above to = {to}")))
    } else {
        Ok(from..=to)
    }
}

/// The second population of a table. It is played under the first one's variant unless it names a ruleset or variants.
fn partners(
    node: &Node<'_>,
    census: &Census,
    own: &Game,
    budget: Option<u64>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Partner>> {
    let section = node.section(" in \"with\"")?.allowing(&POPULATION_KEYS)?;
    let games = match (section.get("ruleset"), section.get("variants")) {
        (None, None) => vec![own.clone()],
        (named, _) => variants(&section, named.map_or(Ok(own.entry), |node| ruleset(node, census))?, warnings)?,
    };
    games
        .into_iter()
        .map(|game| Ok(Partner { population: population(&section, &game, budget, warnings)?, game }))
        .collect()
}
