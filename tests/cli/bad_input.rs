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
fn a_repeated_position_or_variant_is_written_once() {
    let warnings = |ruleset: &str, keys: &str| {
        let census = if ruleset == "take-ends" {
            "scores"
        } else {
            "positions"
        };
        let folder = Folder::with(&format!(
            "[tables.t]\ncensus = '{census}'\nruleset = '{ruleset}'\n{keys}"
        ));
        let warnings = folder.run(&["run", "p.toml"]).exits(0).err;
        (warnings, folder.query("SELECT COUNT(*) FROM t"))
    };
    let rules = |rules: [&str; 3]| {
        format!(
            "variants = [{{ rule = '{}' }}]\nsize = 3",
            rules.join("' }, { rule = '")
        )
    };
    for (ruleset, keys, warning, count, rows) in [
        (
            "toads-and-frogs",
            "games = ['T.F', 't_f']".to_owned(),
            "p.toml:4: \"t_f\" repeats \"T.F\", and is left out",
            1,
            "1",
        ),
        (
            "hackenbush",
            "games = ['B + RG', 'GR', 'RG+B']".to_owned(),
            "\"RG+B\" repeats",
            1,
            "2",
        ),
        (
            "value",
            "games = ['1/2', '0', '{*|*}', '{0|1}']".to_owned(),
            "\"{0|1}\" repeats \"1/2\"",
            1,
            "3",
        ),
        (
            "heaps",
            rules(["0.77", "0.770", ".77"]),
            "\"rule=.77 max_heaps=1\" repeats \"rule=0.77 max_heaps=1\"",
            2,
            "1",
        ),
        (
            "heaps",
            rules(["0.303", "nim", "subtract 3,1"]),
            "rule=subtract 3,1",
            1,
            "2",
        ),
        (
            "take-ends",
            "variants = [{ coins = [1, 2] }, { coins = [2, 1] }]\nsize = 2".to_owned(),
            "coins=2,1",
            1,
            "4",
        ),
    ] {
        let (printed, written) = warnings(ruleset, &keys);
        assert!(printed.contains(warning), "{printed}");
        assert_eq!(printed.lines().count(), count, "{printed}");
        assert_eq!(written, rows, "{keys}");
    }
}

#[test]
fn a_listed_position_is_never_given_a_false_label() {
    let coins = COINS.replace("size = { from = 2, to = 6 }", "games = ['5 7']");
    Folder::with(&coins)
        .run(&["run", "p.toml"])
        .exits(2)
        .says("\"5 7\" is not among the positions of the variant coins=-2,1,3");
}

#[test]
fn a_board_of_nogo_that_no_play_leads_to_has_no_value() {
    let folder = Folder::solved(
        "[tables.t]\ncensus = 'positions'\nruleset = 'nogo'\nvariants = [{ height = 1, width = 2 }]",
    );
    assert_eq!(
        folder.query("SELECT position FROM t ORDER BY position"),
        "..\n.o\n.x\no.\nx."
    );
    folder
        .run(&["show", "nogo", "ox..."])
        .exits(2)
        .says("a group has no liberty");
}

/// The legal boards of NoGo are those of Go, of which 3×3 has 12,675.
#[test]
fn every_way_to_solve_nogo_leaves_out_the_same_boards() {
    let table = "[tables.t]\ncensus = 'positions'\nruleset = 'nogo'\nvariants = [{ height = 3, width = 3 }]";
    let boards = ["", "misere = true", "facts = ['outcome']"].map(|option| {
        let folder = Folder::solved(&format!("{table}\n{option}"));
        folder.run(&["verify", "p.toml"]).exits(0);
        folder.query("SELECT ordinal, position, outcome FROM t ORDER BY ordinal")
    });
    assert_eq!(boards[0].lines().count(), 12_675);
    assert!(boards[0] == boards[1] && boards[0] == boards[2]);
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

#[test]
fn a_long_pipeline_from_a_word_processor_is_read_whole() {
    let games = String::from_iter((1..=5000).map(|heap| format!("  “{heap}”,\n")));
    let table =
        format!("[tables.t]\ncensus = “outcomes”\nruleset = ‘heaps’\ngames = [\n{games}]\n");
    let folder = Folder::solved(&format!("```toml\n{table}```\n"));
    assert_eq!(
        folder.query("SELECT COUNT(*), MAX(size) FROM t"),
        "5000,5000"
    );

    folder.write("p.toml", format!("```misere = true```\n{table}"));
    folder.run(&["run", "p.toml"]).exits(2).says("p.toml:1");
}

#[test]
fn a_byte_that_is_not_utf_8_is_harmless_only_in_a_comment() {
    let folder = Folder::new();
    folder.write("p.toml", [COINS.as_bytes(), b"# caf\xe9\n"].concat());
    folder.write("p/q.sql", b"SELECT COUNT(*) AS n FROM rows -- caf\xe9");
    folder.run(&["run", "p.toml"]).exits(0);
    folder.write("p/q.sql", b"SELECT 'caf\xe9' AS n FROM rows");
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("q.sql")
        .says("save it as UTF-8");
    folder.write("p.toml", b"[report]\ntitle = 'caf\xe9'");
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("p.toml:2")
        .says("save it as UTF-8");
}
