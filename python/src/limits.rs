//! Running the library's work within the limits that a caller gave, until Ctrl-C.
//!
//! Python runs signal handlers on its main thread alone, and only when asked. The library asks its
//! budget for cancellation on the calling thread however many others work, so that is where this
//! takes the GIL for a moment, a few times a second, for signals and to report progress.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use moonring::{Budget, Progress};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

use crate::arguments::{Any, text, whole, wrong_type};
use crate::errors::{OrRaise, invalid};

/// Keyword arguments, as Python collects them.
pub(crate) type Options<'py> = Bound<'py, PyDict>;

const PAUSE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub(crate) struct Limits {
    time: Option<Duration>,
    memory: Option<usize>,
    jobs: usize,
    progress: Option<Arc<Py<PyAny>>>,
}

impl Limits {
    pub(crate) fn new(options: &Options) -> PyResult<Self> {
        Self::among(options, |_, _| Ok(false))
    }

    /// Offers every other option to `take`, which says whether it knows the name.
    pub(crate) fn among(
        options: &Options,
        mut take: impl FnMut(&str, &Any) -> PyResult<bool>,
    ) -> PyResult<Self> {
        let mut limits = Self::default();
        for (name, value) in options {
            let name = text(&name, "a keyword")?;
            match &*name {
                "time_limit" | "memory_limit" | "jobs" | "progress" if value.is_none() => {}
                "time_limit" => {
                    let seconds = amount(&value, &name, "a number of seconds")?;
                    limits.time = Duration::try_from_secs_f64(seconds).ok();
                }
                "memory_limit" => {
                    let mebibytes = amount(&value, &name, "a number of MiB")?;
                    limits.memory = Some((mebibytes * f64::from(1 << 20)) as usize);
                }
                "jobs" => limits.jobs = whole(&value, &name)?,
                "progress" if value.is_callable() => limits.progress = Some(value.unbind().into()),
                "progress" => return Err(wrong_type(&value, &name, "a function")),
                _ if take(&name, &value)? => {}
                _ => return Err(PyTypeError::new_err(format!("unexpected keyword '{name}'"))),
            }
        }
        Ok(limits)
    }

    /// Runs `work` while other Python threads go on.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget) -> T + Send,
    ) -> PyResult<T> {
        self.run_attached(|budget| py.detach(|| work(budget)))
    }

    /// Runs `work` with the GIL, for work that calls Python all the time.
    pub(crate) fn run_attached<T>(&self, work: impl FnOnce(&Budget) -> T) -> PyResult<T> {
        moonring::xor::backend().or_raise()?;
        let watch = Arc::new(Watch {
            caller: thread::current().id(),
            progress: self.progress.clone(),
            seen: Mutex::default(),
        });
        let asked = Arc::clone(&watch);
        let mut budget = Budget::new().with_jobs(self.jobs).with_cancellation(move || asked.poll());
        if watch.progress.is_some() {
            let told = Arc::clone(&watch);
            budget = budget.with_progress(move |progress| told.seen().progress = Some(progress));
        }
        budget = self.time.into_iter().fold(budget, Budget::with_time_limit);
        budget = self.memory.into_iter().fold(budget, Budget::with_memory_limit);

        let result = catch_unwind(AssertUnwindSafe(|| work(&budget)));
        if let Some(raised) = watch.seen().raised.take() {
            return Err(raised);
        }
        result.map_err(|panic| {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let cause = owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            PyRuntimeError::new_err(format!("a bug in moonring: {cause}"))
        })
    }
}

/// [`Limits::run`] for work that takes no budget.
pub(crate) fn released<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    Limits::default().run(py, |_| work())
}

fn amount(value: &Any, name: &str, expected: &str) -> PyResult<f64> {
    let amount = match value.extract::<f64>() {
        Ok(amount) => amount,
        Err(_) if !value.is_instance_of::<PyInt>() => {
            return Err(wrong_type(value, name, expected));
        }
        Err(_) if value.lt(0)? => f64::NEG_INFINITY,
        Err(_) => f64::INFINITY,
    };
    if amount >= 0.0 {
        Ok(amount)
    } else {
        Err(invalid(format!("{name} must be {expected} from 0 up")))
    }
}

struct Watch {
    caller: ThreadId,
    progress: Option<Arc<Py<PyAny>>>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    next_poll: Option<Instant>,
    progress: Option<Progress>,
    raised: Option<PyErr>,
}

impl Watch {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a signal handler or the progress function has raised an exception.
    fn poll(&self) -> bool {
        if thread::current().id() != self.caller {
            return false;
        }
        let now = Instant::now();
        if now < *self.seen().next_poll.get_or_insert(now + PAUSE) {
            return false;
        }
        let progress = self.seen().progress.take();
        let raised = Python::try_attach(|py| self.call_python(py, progress)).and_then(Result::err);
        let mut seen = self.seen();
        seen.next_poll = Some(Instant::now() + PAUSE);
        seen.raised = raised;
        seen.raised.is_some()
    }

    fn call_python(&self, py: Python, progress: Option<Progress>) -> PyResult<()> {
        py.check_signals()?;
        if let Some((report, progress)) = self.progress.as_ref().zip(progress) {
            report.call1(py, (progress.done(), progress.total(), progress.unit()))?;
        }
        Ok(())
    }
}
