//! Cutting a table's variants into jobs, by size.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;

use crate::census::{Census, DependsOn, Job};
use crate::populations::LEAST_COST;

/// The jobs, by size and then by variant. The sizes up to `last_alone` have a job each, even where
/// sizes go together.
pub fn cut(uncut: &[Job], census: &Census, last_alone: Option<u32>) -> Result<Arc<[Job]>> {
    let mut jobs = Vec::new();
    for job in uncut {
        let sizes = job.population.sizes();
        let Some(sizes) = sizes.filter(|_| !census.depends_on.is_all_sizes()) else {
            jobs.push(job.clone());
            continue;
        };
        let mut run_start = *sizes.start();
        let mut run_rows = 0;
        for size in sizes.clone() {
            if !is_cut_into_runs(job, census) || Some(size) <= last_alone {
                jobs.push(of_one_size(job, census, size));
                run_start = size + 1;
                continue;
            }
            run_rows += of_sizes(job, size..=size).count()?;
            if run_rows >= u128::from(LEAST_COST) || size == *sizes.end() {
                jobs.push(Job {
                    is_run_of_sizes: true,
                    ..of_sizes(job, run_start..=size)
                });
                run_start = size + 1;
                run_rows = 0;
            }
        }
    }
    jobs.sort_by_key(|job| (job.size(), job.variant));
    Ok(jobs.into())
}

pub(super) fn is_cut_into_runs(job: &Job, census: &Census) -> bool {
    census.facts.is_some() && job.population.has_sizes_that_go_together()
}

fn of_sizes(job: &Job, sizes: RangeInclusive<u32>) -> Job {
    let population = job.population.of_sizes(sizes);
    Job {
        population: population.expect("a population with sizes can be cut by size"),
        ..job.clone()
    }
}

pub(super) fn of_one_size(job: &Job, census: &Census, size: u32) -> Job {
    let first = job.population.sizes().map_or(size, |sizes| *sizes.start());
    let has_earlier = census.depends_on == DependsOn::SizesSoFar && size > first;
    let earlier = has_earlier.then(|| job.population.of_sizes(first..=size - 1));
    Job {
        earlier: earlier.flatten(),
        ..of_sizes(job, size..=size)
    }
}
