//! A drawing surface. Each figure has its own white card, so it reads the same on light
//! and dark pages.

use svg::node::element::{Circle, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

pub const INK: &str = "#1f2328";
pub const FAINT: &str = "#d0d7de";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
pub const COLOURS: [&str; 6] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
];
/// The letter, meaning and colour of each outcome.
pub const OUTCOMES: [(char, &str, &str); 4] = [
    ('L', "Left wins", COLOURS[0]),
    ('R', "Right wins", COLOURS[1]),
    ('N', "the first mover wins", "#e6e9ed"),
    ('P', "the second mover wins", "#1f2328"),
];
/// The height of the title, above all else.
pub const TOP: f64 = 44.0;
/// The space at the sides of a figure.
pub const MARGIN: f64 = 16.0;
pub const FONT_SIZE: f64 = 12.0;
/// About the width of a letter in a title, and in a label.
const TITLE_LETTER: f64 = 9.2;
pub const LABEL_LETTER: f64 = 6.5;

pub type Point = (f64, f64);

fn rounded(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

/// At most `most` characters, with none that XML forbids.
pub fn shortened(text: &str, most: usize) -> String {
    let mut allowed = text
        .chars()
        .filter(|c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'));
    let kept: String = allowed.by_ref().take(most).collect();
    if allowed.next().is_some() {
        kept + "…"
    } else {
        kept
    }
}

fn text_at((x, y): Point, anchor: &str, text: String) -> Text {
    let placed = Text::new(text).set("x", rounded(x)).set("y", rounded(y));
    placed.set("text-anchor", anchor)
}

pub struct Canvas(Document);

impl Canvas {
    pub fn new(title: &str, width: f64, height: f64) -> Canvas {
        let title = shortened(title, 120);
        let width = width
            .max(2.0 * MARGIN + TITLE_LETTER * title.chars().count() as f64)
            .ceil();
        let height = height.ceil();
        let document = Document::new()
            .set("viewBox", (0.0, 0.0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", FONT_SIZE)
            .set("fill", INK)
            .set("role", "img");
        let card = Rectangle::new()
            .set("width", width)
            .set("height", height)
            .set("rx", 6)
            .set("fill", "#ffffff")
            .set("stroke", FAINT);
        let heading = Text::new(title.as_str())
            .set("x", 16)
            .set("y", 26)
            .set("font-size", 15)
            .set("font-weight", "bold");
        Canvas(document.add(Title::new(title)).add(card).add(heading))
    }

    pub fn add(&mut self, node: impl Into<Box<dyn Node>>) {
        self.0.append(node);
    }

    /// `anchor` is `start`, `middle` or `end`.
    pub fn text(&mut self, at: Point, anchor: &str, text: &str) {
        self.add(text_at(at, anchor, shortened(text, 200)));
    }

    /// Text that is centred on a point both ways.
    pub fn inscribe(&mut self, (x, y): Point, text: &str, colour: &str) {
        const HALF_A_LETTER: f64 = 4.2;
        let label = text_at((x, y + HALF_A_LETTER), "middle", shortened(text, 20));
        self.add(label.set("fill", colour));
    }

    /// Text that reads upward from a point.
    pub fn upright_text(&mut self, (x, y): Point, anchor: &str, text: &str, size: f64) {
        let turn = format!("translate({},{}) rotate(-90)", rounded(x), rounded(y));
        self.add(
            Text::new(shortened(text, 40))
                .set("transform", turn)
                .set("text-anchor", anchor)
                .set("font-size", size),
        );
    }

    pub fn line(&mut self, points: &[Point], colour: &str, width: f64) {
        let written = |&(x, y): &Point| format!("{},{}", rounded(x), rounded(y));
        let points: Vec<String> = points.iter().map(written).collect();
        self.add(
            Polyline::new()
                .set("points", points.join(" "))
                .set("fill", "none")
                .set("stroke", colour)
                .set("stroke-width", width),
        );
    }

    pub fn block(&mut self, (x, y): Point, (width, height): Point, colour: &str) {
        self.add(
            Rectangle::new()
                .set("x", rounded(x))
                .set("y", rounded(y))
                .set("width", rounded(width))
                .set("height", rounded(height))
                .set("fill", colour),
        );
    }

    pub fn dot(&mut self, (x, y): Point, radius: f64, colour: &str) {
        self.add(
            Circle::new()
                .set("cx", rounded(x))
                .set("cy", rounded(y))
                .set("r", radius)
                .set("fill", colour),
        );
    }

    /// A row of coloured labels, from the left margin.
    pub fn legend<'a>(&mut self, y: f64, entries: impl IntoIterator<Item = (&'a str, &'a str)>) {
        const SWATCH: f64 = 11.0;
        const LABEL_INDENT: f64 = 16.0;
        const GAP: f64 = 20.0;
        let mut x = MARGIN;
        for (label, colour) in entries {
            self.block((x, y + 1.0 - SWATCH), (SWATCH, SWATCH), colour);
            self.text((x + LABEL_INDENT, y), "start", label);
            x += LABEL_INDENT + GAP + LABEL_LETTER * label.chars().count() as f64;
        }
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.0)
    }
}
