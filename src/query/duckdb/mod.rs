//! DuckDB as an engine: its own program, given one statement and leave to read the tables' parts
//! alone.

mod lookups;
mod output;
mod spelling;

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::calls::Calls;
use super::images::BOARD_MACROS;
use super::statement::{has_word, trimmed};
use super::syntax::{quoted_name, quoted_text};
use super::{Answer, ROW_NUMBER, SqlTable};
use crate::store::{Field, Holds};
use lookups::Lookups;
use output::{COLUMNS, NULL, ROWS, VALUE};
use spelling::{quoted_path, type_name};

#[cfg(feature = "python")]
pub use lookups::{TAGGING_MACRO, signature};

pub const HOW_TO_INSTALL: &str =
    "put DuckDB's program, of version 2 or later, on the PATH: pip install duckdb-cli";

/// Earlier versions round some halves the other way, and give null for a division by zero.
const FIRST_MATCHING_VERSION: u32 = 2;

/// No program on the `PATH` starts and has a version that will do.
#[derive(Debug, thiserror::Error)]
#[error("{0}; {HOW_TO_INSTALL}")]
pub struct NoDuckDb(String);

/// One statement, in which a game is only its text.
pub struct DuckDb<'a> {
    pub sql: &'a str,
    pub tables: &'a [SqlTable],
    /// It holds the tables' folders.
    pub folder: Option<&'a Path>,
    pub calls: &'a Calls,
}

pub fn is_installed() -> bool {
    which::which("duckdb").is_ok()
}

impl DuckDb<'_> {
    /// If only the columns are wanted, no row is computed.
    pub fn run(&self, only_columns: bool) -> Result<Answer> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder for DuckDB")?;
        let is_read_view = |it: &&SqlTable| it.view.is_some() && has_word(self.sql, &it.name);
        let views = Vec::from_iter(self.tables.iter().filter(is_read_view));
        let texts = views.iter().filter_map(|view| view.view.as_deref());
        let all_sql = Vec::from_iter(texts.chain([self.sql])).join("\n");
        let mut lookups = Lookups::of(&all_sql, self.tables, self.calls)?;
        loop {
            let mut script =
                lookups.script(scratch.path())? + &self.setup(scratch.path())? + BOARD_MACROS;
            script.extend(views.iter().map(|view| view.definition("")));
            script += &statements(self.sql, only_columns, &lookups.report())?;
            let run = self.start(&script, scratch.path())?;
            let stdout: Rc<[u8]> = run.stdout.into();
            if lookups.learn(&output::misses(stdout.clone())?, run.status.success())? {
                continue;
            }
            if run.status.success() {
                return output::answer(stdout).context("cannot read its output");
            }
            // What follows the first paragraph shows our script, not the user's query.
            let message = String::from_utf8_lossy(&run.stderr);
            let is_kept = |line: &&str| !line.starts_with("-- ") && !line.starts_with("hint: -");
            let lines = message.lines().filter(is_kept);
            let message = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n");
            ensure!(!message.is_empty(), "it ended with {}", run.status);
            bail!(message);
        }
    }

    /// Gives a script to each `duckdb` on the `PATH`, until one is seen to be new enough.
    fn start(&self, script: &str, scratch: &Path) -> Result<Output> {
        let mut input = tempfile::tempfile_in(scratch)?;
        let is_old = format!("split_part(version()[2:], '.', 1)::INT < {FIRST_MATCHING_VERSION}");
        write!(
            input,
            "SELECT version();\nSELECT error('too old') WHERE {is_old};\n{script}"
        )?;
        // An empty file stands in for the user's .duckdbrc, which could change the output.
        let settings = scratch.join("settings.sql");
        std::fs::write(&settings, "")?;
        let mut fault = "DuckDB is not installed".to_owned();
        for program in which::which_all("duckdb").into_iter().flatten() {
            input.rewind()?;
            let output = Command::new(&program)
                .arg("-init")
                .arg(&settings)
                .args(["-batch", "-bail", "-csv", "-noheader", "-nullvalue", NULL])
                .current_dir(self.folder.unwrap_or(scratch))
                .stdin(input.try_clone()?)
                .output();
            let bytes = output.iter().flat_map(|it| &it.stdout);
            let first_line = bytes.take_while(|&&byte| byte >= b' ');
            let version = String::from_iter(first_line.map(|&byte| char::from(byte)));
            let major = version.trim_start_matches('v').split('.').next();
            let program = program.display();
            fault = match major.and_then(|it| it.parse::<u32>().ok()) {
                Some(FIRST_MATCHING_VERSION..) => return Ok(output?),
                Some(_) => format!("{program} is DuckDB {version}, which is too old to be used"),
                None => format!("{program} does not run as DuckDB does"),
            };
        }
        bail!(NoDuckDb(fault))
    }

    /// Shuts out every file but the tables' parts and our own, and every change of a setting. Then makes a view
    /// of each table.
    fn setup(&self, scratch: &Path) -> Result<String> {
        // DuckDB takes `*`, `?` and `[` in a path for a pattern. Within a dataset no name has them.
        let list = |paths: &mut dyn Iterator<Item = &PathBuf>| -> Result<String> {
            let mut quoted = Vec::new();
            for path in paths {
                let short = self.folder.and_then(|it| path.strip_prefix(it).ok());
                quoted.push(quoted_path(short.unwrap_or(path))?);
            }
            Ok(quoted.join(", "))
        };
        let mut script = format!(
            "SET autoinstall_known_extensions = false;\n\
             SET autoload_known_extensions = false;\n\
             SET temp_directory = {};\n\
             SET allowed_directories = [{}];\n\
             SET allowed_paths = [{}];\n\
             SET enable_external_access = false;\n\
             SET lock_configuration = true;\n",
            quoted_path(&scratch.join("spill"))?,
            quoted_path(scratch)?,
            list(&mut self.tables.iter().flat_map(|table| &table.parts))?
        );
        for table in self.tables.iter().filter(|table| table.view.is_none()) {
            let empty = |field: &Field| {
                let name = quoted_name(&field.name);
                format!("NULL::{} AS {name}", type_name(field.kind))
            };
            script += &table.definition(&match table.parts.is_empty() {
                true => format!(
                    "(SELECT {}, 0 AS file_index, 0 AS file_row_number LIMIT 0)",
                    Vec::from_iter(table.fields.iter().map(empty)).join(", ")
                ),
                false => format!(
                    "read_parquet([{}], hive_partitioning = false)",
                    list(&mut table.parts.iter())?
                ),
            });
        }
        Ok(script)
    }
}

impl SqlTable {
    /// The statement that makes it known to DuckDB. A stored table's rows are read from `source`.
    pub fn definition(&self, source: &str) -> String {
        let column = |field: &Field| match quoted_name(&field.name) {
            name if field.holds == Holds::Digits => format!("CAST({name} AS BIGNUM) AS {name}"),
            name => name,
        };
        let mut columns = Vec::from_iter(self.fields.iter().map(column));
        columns.extend(self.is_numbered.then(|| {
            format!("(CAST(file_index AS BIGINT) << 40) + file_row_number AS {ROW_NUMBER}")
        }));
        let stored = format!("SELECT {} FROM {source}", columns.join(", "));
        let select = self.view.as_ref().unwrap_or(&stored);
        format!("CREATE VIEW {} AS {select};\n", quoted_name(&self.name))
    }
}

/// The user's text goes in as a string, to a function that takes nothing but one `SELECT`. `report`
/// is run after it, even if it fails.
fn statements(sql: &str, only_columns: bool, report: &str) -> Result<String> {
    ensure!(!sql.contains('\0'), "the query has a NUL character in it");
    let go_on = if report.is_empty() { "" } else { ".bail off\n" };
    let (mut script, source) = if has_word(sql, "pivot") && !trimmed(sql).contains(';') {
        // That function refuses a PIVOT that finds its own columns. With no semicolon, this too is
        // one subquery.
        let sql = trimmed(sql);
        let table = format!("{go_on}CREATE TEMP TABLE \"#answer\" AS FROM (\n{sql}\n);\n");
        (table, "\"#answer\"".to_owned())
    } else {
        (go_on.to_owned(), format!("query({})", quoted_text(sql)))
    };
    script += &format!("SELECT '{COLUMNS}';\nDESCRIBE FROM {source};\nSELECT '{ROWS}';\n");
    if !only_columns {
        script += &format!("SELECT '{VALUE}' || CAST(COLUMNS(*) AS VARCHAR) FROM {source};\n");
    }
    Ok(script + report)
}
