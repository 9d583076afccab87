//! Where the vertices of a small graph go.
//!
//! They start on a circle. Then each moves, again and again, to where its distances to the others
//! best match those in the graph: the stress majorisation of Gansner, Koren and North. If that
//! puts an edge across a vertex, they go back to the circle.

use std::f64::consts::TAU;

use super::canvas::Point;

const ROUNDS: usize = 400;
/// An edge that comes nearer than this to a third vertex seems to end there.
const CLEARANCE: f64 = 0.3;

/// Points at which an edge is about 1 long, and whose least coordinates are 0.
pub fn lay_out(order: usize, arcs: &[[usize; 2]]) -> Vec<Point> {
    let distances = distances(order, arcs);
    let circle = on_a_circle(&distances);
    let mut points = circle.clone();
    let rounds = if order > 1 { ROUNDS } else { 0 };
    for vertex in (0..order).cycle().take(rounds * order) {
        points[vertex] = best_place(vertex, &points, &distances[vertex]);
    }
    lay_flat(&mut points);
    if arcs.iter().any(|&arc| grazes_a_vertex(arc, &points)) {
        points = circle;
    }
    let left = points.iter().map(|it| it.0).fold(f64::INFINITY, f64::min);
    let top = points.iter().map(|it| it.1).fold(f64::INFINITY, f64::min);
    points.iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// Along edges either way. Vertices that no path joins are a little further apart than any others.
fn distances(order: usize, arcs: &[[usize; 2]]) -> Vec<Vec<f64>> {
    let mut distances = vec![vec![f64::INFINITY; order]; order];
    for &[from, to] in arcs {
        distances[from][to] = 1.0;
        distances[to][from] = 1.0;
    }
    (0..order).for_each(|vertex| distances[vertex][vertex] = 0.0);
    for via in 0..order {
        for from in 0..order {
            for to in 0..order {
                let detour = distances[from][via] + distances[via][to];
                distances[from][to] = distances[from][to].min(detour);
            }
        }
    }
    let finite = distances.iter().flatten().filter(|it| it.is_finite());
    let apart = 1.0 + finite.copied().fold(1.0, f64::max);
    for distance in distances.iter_mut().flatten() {
        *distance = distance.min(apart);
    }
    distances
}

/// Each vertex is followed by the nearest that is left, so that paths and cycles start untangled.
fn on_a_circle(distances: &[Vec<f64>]) -> Vec<Point> {
    // Sines differ in their last digits between systems, and a report must not.
    let rounded = |number: f64| (number * 1000.0).round() / 1000.0;
    let order = distances.len();
    let radius = (order as f64 / TAU).max(1.0);
    let mut points = vec![(0.0, 0.0); order];
    let mut unplaced = Vec::from_iter(0..order);
    let mut last = 0;
    for place in 0..order {
        unplaced.sort_by(|&a, &b| distances[last][a].total_cmp(&distances[last][b]));
        last = unplaced.remove(0);
        let angle = TAU * place as f64 / order as f64;
        points[last] = (
            rounded(-radius * angle.cos()),
            rounded(-radius * angle.sin()),
        );
    }
    points
}

/// The length and the direction of the step from one point to another.
pub fn step(from: Point, to: Point) -> (f64, Point) {
    let across = to.0 - from.0;
    let down = to.1 - from.1;
    let length = (across * across + down * down).sqrt();
    match length > 0.0 {
        true => (length, (across / length, down / length)),
        false => (0.0, (1.0, 0.0)),
    }
}

/// The mean of the places that the others would have it in. The near ones count for most.
fn best_place(vertex: usize, points: &[Point], distances: &[f64]) -> Point {
    let mut sum = (0.0, 0.0);
    let mut weights = 0.0;
    for (&other, &distance) in points.iter().zip(distances).filter(|it| *it.1 > 0.0) {
        let (_, away) = step(other, points[vertex]);
        let weight = 1.0 / (distance * distance);
        sum.0 += weight * (other.0 + distance * away.0);
        sum.1 += weight * (other.1 + distance * away.1);
        weights += weight;
    }
    (sum.0 / weights, sum.1 / weights)
}

/// Turns the points so that they are widest from left to right.
fn lay_flat(points: &mut [Point]) {
    let mut widest = (0.0, (1.0, 0.0));
    for (place, &from) in points.iter().enumerate() {
        for &to in &points[place..] {
            let between = step(from, to);
            if between.0 > widest.0 {
                widest = between;
            }
        }
    }
    let (cosine, sine) = widest.1;
    for (x, y) in points {
        (*x, *y) = (*x * cosine + *y * sine, *y * cosine - *x * sine);
    }
}

fn grazes_a_vertex([from, to]: [usize; 2], points: &[Point]) -> bool {
    let start = points[from];
    let (length, (across, down)) = step(start, points[to]);
    let mut others = (0..points.len()).filter(|&vertex| vertex != from && vertex != to);
    others.any(|vertex| {
        let (x, y) = points[vertex];
        let along = (x - start.0) * across + (y - start.1) * down;
        let along = along.clamp(0.0, length);
        let nearest = (start.0 + along * across, start.1 + along * down);
        step(nearest, (x, y)).0 < CLEARANCE
    })
}
