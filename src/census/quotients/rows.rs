//! The rows and columns of a quotient and of its certificate.

use super::NamedClosure;
use crate::census::row::row;
use crate::game::quotient::{Infinite, Verdict};
use crate::game::{Outcome, Player};

row! {
    #[derive(Default)]
    pub struct Summary {
        /// The distinct nonempty trees that play can reach, or the heaps up to the largest. Null if
        /// they are too many to list.
        pub generators: Option<usize>,
        /// `finite` or `infinite`, each proved; or `unknown` if a limit was reached.
        pub verdict: &'static str,
        /// The order of a finite quotient.
        pub elements: Option<usize>,
        /// How many of those elements the second player wins.
        pub p_portion: Option<usize>,
        /// A finite quotient by commuting letters and relations, or `Z` if the quotient is proved
        /// to be the integers.
        pub presentation: Option<String>,
        /// For an infinite quotient, generators whose own quotient is Z, with their weights.
        pub witness: Option<String>,
        /// Where the whole quotient is Z, the outcome of each weight. What is in brackets repeats.
        pub outcome_by_weight: Option<String>,
        /// For an infinite quotient, the period of the outcomes beyond the weights in `_elements`.
        pub weight_period: Option<i64>,
        /// For heaps, the proved period of their images. The quotient is then that of all heaps.
        pub period: Option<usize>,
        /// The first heap from which that period holds.
        pub periodic_from: Option<usize>,
    }
}

impl Summary {
    pub fn of(closure: &NamedClosure) -> Summary {
        let solved = &closure.solved;
        let common = Summary {
            generators: solved.all_generators,
            verdict: solved.verdict.name(),
            period: solved.period.map(|it| it.period),
            periodic_from: solved.period.map(|it| it.from),
            ..Summary::default()
        };
        let is_p = |outcome: &&Outcome| **outcome == Outcome::P;
        match &solved.verdict {
            Verdict::Finite(monoid) => Summary {
                elements: Some(monoid.outcomes.len()),
                p_portion: Some(monoid.outcomes.iter().filter(is_p).count()),
                presentation: closure.presentation.as_ref().map(ToString::to_string),
                ..common
            },
            Verdict::Infinite(Infinite { witness, weighting }) => {
                let weighed = |&member: &usize| {
                    let weight = weighting.weights[member]?;
                    Some(format!("{} weighs {weight}", closure.names[member]))
                };
                let witness: Vec<String> = witness.iter().filter_map(weighed).collect();
                let is_integers = solved.is_integers();
                Summary {
                    presentation: is_integers.then(|| "Z".to_owned()),
                    witness: Some(witness.join("; ")),
                    outcome_by_weight: is_integers.then(|| weighting.formula()),
                    weight_period: Some(weighting.period),
                    ..common
                }
            }
            Verdict::Unknown(_) => common,
        }
    }
}

/// An unknown quotient has no certificate.
fn certified(closure: &NamedClosure) -> std::ops::Range<usize> {
    match closure.solved.verdict {
        Verdict::Unknown(_) => 0..0,
        _ => 0..closure.solved.generators.len(),
    }
}

row! {
    pub struct GeneratorRow {
        /// Its number, from 1. For heaps, the size of the heap.
        pub generator: usize,
        /// A position that has its tree, or the heap.
        pub follower: String,
        /// Its element of a finite quotient, or its weight. Null if no weight is proved for it.
        pub image: Option<i64>,
        /// That element in the letters of `presentation`.
        pub word: Option<String>,
        /// Whether it is in the witness of an infinite quotient.
        pub in_witness: bool,
    }
}

pub fn generators(closure: &NamedClosure) -> Vec<GeneratorRow> {
    let row = |generator: usize| {
        let (image, word, in_witness) = match &closure.solved.verdict {
            Verdict::Finite(monoid) | Verdict::Unknown(monoid) => {
                let element = monoid.products[generator][0];
                (Some(element as i64), closure.word(element), false)
            }
            Verdict::Infinite(Infinite { witness, weighting }) => {
                let weight = weighting.weights[generator];
                (weight, None, witness.contains(&generator))
            }
        };
        GeneratorRow {
            generator: generator + 1,
            follower: closure.names[generator].clone(),
            image,
            word,
            in_witness,
        }
    };
    certified(closure).map(row).collect()
}

row! {
    pub struct OptionRow {
        /// Its number, from 1. For heaps, the size of the heap.
        generator: usize,
        /// `Left` or `Right`.
        player: String,
        /// The generators whose sum the move leaves, with spaces between. Empty for the empty game.
        parts: String,
    }
}

pub fn options(closure: &NamedClosure) -> Vec<OptionRow> {
    let mut rows = Vec::new();
    for generator in certified(closure) {
        for player in Player::BOTH {
            for sum in &closure.solved.generators.0[generator][player] {
                let numbers: Vec<String> = sum.iter().map(|part| (part + 1).to_string()).collect();
                rows.push(OptionRow {
                    generator: generator + 1,
                    player: format!("{player:?}"),
                    parts: numbers.join(" "),
                });
            }
        }
    }
    rows
}

row! {
    pub struct ElementRow {
        /// Its number, or the weight. The empty sum has 0.
        element: i64,
        /// In a finite quotient, its least word in the letters of `presentation`.
        word: Option<String>,
        /// The misère outcome of every sum that has this image.
        outcome: Outcome,
    }
}

pub fn elements(closure: &NamedClosure) -> Vec<ElementRow> {
    let (first, outcomes) = match &closure.solved.verdict {
        Verdict::Finite(monoid) => (0, &monoid.outcomes),
        Verdict::Infinite(Infinite { weighting, .. }) => (-weighting.listed(), &weighting.outcomes),
        Verdict::Unknown(_) => return Vec::new(),
    };
    let row = |(place, &outcome): (usize, &Outcome)| ElementRow {
        element: first + place as i64,
        word: closure.word(place),
        outcome,
    };
    outcomes.iter().enumerate().map(row).collect()
}

row! {
    pub struct ProductRow {
        /// Its number, from 1. For heaps, the size of the heap.
        generator: usize,
        /// An element.
        element: usize,
        /// The element that adding the generator makes of it.
        product: usize,
    }
}

pub fn products(closure: &NamedClosure) -> Vec<ProductRow> {
    let Verdict::Finite(monoid) = &closure.solved.verdict else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    for (generator, products) in (1..).zip(&monoid.products) {
        let row = |(element, &product): (usize, &usize)| ProductRow {
            generator,
            element,
            product,
        };
        rows.extend(products.iter().enumerate().map(row));
    }
    rows
}
