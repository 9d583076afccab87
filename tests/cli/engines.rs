//! DuckDB as the second engine. These tests need its program on the `PATH`, where `make test` puts
//! it.

use crate::support::{COINS, Folder, assert_same_files};

const OUTSIDE_THE_DIALECT: &str = "SELECT count_if(cancels), COUNT(*) FROM rows";

/// Puts a `duckdb` in the folder's `bin` that notes each call, and passes the real one's output
/// through a command.
fn wrap_duckdb(folder: &Folder, filter: &str) {
    let path = std::env::var("PATH").unwrap();
    let calls = folder.path("calls");
    folder.install(
        "duckdb",
        &format!(
            "echo >> '{}'; PATH='{path}'; duckdb \"$@\" | {filter}",
            calls.display()
        ),
    );
}

#[test]
fn both_engines_print_the_same() {
    let folder = Folder::with(COINS);
    // In DuckDB this name would be a pattern, and a value for the column `size`.
    let out = "size=3/[it's]*";
    folder.run(&["run", "p.toml", "--out", out]).exits(0);
    for sql in [
        "SELECT * FROM rows LIMIT 20",
        "SELECT outcome, COUNT(*), SUM(score) / 7, ROUND(AVG(size), 2), MAX(cancels) FROM rows GROUP BY outcome;",
        "SELECT position FROM rows ORDER BY size DESC -- with ties\nLIMIT 5 OFFSET 1; -- the end",
        "SELECT *, a.size + 1 FROM rows a JOIN rows b USING (position) WHERE a.size = 2",
        "SELECT NULL, '', 'a\n\"b\", ''é''', 1 / 3, 1::FLOAT / 3, 0.10, 1 / 0, 100000000000000000000",
        "SELECT size FROM rows WHERE size > 9",
    ] {
        for format in ["table", "csv", "json"] {
            let printed = ["polars", "duckdb", "both"].map(|engine| {
                let ran = folder.run(&[
                    "query", "p.toml", sql, "--out", out, "--format", format, "--engine", engine,
                ]);
                ran.exits(0).out
            });
            assert!(
                printed[0] == printed[1] && printed[0] == printed[2],
                "{printed:#?}"
            );
        }
    }
}

#[test]
fn duckdb_gets_what_is_outside_the_dialect() {
    let folder = Folder::solved(COINS);
    let query = |sql: &str, engine: &str| {
        folder.run(&[
            "query", "p.toml", sql, "--format", "csv", "--engine", engine,
        ])
    };
    assert_eq!(
        query(OUTSIDE_THE_DIALECT, "auto").exits(0).out,
        "count_if(cancels),COUNT(*)\n86,1089\n"
    );
    query("SELECT list(DISTINCT size ORDER BY size) FROM rows", "auto")
        .exits(0)
        .says("\"[2, 3, 4, 5, 6]\"");
    query(
        "PIVOT rows ON cancels USING count(*) GROUP BY size;",
        "auto",
    )
    .exits(0)
    .says("6,662,67");
    query("DESCRIBE rows", "auto").exits(0).says("score,BIGINT");
    query("SELECT count_if(cancel) FROM rows", "auto")
        .exits(2)
        .says("DuckDB: Binder Error");
    query("SELECT scor FROM rows", "auto")
        .exits(2)
        .says("did you mean \"score\"")
        .says("DuckDB cannot run it either");
    query(OUTSIDE_THE_DIALECT, "polars")
        .exits(2)
        .says("use --engine duckdb");
    query(OUTSIDE_THE_DIALECT, "both")
        .exits(2)
        .says("polars can run too");
    for engine in ["duckdb", "both"] {
        folder
            .run_alone(&["check", "p.toml", "--engine", engine])
            .exits(2)
            .says("pip install duckdb-cli");
    }
    folder
        .run(&[
            "conjecture",
            "p.toml",
            "rows",
            "gcd(size, 2) = 2",
            "--where",
            "cancels",
        ])
        .exits(1)
        .says("-2 1 3 1 -2");
}

#[test]
fn a_report_may_use_duckdb() {
    let folder = Folder::with(COINS);
    folder.write(
        "p/q.sql",
        "SELECT size, count_if(cancels) AS n FROM rows GROUP BY size",
    );
    folder.write(
        "p/claims.toml",
        "[[claim]]\nsays = 'x'\nquery = 'q'\nwhere = { size = 6 }\nexpect = { n = 67 }",
    );
    folder
        .run_alone(&["run", "p.toml"])
        .exits(2)
        .says("p/q.sql")
        .says("pip install duckdb-cli");
    folder
        .run(&["run", "p.toml"])
        .exits(0)
        .says("1 of 1 claims hold");
    assert_eq!(
        folder.read("reports/p/tables/q.csv"),
        "size,n\n2,3\n3,0\n4,15\n5,1\n6,67\n"
    );
    folder.write(
        "p/wide.sql",
        "PIVOT rows ON cancels USING count(*) GROUP BY size",
    );
    folder
        .run(&["check", "p.toml"])
        .exits(2)
        .says("cannot depend on the data");
}

#[test]
fn duckdb_reads_the_tables_and_nothing_else() {
    let folder = Folder::solved(COINS);
    folder.write("notes.csv", "word\nprivate\n");
    let before = folder.files("");
    let [notes, part] =
        [folder.path("notes.csv"), folder.parts().remove(0)].map(|path| path.display().to_string());
    for sql in [
        format!("SELECT * FROM read_csv('{notes}')"),
        format!("SELECT * FROM '{notes}'"),
        format!("COPY (SELECT 1) TO '{part}'"),
        format!("SELECT 1; COPY (SELECT 1) TO '{part}'"),
        format!("PIVOT rows ON cancels); COPY (SELECT 1) TO '{part}'; SELECT (1"),
        "SET enable_external_access = true".to_owned(),
        "DROP VIEW rows".to_owned(),
        "SELECT 1;\n.print private".to_owned(),
    ] {
        assert_eq!(
            folder
                .run(&["query", "p.toml", &sql, "--engine", "duckdb"])
                .exits(2)
                .out,
            "",
            "{sql}"
        );
    }
    assert_same_files(&folder.files(""), &before);
    let settings = "SELECT current_setting('autoinstall_known_extensions') OR current_setting('enable_external_access')";
    folder
        .run(&["query", "p.toml", settings, "--format", "csv"])
        .exits(0)
        .says("\nfalse\n");
}

#[test]
fn a_difference_between_the_engines_fails() {
    let folder = Folder::solved(COINS);
    folder.write("p/q.sql", "SELECT COUNT(*) AS n FROM rows");
    wrap_duckdb(&folder, "sed s/1089/1090/");
    for command in [
        &["check", "p.toml"][..],
        &["run", "p.toml"],
        &["query", "p.toml", "q"],
        &["conjecture", "p.toml", "rows", "TRUE"],
    ] {
        folder
            .run_alone(&[command, &["--engine", "both"]].concat())
            .exits(1)
            .says("1089 in polars and 1090 in DuckDB");
    }
    wrap_duckdb(&folder, "sed s/^v2.5/v2.5000000000001/");
    let both = |sql: &str| folder.run_alone(&["query", "p.toml", sql, "--engine", "both"]);
    both("SELECT 5 / 2").exits(1).says("the engines differ");
    both("SELECT AVG(size / 2) FROM rows WHERE size = 5")
        .exits(0)
        .says("warning: in row 1");
}

#[test]
fn a_question_on_a_large_table_goes_to_duckdb() {
    let folder = Folder::solved(&format!(
        "{COINS}{}",
        COINS
            .replace("rows", "long")
            .replace("2, to = 6", "12, to = 12")
    ));
    folder.write("p/q.sql", "SELECT COUNT(*) AS n FROM long");
    wrap_duckdb(&folder, "cat");
    folder.run_alone(&["check", "p.toml"]).exits(0);
    assert_eq!(folder.query("SELECT COUNT(*) FROM rows"), "1089");
    assert!(!folder.path("calls").exists());
    assert_eq!(folder.query("SELECT COUNT(*) FROM long"), "531441");
    assert_eq!(folder.read("calls").lines().count(), 1);

    folder.install("duckdb", "exit 3");
    folder
        .run_alone(&["query", "p.toml", "q"])
        .exits(0)
        .says("531441")
        .says("polars answered, since DuckDB could not");
}

#[test]
fn the_first_rows_in_an_order_are_the_same_in_both_engines() {
    let folder = Folder::solved(
        "[tables.games]\ncensus = 'values'\nruleset = 'value'\nsize = { from = 0, to = 3 }",
    );
    // `ups_low` is null in most rows, and each key has many ties.
    for order in [
        "temperature DESC",
        "ups_low",
        "ups_low DESC NULLS FIRST, mean",
        "\"Outcome\", 2 DESC",
        "all_small",
    ] {
        for (filter, limit) in [
            ("", 5),
            ("WHERE games.mean > 0 OR value = '*'", 40),
            ("WHERE size = 1", 9),
            ("", 0),
        ] {
            let sql = format!(
                "-- first\nSELECT value, birthday FROM Games {filter} ORDER BY {order} LIMIT {limit};"
            );
            folder
                .run(&["query", "p.toml", &sql, "--engine", "both"])
                .exits(0);
        }
    }
}

#[test]
fn a_duckdb_before_version_2_is_not_used() {
    let large = COINS.replace("2, to = 6", "12, to = 12");
    let folder = Folder::solved(&large);
    wrap_duckdb(&folder, "sed -e s/^v2[.][0-9]*[.].*/v1.5.0/ -e s/531441/7/");
    let query =
        |sql: &str, engine: &str| folder.run_alone(&["query", "p.toml", sql, "--engine", engine]);
    query("SELECT COUNT(*) FROM rows", "auto")
        .exits(0)
        .says("531441");
    query(
        "SELECT COUNT(*) FROM rows WHERE size % (size - 12) = 0",
        "auto",
    )
    .exits(2)
    .says("division by zero");
    for (sql, engine) in [
        (OUTSIDE_THE_DIALECT, "auto"),
        ("SELECT 1", "duckdb"),
        ("SELECT 1", "both"),
    ] {
        query(sql, engine)
            .exits(2)
            .says("is DuckDB v1.5.0, which is too old");
    }
}
