//! A position in a search: a sum, always with Left to move.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::boards::symmetry::Sign;
use crate::game::{Engine, Player, Result, Value};

/// Two values are added up if the product of their trees' sizes is at most this.
const MOST_WORK_TO_JOIN: u64 = 100;

/// A component that is played out, and not replaced by its value.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LiveComponent<P> {
    /// It orders the pieces of a sum.
    hash: u64,
    pub standard: P,
    pub sign: Sign,
}

impl<P: Hash> LiveComponent<P> {
    pub fn new(standard: P, sign: Sign) -> LiveComponent<P> {
        LiveComponent {
            hash: FxBuildHasher.hash_one(&standard),
            standard,
            sign,
        }
    }

    /// Who has Left's moves in the standard image.
    pub fn mover(&self) -> Player {
        match self.sign {
            Sign::Negated => Player::Right,
            Sign::Same | Sign::Either => Player::Left,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Sum<P> {
    pub pieces: SmallVec<[LiveComponent<P>; 2]>,
    /// None is 0.
    pub values: SmallVec<[Value; 4]>,
}

impl<P> Hash for Sum<P> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        for piece in &self.pieces {
            state.write_u64(piece.hash.wrapping_add(piece.sign as u64));
        }
        self.values.iter().for_each(|value| value.hash(state));
    }
}

impl<P: Clone + Eq> Sum<P> {
    pub fn zero() -> Sum<P> {
        Sum {
            pieces: SmallVec::new(),
            values: SmallVec::new(),
        }
    }

    pub fn negative(&self, engine: &mut Engine) -> Result<Sum<P>> {
        let mut negative = self.clone();
        for piece in &mut negative.pieces {
            piece.sign = piece.sign.opposite();
        }
        for value in &mut negative.values {
            *value = engine.negative(*value)?;
        }
        negative.sort();
        Ok(negative)
    }

    /// Puts the terms in one order, so that equal sums are seen to be equal.
    pub fn sort(&mut self) {
        self.pieces.sort_unstable_by_key(|it| (it.hash, it.sign));
        self.values.sort_unstable_by_key(|value| value.index());
    }

    pub fn place_of_negative(&self, piece: &LiveComponent<P>) -> Option<usize> {
        let is_negative = |other: &LiveComponent<P>| {
            other.hash == piece.hash
                && other.sign == piece.sign.opposite()
                && other.standard == piece.standard
        };
        self.pieces.iter().position(is_negative)
    }

    /// Adds a value. It is joined to another if their sum is cheap, or is 0.
    pub fn add(&mut self, engine: &mut Engine, mut value: Value) -> Result<()> {
        let mut place = 0;
        while value != Value::ZERO {
            let Some(&other) = self.values.get(place) else {
                self.values.push(value);
                break;
            };
            let work = engine.values.tree_size(value) * engine.values.tree_size(other);
            if work <= MOST_WORK_TO_JOIN {
                value = engine.add(value, other)?;
            } else if engine.negative(other)? == value {
                value = Value::ZERO;
            } else {
                place += 1;
                continue;
            }
            self.values.remove(place);
            place = 0;
        }
        Ok(())
    }
}
