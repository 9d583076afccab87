//! A picture of one term of a position, as marks that can be put anywhere on a canvas.

use super::canvas::{COLOURS, Canvas, INK, LABEL_LETTER, Point};
use super::graph_layout::{lay_out, step};
use crate::boards::picture::Picture;

const CELL: f64 = 26.0;
const STONE: f64 = 10.0;
const WHITE: &str = "#ffffff";
const SQUARE: &str = "#f6ecd4";
const GRID: &str = "#6e7781";
const MISSING: &str = "#f0f2f4";
const GOLD: &str = "#f7d774";

enum Mark {
    Block(Point, f64, &'static str),
    Line(Vec<Point>, &'static str, f64),
    Disc(Point, f64, &'static str),
    Label(Point, String, &'static str),
}

#[derive(Default)]
pub struct Drawing {
    pub width: f64,
    pub height: f64,
    marks: Vec<Mark>,
}

/// The letters that the built-in games give to Left are blue, and those of Right are red.
fn colour_of(letter: char) -> &'static str {
    match letter {
        'x' | 'T' | 'L' | 'l' | 'B' => COLOURS[0],
        'o' | 'F' | 'R' | 'r' => COLOURS[1],
        'g' | 'G' => COLOURS[2],
        _ => GRID,
    }
}

impl Drawing {
    pub fn of(picture: &Picture) -> Drawing {
        let mut drawing = Drawing::default();
        match picture {
            Picture::Board(rows) => drawing.board(rows),
            Picture::Graph { letters, arcs } => drawing.graph(letters, arcs),
            Picture::Tree(edges) => drawing.tree(edges),
            Picture::Coins(coins) => drawing.coins(coins),
            Picture::Heaps(heaps) => drawing.heaps(heaps),
        }
        drawing
    }

    /// `corner` is where its top left goes.
    pub fn put(&self, canvas: &mut Canvas, corner: Point) {
        let moved = |&(x, y): &Point| (corner.0 + x, corner.1 + y);
        for mark in &self.marks {
            match mark {
                Mark::Block(at, side, colour) => canvas.block(moved(at), (*side, *side), colour),
                Mark::Line(points, colour, width) => {
                    canvas.line(&Vec::from_iter(points.iter().map(moved)), colour, *width);
                }
                Mark::Disc(at, radius, colour) => canvas.dot(moved(at), *radius, colour),
                Mark::Label(at, text, colour) => canvas.inscribe(moved(at), text, colour),
            }
        }
    }

    fn stone(&mut self, at: Point, label: String, colour: &'static str) {
        self.marks.push(Mark::Disc(at, STONE, colour));
        self.marks.push(Mark::Label(at, label, WHITE));
    }

    fn ring(&mut self, at: Point, radius: f64, label: String, inside: &'static str) {
        self.marks.push(Mark::Disc(at, radius, GRID));
        self.marks.push(Mark::Disc(at, radius - 1.2, inside));
        self.marks.push(Mark::Label(at, label, INK));
    }

    fn board(&mut self, rows: &[Vec<char>]) {
        self.width = CELL * rows.iter().map(Vec::len).max().unwrap_or(0) as f64;
        self.height = CELL * rows.len() as f64;
        let mut cells = Vec::new();
        for (row, letters) in rows.iter().enumerate() {
            for (column, &letter) in letters.iter().enumerate() {
                cells.push(((CELL * column as f64, CELL * row as f64), letter));
            }
        }
        for &(corner, letter) in &cells {
            let colour = if letter == '#' { MISSING } else { SQUARE };
            self.marks.push(Mark::Block(corner, CELL, colour));
        }
        for ((x, y), letter) in cells.into_iter().filter(|cell| cell.1 != '#') {
            let right = x + CELL;
            let bottom = y + CELL;
            let frame = vec![(x, y), (right, y), (right, bottom), (x, bottom), (x, y)];
            self.marks.push(Mark::Line(frame, GRID, 1.0));
            if letter != '.' {
                let centre = (x + CELL / 2.0, y + CELL / 2.0);
                self.stone(centre, letter.to_string(), colour_of(letter));
            }
        }
    }

    /// A vertex shows its number, and has the colour of its letter.
    fn graph(&mut self, letters: &[char], arcs: &[[usize; 2]]) {
        const EDGE: f64 = 52.0;
        let scaled = |(x, y): Point| (STONE + EDGE * x, STONE + EDGE * y);
        let points = Vec::from_iter(lay_out(letters.len(), arcs).into_iter().map(scaled));
        self.width = STONE + points.iter().map(|it| it.0).fold(0.0, f64::max);
        self.height = STONE + points.iter().map(|it| it.1).fold(0.0, f64::max);
        let is_mutual = |&[from, to]: &[usize; 2]| arcs.contains(&[to, from]);
        let is_directed = !arcs.iter().all(is_mutual);
        for &[from, to] in arcs {
            if from < to || !is_mutual(&[from, to]) {
                let ends = vec![points[from], points[to]];
                self.marks.push(Mark::Line(ends, GRID, 1.5));
            }
            if is_directed {
                self.arrowhead(points[from], points[to]);
            }
        }
        for (vertex, (&at, &letter)) in points.iter().zip(letters).enumerate() {
            match letter {
                '.' => self.ring(at, STONE, vertex.to_string(), WHITE),
                _ => self.stone(at, vertex.to_string(), colour_of(letter)),
            }
        }
    }

    fn arrowhead(&mut self, from: Point, to: Point) {
        const LENGTH: f64 = 8.0;
        const HALF_WIDTH: f64 = 4.0;
        let (_, (across, down)) = step(to, from);
        let at = |back: f64, aside: f64| {
            (
                to.0 + back * across - aside * down,
                to.1 + back * down + aside * across,
            )
        };
        let barbs = vec![
            at(STONE + LENGTH, HALF_WIDTH),
            at(STONE + 1.0, 0.0),
            at(STONE + LENGTH, -HALF_WIDTH),
        ];
        self.marks.push(Mark::Line(barbs, INK, 1.5));
    }

    /// Each tip has a column of its own, and each joint stands under the middle of its tips.
    fn tree(&mut self, edges: &[(char, usize)]) {
        const JOINT: f64 = 3.0;
        let is_tip = |place: usize| edges.get(place + 1).is_none_or(|it| it.1 <= edges[place].1);
        let tallest = edges.iter().map(|edge| edge.1 + 1).max().unwrap_or(0);
        self.height = JOINT + CELL * tallest as f64;
        let mut tips_before = 0;
        // The top of each edge on the way down to the ground.
        let mut joints: Vec<Point> = Vec::new();
        let mut dots = Vec::new();
        for (place, &(letter, level)) in edges.iter().enumerate() {
            let held = edges[place + 1..].iter().take_while(|it| it.1 > level);
            let tips = (place..=place + held.count())
                .filter(|&it| is_tip(it))
                .count();
            let x = CELL * (tips_before as f64 + tips as f64 / 2.0);
            let top = (x, self.height - CELL * (level + 1) as f64);
            joints.truncate(level);
            let bottom = joints.last().copied().unwrap_or((x, self.height));
            self.marks
                .push(Mark::Line(vec![bottom, top], colour_of(letter), 4.0));
            joints.push(top);
            dots.push(Mark::Disc(top, JOINT, INK));
            tips_before += usize::from(is_tip(place));
        }
        self.width = CELL * tips_before.max(1) as f64;
        let ground = vec![(0.0, self.height), (self.width, self.height)];
        self.marks.push(Mark::Line(ground, INK, 2.0));
        self.marks.extend(dots);
    }

    fn coins(&mut self, coins: &[i64]) {
        let labels = Vec::from_iter(coins.iter().map(|it| it.to_string().replace('-', "−")));
        let side = side_for(&labels);
        self.width = side * coins.len() as f64;
        self.height = side;
        for (place, label) in labels.into_iter().enumerate() {
            let centre = (side * (place as f64 + 0.5), side / 2.0);
            self.ring(centre, side / 2.0 - 1.0, label, GOLD);
        }
    }

    /// Each heap stands over its size. A tall one is cut short.
    fn heaps(&mut self, heaps: &[u32]) {
        const TALLEST: u32 = 20;
        const COUNTER: f64 = 10.0;
        let labels = Vec::from_iter(heaps.iter().map(u32::to_string));
        let side = side_for(&labels);
        let tallest = heaps.iter().copied().max().unwrap_or(0).min(TALLEST);
        let floor = COUNTER * f64::from(tallest);
        self.width = side * heaps.len() as f64;
        self.height = floor + 2.0 * COUNTER;
        for (place, (&heap, label)) in heaps.iter().zip(labels).enumerate() {
            let x = side * (place as f64 + 0.5);
            for level in 1..=heap.min(TALLEST) {
                let centre = (x, floor - COUNTER * (f64::from(level) - 0.5));
                self.marks.push(match level == TALLEST && heap > TALLEST {
                    true => Mark::Label((x, 0.0), "…".to_owned(), INK),
                    false => Mark::Disc(centre, COUNTER / 2.0 - 0.5, COLOURS[2]),
                });
            }
            self.marks
                .push(Mark::Label((x, floor + COUNTER), label, INK));
        }
    }
}

/// The side of a cell in which each label fits.
fn side_for(labels: &[String]) -> f64 {
    let lengths = labels.iter().map(|label| label.chars().count());
    CELL.max(LABEL_LETTER * (lengths.max().unwrap_or(0) + 2) as f64)
}
