//! Random trees, and a plain solver that shares no code with the engine.

use std::collections::HashMap;

use cgt_census::{Convention, Engine, Form, Player};
use fastrand::Rng;

/// Runs a property on `cases` seeds. A failure names its seed.
pub fn for_seeds(cases: u64, mut property: impl FnMut(&mut Rng)) {
    for seed in 0..cases {
        println!("seed {seed}");
        property(&mut Rng::with_seed(seed));
    }
}

pub fn random_form(engine: &mut Engine, random: &mut Rng, height: u32) -> Form {
    if height == 0 {
        return Form::ZERO;
    }
    let mut side = || -> Vec<Form> {
        let options = [0, 1, 1, 1, 2, 2, 3][random.usize(..7)];
        let option = |_| {
            let lower = if random.bool() { height - 1 } else { random.u32(..height) };
            random_form(engine, random, lower)
        };
        (0..options).map(option).collect()
    };
    let (left, right) = (side(), side());
    engine.form_from_options(&left, &right).unwrap()
}

/// Whether `player` wins moving first in the sum of `parts`.
pub fn wins(engine: &Engine, parts: &[Form], player: Player, convention: Convention) -> bool {
    fn search(
        engine: &Engine,
        parts: Vec<Form>,
        player: Player,
        misere: bool,
        seen: &mut HashMap<(Vec<Form>, Player), bool>,
    ) -> bool {
        if let Some(&known) = seen.get(&(parts.clone(), player)) {
            return known;
        }
        let moves: Vec<(usize, Form)> = (0..parts.len())
            .flat_map(|part| engine.form_options(parts[part], player).iter().map(move |&option| (part, option)))
            .collect();
        let wins = (misere && moves.is_empty())
            || moves.into_iter().any(|(part, option)| {
                let mut next = parts.clone();
                next[part] = option;
                !search(engine, next, player.opponent(), misere, seen)
            });
        seen.insert((parts, player), wins);
        wins
    }
    search(engine, parts.to_vec(), player, convention == Convention::Misere, &mut HashMap::new())
}

/// Whether `g ≥ h` under normal play: Right loses `g − h` moving first.
pub fn played_at_least(engine: &mut Engine, g: Form, h: Form) -> bool {
    let minus_h = engine.conjugate(h).unwrap();
    !wins(engine, &[g, minus_h], Player::Right, Convention::Normal)
}
