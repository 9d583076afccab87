//! `datapackage.json`: a Frictionless data package with one resource for each part.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{DataError, Field, PartId, PartRecord};

/// The version of the layout on disk. `docs/datasets.md` describes it.
const FORMAT: u64 = 1;

/// A table as the manifest describes it.
pub struct TableRecord<'a> {
    pub name: &'a str,
    pub row: &'a str,
    pub fields: &'a [Field],
}

/// What is read back from a manifest.
pub struct Manifest {
    /// The `tables` of the pipeline file that made the dataset, and the `files` that they name.
    pub plan: Value,
    /// Each part, by its path within the dataset.
    pub parts: BTreeMap<String, PartRecord>,
    /// The rows of each table.
    pub rows: BTreeMap<String, u64>,
}

#[derive(Deserialize)]
struct Stored {
    plan: Value,
    tables: Vec<Summary>,
    resources: Vec<Resource>,
}

#[derive(Deserialize)]
struct Summary {
    name: String,
    rows: u64,
}

#[derive(Deserialize)]
struct Resource {
    path: String,
    rows: u64,
    bytes: u64,
    hash: String,
}

impl Manifest {
    /// Reads a manifest; `None` if it is absent or damaged. One of a newer format, or another
    /// program's, is an error.
    pub fn read(path: &Path) -> Result<Option<Manifest>> {
        let bytes = match std::fs::read(path) {
            Err(error)
                if matches!(
                    error.kind(),
                    std::io::ErrorKind::NotFound | std::io::ErrorKind::NotADirectory
                ) =>
            {
                return Ok(None);
            }
            other => other.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let Ok(json) = serde_json::from_slice::<Value>(&bytes) else {
            return Ok(None);
        };
        match json["format_version"].as_u64() {
            Some(version) if version > FORMAT => bail!(DataError(format!(
                "{}: this dataset has format version {version}, from a newer cgt-census; this one reads up to version {FORMAT}. Upgrade cgt-census, or choose another --out",
                path.display()
            ))),
            None if json["generator"] != "cgt-census" => {
                bail!(
                    "{}: cgt-census did not write this file; move it, or choose another --out",
                    path.display()
                )
            }
            _ => {}
        }
        let part = |Resource {
                        path,
                        rows,
                        bytes,
                        hash,
                    }| {
            (
                path,
                PartRecord {
                    rows,
                    bytes,
                    sha256: hash.trim_start_matches("sha256:").to_owned(),
                },
            )
        };
        Ok(serde_json::from_value::<Stored>(json)
            .ok()
            .map(|stored| Manifest {
                plan: stored.plan,
                parts: stored.resources.into_iter().map(part).collect(),
                rows: stored
                    .tables
                    .into_iter()
                    .map(|table| (table.name, table.rows))
                    .collect(),
            }))
    }

    /// The text of the manifest of a complete dataset.
    pub fn text(
        name: &str,
        plan: &Value,
        tables: &[TableRecord<'_>],
        parts: &[(PartId, PartRecord)],
    ) -> String {
        let mut summaries = Vec::new();
        let mut resources = Vec::new();
        for table in tables {
            let fields = |described: bool| -> Vec<Value> {
                let field = |field: &Field| match described {
                    true => {
                        json!({"name": field.name, "type": field.kind.name(), "description": field.meaning})
                    }
                    false => json!({"name": field.name, "type": field.kind.name()}),
                };
                table.fields.iter().map(field).collect()
            };
            let own = || parts.iter().filter(|(id, _)| id.table == table.name);
            summaries.push(json!({
                "name": table.name,
                "description": format!("One row for each {}.", table.row),
                "rows": own().map(|(_, record)| record.rows).sum::<u64>(),
                "parts": own().count(),
                "schema": {"fields": fields(true)},
            }));
            resources.extend(own().enumerate().map(|(index, (id, record))| {
                json!({
                    "name": package_name(&format!("{}.{}", id.table, id.file.trim_end_matches(".parquet"))),
                    "table": id.table,
                    "path": id.to_string(),
                    "format": "parquet",
                    "rows": record.rows,
                    "bytes": record.bytes,
                    "hash": format!("sha256:{}", record.sha256),
                    "schema": {"fields": fields(index == 0)},
                })
            }));
        }
        let package = json!({
            "name": package_name(name),
            "generator": "cgt-census",
            "format_version": FORMAT,
            "plan": plan,
            "tables": summaries,
            "resources": resources,
        });
        format!("{package:#}\n")
    }
}

/// Frictionless allows only these characters in a name.
fn package_name(name: &str) -> String {
    name.chars()
        .map(|c| {
            if c.is_ascii_alphanumeric() || "._-".contains(c) {
                c.to_ascii_lowercase()
            } else {
                '-'
            }
        })
        .collect()
}
