//! Between a tree and its normal-play value.

use super::Form;
use crate::game::{ByPlayer, Engine, Error, Result, Value, with_stack_room};

/// The tallest canonical form that is spelled out as a tree.
const TALLEST: u64 = 1_000_000;

impl Engine {
    /// The normal-play value of `g`.
    pub fn value_of(&mut self, g: Form) -> Result<Value> {
        if let Some(&known) = self.forms.values.get(&g) {
            return Ok(known);
        }
        let options = with_stack_room(|| {
            ByPlayer::try_new(|player| {
                self.branches(g, player)
                    .into_iter()
                    .map(|option| self.value_of(option))
                    .collect()
            })
        })?;
        let value = self.canonical(options)?;
        self.forms.values.insert(g, value);
        Ok(value)
    }

    /// The canonical form of `g`, as a tree.
    pub fn form_of(&mut self, g: Value) -> Result<Form> {
        if let Some(&known) = self.forms.canonical.get(&g) {
            return Ok(known);
        }
        if self.birthday(g)? > TALLEST {
            return Err(Error::TooTall);
        }
        self.spend(16)?;
        let options = with_stack_room(|| {
            ByPlayer::try_new(|player| {
                self.moves(g, player)?
                    .into_iter()
                    .map(|option| self.form_of(option))
                    .collect()
            })
        })?;
        let form = self.tree(options)?;
        self.forms.canonical.insert(g, form);
        Ok(form)
    }
}
