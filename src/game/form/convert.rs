//! Between a tree and its normal-play value.

use super::{Form, Forms};
use crate::game::{ByPlayer, Error, Result, Value, Values, with_stack_room};

/// The tallest canonical form that is spelled out as a tree.
const TALLEST: u64 = 1_000_000;

impl Forms {
    /// The normal-play value of `g`.
    pub fn value_of(&mut self, values: &mut Values, g: Form) -> Result<Value> {
        if let Some(&known) = self.values.get(&g) {
            return Ok(known);
        }
        let side = |player| {
            let options = self.branches(g, player).into_iter();
            options.map(|it| self.value_of(values, it)).collect()
        };
        let options = with_stack_room(|| ByPlayer::try_new(side))?;
        let value = values.canonical(options)?;
        self.values.insert(g, value);
        Ok(value)
    }

    /// The canonical form of `g`, as a tree.
    pub fn form_of(&mut self, values: &mut Values, g: Value) -> Result<Form> {
        if let Some(&known) = self.canonical.get(&g) {
            return Ok(known);
        }
        if values.birthday(g)? > TALLEST {
            return Err(Error::TooTall);
        }
        values.budget.spend(16)?;
        let side = |player| {
            let options = values.moves(g, player)?.into_iter();
            options.map(|it| self.form_of(values, it)).collect()
        };
        let options = with_stack_room(|| ByPlayer::try_new(side))?;
        let form = self.tree(&mut values.budget, options)?;
        self.canonical.insert(g, form);
        Ok(form)
    }
}
