//! The loopy solver, against the textbook and against the values of short games.

use fastrand::Rng;

use super::{LoopySolution, LoopySolver, LoopyWanted};
use crate::game::loopy::{PlayResult, Sides};
use crate::game::{Calculator, Engine, ParseError, Player};
use crate::rulesets::tests::{all_games, named, random_position, small_sizes, sweep_of};
use crate::rulesets::toads_and_frogs::ToadsAndFrogs;
use crate::solve::{Play, Ruleset, Solution, Solver, Span, Sweep, Wanted};

const ALL: LoopyWanted = LoopyWanted {
    sides: true,
    grundy: true,
    remoteness: true,
};

fn wanted(loopy: LoopyWanted) -> Wanted {
    Wanted {
        loopy: Some(loopy),
        ..Wanted::default()
    }
}

#[test]
fn every_game_and_its_sums_agree_with_the_textbook() {
    let random = &mut Rng::with_seed(1);
    let mut games = all_games();
    games.retain(|game| game.ruleset.play == Play::LastMove);
    games.push(named("impartial:backsliding-toads-and-frogs", ""));
    games.push(named("impartial:fox-and-geese", "height=3; width=3"));
    let mut draws = 0;
    for game in games {
        let is_loopy = ["backsliding", "fox"]
            .iter()
            .any(|it| game.ruleset.name.contains(it));
        let mut sizes = small_sizes(&game, if is_loopy { 20_000 } else { 100 });
        sizes.retain(|&(size, count)| count > 0 && size < 10);
        let mut calculator = Calculator::by_textbook(u64::MAX);
        let mut solver = game.rules.solver();
        for round in 0..if is_loopy { 150 } else { 6 } {
            let terms = if round % 3 == 0 { 2 } else { 1 };
            let sizes = &sizes[..sizes.len().min(if terms == 2 { 6 } else { 9 })];
            let term =
                |_| Some(*random.choice(sizes)?).map(|size| random_position(random, &game, size));
            let Some(terms) = (0..terms).map(term).collect::<Option<Vec<_>>>() else {
                break;
            };
            let text = terms.join(" + ");
            let position = game.rules.read(&mut calculator.engine, &text).unwrap();
            let fast = solver
                .loopy(&mut calculator.engine, &position, ALL)
                .unwrap();
            let Ok(Solution::Loopy(plain)) = solver.answer(&mut calculator, &position, wanted(ALL))
            else {
                panic!("{}: the sides of {text} are wrong", game.ruleset.name)
            };
            assert_eq!(fast, plain, "{}: {text}", game.ruleset.name);
            let alone = solver.loopy(&mut calculator.engine, &position, LoopyWanted::default());
            assert_eq!(alone.unwrap().outcome, plain.outcome);
            draws += usize::from(plain.outcome.as_decided().is_none());
        }
    }
    assert!(draws > 50, "{draws}");
}

#[test]
fn on_the_graph_a_short_game_has_its_value_for_both_sides() {
    let rules = ToadsAndFrogs::new(true);
    let engine = &mut Engine::new();
    let (mut on_graph, mut memo) = (LoopySolver::new(&rules), Solver::new(&rules));
    for ordinal in 0..rules.count(9) as u64 {
        let strip = rules.nth(9, ordinal);
        let value = memo.value(engine, &strip).unwrap();
        let solution = on_graph
            .solve(engine, &[strip], LoopyWanted::SIDES)
            .unwrap();
        assert_eq!(solution.sides, Sides::of_short(value));
        assert_eq!(solution.outcome, engine.outcome(value).into());
    }
}

#[test]
fn families_list_each_board_of_a_rule_file_once() {
    let game = named("backsliding-toads-and-frogs", "");
    let families = Span::Families(0..game.rules.family_sizes(7).len());
    let sweep = Sweep {
        wanted: wanted(LoopyWanted::default()),
        ..sweep_of(7, &families)
    };
    let mut rows = Vec::new();
    let visit = &mut |_: &mut _, ordinal, text: &str, _: &_| {
        rows.push((ordinal, text.to_owned()));
        Ok(())
    };
    let swept = game
        .rules
        .solver()
        .sweep(&mut Calculator::fast(u64::MAX), sweep, visit);
    swept.unwrap().unwrap();
    rows.sort();
    let numbered = |ordinal| (ordinal, game.rules.position(7, ordinal).unwrap().text);
    assert_eq!(rows, Vec::from_iter((0..3u64.pow(7)).map(numbered)));
}

/// A graph that is said to have no end, so that a small budget cuts it short.
struct Growing {
    moves: Vec<[Vec<usize>; 2]>,
    is_impartial: bool,
}

impl Ruleset for Growing {
    type Position = usize;

    fn moves(&self, &from: &usize, player: Player, visit: &mut impl FnMut(usize)) {
        self.moves[from][player as usize]
            .iter()
            .copied()
            .for_each(visit);
    }

    fn parse(&self, text: &str) -> Result<usize, ParseError> {
        Err(ParseError::new(text, 0, "it is not read"))
    }

    fn print(&self, _: &usize, _: &mut String) {}

    fn size(&self, _: &usize) -> u32 {
        0
    }

    fn may_grow(&self) -> bool {
        true
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}

#[test]
fn what_is_given_of_a_game_that_is_cut_short_is_true_and_no_draw() {
    const NODES: usize = 300;
    let random = &mut Rng::with_seed(2);
    let asked = LoopyWanted {
        remoteness: true,
        ..LoopyWanted::default()
    };
    let (mut proved, mut unknown, mut only_bounded) = (0, 0, 0);
    for round in 0..1500 {
        let is_impartial = round % 2 == 0;
        let mut list = || Vec::from_iter((0..random.usize(0..5)).map(|_| random.usize(..NODES)));
        let mut lists = || match (list(), list()) {
            (left, _) if is_impartial => [left.clone(), left],
            (left, right) => [left, right],
        };
        let moves = (0..NODES).map(|_| lists()).collect();
        let rules = Growing {
            moves,
            is_impartial,
        };
        let (mut whole, mut partial) = (LoopySolver::new(&rules), LoopySolver::new(&rules));
        partial.foresee((0..4).map(|start| [start].into()).collect());
        for start in 0..5 {
            let truth = whole.solve(&mut Engine::new(), &[start], asked).unwrap();
            let engine = &mut Engine::with_budget(random.u64(..600));
            let found: LoopySolution = partial.solve(engine, &[start], asked).unwrap();
            for starter in Player::BOTH {
                match found.outcome.0[starter] {
                    PlayResult::Unknown => unknown += 1,
                    result => assert_eq!(result, truth.outcome.0[starter]),
                }
            }
            assert!(found.remoteness.is_none() || found.remoteness == truth.remoteness);
            proved += usize::from(found.remoteness > Some(1));
            let is_decided = is_impartial && found.outcome.as_decided().is_some();
            only_bounded += usize::from(is_decided && found.remoteness.is_none());
        }
    }
    assert!(
        proved > 20 && unknown > 200 && only_bounded > 10,
        "{proved} {unknown} {only_bounded}"
    );
}
