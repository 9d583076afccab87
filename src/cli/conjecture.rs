use anyhow::{Context, Result, ensure};
use clap::Args;

use super::Finding;
use super::options::{Place, Sql};
use super::output::Stdout;
use super::project::Project;
use crate::pipeline::Table;
use crate::query::{Database, ROW_NUMBER, expression};
use crate::rulesets::kit::settings::Setting;
use crate::store::{Cell, Type};

/// Find the smallest counterexample to a condition, or say how far it holds
#[derive(Args)]
#[command(after_help = "\
A row on which the condition is NULL is a counterexample.

Examples:
  cgt-census conjecture cancelling coin_rows \"score_with_negative >= 0\"
  cgt-census conjecture cancelling coin_rows \"cancels = pairs_off\" --where \"coins = '1,2,3' AND size <= 4\"")]
pub struct Conjecture {
    /// A built-in name, a path to a TOML file, or the name of a dataset
    pipeline: String,
    /// One of its tables
    table: String,
    /// A SQL condition on one row
    #[arg(allow_hyphen_values = true)]
    predicate: String,
    /// Test only the rows that meet this condition
    #[arg(
        long = "where",
        value_name = "CONDITION",
        allow_hyphen_values = true,
        default_value = "TRUE",
        hide_default_value = true
    )]
    population: String,
    #[command(flatten)]
    place: Place,
    #[command(flatten)]
    sql: Sql,
}

impl Conjecture {
    pub fn execute(self, out: &mut Stdout) -> Result<Finding> {
        let project = Project::load(&self.pipeline, &self.place)?;
        let (table, empty) = (project.plan.table(&self.table)?, project.database(self.sql.engine, None)?);
        let claim = condition(&self.predicate, table, &empty).context("in the predicate")?;
        let population = condition(&self.population, table, &empty).context("in --where")?;
        let (complete, _lock) = project.open()?;
        let mut database = project.database(self.sql.engine, Some(&complete))?;

        let has = |name: &&str| table.fields.iter().any(|field| field.name == *name);
        let size = ["size", "g_size"].into_iter().find(has);
        let marked = |extra: &str| {
            format!(
                "WITH _marked AS (SELECT *, {extra} COALESCE({claim}, FALSE) AS holds_here FROM \"{}\" WHERE {population})",
                table.name
            )
        };
        let tally = format!(
            "{} SELECT holds_here, COUNT(*) AS n, MIN({1}) AS low, MAX({1}) AS high FROM _marked GROUP BY holds_here",
            marked(""),
            size.unwrap_or("0")
        );
        let tally: Vec<Vec<Cell>> = database.run(&tally)?.rows().collect();
        let count = |row: &Vec<Cell>| row[1].as_integer().unwrap_or(0) as u128;
        let total = tally.iter().map(count).sum::<u128>();
        ensure!(total > 0, "no row of \"{}\" is in the population, so there is nothing to test", table.name);
        let Some(failing) = tally.iter().find(|row| row[0] == Cell::Bool(false)) else {
            let extent = size.and(table.sizes()).map_or(String::new(), |sizes| {
                let from = if *sizes.start() > 1 { format!(" (from size {})", sizes.start()) } else { String::new() };
                format!(", complete to size {}{from}", tally[0][3])
            });
            let filter = if self.population == "TRUE" { String::new() } else { format!(", where {}", self.population) };
            out.line(format!("holds on all {total} rows{extent}{filter}"))?;
            return Ok(Finding::Holds);
        };

        database.tables.iter_mut().for_each(|table| table.is_numbered = true);
        let names: Vec<String> = table.fields.iter().map(|field| format!("\"{}\"", field.name)).collect();
        let order: Vec<&str> =
            ["variant_number"].into_iter().chain(["ordinal"].into_iter().filter(has)).chain([ROW_NUMBER]).collect();
        let smallest = format!(
            "{} SELECT {} FROM _marked WHERE NOT holds_here AND {} = {} ORDER BY {} LIMIT 1",
            marked(&format!("{} AS variant_number,", variant_number(table))),
            names.join(", "),
            size.unwrap_or("0"),
            failing[2],
            order.join(", ")
        );
        out.line(format!("fails on {} of {} rows. The smallest counterexample:", count(failing), total))?;
        let width = table.fields.iter().map(|field| field.name.len()).max().unwrap_or(0);
        for (field, cell) in table.fields.iter().zip(database.run(&smallest)?.rows().next().unwrap_or_default()) {
            out.line(format!(
                "  {:width$}  {}",
                field.name,
                if cell == Cell::Null { "NULL".to_owned() } else { cell.to_string() }
            ))?;
        }
        Ok(Finding::Fails)
    }
}

/// A checked condition on the rows of a table.
fn condition(text: &str, table: &Table, empty: &Database) -> Result<String> {
    let condition = expression(text)?;
    let kind = empty.columns(&format!("SELECT {condition} AS holds_here FROM \"{}\"", table.name))?[0].1;
    if kind != Type::Bool && condition.eq_ignore_ascii_case("(NULL)") {
        return Ok("CAST(NULL AS BOOLEAN)".to_owned());
    }
    ensure!(kind == Type::Bool, "{text:?} is not a condition: it must be true or false of a row");
    Ok(condition)
}

/// SQL for the place of a row's variant in the pipeline file.
fn variant_number(table: &Table) -> String {
    let case = |(number, game): (usize, &crate::rulesets::Game)| {
        let tests = game.variant.iter().filter_map(|(key, setting)| match setting? {
            plain @ (Setting::Flag(_) | Setting::Number(_)) => Some(format!(" AND \"{}\" = {plain}", key.name)),
            text => Some(format!(" AND \"{}\" = '{}'", key.name, text.to_string().replace('\'', "''"))),
        });
        format!("WHEN {ROW_NUMBER} >= 0{} THEN {number} ", tests.collect::<String>())
    };
    format!("CASE {}END", table.variants.iter().enumerate().map(case).collect::<String>())
}
