//! How a ruleset gets its name and its variants, and the registry that a run finds it in.

use std::any::TypeId;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::boards::shape::BOARD_KEYS;
use crate::boards::symmetry::Isometry;
use crate::game::Engine;
use crate::game::coins::CoinRow;
use crate::settings::{Key, Setting, Settings};
use crate::solve::{AnyRuleset, Play, Position};

/// What the text of a position is made of, which decides the populations that suit a ruleset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// A letter for each cell or edge.
    Letters,
    /// Letters on a board, where `.` is a free cell and `#` is a missing one. A game in Rust that
    /// says so must also say which isometries negate it, unless all eight keep it.
    BoardsWithHoles,
    Numbers,
    /// A game such as `{1|0}`.
    Notation,
    Graph,
    /// Whatever a script reads.
    Script,
    Other,
}

/// How a ruleset is presented to users.
pub struct Description<'a> {
    pub name: &'a str,
    pub about: &'a str,
    pub example: &'a str,
    /// The keys of a variant. Each becomes a column.
    pub keys: &'a [Key],
    pub spelling: Spelling,
    /// Raise this when a fix changes any result of the ruleset, so that stored parts become stale.
    pub revision: u32,
}

/// Makes the rules of one variant, or says what is wrong with it.
type Build = Box<dyn Fn(&Settings) -> Result<Arc<dyn AnyRuleset>, String> + Send + Sync>;

/// A ruleset as the registry knows it: a [`Description`], and a way to make each variant.
pub struct Registration {
    pub name: String,
    pub about: String,
    pub example: String,
    pub keys: Vec<Key>,
    pub spelling: Spelling,
    pub revision: u32,
    pub play: Play,
    /// The type of the terms of its positions.
    pub term_type: TypeId,
    /// A text that two valid variants share if they have the same positions and moves, however
    /// they are spelled.
    pub identity: fn(&Settings) -> String,
    /// Whether some positions have an ordinal, and cannot be read. A census leaves those out.
    pub numbers_illegal_positions: bool,
    /// The kind of position that has an ordinal, in the plural, if there are others.
    pub numbers_only: Option<String>,
    /// The letters of its strips or boards, among which a search chooses. Empty if it has none.
    pub letters: String,
    /// Whether a position is of the kind that a variant's keys choose.
    chooses: fn(&Settings, &mut Engine, &Position) -> Result<bool>,
    /// What stands for the rules in a digest.
    definition: String,
    build: Build,
}

impl Registration {
    pub fn new<R: AnyRuleset + 'static>(
        description: Description<'_>,
        build: impl Fn(&Settings) -> Result<R, String> + Send + Sync + 'static,
    ) -> Registration {
        Registration {
            name: description.name.to_owned(),
            about: description.about.to_owned(),
            example: description.example.to_owned(),
            keys: description.keys.to_vec(),
            spelling: description.spelling,
            revision: description.revision,
            definition: description.name.to_owned(),
            play: R::play(),
            term_type: R::term_type(),
            identity: Settings::definition,
            numbers_illegal_positions: false,
            numbers_only: None,
            letters: String::new(),
            chooses: |_, _, _| Ok(true),
            build: Box::new(move |variant| Ok(Arc::new(build(variant)?))),
        }
    }

    pub fn is_of_coins(&self) -> bool {
        self.term_type == TypeId::of::<CoinRow>()
    }

    pub fn is_script(&self) -> bool {
        self.spelling == Spelling::Script
    }

    /// For rules that a name does not fix.
    pub fn defined_by(self, definition: String) -> Registration {
        Registration { definition, ..self }
    }

    /// For a ruleset in which two spellings of a variant can be one game.
    pub fn with_identity(self, identity: fn(&Settings) -> String) -> Registration {
        Registration { identity, ..self }
    }

    /// For a ruleset that numbers only one kind of its positions.
    pub fn numbering_only(self, kind: &str) -> Registration {
        Registration {
            numbers_only: Some(kind.to_owned()),
            ..self
        }
    }

    /// For a ruleset whose positions are strips or boards of these letters.
    pub fn with_letters(self, letters: &str) -> Registration {
        Registration {
            letters: letters.to_owned(),
            ..self
        }
    }

    /// For a ruleset whose variants choose among its positions.
    pub fn choosing(
        self,
        chooses: fn(&Settings, &mut Engine, &Position) -> Result<bool>,
    ) -> Registration {
        Registration { chooses, ..self }
    }
}

/// The rest of a name such as `impartial:domineering`.
pub fn after_impartial(name: &str) -> Option<&str> {
    let (word, rest) = name.split_once(':')?;
    word.trim()
        .eq_ignore_ascii_case("impartial")
        .then(|| rest.trim())
}

/// The game in which both players have the moves of both.
pub fn made_impartial(original: Arc<Registration>) -> Result<Arc<Registration>, String> {
    /// A census that looks into the terms of a position would take the original's rules.
    struct OpaqueTerm;

    let name = &original.name;
    let refusal = format!("{name} has no moves to list, so it cannot be made impartial");
    if original.play == Play::Scored || original.spelling == Spelling::Notation {
        return Err(refusal);
    }
    Ok(Arc::new(Registration {
        name: format!("impartial:{name}"),
        definition: format!("impartial:{}", original.definition),
        term_type: TypeId::of::<OpaqueTerm>(),
        about: original.about.clone(),
        example: original.example.clone(),
        keys: original.keys.clone(),
        numbers_only: original.numbers_only.clone(),
        letters: original.letters.clone(),
        build: {
            let original = original.clone();
            Box::new(move |variant| {
                (original.build)(variant)?
                    .made_impartial()
                    .ok_or(refusal.clone())
            })
        },
        ..*original
    }))
}

#[derive(Default)]
pub struct Registry(Vec<Arc<Registration>>);

impl Registry {
    pub fn register(&mut self, ruleset: Registration) {
        self.0.push(Arc::new(ruleset));
    }

    /// In the order registered.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Registration>> {
        self.0.iter()
    }

    pub fn by_name(&self) -> impl Iterator<Item = (&str, &Arc<Registration>)> {
        self.iter().map(|ruleset| (ruleset.name.as_str(), ruleset))
    }
}

/// One variant of a ruleset.
#[derive(Clone)]
pub struct Game {
    pub ruleset: Arc<Registration>,
    pub variant: Settings,
    pub rules: Arc<dyn AnyRuleset>,
    /// Whether its listed positions come from a manifest. They were accepted when the rows were
    /// written and cannot be edited, so they are not questioned again.
    pub is_recorded: bool,
}

impl Game {
    pub fn new(ruleset: &Arc<Registration>, variant: Settings) -> Result<Game, String> {
        Ok(Game {
            is_recorded: false,
            ruleset: ruleset.clone(),
            rules: (ruleset.build)(&variant)?,
            variant,
        })
    }

    /// Reads a position that is to have a row, which the variant's keys will label.
    pub fn read_listed(&self, engine: &mut Engine, text: &str) -> Result<Position> {
        let position = self.rules.read(engine, text)?;
        ensure!(
            self.is_recorded || (self.ruleset.chooses)(&self.variant, engine, &position)?,
            "\"{:.80}\" is not among the positions of the variant {}; \
             a list needs no key that only chooses positions, so leave that out",
            position.text,
            self.variant.definition()
        );
        Ok(position)
    }

    /// The height and the width that the variant gives a board. A script's keys of those names
    /// are its own affair.
    pub fn board_sides(&self) -> impl Iterator<Item = (&Key, i64)> {
        let is_side = |key: &&Key| !key.is_rule && BOARD_KEYS.iter().any(|it| it.name == key.name);
        let keys = self.ruleset.keys.iter().filter(is_side);
        keys.filter_map(|key| Some((key, self.variant.number(&key.name)?)))
    }

    /// The same game on a board whose longer side is one shorter, if it is played on a board of
    /// more than one cell.
    pub fn on_smaller_board(&self) -> Option<Game> {
        let (key, length) = self.board_sides().max_by_key(|side| side.1)?;
        let mut variant = self.variant.clone();
        variant.set(key, Some(Setting::Number(length - 1))).ok()?;
        Game::new(&self.ruleset, variant).ok()
    }

    /// The turns and reflections that keep or negate a region's game, each with whether it negates.
    pub fn symmetries_of_regions(&self) -> Vec<(Isometry, bool)> {
        let respected =
            Isometry::all().filter_map(|it| Some((it, self.rules.negates_regions(it)?)));
        Isometry::group_of(&Vec::from_iter(respected))
    }

    /// Whether a position is itself a game in notation, such as `{1|0}`.
    pub fn is_in_notation(&self) -> bool {
        self.ruleset.spelling == Spelling::Notation
    }

    /// A text that differs whenever the rules or the variant do. It is part of every digest.
    pub fn fingerprint(&self) -> String {
        let rules = &self.ruleset.definition;
        let revision = self.ruleset.revision;
        format!("{rules} {revision} {}", self.variant.definition())
    }
}
