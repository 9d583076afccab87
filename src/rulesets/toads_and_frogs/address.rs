//! Where a strip's value is kept in the memo.

use super::Strip;

/// The last squares of a strip, which decide its place within a page of the memo.
const ENDING_SQUARES: u32 = 5;
const ENDING_MASK: usize = (1 << ENDING_SQUARES) - 1;
/// The bits that hold a count of an ending's toads or frogs, and a place among the at most 30
/// endings with those counts.
const COUNT_BITS: u32 = 3;
const PLACE_BITS: u32 = 5;
const ENDING_BITS: u32 = 2 * COUNT_BITS + PLACE_BITS;
/// The most squares before the ending of a strip that has an address.
const FRONT_SQUARES: u32 = 24;

/// For an ending's frogs and below those its toads: their two counts, and below those its place.
const ENDINGS: [u16; 1 << (2 * ENDING_SQUARES)] = {
    let mut endings = [0; 1 << (2 * ENDING_SQUARES)];
    let mut places_taken = [0; 1 << (2 * COUNT_BITS)];
    let mut squares = 0;
    while squares < endings.len() {
        let toads = squares & ENDING_MASK;
        let frogs = squares >> ENDING_SQUARES;
        let counts = (toads.count_ones() << COUNT_BITS | frogs.count_ones()) as usize;
        if toads & frogs == 0 {
            endings[squares] = (counts as u16) << PLACE_BITS | places_taken[counts];
            places_taken[counts] += 1;
        }
        squares += 1;
    }
    endings
};

/// The strips of one family that differ only in their last five squares are consecutive.
#[inline]
pub fn address(strip: &Strip) -> Option<u64> {
    let front = strip.length.saturating_sub(ENDING_SQUARES);
    (front <= FRONT_SQUARES).then(|| {
        let front_mask = (1 << front) - 1;
        let ending =
            ENDINGS[(strip.toads >> front | strip.frogs >> front << ENDING_SQUARES) as usize];
        let with_toads = u64::from(strip.length) << FRONT_SQUARES | strip.toads & front_mask;
        let with_frogs = with_toads << FRONT_SQUARES | strip.frogs & front_mask;
        with_frogs << ENDING_BITS | u64::from(ending)
    })
}
