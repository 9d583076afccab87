//! Grouping, in a form that leaves polars only plain aggregates of plain columns.

use anyhow::{Context, Error, Result, bail, ensure};
use sqlparser::ast::{DuplicateTreatment, Expr, FunctionArguments, GroupByExpr, Ident, Select, SelectItem, Value};

use super::stages::{Names, aliased, read_from, rows, same, without_aliases};
use super::syntax::{
    First, arguments, column, contains, function_name, is_aggregate, is_of_many_rows, parse_expression, quoted, rewrite,
};
use crate::input::find_named;

/// Splits a `SELECT` that groups into three: the rows' values, their plain aggregates, and all that follows.
pub fn group(inputs: &Names, select: &mut Select) -> Result<()> {
    let key = |key: &Expr| match key {
        Expr::Value(number) if matches!(number.value, Value::Number(..)) => {
            let selected =
                number.to_string().parse::<usize>().ok().and_then(|place| aliased(select).nth(place.checked_sub(1)?));
            Ok(selected.with_context(|| format!("GROUP BY {number}: no such column is selected"))?.0.clone())
        }
        _ => Ok(without_aliases(key, inputs, select)),
    };
    let keys: Vec<Expr> = match &select.group_by {
        GroupByExpr::Expressions(keys, _) => keys.iter().map(key).collect::<Result<_>>()?,
        GroupByExpr::All(_) => {
            let is_key = |expr: &&Expr| !is_of_many_rows(expr) && contains(*expr, |inner| column(inner).is_some());
            aliased(select).map(|(expr, _)| expr).filter(is_key).cloned().collect()
        }
    };
    if keys.is_empty() && select.having.is_none() && !aliased(select).any(|(expr, _)| contains(expr, is_aggregate)) {
        return Ok(());
    }
    ensure!(
        aliased(select).count() == select.projection.len(),
        "a SELECT that groups must name its columns, with no *"
    );
    if let Some(key) = keys.iter().find(|key| is_of_many_rows(key)) {
        bail!("{key} is about several rows, so it cannot be in GROUP BY");
    }

    let mut groups =
        Groups { select, inputs, keys: keys.len(), values: keys, aggregates: Vec::new(), aliases: Vec::new() };
    let mut shown = Vec::new();
    for (expr, alias) in aliased(select) {
        shown.push((groups.of(expr)?, alias.clone()));
    }
    groups.aliases = shown.clone();
    let having = select.having.as_ref().map(|condition| groups.of(condition)).transpose()?;

    let keys: Vec<String> = (0..groups.keys).map(|place| value_name(place).to_string()).collect();
    let values: Vec<String> =
        groups.values.iter().enumerate().map(|(place, value)| format!("{value} AS {}", value_name(place))).collect();
    let aggregates =
        groups.aggregates.iter().enumerate().map(|(place, plain)| format!("{plain} AS {}", aggregate_name(place)));
    let columns: Vec<String> = keys.iter().cloned().chain(aggregates).collect();
    ensure!(!columns.is_empty(), "HAVING needs GROUP BY or an aggregate");
    let by = if keys.is_empty() { String::new() } else { format!(" GROUP BY {}", keys.join(", ")) };
    let grouped = format!(r##"SELECT {} FROM ({}) AS "#rows"{by}"##, columns.join(", "), rows(&values, select));
    select.projection = shown.into_iter().map(|(expr, alias)| SelectItem::ExprWithAlias { expr, alias }).collect();
    read_from(&grouped, having, select)
}

fn value_name(place: usize) -> Ident {
    quoted(format!("#value {place}"))
}

fn aggregate_name(place: usize) -> Ident {
    quoted(format!("#aggregate {place}"))
}

/// The place of an item in a list, to which it is added if it is new.
fn place<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// Collects what the first two stages must compute, while it rewrites the expressions of the third.
struct Groups<'a> {
    select: &'a Select,
    inputs: &'a Names,
    /// What is computed for each row. The first `keys` of these are the keys.
    values: Vec<Expr>,
    keys: usize,
    aggregates: Vec<String>,
    /// The selected columns, already rewritten, which `HAVING` may name.
    aliases: Vec<(Expr, Ident)>,
}

impl Groups<'_> {
    fn of(&mut self, expr: &Expr) -> Result<Expr> {
        let mut expr = expr.clone();
        rewrite(&mut expr, First::Outermost, &mut |part| self.rewrite(part)).map(|()| expr)
    }

    fn rewrite(&mut self, expr: &mut Expr) -> Result<()> {
        if let Some(key) = self.values[..self.keys].iter().position(|key| same(key, expr, self.select)) {
            *expr = Expr::Identifier(value_name(key));
        } else if is_aggregate(expr) {
            *expr = Expr::Identifier(self.aggregate(expr.clone())?);
        } else if let Some(name) = column(expr).filter(|name| !name.value.starts_with('#')) {
            let Some((meaning, _)) = self.aliases.iter().find(|(_, alias)| alias.value == name.value) else {
                let inputs = self.inputs.iter().map(|input| (input, ()));
                if !self.inputs.is_empty() {
                    find_named(inputs, &name.value, "column", "").map_err(Error::msg)?;
                }
                bail!("{expr} must be in GROUP BY, or inside an aggregate such as MIN");
            };
            *expr = Expr::Nested(Box::new(meaning.clone()));
        }
        Ok(())
    }

    fn aggregate(&mut self, expr: Expr) -> Result<Ident> {
        let Expr::Function(mut function) = expr else { bail!("{expr} is not an aggregate") };
        let (name, written) = (function_name(&function), function.to_string());
        let is_distinct = matches!(&function.args, FunctionArguments::List(list) if list.duplicate_treatment == Some(DuplicateTreatment::Distinct));
        let argument = arguments(&mut function).pop().cloned();
        ensure!(argument.is_some() || name == "count" && !is_distinct, "{written} needs a column in place of *");
        // An aggregate skips nulls, so a filter need only turn the other rows into nulls.
        let value = match function.filter {
            Some(filter) => {
                let kept = argument.map_or("TRUE".to_owned(), |argument| argument.to_string());
                Some(parse_expression(&format!("CASE WHEN {filter} THEN {kept} END"))?)
            }
            None => argument,
        };
        ensure!(
            !value.iter().any(is_of_many_rows),
            "{written} has one aggregate inside another; compute the inner one in a WITH clause"
        );
        let value = value.map_or("*".to_owned(), |value| value_name(place(&mut self.values, value)).to_string());
        let plain = format!("{name}({}{value})", if is_distinct { "DISTINCT " } else { "" });
        Ok(aggregate_name(place(&mut self.aggregates, plain)))
    }
}
