//! Reading a pattern, and checking that its two sides fit each other.

use std::ops::Range;

use super::letter_set::LetterSet;
use super::pattern::{Pattern, Replacement, Stretch};
use super::rewrite::Effect;
use super::symbols::{Symbol, Token, tokens};
use crate::boards::letters::{Alphabet, Letter};
use crate::boards::shape::MOST_CELLS;
use crate::game::ParseError;

/// Each run multiplies the number of rewrites by up to the length of the board.
const MOST_RUNS: usize = 2;

/// One symbol, or a run of some.
struct Item {
    tokens: Vec<Token>,
    /// For a run, the fewest repeats.
    least: Option<usize>,
}

/// What stands on one side of the arrow.
#[derive(Default)]
struct ArrowSide {
    items: Vec<Item>,
    /// The items of each group, in the order of the opening brackets.
    groups: Vec<Range<usize>>,
}

/// The index of a character, and what is wrong there.
type Mistake = (usize, String);

fn mistake<T>(at: usize, cause: impl Into<String>) -> Result<T, Mistake> {
    Err((at, cause.into()))
}

impl Pattern {
    pub fn read(text: &str, alphabet: &Alphabet<'_>) -> Result<Pattern, ParseError> {
        let every_letter = LetterSet::of(0..alphabet.0.len() as Letter);
        pattern(text, &tokens(text, alphabet)?, every_letter)
            .map_err(|(at, cause)| ParseError::new(text, at, cause))
    }
}

fn pattern(text: &str, tokens: &[Token], every_letter: LetterSet) -> Result<Pattern, Mistake> {
    let Some(arrow) = tokens.iter().position(|it| it.symbol == Symbol::Arrow) else {
        let cause = "expected ->, and then what the cells become";
        return mistake(text.chars().count(), cause);
    };
    let before = side(&tokens[..arrow])?;
    let after = side(&tokens[arrow + 1..])?;
    let arrow_at = tokens[arrow].at;
    if before.items.iter().all(Item::is_edge) {
        return mistake(arrow_at, "there is no cell before the arrow");
    }

    let mut pattern = Pattern {
        text: text.split_whitespace().collect::<Vec<_>>().join(" "),
        before: Vec::new(),
        after: Vec::new(),
        least_repeats: Vec::new(),
    };
    read_tests(&before, every_letter, &mut pattern)?;
    read_replacements(&before, &after, &mut pattern)?;
    check_lengths(&pattern).map_err(|cause| (arrow_at, cause))?;
    Ok(pattern)
}

impl Item {
    fn is_edge(&self) -> bool {
        self.tokens[0].symbol == Symbol::Edge
    }

    fn at(&self) -> usize {
        self.tokens[0].at
    }
}

fn side(tokens: &[Token]) -> Result<ArrowSide, Mistake> {
    let mut side = ArrowSide::default();
    // The open groups, each with the place of its bracket.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut last_closed = 0;
    let mut previous = None;
    for &token in tokens {
        let next_item = side.items.len();
        match token.symbol {
            Symbol::Arrow => {
                return mistake(token.at, "a pattern has one arrow; give each move its own");
            }
            Symbol::Open => {
                open.push((side.groups.len(), token.at));
                side.groups.push(next_item..next_item);
            }
            Symbol::Close => {
                let Some((group, at)) = open.pop() else {
                    return mistake(token.at, "this ) closes nothing");
                };
                side.groups[group].end = next_item;
                if side.groups[group].is_empty() {
                    return mistake(at, "this group is empty");
                }
                last_closed = group;
            }
            Symbol::Repeat(least) => match previous {
                Some(Symbol::Close) => side.repeat_group(last_closed, least, token.at)?,
                Some(Symbol::Letter(_) | Symbol::Class(_) | Symbol::Any) => {
                    side.items[next_item - 1].least = Some(least);
                }
                _ => return mistake(token.at, "only a letter, a class, ? or a group can repeat"),
            },
            Symbol::Edge if !open.is_empty() => {
                return mistake(token.at, "the edge cannot be in a group");
            }
            _ => side.items.push(Item {
                tokens: vec![token],
                least: None,
            }),
        }
        previous = Some(token.symbol);
    }
    if let Some(&(_, at)) = open.last() {
        return mistake(at, "this ( is not closed");
    }
    let all_but_last = side.items.iter().take(side.items.len().saturating_sub(1));
    if let Some(edge) = all_but_last.skip(1).find(|item| item.is_edge()) {
        return mistake(edge.at(), "the edge can only be at an end of the pattern");
    }
    Ok(side)
}

impl ArrowSide {
    /// Turns the group that has just been closed into one run.
    fn repeat_group(&mut self, group: usize, least: usize, at: usize) -> Result<(), Mistake> {
        let start = self.groups[group].start;
        let body = self.items.split_off(start);
        let is_plain =
            |item: &Item| item.least.is_none() && !matches!(item.tokens[0].symbol, Symbol::Copy(_));
        if group + 1 < self.groups.len() || !body.iter().all(is_plain) {
            return mistake(at, "a run cannot hold a run, a group or a copy");
        }
        self.items.push(Item {
            tokens: body.into_iter().flat_map(|item| item.tokens).collect(),
            least: Some(least),
        });
        self.groups[group].end = start + 1;
        Ok(())
    }

    /// The items that `$number` copies.
    fn group(&self, number: usize, at: usize) -> Result<Range<usize>, Mistake> {
        let group = number.checked_sub(1).and_then(|it| self.groups.get(it));
        let cause = || (at, format!("there is no group {number} before the arrow"));
        group.cloned().ok_or_else(cause)
    }
}

fn read_tests(before: &ArrowSide, any: LetterSet, pattern: &mut Pattern) -> Result<(), Mistake> {
    for item in &before.items {
        let run = item.least.map(|_| pattern.least_repeats.len());
        pattern.least_repeats.extend(item.least);
        if pattern.least_repeats.len() > MOST_RUNS {
            let cause = format!("a pattern has at most {MOST_RUNS} runs");
            return mistake(item.at(), cause);
        }
        let tests = item.tokens.iter().map(|token| match token.symbol {
            Symbol::Letter(letter) => Some(LetterSet::of([letter])),
            Symbol::Class(class) => Some(class),
            Symbol::Any => Some(any),
            _ => None,
        });
        let cells = tests.collect();
        pattern.before.push(Stretch { cells, run });
    }
    Ok(())
}

fn read_replacements(
    before: &ArrowSide,
    after: &ArrowSide,
    pattern: &mut Pattern,
) -> Result<(), Mistake> {
    let mut copied = Vec::new();
    for token in after.items.iter().flat_map(|item| &item.tokens) {
        if let Symbol::Copy(number) = token.symbol {
            copied.extend(before.group(number, token.at)?);
        }
    }
    let stretches = pattern.before.iter().enumerate();
    let mut runs_to_pair = stretches
        .filter(|(place, _)| !copied.contains(place))
        .filter_map(|(_, stretch)| stretch.run);

    for (place, item) in after.items.iter().enumerate() {
        if let Symbol::Copy(number) = item.tokens[0].symbol {
            let group = before.group(number, item.at())?;
            pattern.after.push(Replacement::Copy(group));
            continue;
        }
        let facing = match place {
            0 => before.items.first(),
            _ => before.items.last(),
        };
        if item.is_edge() && !facing.is_some_and(Item::is_edge) {
            return mistake(item.at(), "there is no edge at this end before the arrow");
        }
        let run = item.least.and_then(|_| runs_to_pair.next());
        if item.least.is_some() && run.is_none() {
            let cause = "no run before the arrow says how often this one repeats";
            return mistake(item.at(), cause);
        }
        let cells = item.tokens.iter().map(effect).collect::<Result<_, _>>()?;
        pattern.after.push(Replacement::New(Stretch { cells, run }));
    }
    Ok(())
}

fn effect(token: &Token) -> Result<Effect, Mistake> {
    match token.symbol {
        Symbol::Letter(letter) => Ok(Effect::Write(letter)),
        Symbol::Class(_) => mistake(
            token.at,
            "a class cannot be written; ? leaves a cell as it is, and $1 copies a group",
        ),
        _ => Ok(Effect::Keep),
    }
}

/// Both lengths are linear in the repeats, so it is enough to compare them at the fewest, and with
/// one more of each run.
fn check_lengths(pattern: &Pattern) -> Result<(), String> {
    let least = &pattern.least_repeats;
    let (before, after) = pattern.lengths(least);
    if before != after {
        return Err(format!(
            "the two sides must be equally long, but are {before} and {after}"
        ));
    }
    if pattern.cells_on_board(least) > MOST_CELLS {
        return Err(format!(
            "the pattern has more cells than the limit of {MOST_CELLS}"
        ));
    }
    for run in 0..least.len() {
        let mut repeats = least.clone();
        repeats[run] += 1;
        let (before, after) = pattern.lengths(&repeats);
        if before != after {
            return Err(format!(
                "the two sides must be equally long, but are {before} and {after} when run {} \
                 has {} of its repeats; repeat it after the arrow too, or copy it with $1",
                run + 1,
                repeats[run]
            ));
        }
    }
    Ok(())
}
