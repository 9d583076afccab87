//! Reading which games and positions a table is about.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::named::NamedFiles;
use super::ranges::number_range;
use super::repeats::{Repeats, WRITTEN_ONCE, identities};
use super::variants::{self, Variant};
use super::{family, search};
use crate::census::{Census, DEFAULT_BUDGET};
use crate::game::Engine;
use crate::input::{ListRow, Node, Section, find_named, read_positions};
use crate::populations::{LARGEST_REGION, Listed, MOST_LISTED, Numbered, Population, Regions};
use crate::registration::{
    Game, Registration, Registry, Spelling, after_impartial, made_impartial,
};
use crate::rule_files;
use crate::scripts;
use crate::solve::Position;

pub const POPULATION_KEYS: [&str; 8] = [
    "ruleset",
    "size",
    "games",
    "variants",
    "games_file",
    "family",
    "parameters",
    "population",
];
/// Each of these gives the positions by itself.
pub const LIST_KEYS: [&str; 3] = ["games", "games_file", "family"];

/// What the populations of one table are read with.
pub struct PopulationReader<'a, 'origin> {
    pub registry: &'a Registry,
    pub files: &'a mut NamedFiles<'origin>,
    pub census: &'a Census,
    /// The table's own.
    pub budget: Option<u64>,
    pub warnings: &'a mut Vec<String>,
}

impl PopulationReader<'_, '_> {
    /// The steps for reading one listed position.
    fn steps_to_read(&self) -> u64 {
        self.budget.unwrap_or(DEFAULT_BUDGET)
    }

    pub fn ruleset(&mut self, node: &Node<'_>) -> Result<Arc<Registration>> {
        let written = node.text()?.trim();
        let name = after_impartial(written).unwrap_or(written);
        let is_made_impartial = name != written;
        let ruleset = if scripts::is_path(name) {
            let budget = self.steps_to_read();
            let script = self
                .files
                .start_script(name, node, is_made_impartial, budget)?;
            Arc::new(scripts::registration(written, script))
        } else if is_made_impartial {
            node.blame(made_impartial(self.built_in_or_rule_file(name, node)?))?
        } else {
            self.built_in_or_rule_file(name, node)?
        };
        if !self.census.suits(&ruleset) {
            return Err(node.error(format!(
                "the census \"{}\" does not apply to the ruleset \"{}\"; \"{}\" does",
                self.census.name,
                ruleset.name,
                Census::usual(&ruleset).name
            )));
        }
        Ok(ruleset)
    }

    fn built_in_or_rule_file(&mut self, name: &str, node: &Node<'_>) -> Result<Arc<Registration>> {
        if rule_files::is_path(name) {
            return Ok(Arc::new(rule_files::read(
                name,
                self.files.read(name, node)?,
            )?));
        }
        let built_in = find_named(self.registry.by_name(), &name.to_lowercase(), "ruleset", "");
        node.blame(built_in).cloned()
    }

    pub fn variants(
        &mut self,
        section: &Section<'_>,
        ruleset: &Arc<Registration>,
    ) -> Result<Vec<Variant>> {
        let is_listed = LIST_KEYS.iter().any(|key| section.get(key).is_some());
        let (variants, warnings) = variants::read(section, ruleset, is_listed)?;
        self.warnings.extend(warnings);
        Ok(variants)
    }

    pub fn population(
        &mut self,
        section: &Section<'_>,
        variant: &Variant,
    ) -> Result<Arc<dyn Population>> {
        let game = &Game {
            is_recorded: self.files.are_recorded(),
            ..variant.game.clone()
        };
        let is_search = search::is_search(section, self.census)?;
        let given = |key: &&str| section.get(key);
        let mut lists = LIST_KEYS.iter().filter_map(given);
        let list = lists.next();
        // A search starts from the list.
        let rivals = ["size", "population"].iter().filter(|_| !is_search);
        let mut others = lists.chain(rivals.filter_map(given));
        if let Some((list, other)) = list.zip(others.next()) {
            return Err(other.error(format!(
                "give \"{}\" or \"{}\"{}, not both",
                other.key, list.key, section.within
            )));
        }
        let parameters = section
            .get("parameters")
            .map_or(Ok(Vec::new()), Node::entries)?;
        let is_free = |place: &usize| variant.held.get(*place).is_none_or(Option::is_none);
        if let (Some(free), None) = ((0..parameters.len()).find(is_free), section.get("family")) {
            return Err(parameters[free].error(format!(
                "no variant uses the parameter \"{}\", and the key \"family\" is missing{}",
                parameters[free].key, section.within
            )));
        }
        if let Some(list) = list.filter(|_| has_board_size(game) && !is_search) {
            self.warnings.push(format!(
                "{}: each position of \"{}\" has its own height and width; \
                 those of a variant choose none of them",
                list.location(),
                list.key
            ));
        }
        let listed = list.map(|list| match &*list.key {
            "games" => self.listed(list, game),
            "games_file" => self.in_file(list, game),
            _ => {
                let (population, warnings) =
                    family::population(section, list, (game, &variant.held), self.steps_to_read())?;
                self.warnings.extend(warnings);
                Ok(population)
            }
        });
        match (listed.transpose()?, section.get("population")) {
            (listed, _) if is_search => {
                let starts = listed.iter().flat_map(|it| it.listed());
                let starts = starts.map(|member| member.position.clone()).collect();
                search::population(section, game, starts, self.budget)
            }
            (Some(listed), _) => Ok(listed),
            (None, Some(kind)) => regions(section, kind, game),
            (None, None) => numbered(section, game, self.census),
        }
    }

    /// The second population of a table. It is played under the first one's variant unless it names
    /// a ruleset or variants.
    pub fn partners(&mut self, node: &Node<'_>, own: &Game) -> Result<Vec<Arc<dyn Population>>> {
        let section = node.section(" in \"with\"")?.allowing(&POPULATION_KEYS)?;
        let variants = match (section.get("ruleset"), section.get("variants")) {
            (None, None) => vec![Variant::plain(own.clone())],
            (None, Some(_)) => self.variants(&section, &own.ruleset)?,
            (Some(named), _) => {
                let ruleset = self.ruleset(named)?;
                self.variants(&section, &ruleset)?
            }
        };
        variants
            .iter()
            .map(|variant| self.population(&section, variant))
            .collect()
    }

    fn listed(&mut self, list: &Node<'_>, game: &Game) -> Result<Arc<dyn Population>> {
        let nodes = list.items()?;
        if nodes.is_empty() {
            return Err(list.error("\"games\" is empty"));
        }
        let mut engine = Engine::new();
        let read = |node: &Node<'_>| {
            engine.set_budget(self.steps_to_read());
            let text = node
                .text()
                .map_err(|_| node.error("each of \"games\" must be text in quotes"))?;
            game.read_listed(&mut engine, text)
                .with_context(|| node.location())
        };
        let positions = nodes.iter().map(read).collect::<Result<Vec<_>>>()?;
        let listing = |place: usize| {
            let node: &Node<'_> = &nodes[place];
            (node.location(), node.text().unwrap_or_default().to_owned())
        };
        Ok(self.each_once(game, positions, listing))
    }

    fn in_file(&mut self, path: &Node<'_>, game: &Game) -> Result<Arc<dyn Population>> {
        let source = self.files.read(path.text()?.trim(), path)?;
        let name = &source.name;
        let lines = source.text.lines().filter(|line| !line.trim().is_empty());
        // A header is no position.
        ensure!(
            lines.count() <= MOST_LISTED + 1,
            "{name}: the list is longer than a pipeline's limit of {MOST_LISTED} lines; \
             cut it up, or use `solve --format parquet`"
        );
        let (list, notes) = read_positions(&source, game, self.steps_to_read())?;
        self.warnings.extend(notes);
        let positions = Vec::from_iter(list.rows.iter().map(|row| row.position.clone()));
        let listing = |place: usize| {
            let row: &ListRow = &list.rows[place];
            (format!("{name}:{}", row.line), row.position.text.clone())
        };
        Ok(self.each_once(game, positions, listing))
    }

    fn each_once(
        &mut self,
        game: &Game,
        positions: Vec<Position>,
        listing: impl Fn(usize) -> (String, String),
    ) -> Arc<dyn Population> {
        let repeats = Repeats::among(identities(game, &positions));
        self.warnings
            .extend(repeats.warnings(WRITTEN_ONCE, listing));
        Listed::of(game.clone(), repeats.remove_from(positions))
    }
}

fn numbered(section: &Section<'_>, game: &Game, census: &Census) -> Result<Arc<dyn Population>> {
    let name = &game.ruleset.name;
    let Some(numbered) = game.rules.numbered_sizes() else {
        let unset = game.variant.iter().filter(|(_, setting)| setting.is_none());
        let keys: Vec<String> = unset.map(|(key, _)| format!("{} = …", key.name)).collect();
        let need = match keys.is_empty() {
            _ if game.ruleset.is_script() => {
                "has no function positions(size), and needs that or games = […] or a family"
                    .to_owned()
            }
            true => "does not number its positions, and needs games = […] or games_file = \"…\""
                .to_owned(),
            false => format!("needs variants = [{{ {} }}]", keys.join(", ")),
        };
        let node = section.get("variants").unwrap_or(&section.node);
        return Err(node.error(format!("{name} {need}{}", section.within)));
    };
    let possible = *numbered.start()..=census.largest_size.unwrap_or(*numbered.end());
    let is_fixed = possible.start() == possible.end();
    if is_fixed && section.get("size").is_none() {
        return Ok(Numbered::of(game.clone(), possible));
    }
    let node = section.require("size")?;
    let mut sizes = number_range(node)?;
    if is_fixed && sizes.contains(possible.start()) {
        sizes = possible.clone();
    }
    if !possible.contains(sizes.start()) || !possible.contains(sizes.end()) {
        return Err(node.error(format!(
            "the size must be from {} to the limit of {} for {name} with {}",
            possible.start(),
            possible.end(),
            game.variant
        )));
    }
    let population = Numbered::of(game.clone(), sizes);
    if census.largest_size.is_none() {
        population.count().with_context(|| node.location())?;
    }
    Ok(population)
}

fn regions(section: &Section<'_>, kind: &Node<'_>, game: &Game) -> Result<Arc<dyn Population>> {
    if game.ruleset.spelling != Spelling::BoardsWithHoles {
        return Err(kind.error(format!(
            "{} has no regions; they are for a game on a grid of free and missing cells, \
             with the letters . and #",
            game.ruleset.name
        )));
    }
    if has_board_size(game) {
        let cause = "each region has its own height and width; take them out of the variant";
        return Err(section.get("variants").unwrap_or(kind).error(cause));
    }
    let node = section.require("size")?;
    let sizes = number_range(node)?;
    if *sizes.start() == 0 || *sizes.end() > LARGEST_REGION {
        return Err(node.error(format!(
            "the size of a region must be from 1 to the limit of {LARGEST_REGION}"
        )));
    }
    Ok(Regions::of(game.clone(), sizes))
}

fn has_board_size(game: &Game) -> bool {
    game.board_sides().next().is_some()
}
