//! What an expression holds, as far as games and stored counts are concerned.

use sqlparser::ast::{BinaryOperator as Op, Expr, Value};

use super::calls::function_named;
use super::syntax::{arguments, function_name, is_one_of, operands_of, text_literal};
use crate::game::notation::is_game;
use crate::store::Holds;

/// These give one of the values of their first argument.
const PICKING: &str = "any_value arbitrary first last mode first_value last_value nth_value \
    arg_min arg_max min_by max_by unnest";
/// These need a total order, or sums.
const OF_COUNTS: &str = "min max least greatest sum";

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Null,
    /// A text in quotes that is a game.
    Spelling,
    /// Any other text in quotes.
    Word,
    #[default]
    Plain,
    Digits,
    /// Games as they were listed, which are the same position only if they are written alike.
    Trees,
    /// Games, each in the one spelling of its value.
    Values,
    /// The same, or a word in place of one, as in `COALESCE(atomic_weight, 'none')`.
    ValuesOrWords,
    /// A list or a row with games in it.
    Within,
}

impl Content {
    pub fn of_stored(holds: Holds) -> Content {
        match holds {
            Holds::Plain => Content::Plain,
            Holds::Values => Content::Values,
            Holds::Trees => Content::Trees,
            Holds::Digits => Content::Digits,
        }
    }

    pub fn has_games(self) -> bool {
        self >= Content::Trees
    }

    /// What a column holds that has the cells of all of these.
    pub fn merged(contents: &[Content]) -> Content {
        let has = |content: Content| contents.contains(&content);
        match contents.iter().copied().max().unwrap_or_default() {
            Content::Trees | Content::Values if has(Content::Word) => Content::ValuesOrWords,
            Content::Trees if has(Content::Plain) || has(Content::Digits) => Content::Values,
            greatest => greatest,
        }
    }

    /// The content in which these are tested for equality. A word can equal only another.
    pub fn compared(contents: &[Content]) -> Content {
        match Content::merged(contents) {
            Content::ValuesOrWords if !contents.contains(&Content::ValuesOrWords) => {
                Content::Values
            }
            merged => merged,
        }
    }

    /// Whether its cells must be spelled as tables spell games, to stand among those of the target.
    pub fn needs_respelling(self, target: Content) -> bool {
        match (self, target) {
            (Content::Null, _) | (Content::Word, Content::ValuesOrWords) => false,
            (_, Content::Values | Content::ValuesOrWords) => self < Content::Values,
            _ => false,
        }
    }

    /// That of an expression which is no name and no subquery, given those of its operands.
    pub fn of(expr: &Expr, of_operand: &dyn Fn(&Expr) -> Content) -> Content {
        let merged = |operands: Vec<&Expr>| {
            Content::merged(&Vec::from_iter(operands.into_iter().map(of_operand)))
        };
        match expr {
            _ if text_literal(expr).is_some_and(is_game) => Content::Spelling,
            _ if text_literal(expr).is_some() => Content::Word,
            Expr::Value(literal) if literal.value == Value::Null => Content::Null,
            Expr::Function(call) if let Some(function) = function_named(&function_name(call)) => {
                Content::of_stored(function.result().holds)
            }
            _ if merged(members(expr)).has_games() => Content::Within,
            _ if merged(counted(expr)) == Content::Digits => Content::Digits,
            _ => merged(chosen(expr)),
        }
    }
}

/// The operands of which an expression gives one.
pub fn chosen(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Nested(inner) => vec![inner],
        Expr::Case {
            conditions,
            else_result,
            ..
        } => {
            let results = conditions.iter().map(|when| &when.result);
            results.chain(else_result.as_deref()).collect()
        }
        Expr::Function(call) => {
            let is_result = |place: &usize| match &*function_name(call) {
                "coalesce" | "ifnull" | "nullif" => true,
                "if" => *place > 0,
                "lag" | "lead" => *place != 1,
                name => *place == 0 && is_one_of(name, PICKING),
            };
            let arguments = arguments(call);
            let places = (0..arguments.len()).filter(is_result);
            places.map(|place| arguments[place]).collect()
        }
        _ => Vec::new(),
    }
}

/// The operands that an expression puts in a list or a row.
pub fn members(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Tuple(members) => members.iter().collect(),
        Expr::Function(call) if is_one_of(&function_name(call), "list array_agg") => {
            arguments(call)
        }
        _ => Vec::new(),
    }
}

/// The operands of an operation that is exact on counts of any size.
pub fn counted(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Function(call) if is_one_of(&function_name(call), OF_COUNTS) => arguments(call),
        _ => operands_of(expr, &[Op::Plus, Op::Minus]),
    }
}
