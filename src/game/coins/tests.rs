use fastrand::Rng;

use super::count::Uncountable;
use super::halves::count_by_halves;
use super::inward::{Room, count_inward};
use super::*;

/// Few values give ties and zeros; many give rows with none.
fn random_rows(random: &mut Rng) -> Vec<Vec<i64>> {
    let spread = [1, 2, 5, 50][random.usize(..4)];
    let scale = [1, 1_000_000_000_000][random.usize(..2)];
    let count = random.usize(1..=3);
    let row = |_| {
        let length = random.usize(1..=14 / count);
        Vec::from_iter((0..length).map(|_| scale * random.i64(-spread..=spread)))
    };
    (0..count).map(row).collect()
}

/// The definition itself, with no table.
fn played(rows: &[Vec<i64>]) -> i64 {
    let scores = moves(rows).map(|taken| taken.coin - played(&taken.rest));
    scores.max().unwrap_or(0)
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
            let mut row = Vec::new();
            let mut state = Prefixes::EMPTY;
            for _ in 0..random.usize(1..=7) {
                let digit = random.usize(..4);
                row.push(coins[digit]);
                state = prefixes.after(state, digit);
            }
            (row, state)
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
            count_by_halves(coins, length as usize),
            cancelling.count() as u64,
            "{coins:?}, {length}"
        );
    }
}

const AMPLE: Room = Room {
    states: usize::MAX,
    bytes: usize::MAX,
};

#[test]
fn the_count_from_both_ends_is_the_count_by_enumeration() {
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let spread = [2, 4, 9, 200, 1 << 50][random.usize(..5)];
        let mut coins: Vec<i64> = (0..random.usize(1..=4))
            .map(|_| random.i64(-spread..=spread))
            .collect();
        coins.sort_unstable();
        coins.dedup();
        let last = [20, 14, 9, 7][coins.len() - 1];
        let counts = count_inward(&coins, last, AMPLE);
        let mut rows = vec![Vec::new()];
        for count in &counts {
            let cancels = |row: &&Vec<i64>| {
                let both = beside_negative(std::slice::from_ref(row));
                signature_by_definition(&both).is_empty()
            };
            let expected = rows.iter().filter(cancels).count() as u64;
            assert_eq!(count, &[expected], "{coins:?}, {}", rows[0].len());
            let longer =
                |row: &Vec<i64>| Vec::from_iter(coins.iter().map(|&it| [&row[..], &[it]].concat()));
            rows = rows.iter().flat_map(longer).collect();
        }
        assert_eq!(counts.len(), last + 1);
    }
}

#[test]
fn the_two_counts_agree_on_longer_rows() {
    for coins in [&[-3, 1, 2][..], &[0, 1, 5], &[-1, 0, 1, 2], &[2, 3]] {
        let last = [0, 26, 16, 12][coins.len() - 1];
        let counts = count_inward(coins, last, AMPLE);
        for length in [last - 1, last] {
            assert_eq!(
                counts[length],
                [count_by_halves(coins, length)],
                "{coins:?}"
            );
        }
    }
}

#[test]
fn without_room_for_the_states_short_rows_are_counted_and_long_ones_refused() {
    let coins = [-2, 1, 3];
    let cramped = count_cancelling(&coins, 2..=12, 10_000);
    assert_eq!(cramped, Ok(count_inward(&coins, 12, AMPLE).split_off(2)));
    let refusal = count_cancelling(&coins, 2..=50, 10_000).unwrap_err();
    assert!(matches!(
        refusal,
        Uncountable::TooManyStates { reached: 3..12, .. }
    ));
    let refusal = count_cancelling(&[1, 2, 1 << 55], 2..=50, 10_000);
    assert_eq!(refusal, Err(Uncountable::CoinsTooLarge));
    let largest = [i64::MAX / 8, 1];
    assert_eq!(count_cancelling(&largest, 2..=2, 10_000), Ok(vec![vec![2]]));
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
