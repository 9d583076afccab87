//! Simplifying a stopper, by domination and reversibility. Two equal stoppers with nothing left to
//! simplify have the same tree of moves.

use super::piece::Piece;
use super::store::Handles;
use super::{Loopy, Stopper, Stoppers};
use crate::game::{ByPlayer, Player, Result};

/// What is to be done with a piece.
pub(super) enum Simplified {
    /// It has the same values as this one, which is simpler.
    Changed(Piece),
    /// Its first node equals this stored stopper.
    Stored(Stopper),
    Canonical,
}

/// The options of a piece's nodes, as far as they have been simplified.
struct Edits {
    handles: Handles,
    options: Vec<ByPlayer<Stoppers>>,
}

impl Loopy<'_> {
    /// The piece must be a stopper.
    pub(super) fn simplify(&mut self, piece: &Piece) -> Result<Simplified> {
        let reaches = self.reaches(piece)?;
        self.with_drafts(piece, reaches, |own, handles| {
            let of_node = |node| ByPlayer::try_new(|player| own.options(handles.of(node), player));
            let options = (0..piece.nodes()).map(of_node).collect::<Result<_>>()?;
            let mut edits = Edits { handles, options };
            let mut is_changed = false;
            for node in 0..piece.nodes() {
                for player in Player::BOTH {
                    is_changed |= own.simplify_options(&mut edits, node, player)?;
                }
            }
            match is_changed {
                true => edits.into_piece().map(Simplified::Changed),
                false => own.find_on_a_cycle_below(piece, handles.of(0)),
            }
        })
    }

    /// Tells whether they have changed. No value changes, so the drafts can still be compared.
    fn simplify_options(&mut self, edits: &mut Edits, node: u32, player: Player) -> Result<bool> {
        let game = edits.handles.of(node);
        let before = edits.options[node as usize][player].clone();
        let mut options = Vec::new();
        let mut waiting = before.to_vec();
        self.drop_dominated(&mut waiting, player)?;
        let mut seen = waiting.clone();
        'options: while let Some(option) = waiting.pop() {
            for reply in self.edited_options(edits, option, player.opponent())? {
                if self.prefers(player, game, reply)? {
                    for replacement in self.edited_options(edits, reply, player)? {
                        self.values.budget.spend(1 + seen.len() / 8)?;
                        if !seen.contains(&replacement) {
                            seen.push(replacement);
                            waiting.push(replacement);
                        }
                    }
                    continue 'options;
                }
            }
            options.push(option);
        }
        self.drop_dominated(&mut options, player)?;
        let is_changed = options[..] != before[..];
        edits.options[node as usize][player] = options.into();
        Ok(is_changed)
    }

    fn edited_options(&mut self, edits: &Edits, g: Stopper, player: Player) -> Result<Stoppers> {
        match edits.handles.node(g) {
            Some(node) => Ok(edits.options[node as usize][player].clone()),
            None => self.options(g, player),
        }
    }

    /// Keeps the maximal options, sorted. Of equal ones it keeps the first.
    pub(super) fn drop_dominated(
        &mut self,
        options: &mut Vec<Stopper>,
        player: Player,
    ) -> Result<()> {
        options.sort_unstable();
        options.dedup();
        let mut kept = 0;
        'candidates: for next in 0..options.len() {
            let candidate = options[next];
            self.values.budget.spend(kept / 2)?;
            for &rival in &options[..kept] {
                if self.prefers(player, rival, candidate)? {
                    continue 'candidates;
                }
            }
            for rival in 0..std::mem::take(&mut kept) {
                if !self.prefers(player, candidate, options[rival])? {
                    options[kept] = options[rival];
                    kept += 1;
                }
            }
            options[kept] = candidate;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// A canonical cycle may be a copy of part of a stored one, and then has an exit to the rest.
    fn find_on_a_cycle_below(&mut self, piece: &Piece, first: Stopper) -> Result<Simplified> {
        if piece.inner.count_of_moves() > 0 {
            let exits = (0..piece.nodes()).flat_map(|node| piece.exits.moves_of_both(node));
            let mut cycles = Vec::from_iter(exits.filter_map(|&exit| self.cycle_of(exit).next()));
            cycles.sort_unstable();
            cycles.dedup();
            for cycle in cycles {
                for stored in self.cycle_of(cycle) {
                    if self.at_least(first, stored)? && self.at_least(stored, first)? {
                        return Ok(Simplified::Stored(stored));
                    }
                }
            }
        }
        Ok(Simplified::Canonical)
    }
}

impl Edits {
    fn into_piece(self) -> Result<Piece> {
        let nodes = 0..self.options.len() as u32;
        let (piece, _) = Piece::explore(nodes, |node, player, moves| {
            for &option in &self.options[node as usize][player] {
                match self.handles.node(option) {
                    Some(next) => moves.inner.push(next),
                    None => moves.exits.push(option),
                }
            }
            Ok(())
        })?;
        Ok(piece)
    }
}
