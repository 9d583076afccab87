//! The Hasse diagram of a partial order.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::canvas::{Canvas, MARGIN, TOP, shortened};
use crate::game::notation;
use crate::store::Cell;

const MOST_ELEMENTS: usize = 300;
const SPACING: (f64, f64) = (130.0, 58.0);
/// The space above the highest name, and below the lowest.
const ABOVE: f64 = 20.0;
const BELOW: f64 = 24.0;
/// How far a line keeps above the baseline of its lower name, and below that of its higher one.
const CLEARANCE: (f64, f64) = (15.0, 7.0);
const SWEEPS: usize = 8;

/// Rows are `lower, higher`, for every strict comparison.
pub fn draw(title: &str, rows: &[Vec<Cell>]) -> Result<String> {
    let cells = rows.iter().flat_map(|row| &row[..2]);
    let names: BTreeSet<String> = cells.map(Cell::to_string).collect();
    let names = Vec::from_iter(names);
    ensure!(
        names.len() <= MOST_ELEMENTS,
        "an order of {} elements is above the limit of {MOST_ELEMENTS}",
        names.len()
    );
    let index = |cell: &Cell| names.binary_search(&cell.to_string()).unwrap_or(0);
    let below: BTreeSet<(usize, usize)> = rows
        .iter()
        .map(|row| (index(&row[0]), index(&row[1])))
        .filter(|(low, high)| low != high)
        .collect();
    let is_cover = |&(low, high): &(usize, usize)| {
        !(0..names.len())
            .any(|between| below.contains(&(low, between)) && below.contains(&(between, high)))
    };
    let covers: Vec<(usize, usize)> = below.iter().copied().filter(is_cover).collect();
    let mut level: Vec<usize> = vec![0; names.len()];
    for _ in 0..names.len() {
        for &(low, high) in &covers {
            level[high] = level[high].max(level[low] + 1).min(names.len());
        }
    }
    let top = level.iter().copied().max().unwrap_or(0);
    let mut levels: Vec<Vec<usize>> = vec![Vec::new(); top + 1];
    for (element, &height) in level.iter().enumerate() {
        levels[height].push(element);
    }

    // Sweeping up and down, each element moves towards its neighbours, which removes most
    // crossings.
    let mut across = vec![0.0; names.len()];
    for sweep in 0..SWEEPS {
        let is_upward = sweep % 2 == 0;
        for height in (0..=top).map(|step| if is_upward { step } else { top - step }) {
            let pull = |element: usize| {
                let neighbour = |&(low, high): &(usize, usize)| match is_upward {
                    true => (high == element).then_some(across[low]),
                    false => (low == element).then_some(across[high]),
                };
                let places: Vec<f64> = covers.iter().filter_map(neighbour).collect();
                places.iter().sum::<f64>() / places.len().max(1) as f64
            };
            levels[height].sort_by(|&a, &b| pull(a).total_cmp(&pull(b)));
            for (place, &element) in levels[height].iter().enumerate() {
                across[element] = place as f64 - (levels[height].len() - 1) as f64 / 2.0;
            }
        }
    }
    let width = SPACING.0 * levels.iter().map(Vec::len).max().unwrap_or(1) as f64 + 2.0 * MARGIN;
    let at = |element: usize, lift: f64| {
        let y = TOP + ABOVE + SPACING.1 * (top - level[element]) as f64 - lift;
        (width / 2.0 + SPACING.0 * across[element], y)
    };
    let mut canvas = Canvas::new(title, width, TOP + ABOVE + BELOW + SPACING.1 * top as f64);
    for &(low, high) in &covers {
        let ends = [at(low, CLEARANCE.0), at(high, -CLEARANCE.1)];
        canvas.line(&ends, "#8c959f", 1.2);
    }
    for (element, name) in names.iter().enumerate() {
        let label = if notation::is_game(name) {
            name.replace('^', "↑").replace('v', "↓").replace("+-", "±")
        } else {
            name.clone()
        };
        canvas.text(at(element, 0.0), "middle", &shortened(&label, 20));
    }
    Ok(canvas.finish())
}
