use cgt_census::{Convention, Engine, Error, Form, Player, Relation, Universe};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::properties::{seeded, trees};
use crate::support::wins;

#[test]
fn no_context_from_the_universe_contradicts_an_exact_comparison() {
    for universe in [Universe::All, Universe::Dicot, Universe::DeadEnding] {
        let mut engine = Engine::new();
        let mut games = Vec::new();
        let mut runner = TestRunner::new(seeded(0));
        for height in (1..5).map(trees).cycle().take(6000) {
            let g = engine
                .read_form(&height.new_tree(&mut runner).unwrap().current())
                .unwrap();
            if engine.is_in(universe, g) && !games.contains(&g) && games.len() < 250 {
                games.push(g);
            }
        }
        let signature = |g: Form| {
            games[..60]
                .iter()
                .flat_map(|&context| {
                    Player::BOTH
                        .map(|player| wins(&engine, &[g, context], player, Convention::Misere))
                })
                .collect()
        };
        let signatures: Vec<Vec<bool>> = games.iter().copied().map(signature).collect();
        let mut equal = 0;
        let mut greater = 0;
        for (g, h) in (0..games.len())
            .flat_map(|g| (0..games.len()).map(move |h| (g, h)))
            .filter(|(g, h)| g != h)
        {
            match engine.compare_misere(universe, games[g], games[h]).unwrap() {
                Relation::Equal => {
                    equal += 1;
                    assert_eq!(signatures[g], signatures[h]);
                }
                Relation::Greater => {
                    greater += 1;
                    // Left wins at least as often, and Right at most as often.
                    assert!(
                        signatures[g]
                            .chunks(2)
                            .zip(signatures[h].chunks(2))
                            .all(|(g, h)| g[0] >= h[0] && g[1] <= h[1])
                    );
                }
                _ => {}
            }
        }
        assert!(
            equal > 0 && greater > 0,
            "{universe:?}: {equal} equal and {greater} greater pairs"
        );
    }
}

#[test]
fn a_game_outside_the_universe_is_refused() {
    let mut engine = Engine::new();
    for (universe, text) in [(Universe::Dicot, "1"), (Universe::DeadEnding, "{|1}")] {
        let g = engine.read_form(text).unwrap();
        assert_eq!(
            engine.compare_misere(universe, g, Form::ZERO),
            Err(Error::OutsideUniverse)
        );
    }
}
