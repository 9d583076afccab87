//! The queries that test a conjecture on the positions that a table's rows stand for.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::unknown::where_unknown;
use crate::progress::warn;
use crate::query::{
    Answer, Database, ROW_NUMBER, SqlEngine, SqlTable, has_word, quoted_name, quoted_text,
};
use crate::store::{Cell, Field, ImagesOf};

/// What becomes of the predicate on one row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    Holds,
    Fails,
    Undefined,
    /// It asks about a result that was not found.
    Unsettled,
    /// The population leaves the row out, and asks about a result that was not found.
    PassedOver,
}

impl Truth {
    const ALL: [Truth; 5] = [
        Truth::Holds,
        Truth::Fails,
        Truth::Undefined,
        Truth::Unsettled,
        Truth::PassedOver,
    ];
    pub const AGAINST: [Truth; 2] = [Truth::Fails, Truth::Undefined];
}

pub struct TrialCounts {
    pub truth: Truth,
    pub rows: i128,
    /// The least and the greatest, if the rows have sizes.
    pub sizes: Option<(i128, i128)>,
}

/// A conjecture as SQL.
pub struct Conjectured {
    engine: SqlEngine,
    /// The columns of the rows that are tested.
    fields: Vec<Field>,
    /// A row's [`Truth`], as a number.
    truth: String,
    /// The `FROM` and `WHERE` that give those rows.
    rows: String,
}

impl Conjectured {
    pub fn read(
        predicate: &str,
        population: &str,
        table: SqlTable,
        engine: SqlEngine,
    ) -> Result<Conjectured> {
        let tested = table.view_of_all().unwrap_or_else(|| table.clone());
        let is_asked =
            |field: &&Field| has_word(predicate, &field.name) || has_word(population, &field.name);
        if let Some(images) = &table.images {
            let mut fields = table.fields.iter();
            let unknown = fields.find(|it| images.mirror(&it.name).is_none() && is_asked(it));
            if unknown.is_some() || images.mirrors.is_empty() {
                let what = unknown.map_or("holds".to_owned(), |it| format!("\"{}\" is", it.name));
                let (others, remedy) = match images.of {
                    ImagesOf::Pairs => (
                        "the pair's other order",
                        "give the table a \"with\", so that it has both orders",
                    ),
                    ImagesOf::Regions(_) => (
                        "the images of a region",
                        "use query, which counts the stored rows",
                    ),
                };
                bail!(
                    "a row of \"{}\" stands for {others} too, and does not show what {what} there; {remedy}",
                    table.name
                );
            }
        }

        let unsettled = where_unknown(predicate, &tested.fields);
        let passed_over = where_unknown(population, &tested.fields);

        let [tested_name, name] = [&tested.name, &table.name].map(|name| quoted_name(name));
        let source = format!("{tested_name} AS {name}");
        let database = Database::new(engine, vec![table], None)?;
        let condition = |text: &str| database.condition(text, &source);
        let population = condition(population).context("in --where")?;
        let predicate = condition(predicate).context("in the predicate")?;
        let undefined = Truth::Undefined as u8;
        let mut truth = format!("COALESCE(1 - CAST({predicate} AS INTEGER), {undefined})");
        let mut rows = format!("FROM {source} WHERE {population}");
        if let Some(is_unknown) = unsettled {
            truth = format!("IF({is_unknown}, {}, {truth})", Truth::Unsettled as u8);
        }
        if let Some(is_unknown) = passed_over {
            truth = format!("IF({population}, {truth}, {})", Truth::PassedOver as u8);
            rows += &format!(" OR {is_unknown}");
        }
        Ok(Conjectured {
            engine,
            fields: tested.fields,
            truth,
            rows,
        })
    }

    fn has_column(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }

    fn size(&self) -> &'static str {
        match (self.has_column("size"), self.has_column("g_size")) {
            (true, _) => "size",
            (_, true) if self.has_column("h_variant") => "g_size",
            (_, true) => "GREATEST(g_size, h_size)",
            _ => "CAST(NULL AS BIGINT)",
        }
    }
}

pub struct Trial<'a> {
    pub question: Conjectured,
    /// Its parts must be in the order of their variants.
    pub table: SqlTable,
    pub folder: &'a Path,
}

impl Trial<'_> {
    fn ask(&self, sql: &str, is_numbered: bool) -> Result<Answer> {
        let table = SqlTable {
            is_numbered,
            ..self.table.clone()
        };
        let folder = Some(self.folder.to_owned());
        let answer = Database::new(self.question.engine, vec![table], folder)?.run(sql)?;
        answer.warnings.iter().for_each(warn);
        Ok(answer)
    }

    pub fn tallies(&self) -> Result<Vec<TrialCounts>> {
        let Conjectured { truth, rows, .. } = &self.question;
        let size = self.question.size();
        let sql = format!(
            "SELECT truth, COUNT(*), MIN(size), MAX(size) FROM (SELECT {truth} AS truth, {size} AS size {rows}) GROUP BY truth"
        );
        let tally = |row: Vec<Cell>| TrialCounts {
            truth: Truth::ALL[row[0].as_integer().unwrap_or(0) as usize],
            rows: row[1].as_integer().unwrap_or(0),
            sizes: row[2].as_integer().zip(row[3].as_integer()),
        };
        Ok(self.ask(&sql, false)?.rows().map(tally).collect())
    }

    /// The smallest row with one of these truths, with the names of its columns. That is by size,
    /// then by variant, then by ordinal, and then in the order of the files.
    pub fn first_among(
        &self,
        truths: &[Truth],
        tallies: &[TrialCounts],
    ) -> Result<Vec<(String, Cell)>> {
        let question = &self.question;
        let (fields, truth, rows) = (&question.fields, &question.truth, &question.rows);
        let own = tallies.iter().filter(|tally| truths.contains(&tally.truth));
        let least_size = own.filter_map(|tally| Some(tally.sizes?.0)).min();
        let of_size = least_size.map_or(String::new(), |least| {
            format!(" AND {} = {least}", question.size())
        });
        let truths = Vec::from_iter(truths.iter().map(|&it| (it as u8).to_string())).join(", ");
        let names = Vec::from_iter(fields.iter().map(|field| quoted_name(&field.name))).join(", ");
        let table = quoted_name(&self.table.name);
        let first = |condition: &str, order: &str| -> Result<Vec<Cell>> {
            let sql = format!(
                "SELECT {names} FROM (SELECT {names}, {ROW_NUMBER} {rows}) AS {table} \
                 WHERE TRUE{of_size}{condition} AND {truth} IN ({truths}) ORDER BY {order}{ROW_NUMBER} LIMIT 1"
            );
            Ok(self.ask(&sql, true)?.rows().next().unwrap_or_default())
        };
        let mut row = first("", "")?;
        if question.has_column("size") && question.has_column("ordinal") {
            // The variant's keys are the columns before `size`.
            let keys = fields.iter().take_while(|field| field.name != "size");
            let mut same_variant = String::new();
            for (key, cell) in keys.zip(&row) {
                let key = quoted_name(&key.name);
                same_variant += &match cell {
                    Cell::Null => format!(" AND {key} IS NULL"),
                    Cell::Text(text) => format!(" AND {key} = {}", quoted_text(text)),
                    plain => format!(" AND {key} = {plain}"),
                };
            }
            row = first(&same_variant, "ordinal, ")?;
        }
        let names = fields.iter().map(|it| it.name.to_string());
        Ok(names.zip(row).collect())
    }
}
