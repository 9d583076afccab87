//! The types that `CAST` can name.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{CastKind, DataType};

use crate::query::scalar::{Kind, MOST_DIGITS, Operation, Term};

const ANY: RangeInclusive<i128> = i128::MIN..=i128::MAX;

pub fn cast(operand: Term, how: &CastKind, data_type: &DataType) -> Result<Term> {
    let (kind, range) = target(data_type)?;
    let or_null = matches!(how, CastKind::TryCast | CastKind::SafeCast);
    // An integer that outgrows its type stays exact, as it does in arithmetic.
    let range = if kind.is_integer() && !or_null {
        ANY
    } else {
        range
    };
    Ok(Term::new(
        kind,
        Operation::Cast { range, or_null },
        [operand],
    ))
}

/// A type, and the range of its exact values.
fn target(data_type: &DataType) -> Result<(Kind, RangeInclusive<i128>)> {
    let written = data_type.to_string().to_uppercase();
    let (name, sizes) = written.split_once('(').unwrap_or((&written, ""));
    let sizes: Vec<u32> = sizes
        .split([',', ')'])
        .filter_map(|size| size.trim().parse().ok())
        .collect();
    let signed = |bits: u32, digits: u32| {
        (
            Kind::Integer { digits },
            -(1 << (bits - 1))..=(1 << (bits - 1)) - 1,
        )
    };
    let unsigned = |bits: u32, digits: u32| (Kind::Integer { digits }, 0..=(1 << bits) - 1);
    ensure!(
        !written.contains('['),
        "a cast to {data_type} is not in this dialect of SQL"
    );
    Ok(match (name, &sizes[..]) {
        ("BOOL" | "BOOLEAN", []) => (Kind::Bool, ANY),
        ("TINYINT" | "INT1", []) => signed(8, 3),
        ("SMALLINT" | "INT2" | "INT16", []) => signed(16, 5),
        ("INT" | "INTEGER" | "INT4" | "INT32", []) => signed(32, 10),
        ("BIGINT" | "INT8" | "INT64", []) => signed(64, 19),
        ("HUGEINT" | "INT128", []) => (Kind::HUGEINT, ANY),
        ("UTINYINT" | "UINT8", []) => unsigned(8, 3),
        ("USMALLINT" | "UINT16", []) => unsigned(16, 5),
        ("UINTEGER" | "UINT32", []) => unsigned(32, 10),
        ("UBIGINT" | "UINT64", []) => unsigned(64, 20),
        ("UHUGEINT", []) => (Kind::HUGEINT, 0..=i128::MAX),
        ("REAL" | "FLOAT4", []) | ("FLOAT", [] | [1..=24]) => (Kind::Float, ANY),
        ("DOUBLE" | "DOUBLE PRECISION" | "FLOAT8", []) | ("FLOAT", [25..=53]) => {
            (Kind::Double, ANY)
        }
        ("DECIMAL" | "NUMERIC" | "DEC", []) => decimal(18, 3)?,
        ("DECIMAL" | "NUMERIC" | "DEC", &[digits]) => decimal(digits, 0)?,
        ("DECIMAL" | "NUMERIC" | "DEC", &[digits, scale]) => decimal(digits, scale)?,
        (
            "VARCHAR" | "TEXT" | "STRING" | "CHAR" | "CHARACTER" | "CHAR VARYING"
            | "CHARACTER VARYING",
            _,
        ) => (Kind::Text, ANY),
        _ => bail!("a cast to {data_type} is not in this dialect of SQL"),
    })
}

fn decimal(digits: u32, scale: u32) -> Result<(Kind, RangeInclusive<i128>)> {
    ensure!(
        (1..=MOST_DIGITS).contains(&digits) && scale <= digits,
        "a DECIMAL has from 1 to {MOST_DIGITS} digits, and no more than that after its point"
    );
    let largest = 10i128.pow(digits) - 1;
    Ok((Kind::Decimal { digits, scale }, -largest..=largest))
}
