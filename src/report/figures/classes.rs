//! A quotient as a box for each element, with its outcome and the positions that it holds.

use super::canvas::{Canvas, FAINT, MARGIN, OUTCOMES, Point, TOP, shortened};
use super::rows::rows_by_column;
use crate::store::Cell;

const ACROSS: usize = 7;
const WIDTH: f64 = 132.0;
const GAP: f64 = 8.0;
const LINE: f64 = 16.0;
/// The height of the coloured band at the top of a box.
const BAND: f64 = 10.0;
/// A box has its name and then so many positions at most.
const MOST_MEMBERS: usize = 12;
const LONGEST_NAME: usize = 17;

/// An element's name, and its rows.
type NamedClass<'a> = (String, Vec<&'a Vec<Cell>>);

/// Rows are `panel, element, outcome, member`.
pub fn draw(title: &str, rows: &[Vec<Cell>]) -> String {
    let panels: Vec<(String, Vec<NamedClass<'_>>)> = rows_by_column(rows, 0)
        .into_iter()
        .map(|(heading, rows)| (heading, rows_by_column(rows, 1)))
        .collect();
    let mut headings = Vec::new();
    let mut boxes = Vec::new();
    let mut y = TOP;
    for (heading, classes) in &panels {
        headings.push((y + LINE, heading));
        y += LINE + GAP;
        for shelf in classes.chunks(ACROSS) {
            let members = shelf.iter().map(|class| class.1.len().min(MOST_MEMBERS));
            let height = BAND + LINE * (2 + members.max().unwrap_or(0)) as f64;
            for (place, class) in shelf.iter().enumerate() {
                boxes.push(((MARGIN + (WIDTH + GAP) * place as f64, y), height, class));
            }
            y += height + GAP;
        }
    }

    let width = 2.0 * MARGIN + (WIDTH + GAP) * ACROSS as f64 - GAP;
    let mut canvas = Canvas::new(title, width, y + LINE + MARGIN);
    for (y, heading) in headings {
        canvas.text((MARGIN, y), "start", heading);
    }
    for (corner, height, class) in boxes {
        draw_class(&mut canvas, corner, height, class);
    }
    canvas.legend(y + LINE, OUTCOMES.map(|(_, label, colour)| (label, colour)));
    canvas.finish()
}

fn draw_class(canvas: &mut Canvas, (x, y): Point, height: f64, (name, rows): &NamedClass<'_>) {
    let letter = rows[0][2].to_string();
    if let Some((_, _, colour)) = OUTCOMES.iter().find(|it| letter == it.0.to_string()) {
        canvas.block((x, y), (WIDTH, BAND), colour);
    }
    let right = x + WIDTH;
    let bottom = y + height;
    let frame = [(x, y), (right, y), (right, bottom), (x, bottom), (x, y)];
    canvas.line(&frame, FAINT, 1.0);

    let mut members: Vec<String> = rows.iter().map(|row| row[3].to_string()).collect();
    if members.len() > MOST_MEMBERS {
        members.truncate(MOST_MEMBERS - 1);
        members.push(format!("and {} more", rows.len() - members.len()));
    }
    let middle = x + WIDTH / 2.0;
    let name_level = y + BAND + LINE;
    let heading = format!("{} ({letter})", shortened(name, LONGEST_NAME));
    canvas.text((middle, name_level), "middle", &heading);
    let rule_level = name_level + GAP / 2.0 + 1.0;
    canvas.line(&[(x, rule_level), (right, rule_level)], FAINT, 1.0);
    for (line, member) in (1..).zip(members) {
        let level = rule_level + LINE * f64::from(line);
        canvas.text((middle, level), "middle", &shortened(&member, LONGEST_NAME));
    }
}
