//! Bounds on the atomic weights of all-small pieces, found without their values.
//!
//! The calculus of *Winning Ways* gives a game's weight from those of its options, except that in
//! one case it must know how the game stands to a remote star. Taking the worse answer there gives
//! a lower bound. It stays one when the options' weights are themselves lower bounds, since each is
//! the weight of a game that is no better for Left.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::boards::symmetry::Sign;
use crate::game::{ByPlayer, Engine, Player, Result, Value, with_stack_room};
use crate::solve::evaluator::Evaluator;
use crate::solve::{Moves, Ruleset};

/// For each player, a weight that a game has at least, as that player counts it.
pub type Bounds = ByPlayer<Value>;

pub const WEIGHTLESS: Bounds = ByPlayer([Value::ZERO; 2]);

pub struct Weights<P>(FxHashMap<P, Bounds>);

pub fn of_value(engine: &mut Engine, value: Value) -> Result<Bounds> {
    let weight = engine.values.weight_by_calculus(value)?;
    Ok(ByPlayer([weight, engine.negative(weight)?]))
}

pub fn add(engine: &mut Engine, a: Bounds, b: Bounds) -> Result<Bounds> {
    ByPlayer::try_new(|player| engine.add(a[player], b[player]))
}

impl<P: Clone + Eq + std::hash::Hash> Weights<P> {
    pub fn new() -> Self {
        Weights(FxHashMap::default())
    }

    pub fn of_piece<R: Ruleset<Position = P>>(
        &mut self,
        evaluator: &mut Evaluator<'_, R>,
        engine: &mut Engine,
        standard: &P,
        sign: Sign,
    ) -> Result<Bounds> {
        let ByPlayer([left, right]) = match self.0.get(standard) {
            Some(&known) => known,
            None => with_stack_room(|| self.by_calculus(evaluator, engine, standard))?,
        };
        Ok(match sign {
            Sign::Negated => ByPlayer([right, left]),
            Sign::Same | Sign::Either => ByPlayer([left, right]),
        })
    }

    fn by_calculus<R: Ruleset<Position = P>>(
        &mut self,
        evaluator: &mut Evaluator<'_, R>,
        engine: &mut Engine,
        piece: &P,
    ) -> Result<Bounds> {
        let options = ByPlayer::try_new(|player| {
            let mut moves = Moves::new();
            evaluator
                .ruleset
                .list_moves(engine, piece, player, &mut moves)?;
            let of_move = |next: &P| self.of_position(evaluator, engine, next);
            moves.iter().map(of_move).collect::<Result<Vec<Bounds>>>()
        })?;
        let bounds = ByPlayer::try_new(|player: Player| {
            let own_first = [player, player.opponent()];
            let weights =
                own_first.map(|mover| options[mover].iter().map(|it| it[player]).collect());
            engine.values.least_weight(ByPlayer(weights))
        })?;
        self.0.insert(piece.clone(), bounds);
        Ok(bounds)
    }

    fn of_position<R: Ruleset<Position = P>>(
        &mut self,
        evaluator: &mut Evaluator<'_, R>,
        engine: &mut Engine,
        position: &P,
    ) -> Result<Bounds> {
        let ruleset = evaluator.ruleset;
        let mut components = SmallVec::<[P; 4]>::new();
        ruleset.split(position, &mut |component| components.push(component));
        let mut total = WEIGHTLESS;
        for component in &components {
            let bounds = if ruleset.is_small(component) {
                let value = evaluator.component(engine, component)?;
                of_value(engine, value)?
            } else {
                let (standard, sign) = ruleset.oriented(component);
                self.of_piece(evaluator, engine, &standard, sign)?
            };
            total = add(engine, total, bounds)?;
        }
        Ok(total)
    }
}
