use fastrand::Rng;
use num_bigint::BigInt;

use super::domain::{Combination, Domain};
use super::inequalities::{self, Tried};
use super::*;

const NAMES: [&str; 3] = ["a", "b", "c"];

/// Every choice of the parameters from 1 to their `sides`.
fn places(sides: &[i64]) -> Vec<Place> {
    let mut places = vec![Place::default()];
    for (parameter, &side) in sides.iter().enumerate() {
        let with = |mut at: Place| {
            (1..=side).map(move |number| {
                at[parameter] = number;
                at
            })
        };
        places = places.into_iter().flat_map(with).collect();
    }
    places
}

/// The guesses about a table whose cells are in notation, each as `formula; condition; …`.
fn guessed(sides: &[i64], mut cell: impl FnMut(Place) -> String) -> Vec<String> {
    let mut engine = Engine::new();
    let row = |at: Place| {
        let text = cell(at);
        match text.parse::<BigInt>() {
            Ok(integer) => Observation::of_integer(&mut engine, at, integer),
            Err(_) => {
                let game = engine.read(&text).unwrap();
                Observation::of_game(&engine, at, game)
            }
        }
    };
    let rows = places(sides).into_iter().map(row).collect();
    let names = NAMES[..sides.len()]
        .iter()
        .map(|it| it.to_string())
        .collect();
    let series = Series::new(names, rows).unwrap();
    let written = |it: Conjecture| {
        let conditions = it.domain.in_sql(&series, &series.names);
        [vec![it.formula], conditions].concat().join("; ")
    };
    guess(&mut engine, &series)
        .into_iter()
        .map(written)
        .collect()
}

fn sequence(terms: i64, term: impl Fn(i64) -> i64) -> Vec<String> {
    guessed(&[terms], |[n, ..]| term(n).to_string())
}

#[test]
fn polynomials_and_powers_are_written_exactly() {
    assert_eq!(sequence(6, |_| 7), ["7"]);
    assert_eq!(
        sequence(9, |n| n * (n + 1) / 2),
        ["times(1/2, power(a, 2)) + times(1/2, a)"]
    );
    assert_eq!(
        sequence(12, |n| (n - 1) * n * (n + 1) / 6),
        ["div(power(a, 3) - a, 6)"]
    );
    assert_eq!(sequence(12, |n| (1 << n) - n), ["power(2, a) - a"]);
    assert_eq!(
        guessed(&[6, 6], |[a, b, _]| (a * b).to_string()),
        ["times(a, b)"]
    );
    assert_eq!(
        guessed(&[7], |[n, ..]| format!("{n} + *{}", n % 2)),
        ["a + nimber(mod(a, 2))"]
    );
    let tiny = format!("1/{}", 1u128 << 90);
    assert_eq!(guessed(&[6], |_| tiny.clone()), [tiny]);
}

#[test]
fn a_piece_has_two_inequalities_or_a_residue_or_a_boundary() {
    let mut pieces = guessed(&[10, 10], |[a, b, _]| match (a - b, b) {
        (_, 1) => format!("*{a}"),
        (0.., _) => format!("{{{a}|{}}}", -b),
        _ => format!("{}^", a - b),
    });
    pieces.sort();
    let expected = [
        "a - b + ^; b - a >= 1",
        "nimber(a); b = 1",
        "{a|-b}; b >= 2; a - b >= 0",
    ];
    assert_eq!(pieces, expected);

    let cell = |[a, b, _]: Place| [a, -b, 2 * a + b][(a - b).rem_euclid(3) as usize].to_string();
    let expected = [
        "a; (a - b) % 3 = 0",
        "-b; (a - b - 1) % 3 = 0",
        "times(2, a) + b; (a - b - 2) % 3 = 0",
    ];
    assert_eq!(guessed(&[12, 12], cell), expected);
}

#[test]
fn three_values_of_a_parameter_make_no_parabola() {
    let pieces = guessed(&[12, 3], |[a, b, _]| {
        (a + [0, 100, 20][b as usize - 1]).to_string()
    });
    assert_eq!(pieces, ["a; b = 1", "a + 100; b = 2", "a + 20; b = 3"]);
}

#[test]
fn a_pattern_that_breaks_in_the_last_row_is_not_reported() {
    let golden = |n: i64| (n + (5 * n * n).isqrt()) / 2;
    let patterns: [&dyn Fn(i64) -> i64; 4] = [
        &|n| 3 * n,
        &|n| n % 17,
        &|n| 3i64.pow(n as u32 / 2),
        &golden,
    ];
    for pattern in patterns {
        assert!(!sequence(60, pattern).is_empty());
        // A residue class that does not have the last row is as good as before.
        let broken = sequence(60, |n| pattern(n) + i64::from(n == 60));
        assert!(broken.iter().all(|it| it.contains('%')), "{broken:?}");
    }
}

#[test]
fn a_refuted_formula_does_not_come_back_on_a_residue_or_a_boundary() {
    let none = Vec::<String>::new();
    assert_eq!(sequence(60, |n| n.min(57)), none);
    assert_eq!(sequence(33, |n| if n < 4 { 0 } else { n.min(30) }), none);
    let capped = |[a, b, _]: Place| (a + b).min(37).to_string();
    assert_eq!(guessed(&[20, 20], capped), none);
}

#[test]
fn periods_have_a_start_and_a_saltus() {
    let term = |n: i64| {
        if n < 4 {
            50
        } else {
            [0, 3, 1, 1, 2][n as usize % 5] + 2 * (n / 5)
        }
    };
    assert_eq!(
        sequence(30, term),
        ["periodic(a, 0, 3, 1, 1, 2) + times(2, div(a, 5)); a >= 4"]
    );
    let game = |[n, ..]: Place| ["0", "+-1", "^", "*2", "1/2"][n as usize % 5].to_owned();
    assert_eq!(
        guessed(&[20], game),
        ["periodic(a, 0, +-1, ^, *2, 1/2); a >= 1"]
    );
}

#[test]
fn recurrences_are_found_among_integers_of_any_size() {
    let catalan = |[n, ..]: Place| {
        (1..=n)
            .fold(BigInt::from(1), |it, k| it * (4 * k - 2) / (k + 1))
            .to_string()
    };
    assert_eq!(
        guessed(&[60], catalan),
        ["(a + 1)*f(a) = (4*a - 2)*f(a - 1); a >= 2"]
    );
    let fibonacci = |n: i64| (0..n).fold((0, 1), |(x, y), _| (y, x + y)).0;
    assert_eq!(
        sequence(12, fibonacci),
        ["f(a) = f(a - 1) + f(a - 2); a >= 3"]
    );
}

#[test]
fn a_beatty_sequence_is_not_taken_for_a_period() {
    for terms in 15..80 {
        let slope = |whole: i64, radicand: i64, divisor: i64| {
            sequence(terms, move |n| {
                (whole * n + (radicand * n * n).isqrt()) / divisor
            })
        };
        assert_eq!(
            slope(1, 5, 2),
            ["div(a + isqrt(times(5, power(a, 2))), 2); a >= 1"],
            "{terms}"
        );
        assert_eq!(
            slope(0, 2, 1),
            ["isqrt(times(2, power(a, 2))); a >= 1"],
            "{terms}"
        );
        assert_eq!(
            slope(-1, 13, 2),
            ["div(isqrt(times(13, power(a, 2))) - a, 2); a >= 1"],
            "{terms}"
        );
        assert!(
            sequence(terms, |n| 3 * n / 2)[0].starts_with("periodic"),
            "{terms}"
        );
    }
    let complement = sequence(30, |n| (3 * n - (5 * n * n).isqrt() - 1) / 2);
    assert_eq!(
        complement,
        ["div(times(3, a) - isqrt(times(5, power(a, 2))) - 1, 2); a >= 1"]
    );
}

fn random_cell(kind: u64, random: &mut Rng) -> String {
    match kind {
        0 => random.i32(0..2).to_string(),
        1 => random.i32(0..4).to_string(),
        2 => random.i32(-5..6).to_string(),
        3 => random.i32(0..1000).to_string(),
        4 => format!("*{}", random.u32(0..8).min(random.u32(0..8))),
        5 => format!("{}/4", random.i32(-8..9)),
        _ => format!("{{{}|{}}}", random.i32(0..4), random.i32(-3..2)),
    }
}

#[test]
fn nothing_is_found_in_a_thousand_random_tables() {
    let mut found = Vec::new();
    for seed in 0..1000 {
        let mut random = Rng::with_seed(seed);
        let sides = match seed % 10 {
            0 => vec![random.i64(3..6); 3],
            1..5 => vec![random.i64(4..11), random.i64(4..11)],
            _ => vec![random.i64(12..61)],
        };
        let guesses = guessed(&sides, |_| random_cell(seed % 7, &mut random));
        found.extend(guesses.into_iter().map(|it| (seed, sides.clone(), it)));
    }
    assert_eq!(found, []);
}

/// The most rows that two inequalities keep, by trying every pair of bounds.
fn most_kept(rows: &[Tried], seed: &Place, sums: &[Combination]) -> usize {
    let all = Vec::from_iter(
        sums.iter()
            .flat_map(|sum| (-12..=12).map(move |least| (sum, least))),
    );
    let mut most = 0;
    for (first, low) in all.iter().filter(|(sum, least)| sum.at(seed) >= *least) {
        for (second, other_low) in all.iter().filter(|(sum, least)| sum.at(seed) >= *least) {
            let kept = rows
                .iter()
                .filter(|(at, _)| first.at(at) >= *low && second.at(at) >= *other_low);
            if kept.clone().all(|(_, holds)| *holds) {
                most = most.max(kept.count());
            }
        }
    }
    most
}

#[test]
fn the_inequalities_keep_as_many_rows_as_any_two_can() {
    let mut random = Rng::with_seed(1);
    let sums = Combination::all_of(&[0, 1]);
    for case in 0..200 {
        let holds = |at: Place| (at, random.u32(..12) > case % 4);
        let rows = Vec::from_iter(places(&[5, 5]).into_iter().map(holds));
        let (seed, _) = rows[random.usize(..rows.len())];
        let domain = inequalities::best(&rows, &seed, &sums).map(Domain);
        let is_kept = |at: &Place| domain.as_ref().is_some_and(|it| it.contains(at));
        let kept = Vec::from_iter(rows.iter().filter(|(at, _)| is_kept(at)));
        assert!(kept.iter().all(|(_, holds)| *holds));
        assert_eq!(is_kept(&seed), domain.is_some());
        assert_eq!(kept.len(), most_kept(&rows, &seed, &sums));
    }
}
