//! The owner of interned games and of their caches.

use super::form::Forms;
use super::misere::Comparisons;
use super::notation::Texts;
use super::scoring::ScoringForms;
use super::value::Values;
use super::{Error, Result};

/// Holds interned [`Value`](super::Value)s and [`Form`](super::Form)s, and caches what is computed
/// about them.
///
/// Handles mean something only to the engine that made them. An engine shares nothing, so a
/// parallel job gives one to each piece of work and compares the results as text.
pub struct Engine {
    pub(super) values: Values,
    pub(super) forms: Forms,
    pub(super) texts: Texts,
    pub(super) comparisons: Comparisons,
    pub(super) scoring: ScoringForms,
    steps_left: u64,
    /// The steps that later budgets may still draw on.
    reserve: u64,
    #[cfg(feature = "python")]
    countdown: super::interruption::Countdown,
}

impl Engine {
    /// An engine with no limit on its work.
    pub fn new() -> Engine {
        Engine::with_budget(u64::MAX)
    }

    /// An engine that fails with [`Error::OverBudget`] after `steps` steps.
    ///
    /// A step is about one option examined or stored, so the budget bounds both time and memory.
    pub fn with_budget(steps: u64) -> Engine {
        Engine {
            values: Values::new(),
            forms: Forms::new(),
            texts: Texts::default(),
            comparisons: Comparisons::default(),
            scoring: ScoringForms::default(),
            steps_left: steps,
            reserve: u64::MAX,
            #[cfg(feature = "python")]
            countdown: Default::default(),
        }
    }

    /// Replaces what is left of the budget. All that was computed stays valid.
    pub fn set_budget(&mut self, steps: u64) {
        let in_hand = self.steps_in_hand();
        self.steps_left = steps.min(in_hand);
        self.reserve = in_hand - self.steps_left;
    }

    /// Does a task on another budget, and then goes on with what was left of this one.
    pub(crate) fn with_own_budget<T>(
        &mut self,
        steps: u64,
        task: impl FnOnce(&mut Engine) -> T,
    ) -> T {
        let steps_left = self.steps_left;
        self.set_budget(steps);
        let result = task(self);
        self.set_budget(steps_left);
        result
    }

    /// Does a task on at most so many steps of the budget.
    pub(crate) fn with_part_of_budget<T>(
        &mut self,
        steps: u64,
        task: impl FnOnce(&mut Engine) -> T,
    ) -> T {
        let held_back = self.steps_left.saturating_sub(steps);
        self.steps_left -= held_back;
        let result = task(self);
        self.steps_left += held_back;
        result
    }

    pub(crate) fn steps_left(&self) -> u64 {
        self.steps_left
    }

    /// Limits all further work, however often the budget is renewed.
    pub(crate) fn limit_all_work(&mut self, steps: u64) {
        self.steps_left = self.steps_left.min(steps);
        self.reserve = steps - self.steps_left;
    }

    /// What is left under that limit.
    pub(crate) fn steps_in_hand(&self) -> u64 {
        self.reserve.saturating_add(self.steps_left)
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<()> {
        #[cfg(feature = "python")]
        self.countdown.spend(steps)?;
        self.steps_left = self
            .steps_left
            .checked_sub(steps as u64)
            .ok_or(Error::OverBudget)?;
        Ok(())
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

/// Runs one level of a recursion over a game tree, on a fresh piece of stack if this one is low.
#[inline]
pub(crate) fn with_stack_room<T>(level: impl FnOnce() -> T) -> T {
    const LEAST_ROOM: usize = 128 << 10;
    const FRESH_ROOM: usize = 8 << 20;
    stacker::maybe_grow(LEAST_ROOM, FRESH_ROOM, level)
}

/// The index for the next entry of an arena.
pub(super) fn next_index(len: usize) -> Result<u32> {
    // The cache of comparisons packs two indices and an answer into 64 bits.
    const MOST_ENTRIES: u32 = 1 << 31;
    u32::try_from(len)
        .ok()
        .filter(|&index| index < MOST_ENTRIES)
        .ok_or(Error::OverBudget)
}
