//! The censuses that have no peer, and the single results that mark how far the product reaches.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use cgt_census::rulesets::heaps::Heaps;
use cgt_census::{Engine, Ruleset, Solver};

use crate::baselines::only_writing;
use crate::measure::{Cost, Product};
use crate::report::{Target, describe, median_ratio, report};
use crate::{KAYLES, boards, coins, strips};

/// Each bound on the cost is what [`baseline`]'s target comes to, beside only writing.
pub fn censuses(product: &Product) -> Result<()> {
    for (what, table, most) in [
        ("Domineering, all 5×5", boards("domineering", 5, 5), 1.24),
        ("Clobber, all 3×4", boards("clobber", 3, 4), 3.4),
        ("Clobber, all 1×13", boards("clobber", 1, 13), 2.2),
    ] {
        let stage = product.stage(&table, 1)?;
        describe(&format!("{what}, one thread"), &stage);
        let ratio = median_ratio(|| {
            Ok(product.stage(&table, 1)?.cost.cpu / only_writing(stage.batches()?)?)
        })?;
        report(
            "times the cost of only writing the same columns",
            ratio,
            Target::AtMost(most),
        );
        report("peak MB", stage.cost.megabytes, Target::AtMost(500.0));
    }

    let kayles = product.fastest_stage(KAYLES, 1)?;
    describe("Kayles, heaps 0 to 600, one thread", &kayles);
    report(
        "times less CPU than the general solver on each heap",
        each_heap_afresh("0.77", 600)? / kayles.cost.cpu,
        Target::AtLeast(10.0),
    );
    Ok(())
}

fn each_heap_afresh(rule: &str, last: u32) -> Result<f64> {
    let rules = Heaps::new(rule)?;
    let start = Cost::own().cpu;
    for size in 0..=last {
        black_box(Solver::new(&rules).value(&mut Engine::new(), &rules.nth(size, 0))?);
    }
    Ok(Cost::own().cpu - start)
}

pub fn records(product: &Product) -> Result<()> {
    let table = "census = 'positions'\nruleset = 'domineering'\npopulation = 'regions'\nsize = { from = 1, to = 16 }";
    let regions = product.stage(table, 1)?;
    describe("Domineering regions to 16 cells, one thread", &regions);
    let counted = regions.query(
        "SELECT COUNT(*), COUNT(*) FILTER (WHERE temperature >= 2) FROM t WHERE size = 16",
    )?;
    ensure!(
        counted == "13079255,2",
        "regions of 16, and the hottest: {counted}"
    );
    report("CPU seconds", regions.cost.cpu, Target::AtMost(180.0));
    report("peak MB", regions.cost.megabytes, Target::AtMost(1000.0));

    println!("Single results");
    let board = ["......."; 7].join("|");
    for (what, ruleset, position, flags) in [
        (
            "the value of Clobber on (xo)^16",
            "clobber",
            "xo".repeat(16),
            &[][..],
        ),
        (
            "the winner of 7×7 Domineering",
            "domineering",
            board,
            &["--outcome-only"],
        ),
    ] {
        let (cost, answer) = product.solve(ruleset, &position, flags)?;
        ensure!(
            answer.trim_end().split(',').any(|cell| cell == "N"),
            "{what}: {answer}"
        );
        report(
            &format!("CPU seconds for {what}"),
            cost.cpu,
            Target::AtMost(10.0),
        );
    }
    for (rule, expected) in [("0.127", "4,46578"), ("0.56", "144,326640")] {
        let table = format!(
            "census = 'periods'\nruleset = 'heaps'\nsize = 1000000\nvariants = [{{ rule = '{rule}' }}]"
        );
        let stage = product.stage(&table, 1)?;
        let proved = stage.query("SELECT period, periodic_from FROM t")?;
        ensure!(
            proved == expected,
            "the period of {rule}, and its start: {proved}"
        );
        report(
            &format!("CPU seconds for the period of {rule}"),
            stage.cost.cpu,
            Target::AtMost(30.0),
        );
    }
    Ok(())
}

pub fn quotients(product: &Product) -> Result<()> {
    let heaps = |rule: &str, size: u32| {
        format!("ruleset = 'heaps'\nsize = {size}\nvariants = [{{ rule = '{rule}' }}]")
    };
    let strips = "ruleset = 'toads-and-frogs'\nsize = { from = 2, to = 7 }\n\
                  variants = [{ jump = true, mixed = true }, { jump = false, mixed = true }]";
    println!("Misère quotients, with their certificates checked and written, one thread");
    for (what, table, expected, most) in [
        (
            "Dawson's Kayles to heap 33",
            heaps("0.07", 33),
            "1,638",
            1.0,
        ),
        ("Kayles, all heaps", heaps("0.77", 200), "1,40", 1.0),
        ("the strips to 7 squares", strips.to_owned(), "5556,2", 15.0),
    ] {
        let stage = product.fastest_stage(&format!("census = 'quotients'\n{table}"), 1)?;
        let found =
            stage.query("SELECT COUNT(*), MAX(elements) FROM t WHERE verdict <> 'unknown'")?;
        ensure!(found == expected, "{what}: {found}");
        report(
            &format!("CPU seconds for {what}"),
            stage.cost.cpu,
            Target::AtMost(most),
        );
    }
    Ok(())
}

pub fn counts(product: &Product) -> Result<()> {
    for (coins, length, expected) in [
        (
            "[1, 2, 3]",
            100,
            "814967179336191190856697153921620704203815471",
        ),
        (
            "[-1, 1, 2]",
            100,
            "13952697706162686190082589706429868135744747763",
        ),
        ("[-2, 1, 3]", 40, "35873819840066335"),
    ] {
        let table = format!(
            "census = 'score-counts'\nruleset = 'take-ends'\nsize = {{ from = 1, to = {length} }}\nvariants = [{{ coins = {coins} }}]"
        );
        let stage = product.stage(&table, 1)?;
        println!("Cancelling rows from {coins}, to length {length}");
        let found = stage.query(&format!(
            "SELECT cancelling_exact FROM t WHERE size = {length}"
        ))?;
        ensure!(found == expected, "the last count: {found}");
        report("CPU seconds", stage.cost.cpu, Target::AtMost(120.0));
        report("peak MB", stage.cost.megabytes, Target::AtMost(4000.0));
    }
    Ok(())
}

/// Beside another build of the program, if `BASELINE` is the path of one. The targets are for the
/// release at commit 8864d26.
pub fn baseline(product: &Product) -> Result<()> {
    let Some(path) = std::env::var_os("BASELINE").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let baseline = Product::new(path.to_str().context("BASELINE is not text")?);
    for (what, table, least) in [
        ("Toads and Frogs, 14 squares", strips(14), 2.5),
        ("Domineering, all 4×5", boards("domineering", 4, 5), 3.0),
        ("Domineering, all 5×5", boards("domineering", 5, 5), 3.0),
        ("Clobber, all 3×4", boards("clobber", 3, 4), 25.0),
        ("Clobber, all 1×13", boards("clobber", 1, 13), 25.0),
        ("Kayles, heaps 0 to 600", KAYLES.to_owned(), 10.0),
        ("Counting rows of 22 coins", coins("score-counts", 22), 5.0),
    ] {
        println!("{what}, beside the baseline");
        let ratio = median_ratio(|| {
            Ok(baseline.stage(&table, 1)?.cost.cpu / product.stage(&table, 1)?.cost.cpu)
        })?;
        report("times less CPU", ratio, Target::AtLeast(least));
    }
    Ok(())
}
