//! What loopy games add to the grammar: their words, `pass`, and braces with a label.

use super::{Parsed, Parser, negative};
use crate::game::loopy::NamedStopper;
use crate::game::notation::{Expression, can_name};

/// The words that cannot be labels.
const WORDS: [&str; 7] = ["on", "off", "dud", "pass", "over", "under", "upon"];

impl Parser<'_> {
    /// A move can lead back only through braces. Through a sum, say, it would give ever new games.
    pub(super) fn option(&mut self) -> Parsed<Expression> {
        if self.peek().is_some_and(|c| c.is_ascii_alphabetic()) && self.take_pass() {
            return Ok(Expression::Pass);
        }
        let used_before = self.labels.used.take();
        let option = self.sum()?;
        if let Some((_, at)) = self.labels.used
            && !matches!(
                option,
                Expression::Braces(_) | Expression::Labelled(..) | Expression::Back(_)
            )
        {
            let cause =
                "a label can only stand alone as an option, in braces that are options themselves";
            return self.fail_at(at, cause);
        }
        self.labels.used = self.labels.used.into_iter().chain(used_before).min();
        Ok(option)
    }

    fn take_pass(&mut self) -> bool {
        let start = self.at;
        let is_alone = !self.is_a_column("pass")
            && self.take("pass")
            && matches!(self.peek(), Some(',' | '|' | '}') | None);
        if !is_alone {
            self.at = start;
        }
        is_alone
    }

    /// In a formula, a column's name hides any word of ours.
    fn is_a_column(&self, word: &str) -> bool {
        let mut names = self.names.into_iter().flatten();
        names.any(|name| name.eq_ignore_ascii_case(word))
    }

    /// The game that the next word starts, if that is one of ours or a label.
    pub(super) fn loopy_word(&mut self) -> Parsed<Option<Expression>> {
        let start = self.at;
        let word = self.word().to_ascii_lowercase();
        self.at += word.len();
        if self.touching() == Some('{') && can_name(&word) && !WORDS.contains(&&*word) {
            return self.labelled(word).map(Some);
        }
        if let Some(&(_, label)) = self.labels.open.iter().rfind(|open| open.0 == word) {
            self.labels.used = self.labels.used.into_iter().chain([(label, start)]).min();
            return Ok(Some(Expression::Back(label)));
        }
        if self.is_a_column(&word) || !WORDS.contains(&&*word) {
            self.at = start;
            return Ok(None);
        }
        let on = || Expression::Named(NamedStopper::On);
        Ok(Some(match &*word {
            "on" => on(),
            "off" => negative(on()),
            "dud" => Expression::Sided(Box::new([on(), negative(on())])),
            "pass" => {
                return self.fail_at(
                    start,
                    "pass can only stand alone as an option, as in {0|pass}",
                );
            }
            _ => {
                self.at = start;
                self.symbol(false)?
            }
        }))
    }

    fn labelled(&mut self, word: String) -> Parsed<Expression> {
        let label = self.labels.count;
        self.labels.count += 1;
        self.labels.open.push((word, label));
        let braces = self.braces(false)?.remove(0);
        self.labels.open.pop();
        self.labels.used.take_if(|(used, _)| *used == label);
        Ok(Expression::Labelled(label, Box::new(braces)))
    }
}
