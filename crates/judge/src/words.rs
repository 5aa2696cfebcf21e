//! Reading an output word by word, as a checker does.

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

/// What is left of an output.
#[derive(Clone)]
pub(super) struct Words<'a>(&'a [u8]);

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        self.space();
        Some(self.take_bytes(|byte| !is_space(byte))).filter(|word| !word.is_empty())
    }
}

impl<'a> Words<'a> {
    pub(super) fn new(output: &'a [u8]) -> Self {
        Self(output)
    }

    /// The white space before the next word.
    pub(super) fn space(&mut self) -> &'a [u8] {
        self.take_bytes(is_space)
    }

    /// Finds any word that is left.
    pub(super) fn end(&mut self) -> Result<(), Flaw> {
        let trailing = |word| format!("trailing text after the answer: {}", shown(word));
        self.next().map_or(Ok(()), |word| Err(Flaw::Unreadable(trailing(word))))
    }

    /// The next word, which should be `what`.
    pub(super) fn word(&mut self, what: &str) -> Result<&'a [u8], Flaw> {
        self.next().ok_or_else(|| Flaw::Unreadable(mismatch(what, None)))
    }

    /// The next word as a number in its one spelling: no plus sign, no leading zero.
    pub(super) fn number(&mut self, what: &str) -> Result<i64, Flaw> {
        let word = self.word(what)?;
        let digits = word.strip_prefix(b"-").unwrap_or(word);
        let is_plain = word == b"0" || !matches!(digits, [b'+' | b'0', ..]);
        parse(word).filter(|_| is_plain).ok_or_else(|| Flaw::Unreadable(mismatch(what, Some(word))))
    }

    /// How many of the next words are numbers.
    pub(super) fn numbers_ahead(&self) -> usize {
        self.clone().map_while(parse::<i64>).count()
    }

    fn take_bytes(&mut self, belongs: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.0.iter().take_while(|&&byte| belongs(byte)).count();
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }
}

/// As C's `isspace`, which unlike Rust's has the vertical tab.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(super) fn parse<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

pub(super) fn shown(word: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(word))
}

/// Says that a word, or the end of the output, is not what was expected.
pub(super) fn mismatch(expected: &str, found: Option<&[u8]>) -> String {
    match found {
        Some(word) => format!("expected {expected}, but found {}", shown(word)),
        None => format!("expected {expected}, but the output ends"),
    }
}
