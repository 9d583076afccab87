//! The rows in which a result was looked for and not found. They settle no conjecture about it.

use crate::facts::LOOPY;
use crate::query::{has_word, quoted_name};
use crate::store::{Field, Holds};

/// A condition for the rows in which some column that `condition` names is unknown. `None` if there
/// can be no such row.
pub fn where_unknown(condition: &str, fields: &[Field]) -> Option<String> {
    let is_loopy = fields.iter().any(is_built_in);
    let named = (0..fields.len()).filter(|&place| has_word(condition, &fields[place].name));
    let mut tests = Vec::from_iter(named.filter_map(|place| match is_loopy {
        true => of_loopy_column(&fields[place]),
        false => of_quotient_column(&fields[..=place]),
    }));
    tests.dedup();
    (!tests.is_empty()).then(|| format!("({})", tests.join(" OR ")))
}

/// The columns from a quotient's verdict on are what was to be found.
fn of_quotient_column(up_to_it: &[Field]) -> Option<String> {
    let is_verdict = |field: &Field| field.name == "verdict" && field.holds == Holds::Plain;
    let is_a_result = up_to_it.iter().any(is_verdict);
    is_a_result.then(|| "verdict = 'unknown'".to_owned())
}

fn of_loopy_column(field: &Field) -> Option<String> {
    let is_null = format!("{} IS NULL", quoted_name(&field.name));
    if !is_built_in(field) {
        // A defined column does not tell "undefined" from "not found".
        return (field.holds == Holds::Values).then_some(is_null);
    }
    Some(match &*field.name {
        "outcome" => "outcome IN ('??', 'L?', 'R?', '?L', '?R')".to_owned(),
        "kind" => "kind = 'unresolved'".to_owned(),
        "remoteness" => format!("{is_null} AND outcome <> 'DD'"),
        _ => is_null,
    })
}

/// A game's own column may have the name of one that is left out.
fn is_built_in(field: &Field) -> bool {
    let mut built_in = LOOPY.iter().map(|fact| &fact.field);
    built_in.any(|it| it.name == field.name && it.meaning == field.meaning)
}
