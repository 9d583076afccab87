use fastrand::Rng;

use super::*;
use crate::game::Engine;
use crate::rulesets::kit::Solver;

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

#[test]
fn the_nim_sequence_is_that_of_the_general_solver() {
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let rule = random_rule(&mut random);
        let heaps = Heaps::new(&rule).unwrap();
        let mut engine = Engine::new();
        let mut general = Solver::new(&heaps);
        let mut sequence = heaps.shortcut().unwrap();
        for _ in 0..40 {
            let position = Counters::new(smallvec![random.u32(..140), random.u32(..9)]);
            let fast = sequence.value(&mut engine, &position);
            assert_eq!(fast, general.value(&mut engine, &position), "{rule}");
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
        let rule = Heaps::new(&text).unwrap().impartial_rule().unwrap();
        let last = random.u32(..500);
        let found = period::search(&rule, &mut engine, last).unwrap();
        let plain = period::search_plainly(&rule, &mut engine, last).unwrap();
        assert_eq!(found, plain, "{text} to {last}");
        let Some(proof) = found.proved else { continue };
        proofs += 1;

        let mut sequence = NimSequence::of(&rule);
        let values = &sequence.up_to(&mut engine, 3000).unwrap()[proof.from..];
        assert!(values.starts_with(&values[proof.period..]), "{text}");
        let too_few = period::search(&rule, &mut engine, proof.last_heap as u32 - 1);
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
