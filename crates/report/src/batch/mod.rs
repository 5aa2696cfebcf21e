//! Many levels over all cores, with the answers in order.

mod shared_budget;
mod source;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use moonring_core::ordered_map::in_order;
use moonring_core::text::printable;
use moonring_core::{Budget, Error, ErrorKind, Exhausted, Result};
use moonring_level::format::{Label, Reader};
use moonring_level::model::Level;
use moonring_solve::audit::{Audit, Options};
use moonring_solve::solution::Solution;
pub use shared_budget::SharedBudget;
use source::Found;
pub use source::Source;

use crate::{Question, Report};

/// How many answers may wait for a slow level before them. They hold their levels, which may be large.
const WAITING_ANSWERS: usize = 64;
/// The same for answers that have been made into text.
const WAITING_TEXTS: usize = 1024;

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
    all(levels, budget)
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
    all(levels, budget)
}

/// What the library gives for each level.
trait Finding: Send {
    fn find(options: &Options, level: &Level, budget: &Budget) -> Self;
    fn exhausted(&self) -> Option<Exhausted>;
}

impl Finding for Solution {
    fn find(options: &Options, level: &Level, budget: &Budget) -> Self {
        options.solve(level, budget)
    }

    fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted()
    }
}

impl Finding for Audit {
    fn find(options: &Options, level: &Level, budget: &Budget) -> Self {
        options.audit(level, budget)
    }

    fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted()
    }
}

/// These levels need no reading, so only a panic can fail, and a list has no place for its error.
fn all<T: Finding>(levels: &[Level], budget: &Budget) -> Vec<T> {
    let mut all = Vec::with_capacity(levels.len());
    let deliver = |found: Vec<Result<T>>| {
        all.extend(found.into_iter().map(|found| found.unwrap_or_else(|bug| panic!("{bug}"))));
        ControlFlow::Continue(())
    };
    let find = |_: &Origin, level: Cow<Level>, budget: &Budget| {
        Ok(T::find(&Options::new(), &level, budget))
    };
    Batch::new(levels).run(find, T::exhausted, |_, found| found, deliver, levels.len(), budget);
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

/// Reads and solves or audits any number of levels, in memory that does not grow with their
/// number. A bad file or level gives an error of its own, and the rest still run.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use moonring::Budget;
/// use moonring::maze::{Answer, Batch, Solution, Source};
///
/// let batch = Batch::new([Source::Text("1 2\n01\n1 3\n0.1\n"), Source::Text("0?1")]);
/// let mut steps = Vec::new();
/// let note = |answer: Answer<Solution>| {
///     steps.push(answer.result().map(|(_, solution)| solution.steps()).ok());
///     ControlFlow::Continue(())
/// };
/// batch.solve(note, &Budget::new())?;
/// assert_eq!(steps, [Some(Some(1)), Some(Some(2)), None]);
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<'a> {
    sources: Vec<Source<'a>>,
    reader: Reader,
    options: Options,
}

/// What a [`Batch`] found for one level.
#[derive(Clone, Debug)]
pub struct Answer<'a, T> {
    origin: Origin,
    result: Result<(Cow<'a, Level>, T)>,
}

impl<T> Answer<'_, T> {
    /// Which of the batch's sources the level is from, counted from 0.
    #[must_use]
    pub fn source(&self) -> usize {
        self.origin.source
    }

    /// Which level it is, where its source has several.
    #[must_use]
    pub fn label(&self) -> Option<&Label> {
        self.origin.label.as_ref()
    }

    /// The level, with its solution or its audit.
    ///
    /// # Errors
    /// If the level could not be read.
    pub fn result(&self) -> Result<(&Level, &T), &Error> {
        self.result.as_ref().map(|(level, found)| (&**level, found))
    }
}

impl<'a> Batch<'a> {
    /// The levels of these sources, read with no legend.
    pub fn new(sources: impl IntoIterator<Item = impl Into<Source<'a>>>) -> Self {
        Self {
            sources: sources.into_iter().map(Into::into).collect(),
            reader: Reader::new(),
            options: Options::new(),
        }
    }

    /// Says how files and texts are read.
    #[must_use]
    pub fn with_reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// Says how much to find out about each level.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Solves the levels on the budget's threads, and gives the answers to `each`, in order and on
    /// the calling thread, until it breaks. The time limit is for each level.
    ///
    /// # Errors
    /// If the budget is cancelled.
    pub fn solve<'s>(
        &'s self,
        each: impl FnMut(Answer<'s, Solution>) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        self.for_each(each, budget)
    }

    /// [`Self::solve`], with an audit of each level.
    ///
    /// # Errors
    /// If the budget is cancelled.
    pub fn audit<'s>(
        &'s self,
        each: impl FnMut(Answer<'s, Audit>) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        self.for_each(each, budget)
    }

    fn for_each<'s, T: Finding>(
        &'s self,
        mut each: impl FnMut(Answer<'s, T>) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let deliver = |answers: Vec<_>| {
            if budget.is_cancelled() {
                return ControlFlow::Break(());
            }
            answers.into_iter().try_for_each(&mut each)
        };
        let find = |_: &Origin, level: Cow<'s, Level>, budget: &Budget| {
            let found = T::find(&self.options, &level, budget);
            Ok((level, found))
        };
        let exhausted = |found: &(_, T)| found.1.exhausted();
        let present = |origin: &Origin, result| Answer { origin: origin.clone(), result };
        self.run(find, exhausted, present, deliver, WAITING_ANSWERS, budget);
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
        let subject = |origin: &Origin| self.sources[origin.source].subject(origin.label.clone());
        let find = |origin: &Origin, level: Cow<Level>, budget: &Budget| {
            let report = question.ask_about(subject(origin), level.into_owned().into(), budget)?;
            self.sources[origin.source].check_strictly(report, &self.reader)
        };
        let present = |origin: &Origin, report: Result<Report>| {
            present(origin, report.unwrap_or_else(|error| question.failed(subject(origin), error)))
        };
        self.run(find, Report::exhausted, present, deliver, WAITING_TEXTS, budget);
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
        let (mut levels, mut sources) = (0, 0);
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
