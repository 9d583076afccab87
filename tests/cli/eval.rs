//! `eval`.

use crate::support::{Folder, Ran};

fn eval(arguments: &[&str]) -> Ran {
    Folder::new().run(&[&["eval"], arguments].concat())
}

#[test]
fn each_function_gives_its_value() {
    for (expression, value) in [
        ("-1 + {2|0}", "+-1"),
        ("cool({5|1}, 1/2)", "{9/2|3/2}"),
        ("Cool({5|1}, temperature({5|1}))", "3*"),
        ("heat(1*, 2) - mean({7|-1})", "{0|-4}"),
        ("overheat(1/2, 1*, 1)", "{1|*}"),
        ("norton(1/2, 2)", "1*"),
        ("norton(-3, *)", "*"),
        ("norton(1000000000, ^)", "^1000000000"),
        ("reduced({2*|1^})", "{2|1}"),
        ("atomic_weight(^3* + v)", "2"),
        ("temperature(3/4)", "-1/4"),
        ("{mean(+-1)|v3} : 0 + V + Tiny(1) + Miny(1)", "{v|v4}"),
    ] {
        let printed = eval(&[expression]).exits(0).out;
        assert_eq!(
            Folder::new()
                .run(&["compare", printed.trim(), value])
                .exits(0)
                .out,
            "=\n",
            "{expression}: {printed}"
        );
    }
    assert_eq!(eval(&["{0|*} + {0|*}"]).exits(0).out, "^^\n");
}

#[test]
fn the_text_for_cgsuite_has_no_power_or_product() {
    for (expression, text) in [
        ("2^3", "2+^3\n"),
        ("-1/2*2", "-1/2+*2\n"),
        ("v*", "v*\n"),
        ("+-1/2", "{1/2|-1/2}\n"),
        ("1Tiny(2)", "{1|{1|-1}}\n"),
        ("{3||2*|1}", "{3|{2+*|1}}\n"),
    ] {
        assert_eq!(
            eval(&[expression, "--format", "cgsuite"]).exits(0).out,
            text
        );
    }
}

#[test]
fn a_mistake_is_pointed_at() {
    for (expression, message) in [
        (
            "1 + cool(+-1, -1)",
            "character 15: a game can only be cooled by a number above -1",
        ),
        ("cool(+-1, *)", "character 11: a game can only be cooled"),
        (
            "norton(1/2, *)",
            "character 13: the unit of a Norton product must be positive",
        ),
        (
            "atomic_weight(1)",
            "character 15: this game has no atomic weight",
        ),
        (
            "heat(*)",
            "character 1: this function is written heat(g, t)",
        ),
        (
            "freeze(*)",
            "unknown function \"freeze\"; choose from cool(g, t)",
        ),
        ("1 + value", "character 5: \"value\" is not a game"),
        ("mean(1", "this ( is never closed"),
        ("norton(9000000000000000000, 2)", "overflow"),
        ("norton(5000000000, ^)", "fewer than 2^31 ups"),
        (&"mean(".repeat(2000), "limit of 1000 levels"),
    ] {
        assert_eq!(eval(&[expression]).exits(2).says(message).out, "");
    }
    eval(&["heat(*500, 1)", "--budget", "10000"])
        .exits(2)
        .says("--budget");
}
