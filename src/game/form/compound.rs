//! Ways to combine two forms.

use super::{Branches, Form};
use crate::game::{ByPlayer, Engine, Player, Result, with_stack_room};

/// A rule for playing two games at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compound {
    /// Move in exactly one.
    Disjunctive,
    /// Move in both; a player who cannot has no move.
    Conjunctive,
    /// Move in either or in both.
    Selective,
    /// Move in one; a move in the first, the base, wipes out the second.
    Ordinal,
}

impl Engine {
    /// The tree of `g` and `h` played together under `rule`.
    pub fn compound(&mut self, rule: Compound, g: Form, h: Form) -> Result<Form> {
        let (g, h) = if rule != Compound::Ordinal && h.0 < g.0 {
            (h, g)
        } else {
            (g, h)
        };
        if g == Form::ZERO {
            return Ok(if rule == Compound::Conjunctive { g } else { h });
        }
        if let Some(&known) = self.forms.compounds.get(&(rule, g, h)) {
            return Ok(known);
        }
        let options = with_stack_room(|| {
            ByPlayer::try_new(|player| self.compound_moves(rule, g, h, player))
        })?;
        let form = self.tree(options)?;
        self.forms.compounds.insert((rule, g, h), form);
        Ok(form)
    }

    pub(crate) fn side_by_side(&mut self, g: Form, h: Form) -> Result<Form> {
        self.compound(Compound::Disjunctive, g, h)
    }

    fn compound_moves(
        &mut self,
        rule: Compound,
        g: Form,
        h: Form,
        player: Player,
    ) -> Result<Branches> {
        let in_g = self.branches(g, player);
        let in_h = self.branches(h, player);
        let mut options = Branches::new();
        if rule != Compound::Conjunctive {
            for &option in &in_g {
                options.push(if rule == Compound::Ordinal {
                    option
                } else {
                    self.compound(rule, option, h)?
                });
            }
            for &option in &in_h {
                options.push(self.compound(rule, g, option)?);
            }
        }
        if matches!(rule, Compound::Conjunctive | Compound::Selective) {
            for &first in &in_g {
                self.spend(in_h.len())?;
                for &second in &in_h {
                    options.push(self.compound(rule, first, second)?);
                }
            }
        }
        Ok(options)
    }

    /// `g` with the players exchanged.
    pub fn conjugate(&mut self, g: Form) -> Result<Form> {
        if let Some(&known) = self.forms.conjugates.get(&g) {
            return Ok(known);
        }
        let options = with_stack_room(|| {
            ByPlayer::try_new(|player| {
                self.branches(g, player.opponent())
                    .into_iter()
                    .map(|option| self.conjugate(option))
                    .collect()
            })
        })?;
        let form = self.tree(options)?;
        self.forms.conjugates.insert(g, form);
        Ok(form)
    }
}
