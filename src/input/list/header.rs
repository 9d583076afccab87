//! The line that names a list's columns.

use anyhow::{Result, ensure};

use super::cells::{SEPARATORS, starts_like_comment, unquoted};
use crate::input::records::CsvRecords;

pub struct Header {
    /// Counted from 0.
    pub line: usize,
    pub separator: char,
    pub names: Vec<String>,
    /// The place of `position` among the names.
    pub column: usize,
}

impl Header {
    pub fn of(index: usize, line: &str) -> Option<Header> {
        let line = Some(line).filter(|line| line.to_lowercase().contains("position"))?;
        SEPARATORS.into_iter().find_map(|separator| {
            let fields = CsvRecords::new(line, separator).at(0).ok()?.fields;
            let mut names = Vec::from_iter(fields.iter().map(|name| unquoted(name).to_owned()));
            while names.pop_if(|name| name.is_empty()).is_some() {}
            let column = names.iter().position(|name| is_position(name))?;
            // A lone # may head a column of row numbers.
            (names[0] == "#" || !starts_like_comment(&names[0])).then_some(Header {
                line: index,
                separator,
                names,
                column,
            })
        })
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            self.names.iter().filter(|name| is_position(name)).count() == 1,
            "two columns are called \"position\""
        );
        Ok(())
    }
}

fn is_position(name: &str) -> bool {
    name.eq_ignore_ascii_case("position")
}
