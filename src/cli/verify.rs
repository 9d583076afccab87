use anyhow::{Result, bail};
use clap::Args;

use super::options::{DatasetFlags, Threads};
use super::output::Stdout;
use super::project::{Project, warn_of};
use crate::pipeline::{Sampled, listed};
use crate::store::DataError;

/// Check that every part is present and intact, recheck every certificate, and solve a sample
/// again the plain way
#[derive(Args)]
#[command(after_help = "Example:\n  cgt-census verify cancelling --sample 200 --seed 7")]
pub struct Verify {
    /// Built-in names or paths to TOML files [default: cancelling sums quotient]
    #[arg(value_name = "PIPELINE")]
    pipelines: Vec<String>,
    #[command(flatten)]
    dataset_flags: DatasetFlags,
    #[command(flatten)]
    threads: Threads,
    /// About how many rows of each table to solve again
    #[arg(long, value_name = "ROWS", default_value_t = 64)]
    sample: u32,
    /// Chooses the sample
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Verify {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        self.threads.start()?;
        for project in Project::load_all(&self.pipelines, &self.dataset_flags)? {
            let (complete, _lock) = project.audit()?;
            warn_of(&complete.strays);
            if !complete.sidecars.is_empty() {
                let name = &project.plan.name;
                bail!(DataError(format!(
                    "other programs cannot read {name}:\n  {}",
                    listed(&complete.sidecars)
                )));
            }
            let certificates = project.plan.recheck_certificates(&project.dataset)?;
            let sampled = project.plan.solve_sample(
                &project.dataset,
                &complete,
                self.sample as usize,
                self.seed,
            )?;
            let name = &project.plan.name;
            let parts = complete.parts.len();
            let total: Sampled = sampled.iter().copied().sum();
            out.line(format!(
                "{name}: all {parts} parts are present and intact; {}",
                summary(total)
            ))?;
            if let Some(count) = certificates {
                out.line(format!(
                    "{name}: the checker accepts every certificate, {count} in all"
                ))?;
            }
            for (table, own) in project.plan.tables.iter().zip(sampled) {
                if total.agreed > 0 && own.agreed == 0 && own.skipped > 0 {
                    out.line(format!(
                        "{name}: in the table {}, {}",
                        table.name,
                        summary(own)
                    ))?;
                }
            }
        }
        Ok(())
    }
}

fn summary(Sampled { agreed, skipped }: Sampled) -> String {
    match (agreed, skipped) {
        (0, 0) => "nothing was solved again, since no row was sampled".to_owned(),
        (0, _) => {
            "nothing was solved again, since every sampled row is too large for the plain solver"
                .to_owned()
        }
        (_, 0) => format!("{agreed} sampled rows agree when solved again"),
        _ => {
            format!(
                "{agreed} sampled rows agree when solved again; {skipped} more are too large for the plain solver"
            )
        }
    }
}
