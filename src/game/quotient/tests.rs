use std::collections::HashMap;

use fastrand::Rng;

use super::generators::GeneratorOptions;
use super::orbit::OrbitSearch;
use super::*;
use crate::game::partition::Partition;
use crate::game::{ByPlayer, Engine, Outcome, Player};

const OUTCOMES: [Outcome; 4] = [Outcome::L, Outcome::R, Outcome::N, Outcome::P];

/// Half are impartial, since few partizan closures are finite.
fn random_generators(random: &mut Rng) -> Generators {
    let is_impartial = random.bool();
    let mut generators = Generators::default();
    for earlier in 0..random.usize(1..=5) {
        let mut side = || {
            let count = random.usize(..=2);
            Vec::from_iter((0..count).map(|_| random_sum(random, earlier, 2).into()))
        };
        let left = side();
        let right = if is_impartial { left.clone() } else { side() };
        generators.push(ByPlayer([left, right]));
    }
    generators
}

fn random_sum(random: &mut Rng, generators: usize, most_parts: usize) -> Vec<usize> {
    let parts = match generators {
        0 => 0,
        _ => random.usize(..=most_parts),
    };
    (0..parts).map(|_| random.usize(..generators)).collect()
}

fn random_closures(seed: u64, count: usize) -> impl Iterator<Item = SolvedClosure> {
    let mut random = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let engine = &mut Engine::with_budget(300_000);
        SolvedClosure::find(engine.budget(), random_generators(&mut random))
    })
}

/// Misère play by its definition.
struct PlainPlay<'a> {
    generators: &'a [GeneratorOptions],
    known: HashMap<(Vec<usize>, Player), bool>,
}

impl PlainPlay<'_> {
    fn of(generators: &Generators) -> PlainPlay<'_> {
        PlainPlay {
            generators: &generators.0,
            known: HashMap::new(),
        }
    }

    fn outcome(&mut self, sum: &[usize]) -> Outcome {
        Outcome::from_first_wins(ByPlayer::new(|player| self.wins(sum.to_vec(), player)))
    }

    fn wins(&mut self, mut sum: Vec<usize>, player: Player) -> bool {
        sum.sort_unstable();
        if let Some(&known) = self.known.get(&(sum.clone(), player)) {
            return known;
        }
        let mut moves = Vec::new();
        for (place, &part) in sum.iter().enumerate() {
            for option in &self.generators[part][player] {
                moves.push([&sum[..place], &sum[place + 1..], option].concat());
            }
        }
        let wins = moves.is_empty()
            || moves
                .into_iter()
                .any(|next| !self.wins(next, player.opponent()));
        self.known.insert((sum, player), wins);
        wins
    }
}

/// Gives the number of random sums that the certificate covers.
fn assert_true_outcomes(solved: &SolvedClosure, random: &mut Rng) -> usize {
    let mut play = PlainPlay::of(&solved.generators);
    let mut covered = 0;
    for _ in 0..40 {
        let sum = random_sum(random, solved.generators.len(), 6);
        if let Some(claimed) = solved.outcome(sum.iter().copied()) {
            assert_eq!(claimed, play.outcome(&sum), "{sum:?} in {solved:?}");
            covered += 1;
        }
    }
    covered
}

#[test]
fn every_verdict_passes_the_checker_and_agrees_with_plain_play() {
    let mut random = Rng::with_seed(1);
    let mut sums: HashMap<&str, usize> = HashMap::new();
    for solved in random_closures(2, 400) {
        solved.check(None).unwrap();
        *sums.entry(solved.verdict.name()).or_default() +=
            assert_true_outcomes(&solved, &mut random);
    }
    assert!(sums["finite"] > 5000 && sums["infinite"] > 500, "{sums:?}");
}

#[test]
fn guesses_give_the_quotient_that_the_exact_search_gives() {
    for solved in random_closures(3, 300) {
        let engine = &mut Engine::with_budget(300_000);
        let generators = &solved.generators;
        let exact = OrbitSearch::new(generators).quotient(engine.budget(), generators.len());
        match (&solved.verdict, exact) {
            (Verdict::Finite(found), Ok(exact)) => {
                let [found, exact] = [found, &exact].map(Presentation::of);
                assert_eq!(found.to_string(), exact.to_string());
            }
            (Verdict::Infinite(_), Ok(_)) => panic!("{solved:?} is finite"),
            _ => {}
        }
    }
}

/// Trees with no sums among their options. The first two are the smallest whose closure is infinite.
fn random_trees(random: &mut Rng) -> Generators {
    let mut generators = Generators::default();
    generators.push(ByPlayer([vec![GeneratorSum::new()], vec![]]));
    generators.push(ByPlayer([vec![], vec![GeneratorSum::new()]]));
    let count = random.usize(4..=6);
    while generators.len() < count {
        let earlier = generators.len();
        let mut option = || GeneratorSum::from_iter(random.usize(..=earlier).checked_sub(1));
        let options = ByPlayer::new(|_| vec![option(), option()]);
        let options = options
            .0
            .map(|it| it[..[0, 1, 1, 1, 2][random.usize(..5)]].to_vec());
        generators.push(ByPlayer(options));
    }
    generators
}

/// Every sum of at most so many parts.
fn all_sums(generators: usize, most_parts: usize) -> Vec<Vec<usize>> {
    let mut sums = vec![Vec::new()];
    for part in 0..generators {
        for shorter in sums.clone() {
            let copies = 1..=most_parts - shorter.len();
            sums.extend(copies.map(|copies| [&shorter[..], &vec![part; copies]].concat()));
        }
    }
    sums
}

/// The fewer parts are played out, the more unequal pairs the rules have to refuse.
#[test]
fn followers_that_are_proved_equal_are_alike_in_long_contexts() {
    let mut random = Rng::with_seed(10);
    let mut merged = 0;
    for parts_played in [1, 1, 1, 3].repeat(200) {
        let generators = random_trees(&mut random);
        let engine = &mut Engine::with_budget(1_000_000);
        let classes =
            FollowerClasses::by_proofs(engine.budget(), &generators, parts_played).unwrap();
        merged += generators.len() + 1 - classes.proved_equal.count();

        let mut play = PlainPlay::of(&generators);
        let mut signature = |tree: usize, most_parts| {
            let mut contexts = all_sums(generators.len(), most_parts);
            contexts
                .iter_mut()
                .for_each(|it| it.extend(tree.checked_sub(1)));
            Vec::from_iter(contexts.iter().map(|sum| play.outcome(sum)))
        };
        let trees = 0..=generators.len();
        let in_short = Partition::by_key(trees.map(|it| signature(it, parts_played)));
        assert_eq!(classes.told_apart.members(), in_short.members());
        for class in classes.proved_equal.members() {
            for pair in class.windows(2) {
                let is_alike = signature(pair[0], 7) == signature(pair[1], 7);
                assert!(is_alike, "{pair:?} in {generators:?}");
            }
        }
    }
    assert!(merged > 500, "{merged}");
}

/// Changes one claim.
fn mutate(verdict: &mut Verdict, random: &mut Rng) {
    match verdict {
        Verdict::Finite(monoid) | Verdict::Unknown(monoid) => {
            let order = monoid.outcomes.len();
            let generator = random.usize(..monoid.products.len());
            let element = random.usize(..order);
            match random.u8(..8) {
                0 => drop(monoid.outcomes.pop()),
                1 => drop(monoid.products.pop()),
                2..5 => monoid.outcomes[element] = OUTCOMES[random.usize(..4)],
                _ => monoid.products[generator][element] = random.usize(..=order),
            }
        }
        Verdict::Infinite(Infinite { witness, weighting }) => {
            let member = witness[random.usize(..witness.len())];
            let place = random.usize(..weighting.outcomes.len());
            match random.u8(..8) {
                0 => weighting.weights[member] = None,
                1 => weighting.weights[member] = Some([i64::MIN, i64::MAX][random.usize(..2)]),
                2 => weighting.period = [i64::MIN, 0, i64::MAX][random.usize(..3)],
                3..6 => weighting.outcomes[place] = OUTCOMES[random.usize(..4)],
                _ => weighting.weights[member] = Some(random.i64(-4..=4)),
            }
        }
    }
}

#[test]
fn a_certificate_with_one_claim_changed_is_refused() {
    let mut random = Rng::with_seed(4);
    let mut refused: HashMap<&str, usize> = HashMap::new();
    let proved = random_closures(5, 300).filter(|it| !matches!(it.verdict, Verdict::Unknown(_)));
    for solved in proved {
        for _ in 0..20 {
            let mut mutant = solved.clone();
            mutate(&mut mutant.verdict, &mut random);
            if mutant.verdict != solved.verdict {
                assert!(mutant.check(None).is_err(), "{mutant:?} for {solved:?}");
                *refused.entry(solved.verdict.name()).or_default() += 1;
            }
        }
    }
    assert!(refused["finite"] > 2000, "{refused:?}");
    assert!(refused["infinite"] > 300, "{refused:?}");
}

/// Such a certificate is well formed, so only the rule of play can refuse it.
#[test]
fn a_certificate_is_accepted_for_changed_games_only_if_it_is_true_of_them() {
    let mut random = Rng::with_seed(6);
    let mut accepted = 0;
    let mut refused = 0;
    for solved in random_closures(7, 300) {
        for _ in 0..10 {
            let mut mutant = solved.clone();
            let generator = random.usize(..solved.generators.len());
            let side = &mut mutant.generators.0[generator].0[random.usize(..2)];
            match random.bool() {
                true => drop(side.pop()),
                false => side.push(random_sum(&mut random, generator, 2).into()),
            }
            if mutant.check(None).is_ok() {
                assert_true_outcomes(&mutant, &mut random);
                accepted += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(accepted > 500 && refused > 500, "{accepted} and {refused}");
}

fn star() -> Generators {
    Generators(vec![ByPlayer::new(|_| vec![GeneratorSum::new()])])
}

#[test]
fn true_outcomes_on_too_many_elements_are_refused() {
    let with_twins = Monoid {
        outcomes: vec![Outcome::N, Outcome::P, Outcome::N, Outcome::P],
        products: vec![vec![1, 2, 3, 0]],
    };
    let refusal = check::monoid(&star().0, &with_twins).unwrap_err();
    assert!(refusal.to_string().contains("no context tells"));

    let with_a_stranger = Monoid {
        outcomes: vec![Outcome::N, Outcome::P, Outcome::L],
        products: vec![vec![1, 0, 2]],
    };
    let refusal = check::monoid(&star().0, &with_a_stranger).unwrap_err();
    assert!(refusal.to_string().contains("no sum of generators"));
}

#[test]
fn true_weights_of_a_finite_quotient_are_refused() {
    let stars = [star().0, star().0].concat();
    let mut by_parity = Weighting {
        weights: vec![Some(1), Some(-1)],
        outcomes: [Outcome::N, Outcome::P].repeat(3)[..5].to_vec(),
        period: 2,
    };
    let refusal = check::weighting(&stars, &by_parity).unwrap_err();
    assert!(refusal.to_string().contains("periodic throughout"));
    by_parity.weights[1] = Some(1);
    let refusal = check::weighting(&stars, &by_parity).unwrap_err();
    assert!(refusal.to_string().contains("every integer"));
}

#[test]
fn a_period_of_heaps_needs_the_whole_range_of_the_theorem() {
    let images = [9, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2];
    let holds = |heaps: usize, most_taken, period, from| {
        check::heap_period(&images[..heaps], most_taken, HeapPeriod { period, from }).is_ok()
    };
    assert!(holds(11, Some(3), 2, 2));
    assert!(!holds(10, Some(3), 2, 2));
    assert!(!holds(11, None, 2, 2));
    assert!(!holds(11, Some(3), 2, 1));
    assert!(!holds(11, Some(3), 1, 2));
    assert!(!holds(11, Some(3), 0, 2));
    assert!(!holds(11, Some(3), usize::MAX, 0));
}

/// The powers of each letter in a word such as `ab^2`.
fn powers(word: &str) -> [usize; 5] {
    ['a', 'b', 'c', 'd', 'e'].map(|letter| match word.split_once(letter) {
        None => 0,
        Some((_, rest)) => rest.strip_prefix('^').map_or(1, |rest| {
            let mut digits = rest.split(char::is_alphabetic);
            digits.next().unwrap().parse().unwrap()
        }),
    })
}

#[test]
fn the_relations_reduce_every_word_to_the_name_of_its_element() {
    let mut random = Rng::with_seed(8);
    let mut largest = 0;
    for solved in random_closures(9, 300) {
        let Verdict::Finite(monoid) = &solved.verdict else {
            continue;
        };
        largest = monoid.outcomes.len().max(largest);
        let presentation = Presentation::of(monoid);
        let text = presentation.to_string();
        let (_, relations) = text.trim_end_matches('>').split_once(" | ").unwrap();
        let relations = relations.split(", ").filter_map(|it| it.split_once(" = "));
        let relations = Vec::from_iter(relations.map(|(from, to)| (powers(from), powers(to))));
        for _ in 0..20 {
            let mut element = 0;
            let mut word = [0; 5];
            for part in random_sum(&mut random, monoid.products.len(), 12) {
                element = monoid.products[part][element];
                let image = powers(&presentation.name(monoid.products[part][0]));
                word = std::array::from_fn(|it| word[it] + image[it]);
            }
            let divides = |word: [usize; 5], by: [usize; 5]| (0..5).all(|it| by[it] <= word[it]);
            while let Some((from, to)) = relations.iter().find(|it| divides(word, it.0)) {
                word = std::array::from_fn(|it| word[it] - from[it] + to[it]);
            }
            assert_eq!(word, powers(&presentation.name(element)), "{text}");
        }
    }
    assert!(largest >= 9, "{largest}");
}
