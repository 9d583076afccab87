//! The columns that a table starts with: the variant's keys, and then perhaps a position.

use crate::census::Job;
use crate::populations::Label;
use crate::settings::{Accepts, Setting};
use crate::solve::Block;
use crate::store::{Field, Rows, SharedCell, Type};

pub fn variant_fields(job: &Job) -> Vec<Field> {
    let fields = job.game().variant.iter().map(|(key, _)| {
        let kind = match key.accepts {
            Accepts::Flag(_) => Type::Bool,
            Accepts::Number { .. } => Type::Integer,
            Accepts::Numbers | Accepts::Choice(_) | Accepts::Text(_) => Type::Text,
        };
        Field::new(key.name.clone(), key.meaning.clone(), kind)
    });
    fields.collect()
}

pub fn variant_cells(job: &Job) -> Vec<SharedCell> {
    let cells = job.game().variant.iter().map(|(_, setting)| match setting {
        None => SharedCell::Null,
        Some(&Setting::Flag(flag)) => SharedCell::Bool(flag),
        Some(&Setting::Number(number)) => SharedCell::Integer(number),
        Some(other) => SharedCell::Text(other.to_string().into()),
    });
    cells.collect()
}

/// The variant's keys, and the columns that [`append_label`] fills.
pub fn position_fields(job: &Job) -> Vec<Field> {
    let mut fields = variant_fields(job);
    fields.extend([
        Field::new(
            "size",
            "Coins, squares, cells, edges or counters; for a value, its birthday.",
            Type::Integer,
        ),
        Field::new(
            "ordinal",
            "Place within its size and variant, from 0, in dictionary order. \
             Null for a listed position.",
            Type::Integer,
        ),
        Field::new("position", "The position, as text.", Type::Text)
            .holding(job.population.holds()),
    ]);
    fields.extend(job.population.fields());
    fields
}

/// Starts a row, under the variant keys that its position fixes.
#[inline(always)]
pub fn append_label(rows: &mut Rows<'_>, label: &Label<'_>) {
    for &(key, length) in label.dimensions {
        rows.set_constant(key, length.map_or(SharedCell::Null, SharedCell::Integer));
    }
    rows.append_steady(label.size, 1);
    rows.append(label.ordinal);
    rows.append(Some(label.text));
    for &number in label.numbers {
        rows.append(Some(number));
    }
}

/// Starts all the rows of a block.
pub fn append_labels(rows: &mut Rows<'_>, size: u32, block: &Block<'_>) {
    rows.append_steady(size.into(), block.ordinals.len());
    rows.append_integers(block.ordinals);
    rows.append_texts(block.texts, block.text_length);
}
