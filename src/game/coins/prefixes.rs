//! The stakes of prefixes as states of an automaton, built as a census meets them.

use rustc_hash::FxHashMap;

use super::{Stakes, alternating_sum, signature_text};

/// What is known of all the rows that have the same stakes.
pub struct State {
    stakes: Stakes,
    pub signature: Vec<i64>,
    pub text: String,
    pub score: i64,
}

/// Many prefixes have the same stakes, so most coins are added by one look-up.
pub struct Prefixes<'a> {
    coins: &'a [i64],
    states: Vec<State>,
    numbers: FxHashMap<Stakes, u32>,
    /// For each state and coin, the state after it; 0 if that is not yet known.
    next: Vec<u32>,
}

impl<'a> Prefixes<'a> {
    /// The state of the empty row. No coin leads back to it.
    pub const EMPTY: usize = 0;

    pub fn new(coins: &'a [i64]) -> Prefixes<'a> {
        let mut prefixes = Prefixes { coins, states: Vec::new(), numbers: FxHashMap::default(), next: Vec::new() };
        prefixes.number(Stakes::default());
        prefixes
    }

    /// Whether it is time to start afresh, so that memory stays bounded.
    pub fn is_full(&self) -> bool {
        self.states.len() > 1 << 15 || self.next.len() > 1 << 22
    }

    #[inline]
    pub fn state(&self, state: usize) -> &State {
        &self.states[state]
    }

    /// The state after adding the coin with this place in the set.
    #[inline]
    pub fn after(&mut self, state: usize, coin: usize) -> usize {
        let place = state * self.coins.len() + coin;
        if self.next[place] == 0 {
            let mut longer = Stakes::default();
            longer.set(&self.states[state].stakes, &[self.coins[coin]]);
            self.next[place] = self.number(longer);
        }
        self.next[place] as usize
    }

    fn number(&mut self, stakes: Stakes) -> u32 {
        *self.numbers.entry(stakes).or_insert_with_key(|stakes| {
            let mut signature = Vec::new();
            stakes.signature_into(&mut signature);
            let (text, score) = (signature_text(&signature), alternating_sum(signature.iter().copied()));
            self.states.push(State { stakes: stakes.clone(), signature, text, score });
            self.next.resize(self.states.len() * self.coins.len(), 0);
            self.states.len() as u32 - 1
        })
    }
}

impl State {
    /// The score of these two rows side by side.
    #[inline]
    pub fn score_beside(&self, other: &State) -> i64 {
        let (mut own, mut theirs, mut score, mut sign) = (0, 0, 0, 1);
        for _ in 0..self.signature.len() + other.signature.len() {
            let stakes = (
                self.signature.get(own).map_or(i64::MIN, |&stake| stake),
                other.signature.get(theirs).map_or(i64::MIN, |&stake| stake),
            );
            (score, sign) = (score + sign * stakes.0.max(stakes.1), -sign);
            own += usize::from(stakes.0 >= stakes.1);
            theirs += usize::from(stakes.0 < stakes.1);
        }
        score
    }
}
