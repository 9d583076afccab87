use anyhow::Result;
use clap::Args;

use super::Finding;
use super::options::Place;
use super::output::Stdout;
use super::project::Project;

/// Check the claims against the data on disk
#[derive(Args)]
#[command(after_help = "Example:\n  cgt-census check cancelling")]
pub struct Check {
    /// Built-in names or paths to TOML files [default: cancelling sums quotient]
    #[arg(value_name = "PIPELINE")]
    pipelines: Vec<String>,
    #[command(flatten)]
    place: Place,
}

impl Check {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        let projects = Project::load_all(&self.pipelines, &self.place)?;
        let studies = projects.iter().map(Project::study).collect::<Result<Vec<_>>>()?;
        let mut finding = Finding::Holds;
        for (project, study) in projects.iter().zip(studies) {
            let (complete, _lock) = project.open()?;
            let results = study.evaluate(&project.database(Some(&complete))?)?;
            if project.announce(&results.claims, out)? == Finding::Fails {
                finding = Finding::Fails;
            }
        }
        Ok(finding)
    }
}
