//! Parts that the plan no longer names. They wait in a folder of their own, under names that no
//! `*.parquet` matches.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::dataset::files_in;
use super::part::{Condition, copy_resealed, inspect_as};
use super::temporary::names_in;
use super::{Dataset, PartId, PartRecord, remove_file};

const FOLDER: &str = ".set-aside";
const EXTENSION: &str = "aside";

impl Dataset {
    pub fn aside_folder(&self) -> PathBuf {
        self.root().join(FOLDER)
    }

    pub fn aside_path(&self, part: &PartId) -> PathBuf {
        let folder = self.aside_folder().join(&part.table);
        folder.join(&part.file).with_extension(EXTENSION)
    }

    /// The parts that are set aside, under the names that they had.
    pub fn parts_aside(&self) -> Result<Vec<PartId>> {
        let part = |PartId { table, file }| {
            let stem = file.strip_suffix(EXTENSION)?;
            let file = format!("{stem}parquet");
            (stem.starts_with("part-") && stem.ends_with('.')).then_some(PartId { table, file })
        };
        let files = files_in(&self.aside_folder())?;
        Ok(files.into_iter().filter_map(part).collect())
    }

    /// Moves a part out of its table. Another shard may have done so already.
    pub fn set_aside(&self, part: &PartId) -> Result<()> {
        let path = self.path(part);
        let moved = fs::create_dir_all(self.aside_folder().join(&part.table))
            .and_then(|()| fs::rename(&path, self.aside_path(part)));
        match moved {
            Err(error) if error.kind() == ErrorKind::NotFound && !path.exists() => Ok(()),
            other => other.with_context(|| format!("cannot set {} aside", path.display())),
        }
    }

    /// Makes a part that was set aside the part `wanted`, which has the same rows. `None` if it is
    /// damaged or gone.
    pub fn take_back(&self, aside: &PartId, wanted: &PartId) -> Result<Option<PartRecord>> {
        let source = self.aside_path(aside);
        let target = self.path(wanted);
        let sealed_as = self.path(aside);
        let Ok(Condition::Intact(record)) = inspect_as(&source, &sealed_as) else {
            return Ok(None);
        };
        let taken = if aside == wanted {
            fs::rename(&source, &target)
                .map(|()| record)
                .map_err(anyhow::Error::from)
        } else {
            copy_resealed(&source, &sealed_as, &target, record.rows, self.root())
        };
        if taken.is_err() && !source.exists() {
            return Ok(None);
        }
        let record = taken.with_context(|| format!("cannot write {}", target.display()))?;
        remove_file(&source)?;
        Ok(Some(record))
    }

    /// Removes the folders that setting aside has emptied, except those of the `planned` tables. No
    /// shard may be at work.
    pub fn remove_emptied_folders(&self, planned: &[&str]) -> Result<()> {
        // A folder that is not empty stays.
        for table in names_in(&self.aside_folder())? {
            if !planned.contains(&table.as_str()) {
                _ = fs::remove_dir(self.root().join(&table));
            }
            _ = fs::remove_dir(self.aside_folder().join(&table));
        }
        _ = fs::remove_dir(self.aside_folder());
        Ok(())
    }
}
