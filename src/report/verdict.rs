//! How a claim stands to its source.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClaimsVerdict {
    Reproduced,
    Corrected,
    Unstated,
    Answered,
    Published,
    Matched,
    Further,
}

impl ClaimsVerdict {
    /// Each verdict with its name and meaning.
    pub const ALL: [(ClaimsVerdict, &'static str, &'static str); 7] = [
        (
            ClaimsVerdict::Reproduced,
            "reproduced",
            "The printed figure comes out.",
        ),
        (
            ClaimsVerdict::Corrected,
            "corrected",
            "The source's stated method gives something else. Both figures and a witness are shown.",
        ),
        (
            ClaimsVerdict::Unstated,
            "unstated",
            "The source does not give its population, so the law is run on a complete one.",
        ),
        (
            ClaimsVerdict::Answered,
            "answered",
            "The source leaves the question open.",
        ),
        (
            ClaimsVerdict::Published,
            "published",
            "A figure from a paper, a book or the OEIS comes out.",
        ),
        (
            ClaimsVerdict::Matched,
            "matched",
            "A figure that another program gives comes out.",
        ),
        (
            ClaimsVerdict::Further,
            "further",
            "A figure that the source does not print.",
        ),
    ];

    pub fn name(self) -> &'static str {
        ClaimsVerdict::ALL[self as usize].1
    }
}
