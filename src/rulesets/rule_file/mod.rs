//! The game that a rule file describes.

mod tabled;

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::boards::bitboard::Bits;
use crate::boards::grid::Grid;
use crate::boards::long_rows::LongRows;
use crate::boards::patterns::{BoardKind, Book, Rules};
use crate::boards::shape::{BOARD_KEYS, BoardShape, MOST_CELLS};
use crate::boards::symmetry::{Isometry, Sign, as_standard};
use crate::boards::words::count_words;
use crate::game::{ParseError, Player};
use crate::registration::{Description, Registration, Spelling};
use crate::settings::{Key, Setting, Settings};
use crate::solve::{Ruleset, Sharing, Sweeper, table};
use tabled::Tabled;

pub fn registration(name: &str, about: &str, example: &str, book: Book) -> Registration {
    let switches = book.switches.iter().map(|switch| {
        Key::like(
            &switch.name,
            "A switch of the rule file.",
            Some(Setting::Flag(switch.default)),
        )
    });
    let (board_keys, spelling) = match book.board {
        BoardKind::Strip => (&[][..], Spelling::Letters),
        BoardKind::Grid if book.letters.contains('.') && book.letters.contains('#') => {
            (BOARD_KEYS, Spelling::BoardsWithHoles)
        }
        BoardKind::Grid => (BOARD_KEYS, Spelling::Letters),
    };
    let description = Description {
        name,
        about,
        example,
        keys: &Vec::from_iter(switches.chain(board_keys.iter().cloned())),
        spelling,
        revision: 1,
    };
    let definition = book.definition();
    let letters = Vec::from_iter(book.letters.chars());
    let start = String::from_iter(book.start.iter().map(|&it| letters[usize::from(it)]));
    let numbers_every_letter = book.start.len() == letters.len();
    let book = Arc::new(book);
    // Rules take long to derive, and are the same on every shape of board.
    let by_switches = Mutex::new(HashMap::new());
    let build = move |variant: &Settings| {
        let switches = Vec::from_iter(book.switches.iter().map(|it| variant.flag(&it.name)));
        let mut known = by_switches.lock().unwrap_or_else(PoisonError::into_inner);
        let derive = || Arc::new(Rules::new(&book, variant));
        Ok(RuleFile {
            shape: BoardShape::of(variant)?,
            rules: known.entry(switches).or_insert_with(derive).clone(),
            tabled: (0..=MOST_CELLS).map(|_| OnceLock::new()).collect(),
        })
    };
    let registration = Registration::new(description, build)
        .defined_by(definition)
        .with_letters(&start);
    match numbers_every_letter {
        true => registration,
        false => registration.numbering_only(&format!("positions of the letters \"{start}\"")),
    }
}

struct RuleFile {
    rules: Arc<Rules>,
    /// The shape of the grids that are numbered.
    shape: BoardShape,
    /// By size.
    tabled: Vec<OnceLock<Option<Tabled>>>,
}

impl RuleFile {
    fn tabled(&self, size: u32) -> Option<&Tabled> {
        let derive = || Tabled::of(&self.rules, self.shape(size));
        self.tabled[size as usize].get_or_init(derive).as_ref()
    }

    #[inline]
    fn moves_in<W: Bits>(&self, from: &Grid, player: Player, visit: &mut impl FnMut(Grid)) {
        let (cells, geometry) = from.in_words::<W>();
        self.rules.matchers[player].moves(&cells, &geometry, &mut |cells| {
            visit(from.with_cells(cells));
        });
    }

    /// That of the numbered positions of a size.
    fn shape(&self, size: u32) -> BoardShape {
        match self.rules.book.board {
            BoardKind::Strip => BoardShape::row(size as u8),
            BoardKind::Grid => self.shape,
        }
    }
}

impl Ruleset for RuleFile {
    type Position = Grid;

    fn moves(&self, from: &Grid, player: Player, visit: &mut impl FnMut(Grid)) {
        match from.shape.fits_64_bits() {
            true => self.moves_in::<u64>(from, player, visit),
            false => self.moves_in::<u128>(from, player, visit),
        }
    }

    fn parse(&self, text: &str) -> Result<Grid, ParseError> {
        self.rules.book.read_position(text)
    }

    fn print(&self, board: &Grid, text: &mut String) {
        board.print(&self.rules.alphabet(), text);
    }

    fn size(&self, board: &Grid) -> u32 {
        board.shape.cells()
    }

    fn count(&self, size: u32) -> u128 {
        count_words(self.rules.book.start.len(), size)
    }

    fn nth(&self, size: u32, ordinal: u64) -> Grid {
        Grid::nth(self.shape(size), &self.rules.book.start, ordinal)
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        match self.rules.book.board {
            BoardKind::Strip => Some(1..=MOST_CELLS as u32),
            BoardKind::Grid => self.shape.sizes(),
        }
    }

    fn split(&self, board: &Grid, visit: &mut impl FnMut(Grid)) {
        match &self.rules.splitting {
            Some(splitting) => board.split(splitting, visit),
            None => visit(*board),
        }
    }

    fn standard(&self, component: &Grid) -> (Grid, bool) {
        as_standard(self.oriented(component))
    }

    /// A single family could not be shared out, and counts as none.
    fn families(&self, size: u32) -> Vec<u64> {
        let sizes = self.tabled(size).map(|tabled| &tabled.families.sizes);
        let several = sizes.filter(|sizes| sizes.len() > 1);
        several.cloned().unwrap_or_default()
    }

    fn family(&self, size: u32, index: usize) -> impl Iterator<Item = (u64, Grid)> {
        let shape = self.shape(size);
        let boards = self
            .tabled(size)
            .map(|it| it.families.boards(&it.layout, index));
        boards.into_iter().flatten().map(move |(ordinal, cells)| {
            let cells = cells.widened();
            (ordinal, Grid { shape, cells })
        })
    }

    fn dimensions(&self, board: &Grid) -> Vec<(&'static str, i64)> {
        match self.rules.book.board {
            BoardKind::Strip => Vec::new(),
            BoardKind::Grid => board.shape.dimensions(),
        }
    }

    fn long_rows(&self) -> Option<LongRows<'_>> {
        let blank = self.rules.splitting.as_ref()?.blank;
        Some(LongRows::parted_by(self.rules.alphabet(), move |pair| {
            pair.contains(&blank)
        }))
    }

    fn table(&self, size: u32) -> Option<Box<dyn Sweeper + '_>> {
        self.tabled(size)
            .map(|it| table::empty(it.layout.clone(), it))
    }

    /// Unless boards split, one family is of no use to another.
    fn sharing(&self, size: u32) -> Sharing {
        if self.rules.splitting.is_none() && !self.families(size).is_empty() {
            return Sharing::None;
        }
        table::sharing(self.rules.book.letters.len(), size)
    }

    fn always_ends(&self) -> bool {
        self.rules.always_ends
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial
    }

    fn is_all_small(&self) -> bool {
        self.rules.is_all_small
    }

    fn oriented(&self, component: &Grid) -> (Grid, Sign) {
        let cropped = match &self.rules.splitting {
            Some(splitting) => component.cropped(splitting.blank),
            None => *component,
        };
        cropped.least_image(&self.rules.symmetries)
    }

    fn bulk(&self, component: &Grid) -> u32 {
        let splitting = self.rules.splitting.as_ref();
        component.shape.cells() - splitting.map_or(0, |it| component.count(it.blank))
    }

    fn negates_regions(&self, isometry: Isometry) -> Option<bool> {
        let letters = ['.', '#'].map(|letter| self.rules.alphabet().digit(letter));
        let of_regions = self.rules.symmetries.iter().filter(|symmetry| {
            let is_fixed = |letter: usize| usize::from(symmetry.letters[letter]) == letter;
            symmetry.isometry == isometry && letters.into_iter().flatten().all(is_fixed)
        });
        of_regions.map(|symmetry| symmetry.negates).min()
    }
}
