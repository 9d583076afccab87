//! Signatures as rows of coloured cells, under the names of their columns. Long ones go on in
//! further blocks, so that each name can be read.

use std::ops::Range;

use svg::node::element::Path;

use super::canvas::{Canvas, MARGIN, OUTCOMES, TOP, shortened};
use super::rows::rows_by_column;
use crate::store::Cell;

/// The space for the rows' labels.
const LABELS: f64 = 120.0;
const WIDTH: f64 = 920.0;
const ROW: f64 = 13.0;
const LEGEND: f64 = 20.0;
const COLUMNS_IN_A_BLOCK: usize = 92;
/// With more blocks than this a panel is one block of narrow columns, of which some are named.
const MOST_BLOCKS: usize = 4;
const NAME_SIZE: f64 = 9.0;
const NAME_LETTER: f64 = 4.2;
const LONGEST_NAME: usize = 24;

/// Some columns of one panel.
struct PanelColumns<'a> {
    heading: String,
    /// Each row's label and letters.
    rows: &'a [(String, Vec<char>)],
    columns: Range<usize>,
    /// Each is over the column with that number.
    names: Vec<(usize, String)>,
}

impl PanelColumns<'_> {
    fn names_height(&self) -> f64 {
        let lengths = self.names.iter().map(|name| name.1.chars().count());
        NAME_LETTER * (lengths.max().unwrap_or(0) + 2) as f64
    }

    fn height(&self) -> f64 {
        self.names_height() + ROW * (self.rows.len() + 3) as f64
    }

    fn draw(&self, canvas: &mut Canvas, top: f64) {
        canvas.text((MARGIN, top + ROW), "start", &self.heading);
        let column_width = WIDTH / self.columns.len().max(COLUMNS_IN_A_BLOCK) as f64;
        let mut y = top + 2.0 * ROW + self.names_height();
        for (column, name) in &self.names {
            let middle = LABELS + column_width * ((column - self.columns.start) as f64 + 0.5);
            let foot = (middle + NAME_SIZE / 3.0, y - 4.0);
            canvas.upright_text(foot, "start", name, NAME_SIZE);
        }
        let mut strokes = OUTCOMES.map(|_| String::new());
        for (label, letters) in self.rows {
            canvas.text((LABELS - 8.0, y + ROW - 2.5), "end", &shortened(label, 16));
            let shown = letters.get(self.columns.start..self.columns.end.min(letters.len()));
            let mut start = 0;
            for run in shown.unwrap_or_default().chunk_by(|a, b| a == b) {
                if let Some(outcome) = OUTCOMES.iter().position(|outcome| outcome.0 == run[0]) {
                    strokes[outcome] += &format!("M{start} {:.1}h{}", y + ROW / 2.0, run.len());
                }
                start += run.len();
            }
            y += ROW;
        }
        let scale = format!("translate({LABELS},0) scale({column_width:.4},1)");
        for (stroke, (_, _, colour)) in strokes.into_iter().zip(OUTCOMES) {
            canvas.add(
                Path::new()
                    .set("d", stroke)
                    .set("stroke", colour)
                    .set("stroke-width", ROW - 1.0)
                    .set("transform", scale.as_str()),
            );
        }
    }
}

/// A column that `names` does not reach has its number, from 1.
fn blocks<'a>(
    heading: &str,
    rows: &'a [(String, Vec<char>)],
    names: &[String],
) -> Vec<PanelColumns<'a>> {
    let length = rows.iter().map(|row| row.1.len()).max().unwrap_or(0);
    let fits = length <= MOST_BLOCKS * COLUMNS_IN_A_BLOCK;
    let block_length = if fits { COLUMNS_IN_A_BLOCK } else { length };
    let name = |column: usize| match names.get(column) {
        Some(name) => (column, shortened(name, LONGEST_NAME)),
        None => (column, (column + 1).to_string()),
    };
    let block = |start: usize| {
        let end = length.min(start + block_length);
        let named = (start..end).step_by(block_length.div_ceil(COLUMNS_IN_A_BLOCK));
        PanelColumns {
            heading: format!("{heading}: columns {} to {end} of {length}", start + 1),
            rows,
            names: named.map(name).collect(),
            columns: start..end,
        }
    };
    (0..length).step_by(block_length).map(block).collect()
}

/// Rows are `panel, label, signature`. Those of `columns` are `panel, name`, in order.
pub fn draw(title: &str, rows: &[Vec<Cell>], columns: &[Vec<Cell>]) -> String {
    let lettered = |row: &&Vec<Cell>| (row[1].to_string(), row[2].to_string().chars().collect());
    let panels: Vec<(String, Vec<_>)> = rows_by_column(rows, 0)
        .into_iter()
        .map(|(heading, rows)| (heading, rows.iter().map(lettered).collect()))
        .collect();
    let mut all = Vec::new();
    for (heading, rows) in &panels {
        let own = columns.iter().filter(|it| it[0].to_string() == *heading);
        let names = Vec::from_iter(own.map(|it| it[1].to_string()));
        all.extend(blocks(heading, rows, &names));
    }

    let height = TOP + all.iter().map(PanelColumns::height).sum::<f64>() + LEGEND;
    let mut canvas = Canvas::new(title, LABELS + WIDTH + MARGIN, height);
    let mut top = TOP;
    for block in &all {
        block.draw(&mut canvas, top);
        top += block.height();
    }
    let entries = OUTCOMES.map(|(_, label, colour)| (label, colour));
    canvas.legend(height - MARGIN, entries);
    canvas.finish()
}
