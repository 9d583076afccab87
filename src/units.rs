//! Counts, sizes and times, as messages give them.

/// A count with commas between thousands.
pub fn with_commas(count: impl Into<u128>) -> String {
    match count.into() {
        u128::MAX => "more than 10^38".to_owned(),
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", with_commas(large / 1000), large % 1000),
    }
}

/// Bytes in the nearest decimal unit.
pub fn byte_size(bytes: f64) -> String {
    let units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
    let power = (bytes.max(1.0).log10() / 3.0) as usize;
    units.get(power).map_or_else(
        || format!("{bytes:.1e} B"),
        |unit| format!("{:.1} {unit}", bytes / 1000f64.powi(power as i32)),
    )
}

/// Seconds in the largest unit of which there are two.
pub fn duration(seconds: f64) -> String {
    const MINUTE: f64 = 60.0;
    const HOUR: f64 = 60.0 * MINUTE;
    const DAY: f64 = 24.0 * HOUR;
    const YEAR: f64 = 365.0 * DAY;
    let units = [("years", YEAR), ("days", DAY), ("h", HOUR), ("min", MINUTE)];
    let (unit, length) = units
        .into_iter()
        .find(|unit| seconds >= 2.0 * unit.1)
        .unwrap_or(("s", 1.0));
    match seconds / length {
        count @ 1e6.. => format!("{count:.1e} {unit}"),
        count => format!("{count:.1} {unit}"),
    }
}
