use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{Matrix, Quotient, Separator};
use crate::game::partition::Partition;
use crate::game::{Engine, Form, Player};
use crate::rulesets::toads_and_frogs::ToadsAndFrogs;
use crate::solve::{Ruleset, Solver};

/// Misère play on the strips themselves, as text, with no trees and none of the ruleset's code.
fn wins(strips: &str, mover: u8, jump: bool, seen: &mut FxHashMap<(String, u8), bool>) -> bool {
    if let Some(&known) = seen.get(&(strips.to_owned(), mover)) {
        return known;
    }
    let rules = if mover == b'T' {
        [("T.", ".T"), ("TF.", ".FT")]
    } else {
        [(".F", "F."), (".TF", "FT.")]
    };
    let places = |&(from, to): &(&'static str, &'static str)| {
        strips
            .match_indices(from)
            .map(move |(at, _)| [&strips[..at], to, &strips[at + from.len()..]].concat())
    };
    let moves: Vec<String> = rules[..1 + usize::from(jump)]
        .iter()
        .flat_map(places)
        .collect();
    let won = moves.is_empty()
        || moves
            .iter()
            .any(|next| !wins(next, b'T' + b'F' - mover, jump, seen));
    seen.insert((strips.to_owned(), mover), won);
    won
}

fn has_jumps(seed: u64) -> bool {
    seed.is_multiple_of(2)
}

/// Some games, as texts and as trees.
type Strips = (Vec<String>, Vec<Form>);

/// Random strips, and as contexts the empty sum and random sums of two.
fn case(seed: u64, games: usize, contexts: usize, longest: usize) -> (Engine, Strips, Strips) {
    let mut random = Rng::with_seed(seed);
    let rules = ToadsAndFrogs::new(has_jumps(seed));
    let mut engine = Engine::new();
    let mut solver = Solver::new(&rules);
    let mut strip = |engine: &mut Engine| {
        let text: String = (0..random.usize(3..=longest))
            .map(|_| ['.', 'T', 'F'][random.usize(..3)])
            .collect();
        let form = solver.form(engine, &rules.parse(&text).unwrap()).unwrap();
        (text, form)
    };
    let games = (0..games).map(|_| strip(&mut engine)).unzip();
    let pair = |_| {
        let g = strip(&mut engine);
        let h = strip(&mut engine);
        let sum = engine.side_by_side(g.1, h.1).unwrap();
        (format!("{} {}", g.0, h.0), sum)
    };
    let empty = [(String::new(), Form::ZERO)];
    let contexts = empty.into_iter().chain((1..contexts).map(pair)).unzip();
    (engine, games, contexts)
}

#[test]
fn the_matrix_agrees_with_play_on_the_strips() {
    for seed in 0..4 {
        let jump = has_jumps(seed);
        let (mut engine, games, contexts) = case(seed, 100, 150, 7);
        let matrix = Matrix::solve(&mut engine.misere(), &games.1, &contexts.1).unwrap();
        let mut random = Rng::with_seed(seed);
        for (game, context) in (0..1500).map(|_| (random.usize(..100), random.usize(..150))) {
            let sum = format!("{} {}", games.0[game], contexts.0[context]);
            for (player, mover) in Player::BOTH.into_iter().zip(*b"TF") {
                let played = wins(&sum, mover, jump, &mut FxHashMap::default());
                assert_eq!(
                    matrix.outcome(game, context).wins_moving_first(player),
                    played,
                    "{sum}, jump = {jump}"
                );
            }
        }
    }
}

#[test]
fn refining_gives_the_classes_of_the_full_matrix() {
    for seed in 0..10 {
        let (mut engine, games, contexts) = case(seed, 300, 1500, 8);
        let matrix = Matrix::solve(&mut engine.misere(), &games.1, &contexts.1).unwrap();
        let quotient = Quotient::refine(&mut engine.misere(), &games.1, &contexts.1).unwrap();
        assert_eq!(
            quotient.classes,
            Partition::by_key((0..300).map(|game| matrix.signature(game)))
        );
        let letters = |game: usize| {
            let splitters = quotient.splitters.iter();
            Vec::from_iter(splitters.map(|splitter| matrix.outcome(game, splitter.0)))
        };
        assert_eq!(quotient.classes, Partition::by_key((0..300).map(letters)));
    }
}

#[test]
fn the_searches_agree_with_trying_every_set() {
    for seed in 0..40 {
        let (mut engine, games, contexts) = case(seed, 40, 12, 6);
        let quotient = Quotient::refine(&mut engine.misere(), &games.1, &contexts.1).unwrap();
        let firsts = quotient.classes.firsts();
        let games: Vec<Form> = firsts.into_iter().map(|game| games.1[game]).collect();
        let matrix = Matrix::solve(&mut engine.misere(), &games, &contexts.1).unwrap();
        let classes = |set: &[usize]| {
            let letters = |game| Vec::from_iter(set.iter().map(|&it| matrix.outcome(game, it)));
            Partition::by_key((0..games.len()).map(letters)).count()
        };
        let sets: Vec<Vec<usize>> = (1..1 << 12)
            .step_by(2)
            .map(|bits| (0..12).filter(|context| bits >> context & 1 == 1).collect())
            .collect();
        let separating = sets.iter().filter(|set| classes(set) == games.len());
        let minimum = separating.map(Vec::len).min().unwrap();

        let separator = Separator::new(&matrix, games.len(), u64::MAX);
        let greedy = separator.greedy();
        for step in 1..greedy.len() {
            let most = (0..12)
                .map(|context| classes(&[&greedy[..step], &[context]].concat()))
                .max();
            assert_eq!(Some(classes(&greedy[..=step])), most);
        }
        let smallest = separator.smallest(greedy.clone());
        assert_eq!(
            (
                smallest.contexts.len(),
                smallest.lower_bound,
                classes(&smallest.contexts)
            ),
            (minimum, minimum, games.len())
        );
        for (size, most) in (1..).zip(separator.most_possible(minimum)) {
            let of_size = sets.iter().filter(|set| set.len() == size);
            assert_eq!(Some(most), of_size.map(|set| classes(set)).max());
        }
        let starved = Separator::new(&matrix, games.len(), 0).smallest(greedy);
        assert!(starved.lower_bound <= minimum && minimum <= starved.contexts.len());
    }
}
