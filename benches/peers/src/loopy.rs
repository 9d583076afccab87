//! Games that can go on for ever.

use anyhow::{Result, ensure};

use crate::measure::Product;
use crate::report::{Target, describe, median_ratio, report};
use crate::strips;

const BACKSLIDING: &str = "census = 'loopy'\nruleset = 'backsliding-toads-and-frogs'\nsize = 12";
const FOX_AND_GEESE: &str =
    "........|.x.x.x.x|........|........|........|........|........|........|....o...";

pub fn loopy(product: &Product) -> Result<()> {
    let outcomes = format!("{BACKSLIDING}\nwithout = ['onside', 'offside']");
    for (what, table, most) in [("values", BACKSLIDING, 10.0), ("outcomes", &outcomes, 0.5)] {
        let stage = product.stage(table, 1)?;
        let what = format!("Backsliding Toads and Frogs, the {what} of 12 squares, one thread");
        describe(&what, &stage);
        let draws = stage.query("SELECT COUNT(*) FROM t WHERE outcome = 'DD'")?;
        ensure!(draws == "55389", "drawn strips of 12: {draws}");
        let ratio = median_ratio(|| {
            Ok(product.stage(table, 1)?.cost.cpu / product.stage(&strips(14), 1)?.cost.cpu)
        })?;
        let what = "times the CPU of the ordinary strips of 14";
        report(what, ratio, Target::AtMost(most));
    }
    let (cost, answer) = product.solve("fox-and-geese", FOX_AND_GEESE, &["--loopy"])?;
    ensure!(answer.contains(",2over,2over"), "Fox and Geese: {answer}");
    println!(
        "Fox and Geese, the start on 8×8, default budget: 2over in {:.2} s CPU, {:.0} MB peak",
        cost.cpu, cost.megabytes
    );
    Ok(())
}
