//! What a manifest calls its pipeline, so that two of one name do not take turns at a dataset.

use std::io;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use crate::store::digest;

/// The path of a pipeline file from the folder that holds `data/`. A digest stands for any folders
/// outside that one, since a manifest may be published.
pub(super) fn of_file(file: &Path, out: &Path) -> Result<String> {
    let unreadable = || format!("cannot find the folder of {}", file.display());
    let folder = resolved(&path::absolute(file)?.with_file_name("")).with_context(unreadable)?;
    let base = resolved(&path::absolute(out)?.join("data"))?.with_file_name("");
    let (from, to) = (Vec::from_iter(&base), Vec::from_iter(&folder));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let mut down = String::from_iter(to[shared..].iter().map(|it| format!("{}/", it.display())));
    if shared < from.len() && !down.is_empty() {
        down = format!("{}/", digest(&down));
    }
    let name = file.file_name().unwrap_or_default().display();
    Ok(format!("{}{down}{name}", "../".repeat(from.len() - shared)))
}

/// An absolute path with its links followed, as far as it exists.
pub(super) fn resolved(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Err(_), Some(parent), Some(name)) => Ok(resolved(parent)?.join(name)),
        (Err(_), Some(parent), None) => Ok(resolved(parent)?.with_file_name("")),
        (found, ..) => found,
    }
}
