//! The places where a query treats a game as the text that spells it, and so probably asks
//! something else than was meant.

use sqlparser::ast::{BinaryOperator, Expr};

use super::columns::Uses;
use super::{shortened, text_literal, usual_spelling};
use crate::game::Relation;
use crate::query::Table;
use crate::query::statement::parse_query;
use crate::query::syntax::{
    arguments, column_parts, comparison, contains, each_expr, function_name, is_subquery, unnested,
};
use crate::store::Holds;

/// There are none for a query that only DuckDB can parse.
pub fn warnings(sql: &str, tables: &[Table]) -> Vec<String> {
    let mut warnings = Vec::new();
    _ = parse_query(sql).and_then(|query| {
        let columns = Uses::of(&query, tables)?;
        each_expr(&query, &mut |expr| {
            for warning in about(expr, &columns) {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            Ok(())
        })
    });
    warnings
}

fn about(expr: &Expr, columns: &Uses<'_>) -> Vec<String> {
    let is_game = |operand: &Expr| columns.holds(operand) != Holds::Plain;
    let written = || shortened(&expr.to_string());
    let ordered = |subject: &Expr, others: &[&Expr]| {
        let is_constant = |operand: &Expr| {
            !contains(operand, |part| {
                column_parts(part).is_some() || is_subquery(part)
            })
        };
        let is_suspect = |other: &&Expr| {
            is_game(subject) && is_constant(other) || is_constant(subject) && is_game(other)
        };
        Vec::from_iter(others.iter().any(is_suspect).then(|| {
            format!(
                "{} does not compare games, only their texts; conjecture compares games",
                written()
            )
        }))
    };
    let equated = |subject: &Expr, others: &[&Expr]| {
        let both_ways = others
            .iter()
            .flat_map(|&other| [(subject, other), (other, subject)]);
        let warning = |(found, text): (&Expr, &Expr)| match columns.holds(found) {
            Holds::Values => misspelling(found, text),
            _ if is_relation(found) => impossible_relation(text),
            _ => None,
        };
        both_ways.filter_map(warning).collect()
    };
    match expr {
        Expr::BinaryOp {
            left,
            op: BinaryOperator::Eq | BinaryOperator::NotEq,
            right,
        }
        | Expr::IsDistinctFrom(left, right)
        | Expr::IsNotDistinctFrom(left, right) => equated(left, &[right]),
        Expr::InList { expr, list, .. } => equated(expr, &Vec::from_iter(list)),
        Expr::Case {
            operand: Some(subject),
            conditions,
            ..
        } => equated(
            subject,
            &Vec::from_iter(conditions.iter().map(|when| &when.condition)),
        ),
        Expr::BinaryOp { left, op, right }
            if comparison(op).is_some() && (is_relation(left) || is_relation(right)) =>
        {
            vec![format!("{} orders symbols; {RELATIONS_HINT}", written())]
        }
        Expr::BinaryOp { left, op, right } if comparison(op).is_some() => ordered(left, &[right]),
        Expr::Between {
            expr, low, high, ..
        } => ordered(expr, &[low, high]),
        Expr::Function(function) => {
            match (function_name(function).as_str(), &arguments(function)[..]) {
                ("nullif", [subject, other]) => equated(subject, &[other]),
                ("min" | "max" | "least" | "greatest", choices)
                    if choices.iter().copied().any(is_game) =>
                {
                    vec![format!(
                        "{} picks a game by the order of texts, not of games",
                        written()
                    )]
                }
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

const RELATIONS_HINT: &str =
    "game_compare gives '<', '=', '>' or '||', so for \"at least\" write IN ('>', '=')";

fn is_relation(expr: &Expr) -> bool {
    matches!(unnested(expr), Expr::Function(function) if function_name(function) == "game_compare")
}

fn impossible_relation(constant: &Expr) -> Option<String> {
    let text = text_literal(constant).filter(|text| !Relation::SYMBOLS.contains(text))?;
    Some(format!(
        "'{}' is no relation; {RELATIONS_HINT}",
        shortened(text)
    ))
}

fn misspelling(game: &Expr, constant: &Expr) -> Option<String> {
    let text = text_literal(constant)?;
    let shown = shortened(text);
    match usual_spelling(text) {
        Ok(usual) if usual == text => None,
        Ok(usual) => Some(format!(
            "{game} is never spelled '{shown}'; tables spell that game '{usual}'"
        )),
        Err(_) => Some(format!(
            "{game} holds games, and '{shown}' cannot be read as one"
        )),
    }
}
