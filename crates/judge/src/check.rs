//! Validating inputs and checking outputs, as a judge does.

use std::fmt;

use moonring_core::error::{Error, Result};

use crate::rules::Rules;
use crate::words::{Flaw, Words};

/// What a checker makes of an output. These are testlib's four outcomes, each with its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// The output is right.
    Right,
    /// The output has the form of an answer, and is not right.
    Wrong(String),
    /// The output does not have the form of an answer.
    Unreadable(String),
    /// The input is not valid, or the jury's own answer is not right.
    JuryFault(String),
}

/// The line that a testlib checker prints.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right => f.write_str("ok"),
            Self::Wrong(cause) => write!(f, "wrong answer: {cause}"),
            Self::Unreadable(cause) => write!(f, "wrong output format: {cause}"),
            Self::JuryFault(cause) => write!(f, "FAIL: {cause}"),
        }
    }
}

/// Judges all of an output.
pub(super) fn judge(input: &impl Rules, output: &[u8]) -> Result<(), Flaw> {
    let output = moonring_core::encoding::decode(output)
        .map_err(|error| Flaw::Unreadable(error.to_string()))?;
    let mut words = Words::new(output.as_bytes());
    input.check(&mut words)?;
    words.end()
}

pub(super) fn check<R: Rules>(mut input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Check {
    let input = match R::read(&mut input) {
        Ok(input) => input,
        Err(error) => return Check::JuryFault(format!("the input is not valid: {error}")),
    };
    if let Some(Err(flaw)) = answer.map(|answer| judge(&input, answer)) {
        return Check::JuryFault(format!("the jury's answer is not right: {}", flaw.into_cause()));
    }
    match judge(&input, output) {
        Ok(()) => Check::Right,
        Err(Flaw::Wrong(cause)) => Check::Wrong(cause),
        Err(Flaw::Unreadable(cause)) => Check::Unreadable(cause),
    }
}

/// An input is valid if it can be read, and writing it again gives the same bytes.
pub(super) fn validate<R: Rules>(input: &[u8]) -> Result<()> {
    let exact = R::read(&mut &*input)?.text();
    if input == exact.as_bytes() {
        return Ok(());
    }
    let same = input.iter().zip(exact.bytes()).take_while(|(a, b)| **a == *b).count();
    let expected = describe(&exact.as_bytes()[same..]);
    let found = describe(&input[same..]);
    Err(Error::invalid(format!("expected {expected}, but found {found}")).at_offset(&exact, same))
}

/// What `rest` starts with.
fn describe(rest: &[u8]) -> String {
    let name = match rest {
        [] => "the end of the file",
        [b'\n', ..] => "a line feed",
        [b'\r', ..] => "a carriage return",
        [b' ', ..] => "a space",
        [b'\t', ..] => "a tab",
        [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, ..] => "UTF-16 text",
        [byte, ..] if byte.is_ascii_graphic() => return format!("`{}`", char::from(*byte)),
        [byte, ..] => return format!("the byte {byte:#04x}"),
    };
    name.to_owned()
}
