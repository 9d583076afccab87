//! From options to a canonical form: the simplicity rule, domination and reversibility.
//!
//! The theorems are those of Conway's *On Numbers and Games*.

use super::{Options, Reach, Value, ValueNode, Values};
use crate::game::{ByPlayer, Dyadic, Player, Result};

/// The reach of a player who has no move: below that of any number.
pub const NO_MOVE: Reach = -(7 << 124);

impl Values {
    /// The value of the game `{left | right}`.
    pub fn value_from_options(&mut self, left: &[Value], right: &[Value]) -> Result<Value> {
        self.canonical(ByPlayer([left, right].map(Options::from_slice)))
    }

    pub fn canonical(&mut self, mut options: ByPlayer<Options>) -> Result<Value> {
        let reach = self.reach_of(&options);
        if options.0.iter().any(|side| side.is_empty())
            || reach[Player::Left] <= -reach[Player::Right]
        {
            let least = |player: Player| (reach[player] + 1) >> 1;
            let simplest = Dyadic::simplest(least(Player::Left), -least(Player::Right))?;
            return self.number(simplest);
        }
        sort(&mut options);
        if let Some(nimber) = self.mex(&options) {
            return self.atom(nimber);
        }
        for player in Player::BOTH {
            self.drop_dominated(&mut options[player], player)?;
        }
        if let Some(known) = self.arena.find(&options) {
            return Ok(known);
        }

        // The unreduced game gets a node, so that it can be compared like any other,
        // and so that the same options are never reduced twice.
        let draft = self.add_node(reach, &options)?;
        let mut reduced = options.clone();
        for player in Player::BOTH {
            if self.bypass_reversible(draft, &mut reduced[player], player)? {
                sort(&mut reduced);
                self.drop_dominated(&mut reduced[player], player)?;
            }
        }
        let value = match self.mex(&reduced).or_else(|| self.recognise_ups(&reduced)) {
            Some(atom) => self.atom(atom)?,
            None if reduced == options => draft,
            None => self.intern(reduced)?,
        };
        Ok(self.arena.file(draft, &options, value))
    }

    /// The value with these options, which are known to be canonical and not those of an atom.
    pub(super) fn intern(&mut self, mut options: ByPlayer<Options>) -> Result<Value> {
        sort(&mut options);
        if let Some(known) = self.arena.find(&options) {
            return Ok(known);
        }
        let value = self.add_node(self.reach_of(&options), &options)?;
        Ok(self.arena.file(value, &options, value))
    }

    fn add_node(&mut self, reach: ByPlayer<Reach>, options: &ByPlayer<Options>) -> Result<Value> {
        self.budget.spend(4)?;
        let game = self.arena.add(ValueNode { reach, small: None })?;
        self.arena.set_options(game, options)?;
        Ok(game)
    }

    fn reach_of(&self, options: &ByPlayer<Options>) -> ByPlayer<Reach> {
        ByPlayer::new(|player| {
            let after_reply = |&option: &Value| 1 - self.node(option).reach[player.opponent()];
            let reaches = options[player].iter().map(after_reply);
            reaches.max().unwrap_or(NO_MOVE)
        })
    }

    /// Keeps the maximal options, in their order.
    fn drop_dominated(&mut self, options: &mut Options, player: Player) -> Result<()> {
        let options_len = options.len();
        let list = &mut options[..];
        let mut kept = 0;
        'candidates: for next in 0..options_len {
            let candidate = list[next];
            self.budget.spend(kept)?;
            for &rival in &list[..kept] {
                if self.prefers(player, rival, candidate)? {
                    continue 'candidates;
                }
            }
            for rival in 0..std::mem::take(&mut kept) {
                if !self.prefers(player, candidate, list[rival])? {
                    list[kept] = list[rival];
                    kept += 1;
                }
            }
            list[kept] = candidate;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// Replaces each reversible option of `game` by what it reverses to. Tells whether there was
    /// one.
    fn bypass_reversible(
        &mut self,
        game: Value,
        options: &mut Options,
        player: Player,
    ) -> Result<bool> {
        let mut changed = false;
        let mut settled = 0;
        'options: while let Some(&option) = options.get(settled) {
            let replies = self.moves(option, player.opponent())?;
            self.budget.spend(replies.len())?;
            for reply in replies {
                if self.prefers(player, game, reply)? {
                    options.swap_remove(settled);
                    for replacement in self.moves(reply, player)? {
                        self.budget.spend(options.len())?;
                        if !options.contains(&replacement) {
                            options.push(replacement);
                        }
                    }
                    changed = true;
                    continue 'options;
                }
            }
            settled += 1;
        }
        Ok(changed)
    }
}

fn sort(options: &mut ByPlayer<Options>) {
    for side in &mut options.0 {
        side.sort_unstable_by_key(|option| option.0);
        side.dedup();
    }
}
