//! What must hold of every ruleset in the registry.

use fastrand::Rng;

use super::kit::Span;
use super::kit::settings::Settings;
use super::{ALL, Game};
use crate::game::{Engine, Method};

/// Each ruleset with its defaults, and with each of these variants whose keys it has.
fn games() -> Vec<Game> {
    let variants: [&[(&str, &str)]; 11] = [
        &[],
        &[("jump", "false")],
        &[("mixed", "true")],
        &[("height", "3"), ("width", "3")],
        &[("height", "2"), ("width", "5")],
        &[("height", "7"), ("width", "1")],
        &[("coins", "3,-1,0")],
        &[("green", "false")],
        &[("max_heaps", "3"), ("rule", "0.137")],
        &[("max_heaps", "2"), ("rule", "subtract 1,4")],
        &[("subset", "all-small")],
    ];
    let mut games = Vec::new();
    for (&entry, variant) in ALL.iter().flat_map(|entry| variants.map(|variant| (entry, variant))) {
        let mut settings = Settings::defaults(entry.keys);
        let mut set = |&(name, text): &(&str, &str)| {
            entry
                .keys
                .iter()
                .find(|key| key.name == name)
                .map(|key| settings.set(key, key.read(text)).unwrap())
                .is_some()
        };
        if variant.iter().all(&mut set) {
            games.push(Game::new(entry, settings).unwrap());
        }
    }
    games
}

/// The sizes of a game that have few enough positions to go through, with their counts.
fn small_sizes(game: &Game, most: u128) -> Vec<(u32, u64)> {
    let sizes = game.rules.sizes().into_iter().flatten().take(12);
    sizes.filter_map(|size| Some((size, game.rules.count(size).ok().filter(|&count| count <= most)? as u64))).collect()
}

#[test]
fn every_ruleset_is_tested_and_reads_its_example() {
    for entry in ALL {
        let game =
            games().into_iter().find(|game| game.entry.name == entry.name && !small_sizes(game, 60_000).is_empty());
        let game = game.unwrap_or_else(|| panic!("add a small variant of {} to games()", entry.name));
        assert!(game.rules.read(&mut Engine::new(), entry.example).is_ok());
    }
}

#[test]
fn numbered_positions_are_distinct_and_read_back() {
    for game in games() {
        let (mut engine, mut seen) = (Engine::new(), rustc_hash::FxHashSet::default());
        for (size, ordinal) in small_sizes(&game, 60_000)
            .into_iter()
            .flat_map(|(size, count)| (0..count).map(move |ordinal| (size, ordinal)))
        {
            let text = game.rules.nth(size, ordinal);
            let member = game.rules.read(&mut engine, &text).unwrap();
            assert_eq!((&member.position, member.size), (&text, size.into()));
            assert!(seen.insert(text));
        }
    }
}

#[test]
fn families_share_out_the_positions_with_their_ordinals() {
    for game in games() {
        for (size, count) in small_sizes(&game, 60_000) {
            let mut ordinals = Vec::new();
            for (index, rows) in game.rules.families(size).into_iter().enumerate() {
                let (before, span) = (ordinals.len(), Span::Families(index..index + 1));
                let swept =
                    game.rules.session().unwrap().sweep(&mut Engine::new(), size, &span, false, &mut |_, solved| {
                        assert_eq!(*solved.position, game.rules.nth(size, solved.ordinal));
                        ordinals.push(solved.ordinal);
                        Ok(())
                    });
                assert!(swept.is_ok() && (ordinals.len() - before) as u64 == rows);
            }
            ordinals.sort_unstable();
            assert!(game.rules.families(size).is_empty() || ordinals.into_iter().eq(0..count));
        }
    }
}

fn assert_fast_is_plain(game: &Game, positions: impl IntoIterator<Item = String>) {
    let Some((mut fast, mut plain)) = game.rules.session().zip(game.rules.session()) else { return };
    let (mut quick, mut slow) = (Engine::new(), Engine::new());
    slow.method = Method::Plain;
    for position in positions {
        let values = (fast.value(&mut quick, &position).unwrap(), plain.value(&mut slow, &position).unwrap());
        assert_eq!(quick.text(values.0), slow.text(values.1), "{} {}: {position}", game.entry.name, game.variant);
    }
}

#[test]
fn the_fast_solver_agrees_with_the_plain_one() {
    let mut random = Rng::with_seed(1);
    for game in games() {
        for (size, count) in small_sizes(&game, 1 << 20).into_iter().filter(|(_, count)| *count > 0) {
            assert_fast_is_plain(&game, (0..count.min(400)).map(|_| game.rules.nth(size, random.u64(..count))));
        }
    }
}

#[test]
fn the_largest_boards_and_strips_agree_too() {
    let mut random = Rng::with_seed(2);
    for (name, height, width) in [(8, 16), (16, 8), (1, 128), (128, 1), (2, 64), (11, 11)]
        .map(|(h, w)| ("domineering", h, w))
        .into_iter()
        .chain([("toads-and-frogs", 1, 64)])
    {
        let game = games().into_iter().find(|game| game.entry.name == name).unwrap();
        // Only the two ends are open, so that the plain solver can cope.
        let (open, closed): (&[char], &[u8]) =
            if name == "domineering" { (&['.', '.', '#'], b"#") } else { (&['.', 'T', 'F'], b"TTFF") };
        let reach = if height == 1 || width == 1 { 6 } else { 3 };
        let mut position = || {
            let mut cell = |row: usize, column: usize| match (row < reach && column < reach)
                || (row + reach >= height && column + reach >= width)
            {
                true => open[random.usize(..3)],
                false => closed[column % closed.len()].into(),
            };
            (0..height)
                .map(|row| (0..width).map(|column| cell(row, column)).collect::<String>())
                .collect::<Vec<_>>()
                .join("|")
        };
        assert_fast_is_plain(&game, (0..100).map(|_| position()));
    }
}
