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
    /// Each verdict by its name, in the order declared.
    pub const ALL: [(&'static str, ClaimsVerdict); 7] = [
        ("reproduced", ClaimsVerdict::Reproduced),
        ("corrected", ClaimsVerdict::Corrected),
        ("unstated", ClaimsVerdict::Unstated),
        ("answered", ClaimsVerdict::Answered),
        ("published", ClaimsVerdict::Published),
        ("matched", ClaimsVerdict::Matched),
        ("further", ClaimsVerdict::Further),
    ];

    pub fn name(self) -> &'static str {
        ClaimsVerdict::ALL[self as usize].0
    }

    pub fn meaning(self) -> &'static str {
        match self {
            ClaimsVerdict::Reproduced => "The printed figure comes out.",
            ClaimsVerdict::Corrected => {
                "The source's stated method gives something else. Both figures and a witness are shown."
            }
            ClaimsVerdict::Unstated => {
                "The source does not give its population, so the law is run on a complete one."
            }
            ClaimsVerdict::Answered => "The source leaves the question open.",
            ClaimsVerdict::Published => "A figure from a paper, a book or the OEIS comes out.",
            ClaimsVerdict::Matched => "A figure that another program gives comes out.",
            ClaimsVerdict::Further => "A figure that the source does not print.",
        }
    }
}
