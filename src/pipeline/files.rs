//! Finding a pipeline's files: built in, on disk, or recorded in a dataset.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use include_dir::{Dir, include_dir};

use super::named::Origin;
use super::{identity, read_manifest};
use crate::input::{Document, Source, find_named};
use crate::rule_files::is_rule_file;
use crate::store::{DataError, Dataset};

static EMBEDDED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/pipelines");

pub const ESSAYS: [&str; 3] = ["cancelling", "sums", "quotient"];
pub const BUILT_IN: [&str; 7] = [
    "cancelling",
    "sums",
    "quotient",
    "atlas",
    "literature",
    "literature-scripts",
    "discoveries",
];

pub struct Files {
    pub name: String,
    pub pipeline: Document,
    pub origin: Origin,
    /// Each SQL file with its stem, in order of name.
    pub queries: Vec<(String, Source)>,
    pub claims: Option<Document>,
    /// What a manifest calls this pipeline, if that is known.
    pub identity: Option<String>,
    /// The dataset's folder, if only the tables are known, from its manifest.
    pub recorded: Option<PathBuf>,
}

/// Whether a name can be a file or folder inside the output folder, and no other place.
pub fn is_safe_name(name: &str) -> bool {
    !name.is_empty()
        && name.len() <= 200
        && !name.starts_with('.')
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_-. +()".contains(c))
}

impl Files {
    /// `argument` is a path to a manifest or a pipeline, a built-in name, or the name of a dataset
    /// in `out`.
    pub fn locate(argument: &str, out: &Path) -> Result<Files> {
        let path = Path::new(argument);
        let is_built_in = BUILT_IN.contains(&argument);
        let extension = path.extension().unwrap_or_default();
        let is_toml = extension.eq_ignore_ascii_case("toml");
        let beside = ["", "pipelines/"].map(|folder| format!("{folder}{argument}.toml"));
        let beside = beside.into_iter().find(|path| Path::new(path).is_file());
        if path.ends_with("datapackage.json") {
            let folder = std::path::absolute(path)?.with_file_name("");
            Files::recorded(&Dataset::at(identity::resolved(&folder)?))
        } else if is_toml || path.is_file() && !is_built_in {
            Files::on_disk(path, out)
        } else if let Some(path) = beside {
            Files::on_disk(Path::new(&path), out)
        } else if is_built_in {
            Files::built_in(argument)
        } else if is_safe_name(argument) && Dataset::new(out, argument).manifest_path().is_file() {
            Files::recorded(&Dataset::new(out, argument))
        } else if Dataset::at(path.to_owned()).manifest_path().is_file() {
            Files::recorded(&Dataset::at(identity::resolved(&std::path::absolute(
                path,
            )?)?))
        } else {
            let unknown = find_named(BUILT_IN.map(|name| (name, ())), argument, "pipeline", "")
                .err()
                .unwrap_or_default();
            Err(anyhow!("{unknown} (or give the path of a TOML file)"))
        }
    }

    pub fn built_in(name: &str) -> Result<Files> {
        let source = |file: &include_dir::File<'_>| {
            let path = format!("pipelines/{}", file.path().display());
            Source::from_reader(&path, file.contents())
        };
        let pipeline = EMBEDDED
            .get_file(format!("{name}.toml"))
            .context("a built-in pipeline is missing")?;
        let others = EMBEDDED.get_dir(name).into_iter().flat_map(Dir::files);
        let others = others.map(source).collect::<Result<_>>()?;
        Ok(Files {
            identity: Some(format!("the built-in {name}")),
            ..Files::gather(name, source(pipeline)?, Origin::BuiltIn, others)?
        })
    }

    fn on_disk(path: &Path, out: &Path) -> Result<Files> {
        let pipeline = Source::read(path)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        ensure!(
            is_safe_name(&name),
            "{}: a pipeline is named by its file, and may use letters, digits, spaces and _-.+(), but no leading dot",
            path.display()
        );
        let folder = path.with_extension("");
        let mut others = Vec::new();
        if folder.is_dir() {
            let unreadable = || format!("cannot read the folder {}", folder.display());
            for entry in std::fs::read_dir(&folder).with_context(unreadable)? {
                let entry = entry?;
                let file = entry.file_name().to_string_lossy().to_lowercase();
                if !file.starts_with('.') && (file.ends_with(".sql") || file.ends_with(".toml")) {
                    others.push(Source::read(&entry.path())?);
                }
            }
        }
        let origin = Origin::Folder(path.with_file_name(""));
        Ok(Files {
            identity: Some(identity::of_file(path, out)?),
            ..Files::gather(&name, pipeline, origin, others)?
        })
    }

    pub(super) fn gather(
        name: &str,
        pipeline: Source,
        origin: Origin,
        others: Vec<Source>,
    ) -> Result<Files> {
        let path = pipeline.name.clone();
        let pipeline = Document::new(pipeline)?;
        ensure!(
            !is_rule_file(&pipeline)?,
            "{path}: this is a rule file, where a pipeline is needed; \
             name it as the ruleset of a table, or of `show` or `solve`"
        );
        let mut files = Files {
            name: name.to_owned(),
            pipeline,
            origin,
            queries: Vec::new(),
            claims: None,
            identity: None,
            recorded: None,
        };
        for source in others {
            let path = source.name.clone();
            let stem = Path::new(&path).file_stem().unwrap_or_default();
            let stem = stem.to_string_lossy().into_owned();
            if path.to_lowercase().ends_with(".sql") {
                ensure!(
                    is_safe_name(&stem),
                    "{path}: a query's file name may use letters, digits, spaces and _-.+()"
                );
                files.queries.push((stem, source));
            } else if stem.eq_ignore_ascii_case("claims") {
                files.claims = Some(Document::new(source)?);
            } else {
                // Passing over a misspelt file would leave its claims unchecked.
                ensure!(
                    is_rule_file(&Document::new(source)?)?,
                    "{path}: the only TOML file in a pipeline's folder is claims.toml, apart from rule files"
                );
            }
        }
        files.queries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(files)
    }

    fn recorded(dataset: &Dataset) -> Result<Files> {
        let path = dataset.manifest_path().display().to_string();
        let damaged = || format!("{path} is missing or damaged; run its pipeline again");
        let manifest = read_manifest(dataset)?.ok_or_else(|| DataError(damaged()))?;
        let unreadable = || format!("{path}: the plan cannot be read");
        let mut table: toml::Table =
            serde_json::from_value(manifest.plan).with_context(unreadable)?;
        let texts = table.remove("files").map(toml::Value::try_into).transpose();
        let origin = Origin::Recorded(texts.with_context(unreadable)?.unwrap_or_default());
        let name = dataset.root().file_name().unwrap_or_default();
        Ok(Files {
            name: name.to_string_lossy().into_owned(),
            pipeline: Document::generated(&path, &table)?,
            origin,
            queries: Vec::new(),
            claims: None,
            identity: manifest.pipeline,
            recorded: Some(dataset.root().to_owned()),
        })
    }
}
