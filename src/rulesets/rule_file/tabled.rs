//! A book's game in a table of all the boards of one size.

use std::ops::Range;
use std::sync::Arc;

use crate::boards::grid::Cells;
use crate::boards::invariants::Tally;
use crate::boards::patterns::{PlacedMoves, Rules, invariants};
use crate::boards::shape::BoardShape;
use crate::game::Player;
use crate::solve::table::{BoardRules, Families, TableGame, TableLayout};

/// What is derived for one size.
pub struct Tabled {
    pub layout: Arc<TableLayout>,
    pub families: Families,
    moves: PlacedMoves,
}

impl Tabled {
    pub fn of(rules: &Rules, shape: BoardShape) -> Option<Tabled> {
        let board = BoardRules {
            shape,
            letters: &rules.book.letters,
            start: &rules.book.start,
            written: &rules.written(),
            splitting: rules.splitting.as_ref(),
            symmetries: &rules.symmetries,
        };
        let layout = TableLayout::of(&board, || invariants(rules, shape))?;
        Some(Tabled {
            families: Families::of(&layout, shape, &rules.symmetries),
            moves: PlacedMoves::new(&rules.rewrites, shape),
            layout,
        })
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
