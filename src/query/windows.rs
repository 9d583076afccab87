//! Windows, in a form that leaves polars only plain columns to partition, sort and add up.

use anyhow::{Result, ensure};
use sqlparser::ast::{Expr, OrderByExpr, OrderByOptions, Select, SelectItem, WindowType};

use super::stages::{read_from, rows};
use super::syntax::{First, arguments, column, contains, is_window, parse_expression, parse_select, quoted, rewrite};

const PREFIX: &str = "#input ";

/// Splits a `SELECT` with windows into two: the rows' values, and all that follows.
pub fn window(select: &mut Select) -> Result<()> {
    if !contains(&select.projection, is_window) {
        return Ok(());
    }
    let mut inputs = Inputs(Vec::new());
    rewrite(&mut select.projection, First::Outermost, &mut |expr| inputs.rewrite(expr))?;
    let names: Vec<String> = (0..inputs.0.len()).map(|place| Inputs::name(place).to_string()).collect();
    let mut values: Vec<String> =
        inputs.0.iter().zip(&names).map(|(value, name)| format!("{value} AS {name}")).collect();
    for item in select.projection.iter_mut().filter(|item| !matches!(item, SelectItem::ExprWithAlias { .. })) {
        ensure!(values.len() == names.len(), "a SELECT with a window may have only one *");
        values.push(item.to_string());
        *item = parse_select(&format!("SELECT * EXCLUDE ({})", names.join(", ")))?.projection.remove(0);
    }
    read_from(&rows(&values, select), None, select)
}

/// What the first stage computes for each row.
struct Inputs(Vec<Expr>);

impl Inputs {
    fn name(place: usize) -> Expr {
        Expr::Identifier(quoted(format!("{PREFIX}{place}")))
    }

    fn take(&mut self, expr: &mut Expr) -> Result<()> {
        ensure!(!contains(&*expr, is_window), "{expr} is inside another window; compute it in a WITH clause");
        self.0.push(std::mem::replace(expr, Inputs::name(self.0.len())));
        Ok(())
    }

    fn rewrite(&mut self, expr: &mut Expr) -> Result<()> {
        if column(expr).is_some_and(|name| !name.value.starts_with(PREFIX)) {
            return self.take(expr);
        }
        let Expr::Function(function) = expr else { return Ok(()) };
        let Some(WindowType::WindowSpec(window)) = &mut function.over else { return Ok(()) };
        // With neither, polars would give one row in place of one for each row.
        if window.partition_by.is_empty() && window.order_by.is_empty() {
            window.partition_by.push(parse_expression("TRUE")?);
        }
        // Polars always puts nulls first here, so a key before each key places them.
        for key in std::mem::take(&mut window.order_by) {
            let nulls_are_high = key.options.asc.unwrap_or(true) != key.options.nulls_first.unwrap_or(false);
            let test = if nulls_are_high { Expr::IsNull } else { Expr::IsNotNull };
            let options = OrderByOptions { nulls_first: None, ..key.options };
            let keys = [test(Box::new(Expr::Nested(Box::new(key.expr.clone())))), key.expr];
            window.order_by.extend(keys.map(|expr| OrderByExpr { expr, options, with_fill: None }));
        }
        let mut keys = window.partition_by.iter_mut().chain(window.order_by.iter_mut().map(|key| &mut key.expr));
        keys.try_for_each(|key| self.take(key))?;
        arguments(function).into_iter().take(1).try_for_each(|argument| self.take(argument))
    }
}
