//! Columns that hold games. SQL sees only their texts, so `conjecture` compares them here, and
//! `query` warns.

mod columns;
mod condition;
mod relations;
mod warnings;

pub use condition::{KEPT, KeptRows};
pub use warnings::warnings;

use anyhow::{Context, Result};
use sqlparser::ast::{Expr, UnaryOperator, Value};

use super::syntax::unnested;
use crate::game::{self, Engine};

/// The steps allowed for reading or comparing one game.
const BUDGET: u64 = 50_000_000;

fn read(engine: &mut Engine, text: &str) -> Result<game::Value> {
    engine.set_budget(BUDGET);
    engine.read(text).with_context(|| {
        format!(
            "'{}' is compared with a game, but is not one",
            shortened(text)
        )
    })
}

/// The text that a table has for the game that this text spells.
fn usual_spelling(text: &str) -> Result<String> {
    let mut engine = Engine::new();
    let value = read(&mut engine, text)?;
    Ok(engine.text(value)?)
}

fn shortened(text: &str) -> String {
    text.chars().take(80).collect()
}

fn text_literal(expr: &Expr) -> Option<&str> {
    let Expr::Value(value) = unnested(expr) else {
        return None;
    };
    if let Value::SingleQuotedString(text) = &value.value {
        Some(text)
    } else {
        None
    }
}

fn is_literal(expr: &Expr) -> bool {
    match unnested(expr) {
        Expr::UnaryOp {
            op: UnaryOperator::Minus | UnaryOperator::Plus,
            expr,
        } => is_literal(expr),
        other => matches!(other, Expr::Value(_)),
    }
}
