use anyhow::{Result, bail};
use clap::Args;

use super::options::{Pipelines, Threads};
use super::output::Stdout;
use crate::pipeline::{Sampled, audit, listed, recheck_certificates, solve_sample};
use crate::project::Project;
use crate::project::reader::{refuse_unfinished, warn_of};
use crate::store::{DataError, Extra};

/// Check that every part is present and intact, recheck every certificate, and solve a sample
/// again the plain way
#[derive(Args)]
#[command(after_help = "Example:\n  cgt-census verify cancelling --sample 200 --seed 7")]
pub struct VerifyCommand {
    #[command(flatten)]
    pipelines: Pipelines,
    #[command(flatten)]
    threads: Threads,
    /// About how many rows of each table to solve again
    #[arg(long, value_name = "ROWS", default_value_t = 64)]
    sample: u32,
    /// Chooses the sample
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl VerifyCommand {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        self.threads.start()?;
        for Project { target, plan } in self.pipelines.projects()? {
            let (name, dataset) = (&plan.name, &target.dataset);
            let (manifest, extras) = audit(dataset, Some(&plan), &target.command("run"))?;
            refuse_unfinished(&target, &manifest, |_| true)?;
            warn_of(&extras.of_kind(Extra::Stray));
            let sidecars = extras.of_kind(Extra::Sidecar);
            if !sidecars.is_empty() {
                let faults = listed(&sidecars);
                bail!(DataError(format!(
                    "other programs cannot read {name}:\n  {faults}"
                )));
            }
            let parts = plan.stored_parts(&manifest)?;
            let certificates = recheck_certificates(dataset, &parts)?;
            let sampled =
                solve_sample(dataset, &manifest, &parts, self.sample as usize, self.seed)?;
            let parts = parts.len();
            let counts = sampled.values().copied();
            let total = counts.fold(Sampled::default(), Sampled::plus);
            let intact = format!("all {parts} parts are present and intact");
            out.line(format!("{name}: {intact}; {}", summary(total)))?;
            if let Some(count) = certificates {
                out.line(format!(
                    "{name}: the checker accepts every certificate, {count} in all"
                ))?;
            }
            for (table, own) in sampled {
                if total.agreed > 0 && own.agreed == 0 && own.skipped > 0 {
                    out.line(format!("{name}: in the table {table}, {}", summary(own)))?;
                }
                if own.records_skipped > 0 {
                    out.line(format!(
                        "{name}: in the table {table}, the last record was not checked for {} of the searches, since it is too large for the plain solver",
                        own.records_skipped
                    ))?;
                }
            }
        }
        Ok(())
    }
}

fn summary(
    Sampled {
        agreed, skipped, ..
    }: Sampled,
) -> String {
    let none = "nothing was solved again";
    let some = format!("{agreed} sampled rows agree when solved again");
    match (agreed, skipped) {
        (0, 0) => format!("{none}, since no row was sampled"),
        (0, _) => format!("{none}, since every sampled row is too large for the plain solver"),
        (_, 0) => some,
        _ => format!("{some}; {skipped} more are too large for the plain solver"),
    }
}
