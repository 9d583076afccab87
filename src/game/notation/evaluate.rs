//! From a written game to its value or its tree.

use super::Expression;
use crate::game::value::Atom;
use crate::game::{Compound, Engine, Form, Result, Value, deeper};

impl Engine {
    pub(super) fn evaluate(&mut self, written: &Expression) -> Result<Value> {
        deeper(|| match written {
            Expression::Atom(atom) => self.atom(*atom),
            Expression::Braces(sides) => {
                let [left, right] = &sides.0;
                let (left, right) = (self.each(left, Engine::evaluate)?, self.each(right, Engine::evaluate)?);
                self.value_from_options(&left, &right)
            }
            Expression::Switch(options) => {
                let left = self.each(options, Engine::evaluate)?;
                let right = self.each(&left, |engine, &option| engine.negative(option))?;
                self.value_from_options(&left, &right)
            }
            Expression::Tiny(size) => {
                let size = self.evaluate(size)?;
                let threat = self.negative(size)?;
                let reply = self.value_from_options(&[Value::ZERO], &[threat])?;
                self.value_from_options(&[Value::ZERO], &[reply])
            }
            &Expression::UpPower { n, summed } => self.up_power(n, summed),
            Expression::Negative(game) => self.evaluate(game).and_then(|game| self.negative(game)),
            Expression::Sum(terms) | Expression::Symbol(terms) => {
                terms.iter().try_fold(Value::ZERO, |sum, term| self.evaluate(term).and_then(|term| self.add(sum, term)))
            }
            Expression::Ordinal(_) => self.spell_out(written).and_then(|form| self.value_of(form)),
        })
    }

    pub(super) fn spell_out(&mut self, written: &Expression) -> Result<Form> {
        deeper(|| match written {
            Expression::Braces(sides) => {
                let [left, right] = &sides.0;
                let (left, right) = (self.each(left, Engine::spell_out)?, self.each(right, Engine::spell_out)?);
                self.form_from_options(&left, &right)
            }
            Expression::Switch(options) => {
                let left = self.each(options, Engine::spell_out)?;
                let right = self.each(&left, |engine, &option| engine.conjugate(option))?;
                self.form_from_options(&left, &right)
            }
            Expression::Negative(game) => self.spell_out(game).and_then(|game| self.conjugate(game)),
            Expression::Sum(terms) => self.fold_forms(Compound::Disjunctive, terms),
            Expression::Ordinal(terms) => self.fold_forms(Compound::Ordinal, terms),
            _ => self.evaluate(written).and_then(|value| self.form_of(value)),
        })
    }

    fn each<T, U>(&mut self, items: &[T], convert: fn(&mut Engine, &T) -> Result<U>) -> Result<Vec<U>> {
        items.iter().map(|item| convert(self, item)).collect()
    }

    fn fold_forms(&mut self, rule: Compound, terms: &[Expression]) -> Result<Form> {
        terms
            .iter()
            .try_fold(Form::ZERO, |sum, term| self.spell_out(term).and_then(|term| self.compound(rule, sum, term)))
    }

    /// `↑[n] = {↑[n−1] | *}` is the sum of the first `n` powers of up.
    fn up_power(&mut self, n: u32, summed: bool) -> Result<Value> {
        let star = self.atom(Atom::small(0, 1))?;
        let (mut before, mut sum) = (Value::ZERO, Value::ZERO);
        for _ in 0..n {
            (before, sum) = (sum, self.value_from_options(&[sum], &[star])?);
        }
        if summed { Ok(sum) } else { self.subtract(sum, before) }
    }
}
