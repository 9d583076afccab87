//! The classes of single followers.

use anyhow::Result;

use super::NamedClosure;
use crate::census::PartSolver;
use crate::census::shapes::Out;
use crate::game::Engine;
use crate::game::quotient::FollowerClasses;
use crate::store::Column;

pub struct FollowerRow {
    generator: usize,
    name: String,
    told_apart: Option<usize>,
    proved_equal: Option<usize>,
}

pub fn write(
    solver: &mut PartSolver<'_>,
    closure: &NamedClosure,
    out: &mut Out<'_, '_, FollowerRow>,
) -> Result<()> {
    let budget = solver.job.budget;
    let classify = |engine: &mut Engine| FollowerClasses::of(engine, &closure.solved);
    let classes = solver.engine().with_own_budget(budget, classify);
    let names = std::iter::once("0").chain(closure.names.iter().map(String::as_str));
    for (generator, name) in names.enumerate() {
        out.push(&FollowerRow {
            generator,
            name: name.to_owned(),
            told_apart: classes.as_ref().map(|it| it.told_apart.class(generator)),
            proved_equal: classes.as_ref().map(|it| it.proved_equal.class(generator)),
        })?;
    }
    Ok(())
}

pub fn columns() -> Vec<Column<FollowerRow>> {
    vec![
        Column::count(
            "generator",
            "Its number, or 0 for the empty game.",
            |row: &FollowerRow| row.generator,
        ),
        Column::text(
            "follower",
            "A position that has its tree, the heap, or `0` for the empty game.",
            |row: &FollowerRow| &row.name,
        ),
        Column::optional(
            "told_apart",
            "Followers with different numbers are proved to differ, so the numbers' count is a \
             lower bound on the classes. Null if a limit was reached.",
            |row: &FollowerRow| Some(row.told_apart? as i64),
        ),
        Column::optional(
            "proved_equal",
            "Followers with one number are proved equal in the closure, so the numbers' count is \
             an upper bound on the classes. Null if a limit was reached.",
            |row: &FollowerRow| Some(row.proved_equal? as i64),
        ),
    ]
}
