//! What a move may do to one heap.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::game::{self, Budget, ParseError};

/// The bits of an octal digit: a move may leave so many heaps.
pub const LEAVES_NONE: u32 = 1;
pub const LEAVES_ONE: u32 = 2;
pub const LEAVES_TWO: u32 = 4;

/// What one player may do to a heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HeapRule {
    Nim,
    Grundy,
    /// Each amount that may be taken, with its octal digit.
    Octal(Vec<(u32, u32)>),
}

const SUBTRACT: &str = "subtract";

pub fn is_subtraction(rule: &str) -> bool {
    rule.to_ascii_lowercase().starts_with(SUBTRACT)
}

impl HeapRule {
    pub fn read(rule: &str) -> Result<HeapRule, ParseError> {
        let lower = rule.to_ascii_lowercase();
        match lower.split_once('.') {
            _ if lower == "nim" => Ok(HeapRule::Nim),
            _ if lower == "grundy" => Ok(HeapRule::Grundy),
            _ if is_subtraction(rule) => HeapRule::subtraction(rule, SUBTRACT.len()),
            Some((first @ ("" | "0" | "4"), code))
                if !code.is_empty() && code.len() <= MOST_HEAPS =>
            {
                let digit = |(take, digit): (u32, char)| {
                    let at = first.len() + take as usize;
                    let bad = || ParseError::new(rule, at, "an octal digit is from 0 to 7");
                    Ok((take, digit.to_digit(8).ok_or_else(bad)?))
                };
                let splits = (first == "4").then_some(Ok((0, LEAVES_TWO)));
                let digits = splits.into_iter().chain((1..).zip(code.chars()).map(digit));
                Ok(HeapRule::Octal(digits.collect::<Result<_, _>>()?))
            }
            _ => Err(ParseError::new(
                rule,
                0,
                "expected nim, an octal code such as 0.77, a set such as subtract 1,2,3, or grundy",
            )),
        }
    }

    /// The set starts at the character `from`.
    pub fn subtraction(rule: &str, from: usize) -> Result<HeapRule, ParseError> {
        let amounts = numbers(rule, from, 1)?;
        let digits = amounts.iter().map(|&take| (take, LEAVES_NONE | LEAVES_ONE));
        Ok(HeapRule::Octal(digits.collect()))
    }

    /// The one way to give the same moves.
    pub fn sorted(self) -> HeapRule {
        let HeapRule::Octal(digits) = self else {
            return self;
        };
        let moves = BTreeSet::from_iter(digits.into_iter().filter(|&(_, digit)| digit != 0));
        HeapRule::Octal(moves.into_iter().collect())
    }

    pub fn can_move(&self, heap: u32) -> bool {
        match self {
            HeapRule::Nim => heap >= 1,
            HeapRule::Grundy => heap >= 3,
            HeapRule::Octal(digits) => digits.iter().any(|&(take, digit)| {
                let ways = match heap.checked_sub(take) {
                    None => 0,
                    Some(0) => LEAVES_NONE,
                    Some(1) => LEAVES_ONE,
                    Some(_) => LEAVES_ONE | LEAVES_TWO,
                };
                digit & ways != 0
            }),
        }
    }

    /// Whether a player who can move in one heap can move in every larger one. Only taking a whole
    /// heap can spoil that.
    pub fn moves_in_all_larger_heaps(&self) -> bool {
        let HeapRule::Octal(digits) = self else {
            return true;
        };
        let mut takes = digits.iter().map(|it| it.0);
        takes.all(|take| !self.can_move(take) || self.can_move(take + 1))
    }

    /// From the definition: that of the first heap after those whose nim-values are given.
    pub fn next_nim_value(&self, smaller: &[u32], budget: &mut Budget) -> game::Result<u32> {
        let mut options = BTreeSet::new();
        let mut moves = 0;
        self.remainders(smaller.len() as u32, |[first, second]| {
            options.insert(smaller[first as usize] ^ smaller[second as usize]);
            moves += 1;
        });
        budget.spend(1 + moves)?;
        Ok((0..).find(|it| !options.contains(it)).unwrap_or(0))
    }

    /// The value of a sum of heaps by the Sprague–Grundy theorem, with no code of the nim-sequence.
    pub fn plain_value(&self, budget: &mut Budget, heaps: &[u32]) -> game::Result<u32> {
        let mut values = Vec::new();
        for _ in 0..=heaps.iter().copied().max().unwrap_or(0) {
            values.push(self.next_nim_value(&values, budget)?);
        }
        let of_heaps = heaps.iter().map(|&heap| values[heap as usize]);
        Ok(of_heaps.fold(0, |sum, value| sum ^ value))
    }

    /// Visits the one or two heaps, possibly empty, that a move may leave of `heap`.
    pub fn remainders(&self, heap: u32, mut visit: impl FnMut([u32; 2])) {
        let digits = match self {
            HeapRule::Nim => return (0..heap).for_each(|left| visit([left, 0])),
            HeapRule::Grundy => {
                return (1..heap.div_ceil(2)).for_each(|smaller| visit([heap - smaller, smaller]));
            }
            HeapRule::Octal(digits) => digits,
        };
        for (left, digit) in digits
            .iter()
            .filter_map(|&(take, digit)| Some((heap.checked_sub(take)?, digit)))
        {
            if digit & if left == 0 { LEAVES_NONE } else { LEAVES_ONE } != 0 {
                visit([left, 0]);
            }
            if digit & LEAVES_TWO != 0 {
                (1..=left / 2).for_each(|smaller| visit([left - smaller, smaller]));
            }
        }
    }
}

pub const LARGEST_HEAP: u32 = 100_000;

pub const MOST_HEAPS: usize = 100;

/// Reads the whole numbers of `text` from character `from` on.
pub fn numbers(text: &str, from: usize, least: u32) -> Result<SmallVec<[u32; 4]>, ParseError> {
    let mut numbers = SmallVec::new();
    let mut at = from;
    let rest: String = text.chars().skip(from).collect();
    for word in rest.split(|c: char| c.is_whitespace() || ",+{}".contains(c)) {
        let number = word.parse::<u32>().ok();
        match number.filter(|number| (least..=LARGEST_HEAP).contains(number)) {
            _ if word.is_empty() => {}
            _ if word.len() > 1 && word.starts_with('0') && !numbers.is_empty() => {
                let cause = "a number starts with 0; a comma or a space parts numbers, \
                             and cannot group digits";
                return Err(ParseError::new(text, at, cause));
            }
            Some(_) if numbers.len() == MOST_HEAPS => {
                let cause = format!("there are more numbers than the limit of {MOST_HEAPS}");
                return Err(ParseError::new(text, at, cause));
            }
            Some(number) => numbers.push(number),
            None => {
                let cause =
                    format!("expected a whole number from {least} to the limit of {LARGEST_HEAP}");
                return Err(ParseError::new(text, at, cause));
            }
        }
        at += word.chars().count() + 1;
    }
    if numbers.is_empty() {
        return Err(ParseError::new(text, from, "expected a whole number"));
    }
    Ok(numbers)
}
