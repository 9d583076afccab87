//! The engine and the solvers for one span of a job, or for several that share their work.

use std::sync::Arc;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::Job;
use super::row::GameText;
use super::sharing::{SharedGroups, SharedWork};
use crate::game::scoring::{ScoringFacts, ScoringForm};
use crate::game::{Calculator, Engine, Form, Value};
use crate::populations::{Member, SizedBlockVisitor, Solving, Visitor};
use crate::registration::Game;
use crate::solve::{AnySolver, AtPosition, Position, Solution, Span};
use crate::store::SharedCell;

pub struct PartSolver<'a> {
    pub job: &'a Job,
    pub calculator: Calculator,
    /// The offsets of the rows that a check is asked about.
    pub sample: &'a [u64],
    /// Whether someone waits for each row, so that rows are not gathered into batches.
    pub is_watched: bool,
    /// That of the job's own game, and then one for each partner.
    solvers: Vec<Box<dyn AnySolver + 'a>>,
    current: usize,
    /// The cells that a census has found for a value, under a number of its own choosing.
    pub cells: FxHashMap<(usize, Value), Vec<SharedCell>>,
    /// It is held so that other threads can still join it.
    _shared: Option<Arc<SharedWork>>,
}

impl<'a> PartSolver<'a> {
    pub fn new(job: &'a Job) -> PartSolver<'a> {
        let solvers = job.populations().map(|it| it.game().rules.solver());
        PartSolver {
            job,
            calculator: Calculator::fast(job.budget),
            sample: &[],
            is_watched: false,
            solvers: solvers.collect(),
            current: 0,
            cells: FxHashMap::default(),
            _shared: None,
        }
    }

    /// The solver that a thread used last, if what it knows is of use to this job.
    pub fn after(
        last: Option<PartSolver<'a>>,
        job: &'a Job,
        groups: &SharedGroups,
    ) -> PartSolver<'a> {
        let group = job.sharing_group();
        match last.filter(|last| group.is_some() && last.job.sharing_group() == group) {
            Some(last) => PartSolver { job, ..last },
            None => PartSolver::sharing(job, groups.join(job)),
        }
    }

    fn sharing(job: &'a Job, shared: Option<Arc<SharedWork>>) -> PartSolver<'a> {
        let mut solver = PartSolver::new(job);
        if let Some(shared) = &shared {
            solver.calculator.engine = Engine::joining(&shared.engine);
            solver.solvers[0].share(shared.solver.clone());
        }
        PartSolver {
            _shared: shared,
            ..solver
        }
    }

    /// One that takes no shortcuts, to check the rows at the offsets `sample`.
    pub fn by_textbook(job: &'a Job, sample: &'a [u64]) -> PartSolver<'a> {
        PartSolver {
            calculator: Calculator::by_textbook(job.budget),
            sample,
            ..PartSolver::new(job)
        }
    }

    /// The same with nothing remembered.
    pub fn afresh(&self) -> PartSolver<'a> {
        let mut fresh = match self.calculator.is_textbook() {
            true => PartSolver::by_textbook(self.job, self.sample),
            false => PartSolver::new(self.job),
        };
        let steps = self.calculator.engine.values.budget.steps_in_hand();
        fresh.engine().budget().limit_all_work(steps);
        fresh
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.calculator.engine
    }

    pub fn rules_and_engine(&mut self) -> (&mut (dyn AnySolver + 'a), &mut Engine) {
        let rules = &mut *self.solvers[self.current];
        (rules, &mut self.calculator.engine)
    }

    pub fn value(&mut self, position: &Position) -> Result<Value> {
        self.solvers[self.current].value_by(&mut self.calculator, position)
    }

    /// As far as the job's facts need.
    pub fn solve(&mut self, position: &Position) -> Result<Solution> {
        let wanted = self.job.facts.wanted();
        let solution = self.solvers[0].answer(&mut self.calculator, position, wanted)?;
        Ok(solution.with_graph(position.graph))
    }

    pub fn form(&mut self, position: &Position) -> Result<Form> {
        self.solvers[self.current].form(&mut self.calculator.engine, position)
    }

    pub fn scoring_form(&mut self, position: &Position) -> Result<ScoringForm> {
        self.solvers[self.current].scoring_form(&mut self.calculator, position)
    }

    pub fn scoring_facts(&mut self, position: &Position) -> Result<ScoringFacts> {
        self.solvers[self.current].scoring_facts(&mut self.calculator, position)
    }

    pub fn text(&mut self, value: Value) -> Result<GameText> {
        Ok(GameText(self.engine().printer().text_or_digest(value)?))
    }

    /// The text of the value of a tree.
    pub fn value_text(&mut self, tree: Form) -> Result<GameText> {
        let value = self.calculator.value_of(tree)?;
        self.text(value)
    }

    fn solving(&mut self) -> Solving<'_, 'a> {
        Solving {
            solver: &mut *self.solvers[0],
            calculator: &mut self.calculator,
            budget: self.job.budget,
            wanted: self.job.facts.wanted(),
            members_recur: true,
        }
    }

    /// Solves each member of a span as far as the job's facts need.
    pub fn solve_each(&mut self, span: &Span, visit: Visitor<'_>) -> Result<()> {
        self.job.population.solve_each(span, self.solving(), visit)
    }

    /// The same for many rows at a time, if their values are enough and the game has a way.
    pub fn solve_blocks(
        &mut self,
        span: &Span,
        visit: SizedBlockVisitor<'_>,
    ) -> Option<Result<()>> {
        let job = self.job;
        if self.calculator.is_textbook() || !job.facts.follow_from_values() {
            return None;
        }
        job.population.solve_blocks(span, self.solving(), visit)
    }

    /// Does something about one position, on a fresh budget. An error names the position.
    pub fn on<T>(
        &mut self,
        position: &Position,
        task: impl FnOnce(&mut Self, &Position) -> Result<T>,
    ) -> Result<T> {
        self.calculator.set_budget(self.job.budget);
        task(self, position).with_context(|| AtPosition(position.text.clone()))
    }

    /// The same about each of some members.
    pub fn on_members<T>(
        &mut self,
        members: &[Member],
        task: impl Fn(&mut Self, &Member) -> Result<T>,
    ) -> Result<Vec<T>> {
        let on_member = |it: &Member| self.on(&it.position, |solver, _| task(solver, it));
        members.iter().map(on_member).collect()
    }

    /// Does something about each member of the second population, with its own game's solver.
    pub fn on_partners<T>(
        &mut self,
        task: impl Fn(&mut Self, &Member, &Game) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        for (index, partner) in self.job.partners.iter().enumerate() {
            self.current = 1 + index;
            let task = |solver: &mut Self, member: &Member| task(solver, member, partner.game());
            results.extend(self.on_members(&partner.members()?, task)?);
        }
        self.current = 0;
        Ok(results)
    }
}
