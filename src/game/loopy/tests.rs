//! Random graphs, against brute force and against the textbook.

use fastrand::Rng;

use super::{Grundy, LoopyOutcome, LoopyValue, PlayResult, Sides, SolvedGraph, Stopper};
use crate::game::{Budget, ByPlayer, Engine, PlainGame, Player, Relation, Value};

/// Most moves lead onwards, so that there are several components and few draws. A move leads back
/// with the chance `back`.
fn random_game(random: &mut Rng, most_nodes: usize, back: f64) -> PlainGame {
    let nodes = random.usize(1..=most_nodes);
    let onwards = 0.15 + 0.45 * random.f64();
    let back = back * random.f64();
    let options = |node: usize| {
        ByPlayer::new(|_| {
            let is_move = |&next: &usize| random.f64() < if next > node { onwards } else { back };
            (0..nodes).filter(is_move).collect()
        })
    };
    PlainGame((0..nodes).map(options).collect())
}

fn loopy_game(random: &mut Rng, most_nodes: usize) -> PlainGame {
    random_game(random, most_nodes, 0.3)
}

/// Adds a game's nodes, and gives its start.
fn add_to(solved: &mut SolvedGraph, game: &PlainGame) -> u32 {
    let first = solved.graph.nodes();
    for options in game.0.iter().flat_map(|options| &options.0) {
        solved
            .graph
            .push_moves(options.iter().map(|&next| first + next as u32));
    }
    first
}

fn sides(engine: &mut Engine, game: &PlainGame) -> Sides {
    let mut solved = SolvedGraph::default();
    add_to(&mut solved, game);
    solved.sides(&mut engine.loopy(), 0).unwrap()
}

fn plain(engine: &mut Engine, g: Stopper) -> PlainGame {
    PlainGame::of_stopper(&mut engine.loopy(), g).unwrap()
}

fn side_by_side(g: &PlainGame, h: &PlainGame) -> PlainGame {
    let width = h.0.len();
    let options = |node: usize| {
        let (a, b) = (node / width, node % width);
        ByPlayer::new(|player| {
            let in_g = g.0[a][player].iter().map(|next| next * width + b);
            in_g.chain(h.0[b][player].iter().map(|next| a * width + next))
                .collect()
        })
    };
    PlainGame((0..g.0.len() * width).map(options).collect())
}

/// By looking one move deeper each time, for each node and mover: the length of best play.
fn brute_force(game: &PlainGame) -> Vec<ByPlayer<Option<u32>>> {
    let mut lengths = vec![ByPlayer([None; 2]); game.0.len()];
    for depth in 0.. {
        let deeper = |node: usize| {
            ByPlayer::new(|mover| {
                let mut after = game.0[node][mover]
                    .iter()
                    .map(|&next| lengths[next][mover.opponent()]);
                let is_decided = match depth % 2 {
                    1 => after.any(|length: Option<u32>| length.is_some_and(|it| it % 2 == 0)),
                    _ => after.all(|length| length.is_some_and(|it| it % 2 == 1)),
                };
                lengths[node][mover].or(is_decided.then_some(depth))
            })
        };
        let deeper = Vec::from_iter((0..game.0.len()).map(deeper));
        if deeper == std::mem::replace(&mut lengths, deeper.clone()) {
            break;
        }
    }
    lengths
}

fn outcome(game: &PlainGame) -> LoopyOutcome {
    LoopyOutcome::of_lengths(brute_force(game)[0], PlayResult::Draw)
}

/// The game with another below it, to which some of its nodes lead. The other's nodes come last.
fn above(random: &mut Rng, mut upper: PlainGame, lower: &PlainGame) -> PlainGame {
    let first = upper.0.len();
    for options in upper.0.iter_mut().flat_map(|options| &mut options.0) {
        options.extend(
            (0..lower.0.len())
                .filter(|_| random.u8(..5) == 0)
                .map(|it| first + it),
        );
    }
    let moved = |options: &ByPlayer<Vec<usize>>| {
        ByPlayer::new(|it| options[it].iter().map(|next| first + next).collect())
    };
    upper.0.extend(lower.0.iter().map(moved));
    upper
}

/// The graph with its nodes in reverse order, asked about when it has only the last `lower` of them.
fn in_two_steps(
    game: &PlainGame,
    lower: usize,
    mut ask: impl FnMut(&mut SolvedGraph),
) -> SolvedGraph {
    let last = game.0.len() - 1;
    let mut solved = SolvedGraph::default();
    for options in game.0.iter().rev() {
        for list in &options.0 {
            solved
                .graph
                .push_moves(list.iter().map(|next| (last - next) as u32));
        }
        if solved.graph.nodes() as usize == lower {
            ask(&mut solved);
        }
    }
    solved
}

#[test]
fn outcomes_and_lengths_agree_with_brute_force() {
    let random = &mut Rng::with_seed(1);
    let mut draws = 0;
    for _ in 0..3000 {
        let (upper, lower) = (loopy_game(random, 8), loopy_game(random, 8));
        let game = above(random, upper, &lower);
        let mut solved = in_two_steps(&game, lower.0.len(), |solved| _ = solved.lengths(0));
        let expected = brute_force(&game);
        for (node, &lengths) in (0..).zip(expected.iter().rev()) {
            assert_eq!(solved.lengths(node), lengths, "{game:?}");
        }
        for starter in Player::BOTH {
            let play = game.best_play(starter, &mut Budget::new(u64::MAX)).unwrap();
            assert_eq!(play.map(|(_, length)| length), expected[0][starter]);
            draws += usize::from(play.is_none());
        }
    }
    assert!(draws > 300, "{draws}");
}

#[test]
fn grundy_values_agree_with_play_beside_nim_heaps() {
    let random = &mut Rng::with_seed(2);
    let budget = &mut Budget::new(u64::MAX);
    let by_play = |game: &PlainGame| match game.nim_heaps(&mut Budget::new(u64::MAX)).unwrap() {
        (Some(heap), _) => Grundy::Finite(heap),
        (None, exits) => Grundy::Infinite(exits),
    };
    let mut earlier = (PlainGame(vec![ByPlayer::default()]), Grundy::Finite(0));
    let mut infinite = 0;
    for _ in 0..2000 {
        let (upper, lower) = (loopy_game(random, 5), loopy_game(random, 5));
        let mut game = above(random, upper, &lower);
        for options in &mut game.0 {
            options[Player::Right] = options[Player::Left].clone();
        }
        let mut solved = in_two_steps(&game, lower.0.len(), |solved| _ = solved.grundy(budget, 0));
        let grundy = solved.grundy(budget, game.0.len() as u32 - 1).unwrap();
        assert_eq!(grundy, by_play(&game), "{game:?}");
        assert_eq!(grundy.outcome(), outcome(&game));
        assert_eq!(
            grundy.plus(&earlier.1),
            by_play(&side_by_side(&game, &earlier.0))
        );
        infinite += usize::from(matches!(grundy, Grundy::Infinite(_)));
        earlier = (game, grundy);
    }
    assert!((300..1700).contains(&infinite), "{infinite}");
}

#[test]
fn each_side_is_canonical_and_stands_in_for_its_game_in_sums() {
    let random = &mut Rng::with_seed(3);
    let engine = &mut Engine::new();
    let budget = &mut Budget::new(u64::MAX);
    let mut kinds = std::collections::BTreeMap::<&str, usize>::new();
    for _ in 0..2000 {
        let (upper, lower) = (loopy_game(random, 6), loopy_game(random, 5));
        let game = above(random, upper, &lower);
        let ask = |solved: &mut SolvedGraph| _ = solved.sides(&mut engine.loopy(), 0);
        let mut solved = in_two_steps(&game, lower.0.len(), ask);
        let found = solved
            .sides(&mut engine.loopy(), game.0.len() as u32 - 1)
            .unwrap();
        *kinds.entry(found.kind()).or_default() += 1;
        for (favoured, side) in Player::BOTH.into_iter().zip([found.onside, found.offside]) {
            let Some(side) = side.map(|side| plain(engine, side)) else {
                continue;
            };
            let is_side = match favoured {
                Player::Left => game.has_canonical_onside(&side, budget),
                Player::Right => game
                    .negative()
                    .has_canonical_onside(&side.negative(), budget),
            };
            assert!(is_side.unwrap(), "{game:?}");
            for _ in 0..4 {
                let context = loopy_game(random, 5);
                let loses = |term: &PlainGame| {
                    let results = outcome(&side_by_side(term, &context)).0.0;
                    results.map(|result| result == PlayResult::Win(favoured.opponent()))
                };
                assert_eq!(loses(&game), loses(&side), "{game:?} beside {context:?}");
            }
        }
        if let Ok(value) = found.value() {
            assert_eq!(engine.loopy().outcome(value), outcome(&game));
        }
    }
    assert!(
        ["loop_free", "stopper", "sided"]
            .iter()
            .all(|it| kinds[it] > 200),
        "{kinds:?}"
    );
}

#[test]
fn the_textbook_refuses_a_wrong_side() {
    let engine = &mut Engine::new();
    let mut read = |text: &str| {
        let side = engine.read_loopy(text).unwrap().onside;
        plain(engine, side)
    };
    let dud = PlainGame(vec![ByPlayer([vec![0], vec![0]])]);
    let over_unreduced = PlainGame(vec![
        ByPlayer([vec![1, 2], vec![0]]),
        ByPlayer::default(),
        ByPlayer([vec![], vec![1]]),
    ]);
    let cases = [
        (&dud, read("on"), true),
        (&dud, read("0"), false),
        (&dud, read("100"), false),
        (&dud, dud.clone(), false),
        (&over_unreduced, read("over"), true),
        (&over_unreduced, read("1/1024"), false),
        (&over_unreduced, read("^9"), false),
        (&over_unreduced, over_unreduced.clone(), false),
    ];
    for (game, side, expected) in cases {
        let verdict = game.has_canonical_onside(&side, &mut Budget::new(u64::MAX));
        assert_eq!(verdict, Ok(expected), "{side:?}");
    }
}

#[test]
fn with_no_loop_both_sides_are_the_short_value() {
    let random = &mut Rng::with_seed(4);
    let engine = &mut Engine::new();
    for _ in 0..1000 {
        let game = random_game(random, 12, 0.0);
        let mut values = vec![Value::ZERO; game.0.len()];
        for (node, options) in game.0.iter().enumerate().rev() {
            let [left, right] = options
                .0
                .each_ref()
                .map(|it| Vec::from_iter(it.iter().map(|&next| values[next])));
            values[node] = engine.value_from_options(&left, &right).unwrap();
        }
        assert_eq!(sides(engine, &game), Sides::of_short(values[0]));
    }
}

/// Games whose values are found and are loopy.
fn loopy_values(
    engine: &mut Engine,
    seed: u64,
    count: usize,
    most_nodes: usize,
) -> Vec<(PlainGame, LoopyValue)> {
    let random = &mut Rng::with_seed(seed);
    let with_value = |game: PlainGame| {
        let value = sides(engine, &game).value().ok()?;
        value.as_short().is_none().then_some((game, value))
    };
    let games = std::iter::repeat_with(|| loopy_game(random, most_nodes));
    games.filter_map(with_value).take(count).collect()
}

#[test]
fn sums_negatives_and_order_agree_with_the_graphs() {
    let engine = &mut Engine::new();
    let budget = &mut Budget::new(u64::MAX);
    let mut games = loopy_values(engine, 5, 1200, 7);
    for (place, text) in ["3", "-5/4", "^*", "{2|-1}"]
        .into_iter()
        .cycle()
        .take(200)
        .enumerate()
    {
        let value = engine.read_loopy(text).unwrap();
        games[5 * place] = (plain(engine, value.onside), value);
    }
    for pair in games.windows(2) {
        let [(g, g_value), (h, h_value)] = pair else {
            unreachable!()
        };
        let negative = engine.loopy().negative(*g_value);
        assert_eq!(negative, sides(engine, &g.negative()).value());
        if let Ok(sum) = sides(engine, &side_by_side(g, h)).value() {
            assert_eq!(
                engine.loopy().add(*g_value, *h_value),
                Ok(sum),
                "{g:?} + {h:?}"
            );
        }
        let [a, b] = [g_value.onside, h_value.offside];
        let [plain_a, plain_b] = [a, b].map(|side| plain(engine, side));
        let at_most = plain_b.is_at_least(&plain_a, budget).unwrap();
        let relation = Relation::new(at_most, plain_a.is_at_least(&plain_b, budget).unwrap());
        assert_eq!(engine.loopy().compare(a.into(), b.into()), Ok(relation));
        assert_eq!(relation == Relation::Equal, a == b);
    }
}

#[test]
fn a_value_has_one_text_which_reads_back() {
    let engine = &mut Engine::new();
    let random = &mut Rng::with_seed(6);
    let mut with_labels = 0;
    for (game, value) in loopy_values(engine, 7, 4000, 11) {
        let text = engine.printer().loopy_text(value).unwrap();
        assert_eq!(engine.read_loopy(&text), Ok(value), "{text}");
        let for_cgsuite = engine.printer().cgsuite_text(value).unwrap();
        assert_eq!(engine.read_loopy(&for_cgsuite), Ok(value), "{for_cgsuite}");
        with_labels += usize::from(text.contains("a{"));

        // Beside 0, the game has another graph. In another engine it has other handles too.
        let zero = PlainGame(vec![
            ByPlayer([vec![1], vec![1]]),
            ByPlayer([vec![2], vec![2]]),
            ByPlayer::default(),
        ]);
        let other = &mut Engine::new();
        sides(other, &loopy_game(random, 8));
        let same = sides(other, &side_by_side(&game, &zero)).value();
        if let Ok(same) = same {
            assert_eq!(other.printer().loopy_text(same).unwrap(), text);
        }
    }
    assert!(with_labels > 5, "{with_labels}");
}

#[test]
fn a_spent_budget_leaves_nothing_wrong_behind() {
    let fresh = &mut Engine::new();
    let engine = &mut Engine::new();
    for (game, value) in loopy_values(fresh, 8, 300, 10) {
        let mut solved = SolvedGraph::default();
        add_to(&mut solved, &game);
        let attempt = |steps: u64| {
            engine.set_budget(7 * steps * steps);
            solved.sides(&mut engine.loopy(), 0).ok()
        };
        let found = (0..).find_map(attempt).unwrap().value().unwrap();
        engine.set_budget(u64::MAX);
        let text = fresh.printer().loopy_text(value).unwrap();
        assert_eq!(engine.read_loopy(&text), Ok(found));
    }
}
