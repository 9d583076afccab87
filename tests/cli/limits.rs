//! Estimates hold, and a run that does not fit is refused or stopped with nothing lost.

use crate::support::{COINS, Folder, Ran};

fn table(census: &str, ruleset: &str, rest: &str) -> String {
    format!("[tables.t]\ncensus = '{census}'\nruleset = '{ruleset}'\n{rest}")
}

/// The bytes of disk and of memory in the last line of a dry run.
fn estimates(ran: &Ran) -> Vec<f64> {
    let words: Vec<&str> = ran.out.lines().last().unwrap().split_whitespace().collect();
    let bytes = |pair: &[&str]| {
        let power = ["kB", "MB", "GB"]
            .iter()
            .position(|unit| *unit == pair[1])?;
        Some(pair[0].parse::<f64>().unwrap() * 1000f64.powi(1 + power as i32))
    };
    words.windows(2).filter_map(bytes).collect()
}

#[test]
fn a_run_takes_no_more_than_its_estimate_and_over_a_quarter_of_it() {
    for (pipeline, flags) in [
        (
            table("positions", "hackenbush", "size = 14"),
            &["--shard", "16/32"][..],
        ),
        (table("values", "hackenbush", "size = 9"), &[]),
        (
            table("sums", "hackenbush", "size = { from = 1, to = 6 }"),
            &[],
        ),
        (
            table("compounds", "value", "size = { from = 0, to = 3 }"),
            &[],
        ),
        (
            table(
                "signatures",
                "toads-and-frogs",
                "size = { from = 2, to = 7 }\nvariants = [{ mixed = true }]",
            ),
            &[],
        ),
        (table("positions", "toads-and-frogs", "size = 14"), &[]),
    ] {
        let folder = Folder::with(&pipeline);
        let run = [&["run", "p.toml", "--threads", "1"], flags].concat();
        let estimates = estimates(&folder.run(&[&run[..], &["--dry-run"]].concat()).exits(0));
        let (ran, memory) = folder.run_measured(&run);
        ran.exits(0);
        let disk = folder.files("data").values().map(Vec::len).sum::<usize>() as f64;
        assert_eq!(estimates.len(), 2);
        for (estimate, measured) in estimates.into_iter().zip([disk, memory]) {
            assert!(
                measured <= estimate && estimate <= 4.0 * measured,
                "{pipeline}: {measured} against {estimate}"
            );
        }
    }
}

#[test]
fn a_run_that_cannot_fit_is_refused_with_its_size_and_the_limit() {
    for (pipeline, message) in [
        (
            table(
                "scores",
                "take-ends",
                "size = 30\nvariants = [{ coins = [1, 2, 3] }]",
            ),
            "205,891,132,094,649 rows",
        ),
        (
            table(
                "positions",
                "domineering",
                "variants = [{ height = 8, width = 8 }]",
            ),
            "18,446,744,073,709,551,616 rows",
        ),
        (
            table(
                "separation",
                "toads-and-frogs",
                "size = { from = 2, to = 16 }\nreduce = false",
            ),
            "of memory",
        ),
        (
            table(
                "signatures",
                "heaps",
                "size = 200\nvariants = [{ max_heaps = 100 }]",
            ),
            "of memory",
        ),
    ] {
        let folder = Folder::with(&pipeline);
        folder
            .run(&["run", "p.toml"])
            .exits(2)
            .says(message)
            .says("the limit is");
        folder.run(&["run", "p.toml", "--dry-run"]).exits(2);
        assert!(!folder.path("data").exists());
    }
    Folder::with(&table("values", "value", "size = 4"))
        .run(&["run", "p.toml"])
        .exits(2)
        .says("day 4 cannot be listed");
}

#[test]
fn a_dry_run_writes_nothing() {
    let folder = Folder::with(COINS);
    let printed = folder
        .run(&["run", "p.toml", "--dry-run"])
        .exits(0)
        .says("estimated disk")
        .says("time on one thread")
        .out;
    assert!(
        printed
            .lines()
            .any(|line| line.split_whitespace().take(3).eq(["rows", "1,089", "5"])),
        "{printed}"
    );
    assert_eq!(folder.files("").len(), 1);
}

#[test]
fn the_memory_of_a_slurm_task_is_the_limit() {
    let strips = Folder::with(&table("positions", "toads-and-frogs", "size = 20"));
    let ran =
        strips.shell("SLURM_MEM_PER_CPU=475 SLURM_CPUS_PER_TASK=8 \"$0\" run p.toml --shard 0/64");
    ran.exits(2)
        .says("of memory, and the limit is the 4.0 GB that Slurm allots");
    assert!(!strips.path("data").exists());

    // One of the two may be inherited from another job.
    for (node, cpu) in [(3800, 9000), (90000, 475)] {
        let variables =
            format!("SLURM_MEM_PER_NODE={node} SLURM_MEM_PER_CPU={cpu} SLURM_CPUS_PER_TASK=8");
        let ran = strips.shell(&format!("{variables} \"$0\" run p.toml --shard 0/64"));
        ran.exits(2).says("the 4.0 GB that Slurm allots");
    }
}

#[test]
fn a_run_that_nears_its_limit_stops_and_keeps_its_finished_parts() {
    let folder = Folder::with(&table("values", "hackenbush", "size = 9"));
    let within =
        |megabytes: u32| folder.shell(&format!("SLURM_MEM_PER_NODE={megabytes} \"$0\" run p.toml"));
    within(280)
        .exits(2)
        .says("running out of memory: the limit is the 293.6 MB that Slurm allots");
    let left = folder.files("data/p");
    assert!(
        left.keys()
            .all(|path| !path.to_string_lossy().ends_with(".tmp")),
        "{:?}",
        left.keys()
    );
    let kept = folder.files("data/p/t").len();
    assert!((1..5).contains(&kept));
    folder
        .run(&["run", "p.toml"])
        .exits(0)
        .says(&format!("{kept} kept"));
    // What is finished needs no memory.
    within(100).exits(0).says("5 kept");
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_addresses_ends_a_run_with_a_message() {
    for (size, kilobytes) in [(16, 4_000_000), (14, 1_800_000)] {
        let folder = Folder::with(&table("positions", "hackenbush", &format!("size = {size}")));
        let ran = folder.shell(&format!(
            "ulimit -v {kilobytes}; exec \"$0\" run p.toml --shard 16/32 --threads 1"
        ));
        ran.exits(2).says("of memory").says("ulimit -v");
    }
    let small = Folder::with(COINS);
    small.write("p/q.sql", "SELECT COUNT(*) AS n FROM rows");
    small
        .shell("ulimit -v 1200000; POLARS_MAX_THREADS=2 exec \"$0\" run p.toml --threads 2")
        .exits(0)
        .says("report in");
}

#[test]
fn the_budget_bounds_the_memory_of_a_deep_recursion() {
    let folder = Folder::new();
    folder.write("list", "^100000000");
    for command in [
        &["eval", "{1|0} + ^100000000"][..],
        &["solve", "value", "list", "--facts", "stop_count"],
    ] {
        let (ran, bytes) = folder.run_measured(command);
        ran.exits(2).says("the budget of steps ran out");
        assert!(bytes < 1.7e9, "{command:?} took {bytes} bytes");
    }
    let tall = folder.run(&["compare", "{1|0} + ^1000000", "0"]);
    assert_eq!(tall.exits(0).out, ">\n");
}

#[test]
#[cfg(target_os = "linux")]
fn every_command_ends_with_a_message_when_addresses_run_out() {
    let family = "family = '1^4000 a b'\nparameters = { a = { from = 1, to = 300 }, b = { from = 1, to = 300 } }";
    let folder = Folder::with(&table("scores", "take-ends", family));
    for (kilobytes, command) in [
        (500_000, "run p.toml"),
        (500_000, "check p.toml"),
        (300_000, "eval 1"),
    ] {
        let ran = folder.shell(&format!("ulimit -v {kilobytes}; exec \"$0\" {command}"));
        ran.exits(2).says("running out of memory").says("ulimit -v");
    }
}

/// At some limits it is a thread's stack or the compressor that is refused, and not an allocation.
#[test]
#[cfg(target_os = "linux")]
fn a_query_under_any_limit_on_addresses_answers_or_names_the_limit() {
    let folder = Folder::solved(&table("positions", "toads-and-frogs", "size = 5"));
    for megabytes in (450..800).step_by(10) {
        let ran = folder.shell(&format!(
            "ulimit -v {megabytes}000; exec \"$0\" query p.toml --engine polars 'SELECT max(size) FROM t'"
        ));
        if ran.out.is_empty() {
            ran.exits(2).says("running out of memory").says("ulimit -v");
        }
    }
}

#[test]
fn the_misere_outcome_of_a_position_keeps_to_the_budget() {
    let folder = Folder::new();
    for (command, value) in [
        (&["cutcake", "200x200"][..], "0"),
        (&["heaps", "100", "--variant", "rule=grundy"], "*2"),
    ] {
        let (ran, bytes) = folder.run_measured(&[&["show", "--format", "json"], command].concat());
        let shown: serde_json::Value = serde_json::from_str(&ran.exits(0).out).unwrap();
        assert_eq!(shown["value"], value);
        assert!(
            shown["misere_outcome"]
                .to_string()
                .contains("too large for the budget")
                && bytes < 1.5e9,
            "{bytes} bytes"
        );
    }
}
