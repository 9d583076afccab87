use anyhow::Result;
use clap::Args;

use super::Finding;
use super::options::{Place, Sql, Threads};
use super::output::Stdout;
use super::project::{Project, warn_of};
use crate::pipeline::{Complete, ESSAYS, Inventory, Machine, Needs, Shard, amount, grouped};
use crate::query::{Answer, SqlEngine};
use crate::report::Study;
use crate::report::export::{self, Format};
use crate::store::{Access, Dataset};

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
    place: Place,
    #[command(flatten)]
    sql: Sql,
    #[command(flatten)]
    threads: Threads,
    /// Print the rows, parts and estimated disk, and write nothing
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
        let projects = Project::load_all(&self.pipelines, &self.place)?;
        let mut machine = Machine::measure(&self.place.out)?;
        let mut admitted = Vec::new();
        for project in &projects {
            let needs = project.plan.needs()?;
            let at_once =
                machine.admit(&project.plan, &needs, &project.dataset, self.shard.map_or(1, |shard| shard.count))?;
            admitted.push((project, project.study(self.sql.engine)?, needs, at_once));
        }
        if self.dry_run {
            admitted.iter().try_for_each(|(project, _, needs, _)| self.describe(project, needs, out))?;
            return Ok(Finding::Holds);
        }
        for project in &projects {
            project.plan.prepare(&project.dataset)?;
            if self.shard.is_none() {
                Dataset::prepare_folder(&project.reports().join(&project.plan.name))?;
            }
        }

        let mut finding = Finding::Holds;
        for (project, study, _, at_once) in admitted {
            let lock = project.lock(if self.shard.is_some() { Access::Shard } else { Access::Exclusive })?;
            make_way(project, &study, out)?;
            let done = project.plan.run(&project.dataset, &lock, self.shard, at_once)?;
            done.complete.iter().for_each(|complete| warn_of(&complete.sidecars));
            let (name, rows, root) = (&project.plan.name, grouped(done.rows), project.dataset.root().display());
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

    fn describe(&self, project: &Project, needs: &[Needs], out: &mut Stdout) -> Result<()> {
        let parts = project.plan.parts()?;
        let line = |name: &str, needs: &[&Needs], parts: usize| {
            let rows = grouped(needs.iter().map(|needs| needs.rows).sum::<u128>());
            [
                name.to_owned(),
                if needs.iter().all(|needs| needs.exact) { rows } else { format!("about {rows}") },
                parts.to_string(),
                amount(needs.iter().map(|needs| needs.disk).sum()),
                amount(needs.iter().map(|needs| needs.memory).fold(0.0, f64::max)),
            ]
        };
        let tables = project.plan.tables.iter().zip(needs);
        let lines = tables.map(|(table, needs)| {
            line(&table.name, &[needs], parts.iter().filter(|part| part.id.table == table.name).count())
        });
        let total = line(&format!("all of {}", project.plan.name), &needs.iter().collect::<Vec<_>>(), parts.len());
        export::write(
            &Answer::of_text(["table", "rows", "parts", "estimated disk", "memory a thread"], lines.chain([total])),
            Format::Table,
            out,
        )?;
        if let Some(shard) = self.shard {
            out.line(format!(
                "shard {}/{} has {} of these parts",
                shard.index,
                shard.count,
                shard.select(&parts).len()
            ))?;
        }
        describe_changes(project, &Inventory::take(&parts, &project.dataset)?, "would be", out)
    }
}

/// Sets aside the parts that the plan does not name, and first withdraws a report that was made from other parts.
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
fn describe_changes(project: &Project, inventory: &Inventory, tense: &str, out: &mut Stdout) -> Result<()> {
    let Inventory { leaving, unused, returning, .. } = inventory;
    let name = &project.plan.name;
    if !returning.is_empty() {
        out.line(format!("{name}: {returning} from an earlier plan {tense} used again"))?;
    }
    if !leaving.is_empty() {
        out.line(format!("{name}: {leaving}, no longer in the plan, {tense} set aside"))?;
    }
    if !unused.is_empty() {
        out.line(format!("{name}: earlier runs set aside {unused}"))?;
    }
    if !leaving.is_empty() || !unused.is_empty() {
        let (folder, prune) = (project.dataset.aside_folder(), project.command("prune"));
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
        let _lock = Dataset::at(project.dataset.root().with_file_name("")).lock(Access::Exclusive, || ())?;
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
    let (results, reports) = (study.evaluate(&project.database(engine, Some(complete))?)?, project.reports());
    study.write_report(&reports, &project.summaries(complete), &results)?;
    update_scoreboard(project)?;
    out.line(format!("{}: report in {}", study.name, reports.join(&study.name).join("README.md").display()))?;
    project.announce(study, &results, out)
}
