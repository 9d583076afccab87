//! One column of a batch as it grows.
//!
//! Arrow's own builders test for nulls at every value, which costs as much here as solving a row
//! does.

use std::sync::Arc;

use anyhow::Result;
use arrow::array::{
    ArrayRef, BooleanArray, DictionaryArray, Float64Array, Int64Array, StringArray, UInt32Array,
};
use arrow::buffer::{NullBuffer, OffsetBuffer};

use super::column::{Data, Repeat};
use super::{SharedCell, Type};

/// Only the list for the column's type is used.
pub struct Builder {
    kind: Type,
    flags: Vec<bool>,
    integers: Vec<i64>,
    doubles: Vec<f64>,
    text: Vec<u8>,
    text_ends: Vec<i32>,
    /// If the texts are shared: the text of each row, and for some addresses the text last seen
    /// there.
    keys: Vec<u32>,
    stored: Vec<u32>,
    shared_bytes: usize,
    nulls: Vec<usize>,
    runs: Vec<Repeat>,
}

/// A Rust type that fills a column.
pub trait Scalar: Default {
    fn push(self, builder: &mut Builder);
}

impl Scalar for bool {
    #[inline]
    fn push(self, builder: &mut Builder) {
        builder.flags.push(self);
    }
}

impl Scalar for i64 {
    #[inline]
    fn push(self, builder: &mut Builder) {
        builder.integers.push(self);
    }
}

impl Scalar for f64 {
    #[inline]
    fn push(self, builder: &mut Builder) {
        builder.doubles.push(self);
    }
}

impl Scalar for &str {
    #[inline]
    fn push(self, builder: &mut Builder) {
        match self.as_bytes() {
            &[letter] => builder.text.push(letter),
            bytes => builder.text.extend_from_slice(bytes),
        }
        // `take` refuses a column whose text has outgrown these offsets.
        builder.text_ends.push(builder.text.len() as i32);
    }
}

/// Allocations are 16 bytes apart and letters are 1, so both the low bits and some higher ones must
/// count.
#[inline]
fn scrambled(address: usize) -> usize {
    address ^ address >> 4 ^ address >> 15
}

/// The content of a list, which is left with room for as much again.
fn drain<T>(list: &mut Vec<T>) -> Vec<T> {
    let room = list.len() + list.len() / 8;
    std::mem::replace(list, Vec::with_capacity(room))
}

impl Builder {
    pub(super) fn new(kind: Type) -> Builder {
        Builder {
            kind,
            flags: vec![],
            integers: vec![],
            doubles: vec![],
            text: vec![],
            text_ends: vec![0],
            keys: vec![],
            stored: vec![],
            shared_bytes: 0,
            nulls: vec![],
            runs: vec![],
        }
    }

    fn len(&self) -> usize {
        self.flags.len() + self.integers.len() + self.doubles.len() + self.text_ends.len() - 1
    }

    /// A shared text counts once for each row, so that where a batch ends does not depend on
    /// addresses.
    pub(super) fn text_bytes(&self) -> usize {
        self.text.len().max(self.shared_bytes)
    }

    #[inline]
    pub(super) fn append<T: Scalar>(&mut self, value: Option<T>) {
        if value.is_none() {
            self.nulls.push(self.len());
        }
        value.unwrap_or_default().push(self);
    }

    /// A column takes all its cells in this way, or none.
    #[inline(always)]
    pub(super) fn append_shared(&mut self, cell: &SharedCell) {
        let text: &str = match cell {
            SharedCell::Word(text) => text,
            SharedCell::Text(text) => text,
            SharedCell::Game(text) => text,
            &SharedCell::Bool(flag) => return flag.push(self),
            &SharedCell::Integer(integer) => return integer.push(self),
            &SharedCell::Double(double) => return double.push(self),
            SharedCell::Null if self.kind != Type::Text => return self.append_null(),
            SharedCell::Null => {
                self.nulls.push(self.keys.len());
                ""
            }
        };
        self.append_shared_text(text);
    }

    /// Appends a text that many rows take from the same place. The writer then hashes it once, not
    /// for each row.
    #[inline]
    pub(super) fn append_shared_text(&mut self, text: &str) {
        const SLOTS: usize = 1 << 11;
        if self.stored.is_empty() {
            self.stored.resize(SLOTS, 0);
        }
        // The address is only a hint: the bytes decide.
        let slot = scrambled(text.as_ptr().addr()) % SLOTS;
        let ends = self
            .text_ends
            .get(self.stored[slot] as usize..)
            .and_then(<[i32]>::first_chunk);
        let known = ends.and_then(|&[start, end]| self.text.get(start as usize..end as usize));
        // Most texts are a few letters, for which a call to `memcmp` costs more than the
        // comparison.
        if !known.is_some_and(|known| {
            known.len() == text.len() && text.bytes().zip(known).all(|(a, &b)| a == b)
        }) {
            self.stored[slot] = self.len() as u32;
            text.push(self);
        }
        self.keys.push(self.stored[slot]);
        self.shared_bytes += text.len();
    }

    pub(super) fn append_integers(&mut self, integers: &[i64]) {
        self.integers.extend_from_slice(integers);
    }

    pub(super) fn append_texts(&mut self, texts: &str, length: usize) {
        let start = self.text.len();
        self.text.extend_from_slice(texts.as_bytes());
        let ends = (1..texts.len() / length + 1).map(|count| (start + count * length) as i32);
        self.text_ends.extend(ends);
    }

    pub(super) fn append_null(&mut self) {
        match self.kind {
            Type::Bool => self.append::<bool>(None),
            Type::Integer => self.append::<i64>(None),
            Type::Double => self.append::<f64>(None),
            Type::Text => self.append::<&str>(None),
        }
    }

    #[inline(always)]
    pub(super) fn repeat_integer(&mut self, integer: i64, times: usize) {
        match self.runs.last_mut() {
            Some(Repeat {
                cell: SharedCell::Integer(last),
                length,
                ..
            }) if *last == integer => *length += times,
            _ => self.repeat(&SharedCell::Integer(integer), times),
        }
    }

    /// A column takes all its cells in this way, or none.
    pub(super) fn repeat(&mut self, cell: &SharedCell, times: usize) {
        match self.runs.last_mut() {
            Some(last) if last.cell == *cell => last.length += times,
            _ if times == 0 => {}
            last => {
                let run = Repeat {
                    cell: cell.clone(),
                    start: last.map_or(0, |last| last.start + last.length),
                    length: times,
                };
                self.runs.push(run);
            }
        }
    }

    /// The cells so far.
    pub(super) fn take(&mut self) -> Result<Data<'static>> {
        match self.runs.is_empty() {
            true => self.take_array().map(Data::Array),
            false => Ok(Data::Runs(std::mem::take(&mut self.runs))),
        }
    }

    fn take_array(&mut self) -> Result<ArrayRef> {
        let nulls = (!self.nulls.is_empty()).then(|| {
            let mut valid = vec![true; self.len().max(self.keys.len())];
            self.nulls.drain(..).for_each(|row| valid[row] = false);
            NullBuffer::from(valid)
        });
        Ok(match self.kind {
            Type::Bool => Arc::new(BooleanArray::new(drain(&mut self.flags).into(), nulls)),
            Type::Integer => Arc::new(Int64Array::new(drain(&mut self.integers).into(), nulls)),
            Type::Double => Arc::new(Float64Array::new(drain(&mut self.doubles).into(), nulls)),
            Type::Text => {
                anyhow::ensure!(
                    i32::try_from(self.text.len()).is_ok(),
                    "a batch of rows holds more text than the limit of 2 GiB"
                );
                let ends = OffsetBuffer::new(drain(&mut self.text_ends).into());
                self.text_ends.push(0);
                self.shared_bytes = 0;
                let bytes = drain(&mut self.text).into();
                if self.keys.is_empty() {
                    Arc::new(StringArray::try_new(ends, bytes, nulls)?)
                } else {
                    let texts = Arc::new(StringArray::try_new(ends, bytes, None)?);
                    let keys = UInt32Array::new(drain(&mut self.keys).into(), nulls);
                    Arc::new(DictionaryArray::try_new(keys, texts)?)
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use arrow::array::AsArray;
    use arrow::datatypes::UInt32Type;

    use super::*;

    #[test]
    fn a_shared_text_is_read_by_its_bytes_when_its_address_is_reused() {
        let mut builder = Builder::new(Type::Text);
        let mut buffer = String::new();
        let mut random = fastrand::Rng::with_seed(1);
        for _batch in 0..3 {
            let texts: Vec<&str> = (0..200)
                .map(|_| ["", "a", "b", "ab", "ba"][random.usize(..5)])
                .collect();
            for text in &texts {
                buffer.replace_range(.., text);
                builder.append_shared_text(&buffer);
            }
            assert_eq!(builder.text_bytes(), texts.concat().len());
            let array = builder.take_array().unwrap();
            let shared = array.as_dictionary::<UInt32Type>();
            let read = |&key: &u32| shared.values().as_string::<i32>().value(key as usize);
            assert_eq!(
                shared.keys().values().iter().map(read).collect::<Vec<_>>(),
                texts
            );
        }
    }
}
