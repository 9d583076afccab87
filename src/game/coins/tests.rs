use fastrand::Rng;

use super::*;

/// Few values give ties and zeros; many give rows with none.
fn random_rows(random: &mut Rng) -> Vec<Vec<i64>> {
    let spread = [1, 2, 5, 50][random.usize(..4)];
    let scale = [1, 1_000_000_000_000][random.usize(..2)];
    let count = random.usize(1..=3);
    (0..count)
        .map(|_| {
            (0..random.usize(1..=14 / count))
                .map(|_| scale * random.i64(-spread..=spread))
                .collect()
        })
        .collect()
}

/// The definition itself, with no table.
fn played(rows: &[Vec<i64>]) -> i64 {
    moves(rows)
        .map(|taken| taken.coin - played(&taken.rest))
        .max()
        .unwrap_or(0)
}

#[test]
fn stakes_agree_with_minimax_on_sums_of_rows() {
    for seed in 0..20_000 {
        let rows = random_rows(&mut Rng::with_seed(seed));
        assert_eq!(Ok(score(&rows)), minimax::score(&rows), "{rows:?}");
        assert_eq!(signature(&rows), signature_by_definition(&rows), "{rows:?}");
        assert_eq!(
            moves(&rows).map(|taken| taken.score).max(),
            Some(score(&rows)),
            "{rows:?}"
        );
        if rows.concat().len() <= 7 {
            assert_eq!(score(&rows), played(&rows), "{rows:?}");
        }
    }
}

#[test]
fn prefix_states_score_as_minimax_does() {
    for seed in 0..2_000 {
        let random = &mut Rng::with_seed(seed);
        // The middle two spreads put stakes on both sides of the range that is held as bits.
        let spread = [3, 33, 100, 1_000_000_000_000][random.usize(..4)];
        let coins: Vec<i64> = (0..4).map(|_| random.i64(-spread..=spread)).collect();
        let mut prefixes = Prefixes::new(&coins);
        let [(first, own), (second, other)] = [(); 2].map(|()| {
            let digits: Vec<usize> = (0..random.usize(1..=7))
                .map(|_| random.usize(..4))
                .collect();
            let state = digits.iter().fold(Prefixes::EMPTY, |state, &digit| {
                prefixes.after(state, digit)
            });
            (
                digits.iter().map(|&digit| coins[digit]).collect::<Vec<_>>(),
                state,
            )
        });
        let rows = [first, second];
        assert_eq!(
            Ok(prefixes.state(own).score),
            minimax::score(&rows[..1]),
            "{rows:?}"
        );
        assert_eq!(
            Ok(prefixes.state(own).score_beside(prefixes.state(other))),
            minimax::score(&rows),
            "{rows:?}"
        );
    }
}

#[test]
fn the_count_by_halves_is_the_count_by_minimax() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut coins: Vec<i64> = (-3..=3).collect();
        random.shuffle(&mut coins);
        let coins = &coins[..random.usize(1..=3)];
        let length = random.u32(1..=7);
        let row = |number: usize| {
            (0..length)
                .map(|place| coins[number / coins.len().pow(place) % coins.len()])
                .collect()
        };
        let cancelling = (0..coins.len().pow(length))
            .filter(|&number| minimax::score(&beside_negative(&[row(number)])) == Ok(0));
        assert_eq!(
            count_cancelling(coins, length as usize),
            cancelling.count() as u64,
            "{coins:?}, {length}"
        );
    }
}

#[test]
fn coins_whose_score_might_overflow_are_refused() {
    assert_eq!(check_range([i64::MAX / 2], 2), Ok(()));
    assert_eq!(
        check_range([i64::MAX / 2, -1], 2),
        Err(Error::ScoreOverflow)
    );
    assert_eq!(check_range([i64::MIN], 1), Err(Error::ScoreOverflow));
}
