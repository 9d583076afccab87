//! All the values born by a given day.

use rustc_hash::FxHashSet;

use super::{Value, Values};
use crate::game::{Error, Relation, Result};

impl Values {
    /// Every value born by `day`, earlier days first. Day 3 is the last that can be listed.
    pub fn born_by(&mut self, day: u32) -> Result<Vec<Value>> {
        if day > 3 {
            return Err(Error::DayTooLate);
        }
        let mut values = vec![Value::ZERO];
        let mut seen = FxHashSet::from_iter([Value::ZERO]);
        for _ in 0..day {
            let antichains = self.antichains(&values)?;
            for left in &antichains {
                for right in &antichains {
                    let value = self.value_from_options(left, right)?;
                    if seen.insert(value) {
                        values.push(value);
                    }
                }
            }
        }
        Ok(values)
    }

    /// The sets of pairwise confused values: the only option sets with nothing dominated.
    fn antichains(&mut self, values: &[Value]) -> Result<Vec<Vec<Value>>> {
        let mut antichains = vec![Vec::new()];
        for &value in values {
            'extend: for index in 0..antichains.len() {
                for &member in &antichains[index] {
                    if self.compare(value, member)? != Relation::Confused {
                        continue 'extend;
                    }
                }
                antichains.push([&antichains[index][..], &[value]].concat());
            }
        }
        Ok(antichains)
    }
}
