//! Reading the files that users write, however they were saved.

mod document;
#[cfg(feature = "cli")]
mod list;
#[cfg(feature = "cli")]
mod records;
mod text;
mod typesetting;

pub use document::{Document, Node, Section, check_sql_name, is_plain_word};
#[cfg(feature = "cli")]
pub use list::{List, ListRow, read_positions};
pub use text::{Source, refuse_bad_bytes};

/// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
const LIKELY_A_SLIP: f64 = 0.851;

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
        |candidate: &String| strsim::jaro_winkler(&candidate.to_lowercase(), &name.to_lowercase());
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest {
        Some(nearest) if likeness(nearest) >= LIKELY_A_SLIP => {
            format!("did you mean \"{nearest}\"?")
        }
        Some(_) => format!("choose from {}", known.join(", ")),
        None => "there are none".to_owned(),
    };
    Err(format!("unknown {what} {name:?}{within}; {hint}"))
}
