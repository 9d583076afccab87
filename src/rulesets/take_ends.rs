//! Take-the-ends. Coins lie in rows. The players take turns to remove a coin from either end of
//! any row and keep it; the larger total wins.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::kit::letters::{count_words, nth_word};
use super::kit::settings::{Accepts, Key, Settings};
use super::kit::{Entry, Member, Rules, Session};
use crate::game::{Engine, ParseError, coins};

pub(crate) const ENTRY: Entry = Entry {
    name: "take-ends",
    about: "Rows of coins, taken from the ends and scored; + joins rows",
    example: "-2 1 3 1 -2",
    keys: &[Key {
        name: "coins",
        meaning: "The coin values that rows are made of, in the order written.",
        accepts: Accepts::Numbers,
    }],
    revision: 1,
    identity: |variant| format!("{:?}", variant.numbers("coins").map(BTreeSet::from_iter)),
    build,
};

const LONGEST_NUMBERED: u32 = 1000;
const MOST_COINS: usize = 100_000;

struct TakeEnds {
    coins: Option<Vec<i64>>,
}

fn build(variant: &Settings) -> Result<Arc<dyn Rules>, String> {
    let coins = variant.numbers("coins");
    if let Some(coins) = coins {
        let mut seen = rustc_hash::FxHashSet::default();
        if coins.is_empty() {
            return Err("\"coins\" is empty; give at least one coin".to_owned());
        } else if let Some(coin) = coins.iter().find(|&coin| !seen.insert(coin)) {
            return Err(format!("the coin {coin} is repeated in \"coins\""));
        }
    }
    Ok(Arc::new(TakeEnds { coins: coins.map(<[i64]>::to_vec) }))
}

impl TakeEnds {
    fn coins(&self) -> &[i64] {
        self.coins.as_deref().unwrap_or_default()
    }
}

impl Rules for TakeEnds {
    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        self.coins.as_ref().map(|_| 1..=LONGEST_NUMBERED)
    }

    fn count(&self, size: u32) -> anyhow::Result<u128> {
        let largest = self.coins().iter().copied().max_by_key(|coin| coin.unsigned_abs());
        coins::check_range(largest, 2 * u64::from(size))?;
        Ok(count_words(self.coins().len(), size))
    }

    fn nth(&self, size: u32, ordinal: u64) -> String {
        print(&[nth_word(self.coins().len(), size, ordinal).into_iter().map(|digit| self.coins()[digit]).collect()])
    }

    fn read(&self, _: &mut Engine, text: &str) -> anyhow::Result<Member> {
        let rows = parse(text)?;
        coins::check_range(rows.concat(), 2)?;
        Ok(Member { size: rows.concat().len() as i64, position: print(&rows), ..Member::default() })
    }

    fn session(&self) -> Option<Box<dyn Session + '_>> {
        None
    }
}

/// Reads rows joined by `+`, whose coins are parted by spaces or commas.
pub(crate) fn parse(text: &str) -> Result<Vec<Vec<i64>>, ParseError> {
    let characters: Vec<char> = text.chars().map(|c| if matches!(c, '−' | '–') { '-' } else { c }).collect();
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '[' | ']' | '(' | ')');
    let is_sign = |at: usize| characters.get(at + 1).is_some_and(char::is_ascii_digit);
    let (mut rows, mut row, mut at, mut total) = (Vec::new(), Vec::new(), 0, 0);
    let mut after_comma = false;
    loop {
        let fail = |cause: &str| Err(ParseError::new(text, at, cause));
        match characters.get(at) {
            Some(',') if after_comma => return fail("a coin is missing between two commas"),
            Some(&c) if is_gap(c) => after_comma |= c == ',',
            Some('+') if is_sign(at) && (after_comma || row.is_empty()) => {}
            Some('+') if is_sign(at) && is_gap(characters[at - 1]) => {
                return fail("this + could be a sign or could join two rows; leave it out, or put a space after it");
            }
            Some('+') | None if row.is_empty() => return fail("expected a coin, such as 3 or -2"),
            Some('+') => rows.push(std::mem::take(&mut row)),
            None => return Ok([rows, vec![row]].concat()),
            Some(_) if total == MOST_COINS => {
                return fail(&format!("there are more coins than the limit of {MOST_COINS}"));
            }
            Some(_) => {
                let word: String = characters[at..].iter().take_while(|&&c| !is_gap(c) && c != '+').collect();
                let Ok(coin) = word.parse() else { return fail("a coin must be a whole number that fits in 64 bits") };
                if word.trim_start_matches('-').starts_with('0') && word.trim_start_matches('-').len() > 1 {
                    return fail("a coin starts with 0; a comma parts coins, and cannot group digits");
                }
                row.push(coin);
                (at, total, after_comma) = (at + word.len() - 1, total + 1, false);
            }
        }
        at += 1;
    }
}

pub(crate) fn print(rows: &[Vec<i64>]) -> String {
    let row = |row: &Vec<i64>| row.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    rows.iter().filter(|row| !row.is_empty()).map(row).collect::<Vec<_>>().join(" + ")
}
