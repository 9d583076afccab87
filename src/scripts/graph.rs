//! A script's numbered positions, as a [`Ruleset`] for the usual methods.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

use smallvec::SmallVec;

use super::session::Session;
use crate::game::{self, Engine, ParseError, Player};
use crate::locks::locked;
use crate::solve::{Moves, Prospects, Ruleset};

/// One solver at a time has it on loan.
pub struct MoveGraph {
    is_impartial: bool,
    session: Mutex<Session>,
    /// Whether the present question is to use the script's `split` and `standard`.
    uses_shortcuts: AtomicBool,
    is_lent: AtomicBool,
    /// The graph for another solver. Each stays in its place as long as the first.
    next: OnceLock<Box<MoveGraph>>,
}

pub struct Loan<'a>(pub &'a MoveGraph);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.is_lent.store(false, Ordering::Release);
    }
}

impl MoveGraph {
    pub fn new(is_impartial: bool, session: Session) -> MoveGraph {
        MoveGraph {
            is_impartial,
            session: Mutex::new(session),
            uses_shortcuts: AtomicBool::new(false),
            is_lent: AtomicBool::new(false),
            next: OnceLock::new(),
        }
    }

    /// The first that is free, from this one on.
    pub fn lend(&self) -> Loan<'_> {
        let mut graph = self;
        while graph.is_lent.swap(true, Ordering::Acquire) {
            let another = || Box::new(MoveGraph::new(self.is_impartial, Session::default()));
            graph = graph.next.get_or_init(another);
        }
        Loan(graph)
    }

    pub fn session(&self) -> MutexGuard<'_, Session> {
        locked(&self.session)
    }

    pub fn use_shortcuts(&self, is_wanted: bool) {
        self.uses_shortcuts.store(is_wanted, Ordering::Relaxed);
    }

    /// Its standard image and its parts, as the script gives them.
    pub fn shortcuts(&self, position: u32) -> Option<(u32, SmallVec<[u32; 4]>)> {
        let session = self.session();
        let (standard, parts) = session.shortcuts(position)?;
        Some((standard, parts.into()))
    }

    #[inline]
    fn used_shortcuts(&self, position: u32) -> Option<(u32, SmallVec<[u32; 4]>)> {
        self.uses_shortcuts
            .load(Ordering::Relaxed)
            .then(|| self.shortcuts(position))?
    }

    pub fn text(&self, position: u32) -> String {
        let mut text = String::new();
        self.print(&position, &mut text);
        text
    }
}

impl Ruleset for MoveGraph {
    type Position = u32;

    fn moves(&self, _: &u32, _: Player, _: &mut impl FnMut(u32)) {
        unreachable!("a script can fail, so its moves are asked for only by `list_moves`")
    }

    fn list_moves(
        &self,
        engine: &mut Engine,
        &from: &u32,
        player: Player,
        moves: &mut Moves<u32>,
    ) -> game::Result<()> {
        let side = if self.is_impartial {
            Player::Left
        } else {
            player
        };
        let mut session = self.session();
        match session.moves(from, side) {
            Ok((listed, steps)) => {
                moves.clear();
                moves.extend_from_slice(listed);
                engine.budget().spend(steps)
            }
            Err(failure) => {
                session.failure = Some(failure);
                Err(game::Error::NoMoves)
            }
        }
    }

    fn parse(&self, text: &str) -> Result<u32, ParseError> {
        Err(ParseError::new(
            text,
            0,
            "only the script reads its positions",
        ))
    }

    /// For messages, which are not to fail in their turn.
    fn print(&self, &position: &u32, text: &mut String) {
        let written = self.session().ask(&("write", [position]));
        let [written]: [String; 1] =
            written.unwrap_or_else(|_| ["a position that cannot be written".to_owned()]);
        text.push_str(&written);
    }

    fn size(&self, _: &u32) -> u32 {
        0
    }

    #[inline]
    fn split(&self, &position: &u32, visit: &mut impl FnMut(u32)) {
        match self.used_shortcuts(position) {
            Some((_, parts)) => parts.into_iter().for_each(visit),
            None => visit(position),
        }
    }

    fn standard(&self, &component: &u32) -> (u32, bool) {
        let shortcuts = self.used_shortcuts(component);
        (shortcuts.map_or(component, |(standard, _)| standard), false)
    }

    fn address(&self, &component: &u32) -> Option<u64> {
        Some(component.into())
    }

    fn always_ends(&self) -> bool {
        false
    }

    fn may_grow(&self) -> bool {
        true
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    /// Nothing is known of how hard its value is, so a search does not ask for it.
    fn is_small(&self, _: &u32) -> bool {
        false
    }

    /// A search tries the moves in the script's own order.
    fn prospects(&self, _: &u32) -> Prospects {
        Prospects::default()
    }

    fn breadth(&self, _: &u32) -> u32 {
        0
    }
}
