//! The pages that cover all the essays: the scoreboard, and the corrections and answers.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use super::Study;
use super::claims::{CheckedClaim, PROVED};
use super::folder::{self, MARK};
use super::markdown::{escape, header, inline, link, opening, row};
use super::sentence::with_full_stop;
use super::verdict::ClaimsVerdict;

/// The file in each report from which these pages are put together.
pub const RECORD: &str = "claims.json";

#[derive(Deserialize)]
struct Record {
    title: String,
    claims: Vec<CheckedClaim>,
}

pub fn record(title: &str, claims: &[CheckedClaim]) -> Result<String> {
    let record = serde_json::json!({"title": title, "claims": claims});
    Ok(serde_json::to_string_pretty(&record)? + "\n")
}

fn verdict(claim: &CheckedClaim) -> String {
    match (&claim.failure, claim.basis.as_str()) {
        (Some(_), _) => "**FAILS**".to_owned(),
        _ if claim.verdict == ClaimsVerdict::Corrected => "**corrected**".to_owned(),
        (_, "checked") => claim.verdict.name().to_owned(),
        _ => format!("{} ({})", claim.verdict.name(), basis(claim, true)),
    }
}

/// Only the author can vouch for a proof, so the word never stands without saying where the proof
/// is.
fn basis(claim: &CheckedClaim, in_table: bool) -> String {
    match &claim.proof {
        Some(proof) => format!("{PROVED}: {}", inline(proof, in_table)),
        None if claim.basis == PROVED => format!("said to be {PROVED}; no proof is given"),
        None => escape(&claim.basis),
    }
}

/// The claim as plain prose, with its witness and its source.
fn in_words(claim: &CheckedClaim) -> Vec<String> {
    let as_recorded = || format!("{} The data gives {}.", claim.says, claim.computed);
    let mut pieces = vec![claim.sentence.clone().unwrap_or_else(as_recorded)];
    pieces.extend(claim.witness.clone());
    if let Some(source) = &claim.source {
        pieces.push(format!("Source: {source}"));
    }
    pieces.iter().map(|piece| with_full_stop(piece)).collect()
}

/// `prefix` leads from the page to the report's folder.
pub fn claims_table<'a>(
    claims: impl IntoIterator<Item = &'a CheckedClaim>,
    prefix: &str,
) -> String {
    let line = |claim: &CheckedClaim| {
        let prose = Vec::from_iter(in_words(claim).iter().map(|piece| inline(piece, true)));
        let sql = link(&claim.query, &format!("{prefix}sql/{}.sql", claim.query));
        row([prose.join(" "), verdict(claim), sql])
    };
    header(&["Claim", "Verdict", "SQL"]) + &claims.into_iter().map(line).collect::<String>()
}

impl Study {
    /// Rewrites the two pages from the reports of those `essays` that are in the folder.
    pub fn write_scoreboard(reports: &Path, essays: &[&str]) -> Result<()> {
        let mut records: Vec<(&str, Record)> = Vec::new();
        for &name in essays {
            let bytes = std::fs::read(reports.join(name).join(RECORD)).unwrap_or_default();
            if let Ok(record) = serde_json::from_slice::<Record>(&bytes) {
                records.push((name, record));
            }
        }
        let pages = [
            ("README.md".to_owned(), scoreboard(&records)),
            ("findings.md".to_owned(), findings(&records)),
        ];
        folder::write(reports, &pages)
    }
}

/// The groups in which the scoreboard lists claims.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ClaimGroup {
    Failures,
    Corrections,
    Answers,
    OwnFigures,
}

impl ClaimGroup {
    /// Those that are on both pages.
    const FINDINGS: [Self; 3] = [Self::Failures, Self::Corrections, Self::Answers];

    /// `None` for a claim that is only on its essay's page.
    fn of(claim: &CheckedClaim) -> Option<ClaimGroup> {
        match claim.verdict {
            _ if claim.failure.is_some() => Some(ClaimGroup::Failures),
            ClaimsVerdict::Corrected => Some(ClaimGroup::Corrections),
            ClaimsVerdict::Answered => Some(ClaimGroup::Answers),
            ClaimsVerdict::Reproduced | ClaimsVerdict::Unstated => Some(ClaimGroup::OwnFigures),
            ClaimsVerdict::Published | ClaimsVerdict::Matched | ClaimsVerdict::Further => None,
        }
    }

    fn heading(self) -> &'static str {
        match self {
            ClaimGroup::Failures => "Claims that fail",
            ClaimGroup::Corrections => "Corrections",
            ClaimGroup::Answers => "Answers to open questions",
            ClaimGroup::OwnFigures => "The essays' other figures",
        }
    }

    /// Under each essay's title, what `list` makes of its name and its claims in this group. It is
    /// empty if no essay has any.
    fn write(
        self,
        records: &[(&str, Record)],
        list: impl Fn(&str, &[&CheckedClaim]) -> String,
    ) -> String {
        let mut text = String::new();
        for (name, record) in records {
            let is_own = |claim: &&CheckedClaim| ClaimGroup::of(claim) == Some(self);
            let claims = Vec::from_iter(record.claims.iter().filter(is_own));
            if !claims.is_empty() {
                let title = link(&record.title, &format!("{name}/README.md"));
                text += &format!("\n### {title}\n\n{}", list(name, &claims));
            }
        }
        match text.is_empty() {
            true => text,
            false => format!("\n## {}\n{text}", self.heading()),
        }
    }
}

fn scoreboard(records: &[(&str, Record)]) -> String {
    let as_table = |name: &str, claims: &[&CheckedClaim]| {
        claims_table(claims.iter().copied(), &format!("{name}/"))
    };
    let mut page = format!(
        "{MARK}# Scoreboard\n\nWhat the data says about the essays: first where it corrects them, then what it answers, and then the figures that \
         come out as printed. [Another page](findings.md) has the command that shows each correction and answer.\n"
    );
    for group in ClaimGroup::FINDINGS {
        page += &group.write(records, as_table);
    }
    page += &totals(records);
    page + &ClaimGroup::OwnFigures.write(records, as_table)
}

fn totals(records: &[(&str, Record)]) -> String {
    let mut text =
        "\n## All claims\n\nEach essay's page ends with all of its claims.\n\n".to_owned();
    let verdicts = ClaimsVerdict::ALL.map(|(name, _)| name);
    text += &header(&[&["Essay"], &verdicts[..], &["failing"]].concat());
    for (name, record) in records {
        let holding = Vec::from_iter(record.claims.iter().filter(|it| it.failure.is_none()));
        let mut cells = vec![link(&record.title, &format!("{name}/README.md"))];
        for (_, verdict) in ClaimsVerdict::ALL {
            let claims = holding.iter().filter(|claim| claim.verdict == verdict);
            cells.push(claims.count().to_string());
        }
        cells.push((record.claims.len() - holding.len()).to_string());
        text += &row(cells);
    }
    text.push('\n');
    for (name, verdict) in ClaimsVerdict::ALL {
        text += &format!("- **{name}**: {}\n", verdict.meaning());
    }
    text + "\nA claim is checked on the cases that it counts, and no further, unless it is marked *proved* (it holds in general by the proof named, and the cases test \
            the proof) or *bound* (the search was bounded, and the true figure may be larger or smaller as the claim says).\n"
}

fn findings(records: &[(&str, Record)]) -> String {
    let item = |claim: &&CheckedClaim| {
        let pieces = in_words(claim);
        let standing = match claim.failure {
            Some(_) => "**FAILS**".to_owned(),
            None => basis(claim, false),
        };
        let mut item = format!("- {} ({standing})\n", opening(&pieces[0]));
        for detail in &pieces[1..] {
            item += &format!("  - {}\n", opening(detail));
        }
        item + &format!("  - {}\n", inline(&format!("`{}`", claim.command), false))
    };
    let mut page = format!(
        "{MARK}# Corrections and answers\n\nRun `cgt-census run` once; each command below then shows its finding.\n"
    );
    for group in ClaimGroup::FINDINGS {
        page += &group.write(records, |_, claims| claims.iter().map(item).collect());
    }
    page
}
