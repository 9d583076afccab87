use crate::support::{COINS, Folder};

fn exported(folder: &Folder, sql: &str, format: &str) -> String {
    folder
        .run(&["query", "p.toml", sql, "--format", format])
        .exits(0)
        .out
}

#[test]
fn text_stays_text_in_every_format() {
    let folder = Folder::solved(COINS);
    let sql = r#"SELECT '=1+1' AS "a_b", '<b>|*x*_ $&%' AS c, '+-1' AS d, '-2 1' AS e, 0.75 AS f, NULL AS g"#;
    assert_eq!(
        exported(&folder, sql, "csv"),
        "a_b,c,d,e,f,g\n'=1+1,<b>|*x*_ $&%,+-1,-2 1,0.75,\n"
    );
    assert!(
        exported(&folder, sql, "spreadsheet")
            .ends_with("\"=\"\"+-1\"\"\",\"=\"\"-2 1\"\"\",0.75,\n")
    );
    assert!(
        exported(&folder, sql, "markdown")
            .ends_with("| =1+1 | &lt;b&gt;\\|\\*x\\*\\_ \\$&amp;% | +-1 | -2 1 | 0.75 |  |\n")
    );
    assert_eq!(
        exported(&folder, sql, "json"),
        "[\n  {\"a_b\":\"=1+1\",\"c\":\"<b>|*x*_ $&%\",\"d\":\"+-1\",\"e\":\"-2 1\",\"f\":0.75,\"g\":null}\n]\n"
    );
    let latex = exported(&folder, sql, "latex");
    assert!(
        latex.contains(r"a\_b & c")
            && latex.contains(
                r"\textless{}b\textgreater{}\textbar{}{*}x{*}\_ \$\&\% & ${\pm}1$ & $-$2 1 & $0.75$"
            ),
        "{latex}"
    );
}

#[test]
fn a_table_is_aligned_by_the_width_of_its_text() {
    let sql = "SELECT * FROM (VALUES ('星↑', 100, NULL), ('a\nb c', -2, 'x')) AS t(name, n, other)";
    let expected = "name     n  other\n------ ---- ------\n星↑    100\na b c   -2  x\n";
    assert_eq!(exported(&Folder::solved(COINS), sql, "table"), expected);
}

#[test]
fn a_long_table_is_printed_in_little_memory() {
    let folder = Folder::solved(&COINS.replace("2, to = 6", "12, to = 12"));
    let sql = "SELECT * FROM rows LIMIT 300000";
    let (ran, peak) = folder.run_measured(&["query", "p.toml", sql, "--engine", "polars"]);
    assert_eq!(ran.exits(0).out.lines().count(), 300_002);
    assert!(peak < 300e6, "{peak}");
}

#[test]
fn latex_sets_games_in_their_symbols() {
    let latex = exported(
        &Folder::solved(COINS),
        "SELECT '{1/2||^*|vv}' AS a, '2Tiny(1*)' AS b, '||' AS c",
        "latex",
    );
    let expected = r"$\{\frac{1}{2} \mathrel{||} {\uparrow}{\ast} \mid {\Downarrow}\}$ & $2{\mathbf{+}}_{1{\ast}}$ & $\parallel$ \\";
    assert!(latex.contains(expected), "{latex}");
}

#[test]
fn latex_has_no_character_that_stops_pdflatex() {
    let latex = exported(&Folder::solved(COINS), "SELECT '⇑ ☆ ω é 星' AS a", "latex");
    assert!(
        latex.contains(r"$\Uparrow$ $\star$ $\omega$ é \texttt{U+661F} \\"),
        "{latex}"
    );
}

#[test]
fn prose_does_not_become_structure() {
    let about = r"- x\n\n---\n\n1. y\n\n+ z\n\n1.5 is text";
    let figure = "[figures.f]\nkind = 'bars'\nquery = 'q'\ntitle = \"a\\u0001b\\uFFFEc\"";
    let folder = Folder::with(&format!(
        "{COINS}[report]\ntitle = 'Board #'\nabout = \"{about}\"\n{figure}"
    ));
    folder.write(
        "p/q.sql",
        "SELECT 'all' AS panel, size, COUNT(*) AS n FROM rows GROUP BY size",
    );
    folder.run(&["run", "p.toml"]).exits(0);
    let page = folder.read("reports/p/README.md");
    assert!(
        page.contains("# Board \\#\n\n\\- x\n\n\\---\n\n1\\. y\n\n\\+ z\n\n1.5 is text\n"),
        "{page}"
    );
    assert!(
        folder
            .read("reports/p/figures/f.svg")
            .contains("<title>abc")
    );
}

#[test]
fn a_b_file_refuses_gaps_and_repeats() {
    let folder = Folder::solved(COINS);
    assert_eq!(
        exported(
            &folder,
            "SELECT size, COUNT(*) FILTER (WHERE cancels) FROM rows GROUP BY size",
            "bfile"
        ),
        "2 3\n3 0\n4 15\n5 1\n6 67\n"
    );
    for (sql, message) in [
        (
            "SELECT size, COUNT(*) FROM rows WHERE cancels GROUP BY size",
            "the index 3 is missing",
        ),
        ("SELECT size, score FROM rows", "the index 2 is repeated"),
        ("SELECT size, position FROM rows", "only integers"),
        ("SELECT size FROM rows", "two columns"),
        (
            "SELECT DISTINCT size, POWER(3, size + 33) FROM rows",
            "known exactly",
        ),
    ] {
        assert_eq!(
            folder
                .run(&["query", "p.toml", sql, "--format", "bfile"])
                .exits(2)
                .says(message)
                .out,
            ""
        );
    }
}

#[test]
fn a_report_escapes_what_the_user_wrote() {
    let folder = Folder::with(&format!(
        "{COINS}[report]\ntitle = '<i>'\n[figures.f]\nkind = 'bars'\nquery = 'q'\ntitle = '<i>&'"
    ));
    folder.write(
        "p/q.sql",
        "-- <i>\nSELECT '<i>' AS panel, size, COUNT(*) AS n FROM rows GROUP BY size",
    );
    folder.run(&["run", "p.toml"]).exits(0);
    for file in ["reports/p/README.md", "reports/p/figures/f.svg"] {
        assert!(
            !folder.read(file).contains("<i>") && folder.read(file).contains("&lt;i&gt;"),
            "{file}"
        );
    }
    assert!(
        !folder.path("reports/README.md").exists(),
        "the scoreboard is for the essays"
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::solved(&COINS.replace("to = 6", "to = 8"));
    for command in [
        "query p.toml 'SELECT * FROM rows' --format csv",
        "run p.toml",
        "list columns",
        "completions zsh",
        "show take-ends '1 2'",
        "--help",
    ] {
        assert_eq!(
            folder
                .shell(&format!("set -o pipefail; \"$0\" {command} | head -c 0"))
                .exits(0)
                .err,
            "",
            "{command}"
        );
    }
    folder
        .shell("set -o pipefail; \"$0\" conjecture p.toml rows cancels 2>&1 | head -c 0")
        .exits(1);
}
