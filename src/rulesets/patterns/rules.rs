//! One variant of a book, on boards of any shape.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::book::{Board, Book};
use super::matcher::Matcher;
use super::rewrite::Rewrite;
use super::shortcuts::{Splitting, symmetries};
use crate::game::{ByPlayer, ParseError, Player};
use crate::rulesets::kit::Ruleset;
use crate::rulesets::kit::grid::Grid;
use crate::rulesets::kit::letters::{Alphabet, BoardShape, MOST_CELLS, count_words};
use crate::rulesets::kit::settings::Settings;
use crate::rulesets::kit::symmetry::Symmetry;

pub struct Rules {
    pub book: Arc<Book>,
    /// The shape of the grids that are numbered.
    shape: BoardShape,
    pub rewrites: ByPlayer<Vec<Rewrite>>,
    pub matchers: ByPlayer<Matcher>,
    pub splitting: Option<Splitting>,
    pub symmetries: Vec<Symmetry>,
}

impl Rules {
    pub fn new(book: &Arc<Book>, variant: &Settings) -> Result<Rules, String> {
        let shape = BoardShape::of(variant)?;
        let rewrites = ByPlayer::new(|player| book.rewrites(player, variant));
        let splitting = Splitting::of(book, &rewrites);
        let blank = splitting.as_ref().map(|splitting| splitting.blank);
        Ok(Rules {
            book: book.clone(),
            shape,
            matchers: ByPlayer::new(|player| Matcher::new(&rewrites[player])),
            symmetries: symmetries(book, &rewrites, blank),
            splitting,
            rewrites,
        })
    }

    pub fn alphabet(&self) -> Alphabet<'_> {
        Alphabet(&self.book.letters)
    }

    /// That of the numbered positions of a size.
    pub fn shape(&self, size: u32) -> BoardShape {
        match self.book.board {
            Board::Strip => BoardShape::row(size as u8),
            Board::Grid => self.shape,
        }
    }
}

impl Ruleset for Rules {
    type Position = Grid;

    fn moves(&self, from: &Grid, player: Player, visit: &mut impl FnMut(Grid)) {
        self.matchers[player].moves(&from.cells, &from.geometry(), &mut |cells| {
            visit(from.with_cells(cells));
        });
    }

    fn parse(&self, text: &str) -> Result<Grid, ParseError> {
        self.book.read_position(text)
    }

    fn print(&self, board: &Grid, text: &mut String) {
        board.print(&self.alphabet(), text);
    }

    fn size(&self, board: &Grid) -> u32 {
        board.shape.cells()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(self.book.start.len(), size)
    }

    fn nth(&self, size: u32, ordinal: u64) -> Grid {
        Grid::nth(self.shape(size), &self.book.start, ordinal)
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        match self.book.board {
            Board::Strip => Some(1..=MOST_CELLS as u32),
            Board::Grid => self.shape.sizes(),
        }
    }

    fn split(&self, board: &Grid, visit: &mut impl FnMut(Grid)) {
        match &self.splitting {
            Some(splitting) => board.split(splitting.blank, &splitting.axes, visit),
            None => visit(*board),
        }
    }

    fn standard(&self, component: &Grid) -> (Grid, bool) {
        let cropped = match &self.splitting {
            Some(splitting) => component.cropped(splitting.blank),
            None => *component,
        };
        cropped.least_image(&self.symmetries)
    }

    fn dimensions(&self, board: &Grid) -> Vec<(&'static str, i64)> {
        match self.book.board {
            Board::Strip => Vec::new(),
            Board::Grid => board.shape.dimensions(),
        }
    }
}
