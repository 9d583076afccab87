//! Text files in the encodings that editors and spreadsheets save.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const LARGEST_FILE: u64 = 1 << 30;

/// A text with `\n` line ends, and the name by which messages call it.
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
        let mut bytes = Vec::new();
        reader
            .take(LARGEST_FILE + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() as u64 <= LARGEST_FILE,
            "{name}: the file is larger than the limit of 1 GiB"
        );
        let (text, ..) = encoding_without_a_mark(&bytes).decode(&bytes);
        let text = text
            .trim_end_matches('\u{1a}')
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .replace(['\u{feff}', '\u{200b}'], "");
        if let Some(place) = text.find('\0') {
            bail!(
                "{name}:{}: the file holds a zero byte, so it is not text; save a workbook as CSV",
                line_at(&text, place)
            );
        }
        Ok(Source {
            name: name.to_owned(),
            text,
        })
    }
}

/// UTF-16 with no mark shows as zeros in every other byte. What is neither that nor UTF-8 is taken
/// as Windows-1252.
fn encoding_without_a_mark(bytes: &[u8]) -> &'static Encoding {
    let zeros = |first: usize| {
        bytes
            .iter()
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even && 8 * odd > bytes.len() => UTF_16LE,
        (even, odd) if even > odd && 8 * even > bytes.len() => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// The number, from 1, of the line that holds a byte.
pub(super) fn line_at(text: &str, place: usize) -> usize {
    1 + text.as_bytes()[..place.min(text.len())]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count()
}
