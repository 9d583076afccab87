//! Whether this machine has the disk and memory for a run.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::forecast::{Bytes, Effort, Needs, forecast};
use super::{Part, Plan};
use crate::memory::Limit;
use crate::store::Dataset;
use crate::units::{byte_size, with_commas};

/// No table is smaller than this, in bytes a row.
const LEAST_BYTES_A_ROW: f64 = 0.1;
/// A glance can be wrong by this factor.
const GLANCE_ERROR: f64 = 8.0;

pub struct Machine {
    /// The free bytes that no admitted run is to take.
    disk: f64,
    memory: Limit,
}

/// A run that may go ahead.
pub struct Admission {
    /// One for each part that it is to write.
    pub needs: Vec<Needs>,
    /// How many parts fit in memory at once.
    pub at_once: usize,
    pub warnings: Vec<String>,
}

impl Machine {
    pub fn measure(out: &Path, memory: Limit) -> Result<Machine> {
        let data = std::path::absolute(out.join("data"))?;
        let existing = data
            .ancestors()
            .find(|folder| folder.exists())
            .unwrap_or(&data);
        let disk = fs4::available_space(existing)
            .with_context(|| format!("cannot measure the free space in {}", existing.display()))?;
        Ok(Machine {
            disk: disk as f64,
            memory,
        })
    }

    /// Refuses a plan whose rows alone show that it cannot fit, before its many parts are listed.
    pub fn refuse_vast(&self, plan: &Plan, dataset: &Dataset, shards: usize) -> Result<()> {
        let written = dataset.bytes()? as f64;
        for table in &plan.tables {
            let rows = table.known_rows()?.unwrap_or(0);
            let disk = (rows as f64 * LEAST_BYTES_A_ROW - written) / shards as f64;
            ensure!(
                disk <= self.disk,
                "{} has {} rows: the run needs more than {} of disk, and the limit is the {} that is free",
                table.context(),
                with_commas(rows),
                byte_size(disk),
                byte_size(self.disk)
            );
        }
        Ok(())
    }

    /// Refuses parts that cannot fit, or reserves their disk. Unless `is_thorough`, a glance may be
    /// enough.
    pub fn admit(&mut self, parts: &[&Part<'_>], is_thorough: bool) -> Result<Admission> {
        let is_ample = |needs: &Vec<Needs>| {
            let total: Needs = needs.iter().sum();
            let memory =
                total.memory.estimate * GLANCE_ERROR.max(rayon::current_num_threads() as f64);
            memory <= self.memory.bytes && total.disk.estimate * GLANCE_ERROR <= self.disk
        };
        let glance = if is_thorough {
            None
        } else {
            Some(forecast(parts, Effort::GLANCE)?)
        };
        let needs = glance
            .filter(is_ample)
            .map_or_else(|| forecast(parts, Effort::THOROUGH), Ok)?;

        let total: Needs = needs.iter().sum();
        let disk = Limit {
            bytes: self.disk,
            source: "is free",
        };
        let warnings = [
            check(parts, &needs, |needs| needs.disk, ("the run", "disk"), disk)?,
            check(
                parts,
                &needs,
                |needs| needs.memory,
                ("one part", "memory"),
                self.memory,
            )?,
        ];
        self.disk -= total.disk.least;
        let at_once = (self.memory.bytes / total.memory.estimate) as usize;
        Ok(Admission {
            needs,
            at_once,
            warnings: warnings.into_iter().flatten().collect(),
        })
    }
}

/// An error if even the least that is needed is over the limit, and a warning if only the estimate
/// is.
fn check(
    parts: &[&Part<'_>],
    needs: &[Needs],
    measure: fn(&Needs) -> Bytes,
    (subject, resource): (&str, &str),
    limit: Limit,
) -> Result<Option<String>> {
    let needed = measure(&needs.iter().sum());
    let largest = parts
        .iter()
        .zip(needs)
        .max_by(|a, b| measure(a.1).estimate.total_cmp(&measure(b.1).estimate));
    let Some((part, _)) = largest.filter(|_| needed.estimate > limit.bytes) else {
        return Ok(None);
    };
    let message = format!(
        "{}{}: {subject} needs from {} to {} of {resource}, and the limit is the {} that {}",
        part.table.context(),
        part.table
            .known_rows()?
            .map_or(String::new(), |rows| format!(
                " has {} rows",
                with_commas(rows)
            )),
        byte_size(needed.least),
        byte_size(needed.estimate),
        byte_size(limit.bytes),
        limit.source
    );
    ensure!(needed.least <= limit.bytes, message);
    Ok(Some(message))
}
