use anyhow::Result;
use clap::Args;

use super::Finding;
use super::options::{Pipelines, Sql};
use super::output::Stdout;
use super::project::{announce, study};
use super::reader::{Reader, database, refuse_unfinished};
use super::target::Target;

/// Check the claims against the data on disk
#[derive(Args)]
#[command(
    after_help = "Examples:\n  cgt-census check cancelling\n  cgt-census check cancelling --engine both"
)]
pub struct Check {
    #[command(flatten)]
    pipelines: Pipelines,
    #[command(flatten)]
    sql: Sql,
}

impl Check {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        let mut studies = Vec::new();
        for target in Target::find_all(&self.pipelines)? {
            let reader = Reader::of(target)?;
            let study = reader
                .plan
                .as_ref()
                .map(|plan| study(&reader.target, plan, self.sql.engine));
            studies.push((study.transpose()?, reader));
        }
        let mut finding = Finding::Holds;
        for (study, reader) in studies {
            let manifest = reader.open()?;
            refuse_unfinished(&reader.target, &manifest, |_| true)?;
            let Some(study) = study else {
                out.line(format!("{}: no claims to check", reader.target.files.name))?;
                continue;
            };
            let results = study.evaluate(&database(
                self.sql.engine,
                &reader.target.dataset,
                &manifest,
            )?)?;
            if announce(&study, &results, out)? == Finding::Fails {
                finding = Finding::Fails;
            }
        }
        Ok(finding)
    }
}
