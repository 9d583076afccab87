//! One variant of a book, on boards of any shape.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::book::{Board, Book, Move, Step};
use super::matcher::Matcher;
use super::pattern::Pattern;
use super::rewrite::Rewrite;
use super::shortcuts::{splitting, symmetries};
use super::tabled::Tabled;
use crate::game::{ByPlayer, ParseError, Player};
use crate::rulesets::kit::grid::Grid;
use crate::rulesets::kit::letters::{Alphabet, BoardShape, MOST_CELLS, count_words};
use crate::rulesets::kit::settings::Settings;
use crate::rulesets::kit::symmetry::{Isometry, SAME_LETTERS, Symmetry, as_standard};
use crate::rulesets::kit::{Ruleset, Sharing, Sign, Sweeper, Tuning};
use crate::rulesets::table::{self, Splitting};

pub struct Rules {
    pub book: Arc<Book>,
    /// The shape of the grids that are numbered.
    shape: BoardShape,
    pub rewrites: ByPlayer<Vec<Rewrite>>,
    pub matchers: ByPlayer<Matcher>,
    pub splitting: Option<Splitting>,
    pub symmetries: Vec<Symmetry>,
    is_impartial: bool,
    is_all_small: bool,
    always_ends: bool,
    /// By size.
    tabled: Vec<OnceLock<Option<Tabled>>>,
}

/// What some rewrites match, whatever they then do.
fn matched(rewrites: &[Rewrite]) -> BTreeSet<impl Ord + use<>> {
    let tests = |rewrite: &Rewrite| {
        let letters = Vec::from_iter(rewrite.cells.iter().map(|cell| cell.0));
        (
            rewrite.axis,
            rewrite.starts_at_edge,
            rewrite.ends_at_edge,
            letters,
        )
    };
    rewrites.iter().map(tests).collect()
}

impl Rules {
    pub fn new(book: &Arc<Book>, variant: &Settings) -> Result<Rules, String> {
        Rules::with_symmetries(book, variant, None)
    }

    /// The symmetries take most of the time to derive, and are the same on every shape of board.
    pub(super) fn with_symmetries(
        book: &Arc<Book>,
        variant: &Settings,
        known: Option<Vec<Symmetry>>,
    ) -> Result<Rules, String> {
        let shape = BoardShape::of(variant)?;
        let rewrites = ByPlayer::new(|player| book.rewrites(player, variant));
        let splitting = splitting(book, &rewrites);
        let blank = splitting.as_ref().map(|splitting| splitting.blank);
        let always_grows = |letter| rewrites.0.iter().flatten().all(|it| it.adds_to(letter));
        Ok(Rules {
            always_ends: (0..book.letters.len() as u8).any(always_grows),
            book: book.clone(),
            shape,
            matchers: ByPlayer::new(|player| Matcher::new(&rewrites[player])),
            symmetries: known.unwrap_or_else(|| symmetries(book, &rewrites, blank)),
            is_impartial: rewrites[Player::Left] == rewrites[Player::Right],
            is_all_small: matched(&rewrites[Player::Left]) == matched(&rewrites[Player::Right]),
            splitting,
            rewrites,
            tabled: (0..=MOST_CELLS).map(|_| OnceLock::new()).collect(),
        })
    }

    /// The rules of a built-in game, which lets a table solve it. Each pattern lies along each of
    /// its player's steps.
    pub fn built_in(alphabet: &Alphabet<'_>, moves: ByPlayer<(&[&str], &[Step])>) -> Rules {
        let moves = ByPlayer(moves.0.map(|(patterns, steps)| {
            Vec::from_iter(patterns.iter().map(|text| Move {
                pattern: Pattern::read(text, alphabet).expect("a built-in pattern is valid"),
                steps: steps.to_vec(),
                conditions: Vec::new(),
                neighbours: SAME_LETTERS,
            }))
        }));
        let book = Book {
            board: Board::Grid,
            letters: alphabet.0.to_owned(),
            start: (0..alphabet.0.len() as u8).collect(),
            switches: Vec::new(),
            moves,
        };
        Rules::new(&Arc::new(book), &Settings::defaults(&[])).expect("no shape is named")
    }

    fn tabled(&self, size: u32) -> Option<&Tabled> {
        let derive = || Tabled::of(self, self.shape(size));
        self.tabled[size as usize].get_or_init(derive).as_ref()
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
        as_standard(self.oriented(component))
    }

    /// A single family could not be shared out, and counts as none. Only a table lists a family.
    fn families(&self, size: u32) -> Vec<u64> {
        let sizes = self.tabled(size).map(|tabled| &tabled.families.sizes);
        let several = sizes.filter(|sizes| sizes.len() > 1);
        several.cloned().unwrap_or_default()
    }

    fn dimensions(&self, board: &Grid) -> Vec<(&'static str, i64)> {
        match self.book.board {
            Board::Strip => Vec::new(),
            Board::Grid => board.shape.dimensions(),
        }
    }
}

impl Tuning for Rules {
    fn table(&self, size: u32) -> Option<Box<dyn Sweeper + '_>> {
        self.tabled(size).map(Tabled::table)
    }

    /// Unless boards split, one family is of no use to another.
    fn sharing(&self, size: u32) -> Sharing {
        if self.splitting.is_none() && !self.families(size).is_empty() {
            return Sharing::None;
        }
        table::sharing(self.book.letters.len(), size)
    }

    fn always_ends(&self) -> bool {
        self.always_ends
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn is_all_small(&self) -> bool {
        self.is_all_small
    }

    fn oriented(&self, component: &Grid) -> (Grid, Sign) {
        let cropped = match &self.splitting {
            Some(splitting) => component.cropped(splitting.blank),
            None => *component,
        };
        cropped.least_image(&self.symmetries)
    }

    fn bulk(&self, component: &Grid) -> u32 {
        let blank = self.splitting.as_ref().map(|splitting| splitting.blank);
        component.shape.cells() - blank.map_or(0, |blank| component.count(blank))
    }

    fn negates_regions(&self, isometry: Isometry) -> Option<bool> {
        let letters = ['.', '#'].map(|letter| self.alphabet().digit(letter));
        let of_regions = self.symmetries.iter().filter(|symmetry| {
            let is_fixed = |letter: usize| usize::from(symmetry.letters[letter]) == letter;
            symmetry.isometry == isometry && letters.into_iter().flatten().all(is_fixed)
        });
        of_regions.map(|symmetry| symmetry.negates).min()
    }
}
