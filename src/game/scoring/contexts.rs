//! The context that shows one scoring game not to be at least another.

use rustc_hash::FxHashMap;

use super::{Scoring, ScoringForm, ScoringUniverse, Side};
use crate::game::{ByPlayer, Player, Result, with_stack_room};

/// Beside this game, and with this player starting, the first game scores less than the second.
#[derive(Clone, Copy)]
pub struct Context {
    pub form: ScoringForm,
    pub starter: Player,
}

/// Each context that it makes gives the first game a negative score, and the second none.
struct ContextBuilder<'a, 'b> {
    scoring: &'a mut Scoring<'b>,
    universe: ScoringUniverse,
    /// A player who can move to a score this good gains more than either game can take back.
    prizes: ByPlayer<ScoringForm>,
    known: FxHashMap<[ScoringForm; 2], Context>,
}

impl Scoring<'_> {
    /// `None` if `g` is at least `h`. Both are in the universe, and so is the context.
    pub fn context_against(
        &mut self,
        universe: ScoringUniverse,
        g: ScoringForm,
        h: ScoringForm,
    ) -> Result<Option<Context>> {
        if self.is_at_least(universe, g, h)? {
            return Ok(None);
        }
        let atoms = [g, h].into_iter().flat_map(|it| self.summary(it).worst.0);
        let huge = 1 + atoms.map(i64::abs).max().unwrap_or(0);
        let mut builder = ContextBuilder {
            prizes: ByPlayer([self.number(huge)?, self.number(-huge)?]),
            scoring: self,
            universe,
            known: FxHashMap::default(),
        };
        builder.context([g, h]).map(Some)
    }
}

impl ContextBuilder<'_, '_> {
    fn context(&mut self, pair: [ScoringForm; 2]) -> Result<Context> {
        if let Some(&known) = self.known.get(&pair) {
            return Ok(known);
        }
        let context = match self.by_scores(pair)? {
            Some(context) => context,
            None if self.universe == ScoringUniverse::Milnor => Context {
                form: self.scoring.conjugate(pair[1])?,
                starter: Player::Right,
            },
            None => with_stack_room(|| self.by_an_option(pair))?,
        };
        self.known.insert(pair, context);
        Ok(context)
    }

    /// A number, with enough passes for the other player if they are needed.
    fn by_scores(&mut self, [g, h]: [ScoringForm; 2]) -> Result<Option<Context>> {
        let scoring = &mut *self.scoring;
        let [of_g, of_h] = [g, h].map(|it| scoring.assured(self.universe, it));
        let Some(starter) = Player::BOTH.into_iter().find(|&it| of_g[it] < of_h[it]) else {
            return Ok(None);
        };
        let is_assured = |it, assured| scoring.score(it, starter) == assured;
        let passes = match is_assured(g, of_g[starter]) && is_assured(h, of_h[starter]) {
            true => 0,
            false => scoring.height(g).max(scoring.height(h)),
        };
        let form = scoring.with_waiting_moves(-of_h[starter], starter.opponent(), passes)?;
        Ok(Some(Context { form, starter }))
    }

    /// The starter has a move in one game that the other game cannot answer. The context offers the
    /// refutation of each attempt.
    fn by_an_option(&mut self, [g, h]: [ScoringForm; 2]) -> Result<Context> {
        for (starter, own, other) in [(Player::Left, g, h), (Player::Right, h, g)] {
            let scoring = &mut *self.scoring;
            let Some(option) = scoring.unanswered(self.universe, starter, own, other)? else {
                continue;
            };
            let matches = scoring.side(own, starter).options().len();
            let ways = scoring.ways_to_answer(starter, own, option);
            let mut options: ByPlayer<Vec<ScoringForm>> = ByPlayer::default();
            for (place, mut pair) in ways.into_iter().enumerate() {
                if starter == Player::Right {
                    pair.reverse();
                }
                let refuter = match place < matches {
                    true => starter.opponent(),
                    false => starter,
                };
                options[refuter].push(self.started_by(pair, refuter.opponent())?);
            }
            let form = self.with_options(options)?;
            return Ok(Context { form, starter });
        }
        unreachable!("one of the three conditions fails")
    }

    fn started_by(&mut self, pair: [ScoringForm; 2], starter: Player) -> Result<ScoringForm> {
        let context = self.context(pair)?;
        if context.starter == starter {
            return Ok(context.form);
        }
        // The starter must move to it at once, or else the opponent takes the prize.
        let mut options: ByPlayer<Vec<ScoringForm>> = ByPlayer::default();
        options[starter].push(context.form);
        options[context.starter].push(self.prizes[context.starter]);
        self.scoring.form(ByPlayer(options.0.map(Side::Options)))
    }

    /// A player with nothing to refute gets a move that loses.
    fn with_options(&mut self, mut options: ByPlayer<Vec<ScoringForm>>) -> Result<ScoringForm> {
        for player in Player::BOTH {
            if options[player].is_empty() {
                options[player].push(self.prizes[player.opponent()]);
            }
        }
        self.scoring.form(ByPlayer(options.0.map(Side::Options)))
    }
}
