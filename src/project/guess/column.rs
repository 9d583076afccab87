//! Reading the column that is to be guessed, with its parameters.

use std::collections::BTreeSet;

use anyhow::{Context, Error, Result, bail, ensure};
use num_bigint::BigInt;

use crate::census::DEFAULT_BUDGET;
use crate::game::notation::DIGEST_MARK;
use crate::game::{Dyadic, Engine};
use crate::guess::{MOST_OBSERVATIONS, Observation, Place, Series};
use crate::input::{Source, find_named};
use crate::query::{
    Answer, Database, check_encoding, has_word, quoted_name, readable_name, trimmed,
};
use crate::store::{Cell, Type};

pub struct GuessRequest {
    /// A table or a query.
    pub table: String,
    pub column: String,
    /// If it is empty, the usual parameters are taken.
    pub by: Vec<String>,
    pub condition: Option<String>,
}

/// All of a dataset that a guess may be about.
pub struct Guessable {
    pub database: Database,
    pub queries: Vec<(String, Source)>,
    /// The manifest's record of the pipeline, which names each table's parameters.
    pub plan: serde_json::Value,
}

pub struct ReadColumn {
    pub name: String,
    pub series: Series,
    /// The parameters of the rows whose cell is null. They are not in the series.
    pub nulls: BTreeSet<Place>,
    /// The series' parameters, as a condition must spell them.
    pub sql_names: Vec<String>,
    /// What the series' rows meet. Each can be joined to the others by `AND`.
    pub conditions: Vec<String>,
}

impl Guessable {
    pub(super) fn read(&self, request: &GuessRequest, engine: &mut Engine) -> Result<ReadColumn> {
        let (source, is_query) = self.source(request)?;
        let within = format!(" in {}", request.table);
        let columns = self.database.columns(&format!("SELECT * FROM {source}"));
        let columns = columns.with_context(|| request.table.clone())?;
        let named = |name: &str| {
            let all = columns.iter().map(|(name, _)| (name, name.clone()));
            find_named(all, name.trim(), "column", &within).map_err(Error::msg)
        };
        let name = named(&request.column)?;
        let integers = columns
            .iter()
            .filter(|(other, kind)| *other != name && *kind == Type::Integer);
        let integers = Vec::from_iter(integers.map(|(other, _)| other.as_str()));
        let parameters = match request.by.is_empty() {
            true => self.usual_parameters(&request.table, is_query, &integers)?,
            false => request
                .by
                .iter()
                .map(|it| named(it))
                .collect::<Result<_>>()?,
        };
        let condition = request.condition.as_deref().unwrap_or("TRUE");
        let condition = self
            .database
            .condition(condition, &source)
            .context("in --where")?;

        let wanted = parameters.iter().chain([&name]).enumerate();
        let wanted = wanted.map(|(place, it)| format!("{} AS column_{place}", quoted_name(it)));
        let answer = self.database.run(&format!(
            "SELECT DISTINCT {} FROM {source} WHERE {condition} LIMIT {}",
            Vec::from_iter(wanted).join(", "),
            MOST_OBSERVATIONS + 1
        ))?;
        ensure!(
            answer.len() > 0,
            "no row{within} is chosen, so there is nothing to guess from"
        );
        let (series, nulls) = series(engine, &name, &parameters, &answer)?;

        let mut conditions = Vec::new();
        if let Some(asked) = request.condition.as_deref().map(|it| trimmed(it).trim()) {
            conditions.push(match has_word(asked, "or") {
                true => format!("({asked})"),
                false => asked.to_owned(),
            });
        }
        if !nulls.is_empty() {
            conditions.push(format!("{} IS NOT NULL", readable_name(&name)));
        }
        Ok(ReadColumn {
            name,
            sql_names: series.names.iter().map(|it| readable_name(it)).collect(),
            series,
            nulls,
            conditions,
        })
    }

    /// What follows `FROM`, and whether it is a query. As in `conjecture`, a table's rows come with
    /// their images.
    fn source(&self, request: &GuessRequest) -> Result<(String, bool)> {
        let mut sources = Vec::new();
        for table in &self.database.tables {
            let has_column = table.fields.iter().any(|it| it.name == request.column);
            if has_column || self.queries.iter().all(|(name, _)| *name != table.name) {
                let all = table
                    .view_of_all()
                    .map_or(table.name.clone(), |view| view.name);
                sources.push((&table.name, (quoted_name(&all), None)));
            }
        }
        for (name, file) in &self.queries {
            sources.push((name, (format!("({}\n)", trimmed(&file.text)), Some(file))));
        }
        let found = find_named(sources, &request.table, "table or query", "");
        let (rows, file) = found.map_err(Error::msg)?;
        file.map_or(Ok(()), check_encoding)?;
        Ok((
            format!("{rows} AS {}", quoted_name(&request.table)),
            file.is_some(),
        ))
    }

    /// Among some columns of integers: a table's own parameters, or else `size`, or else a query's
    /// first.
    fn usual_parameters(
        &self,
        table: &str,
        is_query: bool,
        integers: &[&str],
    ) -> Result<Vec<String>> {
        let own = &self.plan["tables"][table]["parameters"];
        let parameters = integers
            .iter()
            .filter(|&name| !is_query && own.get(name).is_some());
        let parameters = Vec::from_iter(parameters.map(|name| name.to_string()));
        match integers {
            _ if !parameters.is_empty() => Ok(parameters),
            _ if integers.contains(&"size") => Ok(vec!["size".to_owned()]),
            [first, ..] if is_query => Ok(vec![first.to_string()]),
            _ => bail!("{table} has no parameters and no size; name some columns with --by"),
        }
    }
}

/// Each row has the parameters, and then the cell. A parameter that never varies is left out.
/// The rows whose cell is null are given apart.
fn series(
    engine: &mut Engine,
    column: &str,
    parameters: &[String],
    answer: &Answer,
) -> Result<(Series, BTreeSet<Place>)> {
    let rows = Vec::from_iter(answer.rows());
    let varies = |&place: &usize| rows.iter().any(|row| row[place] != rows[0][place]);
    let places = Series::varying(parameters.len(), varies);
    let names = Vec::from_iter(places.iter().map(|&place| parameters[place].clone()));
    Series::check_names(&names)?;

    let (mut observations, mut nulls) = (Vec::new(), BTreeSet::new());
    for row in &rows {
        let mut at = Place::default();
        for (number, &place) in at.iter_mut().zip(&places) {
            *number = parameter(&parameters[place], &row[place])?;
        }
        let cell = &row[parameters.len()];
        if *cell == Cell::Null {
            nulls.insert(at);
        }
        // A double that a query has rounded, such as a third, is not the number that was meant.
        let is_rounded = matches!(cell, Cell::Double(_)) && answer.text(cell) != cell.exact_text();
        let cell = if is_rounded { &Cell::Null } else { cell };
        let observation =
            engine.with_own_budget(DEFAULT_BUDGET, |engine| observed(engine, at, cell));
        observations.push(observation.with_context(|| {
            format!(
                "\"{column}\" has \"{:.40}\", which is no number and no value of a short game",
                cell.to_string()
            )
        })?);
    }
    let mut series = Series::new(names, observations)?;
    series.rows.retain(|row| !nulls.contains(&row.at));
    Ok((series, nulls))
}

fn parameter(name: &str, cell: &Cell) -> Result<i64> {
    match (
        cell,
        cell.as_integer().and_then(|it| i64::try_from(it).ok()),
    ) {
        (_, Some(integer)) => Ok(integer),
        (Cell::Null, _) => {
            bail!("the parameter \"{name}\" is null in some rows; leave them out with --where")
        }
        _ => bail!(
            "the parameter \"{name}\" must be a whole number, and it has \"{:.40}\"",
            cell.to_string()
        ),
    }
}

/// A text must be spelled as tables spell values. Any other may be a position or a tree.
fn observed(engine: &mut Engine, at: Place, cell: &Cell) -> Option<Observation> {
    let unknown = Observation {
        at,
        ..Observation::default()
    };
    let game = match cell {
        Cell::Null => return Some(unknown),
        Cell::Bool(_) => return None,
        Cell::Integer(integer) => {
            return Some(Observation::of_integer(engine, at, (*integer).into()));
        }
        Cell::Double(double) => match Dyadic::from_f64(*double) {
            Ok(number) => engine.number(number).ok()?,
            Err(_) => return Some(unknown),
        },
        Cell::Text(text) if text.starts_with(DIGEST_MARK) => return Some(unknown),
        Cell::Text(text) => match text.parse::<BigInt>() {
            Ok(integer) => return Some(Observation::of_integer(engine, at, integer)),
            Err(_) => {
                let game = engine.read(text).ok()?;
                (engine.text(game).ok()? == *text).then_some(game)?
            }
        },
    };
    Some(Observation::of_game(engine, at, game))
}
