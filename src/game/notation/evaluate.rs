//! From a written game to its value or its tree.

use super::Expression;
use crate::game::form::Branches;
use crate::game::{ByPlayer, Compound, Form, Forms, Result, Value, Values, with_stack_room};

pub struct Interpreter<'a> {
    pub values: &'a mut Values,
    pub forms: &'a mut Forms,
    /// The game in each slot of a formula.
    pub slots: &'a [Value],
}

impl Interpreter<'_> {
    pub fn evaluate(&mut self, written: &Expression) -> Result<Value> {
        with_stack_room(|| match written {
            Expression::Atom(atom) => self.values.atom(*atom),
            Expression::Slot(place) => Ok(self.slots[*place]),
            Expression::Braces(ByPlayer([left, right])) => {
                let left = self.evaluate_each(left)?;
                let right = self.evaluate_each(right)?;
                self.values.value_from_options(&left, &right)
            }
            Expression::Switch(options) => {
                let left = self.evaluate_each(options)?;
                let right = left.iter().map(|&option| self.values.negative(option));
                let right = right.collect::<Result<Vec<_>>>()?;
                self.values.value_from_options(&left, &right)
            }
            Expression::Tiny(size) => {
                let size = self.evaluate(size)?;
                let threat = self.values.negative(size)?;
                let reply = self.values.value_from_options(&[Value::ZERO], &[threat])?;
                self.values.value_from_options(&[Value::ZERO], &[reply])
            }
            &Expression::UpPower { n, summed } => self.up_power(n, summed),
            Expression::Negative(game) => {
                let game = self.evaluate(game)?;
                self.values.negative(game)
            }
            Expression::Sum(terms) | Expression::Symbol(terms) => {
                let mut terms = self.evaluate_each(terms)?.into_iter();
                terms.try_fold(Value::ZERO, |sum, term| self.values.add(sum, term))
            }
            Expression::Ordinal(_) => {
                let form = self.spell_out(written)?;
                self.forms.value_of(self.values, form)
            }
        })
    }

    fn evaluate_each(&mut self, games: &[Expression]) -> Result<Vec<Value>> {
        games.iter().map(|game| self.evaluate(game)).collect()
    }

    pub fn spell_out(&mut self, written: &Expression) -> Result<Form> {
        with_stack_room(|| match written {
            Expression::Braces(sides) => {
                let options = ByPlayer::try_new(|player| self.spell_out_each(&sides[player]))?;
                self.forms.tree(&mut self.values.budget, options)
            }
            Expression::Switch(options) => {
                let left = self.spell_out_each(options)?;
                let budget = &mut self.values.budget;
                let conjugate = |&option: &Form| self.forms.conjugate(budget, option);
                let right = left.iter().map(conjugate).collect::<Result<Branches>>()?;
                self.forms.tree(budget, ByPlayer([left, right]))
            }
            Expression::Negative(game) => {
                let game = self.spell_out(game)?;
                self.forms.conjugate(&mut self.values.budget, game)
            }
            Expression::Sum(terms) => self.combined(Compound::Disjunctive, terms),
            Expression::Ordinal(terms) => self.combined(Compound::Ordinal, terms),
            _ => {
                let value = self.evaluate(written)?;
                self.forms.form_of(self.values, value)
            }
        })
    }

    fn spell_out_each(&mut self, games: &[Expression]) -> Result<Branches> {
        games.iter().map(|game| self.spell_out(game)).collect()
    }

    fn combined(&mut self, rule: Compound, terms: &[Expression]) -> Result<Form> {
        let mut terms = self.spell_out_each(terms)?.into_iter();
        let budget = &mut self.values.budget;
        terms.try_fold(Form::ZERO, |sum, term| {
            self.forms.compound(budget, rule, sum, term)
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
