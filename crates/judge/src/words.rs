//! Reading an output word by word, as a checker does.

use std::str::SplitAsciiWhitespace;

use moonring_core::text::quoted;

/// Why an output is not right.
pub(super) enum Flaw {
    Wrong(String),
    Unreadable(String),
}

impl Flaw {
    pub(super) fn into_cause(self) -> String {
        let (Self::Wrong(cause) | Self::Unreadable(cause)) = self;
        cause
    }
}

/// An output, word by word.
pub(super) struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    pub(super) fn new(output: &'a str) -> Self {
        Self(output.split_ascii_whitespace())
    }

    /// Finds any word that is left.
    pub(super) fn end(mut self) -> Result<(), Flaw> {
        let trailing = |word| format!("trailing text after the answer: {}", quoted(word));
        self.0.next().map_or(Ok(()), |word| Err(Flaw::Unreadable(trailing(word))))
    }

    /// The next word, which should be `what`.
    pub(super) fn word(&mut self, what: &str) -> Result<&'a str, Flaw> {
        self.0
            .next()
            .ok_or_else(|| Flaw::Unreadable(format!("expected {what}, but the output ends")))
    }

    /// The next word as a number in its one spelling: no plus sign, no leading zero.
    pub(super) fn number(&mut self, what: &str) -> Result<i64, Flaw> {
        let word = self.word(what)?;
        let plain = word == "0" || !word.trim_start_matches('-').starts_with(['+', '0']);
        let unreadable =
            || Flaw::Unreadable(format!("expected {what}, but found {}", quoted(word)));
        word.parse().ok().filter(|_| plain).ok_or_else(unreadable)
    }

    /// How many of the next words are numbers.
    pub(super) fn numbers_ahead(&self) -> usize {
        self.0.clone().take_while(|word| word.parse::<i64>().is_ok()).count()
    }

    pub(super) fn words_ahead(&self) -> usize {
        self.0.clone().count()
    }
}
