//! Reading the keys `family` and `parameters`.

use anyhow::{Context, Result};

use crate::game::notation::Formula;
use crate::input::{Node, Section};
use crate::populations::{Arithmetic, Family, Parameter, Template};
use crate::rulesets::Registration;

const MOST_PARAMETERS: usize = 16;
const MOST_RANGES: usize = 1000;

pub fn read(section: &Section<'_>, template: &Node<'_>, ruleset: &Registration) -> Result<Family> {
    let nodes = section.require("parameters")?.entries()?;
    if let Some(extra) = nodes.get(MOST_PARAMETERS) {
        return Err(extra.error(format!(
            "there are more parameters than the limit of {MOST_PARAMETERS}"
        )));
    }
    let mut names = Vec::new();
    let mut parameters = Vec::new();
    for node in &nodes {
        let name = node.sql_name("parameter")?.to_owned();
        if !Formula::can_name(&name) {
            return Err(node.error(format!(
                "\"{name}\" is a game in notation, so it cannot name a parameter"
            )));
        }
        let ranges = ranges(node, &names)?;
        names.push(name.clone());
        parameters.push(Parameter { name, ranges });
    }
    let template = Template::read(template.text()?, &names, ruleset)
        .with_context(|| format!("{}: in the family", template.location()))?;
    let family = Family {
        template,
        parameters,
    };
    match family.unused_parameter() {
        Some(place) => Err(nodes[place].error(format!(
            "the family does not use the parameter \"{}\", so it would repeat each position",
            names[place]
        ))),
        None => Ok(family),
    }
}

/// A range, one value, or a list of those. `earlier` are the parameters that they may name.
fn ranges(node: &Node<'_>, earlier: &[String]) -> Result<Vec<[Arithmetic; 2]>> {
    let within = format!(" in the parameter \"{}\"", node.key);
    let bound = |node: &Node<'_>| match (node.as_integer(), node.text()) {
        (Some(number), _) => Ok(Arithmetic::Number(number)),
        (_, Ok(text)) => {
            Arithmetic::read(text, earlier).with_context(|| format!("{}:{within}", node.location()))
        }
        _ => Err(node.must_be("a whole number, or a formula in quotes such as \"a - 1\"")),
    };
    let range = |item: &Node<'_>| match item.section(&within) {
        Ok(range) => {
            let range = range.allowing(&["from", "to"])?;
            Ok([bound(range.require("from")?)?, bound(range.require("to")?)?])
        }
        Err(_) => Ok([bound(item)?, bound(item)?]),
    };
    let items = node.items_or_itself();
    if items.len() > MOST_RANGES {
        return Err(node.must_be(&format!("a list of at most {MOST_RANGES} values or ranges")));
    }
    items.iter().map(range).collect()
}
