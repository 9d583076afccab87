//! Which positions the rows of a table speak for.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Serialize, Deserialize)]
pub struct Coverage {
    /// Whether the rows and their images leave out no position of the table's sizes.
    pub is_complete: bool,
    /// The kind of position that it has, in words, if the game has others too.
    pub among: Option<String>,
    /// Absent if each row stands for itself alone.
    pub images: Option<Images>,
}

/// How to find the rows that a table leaves out, from those that stand for them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Images {
    pub of: ImagesOf,
    /// One for each column that can be mirrored. It applies where a pair is exchanged, or a region's
    /// game is negated.
    pub mirrors: Vec<Mirror>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ImagesOf {
    /// A pair stands for both its orders.
    Pairs,
    /// A region stands for its turns and reflections.
    Regions(Vec<TurnGroup>),
}

/// The symmetries of the rows that have these cells.
#[derive(Clone, Serialize, Deserialize)]
pub struct TurnGroup {
    pub variant: Map<String, Value>,
    /// The first is the identity.
    pub turns: Vec<Turn>,
}

/// A turn or a reflection: the reversals, and then the transposition.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub reverses_columns: bool,
    pub reverses_rows: bool,
    pub transposes: bool,
    pub negates: bool,
}

/// An image's cell in `column` is its row's cell in `from`, after a change.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mirror {
    pub column: String,
    pub from: String,
    pub change: Change,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Same,
    /// The negative of a game or of a number.
    Negative,
    /// The outcome of the negative: `L` and `R` change places, and so do two letters.
    Winner,
    /// `<` and `>` change places.
    Relation,
}

impl Mirror {
    pub fn new(column: &str, from: &str, change: Change) -> Mirror {
        Mirror {
            column: column.to_owned(),
            from: from.to_owned(),
            change,
        }
    }

    pub fn same(column: &str) -> Mirror {
        Mirror::new(column, column, Change::Same)
    }

    pub fn is_same(&self) -> bool {
        self.change == Change::Same && self.from == self.column
    }
}

impl Images {
    pub fn mirror(&self, column: &str) -> Option<&Mirror> {
        self.mirrors.iter().find(|mirror| mirror.column == column)
    }

    /// Whether an image always has the cell that its row has.
    pub fn keeps(&self, column: &str) -> bool {
        let is_of_the_shape = ["position", "height", "width"].contains(&column);
        !is_of_the_shape && self.mirror(column).is_some_and(Mirror::is_same)
    }
}
