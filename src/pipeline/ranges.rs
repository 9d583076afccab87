//! Reading whole numbers that may be given as a range.

use std::ops::RangeInclusive;

use anyhow::Result;

use crate::input::Node;

/// One number, or a range. Neither end is negative.
pub fn number_range(node: &Node<'_>) -> Result<RangeInclusive<u32>> {
    let size = |node: &Node<'_>| node.as_integer().and_then(|size| u32::try_from(size).ok());
    if let Some(only) = size(node) {
        return Ok(only..=only);
    }
    let range = node
        .section(&format!(" in \"{}\"", node.key))
        .map_err(|_| node.must_be("a whole number, or a range such as { from = 2, to = 7 }"))?
        .allowing(&["from", "to"])?;
    let end = |key: &str| {
        let node = range.require(key)?;
        size(node).ok_or_else(|| node.must_be("a whole number that is not negative"))
    };
    let from = end("from")?;
    let to = end("to")?;
    if from > to {
        return Err(node.error(format!(
            "the range of {}s is reversed: from = {from} is above to = {to}",
            node.key
        )));
    }
    Ok(from..=to)
}

/// The same, or a list of those, with each number once.
pub fn whole_numbers(node: &Node<'_>, most: usize) -> Result<Vec<u32>> {
    let mut numbers = Vec::new();
    for item in node.items_or_itself() {
        for number in number_range(&item)? {
            if numbers.len() == most {
                let cause = format!("there are more {}s than the limit of {most}", node.key);
                return Err(node.error(cause));
            }
            if numbers.contains(&number) {
                return Err(item.error(format!("the {} {number} is repeated", node.key)));
            }
            numbers.push(number);
        }
    }
    match numbers.is_empty() {
        true => Err(node.error(format!("\"{}\" is empty", node.key))),
        false => Ok(numbers),
    }
}
