//! The folder of one pipeline's data: its lock, and what lies in it.

use std::collections::HashSet;
use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::part::{Condition, hex, inspect};
use super::{Manifest, PartRecord};

const TEMPORARY_PREFIX: &str = ".cgt-census-";
const TEMPORARY_SUFFIX: &str = ".tmp";
/// Tells this process's temporary files from those of other shards, on any node.
static OWN_PREFIX: LazyLock<String> =
    LazyLock::new(|| format!("{TEMPORARY_PREFIX}{:016x}-", fastrand::u64(..)));

/// Where a part lies within a dataset.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartId {
    pub table: String,
    pub file: String,
}

impl PartId {
    /// The name ends in a digest of `definition`, all that the rows depend on, so a stale part
    /// never has a current name.
    pub fn new(table: &str, size: u32, variant: usize, index: usize, definition: &str) -> PartId {
        let digest = digest(definition);
        PartId {
            table: table.to_owned(),
            file: format!("part-s{size:04}-v{variant:02}-{index:06}-{digest}.parquet"),
        }
    }

    /// The largest size in it, if it has a part's name.
    pub fn size(&self) -> Option<u32> {
        let (size, _) = self.file.strip_prefix("part-s")?.split_once('-')?;
        size.parse().ok()
    }

    /// The name without the table and the variant's place. Parts that agree in this have the same
    /// rows.
    pub fn content(&self) -> String {
        self.file
            .split('-')
            .filter(|word| !word.starts_with('v'))
            .collect::<Vec<_>>()
            .join("-")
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

/// Who may use a dataset at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Beside other readers and shards; nothing is created.
    Read,
    /// Beside other shards and readers.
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

/// The files of a dataset that its plan does not name.
#[derive(Default)]
pub struct Survey {
    /// Parts that this program wrote for another plan.
    pub stale: Vec<PartId>,
    /// Other files in a planned table's folder, which a reader of the folder would count.
    pub foreign: Vec<PartId>,
    /// Hidden files there that `*.parquet` matches, such as those that macOS adds to a copy.
    pub sidecars: Vec<PartId>,
    /// The other visible files there, which `*.parquet` does not match.
    pub strays: Vec<PartId>,
}

#[derive(Clone)]
pub struct Dataset {
    root: PathBuf,
}

impl Dataset {
    pub fn new(out: &Path, pipeline: &str) -> Dataset {
        Dataset::at(
            out.strip_prefix(".")
                .unwrap_or(out)
                .join("data")
                .join(pipeline),
        )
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

    pub fn manifest(&self) -> Result<Option<Manifest>> {
        Manifest::read(&self.manifest_path())
    }

    /// The files that are set aside, are in any table's folder, or are named by the manifest.
    pub fn known_files(&self) -> Result<Vec<PartId>> {
        let id = |table: &str, file: &str| PartId {
            table: table.to_owned(),
            file: file.to_owned(),
        };
        let mut files = self.parts_aside()?;
        for table in names_in(&self.root)? {
            let names = names_in(&self.root.join(&table))?;
            files.extend(names.iter().map(|file| id(&table, file)));
        }
        if let Some(manifest) = self.manifest()? {
            let paths = manifest.parts.keys().filter_map(|it| it.split_once('/'));
            files.extend(paths.map(|(table, file)| id(table, file)));
        }
        Ok(files)
    }

    /// The size of all that the tables' folders hold.
    pub fn bytes(&self) -> Result<u64> {
        let mut bytes = 0;
        for table in names_in(&self.root)?
            .into_iter()
            .map(|table| self.root.join(table))
        {
            bytes += names_in(&table)?
                .iter()
                .filter_map(|file| table.join(file).metadata().ok())
                .map(|file| file.len())
                .sum::<u64>();
        }
        Ok(bytes)
    }

    /// `waiting` is called first if another process is in the way.
    pub fn lock(&self, access: Access, waiting: impl FnOnce()) -> Result<Lock> {
        let path = self.root.join(".lock");
        let file = match access {
            Access::Read => File::open(&path).ok(),
            _ => Some(
                File::options()
                    .read(true)
                    .append(true)
                    .create(true)
                    .open(&path)
                    .with_context(|| format!("cannot write {}", path.display()))?,
            ),
        };
        let Some(file) = file else {
            return Ok(Lock(None));
        };
        let exclusive = access == Access::Exclusive;
        match if exclusive {
            file.try_lock()
        } else {
            file.try_lock_shared()
        } {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                waiting();
                if exclusive {
                    file.lock()
                } else {
                    file.lock_shared()
                }
                .with_context(|| format!("cannot lock {}", path.display()))?;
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
        probe
            .map(drop)
            .with_context(|| format!("cannot write to the folder {}", folder.display()))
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

    /// Removes the unfinished parts of this process, which is about to end.
    pub fn discard_unfinished(&self) -> Result<()> {
        remove_temporaries(&self.root, &OWN_PREFIX)
    }

    pub fn remove_file(path: &Path) -> Result<()> {
        match fs::remove_file(path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(error).with_context(|| format!("cannot remove {}", path.display()))
            }
            _ => Ok(()),
        }
    }

    /// For each part: its record, or a word for what is wrong with it.
    pub fn inspect(&self, parts: &[&PartId]) -> Result<Vec<Result<PartRecord, &'static str>>> {
        let one = |part: &&PartId| {
            let path = self.path(part);
            Ok(
                match path
                    .is_file()
                    .then(|| inspect(&path))
                    .transpose()
                    .with_context(|| format!("cannot read {}", path.display()))?
                {
                    None => Err("missing"),
                    Some(Condition::Unsealed) => Err("truncated or replaced"),
                    Some(Condition::Altered) => Err("damaged (its checksum does not match)"),
                    Some(Condition::Intact(record)) => Ok(record),
                },
            )
        };
        parts.par_iter().map(one).collect()
    }

    /// Finds the files beside the `planned` parts. A file is ours only if its own seal or the
    /// manifest says so.
    pub fn survey(&self, planned: &[&PartId], manifest: Option<&Manifest>) -> Result<Survey> {
        let tables: HashSet<&str> = planned.iter().map(|part| part.table.as_str()).collect();
        let planned: HashSet<&PartId> = planned.iter().copied().collect();
        let is_ours = |part: &PartId| {
            manifest.is_some_and(|manifest| manifest.parts.contains_key(&part.to_string()))
                || matches!(
                    inspect(&self.path(part)),
                    Ok(Condition::Intact(_) | Condition::Altered)
                )
        };
        let mut survey = Survey::default();
        for table in names_in(&self.root)? {
            let files = names_in(&self.root.join(&table))?
                .into_iter()
                .map(|file| PartId {
                    table: table.clone(),
                    file,
                });
            for part in files.filter(|part| !planned.contains(part)) {
                let is_parquet = part.file.to_lowercase().contains(".parquet");
                let list = match part.file.starts_with('.') {
                    false if is_parquet && is_ours(&part) => &mut survey.stale,
                    _ if !tables.contains(table.as_str()) || !self.path(&part).exists() => continue,
                    false if is_parquet => &mut survey.foreign,
                    false => &mut survey.strays,
                    true if part.file.ends_with(".parquet") => &mut survey.sidecars,
                    true => continue,
                };
                list.push(part);
            }
        }
        Ok(survey)
    }
}

fn remove_temporaries(folder: &Path, prefix: &str) -> Result<()> {
    let is_meant = |name: &&String| name.starts_with(prefix) && name.ends_with(TEMPORARY_SUFFIX);
    names_in(folder)?
        .iter()
        .filter(is_meant)
        .try_for_each(|name| Dataset::remove_file(&folder.join(name)))
}

/// The names in a folder, sorted; none if it is not a folder.
pub(super) fn names_in(folder: &Path) -> Result<Vec<String>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let names = fs::read_dir(folder).and_then(|entries| {
        entries
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect()
    });
    let mut names: Vec<String> =
        names.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    names.sort();
    Ok(names)
}

pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // The usual permissions, which the umask then narrows: colleagues may need to read the data.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder
        .prefix(&*OWN_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .tempfile_in(if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        })
}
