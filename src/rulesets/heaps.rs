//! Impartial games on heaps of counters: Nim, subtraction games and octal games.
//!
//! In an octal game `0.d₁d₂…`, a player may take `k` counters from a heap and leave no heap if
//! `dₖ` has the bit 1, one heap if it has the bit 2, and two heaps if it has the bit 4.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use smallvec::{SmallVec, smallvec};

use super::kit::Ruleset;
use super::kit::settings::{Accepts, Key};
use super::{Description, Registration};
use crate::game::{ParseError, Player};

pub(super) fn registration() -> Registration {
    let description = Description {
        name: "heaps",
        about: "Heaps of up to 100000 counters: Nim, a subtraction game or an octal game",
        example: "3 4 5",
        keys: &[
            Key::rule(
                "rule",
                "The game: `nim`, an octal code such as `0.77`, or a set such as `subtract 1,2,3`.",
                Accepts::Text("nim"),
            ),
            Key::new(
                "max_heaps",
                "The most heaps in a listed position.",
                Accepts::Number {
                    least: 1,
                    most: MOST_HEAPS as i64,
                    default: Some(1),
                },
            ),
        ],
        revision: 1,
    };
    Registration::new(description, |variant| {
        let heaps =
            Heaps::new(variant.text("rule")).map_err(|error| format!("\"rule\": {error}"))?;
        Ok(Heaps {
            max_heaps: variant.number("max_heaps").unwrap_or(1) as u32,
            ..heaps
        })
    })
    .with_identity(|variant| {
        let digits = Heaps::new(variant.text("rule"))
            .ok()
            .and_then(|heaps| heaps.digits);
        let moves = digits
            .map(|digits| BTreeSet::from_iter(digits.into_iter().filter(|&(_, digit)| digit != 0)));
        format!("{moves:?} {:?}", variant.number("max_heaps"))
    })
}

const LARGEST_HEAP: u32 = 100_000;
const MOST_HEAPS: usize = 100;
/// The most counters in a numbered position of several heaps.
const LARGEST_SHARED: u32 = 200;

/// The rules of one heap game.
#[derive(Clone, Debug)]
pub struct Heaps {
    /// Each amount that may be taken, with its octal digit. `None` is Nim.
    digits: Option<Vec<(u32, u32)>>,
    max_heaps: u32,
}

/// The sizes of some heaps, largest first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counters(SmallVec<[u32; 4]>);

impl Counters {
    fn new(mut heaps: SmallVec<[u32; 4]>) -> Counters {
        heaps.retain(|heap| *heap > 0);
        heaps.sort_unstable_by(|a, b| b.cmp(a));
        Counters(heaps)
    }
}

/// Reads the whole numbers of `text` from character `from` on.
fn numbers(text: &str, from: usize, least: u32) -> Result<SmallVec<[u32; 4]>, ParseError> {
    let mut numbers = SmallVec::new();
    let mut at = from;
    let rest: String = text.chars().skip(from).collect();
    for word in rest.split(|c: char| c.is_whitespace() || ",+{}".contains(c)) {
        match word
            .parse()
            .ok()
            .filter(|number| (least..=LARGEST_HEAP).contains(number))
        {
            _ if word.is_empty() => {}
            Some(_) if numbers.len() == MOST_HEAPS => {
                return Err(ParseError::new(
                    text,
                    at,
                    format!("there are more numbers than the limit of {MOST_HEAPS}"),
                ));
            }
            Some(number) => numbers.push(number),
            None => {
                return Err(ParseError::new(
                    text,
                    at,
                    format!("expected a whole number from {least} to the limit of {LARGEST_HEAP}"),
                ));
            }
        }
        at += word.chars().count() + 1;
    }
    if numbers.is_empty() {
        Err(ParseError::new(text, from, "expected a whole number"))
    } else {
        Ok(numbers)
    }
}

impl Heaps {
    /// The game with this rule: `nim`, an octal code such as `0.77`, or a set such as `subtract
    /// 1,2,3`.
    pub fn new(rule: &str) -> Result<Heaps, ParseError> {
        let lower = rule.to_ascii_lowercase();
        let digits = match lower.split_once('.') {
            _ if lower == "nim" => None,
            _ if lower.starts_with("subtract") => Some(
                numbers(rule, "subtract".len(), 1)?
                    .into_iter()
                    .map(|take| (take, 3))
                    .collect(),
            ),
            Some((first @ ("" | "0" | "4"), code))
                if !code.is_empty() && code.len() <= MOST_HEAPS =>
            {
                let digit = |(take, digit): (u32, char)| {
                    let bad = || {
                        ParseError::new(
                            rule,
                            first.len() + take as usize,
                            "an octal digit is from 0 to 7",
                        )
                    };
                    Ok((take, digit.to_digit(8).ok_or_else(bad)?))
                };
                let splits = (first == "4").then_some(Ok((0, 4)));
                Some(
                    splits
                        .into_iter()
                        .chain((1..).zip(code.chars()).map(digit))
                        .collect::<Result<_, _>>()?,
                )
            }
            _ => {
                return Err(ParseError::new(
                    rule,
                    0,
                    "expected nim, an octal code such as 0.77, or a set such as subtract 1,2,3",
                ));
            }
        };
        Ok(Heaps {
            digits,
            max_heaps: 1,
        })
    }

    /// Visits the one or two heaps, possibly empty, that a move may leave of `heap`.
    fn remainders(&self, heap: u32, mut visit: impl FnMut([u32; 2])) {
        let Some(digits) = &self.digits else {
            return (0..heap).for_each(|left| visit([left, 0]));
        };
        for (left, digit) in digits
            .iter()
            .filter_map(|&(take, digit)| Some((heap.checked_sub(take)?, digit)))
        {
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                visit([left, 0]);
            }
            if digit & 4 != 0 {
                (1..=left / 2).for_each(|smaller| visit([left - smaller, smaller]));
            }
        }
    }
}

/// The ways to share `counters` among at most `heaps` heaps of at most `largest` each: a Gaussian
/// coefficient.
fn shares(counters: u32, heaps: u32, largest: u32) -> u128 {
    if heaps <= 1 {
        return u128::from(counters <= heaps * largest);
    }
    let mut series = vec![0i128; counters as usize + 1];
    series[0] = 1;
    for heap in 1..=heaps as usize {
        let top = largest as usize + heap;
        (top..series.len())
            .rev()
            .for_each(|power| series[power] -= series[power - top]);
        (heap..series.len()).for_each(|power| series[power] += series[power - heap]);
    }
    series[counters as usize] as u128
}

impl Ruleset for Heaps {
    type Position = Counters;

    fn moves(&self, from: &Counters, _: Player, visit: &mut impl FnMut(Counters)) {
        for index in
            (0..from.0.len()).filter(|&index| index == 0 || from.0[index] != from.0[index - 1])
        {
            self.remainders(from.0[index], |[first, second]| {
                let mut heaps = from.0.clone();
                heaps[index] = first;
                heaps.push(second);
                visit(Counters::new(heaps));
            });
        }
    }

    fn parse(&self, text: &str) -> Result<Counters, ParseError> {
        numbers(text, 0, 0).map(Counters::new)
    }

    fn print(&self, heaps: &Counters, text: &mut String) {
        let sizes: Vec<String> = heaps.0.iter().map(u32::to_string).collect();
        text.push_str(&if sizes.is_empty() {
            "0".to_owned()
        } else {
            sizes.join(" ")
        });
    }

    fn size(&self, heaps: &Counters) -> u32 {
        heaps.0.iter().sum()
    }

    fn count(&self, size: u32) -> u128 {
        shares(size, self.max_heaps, size)
    }

    fn nth(&self, size: u32, ordinal: u64) -> Counters {
        let mut heaps = SmallVec::new();
        let mut left = size;
        let mut ordinal = u128::from(ordinal);
        for later in (0..self.max_heaps).rev() {
            let mut heap = left.div_ceil(later + 1);
            while heap < left && ordinal >= shares(left - heap, later, heap) {
                ordinal -= shares(left - heap, later, heap);
                heap += 1;
            }
            heaps.push(heap);
            left -= heap;
        }
        Counters::new(heaps)
    }

    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        Some(
            0..=if self.max_heaps == 1 {
                LARGEST_HEAP / 20
            } else {
                LARGEST_SHARED
            },
        )
    }

    fn split(&self, heaps: &Counters, visit: &mut impl FnMut(Counters)) {
        heaps
            .0
            .iter()
            .for_each(|&heap| visit(Counters(smallvec![heap])));
    }

    fn draw(&self, heaps: &Counters) -> String {
        let line = |&heap: &u32| {
            format!(
                "{heap:>3} {}{}",
                "o".repeat(heap.min(60) as usize),
                if heap > 60 { "…" } else { "" }
            )
        };
        heaps.0.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}
