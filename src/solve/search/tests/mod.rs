//! The search against the whole tree, and against values where trees are too large.

mod bounds;

use fastrand::Rng;

use crate::Engine;
use crate::game::{Calculator, Player};
use crate::registration::Game;
use crate::rulesets::tests::{
    GRAPH_GAMES, games, is_legal, named, random_board, random_graph, random_position, small_sizes,
};
use crate::solve::evaluator::Evaluator;
use crate::solve::{Play, Played, Ruleset, Solution, Wanted};

const SEARCHED: Wanted = Wanted {
    value: false,
    tree: false,
    outcome: true,
    misere_outcome: true,
    dead_ending: false,
    winning_moves: false,
    loopy: None,
};

fn solved(game: &Game, texts: &[String], wanted: Wanted) -> (Vec<Played>, Engine) {
    let mut calculator = Calculator::fast(u64::MAX);
    let mut solver = game.rules.solver();
    let solve = |text: &String| {
        let position = game.rules.read(&mut calculator.engine, text).unwrap();
        match solver.solve(&mut calculator, &position, wanted).unwrap() {
            Solution::Played(played) => played,
            _ => unreachable!(),
        }
    };
    (texts.iter().map(solve).collect(), calculator.engine)
}

#[test]
fn sums_in_every_game_are_won_as_their_trees_are() {
    let mut random = Rng::with_seed(1);
    let is_by_last_move = |game: &&Game| game.ruleset.play == Play::LastMove;
    for game in games().iter().filter(is_by_last_move) {
        let mut sizes = small_sizes(game, 1 << 20);
        sizes.retain(|&(_, count)| count > 0);
        let graphs = GRAPH_GAMES.iter().find(|it| it.0 == game.ruleset.name);
        let mut term = |most: u32| match graphs {
            Some((_, letters)) => Some(random_graph(&mut random, letters)),
            None => {
                let small = Vec::from_iter(sizes.iter().filter(|it| it.0 <= most));
                let size = **random.choice(&small)?;
                Some(random_position(&mut random, game, size))
            }
        };
        let mut texts = Vec::from_iter((0..100).filter_map(|_| term(11)));
        texts.extend((0..30).filter_map(|_| Some(format!("{} + {}", term(6)?, term(6)?))));

        let by_tree = Wanted {
            tree: true,
            ..SEARCHED
        };
        let with_dead_ending = Wanted {
            dead_ending: true,
            ..SEARCHED
        };
        let expected = solved(game, &texts, by_tree).0;
        let searched = solved(game, &texts, SEARCHED).0;
        let with_dead_ending = solved(game, &texts, with_dead_ending).0;
        for (place, text) in texts.iter().enumerate() {
            let winners = |all: &[Played]| (all[place].outcome, all[place].misere_outcome);
            let name = &game.ruleset.name;
            assert_eq!(winners(&searched), winners(&expected), "{name} {text}");
            assert_eq!(
                with_dead_ending[place].dead_ending,
                expected[place].dead_ending
            );
        }
    }
}

/// These are too large to be replaced by their values, so they are searched.
#[test]
fn larger_sums_are_won_as_their_values_say() {
    let mut random = Rng::with_seed(2);
    for (name, variant, letters, shapes) in [
        (
            "clobber",
            "",
            "xoxoxoxoxoxoxo.",
            &[(1, 22), (21, 1), (3, 4)][..],
        ),
        ("domineering", "", "......#", &[(5, 5), (3, 8), (2, 11)]),
        ("toads-and-frogs", "", "TF.", &[(1, 16)]),
        ("toads-and-frogs", "jump=false", "TF..", &[(1, 20)]),
        ("amazons", "", "xo......#", &[(2, 5), (3, 3)]),
        ("nogo", "", "xo........", &[(1, 11), (2, 5)]),
        ("hackenbush", "", "BRG", &[(1, 11)]),
        ("impartial:domineering", "", "......#", &[(4, 5), (2, 11)]),
        ("impartial:clobber", "", "xoxoxo.", &[(1, 30), (3, 4)]),
        ("impartial:nogo", "", "xo........", &[(1, 11), (2, 5)]),
    ] {
        let game = named(name, variant);
        let mut texts = Vec::new();
        for &(height, width) in shapes.iter().cycle().take(45) {
            let large = random_board(&mut random, letters.as_bytes(), (height, width));
            let corner = (height.min(2), width.min(4));
            let small = random_board(&mut random, letters.as_bytes(), corner);
            texts.extend([format!("{large} + {small}"), large]);
        }
        texts.retain(|text| is_legal(&game, text));
        let only_outcome = Wanted {
            misere_outcome: false,
            ..SEARCHED
        };
        let searched = solved(&game, &texts, only_outcome).0;
        let (valued, engine) = solved(&game, &texts, Wanted::VALUE);
        for ((text, searched), valued) in texts.iter().zip(searched).zip(valued) {
            let expected = valued.value.map(|value| engine.outcome(value));
            assert_eq!(searched.outcome, expected, "{name} {text}");
        }
    }
}

#[test]
fn an_atomic_weight_lies_within_its_bounds() {
    let rules = crate::rulesets::clobber::Clobber::default();
    let mut random = Rng::with_seed(3);
    let mut engine = Engine::new();
    let mut evaluator = Evaluator::new(&rules);
    let mut weights = super::Weights::new();
    for _ in 0..150 {
        let length = random.usize(1..=20);
        let text = random_board(&mut random, b"xo", (1, length)) + "xo";
        let line = rules.parse(&text).unwrap();
        let (standard, sign) = rules.oriented(&line);
        let bounds = weights.of_piece(&mut evaluator, &mut engine, &standard, sign);
        let bounds = bounds.unwrap();
        let value = evaluator.value(&mut engine, &line).unwrap();
        let exact = super::weights::of_value(&mut engine, value).unwrap();
        for player in Player::BOTH {
            let holds = engine.values.at_most(bounds[player], exact[player]);
            assert!(holds.unwrap(), "{text}");
        }
    }
}
