//! The directions in which a pattern lies. North is up.

use anyhow::Result;

use crate::boards::patterns::{BoardKind, Step};
use crate::input::{Node, find_named};

pub const EAST: Step = (0, 1);
const WEST: Step = (0, -1);
const NORTH: Step = (-1, 0);
const SOUTH: Step = (1, 0);
const NORTHEAST: Step = (-1, 1);
const NORTHWEST: Step = (-1, -1);
const SOUTHEAST: Step = (1, 1);
const SOUTHWEST: Step = (1, -1);

const LETTERS: [(char, Step); 4] = [('n', NORTH), ('s', SOUTH), ('e', EAST), ('w', WEST)];
const WORDS: [(&str, &[Step]); 10] = [
    ("north", &[NORTH]),
    ("south", &[SOUTH]),
    ("east", &[EAST]),
    ("west", &[WEST]),
    ("northeast", &[NORTHEAST]),
    ("northwest", &[NORTHWEST]),
    ("southeast", &[SOUTHEAST]),
    ("southwest", &[SOUTHWEST]),
    ("orthogonal", &[NORTH, SOUTH, EAST, WEST]),
    ("diagonal", &[NORTHEAST, NORTHWEST, SOUTHEAST, SOUTHWEST]),
];

/// Sorted and distinct.
pub fn read(node: &Node<'_>, board: BoardKind) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for item in node.items_or_itself() {
        let text = item.text()?.to_lowercase().replace('-', "");
        for phrase in text.split(',') {
            steps.extend(of_phrase(phrase).map_err(|cause| item.error(cause))?);
        }
    }
    steps.sort_unstable();
    steps.dedup();
    if steps.is_empty() {
        return Err(node.error("\"directions\" is empty, so this move is never made"));
    }
    if board == BoardKind::Strip && steps.iter().any(|(rows, _)| *rows != 0) {
        return Err(node.error("a strip has only the directions e and w"));
    }
    Ok(steps)
}

fn of_phrase(phrase: &str) -> Result<Vec<Step>, String> {
    let words = Vec::from_iter(phrase.split_whitespace());
    if let [first @ ("north" | "south"), second @ ("east" | "west")] = words[..] {
        return Err(format!(
            "\"{first} {second}\" could be two directions or a diagonal; \
             write \"{first}, {second}\" or \"{first}{second}\""
        ));
    }
    let steps = words.into_iter().map(of_word);
    Ok(steps.collect::<Result<Vec<_>, _>>()?.concat())
}

fn of_word(word: &str) -> Result<Vec<Step>, String> {
    let step = |letter: char| Some(LETTERS.iter().find(|known| known.0 == letter)?.1);
    let Some(steps) = word.chars().map(step).collect::<Option<Vec<Step>>>() else {
        return find_named(WORDS, word, "direction", "").map(<[Step]>::to_vec);
    };
    if let [NORTH | SOUTH, EAST | WEST] = steps[..] {
        let (first, second) = word.split_at(1);
        return Err(format!(
            "\"{word}\" could be two directions or a diagonal; \
             write \"{first} {second}\", or a word such as \"northeast\""
        ));
    }
    if (1..steps.len()).any(|place| steps[..place].contains(&steps[place])) {
        return Err(format!(
            "\"{word}\" repeats a letter; each letter is a direction of its own"
        ));
    }
    Ok(steps)
}
