//! Text files: UTF-8, or UTF-16 with a byte-order mark, and perhaps compressed by gzip.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;

const HOW_TO_SAVE: &str = "save it as UTF-8, or from a spreadsheet as CSV UTF-8";
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
const LARGEST_FILE: u64 = 1 << 30;

/// A text with `\n` line ends, and the name by which messages call it. Whoever uses a piece of it
/// first calls [`refuse_bad_bytes`].
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Source> {
        let file =
            std::fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        Source::from_reader(&path.display().to_string(), file)
    }

    pub fn from_reader(name: &str, reader: impl Read) -> Result<Source> {
        let mut bytes = bytes_of(name, reader)?;
        if bytes.starts_with(&GZIP_MARK) {
            bytes = bytes_of(name, MultiGzDecoder::new(&bytes[..]))?;
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let text = text
            .trim_end_matches('\u{1a}')
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(['\u{feff}', '\u{200b}'], "");
        if let Some(place) = text.find('\0') {
            bail!(
                "{name}:{}: the file holds a zero byte, so it is not UTF-8 text; {HOW_TO_SAVE}",
                line_at(&text, place)
            );
        }
        Ok(Source {
            name: name.to_owned(),
            text,
        })
    }
}

fn bytes_of(name: &str, reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= LARGEST_FILE,
        "{name}: the file is larger than the limit of 1 GiB"
    );
    Ok(bytes)
}

/// Fails if this piece of a [`Source`] had a byte that could not be decoded.
pub fn refuse_bad_bytes(piece: &str) -> Result<()> {
    ensure!(
        !piece.contains(char::REPLACEMENT_CHARACTER),
        "the file has a byte here that is not UTF-8; {HOW_TO_SAVE}"
    );
    Ok(())
}

/// The number, from 1, of the line that holds a byte.
pub(super) fn line_at(text: &str, place: usize) -> usize {
    let before = text.bytes().take(place);
    1 + before.filter(|&byte| byte == b'\n').count()
}
