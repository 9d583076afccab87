//! Signatures as rows of coloured cells.

use svg::node::element::Path;

use super::canvas::{Canvas, MARGIN, OUTCOMES, TOP, shortened};
use super::rows_by_column;
use crate::store::Cell;

const LABELS: f64 = 120.0;
const WIDTH: f64 = 828.0;
const ROW: f64 = 14.0;
const LEGEND: f64 = 20.0;

/// Rows are `panel, label, signature`.
pub fn draw(title: &str, rows: &[Vec<Cell>]) -> String {
    let panels = rows_by_column(rows, 0);
    let height = TOP + ROW * (rows.len() + 3 * panels.len()) as f64 + LEGEND;
    let mut canvas = Canvas::new(title, LABELS + WIDTH + MARGIN, height);
    let longest = rows
        .iter()
        .map(|row| row[2].to_string().chars().count())
        .max()
        .unwrap_or(1);
    let mut y = TOP;
    let mut strokes = OUTCOMES.map(|_| String::new());
    for (heading, rows) in panels {
        canvas.text((LABELS, y + ROW), "start", &heading);
        y += 1.5 * ROW;
        for row in rows {
            canvas.text(
                (LABELS - 8.0, y + ROW - 3.0),
                "end",
                &shortened(&row[1].to_string(), 16),
            );
            let letters = row[2].to_string().chars().collect::<Vec<_>>();
            let mut start = 0;
            for run in letters.chunk_by(|a, b| a == b) {
                if let Some(outcome) = OUTCOMES.iter().position(|outcome| outcome.0 == run[0]) {
                    strokes[outcome] += &format!("M{start} {}h{}", y + ROW / 2.0, run.len());
                }
                start += run.len();
            }
            y += ROW;
        }
        y += 1.5 * ROW;
    }
    let scale = format!(
        "translate({LABELS},0) scale({:.4},1)",
        WIDTH / longest.max(1) as f64
    );
    for (stroke, (_, _, colour)) in strokes.into_iter().zip(OUTCOMES) {
        canvas.add(
            Path::new()
                .set("d", stroke)
                .set("stroke", colour)
                .set("stroke-width", ROW - 1.0)
                .set("transform", scale.as_str()),
        );
    }
    canvas.legend(
        height - MARGIN,
        OUTCOMES.map(|(_, label, colour)| (label, colour)),
    );
    canvas.finish()
}
