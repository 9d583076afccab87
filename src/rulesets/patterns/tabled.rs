//! A book's game in a table of all the boards of one size.

use std::ops::Range;
use std::sync::Arc;

use super::Rules;
use super::placed::PlacedMoves;
use super::rewrite::Effect;
use super::shortcuts::{Families, invariants};
use crate::game::Player;
use crate::rulesets::kit::Sweeper;
use crate::rulesets::kit::grid::{Cells, Letter};
use crate::rulesets::kit::letters::BoardShape;
use crate::rulesets::table::{BoardRules, Invariants, Layout, TableGame, Tally};

/// What is derived for one size.
pub struct Tabled {
    layout: Arc<Layout>,
    pub families: Families,
    moves: PlacedMoves,
}

impl Rules {
    /// As [`BoardRules::layout`] gives it.
    pub fn layout(
        &self,
        shape: BoardShape,
        invariants: impl FnOnce() -> Invariants,
    ) -> Option<Arc<Layout>> {
        let mut written = Vec::new();
        for rewrite in self.rewrites.0.iter().flatten() {
            for (_, effect) in &rewrite.cells {
                if let Effect::Write(letter) = *effect {
                    written.push(letter);
                }
            }
            let neighbours = (0..).zip(rewrite.neighbours);
            written.extend(
                neighbours
                    .filter(|it: &(Letter, _)| it.0 != it.1)
                    .map(|it| it.1),
            );
        }
        let rules = BoardRules {
            shape,
            letters: &self.book.letters,
            start: &self.book.start,
            written: &written,
            splitting: self.splitting.as_ref(),
            symmetries: &self.symmetries,
        };
        rules.layout(invariants)
    }

    /// The board must fit a table.
    pub fn placed_moves(&self, shape: BoardShape) -> PlacedMoves {
        PlacedMoves::new(&self.rewrites, shape)
    }
}

impl Tabled {
    pub fn of(rules: &Rules, shape: BoardShape) -> Option<Tabled> {
        let layout = rules.layout(shape, || invariants(rules, shape))?;
        Some(Tabled {
            families: Families::of(&layout, shape, &rules.symmetries),
            moves: rules.placed_moves(shape),
            layout,
        })
    }

    pub fn table(&self) -> Box<dyn Sweeper + '_> {
        self.layout.clone().table(self)
    }
}

impl TableGame for &Tabled {
    #[inline(always)]
    fn moves<const PLANES: usize>(
        &self,
        from: &Cells<u64>,
        player: Player,
        visit: impl FnMut(Cells<u64>),
    ) {
        self.moves.moves::<PLANES>(from, player, visit);
    }

    fn passes(&self, families: Range<usize>) -> Vec<Vec<Tally>> {
        vec![self.families.tallies(families)]
    }
}

/// A built-in game in a table, which lists a family as the game's own
/// [`family`](crate::Ruleset::family) does.
pub struct InFamilies<Totals, Renumber> {
    pub moves: PlacedMoves,
    /// For some families, the totals of the game's [one invariant](Invariants::one), in order.
    pub totals: Totals,
    /// As [`TableGame::ordinal`], if the game skips boards.
    pub renumber: Option<Renumber>,
}

impl<Totals, Renumber> TableGame for InFamilies<Totals, Renumber>
where
    Totals: Fn(Range<usize>) -> Vec<u32>,
    Renumber: Fn(u64, &Cells<u64>) -> u64,
{
    #[inline(always)]
    fn moves<const PLANES: usize>(
        &self,
        from: &Cells<u64>,
        player: Player,
        visit: impl FnMut(Cells<u64>),
    ) {
        self.moves.moves::<PLANES>(from, player, visit);
    }

    fn passes(&self, families: Range<usize>) -> Vec<Vec<Tally>> {
        let pass = |total| vec![Invariants::tally_of_one(total)];
        (self.totals)(families).into_iter().map(pass).collect()
    }

    #[inline(always)]
    fn skips_boards(&self) -> bool {
        self.renumber.is_some()
    }

    fn ordinal(&self, place: u64, cells: &Cells<u64>) -> u64 {
        self.renumber.as_ref().map_or(place, |it| it(place, cells))
    }
}
