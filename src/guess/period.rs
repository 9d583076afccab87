//! A sequence that repeats from some term on, perhaps with a number added each time.

use super::conjecture::{Conjecture, ConjectureKind, Proposal, Statement};
use super::domain::Domain;
use super::evidence::Evidence;
use super::series::{Observation, Progression, Series};
use super::writing::{Fraction, written_sum};
use crate::game::{Dyadic, Engine, Player, Value};

/// The most characters of a formula.
const LONGEST: usize = 1_000_000;

/// A game as its Left stop, and what is left when that is taken off.
type Translate = (Dyadic, Value);

/// Counted in terms.
#[derive(Clone, Copy)]
struct Recurring {
    skipped: usize,
    period: usize,
    saltus: Dyadic,
}

/// The conjecture, and the terms in its period. A period of one term is left to the formulas.
pub fn find(
    engine: &mut Engine,
    series: &Series,
    progression: Progression,
) -> Option<(Conjecture, usize)> {
    let terms = Vec::from_iter(series.fitted().iter().map(|row| translate(engine, row)));
    let recurring = shortest(&terms).filter(|it| it.period > 1)?;
    let Recurring {
        skipped,
        period,
        saltus,
    } = recurring;
    let formula = written(engine, series, progression, recurring)?;
    let proposal = Proposal {
        kind: ConjectureKind::Period {
            period: period as i64 * progression.step,
            saltus,
            from: series.rows[skipped].at[0],
        },
        statement: Statement::of_expression(&formula, series)?,
        formula,
        domain: Domain::of_terms(progression, skipped),
    };
    let (conjecture, rows) = proposal.test(engine, series, terms.len())?;
    let unknowns = period + usize::from(saltus != Dyadic::ZERO);
    let choices = (skipped + 1) * period;
    let is_enough = Evidence::in_series(series).is_enough(&rows, unknowns, choices);
    is_enough.then_some((conjecture, period))
}

fn translate(engine: &mut Engine, row: &Observation) -> Option<Translate> {
    let stop = engine.stop(row.game?, Player::Left);
    let number = engine.number(stop).ok()?;
    Some((stop, engine.subtract(row.game?, number).ok()?))
}

/// Of the periods that are seen twice in full, the one that leaves fewest terms unexplained.
fn shortest(terms: &[Option<Translate>]) -> Option<Recurring> {
    let mut best: Option<Recurring> = None;
    for period in 1..=terms.len() / 2 {
        let unexplained = best.map_or(usize::MAX, |it| it.skipped + it.period);
        if period >= unexplained {
            break;
        }
        let growth = |term: usize| {
            let (earlier, later) = (terms[term]?, terms[term + period]?);
            later
                .0
                .minus(earlier.0)
                .ok()
                .filter(|_| earlier.1 == later.1)
        };
        let pairs = terms.len() - period;
        let Some(saltus) = growth(pairs - 1) else {
            continue;
        };
        let agreeing = (0..pairs)
            .rev()
            .take_while(|&term| growth(term) == Some(saltus))
            .count();
        let skipped = pairs - agreeing;
        if agreeing >= period.max(2) && skipped + period < unexplained {
            best = Some(Recurring {
                skipped,
                period,
                saltus,
            });
        }
    }
    best
}

fn written(
    engine: &mut Engine,
    series: &Series,
    progression: Progression,
    recurring: Recurring,
) -> Option<String> {
    let (name, step, period) = (&series.names[0], progression.step, recurring.period as i64);
    let mut games = vec![Value::ZERO; recurring.period];
    for row in &series.rows[recurring.skipped..][..recurring.period] {
        let index = row.at[0].div_euclid(step);
        let rounds = Dyadic::new(index.div_euclid(period), 0).ok()?;
        let added = engine.number(recurring.saltus.times(rounds).ok()?).ok()?;
        games[index.rem_euclid(period) as usize] = engine.subtract(row.game?, added).ok()?;
    }
    let growth = (
        Fraction::of(recurring.saltus),
        format!("div({name}, {})", period * step),
    );
    let is_constant = games.iter().all(|&game| game == games[0]);
    if let Some(constant) = engine.as_number(games[0]).filter(|_| is_constant) {
        return Some(written_sum([
            growth,
            (Fraction::of(constant), String::new()),
        ]));
    }
    let index = if step == 1 {
        name.clone()
    } else {
        format!("div({name}, {step})")
    };
    let texts = games.into_iter().map(|game| engine.text(game).ok());
    let repeating = format!(
        "periodic({index}, {})",
        texts.collect::<Option<Vec<_>>>()?.join(", ")
    );
    let formula = written_sum([(Fraction::whole(1), repeating), growth]);
    (formula.len() <= LONGEST).then_some(formula)
}
