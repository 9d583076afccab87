//! From a written game to its value or its tree.

use super::Expression;
use crate::game::{ByPlayer, Compound, Form, Forms, Result, Value, Values, with_stack_room};

pub struct Interpreter<'a> {
    pub values: &'a mut Values,
    pub forms: &'a mut Forms,
    /// The game in each slot of a formula.
    pub slots: &'a [Value],
}

impl Interpreter<'_> {
    pub fn evaluate(&mut self, written: &Expression) -> Result<Value> {
        let each = |this: &mut Self, games: &[Expression]| -> Result<Vec<Value>> {
            games.iter().map(|game| this.evaluate(game)).collect()
        };
        with_stack_room(|| match written {
            Expression::Atom(atom) => self.values.atom(*atom),
            Expression::Slot(place) => Ok(self.slots[*place]),
            Expression::Braces(sides) => {
                let left = each(self, &sides.0[0])?;
                let right = each(self, &sides.0[1])?;
                self.values.value_from_options(&left, &right)
            }
            Expression::Switch(options) => {
                let left = each(self, options)?;
                let right = left
                    .iter()
                    .map(|&option| self.values.negative(option))
                    .collect::<Result<Vec<_>>>()?;
                self.values.value_from_options(&left, &right)
            }
            Expression::Tiny(size) => {
                let size = self.evaluate(size)?;
                let threat = self.values.negative(size)?;
                let reply = self.values.value_from_options(&[Value::ZERO], &[threat])?;
                self.values.value_from_options(&[Value::ZERO], &[reply])
            }
            &Expression::UpPower { n, summed } => self.up_power(n, summed),
            Expression::Negative(game) => self
                .evaluate(game)
                .and_then(|game| self.values.negative(game)),
            Expression::Sum(terms) | Expression::Symbol(terms) => each(self, terms)?
                .into_iter()
                .try_fold(Value::ZERO, |sum, term| self.values.add(sum, term)),
            Expression::Ordinal(_) => self
                .spell_out(written)
                .and_then(|form| self.forms.value_of(self.values, form)),
        })
    }

    pub fn spell_out(&mut self, written: &Expression) -> Result<Form> {
        let each = |this: &mut Self, games: &[Expression]| -> Result<Vec<Form>> {
            games.iter().map(|game| this.spell_out(game)).collect()
        };
        let combined = |this: &mut Self, rule: Compound, terms: &[Expression]| {
            each(this, terms)?
                .into_iter()
                .try_fold(Form::ZERO, |sum, term| {
                    this.forms
                        .compound(&mut this.values.budget, rule, sum, term)
                })
        };
        with_stack_room(|| match written {
            Expression::Braces(sides) => {
                let left = each(self, &sides.0[0])?;
                let right = each(self, &sides.0[1])?;
                self.forms.tree(
                    &mut self.values.budget,
                    ByPlayer([left.into(), right.into()]),
                )
            }
            Expression::Switch(options) => {
                let left = each(self, options)?;
                let right = left
                    .iter()
                    .map(|&option| self.forms.conjugate(&mut self.values.budget, option))
                    .collect::<Result<Vec<_>>>()?;
                self.forms.tree(
                    &mut self.values.budget,
                    ByPlayer([left.into(), right.into()]),
                )
            }
            Expression::Negative(game) => self
                .spell_out(game)
                .and_then(|game| self.forms.conjugate(&mut self.values.budget, game)),
            Expression::Sum(terms) => combined(self, Compound::Disjunctive, terms),
            Expression::Ordinal(terms) => combined(self, Compound::Ordinal, terms),
            _ => self
                .evaluate(written)
                .and_then(|value| self.forms.form_of(self.values, value)),
        })
    }

    /// `↑[n] = {↑[n−1] | *}` is the sum of the first `n` powers of up.
    fn up_power(&mut self, n: u32, summed: bool) -> Result<Value> {
        let star = self.values.nimber(1)?;
        let mut before = Value::ZERO;
        let mut sum = Value::ZERO;
        for _ in 0..n {
            before = sum;
            sum = self.values.value_from_options(&[sum], &[star])?;
        }
        if summed {
            Ok(sum)
        } else {
            self.values.subtract(sum, before)
        }
    }
}
