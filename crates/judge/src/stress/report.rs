//! What a stress run found.

use std::fmt;
use std::path::{Path, PathBuf};

/// A judge's verdict on a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It passed every case.
    Accepted,
    /// Its output was wrong, unreadable or endless.
    WrongAnswer,
    /// It took too long.
    TimeLimit,
    /// It used too much memory.
    MemoryLimit,
    /// A signal ended it, or its exit code was not 0.
    RuntimeError,
}

impl Verdict {
    /// Its name in JSON output, such as `wrong-answer`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::RuntimeError => "runtime-error",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().replace('-', " "))
    }
}

/// The result of [`Stress::run`](super::Stress::run).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) seed: u64,
    pub(super) cases: usize,
    pub(super) counterexample: Option<Counterexample>,
}

impl Report {
    /// The verdict on the counterexample, or [`Verdict::Accepted`] if there is none.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        self.counterexample.as_ref().map_or(Verdict::Accepted, |found| found.verdict)
    }

    /// The seed that repeats the run.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many cases there were, up to and with the first that failed.
    #[must_use]
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// The input that the program fails, if one was found.
    #[must_use]
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }
}

/// An input that a program fails, shrunk. It is valid unless it [says so](Self::is_unvalidated).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub(super) verdict: Verdict,
    pub(super) reason: String,
    pub(super) family: String,
    pub(super) unvalidated: bool,
    pub(super) original: Option<String>,
    pub(super) ignored_input: bool,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) got: String,
    pub(super) stderr: String,
    pub(super) explanation: String,
    pub(super) minimal: Option<bool>,
    pub(super) file: Option<PathBuf>,
}

impl Counterexample {
    /// The input, in the judge's exact form.
    #[must_use]
    pub fn input(&self) -> &str {
        &self.input
    }

    /// A right output.
    #[must_use]
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// The program's output; only its start, if the program was stopped.
    #[must_use]
    pub fn got(&self) -> &str {
        &self.got
    }

    /// What the program wrote to standard error. If that is long: the start of any sanitizer's or
    /// interpreter's message, and the end.
    #[must_use]
    pub fn stderr(&self) -> &str {
        &self.stderr
    }

    /// What went wrong, in words.
    #[must_use]
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Why the expected output is right: the route, the swaps, or whose output it is.
    #[must_use]
    pub fn explanation(&self) -> &str {
        &self.explanation
    }

    /// The family of the case that failed first; with a jury, its file, or its generator and seed.
    #[must_use]
    pub fn family(&self) -> &str {
        &self.family
    }

    /// Whether no one edit gives a simpler input that fails too. If not, shrinking ran out of time,
    /// or there is no reference to answer an edited input.
    #[must_use]
    pub fn is_minimal(&self) -> bool {
        self.minimal == Some(true)
    }

    /// Whether edits were tried at all.
    #[doc(hidden)]
    pub fn is_shrunk(&self) -> bool {
        self.minimal.is_some()
    }

    /// Whether the input was edited with no validator to hold it to the problem's rules.
    #[must_use]
    pub fn is_unvalidated(&self) -> bool {
        self.unvalidated
    }

    /// For an unvalidated input, the jury's own that it was shrunk from. The program fails that too.
    #[must_use]
    pub fn original(&self) -> Option<&str> {
        self.original.as_deref()
    }

    /// A likely cause that the verdict does not tell.
    #[must_use]
    pub fn hint(&self) -> Option<&str> {
        self.ignored_input.then_some(
            "the program never read its input; it must read standard input, not a file or its \
             arguments",
        )
    }

    /// Where the input was saved, if there is a folder for that.
    #[must_use]
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}
