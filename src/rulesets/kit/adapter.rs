//! Makes each [`Ruleset`] that has a [`Tuning`] an [`AnyRuleset`], whose positions are sums of the ruleset's own.

use std::any::TypeId;
use std::ops::RangeInclusive;

use anyhow::Result;
use smallvec::smallvec;

use super::symmetry::Isometry;
use super::tuned_solver::TunedSolver;
use super::{AnyRuleset, AnySolver, Numbering, Picture, Position, Ruleset, Sharing, Terms, Tuning};
use crate::game::{Engine, ParseError};

const MOST_TERMS: usize = 100;

/// The sum of some of a ruleset's own positions.
pub fn sum_of<R: Tuning>(ruleset: &R, terms: Terms<R::Position>) -> Position {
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
pub fn parse_terms<Term>(
    text: &str,
    parse: impl Fn(&str) -> Result<Term, ParseError>,
) -> Result<Terms<Term>, ParseError> {
    let whole = parse(text);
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
        terms.push(parse(term.trim()).map_err(in_whole_text)?);
        start += term.chars().count() + 1;
    }
    Ok(terms)
}

impl<R: Tuning> AnyRuleset for R {
    fn term_type() -> TypeId {
        TypeId::of::<R::Position>()
    }

    fn read(&self, _: &mut Engine, text: &str) -> Result<Position> {
        Ok(sum_of(self, parse_terms(text, |term| self.parse(term))?))
    }

    fn solver(&self) -> Box<dyn AnySolver + '_> {
        Box::new(TunedSolver::new(self))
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

    fn pictures(&self, position: &Position) -> Vec<Picture> {
        let terms = position.terms().iter();
        terms.flat_map(|term| self.pictures_of(term)).collect()
    }

    fn negates_regions(&self, isometry: Isometry) -> Option<bool> {
        Tuning::negates_regions(self, isometry)
    }
}

impl<R: Tuning> Numbering for R {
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

    fn is_legal_at(&self, size: u32, ordinal: u64) -> bool {
        self.is_legal(&self.nth(size, ordinal))
    }

    fn family_sizes(&self, size: u32) -> Vec<u64> {
        self.families(size)
    }

    fn sharing_at(&self, size: u32) -> Sharing {
        self.sharing(size)
    }
}
