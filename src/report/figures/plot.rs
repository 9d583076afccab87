//! Axes, and the panels that they frame.

use super::canvas::{Canvas, FAINT, FONT_SIZE, INK, MARGIN, Point, TOP, shortened};

/// A range of numbers with round ticks.
#[derive(Clone, Copy)]
pub struct PlotAxis {
    pub start: f64,
    pub end: f64,
    step: f64,
    /// Whether the numbers are powers of ten.
    pub logarithmic: bool,
}

impl PlotAxis {
    /// The range of some numbers, with `margin` to spare on both sides.
    pub fn covering(numbers: impl Iterator<Item = f64> + Clone, margin: f64) -> PlotAxis {
        let low = numbers.clone().reduce(f64::min).unwrap_or(0.0);
        let high = numbers.clone().reduce(f64::max).unwrap_or(0.0);
        let (start, end) = if low < high || margin > 0.0 {
            (low - margin, high + margin)
        } else {
            (low, low + 1.0)
        };
        let are_whole = numbers.into_iter().all(|number| number.fract() == 0.0);
        let least = if are_whole { 1.0 } else { 0.1 };
        let decade = |power: i32| [1.0, 2.0, 5.0].map(|digit: f64| digit * 10f64.powi(power));
        let mut steps = [0.25, 0.5].into_iter().chain((0..300).flat_map(decade));
        let fits = |&step: &f64| step >= least && (end - start) / step <= 6.0;
        let step = steps.find(fits).unwrap_or(f64::MAX);
        PlotAxis {
            start,
            end,
            step,
            logarithmic: false,
        }
    }

    /// From one power of ten to another, around the numbers that have these logarithms.
    pub fn of_powers(logarithms: impl Iterator<Item = f64> + Clone) -> PlotAxis {
        PlotAxis {
            logarithmic: true,
            ..PlotAxis::covering(logarithms.flat_map(|it| [it.floor(), it.ceil()]), 0.0)
        }
    }

    /// The same range, drawn from its end to its start.
    pub fn reversed(self) -> PlotAxis {
        PlotAxis {
            start: self.end,
            end: self.start,
            ..self
        }
    }

    fn share(self, number: f64) -> f64 {
        // Beyond 2⁵³, the two ends may be one double.
        match self.start == self.end {
            true => 0.5,
            false => (number - self.start) / (self.end - self.start),
        }
    }

    fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        let low = self.start.min(self.end);
        let high = self.start.max(self.end);
        let label = move |tick: f64| match tick as i32 {
            power @ 0..=3 if self.logarithmic => 10i32.pow(power as u32).to_string(),
            power if self.logarithmic => format!("1e{power}"),
            _ => (tick + 0.0).to_string(),
        };
        ((low / self.step).ceil() as i64..=(high / self.step).floor() as i64)
            .map(move |tick| (tick as f64 * self.step, label(tick as f64 * self.step)))
    }
}

/// One panel of a figure: a box with two axes.
pub struct Plot {
    corner: Point,
    x: PlotAxis,
    y: PlotAxis,
}

impl Plot {
    const CELL: Point = (300.0, 250.0);
    const BOX: Point = (228.0, 168.0);
    /// The box's width over its height.
    pub const ASPECT: f64 = Plot::BOX.0 / Plot::BOX.1;
    const ACROSS: usize = 3;
    /// Where the box lies in its cell.
    const INSET: Point = (60.0, 28.0);
    /// How far each text is from the box.
    const HEADING_GAP: f64 = 12.0;
    const X_LABEL_GAP: f64 = 17.0;
    const X_NAME_GAP: f64 = 34.0;
    const Y_NAME_GAP: f64 = 40.0;
    const LEGEND_HEIGHT: f64 = 24.0;

    /// A canvas with room for `panels` panels, and for a legend below them at the height returned.
    pub fn canvas(title: &str, panels: usize) -> (Canvas, f64) {
        let width = MARGIN / 2.0 + Plot::CELL.0 * panels.clamp(1, Plot::ACROSS) as f64;
        let bottom = TOP + Plot::CELL.1 * panels.div_ceil(Plot::ACROSS) as f64;
        let height = bottom + Plot::LEGEND_HEIGHT;
        (Canvas::new(title, width, height), height - MARGIN)
    }

    /// Draws the frame of panel number `place`.
    pub fn new(
        canvas: &mut Canvas,
        place: usize,
        heading: &str,
        (x, y): (PlotAxis, PlotAxis),
        [x_name, y_name]: [&str; 2],
    ) -> Plot {
        let left = Plot::INSET.0 + Plot::CELL.0 * (place % Plot::ACROSS) as f64;
        let top = TOP + Plot::INSET.1 + Plot::CELL.1 * (place / Plot::ACROSS) as f64;
        let corner = (left, top);
        let plot = Plot { corner, x, y };
        let (width, height) = Plot::BOX;
        let (middle, right, bottom) = (left + width / 2.0, left + width, top + height);
        let heading = shortened(heading, 42);
        canvas.text((middle, top - Plot::HEADING_GAP), "middle", &heading);
        for (tick, label) in y.ticks() {
            let level = plot.at((x.start, tick)).1;
            canvas.line(&[(left, level), (right, level)], FAINT, 0.7);
            canvas.text((left - 6.0, level + 4.0), "end", &label);
        }
        for (tick, label) in x.ticks() {
            let across = plot.at((tick, y.start)).0;
            canvas.line(&[(across, bottom), (across, bottom + 4.0)], INK, 1.0);
            canvas.text((across, bottom + Plot::X_LABEL_GAP), "middle", &label);
        }
        canvas.line(&[(left, bottom), (right, bottom)], INK, 1.0);
        canvas.text((middle, bottom + Plot::X_NAME_GAP), "middle", x_name);
        let beside = (left - Plot::Y_NAME_GAP, top + height / 2.0);
        canvas.upright_text(beside, "middle", y_name, FONT_SIZE);
        plot
    }

    pub fn at(&self, (x, y): Point) -> Point {
        (
            self.corner.0 + Plot::BOX.0 * self.x.share(x),
            self.corner.1 + Plot::BOX.1 * (1.0 - self.y.share(y)),
        )
    }
}
