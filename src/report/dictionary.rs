//! The data dictionary and the DuckDB script, both made from the declared columns.

use super::folder::MARK;
use super::markdown::{escape, header, inline, row};
use crate::store::{Field, Holds, TableRecord};

/// A stored table, as a report describes it.
pub struct TableSummary<'a> {
    pub record: &'a TableRecord,
    pub census: String,
    /// Which positions it holds, in words.
    pub population: String,
}

pub fn dictionary(pipeline: &str, tables: &[TableSummary<'_>]) -> String {
    let mut page = format!(
        "{MARK}# Data dictionary: {}\n\nEach table is the files `data/{pipeline}/TABLE/*.parquet`.\n\n",
        escape(pipeline)
    );
    page += &header(&["Table", "Census", "Holds", "Rows"]);
    for table in tables {
        page += &row([
            format!("`{}`", table.record.name),
            escape(&table.census),
            escape(&table.population),
            table.record.rows.to_string(),
        ]);
    }
    let mut described: Vec<&TableRecord> = Vec::new();
    for record in tables.iter().map(|table| table.record) {
        page += &format!("\n## {}\n\n{}\n", record.name, record.description);
        let fields = &record.schema.fields;
        if let Some(other) = described.iter().find(|it| it.schema.fields == *fields) {
            page += &format!("The columns are those of [{0}](#{0}).\n", other.name);
            continue;
        }
        page += &format!("\n{}", header(&["Column", "Type", "Meaning"]));
        for field in fields {
            let name = format!("`{}`", field.name);
            page += &row([name, type_of(field), inline(&field.meaning, true)]);
        }
        described.push(record);
    }
    page
}

fn type_of(field: &Field) -> String {
    let holds = match field.holds {
        Holds::Plain => "",
        Holds::Values => " (a game)",
        Holds::Trees => " (a game, as listed)",
        Holds::Digits => " (a whole number)",
    };
    format!("{}{holds}", field.kind.name())
}

pub fn duckdb_views(pipeline: &str, tables: &[TableSummary<'_>]) -> String {
    let view = |table: &TableSummary<'_>| {
        format!(
            "CREATE OR REPLACE VIEW \"{0}\" AS SELECT * FROM read_parquet('data/{pipeline}/{0}/part-*.parquet', hive_partitioning = false);\n",
            table.record.name
        )
    };
    format!(
        "-- A DuckDB view of every table. Run it in the folder that holds data/.\n\
         -- This is plain DuckDB: a game is only its text here, and so is a count that is stored as digits.\n\
         -- To compare or sort either, use `cgt-census query`.\n{}",
        tables.iter().map(view).collect::<String>()
    )
}
