//! Standard error: progress, notes and warnings.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar with an ETA on standard error. In a log it shows nothing.
pub fn bar(label: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%  ETA {eta}")
        .expect("the template is valid");
    let bar = ProgressBar::new(length)
        .with_style(style)
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

pub fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "{text}");
}

pub fn warn(text: impl Display) {
    note(format!("warning: {text}"));
}
