//! What becomes of each fact when the players change places.

use super::Fact;
use crate::store::{Change, Mirror};

impl Fact {
    /// How this fact of a game's negative follows from the game's own facts. `None` if it does not.
    pub(super) fn under_negation(&self) -> Option<Mirror> {
        let name = &*self.field.name;
        let (from, change) = match name {
            "temperature"
            | "kind"
            | "degree"
            | "grundy"
            | "birthday"
            | "is_number"
            | "is_nimber"
            | "all_small"
            | "nim_value"
            | "group_order"
            | "self_negative"
            | "symmetric_form"
            | "stop_count"
            | "dead_ending"
            | "misere_nim_value"
            | "genus"
            | "remoteness"
            | "edges"
            | "max_degree"
            | "played_with_negative" => (name, Change::Same),
            "value" | "mean" | "atomic_weight" | "reduced" | "negative" | "doubled" => {
                (name, Change::Negative)
            }
            "onside" => ("offside", Change::Negative),
            "offside" => ("onside", Change::Negative),
            "left_stop" => ("right_stop", Change::Negative),
            "right_stop" => ("left_stop", Change::Negative),
            "ups_low" => ("ups_high", Change::Negative),
            "ups_high" => ("ups_low", Change::Negative),
            "outcome" | "misere_outcome" | "played_outcome" => (name, Change::Winner),
            "relation_to_zero" => (name, Change::Relation),
            _ => return None,
        };
        Some(Mirror::new(name, from, change))
    }
}
