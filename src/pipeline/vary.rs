//! Asking a pipeline's question about other sizes or another variant, under a name of its own.

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::{Table, Value};

use super::populations::{LIST_KEYS, POPULATION_KEYS};
use super::{Files, Plan, Scripts};
use crate::input::{Document, check_sql_name, find_named};
use crate::registration::Registry;
use crate::settings::{Accepts, Key, Setting};
use crate::store::digest;

#[derive(Default, clap::Args)]
pub struct Changes {
    /// Ask the pipeline's question of another variant, such as coins=1,2,5, in a dataset of its
    /// own
    #[arg(long, value_name = "KEY=VALUE")]
    variant: Vec<String>,
    /// Ask it from another size, in a dataset of its own
    #[arg(long, value_name = "SIZE")]
    from: Option<u32>,
    /// Ask it up to another size, in a dataset of its own
    #[arg(long, value_name = "SIZE")]
    to: Option<u32>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.variant.is_empty() && self.from.is_none() && self.to.is_none()
    }

    /// Reads each `KEY=VALUE` as a setting of a ruleset, which has these keys.
    pub fn settings<'a>(
        assignments: &[String],
        ruleset: &str,
        keys: &'a [Key],
    ) -> Result<Vec<(&'a Key, Setting)>> {
        let read = |assignment: &String| {
            let (name, text) = assignment.split_once('=').context("expected KEY=VALUE")?;
            let keys = keys.iter().map(|key| (&key.name, key));
            let within = format!(" for {ruleset}");
            let key = find_named(keys, name.trim(), "key", &within).map_err(anyhow::Error::msg)?;
            key.read(text)
                .map(|setting| (key, setting))
                .ok_or_else(|| anyhow!("\"{}\" must be {}", key.name, key.wants()))
        };
        let mut settings: Vec<(&Key, Setting)> = Vec::new();
        for assignment in assignments {
            let (key, setting) =
                read(assignment).with_context(|| format!("--variant {assignment}"))?;
            ensure!(
                settings.iter().all(|earlier| earlier.0.name != key.name),
                "--variant gives \"{}\" twice; a pipeline file can list several variants",
                key.name
            );
            settings.push((key, setting));
        }
        Ok(settings)
    }

    /// The flags that make these changes.
    pub fn flags(&self) -> Vec<String> {
        let mut flags: Vec<String> = Vec::new();
        for assignment in &self.variant {
            flags.extend(["--variant".to_owned(), assignment.clone()]);
        }
        for (end, size) in self.ends() {
            flags.extend([format!("--{end}"), size.to_string()]);
        }
        flags
    }

    /// The ends of the range of sizes that are changed.
    fn ends(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let ends = [("from", self.from), ("to", self.to)].into_iter();
        ends.filter_map(|(end, size)| Some((end, size?)))
    }

    /// The pipeline's first table and those on the same ruleset and sizes, changed, unless they are
    /// `fixed`. Claims and figures are left behind.
    pub fn apply(&self, files: Files, registry: &Registry) -> Result<Files> {
        let plan = Plan::read(&files, registry, Scripts::NotRun)?;
        let tables = files.pipeline.to_table()?.remove("tables");
        let mut tables: Table = tables.and_then(|it| it.try_into().ok()).unwrap_or_default();
        let first = plan
            .tables
            .first()
            .filter(|it| tables.keys().next() == Some(&it.name));
        let (name, keys) = match first.map(|table| &table.jobs[0].game().ruleset) {
            Some(ruleset) => (ruleset.name.as_str(), ruleset.keys.clone()),
            None => (
                "a script",
                self.variant
                    .iter()
                    .filter_map(|it| key_as_assigned(it))
                    .collect(),
            ),
        };
        let settings = Changes::settings(&self.variant, name, &keys)?;
        let population = |table: &Value| {
            let keys = POPULATION_KEYS.iter().filter(|&&key| key != "variants");
            Vec::from_iter(keys.map(|key| table.get(key).cloned()))
        };
        let main = tables.values().next().map(population);
        tables.retain(|_, table| {
            Some(population(table)) == main && table.get("fixed") != Some(&Value::Boolean(true))
        });
        let changes_sizes = self.from.or(self.to).is_some();
        let is_listed = |table: &Value| table.get("population").is_none();
        for (name, table) in tables.iter().filter(|it| changes_sizes && is_listed(it.1)) {
            if let Some(key) = LIST_KEYS.iter().find(|key| table.get(key).is_some()) {
                bail!(
                    "--from and --to change a range of sizes, but the table \"{name}\" \
                     takes its positions from \"{key}\"; edit the pipeline file"
                );
            }
        }
        tables
            .iter_mut()
            .filter_map(|(_, table)| table.as_table_mut())
            .for_each(|table| self.change(table, &settings));

        let mut words = vec![files.name.clone()];
        for (key, setting) in &settings {
            words.push(format!("{}-{}", key.name, spelled(key, setting)));
        }
        words.extend(self.ends().map(|(end, size)| format!("{end}-{size}")));
        let mut name = words.join("-");
        if name.len() > 120 {
            name = format!("{}-{}", files.name, digest(&name));
        }
        let label = format!("{} {}", files.name, self.flags().join(" "));
        let file = Table::from_iter([("tables".to_owned(), Value::Table(tables))]);
        Ok(Files {
            name,
            pipeline: Document::generated(&label, &file)?,
            claims: None,
            recorded: None,
            ..files
        })
    }

    fn change(&self, table: &mut Table, settings: &[(&Key, Setting)]) {
        if let Some(given) = self.from.or(self.to) {
            let end = |key: &str, new: Option<u32>| {
                let size = table.get("size");
                let old = size.and_then(|size| size.get(key).unwrap_or(size).as_integer());
                let end = new.map(i64::from).or(old).unwrap_or(i64::from(given));
                (key.to_owned(), Value::Integer(end))
            };
            let size = Table::from_iter([end("from", self.from), end("to", self.to)]);
            table.insert("size".to_owned(), Value::Table(size));
        }
        let old = table.get("variants").and_then(Value::as_array).cloned();
        let old = old.unwrap_or_else(|| vec![Table::new().into()]);
        let mut variants = Vec::new();
        for mut variant in old.iter().filter_map(Value::as_table).cloned() {
            for (key, setting) in settings {
                let value = match setting.clone() {
                    Setting::Flag(flag) => flag.into(),
                    Setting::Number(number) => number.into(),
                    Setting::Numbers(numbers) => numbers.into(),
                    Setting::Text(text) => text.into(),
                };
                variant.insert(key.name.to_string(), value);
            }
            if !variants.contains(&variant) {
                variants.push(variant);
            }
        }
        table.insert("variants".to_owned(), variants.into());
    }
}

/// The key of a script, which is not run to find a dataset's name. Its type is the first that fits.
fn key_as_assigned(assignment: &str) -> Option<Key> {
    let (name, text) = assignment.split_once('=')?;
    check_sql_name(name.trim(), "key").ok()?;
    let examples = [
        Setting::Flag(false),
        Setting::Number(0),
        Setting::Numbers(Vec::new()),
        Setting::Text(String::new()),
    ];
    let keys = examples.map(|example| Key::like(name.trim(), "", Some(example)));
    keys.into_iter().find(|key| key.read(text).is_some())
}

/// A setting as part of a name, which no other setting of its key has. A free text gets a digest,
/// unless it reads back as `0.77` and `subtract 1,2` do.
fn spelled(key: &Key, setting: &Setting) -> String {
    let text = setting.to_string();
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let word = text.replace('-', "m").replace(|c| !is_plain(c), "_");
    let first_gap = if word.starts_with(|c: char| c.is_ascii_digit()) {
        "."
    } else {
        " "
    };
    let reads_back = word.replacen('_', first_gap, 1).replace('_', ",") == text;
    match key.accepts {
        Accepts::Text(_) if !reads_back => format!("{word}+{}", digest(&text)),
        _ => word,
    }
}
