//! The facts that follow from a normal-play value alone.

use std::rc::Rc;

use anyhow::Result;
use serde_json::json;

use super::Fact;
use crate::game::{Calculator, Dyadic, Player, Value};

pub fn facts() -> Vec<Fact> {
    vec![
        Fact::of_value(
            "value",
            "The normal-play value. Equal values have equal texts.",
            |_, g| Ok(g),
        ),
        Fact::of_value(
            "outcome",
            "Who wins under normal play: L, R, N (the first mover) or P (the second).",
            |calculator, g| Ok(calculator.outcome(g)?.letter()),
        ),
        Fact::of_value(
            "temperature",
            "The temperature; for a number, minus one over its denominator.",
            Calculator::temperature,
        ),
        Fact::of_value("mean", "The mean value.", Calculator::mean),
        Fact::of_value(
            "left_stop",
            "The number reached when Left starts.",
            |calculator, g| calculator.stop(g, Player::Left),
        ),
        Fact::of_value(
            "right_stop",
            "The number reached when Right starts.",
            |calculator, g| calculator.stop(g, Player::Right),
        ),
        Fact::of_value(
            "birthday",
            "The height of the canonical form.",
            Calculator::birthday,
        ),
        Fact::of_value(
            "is_number",
            "Whether the value is a number.",
            |calculator, g| Ok(calculator.as_number(g)?.is_some()),
        ),
        Fact::of_value(
            "is_nimber",
            "Whether the value is that of a Nim heap, 0 included.",
            |calculator, g| Ok(nim_value(calculator, g)?.is_some()),
        ),
        Fact::of_value(
            "all_small",
            "Whether both players can move, or neither, throughout the canonical form.",
            |calculator, g| Ok(calculator.engine.is_all_small(g)?),
        ),
        Fact::of_value(
            "ups_low",
            "The most ups that the value is at least. Null unless it is infinitesimal.",
            |calculator, g| Ok(calculator.bracket(g)?.map(|(low, _)| low)),
        ),
        Fact::of_value(
            "ups_high",
            "The fewest ups that the value is at most. Null unless it is infinitesimal.",
            |calculator, g| Ok(calculator.bracket(g)?.map(|(_, high)| high)),
        ),
        Fact::of_value(
            "atomic_weight",
            "The atomic weight. Null where there is none.",
            |calculator, g| Ok(calculator.engine.atomic_weight(g)?),
        ),
        Fact::of_value(
            "reduced",
            "The reduced canonical form.",
            Calculator::reduced,
        ),
        Fact::of_value(
            "negative",
            "The value with the players exchanged.",
            Calculator::negative,
        ),
        Fact::of_value("doubled", "The value added to itself.", |calculator, g| {
            calculator.add(g, g)
        }),
        Fact::of_value(
            "group_order",
            "The first of 1, 2, 4 and 8 copies that add up to 0. Null if none does.",
            group_order,
        ),
        Fact::of_value(
            "self_negative",
            "Whether the value is its own negative.",
            |calculator, g| Ok(calculator.negative(g)? == g),
        ),
        Fact::of_value(
            "symmetric_form",
            "Whether the canonical form's tree is unchanged when the players are exchanged.",
            |calculator, g| {
                let tree = calculator.engine.form_of(g)?;
                Ok(calculator.engine.conjugate(tree)? == tree)
            },
        ),
        Fact::of_value(
            "relation_to_zero",
            "How the value stands to 0: `<`, `=`, `>` or `||`.",
            |calculator, g| Ok(calculator.compare(g, Value::ZERO)?.symbol()),
        ),
        Fact::of_value(
            "stop_count",
            "1 for a number; otherwise the sum of this over all options of the canonical form.",
            Calculator::stop_count,
        ),
        Fact::of_value(
            "nim_value",
            "The size of the Nim heap with this value. Null if there is none.",
            nim_value,
        ),
        Fact::of_value(
            "thermograph",
            "The corners of the `left` and `right` walls in JSON, each `[temperature, stop]`, from 0 to the mast.",
            thermograph,
        ),
    ]
}

fn nim_value(calculator: &mut Calculator, g: Value) -> Result<Option<i64>> {
    let atom = calculator.engine.values.as_atom(g);
    let nimber = atom.filter(|atom| atom.number == Dyadic::ZERO && atom.ups == 0);
    Ok(nimber.map(|atom| atom.star.into()))
}

fn group_order(calculator: &mut Calculator, g: Value) -> Result<Option<i64>> {
    const MOST_COPIES: i64 = 8;
    // Means add, so no multiple of a game with a mean is 0.
    if calculator.mean(g)? != Dyadic::ZERO {
        return Ok(None);
    }
    if g == Value::ZERO {
        return Ok(Some(1));
    }
    let mut half = g;
    for copies in [2, 4, MOST_COPIES] {
        if calculator.negative(half)? == half {
            return Ok(Some(copies));
        } else if copies < MOST_COPIES {
            half = calculator.add(half, half)?;
        }
    }
    Ok(None)
}

fn thermograph(calculator: &mut Calculator, g: Value) -> Result<Rc<str>> {
    let mut corners = |player: Player| -> Result<Vec<[f64; 2]>> {
        let wall = calculator.wall(g, player)?.into_iter();
        wall.map(|(temperature, stop)| Ok([temperature.to_f64()?, stop.to_f64()?]))
            .collect()
    };
    let walls = json!({"left": corners(Player::Left)?, "right": corners(Player::Right)?});
    Ok(walls.to_string().into())
}
