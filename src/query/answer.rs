//! The result of a query.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::store::{Cell, Type};

type RowReader = Box<dyn Iterator<Item = Vec<Cell>>>;

/// Named, typed columns, and rows that are turned into cells only when read.
pub struct Answer {
    pub columns: Vec<(String, Type)>,
    /// What a reader should know before trusting the rows.
    pub warnings: Vec<String>,
    /// Whether its doubles come from arithmetic that rounds. Those of a table are exact.
    pub(super) may_be_rounded: bool,
    len: usize,
    read: Box<dyn Fn() -> RowReader>,
}

impl Answer {
    pub(super) fn new(
        columns: Vec<(String, Type)>,
        len: usize,
        read: impl Fn() -> RowReader + 'static,
    ) -> Answer {
        Answer {
            columns,
            warnings: Vec::new(),
            may_be_rounded: false,
            len,
            read: Box::new(read),
        }
    }

    pub fn from_rows(columns: Vec<(String, Type)>, rows: Vec<Vec<Cell>>) -> Answer {
        let rows: Rc<[Vec<Cell>]> = rows.into();
        Answer::new(columns, rows.len(), move || {
            let rows = rows.clone();
            Box::new((0..rows.len()).map(move |row| rows[row].clone()))
        })
    }

    /// A table of text, for display.
    pub fn of_text<const N: usize>(
        names: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Answer {
        let columns = names.map(|name| (name.to_owned(), Type::Text));
        let rows = rows.into_iter().map(|row| row.map(Cell::Text).into());
        Answer::from_rows(columns.into(), rows.collect())
    }

    /// How one of its cells is printed.
    pub fn text(&self, cell: &Cell) -> String {
        match self.may_be_rounded {
            true => cell.to_string(),
            false => cell.exact_text(),
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> + use<> {
        (self.read)()
    }

    /// The same rows, ordered by the first column, then the second, and so on.
    pub(super) fn sorted(self) -> Answer {
        let order = |(a, b): (&Cell, &Cell)| match (a, b) {
            (Cell::Integer(a), Cell::Integer(b)) => a.cmp(b),
            (Cell::Double(a), Cell::Double(b)) => a.total_cmp(b),
            _ => (*a == Cell::Null, a.to_string()).cmp(&(*b == Cell::Null, b.to_string())),
        };
        let mut rows: Vec<Vec<Cell>> = self.rows().collect();
        rows.sort_by(|a, b| {
            let mut by_column = a.iter().zip(b).map(order);
            by_column.find(|it| it.is_ne()).unwrap_or(Ordering::Equal)
        });
        Answer {
            warnings: self.warnings,
            may_be_rounded: self.may_be_rounded,
            ..Answer::from_rows(self.columns, rows)
        }
    }
}
