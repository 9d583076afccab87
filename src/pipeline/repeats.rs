//! Warnings of a variant or a position that a table lists twice, under two spellings or one.

use std::collections::HashMap;
use std::hash::Hash;

use crate::game::{Engine, Form};
use crate::input::Node;
use crate::rulesets::Game;
use crate::rulesets::kit::Position;

/// The steps spent on spelling out a game as a tree. One that needs more is known by its text.
const TREE_BUDGET: u64 = 100_000;
const MOST_SHOWN: usize = 10;

/// What two listings of one position have in common.
#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Tree(Form),
    /// The parts of a sum, in order of their texts.
    Parts(Vec<&'a str>),
}

/// The place of each item that repeats an earlier one, and the place of that one.
fn repeats<T: Eq + Hash>(items: impl Iterator<Item = T>) -> Vec<(usize, usize)> {
    let mut firsts = HashMap::new();
    let places = items
        .enumerate()
        .map(|(place, item)| (place, *firsts.entry(item).or_insert(place)));
    places.filter(|(place, first)| place != first).collect()
}

/// `nodes` are where the variants are written.
pub fn of_variants(games: &[Game], nodes: &[Node<'_>]) -> Vec<String> {
    let warning = |(place, first): (usize, usize)| {
        format!(
            "{}: the variant {} is the same game as {}, so a count over all variants has its rows twice",
            nodes[place].location(),
            games[place].variant,
            games[first].variant
        )
    };
    repeats(
        games
            .iter()
            .map(|game| (game.ruleset.identity)(&game.variant)),
    )
    .into_iter()
    .map(warning)
    .collect()
}

/// `listing` gives where the position at a place is written, and how.
pub fn of_positions<'a, 'p>(
    game: &Game,
    positions: impl IntoIterator<Item = &'p Position>,
    listing: impl Fn(usize) -> (String, &'a str),
) -> Vec<String> {
    let mut engine = Engine::new();
    let identities = positions.into_iter().map(|position| {
        if !game.is_in_notation() {
            let mut parts: Vec<&str> = position.text.split(" + ").collect();
            parts.sort_unstable();
            return Identity::Parts(parts);
        }
        engine.set_budget(TREE_BUDGET);
        engine
            .read_form(&position.text)
            .map_or_else(|_| Identity::Parts(vec![&position.text]), Identity::Tree)
    });
    let warning = |(place, first): (usize, usize)| {
        let (location, again) = listing(place);
        let (_, before) = listing(first);
        format!(
            "{location}: \"{again:.80}\" repeats the position \"{before:.80}\", so it is counted twice"
        )
    };
    let repeats = repeats(identities);
    let mut warnings = Vec::from_iter(repeats.iter().copied().take(MOST_SHOWN).map(warning));
    if let Some(&(place, _)) = repeats.get(MOST_SHOWN) {
        warnings.push(format!(
            "{}: from here on, {} more repeat an earlier position",
            listing(place).0,
            repeats.len() - MOST_SHOWN
        ));
    }
    warnings
}
