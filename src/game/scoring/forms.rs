//! Scoring forms, interned up to a shift of all their scores.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ScoringUniverse;
use crate::game::budget::next_index;
use crate::game::{ByPlayer, Error, Player, Result, Values, with_stack_room};

/// Every score stays within this, either way, so that a few can be added with no check.
pub const LARGEST_SCORE: i64 = 1 << 60;
/// The steps charged for a form, and for an entry of a cache.
const STEPS_OF_A_FORM: usize = 16;
pub(super) const STEPS_OF_AN_ENTRY: usize = 4;

/// A shape whose score is 0 when Left starts, and what is added to all its scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScoringForm {
    pub(super) shape: u32,
    pub(super) shift: i64,
}

/// What one player can do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// No move: play ends with this score.
    Atom(i64),
    /// At least one.
    Options(Vec<ScoringForm>),
}

/// What is known of a shape as soon as it is made.
#[derive(Clone, Copy)]
pub(super) struct ShapeFacts {
    /// By who starts.
    pub scores: ByPlayer<i64>,
    /// The same if the other player may pass, and then if the starter may.
    pub against_passes: ByPlayer<i64>,
    pub with_passes: ByPlayer<i64>,
    /// The atom that is worst for each player.
    pub worst: ByPlayer<i64>,
    pub height: u32,
    pub is_dicot: bool,
    pub is_milnor: bool,
    pub is_well_tempered: bool,
    pub is_guaranteed: bool,
}

#[derive(Default)]
pub struct ScoringForms {
    shapes: Vec<(Arc<ByPlayer<Side>>, ShapeFacts)>,
    interned: FxHashMap<Arc<ByPlayer<Side>>, u32>,
    sums: FxHashMap<(u32, u32), ScoringForm>,
    /// By whether the players are exchanged too.
    negated: FxHashMap<(u32, bool), ScoringForm>,
    pub(super) at_least: FxHashMap<(ScoringUniverse, u32, ScoringForm), bool>,
    pub(super) canonical: FxHashMap<(ScoringUniverse, u32), ScoringForm>,
}

impl ScoringForm {
    pub(super) fn unshifted(self) -> ScoringForm {
        ScoringForm { shift: 0, ..self }
    }

    /// With no check of the range, for a form that is only looked at.
    pub(super) fn moved(self, points: i64) -> ScoringForm {
        ScoringForm {
            shift: self.shift + points,
            ..self
        }
    }
}

impl Side {
    pub fn options(&self) -> &[ScoringForm] {
        match self {
            Side::Atom(_) => &[],
            Side::Options(options) => options,
        }
    }

    fn moved(&self, points: i64) -> Side {
        match self {
            Side::Atom(score) => Side::Atom(score + points),
            Side::Options(options) => {
                Side::Options(options.iter().map(|it| it.moved(points)).collect())
            }
        }
    }
}

/// The score that the player prefers.
pub(super) fn better(player: Player, a: i64, b: i64) -> i64 {
    match player {
        Player::Left => a.max(b),
        Player::Right => a.min(b),
    }
}

fn in_range(score: i64) -> Result<i64> {
    match (-LARGEST_SCORE..=LARGEST_SCORE).contains(&score) {
        true => Ok(score),
        false => Err(Error::ScoringOverflow),
    }
}

impl ShapeFacts {
    fn moved(self, points: i64) -> ShapeFacts {
        let moved = |scores: ByPlayer<i64>| ByPlayer(scores.0.map(|it| it + points));
        ShapeFacts {
            scores: moved(self.scores),
            against_passes: moved(self.against_passes),
            with_passes: moved(self.with_passes),
            worst: moved(self.worst),
            ..self
        }
    }

    fn of(scoring: &Scoring<'_>, sides: &ByPlayer<Side>) -> ShapeFacts {
        let options = |player: Player| sides[player].options().iter();
        let of_side = |player| options(player).map(|&it| scoring.summary(it));
        let of_all = || of_side(Player::Left).chain(of_side(Player::Right));
        let atom = |player| match sides[player] {
            Side::Atom(score) => Some(score),
            Side::Options(_) => None,
        };
        let best = |player: Player, reply: fn(&ShapeFacts) -> ByPlayer<i64>| {
            let scores = of_side(player).map(|it| reply(&it)[player.opponent()]);
            let best = scores.reduce(|a, b| better(player, a, b)).or(atom(player));
            best.expect("a side has an atom or an option")
        };
        let scores = ByPlayer::new(|player| best(player, |it| it.scores));
        let against_passes = ByPlayer::new(|player| best(player, |it| it.with_passes));
        let with_passes = ByPlayer::new(|player: Player| {
            let by_moving = of_side(player).map(|it| it.against_passes[player.opponent()]);
            by_moving.fold(against_passes[player.opponent()], |a, b| {
                better(player, a, b)
            })
        });
        let worst = ByPlayer::new(|player: Player| {
            let atoms = Player::BOTH.into_iter().filter_map(atom);
            let all = atoms.chain(of_all().map(|it| it.worst[player]));
            all.fold(scores[player], |a, b| better(player.opponent(), a, b))
        });

        let height = of_all().map(|it| it.height + 1).max().unwrap_or(0);
        let is_dicot = atom(Player::Left) == atom(Player::Right) && of_all().all(|it| it.is_dicot);
        let keeps_parity = |it: ShapeFacts| it.is_well_tempered && it.height % 2 != height % 2;
        let is_worst = |player| atom(player).is_none_or(|score| score == worst[player]);
        ShapeFacts {
            scores,
            against_passes,
            with_passes,
            worst,
            height,
            is_dicot,
            is_milnor: is_dicot
                && scores[Player::Left] >= scores[Player::Right]
                && of_all().all(|it| it.is_milnor),
            is_well_tempered: is_dicot && of_all().all(keeps_parity),
            is_guaranteed: Player::BOTH.into_iter().all(is_worst)
                && of_all().all(|it| it.is_guaranteed),
        }
    }
}

/// Scoring play, with all that it may change.
pub struct Scoring<'a> {
    pub(in crate::game) forms: &'a mut ScoringForms,
    /// For the budget, and for the temperature of a Milnor game.
    pub(in crate::game) values: &'a mut Values,
}

impl Scoring<'_> {
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.values.budget.spend(steps)
    }

    pub fn form(&mut self, mut sides: ByPlayer<Side>) -> Result<ScoringForm> {
        for side in &mut sides.0 {
            match side {
                Side::Atom(score) => _ = in_range(*score)?,
                Side::Options(options) => {
                    self.spend(options.len())?;
                    options.sort_unstable();
                    options.dedup();
                }
            }
        }
        let summary = ShapeFacts::of(self, &sides);
        let shift = summary.scores[Player::Left];
        let sides = ByPlayer::new(|player| sides[player].moved(-shift));
        if let Some(&shape) = self.forms.interned.get(&sides) {
            return Ok(ScoringForm { shape, shift });
        }
        self.spend(STEPS_OF_A_FORM)?;
        let shape = next_index(self.forms.shapes.len())?;
        let sides = Arc::new(sides);
        self.forms.interned.insert(sides.clone(), shape);
        self.forms.shapes.push((sides, summary.moved(-shift)));
        Ok(ScoringForm { shape, shift })
    }

    /// A game that is over.
    pub fn number(&mut self, score: i64) -> Result<ScoringForm> {
        self.form(ByPlayer::new(|_| Side::Atom(score)))
    }

    pub(super) fn summary(&self, g: ScoringForm) -> ShapeFacts {
        self.forms.shapes[g.shape as usize].1.moved(g.shift)
    }

    pub fn side(&self, g: ScoringForm, player: Player) -> Side {
        self.forms.shapes[g.shape as usize].0[player].moved(g.shift)
    }

    /// Left's margin with best play.
    pub fn score(&self, g: ScoringForm, starter: Player) -> i64 {
        self.summary(g).scores[starter]
    }

    /// The moves in the longest play.
    pub fn height(&self, g: ScoringForm) -> u32 {
        self.summary(g).height
    }

    /// With some points added to every score.
    pub fn with_points(&self, g: ScoringForm, points: i64) -> Result<ScoringForm> {
        for score in self.summary(g).worst.0 {
            in_range(score.checked_add(points).ok_or(Error::ScoringOverflow)?)?;
        }
        Ok(g.moved(points))
    }

    /// A player moves in either part, and play ends when the mover can move in neither.
    pub fn sum(&mut self, g: ScoringForm, h: ScoringForm) -> Result<ScoringForm> {
        self.spend(1)?;
        let key = (g.shape.min(h.shape), g.shape.max(h.shape));
        if let Some(&known) = self.forms.sums.get(&key) {
            return self.with_points(known, g.shift + h.shift);
        }
        let parts = [g.unshifted(), h.unshifted()];
        let sides = ByPlayer::try_new(|player| {
            let sides = parts.map(|part| self.side(part, player));
            if let [Side::Atom(a), Side::Atom(b)] = sides {
                return Ok(Side::Atom(a + b));
            }
            let mut options = Vec::new();
            for (side, other) in sides.iter().zip([parts[1], parts[0]]) {
                for &option in side.options() {
                    options.push(with_stack_room(|| self.sum(option, other))?);
                }
            }
            Ok(Side::Options(options))
        })?;
        let sum = self.form(sides)?;
        self.spend(STEPS_OF_AN_ENTRY)?;
        self.forms.sums.insert(key, sum);
        self.with_points(sum, g.shift + h.shift)
    }

    /// The same game with the players exchanged.
    pub fn conjugate(&mut self, g: ScoringForm) -> Result<ScoringForm> {
        self.negated(g, true)
    }

    /// The same moves with the sign of every score changed, as in the negative of a coin row.
    pub fn with_signs_changed(&mut self, g: ScoringForm) -> Result<ScoringForm> {
        self.negated(g, false)
    }

    fn negated(&mut self, g: ScoringForm, exchanges_players: bool) -> Result<ScoringForm> {
        self.spend(1)?;
        let key = (g.shape, exchanges_players);
        if let Some(&known) = self.forms.negated.get(&key) {
            return self.with_points(known, -g.shift);
        }
        let sides = ByPlayer::try_new(|player: Player| {
            let source = match exchanges_players {
                true => player.opponent(),
                false => player,
            };
            match self.side(g.unshifted(), source) {
                Side::Atom(score) => Ok(Side::Atom(-score)),
                Side::Options(options) => {
                    let negate = |it| with_stack_room(|| self.negated(it, exchanges_players));
                    let options: Result<_> = options.into_iter().map(negate).collect();
                    options.map(Side::Options)
                }
            }
        })?;
        let negated = self.form(sides)?;
        self.forms.negated.insert(key, negated);
        self.with_points(negated, -g.shift)
    }

    /// A score, with so many moves for one player that do nothing.
    pub(super) fn with_waiting_moves(
        &mut self,
        score: i64,
        player: Player,
        moves: u32,
    ) -> Result<ScoringForm> {
        let mut form = self.number(score)?;
        for _ in 0..moves {
            let mut sides = ByPlayer::new(|_| Side::Atom(score));
            sides[player] = Side::Options(vec![form]);
            form = self.form(sides)?;
        }
        Ok(form)
    }
}
