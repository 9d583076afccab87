//! A column of texts, each stored as what it adds to the start of the one before.
//!
//! The `parquet` crate's own writer makes four calls for each text. Here the shared starts are
//! found for a whole page, a word at a time, and the crate's encoder is given their lengths.

use anyhow::Result;
use arrow::array::{Array, StringArray};
use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::compression::Codec;
use parquet::data_type::Int32Type;
use parquet::encodings::encoding::{DeltaBitPackEncoder, Encoder};

use super::pages::{Pages, Presence};

const WORD: usize = size_of::<u128>();

pub(super) struct PrefixColumn {
    pub pages: Pages,
}

/// Zeros stand for what is past the end.
#[inline(always)]
fn word_at(bytes: &[u8], start: usize) -> u128 {
    match bytes.get(start..start + WORD) {
        Some(word) => u128::from_le_bytes(word.try_into().unwrap_or_default()),
        None => padded(&bytes[start..]),
    }
}

#[cold]
#[inline(never)]
fn padded(last_bytes: &[u8]) -> u128 {
    let mut word = [0; WORD];
    word[..last_bytes.len()].copy_from_slice(last_bytes);
    u128::from_le_bytes(word)
}

/// How many bytes from two places on are the same, up to `most`.
#[inline(always)]
fn shared_length(bytes: &[u8], first: usize, second: usize, most: usize) -> usize {
    let mut length = 0;
    while length < most {
        let difference = word_at(bytes, first + length) ^ word_at(bytes, second + length);
        if difference != 0 {
            return most.min(length + difference.trailing_zeros() as usize / 8);
        }
        length += WORD;
    }
    most
}

fn encoded(lengths: &[i32]) -> Result<Bytes> {
    let mut encoder = DeltaBitPackEncoder::<Int32Type>::new();
    encoder.put(lengths)?;
    Ok(encoder.flush_buffer()?)
}

impl PrefixColumn {
    pub fn new() -> PrefixColumn {
        PrefixColumn {
            pages: Pages::of_encoding(Encoding::DELTA_BYTE_ARRAY),
        }
    }

    /// Writes one page.
    pub fn write(&mut self, texts: &StringArray, codec: &mut dyn Codec) -> Result<()> {
        let bytes = texts.value_data();
        let nulls = texts.nulls();
        let mut presence = Presence::new();
        match nulls {
            Some(nulls) => nulls.iter().for_each(|is_valid| presence.mark(is_valid, 1)),
            None => presence.mark(true, texts.len()),
        }
        let mut shared_lengths = Vec::with_capacity(texts.len());
        let mut own_lengths = Vec::with_capacity(texts.len());
        let mut own_bytes = Vec::with_capacity(bytes.len() / 4);
        let mut last = 0..0;
        for (row, ends) in texts.value_offsets().windows(2).enumerate() {
            if nulls.is_some_and(|nulls| nulls.is_null(row)) {
                continue;
            }
            let text = ends[0] as usize..ends[1] as usize;
            let shared = shared_length(bytes, last.start, text.start, last.len().min(text.len()));
            let own = text.start + shared..text.end;
            shared_lengths.push(shared as i32);
            own_lengths.push(own.len() as i32);
            if own.len() <= WORD {
                // A copy of fixed length needs no call.
                let length = own_bytes.len() + own.len();
                own_bytes.extend_from_slice(&word_at(bytes, own.start).to_le_bytes());
                own_bytes.truncate(length);
            } else {
                own_bytes.extend_from_slice(&bytes[own]);
            }
            last = text;
        }
        let sections = [
            &encoded(&shared_lengths)?,
            &encoded(&own_lengths)?,
            &own_bytes[..],
        ];
        self.pages.push(presence, &sections, codec)
    }
}
