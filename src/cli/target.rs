//! What a command's `PIPELINE` and flags point at.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::options::{DatasetFlags, Pipelines};
use super::output::warn;
use crate::pipeline::{ESSAYS, Files, Plan, changed_defaults, keep_columns, read_manifest};
use crate::rule_files;
use crate::store::Dataset;

pub struct Target {
    pub files: Files,
    pub dataset: Dataset,
    /// The arguments by which a command finds it again.
    pub arguments: Vec<String>,
    /// Whether flags have changed the pipeline's question.
    pub is_varied: bool,
    pub reports: PathBuf,
}

impl Target {
    pub fn find(argument: &str, flags: &DatasetFlags) -> Result<Target> {
        let mut files = Files::locate(argument, &flags.out)?;
        let changes = &flags.changes;
        if !changes.is_empty() {
            files = changes.apply(files, rule_files::registry())?;
        }
        let mut arguments = [vec![argument.to_owned()], changes.flags()].concat();
        if flags.out != Path::new(".") {
            arguments.extend(["--out".to_owned(), flags.out.display().to_string()]);
        }
        let dataset = match &files.recorded {
            Some(folder) => Dataset::at(folder.clone()),
            None => Dataset::new(&flags.out, &files.name),
        };
        Ok(Target {
            files,
            dataset,
            arguments,
            is_varied: !changes.is_empty(),
            reports: flags
                .out
                .strip_prefix(".")
                .unwrap_or(&flags.out)
                .join("reports"),
        })
    }

    /// The named pipelines, or else the three essays.
    pub fn find_all(Pipelines { names, flags }: &Pipelines) -> Result<Vec<Target>> {
        ensure!(
            !names.is_empty() || flags.changes.is_empty(),
            "--variant, --from and --to need the name of a pipeline"
        );
        let essays = ESSAYS.map(str::to_owned);
        let mut targets: Vec<Target> = Vec::new();
        for argument in if names.is_empty() { &essays[..] } else { names } {
            let target = Target::find(argument, flags)?;
            let name = &target.files.name;
            ensure!(
                targets.iter().all(|other| other.files.name != *name),
                "two pipelines are called \"{name}\", and would share one dataset"
            );
            targets.push(target);
        }
        Ok(targets)
    }

    /// Whether the pipeline is known only from its dataset, and so has no SQL to report with.
    pub fn is_recorded(&self) -> bool {
        self.files.recorded.is_some()
    }

    pub fn plan(&self) -> Result<Plan> {
        let mut plan = Plan::read(&self.files, rule_files::registry())?;
        plan.warnings.iter().for_each(warn);
        if let Some(manifest) = read_manifest(&self.dataset)? {
            keep_columns(&mut plan, &self.dataset, &manifest)?;
            changed_defaults(&plan, &manifest).iter().for_each(warn);
        }
        Ok(plan)
    }

    /// One of our commands on it, as a user would type it.
    pub fn command(&self, name: &str) -> String {
        format!("cgt-census {name} {}", shell_words(&self.arguments))
    }
}

/// Words as a shell would need them.
pub fn shell_words(words: &[String]) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    let quoted = words
        .iter()
        .map(|word| quoter.quote(word).unwrap_or_default());
    Vec::from_iter(quoted).join(" ")
}
