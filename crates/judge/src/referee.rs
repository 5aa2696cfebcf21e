//! What a stress run asks of a problem, be it built in or given by a jury's programs.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use moonring_core::error::Result;

use crate::launcher::Launcher;
use crate::process::Stop;
use crate::process::limits::Limits;
use crate::settings::Settings;
use crate::verdict::Attempt;

/// The cases of a run whose length nobody chose: as many as an interpreter gets through in well
/// under a minute on two cores.
pub(super) const CASES: usize = 400;
/// The further cases where all programs are quick.
pub(super) const MORE_CASES: usize = 2600;
/// Compiled programs start in well under this, and interpreters in well over.
pub(super) const QUICK: Duration = Duration::from_millis(4);

/// An input for the program.
#[derive(Clone, Default)]
pub(super) struct Input {
    pub(super) text: String,
    pub(super) weight: Weight,
    /// Whether it is so small that no other case is worth trying in its place.
    pub(super) is_small: bool,
    /// Whether it came of an edit, and no validator has seen it.
    pub(super) is_unvalidated: bool,
    /// Whether it came of an edit, so that the jury may turn it down and be at no fault.
    pub(super) is_edited: bool,
    /// How messages name it.
    pub(super) name: String,
    /// The right output, for a referee that has to keep it.
    pub(super) answer: Option<Answer>,
    /// Its edits, where they follow from how it was made as well as from its text.
    pub(super) edits: Option<Arc<EditsOf>>,
    pub(super) settings: Arc<Settings>,
}

/// A simpler input has less.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weight {
    pub(super) size: usize,
    /// What decides among inputs of one size.
    pub(super) clutter: u128,
}

#[derive(Clone, Default)]
pub(super) struct Answer {
    pub(super) bytes: Vec<u8>,
    /// The file or the program that it is from.
    pub(super) origin: String,
    /// Whether it is only meant for a checker, and need not be a right output itself.
    pub(super) is_for_checker: bool,
}

/// A right output, and why it is right.
pub(super) struct Explained {
    pub(super) answer: String,
    pub(super) why: String,
}

pub(super) type EditsOf = dyn Fn(&str) -> Edits + Send + Sync;

/// The ways to change one input, the boldest first. A change need not make it simpler.
pub(super) struct Edits {
    pub(super) count: usize,
    pub(super) apply: Box<dyn Fn(usize) -> Option<Input> + Send + Sync>,
}

/// Makes inputs, and judges outputs. Its errors are never the program's fault.
pub(super) trait Referee: Sync {
    /// What the names of its saved files start with.
    fn id(&self) -> &'static str;

    /// How many cases a run has.
    fn cases(&self) -> usize;

    /// How many more are worth making, by what the first ones have cost.
    fn more_cases(&self) -> usize;

    /// Where a case comes from, in a word or two.
    fn family(&self, index: usize) -> String;

    fn case(&self, index: usize, stop: Stop<'_>) -> Result<Input>;

    /// The case, unless it is known to be no use in place of a large failure.
    fn small_case(&self, index: usize, stop: Stop<'_>) -> Option<Input>;

    /// An input that was saved.
    fn read(&self, path: &Path) -> Result<Input>;

    /// Makes ready what only the edits of this failing input need.
    fn prepare_edits(&self, _: &Input) -> Result<()> {
        Ok(())
    }

    /// None, where nothing could tell the answer of a changed input.
    fn edits(&self, input: &Input) -> Option<Edits>;

    /// Makes an input ready for the program, or finds it unfit.
    fn admit(&self, input: &mut Input, stop: Stop<'_>) -> Result<()>;

    /// Runs a solution on an admitted input, and judges it.
    fn attempt(
        &self,
        solution: &Launcher,
        input: &Input,
        limits: Limits,
        stop: Stop<'_>,
    ) -> Result<Attempt>;

    /// The time limit, where it has to be measured. Until then the least that it can be is used.
    fn measured_time_limit(&self) -> Result<Option<Duration>> {
        Ok(None)
    }

    /// A right output for an admitted input.
    fn explain(&self, input: &Input) -> Explained;
}
