//! The calls that a statement makes to functions of games, with their results.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow, ensure};
use rustc_hash::FxHashMap;
use sqlparser::tokenizer::Token;

use super::statement::words;
use super::syntax::name_of;
use crate::facts::functions::{FunctionCaller, GameFunction};
use crate::store::{Cell, dictionary_texts};

/// Follows the name of a function where a call that is not yet known must not be reported.
pub const QUIETLY: &str = " quietly";
/// The steps allowed for reading one game, or for one call.
const BUDGET: u64 = 50_000_000;
const MOST_CALLS: usize = 10_000_000;

pub fn function_named(name: &str) -> Option<GameFunction> {
    GameFunction::named(name.trim_end_matches(QUIETLY))
}

/// The functions that some SQL calls, each with its argument if that is only a column.
pub fn calls_in(sql: &str) -> Vec<(String, GameFunction, Option<String>)> {
    let words = words(sql).unwrap_or_default();
    let call = |at: usize| {
        let [Token::Word(word), Token::LParen, rest @ ..] = &words[at..] else {
            return None;
        };
        let column = match rest {
            [_, Token::Period, Token::Word(column), Token::RParen, ..]
            | [Token::Word(column), Token::RParen, ..] => Some(column.value.clone()),
            _ => None,
        };
        let name = name_of(&word.value, word.quote_style);
        function_named(&name).map(|function| (name, function, column))
    };
    (0..words.len()).filter_map(call).collect()
}

/// A key is the arguments of one call, as [`FunctionCaller::call`] takes them.
#[derive(Clone)]
pub struct Calls(Arc<Mutex<CallResults>>);

pub struct CallResults {
    pub evaluator: FunctionCaller,
    /// By the function's name and the key.
    pub results: FxHashMap<String, FxHashMap<String, Result<Cell, String>>>,
    /// By the function's number: its name, and the keys that it has no rank for.
    unranked: BTreeMap<u64, (String, BTreeSet<String>)>,
}

impl Default for Calls {
    fn default() -> Calls {
        Calls(Arc::new(Mutex::new(CallResults {
            evaluator: FunctionCaller::new(BUDGET),
            results: FxHashMap::default(),
            unranked: BTreeMap::new(),
        })))
    }
}

fn rank_number(name: &str) -> Option<u64> {
    name.strip_prefix("game rank ")?.parse().ok()
}

impl Calls {
    pub fn state(&self) -> MutexGuard<'_, CallResults> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A rank is null until it is [settled](Self::settle_ranks).
    pub fn answer(&self, name: &str, key: &str) -> Result<Cell> {
        let mut state = self.state();
        let name = name.trim_end_matches(QUIETLY);
        state.learn(name, key)?;
        match state.results[name].get(key) {
            Some(result) => result.clone().map_err(|cause| anyhow!(cause)),
            None => Ok(Cell::Null),
        }
    }

    /// Ranks what the first function with new keys has been given, which may change what the later
    /// ones are given. If there is such a function, the statement must be run again.
    pub fn settle_ranks(&self) -> Result<bool> {
        let state = &mut *self.state();
        let Some((number, (name, new))) = state.unranked.pop_first() else {
            return Ok(false);
        };
        let known = state.results.remove(&name).unwrap_or_default();
        let keys = known.keys().chain(&new).map(String::as_str);
        let line = state.evaluator.ranks(keys.collect())?.into_iter();
        let ranks = line
            .zip(0..)
            .map(|(key, rank)| (key.to_owned(), Ok(Cell::Integer(rank))));
        state.forget_ranks(number);
        state.results.insert(name, ranks.collect());
        Ok(true)
    }
}

impl CallResults {
    /// Computes a call that is new, or notes it if it is a rank. Tells whether it was computed.
    pub fn learn(&mut self, name: &str, key: &str) -> Result<bool> {
        if !self.results.contains_key(name) {
            self.results.insert(name.to_owned(), FxHashMap::default());
        }
        let results = self.results.get_mut(name).expect("it was just added");
        if results.contains_key(key) {
            return Ok(false);
        }
        ensure!(
            results.len() < MOST_CALLS,
            "the query compares or computes more games or pairs than the limit of {MOST_CALLS}; choose fewer rows first"
        );
        if let Some(number) = rank_number(name) {
            let no_keys = (name.to_owned(), BTreeSet::new());
            let (_, keys) = self.unranked.entry(number).or_insert(no_keys);
            keys.insert(key.to_owned());
            return Ok(false);
        }
        let function = function_named(name).ok_or_else(|| anyhow!("unknown function {name}"))?;
        let result = self.evaluator.call(&function, key);
        results.insert(key.to_owned(), result.map_err(|error| format!("{error:#}")));
        Ok(true)
    }

    /// Computes a function of one argument on the values in the dictionaries of a stored column.
    pub fn learn_column(&mut self, name: &str, part: &Path, column: &str) -> Result<()> {
        let function = function_named(name).ok_or_else(|| anyhow!("unknown function {name}"))?;
        let results = self.results.entry(name.to_owned()).or_default();
        dictionary_texts(part, column, &mut |text| {
            if !results.contains_key(text) {
                let result = self.evaluator.call_on_stored(&function, text);
                results.insert(text.to_owned(), result.map_err(|it| format!("{it:#}")));
            }
            Ok(())
        })
    }

    #[cfg(feature = "python")]
    pub fn forget_failures(&mut self) {
        self.results
            .values_mut()
            .for_each(|results| results.retain(|_, result| result.is_ok()));
    }

    /// Those of the functions from this number on.
    pub fn forget_ranks(&mut self, from: u64) {
        self.unranked.clear();
        self.results
            .retain(|name, _| rank_number(name).is_none_or(|number| number < from));
    }
}

/// A statement has only one set of calls, so a term need not tell sets apart.
impl PartialEq for Calls {
    fn eq(&self, _: &Calls) -> bool {
        true
    }
}

impl fmt::Debug for Calls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Calls")
    }
}
