//! A cell for each pair of whole numbers, coloured by a third column.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use svg::node::element::Path;

use super::canvas::{
    COLOURS, Canvas, FAINT, FONT_SIZE, LABEL_LETTER, MARGIN, OUTCOMES, TOP, shortened,
};
use crate::store::Cell;

const LONGEST_SIDE: i128 = 1001;
/// The longer side is about this long, unless its cells would be larger than the next.
const SIDE: f64 = 600.0;
const LARGEST_CELL: f64 = 24.0;
/// The space for an axis, with its numbers and its name.
const AXIS: f64 = 64.0;
const MOST_TICKS: i128 = 10;
const LEGEND_ROW: f64 = 18.0;
const LONGEST_LABEL: usize = 30;
/// Many numbers are drawn in so many shades, from the lightest to the darkest.
const SHADES: usize = 16;
const LIGHTEST: [f64; 3] = [222.0, 235.0, 247.0];
const DARKEST: [f64; 3] = [8.0, 48.0, 107.0];
/// The outcomes that a short game has too keep their colours.
const LOOPY_OUTCOMES: [(&str, &str); 10] = [
    ("LL", OUTCOMES[0].2),
    ("RR", OUTCOMES[1].2),
    ("LR", OUTCOMES[2].2),
    ("RL", OUTCOMES[3].2),
    ("LD", COLOURS[5]),
    ("DL", COLOURS[2]),
    ("DR", COLOURS[4]),
    ("RD", COLOURS[3]),
    ("DD", "#f0e442"),
    ("??", "#8c959f"),
];

/// The colours, each with its label, and for each cell the place of its own.
struct CellColours {
    legend: Vec<(String, String)>,
    places: Vec<usize>,
}

impl CellColours {
    fn of(cells: &[&Cell]) -> Result<CellColours> {
        let texts = Vec::from_iter(cells.iter().map(ToString::to_string));
        let distinct = BTreeSet::from_iter(texts.iter().map(String::as_str));
        let numbers: Option<Vec<f64>> = cells
            .iter()
            .map(|it| it.as_number().filter(|it| it.is_finite()))
            .collect();
        let of_outcomes = OUTCOMES.map(|(letter, _, colour)| (letter.to_string(), colour));
        let of_flags = [
            ("false".to_owned(), OUTCOMES[2].2),
            ("true".to_owned(), OUTCOMES[3].2),
        ];
        let of_loopy = LOOPY_OUTCOMES.map(|(letters, colour)| (letters.to_owned(), colour));
        let mut legend = Vec::from_iter(of_outcomes.into_iter().chain(of_loopy).chain(of_flags));
        legend.retain(|(label, _)| distinct.contains(label.as_str()));
        if legend.len() < distinct.len() {
            legend = match numbers {
                _ if distinct.len() <= COLOURS.len() => distinct
                    .iter()
                    .map(ToString::to_string)
                    .zip(COLOURS)
                    .collect(),
                Some(numbers) => return Ok(CellColours::in_shades(&numbers)),
                None => bail!(
                    "a grid is coloured by numbers, or by at most {} texts, and this one has {}",
                    COLOURS.len(),
                    distinct.len()
                ),
            };
        }
        let place = |text: &String| legend.iter().position(|it| it.0 == *text).unwrap_or(0);
        Ok(CellColours {
            places: texts.iter().map(place).collect(),
            legend: legend
                .into_iter()
                .map(|(label, colour)| (label, colour.to_owned()))
                .collect(),
        })
    }

    /// Each shade is labelled by the least and the greatest number that has it.
    fn in_shades(numbers: &[f64]) -> CellColours {
        let least = numbers.iter().copied().fold(f64::INFINITY, f64::min);
        let greatest = numbers.iter().copied().fold(least, f64::max);
        let shade = |number: f64| {
            ((number - least) / (greatest - least) * (SHADES - 1) as f64).round() as usize
        };
        let mut ranges: BTreeMap<usize, [f64; 2]> = BTreeMap::new();
        for &number in numbers {
            let [low, high] = ranges.entry(shade(number)).or_insert([number; 2]);
            (*low, *high) = (low.min(number), high.max(number));
        }
        let entry = |(&shade, &[low, high]): (&usize, &[f64; 2])| {
            let share = shade as f64 / (SHADES - 1) as f64;
            let [red, green, blue] =
                [0, 1, 2].map(|it| (LIGHTEST[it] + share * (DARKEST[it] - LIGHTEST[it])) as u8);
            let label = if low == high {
                low.to_string()
            } else {
                format!("{low} to {high}")
            };
            (label, format!("#{red:02x}{green:02x}{blue:02x}"))
        };
        CellColours {
            legend: ranges.iter().map(entry).collect(),
            places: numbers
                .iter()
                .map(|&it| ranges.range(..shade(it)).count())
                .collect(),
        }
    }
}

fn span(numbers: impl Iterator<Item = i128> + Clone, name: &str) -> Result<RangeInclusive<i128>> {
    let (least, greatest) = (
        numbers.clone().min().unwrap_or(0),
        numbers.max().unwrap_or(0),
    );
    ensure!(
        greatest
            .checked_sub(least)
            .is_some_and(|it| it < LONGEST_SIDE),
        "{name} runs from {least} to {greatest}, and the limit of a grid's side is {LONGEST_SIDE}"
    );
    Ok(least..=greatest)
}

/// Some round numbers of a span, each with its distance from the start.
fn ticks(span: &RangeInclusive<i128>) -> impl Iterator<Item = (f64, String)> {
    let start = *span.start();
    let mut steps = [1, 2, 5, 10, 20, 50].into_iter();
    let step = steps
        .find(|step| span.end() - start <= step * MOST_TICKS)
        .unwrap_or(100);
    let round = span.clone().filter(move |number| number % step == 0);
    round.map(move |number| ((number - start) as f64, number.to_string()))
}

/// Rows are `x, y, colour`, and `names` are theirs. A row with a null has no cell.
pub fn draw(title: &str, rows: &[Vec<Cell>], names: [&str; 3]) -> Result<String> {
    let mut cells = BTreeMap::new();
    for row in rows.iter().filter(|row| row[2] != Cell::Null) {
        if let Some((x, y)) = row[0].as_integer().zip(row[1].as_integer()) {
            let earlier = cells.insert((y, x), &row[2]);
            ensure!(
                earlier.is_none_or(|earlier| *earlier == row[2]),
                "two rows give different colours to {} = {x}, {} = {y}",
                names[0],
                names[1]
            );
        }
    }
    let xs = span(cells.keys().map(|it| it.1), names[0])?;
    let ys = span(cells.keys().map(|it| it.0), names[1])?;
    let CellColours { legend, places } = CellColours::of(&Vec::from_iter(cells.values().copied()))?;

    let [columns, lines] = [&xs, &ys].map(|it| (it.end() - it.start() + 1) as f64);
    let unit = (SIDE / columns.max(lines)).floor().clamp(1.0, LARGEST_CELL);
    let (right, bottom) = (AXIS + unit * columns, TOP + unit * lines);
    let labels = legend.iter().map(|it| it.0.as_str()).chain([names[2]]);
    let longest = labels
        .map(|it| it.chars().count().min(LONGEST_LABEL + 1))
        .max()
        .unwrap_or(0);
    let width = right + 3.0 * MARGIN + LABEL_LETTER * longest as f64;
    let height = (bottom + AXIS).max(TOP + LEGEND_ROW * (legend.len() + 2) as f64);
    let mut canvas = Canvas::new(title, width, height);

    let mut strokes = vec![String::new(); legend.len()];
    let coloured = Vec::from_iter(cells.keys().zip(places));
    let is_next = |(a, first): &(&(i128, i128), usize), (b, second): &(&(i128, i128), usize)| {
        a.0 == b.0 && a.1 + 1 == b.1 && first == second
    };
    for run in coloured.chunk_by(is_next) {
        let (&(y, x), place) = run[0];
        strokes[place] += &format!("M{} {}.5h{}", x - xs.start(), ys.end() - y, run.len());
    }
    canvas.text(
        (right + MARGIN, TOP + FONT_SIZE),
        "start",
        &shortened(names[2], LONGEST_LABEL),
    );
    for (place, ((label, colour), stroke)) in legend.iter().zip(strokes).enumerate() {
        let path = Path::new().set("d", stroke).set("stroke", colour.as_str());
        let path = path.set("shape-rendering", "crispEdges");
        canvas.add(path.set(
            "transform",
            format!("translate({AXIS},{TOP}) scale({unit})"),
        ));
        let y = TOP + LEGEND_ROW * (place + 1) as f64;
        canvas.block((right + MARGIN, y + 1.0), (FONT_SIZE, FONT_SIZE), colour);
        canvas.text(
            (right + 2.0 * MARGIN, y + FONT_SIZE),
            "start",
            &shortened(label, LONGEST_LABEL),
        );
    }

    canvas.line(&[(AXIS, TOP), (AXIS, bottom), (right, bottom)], FAINT, 1.0);
    for (distance, number) in ticks(&xs) {
        canvas.text(
            (AXIS + unit * (distance + 0.5), bottom + MARGIN),
            "middle",
            &number,
        );
    }
    for (distance, number) in ticks(&ys) {
        canvas.text(
            (
                AXIS - 6.0,
                bottom - unit * (distance + 0.5) + FONT_SIZE / 3.0,
            ),
            "end",
            &number,
        );
    }
    canvas.text(
        (AXIS.midpoint(right), bottom + 2.5 * MARGIN),
        "middle",
        names[0],
    );
    canvas.upright_text(
        (1.5 * MARGIN, TOP.midpoint(bottom)),
        "middle",
        names[1],
        FONT_SIZE,
    );
    Ok(canvas.finish())
}
