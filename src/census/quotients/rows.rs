//! The rows and columns of a quotient and of its certificate.

use super::NamedClosure;
use crate::game::quotient::{HeapPeriod, Infinite, Verdict};
use crate::game::{Outcome, Player};
use crate::store::Column;

/// What one row says of a quotient.
#[derive(Default)]
pub struct Summary {
    pub generators: Option<usize>,
    pub verdict: &'static str,
    pub elements: Option<usize>,
    pub p_portion: Option<usize>,
    pub presentation: Option<String>,
    pub witness: Option<String>,
    pub outcome_by_weight: Option<String>,
    pub weight_period: Option<i64>,
    pub period: Option<HeapPeriod>,
}

impl Summary {
    pub fn of(closure: &NamedClosure) -> Summary {
        let solved = &closure.solved;
        let common = Summary {
            generators: solved.all_generators,
            verdict: solved.verdict.name(),
            period: solved.period,
            ..Summary::default()
        };
        match &solved.verdict {
            Verdict::Finite(monoid) => Summary {
                elements: Some(monoid.outcomes.len()),
                p_portion: Some(
                    monoid
                        .outcomes
                        .iter()
                        .filter(|&&it| it == Outcome::P)
                        .count(),
                ),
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

pub fn summary_columns() -> Vec<Column<Summary>> {
    let count = |name, meaning, read: fn(&Summary) -> Option<usize>| {
        Column::optional(name, meaning, move |row| Some(read(row)? as i64))
    };
    vec![
        count(
            "generators",
            "The distinct nonempty trees that play can reach, or the heaps up to the largest. \
             Null if they are too many to list.",
            |row| row.generators,
        ),
        Column::text(
            "verdict",
            "`finite` or `infinite`, each proved; or `unknown` if a limit was reached.",
            |row: &Summary| row.verdict,
        ),
        count("elements", "The order of a finite quotient.", |row| {
            row.elements
        }),
        count(
            "p_portion",
            "How many of those elements the second player wins.",
            |row| row.p_portion,
        ),
        Column::optional_text(
            "presentation",
            "A finite quotient by commuting letters and relations, \
             or `Z` if the quotient is proved to be the integers.",
            |row: &Summary| row.presentation.as_deref(),
        ),
        Column::optional_text(
            "witness",
            "For an infinite quotient, generators whose own quotient is Z, with their weights.",
            |row: &Summary| row.witness.as_deref(),
        ),
        Column::optional_text(
            "outcome_by_weight",
            "Where the whole quotient is Z, the outcome of each weight. What is in brackets repeats.",
            |row: &Summary| row.outcome_by_weight.as_deref(),
        ),
        Column::optional(
            "weight_period",
            "For an infinite quotient, the period of the outcomes beyond the weights in `_elements`.",
            |row: &Summary| row.weight_period,
        ),
        count(
            "period",
            "For heaps, the proved period of their images. The quotient is then that of all heaps.",
            |row| Some(row.period?.period),
        ),
        count(
            "periodic_from",
            "The first heap from which that period holds.",
            |row| Some(row.period?.from),
        ),
    ]
}

/// An unknown quotient has no certificate.
fn certified(closure: &NamedClosure) -> std::ops::Range<usize> {
    match closure.solved.verdict {
        Verdict::Unknown(_) => 0..0,
        _ => 0..closure.solved.generators.len(),
    }
}

const GENERATOR: &str = "Its number, from 1. For heaps, the size of the heap.";

pub struct GeneratorRow {
    generator: usize,
    pub name: String,
    pub image: Option<i64>,
    pub word: Option<String>,
    in_witness: bool,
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
            generator,
            name: closure.names[generator].clone(),
            image,
            word,
            in_witness,
        }
    };
    certified(closure).map(row).collect()
}

pub fn generator_columns() -> Vec<Column<GeneratorRow>> {
    vec![
        Column::count("generator", GENERATOR, |row: &GeneratorRow| {
            row.generator + 1
        }),
        Column::text(
            "follower",
            "A position that has its tree, or the heap.",
            |row: &GeneratorRow| &row.name,
        ),
        Column::optional(
            "image",
            "Its element of a finite quotient, or its weight. Null if no weight is proved for it.",
            |row: &GeneratorRow| row.image,
        ),
        Column::optional_text(
            "word",
            "That element in the letters of `presentation`.",
            |row: &GeneratorRow| row.word.as_deref(),
        ),
        Column::new(
            "in_witness",
            "Whether it is in the witness of an infinite quotient.",
            |row: &GeneratorRow| row.in_witness,
        ),
    ]
}

pub struct OptionRow {
    generator: usize,
    player: Player,
    parts: String,
}

pub fn options(closure: &NamedClosure) -> Vec<OptionRow> {
    let mut rows = Vec::new();
    for generator in certified(closure) {
        for player in Player::BOTH {
            for sum in &closure.solved.generators.0[generator][player] {
                let numbers: Vec<String> = sum.iter().map(|part| (part + 1).to_string()).collect();
                rows.push(OptionRow {
                    generator,
                    player,
                    parts: numbers.join(" "),
                });
            }
        }
    }
    rows
}

pub fn option_columns() -> Vec<Column<OptionRow>> {
    vec![
        Column::count("generator", GENERATOR, |row: &OptionRow| row.generator + 1),
        Column::text(
            "player",
            "`Left` or `Right`.",
            |row: &OptionRow| match row.player {
                Player::Left => "Left",
                Player::Right => "Right",
            },
        ),
        Column::text(
            "parts",
            "The generators whose sum the move leaves, with spaces between. Empty for the empty game.",
            |row: &OptionRow| &row.parts,
        ),
    ]
}

pub struct ElementRow {
    element: i64,
    word: Option<String>,
    outcome: Outcome,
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

const ELEMENT: &str = "Its number, or the weight. The empty sum has 0.";

pub fn element_columns() -> Vec<Column<ElementRow>> {
    vec![
        Column::new("element", ELEMENT, |row: &ElementRow| row.element),
        Column::optional_text(
            "word",
            "In a finite quotient, its least word in the letters of `presentation`.",
            |row: &ElementRow| row.word.as_deref(),
        ),
        Column::text(
            "outcome",
            "The misère outcome of every sum that has this image.",
            |row: &ElementRow| row.outcome.letter(),
        ),
    ]
}

pub struct ProductRow {
    generator: usize,
    element: usize,
    product: usize,
}

pub fn products(closure: &NamedClosure) -> Vec<ProductRow> {
    let Verdict::Finite(monoid) = &closure.solved.verdict else {
        return Vec::new();
    };
    let mut rows = Vec::new();
    for (generator, products) in monoid.products.iter().enumerate() {
        let row = |(element, &product): (usize, &usize)| ProductRow {
            generator,
            element,
            product,
        };
        rows.extend(products.iter().enumerate().map(row));
    }
    rows
}

pub fn product_columns() -> Vec<Column<ProductRow>> {
    vec![
        Column::count("generator", GENERATOR, |row: &ProductRow| row.generator + 1),
        Column::count("element", "An element.", |row: &ProductRow| row.element),
        Column::count(
            "product",
            "The element that adding the generator makes of it.",
            |row: &ProductRow| row.product,
        ),
    ]
}
