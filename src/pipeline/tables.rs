//! Reading and checking the `[tables.NAME]` sections of a pipeline file.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::named::NamedFiles;
use super::plan::Table;
use super::populations::{LIST_KEYS, POPULATION_KEYS, PopulationReader};
use super::scripted::{ScriptedTable, Scripts};
use super::search::{self, SEARCH_BUDGET, SEARCH_KEYS};
use super::variants::settings;
use super::{Files, Plan};
use crate::census::{self, Census, DEFAULT_BUDGET, Job, With};
use crate::input::{Node, Section};
use crate::populations::Population;
use crate::registration::Registry;
use crate::settings::Setting;

const FACT_KEYS: [&str; 2] = ["facts", "define"];

impl Plan {
    pub fn read(files: &Files, registry: &Registry, scripts: Scripts) -> Result<Plan> {
        let document = &files.pipeline;
        let root = document.root()?.section("")?;
        let root = root.allowing(&["tables", "report", "figures"])?;
        let sections = root.get("tables").map_or(Ok(Vec::new()), Node::entries)?;
        if sections.is_empty() {
            let cause = "a pipeline needs at least one [tables.NAME] section";
            return Err(root.node.error(cause));
        }
        let mut tables: Vec<Table> = Vec::new();
        let mut warnings = Vec::new();
        let mut named = NamedFiles::new(&files.origin);
        let mut scripted = Vec::new();
        for section in &sections {
            if scripts == Scripts::NotRun
                && let Some(table) = ScriptedTable::read(section, &mut named)?
            {
                scripted.push(table);
                continue;
            }
            for table in read_table(section, registry, &mut named, &mut warnings)? {
                let name = &table.name;
                if tables.iter().any(|it| it.name.eq_ignore_ascii_case(name)) {
                    return Err(section.error(format!("two tables would be called \"{name}\"")));
                }
                tables.push(table);
            }
        }
        let mut record = serde_json::json!({"tables": document.to_table()?["tables"]});
        if !named.texts.is_empty() {
            record["files"] = serde_json::json!(named.texts);
        }
        Ok(Plan {
            name: files.name.clone(),
            record,
            tables,
            scripted,
            warnings: warnings.into_iter().collect(),
        })
    }
}

/// The table of one section, then its companions.
fn read_table(
    node: &Node<'_>,
    registry: &Registry,
    files: &mut NamedFiles<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Table>> {
    let name = node.sql_name("table")?;
    let (section, census) = census_and_keys(node.section(&format!(" in table \"{name}\""))?)?;
    let budget = budget(&section)?;
    let mut reader = PopulationReader {
        registry,
        files,
        census,
        budget,
        warnings,
    };
    let ruleset = reader.ruleset(section.require("ruleset")?)?;
    let options = settings(&section, census.keys)?;
    let with = match census.with {
        With::Required => Some(section.require("with")?),
        _ => section.get("with"),
    };

    let is_search = search::is_search(&section, census)?;
    let mut variants = reader.variants(&section, &ruleset)?;
    if is_search {
        variants = search::with_seeds(&section, variants)?;
    }
    let mut jobs = Vec::new();
    for (variant, own) in variants.iter().enumerate() {
        let population = reader.population(&section, own)?;
        let partners = with.map_or(Ok(Vec::new()), |with| reader.partners(with, &own.game))?;
        let has_list =
            !population.listed().is_empty() || partners.iter().any(|it| !it.listed().is_empty());
        // Nothing says that a script's play ends.
        let is_of_script = |it: &Arc<dyn Population>| it.game().ruleset.is_script();
        let has_script = is_of_script(&population) || partners.iter().any(is_of_script);
        let needs_budget = has_list || has_script || census.budget_shapes_rows;
        let budget = budget.unwrap_or(if is_search {
            SEARCH_BUDGET
        } else if needs_budget {
            DEFAULT_BUDGET
        } else {
            u64::MAX
        });
        let mut job = Job {
            variant,
            partners,
            ..Job::new(population, options.clone(), census.preset(&options), budget)
        };
        search::add_facts_of_graphs(&mut job);
        choose_columns(&section, census, &mut job)?;
        if is_search {
            search::set_objective(&section, &mut job)?;
        }
        (census.admits)(&job).with_context(|| format!("{}: table \"{name}\"", node.location()))?;
        jobs.push(job);
    }
    (census.settle_columns)(&mut jobs);

    let mut tables = Vec::new();
    for (output, layout) in census.layouts(&jobs[0]).into_iter().enumerate() {
        node.blame(layout.check_names())?;
        let companion = layout.suffix.map(|suffix| format!("{name}_{suffix}"));
        let kind = layout.kind(census.name);
        let definition = |job: &Job| Table::definition_of(census, &kind, job);
        let definitions = jobs.iter().map(definition).collect();
        tables.push(Table {
            name: companion.unwrap_or_else(|| name.to_owned()),
            location: node.location(),
            census,
            kind,
            definitions,
            output,
            row: layout.row,
            fields: layout.fields,
            jobs: jobs.clone(),
            is_sweep: !variants[0].held.is_empty(),
        });
    }
    Ok(tables)
}

/// The census that a section names, once the section is seen to have only keys that suit it.
fn census_and_keys(section: Section<'_>) -> Result<(Section<'_>, &'static Census)> {
    let censuses = || census::ALL.iter().map(|census| (census.name, *census));
    let mut keys = vec!["census", "budget", "fixed", "without"];
    keys.extend(POPULATION_KEYS);
    keys.extend(FACT_KEYS);
    keys.extend(SEARCH_KEYS);
    if let Some(named) = section.get("census") {
        let census = named.choose(censuses())?;
        for key in &keys {
            if let Some((node, cause)) = section.get(key).zip(refusal(census, key)) {
                return Err(node.error(cause));
            }
        }
        keys.retain(|key| refusal(census, key).is_none());
        keys.extend(census.keys.iter().map(|key| &*key.name));
        keys.extend((census.with != With::Never).then_some("with"));
    }
    let section = section.allowing(&keys)?;
    let census = section.require("census")?.choose(censuses())?;

    if let Some(fixed) = section.get("fixed")
        && !matches!(fixed.as_setting(), Some(Setting::Flag(_)))
    {
        return Err(fixed.must_be("true or false"));
    }
    Ok((section, census))
}

/// Why a census does not take a key that most others do.
fn refusal(census: &Census, key: &str) -> Option<String> {
    let name = census.name;
    if SEARCH_KEYS.contains(&key) && census.facts.is_none() {
        return Some(search::cannot_search(census));
    }
    if LIST_KEYS.contains(&key) && !census.depends_on.takes_lists() {
        return Some(format!(
            "the census \"{name}\" takes \"size\", not a list of games"
        ));
    }
    if FACT_KEYS.contains(&key) && census.facts.is_none() {
        let others = census::ALL.iter().filter(|other| other.facts.is_some());
        let others = Vec::from_iter(others.map(|other| other.name)).join(", ");
        return Some(format!(
            "the census \"{name}\" has fixed columns; \"{key}\" is for {others}"
        ));
    }
    None
}

fn budget(section: &Section<'_>) -> Result<Option<u64>> {
    let steps = |node: &Node<'_>| match node.as_integer() {
        Some(steps) if steps > 0 => Ok(steps.cast_unsigned()),
        _ => Err(node.must_be("a positive whole number")),
    };
    section.get("budget").map(steps).transpose()
}

/// The census's own columns less those of `without`, then `facts`, then the columns of `define`.
fn choose_columns(section: &Section<'_>, census: &Census, job: &mut Job) -> Result<()> {
    let items = |key: &str| section.get(key).map_or(Ok(Vec::new()), Node::items);
    for node in items("without")? {
        node.blame(census.leave_out(job, name(&node)?))?;
    }
    for node in items("facts")? {
        node.blame(job.add_fact(name(&node)?))?;
    }
    let define = section.get("define");
    for node in define.map_or(Ok(Vec::new()), Node::entries)? {
        let name = node.sql_name("column")?;
        let place = || format!("{}: in the definition of \"{name}\"", node.location());
        job.facts
            .define(name, node.text()?, &*job.population)
            .with_context(place)?;
    }
    Ok(())
}

fn name<'a>(item: &'a Node<'_>) -> Result<&'a str> {
    let cause = format!("each of \"{}\" must be a name in quotes", item.key);
    item.text().map_err(|_| item.error(cause))
}
