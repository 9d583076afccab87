//! The universes of scoring games.

/// The games that are compared, and that may be added to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ScoringUniverse {
    Dicot,
    Guaranteed,
    Milnor,
}

impl ScoringUniverse {
    pub const NAMED: [(&str, ScoringUniverse); 3] = [
        ("dicot", ScoringUniverse::Dicot),
        ("guaranteed", ScoringUniverse::Guaranteed),
        ("milnor", ScoringUniverse::Milnor),
    ];

    pub const WITH_CANONICAL_FORMS: [(&str, ScoringUniverse); 2] =
        [ScoringUniverse::NAMED[0], ScoringUniverse::NAMED[1]];

    pub fn named(name: &str) -> Option<ScoringUniverse> {
        let named = ScoringUniverse::NAMED.iter().find(|it| it.0 == name);
        named.map(|it| it.1)
    }
}
