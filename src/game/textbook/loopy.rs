//! Loopy games by their definitions: each question is a game that is played out in full.
//!
//! It finds no side, and only tells whether a given stopper is one.

use std::collections::{BTreeSet, VecDeque};
use std::hash::Hash;

use super::Answers;
use crate::game::loopy::{Loopy, Stopper};
use crate::game::{Budget, ByPlayer, Player, Result};

/// The options of each node. Play starts at the node 0.
#[derive(Clone, Debug)]
pub struct PlainGame(pub Vec<ByPlayer<Vec<usize>>>);

/// All that can happen in some play. It starts at the first state.
struct Course<State> {
    states: Vec<State>,
    movers: Vec<Player>,
    counts_of_moves: Vec<usize>,
    /// For each state, those from which a move leads to it.
    before: Vec<Vec<usize>>,
}

impl<State: Copy + Eq + Hash> Course<State> {
    /// `turn` gives who moves in a state, and to where.
    fn from(
        start: State,
        budget: &mut Budget,
        turn: impl Fn(State) -> (Player, Vec<State>),
    ) -> Result<Self> {
        let mut places = Answers::from_iter([(start, 0)]);
        let mut course = Course {
            states: vec![start],
            movers: Vec::new(),
            counts_of_moves: Vec::new(),
            before: vec![Vec::new()],
        };
        while let Some(&state) = course.states.get(course.movers.len()) {
            let (mover, moves) = turn(state);
            budget.spend(4 + moves.len())?;
            for &next in &moves {
                let place = *places.entry(next).or_insert(course.states.len());
                if place == course.states.len() {
                    course.states.push(next);
                    course.before.push(Vec::new());
                }
                course.before[place].push(course.movers.len());
            }
            course.movers.push(mover);
            course.counts_of_moves.push(moves.len());
        }
        Ok(course)
    }

    /// For each state: in how many moves `player` can force play to a goal, or to where the
    /// opponent has no move. Play may not pass through a barred state.
    fn force(
        &self,
        player: Player,
        is_goal: impl Fn(usize) -> bool,
        is_barred: impl Fn(usize) -> bool,
    ) -> Vec<Option<u32>> {
        let places = 0..self.states.len();
        let needed = |place: usize| match self.movers[place] == player {
            _ if is_barred(place) => usize::MAX,
            _ if is_goal(place) => 0,
            true => 1,
            false => self.counts_of_moves[place],
        };
        let mut needed = Vec::from_iter(places.clone().map(needed));
        let reached = places.clone().filter(|&place| needed[place] == 0);
        let mut queue = VecDeque::from_iter(reached.map(|place| (place, 0)));
        let mut lengths = vec![None; places.len()];
        while let Some((place, length)) = queue.pop_front() {
            lengths[place] = Some(length);
            for &earlier in &self.before[place] {
                if needed[earlier] == 1 {
                    queue.push_back((earlier, length + 1));
                }
                needed[earlier] = needed[earlier].saturating_sub(1);
            }
        }
        lengths
    }

    /// Who can force a win from the start, and in how many moves.
    fn winner(&self) -> Option<(Player, u32)> {
        let wins = |player| Some((player, self.force(player, |_| false, |_| false)[0]?));
        Player::BOTH.into_iter().find_map(wins)
    }
}

impl PlainGame {
    pub fn of_stopper(loopy: &mut Loopy<'_>, g: Stopper) -> Result<PlainGame> {
        let mut followers = vec![g];
        let mut nodes = Answers::from_iter([(g, 0)]);
        let mut game = PlainGame(Vec::new());
        while let Some(&follower) = followers.get(game.0.len()) {
            let mut options = ByPlayer::<Vec<usize>>::default();
            for player in Player::BOTH {
                for option in loopy.options(follower, player)? {
                    loopy.values.budget.spend(8)?;
                    let node = *nodes.entry(option).or_insert(followers.len());
                    followers.extend((node == followers.len()).then_some(option));
                    options[player].push(node);
                }
            }
            game.0.push(options);
        }
        Ok(game)
    }

    pub fn negative(&self) -> PlainGame {
        let exchanged =
            |options: &ByPlayer<Vec<usize>>| ByPlayer::new(|it| options[it.opponent()].clone());
        PlainGame(self.0.iter().map(exchanged).collect())
    }

    /// The winner and the length of play. `None` for a draw.
    pub fn best_play(&self, starter: Player, budget: &mut Budget) -> Result<Option<(Player, u32)>> {
        self.beside_heap(0, starter, budget)
    }

    fn beside_heap(
        &self,
        heap: u32,
        starter: Player,
        budget: &mut Budget,
    ) -> Result<Option<(Player, u32)>> {
        let course = Course::from((0, heap, starter), budget, |(node, heap, mover)| {
            let in_game = self.0[node][mover].iter().map(|&next| (next, heap));
            let moves = in_game.chain((0..heap).map(|smaller| (node, smaller)));
            (
                mover,
                moves
                    .map(|(node, heap)| (node, heap, mover.opponent()))
                    .collect(),
            )
        })?;
        Ok(course.winner())
    }

    /// For an impartial game: the Nim heap beside which the second mover wins, or else all those
    /// beside which the first mover does. No such heap is larger than every node's count of moves.
    pub fn nim_heaps(&self, budget: &mut Budget) -> Result<(Option<u32>, BTreeSet<u32>)> {
        let most_moves = self
            .0
            .iter()
            .map(|options| options[Player::Left].len())
            .max();
        let mut won_beside = BTreeSet::new();
        for heap in 0..=most_moves.unwrap_or(0) as u32 {
            match self.beside_heap(heap, Player::Left, budget)? {
                Some((Player::Right, _)) => return Ok((Some(heap), BTreeSet::new())),
                Some((Player::Left, _)) => _ = won_beside.insert(heap),
                None => {}
            }
        }
        Ok((None, won_beside))
    }

    /// Whether `side` is a stopper in simplest form that equals this game if draws count for Left.
    pub fn has_canonical_onside(&self, side: &PlainGame, budget: &mut Budget) -> Result<bool> {
        Ok(side.is_stopper(budget)?
            && side.is_simplest(budget)?
            && self.is_at_least(side, budget)?
            && side.is_at_least(self, budget)?)
    }

    /// With draws counted for Left in both. One of the two must be a stopper.
    pub fn is_at_least(&self, other: &PlainGame, budget: &mut Budget) -> Result<bool> {
        at_least((self, 0), (other, 0), budget)
    }

    /// Whether alternating play ends, from any node and whoever starts and chooses.
    fn is_stopper(&self, budget: &mut Budget) -> Result<bool> {
        let course = Course::from(None, budget, |turn: Option<(usize, Player)>| {
            let moves = match turn {
                Some((node, mover)) => Vec::from_iter(
                    self.0[node][mover]
                        .iter()
                        .map(|&next| Some((next, mover.opponent()))),
                ),
                None => Vec::from_iter(
                    (0..self.0.len())
                        .flat_map(|node| Player::BOTH.map(|mover| Some((node, mover)))),
                ),
            };
            (Player::Right, moves)
        })?;
        Ok(course.winner().is_some())
    }

    /// Whether no option is dominated or reversible.
    fn is_simplest(&self, budget: &mut Budget) -> Result<bool> {
        for game in [self, &self.negative()] {
            for (node, options) in game.0.iter().enumerate() {
                for &option in &options[Player::Left] {
                    let rivals = options[Player::Left].iter().filter(|&&it| it != option);
                    let dominations = rivals.map(|&rival| (rival, option));
                    let reversals = game.0[option][Player::Right]
                        .iter()
                        .map(|&reply| (node, reply));
                    for (greater, lesser) in dominations.chain(reversals) {
                        if at_least((game, greater), (game, lesser), budget)? {
                            return Ok(false);
                        }
                    }
                }
            }
        }
        Ok(true)
    }
}

/// Whether Left, moving second in `g − h`, can see to it that Right runs out of moves or that play
/// never stops in `g`.
fn at_least(
    (g, in_g): (&PlainGame, usize),
    (h, in_h): (&PlainGame, usize),
    budget: &mut Budget,
) -> Result<bool> {
    // The last part of a state says whether the move to it was in `g`.
    let course = Course::from(
        (in_g, in_h, Player::Right, false),
        budget,
        |(a, b, mover, _)| {
            let next = mover.opponent();
            let in_g = g.0[a][mover].iter().map(|&a| (a, b, next, true));
            let in_h = h.0[b][next].iter().map(|&b| (a, b, next, false));
            (mover, in_g.chain(in_h).collect())
        },
    )?;
    let mut is_trap = vec![false; course.states.len()];
    loop {
        budget.spend(course.states.len())?;
        let lost = course.force(Player::Right, |place| is_trap[place], |_| false);
        let is_lost = |place: usize| lost[place].is_some();
        let goes_on = course.force(Player::Left, |place| course.states[place].3, is_lost);
        let traps = Vec::from_iter(goes_on.iter().map(Option::is_none));
        if traps == std::mem::replace(&mut is_trap, traps.clone()) {
            return Ok(!is_trap[0]);
        }
    }
}
