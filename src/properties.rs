//! What the property tests share. Those of the library's public items include this file too.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed};

/// The same cases in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_algorithm: RngAlgorithm::XorShift,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A number plus ups plus a nimber, in notation.
pub fn atoms() -> impl Strategy<Value = String> {
    (
        -4..5,
        0..3,
        prop::sample::select(&["^", "v"][..]),
        0..4,
        0..4,
    )
        .prop_map(|(numerator, exponent, arrow, ups, star)| {
            format!("{numerator}/{}{arrow}{ups}*{star}", 1 << exponent)
        })
}

/// Unreduced trees of at most this height, in notation.
pub fn trees(height: u32) -> BoxedStrategy<String> {
    braces(Just("0".to_owned()).boxed(), height)
}

/// Games in notation: mostly unreduced, and often hot or infinitesimal.
pub fn games() -> impl Strategy<Value = String> {
    let numbers = (-12..13).prop_map(|quarters| format!("{quarters}/4"));
    let small = prop::sample::select(&["0", "*", "^", "v", "*2"][..]).prop_map(str::to_owned);
    prop_oneof![3 => trees(4), 3 => braces(numbers.boxed(), 3), 2 => braces(small.boxed(), 2), 1 => atoms()]
}

fn braces(leaves: BoxedStrategy<String>, height: u32) -> BoxedStrategy<String> {
    if height == 0 {
        return leaves;
    }
    let option = prop_oneof![1 => leaves.clone(), 3 => braces(leaves, height - 1)].boxed();
    let side =
        prop_oneof![1 => Just(Vec::new()), 5 => vec(option.clone(), 1..=2), 1 => vec(option, 3)]
            .boxed();
    (side.clone(), side)
        .prop_map(|(left, right)| format!("{{{}|{}}}", left.join(","), right.join(",")))
        .boxed()
}
