//! Reading the files that users write, however they were saved.

mod document;
mod list;
mod records;
mod text;

pub use document::{Document, Node, Section};
pub use list::{List, ListRow, read_list};
pub use text::Source;

/// The item called `name`, or a message that offers the nearest name or lists them all.
///
/// `what` and `within` say what was sought, as in `unknown key "coin" in table "rows"`.
pub fn find_named<T>(
    items: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    name: &str,
    what: &str,
    within: &str,
) -> Result<T, String> {
    let mut known = Vec::new();
    for (candidate, item) in items {
        if candidate.as_ref() == name {
            return Ok(item);
        }
        known.push(candidate.as_ref().to_owned());
    }
    let likeness =
        |candidate: &&String| (strsim::jaro_winkler(&candidate.to_lowercase(), &name.to_lowercase()) * 1000.0) as u32;
    let hint = match known.iter().max_by_key(likeness) {
        Some(nearest) if likeness(&nearest) > 850 => format!("did you mean \"{nearest}\"?"),
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".to_owned(),
    };
    Err(format!("unknown {what} {name:?}{within}; {hint}"))
}
