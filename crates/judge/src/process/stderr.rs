//! Finding the cause in what a program wrote to standard error.
//!
//! A sanitizer, a compiler and Java put the cause first and Python puts it last, and the program's
//! own debugging may come before any of them. So we keep the start of the message, and the end.

use moonring_core::text::{lines, printable};

/// Words in the first line of a sanitizer's, a runtime's or a compiler's message.
const OPENINGS: [&str; 10] = [
    "Sanitizer:",
    ": runtime error: ",
    "Traceback (most recent call last)",
    "Exception in thread ",
    " panicked at ",
    "terminate called ",
    ": Assertion ",
    ": error: ",
    ": fatal error: ",
    "error[E",
];

/// What Java, Python, Node and the system's loader say when they never get to the program.
const REFUSALS: [&str; 12] = [
    "Could not find or load main class",
    "java.lang.ClassNotFoundException",
    "java.lang.UnsupportedClassVersionError",
    "Main method not found",
    "Unable to access jarfile",
    "no main manifest attribute",
    "can't open file",
    "SyntaxError:",
    "IndentationError:",
    "No module named",
    "Cannot find module",
    "error while loading shared libraries",
];

const GAP: &str = "...";

/// The text from the line where the message starts, or all of it.
fn message(errors: &str) -> &str {
    let opening = OPENINGS.iter().filter_map(|opening| errors.find(opening)).min().unwrap_or(0);
    &errors[errors[..opening].rfind('\n').map_or(0, |end| end + 1)..]
}

/// All of a short text. Of a long one, a few kilobytes: the start of its message, and its end.
pub(super) fn excerpt(errors: &str) -> String {
    const PART: usize = 3 << 10;
    if errors.len() <= 2 * PART {
        return errors.to_owned();
    }
    let message = message(errors);
    if message.len() <= 2 * PART {
        return errors[errors.floor_char_boundary(errors.len() - 2 * PART)..].to_owned();
    }
    let start = &message[..message.floor_char_boundary(PART)];
    let end = &message[message.ceil_char_boundary(message.len() - PART)..];
    format!("{start}\n{GAP}\n{end}")
}

/// The first and last lines of the message, fit for a terminal, each indented after a line feed.
pub(crate) fn summary(errors: &str) -> String {
    const FIRST: usize = 12;
    const LAST: usize = 8;
    const WIDTH: usize = 240;
    let all: Vec<_> = lines(errors.trim_end()).collect();
    let start = all.len().saturating_sub(lines(message(errors).trim_end()).count());
    let is_shown = |index| (start..start + FIRST).contains(&index) || index + LAST >= all.len();
    let mut summary = String::new();
    for (index, line) in all.iter().enumerate() {
        if all.len() <= FIRST + LAST || is_shown(index) {
            let (shown, rest) = line.split_at(line.floor_char_boundary(WIDTH));
            let shown = shown.replace('\t', "    ");
            summary.extend(["\n  ", &printable(&shown), if rest.is_empty() { "" } else { GAP }]);
        } else if index == 0 || is_shown(index - 1) {
            summary.extend(["\n  ", GAP]);
        }
    }
    summary
}

/// Whether an interpreter or a shell says that it could not run the program at all.
pub(crate) fn is_refusal(errors: &str, exit_code: i32) -> bool {
    let is_a_shells = matches!(exit_code, 126 | 127) && !errors.is_empty();
    is_a_shells || REFUSALS.iter().any(|refusal| errors.contains(refusal))
}
