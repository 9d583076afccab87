use anyhow::Result;
use clap::Args;

use super::check::announce;
use super::dry_run::{self, Forecast};
use super::options::{Pipelines, Sql, Threads};
use super::output::{Finding, Stdout};
use crate::memory::Limits;
use crate::pipeline::{self, ESSAYS, Effort, Extras, Inventory, Machine, Shard, forecast};
use crate::progress::{note, warn};
use crate::project::reader::{database, warn_of};
use crate::project::{Project, study};
use crate::query::SqlEngine;
use crate::report::Study;
use crate::store::{Access, Dataset, Extra, Manifest};
use crate::units::with_commas;

/// Solve what is missing, run the SQL, check the claims and write the reports
#[derive(Args)]
#[command(after_help = "\
Examples:
  cgt-census run cancelling
  cgt-census run cancelling --variant coins=1,2,5
  cgt-census run atlas --dry-run")]
pub struct RunCommand {
    #[command(flatten)]
    pipelines: Pipelines,
    #[command(flatten)]
    sql: Sql,
    #[command(flatten)]
    threads: Threads,
    /// Print the rows and parts, estimates of disk, memory and time, and what would be set aside;
    /// write nothing
    #[arg(long)]
    dry_run: bool,
    /// Write only share I of N, counted from 0; a plain run afterwards finishes the job
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Take over a dataset that another pipeline of the same name wrote, and set its parts aside
    #[arg(long)]
    replace: bool,
}

impl RunCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        self.threads.start()?;
        // Everything that can be refused is, before any data is touched.
        let projects = self.pipelines.projects()?;
        let mut studies = Vec::new();
        for Project { target, plan } in &projects {
            studies.push(study(target, plan, self.sql.engine)?);
        }
        let memory = Limits::measure().available();
        let mut machine = Machine::measure(&self.pipelines.flags.out, memory)?;
        let mut parts_at_once = Vec::new();
        for project in &projects {
            parts_at_once.push(self.admit(project, &mut machine, out)?);
        }
        if self.dry_run {
            return Ok(Finding::Holds);
        }
        for Project { target, plan } in &projects {
            plan.prepare(&target.dataset)?;
            if self.shard.is_none() {
                Dataset::prepare_folder(&target.reports.join(&plan.name))?;
            }
        }

        let mut finding = Finding::Holds;
        for ((project, study), at_once) in projects.iter().zip(studies).zip(parts_at_once) {
            finding = finding.max(self.run(project, &study, at_once, out)?);
        }
        Ok(finding)
    }

    fn run(
        &self,
        project: &Project,
        study: &Study,
        at_once: usize,
        out: &mut Stdout,
    ) -> Result<Finding> {
        let Project { target, plan } = project;
        let dataset = &target.dataset;
        let lock = &project.lock(self.shard.map_or(Access::Exclusive, |_| Access::Shard))?;
        let pipeline = project.owner(self.replace)?;
        let inventory = &Inventory::take(plan, dataset)?;
        inventory.refuse_foreign_files(dataset)?;
        let stale = inventory.manifest.as_ref().map(|it| plan.stale_tables(it));
        let is_outdated = stale.transpose()?.is_none_or(|tables| !tables.is_empty());
        if is_outdated && study.withdraw_report(&target.reports)? {
            update_scoreboard(project)?;
        }
        describe_changes(project, inventory, "will be", out)?;
        let done = pipeline::Run {
            plan,
            dataset,
            lock,
            inventory,
            pipeline,
            shard: self.shard,
            at_once,
        }
        .execute()?;
        out.line(format!(
            "{}: {} rows in {} parts ({} written, {} kept) under {}",
            plan.name,
            with_commas(done.rows),
            done.parts,
            done.written,
            done.parts - done.written,
            dataset.root().display()
        ))?;
        let Some(manifest) = done.manifest else {
            return Ok(Finding::Holds);
        };
        for (table, record) in plan.tables.iter().zip(&manifest.tables) {
            if table.is_of_passed_over() && record.rows > 0 {
                out.line(format!(
                    "{}: {} positions were over the budget of {} steps, and are passed over; the table {} lists them",
                    plan.name,
                    with_commas(record.rows),
                    with_commas(table.jobs[0].budget),
                    table.name
                ))?;
            }
        }
        warn_of(&Extras::find(dataset, &manifest)?.of_kind(Extra::Sidecar));
        match target.is_recorded() {
            true => Ok(Finding::Holds),
            false => report(project, study, self.sql.engine, &manifest, out),
        }
    }

    /// Refuses a run that does not fit, and describes a dry one. Returns how many parts it may
    /// solve at once.
    fn admit(&self, project: &Project, machine: &mut Machine, out: &mut Stdout) -> Result<usize> {
        let Project { target, plan } = project;
        project.owner(self.replace)?;
        let shards = self.shard.map_or(1, |shard| shard.count);
        machine.refuse_vast(plan, &target.dataset, shards)?;
        let inventory = Inventory::take(plan, &target.dataset)?;
        let mut unsolved = inventory.parts_of(self.shard);
        unsolved.retain(|part| inventory.unsolved.contains(&part.id));
        let needs = match self.dry_run {
            true => forecast(&unsolved, Effort::THOROUGH)?,
            false => machine.forecast(&unsolved)?,
        };
        let at_once = machine.admit(&unsolved, &needs, warn)?;
        let forecast = Forecast {
            parts: &unsolved,
            needs: &needs,
        };
        for table in &project.plan.tables {
            match dry_run::note_on_trees(table) {
                Some(remark) if self.dry_run || forecast.is_long(table) => note(remark),
                _ => {}
            }
        }
        if self.dry_run {
            dry_run::describe(plan, &inventory.parts, &forecast, self.shard, out)?;
            describe_changes(project, &inventory, "would be", out)?;
        }
        Ok(at_once)
    }
}

/// `tense` is `will be` or `would be`.
fn describe_changes(
    project: &Project,
    inventory: &Inventory<'_>,
    tense: &str,
    out: &mut Stdout,
) -> Result<()> {
    let Inventory {
        leaving,
        unused,
        returning,
        ..
    } = inventory;
    let name = &project.plan.name;
    if !returning.is_empty() {
        out.line(format!(
            "{name}: {returning} from an earlier plan {tense} used again"
        ))?;
    }
    if !leaving.is_empty() {
        out.line(format!(
            "{name}: {leaving}, no longer in the plan, {tense} set aside"
        ))?;
    }
    if !unused.is_empty() {
        out.line(format!("{name}: earlier runs set aside {unused}"))?;
    }
    if !leaving.is_empty() || !unused.is_empty() {
        let folder = project.target.dataset.aside_folder();
        let prune = project.target.command("prune");
        out.line(format!(
            "  They wait in {}, and come back if the plan does. To delete them: {prune}",
            folder.display()
        ))?;
    }
    Ok(())
}

/// Runs of different essays share the scoreboard, so they take turns by a lock on data/.
fn update_scoreboard(project: &Project) -> Result<()> {
    if ESSAYS.contains(&project.plan.name.as_str()) {
        let data = Dataset::at(project.target.dataset.root().with_file_name(""));
        let _lock = data.lock(Access::Exclusive, || ())?;
        Study::write_scoreboard(&project.target.reports, &ESSAYS)?;
    }
    Ok(())
}

fn report(
    project: &Project,
    study: &Study,
    engine: SqlEngine,
    manifest: &Manifest,
    out: &mut Stdout,
) -> Result<Finding> {
    let results = study.evaluate(&database(engine, &project.target.dataset, manifest)?)?;
    let reports = &project.target.reports;
    study.write_report(reports, &project.summaries(manifest), &results)?;
    update_scoreboard(project)?;
    let page = reports.join(&study.name).join("README.md");
    out.line(format!("{}: report in {}", study.name, page.display()))?;
    announce(study, &results, out)
}
