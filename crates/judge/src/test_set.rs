//! Inputs with their answers, as files that other tools run.

use std::path::Path;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::threads;
use rayon::prelude::*;

use crate::case::{Case, make_folder, paths};
use crate::plan::Plan;
use crate::problem::Problem;

/// The tests of a problem: its samples, boundary cases, then random families from small to large.
///
/// ```
/// let set = moonring::judge::TestSet::new("1194".parse()?).with_seed(7).with_count(20);
/// let first = set.cases().next().unwrap();
/// assert_eq!((first.name(), first.input(), first.answer()), ("sample-01", "1 7\nf0.F..1\n", "7\n"));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TestSet {
    problem: Problem,
    plan: Plan,
    overwrite: bool,
}

impl TestSet {
    /// The 200 cases of seed 1.
    #[must_use]
    pub fn new(problem: Problem) -> Self {
        Self { problem, plan: Plan { seed: 1, count: 200 }, overwrite: false }
    }

    /// Another seed, which gives other cases of the same names.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.plan.seed = seed;
        self
    }

    /// This many cases in all. At least half, rounded down, are of the random families.
    #[must_use]
    pub fn with_count(mut self, count: usize) -> Self {
        self.plan.count = count;
        self
    }

    /// Whether [`Self::write`] may replace files: the option that its error calls `force`.
    #[must_use]
    pub fn with_overwrite(mut self, overwrite: bool) -> Self {
        self.overwrite = overwrite;
        self
    }

    /// The seed.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.plan.seed
    }

    /// The cases in order, each made when it is asked for.
    #[must_use]
    pub fn cases(&self) -> impl ExactSizeIterator<Item = Case> + Send + Sync + use<> {
        let set = self.clone();
        (0..self.plan.count).map(move |index| set.case(index))
    }

    /// Writes `NAME.in` and `NAME.out` for each case, into a folder that is made if need be.
    ///
    /// # Errors
    /// If one of the files exists and may not be replaced, in which case none is written. If a
    /// file cannot be written, or the budget runs out.
    pub fn write(&self, folder: impl AsRef<Path>, budget: &Budget) -> Result<()> {
        let (folder, count) = (folder.as_ref(), self.plan.count);
        let mut files = (0..count).flat_map(|index| paths(folder, &self.name(index)));
        if let Some(taken) = files.find(|path| !self.overwrite && path.symlink_metadata().is_ok()) {
            let cause = "this file exists, so nothing was written; replace it";
            return Err(Error::invalid(cause).with_options(&["force"]).in_file(taken.display()));
        }
        make_folder(folder)?;
        let done = std::sync::atomic::AtomicU64::new(0);
        threads::run(budget, || {
            (0..count).into_par_iter().try_for_each(|index| {
                let before = done.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                budget.tick("cases", before, Some(count as u64))?;
                self.case(index).write(folder, budget).map(drop)
            })
        })
    }

    fn name(&self, index: usize) -> String {
        let digits = self.plan.count.to_string().len();
        format!("{}-{:0digits$}", (self.problem.family)(self.plan, index), index + 1)
    }

    fn case(&self, index: usize) -> Case {
        (self.problem.case)(self.plan, index, self.name(index))
    }
}
