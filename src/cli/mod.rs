//! The command line: one file for each command.

mod check;
mod compare;
mod conjecture;
mod dry_run;
mod eval;
mod list;
mod new;
mod options;
mod output;
mod project;
mod prune;
mod query;
mod quotient;
mod run;
mod sheet;
mod show;
mod slurm;
mod solve;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::store::DataError;
use output::{Stdout, note};

/// Reproducible censuses of combinatorial games.
#[derive(Parser)]
#[command(
    name = "cgt-census",
    version,
    term_width = 0,
    after_help = "\
Exit status: 0 fine; 1 a claim, verification or conjecture failed, or data is missing or damaged; 2 bad usage or input.

Examples:
  cgt-census run cancelling
  cgt-census show toads-and-frogs T.TF.
  cgt-census help query"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Check(check::Check),
    Verify(verify::Verify),
    Prune(prune::Prune),
    Query(query::Query),
    Conjecture(conjecture::Conjecture),
    Show(show::Show),
    Solve(solve::Solve),
    Eval(eval::Eval),
    Compare(compare::Compare),
    Quotient(quotient::Quotient),
    List(list::List),
    New(new::New),
    Slurm(slurm::Slurm),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  cgt-census completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Whether all that a command was asked to test held.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Holds,
    Fails,
}

impl Command {
    fn execute(self, out: &mut Stdout) -> Result<Finding> {
        match self {
            Command::Run(command) => return command.execute(out),
            Command::Check(command) => return command.execute(out),
            Command::Conjecture(command) => return command.execute(out),
            Command::Verify(command) => command.execute(out)?,
            Command::Prune(command) => command.execute(out)?,
            Command::Query(command) => command.execute(out)?,
            Command::Show(command) => command.execute(out)?,
            Command::Solve(command) => command.execute(out)?,
            Command::Eval(command) => command.execute(out)?,
            Command::Compare(command) => command.execute(out)?,
            Command::Quotient(command) => command.execute(out)?,
            Command::List(command) => command.execute(out)?,
            Command::New(command) => command.execute(out)?,
            Command::Slurm(command) => command.execute(out)?,
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut Arguments::command(),
                    "cgt-census",
                    &mut script,
                );
                std::io::Write::write_all(out, &script)?;
            }
        }
        Ok(Finding::Holds)
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // With this signal handled, a file-size limit is an ordinary write error.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    // Polars panics on some queries. The query module catches that and reports it as an error.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic
            .location()
            .is_some_and(|location| location.file().contains("polars"))
        {
            report_panic(panic);
        }
    }));

    // Unoptimised polars needs far more stack to plan a query than the main thread has.
    const STACK_BYTES: usize = 256 << 20;
    let result = stacker::grow(STACK_BYTES, || {
        let mut out = Stdout::new();
        let finding = arguments.command.execute(&mut out);
        std::io::Write::flush(&mut out)?;
        finding
    });
    match result {
        Ok(Finding::Holds) => ExitCode::SUCCESS,
        Ok(Finding::Fails) => ExitCode::from(1),
        Err(error) => {
            let hint = crate::pipeline::is_over_budget(&error).then_some(
                "; raise it with --budget STEPS, or with \"budget\" in a pipeline's table",
            );
            note(format!("error: {error:#}{}", hint.unwrap_or_default()));
            ExitCode::from(if error.is::<DataError>() { 1 } else { 2 })
        }
    }
}
