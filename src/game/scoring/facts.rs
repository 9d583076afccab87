//! What a table says of one scoring game.

use rustc_hash::FxHashMap;

use super::{Scoring, ScoringForm};
use crate::game::{ByPlayer, Dyadic, Result, Value, with_stack_room};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoringFacts {
    /// By who starts.
    pub scores: ByPlayer<i64>,
    pub is_dicot: bool,
    pub is_milnor: bool,
    pub is_well_tempered: bool,
    pub is_guaranteed: bool,
    /// Of a Milnor game.
    pub mean: Option<Dyadic>,
    pub temperature: Option<Dyadic>,
}

impl ScoringFacts {
    pub fn of(scoring: &mut Scoring<'_>, g: ScoringForm) -> Result<ScoringFacts> {
        let scores = scoring.summary(g).scores;
        ScoringFacts::of_sum(scoring, &[g], scores)
    }

    /// Those of a sum whose scores are known, with no need of its form. If it has several terms,
    /// they are dicots: each alone is then a position of the sum.
    pub fn of_sum(
        scoring: &mut Scoring<'_>,
        terms: &[ScoringForm],
        scores: ByPlayer<i64>,
    ) -> Result<ScoringFacts> {
        let summaries = Vec::from_iter(terms.iter().map(|&it| scoring.summary(it)));
        let mut facts = ScoringFacts {
            scores,
            is_dicot: summaries.iter().all(|it| it.is_dicot),
            is_milnor: summaries.iter().all(|it| it.is_milnor),
            is_well_tempered: summaries.iter().all(|it| it.is_well_tempered),
            is_guaranteed: summaries.iter().all(|it| it.is_guaranteed),
            mean: None,
            temperature: None,
        };
        if facts.is_milnor {
            let mut known = FxHashMap::default();
            let mut sum = Value::ZERO;
            for &term in terms {
                let value = under_normal_play(scoring, term, &mut known)?;
                sum = scoring.values.add(sum, value)?;
            }
            facts.mean = Some(scoring.values.mean(sum)?);
            facts.temperature = Some(scoring.values.temperature(sum)?.max(Dyadic::ZERO));
        }
        Ok(facts)
    }
}

/// A Milnor game with its final scores read as integers. The stops are then its scores, and cooling
/// is the same tax on every move.
fn under_normal_play(
    scoring: &mut Scoring<'_>,
    g: ScoringForm,
    known: &mut FxHashMap<u32, Value>,
) -> Result<Value> {
    let unshifted = match known.get(&g.shape) {
        Some(&value) => value,
        None => {
            let ByPlayer([left, right]) = ByPlayer::try_new(|player| {
                let side = scoring.side(g.unshifted(), player);
                let value = |&it| with_stack_room(|| under_normal_play(scoring, it, known));
                side.options().iter().map(value).collect::<Result<Vec<_>>>()
            })?;
            let value = scoring.values.value_from_options(&left, &right)?;
            known.insert(g.shape, value);
            value
        }
    };
    let shift = scoring.values.number(Dyadic::new(g.shift, 0)?)?;
    scoring.values.add(unshifted, shift)
}
