//! Rechecking every certificate of a dataset.

use anyhow::Result;
use rayon::prelude::*;

use super::{Part, Plan};
use crate::census::Certificates;
use crate::store::{DataError, Dataset, StoredRows};

impl Plan {
    /// Gives their number, or `None` if no table has any.
    pub fn recheck_certificates(&self, dataset: &Dataset) -> Result<Option<usize>> {
        // For each chunk, its part of each table that holds certificates.
        let mut chunks: Vec<(Certificates, Vec<Part<'_>>)> = Vec::new();
        for (place, table) in self.tables.iter().enumerate() {
            let Some(certificates) = table.census.certificates.filter(|_| table.output == 0) else {
                continue;
            };
            for job in table.jobs.iter() {
                let first = chunks.len();
                let own = table.parts_of(job)?.into_iter();
                chunks.extend(own.map(|part| (certificates, vec![part])));
                for companion in &self.tables[place + 1..place + certificates.tables] {
                    for (chunk, part) in chunks[first..].iter_mut().zip(companion.parts_of(job)?) {
                        chunk.1.push(part);
                    }
                }
            }
        }
        if chunks.is_empty() {
            return Ok(None);
        }
        let bar = crate::progress::bar(&self.name, chunks.len() as u64);
        let counts = chunks
            .par_iter()
            .with_max_len(1)
            .map(|(certificates, parts)| {
                recheck(dataset, *certificates, parts).inspect(|_| bar.inc(1))
            });
        counts.sum::<Result<usize>>().map(Some)
    }
}

fn recheck(dataset: &Dataset, certificates: Certificates, parts: &[Part<'_>]) -> Result<usize> {
    let open = |part: &Part<'_>| StoredRows::open(&dataset.path(&part.id));
    let mut tables = parts.iter().map(open).collect::<Result<Vec<_>>>()?;
    let own = &parts[0];
    let count = (certificates.recheck)(own.job, &own.chunk, &mut tables);
    count.map_err(|error| {
        let path = dataset.path(&own.id);
        let blame = super::verify::AT_FAULT;
        DataError(format!("{}: {error:#}. {blame}", path.display())).into()
    })
}
