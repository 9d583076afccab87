//! What a position looks like, apart from how it is drawn.

/// One term of a position. A letter is the one that the position's text has.
pub enum Picture {
    /// Rows of cells. `.` is an empty cell, `#` a missing one, and any other letter a piece.
    Board(Vec<Vec<char>>),
    Graph {
        letters: Vec<char>,
        /// An edge is an arc each way.
        arcs: Vec<[usize; 2]>,
    },
    /// Each edge's letter, and the number of edges under it. It is followed by all that it holds
    /// up.
    Tree(Vec<(char, usize)>),
    Coins(Vec<i64>),
    Heaps(Vec<u32>),
}

impl Picture {
    /// From rows joined by `|`.
    pub fn board(text: &str) -> Picture {
        Picture::Board(text.split('|').map(|row| row.chars().collect()).collect())
    }

    /// How many cells, vertices, edges, coins or heaps it has.
    pub fn pieces(&self) -> usize {
        match self {
            Picture::Board(rows) => rows.iter().map(Vec::len).sum(),
            Picture::Graph { letters, .. } => letters.len(),
            Picture::Tree(edges) => edges.len(),
            Picture::Coins(coins) => coins.len(),
            Picture::Heaps(heaps) => heaps.len(),
        }
    }
}

/// Rows of letters joined by `|`, in a frame.
pub fn draw_grid(text: &str) -> String {
    let lengths = text.split('|').map(|row| row.chars().count());
    let width = 2 * lengths.max().unwrap_or(0);
    let rule = format!("+{}+", "-".repeat(width + 1));
    let line = |row: &str| {
        let spaced = String::from_iter(row.chars().flat_map(|letter| [letter, ' ']));
        format!("| {spaced:width$}|\n")
    };
    let lines = String::from_iter(text.split('|').map(line));
    format!("{rule}\n{lines}{rule}")
}
