//! The functions of games in DuckDB's program, which cannot call us.
//!
//! Each is a macro that looks its arguments up in a small table of results. One that is not there
//! is logged, and gives null. The statement is run again, with those results, until it logs nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::output::MISSES;
use super::spelling::{quoted_path, type_name};
use crate::facts::functions::{BETWEEN_ARGUMENTS, GameFunction};
use crate::query::SqlTable;
use crate::query::calls::{Calls, QUIETLY, calls_in};
use crate::query::statement::has_word;
use crate::query::syntax::{quoted_name, quoted_text, same_name};
use crate::store::{Cell, Field, Holds, lookup_bytes};

/// A run stops once it has logged so many calls, each of which takes DuckDB about 200 bytes.
const MOST_LOGGED: u64 = 2_000_000;
/// Each run logs this, to show that logging works.
const PROOF: &str = "game;proof";

/// Makes an argument of a value of any type.
pub const TAGGING_MACRO: &str = "CREATE MACRO \"#tagged\"(x) AS invoke(lambda v: typeof(v) || '::' || CAST(v AS VARCHAR), x);\n";

/// The start of a function's macro, SQL for the key of a call, and the type of its result.
pub fn signature(name: &str, function: &GameFunction) -> (String, String, &'static str) {
    let parameters = &["g", "h"][..function.arguments()];
    let argument = |parameter: &&str| match function.takes_only_games() {
        true => format!("CAST({parameter} AS VARCHAR)"),
        false => format!("\"#tagged\"({parameter})"),
    };
    let key = Vec::from_iter(parameters.iter().map(argument))
        .join(&format!(" || '{BETWEEN_ARGUMENTS}' || "));
    let (name, parameters) = (quoted_name(name), parameters.join(", "));
    let head = format!("CREATE OR REPLACE MACRO {name}({parameters}) AS");
    (head, format!("({key})"), type_name(function.result().kind))
}

pub struct Lookups<'a> {
    /// Each with whether it is only ever a test of a column against a constant.
    functions: BTreeMap<String, (GameFunction, bool)>,
    calls: &'a Calls,
}

impl<'a> Lookups<'a> {
    /// Those that some SQL calls. To save a run, a column that is compared with a constant has its
    /// results found in advance, from the dictionaries of its parts.
    pub fn of(sql: &str, tables: &[SqlTable], calls: &'a Calls) -> Result<Lookups<'a>> {
        let mut functions = BTreeMap::new();
        for (name, function, column) in calls_in(sql) {
            let name = name.trim_end_matches(QUIETLY).to_owned();
            let tested = column.filter(|_| matches!(function, GameFunction::Operator(_, Some(_))));
            if let Some(column) = tested.as_ref().filter(|_| !functions.contains_key(&name)) {
                let is_it = |it: &Field| same_name(&it.name, column) && it.holds == Holds::Values;
                let is_read =
                    |it: &&SqlTable| it.fields.iter().any(is_it) && has_word(sql, &it.name);
                for part in tables.iter().filter(is_read).flat_map(|table| &table.parts) {
                    calls.state().learn_column(&name, part, column)?;
                }
            }
            functions.entry(name).or_insert((function, true)).1 &= tested.is_some();
        }
        Ok(Lookups { functions, calls })
    }

    /// Defines the functions, with the results that are known so far.
    pub fn script(&self, scratch: &Path) -> Result<String> {
        if self.functions.is_empty() {
            return Ok(String::new());
        }
        let mut script = format!(
            "SET logging_sink = 'memory'; SET logging_level = 'warning'; SET enable_logging = true;\n\
             CREATE SEQUENCE misses;\n{TAGGING_MACRO}\
             CREATE MACRO \"#missed\"(line) AS write_log(CASE WHEN nextval('misses') <= {MOST_LOGGED} \
             THEN CAST(line AS VARCHAR) ELSE error('too many calls') END, level := 'warning', return_value := true);\n\
             SELECT \"#missed\"('{PROOF}');\n"
        );
        for (place, (name, (function, is_a_test))) in self.functions.iter().enumerate() {
            let file = scratch.join(format!("{place}.parquet"));
            std::fs::write(&file, self.known_results(name)?)?;
            let sql_type = type_name(function.result().kind);
            let [table, keys, list] =
                ["table", "keys", "list"].map(|it| format!("\"#{it} {place}\""));
            script += &format!(
                "CREATE VIEW {table}(\"#key\", \"#result\") AS SELECT key, CAST(text AS {sql_type}) \
                 FROM read_parquet({}, hive_partitioning = false);\n",
                quoted_path(&file)?
            );
            if !is_a_test {
                // A cast to an ENUM is DuckDB's one quick way from any text to a place in a list. The
                // list always has a value in it, or DuckDB would skip the lookup and log nothing.
                let padded = format!(
                    "(FROM {table} UNION ALL SELECT ';', CAST('0' AS {sql_type}) WHERE ';' NOT IN (SELECT #1 FROM {table}))"
                );
                script += &format!(
                    "CREATE TYPE {keys} AS ENUM (SELECT #1 FROM {padded});\n\
                     CREATE TABLE {list} AS SELECT list(#2 ORDER BY enum_code(CAST(#1 AS {keys}))) FROM {padded};\n"
                );
            }
            let line = quoted_text(&format!("{name}{BETWEEN_ARGUMENTS}"));
            let logged = format!("\"#missed\"({line} || k)");
            for (suffix, missed) in [("", &*logged), (QUIETLY, "true")] {
                let (head, key, _) = signature(&format!("{name}{suffix}"), function);
                let otherwise = format!("WHEN k IS NULL THEN NULL WHEN {missed} THEN NULL END");
                script += &match is_a_test {
                    // This is quicker, but a subquery cannot be given an aggregate or a window.
                    true => format!(
                        "{head} invoke(lambda k, found: CASE WHEN found IS NOT NULL THEN found {otherwise}, \
                         {key}, (SELECT \"#result\" FROM {table} WHERE \"#key\" = {key}));\n"
                    ),
                    false => format!(
                        "{head} (FROM {list})[invoke(lambda k, known: CASE WHEN known \
                         THEN enum_code(CAST(k AS {keys}))::BIGINT + 1 {otherwise}, {key}, {key} IN (SELECT #1 FROM {table}))];\n"
                    ),
                };
            }
        }
        Ok(script)
    }

    /// A Parquet file of keys, and their results as text.
    fn known_results(&self, name: &str) -> Result<Vec<u8>> {
        let state = self.calls.state();
        let results = state.results.get(name).into_iter().flatten();
        lookup_bytes(results.filter_map(|(key, result)| {
            let cell = result.as_ref().ok()?;
            Some((
                key.as_str(),
                (*cell != Cell::Null).then(|| cell.exact_text()),
            ))
        }))
    }

    /// SQL that prints what a run has logged.
    pub fn report(&self) -> String {
        if self.functions.is_empty() {
            return String::new();
        }
        let logged = "SELECT DISTINCT message FROM duckdb_logs WHERE message ILIKE 'game%;%'";
        format!("SELECT '{MISSES}';\n{logged};\n")
    }

    /// Finds the results that a run has missed, and tells whether it must be run again. A call that
    /// fails is an error only once nothing else is missing, since until then it may not be needed.
    pub fn learn(&mut self, lines: &[String], has_succeeded: bool) -> Result<bool> {
        let is_proved = lines.iter().any(|line| line == PROOF);
        ensure!(
            is_proved || !has_succeeded || self.functions.is_empty(),
            "this version does not log as version 2.0 does; use --engine polars"
        );
        let mut misses = BTreeSet::new();
        for line in lines.iter().filter(|line| *line != PROOF) {
            let call = line.split_once(BETWEEN_ARGUMENTS);
            misses.insert(call.context("cannot read its log")?);
        }
        let mut has_learnt = false;
        for (name, key) in &misses {
            has_learnt |= self.calls.state().learn(name, key)?;
        }
        if has_learnt {
            self.calls.state().forget_ranks(0);
            return Ok(true);
        }
        for (name, key) in &misses {
            self.calls.answer(name, key)?;
        }
        match misses.first() {
            _ if self.calls.settle_ranks()? => Ok(true),
            Some((name, key)) => bail!("it cannot find {name} of {key}; please report this"),
            None => Ok(false),
        }
    }
}
