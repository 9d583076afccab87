//! `antichain`: the exact width of the order on a population's values, with its proof.

use anyhow::Result;

use super::each::About;
use super::tabulate::Tabulate;
use super::{Census, Job, Piece, Scope, Work};
use crate::game::order::width;
use crate::store::{Column, Rows};

pub const ANTICHAIN: Census = Census {
    scope: Scope::UpToSize,
    ..Census::new("antichain", "size bound and distinct value within it, under its first position", &Antichain)
};

struct Place {
    up_to: Option<i64>,
    value: String,
    chain: usize,
    in_antichain: bool,
}

struct Antichain;

impl Tabulate for Antichain {
    type Row = About<Place>;

    fn columns(&self, job: &Job) -> Vec<Column<About<Place>>> {
        About::columns(
            job,
            vec![
                Column::optional(
                    "up_to",
                    "The order is that on all of the table's sizes up to this one.",
                    |place: &Place| place.up_to,
                ),
                Column::game("value", "The normal-play value.", |place: &Place| &place.value),
                Column::count(
                    "chain",
                    "The chain that holds the value, in a cover by the fewest chains.",
                    |place: &Place| place.chain,
                ),
                Column::new(
                    "in_antichain",
                    "Whether the value is in the largest antichain found, which meets every chain.",
                    |place: &Place| place.in_antichain,
                ),
            ],
        )
    }

    fn pieces(&self, job: &Job) -> Result<Vec<Piece>> {
        Ok(Piece::whole(job.count()?.saturating_mul(1000)))
    }

    fn rows(&self, work: &mut Work<'_>, _: &Piece, out: &mut Rows<'_, About<Place>>) -> Result<()> {
        let (mut firsts, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for member in [work.job.earlier_members()?, work.job.population.members(&work.job.game)?].concat() {
            let value = work.on(&member, |work, member| work.value(&member.position))?;
            if seen.insert(value) {
                firsts.push((member, value));
            }
        }
        let mut above = vec![Vec::new(); firsts.len()];
        for (low, (_, g)) in firsts.iter().enumerate() {
            work.engine.set_budget(work.job.budget);
            for (high, (_, h)) in firsts.iter().enumerate() {
                if g != h && work.engine.at_most(*g, *h)? {
                    above[low].push(high);
                }
            }
        }
        let (width, up_to) = (width(&above), work.job.size().map(i64::from));
        for (index, (member, value)) in firsts.iter().enumerate() {
            let place = Place {
                up_to,
                value: work.engine.text(*value)?,
                chain: width.chain[index],
                in_antichain: width.in_antichain[index],
            };
            About::push(out, member, place)?;
        }
        Ok(())
    }
}
