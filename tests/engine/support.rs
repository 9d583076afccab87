//! A plain solver that shares no code with the engine.

use std::collections::HashMap;

use cgt_census::{Convention, Engine, Form, Player};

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
            .flat_map(|part| {
                engine
                    .form_options(parts[part], player)
                    .iter()
                    .map(move |&option| (part, option))
            })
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
    search(
        engine,
        parts.to_vec(),
        player,
        convention == Convention::Misere,
        &mut HashMap::new(),
    )
}

/// Whether `g ≥ h` under normal play: Right loses `g − h` moving first.
pub fn played_at_least(engine: &mut Engine, g: Form, h: Form) -> bool {
    let minus_h = engine.conjugate(h).unwrap();
    !wins(engine, &[g, minus_h], Player::Right, Convention::Normal)
}
