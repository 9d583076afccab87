//! A claim names a query, one row of it, and the values expected there.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::queries::KnownQueries;
use super::sentence::{NamedCells, sentence, shown, with_full_stop};
use super::verdict::ClaimsVerdict;
use crate::input::{Document, Node, find_named};
use crate::query::Answer;
use crate::settings::Setting;
use crate::store::{Cell, Type};

/// How far a claim is established beyond the rows that it counts.
const BASES: [&str; 3] = ["checked", PROVED, "bound"];
pub const PROVED: &str = "proved";

pub struct Claim {
    location: String,
    says: String,
    pub query: usize,
    selector: Vec<(usize, Cell)>,
    expected: Vec<(usize, Cell)>,
    verdict: ClaimsVerdict,
    basis: &'static str,
    proof: Option<String>,
    source: Option<String>,
    printed: Option<String>,
    witness: Option<String>,
    command: Option<String>,
}

/// A claim beside what the data gives. The scoreboard is put together from these.
#[derive(Serialize, Deserialize)]
pub struct CheckedClaim {
    pub says: String,
    pub query: String,
    pub row: String,
    pub verdict: ClaimsVerdict,
    pub basis: String,
    /// Where the proof of a proved claim is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// Where the figure comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub printed: String,
    pub computed: String,
    pub witness: Option<String>,
    pub command: String,
    /// Why the claim fails, if it does.
    pub failure: Option<String>,
    /// The claim with its figures, and what the data gives instead if it fails. A record of an
    /// earlier release has none.
    #[serde(default)]
    pub sentence: Option<String>,
}

impl Claim {
    pub(super) fn read_all(document: &Document, known: &KnownQueries<'_>) -> Result<Vec<Claim>> {
        let root = document.root()?.section("")?.allowing(&["claim"])?;
        // An emptied file must not pass for one whose claims all hold.
        let missing = "there is no [[claim]] here; add one, or delete the file";
        let list = root.get("claim").ok_or_else(|| root.node.error(missing))?;
        let items = list
            .items()
            .map_err(|_| list.error("each claim starts with [[claim]], in double brackets"))?;
        items.iter().map(|node| Claim::read(node, known)).collect()
    }

    fn read(node: &Node<'_>, known: &KnownQueries<'_>) -> Result<Claim> {
        let keys = [
            "says", "query", "where", "expect", "verdict", "basis", "proof", "printed", "witness",
            "command", "source",
        ];
        let section = node.section(" in a claim")?.allowing(&keys)?;
        let (query, answer) = known.find(section.require("query")?)?;
        let within = format!(" in the query \"{}\"", section.require("query")?.text()?);
        let cells = |node: &Node<'_>| {
            node.entries()?
                .iter()
                .map(|entry| read_cell(entry, answer, &within))
                .collect::<Result<Vec<_>>>()
        };
        let verdict = section.get("verdict");
        let verdict = verdict.map(|node| node.choose(ClaimsVerdict::ALL));
        let printed = section.get("printed").map(cell);
        let claim = Claim {
            location: node.location(),
            says: section.require("says")?.text()?.trim().to_owned(),
            query,
            selector: section.get("where").map_or(Ok(Vec::new()), cells)?,
            expected: cells(section.require("expect")?)?,
            verdict: verdict.transpose()?.unwrap_or(ClaimsVerdict::Further),
            basis: section.get("basis").map_or(Ok(BASES[0]), |node| {
                node.choose(BASES.map(|basis| (basis, basis)))
            })?,
            proof: section.text("proof")?.filter(|proof| !proof.is_empty()),
            source: section.text("source")?.filter(|source| !source.is_empty()),
            printed: printed.transpose()?.map(|cell| cell.to_string()),
            witness: section.text("witness")?,
            command: section.text("command")?,
        };
        if claim.expected.is_empty() {
            let cause = "\"expect\" is empty, so the claim would check nothing";
            return Err(section.require("expect")?.error(cause));
        }
        if claim.proof.is_some() && claim.basis != PROVED {
            let cause = "\"proof\" is for a claim with basis = \"proved\"";
            return Err(section.require("proof")?.error(cause));
        }
        if claim.verdict == ClaimsVerdict::Corrected {
            section.require("printed").and(section.require("witness"))?;
        }
        Ok(claim)
    }

    pub(super) fn check(&self, study: &str, query: &str, answer: &Answer) -> CheckedClaim {
        let named = |cells: &[(usize, Cell)]| {
            let name = |(column, cell): &(usize, Cell)| (&*answer.columns[*column].0, cell.clone());
            NamedCells(cells.iter().map(name).collect())
        };
        let selector = named(&self.selector);
        let expected = named(&self.expected);
        let is_selected = |row: &Vec<Cell>| {
            let mut cells = self.selector.iter();
            cells.all(|(column, cell)| row[*column].same_as(cell))
        };
        let rows: Vec<Vec<Cell>> = answer.rows().filter(is_selected).collect();
        let whole_row = match &rows[..] {
            [row] => named(&Vec::from_iter(row.iter().cloned().enumerate())),
            _ => named(&[]),
        };
        let (figures, computed, fault) = match &rows[..] {
            [row] => {
                let cells = self.expected.iter().map(|it| (it.0, row[it.0].clone()));
                let found = named(&Vec::from_iter(cells));
                let fault = differences(&expected, &found);
                let computed = found.equations();
                match fault {
                    Some(_) => (expected.clone(), computed, fault),
                    None => (found, computed, None),
                }
            }
            _ => {
                let matched = match rows.len() {
                    0 => "no row".to_owned(),
                    count => format!("{count} rows"),
                };
                let fault = format!(
                    "expected 1 row with {}, but it matches {matched} ({} of {})",
                    expected.equations(),
                    rows.len(),
                    answer.len()
                );
                (expected.clone(), matched, Some(fault))
            }
        };
        let query = query.to_owned();
        let row = selector.equations();
        let is_from_source = matches!(
            self.verdict,
            ClaimsVerdict::Reproduced | ClaimsVerdict::Published | ClaimsVerdict::Matched
        );
        let as_expected = is_from_source.then(|| expected.equations());
        let place = if row.is_empty() {
            query.clone()
        } else {
            format!("{query} where {row}")
        };
        let says = NamedCells([&figures.0[..], &whole_row.0].concat()).fill(&self.says);
        let mut in_words = match &fault {
            None => sentence(&self.says, &says, &selector, &figures),
            Some(fault) => format!("{} The data disagrees: {fault}.", with_full_stop(&says)),
        };
        if let Some(printed) = &self.printed {
            let (ours, theirs) = (with_full_stop(&in_words), with_full_stop(printed));
            in_words = format!("{ours} In the source: {theirs}");
        }
        let run_query = || format!("cgt-census query {study} {query}");
        CheckedClaim {
            verdict: self.verdict,
            basis: self.basis.to_owned(),
            proof: self.proof.clone(),
            source: self.source.clone(),
            printed: self.printed.clone().or(as_expected).unwrap_or_default(),
            computed,
            witness: self.witness.clone(),
            command: self.command.clone().unwrap_or_else(run_query),
            failure: fault
                .map(|fault| format!("{}: {says}\n  in {place}\n  {fault}", self.location)),
            sentence: Some(in_words),
            says,
            query,
            row,
        }
    }
}

/// `None` if there are none.
fn differences(expected: &NamedCells<'_>, found: &NamedCells<'_>) -> Option<String> {
    let mut wrong = Vec::new();
    for ((name, expected), (_, found)) in expected.0.iter().zip(&found.0) {
        if !found.same_as(expected) {
            let (expected, found) = (shown(expected), shown(found));
            wrong.push(format!("{name}: expected {expected}, computed {found}"));
        }
    }
    (!wrong.is_empty()).then(|| wrong.join("; "))
}

/// A single value. The empty table `{}` stands for null, which TOML lacks.
fn cell(node: &Node<'_>) -> Result<Cell> {
    let cell = match node.as_setting() {
        Some(Setting::Flag(flag)) => Some(Cell::Bool(flag)),
        Some(Setting::Text(text)) => Some(Cell::Text(text)),
        Some(Setting::Number(integer)) => Some(Cell::Integer(integer.into())),
        _ if node.entries().is_ok_and(|entries| entries.is_empty()) => Some(Cell::Null),
        _ => node.as_float().map(Cell::Double),
    };
    cell.ok_or_else(|| node.must_be("a number, text in quotes, true, false, or {} for null"))
}

fn read_cell(entry: &Node<'_>, answer: &Answer, within: &str) -> Result<(usize, Cell)> {
    let numbered = answer.columns.iter().enumerate();
    let columns = numbered.map(|(place, (name, kind))| (name, (place, *kind)));
    let (place, kind) =
        find_named(columns, &entry.key, "column", within).map_err(|cause| entry.error(cause))?;
    match (kind, cell(entry)?) {
        (Type::Text, Cell::Text(text)) => Ok((place, Cell::Text(text.replace('−', "-")))),
        (_, cell @ Cell::Null)
        | (Type::Bool, cell @ Cell::Bool(_))
        | (Type::Integer | Type::Double, cell @ (Cell::Integer(_) | Cell::Double(_))) => {
            Ok((place, cell))
        }
        _ => Err(entry
            .must_be(["true or false", "a number", "a number", "text in quotes"][kind as usize])),
    }
}
