use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::output::Stdout;
use super::project::shell_words;
use crate::pipeline::{BUILT_IN, is_safe_name};

/// Start a pipeline from a commented template, with one query and one claim
#[derive(Args)]
#[command(after_help = "Example:\n  cgt-census new first")]
pub struct New {
    /// Writes NAME.toml and the folder NAME; it may be a path
    name: PathBuf,
}

impl New {
    pub fn execute(self, out: &mut Stdout) -> Result<()> {
        let has_extension = self
            .name
            .extension()
            .is_some_and(|extension| extension == "toml");
        let folder = if has_extension {
            self.name.with_extension("")
        } else {
            self.name
        };
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        ensure!(
            is_safe_name(&name),
            "a pipeline's name may use letters, digits, spaces and _-.+(), but no leading dot"
        );
        ensure!(
            !BUILT_IN.contains(&&*name),
            "\"{name}\" is a built-in pipeline, and would share its data; choose another name"
        );
        let pipeline = folder.with_file_name(format!("{name}.toml"));
        let files: [(&Path, &str); 3] = [
            (&pipeline, include_str!("template/pipeline.toml")),
            (
                &folder.join("by_size.sql"),
                include_str!("template/by_size.sql"),
            ),
            (
                &folder.join("claims.toml"),
                include_str!("template/claims.toml"),
            ),
        ];
        for (path, _) in files {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists already; choose another name",
                path.display()
            );
        }
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        for (path, text) in files {
            std::fs::write(path, text)
                .with_context(|| format!("cannot write {}", path.display()))?;
            out.line(format!("wrote {}", path.display()))?;
        }
        Ok(out.line(format!(
            "Next: cgt-census run {}",
            shell_words(&[pipeline.display().to_string()])
        ))?)
    }
}
