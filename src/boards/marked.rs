//! A graph in which some vertices belong to a player, and its text.

use super::bitboard::Bits;
use super::graph::{Graph, Vertices};
use super::graph6::GraphEncoding;
use super::letters::Alphabet;
use super::picture::Picture;
use crate::game::{ByPlayer, ParseError};

/// A vertex of neither player's, one of Left's, and one of Right's.
const LETTERS: Alphabet = Alphabet(".xo");

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marked {
    pub graph: Graph,
    pub marks: ByPlayer<Vertices>,
}

impl Marked {
    pub fn parse(text: &str) -> Result<Marked, ParseError> {
        let (graph, letters) = GraphEncoding::Graph6.read_lettered(text, &LETTERS)?;
        let marks = ByPlayer::new(|player| {
            let own = (0..).zip(&letters).filter(|it| *it.1 == 1 + player as u8);
            own.map(|(vertex, _): (u32, _)| 1 << vertex).sum()
        });
        Ok(Marked { graph, marks })
    }

    fn letter(&self, vertex: u32) -> char {
        let owner = self.marks.0.iter().position(|marks| marks.has(vertex));
        let letter = LETTERS.letter(owner.map_or(0, |owner| 1 + owner as u8));
        letter.into()
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        GraphEncoding::Graph6.print(&self.graph, &mut text);
        if self.marks != ByPlayer::default() {
            text.push(' ');
            text.extend((0..self.graph.order()).map(|vertex| self.letter(vertex)));
        }
        text
    }

    pub fn draw(&self) -> String {
        self.graph.draw(|vertex| self.letter(vertex))
    }

    pub fn picture(&self) -> Picture {
        self.graph.picture(|vertex| self.letter(vertex))
    }
}
