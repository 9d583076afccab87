use std::collections::HashMap;
use std::rc::Rc;

use fastrand::Rng;

use super::*;
use crate::game::notation::ReadError;
use crate::game::{Dyadic, Engine, Error, Player, Relation};
use ScoringUniverse::{Dicot, Guaranteed, Milnor};

/// A scoring game by its definition: each player's options, and the score if there is none.
#[derive(Debug)]
struct Tree {
    options: [Vec<Rc<Tree>>; 2],
    atoms: [i64; 2],
}

impl Tree {
    fn of(
        engine: &mut Engine,
        g: ScoringForm,
        known: &mut HashMap<ScoringForm, Rc<Tree>>,
    ) -> Rc<Tree> {
        if let Some(tree) = known.get(&g) {
            return tree.clone();
        }
        let sides = Player::BOTH.map(|player| engine.scoring().side(g, player));
        let options = |side: &Side| {
            Vec::from_iter(side.options().iter().map(|&it| Tree::of(engine, it, known)))
        };
        let tree = Rc::new(Tree {
            options: sides.each_ref().map(options),
            atoms: sides.map(|side| match side {
                Side::Atom(score) => score,
                Side::Options(_) => 0,
            }),
        });
        known.insert(g, tree.clone());
        tree
    }

    fn positions(&self) -> Vec<&Tree> {
        let followers = self.options.iter().flatten().flat_map(|it| it.positions());
        followers.chain([self]).collect()
    }

    fn score(&self, player: usize) -> i64 {
        let nothing = Tree {
            options: Default::default(),
            atoms: [0; 2],
        };
        minimax([self, &nothing], player, &mut HashMap::new())
    }

    fn play_lengths(&self) -> Vec<usize> {
        let options = self.options.iter().flatten();
        let after_a_move = options.flat_map(|it| it.play_lengths());
        let lengths = Vec::from_iter(after_a_move.map(|length| length + 1));
        if lengths.is_empty() { vec![0] } else { lengths }
    }

    fn is_among(&self, universe: ScoringUniverse) -> bool {
        let is_stuck = |tree: &Tree, player: usize| tree.options[player].is_empty();
        self.positions().into_iter().all(|tree| {
            let is_dicot = is_stuck(tree, 0) == is_stuck(tree, 1) && tree.atoms[0] == tree.atoms[1];
            let atoms = || {
                let positions = tree.positions().into_iter();
                let sides = positions.flat_map(|it| [(it, 0), (it, 1)]);
                let ends = sides.filter(|&(it, player)| is_stuck(it, player));
                ends.map(|(it, player)| it.atoms[player])
            };
            match universe {
                Dicot => is_dicot,
                Milnor => is_dicot && tree.score(0) >= tree.score(1),
                Guaranteed => {
                    (!is_stuck(tree, 0) || atoms().all(|it| it >= tree.atoms[0]))
                        && (!is_stuck(tree, 1) || atoms().all(|it| it <= tree.atoms[1]))
                }
            }
        })
    }
}

type Played = HashMap<([*const Tree; 2], usize), i64>;

/// Left is player 0.
fn minimax([g, x]: [&Tree; 2], player: usize, played: &mut Played) -> i64 {
    let key = ([g, x].map(std::ptr::from_ref), player);
    if let Some(&known) = played.get(&key) {
        return known;
    }
    let in_g = g.options[player].iter().map(|it| [&**it, x]);
    let in_x = x.options[player].iter().map(|it| [g, &**it]);
    let scores = in_g
        .chain(in_x)
        .map(|next| minimax(next, 1 - player, played));
    let best = if player == 0 {
        scores.max()
    } else {
        scores.min()
    };
    let score = best.unwrap_or(g.atoms[player] + x.atoms[player]);
    played.insert(key, score);
    score
}

fn tree(engine: &mut Engine, g: ScoringForm) -> Rc<Tree> {
    Tree::of(engine, g, &mut HashMap::new())
}

fn played_beside(g: &Tree, x: &Tree) -> [i64; 2] {
    let mut played = Played::new();
    [0, 1].map(|player| minimax([g, x], player, &mut played))
}

/// One side in `stuck` has no move.
fn random_text(random: &mut Rng, height: u32, stuck: u32) -> String {
    if height == 0 || random.u8(..6) == 0 {
        return random.i64(-1..=1).to_string();
    }
    let mut side = |atoms: std::ops::RangeInclusive<i64>| {
        if random.u32(..stuck) == 0 {
            return format!("^{}", random.i64(atoms));
        }
        let options = (0..random.u8(1..=2)).map(|_| random_text(random, height - 1, stuck));
        Vec::from_iter(options).join(",")
    };
    format!("<{}|{}>", side(-1..=0), side(0..=1))
}

fn members(
    engine: &mut Engine,
    universe: ScoringUniverse,
    seed: u64,
    count: usize,
) -> Vec<ScoringForm> {
    let mut random = Rng::with_seed(seed);
    let stuck = if universe == Guaranteed { 3 } else { u32::MAX };
    let mut members = Vec::new();
    while members.len() < count {
        let height = random.u32(1..=4);
        let text = random_text(&mut random, height, stuck);
        let form = engine.scoring().read(&text).unwrap();
        if engine.scoring().is_among(universe, form) && !members.contains(&form) {
            members.push(form);
        }
    }
    members
}

#[test]
fn scores_sums_conjugates_and_universes_follow_their_definitions() {
    let mut random = Rng::with_seed(1);
    let mut engine = Engine::new();
    for stuck in [3, 10, u32::MAX].repeat(500) {
        let texts = [3, 2].map(|height| random_text(&mut random, height, stuck));
        let [g, h] = texts
            .each_ref()
            .map(|it| engine.scoring().read(it).unwrap());
        let plain = tree(&mut engine, g);
        let sum = engine.scoring().sum(g, h).unwrap();
        let scores =
            |engine: &mut Engine, it| Player::BOTH.map(|player| engine.scoring().score(it, player));
        assert_eq!(
            scores(&mut engine, sum),
            played_beside(&plain, &tree(&mut engine, h)),
            "{texts:?}"
        );

        let conjugate = engine.scoring().conjugate(g).unwrap();
        assert_eq!(
            scores(&mut engine, conjugate),
            [-plain.score(1), -plain.score(0)]
        );
        assert_eq!(engine.scoring().conjugate(conjugate), Ok(g));
        for universe in [Dicot, Guaranteed, Milnor] {
            assert_eq!(
                engine.scoring().is_among(universe, g),
                plain.is_among(universe),
                "{texts:?}"
            );
        }
        let lengths = plain.play_lengths();
        let has_one_parity = lengths.iter().all(|it| it % 2 == lengths[0] % 2);
        let facts = ScoringFacts::of(&mut engine.scoring(), g).unwrap();
        assert_eq!(
            facts.is_well_tempered,
            plain.is_among(Dicot) && has_one_parity
        );

        let printed = engine.scoring().text(sum).unwrap();
        assert_eq!(engine.scoring().read(&printed), Ok(sum));
    }
}

#[test]
fn no_at_least_is_refuted_and_every_no_has_a_context_that_works() {
    for universe in [Dicot, Guaranteed, Milnor] {
        let mut engine = Engine::new();
        let games = members(&mut engine, universe, 2, 150);
        let trees = Vec::from_iter(games.iter().map(|&it| tree(&mut engine, it)));
        let contexts = members(&mut engine, universe, 3, 300);
        let contexts = Vec::from_iter(contexts.iter().map(|&it| tree(&mut engine, it)));
        let beside_all =
            |g: &Rc<Tree>| Vec::from_iter(contexts.iter().flat_map(|x| played_beside(g, x)));
        let scores = Vec::from_iter(trees.iter().map(beside_all));
        let mut counts = [0; 2];
        for (g, h) in (0..games.len()).flat_map(|g| (0..games.len()).map(move |h| (g, h))) {
            let context = engine
                .scoring()
                .context_against(universe, games[g], games[h])
                .unwrap();
            counts[usize::from(context.is_some())] += 1;
            let holds = match context {
                None => scores[g]
                    .iter()
                    .zip(&scores[h])
                    .all(|(of_g, of_h)| of_g >= of_h),
                Some(context) => {
                    let x = tree(&mut engine, context.form);
                    let score = |it: usize| played_beside(&trees[it], &x)[context.starter as usize];
                    engine.scoring().is_among(universe, context.form) && score(g) < score(h)
                }
            };
            if !holds {
                let texts = [g, h].map(|it| engine.scoring().text(games[it]));
                panic!("{universe:?}: {texts:?}");
            }
        }
        assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
    }
}

#[test]
fn games_are_equal_exactly_when_their_canonical_forms_are() {
    for universe in [Dicot, Guaranteed] {
        let mut engine = Engine::new();
        let games = members(&mut engine, universe, 4, 1200);
        let forms = games
            .iter()
            .map(|&it| engine.scoring().canonical(universe, it).unwrap());
        let forms = Vec::from_iter(forms);
        let mut equal_pairs = 0;
        for (place, (&g, &form)) in games.iter().zip(&forms).enumerate() {
            assert_eq!(
                engine.scoring().compare(universe, g, form),
                Ok(Relation::Equal)
            );
            assert_eq!(engine.scoring().canonical(universe, form), Ok(form));
            for (&h, &other) in games.iter().zip(&forms).take(place) {
                let is_equal = engine.scoring().compare(universe, g, h) == Ok(Relation::Equal);
                equal_pairs += usize::from(is_equal);
                if is_equal != (form == other) {
                    let texts = [g, h, form, other].map(|it| engine.scoring().text(it));
                    panic!("{texts:?}");
                }
            }
        }
        assert!(equal_pairs > 1000, "{equal_pairs}");
    }
}

/// The scores after a tax on every move, in units of 1/64, and the least tax at which they meet.
fn cooled(g: &Tree, tax: i64) -> ([i64; 2], Option<i64>) {
    if g.options[0].is_empty() {
        return ([64 * g.atoms[0]; 2], Some(0));
    }
    let taxed = |tax: i64| {
        let left = g.options[0].iter().map(|it| cooled(it, tax).0[1] - tax);
        let right = g.options[1].iter().map(|it| cooled(it, tax).0[0] + tax);
        [left.max().unwrap(), right.min().unwrap()]
    };
    let scores = taxed(tax);
    if scores[0] > scores[1] {
        return (scores, None);
    }
    let taxes = Vec::from_iter(0..=tax);
    let least = taxes.partition_point(|&it| taxed(it)[0] > taxed(it)[1]) as i64;
    (taxed(least), Some(least))
}

#[test]
fn mean_and_temperature_are_those_of_a_tax_on_every_move() {
    let mut engine = Engine::new();
    let mut hot = 0;
    for g in members(&mut engine, Milnor, 5, 200) {
        let ([mean, _], temperature) = cooled(&tree(&mut engine, g), 128);
        let facts = ScoringFacts::of(&mut engine.scoring(), g).unwrap();
        assert_eq!(facts.mean, Dyadic::new(mean, 6).ok());
        assert_eq!(facts.temperature, Dyadic::new(temperature.unwrap(), 6).ok());
        hot += usize::from(temperature > Some(0));
    }
    assert!(hot > 30, "{hot}");
}

#[test]
fn the_values_born_by_each_day_are_counted() {
    for (universe, atoms, expected) in [
        (Dicot, &[0][..], &[1, 2, 7, 67][..]),
        (Dicot, &[0, 1], &[2, 6, 199]),
        (Guaranteed, &[0], &[1, 4, 22, 1474]),
        (Guaranteed, &[0, 1, 2], &[6, 77]),
    ] {
        let last = expected.len() as u32 - 1;
        let mut engine = Engine::new();
        let days = engine.scoring().days(universe, atoms, last).unwrap();
        let born_by = (1..=days.len()).map(|count| days[..count].concat().len());
        assert_eq!(Vec::from_iter(born_by), expected);
        let refused = engine.scoring().days(universe, atoms, last + 1);
        assert_eq!(refused, Err(Error::TooManyScoringForms));
    }
}

#[test]
fn notation_is_read_as_papers_print_it_or_refused_with_a_cause() {
    let mut engine = Engine::new();
    for (text, printed) in [
        ("⟨∅^−1 ∣ 2, ⟨1|0⟩⟩", "<^-1|2,<1|0>>"),
        ("<^3|^3>", "3"),
        ("2 - <1|^0>", "<^2|1>"),
        ("-(1 + <2|0>)", "<-1|-3>"),
    ] {
        let form = engine.scoring().read(text).unwrap();
        assert_eq!(engine.scoring().text(form).unwrap(), printed);
    }
    let deep = "<".repeat(100_000);
    for (text, cause) in [
        ("<|0>", "needs the final score"),
        ("<1/2|0>", "whole number"),
        ("{1|0}", "not in braces"),
        ("<^0, 1|0>", "expected |"),
        ("1 1", "expected + or the end"),
        ("9223372036854775807", "at most 2^60"),
        ("", "expected a score"),
        (&deep, "deeper than the limit"),
    ] {
        let Err(ReadError::Syntax(error)) = engine.scoring().read(text) else {
            panic!("{text}");
        };
        assert!(error.cause().contains(cause), "{error}");
    }
    let too_large = engine.scoring().read("1152921504606846976 + 1");
    assert_eq!(too_large, Err(Error::ScoringOverflow.into()));
}
