//! The values of the boards of one shape.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Layout;
use super::slots::Shelves;
use crate::game::{ByPlayer, Engine, Result, Value, with_stack_room};
use crate::rulesets::kit::Line;
use crate::rulesets::kit::bitboard::Geometry;
use crate::rulesets::kit::grid::Cells;
use crate::rulesets::patterns::rules::Rules;

/// A solver that keeps whole boards, and with each all of its images. Most look-ups then need
/// neither splitting nor a standard image.
pub struct Table<'a> {
    rules: &'a Rules,
    pub layout: Arc<Layout>,
    geometry: Geometry<u64>,
    shelves: Shelves,
    line: Line<Cells<u64>>,
    pub boards_solved: u64,
}

impl<'a> Table<'a> {
    pub fn new(rules: &'a Rules, layout: Arc<Layout>) -> Table<'a> {
        Table {
            rules,
            geometry: Geometry::of(layout.shape),
            shelves: layout.slots.empty_shelves(),
            layout,
            line: Line::new(),
            boards_solved: 0,
        }
    }

    #[inline(always)]
    pub fn value(&mut self, engine: &mut Engine, cells: &Cells<u64>) -> Result<Value> {
        let place = self.layout.slots.place(cells, &mut self.shelves);
        match self.shelves.values[place] {
            Some(known) => Ok(known),
            None => self.new_value(engine, cells, place),
        }
    }

    #[inline(never)]
    fn new_value(
        &mut self,
        engine: &mut Engine,
        cells: &Cells<u64>,
        place: usize,
    ) -> Result<Value> {
        engine.spend(4)?;
        let value = match self.sum_of_pieces(engine, cells)? {
            Some(sum) => sum,
            None => self.by_playing(engine, cells)?,
        };
        self.shelves.values[place] = Some(value);
        self.boards_solved += 1;
        for image in &self.layout.images {
            let value = match image.negates {
                true => engine.negative(value)?,
                false => value,
            };
            let place = self
                .layout
                .slots
                .place(&image.of_cells(cells), &mut self.shelves);
            self.shelves.values[place] = Some(value);
        }
        Ok(value)
    }

    /// `None` if the board is one piece in its corner, or the game does not split.
    #[inline]
    fn sum_of_pieces(&mut self, engine: &mut Engine, cells: &Cells<u64>) -> Result<Option<Value>> {
        let Some(splitting) = &self.rules.splitting else {
            return Ok(None);
        };
        let geometry = self.geometry;
        let occupied = geometry.all ^ cells.holding(splitting.blank, geometry.all);
        let mut sum = Value::ZERO;
        for piece in geometry.pieces(occupied, &splitting.axes) {
            let alone = cells.cornered(piece, splitting.blank, &geometry);
            if alone == *cells {
                return Ok(None);
            }
            let value = self.value(engine, &alone)?;
            sum = engine.add(sum, value)?;
        }
        Ok(Some(sum))
    }

    #[inline]
    fn by_playing(&mut self, engine: &mut Engine, cells: &Cells<u64>) -> Result<Value> {
        self.line.enter(cells)?;
        let options = with_stack_room(|| {
            ByPlayer::try_new(|player| {
                let mut moves = SmallVec::<[Cells<u64>; 16]>::new();
                let matcher = &self.rules.matchers[player];
                matcher.moves(cells, &self.geometry, &mut |next| moves.push(next));
                engine.spend(moves.len())?;
                let mut options = SmallVec::<[Value; 8]>::new();
                for next in &moves {
                    options.push(self.value(engine, next)?);
                }
                Ok(options)
            })
        });
        self.line.leave();
        engine.canonical(options?)
    }
}
