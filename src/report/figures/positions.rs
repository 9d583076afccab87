//! Pictures of positions, side by side, each over its label.

use anyhow::{Context, Result, ensure};

use super::canvas::{Canvas, INK, LABEL_LETTER, MARGIN, Point, TOP, shortened};
use super::drawing::Drawing;
use crate::boards::picture::Picture;
use crate::game::Engine;
use crate::input::{Node, Section, find_named};
use crate::query::Answer;
use crate::registration::Game;
use crate::solve::{AtPosition, Position};
use crate::store::Cell;

const MOST_POSITIONS: usize = 200;
const MOST_PIECES: usize = 2500;
/// A row of positions ends before it is wider than this.
const PAGE_WIDTH: f64 = 900.0;
const GAP: f64 = 28.0;
const LABEL_HEIGHT: f64 = 20.0;
const LONGEST_LABEL: usize = 40;

/// The terms of a sum, with a plus between each two.
struct Panel {
    terms: Vec<Drawing>,
    label: String,
}

impl Panel {
    fn new(game: &Game, position: &Position, label: &str) -> Result<Panel> {
        let pictures = game.rules.pictures(position);
        ensure!(
            !pictures.is_empty(),
            "{} has no board to draw",
            game.ruleset.name
        );
        let pieces: usize = pictures.iter().map(Picture::pieces).sum();
        ensure!(
            pieces <= MOST_PIECES,
            "too large to draw: it has {pieces} cells or pieces, and the limit is {MOST_PIECES}"
        );
        Ok(Panel {
            terms: pictures.iter().map(Drawing::of).collect(),
            label: shortened(label, LONGEST_LABEL),
        })
    }

    fn drawn_width(&self) -> f64 {
        self.terms.iter().map(|term| term.width + GAP).sum::<f64>() - GAP
    }

    fn width(&self) -> f64 {
        let label = LABEL_LETTER * self.label.chars().count() as f64;
        self.drawn_width().max(label)
    }

    fn height(&self) -> f64 {
        self.terms.iter().map(|it| it.height).fold(0.0, f64::max)
    }

    /// `foot` is the bottom left of the space for its drawings.
    fn put(&self, canvas: &mut Canvas, foot: Point) {
        let middle = foot.1 - self.height() / 2.0;
        let mut x = foot.0 + (self.width() - self.drawn_width()) / 2.0;
        for (place, term) in self.terms.iter().enumerate() {
            if place > 0 {
                canvas.inscribe((x - GAP / 2.0, middle), "+", INK);
            }
            term.put(canvas, (x, middle - term.height / 2.0));
            x += term.width + GAP;
        }
        if !self.label.is_empty() {
            let under = (foot.0 + self.width() / 2.0, foot.1 + LABEL_HEIGHT);
            canvas.text(under, "middle", &self.label);
        }
    }
}

/// One position, under the name of its game.
pub fn position(game: &Game, position: &Position) -> Result<String> {
    let panel = Panel::new(game, position, &position.text)?;
    Ok(arrange(&game.ruleset.name, &[panel]))
}

/// What a figure of positions shows: the game, and two columns of its query.
pub struct Pictured {
    game: Game,
    position: usize,
    label: usize,
}

impl Pictured {
    /// `games` has the game of each table, by the table's name.
    pub fn read(
        section: &Section<'_>,
        answer: &Answer,
        games: &[(&str, &Game)],
    ) -> Result<Pictured> {
        let table = section.require("table")?;
        let game = find_named(games.iter().copied(), table.text()?, "table", "")
            .map_err(|cause| table.error(cause))?;
        let column = |name: &str, node: &Node<'_>| {
            let columns = answer.columns.iter().map(|column| &column.0).zip(0..);
            find_named(columns, name, "column", " in the figure's query")
                .map_err(|cause| node.error(cause))
        };
        let position = column("position", section.require("query")?)?;
        let label = section.get("label").map(|node| column(node.text()?, node));
        Ok(Pictured {
            game: game.clone(),
            position,
            label: label.transpose()?.unwrap_or(position),
        })
    }

    pub fn draw(&self, title: &str, rows: &[Vec<Cell>]) -> Result<String> {
        ensure!(
            rows.len() <= MOST_POSITIONS,
            "{} positions are above the limit of {MOST_POSITIONS}; give the query a LIMIT",
            rows.len()
        );
        let mut engine = Engine::with_budget(BUDGET);
        let mut panels = Vec::new();
        for row in rows {
            let text = row[self.position].to_string();
            let label = row[self.label].to_string();
            let position = self.game.rules.read(&mut engine, &text);
            let panel = position.and_then(|position| Panel::new(&self.game, &position, &label));
            panels.push(panel.context(AtPosition(text))?);
        }
        Ok(arrange(title, &panels))
    }
}

fn arrange(title: &str, panels: &[Panel]) -> String {
    let mut rows: Vec<Vec<(f64, &Panel)>> = Vec::new();
    let mut x = f64::INFINITY;
    let mut width: f64 = 0.0;
    for panel in panels {
        if x + panel.width() > PAGE_WIDTH {
            rows.push(Vec::new());
            x = MARGIN;
        }
        let last = rows.len() - 1;
        rows[last].push((x, panel));
        width = width.max(x + panel.width() + MARGIN);
        x += panel.width() + GAP;
    }
    let height_of =
        |row: &Vec<(f64, &Panel)>| row.iter().map(|it| it.1.height()).fold(0.0, f64::max);
    let below = LABEL_HEIGHT + MARGIN;
    let height: f64 = rows.iter().map(|row| height_of(row) + below).sum();
    let mut canvas = Canvas::new(title, width, TOP + height);
    let mut y = TOP;
    for row in &rows {
        y += height_of(row);
        for &(x, panel) in row {
            panel.put(&mut canvas, (x, y));
        }
        y += below;
    }
    canvas.finish()
}

/// The steps for the games of one figure.
pub(super) const BUDGET: u64 = 100_000_000;
