//! An input as lines of tokens, and the lists that can be made of those.

use std::ops::Range;

/// A stretch of the text, in bytes.
pub(super) type Span = Range<usize>;

pub(super) struct Token {
    pub(super) span: Span,
    /// The digits of a number before any point, with their value.
    pub(super) number: Option<(Span, u64)>,
}

/// What the items of a list are.
#[derive(Clone)]
pub(super) enum List {
    /// Groups of lines, each from one of these lines up to the next.
    Groups(Vec<usize>),
    Lines(Range<usize>),
    Tokens(Range<usize>),
    /// The characters of this token.
    Characters(usize),
}

/// A text as lines of tokens. Blank lines are left out.
pub(super) struct Layout {
    pub(super) text: String,
    pub(super) tokens: Vec<Token>,
    /// The tokens of each line.
    pub(super) lines: Vec<Range<usize>>,
}

/// The digits of `word` before any point and their value, if it is a number in its usual spelling.
pub(super) fn number(word: &str) -> Option<(Span, u64)> {
    let sign = usize::from(word.starts_with('-'));
    let (whole, fraction) = word[sign..].split_once('.').unwrap_or((&word[sign..], ""));
    let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit())
        && (whole == "0" || !whole.starts_with('0'));
    Some((sign..sign + whole.len(), whole.parse().ok().filter(|_| is_plain)?))
}

impl Layout {
    pub(super) fn new(text: &str) -> Self {
        let mut tokens = Vec::new();
        let mut lines = Vec::<Range<usize>>::new();
        for line in text.lines() {
            let first = tokens.len();
            for word in line.split_ascii_whitespace() {
                let at = word.as_ptr().addr() - text.as_ptr().addr();
                let number =
                    number(word).map(|(span, value)| (at + span.start..at + span.end, value));
                tokens.push(Token { span: at..at + word.len(), number });
            }
            lines.extend((tokens.len() > first).then_some(first..tokens.len()));
        }
        Self { text: text.to_owned(), tokens, lines }
    }

    /// The value of a token that could be a count.
    pub(super) fn count(&self, token: usize) -> Option<usize> {
        let Token { span, number } = &self.tokens[token];
        number.as_ref().filter(|(digits, _)| digits == span).and_then(|(_, n)| (*n).try_into().ok())
    }

    /// How many items a list has.
    pub(super) fn length(&self, list: &List) -> usize {
        match list {
            List::Groups(starts) => starts.len() - 1,
            List::Lines(range) | List::Tokens(range) => range.len(),
            List::Characters(token) => self.text[self.tokens[*token].span.clone()].chars().count(),
        }
    }

    /// The text that goes with some items of a list, white space included.
    pub(super) fn span(&self, list: &List, items: Range<usize>) -> Span {
        let Layout { text, tokens, lines, .. } = self;
        let line =
            |line: usize| lines.get(line).map_or(text.len(), |line| tokens[line.start].span.start);
        match list {
            List::Groups(starts) => line(starts[items.start])..line(starts[items.end]),
            List::Lines(all) => line(all.start + items.start)..line(all.start + items.end),
            List::Characters(token) => {
                let word = &tokens[*token].span;
                let starts = || text[word.clone()].char_indices().map(|(at, _)| word.start + at);
                let start = |item: usize| starts().nth(item).unwrap_or(word.end);
                start(items.start)..start(items.end)
            }
            List::Tokens(all) => {
                let first = all.start + items.start;
                let end = all.start + items.end;
                if end < all.end {
                    return tokens[first].span.start..tokens[end].span.start;
                }
                text[..tokens[first].span.start].trim_end_matches([' ', '\t']).len()
                    ..tokens[end - 1].span.end
            }
        }
    }
}
