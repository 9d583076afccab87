//! What a run would need, and whether this machine has it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::Plan;
use crate::store::Dataset;

/// The Parquet writer's buffers, for each part in progress.
const WRITER_MEMORY: f64 = 40e6;
/// A part's footer and its entry in the manifest.
const PART_OVERHEAD: f64 = 4e3;

/// The estimated size of one table.
pub struct Needs {
    pub rows: u128,
    pub exact: bool,
    pub disk: f64,
    /// The memory of its largest part in progress.
    pub memory: f64,
}

impl Plan {
    /// One estimate for each table.
    pub fn needs(&self) -> Result<Vec<Needs>> {
        let table_needs = |table: &super::Table| {
            let estimates = table.estimates()?;
            Ok(Needs {
                rows: estimates.iter().fold(0, |rows, estimate| rows.saturating_add(estimate.rows)),
                exact: estimates.iter().all(|estimate| estimate.exact),
                disk: estimates
                    .iter()
                    .map(|estimate| PART_OVERHEAD + estimate.rows as f64 * estimate.bytes_per_row)
                    .sum(),
                memory: WRITER_MEMORY + estimates.iter().map(|estimate| estimate.memory).fold(0.0, f64::max),
            })
        };
        self.tables.par_iter().map(table_needs).collect::<Vec<_>>().into_iter().collect()
    }
}

/// The free disk and memory, in bytes.
pub struct Machine {
    disk: f64,
    memory: f64,
}

impl Machine {
    pub fn measure(out: &Path) -> Result<Machine> {
        let data = std::path::absolute(out.join("data"))?;
        let existing = data.ancestors().find(|folder| folder.exists()).unwrap_or(&data);
        let disk = fs4::available_space(existing)
            .with_context(|| format!("cannot measure the free space in {}", existing.display()))?;
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
        let slurm = std::env::var("SLURM_MEM_PER_NODE")
            .ok()
            .and_then(|megabytes| megabytes.parse::<u64>().ok()?.checked_mul(1 << 20));
        let limits = [Some(system.available_memory()), container, slurm].into_iter().flatten();
        Ok(Machine {
            disk: disk as f64,
            memory: limits.filter(|&bytes| bytes > 0).min().map_or(f64::INFINITY, |bytes| bytes as f64),
        })
    }

    /// Refuses a plan that does not fit, or sets its disk aside. Returns how many parts fit in memory at once.
    pub fn admit(&mut self, plan: &Plan, needs: &[Needs], dataset: &Dataset, shards: usize) -> Result<usize> {
        let describe = |measure: fn(&Needs) -> f64| {
            let (table, needs) = plan
                .tables
                .iter()
                .zip(needs)
                .max_by(|a, b| measure(a.1).total_cmp(&measure(b.1)))
                .expect("a plan has a table");
            format!("{} has {}{} rows", table.context(), if needs.exact { "" } else { "about " }, grouped(needs.rows))
        };
        let disk =
            (needs.iter().map(|needs| needs.disk).sum::<f64>() - dataset.bytes()? as f64).max(0.0) / shards as f64;
        ensure!(
            disk <= self.disk,
            "{}: the run needs about {} of disk, and the limit is the {} that is free",
            describe(|needs| needs.disk),
            amount(disk),
            amount(self.disk)
        );
        let memory = needs.iter().map(|needs| needs.memory).fold(0.0, f64::max);
        ensure!(
            memory <= self.memory,
            "{}: one part needs about {} of memory, and the limit is the {} that is free",
            describe(|needs| needs.memory),
            amount(memory),
            amount(self.memory)
        );
        self.disk -= disk;
        Ok((self.memory / memory) as usize)
    }
}

/// A count with commas between thousands.
pub fn grouped(count: impl Into<u128>) -> String {
    match count.into() {
        u128::MAX => "more than 10^38".to_owned(),
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// Bytes in the nearest decimal unit.
pub fn amount(bytes: f64) -> String {
    let units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
    let power = (bytes.max(1.0).log10() / 3.0) as usize;
    units
        .get(power)
        .map_or_else(|| format!("{bytes:.1e} B"), |unit| format!("{:.1} {unit}", bytes / 1000f64.powi(power as i32)))
}
