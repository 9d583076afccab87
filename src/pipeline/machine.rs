//! Whether this machine has the disk and memory for a run.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::forecast::{Effort, Needs, forecast};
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

impl Machine {
    pub fn measure(out: &Path, memory: Limit) -> Result<Machine> {
        let data = std::path::absolute(out.join("data"))?;
        let existing = data.ancestors().find(|folder| folder.exists());
        let existing = existing.unwrap_or(&data);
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

    /// The needs of each part. A glance is enough for a run that is far from every limit.
    pub fn forecast(&self, parts: &[&Part<'_>]) -> Result<Vec<Needs>> {
        let glance = forecast(parts, Effort::GLANCE)?;
        let total: Needs = glance.iter().sum();
        let memory = total.memory * GLANCE_ERROR.max(rayon::current_num_threads() as f64);
        match memory <= self.memory.bytes && total.disk * GLANCE_ERROR <= self.disk {
            true => Ok(glance),
            false => forecast(parts, Effort::THOROUGH),
        }
    }

    /// Refuses parts if even the least that they need is over a limit, and warns if only the
    /// estimate is. It reserves their disk, and gives how many fit in memory at once.
    pub fn admit(
        &mut self,
        parts: &[&Part<'_>],
        needs: &[Needs],
        warn: impl Fn(String),
    ) -> Result<usize> {
        let total: Needs = needs.iter().sum();
        let check = |subject, resource, range: fn(&Needs) -> [f64; 2], limit: Limit| {
            let [least, most] = range(&total);
            let each = parts.iter().zip(needs);
            let largest = each.max_by_key(|it| range(it.1)[1] as u128);
            let Some((Part { table, .. }, _)) = largest.filter(|_| most > limit.bytes) else {
                return Ok(());
            };
            let rows = table
                .known_rows()?
                .map(|rows| format!(" has {} rows", with_commas(rows)));
            let [from, to, bytes] = [least, most, limit.bytes].map(byte_size);
            let message = format!(
                "{}{}: {subject} needs from {from} to {to} of {resource}, and the limit is the {bytes} that {}",
                table.context(),
                rows.unwrap_or_default(),
                limit.source
            );
            ensure!(least <= limit.bytes, message);
            warn(message);
            Ok(())
        };
        let disk = Limit {
            bytes: self.disk,
            source: "is free",
        };
        check("the run", "disk", |it| [it.least_disk(), it.disk], disk)?;
        check(
            "one part",
            "memory",
            |it| [it.least_memory, it.memory],
            self.memory,
        )?;
        self.disk -= total.least_disk();
        Ok((self.memory.bytes / total.memory) as usize)
    }
}
