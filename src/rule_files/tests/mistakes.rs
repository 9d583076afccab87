//! Each mistake in a rule file is refused, with its place and its cause.

use super::{read, source};

fn assert_refused(text: &str, expected: &str) {
    let Err(error) = read("r.toml", source(text)) else {
        panic!("accepted: {text}");
    };
    let message = format!("{error:#}");
    assert!(message.starts_with(expected), "{text}\ngave {message}");
}

#[test]
fn a_mistake_in_a_pattern_names_its_line_and_character() {
    for (pattern, expected) in [
        ("xq -> .x", "2: unknown letter 'q'; the letters are . x o"),
        ("x|o -> ..", "2: unknown letter '|'; a pattern lies along"),
        ("xo", "3: expected ->"),
        (" -> x", "2: there is no cell"),
        ("$ -> $", "3: there is no cell"),
        ("x -> o -> .", "8: a pattern has one arrow"),
        (
            "xo -> x",
            "4: the two sides must be equally long, but are 2 and 1",
        ),
        (
            "xo* -> .",
            "5: the two sides must be equally long, but are 2 and 1 when run 1",
        ),
        ("x -> .o*", "7: no run before the arrow"),
        ("x*o*.* -> .*.*.*", "5: a pattern has at most 2 runs"),
        ("(x*)* -> .*", "5: a run cannot hold"),
        ("((x)o)* -> $1", "7: a run cannot hold"),
        ("*x -> .", "1: only a letter"),
        ("x** -> .*", "3: only a letter"),
        ("(x -> .", "1: this ( is not closed"),
        ("x) -> .", "2: this ) closes nothing"),
        ("x() -> .", "2: this group is empty"),
        ("[xo -> .", "1: this [ is not closed"),
        ("[^.xo] -> .", "1: this class has no letter"),
        ("x -> [xo]", "6: a class cannot be written"),
        ("(x) -> $2", "8: there is no group 2"),
        ("(x) -> $0", "8: there is no group 0"),
        ("x$o -> ...", "2: the edge can only be at an end"),
        ("($x) -> ..", "2: the edge cannot be in a group"),
        ("x$ -> $.", "7: there is no edge at this end"),
        (
            &format!("{0} -> {0}", "x".repeat(129)),
            "131: the pattern has more cells",
        ),
        (&"x".repeat(5000), "1001: the pattern is longer"),
    ] {
        assert_refused(
            &format!("board = 'strip'\nletters = '.xo'\nboth = [\n  '{pattern}',\n]"),
            &format!("r.toml:4: character {expected}"),
        );
    }
}

#[test]
fn a_mistake_in_a_key_names_its_line() {
    let good = "board = 'grid'\nletters = '.xo'\nvariants = { far = true }\nleft = []\n\
                right = [{ move = 'xo -> .x', directions = 'e', when = 'far' }]";
    assert!(read("r.toml", source(good)).is_ok());
    for (old, new, expected) in [
        (
            "board",
            "bord",
            "1: unknown key \"bord\"; did you mean \"board\"?",
        ),
        ("'grid'", "'hex'", "1: unknown board \"hex\""),
        ("'grid'", "grid", "1: this is not valid TOML at character 9"),
        ("'.xo'", "'.xox'", "2: the letter 'x' is listed twice"),
        ("'.xo'", "'.x+'", "2: '+' cannot be a letter"),
        (
            "'.xo'",
            "'.xoabcdef'",
            "2: \"letters\" must be from 2 to the limit of 8",
        ),
        ("left", "start = 'z'\nleft", "4: unknown letter 'z'"),
        (
            "left",
            "example = 'x|oo'\nleft",
            "4: character 4: the board is ragged",
        ),
        ("left = []", "", "1: the key \"left\" is missing"),
        (
            "left = []",
            "left = [3]",
            "4: a move is a pattern in quotes",
        ),
        ("left = []", "tables = {}", "4: this is a pipeline"),
        ("far = true", "far = 2", "3: \"far\" must be true or false"),
        (
            "far = true",
            "far = true, near = false",
            "3: no move has when = \"near\"",
        ),
        (
            "far = true",
            "width = true",
            "3: \"width\" is set by a pipeline",
        ),
        (
            "far = true",
            "'a b' = true",
            "3: the switch name \"a b\" must be",
        ),
        ("'far' }", "'fra' }", "5: unknown switch \"fra\""),
        (
            "'far' }",
            "'far', unless = 'far' }",
            "5: \"far\" is in both",
        ),
        ("directions = 'e', ", "", "5: on a grid, a move says"),
        (
            "'e'",
            "'se'",
            "5: \"se\" could be two directions or a diagonal",
        ),
        (
            "'e'",
            "'nort'",
            "5: unknown direction \"nort\"; did you mean \"north\"?",
        ),
        (
            "'e'",
            "'north east'",
            "5: \"north east\" could be two directions or a diagonal",
        ),
        ("'e'", "'nne'", "5: \"nne\" repeats a letter"),
        ("'e'", "''", "5: \"directions\" is empty"),
        (
            "when",
            "neighbours = { xo = '.' }, when",
            "5: \"xo\" is not one letter",
        ),
    ] {
        assert_refused(&good.replacen(old, new, 1), &format!("r.toml:{expected}"));
    }
    let strip = good.replace("'grid'", "'strip'").replace("'e'", "'s'");
    assert_refused(&strip, "r.toml:5: a strip has only the directions");
}

#[test]
fn a_file_past_a_limit_is_refused() {
    for (each, count, expected) in [
        ("'x -> .',", 1001, "r.toml:3: there are more moves"),
        ("'x*.* -> .*.*',", 900, "r.toml:3: with every length"),
        ("'x -> .',", 200_000, "r.toml: the file is larger"),
    ] {
        let moves = each.repeat(count);
        let text = format!("board = 'strip'\nletters = '.x'\nboth = [{moves}]");
        assert_refused(&text, expected);
    }
}
