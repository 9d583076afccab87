//! Files that are still being written.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

pub(super) const TEMPORARY_PREFIX: &str = ".cgt-census-";

const TEMPORARY_SUFFIX: &str = ".tmp";

/// Tells this process's temporary files from those of other shards, on any node.
pub(super) static OWN_PREFIX: LazyLock<String> =
    LazyLock::new(|| format!("{TEMPORARY_PREFIX}{:016x}-", fastrand::u64(..)));

/// Where this process has made any.
pub(super) static OWN_FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(super) fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // The usual permissions, which the umask then narrows: colleagues may need to read the data.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = Path::new(".").join(folder);
    if let Ok(mut folders) = OWN_FOLDERS.lock() {
        folders.insert(folder.clone());
    }
    builder
        .prefix(&*OWN_PREFIX)
        .suffix(TEMPORARY_SUFFIX)
        .tempfile_in(folder)
}

pub(super) fn remove_temporaries(folder: &Path, prefix: &str) -> Result<()> {
    for name in names_in(folder)? {
        if name.starts_with(prefix) && name.ends_with(TEMPORARY_SUFFIX) {
            remove_file(&folder.join(name))?;
        }
    }
    Ok(())
}

/// The names in a folder, sorted; none if it is not a folder.
pub(super) fn names_in(folder: &Path) -> Result<Vec<String>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let context = || format!("cannot read the folder {}", folder.display());
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).with_context(context)? {
        let name = entry.with_context(context)?.file_name();
        names.push(name.to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

pub fn remove_file(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}
