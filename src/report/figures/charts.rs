//! Line charts and histograms, in panels.

use super::canvas::{COLOURS, Point};
use super::plot::{Plot, PlotAxis};
use super::rows::rows_by_column;
use crate::store::Cell;

/// The points in two neighbouring columns. A row with a null has none.
fn points<'a>(rows: impl IntoIterator<Item = &'a Vec<Cell>>, column: usize) -> Vec<Point> {
    let point = |row: &Vec<Cell>| row[column].as_number().zip(row[column + 1].as_number());
    rows.into_iter()
        .filter_map(point)
        .filter(|(x, y)| x.is_finite() && y.is_finite())
        .collect()
}

/// Of both axes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Logarithmic,
}

impl Scale {
    /// A logarithmic scale has no place for a point that is not positive.
    fn placed(self, mut points: Vec<Point>) -> Vec<Point> {
        if self == Scale::Logarithmic {
            points.retain(|&(x, y)| x > 0.0 && y > 0.0);
            for (x, y) in &mut points {
                (*x, *y) = (x.log10(), y.log10());
            }
        }
        points
    }

    fn axes(self, points: &[Point]) -> (PlotAxis, PlotAxis) {
        let xs = points.iter().map(|point| point.0);
        let ys = points.iter().map(|point| point.1);
        match self {
            Scale::Linear => (
                PlotAxis::covering(xs, 0.25),
                PlotAxis::covering(ys.chain([0.0]), 0.0),
            ),
            Scale::Logarithmic => (PlotAxis::of_powers(xs), PlotAxis::of_powers(ys)),
        }
    }
}

/// Rows are `panel, series, x, y`. Each panel has its own scales.
pub fn lines(title: &str, rows: &[Vec<Cell>], names: [&str; 2], scale: Scale) -> String {
    let panels = rows_by_column(rows, 0);
    let series = rows_by_column(rows, 1);
    let colour = |name: &str| {
        let place = series.iter().position(|series| series.0 == name);
        COLOURS[place.unwrap_or(0) % COLOURS.len()]
    };
    let (mut canvas, legend) = Plot::canvas(title, panels.len());
    for (place, (heading, rows)) in panels.iter().enumerate() {
        let all = scale.placed(points(rows.iter().copied(), 2));
        let plot = Plot::new(&mut canvas, place, heading, scale.axes(&all), names);
        let own_series = rows_by_column(rows.iter().copied(), 1);
        for (order, (name, rows)) in own_series.into_iter().enumerate() {
            // Later series are thinner, so that one which coincides with another still shows.
            let weight = 3.0 / (1.0 + order as f64).min(2.0);
            let placed = scale.placed(points(rows, 2));
            let line: Vec<Point> = placed.into_iter().map(|point| plot.at(point)).collect();
            canvas.line(&line, colour(&name), weight);
            for point in line {
                canvas.dot(point, weight + 1.0, colour(&name));
            }
        }
    }
    let labels = series.iter().map(|series| series.0.as_str());
    canvas.legend(legend, labels.map(|label| (label, colour(label))));
    canvas.finish()
}

/// Rows are `panel, x, count`. Counts are drawn on a logarithmic scale.
pub fn bars(title: &str, rows: &[Vec<Cell>], [x_name, y_name]: [&str; 2]) -> String {
    // A bar starts a little below 1, so that a count of 1 shows.
    const FLOOR: f64 = -0.25;
    let panels = rows_by_column(rows, 0);
    let y_name = format!("{y_name} (log scale)");
    let mut canvas = Plot::canvas(title, panels.len()).0;
    for (place, (heading, rows)) in panels.into_iter().enumerate() {
        let bars: Vec<Point> = points(rows, 1)
            .into_iter()
            .filter(|bar| bar.1 >= 1.0)
            .map(|(x, count)| (x, count.log10()))
            .collect();
        let gap = bars
            .windows(2)
            .map(|pair| (pair[1].0 - pair[0].0).abs())
            .filter(|&gap| gap > 0.0)
            .reduce(f64::min)
            .unwrap_or(1.0);
        let mut y = PlotAxis::covering(bars.iter().map(|bar| bar.1.ceil()).chain([0.0]), 0.0);
        y.start = FLOOR;
        y.logarithmic = true;
        let x = PlotAxis::covering(bars.iter().map(|bar| bar.0), gap);
        let plot = Plot::new(&mut canvas, place, &heading, (x, y), [x_name, &y_name]);
        for (x, height) in bars {
            let (left, top) = plot.at((x - 0.4 * gap, height));
            let (right, bottom) = plot.at((x + 0.4 * gap, FLOOR));
            let size = ((right - left).max(1.0), bottom - top);
            canvas.block((left, top), size, COLOURS[0]);
        }
    }
    canvas.finish()
}
