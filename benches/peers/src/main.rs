//! `make bench`: the product beside its baselines and its peer, as ratios from one run.
//!
//! Usage: `cgt-census-bench PATH-TO-CGT-CENSUS [SECTION]…`, where the sections are listed in `main`.

mod baselines;
#[path = "../../../src/store/encoding.rs"]
mod encoding;
mod loopy;
mod measure;
mod peer;
mod reach;
mod report;
mod winners;

use anyhow::{Context, Result, ensure};

use measure::Product;
use report::{Target, describe, median_ratio, report};

fn coins(census: &str, size: u32) -> String {
    format!(
        "census = '{census}'\nruleset = 'take-ends'\nsize = {size}\nvariants = [{{ coins = [-2, 1, 3] }}]"
    )
}

fn strips(size: u32) -> String {
    format!("census = 'positions'\nruleset = 'toads-and-frogs'\nsize = {size}")
}

fn boards(ruleset: &str, height: u32, width: u32) -> String {
    format!(
        "census = 'positions'\nruleset = '{ruleset}'\nvariants = [{{ height = {height}, width = {width} }}]"
    )
}

const KAYLES: &str = "census = 'positions'\nruleset = 'heaps'\nsize = { from = 0, to = 600 }\nvariants = [{ rule = '0.77' }]";

fn coin_rows(product: &Product) -> Result<()> {
    let rows = product.fastest_stage(&coins("scores", 14), 1)?;
    let per_row = rows.cost.cpu / 3f64.powi(14);

    let sixteen = product.stage(&coins("scores", 16), 2)?;
    describe("Rows of 16 coins, two threads", &sixteen);
    let counted = sixteen.query("SELECT COUNT(*), COUNT(*) FILTER (WHERE cancels) FROM t")?;
    ensure!(
        counted == "43046721,473541",
        "rows of 16 and those that cancel: {counted}"
    );
    report(
        &format!("peak MB (rows and cancelling rows: {counted})"),
        sixteen.cost.megabytes,
        Target::AtMost(500.0),
    );

    let counts = product.stage(&coins("score-counts", 20), 1)?;
    describe("Counting rows of 20 coins, one thread", &counts);
    let counted = counts.query("SELECT cancelling FROM t")?;
    ensure!(counted == "26296599", "rows of 20 that cancel: {counted}");
    report(
        "times faster per row than writing rows",
        per_row * 3f64.powi(20) / counts.cost.cpu,
        Target::AtLeast(50.0),
    );
    report(
        &format!("peak MB (cancelling rows: {counted})"),
        counts.cost.megabytes,
        Target::AtMost(2000.0),
    );

    describe("Rows of 14 coins, one thread", &rows);
    let batches = rows.batches()?.collect::<Result<Vec<_>>>()?;
    report(
        "times faster per row than interval against interval",
        baselines::interval_solver(&batches)? / per_row,
        Target::AtLeast(30.0),
    );
    let ratio = median_ratio(|| {
        Ok(product.stage(&coins("scores", 14), 1)?.cost.cpu
            / baselines::only_writing(batches.iter().cloned().map(Ok))?)
    })?;
    report(
        "times the cost of only writing the same columns",
        ratio,
        Target::AtMost(2.0),
    );
    Ok(())
}

fn peers(product: &Product) -> Result<()> {
    for (what, table, job, least) in [
        ("Toads and Frogs, 14 squares", strips(14), "strips", 30.0),
        (
            "Domineering, all 4×5",
            boards("domineering", 4, 5),
            "boards",
            36.0,
        ),
        ("Amazons, all 2×5", boards("amazons", 2, 5), "amazons", 10.0),
        ("Konane, all 3×4", boards("konane", 3, 4), "konane", 10.0),
    ] {
        let ours = product.fastest_stage(&table, 1)?;
        describe(&format!("{what}, one thread"), &ours);
        let theirs = peer::measure(job, &ours)?;
        println!(
            "  cgt 0.11: {:.2} s CPU, {:.0} MB peak; value and temperature agree on all {} rows",
            theirs.cpu, theirs.megabytes, theirs.rows
        );
        report(
            "times less CPU than cgt",
            theirs.cpu / ours.cost.cpu,
            Target::AtLeast(least),
        );
        let release = Product::release()?.fastest_stage(&table, 1)?;
        println!("  the release: {:.1} times", theirs.cpu / release.cost.cpu);
        if job == "strips" {
            report(
                "times less peak memory than cgt",
                theirs.megabytes / ours.cost.megabytes,
                Target::AtLeast(1.0),
            );
        }
    }
    Ok(())
}

fn threads(product: &Product) -> Result<()> {
    for (what, table) in [
        ("Toads and Frogs, 14 squares", strips(14)),
        ("Domineering, all 5×5", boards("domineering", 5, 5)),
        ("Rows of 15 coins", coins("scores", 15)),
    ] {
        println!("{what}, on one thread and on two");
        let mut peak = 0f64;
        let ratio = median_ratio(|| {
            let one = product.stage(&table, 1)?.cost;
            let two = product.stage(&table, 2)?.cost;
            peak = peak.max(two.megabytes);
            Ok(one.wall / two.wall)
        })?;
        report("times faster on two threads", ratio, Target::AtLeast(1.6));
        report("peak MB on two threads", peak, Target::AtMost(1000.0));
    }
    Ok(())
}

fn scale(product: &Product) -> Result<()> {
    let twelve = product.fastest_stage(&strips(12), 1)?;
    let fourteen = product.fastest_stage(&strips(14), 1)?;
    describe("Toads and Frogs, 12 squares, one thread", &twelve);
    report(
        "time per strip at 14 squares, over that at 12",
        fourteen.cost.cpu / 9.0 / twelve.cost.cpu,
        Target::AtMost(2.0),
    );

    let table = "census = 'signatures'\nruleset = 'toads-and-frogs'\nsize = { from = 2, to = 7 }\nvariants = [{ mixed = true }]\nreduce = false";
    let quotient = product.stage(table, 2)?;
    describe(
        "Misère quotient of the trees to 7 squares, two threads",
        &quotient,
    );
    let counted = quotient.query("SELECT COUNT(*), COUNT(DISTINCT class) FROM t")?;
    ensure!(
        counted.starts_with("905,"),
        "trees to 7 squares and their classes: {counted}"
    );
    report(
        &format!("seconds (trees and classes: {counted})"),
        quotient.cost.wall,
        Target::AtMost(60.0),
    );
    Ok(())
}

fn facts(product: &Product) -> Result<()> {
    let with_facts = strips(11) + "\nfacts = ['birthday', 'atomic_weight', 'stop_count']";
    println!("Toads and Frogs, 11 squares, with three more facts");
    let ratio = median_ratio(|| {
        Ok(product.stage(&with_facts, 1)?.cost.cpu / product.stage(&strips(11), 1)?.cost.cpu)
    })?;
    let greatest = product
        .stage(&with_facts, 1)?
        .query("SELECT MAX(stop_count) FROM t")?;
    ensure!(greatest == "32", "the greatest stop count: {greatest}");
    report(
        &format!("times the CPU without them (greatest stop count: {greatest})"),
        ratio,
        Target::AtMost(3.0),
    );
    Ok(())
}

fn rule_files(product: &Product) -> Result<()> {
    for (what, name, built_in) in [
        ("Toads and Frogs, 13 squares", "toads-and-frogs", strips(13)),
        (
            "Domineering, all 4×5",
            "domineering",
            boards("domineering", 4, 5),
        ),
        ("Clobber, all 3×4", "clobber", boards("clobber", 3, 4)),
    ] {
        println!("{what}, as a rule file");
        let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../rules/examples");
        let from_file = built_in.replace(name, &format!("{examples}/{name}.toml"));
        let rows = |table: &str| {
            product.stage(table, 2)?.query(
                "SELECT COUNT(*), bit_xor(hash(size, ordinal, position, value, outcome, \
                 temperature, mean, left_stop, right_stop)) FROM t",
            )
        };
        ensure!(rows(&from_file)? == rows(&built_in)?, "the rows differ");
        let ratio = median_ratio(|| {
            let cpu = |table: &str| product.fastest_stage(table, 1).map(|stage| stage.cost.cpu);
            Ok(cpu(&from_file)? / cpu(&built_in)?)
        })?;
        report(
            "times the CPU of the built-in game, with the same rows",
            ratio,
            Target::AtMost(1.0),
        );
    }
    Ok(())
}

fn sql(product: &Product) -> Result<()> {
    let strips = product.stage(&strips(14), 2)?;
    let positive = "SELECT count(*) FROM t WHERE value > '0'";
    ensure!(
        strips.query(positive)? == strips.query("SELECT count(*) FROM t WHERE outcome = 'L'")?,
        "the positive strips are not those that Left wins"
    );
    for (what, sql) in [
        (
            "The five hottest strips of 14 squares",
            "SELECT position, value, temperature FROM t ORDER BY temperature DESC LIMIT 5",
        ),
        (
            "The strips of 14 squares above 0, which DuckDB alone compares as texts",
            positive,
        ),
    ] {
        println!("{what}");
        let ratio = median_ratio(|| {
            let ours = strips.query_cpu(sql)?;
            let theirs = strips.duckdb_cpu(sql)?;
            println!("  query: {ours:.2} s CPU; DuckDB alone: {theirs:.2} s");
            Ok(ours / theirs)
        })?;
        report("times the CPU of DuckDB alone", ratio, Target::AtMost(3.0));
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (first, rest) = arguments
        .split_first()
        .context("give the path of cgt-census")?;
    if let ("--peer", [job, folder]) = (first.as_str(), rest) {
        return peer::run(job, folder.as_ref());
    }
    let product = Product::new(first);
    type Section = fn(&Product) -> Result<()>;
    // The coin rows come last: this process then grows, and a child's peak memory starts from its
    // parent's.
    let sections: [(&str, Section); 16] = [
        ("peers", peers),
        ("threads", threads),
        ("sharing", reach::sharing),
        ("winners", winners::winners),
        ("race", winners::race),
        ("loopy", loopy::loopy),
        ("scale", scale),
        ("facts", facts),
        ("rules", rule_files),
        ("sql", sql),
        ("records", reach::records),
        ("quotients", reach::quotients),
        ("counts", reach::counts),
        ("baseline", reach::baseline),
        ("censuses", reach::censuses),
        ("coins", coin_rows),
    ];
    sections
        .iter()
        .filter(|section| rest.is_empty() || rest.iter().any(|name| name == section.0))
        .try_for_each(|section| section.1(&product))
}
