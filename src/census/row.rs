//! The columns of a census, each declared once: as a field of a struct, under its meaning.

use std::sync::Arc;

use crate::game::{Outcome, Relation};
use crate::store::{Field, Holds, Rows, Type};

/// What fills one column of a row, or several.
pub trait Columnar {
    /// A struct of several takes no notice of the name and the meaning.
    fn fields(name: &'static str, meaning: &'static str) -> Vec<Field>;

    fn append_to(&self, rows: &mut Rows<'_>);
}

/// Declares a struct whose fields are columns. A field's comment is its column's meaning.
macro_rules! row {
    ($(#[$attribute:meta])* $visibility:vis struct $row:ident {
        $($(#[doc = $line:literal])* $field_visibility:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$attribute])*
        $visibility struct $row {
            $($(#[doc = $line])* $field_visibility $field: $kind,)*
        }

        impl $crate::census::row::Columnar for $row {
            fn fields(_: &'static str, _: &'static str) -> Vec<$crate::store::Field> {
                [$(<$kind>::fields(stringify!($field), concat!($($line),*).trim_start())),*].concat()
            }

            fn append_to(&self, rows: &mut $crate::store::Rows<'_>) {
                $(self.$field.append_to(rows);)*
            }
        }
    };
}
pub(super) use row;

/// The text of a value, as a table has it.
pub struct GameText(pub Arc<str>);

/// A count of any size, in decimal digits.
pub struct Digits(pub String);

macro_rules! one_cell {
    ($type:ty, $kind:ident, $holds:ident, |$cell:ident| $scalar:expr) => {
        impl Columnar for $type {
            fn fields(name: &'static str, meaning: &'static str) -> Vec<Field> {
                vec![Field::new(name, meaning, Type::$kind).holding(Holds::$holds)]
            }

            fn append_to(&self, rows: &mut Rows<'_>) {
                let $cell = self;
                rows.append(Some($scalar));
            }
        }
    };
}

one_cell!(bool, Bool, Plain, |flag| *flag);
one_cell!(i64, Integer, Plain, |integer| *integer);
one_cell!(u32, Integer, Plain, |count| i64::from(*count));
one_cell!(usize, Integer, Plain, |count| *count as i64);
one_cell!(f64, Double, Plain, |double| *double);
one_cell!(&'static str, Text, Plain, |word| *word);
one_cell!(String, Text, Plain, |text| text.as_str());
one_cell!(Outcome, Text, Plain, |outcome| outcome.letter());
one_cell!(Relation, Text, Plain, |relation| relation.symbol());
one_cell!(Digits, Text, Digits, |count| count.0.as_str());
one_cell!(GameText, Text, Values, |game| &*game.0);

/// For one column only.
impl<T: Columnar> Columnar for Option<T> {
    fn fields(name: &'static str, meaning: &'static str) -> Vec<Field> {
        T::fields(name, meaning)
    }

    fn append_to(&self, rows: &mut Rows<'_>) {
        match self {
            Some(cell) => cell.append_to(rows),
            None => rows.append_null(),
        }
    }
}

pub fn fields_of<Row: Columnar>() -> Vec<Field> {
    Row::fields("", "")
}
