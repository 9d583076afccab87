//! Node Kayles. Either player deletes a vertex and its neighbours.

use super::deletion::Deletion;
use super::graph::{Graph, Vertices};
use crate::rulesets::{Description, Registration, Spelling};

pub fn registration() -> Registration {
    let description = Description {
        name: "node-kayles",
        about: "A graph in graph6: either player deletes a vertex and its neighbours",
        example: "DhC",
        keys: &[],
        spelling: Spelling::Other,
        revision: 1,
    };
    Registration::new(description, |_| Ok(Deletion { choices }))
}

fn choices(graph: &Graph) -> Vec<Vertices> {
    (0..graph.order())
        .map(|vertex| 1 << vertex | graph.neighbours(vertex))
        .collect()
}
