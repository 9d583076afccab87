//! Claims as sentences, and the order of the scoreboard.

use crate::support::{COINS, Folder};

const COUNTS: &str = "SELECT size, COUNT(*) AS total, COUNT(*) FILTER (WHERE cancels) AS that_cancel FROM rows GROUP BY size";

/// A pipeline that stands in for an essay, and so has a scoreboard. Each claim is about rows of six.
fn essay(claims: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("cancelling.toml", COINS);
    folder.write("cancelling/counts.sql", COUNTS);
    let claim =
        |keys: &&str| format!("[[claim]]\nquery = 'counts'\nwhere = {{ size = 6 }}\n{keys}\n");
    folder.write(
        "cancelling/claims.toml",
        String::from_iter(claims.iter().map(claim)),
    );
    folder
}

#[test]
fn a_sentence_may_name_a_column_that_the_claim_does_not_expect() {
    let folder = essay(&[
        "says = 'Of {{total}} rows of {{size}}, {{that_cancel}} cancel.'\nexpect = { that_cancel = 67 }",
    ]);
    folder.run(&["run", "cancelling.toml"]).exits(0);
    let page = folder.read("reports/cancelling/README.md");
    assert!(page.contains("Of 729 rows of 6, 67 cancel."), "{page}");
}

#[test]
fn a_claim_reads_as_a_sentence() {
    let folder = essay(&[
        "says = 'Of {{total}} rows {{that_cancel}} cancel, unlike {{a|b}|c} or {{other}}.'\nexpect = { total = 729, that_cancel = 67 }",
        "says = 'Few cancel'\nexpect = { total = 729, that_cancel = 67 }",
        "says = '{{that_cancel}} cancel.'\nexpect = { that_cancel = 67 }\nverdict = 'matched'\nsource = 'A program'",
    ]);
    folder.run(&["run", "cancelling.toml"]).exits(0);
    let page = folder.read("reports/cancelling/README.md");
    for row in [
        r"| Of 729 rows 67 cancel, unlike {{a\|b}\|c} or {{other}}. | further |",
        "| Few cancel. Where size is 6, total is 729 and that cancel is 67. | further |",
        "| 67 cancel. Source: A program. | matched |",
    ] {
        assert!(page.contains(row), "{row}\n{page}");
    }
}

#[test]
fn the_scoreboard_opens_with_failures_corrections_and_answers() {
    let folder = essay(&[
        "says = 'As printed: {{total}}.'\nexpect = { total = 729 }\nverdict = 'reproduced'",
        "says = 'The answer is {{total}}.'\nexpect = { total = 729 }\nverdict = 'answered'",
        "says = 'Only {{that_cancel}}.'\nexpect = { that_cancel = 67 }\nverdict = 'corrected'\nprinted = 87\nwitness = 'See `1 3 1 3`.'",
        "says = 'Just {{that_cancel}}.'\nexpect = { that_cancel = 68 }",
    ]);
    folder
        .run(&["run", "cancelling.toml"])
        .exits(1)
        .says("Just 68.");
    let page = folder.read("reports/README.md");
    let places = [
        "Just 68. The data disagrees: that_cancel: expected 68, computed 67. | **FAILS**",
        "Only 67. In the source: 87. See `1 3 1 3`. | **corrected**",
        "The answer is 729.",
        "As printed: 729.",
    ]
    .map(|row| page.find(row).unwrap_or_else(|| panic!("{row}\n{page}")));
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn a_record_of_an_earlier_release_stays_on_the_scoreboard() {
    let folder = essay(&["says = 'Some.'\nexpect = { total = 729 }"]);
    let claim = r#"{"says": "Order four.", "query": "orders", "row": "", "verdict": "answered", "basis": "checked",
        "printed": "", "computed": "games = 4", "witness": null, "command": "", "failure": null}"#;
    folder.write(
        "reports/sums/claims.json",
        format!(r#"{{"title": "Sums", "claims": [{claim}]}}"#),
    );
    folder.run(&["run", "cancelling.toml"]).exits(0);
    let page = folder.read("reports/README.md");
    assert!(
        page.contains("Order four. The data gives games = 4."),
        "{page}"
    );
}
