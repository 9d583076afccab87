//! Solving a script's positions: they are numbered, and handed to the usual methods.

use anyhow::{Result, anyhow, bail, ensure};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value as Json;

use super::Script;
use super::graph::{Loan, MoveGraph};
use super::session::Ahead;
use super::trees::{Trees, WholeTree};
use super::trial::ShortcutTrial;
use crate::game::scoring::ScoringForm;
use crate::game::{Calculator, Engine, Error, Form, Player, Value};
use crate::solve::{
    AnySolver, LoopySolution, LoopyWanted, Methods, Moves, Position, Ruleset, SCORED, Solution,
    Terms, Wanted,
};

/// One term of a position, in a form from which any worker can have it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum ScriptTerm {
    Text(String),
    /// The order and the edges.
    Graph(u32, Vec<[u32; 2]>),
    /// It is known only to the solver whose move led to it.
    Numbered(u32),
}

/// `T` is the kind of tree on which the script's shortcuts are tried.
pub struct ScriptSolver<'a, T> {
    script: &'a Script,
    variant: &'a Json,
    graph: &'a MoveGraph,
    is_open: bool,
    numbers: FxHashMap<ScriptTerm, u32>,
    methods: Methods<'a, MoveGraph>,
    scored: Trees<'a, ScoringForm>,
    trial: Option<ShortcutTrial<'a, T>>,
    /// The terms that are to be solved and have not been on trial, the shortest texts first.
    foreseen: Vec<u32>,
    _loan: Loan<'a>,
}

/// What a question may do with the script's `split` and `standard`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shortcuts {
    Unused,
    IfValuesAreKept,
    IfTreesAreKept,
}

impl<'a, T: WholeTree> ScriptSolver<'a, T> {
    pub fn new(script: &'a Script, variant: &'a Json) -> Self {
        let loan = script.lend();
        let graph = loan.0;
        ScriptSolver {
            script,
            variant,
            graph,
            is_open: false,
            numbers: FxHashMap::default(),
            methods: Methods::new(graph),
            scored: Trees::new(graph),
            trial: script
                .abilities
                .has_shortcuts
                .then(|| ShortcutTrial::new(graph, script.budget)),
            foreseen: Vec::new(),
            _loan: loan,
        }
    }

    fn number<'t>(&mut self, terms: impl Iterator<Item = &'t ScriptTerm>) -> Result<()> {
        if !self.is_open {
            self.script.open(self.graph, self.variant)?;
            self.is_open = true;
        }
        let is_new = |term: &&ScriptTerm| {
            !matches!(term, ScriptTerm::Numbered(_)) && !self.numbers.contains_key(term)
        };
        let new = Vec::from_iter(terms.filter(is_new));
        if !new.is_empty() {
            let numbers: Vec<u32> = self.graph.session().ask(&("number", &new))?;
            self.numbers.extend(new.into_iter().cloned().zip(numbers));
        }
        Ok(())
    }

    /// Its terms must have been numbered.
    fn numbers_of(&self, position: &Position) -> Terms<u32> {
        Terms::from_iter(position.terms().iter().map(|term| match term {
            ScriptTerm::Numbered(number) => *number,
            _ => self.numbers[term],
        }))
    }

    /// Puts a question about the position as the graph has it.
    fn about<A>(
        &mut self,
        position: &Position,
        (shortcuts, ahead): (Shortcuts, Ahead),
        question: impl FnOnce(&mut Self, &Position) -> Result<A>,
    ) -> Result<A> {
        let terms: &[ScriptTerm] = position.terms();
        self.number(terms.iter())?;
        let numbers = self.numbers_of(position);
        let answer = self
            .try_shortcuts(&numbers, shortcuts)
            .and_then(|are_used| {
                self.graph.use_shortcuts(are_used);
                self.graph.session().ahead = match ahead {
                    Ahead::Components if !are_used => Ahead::Followers,
                    other => other,
                };
                question(self, &Position::new(numbers, String::new(), None))
            });
        answer.map_err(|error| self.explained(error, ahead))
    }

    /// A game that never ends is over any budget, and where play has got to may show that.
    fn explained(&self, error: anyhow::Error, ahead: Ahead) -> anyhow::Error {
        let mut session = self.graph.session();
        let (failure, last) = (session.failure.take(), session.last_position);
        drop(session);
        match (failure, last) {
            (Some(failure), _) => failure,
            (None, Some(last)) if error.downcast_ref() == Some(&Error::OverBudget) => {
                let last = self.graph.text(last);
                let is_loopy_already = ahead == Ahead::Nearest;
                let advice = match is_loopy_already || self.script.abilities.is_scored {
                    true => "",
                    false => " If not, use census = \"loopy\" or solve with --loopy",
                };
                error.context(format!(
                    "play was last at {last:.60} (does it always end?{advice})"
                ))
            }
            (None, _) => error,
        }
    }

    /// Whether they are to be used.
    fn try_shortcuts(&mut self, terms: &[u32], shortcuts: Shortcuts) -> Result<bool> {
        let Some(trial) = self
            .trial
            .as_mut()
            .filter(|_| shortcuts != Shortcuts::Unused)
        else {
            return Ok(false);
        };
        trial.check(&self.script.name, &std::mem::take(&mut self.foreseen))?;
        trial.check(&self.script.name, terms)?;
        Ok(match shortcuts {
            Shortcuts::IfTreesAreKept => trial.has_kept_trees(),
            _ => trial.has_kept_values(),
        })
    }

    fn refuse_scores(&self) -> Result<()> {
        ensure!(!self.script.abilities.is_scored, SCORED);
        Ok(())
    }
}

impl<T: WholeTree> AnySolver for ScriptSolver<'_, T> {
    fn foresee(&mut self, positions: &mut dyn Iterator<Item = &Position>) -> Result<()> {
        let mut positions = Vec::from_iter(positions);
        self.number(positions.iter().flat_map(|it| it.terms()))?;
        let numbered = positions.iter().map(|it| self.numbers_of(it)).collect();
        self.methods.loopy.foresee(numbered);
        if self.trial.is_some() {
            positions.sort_by_key(|position| position.text.len());
            let terms = positions.iter().flat_map(|it| it.terms::<ScriptTerm>());
            self.foreseen = terms
                .filter_map(|term| self.numbers.get(term).copied())
                .collect();
        }
        Ok(())
    }

    fn value(&mut self, engine: &mut Engine, position: &Position) -> Result<Value> {
        self.refuse_scores()?;
        let way = (Shortcuts::IfValuesAreKept, Ahead::Components);
        self.about(position, way, |own, numbered| {
            own.methods.value(engine, numbered)
        })
    }

    fn form(&mut self, engine: &mut Engine, position: &Position) -> Result<Form> {
        self.refuse_scores()?;
        let way = (Shortcuts::Unused, Ahead::Followers);
        self.about(position, way, |own, numbered| {
            own.methods.form(engine, numbered)
        })
    }

    fn solve(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
        wanted: Wanted,
    ) -> Result<Solution> {
        if calculator.is_textbook() {
            return self.solve_plainly(calculator, position, wanted);
        }
        let needs_tree = wanted.tree || wanted.dead_ending && !self.graph.is_impartial();
        let shortcuts = match wanted.misere_outcome && !needs_tree {
            true => Shortcuts::IfTreesAreKept,
            false => Shortcuts::IfValuesAreKept,
        };
        let ahead = match wanted.value || wanted.winning_moves {
            _ if needs_tree => Ahead::Followers,
            true => Ahead::Components,
            false => Ahead::Nothing,
        };
        self.about(position, (shortcuts, ahead), |own, numbered| {
            own.methods.solve(calculator, numbered, wanted)
        })
    }

    fn loopy(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        wanted: LoopyWanted,
    ) -> Result<LoopySolution> {
        self.refuse_scores()?;
        let way = (Shortcuts::Unused, Ahead::Nearest);
        self.about(position, way, |own, numbered| {
            own.methods.loopy(engine, numbered, wanted)
        })
    }

    fn is_of_impartial_game(&self) -> bool {
        self.graph.is_impartial()
    }

    fn moves(
        &mut self,
        engine: &mut Engine,
        from: &Position,
        player: Player,
    ) -> Result<Vec<Position>> {
        self.about(
            from,
            (Shortcuts::Unused, Ahead::Nothing),
            |own, numbered| {
                let write =
                    |numbers: &[u32]| own.graph.session().ask::<Vec<String>>(&("write", numbers));
                let terms: &[u32] = numbered.terms();
                let texts = if from.is_sum() {
                    write(terms)?
                } else {
                    vec![String::new()]
                };
                let mut sums = Vec::new();
                let mut moves = Moves::new();
                for (place, term) in terms.iter().enumerate() {
                    own.graph.list_moves(engine, term, player, &mut moves)?;
                    for (&next, text) in moves.iter().zip(write(&moves)?) {
                        let mut after =
                            Terms::from_iter(terms.iter().copied().map(ScriptTerm::Numbered));
                        after[place] = ScriptTerm::Numbered(next);
                        let text = [&texts[..place], &[text], &texts[place + 1..]].concat();
                        sums.push(Position::new(after, text.join(" + "), None));
                    }
                }
                Ok(sums)
            },
        )
    }

    fn scoring_form(
        &mut self,
        calculator: &mut Calculator,
        position: &Position,
    ) -> Result<ScoringForm> {
        if !self.script.abilities.is_scored {
            bail!("a script has no scores unless it has the function score");
        }
        let shortcuts = match calculator.is_textbook() {
            true => Shortcuts::Unused,
            false => Shortcuts::IfValuesAreKept,
        };
        self.about(position, (shortcuts, Ahead::Components), |own, numbered| {
            let form = own.scored.of_sum(&mut calculator.engine, numbered.terms());
            own.scored.finished.clear();
            form.map_err(|error| match (error, own.scored.repeated) {
                (Error::Loop, Some(start)) => anyhow!(
                    "play can return to \"{}\": the game can loop, and a scoring game must end",
                    own.graph.text(start)
                ),
                _ => error.into(),
            })
        })
    }
}
