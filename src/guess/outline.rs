//! A game taken apart into the shape of its canonical form, and the numbers at its leaves.
//!
//! A leaf is a number, plus some ups, plus a nimber, so it has three numbers.

use super::fit::NumberFormula;
use super::writing::joined;
use crate::game::{Atom, Dyadic, Engine, Player, Value};

/// A game with more leaves gets no formula, since no one could read it.
const MOST_LEAVES: usize = 64;
const NUMBERS_OF_A_LEAF: usize = 3;
const LEAF: char = '_';

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Outline {
    /// As in `{{_|_},_|_}`.
    pub shape: String,
    pub numbers: Vec<Dyadic>,
}

impl Outline {
    pub fn of(engine: &mut Engine, game: Value) -> Option<Outline> {
        let is_small = engine.values.tree_size(game) <= MOST_LEAVES as u64;
        is_small.then(|| Outline::of_small(engine, game))?
    }

    fn of_small(engine: &mut Engine, game: Value) -> Option<Outline> {
        if let Some(Atom { number, ups, star }) = engine.values.as_atom(game) {
            return Some(Outline {
                shape: LEAF.into(),
                numbers: vec![number, ups.into(), Dyadic::new(star.into(), 0).ok()?],
            });
        }
        let (mut sides, mut numbers) = (Vec::new(), Vec::new());
        for player in [Player::Left, Player::Right] {
            let options = engine.options(game, player).ok()?.into_iter();
            let options = options.map(|option| Outline::of_small(engine, option));
            let mut options = options.collect::<Option<Vec<_>>>()?;
            options.sort();
            sides.push(Vec::from_iter(options.iter().map(|it| it.shape.as_str())).join(", "));
            numbers.extend(options.into_iter().flat_map(|it| it.numbers));
        }
        let shape = format!("{{{}}}", sides.join("|"));
        Some(Outline { shape, numbers })
    }

    pub fn is_nimber(place: usize) -> bool {
        place % NUMBERS_OF_A_LEAF == 2
    }

    /// The expression that has a formula in place of each number.
    pub fn written(&self, formulas: &[NumberFormula]) -> String {
        let leaves = formulas.as_chunks().0.iter().map(written_leaf);
        let around = self.shape.split(LEAF);
        let parts = around.zip(leaves.chain([String::new()]));
        parts
            .map(|(before, leaf)| before.to_owned() + &leaf)
            .collect()
    }
}

fn written_leaf([number, ups, star]: &[NumberFormula; NUMBERS_OF_A_LEAF]) -> String {
    let count = |formula: &NumberFormula| formula.constant.and_then(Dyadic::to_integer);
    let number = (count(number) != Some(0)).then(|| number.text.clone());
    let ups = match count(ups) {
        Some(0) => None,
        Some(1) => Some("^".to_owned()),
        Some(-1) => Some("v".to_owned()),
        _ => Some(format!("times({}, ^)", ups.text)),
    };
    let star = match count(star) {
        Some(0) => None,
        Some(1) => Some("*".to_owned()),
        Some(heap) => Some(format!("*{heap}")),
        None => Some(format!("nimber({})", star.text)),
    };
    joined(
        [number, ups, star]
            .into_iter()
            .flatten()
            .map(|it| (false, it)),
    )
}
