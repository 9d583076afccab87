//! The owner of every theory's state, and the library's way in to them.
//!
//! No mathematics is here. Each method hands its question to one theory.

use std::sync::Arc;

use super::form::Branches;
use super::loopy::{Loopy, LoopyOutcome, LoopyState, LoopyValue, Sides};
use super::misere::{Comparisons, Misere};
use super::notation::{Interpreter, Printer, ReadError, SharedTexts, Texts, parse_game};
use super::scoring::{Scoring, ScoringForms};
use super::value::SharedValues;
use super::{
    Budget, ByPlayer, Compound, Convention, Dyadic, Error, Form, Forms, Outcome, Player, Relation,
    Result, Thermograph, Universe, Value, Values,
};

/// Holds interned [`Value`]s and [`Form`]s, and caches what is computed about them.
///
/// Handles mean something only to the engine that made them. An engine shares nothing, so a
/// parallel job gives one to each piece of work and compares the results as text.
pub struct Engine {
    pub(crate) values: Values,
    pub(crate) forms: Forms,
    texts: Texts,
    comparisons: Comparisons,
    scoring_forms: ScoringForms,
    loopy_state: LoopyState,
}

/// The values and the texts that the engines of several threads keep in common.
#[derive(Default)]
pub(crate) struct SharedEngine {
    values: SharedValues,
    texts: SharedTexts,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// An engine with no limit on its work.
    pub fn new() -> Engine {
        Engine::with_budget(u64::MAX)
    }

    /// An engine that fails with [`Error::OverBudget`] after `steps` steps.
    ///
    /// A step is about one option examined or stored, so the budget bounds both time and memory.
    pub fn with_budget(steps: u64) -> Engine {
        Engine {
            values: Values::new(Budget::new(steps)),
            forms: Forms::new(),
            texts: Texts::default(),
            comparisons: Comparisons::default(),
            scoring_forms: ScoringForms::default(),
            loopy_state: LoopyState::default(),
        }
    }

    /// One whose values mean the same to every engine that has joined. It has no limit on its work,
    /// since what is left for it to do depends on the others.
    pub(crate) fn joining(shared: &SharedEngine) -> Engine {
        Engine {
            values: Values::joining(&shared.values, Budget::new(u64::MAX)),
            texts: Texts::joining(&shared.texts),
            ..Engine::new()
        }
    }

    /// Replaces what is left of the budget. All that was computed stays valid.
    pub fn set_budget(&mut self, steps: u64) {
        self.budget().renew(steps);
    }

    #[inline]
    pub(crate) fn budget(&mut self) -> &mut Budget {
        &mut self.values.budget
    }

    /// Does a task on at most so many of the steps that are left.
    pub(crate) fn with_part<T>(&mut self, steps: u64, task: impl FnOnce(&mut Engine) -> T) -> T {
        let held_back = self.budget().hold_back_all_but(steps);
        let result = task(self);
        self.budget().give_back(held_back);
        result
    }

    /// Does a task on another budget, and then goes on with what was left of this one.
    pub(crate) fn with_own_budget<T>(
        &mut self,
        steps: u64,
        task: impl FnOnce(&mut Engine) -> T,
    ) -> T {
        let steps_left = self.budget().steps_left();
        self.set_budget(steps);
        let result = task(self);
        self.set_budget(steps_left);
        result
    }

    #[inline]
    pub(crate) fn loopy(&mut self) -> Loopy<'_> {
        Loopy {
            state: &mut self.loopy_state,
            values: &mut self.values,
        }
    }

    pub(crate) fn misere(&mut self) -> Misere<'_> {
        Misere {
            comparisons: &mut self.comparisons,
            forms: &mut self.forms,
            budget: &mut self.values.budget,
        }
    }

    pub(crate) fn scoring(&mut self) -> Scoring<'_> {
        Scoring {
            forms: &mut self.scoring_forms,
            values: &mut self.values,
        }
    }

    pub(crate) fn printer(&mut self) -> Printer<'_> {
        Printer {
            texts: &mut self.texts,
            values: &mut self.values,
            loopy_state: &mut self.loopy_state,
        }
    }

    pub(super) fn interpreter<'a>(&'a mut self, slots: &'a [LoopyValue]) -> Interpreter<'a> {
        Interpreter {
            values: &mut self.values,
            forms: &mut self.forms,
            loopy_state: &mut self.loopy_state,
            slots,
        }
    }
}

/// # Notation
impl Engine {
    /// The value of a short game in notation, such as `{3||2|1} + ^*`.
    pub fn read(&mut self, text: &str) -> Result<Value, ReadError> {
        Ok(self.read_loopy(text)?.short()?)
    }

    pub(crate) fn read_loopy(&mut self, text: &str) -> Result<LoopyValue, ReadError> {
        Ok(self.interpreter(&[]).evaluate(&parse_game(text)?)?)
    }

    /// Who wins a game in notation, and as much of its value as is found.
    pub(crate) fn read_sides(&mut self, text: &str) -> Result<(LoopyOutcome, Sides), ReadError> {
        Ok(self.interpreter(&[]).solve(&parse_game(text)?)?)
    }

    /// The tree of a game in notation, with nothing reduced. A symbol stands for its canonical
    /// form.
    pub fn read_form(&mut self, text: &str) -> Result<Form, ReadError> {
        Ok(self.interpreter(&[]).spell_out(&parse_game(text)?)?)
    }

    /// `g` in CGSuite's notation. The text depends on the value alone, and reads back as it.
    pub fn text(&mut self, g: Value) -> Result<String> {
        Ok(self.printer().text(g)?.to_string())
    }

    /// The text, on a budget of its own. One that takes more is too long, so this fails in no other
    /// way for its size.
    pub(crate) fn text_within(&mut self, g: LoopyValue, budget: u64) -> Result<Arc<str>> {
        match self.with_own_budget(budget, |engine| engine.printer().loopy_text(g)) {
            Err(Error::OverBudget) => Err(Error::TooLongToPrint),
            text => text,
        }
    }

    pub(crate) fn form_text(&mut self, g: Form) -> Result<String> {
        let mut printer = Printer {
            texts: &mut self.texts,
            values: &mut self.values,
            loopy_state: &mut self.loopy_state,
        };
        printer.form_text(&mut self.forms, g)
    }
}

/// # Normal play
impl Engine {
    /// The value of the game `{left | right}`.
    pub fn value_from_options(&mut self, left: &[Value], right: &[Value]) -> Result<Value> {
        self.values.value_from_options(left, right)
    }

    /// The value of a number.
    pub fn number(&mut self, number: Dyadic) -> Result<Value> {
        self.values.number(number)
    }

    /// The number that `g` equals, if there is one.
    pub fn as_number(&self, g: Value) -> Option<Dyadic> {
        self.values.as_number(g)
    }

    /// `−g`: the same game with the players exchanged.
    pub fn negative(&mut self, g: Value) -> Result<Value> {
        self.values.negative(g)
    }

    /// The disjunctive sum `g + h`.
    #[inline]
    pub fn add(&mut self, g: Value, h: Value) -> Result<Value> {
        self.values.add(g, h)
    }

    /// `g − h`.
    pub fn subtract(&mut self, g: Value, h: Value) -> Result<Value> {
        self.values.subtract(g, h)
    }

    /// How `g` stands to `h` under normal play.
    pub fn compare(&mut self, g: Value, h: Value) -> Result<Relation> {
        self.values.compare(g, h)
    }

    /// Who wins `g` under normal play.
    pub fn outcome(&self, g: Value) -> Outcome {
        self.values.outcome(g)
    }

    /// The options of `player` in the canonical form of `g`, in no fixed order.
    pub fn options(&mut self, g: Value, player: Player) -> Result<Vec<Value>> {
        Ok(self.values.moves(g, player)?.into_vec())
    }

    /// The number that play reaches if `player` starts and both stop at the first number.
    pub fn stop(&self, g: Value, player: Player) -> Dyadic {
        self.values.stop(g, player)
    }

    /// The day on which `g` is born: the height of its canonical form.
    pub fn birthday(&mut self, g: Value) -> Result<u64> {
        self.values.birthday(g)
    }

    /// The thermograph of `g`.
    pub fn thermograph(&mut self, g: Value) -> Result<&Thermograph> {
        self.values.thermograph(g)
    }

    /// The temperature of `g`. That of a number is minus one over its denominator: −1 for an
    /// integer.
    pub fn temperature(&mut self, g: Value) -> Result<Dyadic> {
        self.values.temperature(g)
    }

    /// The mean value of `g`.
    pub fn mean(&mut self, g: Value) -> Result<Dyadic> {
        self.values.mean(g)
    }

    /// `g` cooled by `t`, which must be above −1.
    pub fn cool(&mut self, g: Value, t: Dyadic) -> Result<Value> {
        self.values.cool(g, t)
    }

    /// `g` heated by `t`, which may be any game. Numbers stay as they are.
    pub fn heat(&mut self, g: Value, t: Value) -> Result<Value> {
        self.values.heat(g, t)
    }

    /// Whether, in every position of `g`, both players can move or neither can.
    pub fn is_all_small(&mut self, g: Value) -> Result<bool> {
        self.values.is_all_small(g)
    }

    /// The largest `m` and the smallest `n` with `m·↑ ≤ g ≤ n·↑`, if `g` is infinitesimal.
    pub fn bracket(&mut self, g: Value) -> Result<Option<(i64, i64)>> {
        self.values.bracket(g)
    }

    /// The simplest game infinitesimally close to `g`.
    pub fn reduced(&mut self, g: Value) -> Result<Value> {
        self.values.reduced(g)
    }

    /// The game `w` for which `g` equals `w·↑` beside a remote star, if there is one.
    pub fn atomic_weight(&mut self, g: Value) -> Result<Option<Value>> {
        self.values.atomic_weight(g)
    }

    /// Every value born by `day`, earlier days first. Day 3 is the last that can be listed.
    pub fn born_by(&mut self, day: u32) -> Result<Vec<Value>> {
        self.values.born_by(day)
    }
}

/// # Trees, and misère play
impl Engine {
    /// The tree `{left | right}`.
    pub fn form_from_options(&mut self, left: &[Form], right: &[Form]) -> Result<Form> {
        let options = ByPlayer([left, right].map(Branches::from_slice));
        self.forms.tree(&mut self.values.budget, options)
    }

    /// The options of `player` in `g`, in no fixed order.
    pub fn form_options(&self, g: Form, player: Player) -> &[Form] {
        self.forms.options(g, player)
    }

    /// Who wins `g`.
    pub fn form_outcome(&self, g: Form, convention: Convention) -> Outcome {
        match convention {
            Convention::Normal => self.forms.properties(g).normal,
            Convention::Misere => self.forms.properties(g).misere,
        }
    }

    /// The tree of `g` and `h` played together under `rule`.
    pub fn compound(&mut self, rule: Compound, g: Form, h: Form) -> Result<Form> {
        self.forms.compound(&mut self.values.budget, rule, g, h)
    }

    pub(crate) fn side_by_side(&mut self, g: Form, h: Form) -> Result<Form> {
        self.compound(Compound::Disjunctive, g, h)
    }

    /// `g` with the players exchanged.
    pub fn conjugate(&mut self, g: Form) -> Result<Form> {
        self.forms.conjugate(&mut self.values.budget, g)
    }

    /// The normal-play value of `g`.
    pub fn value_of(&mut self, g: Form) -> Result<Value> {
        self.forms.value_of(&mut self.values, g)
    }

    /// The canonical form of `g`, as a tree.
    pub fn form_of(&mut self, g: Value) -> Result<Form> {
        self.forms.form_of(&mut self.values, g)
    }

    /// Whether `g` belongs to `universe`.
    pub fn is_in(&self, universe: Universe, g: Form) -> bool {
        universe.contains(&self.forms, g)
    }

    /// How `g` stands to `h` under misère play, beside every game of `universe`. Both must belong
    /// to it.
    pub fn compare_misere(&mut self, universe: Universe, g: Form, h: Form) -> Result<Relation> {
        self.misere().compare(universe, g, h)
    }
}
