use crate::support::{COINS, Folder, assert_same_files};

#[test]
fn a_mistake_in_a_pipeline_is_named_before_any_data_is_touched() {
    let folder = Folder::solved(COINS);
    let before = folder.files("data");
    let cases = [
        ("census = ", "census ", "p.toml:2: this is not valid TOML"),
        (
            "{ coins",
            "{ coin",
            "p.toml:5: unknown key \"coin\" in table \"rows\"; did you mean \"coins\"?",
        ),
        ("size = ", "sise = ", "p.toml:4: unknown key \"sise\""),
        (
            "take-ends",
            "take-end",
            "p.toml:3: unknown ruleset \"take-end\"; did you mean \"take-ends\"?",
        ),
        (
            "scores",
            "positions",
            "p.toml:3: the census \"positions\" does not apply",
        ),
        ("-2, 1, 3", "", "p.toml:5: \"coins\" is empty"),
        ("-2, 1, 3", "1, 2, 1", "p.toml:5: the coin 1 is repeated"),
        (
            "-2, 1, 3",
            "1, 2.5",
            "p.toml:5: \"coins\" must be a list of whole numbers",
        ),
        ("-2, 1, 3", "1, 4000000000000000000", "p.toml:4: overflow"),
        (
            "}]",
            "}, { coins = [-2, 1, 3] }]",
            "p.toml:5: the variant coins=-2,1,3 is repeated",
        ),
        (
            "from = 2",
            "from = 9",
            "p.toml:4: the range of sizes is reversed",
        ),
        (
            "from = 2",
            "from = -1",
            "p.toml:4: \"from\" must be a whole number",
        ),
        (
            "tables.rows",
            "tables.\"../rows\"",
            "p.toml:1: the table name \"../rows\"",
        ),
        (
            "tables.rows",
            "table.rows",
            "p.toml:1: unknown key \"table\"; did you mean \"tables\"?",
        ),
        (
            "size = { from = 2, to = 6 }",
            "games = [\"1 x\"]",
            "p.toml:4: character 3",
        ),
    ];
    for (right, wrong, message) in cases {
        folder.write("p.toml", COINS.replace(right, wrong));
        folder.run(&["run", "p.toml"]).exits(2).says(message);
    }
    let sums =
        "[tables.rows]\ncensus = 'translations'\nruleset = 'value'\nsize = 1\nwith.games = ['*']";
    folder.write("p.toml", sums);
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("p.toml:1")
        .says("must be a number");
    // Were this run to start, it would set aside the parts of size 6.
    folder.write("p.toml", COINS.replace("to = 6", "to = 5"));
    for (sql, message) in [
        ("SELEC 1", "p/q.sql: this is not valid SQL"),
        (
            "SELECT scor FROM rows",
            "p/q.sql: unknown column \"scor\"; did you mean \"score\"?",
        ),
        ("SELECT size FROM rowz", "p/q.sql: unknown table \"rowz\""),
        ("DROP TABLE rows", "p/q.sql: expected exactly one SELECT"),
    ] {
        folder.write("p/q.sql", sql);
        folder.run(&["run", "p.toml"]).exits(2).says(message);
    }
    folder.write("p/q.sql", "SELECT COUNT(*) AS total FROM rows");
    for (claim, message) in [
        (
            "query = 'q'\nexpect = { totl = 1 }",
            "p/claims.toml:4: unknown column \"totl\"",
        ),
        (
            "query = 'r'\nexpect = { total = 1 }",
            "p/claims.toml:3: unknown query \"r\"",
        ),
        (
            "query = 'q'\nexpect = {}",
            "p/claims.toml:4: \"expect\" is empty",
        ),
        (
            "query = 'q'\nexpect = { total = '1' }",
            "p/claims.toml:4: \"total\" must be a number",
        ),
        (
            "query = 'q'\nexpect = { total = 1 }\nverdict = 'corrected'",
            "the key \"printed\" is missing",
        ),
    ] {
        folder.write("p/claims.toml", format!("[[claim]]\nsays = 'x'\n{claim}"));
        folder.run(&["run", "p.toml"]).exits(2).says(message);
    }
    folder.write("p/claims.toml", "");
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("there is no [[claim]]");
    assert_same_files(&folder.files("data"), &before);
}

#[test]
fn a_repeated_position_or_variant_draws_a_warning() {
    let warnings = |ruleset: &str, keys: &str| {
        let census = if ruleset == "take-ends" {
            "scores"
        } else {
            "positions"
        };
        let folder = Folder::with(&format!(
            "[tables.t]\ncensus = '{census}'\nruleset = '{ruleset}'\n{keys}"
        ));
        folder.run(&["run", "p.toml"]).exits(0).err
    };
    let rules = |rules: [&str; 3]| {
        format!(
            "variants = [{{ rule = '{}' }}]\nsize = 3",
            rules.join("' }, { rule = '")
        )
    };
    for (ruleset, keys, warning, count) in [
        (
            "toads-and-frogs",
            "games = ['T.F', 't.f']".to_owned(),
            "p.toml:4: \"t.f\" repeats the position \"T.F\"",
            1,
        ),
        (
            "hackenbush",
            "games = ['B + RG', 'GR', 'RG+B']".to_owned(),
            "\"RG+B\" repeats",
            1,
        ),
        (
            "value",
            "games = ['1/2', '0', '{*|*}', '{0|1}']".to_owned(),
            "\"{0|1}\" repeats the position \"1/2\"",
            1,
        ),
        (
            "heaps",
            rules(["0.77", "0.770", ".77"]),
            "the variant rule=.77 max_heaps=1 is the same game as rule=0.77",
            2,
        ),
        (
            "heaps",
            rules(["0.303", "nim", "subtract 3,1"]),
            "rule=subtract 3,1",
            1,
        ),
        (
            "take-ends",
            "variants = [{ coins = [1, 2] }, { coins = [2, 1] }]\nsize = 2".to_owned(),
            "coins=2,1",
            1,
        ),
    ] {
        let printed = warnings(ruleset, &keys);
        assert!(
            printed.contains(warning) && printed.lines().count() == count,
            "{printed}"
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let folder = Folder::with(COINS);
    folder.write("blocked", "a file");
    folder
        .run(&["run", "p.toml", "--out", "blocked"])
        .exits(2)
        .says("blocked/data/p");
    folder.write("reports", "a file");
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("cannot write to the folder reports/p");
    assert!(folder.files("data").is_empty());
}

#[test]
fn a_pipeline_may_be_saved_in_other_ways() {
    let expected = Folder::solved(COINS).files("data");
    let utf16: Vec<u8> = format!("\u{feff}{COINS}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let typeset = COINS.replace("-2", "−2").replace("\"scores\"", "“scores”");
    for bytes in [
        format!("\u{feff}{}", COINS.replace('\n', "\r\n")).into_bytes(),
        utf16,
        [b"# caf\xe9\n", COINS.as_bytes()].concat(),
        format!("```toml\n{typeset}```").into_bytes(),
    ] {
        let folder = Folder::new();
        folder.write("p.toml", bytes);
        folder.run(&["run", "p.toml"]).exits(0);
        assert_same_files(&folder.files("data"), &expected);
    }
}
