//! A book as a ruleset. It is played as any [`Ruleset`] is, but has a faster way to sweep a size.
//!
//! [`Ruleset`]: crate::Ruleset

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::book::{Board, Book};
use super::census::{Layout, Table};
use super::rules::Rules;
use crate::game::{Calculator, Engine, Error, Form, Player, Value};
use crate::rulesets::kit::grid::{Cells, Grid};
use crate::rulesets::kit::letters::{BOARD_KEYS, MOST_CELLS};
use crate::rulesets::kit::settings::{Accepts, Key};
use crate::rulesets::kit::symmetry::Isometry;
use crate::rulesets::kit::{
    AnyRuleset, AnySolver, AtPosition, Numbering, Position, Solution, Solver, Span, Sweep,
    SweepVisitor,
};
use crate::rulesets::{Description, Registration, Spelling};

pub fn registration(name: &str, about: &str, example: &str, book: Book) -> Registration {
    let switches = book.switches.iter().map(|switch| Key {
        name: switch.name.clone().into(),
        meaning: "A switch of the rule file.".into(),
        accepts: Accepts::Flag(switch.default),
        is_rule: true,
    });
    let (board_keys, spelling) = match book.board {
        Board::Strip => (&[][..], Spelling::Letters),
        Board::Grid if book.letters.contains('.') && book.letters.contains('#') => {
            (BOARD_KEYS, Spelling::BoardsWithHoles)
        }
        Board::Grid => (BOARD_KEYS, Spelling::Letters),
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
    let book = Arc::new(book);
    Registration::new(description, move |variant| {
        Ok(PatternGame {
            rules: Rules::new(&book, variant)?,
            layouts: (0..=MOST_CELLS).map(|_| OnceLock::new()).collect(),
        })
    })
    .defined_by(definition)
}

struct PatternGame {
    rules: Rules,
    /// By size.
    layouts: Vec<OnceLock<Option<Arc<Layout>>>>,
}

impl PatternGame {
    fn layout(&self, size: u32) -> Option<&Arc<Layout>> {
        let build = || Layout::of(&self.rules, size).map(Arc::new);
        self.layouts[size as usize].get_or_init(build).as_ref()
    }
}

impl AnyRuleset for PatternGame {
    fn term_type() -> TypeId {
        TypeId::of::<Grid>()
    }

    fn read(&self, engine: &mut Engine, text: &str) -> Result<Position> {
        self.rules.read(engine, text)
    }

    fn solver(&self) -> Box<dyn AnySolver + '_> {
        Box::new(PatternSolver {
            game: self,
            general: Solver::new(&self.rules),
            table: None,
        })
    }

    fn numbering(&self) -> Option<&dyn Numbering> {
        self.rules.numbering().map(|_| self as &dyn Numbering)
    }

    fn draw(&self, position: &Position) -> Option<String> {
        self.rules.draw(position)
    }

    fn treats_regions_alike(&self, isometry: Isometry) -> bool {
        let letters = ['.', '#'].map(|letter| self.rules.alphabet().digit(letter));
        self.rules.symmetries.iter().any(|symmetry| {
            let is_fixed = |letter: usize| usize::from(symmetry.letters[letter]) == letter;
            symmetry.isometry == isometry && letters.into_iter().flatten().all(is_fixed)
        })
    }
}

impl Numbering for PatternGame {
    fn size_range(&self) -> RangeInclusive<u32> {
        self.rules.size_range()
    }

    fn count_of(&self, size: u32) -> Result<u128> {
        self.rules.count_of(size)
    }

    fn position(&self, size: u32, ordinal: u64) -> Position {
        self.rules.position(size, ordinal)
    }

    /// A single family could not be shared out, and counts as none.
    fn family_sizes(&self, size: u32) -> Vec<u64> {
        let sizes = self.layout(size).map(|layout| &layout.families.sizes);
        let several = sizes.filter(|sizes| sizes.len() > 1);
        several.cloned().unwrap_or_default()
    }
}

struct PatternSolver<'a> {
    game: &'a PatternGame,
    general: Solver<'a, Rules>,
    /// That of the last sweep.
    table: Option<Table<'a>>,
}

impl AnySolver for PatternSolver<'_> {
    fn value(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        AnySolver::value(&mut self.general, engine, position)
    }

    fn form(&mut self, engine: &mut Engine, position: &Position) -> Result<Form> {
        AnySolver::form(&mut self.general, engine, position)
    }

    fn moves(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        player: Player,
    ) -> Result<Vec<Position>> {
        self.general.moves(engine, position, player)
    }

    fn sweep(
        &mut self,
        calculator: &mut Calculator,
        sweep: Sweep<'_>,
        visit: SweepVisitor<'_>,
    ) -> Option<Result<()>> {
        let Some(layout) = self.game.layout(sweep.size) else {
            return self.general.sweep(calculator, sweep, visit);
        };
        self.table
            .take_if(|table| table.layout.shape != layout.shape);
        let new_table = || Table::new(&self.game.rules, layout.clone());
        let table = self.table.get_or_insert_with(new_table);
        let general = &mut self.general;
        let halves = &layout.halves;

        let mut text = String::new();
        let solve = |pair| -> Result<()> {
            text.clear();
            halves.print(pair, &mut text);
            let cells = halves.cells(pair);
            let board = || Grid {
                shape: layout.shape,
                cells: Cells {
                    planes: cells.planes.map(u128::from),
                },
            };
            let engine = &mut calculator.engine;
            let value = match table.value(engine, &cells) {
                // The general solver meets a loop too, and can show it.
                Err(Error::Loop) => general.value(engine, &board()),
                other => other,
            };
            let value = general.explained(value)?;
            let tree = sweep.with_trees.then(|| general.form(engine, &board()));
            let tree = general.explained(tree.transpose())?;
            let solution = Solution::Valued { value, tree };
            visit(calculator, halves.ordinal(pair), &text, &solution)
        };
        let swept = match sweep.span.clone() {
            Span::Ordinals(ordinals) => ordinals.map(|it| halves.nth(it)).try_for_each(solve),
            Span::Families(families) => layout.families.visit(halves, families, solve),
        };
        Some(swept.context(AtPosition(text)))
    }

    fn positions_solved(&self) -> u64 {
        let by_table = self.table.as_ref().map_or(0, |table| table.boards_solved);
        self.general.positions_solved() + by_table
    }
}
