//! What a jury has: generators, a reference, a checker, a validator and fixed cases.

use std::path::{Path, PathBuf};
use std::time::Duration;

use moonring_core::error::{Error, Result};

use crate::program::{Source, name_of};

/// A problem that is given by programs and files, for [`Stress::against`](crate::Stress::against).
///
/// Each program is an executable or a source file. Nothing is compiled or run before the stress
/// test is. A program that fails then is the jury's fault: an error, and never a counterexample.
///
/// ```no_run
/// use moonring::judge::{Jury, Stress};
///
/// let jury = Jury::new().with_generator("gen.py").with_reference("brute.cpp");
/// let report = Stress::against(jury, ["fast.cpp"]).run(&moonring::Budget::new())?;
/// if let Some(found) = report.counterexample() {
///     println!("{}{}", found.input(), found.reason());
/// }
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Jury {
    pub(super) generators: Vec<Source>,
    pub(super) reference: Option<Source>,
    pub(super) checker: Option<Source>,
    pub(super) validator: Option<Source>,
    pub(super) tolerance: Option<f64>,
    /// The cases of every run, in their order.
    pub(super) fixed: Vec<Fixed>,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: Option<usize>,
    /// Whether several outputs may be right.
    pub(super) is_special: bool,
    /// Whether inputs lose their trailing white space, as those of the archive do.
    pub(super) trims_inputs: bool,
}

/// A case that needs no seed.
#[derive(Clone, Debug)]
pub(super) struct Fixed {
    /// How a report names it.
    pub(super) name: String,
    pub(super) origin: Origin,
    pub(super) answer: Option<PathBuf>,
}

/// Where the input of a fixed case comes from.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    File(PathBuf),
    Program(Source),
    /// The problem has no input.
    Nothing,
}

impl Fixed {
    /// The cases of some `inputs` below a folder, from small to large.
    pub(super) fn files(
        folder: &Path,
        mut inputs: Vec<PathBuf>,
        answer_of: impl Fn(&Path) -> Option<PathBuf>,
    ) -> Vec<Self> {
        inputs.sort_by_cached_key(|input| input.metadata().map_or(0, |file| file.len()));
        let case = |input: PathBuf| Self {
            name: name_of(input.strip_prefix(folder).unwrap_or(&input)),
            answer: answer_of(&input),
            origin: Origin::File(input),
        };
        inputs.into_iter().map(case).collect()
    }

    pub(super) fn program(&self) -> Option<&Source> {
        if let Origin::Program(source) = &self.origin { Some(source) } else { None }
    }
}

impl Jury {
    /// A jury that has nothing yet. It needs at least a generator and a reference.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// One more generator. It gets a seed as its one argument, and prints an input.
    #[must_use]
    pub fn with_generator(mut self, program: impl AsRef<Path>) -> Self {
        self.generators.push(Source::file(program.as_ref(), None));
        self
    }

    /// The solution whose outputs are right.
    #[must_use]
    pub fn with_reference(mut self, program: impl AsRef<Path>) -> Self {
        self.reference = Some(Source::file(program.as_ref(), None));
        self
    }

    /// A checker in testlib's manner: it gets the files of the input, the output and the answer, and
    /// exits 0 for right and 1 or 2 for wrong. Without one, outputs are compared by tokens.
    #[must_use]
    pub fn with_checker(mut self, program: impl AsRef<Path>) -> Self {
        self.checker = Some(Source::file(program.as_ref(), None));
        self
    }

    /// A validator in testlib's manner: it reads an input, and exits 0 if that is valid.
    #[must_use]
    pub fn with_validator(mut self, program: impl AsRef<Path>) -> Self {
        self.validator = Some(Source::file(program.as_ref(), None));
        self
    }

    /// The absolute or relative error allowed in real numbers, where there is no checker.
    #[must_use]
    pub fn with_tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = Some(tolerance);
        self
    }

    /// The time that a solution has for one input: the folder's limit, or 2 seconds.
    pub(crate) fn time_limit(&self) -> Duration {
        self.time_limit.unwrap_or(Duration::from_secs(2))
    }

    /// The bytes that a solution has for one input: the folder's limit, or 256 MiB.
    pub(crate) fn memory_limit(&self) -> usize {
        self.memory_limit.unwrap_or(256 << 20)
    }

    /// Finds what is missing or at odds, before anything is compiled.
    pub(super) fn check(&self) -> Result<()> {
        let lacks = |cause: &str, options| Err(Error::invalid(cause).with_options(options));

        if self.generators.is_empty() && self.fixed.is_empty() {
            return lacks("there are no inputs; name a program that makes some", &["generator"]);
        }
        if self.reference.is_none() {
            if !self.generators.is_empty() {
                let cause = "nothing answers the generator's inputs; name a right solution";
                return lacks(cause, &["reference"]);
            }
            if let Some(case) = self.fixed.iter().find(|case| case.answer.is_none()) {
                let path = match &case.origin {
                    Origin::File(path) => path,
                    Origin::Program(source) => source.path(),
                    Origin::Nothing => {
                        return lacks(
                            "nothing gives the answer; name a right solution",
                            &["reference"],
                        );
                    }
                };
                let cause = "this has no answer; add its `.out` file, or name a right solution";
                return lacks(cause, &["reference"]).map_err(|error| error.in_file(path.display()));
            }
        }
        match (&self.checker, self.tolerance) {
            (None, None) if self.is_special => lacks(
                "the problem has several right outputs (isSpecialJudge), and no checker; name one",
                &["checker"],
            ),
            (Some(checker), Some(_)) => {
                let cause =
                    "this checker decides what is right, so a tolerance would have no effect";
                Err(Error::invalid(cause).in_file(checker.path().display()))
            }
            (_, Some(tolerance)) if !(0.0..f64::INFINITY).contains(&tolerance) => {
                Err(Error::invalid("the tolerance must be a number from 0 up, such as 1e-6"))
            }
            _ => Ok(()),
        }
    }
}
