//! What must hold of every ruleset in the registry.

use std::sync::Arc;

use fastrand::Rng;

#[cfg(feature = "rule-files")]
use crate::rule_files::registry;

#[cfg(not(feature = "rule-files"))]
use super::built_in as registry;

use crate::game::{Calculator, Engine, Player};
use crate::registration::{Game, Registration, made_impartial};
use crate::settings::{Accepts, Key, Settings};
use crate::solve::{Play, Played, Solution, Span, Sweep, Wanted};

/// `variant` is `key=value` for some keys, joined by `; `. `None` if the ruleset lacks one of them.
pub fn variant_of(ruleset: &Arc<Registration>, variant: &str) -> Option<Game> {
    let mut settings = Settings::defaults(&ruleset.keys);
    for (name, text) in variant.split("; ").filter_map(|it| it.split_once('=')) {
        let key = ruleset.keys.iter().find(|key| key.name == name)?;
        settings.set(key, key.read(text)).unwrap();
    }
    Some(Game::new(ruleset, settings).unwrap())
}

pub fn named(name: &str, variant: &str) -> Game {
    if let Some(original) = name.strip_prefix("impartial:") {
        let original = named(original, variant);
        let ruleset = made_impartial(original.ruleset.clone()).unwrap();
        return Game::new(&ruleset, original.variant.clone()).unwrap();
    }
    let registry = registry();
    let (_, ruleset) = registry.by_name().find(|it| it.0 == name).unwrap();
    variant_of(ruleset, variant).unwrap()
}

/// A variant that is one step from the default of a flag or a number.
fn next_to_default(key: &Key) -> Option<String> {
    let name = &key.name;
    match key.accepts {
        Accepts::Flag(flag) => Some(format!("{name}={}", !flag)),
        Accepts::Number { most, default, .. } => {
            let step = if default? < most { 1 } else { -1 };
            Some(format!("{name}={}", default? + step))
        }
        _ => None,
    }
}

/// The built-in games whose play may not end.
const LOOPY_GAMES: [&str; 2] = ["backsliding-toads-and-frogs", "fox-and-geese"];

/// Those of [`all_games`] whose play ends.
pub fn games() -> Vec<Game> {
    let mut games = all_games();
    games.retain(|game| !LOOPY_GAMES.contains(&&*game.ruleset.name));
    games
}

/// Each ruleset with its defaults, with each key next to its default, and with each of these
/// variants whose keys it has.
pub fn all_games() -> Vec<Game> {
    let variants = [
        "",
        "height=3; width=3",
        "height=3; width=2",
        "height=2; width=5",
        "height=7; width=1",
        "coins=3,-1,0",
        "max_heaps=3; rule=0.137",
        "max_heaps=2; rule=subtract 1,4",
        "subset=all-small",
        "atoms=0,1",
        "atoms=-1,2; listed_among=guaranteed",
    ];
    let mut games = Vec::new();
    let example = Arc::new(super::lopsided::registration());
    for ruleset in registry().iter().chain([&example]) {
        games.extend(variants.iter().filter_map(|it| variant_of(ruleset, it)));
        let nearby = ruleset.keys.iter().filter_map(next_to_default);
        games.extend(nearby.filter_map(|it| variant_of(ruleset, &it)));
    }
    games
}

#[test]
fn a_game_that_is_made_impartial_has_the_moves_of_both_players() {
    let mut random = Rng::with_seed(9);
    let mut tested = 0;
    for original in games() {
        let Ok(ruleset) = made_impartial(original.ruleset.clone()) else {
            continue;
        };
        let game = Game::new(&ruleset, original.variant.clone()).unwrap();
        let sizes = small_sizes(&game, 5000).into_iter().filter(|it| it.1 > 0);
        let mut texts = Vec::from_iter(
            sizes
                .take(7)
                .map(|it| random_position(&mut random, &game, it)),
        );
        if let Some((_, letters)) = GRAPH_GAMES.iter().find(|it| it.0 == original.ruleset.name) {
            texts.extend((0..12).map(|_| random_graph(&mut random, letters)));
        }
        for text in &texts {
            let engine = &mut Engine::new();
            let position = game.rules.read(engine, text).unwrap();
            let mut options = |game: &Game, players: &[Player]| {
                let moves = players
                    .iter()
                    .flat_map(|&it| game.rules.solver().moves(engine, &position, it).unwrap());
                std::collections::BTreeSet::from_iter(moves.map(|it| it.text))
            };
            assert_eq!(
                options(&game, &[Player::Right]),
                options(&original, &Player::BOTH)
            );
            tested += 1;
        }
        assert_fast_is_plain(&game, texts);
    }
    assert!(tested > 150, "{tested}");
}

/// The sizes of a game that have few enough positions to go through, with their counts.
pub fn small_sizes(game: &Game, most: u128) -> Vec<(u32, u64)> {
    let sizes = game.rules.numbered_sizes().into_iter().flatten().take(12);
    let counted = sizes.filter_map(|size| Some((size, game.rules.count_of(size).ok()?)));
    let small = counted.filter(|&(_, count)| count <= most);
    small.map(|(size, count)| (size, count as u64)).collect()
}

/// It asks only for values, and has no limit.
pub fn sweep_of(size: u32, span: &Span) -> Sweep<'_> {
    Sweep {
        size,
        span,
        wanted: Wanted::VALUE,
        budget: u64::MAX,
    }
}

/// `None` for a board that is not legal.
fn nth(game: &Game, size: u32, ordinal: u64) -> Option<String> {
    Some(game.rules.position(size, ordinal)?.text)
}

/// False only for a board that the game numbers and refuses.
pub fn is_legal(game: &Game, text: &str) -> bool {
    !game.ruleset.numbers_illegal_positions || game.rules.read(&mut Engine::new(), text).is_ok()
}

/// A legal one among the `count` of a size.
pub fn random_position(random: &mut Rng, game: &Game, (size, count): (u32, u64)) -> String {
    let texts = std::iter::repeat_with(|| nth(game, size, random.u64(..count)));
    texts.flatten().next().unwrap()
}

pub fn random_board(random: &mut Rng, letters: &[u8], (height, width): (usize, usize)) -> String {
    let mut letter = |_| char::from(*random.choice(letters).unwrap());
    let rows = (0..height).map(|_| String::from_iter((0..width).map(&mut letter)));
    Vec::from_iter(rows).join("|")
}

#[test]
fn every_ruleset_is_tested_and_reads_its_example() {
    for ruleset in registry().iter() {
        let game = all_games().into_iter().find(|game| {
            game.ruleset.name == ruleset.name
                && (GRAPH_GAMES.iter().any(|(name, _)| *name == ruleset.name)
                    || ["influence", "incidence"].contains(&&*ruleset.name)
                    || !small_sizes(game, 60_000).is_empty())
        });
        let game = game
            .unwrap_or_else(|| panic!("add a small variant of {} to all_games()", ruleset.name));
        match LOOPY_GAMES.contains(&&*ruleset.name) {
            true => assert!(is_legal(&game, &ruleset.example)),
            false => assert_fast_is_plain(&game, [ruleset.example.clone()]),
        }
    }
}

/// The games that number nothing, each with the letters of its vertices.
pub const GRAPH_GAMES: [(&str, &str); 5] = [
    ("col", "....xo"),
    ("snort", "....xo"),
    ("node-kayles", ""),
    ("arc-kayles", ""),
    ("digraph-placement", "xo"),
];

pub fn random_graph(random: &mut Rng, letters: &str) -> String {
    let is_directed = letters == "xo";
    let order = random.u8(1..=7);
    let entries = if is_directed {
        order * order
    } else {
        order * (order - 1) / 2
    };
    let mut text = String::from(if is_directed { "&" } else { "" });
    text.push((63 + order).into());
    for first in (0..entries).step_by(6) {
        let padding = (first + 6).saturating_sub(entries);
        let sparse_bits = random.u8(..64) & random.u8(..64);
        text.push((63 + (sparse_bits >> padding << padding)).into());
    }
    let marks: String = (0..order)
        .filter_map(|_| random.choice(letters.as_bytes()).copied().map(char::from))
        .collect();
    if marks.contains(['x', 'o']) {
        text = format!("{text} {marks}");
    }
    text
}

#[test]
fn random_graphs_read_back_and_agree_with_the_plain_solver() {
    let mut random = Rng::with_seed(4);
    for (name, letters) in GRAPH_GAMES {
        let game = named(name, "");
        let texts = Vec::from_iter((0..200).map(|_| random_graph(&mut random, letters)));
        for text in &texts {
            let position = game.rules.read(&mut Engine::new(), text).unwrap();
            assert_eq!(&position.text, text);
        }
        assert_fast_is_plain(&game, texts);
    }
}

#[test]
fn a_scored_graph_is_the_sum_of_its_pieces() {
    let mut random = Rng::with_seed(5);
    for (name, letters) in [("influence", "xoxo"), ("incidence", "....xo")] {
        let game = named(name, "");
        let texts = std::iter::repeat_with(|| random_graph(&mut random, letters));
        let allowed = texts.filter(|text| game.rules.read(&mut Engine::new(), text).is_ok());
        assert_fast_is_plain(&game, allowed.take(400));
    }
}

#[test]
fn numbered_positions_are_distinct_and_read_back() {
    for game in games() {
        let mut engine = Engine::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for (size, count) in small_sizes(&game, 60_000) {
            for text in (0..count).filter_map(|ordinal| nth(&game, size, ordinal)) {
                let position = game.rules.read(&mut engine, &text).unwrap();
                assert_eq!((&position.text, position.size), (&text, Some(size.into())));
                assert!(seen.insert(text));
            }
        }
    }
}

#[test]
fn families_share_out_the_positions_with_their_ordinals() {
    for game in games() {
        for (size, count) in small_sizes(&game, 60_000) {
            let mut ordinals = Vec::new();
            let families = game.rules.family_sizes(size);
            for (index, &rows) in families.iter().enumerate() {
                let before = ordinals.len();
                let span = Span::Families(index..index + 1);
                let sweep = sweep_of(size, &span);
                let mut calculator = Calculator::fast(u64::MAX);
                let mut solver = game.rules.solver();
                let swept = solver.sweep(&mut calculator, sweep, &mut |_, ordinal, text, _| {
                    assert_eq!(text, nth(&game, size, ordinal).unwrap());
                    ordinals.push(ordinal);
                    Ok(())
                });
                assert!(swept.unwrap().is_ok() && (ordinals.len() - before) as u64 == rows);
            }
            ordinals.sort_unstable();
            assert!(families.is_empty() || ordinals.into_iter().eq(0..count));
        }
    }
}

fn assert_fast_is_plain(game: &Game, positions: impl IntoIterator<Item = String>) {
    let mut ways = [
        Calculator::fast(u64::MAX),
        Calculator::by_textbook(u64::MAX),
    ]
    .map(|calculator| (game.rules.solver(), calculator));
    for text in positions.into_iter().filter(|text| is_legal(game, text)) {
        let [fast, plain] = ways.each_mut().map(|(solver, calculator)| {
            let position = game.rules.read(&mut calculator.engine, &text).unwrap();
            let scoring = (game.ruleset.play == Play::Scored)
                .then(|| solver.scoring_facts(calculator, &position).unwrap());
            if scoring.is_some() && !game.ruleset.is_of_coins() {
                return format!("{scoring:?}");
            }
            match solver.solve(calculator, &position, Wanted::VALUE).unwrap() {
                Solution::Played(Played { value, .. }) => {
                    calculator.engine.text(value.unwrap()).unwrap()
                }
                Solution::Loopy(_) => unreachable!(),
                Solution::Scored(scores) => format!(
                    "{} {} {} {scoring:?}",
                    scores.alone, scores.with_negative, scores.signature
                ),
            }
        });
        let name = &game.ruleset.name;
        assert_eq!(fast, plain, "{name} {}: {text}", game.variant);
    }
}

#[test]
fn a_plus_joins_positions_into_their_sum() {
    let mut random = Rng::with_seed(3);
    for game in games() {
        let mut sizes = small_sizes(&game, 1 << 10);
        sizes.retain(|&(size, count)| size < 7 && count > 0);
        for _ in 0..sizes.len() * 10 {
            let terms = [(); 2].map(|()| {
                let size = *random.choice(&sizes).unwrap();
                random_position(&mut random, &game, size)
            });
            assert_fast_is_plain(&game, [terms.join(" + ")]);
            if game.ruleset.play == Play::LastMove {
                let mut engine = Engine::new();
                let [g, h, sum] = [&terms[0], &terms[1], &terms.join(" + ")].map(|text| {
                    let position = game.rules.read(&mut engine, text).unwrap();
                    game.rules.solver().value(&mut engine, &position).unwrap()
                });
                assert_eq!(engine.add(g, h), Ok(sum), "{terms:?}");
            }
        }
    }
}

#[test]
fn the_fast_solver_agrees_with_the_plain_one() {
    let mut random = Rng::with_seed(1);
    for game in games() {
        // Minimax holds every pair of intervals of a coin row.
        let is_scored = game.ruleset.play == Play::Scored;
        let longest = if is_scored { 8 } else { u32::MAX };
        let mut sizes = small_sizes(&game, 1 << 20);
        sizes.retain(|&(size, count)| count > 0 && size <= longest);
        for (size, count) in sizes {
            let texts = (0..count.min(400)).filter_map(|_| nth(&game, size, random.u64(..count)));
            assert_fast_is_plain(&game, texts);
        }
    }
}

#[test]
fn the_largest_boards_and_strips_agree_too() {
    let mut random = Rng::with_seed(2);
    let shapes = [(8, 16), (16, 8), (1, 128), (128, 1), (2, 64), (11, 11)];
    let boards = shapes.map(|(height, width)| ("domineering", height, width));
    for (name, height, width) in boards.into_iter().chain([("toads-and-frogs", 1, 64)]) {
        let game = named(name, "");
        // Only the two ends are open, so that the plain solver can cope.
        let (open, closed): (&[char], &[u8]) = if name == "domineering" {
            (&['.', '.', '#'], b"#")
        } else {
            (&['.', 'T', 'F'], b"TTFF")
        };
        let reach = if height == 1 || width == 1 { 6 } else { 3 };
        let mut cell = |row: usize, column: usize| {
            let is_near_start = row < reach && column < reach;
            let is_near_end = row + reach >= height && column + reach >= width;
            match is_near_start || is_near_end {
                true => open[random.usize(..3)],
                false => char::from(closed[column % closed.len()]),
            }
        };
        let mut line = |row: usize| String::from_iter((0..width).map(|column| cell(row, column)));
        let texts = (0..100).map(|_| Vec::from_iter((0..height).map(&mut line)).join("|"));
        assert_fast_is_plain(&game, texts);
    }
}
