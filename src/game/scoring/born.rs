//! The scoring values that are born on each day.

use rustc_hash::FxHashSet;

use super::{Scoring, ScoringForm, ScoringUniverse, Side};
use crate::game::{ByPlayer, Error, Player, Result};

/// The most sets of options from which a day's forms are made, two at a time.
const MOST_SIDES: usize = 400;

impl Scoring<'_> {
    /// The canonical forms that are new on each day up to `last`, if play ends with one of `atoms`.
    pub fn days(
        &mut self,
        universe: ScoringUniverse,
        atoms: &[i64],
        last: u32,
    ) -> Result<Vec<Vec<ScoringForm>>> {
        let mut days: Vec<Vec<ScoringForm>> = Vec::new();
        let mut seen = FxHashSet::default();
        for _ in 0..=last {
            let mut sides = Vec::from_iter(atoms.iter().copied().map(Side::Atom));
            let antichains = self.antichains(universe, &days.concat())?;
            sides.extend(antichains.into_iter().map(Side::Options));
            if sides.len() > MOST_SIDES {
                return Err(Error::TooManyScoringForms);
            }
            let mut born = Vec::new();
            for left in &sides {
                for right in &sides {
                    let form = self.form(ByPlayer([left.clone(), right.clone()]))?;
                    if self.is_among(universe, form) {
                        let canonical = self.canonical(universe, form)?;
                        born.extend(seen.insert(canonical).then_some(canonical));
                    }
                }
            }
            days.push(born);
        }
        Ok(days)
    }

    /// The nonempty sets in which neither player would drop an option.
    fn antichains(
        &mut self,
        universe: ScoringUniverse,
        values: &[ScoringForm],
    ) -> Result<Vec<Vec<ScoringForm>>> {
        let mut antichains = vec![Vec::new()];
        for &value in values {
            'sets: for place in 0..antichains.len() {
                for &member in &antichains[place] {
                    for player in Player::BOTH {
                        if self.is_as_good(universe, player, value, member)? {
                            continue 'sets;
                        }
                    }
                }
                antichains.push([&antichains[place][..], &[value]].concat());
            }
            if antichains.len() > MOST_SIDES {
                return Err(Error::TooManyScoringForms);
            }
        }
        Ok(antichains.split_off(1))
    }
}
