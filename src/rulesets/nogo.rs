//! NoGo. A player places a stone on an empty cell (`.`), so that every group of either colour still
//! has a liberty. A group is orthogonally connected, and a liberty is an empty cell beside it.
//! Left's stones are `x`, Right's are `o`, and `#` is no part of the board.
//!
//! A board on which a group has no liberty is no position.

use super::two_colours::{COLOURS, EMPTY, LETTERS, TwoColourRules, TwoColours};
use crate::boards::bitboard::{Axis, Bits, Geometry};
use crate::boards::grid::{Cells, Grid};
use crate::boards::letters::Letter;
use crate::boards::shape::BOARD_KEYS;
use crate::game::Player;
use crate::registration::{Description, Registration, Spelling};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "nogo",
        about: "A board of up to 128 cells: place an x or o so that every group keeps a liberty",
        example: "x..|..o",
        keys: BOARD_KEYS,
        spelling: Spelling::BoardsWithHoles,
        revision: 1,
    };
    let mut registration = Registration::new(description, TwoColours::<NoGo>::of);
    registration.numbers_illegal_positions = true;
    registration.with_letters(LETTERS.0)
}

struct NoGo;

#[inline]
fn is_legal<W: Bits>(cells: &Cells<W>, geometry: &Geometry<W>) -> bool {
    let breathing = geometry.beside(cells.holding(EMPTY, geometry.all), &Axis::ORTHOGONAL);
    COLOURS.0.into_iter().all(|colour| {
        let stones = cells.holding(colour, geometry.all);
        let mut alive = W::NONE;
        let mut grown = stones & breathing;
        while grown != alive {
            alive = grown;
            grown = alive | stones & geometry.beside(alive, &Axis::ORTHOGONAL);
        }
        alive == stones
    })
}

impl TwoColourRules for NoGo {
    const NUMBERED: &[Letter] = &[0, 1, 2];
    const AXES: &[Axis] = &Axis::ORTHOGONAL;

    #[inline]
    fn moves<W: Bits>(
        from: &Cells<W>,
        geometry: &Geometry<W>,
        player: Player,
        mut visit: impl FnMut(Cells<W>),
    ) {
        for cell in from.holding(EMPTY, geometry.all).singles() {
            let placed = from.with(cell, COLOURS[player]);
            if is_legal(&placed, geometry) {
                visit(placed);
            }
        }
    }

    fn bulk(component: &Grid) -> u32 {
        component.count(EMPTY)
    }

    fn fault<W: Bits>(cells: &Cells<W>, geometry: &Geometry<W>) -> Option<&'static str> {
        let cause = "a group has no liberty, so no play leads to this board";
        (!is_legal(cells, geometry)).then_some(cause)
    }
}
