//! Many levels over all cores, with the answers in order.

mod shared_budget;
mod source;

use std::borrow::Cow;
use std::ops::ControlFlow;

use moonring_core::ordered_map::in_order;
use moonring_core::{Budget, Error, Exhausted, Result};
use moonring_level::format::{Label, Reader};
use moonring_level::model::Level;
use moonring_solve::audit::{Audit, Options};
use moonring_solve::solution::Solution;
pub use shared_budget::SharedBudget;
use source::Found;
pub use source::Source;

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
    all(levels, (Options::solve, Solution::exhausted), budget)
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
    all(levels, (Options::audit, Audit::exhausted), budget)
}

/// Which source a level is from, and its label there.
pub type Origin<'a> = (usize, Option<&'a Label>);

/// What is asked of a level, and how to tell that the budget cut the answer short.
type Question<T> = (fn(&Options, &Level, &Budget) -> T, fn(&T) -> Option<Exhausted>);

fn all<T: Send>(levels: &[Level], question: Question<T>, budget: &Budget) -> Vec<T> {
    let mut all = Vec::with_capacity(levels.len());
    let keep = |answer: Answer<T>| answer.result.ok().map(|(_, found)| found);
    let deliver = |found: Vec<Option<T>>| {
        all.extend(found.into_iter().flatten());
        ControlFlow::Continue(())
    };
    let examine =
        |_: Origin, level: &Level, budget: &Budget| question.0(&Options::new(), level, budget);
    Batch::new(levels).run((examine, question.1), keep, deliver, levels.len(), budget);
    all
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
    source: usize,
    /// The level's position in its source.
    pub position: usize,
    /// Whether the batch has no other level.
    pub is_alone: bool,
    label: Option<Label>,
    result: Result<(Cow<'a, Level>, T)>,
}

impl<T> Answer<'_, T> {
    /// Which of the batch's sources the level is from, counted from 0.
    #[must_use]
    pub fn source(&self) -> usize {
        self.source
    }

    /// Which level it is, where its source has several.
    #[must_use]
    pub fn label(&self) -> Option<&Label> {
        self.label.as_ref()
    }

    /// The level, with its solution or its audit.
    ///
    /// # Errors
    /// If the level could not be read.
    pub fn result(&self) -> Result<(&Level, &T), &Error> {
        self.result.as_ref().map(|(level, found)| (&**level, found))
    }

    /// [`Self::result`], to keep.
    ///
    /// # Errors
    /// If the level could not be read.
    pub fn into_result(self) -> Result<(Level, T)> {
        self.result.map(|(level, found)| (level.into_owned(), found))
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
        self.for_each((Options::solve, Solution::exhausted), each, budget)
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
        self.for_each((Options::audit, Audit::exhausted), each, budget)
    }

    fn for_each<'s, T: Send>(
        &'s self,
        question: Question<T>,
        mut each: impl FnMut(Answer<'s, T>) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        let deliver = |answers: Vec<_>| {
            if budget.is_cancelled() {
                return ControlFlow::Break(());
            }
            answers.into_iter().try_for_each(&mut each)
        };
        // Answers hold their levels, which may be large, so few may wait.
        let examine =
            |_: Origin, level: &Level, budget: &Budget| question.0(&self.options, level, budget);
        self.run((examine, question.1), |answer| answer, deliver, 64, budget);
        if budget.is_cancelled() { Err(Exhausted::Cancelled) } else { Ok(()) }
    }

    /// Reads, examines and presents each level on the budget's threads, and delivers the results
    /// as [`in_order`] does.
    #[doc(hidden)]
    pub fn run<'s, T, P: Send>(
        &'s self,
        (examine, exhausted): (
            impl Fn(Origin, &Level, &Budget) -> T + Sync,
            impl Fn(&T) -> Option<Exhausted> + Sync,
        ),
        present: impl Fn(Answer<'s, T>) -> P + Sync,
        mut deliver: impl FnMut(Vec<P>) -> ControlFlow<()>,
        window: usize,
        budget: &Budget,
    ) {
        let shared = SharedBudget::new(budget);
        let open = |(source, from): (usize, &Source<'s>)| {
            let mut levels = from.open(&self.reader, &shared.for_reading()).enumerate().peekable();
            std::iter::from_fn(move || {
                let (position, found) = levels.next()?;
                let is_alone = self.sources.len() == 1 && position == 0 && levels.peek().is_none();
                Some((source, position, is_alone, found))
            })
        };
        let work = |(source, position, is_alone, found): (usize, usize, bool, Found<'s>)| {
            let label = found.label();
            let attempt = |budget: &Budget| {
                let level = found.level(budget).map_err(|e| self.sources[source].blame(e))?;
                let examined = examine((source, label.as_ref()), &level, budget);
                Ok((level, examined))
            };
            let result = shared.attempt(is_alone, attempt, |(_, examined)| exhausted(examined));
            (source, present(Answer { source, position, is_alone, label, result }))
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
