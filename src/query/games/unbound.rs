//! A statement that cannot be bound is run as it was written, but only if its words show that it
//! takes no game for a text.

use anyhow::{Error, Result, bail};
use sqlparser::tokenizer::Token;

use super::operands::OF_TEXT;
use crate::query::SqlTable;
use crate::query::calls::function_named;
use crate::query::content::Content;
use crate::query::statement::words;
use crate::query::syntax::{is_one_of, same_name};
use crate::store::Holds;

/// These compare, or store what a later statement may compare.
const COMPARING: &str = "order between in case is natural summarize create insert";
/// These stand for columns that are not named.
const UNNAMED_COLUMNS: &str = "columns summarize unpivot query";
/// These match, sort or store columns by their places.
const BY_PLACE: &str = "order union intersect except create insert";
/// A parenthesis after one of these starts no call.
const BEFORE_A_PARENTHESIS: &str =
    "as from join on using filter over values select pivot and or not";

/// `cause` is why it cannot be bound.
pub fn check(sql: &str, tables: &[SqlTable], cause: Error) -> Result<()> {
    let words = Words(words(sql)?);
    let mut read = Vec::from_iter(tables.iter().filter(|it| words.count(&it.name) > 0));
    for table in &read {
        if let Some(column) = table.left_out.iter().find(|it| words.count(it) > 0) {
            bail!(
                "\"{column}\" is not in {}, since a row does not show what its images have there",
                table.name
            );
        }
    }
    // A table may be named in quotes.
    if read.is_empty() {
        read.extend(tables.iter().filter(|it| sql.contains(&it.name)));
    }
    let fields = read.iter().flat_map(|table| &table.fields);
    let special = fields.filter(|it| it.holds != Holds::Plain || it.name == "images");
    let special = Vec::from_iter(special.map(|field| &*field.name)).join(" ");

    let game = match words.game_in_use(&special) {
        Some(name) => format!("\"{name}\""),
        None if !special.is_empty() && words.has_unnamed_columns(&read) => {
            "its columns of games".to_owned()
        }
        None => return Ok(()),
    };
    if words.might_compare() {
        bail!(
            "{cause:#}\nSo it is not clear what the statement does with {game}, which plain SQL would get wrong. \
             Write it in simpler SQL; or name each column, and write game_compare(g, h) or CAST(g AS VARCHAR) wherever a game is used"
        );
    }
    Ok(())
}

fn is_safe_call(name: &str) -> bool {
    is_one_of(name, OF_TEXT) || function_named(name).is_some()
}

struct Words(Vec<Token>);

impl Words {
    /// The token so many steps from a place.
    fn token(&self, at: usize, steps: isize) -> &Token {
        let place = at.checked_add_signed(steps);
        place.and_then(|it| self.0.get(it)).unwrap_or(&Token::EOF)
    }

    /// The same as a word, or else a sign that no list has.
    fn word(&self, at: usize, steps: isize) -> &str {
        match self.token(at, steps) {
            Token::Word(word) => &word.value,
            _ => "?",
        }
    }

    fn count(&self, names: &str) -> usize {
        let is_among = |&at: &usize| is_one_of(self.word(at, 0), names);
        (0..self.0.len()).filter(is_among).count()
    }

    fn is_unknown_call(&self, at: usize) -> bool {
        let name = self.word(at, 0);
        let is_call = name != "?" && *self.token(at, 1) == Token::LParen;
        is_call && !is_safe_call(name) && !is_one_of(name, BEFORE_A_PARENTHESIS)
    }

    /// A `*` that stands for columns.
    fn is_star(&self, at: usize) -> bool {
        let follows_a_sign = matches!(self.token(at, -1), Token::Comma | Token::Period);
        self.0[at] == Token::Mul
            && (follows_a_sign || is_one_of(self.word(at, -1), "select distinct"))
    }

    fn might_compare(&self) -> bool {
        let is_harmless = |at: usize| match self.0[at] {
            Token::Word(_) => !self.is_unknown_call(at),
            Token::Mul => self.is_star(at) || *self.token(at, -1) == Token::LParen,
            Token::LParen | Token::RParen | Token::Comma | Token::Period => true,
            _ => matches!(self.0[at], Token::SemiColon | Token::Number(..)),
        };
        // A PIVOT has a USING of its own.
        self.count(COMPARING) > 0
            || self.count("using") > self.count("pivot")
            || !(0..self.0.len()).all(is_harmless)
    }

    /// A column of games or a function that gives one, which is not at once taken for its text.
    fn game_in_use(&self, special: &str) -> Option<&str> {
        let mut callers = Vec::new();
        for (at, token) in self.0.iter().enumerate() {
            match token {
                Token::LParen => callers.push(self.word(at, -1)),
                Token::RParen => drop(callers.pop()),
                _ => {}
            }
            let (name, caller) = (self.word(at, 0), callers.last().unwrap_or(&"?"));
            let has_table = *self.token(at, -1) == Token::Period;
            let start = if has_table { -3 } else { -1 };
            let is_argument = matches!(self.token(at, start), Token::LParen | Token::Comma)
                && matches!(self.token(at, 1), Token::RParen | Token::Comma);
            let is_cast = *self.token(at, 1) == Token::DoubleColon || is_one_of(caller, "cast");
            let is_text = is_argument && is_safe_call(caller)
                || is_cast && is_one_of(self.word(at, 2), "varchar text")
                || is_one_of(self.word(at, 1), "like ilike");
            let is_in_use = match function_named(name) {
                Some(function) => {
                    Content::of_stored(function.result().holds).has_games() && !is_safe_call(caller)
                }
                None => is_one_of(name, special) && !is_text,
            };
            if is_in_use {
                return Some(name);
            }
        }
        None
    }

    /// Whether it may use a column by its place, or under a name that a list of names gives it.
    fn has_unnamed_columns(&self, tables: &[&SqlTable]) -> bool {
        let mut places = 0..self.0.len();
        // A PIVOT that lists its groups has no other columns.
        let is_whole_row = |at: usize| self.is_star(at) && !is_one_of(self.word(at, 3), "pivot");
        let has_star = self.count("from pivot") > self.count("select group")
            || places.clone().any(is_whole_row);
        let is_table = |name: &str| tables.iter().any(|table| same_name(&table.name, name));
        let renames = |at: usize| {
            let follows_as = is_one_of(self.word(at, -1), "as");
            let follows_a_query = *self.token(at, -1) == Token::RParen
                || is_one_of(self.word(at, -1), "as with recursive");
            self.is_unknown_call(at)
                && (is_table(self.word(at, if follows_as { -2 } else { -1 }))
                    || has_star && follows_a_query)
        };
        self.count(UNNAMED_COLUMNS) > 0
            || has_star && self.count(BY_PLACE) > 0
            || places.any(|at| renames(at) || self.word(at, 0).starts_with('#'))
    }
}
