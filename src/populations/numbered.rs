//! Every position of some sizes, by size and then in the ruleset's own order.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::Result;

use super::{
    Chunk, Label, Member, Numbers, Population, Solving, Visitor, places_by_size, solve_one_by_one,
};
use crate::rulesets::Game;
use crate::rulesets::kit::{Numbering, Sweep};
use crate::store::Holds;

pub struct Numbered {
    game: Game,
    sizes: RangeInclusive<u32>,
}

impl Numbered {
    /// The game must have a numbering that covers the sizes.
    pub fn of(game: Game, sizes: RangeInclusive<u32>) -> Arc<dyn Population> {
        Arc::new(Numbered { game, sizes })
    }

    fn numbering(&self) -> &dyn Numbering {
        self.game
            .rules
            .numbering()
            .expect("only a game with a numbering is numbered")
    }

    fn only_size(&self) -> Option<u32> {
        (self.sizes.start() == self.sizes.end()).then(|| *self.sizes.start())
    }
}

impl Population for Numbered {
    fn game(&self) -> &Game {
        &self.game
    }

    fn count(&self) -> Result<u128> {
        self.sizes.clone().try_fold(0u128, |total, size| {
            Ok(total.saturating_add(self.numbering().count_of(size)?))
        })
    }

    fn members_at(&self, places: Range<u64>) -> Result<Vec<Member>> {
        let numbering = self.numbering();
        let mut members = Vec::new();
        let count = |size| numbering.count_of(size);
        for (size, ordinals) in places_by_size(places, self.sizes.clone(), count)? {
            members.extend(ordinals.map(|ordinal| Member {
                ordinal: Some(ordinal as i64),
                position: numbering.position(size, ordinal),
                numbers: Numbers::new(),
            }));
        }
        Ok(members)
    }

    fn fingerprint(&self) -> String {
        format!("sizes {} to {}", self.sizes.start(), self.sizes.end())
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
            let sizes = game.rules.numbering()?.size_range();
            return Some(Numbered::of(game, sizes));
        }
        let last = self
            .sizes
            .end()
            .checked_sub(1)
            .filter(|last| self.numbering().size_range().contains(last))?;
        Some(Numbered::of(
            self.game.clone(),
            last.min(*self.sizes.start())..=last,
        ))
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(self.sizes.clone())
    }

    fn of_sizes(&self, sizes: RangeInclusive<u32>) -> Option<Arc<dyn Population>> {
        Some(Numbered::of(self.game.clone(), sizes))
    }

    fn family_sizes(&self) -> Vec<u64> {
        self.only_size()
            .map_or(Vec::new(), |size| self.numbering().family_sizes(size))
    }

    fn solve_each(
        &self,
        chunk: &Chunk,
        solving: Solving<'_, '_>,
        visit: Visitor<'_>,
    ) -> Result<()> {
        if let Some(size) = self
            .only_size()
            .filter(|_| !solving.calculator.is_textbook())
        {
            let sweep = Sweep {
                size,
                span: &chunk.span,
                with_trees: solving.with_trees,
            };
            let swept = solving.solver.sweep(
                solving.calculator,
                sweep,
                &mut |calculator, ordinal, text, solution| {
                    let label = Label {
                        size: size.into(),
                        ordinal: Some(ordinal as i64),
                        text,
                        dimensions: &[],
                        numbers: &[],
                    };
                    visit(calculator, &label, solution)?;
                    calculator.set_budget(solving.budget);
                    Ok(())
                },
            );
            if let Some(result) = swept {
                return result;
            }
        }
        solve_one_by_one(&self.members_at(chunk.places())?, solving, visit)
    }
}
