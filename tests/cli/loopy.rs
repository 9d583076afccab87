//! Games that can go on for ever: their tables, their notation, and what is refused of them.

use std::collections::HashMap;

use cgt_census::reprint_game;

use crate::support::{Folder, repository};

type Row = HashMap<String, String>;

const STRIPS: &str = "backsliding-toads-and-frogs";

const GRAPH: &str = r#"
def read(text):
    graph, _, node = text.partition("@")
    return graph, int(node or 0)
def write(position):
    return position[0] if position[1] == 0 else "%s@%d" % position
def targets(position, side):
    graph, node = position
    return [(graph, int(target)) for target in graph.split(";")[node].split("/")[side].split()]
def left(position):
    return targets(position, 0)
def right(position):
    return targets(position, 1)
"#;

const FAIR_SHARES: &str = r#"
def read(text):
    return tuple(map(int, text.split()))
def write(heaps):
    return " ".join(map(str, heaps))
def moves(heaps):
    for i, heap in enumerate(heaps):
        rest = heaps[:i] + heaps[i + 1:]
        after = [rest + (heap // k,) * k for k in range(2, heap + 1) if heap % k == 0]
        after += [rest[:j] + rest[j + 1:] + (heap + other,) for j, other in enumerate(rest) if other != heap]
        yield from (tuple(sorted(it, reverse=True)) for it in after)
"#;

const PUT_OR_TAKE: &str = r#"
from math import isqrt
def moves(n):
    return [n + isqrt(n) ** 2, n - isqrt(n) ** 2] if n else []
"#;

/// Domineering, in which three cells in a player's direction allow a pass.
const PASSING: &str = r#"
board = "grid"
letters = ".#"
left = [{ move = ".. -> ##", directions = "s" }, { move = "... -> ...", directions = "s" }]
right = [{ move = ".. -> ##", directions = "e" }, { move = "... -> ...", directions = "e" }]
"#;

/// Bach's carousel, which has no sides.
const CAROUSEL: &str = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}";

fn rows(csv: &[u8]) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(csv);
    reader.deserialize().map(Result::unwrap).collect()
}

fn reference(name: &str) -> Vec<Row> {
    let path = repository(&format!("data/reference/loopy/{name}.csv"));
    rows(&std::fs::read(path).unwrap())
}

fn text_of(game: &str) -> String {
    reprint_game(game, u64::MAX).unwrap()
}

fn solved(folder: &Folder, ruleset: &str, positions: &[&str], flags: &[&str]) -> Vec<Row> {
    let quoted = positions.iter().map(|text| format!("\"{text}\"\n"));
    folder.write(
        "list.csv",
        "position\n".to_owned() + &String::from_iter(quoted),
    );
    let command = ["solve", ruleset, "list.csv", "--loopy", "--format", "csv"];
    rows(
        folder
            .run(&[&command, flags].concat())
            .exits(0)
            .out
            .as_bytes(),
    )
}

fn assert_matches(name: &str, script: Option<&str>, flags: &[&str]) {
    let folder = Folder::new();
    script.inspect(|script| folder.write("game.py", script));
    let expected = reference(name);
    let positions = Vec::from_iter(expected.iter().map(|row| &*row["position"]));
    let found = solved(
        &folder,
        script.map_or(name, |_| "game.py"),
        &positions,
        flags,
    );
    assert!(found.len() == expected.len() && found.len() > 100);
    for (ours, theirs) in found.iter().zip(&expected) {
        for (column, cell) in theirs {
            let is_a_side = column.ends_with("side") && !cell.is_empty();
            let cell = if is_a_side { &text_of(cell) } else { cell };
            assert_eq!(&ours[column], cell, "{column} of {}", theirs["position"]);
        }
    }
}

#[test]
fn boards_and_scripts_match_another_program() {
    assert_matches(STRIPS, None, &[]);
    assert_matches("fox-and-geese", None, &[]);
    assert_matches("graph", Some(GRAPH), &[]);
    assert_matches("fair_shares", Some(FAIR_SHARES), &[]);
}

#[test]
fn where_heaps_grow_the_wins_are_proved_and_the_rest_are_unknown() {
    let folder = Folder::new();
    folder.write("game.py", PUT_OR_TAKE);
    let alone = solved(&folder, "game.py", &["2"], &["--budget", "20000"]);
    let cells = ["outcome", "kind", "onside", "grundy", "remoteness"].map(|it| &*alone[0][it]);
    assert_eq!(cells, ["??", "unresolved", "", "", ""]);
    assert_matches("put_or_take", Some(PUT_OR_TAKE), &["--budget", "10000"]);
}

#[test]
fn show_proves_what_it_can_where_heaps_grow() {
    let folder = Folder::new();
    folder.write("game.py", PUT_OR_TAKE);
    let shown = |heap| folder.run(&["show", "game.py", heap, "--budget", "3000000"]);
    shown("11").exits(0).says("Left wins");
    shown("2")
        .exits(2)
        .says("always end? If not, use census = \"loopy\"");
}

#[test]
fn a_position_with_few_followers_is_solved_whatever_is_listed_before_it() {
    let folder = Folder::new();
    let script =
        "def moves(n):\n    return [2 * n, 2 * n + 1] if n > 0 else [n + 1] if n < 0 else [0]";
    folder.write("game.py", script);
    let found = solved(
        &folder,
        "game.py",
        &["1", "3", "-100"],
        &["--budget", "20000"],
    );
    let outcomes = Vec::from_iter(found.iter().map(|row| &*row["outcome"]));
    assert_eq!(outcomes, ["??", "??", "DD"]);
}

#[test]
fn expressions_match_another_program() {
    let folder = Folder::new();
    for row in reference("expressions") {
        let (expression, answer) = (&row["expression"], &row["answer"]);
        match expression.strip_prefix("compare(") {
            Some(pair) => {
                let (g, h) = pair[..pair.len() - 1].rsplit_once(',').unwrap();
                assert_eq!(folder.run(&["compare", g, h]).exits(0).out.trim(), answer);
            }
            None => assert_eq!(text_of(expression), text_of(answer), "{expression}"),
        }
    }
}

#[test]
fn each_value_has_its_usual_text() {
    for (written, text) in [
        ("{pass|}", "on"),
        ("{ | PASS }", "off"),
        ("on & off", "dud"),
        ("{2|pass}", "2over"),
        ("under - 5", "-5under"),
        ("1000000000 + over", "1000000000over"),
        ("on - 1000000000", "on"),
        ("upon*", "^[on]*"),
        ("-upon", "v[on]"),
        ("{0||0|0,pass} + *", "^<on>*"),
        ("-on.Tiny", "Miny(on)"),
        ("{over|under}", "+-over"),
        ("x{0|x}", "over"),
        ("loop{{|loop}|}", "1 & 0"),
        ("1 + 1 & 0", "2 & 1"),
        ("-1 & -2", "-1 & -2"),
        ("times(-2, 1over)", "-2under"),
        ("q{0|{0|{{q|*}|*}}}", "a{0||||0|||a|*||*}"),
    ] {
        assert_eq!(text_of(written), text);
    }
}

#[test]
fn what_only_short_games_have_is_refused() {
    let folder = Folder::new();
    for (arguments, cause) in [
        (&["eval", "temperature(over)"][..], "only for short games"),
        (&["eval", "heat(1, on)"], "only for short games"),
        (&["eval", "1:over"], "only for short games"),
        (&["eval", "degree(dud)"], "only a stopper has a degree"),
        (&["eval", "0 & 1"], "must be at least the offside"),
        (&["eval", "{pass + 1|}"], "pass can only stand alone"),
        (&["eval", "+-{0,pass}"], "both its sides written out"),
        (&["eval", "a{0|{a|} + 1}"], "character 6: a label can only"),
        (&["eval", "a{0|-a}"], "a label can only"),
        (&["eval", "{a{0|a}|a}"], "\"a\" is not a game"),
        (&["eval", CAROUSEL], "unresolved"),
        (
            &["compare", "over", "0", "--misere", "dicot"],
            "only for short",
        ),
        (
            &["show", STRIPS, ".T", "--format", "svg"],
            "only a short game has a thermograph",
        ),
        (
            &["solve", STRIPS, "-", "--loopy", "--facts", "mean"],
            "only of tables of short games",
        ),
        (
            &["solve", STRIPS, "-", "--loopy", "--misere"],
            "for normal play",
        ),
        (
            &["solve", STRIPS, "-", "--loopy", "--without", "outcome"],
            "keeps its outcome",
        ),
        (&["solve", "take-ends", "-", "--loopy"], "a scoring game"),
    ] {
        folder.run(arguments).exits(2).says(cause);
    }
}

#[test]
fn show_explains_a_loopy_position_unasked() {
    let folder = Folder::new();
    let shown = |ruleset: &str, position: &str| -> serde_json::Value {
        let ran = folder.run(&["show", ruleset, position, "--format", "json"]);
        serde_json::from_str(&ran.exits(0).out).unwrap()
    };
    let sum = shown(STRIPS, ".T + F.");
    assert_eq!(
        [&sum["value"], &sum["outcome"], &sum["kind"]],
        ["dud", "DD", "sided"]
    );
    assert_eq!(sum["moves"][0]["result"], "a draw");
    assert_eq!(shown("value", "2over")["moves"][0]["position"], "2");
    let carousel = shown("value", CAROUSEL);
    assert_eq!(
        [&carousel["outcome"], &carousel["kind"]],
        ["LR", "unresolved"]
    );
    assert!(carousel["value"].is_null());
    let in_words = folder.run(&["show", "value", CAROUSEL]);
    in_words.exits(0).says("value         not found");
    assert!(shown("value", "over & v").get("moves").is_none());
    folder.write(
        "game.py",
        "def moves(n):\n    return [[], [0, 2], [1, 2]][n]",
    );
    assert_eq!(shown("game.py", "1")["grundy"], "inf(0)");
    let compared = folder.run(&["compare", ".T", "T.F", "--ruleset", STRIPS]);
    assert_eq!(compared.exits(0).out, ">\n");
}

#[test]
fn the_start_of_fox_and_geese_is_within_the_default_budget() {
    let start = "........|.x.x.x.x|........|........|........|........|........|........|....o...";
    let folder = Folder::new();
    assert_eq!(
        solved(&folder, "fox-and-geese", &[start], &[])[0]["onside"],
        "2over"
    );
    let tight = [
        "solve",
        "fox-and-geese",
        "list.csv",
        "--loopy",
        "--budget",
        "1000",
    ];
    folder.run(&tight).exits(2).says("--budget 10000");
}

fn table_of_strips(census: &str, more: &str) -> String {
    format!(
        "[tables.t]\ncensus = '{census}'\nruleset = '{STRIPS}'\nsize = {{ from = 1, to = 7 }}\n{more}"
    )
}

#[test]
fn a_census_of_short_games_shows_the_loop_and_names_loopy() {
    let folder = Folder::with(&table_of_strips("positions", ""));
    let refused = folder.run(&["run", "p.toml"]).exits(2);
    refused
        .says("moves to")
        .says("can loop")
        .says("census = \"loopy\"");
}

#[test]
fn a_table_is_verified_and_its_sides_are_games_in_sql() {
    let define = "define = { value = 'onside & offside', heat = 'temperature(onside)' }";
    let folder = Folder::solved(&table_of_strips("loopy", define));
    folder.run(&["verify", "p.toml", "--sample", "60"]).exits(0);
    for engine in ["polars", "duckdb"] {
        let query = |sql: &str| folder.query_in(engine, sql);
        let counts = "SELECT COUNT(*) FILTER (WHERE outcome = 'DD'), COUNT(*) FILTER (WHERE onside > offside), \
                      COUNT(DISTINCT value) FROM t WHERE size = 7";
        assert_eq!(query(counts), "35,69,36");
        let winners = "SELECT COUNT(*) FROM t WHERE (offside > 0) <> (outcome = 'LL') OR game_kind(value) <> kind \
                       OR (heat IS NULL) <> (game_kind(onside) = 'stopper')";
        assert_eq!(query(winners), "0");
        let line = "SELECT DISTINCT value FROM t WHERE size = 3 AND value <> '*' ORDER BY value";
        assert_eq!(query(line), "off\n0\non");
        let functions = "SELECT game_add('over', 'under'), game_upsum('on', 'off'), game_downsum('on', 'off'), \
                         game_degree('2over'), game_outcome('on'), game_outcome('1 & 0')";
        assert_eq!(query(functions), "over & under,on,off,over,L,DL");
    }
    folder.refuses_query("SELECT game_mean(onside) FROM t", "only for short games");
}

#[test]
fn the_kind_goes_with_the_sides_and_impartial_games_have_more() {
    let folder = Folder::new();
    let header = |ruleset: &str, position: &str, flags: &[&str]| {
        let mut columns = Vec::from_iter(
            solved(&folder, ruleset, &[position], flags)
                .remove(0)
                .into_keys(),
        );
        columns.retain(|name| !["size", "ordinal", "position"].contains(&&**name));
        columns.sort();
        columns.join(" ")
    };
    assert_eq!(header(STRIPS, ".T", &[]), "kind offside onside outcome");
    assert_eq!(
        header(STRIPS, ".T", &["--without", "onside,offside"]),
        "outcome"
    );
    assert_eq!(header(STRIPS, ".T", &["--outcome-only"]), "outcome");
    let kinds = ["--without", "onside,offside", "--facts", "kind"];
    assert_eq!(header(STRIPS, ".T", &kinds), "kind outcome");
    let impartial = header(&format!("impartial:{STRIPS}"), ".T", &[]);
    assert_eq!(impartial, "grundy kind offside onside outcome remoteness");
}

#[test]
fn what_was_not_found_settles_no_conjecture() {
    let folder = Folder::with(&format!(
        "[tables.named]\ncensus = 'loopy'\nruleset = 'value'\ngames = ['over', '{CAROUSEL}']\n\
         define = {{ doubled = 'onside + onside + offside', more = 'doubled + 1' }}\n\
         [tables.heaps]\ncensus = 'loopy'\nruleset = 'game.py'\ngames = ['0', '1', '2']\nbudget = 20000"
    ));
    folder.write("game.py", PUT_OR_TAKE);
    folder.run(&["run", "p.toml"]).exits(0);
    folder.run(&["verify", "p.toml"]).exits(0);
    for (table, condition) in [
        ("named", "kind = 'stopper'"),
        ("named", "kind <> 'sided'"),
        ("named", "onside = offside"),
        ("named", "doubled = 'over'"),
        ("named", "more = '1over'"),
        ("heaps", "outcome <> 'DD'"),
        ("heaps", "remoteness < 2"),
    ] {
        let ran = folder.run(&["conjecture", "p.toml", table, condition]);
        ran.exits(1).says("unsettled on 1 of");
    }
    let known = ["conjecture", "p.toml", "named", "outcome <> 'DD'"];
    folder.run(&known).exits(0).says("holds on all 2 rows");

    // A larger budget may prove more.
    let pipeline = folder.read("p.toml");
    folder.write("p.toml", pipeline.replace("20000", "30000"));
    folder
        .run(&["check", "p.toml"])
        .exits(1)
        .says("\"heaps\" is stale");
}

#[test]
fn the_images_of_a_region_have_the_results_that_they_are_solved_to() {
    let folder = Folder::with(
        "[tables.t]\ncensus = 'loopy'\nruleset = 'passing.toml'\npopulation = 'regions'\nsize = 7",
    );
    folder.write("passing.toml", PASSING);
    folder.run(&["run", "p.toml"]).exits(0);
    let all = "SELECT position, outcome, onside, offside FROM t_all";
    let images = rows(
        folder
            .run(&["query", "p.toml", all, "--format", "csv"])
            .exits(0)
            .out
            .as_bytes(),
    );
    let positions = Vec::from_iter(images.iter().map(|row| &*row["position"]));
    assert!(images.iter().any(|row| row["outcome"] == "LD"));
    for (image, own) in images
        .iter()
        .zip(solved(&folder, "passing.toml", &positions, &[]))
    {
        assert!(
            image.iter().all(|(column, cell)| own[column] == *cell),
            "{image:?}"
        );
    }
}

#[test]
fn a_grid_has_a_colour_for_each_outcome() {
    let figure = "[figures.f]\nkind = 'grid'\nquery = 'cells'";
    let folder = Folder::with(&table_of_strips("loopy", figure));
    let cells = "SELECT ordinal % 81 AS x, CAST(FLOOR(ordinal / 81) AS BIGINT) AS y, outcome FROM t WHERE size = 7";
    folder.write("p/cells.sql", cells);
    folder.run(&["run", "p.toml"]).exits(0);
    let drawn = folder.read("reports/p/figures/f.svg");
    assert!(
        ["LL", "LD", "DL", "DD", "DR", "RD", "RR"]
            .iter()
            .all(|it| drawn.contains(it))
    );
}

#[test]
fn a_remoteness_that_is_over_the_budget_can_be_left_out() {
    let folder = Folder::new();
    let without = solved(
        &folder,
        "heaps",
        &["300 200 100"],
        &["--without", "remoteness"],
    );
    assert_eq!(without[0]["grundy"], "384");
    let with = [
        "solve", "heaps", "list.csv", "--loopy", "--budget", "1000000",
    ];
    folder.run(&with).exits(2).says("left out with \"without\"");
}

#[test]
fn a_column_may_have_the_name_of_a_loopy_game() {
    let folder = Folder::solved(
        "[tables.t]\ncensus = 'positions'\nruleset = 'value'\ngames = ['1']\n\
         define = { over = 'value + 1', pass = 'over + 1', on = '{pass|over}' }",
    );
    assert_eq!(folder.query("SELECT \"on\" FROM t"), "{3|2}");
}
