//! The positions that a search has solved, ranked by how much a change to each promises.
//!
//! A position's rank is its objective less some charges. They are counted in thousandths of the
//! spread of the first objectives, so that they suit an objective of any scale. The doubles meet
//! only operations that every machine rounds alike.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;

use super::neighbourhood::place_in;
use crate::game::Dyadic;
use crate::solve::Position;

const CHARGES_IN_A_SPREAD: f64 = 1000.0;
const OBJECTIVES_IN_THE_SPREAD: usize = 100;

/// Without this and the next, the search drifts to large positions that are slow to solve.
const FOR_EACH_UNIT_OF_SIZE: u64 = 3;
const FOR_THE_ROOT_OF_THE_COST: u64 = 2;
/// For each time that changes were made to the position.
const FOR_EACH_USE: u64 = 50;
/// For each doubling of the uses of positions with its objective. Without it, one plateau takes
/// all the effort.
const FOR_A_CROWDED_PLATEAU: u64 = 35;

#[derive(Default)]
pub struct Frontier {
    /// By objective. Those without one come last.
    plateaus: BTreeMap<Option<Dyadic>, Plateau>,
    positions: Vec<Position>,
    first_objectives: Vec<f64>,
}

/// The positions that have one objective.
#[derive(Default)]
struct Plateau {
    /// The charge of each, and its place among the positions.
    members: BinaryHeap<Reverse<(u64, usize)>>,
    uses: u64,
}

pub struct Parent {
    pub position: Position,
    objective: Option<Dyadic>,
    charge: u64,
    place: usize,
}

impl Frontier {
    /// `cost` is the steps of the budget in which it was solved.
    pub fn add(&mut self, position: Position, objective: Option<Dyadic>, cost: u64) {
        let size = position.size.unwrap_or(0).unsigned_abs();
        let charge = FOR_EACH_UNIT_OF_SIZE * size + FOR_THE_ROOT_OF_THE_COST * cost.isqrt();
        if self.first_objectives.len() < OBJECTIVES_IN_THE_SPREAD {
            self.first_objectives
                .extend(objective.map(Dyadic::approximate));
        }
        let plateau = self.plateaus.entry(objective).or_default();
        plateau
            .members
            .push(Reverse((charge, self.positions.len())));
        self.positions.push(position);
    }

    /// The standard deviation of the first objectives.
    fn spread(&self) -> f64 {
        let objectives = &self.first_objectives;
        let count = objectives.len().max(1) as f64;
        let mean = objectives.iter().sum::<f64>() / count;
        let squares = objectives.iter().map(|it| (it - mean) * (it - mean));
        (squares.sum::<f64>() / count).sqrt()
    }

    pub fn take_best(&mut self) -> Option<Parent> {
        let unit = self.spread() / CHARGES_IN_A_SPREAD;
        let mut best: Option<(f64, Option<Dyadic>)> = None;
        for (&objective, plateau) in self.plateaus.iter().rev() {
            let height = objective.map_or(f64::NEG_INFINITY, Dyadic::approximate);
            if best.is_some_and(|(rank, _)| rank >= height) {
                break;
            }
            if let Some(&Reverse((charge, _))) = plateau.members.peek() {
                let crowding = FOR_A_CROWDED_PLATEAU * u64::from((plateau.uses + 1).ilog2());
                let rank = height - unit * (charge + crowding) as f64;
                if best.is_none_or(|(best, _)| rank > best) {
                    best = Some((rank, objective));
                }
            }
        }
        let (_, objective) = best?;
        let plateau = self.plateaus.get_mut(&objective)?;
        plateau.uses += 1;
        let Reverse((charge, place)) = plateau.members.pop()?;
        Some(Parent {
            position: self.positions[place].clone(),
            objective,
            charge,
            place,
        })
    }

    /// A random one of all that were added, whatever its rank.
    pub fn any(&self, random: &mut Rng) -> Option<Position> {
        let count = self.positions.len();
        (count > 0).then(|| self.positions[place_in(count, random)].clone())
    }

    pub fn put_back(&mut self, parent: Parent) {
        let plateau = self.plateaus.entry(parent.objective).or_default();
        plateau
            .members
            .push(Reverse((parent.charge + FOR_EACH_USE, parent.place)));
    }
}
