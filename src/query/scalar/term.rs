//! An expression whose columns have been found and whose types have been settled.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::{Aggregate, Arithmetic, Datum, Kind, NumberFunction, TextFunction};
use crate::query::calls::Calls;

/// A column of one step of one query. No two have the same number, not even two uses of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColumnId(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub kind: Kind,
    pub operation: Operation,
    pub operands: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Column(ColumnId),
    Constant(Datum<'static>),
    /// A value that cannot be cast is an error, or null if `or_null` is set.
    Cast {
        or_null: bool,
    },
    Arithmetic(Arithmetic),
    Number(NumberFunction),
    Text(TextFunction),
    Game(GameCall),
    /// `CONCAT`, which skips nulls.
    Concat,
    Compare(Comparison),
    /// `IS NOT DISTINCT FROM`.
    Same,
    /// Whether the first operand equals one of the others.
    In,
    And,
    Or,
    Not,
    /// A condition and its result, any number of times; then the result if none holds.
    Case,
    Coalesce,
    /// `GREATEST` or `LEAST`: the operand that stands in this order to the others.
    Extreme(Ordering),
    /// Its one operand is null on the rows that a `FILTER` leaves out.
    Aggregate(Aggregate),
    /// Its operands are the argument, the keys of the partition, and the keys of the order.
    Window(Window),
}

/// A function of games.
#[derive(Clone, Debug, PartialEq)]
pub struct GameCall {
    pub name: String,
    /// Whether its arguments come with their types.
    pub is_tagged: bool,
    pub calls: Calls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Comparison::Equal => order.is_eq(),
            Comparison::Unequal => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::AtMost => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SortOrder {
    pub descending: bool,
    pub nulls_first: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub function: WindowFunction,
    /// One for each key of its `ORDER BY`.
    pub order: Vec<SortOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowFunction {
    RowNumber,
    /// The value this many rows ahead.
    Ahead(i64),
    /// An aggregate of the partition's rows so far.
    Running(Aggregate),
    Whole(Aggregate),
}

impl Term {
    pub fn new(kind: Kind, operation: Operation, operands: impl Into<Vec<Term>>) -> Term {
        Term {
            kind,
            operation,
            operands: operands.into(),
        }
    }

    pub fn column(id: ColumnId, kind: Kind) -> Term {
        Term::new(kind, Operation::Column(id), [])
    }

    pub fn constant(datum: Datum<'static>, kind: Kind) -> Term {
        Term::new(kind, Operation::Constant(datum), [])
    }

    pub fn null() -> Term {
        Term::constant(Datum::Null, Kind::Null)
    }

    pub fn truth(flag: bool) -> Term {
        Term::constant(Datum::Bool(flag), Kind::Bool)
    }

    /// An integer with the narrowest type that a literal can have.
    pub fn integer(integer: i128) -> Term {
        let kind = match (i32::try_from(integer), i64::try_from(integer)) {
            (Ok(_), _) => Kind::INTEGER,
            (_, Ok(_)) => Kind::BIGINT,
            _ => Kind::HUGEINT,
        };
        Term::constant(Datum::Exact(integer), kind)
    }

    pub fn condition(operation: Operation, operands: impl Into<Vec<Term>>) -> Term {
        Term::new(Kind::Bool, operation, operands)
    }

    /// The two must have one type already.
    pub fn compared(comparison: Comparison, left: Term, right: Term) -> Term {
        Term::condition(Operation::Compare(comparison), [left, right])
    }

    pub fn negated(self) -> Term {
        Term::condition(Operation::Not, [self])
    }

    pub fn null_test(self) -> Term {
        Term::condition(Operation::Same, [self, Term::null()])
    }

    /// This where the condition holds, and null elsewhere.
    pub fn only_where(self, condition: Term) -> Term {
        Term::new(self.kind, Operation::Case, [condition, self, Term::null()])
    }

    /// The term in the type that an operation wants. One integer is as good as another, since all
    /// are computed alike.
    pub fn cast(self, kind: Kind) -> Term {
        if self.kind == kind || self.kind.is_integer() && kind.is_integer() {
            return self;
        }
        let is_constant = self.as_constant().is_some();
        let cast = Term::new(kind, Operation::Cast { or_null: false }, [self]);
        // A constant that cannot be cast is an error only if some row needs it.
        if is_constant && let Ok(constant) = cast.folded() {
            return constant;
        }
        cast
    }

    pub fn as_column(&self) -> Option<ColumnId> {
        match self.operation {
            Operation::Column(id) => Some(id),
            _ => None,
        }
    }

    pub fn as_constant(&self) -> Option<&Datum<'static>> {
        match &self.operation {
            Operation::Constant(datum) => Some(datum),
            _ => None,
        }
    }

    /// The value of a constant that is an integer.
    pub fn as_integer(&self) -> Option<i128> {
        let exact = self.as_constant()?.as_exact();
        exact.filter(|_| self.kind.is_integer())
    }

    /// Visits the term and all that is in it, outermost first.
    pub fn each_part<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        visit(self);
        self.operands
            .iter()
            .for_each(|operand| operand.each_part(visit));
    }

    pub fn has(&self, test: impl Fn(&Operation) -> bool) -> bool {
        let mut found = false;
        self.each_part(&mut |part| found |= test(&part.operation));
        found
    }

    pub fn has_aggregate(&self) -> bool {
        self.has(|operation| matches!(operation, Operation::Aggregate(_)))
    }

    pub fn has_window(&self) -> bool {
        self.has(|operation| matches!(operation, Operation::Window(_)))
    }

    /// Whether it has a cast or a division that some value could make an error of.
    pub fn can_fail(&self) -> bool {
        let is_risky = match &self.operation {
            Operation::Game(call) => ["game number", "game text"].contains(&&*call.name),
            Operation::Cast { or_null } => {
                !or_null && (self.operands[0].kind == Kind::Text || self.kind.is_exact())
            }
            Operation::Arithmetic(Arithmetic::Quotient | Arithmetic::Remainder) => {
                self.operands[1].as_constant().is_none()
            }
            _ => false,
        };
        is_risky || self.operands.iter().any(Term::can_fail)
    }

    pub fn columns(&self) -> BTreeSet<ColumnId> {
        let mut columns = BTreeSet::new();
        self.each_part(&mut |part| columns.extend(part.as_column()));
        columns
    }

    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Term::size).sum::<usize>()
    }

    /// The conditions that `AND` joins in this one.
    pub fn into_conjuncts(self) -> Vec<Term> {
        if self.operation != Operation::And {
            return vec![self];
        }
        Vec::from_iter(self.operands.into_iter().flat_map(Term::into_conjuncts))
    }
}
