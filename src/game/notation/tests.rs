//! Formulas, and the text for CGSuite.

use proptest::prelude::*;
use proptest::sample::select;

use crate::game::{Engine, Formula, Player, Value};
use crate::properties::{games, seeded, trees};

fn evaluate(engine: &mut Engine, formula: &str) -> Value {
    let formula = Formula::read(formula, &[]).unwrap();
    formula.evaluate(engine, &[]).unwrap().short().unwrap()
}

/// The definition of `g·unit`, written out in notation.
fn product_by_definition(engine: &mut Engine, g: Value, unit: &str, gain: &str) -> String {
    if let Some(copies) = engine.values.as_integer(g) {
        let term = format!("{}({unit})", if copies < 0 { " - " } else { " + " });
        return format!("0{}", term.repeat(copies.unsigned_abs() as usize));
    }
    let [left, right] = [(Player::Left, '+'), (Player::Right, '-')].map(|(player, sign)| {
        let options = engine.options(g, player).unwrap().into_iter();
        let products = options.map(|option| product_by_definition(engine, option, unit, gain));
        Vec::from_iter(products.map(|product| format!("{product} {sign} ({gain})"))).join(",")
    });
    format!("{{{left}|{right}}}")
}

/// Whether each game between the braces, bars and commas is a number, a number plus ups and a star,
/// or those alone.
fn has_only_plain_atoms(text: &str) -> bool {
    let is_number = |text: &str| {
        !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || "-/".contains(c))
    };
    let is_small = |text: &str| {
        let is_allowed = |c: char| c.is_ascii_digit() || "^v*".contains(c);
        text.starts_with(['^', 'v', '*']) && text.chars().all(is_allowed)
    };
    let mut atoms = text
        .split(['{', '}', '|', ','])
        .filter(|atom| !atom.is_empty());
    atoms.all(|atom| match atom.split_once('+') {
        Some((number, small)) => is_number(number) && is_small(small),
        None => is_number(atom) || is_small(atom),
    })
}

#[test]
fn the_norton_product_follows_its_definition_and_is_additive() {
    // Each unit, with its sum with its best incentive.
    let units = [
        ("1", "0"),
        ("2", "1"),
        ("1/2", "0"),
        ("^", "^^*"),
        ("1*", "1"),
        ("{3|1}", "3"),
    ];
    proptest!(seeded(300), |(g in trees(3), h in trees(3), (unit, gain) in select(units.to_vec()))| {
        let engine = &mut Engine::new();
        let product = evaluate(engine, &format!("norton({g}, {unit})"));
        let value = engine.read(&g)?;
        let spelled_out = product_by_definition(engine, value, unit, gain);
        prop_assert_eq!(product, engine.read(&spelled_out)?);
        prop_assert_eq!(product, evaluate(engine, &format!("overheat({g}, {unit}, {gain})")));
        prop_assert_eq!(product, evaluate(engine, &format!("norton({g} + {h}, {unit}) - norton({h}, {unit})")));
    });
}

#[test]
fn cooling_undoes_heating() {
    proptest!(seeded(300), |(g in games(), quarters in 1..9)| {
        let engine = &mut Engine::new();
        let there_and_back = format!("cool(heat({g}, {quarters}/4), {quarters}/4)");
        prop_assert_eq!(evaluate(engine, &there_and_back), engine.read(&g)?);
    });
}

#[test]
fn the_text_for_cgsuite_is_the_same_game_with_no_shorthand() {
    proptest!(seeded(1000), |(g in games(), h in games())| {
        let mut engine = Engine::new();
        let sum = engine.read(&format!("{g} + {h}"))?;
        let text = engine.printer().cgsuite_text(sum.into())?;
        prop_assert!(has_only_plain_atoms(&text) && !text.contains("||"), "{text}");
        prop_assert_eq!(engine.read(&text)?, sum);
    });
}

#[cfg(feature = "cli")]
#[test]
fn a_text_shows_how_its_game_stands_to_a_number() {
    let forms = ["G + H", "+-(G)", "+-{G, H}", "1/2Tiny(G)", "{G|Miny(H)}"];
    proptest!(seeded(1500), |(g in games(), h in games(), form in select(forms.to_vec()))| {
        let mut engine = Engine::new();
        let game = engine.read(&form.replace('G', &g).replace('H', &h))?;
        let text = engine.text(game)?;
        let stops = Player::BOTH.map(|player| engine.stop(game, player));
        for number in stops.into_iter().chain([0.into(), 1.into()]) {
            let value = engine.number(number)?;
            let relation = engine.compare(game, value)?;
            prop_assert_eq!(super::relation_to_number(&text, number), Some(relation), "{}", text);
        }
    });
}
