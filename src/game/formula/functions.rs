//! What each function of a formula gives.

use crate::game::loopy::LoopyValue;
use crate::game::notation::Function;
use crate::game::{Dyadic, Engine, Error, Relation, Value};

/// An argument is given by its place, with what is wrong with it.
pub enum NoValue {
    BadArgument(usize, &'static str),
    /// The argument might do, if the others were different.
    BadBesideOthers(usize, &'static str),
    Limit(Error),
}

impl From<Error> for NoValue {
    fn from(error: Error) -> NoValue {
        NoValue::Limit(error)
    }
}

type Applied<T> = Result<T, NoValue>;

pub fn apply(engine: &mut Engine, function: Function, games: &[LoopyValue]) -> Applied<LoopyValue> {
    let as_number = |game: &LoopyValue| engine.as_number(game.as_short()?);
    let numbers = NumberArguments(games.iter().map(as_number).collect());
    let g = games[0];
    let mut loopy = engine.loopy();
    Ok(match function {
        Function::Onside => g.onside.into(),
        Function::Offside => g.offside.into(),
        Function::Upsum => loopy.upsum(g.onside, games[1].onside)?.into(),
        Function::Downsum => loopy.downsum(g.offside, games[1].offside)?.into(),
        Function::Degree if g.as_stopper().is_none() => {
            let cause = "only a stopper has a degree, and this game's two sides differ";
            return Err(NoValue::BadArgument(0, cause));
        }
        Function::Degree => loopy.degree(g)?,
        Function::Times => times(engine, &numbers, games[1])?,
        Function::Periodic => {
            let place = numbers.integer(0)?.rem_euclid(games.len() as i64 - 1);
            games[1 + place as usize]
        }
        _ => {
            let cause = "this function is defined only for short games, and this game is loopy";
            let short = |(place, game): (usize, &LoopyValue)| {
                game.as_short().ok_or(NoValue::BadArgument(place, cause))
            };
            let games = games.iter().enumerate().map(short);
            apply_to_short(
                engine,
                function,
                &games.collect::<Applied<Vec<_>>>()?,
                &numbers,
            )?
            .into()
        }
    })
}

fn apply_to_short(
    engine: &mut Engine,
    function: Function,
    games: &[Value],
    numbers: &NumberArguments,
) -> Applied<Value> {
    let g = games[0];
    let number = match function {
        Function::Cool => {
            let cause = "a game can only be cooled by a number above -1";
            let tax = numbers.0[1].filter(|&tax| tax > Dyadic::from(-1));
            return Ok(engine.cool(g, tax.ok_or(NoValue::BadArgument(1, cause))?)?);
        }
        Function::Heat => return Ok(engine.heat(g, games[1])?),
        Function::Overheat => return Ok(engine.values.overheat(g, games[1], games[2])?),
        Function::Norton => return norton(engine, g, games[1]),
        Function::Reduced => return Ok(engine.reduced(g)?),
        Function::AtomicWeight => {
            let cause = "this game has no atomic weight";
            return engine
                .atomic_weight(g)?
                .ok_or(NoValue::BadArgument(0, cause));
        }
        Function::ConwayProduct => return Ok(engine.values.conway_product(g, games[1])?),
        Function::Nimber => {
            let heap = u32::try_from(numbers.natural(0)?).map_err(|_| Error::Overflow)?;
            return Ok(engine.values.nimber(heap)?);
        }
        Function::Mean => engine.mean(g)?,
        Function::Temperature => engine.temperature(g)?,
        Function::Power => power(numbers.number(0)?, numbers.integer(1)?)?,
        Function::Floor => numbers.number(0)?.floor()?,
        Function::Mod => Dyadic::new(numbers.integer(0)?.rem_euclid(numbers.positive(1)?), 0)?,
        Function::Div => Dyadic::new(numbers.integer(0)?.div_euclid(numbers.positive(1)?), 0)?,
        Function::Isqrt => Dyadic::new(numbers.natural(0)?.isqrt(), 0)?,
        Function::Xor => Dyadic::new(numbers.natural(0)? ^ numbers.natural(1)?, 0)?,
        _ => unreachable!("the other functions take loopy games too"),
    };
    Ok(engine.number(number)?)
}

/// Each argument, if it is a number.
struct NumberArguments(Vec<Option<Dyadic>>);

impl NumberArguments {
    fn number(&self, place: usize) -> Applied<Dyadic> {
        self.0[place].ok_or(NoValue::BadArgument(place, "this must be a number"))
    }

    fn integer(&self, place: usize) -> Applied<i64> {
        self.integer_from(i64::MIN, place, "this must be an integer")
    }

    fn natural(&self, place: usize) -> Applied<i64> {
        self.integer_from(0, place, "this must be an integer that is not negative")
    }

    fn positive(&self, place: usize) -> Applied<i64> {
        self.integer_from(1, place, "this must be a positive integer")
    }

    fn integer_from(&self, least: i64, place: usize, cause: &'static str) -> Applied<i64> {
        let integer = self.0[place].and_then(Dyadic::to_integer);
        let allowed = integer.filter(|&integer| integer >= least);
        allowed.ok_or(NoValue::BadArgument(place, cause))
    }
}

fn norton(engine: &mut Engine, g: Value, unit: Value) -> Applied<Value> {
    let is_integer = engine.values.as_integer(g).is_some();
    if !is_integer && engine.compare(unit, Value::ZERO)? != Relation::Greater {
        let cause = "the unit of a Norton product must be positive, unless g is an integer";
        return Err(NoValue::BadBesideOthers(1, cause));
    }
    Ok(engine.values.norton(g, unit)?)
}

fn times(engine: &mut Engine, numbers: &NumberArguments, g: LoopyValue) -> Applied<LoopyValue> {
    if let [Some(first), Some(second)] = numbers.0[..] {
        return Ok(engine.number(first.times(second)?)?.into());
    }
    let cause = "this must be an integer, unless both arguments are numbers";
    let copies = numbers.0[0].and_then(Dyadic::to_integer);
    let copies = copies.ok_or(NoValue::BadBesideOthers(0, cause))?;
    Ok(engine.loopy().multiple(g, copies)?)
}

fn power(mut base: Dyadic, exponent: i64) -> Applied<Dyadic> {
    if exponent < 0 {
        let (numerator, places) = base.fraction();
        if !numerator.unsigned_abs().is_power_of_two() {
            let cause = "only a power of two, or its negative, has a reciprocal among the games";
            return Err(NoValue::BadBesideOthers(1, cause));
        }
        base = Dyadic::wide(numerator.signum() << places, numerator.trailing_zeros())?;
    }
    // By squaring, from the exponent's highest bit, so that no step is larger than the result.
    let mut result = Dyadic::from(1);
    for bit in (0..i64::BITS).rev() {
        result = result.times(result)?;
        if exponent.unsigned_abs() >> bit & 1 == 1 {
            result = result.times(base)?;
        }
    }
    Ok(result)
}
