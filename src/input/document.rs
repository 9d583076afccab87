//! TOML whose every value knows its line.

use anyhow::{Error, Result, anyhow, bail};
use toml::de::{DeTable, DeValue};
use toml::{Spanned, Table};

use super::text::line_at;
use super::{Source, find_named, typesetting};
use crate::settings::Setting;

const LONGEST_NAME: usize = 64;

/// Whether it is a letter, and then only letters, digits and underscores.
pub fn is_plain_word(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Refuses a name that SQL could not use as it is. `what` is the kind of thing that it names.
pub fn check_sql_name(name: &str, what: &str) -> Result<(), String> {
    let is_well_formed = name.len() <= LONGEST_NAME && is_plain_word(name);
    let rest = LONGEST_NAME - 1;
    is_well_formed.then_some(()).ok_or_else(|| {
        format!("the {what} name {name:?} must be a letter, then up to {rest} letters, digits and underscores")
    })
}

/// A file that is valid TOML.
pub struct Document {
    source: Source,
    /// A generated document has no lines worth naming.
    generated: bool,
}

impl Document {
    /// Checks the syntax.
    pub fn new(mut source: Source) -> Result<Document> {
        source.text = typesetting::undo(&source)?;
        if let Err(error) = DeTable::parse(&source.text) {
            let place = error.span().map_or(0, |span| span.start);
            let number = line_at(&source.text, place);
            let line = source.text.split('\n').nth(number - 1).unwrap_or_default();
            let earlier = source.text.get(..place).unwrap_or_default();
            let character = 1 + earlier.chars().rev().take_while(|&c| c != '\n').count();
            bail!(
                "{}:{number}: this is not valid TOML at character {character}: {}\n  {line:.120}",
                source.name,
                error.message().trim()
            );
        }
        Ok(Document {
            source,
            generated: false,
        })
    }

    pub fn generated(name: &str, table: &Table) -> Result<Document> {
        Ok(Document {
            source: Source {
                name: name.to_owned(),
                text: toml::to_string(table)?,
            },
            generated: true,
        })
    }

    pub fn to_table(&self) -> Result<Table> {
        self.source.text.parse().map_err(|error: toml::de::Error| {
            self.error(error.span().map_or(0, |span| span.start), error.message())
        })
    }

    pub fn root(&self) -> Result<Node<'_>> {
        let table = DeTable::parse(&self.source.text)?.into_inner();
        Ok(Node {
            document: self,
            key: "the file".to_owned(),
            place: 0,
            value: DeValue::Table(table),
        })
    }

    fn location(&self, place: usize) -> String {
        if self.generated {
            self.source.name.clone()
        } else {
            format!("{}:{}", self.source.name, line_at(&self.source.text, place))
        }
    }

    fn error(&self, place: usize, cause: impl std::fmt::Display) -> Error {
        anyhow!("{}: {cause}", self.location(place))
    }
}

/// A value, with its key and its place.
#[derive(Clone)]
pub struct Node<'a> {
    document: &'a Document,
    pub key: String,
    place: usize,
    value: DeValue<'a>,
}

impl<'a> Node<'a> {
    /// `file:line`.
    pub fn location(&self) -> String {
        self.document.location(self.place)
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.document.error(self.place, cause)
    }

    /// Reports a failure as an error at this value.
    pub fn blame<T>(&self, result: Result<T, String>) -> Result<T> {
        result.map_err(|cause| self.error(cause))
    }

    pub fn must_be(&self, wanted: &str) -> Error {
        self.error(format!("\"{}\" must be {wanted}", self.key))
    }

    fn child(&self, key: &str, place: usize, value: &Spanned<DeValue<'a>>) -> Node<'a> {
        Node {
            document: self.document,
            key: key.to_owned(),
            place,
            value: value.get_ref().clone(),
        }
    }

    pub fn text(&self) -> Result<&str> {
        let text = self.value.as_str();
        text.ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn as_integer(&self) -> Option<i64> {
        let integer = self.value.as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok()
    }

    pub fn items(&self) -> Result<Vec<Node<'a>>> {
        let Some(items) = self.value.as_array() else {
            return Err(self.must_be("a list in square brackets"));
        };
        let child = |item: &Spanned<DeValue<'a>>| self.child(&self.key, item.span().start, item);
        Ok(items.iter().map(child).collect())
    }

    /// For a key whose list of one may be written without its brackets.
    pub fn items_or_itself(&self) -> Vec<Node<'a>> {
        self.items().unwrap_or_else(|_| vec![self.clone()])
    }

    /// The entries of a table, in the order written.
    pub fn entries(&self) -> Result<Vec<Node<'a>>> {
        let Some(table) = self.value.as_table() else {
            return Err(self.must_be("a table of keys and values"));
        };
        let mut entries = Vec::new();
        for (key, value) in table.iter() {
            entries.push(self.child(key.get_ref(), key.span().start, value));
        }
        Ok(entries)
    }

    /// A table whose keys are still to be checked; `within` names it in messages, as in ` in table
    /// "rows"`.
    pub fn section(&self, within: &str) -> Result<Section<'a>> {
        Ok(Section {
            entries: self.entries()?,
            node: self.clone(),
            within: within.to_owned(),
        })
    }

    pub fn as_setting(&self) -> Option<Setting> {
        Some(match &self.value {
            DeValue::Boolean(flag) => Setting::Flag(*flag),
            DeValue::String(text) => Setting::Text(text.to_string()),
            DeValue::Array(_) => {
                let items = self.items().ok()?;
                Setting::Numbers(items.iter().map(Node::as_integer).collect::<Option<_>>()?)
            }
            _ => Setting::Number(self.as_integer()?),
        })
    }

    pub fn as_float(&self) -> Option<f64> {
        self.value.as_float()?.as_str().parse().ok()
    }

    /// The key of a table, a column or a switch, which SQL must be able to use as it is.
    pub fn sql_name(&self, what: &str) -> Result<&str> {
        self.blame(check_sql_name(&self.key, what))?;
        Ok(&self.key)
    }

    /// The item that this text names.
    pub fn choose<T>(&self, items: impl IntoIterator<Item = (impl AsRef<str>, T)>) -> Result<T> {
        let name = self.text()?.trim().to_lowercase();
        self.blame(find_named(items, &name, &self.key, ""))
    }
}

pub struct Section<'a> {
    pub node: Node<'a>,
    pub entries: Vec<Node<'a>>,
    pub within: String,
}

impl<'a> Section<'a> {
    /// Refuses any key that is not listed.
    pub fn allowing(self, keys: &[&str]) -> Result<Self> {
        for entry in &self.entries {
            let known = keys.iter().map(|key| (key, ()));
            entry.blame(find_named(known, &entry.key, "key", &self.within))?;
        }
        Ok(self)
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn require(&self, key: &str) -> Result<&Node<'a>> {
        let missing = || format!("the key \"{key}\" is missing{}", self.within);
        self.get(key).ok_or_else(|| self.node.error(missing()))
    }

    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.get(key)
            .map(|node| Ok(node.text()?.trim().to_owned()))
            .transpose()
    }
}
