//! Listing all the followers of a position, or as many as the budget allows.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{LoopySolution, LoopyWanted};
use crate::game::loopy::{
    Grundy, Lengths, LoopyOutcome, NodeNumbers, PlayResult, Sides, SolvedGraph,
};
use crate::game::{Engine, Error, Outcome, Player, Result, Value};
use crate::solve::Moves;

/// What a position costs to keep, beside its moves.
const STEPS_FOR_A_POSITION: usize = 8;
/// Nodes have numbers of 32 bits.
const MOST_POSITIONS: usize = 1 << 31;
/// Positions that are explored together pool their budgets, up to so many steps.
const MOST_POOLED_STEPS: u64 = 50_000_000;

type ListMoves<'a, P> = &'a dyn Fn(&mut Engine, &P, Player, &mut Moves<P>) -> Result<()>;

pub struct GraphExplorer<P> {
    is_impartial: bool,
    may_grow: bool,
    /// Between questions, these have every follower of each of their positions.
    numbers: NodeNumbers<P>,
    solved: SolvedGraph,
    /// The positions that will be asked about.
    pub foreseen: Vec<P>,
    /// What was proved of those whose followers are too many.
    unbounded: FxHashMap<P, LoopySolution>,
}

impl<P: Clone + Eq + Hash> GraphExplorer<P> {
    pub fn new(is_impartial: bool, may_grow: bool) -> Self {
        GraphExplorer {
            is_impartial,
            may_grow,
            numbers: NodeNumbers::default(),
            solved: SolvedGraph::default(),
            foreseen: Vec::new(),
            unbounded: FxHashMap::default(),
        }
    }

    pub fn solve(
        &mut self,
        engine: &mut Engine,
        list: ListMoves<'_, P>,
        position: &P,
        wanted: LoopyWanted,
    ) -> Result<LoopySolution> {
        let budget = engine.budget().steps_left();
        if !self.is_unbounded(position) {
            match self.add_followers(engine, list, position) {
                Err(Error::OverBudget) if self.may_grow => {
                    let starts = self.find_unbounded(engine, list, position, (wanted, budget))?;
                    let pooled = budget.saturating_mul(starts.len() as u64);
                    let steps = pooled.min(MOST_POOLED_STEPS).max(budget);
                    engine.with_own_budget(steps, |engine| {
                        self.solve_in_part(engine, list, starts)
                    })?;
                    engine.set_budget(budget);
                }
                node => {
                    return solve_node(&mut self.solved, engine, node?, wanted, self.is_impartial);
                }
            }
        }
        Ok(self.unbounded[position].clone())
    }

    fn is_unbounded(&self, position: &P) -> bool {
        self.may_grow && self.unbounded.contains_key(position)
    }

    /// Gives the position's node. If it fails, it adds nothing.
    fn add_followers(
        &mut self,
        engine: &mut Engine,
        list: ListMoves<'_, P>,
        position: &P,
    ) -> Result<u32> {
        let known = self.solved.graph.nodes();
        let node = self.numbers.number(position.clone());
        let explored = self.explore(engine, list, Self::is_unbounded);
        explored
            .map(|()| node)
            .inspect_err(|_| self.forget_from(known))
    }

    fn forget_from(&mut self, node: u32) {
        self.numbers.truncate(node);
        self.solved.truncate(node);
    }

    /// Lists the moves of each position that has a number, the nearest first.
    fn explore(
        &mut self,
        engine: &mut Engine,
        list: ListMoves<'_, P>,
        is_hopeless: fn(&Self, &P) -> bool,
    ) -> Result<()> {
        let mut moves = Moves::new();
        while let Some(from) = self.numbers.keys().get(self.solved.graph.nodes() as usize) {
            let (from, known) = (from.clone(), self.numbers.keys().len());
            if is_hopeless(self, &from) || known > MOST_POSITIONS {
                return Err(Error::OverBudget);
            }
            for player in Player::BOTH {
                if player == Player::Left || !self.is_impartial {
                    list(engine, &from, player, &mut moves)?;
                }
                let targets = moves.iter().map(|next| self.numbers.number(next.clone()));
                self.solved.graph.push_moves(targets);
            }
            let met = self.numbers.keys().len() - known;
            engine.budget().spend(met * STEPS_FOR_A_POSITION)?;
        }
        Ok(())
    }

    /// The first, and each other foreseen position whose followers are too many for its own budget.
    /// One that leads to such a position is another, which is soon seen.
    fn find_unbounded(
        &mut self,
        engine: &mut Engine,
        list: ListMoves<'_, P>,
        first: &P,
        (wanted, budget): (LoopyWanted, u64),
    ) -> Result<Vec<P>> {
        let unknown = || proved(Lengths::default(), None);
        self.unbounded.insert(first.clone(), unknown());
        let mut starts = vec![first.clone()];
        for position in std::mem::take(&mut self.foreseen) {
            engine.set_budget(budget);
            match self.add_followers(engine, list, &position) {
                Err(Error::OverBudget) if self.is_unbounded(&position) => {}
                Err(Error::OverBudget) => {
                    self.unbounded.insert(position.clone(), unknown());
                    starts.push(position);
                }
                // It is solved now, on its own budget. An error comes again when it is asked for.
                node => _ = solve_node(&mut self.solved, engine, node?, wanted, self.is_impartial),
            }
        }
        Ok(starts)
    }

    /// Explores from all the starts at once, until the budget is spent.
    ///
    /// With the positions that are left taken as draws, any win is proved, but may not be the
    /// quickest. With them taken as won for Left at once, no real win of hers is quicker.
    fn solve_in_part(
        &mut self,
        engine: &mut Engine,
        list: ListMoves<'_, P>,
        starts: Vec<P>,
    ) -> Result<()> {
        let known = self.solved.graph.nodes();
        let nodes = Vec::from_iter(starts.iter().map(|it| self.numbers.number(it.clone())));
        match self.explore(engine, list, |_, _| false) {
            Ok(()) | Err(Error::OverBudget) => {}
            Err(error) => {
                self.forget_from(known);
                return Err(error);
            }
        }
        let explored = self.solved.graph.nodes();
        let end = self.numbers.keys().len() as u32;
        let [at_most, at_least] = [false, true].map(|favours_left| {
            self.solved.truncate(explored);
            self.solved.forget_lengths_from(known);
            for node in explored..end {
                let graph = &mut self.solved.graph;
                graph.push_moves([if favours_left { end } else { node }]);
                graph.push_moves((!favours_left).then_some(node));
            }
            Player::BOTH
                .into_iter()
                .for_each(|_| self.solved.graph.push_moves([]));
            Vec::from_iter(nodes.iter().map(|&node| self.solved.lengths(node)))
        });
        self.forget_from(known);
        for (place, start) in starts.into_iter().enumerate() {
            let at_least = self.is_impartial.then_some(at_least[place]);
            self.unbounded
                .insert(start, proved(at_most[place], at_least));
        }
        Ok(())
    }
}

/// From the lengths of the wins that were found. In an impartial game, `at_least` bounds the length
/// of any win of Left's.
fn proved(lengths: Lengths, at_least: Option<Lengths>) -> LoopySolution {
    let mut solution =
        LoopySolution::of_outcome(LoopyOutcome::of_lengths(lengths, PlayResult::Unknown));
    if solution.outcome.as_decided() == Some(Outcome::P) {
        solution.sides = Sides::of_short(Value::ZERO);
        solution.grundy = at_least.map(|_| Grundy::Finite(0));
    }
    if let Some(at_least) = at_least {
        let is_won_by_left =
            |&starter: &Player| solution.outcome.0[starter] == PlayResult::Win(Player::Left);
        let starter = Player::BOTH.into_iter().find(is_won_by_left);
        let exact = starter.filter(|&starter| lengths[starter] == at_least[starter]);
        solution.remoteness = exact.and_then(|starter| lengths[starter]);
    }
    solution
}

fn solve_node(
    solved: &mut SolvedGraph,
    engine: &mut Engine,
    node: u32,
    wanted: LoopyWanted,
    is_impartial: bool,
) -> Result<LoopySolution> {
    let lengths = solved.lengths(node);
    let mut solution =
        LoopySolution::of_outcome(LoopyOutcome::of_lengths(lengths, PlayResult::Draw));
    if is_impartial {
        solution.remoteness = lengths[Player::Left];
        if wanted.grundy || wanted.sides {
            solution.grundy = Some(solved.grundy(engine.budget(), node)?);
        }
    }
    if wanted.sides {
        solution.sides = solved.sides(&mut engine.loopy(), node)?;
    }
    Ok(solution)
}
