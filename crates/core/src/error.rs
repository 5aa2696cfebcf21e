//! The one error type: what went wrong, and where.

use std::fmt;

use crate::budget::Exhausted;

/// The result of anything that can be given bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or contradicts itself.
    Invalid,
    /// The input is past one of the documented limits.
    TooLarge,
    /// The system refused to read, write or start something.
    Io,
    /// The [`Budget`](crate::Budget) ran out before there was anything to answer.
    Exhausted(Exhausted),
    /// The work on one level of a batch panicked. That is a bug in moonring.
    Bug,
}

/// A cause with its place. It prints as `file: line 3, column 7: cause`.
///
/// ```
/// let error = moonring::Error::invalid("no such move").at(2, 6).in_file("moves.txt");
/// assert_eq!((error.line(), error.column()), (Some(2), Some(6)));
/// assert_eq!(error.to_string(), "moves.txt: line 3, column 7: no such move");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// The options that would mend it, and where the words for them begin in the message.
    options: (&'static [&'static str], usize),
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        let options = (&[][..], message.len());
        Self(Box::new(Details { kind, message, file: None, line: None, column: None, options }))
    }

    /// An error of the kind [`ErrorKind::Invalid`].
    #[cold]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[cold]
    #[doc(hidden)]
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    /// Ends the message with the options that would mend the fault: "...; give one" with `moves`.
    #[must_use]
    #[doc(hidden)]
    pub fn with_options(mut self, options: &'static [&'static str]) -> Self {
        self.0.options.0 = options;
        self.worded(|option| format!("the option `{option}`"))
    }

    /// The same error, with the options that its message names spelled as a front end has them.
    ///
    /// ```
    /// let error = moonring::maze::Level::parse("0..").unwrap_err();
    /// assert!(error.message().ends_with("with the option `goal`"));
    /// assert!(error.worded(|option| format!("--{option}")).message().ends_with("with --goal"));
    /// ```
    #[must_use]
    #[doc(hidden)]
    pub fn worded(mut self, spell: impl Fn(&str) -> String) -> Self {
        let (options, from) = self.0.options;
        self.0.message.truncate(from);
        for (index, option) in options.iter().enumerate() {
            self.0.message += if index == 0 { " with " } else { " and " };
            self.0.message += &spell(option);
        }
        self
    }

    /// Begins the message with where the fault is, where no line can say it: `in room a: ...`.
    #[must_use]
    #[doc(hidden)]
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        let place = format!("{place}: ");
        self.0.message.insert_str(0, &place);
        self.0.options.1 += place.len();
        self
    }

    /// Places the error at a line and a column, both counted from 0.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        (self.0.line, self.0.column) = (Some(line), Some(column));
        self
    }

    /// Places the error at a byte offset of `text`.
    #[must_use]
    #[doc(hidden)]
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        let (line, column) = crate::text::position(text, offset);
        self.at(line, column)
    }

    /// Names the file, unless the error already names one that this file refers to.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// The broad cause.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause in words, without its place.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that holds the fault, if it came from one.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line of the fault, counted from 0.
    #[must_use]
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column of the fault, in characters counted from 0.
    #[must_use]
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{file}: ")?;
        }
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => write!(f, "line {}, column {}: ", line + 1, column + 1)?,
            (Some(line), None) => write!(f, "line {}: ", line + 1)?,
            (None, _) => {}
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        let message = error.to_string();
        let cause = message.split(" (os error").next().unwrap_or(&message);
        Self::new(ErrorKind::Io, cause)
    }
}

impl From<Exhausted> for Error {
    fn from(exhausted: Exhausted) -> Self {
        Self::new(ErrorKind::Exhausted(exhausted), exhausted.to_string())
    }
}
