//! Printing a figure beside its target.

use anyhow::Result;

use crate::measure::Stage;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

pub fn report(what: &str, figure: f64, target: Target) {
    let (met, bound) = match target {
        Target::AtLeast(least) => (figure >= least, format!("at least {least}")),
        Target::AtMost(most) => (figure <= most, format!("at most {most}")),
    };
    println!(
        "  {what:<58} {figure:>8.2}   target {bound}{}",
        if met { "" } else { "   MISSED" }
    );
}

pub fn describe(what: &str, stage: &Stage) {
    let cost = &stage.cost;
    println!(
        "{what}: {:.2} s CPU, {:.2} s wall, {:.0} MB peak",
        cost.cpu, cost.wall, cost.megabytes
    );
}

/// The median of five turns. Each turn times both sides, so that a busy moment slows both.
pub fn median_ratio(mut turn: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut ratios = (0..5).map(|_| turn()).collect::<Result<Vec<_>>>()?;
    ratios.sort_by(f64::total_cmp);
    println!("  ratios in five turns: {ratios:.2?}");
    Ok(ratios[2])
}
