//! Ways to combine two forms.

use super::{Branches, Compound, Form, Forms};
use crate::game::{Budget, ByPlayer, Player, Result, with_stack_room};

impl Forms {
    /// The tree of `g` and `h` played together under `rule`.
    pub fn compound(
        &mut self,
        budget: &mut Budget,
        rule: Compound,
        g: Form,
        h: Form,
    ) -> Result<Form> {
        let (g, h) = if rule != Compound::Ordinal && h.0 < g.0 {
            (h, g)
        } else {
            (g, h)
        };
        if g == Form::ZERO {
            return Ok(if rule == Compound::Conjunctive { g } else { h });
        }
        if let Some(&known) = self.compounds.get(&(rule, g, h)) {
            return Ok(known);
        }
        let options = with_stack_room(|| {
            ByPlayer::try_new(|player| self.compound_moves(budget, rule, g, h, player))
        })?;
        let form = self.tree(budget, options)?;
        self.compounds.insert((rule, g, h), form);
        Ok(form)
    }

    fn compound_moves(
        &mut self,
        budget: &mut Budget,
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
                    self.compound(budget, rule, option, h)?
                });
            }
            for &option in &in_h {
                options.push(self.compound(budget, rule, g, option)?);
            }
        }
        if matches!(rule, Compound::Conjunctive | Compound::Selective) {
            for &first in &in_g {
                budget.spend(in_h.len())?;
                for &second in &in_h {
                    options.push(self.compound(budget, rule, first, second)?);
                }
            }
        }
        Ok(options)
    }

    /// `g` with the players exchanged.
    pub fn conjugate(&mut self, budget: &mut Budget, g: Form) -> Result<Form> {
        if let Some(&known) = self.conjugates.get(&g) {
            return Ok(known);
        }
        let side = |player: Player| {
            let options = self.branches(g, player.opponent()).into_iter();
            options.map(|it| self.conjugate(budget, it)).collect()
        };
        let options = with_stack_room(|| ByPlayer::try_new(side))?;
        let form = self.tree(budget, options)?;
        self.conjugates.insert(g, form);
        Ok(form)
    }
}
