//! From a written game to its value or its tree.

use rustc_hash::FxHashMap;

use super::Expression;
use crate::game::form::Branches;
use crate::game::loopy::{Loopy, LoopyOutcome, LoopyState, LoopyValue, Piece, Sides};
use crate::game::{ByPlayer, Compound, Error, Form, Forms, Result, Value, Values, with_stack_room};

pub struct Interpreter<'a> {
    pub values: &'a mut Values,
    pub forms: &'a mut Forms,
    pub(in crate::game) loopy_state: &'a mut LoopyState,
    /// The game in each slot of a formula.
    pub slots: &'a [LoopyValue],
}

impl Interpreter<'_> {
    fn loopy(&mut self) -> Loopy<'_> {
        Loopy {
            state: self.loopy_state,
            values: self.values,
        }
    }

    pub fn evaluate(&mut self, written: &Expression) -> Result<LoopyValue> {
        with_stack_room(|| match written {
            Expression::Atom(atom) => Ok(self.values.atom(*atom)?.into()),
            Expression::Slot(place) => Ok(self.slots[*place]),
            Expression::Braces(ByPlayer([left, right])) if !is_on_a_loop(written) => {
                let left = self.evaluate_each(left)?;
                let right = self.evaluate_each(right)?;
                self.loopy().value_from_options(ByPlayer([&left, &right]))
            }
            Expression::Braces(_) | Expression::Labelled(..) => {
                let piece = self.piece(written)?;
                self.loopy().sides_of_first(&piece)?.value()
            }
            Expression::Back(_) | Expression::Pass => unreachable!("it is read only as an option"),
            Expression::Named(name) => Ok(self.loopy().named(*name)?.into()),
            Expression::Sided(sides) => {
                let onside = self.evaluate(&sides[0])?;
                let offside = self.evaluate(&sides[1])?;
                self.loopy().sided(onside, offside)
            }
            Expression::Switch(options) => {
                let left = self.evaluate_each(options)?;
                let right = left.iter().map(|&option| self.loopy().negative(option));
                let right = right.collect::<Result<Vec<_>>>()?;
                self.loopy().value_from_options(ByPlayer([&left, &right]))
            }
            Expression::Tiny(size) => {
                let size = self.evaluate(size)?;
                let mut loopy = self.loopy();
                let zero = &[Value::ZERO.into()];
                let threat = loopy.negative(size)?;
                let reply = loopy.value_from_options(ByPlayer([zero, &[threat]]))?;
                loopy.value_from_options(ByPlayer([zero, &[reply]]))
            }
            &Expression::UpPower { n, summed } => Ok(self.up_power(n, summed)?.into()),
            Expression::Negative(game) => {
                let game = self.evaluate(game)?;
                self.loopy().negative(game)
            }
            Expression::Sum(terms) | Expression::Symbol(terms) => {
                let mut terms = self.evaluate_each(terms)?.into_iter();
                terms.try_fold(Value::ZERO.into(), |sum, term| self.loopy().add(sum, term))
            }
            Expression::Ordinal(_) => {
                let form = self.spell_out(written)?;
                Ok(self.forms.value_of(self.values, form)?.into())
            }
        })
    }

    /// Braces have an outcome even if a side of them is not found.
    pub fn solve(&mut self, written: &Expression) -> Result<(LoopyOutcome, Sides)> {
        if is_on_a_loop(written) {
            let piece = self.piece(written)?;
            let mut loopy = self.loopy();
            return Ok((
                loopy.outcome_of_first(&piece)?,
                loopy.sides_of_first(&piece)?,
            ));
        }
        let value = self.evaluate(written)?;
        Ok((self.loopy().outcome(value), value.into()))
    }

    fn evaluate_each(&mut self, games: &[Expression]) -> Result<Vec<LoopyValue>> {
        games.iter().map(|game| self.evaluate(game)).collect()
    }

    /// It has a node for some braces, and for all braces that are options within them.
    fn piece(&mut self, braces: &Expression) -> Result<Piece<LoopyValue>> {
        let mut nodes = vec![braces];
        let mut labelled = FxHashMap::default();
        let (piece, _) = Piece::explore([0], |node, player, moves| {
            if let Expression::Labelled(label, inside) = nodes[node] {
                labelled.insert(label, node);
                nodes[node] = inside;
            }
            let Expression::Braces(options) = nodes[node] else {
                unreachable!("only braces are nodes")
            };
            for option in &options[player] {
                match option {
                    Expression::Pass => moves.inner.push(node),
                    Expression::Back(label) => moves.inner.push(labelled[label]),
                    Expression::Braces(_) | Expression::Labelled(..) => {
                        moves.inner.push(nodes.len());
                        nodes.push(option);
                    }
                    _ => moves.exits.push(self.evaluate(option)?),
                }
            }
            Ok(())
        })?;
        Ok(piece)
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
            Expression::Labelled(..) | Expression::Pass => Err(Error::NotShort),
            _ => {
                let value = self.evaluate(written)?.short()?;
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

/// Whether these are braces that a move may lead back to.
fn is_on_a_loop(written: &Expression) -> bool {
    match written {
        Expression::Braces(sides) => {
            let mut options = sides.0.iter().flatten();
            options.any(|option| matches!(option, Expression::Pass))
        }
        _ => matches!(written, Expression::Labelled(..)),
    }
}
