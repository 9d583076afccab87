//! The folder of one pipeline's data: its lock, and what lies in it.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::PartRecord;
use super::part::{Condition, hex, inspect};
use super::temporary::{
    OWN_FOLDERS, OWN_PREFIX, TEMPORARY_PREFIX, names_in, remove_temporaries, temporary_file,
};

/// Where a part lies within a dataset.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct PartId {
    pub table: String,
    pub file: String,
}

impl From<PartId> for String {
    fn from(part: PartId) -> String {
        part.to_string()
    }
}

/// A manifest may come from anyone, so its paths must not lead out of the dataset.
impl TryFrom<String> for PartId {
    type Error = &'static str;

    fn try_from(path: String) -> Result<PartId, Self::Error> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
        let is_plain = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(is_allowed)
        };
        match path.split_once('/') {
            Some((table, file)) if is_plain(table) && is_plain(file) => Ok(PartId {
                table: table.to_owned(),
                file: file.to_owned(),
            }),
            _ => Err("expected TABLE/FILE"),
        }
    }
}

/// Twelve hexadecimal digits that stand for a text.
pub fn digest(text: &str) -> String {
    hex(&Sha256::digest(text)[..6])
}

impl fmt::Display for PartId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.table, self.file)
    }
}

/// Who may write to a dataset at the same time. Readers take no lock: the manifest changes in one
/// step, and a part that it lists may be moved, but never changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Beside other shards.
    Shard,
    Exclusive,
}

/// Holds a dataset until it is dropped, unless the file system has no locks.
pub struct Lock(Option<File>);

impl Lock {
    pub fn is_held(&self) -> bool {
        self.0.is_some()
    }
}

/// A file in a table's folder that is not one of the table's parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extra {
    /// A part that this program wrote for another plan.
    Stale,
    /// Any other that a reader of the folder would count.
    Foreign,
    /// A hidden one that `*.parquet` matches, such as those that macOS adds to a copy.
    Sidecar,
    /// A visible one that `*.parquet` does not match.
    Stray,
}

#[derive(Clone)]
pub struct Dataset {
    root: PathBuf,
}

impl Dataset {
    pub fn new(out: &Path, pipeline: &str) -> Dataset {
        let out = out.strip_prefix(".").unwrap_or(out);
        Dataset::at(out.join("data").join(pipeline))
    }

    pub fn at(root: PathBuf) -> Dataset {
        Dataset { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, part: &PartId) -> PathBuf {
        self.root.join(&part.table).join(&part.file)
    }

    pub fn manifest_path(&self) -> PathBuf {
        self.root.join("datapackage.json")
    }

    /// The files in the tables' folders.
    pub fn files(&self) -> Result<Vec<PartId>> {
        files_in(&self.root)
    }

    /// The size of all those.
    pub fn bytes(&self) -> Result<u64> {
        let size = |file: &PartId| self.path(file).metadata().map_or(0, |it| it.len());
        Ok(self.files()?.iter().map(size).sum())
    }

    /// `waiting` is called first if another process is in the way.
    pub fn lock(&self, access: Access, waiting: impl FnOnce()) -> Result<Lock> {
        let path = self.root.join(".lock");
        let mut options = File::options();
        let file = options.read(true).append(true).create(true).open(&path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        let attempt = match access {
            Access::Exclusive => file.try_lock(),
            Access::Shard => file.try_lock_shared(),
        };
        match attempt {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                waiting();
                let locked = match access {
                    Access::Exclusive => file.lock(),
                    Access::Shard => file.lock_shared(),
                };
                locked.with_context(|| format!("cannot lock {}", path.display()))?;
            }
            // Some cluster file systems have no locks. Parts stay safe there, since each appears by
            // one rename.
            Err(TryLockError::Error(_)) => return Ok(Lock(None)),
        }
        Ok(Lock(Some(file)))
    }

    /// Makes a folder if need be, and shows that files can be written in it.
    pub fn prepare_folder(folder: &Path) -> Result<()> {
        let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        probe.with_context(|| format!("cannot write to the folder {}", folder.display()))?;
        Ok(())
    }

    /// Gives a file this content in one step, unless it has it already.
    pub fn replace_file(path: &Path, content: &[u8]) -> Result<()> {
        let write = || {
            let mut file = temporary_file(path.parent().unwrap_or(Path::new(".")))?;
            file.write_all(content)?;
            file.as_file().sync_all()?;
            file.persist(path).map(drop).map_err(|error| error.error)
        };
        if fs::read(path).is_ok_and(|old| old == content) {
            Ok(())
        } else {
            write().with_context(|| format!("cannot write {}", path.display()))
        }
    }

    /// Removes what interrupted writers left in a folder. No other writer may be at work there.
    pub fn sweep_temporaries(folder: &Path) -> Result<()> {
        remove_temporaries(folder, TEMPORARY_PREFIX)
    }

    /// Removes the unfinished files of this process, which is about to end. Whatever cannot be
    /// removed now, the next run removes.
    pub fn discard_unfinished() {
        for folder in OWN_FOLDERS.try_lock().iter().flat_map(|it| it.iter()) {
            _ = remove_temporaries(folder, &OWN_PREFIX);
        }
    }

    /// For each part: its record, or a word for what is wrong with it.
    pub fn inspect(&self, parts: &[&PartId]) -> Result<Vec<Result<PartRecord, &'static str>>> {
        let one = |part: &&PartId| {
            let path = self.path(part);
            if !path.is_file() {
                return Ok(Err("missing"));
            }
            let context = || format!("cannot read {}", path.display());
            Ok(match inspect(&path).with_context(context)? {
                Condition::Unsealed => Err("truncated or replaced"),
                Condition::Altered => Err("damaged (its checksum does not match)"),
                Condition::Intact(record) => Ok(record),
            })
        };
        parts.par_iter().map(one).collect()
    }

    /// What a file is that its table should not have. `None` if it does no harm, or is gone.
    pub fn extra(&self, file: &PartId) -> Option<Extra> {
        let path = self.path(file);
        let is_parquet = file.file.to_lowercase().contains(".parquet");
        match (file.file.starts_with('.'), is_parquet) {
            (true, _) => file.file.ends_with(".parquet").then_some(Extra::Sidecar),
            (false, false) => Some(Extra::Stray),
            (false, true) => match inspect(&path) {
                Ok(Condition::Intact(_) | Condition::Altered) => Some(Extra::Stale),
                _ => path.exists().then_some(Extra::Foreign),
            },
        }
    }
}

/// The files in each folder within a folder.
pub(super) fn files_in(root: &Path) -> Result<Vec<PartId>> {
    let mut files = Vec::new();
    for table in names_in(root)? {
        for file in names_in(&root.join(&table))? {
            let table = table.clone();
            files.push(PartId { table, file });
        }
    }
    Ok(files)
}
