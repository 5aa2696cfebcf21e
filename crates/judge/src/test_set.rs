//! Inputs with their answers, as files that other tools run.

use std::path::Path;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file::FileKind;
use moonring_core::threads;
use rayon::prelude::*;

use crate::case::{Case, CaseFiles, make_folder};
use crate::plan::Plan;
use crate::problem::Problem;

/// Inputs and outputs of the built-in problems open with a number, `Y` or `N`, and have no prose.
const TEST: FileKind = FileKind {
    name: "a test of a built-in problem",
    endings: &["in", "out"],
    begins_like: |start| {
        let is_known = |byte: &u8| byte.is_ascii_hexdigit() || b"YN.#- \t\r\n".contains(byte);
        matches!(start, [b'0'..=b'9' | b'-' | b'Y' | b'N', ..]) && start.iter().all(is_known)
    },
};

/// The tests of a problem: its samples, boundary cases, then random families from small to large.
///
/// ```
/// let set = moonring::judge::TestSet::new("1194".parse()?).with_seed(7).with_count(20);
/// let folder = std::env::temp_dir().join(format!("tests-{}", std::process::id()));
/// set.write(&folder, &moonring::Budget::new())?;
/// assert_eq!(std::fs::read_to_string(folder.join("sample-01.out"))?, "7\n");
/// # std::fs::remove_dir_all(folder)?;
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

    /// Whether [`Self::write`] may replace earlier tests: the option that its error calls `force`.
    #[must_use]
    pub fn with_overwrite(mut self, overwrite: bool) -> Self {
        self.overwrite = overwrite;
        self
    }

    /// Writes `NAME.in` and `NAME.out` for each case, into a folder that is made if need be.
    ///
    /// # Errors
    /// If one of the files exists and may not be replaced, in which case none is written. If a
    /// file cannot be written, or the budget runs out; the cases written until then are whole.
    pub fn write(&self, folder: impl AsRef<Path>, budget: &Budget) -> Result<()> {
        let folder = folder.as_ref();
        let count = self.plan.count;
        let mut files = (0..count).flat_map(|index| CaseFiles::paths(folder, &self.name(index)));
        if let Some(taken) = files.find(|path| !self.overwrite && path.symlink_metadata().is_ok()) {
            let cause = "this file exists, so nothing was written; replace it";
            return Err(Error::invalid(cause).with_options(&["force"]).in_file(taken.display()));
        }
        let claim = |index| CaseFiles::claim(folder, &self.name(index), &TEST);
        (0..count).try_for_each(|index| claim(index).map(drop))?;
        make_folder(folder)?;
        let done = std::sync::atomic::AtomicU64::new(0);
        threads::run(budget, || {
            (0..count).into_par_iter().try_for_each(|index| {
                let before = done.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
                budget.tick("cases", before, Some(count as u64))?;
                claim(index)?.write(&self.case(index))
            })
        })
    }

    fn name(&self, index: usize) -> String {
        let digits = self.plan.count.to_string().len();
        format!("{}-{:0digits$}", (self.problem.family)(self.plan, index), index + 1)
    }

    fn case(&self, index: usize) -> Case {
        (self.problem.case)(self.plan, index)
    }
}

#[cfg(test)]
mod tests {
    use super::{TEST, TestSet};
    use crate::{Check, Problem};

    #[test]
    fn every_case_is_valid_and_its_answer_right() {
        for problem in Problem::all() {
            let set = TestSet::new(*problem).with_seed(5).with_count(400);
            let mut longest = 0;
            for index in 0..400 {
                let case = set.case(index);
                let input = case.input.as_bytes();
                let answer = case.answer.as_bytes();
                assert_eq!(problem.validate(input), Ok(()), "{}", set.name(index));
                assert_eq!(problem.check(input, answer, None), Check::Right, "{}", set.name(index));
                assert!(
                    [input, answer]
                        .iter()
                        .all(|file| (TEST.begins_like)(&file[..file.len().min(1 << 16)]))
                );
                longest = longest.max(input.len());
            }
            assert_eq!(
                longest,
                if problem.id() == "1194" { 6 + 50 * 51 } else { 8 + 20 * 1_000_000 }
            );
        }
    }
}
