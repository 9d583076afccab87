//! Guessing where a further generator goes in a quotient that is already known.
//!
//! A guess is cheap and proves nothing. None is used until the checker has accepted it.

use super::generators::{GeneratorOptions, GeneratorSum};
use crate::game::{Budget, ByPlayer, Outcome, Player, Result};

/// A commutative monoid whose elements have outcomes. Its identity is the default element.
pub trait Model {
    type Element: Copy + Default + Ord;

    fn add(&self, a: Self::Element, b: Self::Element) -> Self::Element;
    fn outcome(&self, element: Self::Element) -> Outcome;
}

/// A game as a model sees it: its image, and those of its options.
#[derive(Clone, Default)]
pub struct Transition<Element> {
    pub image: Element,
    pub options: ByPlayer<Vec<Element>>,
}

fn distinct<Element: Ord>(elements: impl Iterator<Item = Element>) -> Vec<Element> {
    let mut elements: Vec<Element> = elements.collect();
    elements.sort_unstable();
    elements.dedup();
    elements
}

impl<Element: Copy + Default + Ord> Transition<Element> {
    /// That of a generator, given the images of those before it.
    pub fn of_generator(
        model: &impl Model<Element = Element>,
        image: Element,
        options: &GeneratorOptions,
        image_of: impl Fn(usize) -> Element,
    ) -> Self {
        let image_of_sum = |sum: &GeneratorSum| {
            let images = sum.iter().map(|&part| image_of(part));
            images.fold(Element::default(), |a, b| model.add(a, b))
        };
        Transition {
            image,
            options: ByPlayer::new(|player| distinct(options[player].iter().map(image_of_sum))),
        }
    }

    fn moves_beside(
        &self,
        model: &impl Model<Element = Element>,
        other: &Self,
        player: Player,
    ) -> impl Iterator<Item = Element> {
        let here = self.options[player].iter().map(|&it| (it, other.image));
        let there = other.options[player].iter().map(|&it| (it, self.image));
        here.chain(there).map(|(a, b)| model.add(a, b))
    }

    pub fn plus(&self, model: &impl Model<Element = Element>, other: &Self) -> Self {
        Transition {
            image: model.add(self.image, other.image),
            options: ByPlayer::new(|player| distinct(self.moves_beside(model, other, player))),
        }
    }

    /// The outcome of the sum of the two, if the model is right about all its options.
    pub fn outcome_beside(&self, model: &impl Model<Element = Element>, other: &Self) -> Outcome {
        Outcome::from_first_wins(ByPlayer::new(|player| {
            let is_winning = |option| !model.outcome(option).wins_moving_first(player.opponent());
            let mut moves = self.moves_beside(model, other, player).peekable();
            moves.peek().is_none() || moves.any(is_winning)
        }))
    }

    pub fn option_count(&self) -> usize {
        self.options.0.iter().map(Vec::len).sum()
    }

    /// This with the first image under which the model obeys the rule of play beside every
    /// context, and beside a second copy.
    pub fn with_fitting_image(
        mut self,
        budget: &mut Budget,
        model: &impl Model<Element = Element>,
        candidates: impl Iterator<Item = Element>,
        contexts: &[Self],
    ) -> Result<Option<Self>> {
        'candidates: for candidate in candidates {
            self.image = candidate;
            for context in contexts.iter().chain([&self]) {
                budget.spend(1 + (self.option_count() + context.option_count()) / 8)?;
                let claimed = model.outcome(model.add(candidate, context.image));
                if claimed != self.outcome_beside(model, context) {
                    continue 'candidates;
                }
            }
            return Ok(Some(self));
        }
        Ok(None)
    }
}
