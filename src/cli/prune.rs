use anyhow::Result;
use clap::Args;

use super::options::Pipelines;
use super::output::Stdout;
use crate::pipeline::Inventory;
use crate::store::{Access, remove_file};

/// Delete the parts that changes of a pipeline have set aside
#[derive(Args)]
#[command(
    after_help = "Examples:\n  cgt-census prune cancelling --dry-run\n  cgt-census prune cancelling"
)]
pub struct PruneCommand {
    #[command(flatten)]
    pipelines: Pipelines,
    /// Say what would be deleted, and delete nothing
    #[arg(long)]
    dry_run: bool,
}

impl PruneCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        for project in self.pipelines.projects()? {
            project.owner(false)?;
            let name = &project.plan.name;
            let dataset = &project.target.dataset;
            if dataset.parts_aside()?.is_empty() {
                out.line(format!("{name}: nothing is set aside"))?;
                continue;
            }
            let _lock = (!self.dry_run)
                .then(|| project.lock(Access::Exclusive))
                .transpose()?;
            project.owner(false)?;
            let inventory = Inventory::take(&project.plan, dataset)?;
            let (unused, returning) = (&inventory.unused, &inventory.returning);
            if !self.dry_run {
                for part in &unused.parts {
                    remove_file(&dataset.aside_path(part))?;
                }
                dataset.remove_emptied_folders(&project.plan.table_names())?;
            }
            if !unused.is_empty() {
                match self.dry_run {
                    true => out.line(format!("{name}: would delete {unused}"))?,
                    false => out.line(format!("{name}: deleted {unused}"))?,
                }
            }
            if !returning.is_empty() {
                out.line(format!(
                    "{name}: keeping {returning}, which the next run takes back"
                ))?;
            }
        }
        Ok(())
    }
}
