//! The command line: one file for each command.
//!
//! Flags and printing belong here. What Python needs too belongs in `project` or `questions`.

mod check;
mod compare;
mod conjecture;
mod dry_run;
mod eval;
mod guess;
mod list;
mod new;
mod options;
mod output;
mod prune;
mod query;
mod quotient;
mod run;
mod sheet;
mod show;
mod slurm;
mod solve;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::census::DEFAULT_BUDGET;
use crate::game::{is_a_loop, is_over_budget, larger_budget};
use crate::memory::{self, Ending, Limit, Limits, Watch};
use crate::pipeline::InTable;
use crate::progress::note;
use crate::query::STACK_BYTES;
use crate::store::{DataError, Dataset};
use crate::units::byte_size;
use output::{Finding, Stdout};

/// Reproducible censuses of combinatorial games.
#[derive(Parser)]
#[command(
    name = "cgt-census",
    bin_name = "cgt-census",
    version,
    term_width = 0,
    after_help = "\
Exit status: 0 fine; 1 a claim, verification or conjecture failed, nothing was guessed, or data is missing or damaged; 2 bad usage or input.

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
    Run(run::RunCommand),
    Check(check::CheckCommand),
    Verify(verify::VerifyCommand),
    Prune(prune::PruneCommand),
    Query(query::QueryCommand),
    Conjecture(conjecture::ConjectureCommand),
    Guess(guess::GuessCommand),
    Show(show::ShowCommand),
    Solve(solve::SolveCommand),
    Eval(eval::EvalCommand),
    Compare(compare::CompareCommand),
    Quotient(quotient::QuotientCommand),
    List(list::ListCommand),
    New(new::NewCommand),
    Slurm(slurm::SlurmCommand),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  cgt-census completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn budget(&self) -> Option<u64> {
        let flag = match self {
            Command::Show(command) => &command.budget,
            Command::Solve(command) => &command.budget,
            Command::Eval(command) => &command.budget,
            Command::Compare(command) => &command.budget,
            Command::Quotient(command) => &command.budget,
            _ => return None,
        };
        Some(flag.steps)
    }

    fn execute(self, program: Option<&[String]>, out: &mut Stdout) -> Result<Finding> {
        match self {
            Command::Run(command) => return command.execute(out),
            Command::Check(command) => return command.execute(out),
            Command::Conjecture(command) => return command.execute(out),
            Command::Guess(command) => return command.execute(out),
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
            Command::Slurm(command) => command.execute(program, out)?,
            Command::Completions { shell } => {
                let (mut command, mut script) = (Arguments::command(), Vec::new());
                clap_complete::generate(shell, &mut command, "cgt-census", &mut script);
                std::io::Write::write_all(out, &script)?;
            }
        }
        Ok(Finding::Holds)
    }
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    run_command(None, std::env::args_os()).into()
}

/// Gives the exit status. `words` start with the program's name. If the executable is an
/// interpreter, `program` starts this program. The command takes over the process, and may end it.
pub fn run_command(program: Option<&[String]>, words: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Arguments::parse_from(words);
    // With this signal handled, a file-size limit is an ordinary write error.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    // Polars panics on some queries. The query module catches that and reports it as an error.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_in = |name: &str| panic.location().is_some_and(|it| it.file().contains(name));
        // The stack grows by memory of its own, and a refusal of that is a panic.
        if is_in("stacker") {
            memory::allocation_failed();
        }
        memory::end_if_memory_is_short();
        if !is_in("polars") {
            report_panic(panic);
        }
    }));

    let budget = arguments.command.budget();
    let execute = || {
        let mut out = Stdout::new();
        let finding = arguments.command.execute(program, &mut out);
        std::io::Write::flush(&mut out)?;
        finding
    };
    let result = Watch::start(Limits::measure(), ending)
        .and_then(|_watch| stacker::grow(STACK_BYTES, execute));
    match result {
        Ok(Finding::Holds) => 0,
        Ok(Finding::Fails) => 1,
        Err(error) => {
            match is_over_budget(&error) {
                true => note(format!("error: {error:#}; {}", advice(&error, budget))),
                false if is_a_loop(&error) => note(format!(
                    "error: {error:#}\nFor its outcome with draws, and its sides, use census = \"loopy\" or solve --loopy"
                )),
                false => note(format!("error: {error:#}")),
            }
            if error.is::<DataError>() { 1 } else { 2 }
        }
    }
}

/// What to do about a budget that ran out. `budget` is that of the command line.
fn advice(error: &anyhow::Error, budget: Option<u64>) -> String {
    let of_table = error.downcast_ref::<InTable>().map(|table| table.budget);
    match (budget.map(larger_budget), of_table.map(larger_budget)) {
        (Some(steps), _) => format!("try ten times as many, with --budget {steps}"),
        (None, Some(steps)) => format!("try ten times as many, with budget = {steps} in the table"),
        (None, None) => format!(
            "if it was a table's, try ten times its \"budget\", which is {DEFAULT_BUDGET} by default"
        ),
    }
}

/// How a command ends when it is about to run out of memory.
fn ending(limit: Option<Limit>) -> Ending {
    let cause = match limit {
        Some(Limit { bytes, source }) => {
            format!("the limit is the {} that {source}", byte_size(bytes))
        }
        None => "the system has no more to give".to_owned(),
    };
    let message = format!(
        "error: the command is running out of memory: {cause}\n\
         Finished parts are kept. Try again with more memory, fewer --threads or a smaller question"
    );
    Box::new(move || {
        note(message);
        Dataset::discard_unfinished();
        std::process::exit(2)
    })
}
