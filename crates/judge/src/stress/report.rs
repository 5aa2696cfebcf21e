//! What a stress run found.

use std::path::PathBuf;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::verdict::Verdict;

/// The result of [`Stress::run`](super::Stress::run).
///
/// It serialises as the object of `judge stress --json`, and displays as that command's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) seed: u64,
    pub(super) cases: usize,
    pub(super) counterexample: Option<Counterexample>,
    pub(super) notes: Vec<String>,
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

    /// The input that the program fails, if one was found.
    #[must_use]
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// Where the run differed from what the problem's own judge would do, in words.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let found = self.counterexample();
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("verdict", &self.verdict())?;
        object.serialize_entry("seed", &self.seed)?;
        object.serialize_entry("cases", &self.cases)?;
        object.serialize_entry("input", &found.map(|found| &found.input))?;
        object.serialize_entry("expected", &found.map(|found| &found.expected))?;
        object.serialize_entry("got", &found.map(|found| &found.got))?;
        object.serialize_entry("stderr", &found.map(|found| &found.stderr))?;
        object.serialize_entry("reason", &found.map(|found| &found.reason))?;
        object.serialize_entry("explanation", &found.map(|found| &found.explanation))?;
        object.serialize_entry("family", &found.map(|found| &found.family))?;
        object.serialize_entry("minimal", &found.map(|found| found.minimal == Some(true)))?;
        object.serialize_entry("unvalidated", &found.map(|found| found.unvalidated))?;
        object.serialize_entry("original", &found.map(|found| &found.original))?;
        object.serialize_entry("hint", &found.map(|found| found.hint))?;
        let file = found.and_then(|found| found.file.as_ref());
        object.serialize_entry("file", &file.map(|file| file.to_string_lossy()))?;
        object.serialize_entry("dialogue", &found.map(|found| &found.dialogue))?;
        object.serialize_entry("notes", &self.notes)?;
        object.end()
    }
}

/// An input that a program fails, shrunk. It is valid unless it [says so](Self::is_unvalidated).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub(super) verdict: Verdict,
    pub(super) reason: String,
    /// The family of the case that failed first; with a jury, its file, or its generator and seed.
    pub(super) family: String,
    pub(super) unvalidated: bool,
    /// For an unvalidated input, the jury's own that it was shrunk from. The program fails that too.
    pub(super) original: Option<String>,
    /// A likely cause that the verdict does not tell.
    pub(super) hint: Option<&'static str>,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) got: String,
    pub(super) dialogue: Option<String>,
    /// If it is long: the start of any sanitizer's or interpreter's message, and the end.
    pub(super) stderr: String,
    pub(super) explanation: String,
    /// Whether no one edit gives a simpler input that fails too; unknown if edits were not tried.
    pub(super) minimal: Option<bool>,
    /// What the names of its files start with.
    pub(super) problem: &'static str,
    /// Where the input was saved.
    pub(super) file: Option<PathBuf>,
    pub(super) original_file: Option<PathBuf>,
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

    /// For an interactive or a multi-pass problem, what was said: the program's lines start with `>`
    /// and the jury's with `<`. Of more than 96 KB, `...` stands for the middle.
    #[must_use]
    pub fn dialogue(&self) -> Option<&str> {
        self.dialogue.as_deref()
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

    /// Whether the input was edited with no validator to hold it to the problem's rules.
    #[must_use]
    pub fn is_unvalidated(&self) -> bool {
        self.unvalidated
    }
}
