//! Many levels over all cores, with the answers in order.

mod linked;
mod shared_budget;
mod source;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use linked::with_linked_files;
use moonring_core::ordered_map::in_order;
use moonring_core::text::printable;
use moonring_core::{Budget, Error, ErrorKind, Exhausted, Result};
use moonring_level::format::{Label, Reader};
use moonring_level::model::Level;
use moonring_solve::audit::Audit;
use moonring_solve::solution::Solution;
pub use shared_budget::SharedBudget;
use source::Found;
pub use source::Source;

use crate::{Question, Report};

/// How many answers may wait for a slow level before them, once they are made into text.
const WAITING_TEXTS: usize = 1024;
/// The same for answers that still hold their levels, which may be large.
const WAITING_REPORTS: usize = 64;

/// Solves levels on the budget's threads. The time limit is for each level.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Level, Solution, solve_many};
///
/// let levels = [Level::parse("f0.F..1")?, Level::parse("0A1a")?];
/// let solutions = solve_many(&levels, &Budget::new());
/// assert_eq!(solutions.iter().map(Solution::steps).collect::<Vec<_>>(), [Some(7), None]);
/// # Ok::<(), moonring::Error>(())
/// ```
#[must_use]
pub fn solve_many(levels: &[Level], budget: &Budget) -> Vec<Solution> {
    all(levels, moonring_solve::solve, Solution::exhausted, budget)
}

/// Audits levels on the budget's threads. The time limit is for each level.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Level, audit_many};
///
/// let audits = audit_many(&[Level::parse("f0.F..1")?], &Budget::new());
/// assert_eq!(audits[0].required_keys()?, ["f"]);
/// # Ok::<(), moonring::Error>(())
/// ```
#[must_use]
pub fn audit_many(levels: &[Level], budget: &Budget) -> Vec<Audit> {
    all(levels, moonring_solve::audit, Audit::exhausted, budget)
}

/// These levels need no reading, so only a panic can fail, and a list has no place for its error.
fn all<T: Send>(
    levels: &[Level],
    find: fn(&Level, &Budget) -> T,
    exhausted: fn(&T) -> Option<Exhausted>,
    budget: &Budget,
) -> Vec<T> {
    let mut all = Vec::with_capacity(levels.len());
    let deliver = |found: Vec<Result<T>>| {
        all.extend(found.into_iter().map(|found| found.unwrap_or_else(|bug| panic!("{bug}"))));
        ControlFlow::Continue(())
    };
    let find = |_: &Origin, level: Cow<Level>, budget: &Budget| Ok(find(&level, budget));
    Batch::new(levels).run(find, exhausted, |_, found| found, deliver, levels.len(), budget);
    all
}

/// Where in a batch a level is.
#[derive(Clone, Debug)]
pub struct Origin {
    /// Which of the sources it is from, counted from 0.
    pub source: usize,
    /// Its position in that source.
    pub position: usize,
    /// Whether the batch has no other level.
    pub is_alone: bool,
    /// Which level it is, where its source has several.
    pub label: Option<Label>,
}

/// Reads any number of levels and asks each a question, in memory that does not grow with their
/// number. A bad file or level gives an error of its own, and the rest still run.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use moonring::Budget;
/// use moonring::maze::{Batch, Options, Question, Report, Source};
///
/// let batch = Batch::new([Source::Text("1 2\n01\n1 3\n0#1\n"), Source::Text("0?1")]);
/// let mut codes = Vec::new();
/// let note = |report: Report| {
///     codes.push(report.exit_code());
///     ControlFlow::Continue(())
/// };
/// batch.for_each(&Question::solve(Options::new()), note, &Budget::new())?;
/// assert_eq!(codes, [0, 1, 2]);
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<'a> {
    sources: Vec<Source<'a>>,
    reader: Reader,
}

impl<'a> Batch<'a> {
    /// The levels of these sources, read with no legend.
    pub fn new(sources: impl IntoIterator<Item = impl Into<Source<'a>>>) -> Self {
        Self { sources: sources.into_iter().map(Into::into).collect(), reader: Reader::new() }
    }

    /// Says how files and texts are read.
    #[must_use]
    pub fn with_reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// Asks a question of each level on the budget's threads, and gives the reports to `each`, in
    /// order and on the calling thread, until it breaks. The time limit is for each level.
    ///
    /// # Errors
    /// If the budget is cancelled.
    pub fn for_each(
        &self,
        question: &Question,
        mut each: impl FnMut(Report) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let deliver = |reports: Vec<_>| {
            if budget.is_cancelled() {
                return ControlFlow::Break(());
            }
            reports.into_iter().try_for_each(&mut each)
        };
        self.ask_in_window(question, |_, report| report, deliver, WAITING_REPORTS, budget);
        if budget.is_cancelled() { Err(Exhausted::Cancelled) } else { Ok(()) }
    }

    /// For the front ends: asks a question of each level and presents its report, on the budget's
    /// threads, and delivers the results as [`in_order`] does.
    #[doc(hidden)]
    pub fn ask<P: Send>(
        &self,
        question: &Question,
        present: impl Fn(&Origin, Report) -> P + Sync,
        deliver: impl FnMut(Vec<P>) -> ControlFlow<()>,
        budget: &Budget,
    ) {
        self.ask_in_window(question, present, deliver, WAITING_TEXTS, budget);
    }

    fn ask_in_window<P: Send>(
        &self,
        question: &Question,
        present: impl Fn(&Origin, Report) -> P + Sync,
        deliver: impl FnMut(Vec<P>) -> ControlFlow<()>,
        window: usize,
        budget: &Budget,
    ) {
        let subject = |origin: &Origin| self.sources[origin.source].subject(origin.label.clone());
        let find = |origin: &Origin, level: Cow<Level>, budget: &Budget| {
            let report = question.ask_about(subject(origin), level.into_owned().into(), budget)?;
            self.sources[origin.source].check_strictly(report, &self.reader)
        };
        let present = |origin: &Origin, report: Result<Report>| {
            present(origin, report.unwrap_or_else(|error| question.failed(subject(origin), error)))
        };
        self.run(find, Report::exhausted, present, deliver, window, budget);
    }

    /// Reads, examines and presents each level. A panic in any of those is that level's error.
    fn run<'s, T, P: Send>(
        &'s self,
        find: impl Fn(&Origin, Cow<'s, Level>, &Budget) -> Result<T> + Sync,
        exhausted: impl Fn(&T) -> Option<Exhausted> + Sync,
        present: impl Fn(&Origin, Result<T>) -> P + Sync,
        mut deliver: impl FnMut(Vec<P>) -> ControlFlow<()>,
        window: usize,
        budget: &Budget,
    ) {
        let shared = SharedBudget::new(budget);
        let open = |(source, &from): (usize, &Source<'s>)| {
            let levels = guarded_levels(guarded(|| from.open(&self.reader, &shared.for_reading())));
            let mut levels = levels.enumerate().peekable();
            std::iter::from_fn(move || {
                let (position, found) = levels.next()?;
                let is_alone = self.sources.len() == 1 && position == 0 && levels.peek().is_none();
                Some((Origin { source, position, is_alone, label: found.label() }, found))
            })
        };
        let work = |(origin, found): (Origin, Found<'s>)| {
            let blame = |error| self.sources[origin.source].blame(error);
            let attempt =
                |budget: &Budget| find(&origin, found.level(budget).map_err(blame)?, budget);
            let presented =
                guarded(|| present(&origin, shared.attempt(origin.is_alone, attempt, &exhausted)));
            (origin.source, presented.unwrap_or_else(|bug| present(&origin, Err(blame(bug)))))
        };
        let mut levels = 0;
        let mut sources = 0;
        let deliver = |results: Vec<(usize, P)>| {
            levels += results.len() as u64;
            sources = results.last().map_or(sources, |last| last.0 as u64);
            let flow = deliver(results.into_iter().map(|result| result.1).collect());
            match self.sources.len() as u64 {
                1 => shared.report("levels", levels, None),
                total => shared.report("inputs", sources, Some(total)),
            }
            shared.go_on_if(flow.is_continue())
        };
        in_order(self.sources.iter().enumerate(), open, work, deliver, window, budget);
    }
}

/// A panic as an error.
fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Error::new(ErrorKind::Bug, format!("a bug in moonring: {}", printable(cause)))
    })
}

/// The levels of a source, up to a panic in finding them, which is then its last failure.
fn guarded_levels<'a>(
    levels: Result<impl Iterator<Item = Found<'a>>>,
) -> impl Iterator<Item = Found<'a>> {
    let mut rest = Some(levels);
    std::iter::from_fn(move || {
        let next = rest.take()?.and_then(|mut levels| {
            let next = guarded(|| levels.next())?;
            rest = Some(Ok(levels));
            Ok(next)
        });
        next.unwrap_or_else(|bug| Some(Found::Failure(bug)))
    })
}
