//! A query as text: reading it, and what can be told of it even when it cannot be read.

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use sqlparser::ast::{Expr, OrderByKind, Query, Statement};
use sqlparser::dialect::GenericDialect;
use sqlparser::keywords::Keyword;
use sqlparser::parser::{Parser, ParserError};
use sqlparser::tokenizer::{Location, Token, TokenWithSpan, Tokenizer};

use super::syntax::{is_all, is_one_of, same_name};
use crate::input::{Source, refuse_bad_bytes};

/// A syntax tree is as deep as a chain of operators is long, and each walk over it recurses.
const MOST_TOKENS: usize = 100_000;

pub fn parse_query(sql: &str) -> Result<Box<Query>> {
    match <[Statement; 1]>::try_from(parser(sql)?.parse_statements().map_err(invalid)?) {
        Ok([Statement::Query(query)]) => Ok(query),
        _ => bail!("expected exactly one SELECT statement"),
    }
}

pub fn parse_expression(text: &str) -> Result<Expr> {
    let mut parser = parser(text)?;
    let expr = parser.parse_expr().map_err(invalid)?;
    let next = parser.peek_token().token;
    ensure!(
        next == Token::EOF,
        "expected the end of the condition, found {next}"
    );
    Ok(expr)
}

fn invalid(error: ParserError) -> Error {
    let message = error.to_string();
    anyhow!(message.replace("sql parser error", "this is not valid SQL"))
}

fn tokens(sql: &str) -> Result<Vec<TokenWithSpan>> {
    Tokenizer::new(&GenericDialect, sql)
        .tokenize_with_location()
        .map_err(|error| invalid(error.into()))
}

/// The tokenizer takes `1_000` for the number 1 and the name `_000`, so such pieces are joined
/// again.
fn parser(sql: &str) -> Result<Parser<'static>> {
    ensure!(
        !sql.contains("/*!"),
        "a comment that starts with /*! is not in this dialect of SQL"
    );
    let mut joined: Vec<TokenWithSpan> = Vec::new();
    let mut parameters = 0;
    for next in tokens(sql)? {
        match (joined.last_mut().map(|last| &mut last.token), &next.token) {
            (Some(Token::Number(digits, _)), Token::Word(word)) if word.quote_style.is_none() => {
                ensure!(
                    word.value.starts_with('_'),
                    "this is not valid SQL: the number {digits} runs into {word}"
                );
                *digits += &word.value;
            }
            (Some(Token::Number(digits, _)), Token::Number(..) | Token::Period) => {
                *digits += &next.token.to_string()
            }
            // Rewriting may repeat a parameter, so each gets its number. The parser knows no list in
            // place of a subquery.
            (_, Token::Placeholder(name)) => {
                parameters += 1;
                let name = match name.as_str() {
                    "?" => format!("${parameters}"),
                    _ => name.clone(),
                };
                let before = joined.iter().rfind(|it| !is_blank(&it.token));
                joined.extend(match before.map(keyword) {
                    Some(Keyword::IN) => tokens(&format!("(SELECT unnest({name}))"))?,
                    _ => tokens(&name)?,
                });
            }
            // The parser would take these for aliases.
            (_, Token::Word(word))
                if word.quote_style.is_none() && is_one_of(&word.value, "isnull notnull") =>
            {
                bail!("write IS NULL or IS NOT NULL in place of {word}")
            }
            _ => joined.push(next),
        }
    }
    let length = joined.iter().filter(|it| !is_blank(&it.token)).count();
    ensure!(
        length <= MOST_TOKENS,
        "the query has more words and signs than the limit of {MOST_TOKENS}"
    );
    Ok(Parser::new(&GenericDialect).with_tokens_with_locations(with_implied_select(joined)?))
}

/// The parser reads `FROM t WHERE …` only as `FROM t SELECT * WHERE …`.
fn with_implied_select(written: Vec<TokenWithSpan>) -> Result<Vec<TokenWithSpan>> {
    let mut complete = Vec::new();
    // Within each open parenthesis: `SELECT` if there has been one, or else `FROM` if there has.
    let mut around = Vec::new();
    let mut seen = None;
    for token in written {
        match (&token.token, keyword(&token)) {
            (Token::LParen, _) => around.push(seen.take()),
            (Token::RParen, _) => seen = around.pop().flatten(),
            (_, Keyword::UNION | Keyword::INTERSECT) => seen = None,
            (_, Keyword::SELECT | Keyword::UPDATE | Keyword::DELETE) => {
                seen = Some(Keyword::SELECT)
            }
            (_, Keyword::FROM) => seen = seen.or(Some(Keyword::FROM)),
            (_, Keyword::WHERE) if seen == Some(Keyword::FROM) => {
                complete.extend(tokens("SELECT * ")?)
            }
            _ => {}
        }
        complete.push(token);
    }
    Ok(complete)
}

/// The tokens, without spaces or comments.
pub fn words(sql: &str) -> Result<Vec<Token>> {
    let tokens = tokens(sql)?.into_iter().map(|it| it.token);
    Ok(tokens.filter(|it| !is_blank(it)).collect())
}

fn is_blank(token: &Token) -> bool {
    matches!(token, Token::Whitespace(_))
}

pub fn has_word(sql: &str, name: &str) -> bool {
    let is_it = |word: &Token| matches!(word, Token::Word(word) if same_name(&word.value, name));
    words(sql).is_ok_and(|words| words.iter().any(is_it))
}

/// The tokens outside all parentheses, without spaces, comments or semicolons.
fn outer_tokens(sql: &str) -> Vec<TokenWithSpan> {
    let mut depth = 0;
    let is_outer = |token: &TokenWithSpan| {
        depth += i64::from(token.token == Token::LParen) - i64::from(token.token == Token::RParen);
        depth == 0 && !matches!(token.token, Token::Whitespace(_) | Token::SemiColon)
    };
    let tokens = tokens(sql).unwrap_or_default();
    tokens.into_iter().filter(is_outer).collect()
}

fn keyword(token: &TokenWithSpan) -> Keyword {
    match &token.token {
        Token::Word(word) => word.keyword,
        _ => Keyword::NoKeyword,
    }
}

fn offset(sql: &str, place: Location) -> usize {
    let lines = sql.split_inclusive('\n').take(place.line as usize - 1);
    let start: usize = lines.map(str::len).sum();
    let letters = sql[start..].chars().take(place.column as usize - 1);
    start + letters.map(char::len_utf8).sum::<usize>()
}

pub fn has_order_by(sql: &str) -> bool {
    outer_tokens(sql)
        .windows(2)
        .any(|pair| [keyword(&pair[0]), keyword(&pair[1])] == [Keyword::ORDER, Keyword::BY])
}

/// Refuses a file that has a byte which is not UTF-8, unless that is in a comment.
pub fn check_encoding(file: &Source) -> Result<()> {
    for token in tokens(&file.text).unwrap_or_default() {
        if !is_blank(&token.token) {
            refuse_bad_bytes(&token.to_string())
                .with_context(|| format!("{}:{}", file.name, token.span.start.line))?;
        }
    }
    Ok(())
}

/// Whether a query has a division, a decimal or a call that could make a rounded double.
pub fn may_round(sql: &str) -> bool {
    const NEVER_ROUNDING: &str =
        "min max count sum abs coalesce select from join using on where and or in as";
    let tokens = words(sql).unwrap_or_default();
    let rounds = |pair: &[Token]| match pair {
        [_, Token::Div | Token::DoubleColon | Token::Caret] | [Token::Mul, Token::Mul] => true,
        [_, Token::Number(digits, _)] => digits.contains(['.', 'e', 'E']),
        [Token::Word(name), Token::LParen] => !is_one_of(&name.value, NEVER_ROUNDING),
        _ => false,
    };
    tokens.is_empty() || tokens.windows(2).any(rounds)
}

/// The text without the semicolons and comments at its end.
pub fn trimmed(sql: &str) -> &str {
    outer_tokens(sql)
        .last()
        .map_or(sql, |last| &sql[..offset(sql, last.span.end)])
}

/// The query, sorted last of all by each of its columns, so that every engine gives the same rows
/// in the same order.
pub fn with_ties_broken(sql: &str, query: &Query, columns: usize) -> String {
    let lead = match query.order_by.as_ref().map(|order_by| &order_by.kind) {
        None => " ORDER BY",
        Some(OrderByKind::Expressions(keys)) if !is_all(&keys[0].expr) => ",",
        Some(_) => return sql.to_owned(),
    };
    let outer = outer_tokens(sql);
    let starts_limit = |pair: &&[TokenWithSpan]| {
        let is_a_name = pair[0].token == Token::Period || keyword(&pair[0]) == Keyword::AS;
        matches!(
            keyword(&pair[1]),
            Keyword::LIMIT | Keyword::OFFSET | Keyword::FETCH
        ) && !is_a_name
    };
    let limit = outer.windows(2).find(starts_limit);
    let last = limit.map(|pair| &pair[0]).or(outer.last());
    let (before, after) = sql.split_at(last.map_or(sql.len(), |last| offset(sql, last.span.end)));
    let numbers: Vec<String> = (1..=columns).map(|number| number.to_string()).collect();
    format!("{before}{lead} {} {after}", numbers.join(", "))
}
