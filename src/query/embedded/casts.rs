//! The types that `CAST` can name.

use anyhow::{Result, bail, ensure};
use sqlparser::ast::{CastKind, DataType};

use crate::query::scalar::{Kind, MOST_DIGITS, Operation, Term};

pub fn cast(operand: Term, how: &CastKind, data_type: &DataType) -> Result<Term> {
    ensure!(
        *how != CastKind::SafeCast,
        "write TRY_CAST in place of SAFE_CAST"
    );
    let (kind, or_null) = (target(data_type)?, *how == CastKind::TryCast);
    Ok(Term::new(kind, Operation::Cast { or_null }, [operand]))
}

fn target(data_type: &DataType) -> Result<Kind> {
    let written = data_type.to_string().to_uppercase();
    let (name, sizes) = written.split_once('(').unwrap_or((&written, ""));
    let sizes = sizes.split([',', ')']).map(str::trim);
    let sizes: Vec<u32> = sizes.filter_map(|size| size.parse().ok()).collect();
    let is_list = written.contains('[');
    let name = if is_list { "a list" } else { name };
    Ok(match (name, &sizes[..]) {
        ("BOOL" | "BOOLEAN", []) => Kind::Bool,
        ("TINYINT" | "INT1", []) => Kind::TINYINT,
        ("SMALLINT" | "INT2" | "INT16", []) => Kind::SMALLINT,
        ("INT" | "INTEGER" | "INT4" | "INT32", []) => Kind::INTEGER,
        ("BIGINT" | "INT8" | "INT64", []) => Kind::BIGINT,
        ("HUGEINT" | "INT128", []) => Kind::HUGEINT,
        ("BIGNUM", []) => Kind::Big,
        ("REAL" | "FLOAT4", []) | ("FLOAT", [] | [1..=24]) => Kind::Float,
        ("DOUBLE" | "DOUBLE PRECISION" | "FLOAT8", []) | ("FLOAT", [25..=53]) => Kind::Double,
        ("DECIMAL" | "NUMERIC" | "DEC", []) => decimal(18, 3)?,
        ("DECIMAL" | "NUMERIC" | "DEC", &[digits]) => decimal(digits, 0)?,
        ("DECIMAL" | "NUMERIC" | "DEC", &[digits, scale]) => decimal(digits, scale)?,
        ("VARCHAR" | "TEXT" | "STRING" | "CHAR" | "CHARACTER", _) => Kind::Text,
        ("CHAR VARYING" | "CHARACTER VARYING", _) => Kind::Text,
        _ => bail!("a cast to {data_type} is not in this dialect of SQL"),
    })
}

fn decimal(digits: u32, scale: u32) -> Result<Kind> {
    ensure!(
        (1..=MOST_DIGITS).contains(&digits) && scale <= digits,
        "a DECIMAL has from 1 to {MOST_DIGITS} digits, and no more than that after its point"
    );
    Ok(Kind::Decimal { digits, scale })
}
