//! Seeded random games, made so that many of them end and have shortcuts.

use fastrand::Rng;

use super::plain::{Direction, EDGE, KEEP, Move, Piece};

/// Each is followed by its opposite.
const DIRECTIONS: [Direction; 8] = [
    ("east", 0, 1),
    ("west", 0, -1),
    ("south", 1, 0),
    ("north", -1, 0),
    ("southeast", 1, 1),
    ("northwest", -1, -1),
    ("southwest", 1, -1),
    ("northeast", -1, 1),
];

pub struct Invented {
    pub is_strip: bool,
    pub letters: Vec<char>,
    /// How many of the letters, at the end, no pattern matches.
    pub blanks: usize,
    pub moves: [Vec<Move>; 2],
    reads_edges: bool,
    /// Whether a letter is only ever replaced by a later one, so that play ends.
    only_rises: bool,
}

impl Invented {
    pub fn new(random: &mut Rng) -> Invented {
        let blanks = random.usize(0..=2);
        let mut letters = Vec::from_iter("xo.#g".chars());
        random.shuffle(&mut letters);
        letters.truncate(random.usize(2..=3).max(blanks + 1) + usize::from(blanks == 2));
        let mut game = Invented {
            is_strip: random.bool(),
            letters,
            blanks,
            moves: Default::default(),
            reads_edges: random.u8(..4) == 0,
            only_rises: random.u8(..3) > 0,
        };
        let some_moves = |random: &mut Rng| {
            Vec::from_iter((0..random.usize(1..=2)).map(|_| game.random_move(random)))
        };
        let left = some_moves(random);
        let right = match random.bool() {
            true => some_moves(random),
            false => game.mirrored(&left, random),
        };
        game.moves = [left, right];
        game
    }

    pub fn toml(&self) -> String {
        let [left, right] = self
            .moves
            .each_ref()
            .map(|moves| Vec::from_iter(moves.iter().map(Move::toml)).join(",\n  "));
        format!(
            "board = '{}'\nletters = '{}'\nleft = [{left}]\nright = [{right}]\n",
            if self.is_strip { "strip" } else { "grid" },
            String::from_iter(&self.letters)
        )
    }

    fn matched_letters(&self) -> &[char] {
        &self.letters[..self.letters.len() - self.blanks]
    }

    fn letter_after(&self, accepted: &[char], random: &mut Rng) -> char {
        let later = self.letters.iter().rev();
        let later = later.take_while(|letter| !(self.only_rises && accepted.contains(letter)));
        *random.choice(Vec::from_iter(later)).unwrap_or(&KEEP)
    }

    fn random_piece(&self, least: Option<usize>, random: &mut Rng) -> Piece {
        let mut cells = Vec::new();
        let mut becomes = Vec::new();
        for _ in 0..if random.u8(..4) == 0 { 2 } else { 1 } {
            let size = if random.u8(..4) == 0 { 2 } else { 1 };
            let class = random.choose_multiple(self.matched_letters().iter().copied(), size);
            becomes.push(match random.u8(..6) {
                0 => KEEP,
                _ => self.letter_after(&class, random),
            });
            cells.push(class);
        }
        Piece {
            cells,
            least,
            becomes: Some(becomes),
        }
    }

    fn random_move(&self, random: &mut Rng) -> Move {
        let mut pieces = vec![self.random_piece(None, random)];
        for _ in 0..random.usize(0..=2) {
            let least = (random.u8(..3) == 0).then(|| random.usize(0..=1));
            let piece = self.random_piece(least, random);
            pieces.insert(random.usize(..=pieces.len()), piece);
        }
        for is_first in [true, false] {
            if self.reads_edges && random.bool() {
                let edge = Piece {
                    cells: vec![vec![EDGE]],
                    least: None,
                    becomes: Some(vec![*random.choice(&self.letters).unwrap()]),
                };
                pieces.insert(if is_first { 0 } else { pieces.len() }, edge);
            }
        }
        let mut order = Vec::from_iter(0..pieces.len());
        if !self.only_rises || random.u8(..4) == 0 {
            order.rotate_left(1);
            for piece in pieces.iter_mut().filter(|piece| !piece.is_edge()) {
                piece
                    .becomes
                    .take_if(|_| piece.least.is_some() || random.u8(..4) > 0);
            }
        }
        let known = &DIRECTIONS[..if self.is_strip { 2 } else { 8 }];
        let directions = match random.u8(..3) {
            0 => known.iter().copied().take(4).collect(),
            count => random.choose_multiple(known.iter().copied(), count.into()),
        };
        let mut neighbours = Vec::new();
        if random.u8(..4) == 0 {
            let from = *random.choice(&self.letters).unwrap();
            let to = self.letter_after(&[from], random);
            neighbours.extend((to != KEEP).then_some((from, to)));
        }
        Move {
            pieces,
            order,
            directions,
            neighbours,
        }
    }

    /// The same moves turned round, with two letters exchanged. Those may be blanks.
    fn mirrored(&self, moves: &[Move], random: &mut Rng) -> Vec<Move> {
        let (matched, blanks) = self.letters.split_at(self.letters.len() - self.blanks);
        let among = if self.blanks == 2 && random.bool() {
            blanks
        } else {
            matched
        };
        let [a, b] = [(); 2].map(|()| *random.choice(among).unwrap());
        let exchange = |letter: &mut char| match *letter {
            it if it == a => *letter = b,
            it if it == b => *letter = a,
            _ => {}
        };
        let mut mirrored = moves.to_vec();
        for each in &mut mirrored {
            for piece in &mut each.pieces {
                piece.cells.iter_mut().flatten().for_each(exchange);
                piece.becomes.iter_mut().flatten().for_each(exchange);
            }
            for (from, to) in &mut each.neighbours {
                exchange(from);
                exchange(to);
            }
            for direction in &mut each.directions {
                let place = DIRECTIONS.iter().position(|known| known == direction);
                *direction = DIRECTIONS[place.unwrap() ^ 1];
            }
        }
        mirrored
    }
}
