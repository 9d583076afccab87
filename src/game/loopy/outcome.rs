//! Who wins, and how soon, found backwards from the ends of play.

use std::collections::VecDeque;

use super::GameGraph;
use crate::game::{ByPlayer, Outcome, Player};

/// How play goes for one starter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayResult {
    Win(Player),
    /// Neither player can force a win.
    Draw,
    /// No win was proved, and not all of the game was seen.
    Unknown,
}

/// The result for each starter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopyOutcome(pub ByPlayer<PlayResult>);

/// For each starter, the length of play when the winner hurries and the loser delays. The starter
/// wins if it is odd. A draw has none.
pub type Lengths = ByPlayer<Option<u32>>;

impl LoopyOutcome {
    /// `otherwise` is the result of a starter who has no length.
    pub fn of_lengths(lengths: Lengths, otherwise: PlayResult) -> LoopyOutcome {
        LoopyOutcome(ByPlayer::new(|starter| match lengths[starter] {
            Some(length) if length % 2 == 1 => PlayResult::Win(starter),
            Some(_) => PlayResult::Win(starter.opponent()),
            None => otherwise,
        }))
    }

    /// The result with Left first, and then with Right first.
    pub fn letters(self) -> &'static str {
        const LETTERS: [[&str; 4]; 4] = [
            ["LL", "LR", "LD", "L?"],
            ["RL", "RR", "RD", "R?"],
            ["DL", "DR", "DD", "D?"],
            ["?L", "?R", "?D", "??"],
        ];
        let [left_first, right_first] = self.0.0.map(|result| match result {
            PlayResult::Win(winner) => winner as usize,
            PlayResult::Draw => 2,
            PlayResult::Unknown => 3,
        });
        LETTERS[left_first][right_first]
    }

    /// The usual outcome, if somebody wins whoever starts.
    pub fn as_decided(self) -> Option<Outcome> {
        let wins = ByPlayer::try_new(|starter| match self.0[starter] {
            PlayResult::Win(winner) => Ok(winner == starter),
            PlayResult::Draw | PlayResult::Unknown => Err(()),
        });
        wins.ok().map(Outcome::from_first_wins)
    }
}

impl From<Outcome> for LoopyOutcome {
    fn from(outcome: Outcome) -> LoopyOutcome {
        LoopyOutcome(ByPlayer::new(|starter| {
            PlayResult::Win(match outcome.wins_moving_first(starter) {
                true => starter,
                false => starter.opponent(),
            })
        }))
    }
}

/// News for a player who is to move at a node: one of the moves leaves play of this length.
type News = (u32, u32, Player);

/// Adds the lengths of the nodes that have none yet. No earlier node may lead to them.
///
/// A mover wins as soon as one move is known to win, and loses once all are known to lose. News is
/// taken in order of length, so the first win is the quickest and the last loss the slowest.
pub(super) fn extend_lengths(graph: &GameGraph, lengths: &mut Vec<Lengths>) {
    let first = lengths.len() as u32;
    let backwards = graph.reversed_from(first);
    lengths.resize(graph.nodes() as usize, Lengths::default());
    let mut untried = Vec::with_capacity(backwards.nodes() as usize);
    let mut from_earlier: Vec<News> = Vec::new();
    let mut decided = VecDeque::new();
    for node in first..graph.nodes() {
        untried.push(ByPlayer::new(|mover| graph.moves(node, mover).len()));
        for mover in Player::BOTH {
            let moves = graph.moves(node, mover);
            if moves.is_empty() {
                lengths[node as usize][mover] = Some(0);
                decided.push_back((0, node, mover));
            }
            let earlier = moves.iter().filter(|&&next| next < first);
            let known = earlier.filter_map(|&next| lengths[next as usize][mover.opponent()]);
            from_earlier.extend(known.map(|length| (length, node, mover)));
        }
    }
    from_earlier.sort_unstable_by_key(|news| std::cmp::Reverse(news.0));

    let mut hear = |(length, node, mover): News, decided: &mut VecDeque<News>| {
        let own = &mut lengths[node as usize][mover];
        let untried = &mut untried[(node - first) as usize][mover];
        *untried -= 1;
        if own.is_none() && (length % 2 == 0 || *untried == 0) {
            *own = Some(length + 1);
            decided.push_back((length + 1, node, mover));
        }
    };
    loop {
        let next_length = decided.front().map_or(u32::MAX, |turn| turn.0);
        if let Some(news) = from_earlier.pop_if(|news| news.0 <= next_length) {
            hear(news, &mut decided);
        } else if let Some((length, node, mover)) = decided.pop_front() {
            for &before in backwards.moves(node - first, mover.opponent()) {
                hear((length, first + before, mover.opponent()), &mut decided);
            }
        } else {
            return;
        }
    }
}
