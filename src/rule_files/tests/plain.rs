//! Rules as plain data, which can be written as a rule file and can be played cell by cell. This
//! shares no code with the reader, the matcher or the shortcuts.

use std::collections::BTreeSet;

pub const EDGE: char = '$';
pub const KEEP: char = '?';

pub type Board = Vec<Vec<char>>;
pub type Direction = (&'static str, i32, i32);

/// One group before the arrow, or the edge.
#[derive(Clone)]
pub struct Piece {
    /// The letters that each cell accepts.
    pub cells: Vec<Vec<char>>,
    /// The fewest repeats of a run.
    pub least: Option<usize>,
    /// What stands for it after the arrow, unless that is a copy of it.
    pub becomes: Option<Vec<char>>,
}

#[derive(Clone)]
pub struct Move {
    pub pieces: Vec<Piece>,
    /// The order of the pieces after the arrow.
    pub order: Vec<usize>,
    pub directions: Vec<Direction>,
    pub neighbours: Vec<(char, char)>,
}

impl Piece {
    pub fn is_edge(&self) -> bool {
        self.cells[0] == [EDGE]
    }

    fn repeated(&self, inside: String) -> String {
        let sign = self.least.map_or("", |least| ["*", "+"][least]);
        format!("({inside}){sign}")
    }
}

impl Move {
    pub fn toml(&self) -> String {
        let class = |letters: &Vec<char>| format!("[{}]", String::from_iter(letters));
        let before = self.pieces.iter().map(|piece| match piece.is_edge() {
            true => EDGE.to_string(),
            false => piece.repeated(piece.cells.iter().map(class).collect()),
        });
        let first_group = usize::from(!self.pieces[0].is_edge());
        let after = self.order.iter().map(|&place| {
            let piece = &self.pieces[place];
            match &piece.becomes {
                Some(letters) => piece.repeated(letters.iter().collect()),
                None => format!("${}", place + first_group),
            }
        });
        let directions = Vec::from_iter(self.directions.iter().map(|direction| direction.0));
        let neighbours = self.neighbours.iter();
        let neighbours = Vec::from_iter(neighbours.map(|(from, to)| format!("'{from}' = '{to}'")));
        format!(
            "{{ move = '{} -> {}', directions = {directions:?}, neighbours = {{ {} }} }}",
            String::from_iter(before),
            String::from_iter(after),
            neighbours.join(", ")
        )
    }

    pub fn results(&self, board: &Board) -> BTreeSet<Board> {
        let mut results = BTreeSet::new();
        let height = board.len() as i32;
        let width = board[0].len() as i32;
        for &(_, down, across) in &self.directions {
            for row in -1..=height {
                for column in -1..=width {
                    let cell = |steps: i32| (row + steps * down, column + steps * across);
                    let line = Vec::from_iter((0..height.max(width) + 2).map(cell));
                    let text = Vec::from_iter(line.iter().map(|&cell| letter(board, cell)));
                    for parts in matches(&self.pieces, &text) {
                        results.extend(self.play(board, &line, &parts));
                    }
                }
            }
        }
        results
    }

    /// `parts` are what each piece matched, from the start of the line.
    fn play(&self, board: &Board, line: &[(i32, i32)], parts: &[&[char]]) -> Option<Board> {
        let mut written = Vec::new();
        for &place in &self.order {
            let letters = self.pieces[place].becomes.as_deref();
            let letters = letters.unwrap_or(parts[place]).iter().cycle();
            written.extend(letters.take(parts[place].len()));
        }
        let mut next = board.clone();
        let mut matched = Vec::new();
        for (&(row, column), &new) in line.iter().zip(written) {
            if letter(board, (row, column)) != EDGE {
                matched.push((row, column));
                if new != KEEP {
                    next[row as usize][column as usize] = new;
                }
            }
        }
        for &(row, column) in &matched {
            for (down, across) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let cell = (row + down, column + across);
                let rule = self
                    .neighbours
                    .iter()
                    .find(|it| it.0 == letter(board, cell));
                if let Some(&(_, new)) = rule.filter(|_| !matched.contains(&cell)) {
                    next[cell.0 as usize][cell.1 as usize] = new;
                }
            }
        }
        (!matched.is_empty()).then_some(next)
    }
}

fn letter(board: &Board, (row, column): (i32, i32)) -> char {
    let row = usize::try_from(row).ok().and_then(|row| board.get(row));
    let cell = row.and_then(|row| row.get(usize::try_from(column).ok()?));
    cell.copied().unwrap_or(EDGE)
}

/// Every way in which the pieces match the start of a text.
fn matches<'a>(pieces: &[Piece], text: &'a [char]) -> Vec<Vec<&'a [char]>> {
    let Some((piece, later)) = pieces.split_first() else {
        return vec![Vec::new()];
    };
    let mut ways = Vec::new();
    for repeats in piece.least.map_or(1..=1, |least| least..=text.len()) {
        let Some((part, rest)) = text.split_at_checked(repeats * piece.cells.len()) else {
            break;
        };
        let mut tested = part.iter().zip(piece.cells.iter().cycle());
        if !tested.all(|(letter, accepted)| accepted.contains(letter)) {
            break;
        }
        for way in matches(later, rest) {
            ways.push([vec![part], way].concat());
        }
    }
    ways
}
