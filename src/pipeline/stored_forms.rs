//! Fitting a plan to the parts that an earlier release stored, so that they are kept.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use super::jobs::{cut, is_cut_into_runs, of_one_size};
use super::{Part, Plan, Table};
use crate::census::Census;
use crate::store::{Dataset, PartId};

/// What a dataset has, in its tables or set aside.
struct Stored {
    contents: HashSet<String>,
    sizes: BTreeSet<u32>,
}

impl Plan {
    pub fn keep_stored_forms(&mut self, dataset: &Dataset) -> Result<()> {
        let has_runs = |table: &Table| is_cut_into_runs(&table.uncut[0], table.census);
        let has_changed = |table: &Table| has_runs(table) || table.census.earlier_form.is_some();
        if !self.tables.iter().any(has_changed) {
            return Ok(());
        }
        let files = dataset.known_files()?;
        let stored = Stored {
            contents: files.iter().map(PartId::content).collect(),
            sizes: files.iter().filter_map(PartId::size).collect(),
        };
        for table in &mut self.tables {
            if let Some(earlier_form) = table.census.earlier_form {
                let earlier = in_form(table, earlier_form)?;
                if stored.has_all_of(&earlier)? {
                    *table = earlier;
                }
            } else if has_runs(table)
                && let Some(last) = stored.last_size_alone(table)?
            {
                table.jobs = cut(&table.uncut, table.census, Some(last))?;
            }
        }
        Ok(())
    }
}

fn in_form(table: &Table, census: &'static Census) -> Result<Table> {
    let jobs = cut(&table.uncut, census, None)?;
    let layout = census.shape.layouts(&jobs[0]).swap_remove(table.output);
    Ok(Table {
        census,
        fields: layout.fields,
        jobs,
        ..table.clone()
    })
}

impl Stored {
    fn has(&self, part: &Part<'_>) -> bool {
        self.contents.contains(&part.id.content())
    }

    fn has_all_of(&self, table: &Table) -> Result<bool> {
        for job in table.jobs.iter() {
            if !table.parts_of(job)?.iter().all(|part| self.has(part)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A table of heaps once had a part for each size. This is the last size that is stored so.
    fn last_size_alone(&self, table: &Table) -> Result<Option<u32>> {
        for &size in self.sizes.iter().rev() {
            for job in &table.uncut {
                if !job.population.sizes().is_some_and(|it| it.contains(&size)) {
                    continue;
                }
                let alone = of_one_size(job, table.census, size);
                if table.parts_of(&alone)?.iter().any(|part| self.has(part)) {
                    return Ok(Some(size));
                }
            }
        }
        Ok(None)
    }
}
