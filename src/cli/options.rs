//! Flags that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use clap::Args;

use crate::census::DEFAULT_BUDGET;
use crate::input::{Source, find_named};
use crate::pipeline::Changes;
use crate::query::SqlEngine;
use crate::rule_files;
use crate::rulesets::kit::settings::Settings;
use crate::rulesets::{Game, Registration};

/// Where a dataset is, and how it differs from its pipeline.
#[derive(Args)]
pub struct DatasetFlags {
    /// The folder that holds data/ and reports/
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,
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

impl DatasetFlags {
    /// The current folder, with nothing changed.
    pub fn here() -> DatasetFlags {
        DatasetFlags {
            out: ".".into(),
            variant: Vec::new(),
            from: None,
            to: None,
        }
    }

    pub fn changes(&self) -> Changes {
        Changes {
            variant: self.variant.clone(),
            from: self.from,
            to: self.to,
        }
    }
}

#[derive(Args)]
pub struct Threads {
    /// The number of threads [default: the CPUs that Slurm allotted, or else all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        let allotted = || std::env::var("SLURM_CPUS_PER_TASK").ok()?.parse().ok();
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.or_else(allotted).map_or(0, usize::from))
            .build_global()?)
    }
}

#[derive(Args)]
pub struct Sql {
    /// What runs the SQL
    #[arg(long, value_enum, default_value_t = SqlEngine::Auto)]
    pub engine: SqlEngine,
}

#[derive(Args)]
pub struct Budget {
    /// The most steps to spend on one position; the default allows up to about 1.5 GB
    #[arg(long = "budget", value_name = "STEPS", default_value_t = DEFAULT_BUDGET)]
    pub steps: u64,
}

/// A ruleset named on the command line.
#[derive(Args)]
pub struct RulesetFlags {
    /// The game: a name from `cgt-census list rulesets`, or the path of a rule file
    ruleset: String,
    /// A key of the ruleset's variant, such as jump=false
    #[arg(long, value_name = "KEY=VALUE")]
    variant: Vec<String>,
}

impl RulesetFlags {
    /// In its default variant.
    pub fn named(ruleset: &str) -> RulesetFlags {
        RulesetFlags {
            ruleset: ruleset.to_owned(),
            variant: Vec::new(),
        }
    }

    fn ruleset(&self) -> Result<Arc<Registration>> {
        let name = &self.ruleset;
        if rule_files::is_path(name) {
            return Ok(Arc::new(rule_files::read(
                name,
                Source::read(Path::new(name))?,
            )?));
        }
        let registry = rule_files::registry();
        let ruleset = find_named(registry.by_name(), &name.to_lowercase(), "ruleset", "");
        let hint = |unknown| anyhow!("{unknown} (or give the path of a rule file, with its .toml)");
        ruleset.cloned().map_err(hint)
    }

    pub fn game(&self) -> Result<Game> {
        let ruleset = &self.ruleset()?;
        let invalid = |cause: String| Error::msg(cause).context("--variant");
        let mut variant = Settings::defaults(&ruleset.keys);
        for (key, setting) in Changes::settings(&self.variant, ruleset)? {
            variant.set(key, Some(setting)).map_err(invalid)?;
        }
        Game::new(ruleset, variant).map_err(invalid)
    }
}
