//! Trees of edges, and their text: edges from the ground up, with `(a;b)` for branches.

use crate::boards::letters::Alphabet;
use crate::game::ParseError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub colour: u8,
    /// The number of edges between this one and the ground.
    pub level: u16,
}

/// Edges that grow from one point of the ground. Each is followed by all those that it holds up.
pub type Plant = Vec<Edge>;

impl Edge {
    pub fn letter(&self) -> char {
        LETTERS.letter(self.colour).into()
    }
}

/// Each of the lowest edges, with what it holds up.
pub fn branches(edges: &[Edge]) -> impl Iterator<Item = &[Edge]> {
    edges.chunk_by(move |_, next| next.level > edges[0].level)
}

pub fn is_stalk(edges: &[Edge]) -> bool {
    (0..).zip(edges).all(|(level, edge)| edge.level == level)
}

pub fn stalk(colours: impl IntoIterator<Item = u8>) -> Plant {
    let edge = |(level, colour)| Edge { colour, level };
    (0..).zip(colours).map(edge).collect()
}

pub fn print(mut edges: &[Edge], text: &mut String) {
    if is_stalk(edges) {
        return text.extend(edges.iter().map(Edge::letter));
    }
    while branches(edges).count() == 1 {
        text.push(edges[0].letter());
        edges = &edges[1..];
    }
    for (place, branch) in branches(edges).enumerate() {
        text.push(if place == 0 { '(' } else { ';' });
        print(branch, text);
    }
    if !edges.is_empty() {
        text.push(')');
    }
}

/// Reads trees joined by `+`.
pub fn parse(text: &str) -> Result<Vec<Plant>, ParseError> {
    let mut trees = Vec::new();
    let mut tree = Plant::new();
    // The level at which each open parenthesis branches.
    let mut forks: Vec<u16> = Vec::new();
    let mut level = 0;
    let mut edges = 0;
    let mut previous = '+';
    let end = text.chars().count();
    let characters = text.chars().enumerate().chain([(end, '+')]);
    for (at, character) in characters.filter(|(_, c)| !c.is_whitespace()) {
        let error = |cause: &str| Err(ParseError::new(text, at, cause));
        match (character, forks.last()) {
            (';' | ')' | '+', _) if "(;+".contains(previous) => {
                return error("expected one of B R G");
            }
            ('+', Some(_)) => return error("expected ) to end the branches"),
            (';' | ')', None) => return error("this is outside any parentheses"),
            ('+', None) => {
                trees.push(std::mem::take(&mut tree));
                level = 0;
            }
            (';', Some(&fork)) => level = fork,
            (')', Some(_)) => _ = forks.pop(),
            _ if previous == ')' => {
                return error("nothing grows after ); put it inside one of the branches");
            }
            ('(', _) => forks.push(level),
            _ if edges == MOST_EDGES => {
                return error(&format!(
                    "the position is larger than the limit of {MOST_EDGES} letters"
                ));
            }
            _ => {
                let Some(colour) = LETTERS.digit(character) else {
                    return error(&format!(
                        "unknown letter {character:?}; expected one of B R G ( ; )"
                    ));
                };
                let colour = colour as u8;
                tree.push(Edge { colour, level });
                level += 1;
                edges += 1;
            }
        }
        previous = character;
    }
    Ok(trees)
}

/// Each branch is a column, which starts above the level of its fork.
pub fn draw(trees: &[Plant]) -> String {
    let mut columns: Vec<Vec<char>> = Vec::new();
    let goes_on = |edge: &Edge, next: &Edge| next.level == edge.level + 1;
    for run in trees.iter().flat_map(|tree| tree.chunk_by(goes_on)) {
        let mut column = vec![' '; run[0].level.into()];
        // A slash shows that the branch grows from a column to its left.
        if let Some(fork) = column.last_mut() {
            *fork = '/';
        }
        column.extend(run.iter().map(Edge::letter));
        columns.push(column);
    }
    let line = |level: usize| {
        let cells = columns
            .iter()
            .flat_map(|column| [' ', column.get(level).copied().unwrap_or(' ')]);
        cells.chain(['\n']).collect::<String>()
    };
    let tallest = columns.iter().map(Vec::len).max().unwrap_or(0);
    (0..tallest).rev().map(line).collect::<String>() + &"=".repeat(2 * columns.len() + 1)
}

pub(super) const LETTERS: Alphabet = Alphabet("BRG");

pub(super) const MOST_EDGES: u32 = 1000;
