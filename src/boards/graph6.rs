//! McKay's formats graph6 and digraph6, with an optional letter for each vertex after a space.
//!
//! Each character holds six bits. The first gives the number of vertices, and the rest give the
//! matrix: for a graph its upper triangle by columns, and for a digraph all of it by rows.

use smallvec::smallvec;

use super::bitboard::Bits;
use super::graph::Graph;
use super::letters::Alphabet;
use crate::game::ParseError;

/// The character whose six bits are all 0.
const ZERO: u8 = b'?';
const BITS: usize = 6;
/// The most that one character can count.
const MOST_VERTICES: u32 = 62;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GraphEncoding {
    Graph6,
    Digraph6,
}

impl GraphEncoding {
    fn name(self) -> &'static str {
        match self {
            GraphEncoding::Graph6 => "graph6",
            GraphEncoding::Digraph6 => "digraph6",
        }
    }

    fn mark(self) -> &'static str {
        match self {
            GraphEncoding::Graph6 => "",
            GraphEncoding::Digraph6 => "&",
        }
    }

    /// The ends of the arc that each bit stands for.
    fn entries(self, order: u32) -> Vec<(u32, u32)> {
        let is_triangle = self == GraphEncoding::Graph6;
        let length = |from: u32| if is_triangle { from } else { order };
        let row = |from: u32| (0..length(from)).map(move |to| (from, to));
        (0..order).flat_map(row).collect()
    }

    /// Reads a graph with nothing after it.
    pub fn read(self, text: &str) -> Result<Graph, ParseError> {
        let (graph, end) = self.read_first_word(text)?;
        let Some(gap) = text.chars().skip(end).position(|c| !c.is_whitespace()) else {
            return Ok(graph);
        };
        let cause = "expected nothing after the graph: this game has no letters on its vertices";
        Err(ParseError::new(text, end + gap, cause))
    }

    /// Reads a graph, and a letter for each vertex or none at all.
    pub fn read_lettered(
        self,
        text: &str,
        alphabet: &Alphabet<'_>,
    ) -> Result<(Graph, Vec<u8>), ParseError> {
        let (graph, end) = self.read_first_word(text)?;
        let rest: String = text.chars().skip(end).collect();
        let word = rest.trim_start();
        if word.is_empty() {
            return Ok((graph, Vec::new()));
        }
        let start = text.chars().count() - word.chars().count();
        let (letters, _) = alphabet
            .rows(word, None, MOST_VERTICES as usize)
            .map_err(|error| ParseError::new(text, start + error.at(), error.cause()))?
            .remove(0);
        if letters.len() != graph.order() as usize {
            let cause = format!(
                "expected a letter for each of the {} vertices, and found {}",
                graph.order(),
                letters.len()
            );
            return Err(ParseError::new(text, start, cause));
        }
        Ok((graph, letters))
    }

    /// The graph, and the index of the character after it.
    fn read_first_word(self, text: &str) -> Result<(Graph, usize), ParseError> {
        let trimmed = text.trim_start();
        let header = format!(">>{}<<", self.name());
        let marked = trimmed.strip_prefix(&header).unwrap_or(trimmed);
        let place_of = |rest: &str| text.chars().count() - rest.chars().count();
        let other_format = match marked.chars().next() {
            Some(':' | ';') => Some("sparse6, which nauty's `copyg -g` converts"),
            Some('&') if self == GraphEncoding::Graph6 => Some("digraph6"),
            _ => None,
        };
        let body = marked.strip_prefix(self.mark());
        let Some(body) = body.filter(|_| other_format.is_none()) else {
            let cause = match other_format {
                Some(other) => format!("expected {}, and this is {other}", self.name()),
                None => "expected digraph6, which starts with &".to_owned(),
            };
            return Err(ParseError::new(text, place_of(marked), cause));
        };

        let start = place_of(body);
        let word = body.split(char::is_whitespace).next().unwrap_or_default();
        let error = |at: usize, cause: String| ParseError::new(text, start + at, cause);
        let unknown = word.chars().position(|c| !('?'..='~').contains(&c));
        if let Some(at) = unknown.or(word.is_empty().then_some(0)) {
            let cause = format!("expected {}, whose characters run from ? to ~", self.name());
            return Err(error(at, cause));
        }
        let digits: Vec<u8> = word.bytes().map(|byte| byte - ZERO).collect();
        let order = u32::from(digits[0]);
        if order > MOST_VERTICES {
            let cause = format!("the graph has more vertices than the limit of {MOST_VERTICES}");
            return Err(error(0, cause));
        }
        let entries = self.entries(order);
        let length = 1 + entries.len().div_ceil(BITS);
        if digits.len() != length {
            let cause = format!(
                "{:?} stands for {order} vertices, which take {length} characters, not {}; \
                 letter case matters in {}",
                char::from(ZERO + digits[0]),
                digits.len(),
                self.name()
            );
            return Err(error(length.min(digits.len()), cause));
        }

        let is_set = |bit: usize| digits[1 + bit / BITS] >> (BITS - 1 - bit % BITS) & 1 == 1;
        if (entries.len()..BITS * (length - 1)).any(is_set) {
            let cause = format!("this character has more edges than {order} vertices allow");
            return Err(error(length - 1, cause));
        }
        let mut graph = Graph(smallvec![0; order as usize]);
        for (_, &(from, to)) in entries.iter().enumerate().filter(|entry| is_set(entry.0)) {
            graph.0[from as usize] |= 1 << to;
            if self == GraphEncoding::Graph6 {
                graph.0[to as usize] |= 1 << from;
            }
        }
        Ok((graph, start + length))
    }

    pub fn print(self, graph: &Graph, text: &mut String) {
        text.push_str(self.mark());
        text.push(char::from(ZERO + graph.order() as u8));
        for entries in self.entries(graph.order()).chunks(BITS) {
            let bits = entries.iter().zip((0..BITS).rev());
            let digit: u8 = bits
                .map(|(&(from, to), bit)| u8::from(graph.neighbours(from).has(to)) << bit)
                .sum();
            text.push(char::from(ZERO + digit));
        }
    }
}
