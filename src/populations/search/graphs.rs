//! Small changes to a connected graph.

use std::hash::BuildHasher;

use anyhow::Result;
use fastrand::Rng;
use rustc_hash::FxBuildHasher;

use super::neighbourhood::{CHANGES, Neighbourhood, Recognised, place_in};
use crate::boards::bitboard::Bits;
use crate::boards::graph::{Graph, MOST_VERTICES, Vertices, in_order};
use crate::boards::graph6::GraphEncoding;
use crate::solve::Position;

const ROUNDS_OF_REFINEMENT: usize = 3;

pub struct GraphChanges;

impl Neighbourhood for GraphChanges {
    /// A tree, perhaps with a few more edges.
    fn random(&self, size: u32, random: &mut Rng) -> Option<String> {
        let mut graph = Graph::without_edges(size);
        for vertex in 1..size {
            graph.join(vertex, random.u32(..vertex));
        }
        for _ in 0..random.u32(..3) {
            toggle(&mut graph, random.u32(..size), random.u32(..size));
        }
        Some(written(&graph))
    }

    fn changes(&self, from: &Position, random: &mut Rng) -> Result<Vec<String>> {
        let graph = GraphEncoding::Graph6.read(&from.text)?;
        let change = |_| {
            let mut changed = graph.clone();
            for _ in 0..random.u32(1..=3) {
                change(&mut changed, random);
            }
            written(&changed)
        };
        Ok((0..CHANGES).map(change).collect())
    }

    fn recognise(&self, text: &str) -> Option<Recognised> {
        let graph = GraphEncoding::Graph6.read(text).ok()?;
        if graph.components(graph.vertices()).count() != 1 {
            return None;
        }
        let colours = refined_colours(&graph);
        let mut order = in_order(graph.vertices());
        let degree = |vertex: u32| graph.neighbours(vertex).count_ones();
        order.sort_by_key(|&vertex| (degree(vertex), colours[vertex as usize]));
        let sorted = Vec::from_iter(order.iter().map(|&vertex| colours[vertex as usize]));
        Some(Recognised {
            size: Some(graph.order().into()),
            image: written(&graph.induced(&order)),
            class: FxBuildHasher.hash_one(sorted).to_string(),
        })
    }

    fn is_of_graphs(&self) -> bool {
        true
    }
}

/// Adds a leaf, deletes a vertex, subdivides an edge, or else toggles an edge.
fn change(graph: &mut Graph, random: &mut Rng) {
    let order = graph.order();
    let vertex = random.u32(..order);
    let around = in_order(graph.neighbours(vertex));
    match random.u32(..4) {
        0 if order < MOST_VERTICES => {
            graph.0.push(0);
            graph.join(vertex, order);
        }
        1 if order > 1 => *graph = graph.induced(&in_order(graph.vertices() & !(1 << vertex))),
        2 if order < MOST_VERTICES && !around.is_empty() => {
            let other = around[place_in(around.len(), random)];
            toggle(graph, vertex, other);
            graph.0.push(0);
            graph.join(vertex, order);
            graph.join(other, order);
        }
        _ => toggle(graph, vertex, random.u32(..order)),
    }
}

/// For one vertex twice, it does nothing.
fn toggle(graph: &mut Graph, first: u32, second: u32) {
    graph.0[first as usize] ^= 1 << second;
    graph.0[second as usize] ^= 1 << first;
}

/// A vertex's first colour: at each distance from it, the vertices and the arcs among them. Unlike
/// its degree, this tells most regular graphs apart.
fn layers_around(graph: &Graph, vertex: u32) -> u64 {
    let mut layers = Vec::new();
    let (mut layer, mut reached): (Vertices, Vertices) = (1 << vertex, 0);
    while layer != 0 {
        let arcs = layer
            .places()
            .map(|it| (graph.neighbours(it) & layer).count_ones());
        layers.push((layer.count_ones(), arcs.sum::<u32>()));
        reached |= layer;
        layer = graph.around(layer) & !reached;
    }
    FxBuildHasher.hash_one(layers)
}

/// In each round a vertex is coloured by its own colour and its neighbours'. Isomorphic graphs get
/// the same colours.
fn refined_colours(graph: &Graph) -> Vec<u64> {
    let mut colours = Vec::from_iter((0..graph.order()).map(|vertex| layers_around(graph, vertex)));
    for _ in 0..ROUNDS_OF_REFINEMENT {
        let refined = |vertex: u32| {
            let around = graph.neighbours(vertex).places();
            let mut around = Vec::from_iter(around.map(|other| colours[other as usize]));
            around.sort_unstable();
            FxBuildHasher.hash_one((colours[vertex as usize], around))
        };
        colours = (0..graph.order()).map(refined).collect();
    }
    colours
}

fn written(graph: &Graph) -> String {
    let mut text = String::new();
    GraphEncoding::Graph6.print(graph, &mut text);
    text
}
