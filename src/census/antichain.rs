//! `antichain`: the exact width of the order on a population's values, with its proof.

use anyhow::Result;

use super::shapes::{Out, Output, WholePopulation};
use super::{Census, DependsOn, PartSolver};
use crate::census::row::{GameText, row};
use crate::game::Value;
use crate::game::order::width;
use crate::game::partition::Partition;
use crate::populations::{Member, Work};

/// The work of comparing one value with the rest.
const COST: u128 = 1000;

pub const ANTICHAIN: Census = Census {
    depends_on: DependsOn::SizesSoFar,
    ..Census::new(
        "antichain",
        &WholePopulation {
            work: |job| Ok(Work::whole(job.count()?.saturating_mul(COST))),
            solve: distinct_values,
            outputs: &[&Output::new(
                "size bound and distinct value within it, under its first position",
                rows,
            )],
        },
    )
};

/// Each value with the first member that has it.
type Firsts = Vec<(Member, Value)>;

row! {
    struct Placed {
        /// The order is that on all of the table's sizes up to this one.
        up_to: Option<u32>,
        /// The normal-play value.
        value: GameText,
        /// The chain that holds the value, in a cover by the fewest chains.
        chain: usize,
        /// Whether the value is in the largest antichain found, which meets every chain.
        in_antichain: bool,
    }
}

fn distinct_values(solver: &mut PartSolver<'_>) -> Result<Firsts> {
    let mut members = solver.job.earlier_members()?;
    members.extend(solver.job.population.members()?);
    let values = solver.on_members(&members, |solver, member| solver.value(&member.position))?;
    let firsts = Partition::by_key(&values).firsts().into_iter();
    Ok(firsts.map(|it| (members[it].clone(), values[it])).collect())
}

fn rows(solver: &mut PartSolver<'_>, firsts: &Firsts, out: &mut Out<'_, '_, Placed>) -> Result<()> {
    let mut above = vec![Vec::new(); firsts.len()];
    for (low, (_, g)) in firsts.iter().enumerate() {
        solver.calculator.set_budget(solver.job.budget);
        for (high, (_, h)) in firsts.iter().enumerate() {
            if g != h && solver.calculator.at_most(*g, *h)? {
                above[low].push(high);
            }
        }
    }
    let width = width(&above);
    for (index, (member, value)) in firsts.iter().enumerate() {
        let row = Placed {
            up_to: solver.job.size(),
            value: solver.text(*value)?,
            chain: width.chain[index],
            in_antichain: width.in_antichain[index],
        };
        out.push_for(member, &row)?;
    }
    Ok(())
}
