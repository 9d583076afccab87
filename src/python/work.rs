//! Where the work of a call is done.
//!
//! Long work has a thread of its own. The caller waits without the interpreter's lock, and looks
//! for Ctrl-C. No Python code runs while the shared engine is in use, so none can wait for itself.

use std::cell::OnceCell;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::budget::{BUDGET, get_budget};
use super::errors::{InputError, exception};
use crate::game::interruption::Interruption;
use crate::game::loopy::LoopyValue;
use crate::game::{self, Calculator, Engine, is_over_budget};
use crate::query::STACK_BYTES;

/// Work of so many steps takes about a millisecond, and is not worth a thread.
const QUICK_STEPS: u64 = 100_000;
const BETWEEN_LOOKS_FOR_SIGNALS: Duration = Duration::from_millis(20);

/// It holds the value of every `Game`, which is why any two work together.
static SHARED: LazyLock<Mutex<Calculator>> =
    LazyLock::new(|| Mutex::new(Calculator::fast(u64::MAX)));

/// Sets the most steps that one operation, or one position, may take. The default, 50 million,
/// allows up to about 1.5 GB.
#[pyfunction]
pub fn set_budget(steps: i128) -> PyResult<()> {
    let steps = u64::try_from(steps).ok().filter(|&steps| steps > 0);
    let steps = steps.ok_or_else(|| InputError::new_err("a budget is from 1 to 2^64 - 1 steps"))?;
    BUDGET.store(steps, Ordering::Relaxed);
    Ok(())
}

/// Signals reach only the main thread, which passes them on to the threads of a query.
fn look_for_ctrl_c(py: Python<'_>) -> PyResult<()> {
    py.check_signals()?;
    let stopping = py.import("cgt_census._stopping")?;
    stopping.call_method0("raise_if_stopped").map(drop)
}

/// What a task has its caller do. `None` says that the task is over.
type Errand = Option<Box<dyn FnOnce(Python<'_>) + Send>>;

thread_local! {
    static CALLER: OnceCell<Sender<Errand>> = const { OnceCell::new() };
}

/// Does a task that Ctrl-C can stop. The exception is raised at once, and the task ends soon after.
pub fn in_background<T: Send + 'static>(
    py: Python<'_>,
    task: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let interruption = Interruption::default();
    let obeyed = interruption.clone();
    let (to_caller, errands) = mpsc::channel::<Errand>();
    let (sender, results) = mpsc::channel();
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || {
            obeyed.obey();
            CALLER.with(|caller| _ = caller.set(to_caller.clone()));
            _ = sender.send(task());
            _ = to_caller.send(None);
        })?;
    py.detach(move || {
        loop {
            match errands.recv_timeout(BETWEEN_LOOKS_FOR_SIGNALS) {
                Ok(Some(errand)) => Python::attach(errand),
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(look_for_ctrl_c).inspect_err(|_| interruption.request())?;
                }
                Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let message = "cgt-census has failed; please report the message above";
        let result = results
            .try_recv()
            .map_err(|_| PyRuntimeError::new_err(message))?;
        result.map_err(exception)
    })
}

/// From a task in the background: runs Python in the thread that waits for it, where Ctrl-C reaches
/// it. The task must not be one on the shared games, which that Python may use.
pub fn in_calling_thread<T: Send + 'static>(
    errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
) -> Result<T> {
    let (sender, results) = mpsc::channel();
    let errand = Box::new(move |py: Python<'_>| _ = sender.send(errand(py)));
    CALLER.with(|caller| _ = caller.get().map(|caller| caller.send(Some(errand))));
    Ok(results.recv().context("the caller has stopped waiting")??)
}

/// Does a task on the values of `Game`s. If it is not quick it is started again in the background,
/// where what it has found so far is still cached.
#[inline]
pub fn with_games<T: Send + 'static>(
    py: Python<'_>,
    task: impl Fn(&mut Calculator) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let budget = get_budget();
    let attempt = SHARED.try_lock().ok().map(|mut calculator| {
        calculator.set_budget(budget.min(QUICK_STEPS));
        task(&mut calculator)
    });
    match attempt {
        Some(Ok(result)) => Ok(result),
        Some(Err(error)) if !is_over_budget(&error) => Err(exception(error)),
        _ => in_background(py, move || {
            let mut calculator = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
            calculator.set_budget(budget);
            task(&mut calculator)
        }),
    }
}

/// `None` if it is too long to print.
pub fn printable_text(engine: &mut Engine, value: LoopyValue) -> game::Result<Option<String>> {
    match engine.printer().loopy_text(value) {
        Err(game::Error::TooLongToPrint) => Ok(None),
        text => Ok(Some(text?.to_string())),
    }
}
