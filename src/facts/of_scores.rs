//! The facts of a scoring position.

use super::Fact;
use crate::game::coins;

pub fn facts() -> Vec<Fact> {
    vec![
        Fact::of_scores(
            "score",
            "The first mover's total less the opponent's, with best play.",
            |scores| scores.alone,
        ),
        Fact::text_of_scores(
            "outcome",
            "Who finishes ahead: N (the first mover), P (the second) or T (a tie).",
            |scores| coins::outcome(scores.alone),
        ),
        Fact::of_scores(
            "temperature",
            "The size of `score`, without its sign.",
            |scores| scores.alone.abs(),
        ),
        Fact::of_scores(
            "score_with_negative",
            "The score of the row beside the row with every sign changed.",
            |scores| scores.with_negative,
        ),
        Fact::of_scores("cancels", "Whether `score_with_negative` is 0.", |scores| {
            scores.with_negative == 0
        }),
        Fact::of_scores(
            "pairs_off",
            "Whether deleting adjacent equal coins, again and again, leaves nothing.",
            |scores| scores.pairs_off,
        ),
        Fact::text_of_scores(
            "signature",
            "The stakes that occur an odd number of times, largest first, in braces.",
            |scores| &scores.signature,
        ),
    ]
}
