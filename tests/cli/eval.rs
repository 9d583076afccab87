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
        ("times(3, ^*) + times(-2, {1|0})", "-1^3*"),
        ("times(3/4, -5/2)", "-15/8"),
        (
            "times(power(2, 62), 1 - power(2, -94)) - power(2, 62)",
            "-1/4294967296",
        ),
        ("nimber(xor(12, 10))", "*6"),
        ("{periodic(7, 0, ^, 2)|periodic(-1, 0, ^, -2)}", "{^|-2}"),
        ("power(-3/2, 3) + power(0, 0)", "-19/8"),
        ("power(-4, -3) + power(1/2, -2)", "255/64"),
        ("power(-1, 9000000000000000001)", "-1"),
        ("{floor(7/2)|floor(-7/2)}", "{3|-4}"),
        ("{mod(-7, 3)|div(-7, 3)}", "{2|-3}"),
        ("{isqrt(25)|isqrt(24)}", "{5|4}"),
        ("conway_product(*2, *2) + conway_product(3/4, -2)", "-3/2*3"),
        ("conway_product(*4, *4)", "*6"),
        ("conway_product(*8, *8)", "*13"),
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
        (
            "times(1/2, *)",
            "character 7: this must be an integer, unless",
        ),
        (
            "nimber(-1)",
            "character 8: this must be an integer that is not negative",
        ),
        ("mod(1, 0)", "character 8: this must be a positive integer"),
        ("floor(*)", "character 7: this must be a number"),
        ("power(3, -1)", "character 10: only a power of two"),
        ("power(0, -1)", "character 10: only a power of two"),
        ("periodic(1)", "this function is written periodic(n, g, …)"),
        ("power(2, 63)", "overflow"),
        ("power(1/2, 95)", "overflow"),
        ("power(3, 9000000000000000000)", "overflow"),
        ("nimber(5000000000)", "overflow"),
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
