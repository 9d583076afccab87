//! Showing a user how play comes back to a position.

use rustc_hash::FxHashSet;

use crate::game::{Engine, Player};
use crate::solve::{Moves, Ruleset};

const MOST_SEARCHED: usize = 200_000;
const MOST_SHOWN: usize = 12;

/// A position, with the move that led to it and the place of the position before.
type Reached<P> = (P, Player, usize);

/// The shortest way round from a position that lies on a loop, if a bounded search finds it.
pub fn describe<R: Ruleset>(ruleset: &R, start: &R::Position) -> String {
    let text = |position: &R::Position| {
        let mut text = String::new();
        ruleset.print(position, &mut text);
        text
    };
    let Some(moves) = shortest(ruleset, start) else {
        return format!("play can return to \"{}\"", text(start));
    };
    let mut steps: Vec<String> = moves
        .iter()
        .map(|(player, next)| format!("{player:?} moves to \"{}\"", text(next)))
        .collect();
    if steps.len() > MOST_SHOWN {
        let hidden = MOST_SHOWN - 1..steps.len() - 1;
        let gap = format!("{} more are made", hidden.len());
        steps.splice(hidden, [gap]);
    }
    format!("from \"{}\", {}", text(start), steps.join(", then "))
}

fn shortest<R: Ruleset>(ruleset: &R, start: &R::Position) -> Option<Vec<(Player, R::Position)>> {
    let mut engine = Engine::new();
    let mut moves = Moves::new();
    let mut seen = FxHashSet::default();
    let mut queue: Vec<Reached<R::Position>> = vec![(start.clone(), Player::Left, 0)];
    for place in 0.. {
        let position = queue.get(place)?.0.clone();
        if place > 0 && position == *start {
            return Some(path_to(&queue, place));
        }
        for player in Player::BOTH {
            ruleset
                .list_moves(&mut engine, &position, player, &mut moves)
                .ok()?;
            for next in moves.drain(..) {
                let has_room = queue.len() < MOST_SEARCHED || next == *start;
                if has_room && seen.insert(next.clone()) {
                    queue.push((next, player, place));
                }
            }
        }
    }
    None
}

fn path_to<P: Clone>(queue: &[Reached<P>], mut place: usize) -> Vec<(Player, P)> {
    let mut path = Vec::new();
    while place > 0 {
        let (position, player, before) = &queue[place];
        path.push((*player, position.clone()));
        place = *before;
    }
    path.reverse();
    path
}
