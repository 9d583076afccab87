//! `values`: all that the engine knows about each position's value.

use anyhow::Result;

use super::each::Each;
use super::positions::Facts;
use super::{Census, Work};
use crate::game::{self, Convention, Dyadic, Engine, Outcome, Relation, Value};
use crate::rulesets::kit::Member;
use crate::store::{Column, Holds};

pub const VALUES: Census =
    Census::new("values", "position, with more about its value than `positions` gives", &Each { columns, solve });

struct Row {
    facts: Facts,
    birthday: i64,
    is_number: bool,
    is_nimber: bool,
    all_small: bool,
    bracket: Option<(i64, i64)>,
    atomic_weight: Option<String>,
    reduced: String,
    negative: String,
    double: String,
    order: Option<i64>,
    symmetric_form: bool,
    to_zero: Relation,
    played: Outcome,
    played_with_negative: Outcome,
}

fn columns() -> Vec<Column<Row>> {
    let mut columns = Facts::columns(|row: &Row| &row.facts);
    columns.extend([
        Column::new("birthday", "The height of the canonical form.", |row: &Row| row.birthday),
        Column::new("is_number", "Whether the value is a number.", |row: &Row| row.is_number),
        Column::new("is_nimber", "Whether the value is that of a Nim heap, 0 included.", |row: &Row| row.is_nimber),
        Column::new(
            "all_small",
            "Whether both players can move, or neither, throughout the canonical form.",
            |row: &Row| row.all_small,
        ),
        Column::optional(
            "ups_low",
            "The most ups that the value is at least. Null unless it is infinitesimal.",
            |row: &Row| Some(row.bracket?.0),
        ),
        Column::optional(
            "ups_high",
            "The fewest ups that the value is at most. Null unless it is infinitesimal.",
            |row: &Row| Some(row.bracket?.1),
        ),
        Column::optional_text("atomic_weight", "The atomic weight. Null where there is none.", |row: &Row| {
            row.atomic_weight.as_deref()
        })
        .holding(Holds::Values),
        Column::game("reduced", "The reduced canonical form.", |row: &Row| &row.reduced),
        Column::game("negative", "The value with the players exchanged.", |row: &Row| &row.negative),
        Column::game("doubled", "The value added to itself.", |row: &Row| &row.double),
        Column::optional(
            "group_order",
            "The first of 1, 2, 4 and 8 copies that add up to 0. Null if none does.",
            |row: &Row| row.order,
        ),
        Column::new(
            "symmetric_form",
            "Whether the canonical form's tree is unchanged when the players are exchanged.",
            |row: &Row| row.symmetric_form,
        ),
        Column::text("relation_to_zero", "How the value stands to 0: `<`, `=`, `>` or `||`.", |row: &Row| {
            row.to_zero.symbol()
        }),
        Column::text("played_outcome", "Who wins, by plain search of the tree.", |row: &Row| row.played.letter()),
        Column::text("played_with_negative", "Who wins the tree beside its negative, by plain search.", |row: &Row| {
            row.played_with_negative.letter()
        }),
    ]);
    columns
}

fn solve(work: &mut Work<'_>, member: &Member) -> Result<Row> {
    let (g, tree) = (work.value(&member.position)?, work.form(&member.position)?);
    let engine = &mut work.engine;
    let (canonical, conjugate) = (engine.form_of(g)?, engine.conjugate(tree)?);
    let mut text_of = |operation: fn(&mut Engine, Value) -> game::Result<Value>| {
        operation(engine, g).and_then(|value| engine.text(value))
    };
    Ok(Row {
        reduced: text_of(Engine::reduced)?,
        negative: text_of(Engine::negative)?,
        double: text_of(|engine, g| engine.add(g, g))?,
        facts: Facts::of(engine, g)?,
        birthday: engine.birthday(g)? as i64,
        is_number: engine.as_number(g).is_some(),
        is_nimber: engine.as_atom(g).is_some_and(|atom| atom.number == Dyadic::ZERO && atom.ups == 0),
        all_small: engine.is_all_small(g)?,
        bracket: engine.bracket(g)?,
        atomic_weight: engine.atomic_weight(g)?.map(|weight| engine.text(weight)).transpose()?,
        order: order(engine, g)?,
        symmetric_form: engine.conjugate(canonical)? == canonical,
        to_zero: engine.compare(g, Value::ZERO)?,
        played: engine.form_outcome(tree, Convention::Normal),
        played_with_negative: engine.play_out(tree, conjugate, Convention::Normal)?.0,
    })
}

fn order(engine: &mut Engine, mut g: Value) -> game::Result<Option<i64>> {
    // Means add, so no multiple of a game with a mean is 0.
    if engine.mean(g)? != Dyadic::ZERO {
        return Ok(None);
    }
    if g == Value::ZERO {
        return Ok(Some(1));
    }
    for copies in [2, 4, 8] {
        if engine.negative(g)? == g {
            return Ok(Some(copies));
        } else if copies < 8 {
            g = engine.add(g, g)?;
        }
    }
    Ok(None)
}
