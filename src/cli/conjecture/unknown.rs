//! The rows in which a result was looked for and not found. They settle no conjecture about it.

use crate::facts::LOOPY;
use crate::query::{has_word, quoted_name};
use crate::store::{Field, Holds};

/// A condition for the rows in which some column that `condition` names is unknown. `None` if there
/// can be no such row.
pub fn where_unknown(condition: &str, fields: &[Field]) -> Option<String> {
    let named = (0..fields.len()).filter(|&place| has_word(condition, &fields[place].name));
    let mut tests = Vec::from_iter(named.filter_map(|place| test_of_column(fields, place)));
    tests.dedup();
    (!tests.is_empty()).then(|| format!("({})", tests.join(" OR ")))
}

fn test_of_column(fields: &[Field], place: usize) -> Option<String> {
    // The columns from a quotient's verdict on are what was to be found.
    let is_verdict = |field: &Field| field.name == "verdict" && field.holds == Holds::Plain;
    if fields[..=place].iter().any(is_verdict) {
        return Some("verdict = 'unknown'".to_owned());
    }
    let is_loopy = |field: &&Field| {
        let mut own = LOOPY.iter().map(|fact| &fact.field);
        own.any(|it| it.name == field.name && it.meaning == field.meaning)
    };
    let earlier = Vec::from_iter(fields[..place].iter().filter(is_loopy).map(|it| &*it.name));
    let field = &fields[place];
    let is_null = format!("{} IS NULL", quoted_name(&field.name));
    if !is_loopy(&field) {
        // A defined column is null wherever a column that it names is.
        let operands = earlier.iter().filter(|name| has_word(&field.meaning, name));
        let tests = operands.filter_map(|name| {
            test_of_column(fields, fields.iter().position(|it| it.name == *name)?)
        });
        let tests = Vec::from_iter(tests);
        return (!tests.is_empty()).then(|| tests.join(" OR "));
    }
    Some(match &*field.name {
        "outcome" => "outcome IN ('??', 'L?', 'R?', '?L', '?R')".to_owned(),
        "kind" => "kind = 'unresolved'".to_owned(),
        "remoteness" if earlier.contains(&"outcome") => format!("{is_null} AND outcome <> 'DD'"),
        _ => is_null,
    })
}
