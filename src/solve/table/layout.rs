//! What the tables of one size share.

use std::sync::Arc;

use super::BoardRules;
use super::halves::Halves;
use super::images::ImageAddresses;
use super::pieces::Splitter;
use super::slots::Slots;
use crate::boards::invariants::Invariants;
use crate::boards::words::count_words;

/// The most ways to fill a front half: 17 cells with two letters, or 10 with three.
const MOST_HALVES: u128 = 1 << 17;

pub struct TableLayout {
    pub(super) letters: usize,
    pub invariants: Invariants,
    pub halves: Halves,
    pub(super) slots: Slots,
    pub(super) images: ImageAddresses,
    pub(super) pieces: Option<Splitter>,
}

impl TableLayout {
    /// `None` if the halves are too many to list. The invariants are found only otherwise.
    pub fn of(
        rules: &BoardRules<'_>,
        invariants: impl FnOnce() -> Invariants,
    ) -> Option<Arc<TableLayout>> {
        if count_words(rules.letters.len(), rules.front_length()) > MOST_HALVES {
            return None;
        }
        let invariants = invariants();
        let in_play = rules.letters_in_play();
        let slots = Slots::of(rules, &in_play, &invariants);
        let splitting = rules.splitting.filter(|it| in_play.contains(&it.blank));
        Some(Arc::new(TableLayout {
            letters: rules.letters.len(),
            halves: Halves::of(rules, &slots, &invariants),
            images: ImageAddresses::of(rules),
            pieces: splitting.map(|splitting| Splitter::new(splitting, rules.shape)),
            slots,
            invariants,
        }))
    }
}
