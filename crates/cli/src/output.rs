//! Where results, errors and exit codes go.

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use moonring_core::budget::Exhausted;
use moonring_core::error::{Error, ErrorKind};
use serde::Serialize;

/// An exit code. Over many files the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Exit(pub(super) u8);

impl Exit {
    pub(super) const YES: Self = Self(0);
    pub(super) const NO: Self = Self(1);
    pub(super) const BAD_INPUT: Self = Self(2);
    pub(super) const UNKNOWN: Self = Self(3);
    /// What a shell reports for a program that a closed pipe ended.
    pub(super) const CLOSED_PIPE: Self = Self(141);

    pub(super) fn yes_if(yes: bool) -> Self {
        if yes { Self::YES } else { Self::NO }
    }

    pub(super) fn of(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Exhausted(_) => Self::UNKNOWN,
            _ => Self::BAD_INPUT,
        }
    }
}

/// Why a command ended without a result.
#[derive(Debug)]
pub(super) enum Failure {
    Error(Error),
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Exhausted> for Failure {
    fn from(exhausted: Exhausted) -> Self {
        Self::Error(exhausted.into())
    }
}

/// For errors of standard output alone: those of files are [`Error`]s that name the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match (error.kind(), moonring_core::file::exhaustion(&error)) {
            (_, Some(reason)) => reason.into(),
            (io::ErrorKind::BrokenPipe, _) => Self::ClosedPipe,
            _ => Self::Error(Error::from(error).in_file("standard output")),
        }
    }
}

/// Buffered standard output.
pub(super) struct Out {
    writer: BufWriter<io::Stdout>,
    colour: bool,
}

impl Out {
    pub(super) fn new() -> Self {
        let stdout = io::stdout();
        let colour = anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never;
        Self { writer: BufWriter::with_capacity(1 << 16, stdout), colour }
    }

    /// Whether output is coloured: on a terminal, unless `NO_COLOR` is set.
    pub(super) fn colour(&self) -> bool {
        self.colour
    }

    /// `style` where output is coloured, and no style elsewhere. Use as `"{style}text{style:#}"`.
    pub(super) fn style(&self, style: Style) -> Style {
        if self.colour { style } else { Style::new() }
    }

    /// One JSON object on a line.
    pub(super) fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.writer, value)?;
        self.writer.write_all(b"\n")
    }

    /// The JSON object of a command whose budget ran out.
    pub(super) fn unknown(&mut self, reason: Exhausted, message: Option<String>) -> io::Result<()> {
        let mut object = serde_json::json!({ "status": "unknown", "reason": reason.name() });
        if let Some(message) = message {
            object["message"] = message.into();
        }
        self.json(&object)
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// The style of a yes.
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
/// The style of a no, and of an error.
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
/// The style of an unknown, and of a note.
pub(super) const DOUBT: Style = AnsiColor::Yellow.on_default().bold();

/// An error as the command says it: the options that it names are flags.
pub(super) fn in_words(error: &Error) -> String {
    error.clone().worded(|option| format!("--{option}")).to_string()
}

/// The line that tells of an error, for [`anstream::stderr`].
pub(super) fn complaint(error: &Error) -> String {
    let is_unknown = Exit::of(error) == Exit::UNKNOWN;
    let (style, label) = if is_unknown { (DOUBT, "unknown") } else { (BAD, "error") };
    format!("{style}{label}:{style:#} {}\n", in_words(error))
}

/// Prints an error on standard error, and gives its exit code.
pub(super) fn complain(error: &Error) -> Exit {
    _ = anstream::stderr().write_all(complaint(error).as_bytes());
    Exit::of(error)
}

/// Prints a remark on standard error.
pub(super) fn note(remark: impl std::fmt::Display) {
    _ = writeln!(anstream::stderr(), "{DOUBT}note:{DOUBT:#} {remark}");
}
