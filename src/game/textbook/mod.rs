//! The slow twin of the engine: normal play straight from the definitions.
//!
//! It shares no arithmetic, order, arena or cache with the engine, and takes no shortcut but to
//! remember its answers. `verify` and the property tests check the engine against it.

mod canonical;
mod loopy;
mod measures;
mod number;
mod thermograph;

use std::collections::{BTreeSet, HashMap};

pub use loopy::PlainGame;
pub use number::Number;

use super::{Error, Player, Result};

/// A game tree. Equal trees have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tree(usize);

/// Left's options, then Right's.
type OptionSets = [BTreeSet<Tree>; 2];

/// A question whose answers are remembered.
type Answers<Question, Answer> = HashMap<Question, Answer, rustc_hash::FxBuildHasher>;

/// What an answer that is remembered counts for in the budget, which bounds memory too.
const STEPS_AN_ANSWER: u64 = 4;

#[derive(Default)]
pub struct Textbook {
    trees: Vec<OptionSets>,
    handles: Answers<OptionSets, Tree>,
    order: Answers<(Tree, Tree), bool>,
    negatives: Answers<Tree, Tree>,
    sums: Answers<(Tree, Tree), Tree>,
    canonical_forms: Answers<Tree, Tree>,
    reduced_forms: Answers<Tree, Tree>,
    birthdays: Answers<Tree, u64>,
    stop_counts: Answers<Tree, u64>,
    numbers: Answers<Tree, Option<Number>>,
    temperatures: Answers<Tree, Number>,
    stops: Answers<(Tree, Player), Number>,
    walls: Answers<(Tree, Player, Number), Number>,
    steps_left: u64,
}

impl Textbook {
    pub fn with_budget(steps: u64) -> Textbook {
        Textbook {
            steps_left: steps,
            ..Textbook::default()
        }
    }

    pub fn set_budget(&mut self, steps: u64) {
        self.steps_left = steps;
    }

    /// The tree `{left | right}`.
    pub fn tree(
        &mut self,
        left: impl IntoIterator<Item = Tree>,
        right: impl IntoIterator<Item = Tree>,
    ) -> Tree {
        let sides = [left.into_iter().collect(), right.into_iter().collect()];
        *self.handles.entry(sides).or_insert_with_key(|sides| {
            self.trees.push(sides.clone());
            Tree(self.trees.len() - 1)
        })
    }

    pub fn zero(&mut self) -> Tree {
        self.tree([], [])
    }

    pub fn options(&self, g: Tree, player: Player) -> Vec<Tree> {
        self.trees[g.0][player as usize].iter().copied().collect()
    }

    /// Whether `g ≤ h`: no `gᴸ ≥ h`, and no `hᴿ ≤ g`.
    pub fn at_most(&mut self, g: Tree, h: Tree) -> Result<bool> {
        let find = |book: &mut Textbook| {
            for left in book.options(g, Player::Left) {
                if book.at_most(h, left)? {
                    return Ok(false);
                }
            }
            for right in book.options(h, Player::Right) {
                if book.at_most(right, g)? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        self.remember(|book| &mut book.order, (g, h), find)
    }

    /// `−g = {−gᴿ | −gᴸ}`.
    pub fn negative(&mut self, g: Tree) -> Result<Tree> {
        let find = |book: &mut Textbook| {
            let left = book.of_options(g, Player::Right, Textbook::negative)?;
            let right = book.of_options(g, Player::Left, Textbook::negative)?;
            Ok(book.tree(left, right))
        };
        self.remember(|book| &mut book.negatives, g, find)
    }

    /// The canonical form of `g + h = {gᴸ + h, g + hᴸ | gᴿ + h, g + hᴿ}`.
    pub fn sum(&mut self, g: Tree, h: Tree) -> Result<Tree> {
        let side = |book: &mut Textbook, player: Player| -> Result<Vec<Tree>> {
            let mut options = book.of_options(g, player, |book, option| book.sum(option, h))?;
            options.extend(book.of_options(h, player, |book, option| book.sum(g, option))?);
            Ok(options)
        };
        let find = |book: &mut Textbook| {
            let left = side(book, Player::Left)?;
            let right = side(book, Player::Right)?;
            let sum = book.tree(left, right);
            book.canonical(sum)
        };
        self.remember(|book| &mut book.sums, (g, h), find)
    }

    /// The answer to one question about each option of a player.
    fn of_options<T>(
        &mut self,
        g: Tree,
        player: Player,
        ask: impl Fn(&mut Textbook, Tree) -> Result<T>,
    ) -> Result<Vec<T>> {
        let options = self.options(g, player).into_iter();
        options.map(|option| ask(self, option)).collect()
    }

    /// The answer that `answers` has to a question, which `find` gives the first time.
    fn remember<Question: Eq + std::hash::Hash, Answer: Copy>(
        &mut self,
        answers: fn(&mut Textbook) -> &mut Answers<Question, Answer>,
        question: Question,
        find: impl FnOnce(&mut Textbook) -> Result<Answer>,
    ) -> Result<Answer> {
        if let Some(&known) = answers(self).get(&question) {
            return Ok(known);
        }
        let steps_left = self.steps_left.checked_sub(STEPS_AN_ANSWER);
        self.steps_left = steps_left.ok_or(Error::OverBudget)?;
        let answer = super::with_stack_room(|| find(self))?;
        answers(self).insert(question, answer);
        Ok(answer)
    }
}
