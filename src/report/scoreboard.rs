//! The pages that cover all the essays: the scoreboard, and the corrections and answers.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use super::Study;
use super::claims::{CheckedClaim, PROVED, Verdict};
use super::folder::{self, MARK};
use super::markdown::{escape, header, inline, link, opening, row};

/// The file in each report from which these pages are put together.
pub const RECORD: &str = "claims.json";

#[derive(Deserialize)]
struct Record {
    title: String,
    claims: Vec<CheckedClaim>,
}

pub fn record(title: &str, claims: &[CheckedClaim]) -> Result<String> {
    Ok(
        serde_json::to_string_pretty(&serde_json::json!({"title": title, "claims": claims}))?
            + "\n",
    )
}

fn verdict(claim: &CheckedClaim) -> String {
    match (&claim.failure, claim.basis.as_str()) {
        (Some(_), _) => "**FAILS**".to_owned(),
        _ if claim.verdict == Verdict::Corrected => "**corrected**".to_owned(),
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

/// `prefix` leads from the page to the report's folder.
pub fn claims_table(claims: &[CheckedClaim], prefix: &str) -> String {
    let line = |claim: &CheckedClaim| {
        let mut says = inline(&claim.says, true);
        for (label, detail) in [("Witness", &claim.witness), ("Source", &claim.source)] {
            if let Some(detail) = detail {
                says += &format!(" {label}: {}", inline(detail, true));
            }
        }
        let sql = link(&claim.query, &format!("{prefix}sql/{}.sql", claim.query));
        let place = if claim.row.is_empty() {
            sql
        } else {
            format!("{sql}, at {}", escape(&claim.row))
        };
        row([
            says,
            inline(&claim.printed, true),
            escape(&claim.computed),
            verdict(claim),
            place,
        ])
    };
    header(&["Claim", "Printed", "Computed", "Verdict", "SQL"])
        + &claims.iter().map(line).collect::<String>()
}

impl Study {
    /// Rewrites the two pages from the reports of those `essays` that are in the folder.
    pub fn write_scoreboard(reports: &Path, essays: &[&str]) -> Result<()> {
        let read = |name: &str| {
            serde_json::from_slice::<Record>(&std::fs::read(reports.join(name).join(RECORD)).ok()?)
                .ok()
        };
        let records: Vec<(&str, Record)> = essays
            .iter()
            .filter_map(|&name| Some((name, read(name)?)))
            .collect();
        folder::write(
            reports,
            &[
                ("README.md".to_owned(), scoreboard(&records)),
                ("findings.md".to_owned(), findings(&records)),
            ],
        )
    }
}

fn scoreboard(records: &[(&str, Record)]) -> String {
    let mut page = format!(
        "{MARK}# Scoreboard\n\nEvery claim about the essays, checked against the data. The [corrections and answers](findings.md) have a page of their own.\n\n"
    );
    page += &header(
        &[
            &["Essay"],
            &Verdict::ALL.map(|verdict| verdict.1)[..],
            &["failing"],
        ]
        .concat(),
    );
    for (name, record) in records {
        let count = |test: &dyn Fn(&CheckedClaim) -> bool| {
            record
                .claims
                .iter()
                .filter(|claim| test(claim))
                .count()
                .to_string()
        };
        let holding = Verdict::ALL.map(|(verdict, ..)| {
            count(&|claim| claim.verdict == verdict && claim.failure.is_none())
        });
        page += &row([link(&record.title, &format!("{name}/README.md"))]
            .into_iter()
            .chain(holding)
            .chain([count(&|claim| claim.failure.is_some())]));
    }
    page.push('\n');
    page.extend(Verdict::ALL.map(|(_, name, meaning)| format!("- **{name}**: {meaning}\n")));
    page += "\nA claim is checked on the cases that it counts, and no further, unless it is marked *proved* (it holds in general by the proof named, and the cases test \
             the proof) or *bound* (the search was bounded, and the true figure may be larger or smaller as the claim says).\n";
    for (name, record) in records {
        page += &format!(
            "\n## {}\n\n{}",
            inline(&record.title, false),
            claims_table(&record.claims, &format!("{name}/"))
        );
    }
    page
}

fn findings(records: &[(&str, Record)]) -> String {
    let mut page = format!(
        "{MARK}# Corrections and answers\n\nRun `cgt-census run` once; each command below then shows its finding.\n"
    );
    for (heading, wanted) in [
        ("Corrections", Verdict::Corrected),
        ("Answers to open questions", Verdict::Answered),
    ] {
        page += &format!("\n## {heading}\n");
        for (name, record) in records {
            let claims: Vec<&CheckedClaim> = record
                .claims
                .iter()
                .filter(|claim| claim.verdict == wanted)
                .collect();
            if !claims.is_empty() {
                page += &format!(
                    "\n### {}\n\n",
                    link(&record.title, &format!("{name}/README.md"))
                );
            }
            for claim in claims {
                page += &format!(
                    "- {} ({})\n",
                    opening(&claim.says),
                    if claim.failure.is_some() {
                        "**FAILS**".to_owned()
                    } else {
                        basis(claim, false)
                    }
                );
                let details = [
                    ("Printed", inline(&claim.printed, false)),
                    ("Computed", escape(&claim.computed)),
                ];
                let witness = claim
                    .witness
                    .iter()
                    .map(|witness| ("Witness", inline(witness, false)));
                page.extend(
                    details
                        .into_iter()
                        .chain(witness)
                        .filter(|detail| !detail.1.is_empty())
                        .map(|(label, text)| format!("  - {label}: {text}\n")),
                );
                page += &format!("  - {}\n", inline(&format!("`{}`", claim.command), false));
            }
        }
    }
    page
}
