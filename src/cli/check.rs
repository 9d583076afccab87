use anyhow::Result;
use clap::Args;

use super::Finding;
use super::options::{DatasetFlags, Sql};
use super::output::Stdout;
use super::project::Project;

/// Check the claims against the data on disk
#[derive(Args)]
#[command(
    after_help = "Examples:\n  cgt-census check cancelling\n  cgt-census check cancelling --engine both"
)]
pub struct Check {
    /// Built-in names or paths to TOML files [default: cancelling sums quotient]
    #[arg(value_name = "PIPELINE")]
    pipelines: Vec<String>,
    #[command(flatten)]
    dataset_flags: DatasetFlags,
    #[command(flatten)]
    sql: Sql,
}

impl Check {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        let projects = Project::load_all(&self.pipelines, &self.dataset_flags)?;
        let studies = projects
            .iter()
            .map(|project| project.study(self.sql.engine))
            .collect::<Result<Vec<_>>>()?;
        let mut finding = Finding::Holds;
        for (project, study) in projects.iter().zip(studies) {
            let (complete, _lock) = project.open()?;
            let results = study.evaluate(&project.database(self.sql.engine, Some(&complete))?)?;
            if project.announce(&study, &results, out)? == Finding::Fails {
                finding = Finding::Fails;
            }
        }
        Ok(finding)
    }
}
