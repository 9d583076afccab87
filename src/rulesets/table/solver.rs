//! The values of the boards of one shape.

use smallvec::SmallVec;

use super::pieces::Pieces;
use super::recent::RecentOptions;
use super::slots::{Address, Shelves};
use super::{Layout, TableGame};
use crate::game::{ByPlayer, Engine, Player, Result, Value, with_stack_room};
use crate::rulesets::kit::Line;
use crate::rulesets::kit::grid::Cells;

/// A solver that keeps whole boards, and with each all of its images. Most look-ups then need
/// neither splitting nor a standard image.
pub struct Table<G, const PLANES: usize> {
    pub game: G,
    pub shelves: Shelves,
    recent: RecentOptions,
    line: Line<Cells<u64>>,
    pub boards_solved: u64,
}

impl<G: TableGame, const PLANES: usize> Table<G, PLANES> {
    pub fn new(layout: &Layout, game: G) -> Self {
        Table {
            game,
            shelves: layout.slots.empty_shelves(),
            recent: RecentOptions::new(),
            line: Line::new(),
            boards_solved: 0,
        }
    }

    #[inline(always)]
    fn value(&mut self, layout: &Layout, engine: &mut Engine, cells: Cells<u64>) -> Result<Value> {
        let address = layout.slots.address::<PLANES>(&cells);
        let place = layout.slots.place(address, &mut self.shelves);
        match self.shelves.values[place] {
            Some(known) => Ok(known),
            None => self.new_value(layout, engine, &cells, address, place),
        }
    }

    #[inline(never)]
    pub fn new_value(
        &mut self,
        layout: &Layout,
        engine: &mut Engine,
        cells: &Cells<u64>,
        address: Address,
        place: usize,
    ) -> Result<Value> {
        engine.spend(4)?;
        let cells = cells.within::<PLANES>();
        let sum = match &layout.pieces {
            Some(pieces) => self.sum_of_pieces(layout, pieces, engine, &cells)?,
            None => None,
        };
        let value = match sum {
            Some(sum) => sum,
            None => self.by_playing(layout, engine, &cells)?,
        };
        self.shelves.values[place] = Some(value);
        self.boards_solved += 1;

        let negative = match layout.images.some_negate {
            true => engine.negative(value)?,
            false => value,
        };
        for (image, negates) in layout.images.of_board(address) {
            let place = layout.slots.place(image, &mut self.shelves);
            self.shelves.values[place] = Some(if negates { negative } else { value });
        }
        Ok(value)
    }

    /// `None` if the board is one piece in its corner.
    #[inline(always)]
    fn sum_of_pieces(
        &mut self,
        layout: &Layout,
        pieces: &Pieces,
        engine: &mut Engine,
        cells: &Cells<u64>,
    ) -> Result<Option<Value>> {
        let occupied = pieces.occupied(cells);
        let alive = pieces.alive(occupied);
        if alive == 0 {
            return Ok(Some(Value::ZERO));
        }
        if alive != occupied {
            return self
                .value(layout, engine, pieces.only(cells, alive))
                .map(Some);
        }
        let first = pieces.first(alive);
        if first != alive {
            let piece = self.value(layout, engine, pieces.only(cells, first))?;
            let rest = self.value(layout, engine, pieces.only(cells, alive ^ first))?;
            return engine.add(piece, rest).map(Some);
        }
        let cornered = pieces.cornered(cells, first).within::<PLANES>();
        if cornered == *cells {
            return Ok(None);
        }
        self.value(layout, engine, cornered).map(Some)
    }

    #[inline(always)]
    fn by_playing(
        &mut self,
        layout: &Layout,
        engine: &mut Engine,
        cells: &Cells<u64>,
    ) -> Result<Value> {
        // All the look-ups come first, so that they wait for memory together.
        let mut options = ByPlayer::<SmallVec<[Value; 8]>>::default();
        let mut unknown = SmallVec::<[(Player, Cells<u64>); 8]>::new();
        for player in Player::BOTH {
            self.game.moves::<PLANES>(cells, player, &mut |next| {
                let address = layout.slots.address::<PLANES>(&next);
                let place = layout.slots.place(address, &mut self.shelves);
                match self.shelves.values[place] {
                    Some(known) => options[player].push(known),
                    None => unknown.push((player, next)),
                }
            });
        }
        engine.spend(options[Player::Left].len() + options[Player::Right].len() + unknown.len())?;
        if !unknown.is_empty() {
            self.line.enter(cells)?;
            let followed = with_stack_room(|| {
                unknown.iter().try_for_each(|&(player, next)| {
                    options[player].push(self.value(layout, engine, next)?);
                    Ok(())
                })
            });
            self.line.leave();
            followed?;
        }
        self.recent.canonical(engine, options)
    }
}
