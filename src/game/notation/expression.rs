//! A game as it was written.

use crate::game::loopy::NamedStopper;
use crate::game::{Atom, ByPlayer};

/// The deepest nesting that is read or printed.
pub const DEEPEST: usize = 1000;

/// The longest text that is read or printed.
pub const LONGEST: usize = 16_000_000;

/// How the digest of a value that is beyond those limits starts.
pub const DIGEST_MARK: &str = "digest:";

#[derive(Clone, Debug)]
pub enum Expression {
    Atom(Atom),
    Braces(ByPlayer<Vec<Expression>>),
    /// `±{options}`.
    Switch(Vec<Expression>),
    /// `{0||0|−G}`.
    Tiny(Box<Expression>),
    /// `↑ⁿ`, or with `summed` the sum of the first `n` powers.
    UpPower {
        n: u32,
        summed: bool,
    },
    /// A symbol such as `2Tiny(2)`, which names the canonical form of its sum.
    Symbol(Vec<Expression>),
    Negative(Box<Expression>),
    Sum(Vec<Expression>),
    Ordinal(Vec<Expression>),
    /// `on`, `over` and the like.
    Named(NamedStopper),
    /// `onside & offside`.
    Sided(Box<[Expression; 2]>),
    /// Braces that have a name, by its number in the text.
    Labelled(usize, Box<Expression>),
    /// Only as an option: a move back to the braces with that name.
    Back(usize),
    /// Only as an option: a move to the game of which it is an option.
    Pass,
    /// In a formula: a name or a call, by its place among the formula's slots.
    Slot(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Cool,
    Heat,
    Overheat,
    Norton,
    Reduced,
    AtomicWeight,
    Mean,
    Temperature,
    Times,
    ConwayProduct,
    Nimber,
    Periodic,
    Power,
    Floor,
    Mod,
    Div,
    Isqrt,
    Xor,
    Onside,
    Offside,
    Upsum,
    Downsum,
    Degree,
}

impl Function {
    /// Each with its name and its parameters.
    pub const ALL: [(Function, &str, &[&str]); 23] = [
        (Function::Cool, "cool", &["g", "t"]),
        (Function::Heat, "heat", &["g", "t"]),
        (Function::Overheat, "overheat", &["g", "s", "t"]),
        (Function::Norton, "norton", &["g", "u"]),
        (Function::Reduced, "reduced", &["g"]),
        (Function::AtomicWeight, "atomic_weight", &["g"]),
        (Function::Mean, "mean", &["g"]),
        (Function::Temperature, "temperature", &["g"]),
        (Function::Times, "times", &["n", "g"]),
        (Function::ConwayProduct, "conway_product", &["g", "h"]),
        (Function::Nimber, "nimber", &["n"]),
        (Function::Periodic, "periodic", &["n", "g, …"]),
        (Function::Power, "power", &["a", "n"]),
        (Function::Floor, "floor", &["x"]),
        (Function::Mod, "mod", &["a", "m"]),
        (Function::Div, "div", &["a", "m"]),
        (Function::Isqrt, "isqrt", &["n"]),
        (Function::Xor, "xor", &["a", "b"]),
        (Function::Onside, "onside", &["g"]),
        (Function::Offside, "offside", &["g"]),
        (Function::Upsum, "upsum", &["g", "h"]),
        (Function::Downsum, "downsum", &["g", "h"]),
        (Function::Degree, "degree", &["g"]),
    ];
}

/// What an [`Expression::Slot`] stands for.
#[derive(Clone)]
pub enum Slot {
    /// A name, by its place among those allowed.
    Name(usize),
    Call(Call),
}

#[derive(Clone)]
pub struct Call {
    pub function: Function,
    pub arguments: Vec<Argument>,
}

#[derive(Clone)]
pub struct Argument {
    pub expression: Expression,
    /// The index of its first character.
    pub at: usize,
    pub has_names: bool,
}

/// Whether a formula takes this word for a name, and not for a game such as `v` or `v3`.
pub fn can_name(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    !(letters.chars().all(|c| c == 'v') || word == "tiny" || word == "miny")
}
