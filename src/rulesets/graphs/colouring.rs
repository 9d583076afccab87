//! The games in which each player colours a vertex, which bars its neighbours to one of them.

use super::graph::{Graph, Vertices, in_order, renumbered};
use super::graph6::Format;
use crate::game::{ByPlayer, ParseError, Player};
use crate::rulesets::kit::bitboard::Bits;
use crate::rulesets::kit::letters::Alphabet;
use crate::rulesets::kit::{Ruleset, Tuning};

/// An uncoloured vertex, one of Left's, and one of Right's.
const LETTERS: Alphabet = Alphabet(".xo");

pub struct Colouring {
    /// Who may no longer colour the neighbours of a vertex that a player has coloured.
    pub barred: fn(Player) -> Player,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coloured {
    graph: Graph,
    colours: ByPlayer<Vertices>,
    /// The vertices that each player may still colour. Play depends on nothing else, so a
    /// component leaves its coloured vertices out.
    open: ByPlayer<Vertices>,
}

impl Coloured {
    fn letter(&self, vertex: u32) -> char {
        let owner = Player::BOTH
            .into_iter()
            .position(|player| self.colours[player].has(vertex));
        LETTERS
            .letter(owner.map_or(0, |owner| 1 + owner as u8))
            .into()
    }

    /// The position on some uncoloured vertices, numbered in the order given.
    fn induced(&self, order: &[u32]) -> Coloured {
        Coloured {
            graph: self.graph.induced(order),
            colours: ByPlayer::default(),
            open: ByPlayer::new(|player| renumbered(self.open[player], order)),
        }
    }
}

impl Colouring {
    fn colour(&self, position: &mut Coloured, vertices: Vertices, player: Player) {
        position.colours[player] |= vertices;
        position.open = ByPlayer::new(|either| position.open[either] & !vertices);
        position.open[(self.barred)(player)] &= !position.graph.around(vertices);
    }
}

impl Tuning for Colouring {}

impl Ruleset for Colouring {
    type Position = Coloured;

    fn moves(&self, from: &Coloured, player: Player, visit: &mut impl FnMut(Coloured)) {
        for vertex in from.open[player].places() {
            let mut next = from.clone();
            self.colour(&mut next, 1 << vertex, player);
            visit(next);
        }
    }

    fn parse(&self, text: &str) -> Result<Coloured, ParseError> {
        let (graph, letters) = Format::Graph6.read_lettered(text, &LETTERS)?;
        let mut position = Coloured {
            colours: ByPlayer::default(),
            open: ByPlayer::new(|_| graph.vertices()),
            graph,
        };
        for (vertex, letter) in letters.into_iter().enumerate() {
            if let Some(owner) = letter.checked_sub(1) {
                self.colour(&mut position, 1 << vertex, Player::BOTH[usize::from(owner)]);
            }
        }
        Ok(position)
    }

    fn print(&self, position: &Coloured, text: &mut String) {
        Format::Graph6.print(&position.graph, text);
        if position.colours != ByPlayer::default() {
            text.push(' ');
            text.extend((0..position.graph.order()).map(|vertex| position.letter(vertex)));
        }
    }

    fn size(&self, position: &Coloured) -> u32 {
        position.graph.order()
    }

    fn split(&self, position: &Coloured, visit: &mut impl FnMut(Coloured)) {
        let live = position.open[Player::Left] | position.open[Player::Right];
        for component in position.graph.components(live) {
            visit(position.induced(&in_order(component)));
        }
    }

    fn standard(&self, component: &Coloured) -> (Coloured, bool) {
        let tint = |vertex| component.open.0.map(|open| open.has(vertex));
        let order = component.graph.sorted_vertices(tint);
        (component.induced(&order), false)
    }

    fn draw(&self, position: &Coloured) -> String {
        position.graph.draw(|vertex| position.letter(vertex))
    }
}
