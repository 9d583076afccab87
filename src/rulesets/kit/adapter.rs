//! Makes each [`Ruleset`] an [`AnyRuleset`], whose positions are sums of the ruleset's own.

use std::any::TypeId;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use smallvec::smallvec;

use super::{
    AnyRuleset, AnySolver, AtPosition, Numbering, Position, Ruleset, Solution, Solver, Span, Sweep,
    SweepVisitor, Terms,
};
use crate::game::{Calculator, Engine, Form, ParseError, Player, Value};

const MOST_TERMS: usize = 100;

/// What a position must be to cross between threads behind a pointer.
pub trait Shareable: Send + Sync + 'static {}
impl<T: Send + Sync + 'static> Shareable for T {}

/// The sum of some of a ruleset's own positions.
pub fn sum_of<R: Ruleset<Position: Shareable>>(ruleset: &R, terms: Terms<R::Position>) -> Position {
    let mut text = String::new();
    for (place, term) in terms.iter().enumerate() {
        if place > 0 {
            text.push_str(" + ");
        }
        ruleset.print(term, &mut text);
    }
    let size = terms.iter().map(|term| i64::from(ruleset.size(term))).sum();
    let dimensions = terms
        .first()
        .map_or(Vec::new(), |term| ruleset.dimensions(term));
    let mut position = Position::new(terms, text, size);
    let is_single = !position.is_sum();
    position.dimensions = dimensions
        .into_iter()
        .map(|(key, length)| (key, is_single.then_some(length)))
        .collect();
    position
}

/// Reads positions joined by `+`. A ruleset that reads the whole text has its own idea of a sum,
/// which stands.
fn parse_terms<R: Ruleset>(ruleset: &R, text: &str) -> Result<Terms<R::Position>, ParseError> {
    let whole = ruleset.parse(text);
    if whole.is_ok() || !text.contains('+') {
        return whole.map(|position| smallvec![position]);
    }
    let mut terms = Terms::new();
    let mut start = 0;
    for term in text.split('+') {
        if terms.len() == MOST_TERMS {
            return Err(ParseError::new(
                text,
                start,
                format!("the sum has more terms than the limit of {MOST_TERMS}"),
            ));
        }
        let indent = term.chars().take_while(|c| c.is_whitespace()).count();
        let in_whole_text =
            |error: ParseError| ParseError::new(text, start + indent + error.at(), error.cause());
        terms.push(ruleset.parse(term.trim()).map_err(in_whole_text)?);
        start += term.chars().count() + 1;
    }
    Ok(terms)
}

impl<R: Ruleset<Position: Shareable>> AnyRuleset for R {
    fn term_type() -> TypeId {
        TypeId::of::<R::Position>()
    }

    fn read(&self, _: &mut Engine, text: &str) -> Result<Position> {
        Ok(sum_of(self, parse_terms(self, text)?))
    }

    fn solver(&self) -> Box<dyn AnySolver + '_> {
        Box::new(Solver::new(self))
    }

    fn numbering(&self) -> Option<&dyn Numbering> {
        self.sizes().map(|_| self as &dyn Numbering)
    }

    fn draw(&self, position: &Position) -> Option<String> {
        let drawings: Vec<String> = position
            .terms()
            .iter()
            .map(|term| Ruleset::draw(self, term))
            .collect();
        Some(drawings.join("\n  plus\n"))
    }
}

impl<R: Ruleset<Position: Shareable>> Numbering for R {
    fn size_range(&self) -> RangeInclusive<u32> {
        self.sizes()
            .expect("a ruleset with no sizes gives no numbering")
    }

    fn count_of(&self, size: u32) -> Result<u128> {
        Ok(self.count(size))
    }

    fn position(&self, size: u32, ordinal: u64) -> Position {
        let mut position = sum_of(self, smallvec![self.nth(size, ordinal)]);
        // They are those of the variant.
        position.dimensions = Vec::new();
        position
    }

    fn family_sizes(&self, size: u32) -> Vec<u64> {
        self.families(size)
    }
}

impl<R: Ruleset<Position: Shareable>> AnySolver for Solver<'_, R> {
    fn value(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        let mut sum = Value::ZERO;
        for term in position.terms() {
            let value = Solver::value(self, engine, term);
            sum = engine.add(sum, self.explained(value)?)?;
        }
        Ok(sum)
    }

    fn form(&mut self, engine: &mut Engine, position: &Position) -> Result<Form> {
        let mut sum = Form::ZERO;
        for term in position.terms() {
            let form = Solver::form(self, engine, term);
            sum = engine.side_by_side(sum, self.explained(form)?)?;
        }
        Ok(sum)
    }

    fn moves(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        player: Player,
    ) -> Result<Vec<Position>> {
        let ruleset = self.ruleset();
        let terms: &[R::Position] = position.terms();
        let mut moves = Vec::new();
        for (place, term) in terms.iter().enumerate() {
            ruleset.moves(term, player, &mut |next| {
                let mut after = Terms::from(terms);
                after[place] = next;
                moves.push(sum_of(ruleset, after));
            });
        }
        engine.spend(moves.len())?;
        Ok(moves)
    }

    fn sweep(
        &mut self,
        calculator: &mut Calculator,
        sweep: Sweep<'_>,
        visit: SweepVisitor<'_>,
    ) -> Option<Result<()>> {
        let Sweep {
            size,
            span,
            with_trees,
        } = sweep;
        let ruleset = self.ruleset();
        let mut text = String::new();
        let mut solve = |(ordinal, position): (u64, R::Position)| -> Result<()> {
            text.clear();
            ruleset.print(&position, &mut text);
            let value = Solver::value(self, &mut calculator.engine, &position);
            let value = self.explained(value)?;
            let tree = with_trees.then(|| Solver::form(self, &mut calculator.engine, &position));
            let tree = self.explained(tree.transpose())?;
            visit(
                calculator,
                ordinal,
                &text,
                &Solution::Valued { value, tree },
            )
        };
        let swept = match span.clone() {
            Span::Ordinals(ordinals) => ordinals
                .map(|ordinal| (ordinal, ruleset.nth(size, ordinal)))
                .try_for_each(solve),
            Span::Families(mut families) => {
                families.try_for_each(|index| ruleset.family(size, index).try_for_each(&mut solve))
            }
        };
        Some(swept.context(AtPosition(text)))
    }

    fn positions_solved(&self) -> u64 {
        self.components_solved
    }
}
