use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::game::Engine;
use crate::solve::Solver;
use crate::solve::nim::period::NimValues;
use crate::solve::nim::sequence::NimSequence;

fn random_rule(random: &mut Rng) -> String {
    let digits: String = (0..random.u8(1..=4)).map(|_| random.digit(8)).collect();
    match random.u8(..12) {
        0 => "grundy".to_owned(),
        1 => "nim".to_owned(),
        2 => format!("4.{digits}"),
        3 | 4 => format!("subtract {},{},7", random.u8(1..9), random.u8(1..30)),
        _ => format!("0.{digits}"),
    }
}

fn random_partizan_rule(random: &mut Rng) -> String {
    format!("{} | {}", random_rule(random), random_rule(random))
}

#[test]
fn the_nim_sequence_is_that_of_the_general_solver() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let rule = random_rule(&mut random);
        let heaps = Heaps::new(&rule).unwrap();
        let mut engine = Engine::new();
        let mut general = Solver::new(&heaps);
        let mut sequence = NimValues::of(heaps.nim_rule().unwrap());
        for _ in 0..40 {
            let position = Counters::new(smallvec![random.u32(..140), random.u32(..9)]);
            let fast = sequence.of_heaps(engine.budget(), &position.0);
            let fast = engine.values.nimber(fast.unwrap());
            assert_eq!(fast, general.value(&mut engine, &position), "{rule}");
        }
    }
}

#[test]
fn a_value_that_is_read_off_a_period_is_that_of_the_sequence() {
    let mut random = Rng::with_seed(5);
    let mut engine = Engine::new();
    for _ in 0..100 {
        let text = random_rule(&mut random);
        let rule = Heaps::new(&text).unwrap().impartial_rule.unwrap();
        let mut sequence = NimSequence::of(&rule);
        let mut values = NimValues::of(&rule);
        for heap in (0..20).map(|_| random.u32(..1500)) {
            let expected = sequence.up_to(engine.budget(), heap).unwrap()[heap as usize];
            let found = values.of_heaps(engine.budget(), &[heap]);
            assert_eq!(found, Ok(expected), "{text}");
        }
    }
}

#[test]
fn a_proved_period_is_the_plain_one_and_goes_on() {
    let mut random = Rng::with_seed(2);
    let mut engine = Engine::new();
    let mut proofs = 0;
    for _ in 0..400 {
        let text = random_rule(&mut random);
        let rule = Heaps::new(&text).unwrap().impartial_rule.unwrap();
        let last = random.u32(..500);
        let found = period::search(&rule, engine.budget(), last).unwrap();
        let plain = period::search_plainly(&rule, engine.budget(), last).unwrap();
        assert_eq!(found, plain, "{text} to {last}");
        let Some(proof) = found.proved else { continue };
        proofs += 1;

        let mut sequence = NimSequence::of(&rule);
        let values = &sequence.up_to(engine.budget(), 3000).unwrap()[proof.from..];
        assert!(values.starts_with(&values[proof.period..]), "{text}");
        let too_few = period::search(&rule, engine.budget(), proof.last_heap as u32 - 1);
        assert_eq!(too_few.unwrap().proved, None, "{text}");
    }
    assert!((100..380).contains(&proofs), "{proofs}");
}

#[test]
fn a_successor_has_the_next_ordinal() {
    for max_heaps in 2..=7 {
        let heaps = Heaps {
            max_heaps,
            ..Heaps::new("nim").unwrap()
        };
        for size in 0..=22 {
            for ordinal in 1..heaps.count(size) as u64 {
                let next = heaps.successor(&heaps.nth(size, ordinal - 1));
                assert_eq!(next, Some(heaps.nth(size, ordinal)));
            }
        }
    }
}

#[test]
fn a_quotient_gives_the_outcome_that_play_gives() {
    let mut random = Rng::with_seed(3);
    let mut past_the_certificate = 0;
    for _ in 0..40 {
        let rule = match random.u8(..4) {
            0 => random_partizan_rule(&mut random),
            _ => random_rule(&mut random),
        };
        let heaps = Heaps::new(&rule).unwrap();
        let solved = heaps.quotient(&mut Engine::with_budget(300_000), LARGEST_HEAP);
        solved.check(heaps.most_taken()).unwrap();
        let listed = solved.generators.len() as u32;
        heaps.misere_quotients[0].set(Some(solved)).unwrap();
        let mut played = HashMap::new();
        for _ in 0..12 {
            let sum = Counters::new(smallvec![random.u32(..28), random.u32(..5), 1]);
            let Some(outcome) = heaps.outcome_by_quotient(std::slice::from_ref(&sum), 0) else {
                continue;
            };
            past_the_certificate += usize::from(sum.largest() > listed);
            for player in Player::BOTH {
                let wins = wins_misere(&heaps, &sum, player, &mut played);
                assert_eq!(outcome.wins_moving_first(player), wins, "{sum:?} in {rule}");
            }
        }
    }
    assert!(past_the_certificate >= 20, "{past_the_certificate}");
}

#[test]
fn misere_nim_is_won_as_play_says() {
    let nim = Heaps {
        max_heaps: 6,
        ..Heaps::new("nim").unwrap()
    };
    let mut played = HashMap::new();
    for size in 0..12 {
        for sum in (0..nim.count(size)).map(|ordinal| nim.nth(size, ordinal as u64)) {
            let wins = wins_misere(&nim, &sum, Player::Left, &mut played);
            assert_eq!(nim.outcome_by_quotient(&[sum], 0) == Some(Outcome::N), wins);
        }
    }
}

#[test]
fn a_partizan_sum_is_dead_ending_if_its_tree_is() {
    let mut random = Rng::with_seed(4);
    let mut dead_ending = 0;
    for _ in 0..400 {
        let rule = random_partizan_rule(&mut random);
        let heaps = Heaps::new(&rule).unwrap();
        let mut engine = Engine::new();
        let sum = Counters::new(smallvec![random.u32(..9), random.u32(..5)]);
        let tree = Solver::new(&heaps).form(&mut engine, &sum).unwrap();
        let expected = engine.forms.properties(tree).dead_ending;
        let found = heaps.sum_is_dead_ending(&mut engine, &[sum]);
        assert_eq!(found, Some(Ok(expected)), "{rule}");
        dead_ending += usize::from(expected);
    }
    assert!((100..380).contains(&dead_ending), "{dead_ending}");
}

fn wins_misere(
    heaps: &Heaps,
    sum: &Counters,
    player: Player,
    played: &mut HashMap<(Counters, Player), bool>,
) -> bool {
    if let Some(&known) = played.get(&(sum.clone(), player)) {
        return known;
    }
    let mut moves = Vec::new();
    heaps.moves(sum, player, &mut |next| moves.push(next));
    let is_winning = |next| !wins_misere(heaps, next, player.opponent(), played);
    let wins = moves.is_empty() || moves.iter().any(is_winning);
    played.insert((sum.clone(), player), wins);
    wins
}
