//! The classes of single followers.

use anyhow::Result;

use super::NamedClosure;
use crate::census::PartSolver;
use crate::census::row::row;
use crate::census::shapes::Out;
use crate::game::Engine;
use crate::game::quotient::FollowerClasses;

row! {
    pub struct FollowerRow {
        /// Its number, or 0 for the empty game.
        generator: usize,
        /// A position that has its tree, the heap, or `0` for the empty game.
        follower: String,
        /// Followers with different numbers are proved to differ, so the numbers' count is a lower
        /// bound on the classes. Null if a limit was reached.
        told_apart: Option<usize>,
        /// Followers with one number are proved equal in the closure, so the numbers' count is an
        /// upper bound on the classes. Null if a limit was reached.
        proved_equal: Option<usize>,
    }
}

pub fn write(
    solver: &mut PartSolver<'_>,
    closure: &NamedClosure,
    out: &mut Out<'_, '_, FollowerRow>,
) -> Result<()> {
    let budget = solver.job.budget;
    let classify = |engine: &mut Engine| FollowerClasses::of(engine.budget(), &closure.solved);
    let classes = solver.engine().with_own_budget(budget, classify);
    let names = std::iter::once("0").chain(closure.names.iter().map(String::as_str));
    for (generator, name) in names.enumerate() {
        out.push(&FollowerRow {
            generator,
            follower: name.to_owned(),
            told_apart: classes.as_ref().map(|it| it.told_apart.class(generator)),
            proved_equal: classes.as_ref().map(|it| it.proved_equal.class(generator)),
        })?;
    }
    Ok(())
}
