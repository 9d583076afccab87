//! What every ruleset is built from.

mod erased;
pub mod letters;
mod memo;
mod ruleset;
pub mod settings;
mod solver;

use std::sync::Arc;

pub use erased::{Member, Rules, Session, Solved, Span, Visit};
pub use ruleset::Ruleset;
use settings::{Key, Setting, Settings};
pub use solver::Solver;

/// A ruleset as the registry knows it.
pub struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    /// The keys of a variant. Each becomes a column.
    pub keys: &'static [Key],
    /// Raise this when a fix changes any result of the ruleset, so that stored parts become stale.
    pub revision: u32,
    pub build: Build,
    /// A text that two valid variants share if they have the same positions and moves, however they are spelled.
    pub identity: fn(&Settings) -> String,
}

/// Makes the rules of one variant, or says what is wrong with it.
pub type Build = fn(&Settings) -> Result<Arc<dyn Rules>, String>;

/// One variant of a ruleset.
#[derive(Clone)]
pub struct Game {
    pub entry: &'static Entry,
    pub variant: Settings,
    pub rules: Arc<dyn Rules>,
}

impl Game {
    pub fn new(entry: &'static Entry, variant: Settings) -> Result<Game, String> {
        Ok(Game { entry, rules: (entry.build)(&variant)?, variant })
    }

    /// The same game on a board whose longer side is one shorter, if it is played on a board of more than one cell.
    pub fn on_smaller_board(&self) -> Option<Game> {
        let sides = letters::BOARD_KEYS.iter().filter_map(|key| Some((key, self.variant.number(key.name)?)));
        let (key, length) = sides.max_by_key(|side| side.1)?;
        let mut variant = self.variant.clone();
        variant.set(key, Some(Setting::Number(length - 1))).ok()?;
        Game::new(self.entry, variant).ok()
    }

    /// Whether a position is itself a game in notation, such as `{1|0}`.
    pub fn is_in_notation(&self) -> bool {
        self.entry.name == super::value::ENTRY.name
    }
}
