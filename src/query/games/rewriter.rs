//! The state of rewriting one statement.

use std::collections::HashMap;

use anyhow::Result;
use sqlparser::ast::{Expr, SelectItem};

use crate::query::calls::{Calls, function_named};
use crate::query::embedded::{self, Bound};
use crate::query::syntax::function_name;

/// Decides on the way down the syntax tree, and changes it on the way up. So each part is still
/// where the binder saw it when it is looked up.
pub struct Rewriter<'a> {
    pub bound: &'a Bound,
    pub calls: &'a Calls,
    /// What is to stand for an expression, which is `$1` in it.
    pub wraps: HashMap<*const Expr, String>,
    /// What is to stand for a comparison, whose operands are `$1`, `$2` and so on.
    pub replacements: HashMap<*const Expr, String>,
    /// The selected expressions that an alias refers to, if they now call a function of games.
    pub with_calls: HashMap<*const Expr, Expr>,
    /// The number of each query around the present part, innermost last.
    pub queries: Vec<usize>,
    /// The items of each `SELECT` around it, as they were written.
    pub items: Vec<Vec<SelectItem>>,
}

/// Whether it calls a function of games.
pub fn is_call(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(call) if function_named(&function_name(call)).is_some())
}

impl Rewriter<'_> {
    /// The text of the game that equals an expression, if that is a constant.
    pub(super) fn constant_game(&self, expr: &Expr) -> Result<Option<String>> {
        let Some(argument) = embedded::constant_argument(expr, self.calls) else {
            return Ok(None);
        };
        let text = self.calls.answer("game text", &argument)?.to_string();
        Ok(Some(text).filter(|text| !text.is_empty()))
    }
}
