//! The positions that a user listed.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::{Member, Population};
use crate::rulesets::Game;
use crate::rulesets::kit::Position;
use crate::store::Holds;

pub struct Listed {
    game: Game,
    members: Vec<Member>,
}

impl Listed {
    pub fn of(game: Game, positions: impl IntoIterator<Item = Position>) -> Arc<dyn Population> {
        let members = positions
            .into_iter()
            .map(|position| Member {
                ordinal: None,
                position,
            })
            .collect();
        Arc::new(Listed { game, members })
    }
}

impl Population for Listed {
    fn game(&self) -> &Game {
        &self.game
    }

    fn count(&self) -> Result<u128> {
        Ok(self.members.len() as u128)
    }

    fn members_at(&self, places: Range<u64>) -> Result<Vec<Member>> {
        Ok(self
            .members
            .iter()
            .take(places.end as usize)
            .skip(places.start as usize)
            .cloned()
            .collect())
    }

    fn fingerprint(&self) -> String {
        let texts: Vec<&str> = self
            .members
            .iter()
            .map(|member| member.position.text.as_str())
            .collect();
        format!("games {}", texts.join(";"))
    }

    fn holds(&self) -> Holds {
        if self.game.is_in_notation() {
            Holds::Trees
        } else {
            Holds::Plain
        }
    }

    /// Every other member.
    fn smaller(&self) -> Option<Arc<dyn Population>> {
        let half = self
            .members
            .iter()
            .step_by(2)
            .map(|member| member.position.clone());
        (self.members.len() > 1).then(|| Listed::of(self.game.clone(), half))
    }

    fn listed(&self) -> &[Member] {
        &self.members
    }
}
