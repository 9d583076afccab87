//! Putting games in a line, so that none comes before a lesser one.

use anyhow::Result;

use super::FunctionCaller;
use super::arguments::Rounding;
use crate::game::Relation;
use crate::game::loopy::LoopyValue;
use crate::game::notation::{DIGEST_MARK, is_game};

type Entry<'a> = (&'a str, LoopyValue);

impl FunctionCaller {
    /// The distinct texts in such a line, which depends only on which texts they are. Games go by
    /// their Left stops, and then by their Right stops. Texts that are no games come last.
    pub fn ranks<'a>(&mut self, mut texts: Vec<&'a str>) -> Result<Vec<&'a str>> {
        texts.sort_unstable();
        texts.dedup();
        let mut games = Vec::new();
        let mut words = Vec::new();
        for text in texts {
            if !(self.games.contains_key(text) || is_game(text) || text.starts_with(DIGEST_MARK)) {
                words.push(text);
            } else if let Some(game) = self.argument(text, Rounding::Refused)? {
                let stops = self.calculator.engine.loopy().stops_for_sorting(game);
                games.push((stops, (text, game)));
            }
        }
        // A greater game never has a lesser stop.
        games.sort_by_key(|game| game.0);
        let mut line = Vec::new();
        for tied in games.chunk_by(|a, b| a.0 == b.0) {
            self.line_up(tied.iter().map(|game| game.1).collect(), &mut line)?;
        }
        line.extend(words);
        Ok(line)
    }

    /// Like quicksort. What is confused with the pivot is neither below a game that is below the
    /// pivot, nor above one that is above it, so it can stand in the middle.
    fn line_up<'a>(&mut self, games: Vec<Entry<'a>>, line: &mut Vec<&'a str>) -> Result<()> {
        let mut waiting = vec![games];
        while let Some(mut games) = waiting.pop() {
            if games.len() <= 1 {
                line.extend(games.iter().map(|game| game.0));
                continue;
            }
            let pivot = games.remove(games.len() / 2);
            let [mut below, mut beside, mut above] = [Vec::new(), Vec::new(), Vec::new()];
            for game in games {
                self.calculator.set_budget(self.budget);
                match self.calculator.engine.loopy().compare(game.1, pivot.1)? {
                    Relation::Less => below.push(game),
                    Relation::Equal | Relation::Confused => beside.push(game),
                    Relation::Greater => above.push(game),
                }
            }
            waiting.extend([above, beside, vec![pivot], below]);
        }
        Ok(())
    }
}
