//! The flags that make a [`Budget`], and the progress bar that watches it.

use std::io::{IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use moonring_core::budget::{Activity, Budget, Progress};
use moonring_core::memory::set_ceiling;

use crate::ctrl_c;
use crate::output::Exit;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct Limits {
    /// Give up after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up rather than use more memory, with exit code 3 [default: half of the machine's, or of
    /// the container's or the job's]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<usize>,
    /// How many threads to use; no answer depends on it [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<usize>,
}

impl Limits {
    /// The budget, whose clock starts now, and its progress bar. Clear the bar before printing.
    pub(super) fn start(&self) -> (Budget, Bar) {
        let bar = Bar::new();
        let mut budget = bar.watch(Budget::new().with_jobs(self.jobs.unwrap_or(0)));
        if let Some(limit) = self.time_limit {
            budget = budget.with_time_limit(limit);
        }
        if let Some(bytes) = self.memory_limit {
            budget = budget.with_memory_limit(bytes);
            set_ceiling(bytes.saturating_add(bytes / 2).saturating_add(16 << 20), stop_at_once);
        }
        (budget, bar)
    }

    /// [`Self::start`] for engines that say what they are at. The bar shows that, and from then on
    /// Ctrl-C cancels the budget.
    pub(super) fn start_listening(&self) -> (Budget, Bar) {
        let (budget, bar) = self.start();
        let told = Arc::clone(&bar.0);
        let listen = move |activity| {
            ctrl_c::catch();
            let mut drawing = told.lock().unwrap_or_else(PoisonError::into_inner);
            drawing.activity = Some(activity);
            drawing.progress = None;
        };
        // Not every search counts its work, but each looks at its budget.
        let shown = std::io::stderr().is_terminal().then(|| Arc::clone(&bar.0));
        let is_cancelled = move || {
            if let Some(Ok(mut drawing)) = shown.as_ref().map(|drawing| drawing.try_lock())
                && drawing.activity.is_some()
            {
                drawing.draw();
            }
            ctrl_c::has_come()
        };
        (budget.with_listener(listen).with_cancellation(is_cancelled), bar)
    }
}

/// The last resort, for an allocation far past the limit in code that did not look at its budget.
fn stop_at_once() -> ! {
    _ = std::io::stderr().write_all(b"unknown: the memory limit ran out\n");
    std::process::exit(Exit::UNKNOWN.0.into())
}

/// Rewords `--time-limit` for a command whose clock starts again with each level.
pub(super) fn for_each_level(time_limit: clap::Arg) -> clap::Arg {
    time_limit
        .help("Give up on a level after this long, with exit code 3; each level has this long")
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "expected a number of seconds, such as 2 or 0.5".to_owned())
}

/// A number of MiB, in bytes.
pub(super) fn mebibytes(text: &str) -> Result<usize, String> {
    let mebibytes = text.parse::<f64>().ok().filter(|size| size.is_finite() && *size >= 0.0);
    let bytes = mebibytes.map(|size| (size * f64::from(1 << 20)) as usize);
    bytes.ok_or_else(|| "expected a number of MiB, such as 512".to_owned())
}

/// A progress bar on standard error. It shows only on a terminal, once work has taken a while.
pub(super) struct Bar(Arc<Mutex<Drawing>>);

struct Drawing {
    next: Instant,
    shown: Option<ProgressBar>,
    progress: Option<Progress>,
    activity: Option<Activity>,
}

impl Bar {
    const SHOWN_AFTER: Duration = Duration::from_millis(400);
    const FRAME: Duration = Duration::from_millis(100);

    pub(super) fn new() -> Self {
        Self(Arc::new(Mutex::new(Drawing {
            next: Instant::now() + Self::SHOWN_AFTER,
            shown: None,
            progress: None,
            activity: None,
        })))
    }

    /// Makes the budget report to this bar.
    pub(super) fn watch(&self, budget: Budget) -> Budget {
        if !std::io::stderr().is_terminal() {
            return budget;
        }
        let drawing = Arc::clone(&self.0);
        budget.with_progress(move |progress| {
            if let Ok(mut drawing) = drawing.try_lock() {
                drawing.progress = Some(progress);
                drawing.draw();
            }
        })
    }

    /// Wipes the bar until the next report. True if it was showing.
    pub(super) fn clear(&self) -> bool {
        let mut drawing = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        drawing.activity = None;
        drawing.shown.take().inspect(ProgressBar::finish_and_clear).is_some()
    }

    /// What the engine last said that it had proved, if anything.
    pub(super) fn proved(&self) -> Option<&'static str> {
        let activity = self.0.lock().unwrap_or_else(PoisonError::into_inner).activity?;
        Some(activity.proved).filter(|proved| !proved.is_empty())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Drawing {
    fn draw(&mut self) {
        let now = Instant::now();
        if now < self.next {
            return;
        }
        self.next = now + Bar::FRAME;
        let template = match self.progress.map(|progress| progress.total()) {
            Some(Some(_)) => "{bar:30} {human_pos}/{human_len} {wide_msg}",
            Some(None) => "{spinner} {human_pos} {wide_msg}",
            None => "{spinner} {wide_msg}",
        };
        let bar = self.shown.get_or_insert_with(ProgressBar::no_length);
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        let mut parts = Vec::new();
        if let Some(progress) = self.progress {
            bar.update(|state| {
                state.set_len(progress.total().unwrap_or(u64::MAX));
                state.set_pos(progress.done());
            });
            parts.push(progress.unit().to_owned());
        }
        if let Some(Activity { sought, proved }) = self.activity {
            parts.push(format!("looking for {sought}"));
            parts.extend((!proved.is_empty()).then(|| format!("proved: {proved}")));
        }
        bar.set_message(parts.join("; "));
        bar.tick();
    }
}
