//! Conditions on the rows of one table, read as a mathematician means them: games are compared as
//! games, and NaN is undefined.
//!
//! A condition becomes plain SQL, which either engine can run. For each comparison of games, the
//! distinct pairs are fetched and compared, and the results are joined to the rows.

use anyhow::{Context, Result, ensure};
use sqlparser::ast::{Array, BinaryOperator, Expr};
use tempfile::TempDir;

use super::columns::{columns_of, holds, look_up};
use super::{is_literal, relations, text_literal, usual_spelling};
use crate::game::notation::is_game;
use crate::query::dialect::{check_chain, check_operator};
use crate::query::rewriting::{is_arithmetic, printed, rewrite};
use crate::query::scalar::Comparison;
use crate::query::statement::parse_expression;
use crate::query::syntax::{
    arguments, column_parts, comparison, contains, each_expr, function_name, is_of_many_rows,
    is_subquery, quoted_name, quoted_text, same_name, unnested,
};
use crate::query::{Answer, Database};
use crate::store::{Holds, Type};

/// The name by which [`KeptRows::ask`] knows the rows.
pub const KEPT: &str = "\"#kept\"";

/// Some rows of a table, with the columns that the conditions so far need.
pub struct KeptRows {
    database: Database,
    /// The table's place in the database.
    table: usize,
    /// Each is a `SELECT` from the one before, and the first from the table.
    steps: Vec<String>,
    scratch: TempDir,
}

impl KeptRows {
    pub fn new(database: Database, table: &str) -> Result<KeptRows> {
        let table = database
            .tables
            .iter()
            .position(|known| same_name(&known.name, table))
            .context("no such table")?;
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        Ok(KeptRows {
            database,
            table,
            steps: Vec::new(),
            scratch,
        })
    }

    /// Leaves out the rows on which the condition does not hold.
    pub fn keep(&mut self, text: &str) -> Result<()> {
        let condition = self.condition(text)?;
        self.add_step("*", &format!("WHERE {condition}"));
        Ok(())
    }

    /// Adds a column that is true, false, or null where the condition is undefined.
    pub fn mark(&mut self, text: &str, name: &str) -> Result<()> {
        let condition = self.condition(text)?;
        self.add_step(&format!("*, {condition} AS {}", quoted_name(name)), "");
        Ok(())
    }

    /// Gives the rows the column [`ROW_NUMBER`](crate::query::ROW_NUMBER).
    pub fn number_rows(&mut self) {
        self.database.tables[self.table].is_numbered = true;
    }

    /// Runs a `SELECT` that reads [`KEPT`].
    pub fn ask(&self, select: &str) -> Result<Answer> {
        self.database.run(&self.with_steps(select))
    }

    fn last_step(&self) -> String {
        match self.steps.len() {
            0 => quoted_name(&self.database.tables[self.table].name),
            count => format!("\"#step {count}\""),
        }
    }

    /// Each step reads the last under the table's own name, which a condition may use.
    fn add_step(&mut self, columns: &str, rest: &str) {
        let step = format!(
            "SELECT {columns} FROM {} AS {} {rest}",
            self.last_step(),
            self.own_name()
        );
        self.steps.push(step);
    }

    fn own_name(&self) -> String {
        quoted_name(&self.database.tables[self.table].name)
    }

    fn with_steps(&self, select: &str) -> String {
        let steps: String = (1..)
            .zip(&self.steps)
            .map(|(number, step)| format!("\"#step {number}\" AS ({step}), "))
            .collect();
        format!(
            "WITH {steps}{KEPT} AS (SELECT * FROM {}) {select}",
            self.last_step()
        )
    }

    fn type_of(&self, sql: &str) -> Result<Type> {
        let select = format!("SELECT {sql} AS x FROM {KEPT} AS {}", self.own_name());
        Ok(self.database.columns(&self.with_steps(&select))?[0].1)
    }

    fn condition(&mut self, text: &str) -> Result<String> {
        let mut expr = parse_expression(text)?;
        // The parser groups other operators unlike DuckDB, so rewriting their operands would change
        // the condition.
        each_expr(&expr, &mut |part| {
            check_chain(part)
                .and(check_operator(part))
                .and(self.check_lists(part))
        })?;
        ensure!(
            !is_of_many_rows(&expr) && !contains(&expr, is_subquery),
            "a condition is about one row, so it cannot count, add up or look up rows; use query for that"
        );
        rewrite(&mut expr, &mut |part, is_in_arithmetic| {
            let replacement = match self.as_of_games(part)? {
                None if !is_in_arithmetic => self.without_nan(part),
                of_games => of_games,
            };
            if let Some(replacement) = replacement {
                *part = Expr::Nested(Box::new(parse_expression(&replacement)?));
            }
            Ok(())
        })?;
        let condition = format!("({})", printed(&expr));
        if condition.eq_ignore_ascii_case("(NULL)") {
            return Ok("CAST(NULL AS BOOLEAN)".to_owned());
        }
        ensure!(
            self.type_of(&condition)? == Type::Bool,
            "{text:?} is not a condition: it must be true or false of a row"
        );
        Ok(condition)
    }

    /// Games within a list or a row would be compared as texts.
    fn check_lists(&self, expr: &Expr) -> Result<()> {
        let members: Vec<&Expr> = match expr {
            Expr::AnyOp { left, .. } | Expr::AllOp { left, .. } => vec![left],
            Expr::Tuple(members) | Expr::Array(Array { elem: members, .. }) => {
                members.iter().collect()
            }
            _ => Vec::new(),
        };
        ensure!(
            !self.has_game(members),
            "{expr} cannot compare games; compare them one by one, or with IN (…)"
        );
        Ok(())
    }

    /// Arithmetic passes NaN on, so it is turned into null just before anything else would use it.
    /// No stored double is NaN.
    fn without_nan(&self, expr: &Expr) -> Option<String> {
        let is_computed =
            is_arithmetic(expr) || matches!(expr, Expr::Function(_) | Expr::Cast { .. });
        if !is_computed || is_literal(expr) || column_parts(unnested(expr)).is_some() {
            return None;
        }
        // A mistake in this part is reported with the whole condition.
        let sql = printed(expr);
        (self.type_of(&sql).ok()? == Type::Double)
            .then(|| format!("NULLIF({sql}, CAST('NaN' AS DOUBLE))"))
    }

    fn holds(&self, expr: &Expr) -> Holds {
        holds(expr, &|parts| {
            look_up(&columns_of(&self.database.tables[self.table]), parts)
        })
    }

    /// SQL for an expression that compares a game with anything; `None` for any other.
    fn as_of_games(&mut self, expr: &Expr) -> Result<Option<String>> {
        let not = |negated: &bool| if *negated { "NOT " } else { "" };
        Ok(Some(match expr {
            Expr::BinaryOp { left, op, right }
                if self.has_game([&**left, right]) && comparison(op).is_some() =>
            {
                self.compared(left, op, right)?
            }
            Expr::Between {
                expr,
                negated,
                low,
                high,
            } if self.has_game([&**expr, low, high]) => {
                let above = self.compared(expr, &BinaryOperator::GtEq, low)?;
                let below = self.compared(expr, &BinaryOperator::LtEq, high)?;
                format!("{}({above} AND {below})", not(negated))
            }
            Expr::InList {
                expr,
                list,
                negated,
            } if self.has_game(list.iter().chain([&**expr])) => {
                let tests = list
                    .iter()
                    .map(|item| self.equal(expr, item))
                    .collect::<Result<Vec<_>>>()?;
                format!("{}({})", not(negated), tests.join(" OR "))
            }
            Expr::IsDistinctFrom(left, right) | Expr::IsNotDistinctFrom(left, right)
                if self.has_game([&**left, right]) =>
            {
                let both_null = format!(
                    "(({}) IS NULL) AND (({}) IS NULL)",
                    printed(left),
                    printed(right)
                );
                let is_same = format!("COALESCE({}, {both_null})", self.equal(left, right)?);
                format!(
                    "{}{is_same}",
                    not(&matches!(expr, Expr::IsDistinctFrom(..)))
                )
            }
            Expr::Case {
                operand: Some(subject),
                conditions,
                else_result,
                ..
            } if self.has_game(
                conditions
                    .iter()
                    .map(|when| &when.condition)
                    .chain([&**subject]),
            ) =>
            {
                let mut branches = String::new();
                for when in conditions {
                    branches += &format!(
                        "WHEN {} THEN {} ",
                        self.equal(subject, &when.condition)?,
                        printed(&when.result)
                    );
                }
                format!(
                    "CASE {branches}ELSE {} END",
                    else_result.as_deref().map_or("NULL".to_owned(), printed)
                )
            }
            Expr::Function(function) => {
                match (function_name(function).as_str(), &arguments(function)[..]) {
                    ("nullif", &[subject, other]) if self.has_game([subject, other]) => {
                        format!(
                            "CASE WHEN {} THEN NULL ELSE {} END",
                            self.equal(subject, other)?,
                            printed(subject)
                        )
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }))
    }

    fn has_game<'e>(&self, operands: impl IntoIterator<Item = &'e Expr>) -> bool {
        operands
            .into_iter()
            .any(|operand| self.holds(operand) != Holds::Plain)
    }

    fn equal(&mut self, left: &Expr, right: &Expr) -> Result<String> {
        self.compared(left, &BinaryOperator::Eq, right)
    }

    fn compared(&mut self, left: &Expr, operator: &BinaryOperator, right: &Expr) -> Result<String> {
        let comparison = comparison(operator).context("expected a comparison")?;
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        // Two listed trees are the same position only if they are written alike.
        let is_of_trees = [left, right]
            .map(|side| self.holds(side))
            .contains(&Holds::Trees)
            && [left, right]
                .into_iter()
                .all(|side| self.holds(side) == Holds::Trees || text_literal(side).is_some());
        if !self.has_game([left, right]) || is_equality && is_of_trees {
            return Ok(format!(
                "(({}) {operator} ({}))",
                printed(left),
                printed(right)
            ));
        }
        if is_equality
            && let (Some(left), Some(right)) =
                (self.usually_spelled(left)?, self.usually_spelled(right)?)
        {
            return Ok(format!("({left} {operator} {right})"));
        }
        let relations = match comparison {
            Comparison::Equal => "'='",
            Comparison::Unequal => "'<', '>', '||'",
            Comparison::Less => "'<'",
            Comparison::AtMost => "'<', '='",
            Comparison::Greater => "'>'",
            Comparison::AtLeast => "'>', '='",
        };
        Ok(format!(
            "({} IN ({relations}))",
            self.relation(&printed(left), &printed(right), is_equality)?
        ))
    }

    /// SQL for the one text of an operand's value, if that needs no look at the rows. Equal games
    /// then have equal texts.
    fn usually_spelled(&self, operand: &Expr) -> Result<Option<String>> {
        if let Some(text) = text_literal(operand) {
            // A text that is no game equals none, and the query then warns of it.
            return Ok(Some(quoted_text(&if is_game(text) {
                usual_spelling(text)?
            } else {
                text.to_owned()
            })));
        }
        let is_stored =
            column_parts(unnested(operand)).is_some() && self.holds(operand) == Holds::Values;
        Ok(is_stored.then(|| printed(operand)))
    }

    /// Adds a column of how two operands compare on each row, and gives its name.
    fn relation(&mut self, left: &str, right: &str, is_equality: bool) -> Result<String> {
        let number = self.steps.len();
        let [left_text, right_text, relation] =
            ["left", "right", "relation"].map(|word| format!("\"#{word} {number}\""));
        let own = self.own_name();
        self.add_step(
            &format!("*, CAST({left} AS VARCHAR) AS {left_text}, CAST({right} AS VARCHAR) AS {right_text}"),
            "",
        );
        let pairs = self.ask(&format!(
            "SELECT DISTINCT {left} AS g, {right} AS h, {left_text}, {right_text} FROM {KEPT} AS {own}"
        ))?;
        let table = relations::table(
            format!("#pairs {number}"),
            &pairs,
            is_equality,
            self.scratch.path(),
        )?;
        let pairs = quoted_name(&table.name);
        self.database.tables.push(table);
        self.add_step(
            &format!("{own}.*, {pairs}.relation AS {relation}"),
            &format!(
                "LEFT JOIN {pairs} ON {own}.{left_text} = {pairs}.left_text AND {own}.{right_text} = {pairs}.right_text"
            ),
        );
        Ok(relation)
    }
}
