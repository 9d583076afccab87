//! An argument of a function of games, as text: a game in notation, or else `TYPE::text` for a value
//! of one of SQL's types.

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use crate::game::loopy::LoopyValue;
use crate::game::{Calculator, Dyadic, Formula};
use crate::store::Cell;

/// Notation has no use for this sign, or for two colons.
pub const BETWEEN_ARGUMENTS: &str = ";";

/// Every double is dyadic, even 0.1. One that has been rounded has far more significant bits than
/// this, and is not exactly the decimal that it prints as.
const BITS_OF_A_SHORT_DOUBLE: u32 = 20;
/// A decimal of no more digits, if it is not dyadic, lies on the same side of every short number as
/// the nearest double does.
const DIGITS_OF_A_DOUBLE: usize = 15;

/// Whether a number such as 1/3 may stand for the double nearest to it, as it may in a comparison.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Allowed,
    Refused,
}

pub fn tagged(sql_type: &str, text: &str) -> String {
    format!("{sql_type}::{text}")
}

fn untagged(argument: &str) -> (&str, &str) {
    argument.split_once("::").unwrap_or(("VARCHAR", argument))
}

/// An argument as a message shows it.
pub fn shown(argument: &str) -> String {
    let start: String = untagged(argument).1.chars().take(80).collect();
    format!("'{start}'")
}

impl FunctionCaller {
    pub fn new(budget: u64) -> FunctionCaller {
        FunctionCaller {
            calculator: Calculator::fast(budget),
            games: FxHashMap::default(),
            budget,
        }
    }

    /// `None` for an infinity or NaN, where rounding is allowed.
    pub(super) fn argument(
        &mut self,
        argument: &str,
        rounding: Rounding,
    ) -> Result<Option<LoopyValue>> {
        let (sql_type, text) = untagged(argument);
        let game = match sql_type {
            "DOUBLE" | "FLOAT" => self.real(text, sql_type == "FLOAT", rounding),
            _ if sql_type.starts_with("DECIMAL") => self.decimal(text, rounding),
            _ => self.read(text).map(Some),
        };
        game.with_context(|| format!("{} is not a game", shown(argument)))
    }

    pub(super) fn read(&mut self, text: &str) -> Result<LoopyValue> {
        if let Some(&known) = self.games.get(text) {
            return Ok(known);
        }
        self.calculator.set_budget(self.budget);
        let game = Formula::read(text, &[])?.evaluate(&mut self.calculator.engine, &[])?;
        self.games.insert(text.to_owned(), game);
        Ok(game)
    }

    pub(super) fn as_number(&self, game: LoopyValue) -> Option<Dyadic> {
        self.calculator.engine.as_number(game.as_short()?)
    }

    fn decimal(&mut self, text: &str, rounding: Rounding) -> Result<Option<LoopyValue>> {
        let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
        let exactly = self.read(&format!("{sign}0{digits}"));
        if exactly.is_err() && rounding == Rounding::Allowed {
            let significant = digits.trim_matches(['0', '.']).replace('.', "");
            if significant.len() <= DIGITS_OF_A_DOUBLE {
                return self.real(text, false, rounding);
            }
        }
        exactly.map(Some)
    }

    fn real(
        &mut self,
        text: &str,
        is_float: bool,
        rounding: Rounding,
    ) -> Result<Option<LoopyValue>> {
        let printed: f64 = text.parse()?;
        let real = match is_float {
            true => f64::from(text.parse::<f32>()?),
            false => printed,
        };
        if !real.is_finite() {
            match rounding {
                Rounding::Allowed => return Ok(None),
                Rounding::Refused => bail!("it is not a rational number"),
            }
        }
        // A float has so few bits that only its digits show whether it was rounded.
        let unused_bits = f64::MANTISSA_DIGITS - BITS_OF_A_SHORT_DOUBLE;
        let is_short = !is_float && real.to_bits().trailing_zeros() >= unused_bits;
        let is_as_printed = Cell::Double(real).exact_text() == (printed + 0.0).to_string();
        ensure!(
            is_short || is_as_printed || rounding == Rounding::Allowed,
            "it may have been rounded; give it exactly, as a text such as '3/8'"
        );
        self.calculator.set_budget(self.budget);
        let number = Dyadic::from_f64(real)?;
        Ok(Some(self.calculator.engine.number(number)?.into()))
    }
}

/// Computes functions, and reads each text only once.
pub struct FunctionCaller {
    pub(super) calculator: Calculator,
    pub(super) games: FxHashMap<String, LoopyValue>,
    /// The steps allowed for reading one game, or for one call.
    pub budget: u64,
}
