//! How a stored value stands to a number, read off its text in one pass.
//!
//! Playing first, a player can force play to reach a stop. Against that very number it matters who is then to
//! move, so each stop is kept with its winner there. Stops can be read off a canonical form, in which
//! no game in braces is a number.

use super::DEEPEST;
use crate::game::{Dyadic, Relation};

/// A number of so many digits fits in 128 bits.
const MOST_DIGITS: usize = 38;

/// A stop, and whether Left wins once that number is taken away.
type StopAndWinner = (Dyadic, bool);

/// Those of a game. For a list of options they are the best that each player can move to: the least
/// `left_first`, and the greatest `right_first`.
#[derive(Clone, Copy)]
struct Sections {
    left_first: StopAndWinner,
    right_first: StopAndWinner,
}

/// The text must be one that [`Engine::text`](crate::game::Engine::text) has printed. `None` if it
/// is a digest.
pub(crate) fn relation_to_number(text: &str, number: Dyadic) -> Option<Relation> {
    let mut reader = StopReader {
        rest: text.as_bytes(),
    };
    let sections = reader.game(0).filter(|_| reader.rest.is_empty())?;
    let left_wins = |section: StopAndWinner| section > (number, false);
    let at_most = !left_wins(sections.left_first);
    Some(Relation::new(at_most, left_wins(sections.right_first)))
}

struct StopReader<'a> {
    rest: &'a [u8],
}

impl StopReader<'_> {
    #[inline(always)]
    fn take(&mut self, word: &str) -> bool {
        let after = self.rest.strip_prefix(word.as_bytes());
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn digits(&mut self) -> Option<i128> {
        let length = self.rest.iter().take_while(|c| c.is_ascii_digit()).count();
        let (digits, after) = self.rest.split_at(length);
        self.rest = after;
        let append = |number: i128, digit: &u8| 10 * number + i128::from(digit - b'0');
        (1..=MOST_DIGITS)
            .contains(&length)
            .then(|| digits.iter().fold(0, append))
    }

    /// What comes before a closing bracket, and that bracket.
    fn closed_by(&mut self, bracket: &str, depth: usize) -> Option<Sections> {
        let inside = self.sides(usize::MAX, depth + 1)?;
        self.take(bracket).then_some(inside)
    }

    fn game(&mut self, depth: usize) -> Option<Sections> {
        if depth > DEEPEST {
            None
        } else if self.take("{") {
            self.closed_by("}", depth)
        } else if self.take("(") {
            self.closed_by(")", depth)
        } else if self.take("+-") {
            let (stop, left_wins) = self.game(depth + 1)?.right_first;
            Some(Sections {
                left_first: (stop, left_wins),
                right_first: (-stop, !left_wins),
            })
        } else {
            self.symbol(depth)
        }
    }

    /// Lists of options, as far as the first run of at least `most_bars` bars.
    fn sides(&mut self, most_bars: usize, depth: usize) -> Option<Sections> {
        let mut so_far = self.game(depth)?;
        while self.take(",") {
            let option = self.game(depth)?;
            so_far.left_first = so_far.left_first.min(option.left_first);
            so_far.right_first = so_far.right_first.max(option.right_first);
        }
        loop {
            let bars = self.rest.iter().take_while(|&&c| c == b'|').count();
            if bars == 0 || bars >= most_bars {
                return Some(so_far);
            }
            self.rest = &self.rest[bars..];
            so_far = Sections {
                left_first: so_far.right_first,
                right_first: self.sides(bars, depth + 1)?.left_first,
            };
        }
    }

    /// A number, with ups and a star or with a tiny.
    fn symbol(&mut self, depth: usize) -> Option<Sections> {
        let length = self.rest.len();
        let sign = if self.take("-") { -1 } else { 1 };
        let numerator = sign * self.digits().unwrap_or(0);
        let denominator = if self.take("/") { self.digits()? } else { 1 };
        let number = Dyadic::wide(numerator, denominator.trailing_zeros()).ok()?;
        let is_tiny = self.take("Tiny(");
        let (left_first, right_first) = if is_tiny || self.take("Miny(") {
            self.closed_by(")", depth)?;
            (is_tiny, is_tiny)
        } else {
            let ups = self.repeats("^") - self.repeats("v");
            match (ups, self.repeats("*")) {
                (0, 0) => (false, true),
                (0, _) | (-1 | 1, 1) => (true, false),
                _ => (ups > 0, ups > 0),
            }
        };
        (self.rest.len() < length).then_some(Sections {
            left_first: (number, left_first),
            right_first: (number, right_first),
        })
    }

    /// How many of a sign there are, as in `^`, `^^` and `^3`.
    fn repeats(&mut self, sign: &str) -> i128 {
        if !self.take(sign) {
            0
        } else if self.take(sign) {
            2
        } else {
            self.digits().unwrap_or(1)
        }
    }
}
