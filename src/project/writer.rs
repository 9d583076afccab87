//! A pipeline with its plan, for the commands that write its dataset or its report.

use anyhow::{Result, ensure};

use super::Target;
use super::reader::empty_database;
use crate::pipeline::{Plan, Scripts, Table, read_manifest};
use crate::progress::{note, warn};
use crate::query::SqlEngine;
use crate::report::{Study, TableSummary};
use crate::store::{Access, Lock, Manifest, Sizes};

pub struct Project {
    pub target: Target,
    pub plan: Plan,
}

impl Project {
    pub fn of(target: Target) -> Result<Project> {
        let plan = target.plan(Scripts::Run)?;
        Ok(Project { target, plan })
    }

    /// What the manifest is to call the pipeline. Unless it `replaces` it, a pipeline other than the
    /// one that wrote the dataset is refused. One with the very same tables can do no harm.
    pub fn owner(&self, replaces: bool) -> Result<Option<String>> {
        let Target { files, dataset, .. } = &self.target;
        let manifest = read_manifest(dataset)?.filter(|_| !replaces);
        let Some(Manifest {
            pipeline: Some(owner),
            plan,
            ..
        }) = manifest
        else {
            return Ok(files.identity.clone());
        };
        ensure!(
            files.identity.as_ref() == Some(&owner) || plan == self.plan.record,
            "{} belongs to another pipeline of the same name, {owner}. Rename this one, or choose \
             another --out. To set that one's parts aside and take the dataset over, run with --replace",
            dataset.root().display()
        );
        Ok(Some(owner))
    }

    pub fn lock(&self, access: Access) -> Result<Lock> {
        let root = self.target.dataset.root().display();
        let lock = self.target.dataset.lock(access, || {
            note(format!("waiting for another run to finish with {root}"))
        })?;
        if access == Access::Exclusive && !lock.is_held() {
            warn(format!(
                "the file system of {root} has no locks, so this does not wait for other runs, or clear up after them"
            ));
        }
        Ok(lock)
    }

    pub fn summaries<'a>(&self, manifest: &'a Manifest) -> Vec<TableSummary<'a>> {
        let summary = |(table, record): (&Table, _)| TableSummary {
            record,
            census: table.kind.clone(),
            population: population(table),
        };
        let tables = self.plan.tables.iter();
        tables.zip(&manifest.tables).map(summary).collect()
    }
}

/// The queries and claims, validated. A varied pipeline keeps the queries whose tables it has.
pub fn study(target: &Target, plan: &Plan, engine: SqlEngine) -> Result<Study> {
    let files = &target.files;
    let empty = empty_database(engine, &plan.outline())?;
    let mut queries = files.queries.clone();
    queries.retain(|(_, source)| !target.is_varied || empty.covers(&source.text));
    let tables = plan.tables.iter();
    let games = Vec::from_iter(tables.map(|table| (table.name.as_str(), table.jobs[0].game())));
    let claims = files.claims.as_ref();
    let mut study = Study::read(&plan.name, &files.pipeline, queries, claims, &empty, &games)?;
    if target.is_varied {
        for query in &mut study.queries {
            query.caption.clear();
        }
    }
    Ok(study)
}

fn population(table: &Table) -> String {
    let job = &table.jobs[0];
    let extent = match table.sizes() {
        None if job.population.search().is_some() => "any size".to_owned(),
        None if table.is_sweep => "listed".to_owned(),
        None => format!("{} listed", job.population.listed().len()),
        Some(Sizes { from, to }) if from < to => format!("sizes {from} to {to}"),
        Some(Sizes { to, .. }) => format!("size {to}"),
    };
    let mut variants = Vec::from_iter(table.jobs.iter().map(|job| job.game().variant.to_string()));
    variants.retain(|variant| !variant.is_empty());
    if let (true, [first, .., last]) = (table.is_sweep, &variants[..]) {
        variants = vec![format!(
            "{} variants, from {first} to {last}",
            variants.len()
        )];
    }
    let mut clauses = vec![
        format!("{}, {extent}", job.game().ruleset.name),
        job.population.description().unwrap_or_default(),
        variants.join(" and "),
        job.options.to_string(),
    ];
    clauses.retain(|clause| !clause.is_empty());
    clauses.join("; ")
}
