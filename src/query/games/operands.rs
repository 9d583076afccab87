//! What each operator and function needs done to its operands, if any is a game or a stored count.

use anyhow::{Result, bail, ensure};
use num_bigint::BigInt;
use sqlparser::ast::{BinaryOperator as Op, CastKind, Expr};

use super::rewriter::{Rewriter, is_call};
use super::sorting;
use crate::game::Relation;
use crate::query::calls::function_named;
use crate::query::content::{Content, chosen, counted, members};
use crate::query::dialect::check_chain;
use crate::query::scalar::Kind;
use crate::query::syntax::{
    arguments, each_at_depth, function_name, is_one_of, operands_of, ordered, quoted_text,
    text_literal, unnested,
};

/// These take a game for its text, or only tell whether it is there.
pub const OF_TEXT: &str = "length len strlen char_length lower upper reverse replace translate \
    left right substr substring ltrim rtrim lpad rpad starts_with ends_with prefix suffix contains \
    strpos instr split_part string_split concat concat_ws format printf string_agg regexp_matches \
    regexp_full_match regexp_extract regexp_replace md5 hash typeof count approx_count_distinct \
    grouping";
/// These give a double, whatever they are given.
const OF_REALS: &str = "avg median stddev variance sqrt cbrt exp ln log log2 log10 pow power";

const NO_EXTREME: &str = "games are only partly ordered, so there may be no least or greatest. \
    Use a number such as the mean, ORDER BY the game, or ANY_VALUE for any one";
const HOW_TO_COMPUTE: &str = "write game_add(g, h) or game_negative(g) for a game, \
    CAST(g AS DOUBLE) for a number, or CAST(g AS VARCHAR) for its text";
const RELATIONS: &str =
    "game_compare gives '<', '=', '>' or '||'; for \"at least\", compare the games with >=";

/// The operands that an expression tests for equality.
fn equated(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::IsDistinctFrom(left, right) | Expr::IsNotDistinctFrom(left, right) => {
            vec![left, right]
        }
        Expr::InList { expr, list, .. } => [&**expr].into_iter().chain(list).collect(),
        Expr::Case {
            operand: Some(subject),
            conditions,
            ..
        } => {
            let cases = conditions.iter().map(|when| &when.condition);
            cases.chain([&**subject]).collect()
        }
        Expr::Function(call) if function_name(call) == "nullif" => arguments(call),
        _ => operands_of(expr, &[Op::Eq, Op::NotEq]),
    }
}

fn takes_text(expr: &Expr) -> bool {
    match expr {
        Expr::Function(call) => is_one_of(&function_name(call), OF_TEXT),
        Expr::BinaryOp { op, .. } => *op == Op::StringConcat,
        Expr::Cast { data_type, .. } => {
            let name = data_type.to_string();
            name.contains("CHAR") || name == "TEXT" || name == "STRING"
        }
        Expr::Like { .. } | Expr::ILike { .. } | Expr::SimilarTo { .. } => true,
        Expr::Substring { .. } | Expr::Trim { .. } | Expr::Position { .. } => true,
        _ => matches!(expr, Expr::IsNull(_) | Expr::IsNotNull(_)),
    }
}

fn is_among(operand: &Expr, lists: &[&[&Expr]]) -> bool {
    let mut all = lists.iter().copied().flatten();
    all.any(|other| std::ptr::eq(*other, operand))
}

impl Rewriter<'_> {
    /// Notes what is to be put around each operand, or refuses the expression.
    pub(super) fn prepare_operands(&mut self, expr: &Expr) -> Result<()> {
        let (equated, ordered, chosen) = (equated(expr), ordered(expr), chosen(expr));
        check_relations(&equated, &ordered)?;
        let (sort_keys, partition_keys) = sorting::keys_of_call(expr);
        for key in &sort_keys {
            self.rank_within_query(key)?;
        }
        let is_free = |operand: &Expr| is_among(operand, &[&sort_keys, &partition_keys]);
        let compared = [&equated[..], &ordered].concat();
        let exact = [&compared[..], &chosen, &counted(expr), &members(expr)];
        each_at_depth(expr, 1, &mut |operand| match self.bound.content(operand) {
            _ if is_free(operand) => Ok(()),
            Content::Digits => self.prepare_count(expr, operand, &exact),
            content if !content.has_games() || takes_text(expr) => Ok(()),
            Content::Within if !is_among(operand, &[&chosen]) => bail!(
                "{expr} cannot look into a list or a row of games; take them one by one, or CAST them to VARCHAR"
            ),
            _ if is_among(operand, &[&compared, &chosen, &members(expr)]) => check_chain(expr),
            _ => self.prepare_game(expr, operand),
        })?;
        let contents = Vec::from_iter(equated.iter().map(|it| self.bound.content(it)));
        for (operands, target) in [
            (chosen, self.bound.content(expr)),
            (equated, Content::compared(&contents)),
        ] {
            for operand in operands {
                if self.bound.content(operand).needs_respelling(target) {
                    self.respell(operand)?;
                }
            }
        }
        Ok(())
    }

    /// Equal games then have equal texts.
    pub(super) fn respell(&mut self, operand: &Expr) -> Result<()> {
        let text = self.constant_game(operand)?.map(|text| quoted_text(&text));
        self.wraps
            .insert(operand, text.unwrap_or("\"game text\"($1)".to_owned()));
        Ok(())
    }

    /// For a game that is neither compared nor passed on.
    fn prepare_game(&mut self, expr: &Expr, game: &Expr) -> Result<()> {
        match expr {
            Expr::InSubquery { .. } | Expr::Rollup(_) | Expr::Cube(_) | Expr::GroupingSets(_) => {}
            Expr::Cast {
                kind, data_type, ..
            } => {
                let name = data_type.to_string().to_uppercase();
                let numbers = ["INT", "DOUBLE", "FLOAT", "REAL", "DEC", "NUMERIC"];
                ensure!(
                    numbers.iter().any(|number| name.contains(number)),
                    "{expr}: a game can be cast only to a number or to VARCHAR"
                );
                let wrap = match kind {
                    CastKind::TryCast => "\"game number or null\"($1)",
                    _ => "\"game number\"($1)",
                };
                self.wraps.insert(game, wrap.to_owned());
            }
            _ if is_call(expr) => {}
            Expr::Function(call) if is_one_of(&function_name(call), "min max least greatest") => {
                bail!("{expr} is refused: {NO_EXTREME}")
            }
            Expr::AnyOp { .. } | Expr::AllOp { .. } => {
                bail!("{expr} cannot compare games; write IN (…) or EXISTS (…)")
            }
            Expr::Function(call)
                if let name = format!("game_{}", function_name(call))
                    && function_named(&name).is_some() =>
            {
                bail!("{expr} cannot take the game {game}; the function of games is {name}")
            }
            _ => bail!("{expr} cannot take the game {game}; {HOW_TO_COMPUTE}"),
        }
        Ok(())
    }

    /// A count is a `BIGNUM`. DuckDB would multiply or divide that as a double, and casts it to few
    /// types. Each of `exact` is a set of operands that it brings to one type, and is exact on.
    fn prepare_count(&mut self, expr: &Expr, count: &Expr, exact: &[&[&Expr]]) -> Result<()> {
        let bound = self.bound;
        let is_fraction = |operand: &Expr| match text_literal(operand) {
            Some(text) => text.parse::<BigInt>().is_err(),
            None => matches!(
                bound.kind(operand),
                Kind::Decimal { .. } | Kind::Float | Kind::Double
            ),
        };
        if is_among(count, exact) || matches!(expr, Expr::InSubquery { .. }) {
            let own = exact.iter().filter(|set| is_among(count, &[set]));
            for &operand in own.copied().flatten() {
                ensure!(
                    !is_fraction(operand),
                    "in {expr}, {operand} is no integer, and the count {count} would be rounded. \
                     CAST the one to HUGEINT, or the other to DOUBLE"
                );
                if bound.kind(operand) == Kind::Text {
                    self.wraps.insert(operand, "CAST($1 AS BIGNUM)".to_owned());
                }
            }
            return Ok(());
        }
        let is_real = match expr {
            Expr::Function(call) => is_one_of(&function_name(call), OF_REALS),
            Expr::BinaryOp { left, op, right } => {
                *op == Op::Divide || is_fraction(left) || is_fraction(right)
            }
            _ => false,
        };
        let wrap = match expr {
            _ if takes_text(expr) || matches!(expr, Expr::Cast { .. }) => "CAST($1 AS VARCHAR)",
            _ if is_real => "CAST(CAST($1 AS VARCHAR) AS DOUBLE)",
            _ => "CAST($1 AS HUGEINT)",
        };
        self.wraps.insert(count, wrap.to_owned());
        Ok(())
    }

    /// The test of one order between an expression's first operand and that at the place `right`.
    pub(super) fn order_test(
        &self,
        operands: &[&Expr],
        symbol: &str,
        right: usize,
    ) -> Result<String> {
        let reversed = match symbol.split_at(1) {
            ("<", rest) => format!(">{rest}"),
            (_, rest) => format!("<{rest}"),
        };
        for (game, symbol, other) in [(0, symbol, right), (right, &reversed, 0)] {
            if let Some(constant) = self.constant_game(operands[other])?
                && self.bound.content(operands[game]).has_games()
            {
                // DuckDB looks a bare column up in a way that does not work for an alias.
                let is_alias = self.bound.aliases.contains_key(&(operands[game] as _));
                let (open, close) = if is_alias { ("((", "))") } else { ("(", ")") };
                let game = game + 1;
                return Ok(format!("\"game {symbol} {constant}\"{open}${game}{close}"));
            }
        }
        Ok(format!("\"game {symbol}\"($1, ${})", right + 1))
    }
}

/// The symbols that `game_compare` gives have no order, and there are only four.
fn check_relations(equated: &[&Expr], ordered: &[&Expr]) -> Result<()> {
    let is_relation = |expr: &&Expr| matches!(unnested(expr), Expr::Function(call) if function_name(call) == "game_compare");
    ensure!(
        !ordered.iter().any(is_relation),
        "symbols have no order: {RELATIONS}"
    );
    let mut texts = equated.iter().filter_map(|expr| text_literal(expr));
    match texts.find(|text| !Relation::SYMBOLS.contains(text)) {
        Some(text) if equated.iter().any(is_relation) => {
            bail!("'{text}' is no relation: {RELATIONS}")
        }
        _ => Ok(()),
    }
}
