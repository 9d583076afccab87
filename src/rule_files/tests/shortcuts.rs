//! On random rule files, the matcher and every derived shortcut agree with plain play.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::invented::Invented;
use super::plain::Board;
use super::{compiled, game_of};
use crate::game::{ByPlayer, Calculator, Engine, Error, Form, Player};
use crate::registration::Game;
use crate::rulesets::tests::sweep_of;
use crate::solve::{Played, Solution, Span};

const FILES: u64 = 500;
const MOST_POSITIONS: usize = 1100;

fn text_of(board: &Board) -> String {
    Vec::from_iter(board.iter().map(String::from_iter)).join("|")
}

fn plain_moves(rules: &Invented, text: &str, player: Player) -> BTreeSet<String> {
    let board: Board = text.split('|').map(|row| row.chars().collect()).collect();
    let moves = rules.moves[player as usize].iter();
    let results = moves.flat_map(|each| each.results(&board));
    results.map(|next| text_of(&next)).collect()
}

/// The whole tree of a position, or `None` if play from it can loop.
fn plain_tree(
    rules: &Invented,
    text: &str,
    engine: &mut Engine,
    known: &mut HashMap<String, Option<Form>>,
) -> Option<Form> {
    if let Some(&tree) = known.get(text) {
        return tree;
    }
    known.insert(text.to_owned(), None);
    let options = ByPlayer::try_new(|player| {
        let moves = plain_moves(rules, text, player).into_iter();
        let trees = moves.map(|next| plain_tree(rules, &next, engine, known));
        trees.collect::<Option<_>>().ok_or(())
    });
    let tree = engine.forms.tree(&mut engine.values.budget, options.ok()?);
    let tree = tree.unwrap();
    known.insert(text.to_owned(), Some(tree));
    Some(tree)
}

fn on_board(rules: &Invented, (height, width): (usize, usize)) -> Game {
    let shape = format!("height={height}; width={width}");
    game_of(&rules.toml(), if rules.is_strip { "" } else { &shape })
}

fn small_shape(rules: &Invented, random: &mut Rng) -> (usize, usize) {
    let most_cells = MOST_POSITIONS.ilog(rules.letters.len()) as usize;
    let height = if rules.is_strip {
        1
    } else {
        random.usize(2..=3)
    };
    (height, most_cells / height)
}

fn assert_same_moves_on_large_boards(rules: &Invented, game: &Game, random: &mut Rng) {
    let mut engine = Engine::new();
    let height = if rules.is_strip {
        1
    } else {
        random.usize(1..=20)
    };
    let board: Board = (0..height)
        .map(|_| Vec::from_iter((0..128 / height).map(|_| *random.choice(&rules.letters).unwrap())))
        .collect();
    let text = text_of(&board);
    let position = game.rules.read(&mut engine, &text).unwrap();
    for player in Player::BOTH {
        let moves = game.rules.solver().moves(&mut engine, &position, player);
        let moves = BTreeSet::from_iter(moves.unwrap().into_iter().map(|next| next.text));
        assert_eq!(moves, plain_moves(rules, &text, player), "from {text}");
    }
}

/// Gives the number of positions whose play ends and whose value is not 0, and of those that loop.
fn assert_same_values(rules: &Invented, game: &Game, size: u32) -> (usize, usize) {
    let mut calculator = Calculator::fast(u64::MAX);
    let mut solver = game.rules.solver();
    let mut trees = HashMap::new();
    let mut nonzero = 0;
    let mut loops = 0;
    for ordinal in 0..game.rules.count_of(size).unwrap() as u64 {
        let position = game.rules.position(size, ordinal).unwrap();
        let text = &position.text;
        let tree = plain_tree(rules, text, &mut calculator.engine, &mut trees);
        // Finding a loop afresh for each position would take most of the time.
        if tree.is_none() && loops >= 10 {
            continue;
        }
        let mut by_table = None;
        let span = Span::Ordinals(ordinal..ordinal + 1);
        let mut sweep = sweep_of(size, &span);
        sweep.wanted.tree = true;
        let swept = solver.sweep(&mut calculator, sweep, &mut |_, _, swept, solution| {
            assert_eq!(swept, text);
            if let Solution::Played(Played { value, tree, .. }) = solution {
                by_table = Some((value.unwrap(), *tree));
            }
            Ok(())
        });
        let general = solver.value(&mut calculator.engine, &position);
        let Some(tree) = tree else {
            for error in [swept.unwrap().unwrap_err(), general.unwrap_err()] {
                assert_eq!(error.downcast_ref(), Some(&Error::Loop), "{text}");
                assert!(format!("{error:#}").contains("moves to"), "{error:#}");
            }
            loops += 1;
            continue;
        };
        let value = calculator.engine.value_of(tree).unwrap();
        assert_eq!(by_table, Some((value, Some(tree))), "{text}");
        assert_eq!(general.unwrap(), value, "{text}");
        nonzero += usize::from(value != crate::Value::ZERO);
    }
    (nonzero, loops)
}

/// Gives the number of families.
fn assert_no_move_leaves_a_family(rules: &Invented, game: &Game, size: u32) -> usize {
    let sizes = game.rules.family_sizes(size);
    let mut calculator = Calculator::fast(u64::MAX);
    let mut solver = game.rules.solver();
    let mut seen = BTreeSet::new();
    for (index, &rows) in sizes.iter().enumerate() {
        let mut members = BTreeSet::new();
        let span = Span::Families(index..index + 1);
        let sweep = sweep_of(size, &span);
        let swept = solver.sweep(&mut calculator, sweep, &mut |_, ordinal, text, _| {
            assert!(seen.insert(ordinal));
            assert_eq!(game.rules.position(size, ordinal).unwrap().text, text);
            members.insert(text.to_owned());
            Ok(())
        });
        swept.unwrap().unwrap();
        assert_eq!(members.len() as u64, rows);
        for (text, player) in members.iter().flat_map(|it| Player::BOTH.map(|p| (it, p))) {
            let moves = plain_moves(rules, text, player);
            assert!(moves.is_subset(&members), "{text}");
        }
    }
    assert!(sizes.is_empty() || seen.len() as u128 == game.rules.count_of(size).unwrap());
    sizes.len()
}

#[test]
fn every_shortcut_agrees_with_plain_play() {
    let mut tested: HashMap<&str, u64> = HashMap::new();
    for seed in 0..FILES {
        let mut random = Rng::with_seed(seed);
        let rules = Invented::new(&mut random);
        // This is shown only if the test fails, and the last one is at fault.
        println!("seed {seed}\n{}", rules.toml());
        let shape = small_shape(&rules, &mut random);
        let size = (shape.0 * shape.1) as u32;
        let game = on_board(&rules, shape);
        assert_same_moves_on_large_boards(&rules, &game, &mut random);
        let (nonzero, loops) = assert_same_values(&rules, &game, size);
        let has_families = loops == 0 && assert_no_move_leaves_a_family(&rules, &game, size) > 1;

        let derived = compiled(&rules.toml());
        let splits = derived.splitting.is_some();
        for (what, is_there) in [
            ("loops", loops > 0),
            ("families", has_families),
            ("splitting", splits),
            ("two blanks", splits && rules.blanks == 2),
            ("negation", derived.symmetries.iter().any(|it| it.negates)),
            ("symmetry", derived.symmetries.iter().any(|it| !it.negates)),
        ] {
            *tested.entry(what).or_default() += u64::from(is_there && nonzero > 0);
        }
    }
    assert!(tested.values().all(|&files| files >= 40), "{tested:?}");
}
