use std::cell::RefCell;

use cgt_census::{Compound, Dyadic, Engine, Error, Form, Player, Relation, Value};
use proptest::prelude::*;
use proptest::sample::select;

use crate::properties::{atoms, games, seeded, trees};
use crate::support::played_at_least;

/// An engine, and the values of some games in it.
fn read<const N: usize>(texts: [&str; N]) -> (Engine, [Value; N]) {
    let mut engine = Engine::new();
    let values = texts.map(|text| engine.read(text).unwrap());
    (engine, values)
}

fn height(engine: &Engine, g: Form) -> u64 {
    let options = Player::BOTH
        .iter()
        .flat_map(|&player| engine.form_options(g, player));
    options
        .map(|&option| 1 + height(engine, option))
        .max()
        .unwrap_or(0)
}

#[test]
fn values_form_an_ordered_group() {
    proptest!(seeded(400), |(g in games(), h in trees(4), k in prop_oneof![atoms(), trees(4)])| {
        let (mut engine, [g, h, k]) = read([&g, &h, &k]);
        let [gh, hk, gk] = [engine.add(g, h)?, engine.add(h, k)?, engine.add(g, k)?];
        prop_assert_eq!(engine.add(gh, k), engine.add(g, hk));
        prop_assert_eq!(engine.add(h, g), Ok(gh));
        prop_assert_eq!(engine.add(g, Value::ZERO), Ok(g));
        prop_assert_eq!(engine.subtract(gh, h), Ok(g));
        prop_assert_eq!(engine.subtract(g, g), Ok(Value::ZERO));
        prop_assert_eq!(engine.compare(gk, hk), engine.compare(g, h));
    });
}

#[test]
fn comparison_agrees_with_playing_the_difference() {
    proptest!(seeded(3000), |(g in games(), h in games())| {
        let mut engine = Engine::new();
        let [g, h] = [engine.read_form(&g)?, engine.read_form(&h)?];
        let played = match (played_at_least(&mut engine, g, h), played_at_least(&mut engine, h, g)) {
            (true, true) => Relation::Equal,
            (true, false) => Relation::Greater,
            (false, true) => Relation::Less,
            (false, false) => Relation::Confused,
        };
        let [g, h] = [engine.value_of(g)?, engine.value_of(h)?];
        prop_assert_eq!(engine.compare(g, h), Ok(played));
        prop_assert_eq!(g == h, played == Relation::Equal);
    });
}

#[test]
fn a_canonical_form_equals_its_tree_and_has_nothing_to_remove() {
    proptest!(seeded(1000), |(tree in trees(5))| {
        let mut engine = Engine::new();
        let tree = engine.read_form(&tree)?;
        let canonical = engine.value_of(tree).and_then(|value| engine.form_of(value))?;
        prop_assert!(played_at_least(&mut engine, tree, canonical) && played_at_least(&mut engine, canonical, tree));
        for player in Player::BOTH {
            let as_good = |engine: &mut Engine, a: Form, b: Form| match player {
                Player::Left => played_at_least(engine, a, b),
                Player::Right => played_at_least(engine, b, a),
            };
            let options = engine.form_options(canonical, player).to_vec();
            for &option in &options {
                let is_dominated = options.iter().any(|&rival| rival != option && as_good(&mut engine, rival, option));
                let replies = engine.form_options(option, player.opponent()).to_vec();
                let is_reversible = replies.iter().any(|&reply| as_good(&mut engine, canonical, reply));
                prop_assert!(!is_dominated && !is_reversible);
            }
        }
    });
}

#[test]
fn the_sum_of_values_is_the_value_of_the_played_sum() {
    proptest!(seeded(1000), |(g in prop_oneof![atoms(), games()], h in prop_oneof![atoms(), games()])| {
        let (mut engine, [g, h]) = read([&g, &h]);
        let trees = [engine.form_of(g)?, engine.form_of(h)?];
        let played = engine.compound(Compound::Disjunctive, trees[0], trees[1])?;
        prop_assert_eq!(engine.value_of(played), engine.add(g, h));
    });
}

#[test]
fn an_atom_is_born_when_its_tree_says() {
    proptest!(seeded(300), |(atom in atoms())| {
        let (mut engine, [atom]) = read([&atom]);
        let tree = engine.form_of(atom)?;
        prop_assert_eq!(engine.birthday(atom), Ok(height(&engine, tree)));
        prop_assert_eq!(engine.value_of(tree), Ok(atom));
    });
}

#[test]
fn the_walls_of_a_thermograph_are_the_stops_of_the_cooled_game() {
    proptest!(seeded(600), |(g in games(), h in games(), eighths in 0..12i64)| {
        let (mut engine, [g, h]) = read([&g, &h]);
        let sum = engine.add(g, h)?;
        prop_assert_eq!(engine.mean(sum), engine.mean(g)?.plus(engine.mean(h)?));
        for player in Player::BOTH {
            for (t, stop) in engine.thermograph(sum)?.wall(player) {
                let cooled = engine.cool(sum, t)?;
                prop_assert_eq!(engine.stop(cooled, player), stop);
            }
        }
        let t = Dyadic::new(eighths, 3)?;
        let parts = [engine.cool(g, t)?, engine.cool(h, t)?];
        prop_assert_eq!(engine.cool(sum, t), engine.add(parts[0], parts[1]));
    });
}

#[test]
fn a_reduced_form_is_shared_by_all_that_is_infinitesimally_close() {
    proptest!(seeded(600), |(g in games(), small in select(&["*", "^", "v*2", "Tiny(1)", "{0,*|{0|-1}}"][..]))| {
        let (mut engine, [g, small]) = read([&g, small]);
        let reduced = engine.reduced(g)?;
        let near = engine.add(g, small)?;
        prop_assert_eq!(engine.reduced(near), Ok(reduced));
        let difference = engine.subtract(g, reduced)?;
        prop_assert_eq!(Player::BOTH.map(|player| engine.stop(difference, player)), [Dyadic::ZERO; 2]);
    });
}

#[test]
fn atomic_weights_add() {
    let mut engine = Engine::new();
    let mut small = engine.born_by(3).unwrap();
    small.retain(|&g| engine.atomic_weight(g).unwrap().is_some());
    assert!(
        small.len() > 67,
        "some games that are not all-small have a weight too"
    );
    let engine = RefCell::new(engine);
    proptest!(seeded(3000), |(g in select(small.clone()), h in select(small.clone()))| {
        let mut engine = engine.borrow_mut();
        let sum = engine.add(g, h)?;
        let [of_g, of_h, of_sum] = [g, h, sum].map(|game| engine.atomic_weight(game).unwrap().unwrap());
        prop_assert_eq!(engine.add(of_g, of_h), Ok(of_sum));
    });
}

#[test]
fn known_values() {
    let mut engine = Engine::new();
    let mut apply = |text: &str, operation: fn(&mut Engine, Value) -> Option<Value>| {
        let g = engine.read(text).unwrap();
        operation(&mut engine, g).map(|value| engine.text(value).unwrap())
    };
    assert_eq!(
        apply("+-1", |engine, g| engine.cool(g, 1.into()).ok()).unwrap(),
        "*"
    );
    assert_eq!(
        apply("+-1", |engine, g| engine.cool(g, (-1).into()).ok()),
        None
    );
    assert_eq!(
        apply("1*", |engine, g| engine
            .number(3.into())
            .and_then(|t| engine.heat(g, t))
            .ok())
        .unwrap(),
        "{4|-2}"
    );
    assert_eq!(
        apply("{1,{1|0}|0}", |engine, g| engine.reduced(g).ok()).unwrap(),
        "{1|0}"
    );
    for (game, weight) in [
        ("5", None),
        ("{1|^3}", None),
        ("Tiny(1)", Some("0")),
        ("^3*", Some("3")),
    ] {
        assert_eq!(
            apply(game, |engine, g| engine.atomic_weight(g).unwrap()).as_deref(),
            weight,
            "{game}"
        );
    }
}

#[test]
fn the_days_end_at_three() {
    let mut engine = Engine::new();
    assert_eq!(
        [0, 1, 2, 3].map(|day| engine.born_by(day).unwrap().len()),
        [1, 4, 22, 1474]
    );
    assert_eq!(engine.born_by(4), Err(Error::DayTooLate));
}
