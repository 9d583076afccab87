use anyhow::Result;
use clap::Args;

use super::options::{Pipelines, Sql};
use super::output::{Finding, Stdout};
use crate::progress::warn;
use crate::project::reader::{database, refuse_unfinished};
use crate::project::{Reader, study};
use crate::report::{Results, Study};

/// Check the claims against the data on disk
#[derive(Args)]
#[command(
    after_help = "Examples:\n  cgt-census check cancelling\n  cgt-census check cancelling --engine both"
)]
pub struct CheckCommand {
    #[command(flatten)]
    pipelines: Pipelines,
    #[command(flatten)]
    sql: Sql,
}

impl CheckCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        let mut studies = Vec::new();
        for target in self.pipelines.targets()? {
            let reader = Reader::of(target)?;
            let plan = reader.plan.as_ref();
            let study = plan.map(|plan| study(&reader.target, plan, self.sql.engine));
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
            let tables = database(self.sql.engine, &reader.target.dataset, &manifest)?;
            finding = finding.max(announce(&study, &study.evaluate(&tables)?, out)?);
        }
        Ok(finding)
    }
}

/// Prints the queries' warnings, each failing claim, and then the count.
pub(super) fn announce(study: &Study, results: &Results, out: &mut Stdout) -> Result<Finding> {
    for (query, answer) in study.queries.iter().zip(&results.answers) {
        for warning in &answer.warnings {
            warn(format!("{}: {warning}", query.source.name));
        }
    }
    let failures = Vec::from_iter(results.claims.iter().filter_map(|it| it.failure.as_ref()));
    for failure in &failures {
        out.line(format!("FAILED {failure}"))?;
    }
    let name = &study.name;
    let holding = results.claims.len() - failures.len();
    match results.claims.len() {
        0 => out.line(format!("{name}: no claims to check"))?,
        total => out.line(format!("{name}: {holding} of {total} claims hold"))?,
    }
    Ok(if failures.is_empty() {
        Finding::Holds
    } else {
        Finding::Fails
    })
}
