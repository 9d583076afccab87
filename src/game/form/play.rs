//! Plain search of a sum of two trees, the definition against which faster methods are checked.

use rustc_hash::FxHashMap;

use super::Form;
use crate::game::{ByPlayer, Convention, Engine, Outcome, Player, Result, with_stack_room};

type Seen = FxHashMap<(Form, Form), Outcome>;

impl Engine {
    /// Who wins `g + h`, and how many distinct pairs of subtrees the search visited.
    pub(crate) fn play_out(
        &mut self,
        g: Form,
        h: Form,
        convention: Convention,
    ) -> Result<(Outcome, usize)> {
        let mut seen = Seen::default();
        Ok((self.search(g, h, convention, &mut seen)?, seen.len()))
    }

    fn search(
        &mut self,
        g: Form,
        h: Form,
        convention: Convention,
        seen: &mut Seen,
    ) -> Result<Outcome> {
        if let Some(&known) = seen.get(&(g, h)) {
            return Ok(known);
        }
        let wins = ByPlayer::try_new(|player: Player| {
            let in_g = self
                .branches(g, player)
                .into_iter()
                .map(|option| (option, h));
            let moves: Vec<_> = in_g
                .chain(
                    self.branches(h, player)
                        .into_iter()
                        .map(|option| (g, option)),
                )
                .collect();
            self.spend(1 + moves.len())?;
            let mut wins = moves.is_empty() && convention == Convention::Misere;
            for (g, h) in moves {
                wins |= !with_stack_room(|| self.search(g, h, convention, seen))?
                    .wins_moving_first(player.opponent());
            }
            Ok(wins)
        })?;
        let outcome = Outcome::from_first_wins(wins);
        seen.insert((g, h), outcome);
        Ok(outcome)
    }
}
