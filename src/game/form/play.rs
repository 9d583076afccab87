//! Plain search of a sum of two trees, the definition against which faster methods are checked.

use rustc_hash::FxHashMap;

use super::{Form, Forms};
use crate::game::{Budget, ByPlayer, Convention, Outcome, Player, Result, with_stack_room};

type Seen = FxHashMap<(Form, Form), Outcome>;

impl Forms {
    /// Who wins `g + h`, and how many distinct pairs of subtrees the search visited.
    pub fn play_out(
        &mut self,
        budget: &mut Budget,
        g: Form,
        h: Form,
        convention: Convention,
    ) -> Result<(Outcome, usize)> {
        let mut seen = Seen::default();
        let outcome = self.search(budget, g, h, convention, &mut seen)?;
        Ok((outcome, seen.len()))
    }

    /// Who wins `g` beside its negative under normal play. A player stops at the first move that
    /// wins, and first tries the one that copies the opponent's.
    pub fn play_beside_negative(&mut self, budget: &mut Budget, g: Form) -> Result<Outcome> {
        let pair = [g, self.conjugate(budget, g)?];
        let mut seen = FxHashMap::default();
        let wins = ByPlayer::try_new(|player| self.wins_pair(budget, pair, player, &mut seen))?;
        Ok(Outcome::from_first_wins(wins))
    }

    fn wins_pair(
        &mut self,
        budget: &mut Budget,
        pair: [Form; 2],
        player: Player,
        seen: &mut FxHashMap<([Form; 2], Player), bool>,
    ) -> Result<bool> {
        if let Some(&known) = seen.get(&(pair, player)) {
            return Ok(known);
        }
        let mut moves = Vec::new();
        for side in 0..2 {
            let copy = self.conjugate(budget, pair[1 - side])?;
            for &option in self.options(pair[side], player) {
                let mut next = pair;
                next[side] = option;
                moves.insert(if option == copy { 0 } else { moves.len() }, next);
            }
        }
        budget.spend(1 + moves.len() / 8)?;
        let mut wins = false;
        for next in moves {
            if !with_stack_room(|| self.wins_pair(budget, next, player.opponent(), seen))? {
                wins = true;
                break;
            }
        }
        seen.insert((pair, player), wins);
        Ok(wins)
    }

    fn search(
        &mut self,
        budget: &mut Budget,
        g: Form,
        h: Form,
        convention: Convention,
        seen: &mut Seen,
    ) -> Result<Outcome> {
        if let Some(&known) = seen.get(&(g, h)) {
            return Ok(known);
        }
        let wins = ByPlayer::try_new(|player: Player| {
            let in_g = self.options(g, player).iter().map(|&option| (option, h));
            let in_h = self.options(h, player).iter().map(|&option| (g, option));
            let moves: Vec<_> = in_g.chain(in_h).collect();
            budget.spend(1 + moves.len())?;
            let mut wins = moves.is_empty() && convention == Convention::Misere;
            for (g, h) in moves {
                let outcome = with_stack_room(|| self.search(budget, g, h, convention, seen))?;
                wins |= !outcome.wins_moving_first(player.opponent());
            }
            Ok(wins)
        })?;
        let outcome = Outcome::from_first_wins(wins);
        seen.insert((g, h), outcome);
        Ok(outcome)
    }
}
