//! The `cgt` crate on the same positions, in a process of its own, and the check that its answers
//! are ours.

use std::collections::HashMap;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use arrow::array::AsArray;
use arrow::datatypes::Float64Type;
use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::games::amazons::Amazons;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::konane::Konane;
use cgt::short::partizan::games::toads_and_frogs::ToadsAndFrogs;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use cgt_census::Engine;

use crate::measure::{Cost, Stage, batches};

pub struct PeerCost {
    pub cpu: f64,
    pub megabytes: f64,
    pub rows: u64,
}

pub fn measure(job: &str, ours: &Stage) -> Result<PeerCost> {
    let output = Command::new(std::env::current_exe()?)
        .args(["--peer", job])
        .arg(ours.parts_folder())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the peer's run failed");
    let figures = String::from_utf8(output.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<Vec<f64>, _>>()?;
    Ok(PeerCost {
        cpu: figures[0],
        megabytes: figures[1],
        rows: figures[2] as u64,
    })
}

/// The child's side of [`measure`].
pub fn run(job: &str, parts: &Path) -> Result<()> {
    match job {
        "strips" => solve_and_compare(every_board::<ToadsAndFrogs>(".TF", 1, 14), parts),
        "amazons" => solve_and_compare(every_board::<Amazons>(".xo#", 2, 5), parts),
        "konane" => solve_and_compare(every_board::<Konane>(".xo", 3, 4), parts),
        _ => {
            let grids =
                (0..1 << 20).filter_map(|cells| SmallBitGrid::from_number(5, 4, cells).ok());
            solve_and_compare::<Domineering>(grids.map(Domineering::new), parts)
        }
    }
}

fn every_board<G: FromStr>(letters: &str, height: u32, width: u32) -> impl Iterator<Item = G> {
    let letters = letters.as_bytes();
    let cells = height * width;
    (0..letters.len().pow(cells)).filter_map(move |ordinal| {
        let mut text = String::new();
        for cell in 0..cells {
            text.extend((cell > 0 && cell % width == 0).then_some('|'));
            let digit = ordinal / letters.len().pow(cells - 1 - cell) % letters.len();
            text.push(letters[digit].into());
        }
        G::from_str(&text).ok()
    })
}

/// Times value and temperature alone, with nothing written. The comparison comes after the clock
/// has stopped.
fn solve_and_compare<G: PartizanGame + FromStr>(
    positions: impl Iterator<Item = G>,
    parts: &Path,
) -> Result<()> {
    let table = ParallelTranspositionTable::new();
    let mut solved = 0u64;
    for position in positions {
        black_box(position.canonical_form(&table).temperature());
        solved += 1;
    }
    let cost = Cost::own();

    let mut engine = Engine::new();
    let mut known = HashMap::new();
    let mut compared = 0;
    for batch in batches(parts)? {
        let batch = batch?;
        let text = |column: &str, row: usize| batch[column].as_string::<i32>().value(row);
        for row in 0..batch.num_rows() {
            let theirs = G::from_str(text("position", row))
                .map_err(|_| anyhow!("cgt cannot read {}", text("position", row)))?
                .canonical_form(&table);
            let written = theirs.to_string();
            if !known.contains_key(&written) {
                let value = engine.read(&written)?;
                let temperature = engine.read(&theirs.temperature().to_string())?;
                known.insert(
                    written.clone(),
                    (
                        engine.text(value)?,
                        engine
                            .as_number(temperature)
                            .context("a temperature is a number")?
                            .to_f64()?,
                    ),
                );
            }
            let ours = (
                text("value", row).to_owned(),
                batch["temperature"]
                    .as_primitive::<Float64Type>()
                    .value(row),
            );
            ensure!(
                known[&written] == ours,
                "{}: cgt gives {:?}, and we give {ours:?}",
                text("position", row),
                known[&written]
            );
            compared += 1;
        }
    }
    ensure!(
        compared == solved,
        "cgt solved {solved} positions, and we wrote {compared}"
    );
    println!("{} {} {compared}", cost.cpu, cost.megabytes);
    Ok(())
}
