//! The engine against the textbook, on random games.

use proptest::prelude::*;

use super::{Calculator, Twin};
use crate::game::{Engine, Player};
use crate::properties::{games, seeded};

/// Asks both calculators one question about a game, and gives their two answers.
fn both<T>(game: &str, ask: impl Fn(&mut Calculator, crate::Value) -> anyhow::Result<T>) -> (T, T) {
    let [fast, plain] = [
        Calculator::fast(u64::MAX),
        Calculator::by_textbook(u64::MAX),
    ]
    .map(|mut calculator| {
        let form = calculator.engine.read_form(game).unwrap();
        let value = calculator.value_of(form).unwrap();
        ask(&mut calculator, value).unwrap()
    });
    (fast, plain)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn canonical_forms_are_the_same_trees(game in games()) {
        let mut engine = Engine::new();
        let mut twin = Twin::with_budget(u64::MAX);
        let form = engine.read_form(&game).unwrap();
        let tree = twin.copy_of_form(&engine, form);
        let value = engine.read(&game).unwrap();
        prop_assert_eq!(twin.copy_of_value(&mut engine, value), twin.book.canonical(tree));
    }

    #[test]
    fn sums_and_comparisons_agree(g in games(), h in games()) {
        let (fast, plain) = both(&g, |calculator, g| {
            let h = calculator.engine.read(&h)?;
            let sum = calculator.add(g, h)?;
            let negative = calculator.negative(sum)?;
            Ok((calculator.compare(g, h)?, calculator.engine.text(sum)?, calculator.engine.text(negative)?))
        });
        prop_assert_eq!(fast, plain);
    }

    #[test]
    fn stops_and_thermographs_agree(g in games(), h in games()) {
        let (fast, plain) = both(&format!("{g} + {h}"), |calculator, g| {
            let sides = Player::BOTH.map(|player| (calculator.stop(g, player).unwrap(), calculator.wall(g, player).unwrap()));
            Ok((sides, calculator.temperature(g)?, calculator.mean(g)?, calculator.as_number(g)?))
        });
        prop_assert_eq!(fast, plain);
    }

    #[test]
    fn outcomes_and_measures_agree(game in games()) {
        let (fast, plain) = both(&game, |calculator, g| {
            Ok((calculator.outcome(g)?, calculator.birthday(g)?, calculator.stop_count(g)?, calculator.bracket(g)?))
        });
        prop_assert_eq!(fast, plain);
    }

    #[test]
    fn reduced_forms_agree(game in games()) {
        let (fast, plain) = both(&game, |calculator, g| {
            let reduced = calculator.reduced(g)?;
            Ok(calculator.engine.text(reduced)?)
        });
        prop_assert_eq!(fast, plain);
    }
}

#[test]
fn a_form_that_the_engine_would_change_is_a_disagreement() {
    let mut twin = Twin::with_budget(u64::MAX);
    let zero = twin.book.zero();
    let star = twin.book.tree([zero], [zero]);
    let unreduced = twin.book.tree([star], [star]);
    let error = twin.value(&mut Engine::new(), unreduced).unwrap_err();
    assert!(error.is::<super::Disagreement>());
}
