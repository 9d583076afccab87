//! Any ruleset made impartial: both players have the moves of both.

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::methods::Methods;
use super::{AnyRuleset, AnySolver, Moves, Position, Ruleset, Sharing};
use crate::boards::picture::Picture;
use crate::boards::symmetry::Isometry;
use crate::game::{self, Engine, ParseError, Player};

/// It is no [`Ruleset`] itself, or it could be made impartial again without end.
pub struct Impartial<R> {
    original: Arc<R>,
    shared: SharedMoves<R>,
}

impl<R> Impartial<R> {
    pub fn of(original: Arc<R>) -> Impartial<R> {
        Impartial {
            shared: SharedMoves(original.clone()),
            original,
        }
    }
}

impl<R: Ruleset<Position: Send + Sync + 'static> + AnyRuleset> AnyRuleset for Impartial<R> {
    fn term_type() -> TypeId {
        R::term_type()
    }

    fn read(&self, engine: &mut Engine, text: &str) -> anyhow::Result<Position> {
        self.original.read(engine, text)
    }

    fn solver(&self) -> Box<dyn AnySolver + '_> {
        Box::new(Methods::new(&self.shared))
    }

    fn is_declared_impartial(&self) -> bool {
        true
    }

    fn numbered_sizes(&self) -> Option<RangeInclusive<u32>> {
        self.original.numbered_sizes()
    }

    fn count_of(&self, size: u32) -> anyhow::Result<u128> {
        self.original.count_of(size)
    }

    fn position(&self, size: u32, ordinal: u64) -> Option<Position> {
        self.original.position(size, ordinal)
    }

    /// The original's other ways of sharing are for its table of values.
    fn sharing_at(&self, size: u32) -> Sharing {
        match self.original.sharing(size) {
            Sharing::AllSizes => Sharing::AllSizes,
            Sharing::None | Sharing::OneSize => Sharing::None,
        }
    }

    fn draw(&self, position: &Position) -> Option<String> {
        AnyRuleset::draw(&*self.original, position)
    }

    fn pictures(&self, position: &Position) -> Vec<Picture> {
        self.original.pictures(position)
    }

    fn negates_regions(&self, isometry: Isometry) -> Option<bool> {
        Ruleset::negates_regions(&*self.original, isometry).map(|_| false)
    }
}

/// The original's components and images serve, since they keep its whole tree.
struct SharedMoves<R>(Arc<R>);

impl<R: Ruleset> Ruleset for SharedMoves<R> {
    type Position = R::Position;

    fn moves(&self, from: &R::Position, _: Player, visit: &mut impl FnMut(R::Position)) {
        for player in Player::BOTH {
            self.0.moves(from, player, visit);
        }
    }

    fn list_moves(
        &self,
        engine: &mut Engine,
        from: &R::Position,
        _: Player,
        moves: &mut Moves<R::Position>,
    ) -> game::Result<()> {
        let mut rights = Moves::new();
        self.0.list_moves(engine, from, Player::Left, moves)?;
        self.0
            .list_moves(engine, from, Player::Right, &mut rights)?;
        moves.extend(rights);
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<R::Position, ParseError> {
        self.0.parse(text)
    }

    fn print(&self, position: &R::Position, text: &mut String) {
        self.0.print(position, text);
    }

    fn size(&self, position: &R::Position) -> u32 {
        self.0.size(position)
    }

    fn nth(&self, size: u32, ordinal: u64) -> R::Position {
        self.0.nth(size, ordinal)
    }

    fn is_legal(&self, position: &R::Position) -> bool {
        self.0.is_legal(position)
    }

    fn dimensions(&self, position: &R::Position) -> Vec<(&'static str, i64)> {
        self.0.dimensions(position)
    }

    fn split(&self, position: &R::Position, visit: &mut impl FnMut(R::Position)) {
        self.0.split(position, visit);
    }

    fn standard(&self, component: &R::Position) -> (R::Position, bool) {
        (self.0.standard(component).0, false)
    }

    fn bulk(&self, component: &R::Position) -> u32 {
        self.0.bulk(component)
    }

    fn is_small(&self, component: &R::Position) -> bool {
        self.0.is_small(component)
    }

    fn always_ends(&self) -> bool {
        self.0.always_ends()
    }

    fn is_impartial(&self) -> bool {
        true
    }
}
