//! Exact misère comparison modulo a universe, by a recursive test on unreduced forms.
//!
//! The test is due to Siegel for all games; to Dorbec, Renault, Siegel and Sopena for dicots;
//! and to Larsson, Milley, Nowakowski, Renault and Santos for dead-ending games.

use rustc_hash::FxHashMap;

use crate::game::partition::Partition;
use crate::game::{
    Budget, ByPlayer, Compound, Convention, Error, Form, Forms, Outcome, Player, Relation, Result,
    with_stack_room,
};

/// The games that may be added to tell two games apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Universe {
    /// Every short game.
    All,
    /// Games in every position of which both players can move or neither can.
    Dicot,
    /// Games in which a player who has no move never gets one again.
    DeadEnding,
}

impl Universe {
    pub(crate) const NAMED: [(&'static str, Universe); 3] = [
        ("all", Universe::All),
        ("dicot", Universe::Dicot),
        ("dead-ending", Universe::DeadEnding),
    ];

    pub(crate) fn contains(self, forms: &Forms, g: Form) -> bool {
        match self {
            Universe::All => true,
            Universe::Dicot => forms.properties(g).dicot,
            Universe::DeadEnding => forms.properties(g).dead_ending,
        }
    }

    pub(crate) fn named(name: &str) -> Option<Universe> {
        let named = Universe::NAMED.iter().find(|named| named.0 == name);
        named.map(|named| named.1)
    }
}

#[derive(Default)]
pub(in crate::game) struct Comparisons {
    at_least: FxHashMap<(Universe, Form, Form), bool>,
    strong_at_dead_ends: FxHashMap<(Form, Player), bool>,
}

/// Misère play, with all that it may change. It never looks at a normal-play value.
pub struct Misere<'a> {
    pub(in crate::game) comparisons: &'a mut Comparisons,
    pub(in crate::game) forms: &'a mut Forms,
    pub(in crate::game) budget: &'a mut Budget,
}

impl Misere<'_> {
    /// How `g` stands to `h` under misère play, beside every game of `universe`. Both must belong
    /// to it.
    pub fn compare(&mut self, universe: Universe, g: Form, h: Form) -> Result<Relation> {
        if !universe.contains(self.forms, g) || !universe.contains(self.forms, h) {
            return Err(Error::OutsideUniverse);
        }
        let is_at_most = self.at_least(universe, h, g)?;
        Ok(Relation::new(is_at_most, self.at_least(universe, g, h)?))
    }

    /// Who wins `g + h`, by plain search.
    pub fn play_out(&mut self, g: Form, h: Form) -> Result<Outcome> {
        let (outcome, _) = self.forms.play_out(self.budget, g, h, Convention::Misere)?;
        Ok(outcome)
    }

    /// The exact classes of `games`, which all belong to `universe`.
    pub fn classes(&mut self, universe: Universe, games: &[Form]) -> Result<Partition> {
        const PROBES: usize = 12;
        const LARGE_CACHE: usize = 1 << 16;
        // Equal games stand alike to any probe, so a game is compared with few earlier ones.
        let probes = &games[..games.len().min(PROBES)];
        let mut firsts: FxHashMap<_, Vec<Form>> = FxHashMap::default();
        let mut first_equal = Vec::with_capacity(games.len());
        'games: for &g in games {
            // What is learnt about one game is of little use for the next, and a small cache is
            // much faster.
            if self.comparisons.at_least.len() > LARGE_CACHE && games.len() > LARGE_CACHE {
                self.comparisons.at_least.clear();
            }
            let standing = probes.iter().map(|&probe| self.compare(universe, g, probe));
            let standing = standing.collect::<Result<Vec<_>>>()?;
            let outcome = self.forms.properties(g).misere;
            let alike = firsts.entry((outcome, standing)).or_default();
            for &first in alike.iter() {
                if self.decide_at_least(universe, g, first)?
                    && self.decide_at_least(universe, first, g)?
                {
                    first_equal.push(first);
                    continue 'games;
                }
            }
            alike.push(g);
            first_equal.push(g);
        }
        Ok(Partition::by_key(first_equal))
    }

    fn at_least(&mut self, universe: Universe, g: Form, h: Form) -> Result<bool> {
        if let Some(&known) = self.comparisons.at_least.get(&(universe, g, h)) {
            return Ok(known);
        }
        let answer = with_stack_room(|| self.decide_at_least(universe, g, h))?;
        self.comparisons.at_least.insert((universe, g, h), answer);
        Ok(answer)
    }

    fn decide_at_least(&mut self, universe: Universe, g: Form, h: Form) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        self.budget.spend(2)?;
        // Each player must keep, in the game that is better for them, all that the other game
        // offers.
        let better = ByPlayer([g, h]);
        for player in Player::BOTH {
            if self.is_strong(universe, better[player.opponent()], player)?
                && !self.is_strong(universe, better[player], player)?
            {
                return Ok(false);
            }
        }
        for player in Player::BOTH {
            for offer in self.forms.branches(better[player.opponent()], player) {
                if !self.answers(universe, player, better[player], offer)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Whether `player` has a move in `game` as good as `offer`, or `offer` has a reply no better
    /// than `game`.
    fn answers(
        &mut self,
        universe: Universe,
        player: Player,
        game: Form,
        offer: Form,
    ) -> Result<bool> {
        let options = self.forms.branches(game, player);
        let replies = self.forms.branches(offer, player.opponent());
        let matched = options.into_iter().map(|option| (option, offer));
        let reversed = replies.into_iter().map(|reply| (game, reply));
        for (better, worse) in matched.chain(reversed) {
            self.budget.spend(1)?;
            let (g, h) = match player {
                Player::Left => (better, worse),
                Player::Right => (worse, better),
            };
            if self.at_least(universe, g, h)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `player` wins moving first in `g` beside every game of `universe` in which they have
    /// no move.
    fn is_strong(&mut self, universe: Universe, g: Form, player: Player) -> Result<bool> {
        let wins_alone = self.forms.properties(g).misere.wins_moving_first(player);
        match universe {
            Universe::All => Ok(self.forms.options(g, player).is_empty()),
            Universe::DeadEnding if wins_alone && g != Form::ZERO => {
                self.wins_beside_worst_end(g, player)
            }
            Universe::Dicot | Universe::DeadEnding => Ok(wins_alone),
        }
    }

    /// For Left the worst dead end is `M(height − 1)`, where `M(0) = 0` and `M(n) = { | 0,
    /// M(n−1)}`.
    fn wins_beside_worst_end(&mut self, g: Form, player: Player) -> Result<bool> {
        if let Some(&known) = self.comparisons.strong_at_dead_ends.get(&(g, player)) {
            return Ok(known);
        }
        let mut end = Form::ZERO;
        for _ in 1..self.forms.properties(g).height {
            let mut options: ByPlayer<crate::game::form::Branches> = ByPlayer::default();
            options[player.opponent()].extend([Form::ZERO, end]);
            end = self.forms.tree(self.budget, options)?;
        }
        let sum = self
            .forms
            .compound(self.budget, Compound::Disjunctive, g, end)?;
        let wins = self.forms.properties(sum).misere.wins_moving_first(player);
        self.comparisons
            .strong_at_dead_ends
            .insert((g, player), wins);
        Ok(wins)
    }
}
