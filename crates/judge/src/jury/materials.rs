//! What a jury has: generators, a reference, a checker, a validator and fixed cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::comparison::Comparison;
use crate::program::{Packaging, Source};
use crate::settings::Settings;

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
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own about the problem")]
pub struct Jury {
    pub(super) generators: Vec<Source>,
    pub(super) reference: Option<Source>,
    /// An output is right if all of these accept it.
    pub(super) checkers: Vec<Source>,
    pub(super) interactor: Option<Source>,
    pub(super) validators: Vec<Source>,
    /// Whether the problem has a validator besides, which cannot be run here.
    pub(super) lacks_a_validator: bool,
    /// Whether programs that are not a package's are called as those are.
    pub(super) follows_kattis: bool,
    pub(super) tolerance: Option<f64>,
    pub(super) ignores_case: bool,
    /// The cases of every run, in their order.
    pub(super) fixed: Vec<Fixed>,
    /// Those of generated and saved cases.
    pub(super) settings: Arc<Settings>,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: Option<usize>,
    /// Whether slow languages get more than these limits.
    pub(super) is_baekjoon: bool,
    /// Whether several outputs may be right.
    pub(super) is_special: bool,
    /// Whether inputs lose their trailing white space, as those of the archive do.
    pub(super) trims_inputs: bool,
    pub(super) package: Option<Package>,
    /// What every report on this problem should say.
    pub(super) notes: Vec<String>,
}

/// What only a Kattis package has.
#[derive(Clone, Debug)]
pub(super) struct Package {
    /// The folder of that name, with the links above it resolved.
    pub(super) submissions: PathBuf,
    /// That of its submissions.
    pub(super) packaging: Packaging,
    /// Those in C and C++ first. They are compiled only when a run turns out to need them.
    pub(super) accepted: Vec<Source>,
    pub(super) timing: Timing,
    /// How often a solution may be run for one case, if more than once.
    pub(super) most_passes: Option<usize>,
    /// In bytes.
    pub(super) output_limit: Option<usize>,
    pub(super) validation_time: Duration,
    /// In bytes.
    pub(super) validation_memory: usize,
}

/// How a time limit follows from the time of the slowest accepted submission.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub(super) multiplier: f64,
    /// The limit is rounded up to a multiple of this.
    pub(super) resolution: Duration,
}

/// A case that needs no seed.
#[derive(Clone, Debug)]
pub(super) struct Fixed {
    /// How a report names it.
    pub(super) name: String,
    pub(super) origin: Origin,
    pub(super) answer: Option<PathBuf>,
    pub(super) settings: Arc<Settings>,
}

/// Where the input of a fixed case comes from.
#[derive(Clone, Debug)]
pub(super) enum Origin {
    File(PathBuf),
    Program(Source),
    /// The problem has no input.
    Nothing,
}

/// Puts cases that are files in order, from small to large.
pub(super) fn sort_by_size(cases: &mut [Fixed]) {
    cases.sort_by_cached_key(|case| match &case.origin {
        Origin::File(input) => input.metadata().map_or(0, |file| file.len()),
        _ => u64::MAX,
    });
}

impl Fixed {
    pub(super) fn new(name: String, origin: Origin, answer: Option<PathBuf>) -> Self {
        Self { name, origin, answer, settings: Arc::default() }
    }

    pub(super) fn program(&self) -> Option<&Source> {
        if let Origin::Program(source) = &self.origin { Some(source) } else { None }
    }
}

impl Jury {
    /// A jury that has nothing yet. It needs at least a generator, and a reference or an interactor.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// One more generator. It gets a seed as its one argument, and prints an input.
    #[must_use]
    pub fn with_generator(mut self, program: impl AsRef<Path>) -> Self {
        self.generators.push(Source::file(program.as_ref()));
        self
    }

    /// The solution whose outputs are right.
    #[must_use]
    pub fn with_reference(mut self, program: impl AsRef<Path>) -> Self {
        self.reference = Some(Source::file(program.as_ref()));
        self
    }

    /// A checker in testlib's manner: it gets the files of the input, the output and the answer, and
    /// exits 0 for right and 1 or 2 for wrong. Without one, outputs are compared by tokens.
    #[must_use]
    pub fn with_checker(mut self, program: impl AsRef<Path>) -> Self {
        self.checkers = vec![Source::file(program.as_ref())];
        self
    }

    /// A validator in testlib's manner: it reads an input, and exits 0 if that is valid.
    #[must_use]
    pub fn with_validator(mut self, program: impl AsRef<Path>) -> Self {
        self.validators = vec![Source::file(program.as_ref())];
        self.lacks_a_validator = false;
        self
    }

    /// The absolute or relative error allowed in real numbers, where there is no checker.
    #[must_use]
    pub fn with_tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = Some(tolerance);
        self
    }

    /// An interactor in testlib's manner: it gets the files of the input, of its own output and of
    /// the answer, talks with the solution through its standard streams, and exits as a checker does.
    /// A checker, if there is one, then judges that output.
    #[must_use]
    pub fn with_interactor(mut self, program: impl AsRef<Path>) -> Self {
        self.interactor = Some(Source::file(program.as_ref()));
        self
    }

    /// Whether the validator, the checker and the interactor follow the Kattis problem package
    /// format in place of testlib: they exit 42 for yes, and 43 for no. A package's own always do.
    #[must_use]
    pub fn with_kattis(mut self, kattis: bool) -> Self {
        self.follows_kattis = kattis;
        self
    }

    /// Whether `YES` and `yes` are the same token, where there is no checker. Only the letters of
    /// ASCII have a case here.
    #[must_use]
    pub fn with_ignore_case(mut self, ignore_case: bool) -> Self {
        self.ignores_case = ignore_case;
        self
    }

    /// A run can do without a validator that this machine cannot run.
    pub(super) fn add_validator_if_usable(&mut self, validator: Source) {
        match validator.check() {
            Ok(()) => self.validators.push(validator),
            Err(error) => {
                self.lacks_a_validator = true;
                self.notes.push(format!("a validator was left out: {error}"));
            }
        }
    }

    /// The program that answers generated inputs. In a package, any accepted submission can.
    pub(super) fn reference(&self) -> Option<&Source> {
        let package = self.package.as_ref().filter(|_| !self.generators.is_empty());
        let accepted = || package?.accepted.iter().find(|source| source.check().is_ok());
        self.reference.as_ref().or_else(accepted)
    }

    pub(super) fn is_kattis(&self, program: &Source) -> bool {
        self.follows_kattis || program.packaging.is_some()
    }

    pub(super) fn most_passes(&self) -> Option<usize> {
        self.package.as_ref()?.most_passes
    }

    /// Whether a solution has more to do than answer one input.
    pub(super) fn has_dialogues(&self) -> bool {
        self.interactor.is_some() || self.most_passes().is_some()
    }

    /// An interactor that judges alone needs none.
    pub(super) fn needs_answers(&self) -> bool {
        self.interactor.is_none() || !self.checkers.is_empty()
    }

    /// That of a case, with the user's choices on top.
    pub(super) fn comparison(&self, settings: &Settings) -> Comparison {
        let mut comparison = settings.comparison;
        comparison.ignores_case |= self.ignores_case;
        self.tolerance.map_or(comparison, |tolerance| comparison.with_tolerance(tolerance))
    }
}
