//! Every position of some sizes, by size and then in the ruleset's own order.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::Result;

use super::{
    Label, Listed, Member, Numbers, Population, SizedBlockVisitor, Solving, Visitor,
    places_by_size, solve_one_by_one,
};
use crate::registration::Game;
use crate::solve::{Block, Sharing, Span};
use crate::store::Holds;

/// Beyond this size, a smaller population has half the size, and not one less.
const LARGEST_STEPPED: u32 = 256;

pub struct Numbered {
    game: Game,
    sizes: RangeInclusive<u32>,
}

impl Numbered {
    /// The game must have a numbering that covers the sizes.
    pub fn of(game: Game, sizes: RangeInclusive<u32>) -> Arc<dyn Population> {
        Arc::new(Numbered { game, sizes })
    }

    fn only_size(&self) -> Option<u32> {
        (self.sizes.start() == self.sizes.end()).then(|| *self.sizes.start())
    }

    fn ordinals_by_size(&self, places: Range<u64>) -> Result<Vec<(u32, Range<u64>)>> {
        let count = |size| self.game.rules.count_of(size);
        places_by_size(places, self.sizes.clone(), count)
    }

    /// What a span has of each size.
    fn spans(&self, span: &Span) -> Result<Vec<(u32, Span)>> {
        if let Some(size) = self.only_size() {
            return Ok(vec![(size, span.clone())]);
        }
        let ranges = self.ordinals_by_size(span.places())?.into_iter();
        Ok(ranges
            .map(|(size, it)| (size, Span::Ordinals(it)))
            .collect())
    }

    fn members_of_size(&self, size: u32, ordinals: Range<u64>) -> impl Iterator<Item = Member> {
        ordinals.filter_map(move |ordinal| {
            Some(Member {
                ordinal: Some(ordinal as i64),
                position: self.game.rules.position(size, ordinal)?,
                numbers: Numbers::new(),
            })
        })
    }
}

impl Population for Numbered {
    fn game(&self) -> &Game {
        &self.game
    }

    fn count(&self) -> Result<u128> {
        self.sizes.clone().try_fold(0u128, |total, size| {
            Ok(total.saturating_add(self.game.rules.count_of(size)?))
        })
    }

    fn members_at(&self, places: Range<u64>) -> Result<Vec<Member>> {
        let ranges = self.ordinals_by_size(places)?.into_iter();
        let members = ranges.flat_map(|(size, ordinals)| self.members_of_size(size, ordinals));
        Ok(members.collect())
    }

    fn fingerprint(&self) -> String {
        if self.has_gaps() { "legal" } else { "numbered" }.to_owned()
    }

    fn kind(&self) -> Option<&str> {
        self.game.ruleset.numbers_only.as_deref()
    }

    fn has_gaps(&self) -> bool {
        self.game.ruleset.numbers_illegal_positions
    }

    /// Numbered games in notation are canonical forms.
    fn holds(&self) -> Holds {
        if self.game.is_in_notation() {
            Holds::Values
        } else {
            Holds::Plain
        }
    }

    /// The next smaller board or size.
    fn smaller(&self) -> Option<Arc<dyn Population>> {
        if let Some(game) = self.game.on_smaller_board() {
            let sizes = game.rules.numbered_sizes()?;
            return Some(Numbered::of(game, sizes));
        }
        if *self.sizes.end() > LARGEST_STEPPED {
            return self.of_sizes(self.sizes.start() / 2..=self.sizes.end() / 2);
        }
        let last = self.sizes.end().checked_sub(1)?;
        if !self.game.rules.numbered_sizes()?.contains(&last) {
            return None;
        }
        // Each day has so many more values than the last that it says nothing of the next.
        if self.game.is_in_notation() {
            let members = self.members().ok()?.into_iter();
            return Listed::of(self.game.clone(), members.map(|it| it.position)).smaller();
        }
        self.of_sizes(last.min(*self.sizes.start())..=last)
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(self.sizes.clone())
    }

    fn of_sizes(&self, sizes: RangeInclusive<u32>) -> Option<Arc<dyn Population>> {
        Some(Numbered::of(self.game.clone(), sizes))
    }

    fn family_sizes(&self) -> Vec<u64> {
        self.only_size()
            .map_or(Vec::new(), |size| self.game.rules.family_sizes(size))
    }

    fn sharing(&self) -> Sharing {
        self.game.rules.sharing_at(*self.sizes.end())
    }

    fn has_sizes_that_go_together(&self) -> bool {
        self.sharing() == Sharing::AllSizes
    }

    fn solve_blocks(
        &self,
        span: &Span,
        solving: Solving<'_, '_>,
        visit: SizedBlockVisitor<'_>,
    ) -> Option<Result<()>> {
        let size = self.only_size()?;
        let sweep = solving.sweep(size, span);
        let visit = &mut |calculator: &mut _, block: &Block<'_>| visit(calculator, size, block);
        solving
            .solver
            .sweep_blocks(solving.calculator, &sweep, visit)
    }

    fn solve_each(
        &self,
        span: &Span,
        mut solving: Solving<'_, '_>,
        visit: Visitor<'_>,
    ) -> Result<()> {
        if solving.calculator.is_textbook() {
            return solve_one_by_one(&self.members_at(span.places())?, &mut solving, visit);
        }
        for (size, span) in self.spans(span)? {
            let sweep = solving.sweep(size, &span);
            let swept = solving.solver.sweep(
                solving.calculator,
                sweep,
                &mut |calculator, ordinal, text, solution| {
                    let label = Label::numbered(size, ordinal as i64, text);
                    visit(calculator, &label, solution)
                },
            );
            match (swept, span) {
                (Some(swept), _) => swept?,
                (None, Span::Ordinals(ordinals)) => {
                    let members = Vec::from_iter(self.members_of_size(size, ordinals));
                    solve_one_by_one(&members, &mut solving, visit)?;
                }
                (None, Span::Families(_)) => unreachable!("a game with families can be swept"),
            }
        }
        Ok(())
    }
}
