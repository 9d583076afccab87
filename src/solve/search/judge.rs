//! What can be said of a sum before any of its moves is tried.

use super::sum::Sum;
use super::weights::{self, WEIGHTLESS, Weights};
use crate::game::{ByPlayer, Dyadic, Engine, Player, Result, Value};
use crate::solve::evaluator::Evaluator;
use crate::solve::{LEAD_OF_A_MOVE, Ruleset};

pub enum Judgement {
    LeftWins(bool),
    /// A guess at Left's lead.
    Open(i64),
}

fn as_lead(number: Dyadic) -> i64 {
    (number.approximate() * LEAD_OF_A_MOVE as f64) as i64
}

/// Under normal play.
pub fn judge<R: Ruleset>(
    weights: &mut Weights<R::Position>,
    evaluator: &mut Evaluator<'_, R>,
    engine: &mut Engine,
    sum: &Sum<R::Position>,
) -> Result<Judgement> {
    if let ([], [] | [_] | [_, _]) = (&sum.pieces[..], &sum.values[..]) {
        let value = |place: usize| sum.values.get(place).copied().unwrap_or(Value::ZERO);
        let negative = engine.negative(value(1))?;
        return Ok(Judgement::LeftWins(
            !engine.values.at_most(value(0), negative)?,
        ));
    }
    match evaluator.ruleset.is_all_small() {
        true => by_weights(weights, evaluator, engine, sum),
        false => by_stops(evaluator.ruleset, engine, sum),
    }
}

/// An all-small game is positive if its weight is at least 2. Left wins it moving first unless
/// its weight is at most 0.
fn by_weights<R: Ruleset>(
    weights: &mut Weights<R::Position>,
    evaluator: &mut Evaluator<'_, R>,
    engine: &mut Engine,
    sum: &Sum<R::Position>,
) -> Result<Judgement> {
    let mut total = WEIGHTLESS;
    for &value in &sum.values {
        let bounds = weights::of_value(engine, value)?;
        total = weights::add(engine, total, bounds)?;
    }
    let mut is_bounded = true;
    let mut guess = 0;
    for piece in &sum.pieces {
        if evaluator.ruleset.has_few_followers(&piece.standard) {
            let bounds = weights.of_piece(evaluator, engine, &piece.standard, piece.sign)?;
            total = weights::add(engine, total, bounds)?;
        } else {
            is_bounded = false;
            guess += evaluator.ruleset.prospects(&piece.standard).lead * piece.mover().sign();
        }
    }
    let ByPlayer([least, least_for_right]) = total;
    if is_bounded {
        if engine.outcome(least).wins_moving_first(Player::Left) {
            return Ok(Judgement::LeftWins(true));
        }
        let two = engine.number(2.into())?;
        if engine.values.at_most(two, least_for_right)? {
            return Ok(Judgement::LeftWins(false));
        }
    }
    let low = as_lead(engine.stop(least, Player::Left));
    let high = -as_lead(engine.stop(least_for_right, Player::Right));
    Ok(Judgement::Open(guess + low.midpoint(high)))
}

/// Each piece lies between two integers, and each value is within an infinitesimal of lying between
/// its stops.
fn by_stops<R: Ruleset>(
    ruleset: &R,
    engine: &mut Engine,
    sum: &Sum<R::Position>,
) -> Result<Judgement> {
    let mut assured = Some(ByPlayer([0, 0]));
    let mut guess = 0;
    for piece in &sum.pieces {
        let prospects = ruleset.prospects(&piece.standard);
        let mover = piece.mover();
        guess += prospects.lead * mover.sign();
        assured = assured.zip(prospects.assured).map(|(total, more)| {
            ByPlayer([
                total[Player::Left] + more[mover],
                total[Player::Right] + more[mover.opponent()],
            ])
        });
    }
    let mut stops = ByPlayer([Dyadic::ZERO; 2]);
    for &value in &sum.values {
        stops = ByPlayer::try_new(|player| stops[player].plus(engine.stop(value, player)))?;
    }
    if let Some(ByPlayer([for_left, for_right])) = assured {
        let least = stops[Player::Right].plus(for_left.into())?;
        let most = stops[Player::Left].minus(for_right.into())?;
        if least > Dyadic::ZERO {
            return Ok(Judgement::LeftWins(true));
        }
        if most < Dyadic::ZERO || most == Dyadic::ZERO && sum.values.is_empty() {
            return Ok(Judgement::LeftWins(false));
        }
    }
    let mean = as_lead(stops[Player::Left]).midpoint(as_lead(stops[Player::Right]));
    Ok(Judgement::Open(guess.saturating_add(mean)))
}

/// Under misère play nothing is settled. But a move that wins under normal play most often wins
/// here too, so it comes first wherever values cost little.
pub fn by_normal_play<R: Ruleset>(
    evaluator: &mut Evaluator<'_, R>,
    engine: &mut Engine,
    sum: &Sum<R::Position>,
) -> Result<Judgement> {
    const DECISIVE: i64 = 1 << 32;
    if evaluator.ruleset.nim_rule().is_none() {
        return Ok(Judgement::Open(0));
    }
    let mut value = Value::ZERO;
    for piece in &sum.pieces {
        let own = evaluator.component(engine, &piece.standard)?;
        value = engine.add(value, own)?;
    }
    let lead = if value == Value::ZERO { 0 } else { DECISIVE };
    Ok(Judgement::Open(lead))
}
