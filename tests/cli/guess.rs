//! Guessing formulas.

use serde_json::{Value, json};

use crate::support::{Folder, repository};

fn family(ruleset: &str, template: &str, ranges: &[(&str, i32, i32)]) -> String {
    let range =
        |(name, from, to): &(&str, i32, i32)| format!("{name} = {{ from = {from}, to = {to} }}");
    let parameters = Vec::from_iter(ranges.iter().map(range)).join(", ");
    format!(
        "[tables.t]\ncensus = \"positions\"\nruleset = \"{ruleset}\"\nfamily = \"{template}\"\nparameters = {{ {parameters} }}\n"
    )
}

fn guessed(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    let ran = folder.run(&[&["guess", "p.toml"], arguments, &["--format", "json"]].concat());
    serde_json::from_str(&ran.exits(0).out).unwrap()
}

/// Each conjecture as `formula; where`, once `define` and `conjecture` have agreed with it.
fn confirmed(folder: &Folder, column: &str, flags: &[&str]) -> Vec<String> {
    let conjectures = guessed(folder, &[&["t", column], flags].concat());
    let mut pipeline = folder.read("p.toml") + "[tables.t.define]\n";
    for (place, conjecture) in conjectures.iter().enumerate() {
        pipeline += &format!("guess_{place} = {}\n", conjecture["formula"]);
    }
    folder.write("pasted.toml", pipeline);
    folder.run(&["run", "pasted.toml"]).exits(0);
    let confirm = |(place, conjecture): (usize, &Value)| {
        let [formula, domain] = ["formula", "where"].map(|key| conjecture[key].as_str().unwrap());
        let [fitted, tested] = ["fitted", "tested"].map(|key| conjecture[key].as_u64().unwrap());
        let predicate = format!("{column} = guess_{place}");
        let ran = folder.run(&[
            "conjecture",
            "pasted.toml",
            "t",
            &predicate,
            "--where",
            domain,
        ]);
        ran.exits(0)
            .says(&format!("holds on all {} rows", fitted + tested));
        assert!(tested > 0);
        format!("{formula}; {domain}")
    };
    conjectures.iter().enumerate().map(confirm).collect()
}

fn formulas(ruleset: &str, template: &str, ranges: &[(&str, i32, i32)]) -> Vec<String> {
    confirmed(
        &Folder::solved(&family(ruleset, template, ranges)),
        "value",
        &[],
    )
}

#[test]
fn it_finds_ericksons_formulas_and_their_boundaries() {
    let toads = |template, ranges: &[_]| formulas("toads-and-frogs", template, ranges);
    let expected = [
        "{{a - 3|*}|{a - b|3 - b}}; a >= 2 AND b - a >= 1",
        "{{a - 3|a - b}|{*|3 - b}}; b >= 2 AND a - b >= 1",
        "1 - b; a = 1",
        "a - 1; b = 1",
    ];
    assert_eq!(toads("T^a .^2 F^b", &[("a", 1, 9), ("b", 1, 9)]), expected);
    assert_eq!(toads("T^a .^3 F^2", &[("a", 1, 12)]), ["a - 2 + *; a >= 2"]);
    assert_eq!(toads("T^a .^3 F^3", &[("a", 1, 12)]), ["a - 7/2; a >= 5"]);
    assert_eq!(
        toads("T^a .^4 F", &[("a", 1, 9)]),
        ["times(3, a) - 3; TRUE"]
    );
}

#[test]
fn it_finds_switches_fractions_ups_and_powers() {
    let square = [("a", 1, 7), ("b", 1, 7)];
    assert_eq!(
        formulas("toppling-dominoes", "x^a o^b", &square),
        ["{a - 1|1 - b}; TRUE"]
    );
    assert_eq!(
        formulas("shove", ".^a x .^b o", &square),
        ["-times(1/2, a) - b - 3/2; TRUE"]
    );
    let line = [("n", 1, 12)];
    assert_eq!(
        formulas("clobber", "x^n o", &line),
        ["times(n - 1, ^) + nimber(mod(n, 2)); TRUE"]
    );
    assert_eq!(
        formulas("hackenbush", "B R^n", &line),
        ["power(1/2, n); TRUE"]
    );
    assert_eq!(
        formulas("heaps", "a b", &square),
        ["nimber(xor(a, b)); TRUE"]
    );
    let cube = [("a", 1, 6), ("b", 1, 6), ("c", 1, 6)];
    let pieces = formulas("toppling-dominoes", "x^a o^b x^c", &cube);
    assert!(
        pieces.contains(&"{a - 1|c}; b = 1 AND a - c >= 0".to_owned()),
        "{pieces:?}"
    );
}

#[test]
fn it_finds_a_formula_for_each_residue() {
    let halves = [
        "div(n, 2) - 1; n >= 1",
        "times(1/2, n) - 1; n % 2 = 0",
        "times(1/2, n) - 3/2; n % 2 = 1",
    ];
    assert_eq!(formulas("cutcake", "2 x n", &[("n", 1, 16)]), halves);
    let quarters = [
        "div(n, 4) - 1; n >= 2",
        "times(1/4, n) - 1; n % 4 = 0",
        "times(1/4, n) - 5/4; n % 4 = 1 AND n >= 5",
        "times(1/4, n) - 3/2; n % 4 = 2",
        "times(1/4, n) - 7/4; n % 4 = 3",
    ];
    assert_eq!(formulas("cutcake", "4 x n", &[("n", 1, 32)]), quarters);
    let below_zero = formulas("cutcake", "2 x {n + 9}", &[("n", -8, 9)]);
    assert_eq!(below_zero[2], "times(1/2, n) + 7/2; (n - 1) % 2 = 0");
}

#[test]
fn it_says_what_it_leaves_out_and_when_it_finds_nothing() {
    let folder = Folder::solved(&family("toads-and-frogs", "T^a .^3 F^3", &[("a", 1, 12)]));
    let expected = "Conjecture: value = a - 7/2\n  where a >= 5\n  fitted on 4 rows, and then tested on 4 more\n\
        No conjecture covers 4 of the 12 rows: a = 1; a = 2; a = 3; a = 4\n";
    assert_eq!(
        folder.run(&["guess", "p.toml", "t", "value"]).exits(0).out,
        expected
    );

    let folder = Folder::solved(&family("domineering", "2 x n", &[("n", 1, 12)]));
    let ran = folder.run(&["guess", "p.toml", "t", "value", "--format", "json"]);
    assert_eq!(
        ran.exits(1)
            .says("Found nothing for value in terms of n, on 12 rows")
            .out,
        "[]\n"
    );
}

#[test]
fn a_rounded_double_gets_no_formula_and_a_fine_one_does() {
    let folder = Folder::solved(&family("hackenbush", "B^2 R^n", &[("n", 40, 52)]));
    folder.write("p/thirds.sql", "SELECT n, n / (3 * n) AS third FROM t");
    folder.run(&["guess", "p.toml", "thirds", "third"]).exits(1);
    assert_eq!(confirmed(&folder, "mean", &[]), ["power(1/2, n) + 1; TRUE"]);
}

#[test]
fn nulls_are_left_out_and_a_keyword_is_quoted() {
    let folder = Folder::solved(&family("heaps", "n", &[("n", 1, 30)]));
    let cell = "CASE WHEN n = 1 THEN 7 WHEN n <> 25 THEN 2 * n END";
    folder.write(
        "p/gaps.sql",
        format!("SELECT n AS \"order\", {cell} AS y FROM t"),
    );
    let expected = "Conjecture: y = times(2, order)\n  where y IS NOT NULL AND \"order\" >= 2\n  \
        fitted on 18 rows, and then tested on 10 more\n\
        No conjecture covers 2 of the 30 rows: order = 1; order = 25\n";
    assert_eq!(
        folder.run(&["guess", "p.toml", "gaps", "y"]).exits(0).out,
        expected
    );

    folder.write("p/gaps.sql", "SELECT n, NULLIF(n, n) AS y FROM t");
    let ran = folder.run(&["guess", "p.toml", "gaps", "y"]);
    ran.exits(1)
        .says("Found nothing for y in terms of n, on 30 rows");
}

#[test]
fn a_condition_is_part_of_each_domain() {
    let folder = Folder::solved(&family(
        "toppling-dominoes",
        "x^a o^b",
        &[("a", 1, 12), ("b", 1, 3)],
    ));
    let asked = ["--where", "b = 3 OR b > 7 -- one line"];
    assert_eq!(
        confirmed(&folder, "temperature", &asked),
        ["times(1/2, a) + 1/2; (b = 3 OR b > 7)"]
    );
    let by_size = ["--by", "size", "--where", "b = 2"];
    assert_eq!(
        confirmed(&folder, "value", &by_size),
        ["{size - 3|-1}; b = 2"]
    );
}

#[test]
fn it_finds_the_period_of_kayles_and_a_saltus() {
    let heaps = |rule: &str| {
        Folder::solved(&format!(
            "[tables.t]\ncensus = \"positions\"\nruleset = \"heaps\"\nvariants = [{{ rule = \"{rule}\" }}]\n\
             size = {{ from = 0, to = 200 }}\nfacts = [\"nim_value\"]\n"
        ))
    };
    for (rule, expected) in [("0.77", [12, 0, 71]), ("subtract all but 2,4", [6, 2, 0])] {
        let folder = heaps(rule);
        let period = &guessed(&folder, &["t", "nim_value"])[0];
        assert_eq!(period["kind"], "period");
        assert_eq!(
            ["period", "saltus", "from"].map(|key| period[key].as_i64().unwrap()),
            expected
        );
        assert!(confirmed(&folder, "nim_value", &[])[0].starts_with("periodic(size, "));
    }
}

#[test]
fn the_rows_that_pair_off_have_a_recurrence_and_those_that_cancel_have_none() {
    let folder = Folder::solved(
        "[tables.t]\ncensus = \"score-counts\"\nruleset = \"take-ends\"\nvariants = [{ coins = [-2, 1, 3] }]\nsize = { from = 2, to = 40 }\n",
    );
    folder
        .run(&["guess", "p.toml", "t", "cancelling_exact"])
        .exits(1)
        .says("on 39 rows");

    // A row pairs off if it is a closed walk in the tree whose vertices have three edges.
    let (mut at_depth, mut terms) = (vec![1u64], Vec::new());
    for coins in 1..=42 {
        let mut next = vec![0; coins + 1];
        for (depth, &walks) in at_depth.iter().enumerate() {
            next[depth + 1] += walks * if depth == 0 { 3 } else { 2 };
            if depth > 0 {
                next[depth - 1] += walks;
            }
        }
        at_depth = next.into_iter().take(43 - coins).collect();
        if coins % 2 == 0 {
            terms.push(format!("({}, {})", coins / 2, at_depth[0]));
        }
    }
    assert_eq!(terms[..4], ["(1, 3)", "(2, 15)", "(3, 87)", "(4, 543)"]);
    let sql = format!(
        "SELECT * FROM (VALUES {}) AS terms(n, pairing)",
        terms.join(", ")
    );
    folder.write("p/walks.sql", sql);
    let expected = json!({
        "kind": "recurrence",
        "formula": "n*a(n) = (17*n - 12)*a(n - 1) - (72*n - 108)*a(n - 2)",
        "where": "n >= 3",
        "fitted": 12,
        "tested": 7,
        "order": 2,
        "degree": 1,
    });
    assert_eq!(guessed(&folder, &["walks", "pairing"]), [expected]);
}

#[test]
fn wythoffs_game_and_its_relatives_have_beatty_sequences() {
    let folder = Folder::new();
    let script = "
def moves(heaps, r=1):
    x, y = heaps
    from_one = [(left, y) for left in range(x)] + [(x, left) for left in range(y)]
    return from_one + [(x - k, y - m) for k in range(1, x + 1) for m in range(max(1, k - r + 1), min(y, k + r - 1) + 1)]
";
    folder.write("wythoff.py", script);
    let variants = "variants = [{ r = 1 }, { r = 2 }, { r = 3 }]\n";
    folder.write(
        "p.toml",
        family("wythoff.py", "({a}, {b})", &[("a", 0, 30), ("b", 0, 100)]) + variants,
    );
    folder.write(
        "p/pairs.sql",
        "WITH cold AS (SELECT r, a, b FROM t WHERE outcome = 'P' AND a <= b)\n\
         SELECT (b - a) // r AS n, r, a, b FROM cold ORDER BY r, n; -- The end.",
    );
    folder.run(&["run", "p.toml"]).exits(0);
    let slope = |column, condition| {
        let [beatty] = &guessed(&folder, &["pairs", column, "--where", condition])[..] else {
            panic!("expected one conjecture");
        };
        assert_eq!(beatty["kind"], "beatty");
        beatty["slope"].clone()
    };
    assert_eq!(slope("a", "r = 1"), "(1 + sqrt(5))/2");
    assert_eq!(slope("b", "r = 1"), "(3 + sqrt(5))/2");
    assert_eq!(slope("a", "r = 2"), "sqrt(2)");
    assert_eq!(slope("a", "r = 3"), "(sqrt(13) - 1)/2");
}

#[test]
fn it_refuses_what_no_formula_can_be_about() {
    let regions = "[tables.r]\ncensus = \"positions\"\nruleset = \"domineering\"\npopulation = \"regions\"\nsize = { from = 1, to = 2 }\n";
    let folder = Folder::with(
        &(family("toppling-dominoes", "x^a o^b", &[("a", 1, 4), ("b", 1, 4)]) + regions),
    );
    folder.write("p/odd.sql", "SELECT a AS \"my a\", b AS v, value FROM t");
    folder
        .run(&["guess", "p.toml", "t", "value"])
        .exits(1)
        .says("cgt-census run p.toml");
    folder.run(&["run", "p.toml"]).exits(0);
    let cases: [(&[&str], &str); 12] = [
        (&["u", "value"], "unknown table or query \"u\""),
        (&["t", "valeu"], "did you mean \"value\"?"),
        (
            &["t", "outcome"],
            "which is no number and no value of a short game",
        ),
        (&["t", "value", "--by", "a"], "the rows with a = 1 differ"),
        (&["r", "value"], "the rows with size = 2 differ"),
        (&["t", "value", "--by", "a,a"], "\"a\" is repeated"),
        (
            &["t", "value", "--by", "a,b,size,temperature"],
            "from 1 to 3 parameters",
        ),
        (&["t", "value", "--by", "ordinal"], "\"ordinal\" is null"),
        (
            &["t", "value", "--by", "mean"],
            "\"mean\" must be a whole number",
        ),
        (&["t", "value", "--where", "a > 9"], "nothing to guess from"),
        (&["odd", "value"], "\"my a\" cannot stand in a formula"),
        (
            &["odd", "value", "--by", "v"],
            "\"v\" cannot stand in a formula",
        ),
    ];
    for (arguments, message) in cases {
        folder
            .run(&[&["guess", "p.toml"], arguments].concat())
            .exits(2)
            .says(message);
    }
}

#[test]
fn the_census_checks_each_guess_on_the_half_that_it_never_saw() {
    let folder = Folder::new();
    // The value is n, but at most k.
    folder.write(
        "capped.py",
        "def left(at):\n    n, k = at\n    return [(n - 1, k - 1)] if n and k else []\n\ndef right(at):\n    return []\n",
    );
    let pipeline = "[tables.t]\ncensus = \"formulas\"\nruleset = \"capped.py\"\nfamily = \"({n}, {k})\"\n\
        parameters = { k = [11, 20, 30], n = { from = 1, to = 24 } }\nby = \"n\"\n";
    folder.write("p.toml", pipeline);
    folder.run(&["run", "p.toml"]).exits(0);
    let rows = folder.query("SELECT fixed, uncovered, formula, fitted, tested, checked, survives, counterexample FROM t");
    assert_eq!(
        rows,
        "k = 11,24,,,,,,\nk = 20,0,n,8,4,12,false,n = 21\nk = 30,0,n,8,4,12,true,"
    );
    folder.run(&["verify", "p.toml"]).exits(0);

    let one_family = pipeline.replace("[11, 20, 30]", "[30]");
    folder.write("p.toml", one_family.replace("by = \"n\"", ""));
    folder.run(&["run", "p.toml"]).exits(0);
    assert_eq!(folder.query("SELECT fixed, formula FROM t"), "k = 30,n");

    folder.write("p.toml", pipeline.replace("by = \"n\"", "by = \"m\""));
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("unknown parameter \"m\" in \"by\"");
    folder.write(
        "p.toml",
        "[tables.t]\ncensus = \"formulas\"\nruleset = \"heaps\"\nsize = 3\n",
    );
    folder
        .run(&["run", "p.toml"])
        .exits(2)
        .says("needs a \"family\"");
}

#[test]
fn the_queries_of_the_discoveries_name_each_family_as_its_table_does() {
    let read = |path: &str| std::fs::read_to_string(repository(path)).unwrap();
    let pipeline: toml::Table = read("pipelines/discoveries.toml").parse().unwrap();
    let tables = pipeline["tables"].as_table().unwrap().iter();
    let tables = Vec::from_iter(tables.filter(|(_, table)| table.get("family").is_some()));
    assert!(!tables.is_empty());
    for query in ["families", "conjectures"] {
        let sql = read(&format!("pipelines/discoveries/{query}.sql"));
        for (name, table) in &tables {
            let line = sql
                .lines()
                .find(|line| line.ends_with(&format!(" FROM {name}")))
                .unwrap();
            let labels = Vec::from_iter(line.split('\'').skip(1).step_by(2));
            assert_eq!(
                labels,
                ["ruleset", "family"].map(|key| table[key].as_str().unwrap())
            );
        }
    }
}
