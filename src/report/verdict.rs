//! How a claim stands to its source.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Reproduced,
    Corrected,
    Unstated,
    Answered,
    Published,
    Matched,
    Further,
}

impl Verdict {
    /// Each verdict with its name and meaning.
    pub const ALL: [(Verdict, &'static str, &'static str); 7] = [
        (
            Verdict::Reproduced,
            "reproduced",
            "The printed figure comes out.",
        ),
        (
            Verdict::Corrected,
            "corrected",
            "The source's stated method gives something else. Both figures and a witness are shown.",
        ),
        (
            Verdict::Unstated,
            "unstated",
            "The source does not give its population, so the law is run on a complete one.",
        ),
        (
            Verdict::Answered,
            "answered",
            "The source leaves the question open.",
        ),
        (
            Verdict::Published,
            "published",
            "A figure from a paper, a book or the OEIS comes out.",
        ),
        (
            Verdict::Matched,
            "matched",
            "A figure that another program gives comes out.",
        ),
        (
            Verdict::Further,
            "further",
            "A figure that the source does not print.",
        ),
    ];

    pub fn name(self) -> &'static str {
        Verdict::ALL[self as usize].1
    }
}
