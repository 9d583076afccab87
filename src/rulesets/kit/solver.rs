//! Values and trees of a ruleset's positions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Ruleset;
use super::memo::Memo;
use crate::game::{ByPlayer, Engine, Form, Method, Result, Value, deeper};

/// Solves positions of one ruleset and remembers them. Use each solver with a single [`Engine`].
pub struct Solver<'a, R: Ruleset> {
    ruleset: &'a R,
    values: Memo<R>,
    forms: FxHashMap<R::Position, Form>,
    /// How many pieces have a value in `values`.
    pub(super) pieces_solved: u64,
}

impl<'a, R: Ruleset> Solver<'a, R> {
    /// A solver that knows nothing yet.
    pub fn new(ruleset: &'a R) -> Self {
        Solver { ruleset, values: Memo::new(), forms: FxHashMap::default(), pieces_solved: 0 }
    }

    pub(super) fn ruleset(&self) -> &'a R {
        self.ruleset
    }

    /// The normal-play value of a position.
    pub fn value(&mut self, engine: &mut Engine, position: &R::Position) -> Result<Value> {
        if engine.method == Method::Plain {
            return self.form(engine, position).and_then(|form| engine.value_of(form));
        }
        let mut sum = Ok(Value::ZERO);
        self.ruleset.split(position, &mut |piece| {
            sum = sum.and_then(|sum| self.piece(engine, &piece).and_then(|value| engine.add(sum, value)));
        });
        sum
    }

    #[inline]
    fn piece(&mut self, engine: &mut Engine, piece: &R::Position) -> Result<Value> {
        match self.values.get(self.ruleset, piece) {
            Some(known) => Ok(known),
            None => self.new_piece(engine, piece),
        }
    }

    #[inline(never)]
    fn new_piece(&mut self, engine: &mut Engine, piece: &R::Position) -> Result<Value> {
        engine.spend(4)?;
        let (standard, negated) = self.ruleset.standard(piece);
        let value = if standard == *piece {
            let options = self.options(engine, piece, Self::value)?;
            engine.canonical(options)?
        } else {
            let value = self.piece(engine, &standard)?;
            if negated { engine.negative(value)? } else { value }
        };
        self.values.insert(self.ruleset, piece, value);
        self.pieces_solved += 1;
        Ok(value)
    }

    /// The whole game tree of a position, with nothing reduced.
    pub fn form(&mut self, engine: &mut Engine, position: &R::Position) -> Result<Form> {
        if let Some(&known) = self.forms.get(position) {
            return Ok(known);
        }
        let options = self.options(engine, position, Self::form)?;
        let form = engine.tree(options)?;
        self.forms.insert(position.clone(), form);
        Ok(form)
    }

    #[inline]
    fn options<T>(
        &mut self,
        engine: &mut Engine,
        position: &R::Position,
        solve: impl Fn(&mut Self, &mut Engine, &R::Position) -> Result<T>,
    ) -> Result<ByPlayer<SmallVec<[T; 8]>>> {
        deeper(|| {
            ByPlayer::try_new(|player| {
                // All the moves are paid for before any is followed, so that a spent budget ends the search at once.
                let mut moves = SmallVec::<[R::Position; 16]>::new();
                self.ruleset.moves(position, player, &mut |next| moves.push(next));
                engine.spend(moves.len())?;
                let mut options = SmallVec::new();
                for next in &moves {
                    options.push(solve(self, engine, next)?);
                }
                Ok(options)
            })
        })
    }
}
