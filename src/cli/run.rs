use anyhow::Result;
use clap::Args;

use super::Finding;
use super::dry_run::{self, Forecast};
use super::options::{DatasetFlags, Sql, Threads};
use super::output::{Stdout, note, warn};
use super::project::{Project, warn_of};
use crate::memory::{Limit, Limits, Watch};
use crate::pipeline::{Admission, Complete, ESSAYS, Inventory, Machine, Part, Shard};
use crate::query::SqlEngine;
use crate::report::Study;
use crate::store::{Access, Dataset};
use crate::units::{byte_size, with_commas};

/// Solve what is missing, run the SQL, check the claims and write the reports
#[derive(Args)]
#[command(after_help = "\
Examples:
  cgt-census run cancelling
  cgt-census run cancelling --variant coins=1,2,5
  cgt-census run atlas --dry-run")]
pub struct Run {
    /// Built-in names or paths to TOML files [default: cancelling sums quotient]
    #[arg(value_name = "PIPELINE")]
    pipelines: Vec<String>,
    #[command(flatten)]
    dataset_flags: DatasetFlags,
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
}

impl Run {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        self.threads.start()?;
        // Everything that can be refused is, before any data is touched.
        let projects = Project::load_all(&self.pipelines, &self.dataset_flags)?;
        let studies = projects
            .iter()
            .map(|project| project.study(self.sql.engine))
            .collect::<Result<Vec<_>>>()?;
        let limits = Limits::measure();
        let datasets: Vec<Dataset> = projects
            .iter()
            .map(|project| project.dataset.clone())
            .collect();
        let _watch = Watch::start(limits, rayon::current_num_threads(), move |limit| {
            stop(limit, &datasets)
        })?;
        let mut machine = Machine::measure(&self.dataset_flags.out, limits.available())?;
        let parts_at_once = projects
            .iter()
            .map(|project| self.admit(project, &mut machine, out))
            .collect::<Result<Vec<_>>>()?;
        if self.dry_run {
            return Ok(Finding::Holds);
        }
        for project in &projects {
            project.plan.prepare(&project.dataset)?;
            if self.shard.is_none() {
                Dataset::prepare_folder(&project.reports().join(&project.plan.name))?;
            }
        }

        let mut finding = Finding::Holds;
        for ((project, study), at_once) in projects.iter().zip(studies).zip(parts_at_once) {
            let lock = project.lock(if self.shard.is_some() {
                Access::Shard
            } else {
                Access::Exclusive
            })?;
            make_way(project, &study, out)?;
            let done = project
                .plan
                .run(&project.dataset, &lock, self.shard, at_once)?;
            done.complete
                .iter()
                .for_each(|complete| warn_of(&complete.sidecars));
            let name = &project.plan.name;
            let rows = with_commas(done.rows);
            let root = project.dataset.root().display();
            out.line(format!(
                "{name}: {rows} rows in {} parts ({} written, {} kept) under {root}",
                done.parts,
                done.written,
                done.parts - done.written
            ))?;
            if let Some(complete) = done.complete.filter(|_| !project.is_recorded())
                && report(project, &study, self.sql.engine, &complete, out)? == Finding::Fails
            {
                finding = Finding::Fails;
            }
        }
        Ok(finding)
    }

    /// Refuses a run that does not fit, and describes a dry one. Returns how many parts it may
    /// solve at once.
    fn admit(&self, project: &Project, machine: &mut Machine, out: &mut Stdout) -> Result<usize> {
        machine.refuse_vast(
            &project.plan,
            &project.dataset,
            self.shard.map_or(1, |shard| shard.count),
        )?;
        let parts = project.plan.parts()?;
        let inventory = Inventory::take(&parts, &project.dataset)?;
        let mut unsolved: Vec<&Part<'_>> = self
            .shard
            .map_or_else(|| parts.iter().collect(), |shard| shard.select(&parts));
        unsolved.retain(|part| inventory.unsolved.contains(&part.id));
        unsolved.sort_by_key(|part| &part.id);
        let Admission {
            needs,
            at_once,
            warnings,
        } = machine.admit(&unsolved, self.dry_run)?;
        warnings.iter().for_each(warn);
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
            dry_run::describe(&project.plan, &parts, &forecast, self.shard, out)?;
            describe_changes(project, &inventory, "would be", out)?;
        }
        Ok(at_once)
    }
}

/// Ends a run that is about to run out of memory.
fn stop(limit: Option<Limit>, datasets: &[Dataset]) -> ! {
    let cause = limit.map_or("the system has no more to give".to_owned(), |limit| {
        format!(
            "the limit is the {} that {}",
            byte_size(limit.bytes),
            limit.source
        )
    });
    note(format!(
        "error: the run is running out of memory: {cause}\n\
         Finished parts are kept. Run it again with more memory, or with fewer --threads"
    ));
    // Whatever cannot be removed now, the next run removes.
    datasets
        .iter()
        .for_each(|dataset| _ = dataset.discard_unfinished());
    std::process::exit(2)
}

/// Sets aside the parts that the plan does not name, and first withdraws a report that was made
/// from other parts.
fn make_way(project: &Project, study: &Study, out: &mut Stdout) -> Result<()> {
    let inventory = Inventory::take(&project.plan.parts()?, &project.dataset)?;
    inventory.refuse_foreign_files(&project.dataset)?;
    if inventory.is_outdated && study.withdraw_report(&project.reports())? {
        update_scoreboard(project)?;
    }
    inventory.set_stale_parts_aside(&project.dataset)?;
    describe_changes(project, &inventory, "will be", out)
}

/// `tense` is `will be` or `would be`.
fn describe_changes(
    project: &Project,
    inventory: &Inventory,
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
        let folder = project.dataset.aside_folder();
        let prune = project.command("prune");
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
        let _lock = Dataset::at(project.dataset.root().with_file_name(""))
            .lock(Access::Exclusive, || ())?;
        Study::write_scoreboard(&project.reports(), &ESSAYS)?;
    }
    Ok(())
}

fn report(
    project: &Project,
    study: &Study,
    engine: SqlEngine,
    complete: &Complete,
    out: &mut Stdout,
) -> Result<Finding> {
    let results = study.evaluate(&project.database(engine, Some(complete))?)?;
    let reports = project.reports();
    study.write_report(&reports, &project.summaries(complete), &results)?;
    update_scoreboard(project)?;
    out.line(format!(
        "{}: report in {}",
        study.name,
        reports.join(&study.name).join("README.md").display()
    ))?;
    project.announce(study, &results, out)
}
