//! The text of a position with parameters in it, such as `T^a .^2 F^b`, `(xo)^n` or `m x n`.

use anyhow::{Context, Result, bail, ensure};

use super::arithmetic::Arithmetic;
use super::scanner::Scanner;
use crate::game::ParseError;
use crate::rulesets::kit::letters::BOARD_KEYS;
use crate::rulesets::{Registration, Spelling};

const LONGEST_POSITION: usize = 10_000;
const TIMES: [char; 3] = ['x', 'X', '×'];
const IN_BRACES: &str =
    "put arithmetic in braces, as in {2n + 1}, and spaces around a + that joins positions";

enum Piece {
    Text(String),
    Number(Arithmetic),
    Repeated(Vec<Piece>, Arithmetic),
}

pub struct Template {
    /// As the user wrote it.
    pub written: String,
    pieces: Vec<Piece>,
}

impl Template {
    pub fn read(text: &str, names: &[String], ruleset: &Registration) -> Result<Template> {
        if ruleset.spelling == Spelling::Other {
            bail!(
                "the positions of {} have no families; use \"games\" or \"games_file\"",
                ruleset.name
            );
        }
        let mut scanner = Scanner::new(text, names)?;
        let is_on_boards = ruleset.keys.iter().any(|it| it.name == BOARD_KEYS[0].name);
        let pieces = match empty_board(text, names).filter(|_| is_on_boards) {
            Some(board) => board,
            None => pieces(&mut scanner, ruleset.spelling)?,
        };
        if scanner.peek() == Some(')') {
            return Err(scanner.error("this ) closes nothing").into());
        }
        Ok(Template {
            written: text.trim().to_owned(),
            pieces,
        })
    }

    pub(super) fn uses(&self, parameter: usize) -> bool {
        self.pieces.iter().any(|piece| piece.uses(parameter))
    }

    pub(super) fn text(&self, parameters: &[i64]) -> Result<String> {
        let text = text_of(&self.pieces, parameters)?;
        // The rows of an empty board each end with the separator.
        Ok(text.trim().trim_end_matches('|').to_owned())
    }
}

/// `m x n`, as `(.^n|)^m`.
fn empty_board(text: &str, names: &[String]) -> Option<Vec<Piece>> {
    text.match_indices(TIMES).find_map(|(at, sign)| {
        let height = Arithmetic::read(&text[..at], names).ok()?;
        let width = Arithmetic::read(&text[at + sign.len()..], names).ok()?;
        let row = Piece::Repeated(vec![Piece::Text(".".to_owned())], width);
        let rows = Piece::Repeated(vec![row, Piece::Text("|".to_owned())], height);
        Some(vec![rows])
    })
}

/// Up to a closing bracket, or the end.
fn pieces(scanner: &mut Scanner<'_>, spelling: Spelling) -> Result<Vec<Piece>, ParseError> {
    let mut all = Vec::new();
    while let Some(next) = scanner.peek().filter(|&next| next != ')') {
        let is_group = scanner.takes('(');
        let unit = match next {
            '^' => return Err(scanner.error("there is nothing before this ^ to repeat")),
            '(' => pieces(scanner, spelling)?,
            _ if spelling == Spelling::Numbers => vec![word(scanner)?],
            _ => vec![Piece::Text(scanner.take_if(|_| true).into_iter().collect())],
        };
        if is_group && !scanner.takes(')') {
            return Err(scanner.error("expected )"));
        }
        if scanner.takes('^') {
            all.push(Piece::Repeated(unit, Arithmetic::factor(scanner)?));
        } else if is_group && spelling == Spelling::Numbers {
            return Err(scanner.error(IN_BRACES));
        } else if is_group {
            // Brackets with no exponent belong to the position, as in a Hackenbush tree.
            all.push(Piece::Text("(".to_owned()));
            all.extend(unit);
            all.push(Piece::Text(")".to_owned()));
        } else {
            all.extend(unit);
        }
    }
    Ok(all)
}

/// One word of a position that is made of numbers.
fn word(scanner: &mut Scanner<'_>) -> Result<Piece, ParseError> {
    let piece = if let Some(place) = scanner.parameter() {
        Piece::Number(Arithmetic::Parameter(place))
    } else if let Some(sign) = scanner.take_if(|it| it == '+' || it == ',' || TIMES.contains(&it)) {
        return Ok(Piece::Text(format!("{sign} ")));
    } else if scanner.takes('-') {
        if scanner.adjacent().is_some_and(char::is_whitespace) {
            return Err(scanner.error(IN_BRACES));
        }
        let factors = vec![Arithmetic::Number(-1), Arithmetic::factor(scanner)?];
        Piece::Number(Arithmetic::Product(factors))
    } else {
        Piece::Number(Arithmetic::factor(scanner)?)
    };
    let ends_a_word = |next: char| next.is_whitespace() || ",)^x×".contains(next);
    match scanner.adjacent().is_none_or(ends_a_word) {
        true => Ok(piece),
        false => Err(scanner.error(IN_BRACES)),
    }
}

fn text_of(pieces: &[Piece], parameters: &[i64]) -> Result<String> {
    let value = |number: &Arithmetic| number.value(parameters).context("overflow");
    let mut text = String::new();
    for piece in pieces {
        let (unit, repeats) = match piece {
            Piece::Text(letters) => (letters.clone(), 1),
            Piece::Number(number) => (format!("{} ", value(number)?), 1),
            Piece::Repeated(unit, exponent) => (text_of(unit, parameters)?, value(exponent)?),
        };
        let repeats = usize::try_from(repeats).ok();
        let repeats = repeats.context("an exponent or a side of the board is negative")?;
        ensure!(
            unit.len().saturating_mul(repeats) <= LONGEST_POSITION - text.len(),
            "the position is longer than the limit of {LONGEST_POSITION} characters"
        );
        text.push_str(&unit.repeat(repeats));
    }
    Ok(text)
}

impl Piece {
    fn uses(&self, parameter: usize) -> bool {
        match self {
            Piece::Text(_) => false,
            Piece::Number(number) => number.uses(parameter),
            Piece::Repeated(unit, exponent) => {
                exponent.uses(parameter) || unit.iter().any(|piece| piece.uses(parameter))
            }
        }
    }
}
