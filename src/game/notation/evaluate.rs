//! From a written game to its value or its tree.

use super::Expression;
use crate::game::value::Atom;
use crate::game::{Compound, Engine, Form, Result, Value, with_stack_room};

impl Engine {
    /// `slots` has the game in each slot of a formula.
    pub(super) fn evaluate(&mut self, written: &Expression, slots: &[Value]) -> Result<Value> {
        let each = |engine: &mut Engine, games: &[Expression]| -> Result<Vec<Value>> {
            games
                .iter()
                .map(|game| engine.evaluate(game, slots))
                .collect()
        };
        with_stack_room(|| match written {
            Expression::Atom(atom) => self.atom(*atom),
            Expression::Slot(place) => Ok(slots[*place]),
            Expression::Braces(sides) => {
                let left = each(self, &sides.0[0])?;
                let right = each(self, &sides.0[1])?;
                self.value_from_options(&left, &right)
            }
            Expression::Switch(options) => {
                let left = each(self, options)?;
                let right = left
                    .iter()
                    .map(|&option| self.negative(option))
                    .collect::<Result<Vec<_>>>()?;
                self.value_from_options(&left, &right)
            }
            Expression::Tiny(size) => {
                let size = self.evaluate(size, slots)?;
                let threat = self.negative(size)?;
                let reply = self.value_from_options(&[Value::ZERO], &[threat])?;
                self.value_from_options(&[Value::ZERO], &[reply])
            }
            &Expression::UpPower { n, summed } => self.up_power(n, summed),
            Expression::Negative(game) => self
                .evaluate(game, slots)
                .and_then(|game| self.negative(game)),
            Expression::Sum(terms) | Expression::Symbol(terms) => each(self, terms)?
                .into_iter()
                .try_fold(Value::ZERO, |sum, term| self.add(sum, term)),
            Expression::Ordinal(_) => self
                .spell_out(written, slots)
                .and_then(|form| self.value_of(form)),
        })
    }

    pub(super) fn spell_out(&mut self, written: &Expression, slots: &[Value]) -> Result<Form> {
        let each = |engine: &mut Engine, games: &[Expression]| -> Result<Vec<Form>> {
            games
                .iter()
                .map(|game| engine.spell_out(game, slots))
                .collect()
        };
        let combined = |engine: &mut Engine, rule: Compound, terms: &[Expression]| {
            each(engine, terms)?
                .into_iter()
                .try_fold(Form::ZERO, |sum, term| engine.compound(rule, sum, term))
        };
        with_stack_room(|| match written {
            Expression::Braces(sides) => {
                let left = each(self, &sides.0[0])?;
                let right = each(self, &sides.0[1])?;
                self.form_from_options(&left, &right)
            }
            Expression::Switch(options) => {
                let left = each(self, options)?;
                let right = left
                    .iter()
                    .map(|&option| self.conjugate(option))
                    .collect::<Result<Vec<_>>>()?;
                self.form_from_options(&left, &right)
            }
            Expression::Negative(game) => self
                .spell_out(game, slots)
                .and_then(|game| self.conjugate(game)),
            Expression::Sum(terms) => combined(self, Compound::Disjunctive, terms),
            Expression::Ordinal(terms) => combined(self, Compound::Ordinal, terms),
            _ => self
                .evaluate(written, slots)
                .and_then(|value| self.form_of(value)),
        })
    }

    /// `↑[n] = {↑[n−1] | *}` is the sum of the first `n` powers of up.
    fn up_power(&mut self, n: u32, summed: bool) -> Result<Value> {
        let star = self.atom(Atom::small(0, 1))?;
        let mut before = Value::ZERO;
        let mut sum = Value::ZERO;
        for _ in 0..n {
            before = sum;
            sum = self.value_from_options(&[sum], &[star])?;
        }
        if summed {
            Ok(sum)
        } else {
            self.subtract(sum, before)
        }
    }
}
