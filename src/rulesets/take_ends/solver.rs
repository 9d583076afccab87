//! The scores of coin rows: by the method of stakes, or by plain minimax to check it.

use std::ops::Range;

use anyhow::Result;

use super::TakeEnds;
use crate::boards::words::nth_word;
use crate::game::coins::{self, CoinRow, Prefixes, minimax};
use crate::game::scoring::{ScoringFacts, ScoringForm};
use crate::game::{ByPlayer, Calculator};
use crate::solve::{AnySolver, Position, Scores, Solution, Span, Sweep, SweepVisitor, Wanted};

impl AnySolver for &TakeEnds {
    fn solve(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
        _: Wanted,
    ) -> Result<Solution> {
        let rows: &[CoinRow] = position.terms();
        let both = coins::beside_negative(rows);
        let (alone, with_negative, stakes) = match calculator.is_textbook() {
            true => (
                minimax::score(rows)?,
                minimax::score(&both)?,
                coins::signature_by_definition(rows),
            ),
            false => (
                coins::score(rows),
                coins::score(&both),
                coins::signature(rows),
            ),
        };
        let pairs_off = rows.iter().all(|row| coins::without_pairs(row).is_empty());
        let signature = coins::signature_text(&stakes).into();
        Ok(Solution::Scored(Scores {
            alone,
            with_negative,
            pairs_off,
            signature,
        }))
    }

    fn scoring_form(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
    ) -> Result<ScoringForm> {
        let engine = &mut calculator.engine;
        let mut sum = engine.scoring().number(0)?;
        for row in position.terms::<CoinRow>() {
            let form = coins::form(&mut engine.scoring(), row)?;
            sum = engine.scoring().sum(sum, form)?;
        }
        Ok(sum)
    }

    /// The stakes give the scores, so that the form of a sum is not needed.
    fn scoring_facts(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
    ) -> Result<ScoringFacts> {
        if calculator.is_textbook() {
            let form = self.scoring_form(calculator, position)?;
            return Ok(ScoringFacts::of(&mut calculator.engine.scoring(), form)?);
        }
        let engine = &mut calculator.engine;
        let rows: &[CoinRow] = position.terms();
        let forms = rows
            .iter()
            .map(|row| coins::form(&mut engine.scoring(), row));
        let forms = forms.collect::<Result<Vec<_>, _>>()?;
        let score = coins::score(rows);
        let scores = ByPlayer([score, -score]);
        Ok(ScoringFacts::of_sum(&mut engine.scoring(), &forms, scores)?)
    }

    fn sweep(
        &mut self,
        calculator: &mut Calculator,
        sweep: Sweep<'_>,
        visit: SweepVisitor<'_>,
    ) -> Option<Result<()>> {
        let Span::Ordinals(ordinals) = sweep.span else {
            return None;
        };
        let ordinals = ordinals.clone();
        Some(walk(&self.coins, sweep.size, ordinals, calculator, visit))
    }
}

/// What is kept of the first coins of a row.
#[derive(Clone, Copy)]
struct ScoredPrefix {
    /// Its state, and that of its negative.
    states: [usize; 2],
    /// The length up to its last coin that has not paired off; 0 if all have.
    unpaired: usize,
    text_length: usize,
}

/// Walks the tree of prefixes, so that a row costs little more than its last coin.
fn walk(
    coins: &[i64],
    size: u32,
    ordinals: Range<u64>,
    calculator: &mut Calculator,
    visit: SweepVisitor<'_>,
) -> Result<()> {
    let texts: Vec<String> = coins.iter().map(i64::to_string).collect();
    let negatives = coins::negative(coins);
    let fresh = || [Prefixes::new(coins), Prefixes::new(&negatives)];
    let mut sides = fresh();
    let mut digits = nth_word(coins.len(), size, ordinals.start);
    let empty = ScoredPrefix {
        states: [Prefixes::EMPTY; 2],
        unpaired: 0,
        text_length: 0,
    };
    let mut prefixes = vec![empty; digits.len() + 1];
    let mut text = String::new();
    let mut changed = 0;
    for ordinal in ordinals {
        if sides.iter().any(Prefixes::is_full) {
            sides = fresh();
            changed = 0;
        }
        text.truncate(prefixes[changed].text_length);
        for (place, &digit) in digits.iter().enumerate().skip(changed) {
            if place > 0 {
                text.push(' ');
            }
            texts[digit].chars().for_each(|c| text.push(c));
            let ScoredPrefix {
                states, unpaired, ..
            } = prefixes[place];
            let pairs = unpaired > 0 && digits[unpaired - 1] == digit;
            prefixes[place + 1] = ScoredPrefix {
                states: [
                    sides[0].after(states[0], digit),
                    sides[1].after(states[1], digit),
                ],
                unpaired: if pairs {
                    prefixes[unpaired - 1].unpaired
                } else {
                    place + 1
                },
                text_length: text.len(),
            };
        }
        let whole = prefixes[digits.len()];
        let own = sides[0].state(whole.states[0]);
        let scores = Scores {
            alone: own.score,
            with_negative: own.score_beside(sides[1].state(whole.states[1])),
            pairs_off: whole.unpaired == 0,
            signature: own.text().clone(),
        };
        visit(calculator, ordinal, &text, &Solution::Scored(scores))?;

        // The next row, as an odometer counts.
        changed = digits.len().saturating_sub(1);
        while changed > 0 && digits[changed] + 1 == coins.len() {
            digits[changed] = 0;
            changed -= 1;
        }
        digits[changed] += 1;
    }
    Ok(())
}
