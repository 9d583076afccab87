//! The type of an expression, and the type that two of them are brought to.

use std::fmt;

use crate::store::Type;

/// The most digits of a decimal.
pub const MOST_DIGITS: u32 = 38;
/// The most digits of a narrow decimal, one that DuckDB holds in 64 bits.
pub const NARROW_DIGITS: u32 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The type of a bare `NULL`.
    Null,
    Bool,
    Integer {
        digits: u32,
    },
    Decimal {
        digits: u32,
        scale: u32,
    },
    /// DuckDB's `BIGNUM`, which is the type of a count that is stored as digits.
    Big,
    Float,
    Double,
    Text,
}

impl Kind {
    pub const TINYINT: Kind = Kind::Integer { digits: 3 };
    pub const SMALLINT: Kind = Kind::Integer { digits: 5 };
    pub const INTEGER: Kind = Kind::Integer { digits: 10 };
    pub const BIGINT: Kind = Kind::Integer { digits: 19 };
    pub const HUGEINT: Kind = Kind::Integer {
        digits: MOST_DIGITS,
    };

    pub fn of_stored(stored: Type) -> Kind {
        match stored {
            Type::Bool => Kind::Bool,
            Type::Integer => Kind::BIGINT,
            Type::Double => Kind::Double,
            Type::Text => Kind::Text,
        }
    }

    /// The type of an answer's column.
    pub fn shown_as(self) -> Type {
        match self {
            Kind::Bool => Type::Bool,
            Kind::Integer { .. } => Type::Integer,
            Kind::Decimal { .. } | Kind::Float | Kind::Double => Type::Double,
            Kind::Null | Kind::Big | Kind::Text => Type::Text,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Kind::Integer { .. })
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Kind::Integer { .. } | Kind::Decimal { .. })
    }

    pub fn is_real(self) -> bool {
        matches!(self, Kind::Float | Kind::Double)
    }

    /// The digits after the point.
    pub fn scale(self) -> u32 {
        match self {
            Kind::Decimal { scale, .. } => scale,
            _ => 0,
        }
    }

    /// The digits before the point.
    pub fn whole_digits(self) -> u32 {
        match self {
            Kind::Integer { digits } => digits,
            Kind::Decimal { digits, scale } => digits - scale,
            _ => 1,
        }
    }

    /// Whether it has an integer, or a decimal with these digits.
    pub fn has(self, exact: i128) -> bool {
        match self {
            Kind::TINYINT => i8::try_from(exact).is_ok(),
            Kind::SMALLINT => i16::try_from(exact).is_ok(),
            Kind::INTEGER => i32::try_from(exact).is_ok(),
            Kind::BIGINT => i64::try_from(exact).is_ok(),
            Kind::Decimal { digits, .. } => exact.unsigned_abs() < 10u128.pow(digits),
            _ => true,
        }
    }

    pub fn of_a_sum(self) -> Kind {
        match self {
            Kind::Integer { .. } => Kind::HUGEINT,
            Kind::Decimal { scale, .. } => Kind::decimal(MOST_DIGITS, scale),
            Kind::Big => Kind::Big,
            _ => Kind::Double,
        }
    }

    pub fn is_narrow(self) -> bool {
        self.whole_digits() + self.scale() <= NARROW_DIGITS
    }

    pub fn decimal(whole_digits: u32, scale: u32) -> Kind {
        Kind::Decimal {
            digits: (whole_digits + scale).min(MOST_DIGITS),
            scale,
        }
    }

    /// The type in which two values are compared. Text is compared only with text.
    pub fn compared_with(self, other: Kind) -> Option<Kind> {
        let whole_digits = self.whole_digits().max(other.whole_digits());
        Some(match (self, other) {
            _ if self == other => self,
            (Kind::Null, kind) | (kind, Kind::Null) => kind,
            (Kind::Text, _) | (_, Kind::Text) => return None,
            (Kind::Big, Kind::Integer { .. }) | (Kind::Integer { .. }, Kind::Big) => Kind::Big,
            (Kind::Bool, kind) | (kind, Kind::Bool) => {
                return Some(kind).filter(|it| it.is_integer());
            }
            (Kind::Big, _) | (_, Kind::Big) => Kind::Double,
            (Kind::Double, _) | (_, Kind::Double) => Kind::Double,
            (Kind::Float, _) | (_, Kind::Float) => Kind::Float,
            (Kind::Integer { .. }, Kind::Integer { .. }) => Kind::Integer {
                digits: whole_digits,
            },
            _ => Kind::decimal(whole_digits, self.scale().max(other.scale())),
        })
    }

    /// The type of a column that has values of both. Of two decimals that do not fit in one, the
    /// fraction is cut.
    pub fn merged_with(self, other: Kind) -> Kind {
        if let (Kind::Decimal { .. }, Kind::Decimal { .. }) = (self, other) {
            let whole_digits = self.whole_digits().max(other.whole_digits());
            let scale = self.scale().max(other.scale());
            return Kind::decimal(whole_digits, scale.min(MOST_DIGITS - whole_digits));
        }
        self.compared_with(other).unwrap_or(match (self, other) {
            (Kind::Big, _) | (_, Kind::Big) => Kind::Big,
            (Kind::Bool, kind) | (kind, Kind::Bool) => kind,
            _ => Kind::Text,
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Null => f.write_str("NULL"),
            Kind::Bool => f.write_str("a boolean"),
            &Kind::TINYINT => f.write_str("an integer of 8 bits"),
            &Kind::SMALLINT => f.write_str("an integer of 16 bits"),
            &Kind::INTEGER => f.write_str("an integer of 32 bits"),
            &Kind::BIGINT => f.write_str("an integer of 64 bits"),
            Kind::Integer { .. } => f.write_str("an integer of 128 bits"),
            Kind::Big => f.write_str("a count"),
            Kind::Decimal { digits, scale } => write!(f, "a DECIMAL({digits},{scale})"),
            Kind::Float => f.write_str("a float"),
            Kind::Double => f.write_str("a double"),
            Kind::Text => f.write_str("text"),
        }
    }
}
