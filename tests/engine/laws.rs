use cgt_census::{Compound, Dyadic, Engine, Error, Form, Player, Relation, Value};
use fastrand::Rng;

use crate::support::{for_seeds, played_at_least, random_form};

fn random_value(engine: &mut Engine, random: &mut Rng) -> Value {
    let form = random_form(engine, random, 4);
    engine.value_of(form).unwrap()
}

fn random_atom(engine: &mut Engine, random: &mut Rng) -> Value {
    let (arrow, ups) = (["^", "v"][random.usize(..2)], random.u32(0..4));
    engine.read(&format!("{}/{}{arrow}{ups}*{}", random.i32(-2..3), 1 << random.u32(0..3), random.u32(0..4))).unwrap()
}

#[test]
fn values_form_an_ordered_group() {
    let mut engine = Engine::new();
    for_seeds(400, |random| {
        let [g, h] = [(); 2].map(|()| random_value(&mut engine, random));
        let k = if random.bool() { random_atom(&mut engine, random) } else { random_value(&mut engine, random) };
        let (gh, hk, gk) = (engine.add(g, h).unwrap(), engine.add(h, k).unwrap(), engine.add(g, k).unwrap());
        assert_eq!(engine.add(gh, k), engine.add(g, hk));
        assert_eq!(engine.add(h, g), Ok(gh));
        assert_eq!(engine.add(g, Value::ZERO), Ok(g));
        assert_eq!(engine.subtract(gh, h), Ok(g));
        assert_eq!(engine.subtract(g, g), Ok(Value::ZERO));
        assert_eq!(engine.compare(gk, hk), engine.compare(g, h));
    });
}

#[test]
fn comparison_agrees_with_playing_the_difference() {
    let mut engine = Engine::new();
    for_seeds(3000, |random| {
        let mut pick = || match random.u32(..4) {
            0 => {
                let atom = random_atom(&mut engine, random);
                engine.form_of(atom).unwrap()
            }
            _ => random_form(&mut engine, random, 4),
        };
        let (g, h) = (pick(), pick());
        let played = match (played_at_least(&mut engine, g, h), played_at_least(&mut engine, h, g)) {
            (true, true) => Relation::Equal,
            (true, false) => Relation::Greater,
            (false, true) => Relation::Less,
            (false, false) => Relation::Confused,
        };
        let (g, h) = (engine.value_of(g).unwrap(), engine.value_of(h).unwrap());
        assert_eq!(engine.compare(g, h), Ok(played));
        assert_eq!(g == h, played == Relation::Equal);
    });
}

#[test]
fn a_canonical_form_equals_its_tree_and_has_nothing_to_remove() {
    let mut engine = Engine::new();
    for_seeds(1000, |random| {
        let tree = random_form(&mut engine, random, 5);
        let canonical = engine.value_of(tree).and_then(|value| engine.form_of(value)).unwrap();
        assert!(played_at_least(&mut engine, tree, canonical) && played_at_least(&mut engine, canonical, tree));
        for player in Player::BOTH {
            let as_good = |engine: &mut Engine, a: Form, b: Form| match player {
                Player::Left => played_at_least(engine, a, b),
                Player::Right => played_at_least(engine, b, a),
            };
            let options = engine.form_options(canonical, player).to_vec();
            for &option in &options {
                assert!(
                    options.iter().all(|&rival| rival == option || !as_good(&mut engine, rival, option)),
                    "dominated"
                );
                let replies = engine.form_options(option, player.opponent()).to_vec();
                assert!(replies.iter().all(|&reply| !as_good(&mut engine, canonical, reply)), "reversible");
            }
        }
    });
}

#[test]
fn the_sum_of_values_is_the_value_of_the_played_sum() {
    let mut engine = Engine::new();
    for_seeds(1000, |random| {
        let [g, h] = [(); 2]
            .map(|()| if random.bool() { random_atom(&mut engine, random) } else { random_value(&mut engine, random) });
        let trees = (engine.form_of(g).unwrap(), engine.form_of(h).unwrap());
        let played = engine.compound(Compound::Disjunctive, trees.0, trees.1).unwrap();
        assert_eq!(engine.value_of(played), engine.add(g, h));
    });
}

#[test]
fn an_atom_is_born_when_its_tree_says() {
    fn height(engine: &Engine, g: Form) -> u64 {
        Player::BOTH
            .iter()
            .flat_map(|&player| engine.form_options(g, player))
            .map(|&option| 1 + height(engine, option))
            .max()
            .unwrap_or(0)
    }
    let mut engine = Engine::new();
    for_seeds(300, |random| {
        let atom = random_atom(&mut engine, random);
        let tree = engine.form_of(atom).unwrap();
        assert_eq!(engine.birthday(atom), Ok(height(&engine, tree)));
        assert_eq!(engine.value_of(tree), Ok(atom));
    });
}

#[test]
fn the_walls_of_a_thermograph_are_the_stops_of_the_cooled_game() {
    let mut engine = Engine::new();
    for_seeds(600, |random| {
        let [g, h] = [(); 2].map(|()| random_value(&mut engine, random));
        let sum = engine.add(g, h).unwrap();
        assert_eq!(engine.mean(sum), engine.mean(g).unwrap().plus(engine.mean(h).unwrap()));
        for player in Player::BOTH {
            for (t, stop) in engine.thermograph(sum).unwrap().wall(player) {
                let cooled = engine.cool(sum, t).unwrap();
                assert_eq!(engine.stop(cooled, player), stop);
            }
        }
        let t = Dyadic::new(random.i64(0..12), 3).unwrap();
        let parts = (engine.cool(g, t).unwrap(), engine.cool(h, t).unwrap());
        assert_eq!(engine.cool(sum, t), engine.add(parts.0, parts.1));
    });
}

#[test]
fn a_reduced_form_is_shared_by_all_that_is_infinitesimally_close() {
    let mut engine = Engine::new();
    for_seeds(600, |random| {
        let g = random_value(&mut engine, random);
        let small = engine.read(["*", "^", "v*2", "Tiny(1)", "{0,*|{0|-1}}"][random.usize(..5)]).unwrap();
        let (reduced, near) = (engine.reduced(g).unwrap(), engine.add(g, small).unwrap());
        assert_eq!(engine.reduced(near), Ok(reduced));
        let difference = engine.subtract(g, reduced).unwrap();
        assert_eq!(Player::BOTH.map(|player| engine.stop(difference, player)), [Dyadic::ZERO; 2]);
    });
}

#[test]
fn atomic_weights_add() {
    let mut engine = Engine::new();
    let mut small = engine.born_by(3).unwrap();
    small.retain(|&g| engine.atomic_weight(g).unwrap().is_some());
    assert!(small.len() > 67, "some games that are not all-small have a weight too");
    for_seeds(3000, |random| {
        let [g, h] = [(); 2].map(|()| small[random.usize(..small.len())]);
        let sum = engine.add(g, h).unwrap();
        let [of_g, of_h, of_sum] = [g, h, sum].map(|game| engine.atomic_weight(game).unwrap().unwrap());
        assert_eq!(engine.add(of_g, of_h), Ok(of_sum));
    });
}

#[test]
fn known_values() {
    let mut engine = Engine::new();
    let mut apply = |text: &str, operation: fn(&mut Engine, Value) -> Option<Value>| {
        let g = engine.read(text).unwrap();
        operation(&mut engine, g).map(|value| engine.text(value).unwrap())
    };
    assert_eq!(apply("+-1", |engine, g| engine.cool(g, 1.into()).ok()).unwrap(), "*");
    assert_eq!(apply("+-1", |engine, g| engine.cool(g, (-1).into()).ok()), None);
    assert_eq!(
        apply("1*", |engine, g| engine.number(3.into()).and_then(|t| engine.heat(g, t)).ok()).unwrap(),
        "{4|-2}"
    );
    assert_eq!(apply("{1,{1|0}|0}", |engine, g| engine.reduced(g).ok()).unwrap(), "{1|0}");
    for (game, weight) in [("5", None), ("{1|^3}", None), ("Tiny(1)", Some("0")), ("^3*", Some("3"))] {
        assert_eq!(apply(game, |engine, g| engine.atomic_weight(g).unwrap()).as_deref(), weight, "{game}");
    }
}

#[test]
fn the_days_end_at_three() {
    let mut engine = Engine::new();
    assert_eq!([0, 1, 2, 3].map(|day| engine.born_by(day).unwrap().len()), [1, 4, 22, 1474]);
    assert_eq!(engine.born_by(4), Err(Error::DayTooLate));
}
