//! Reading certificates back from their tables, for the checker.
//!
//! The generators and their options are taken from the rules again, and only the claims from the
//! tables. Once those are accepted, every stored cell must be what follows from them.

use anyhow::{Context, Result, bail, ensure};

use super::closure::{GeneratorSource, followers, heap_names, is_too_large};
use super::tables::SHAPE;
use super::{NamedClosure, rows};
use crate::census::{Job, PartSolver};
use crate::game::Outcome;
use crate::game::quotient::{HeapPeriod, Infinite, Monoid, SolvedClosure, Verdict, Weighting};
use crate::populations::Member;
use crate::solve::{Position, Span};
use crate::store::{Cell, StoredRow, StoredRows};

/// The summaries, generators, options, elements and products.
pub const TABLES: usize = 5;

/// Gives the number of certificates.
pub fn part(job: &Job, span: &Span, tables: &mut [StoredRows]) -> Result<usize> {
    let tables: &mut [StoredRows; TABLES] = tables.try_into()?;
    let mut certificates = 0;
    for member in job.population.members_at(span.places())? {
        let has_certificate = PartSolver::new(job).on(&member.position, |solver, _| {
            one_position(solver, &member, tables)
        })?;
        certificates += usize::from(has_certificate);
    }
    for table in tables {
        ensure!(table.next_if(|_| true)?.is_none(), "a row is left over");
    }
    Ok(certificates)
}

/// The next rows that are of this position and are numbered upwards in `column`. A list may have a
/// position twice.
fn numbered(table: &mut StoredRows, position: &Position, column: &str) -> Result<Vec<StoredRow>> {
    let mut rows: Vec<StoredRow> = Vec::new();
    loop {
        let number = |row: &StoredRow| row.get(column).as_integer();
        let last = rows.last().and_then(number);
        match table.next_if(|row| is_of(row, position) && number(row) > last)? {
            Some(row) => rows.push(row),
            None => return Ok(rows),
        }
    }
}

fn counted(table: &mut StoredRows, position: &Position, count: usize) -> Result<Vec<StoredRow>> {
    let mut next = || {
        table
            .next_if(|row| is_of(row, position))?
            .context("a row is missing")
    };
    (0..count).map(|_| next()).collect()
}

fn is_of(row: &StoredRow, position: &Position) -> bool {
    matches!(row.get("position"), Cell::Text(text) if *text == position.text)
}

fn one_position(
    solver: &mut PartSolver<'_>,
    member: &Member,
    [summaries, generators, options, elements, products]: &mut [StoredRows; TABLES],
) -> Result<bool> {
    let position = &member.position;
    let summary = counted(summaries, position, 1)?;
    let verdict = summary[0].get("verdict").to_string();
    if verdict == "unknown" {
        let closure = unknown(solver, position)?;
        StoredRow::all_match(&summary, |sink| {
            SHAPE.write_solved(solver, (member, &closure), 0, sink)
        })?;
        return Ok(false);
    }
    let generators = numbered(generators, position, "generator")?;
    let elements = numbered(elements, position, "element")?;
    let product_count = usize::from(verdict == "finite") * generators.len() * elements.len();
    let products = counted(products, position, product_count)?;
    let verdict = match verdict.as_str() {
        "finite" => Verdict::Finite(monoid(&elements, &products)?),
        "infinite" => Verdict::Infinite(infinite(&summary[0], &generators, &elements)?),
        other => bail!("\"{other}\" is no verdict"),
    };
    let period = heap_period(&summary[0])?;
    let closure = checked(solver, position, generators.len(), verdict, period)?;

    let options = counted(options, position, rows::options(&closure).len())?;
    let tables = [summary, generators, options, elements, products];
    for (table, stored) in tables.iter().enumerate() {
        StoredRow::all_match(stored, |sink| {
            SHAPE.write_solved(solver, (member, &closure), table, sink)
        })?;
    }
    Ok(true)
}

/// Such a row claims nothing but the number of generators.
fn unknown(solver: &mut PartSolver<'_>, position: &Position) -> Result<NamedClosure> {
    let source = GeneratorSource::of(solver.job.game(), position)?;
    let (rules, engine) = solver.rules_and_engine();
    let all_generators = match source {
        GeneratorSource::Heaps(_, largest) => Some(largest as usize),
        GeneratorSource::Followers => match followers(rules, engine, position) {
            Err(error) if is_too_large(&error) => None,
            listed => Some(listed?.1.len()),
        },
    };
    let solved = SolvedClosure {
        all_generators,
        ..SolvedClosure::unknown()
    };
    Ok(NamedClosure::new(solved, Vec::new()))
}

/// The closure with these claims, if the checker accepts them. `listed` is the number of generators
/// that they are about.
fn checked(
    solver: &mut PartSolver<'_>,
    position: &Position,
    listed: usize,
    verdict: Verdict,
    period: Option<HeapPeriod>,
) -> Result<NamedClosure> {
    let source = GeneratorSource::of(solver.job.game(), position)?;
    let (rules, engine) = solver.rules_and_engine();
    let (generators, names, all_generators) = match &source {
        GeneratorSource::Heaps(heaps, largest) => {
            let listed = listed.min(*largest as usize);
            let generators = heaps.generators(engine, listed as u32)?;
            (generators, heap_names(listed), *largest as usize)
        }
        GeneratorSource::Followers => {
            let (generators, names) = followers(rules, engine, position)?;
            let count = names.len();
            (generators, names, count)
        }
    };
    let solved = SolvedClosure {
        generators,
        all_generators: Some(all_generators),
        verdict,
        stages: Vec::new(),
        period,
    };
    let checked = solved.check(source.most_taken());
    checked.context("the checker refuses the certificate")?;
    Ok(NamedClosure::new(solved, names))
}

fn outcomes(elements: &[StoredRow]) -> Result<Vec<Outcome>> {
    let outcome = |row: &StoredRow| {
        let letter = row.get("outcome").to_string();
        let mut all = [Outcome::L, Outcome::R, Outcome::N, Outcome::P].into_iter();
        let named = all.find(|outcome| outcome.letter() == letter);
        named.with_context(|| format!("\"{letter}\" is no outcome"))
    };
    elements.iter().map(outcome).collect()
}

fn monoid(elements: &[StoredRow], products: &[StoredRow]) -> Result<Monoid> {
    let of_generator = |rows: &[StoredRow]| rows.iter().map(|it| it.integer("product")).collect();
    let products = products.chunks(elements.len().max(1)).map(of_generator);
    Ok(Monoid {
        outcomes: outcomes(elements)?,
        products: products.collect::<Result<_>>()?,
    })
}

fn infinite(
    summary: &StoredRow,
    generators: &[StoredRow],
    elements: &[StoredRow],
) -> Result<Infinite> {
    let is_in_witness = |&place: &usize| *generators[place].get("in_witness") == Cell::Bool(true);
    let weights = generators.iter().map(|it| it.integer("image").ok());
    Ok(Infinite {
        witness: (0..generators.len()).filter(is_in_witness).collect(),
        weighting: Weighting {
            weights: weights.collect(),
            outcomes: outcomes(elements)?,
            period: summary.integer("weight_period")?,
        },
    })
}

fn heap_period(summary: &StoredRow) -> Result<Option<HeapPeriod>> {
    if *summary.get("period") == Cell::Null {
        return Ok(None);
    }
    Ok(Some(HeapPeriod {
        period: summary.integer("period")?,
        from: summary.integer("periodic_from")?,
    }))
}
