//! The names on a line of moves.
//!
//! People write `a b`, `a,b`, `a -> b` and `a b+c`, but they also call positions `3,5` or `1+1`.
//! The start of a move tells which: a mark that stands within the first word of some line, before a
//! space and another name, is part of names throughout the text. Any other separates names.

use moonring_core::text::quoted;
use moonring_core::{Error, Result, text};

/// The last of them joins the positions that one move leaves.
const MARKS: [&str; 8] = [",", ";", ":", "|", "->", "=>", "→", "+"];

/// The first lines that tables of edges have.
const HEADINGS: [[&str; 2]; 4] =
    [["from", "to"], ["source", "target"], ["src", "dst"], ["position", "move"]];

/// The marks that separate names in one text.
pub(super) struct Syntax(Vec<&'static str>);

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|word| !word.starts_with('#'))
}

fn may_have_mark(word: &str) -> bool {
    word.contains([',', ';', ':', '|', '>', '→', '+'])
}

impl Syntax {
    /// Only white space separates names.
    pub(super) const PLAIN: Self = Self(Vec::new());

    pub(super) fn of(text: &str) -> Self {
        let mut marks = MARKS.to_vec();
        for mut words in text::lines(text).map(words) {
            if let Some(from) = words.next().filter(|from| may_have_mark(from))
                && let Some(to) = words.next().filter(|&to| to != "+")
            {
                // In `a,b+ c` and `a,b +c` the space is not where the move's start ends.
                let is_cut = to.starts_with('+') || from.ends_with('+');
                let is_within = |mark| from.strip_suffix(mark).unwrap_or(from).contains(mark);
                let has_other = MARKS[..7].iter().any(|&mark| from.contains(mark));
                marks.retain(|&mark| match mark {
                    "+" => !from.contains('+') || is_cut && has_other,
                    _ => !is_within(mark) || is_cut,
                });
            }
        }
        Self(marks)
    }

    /// The names of a word, and each `+` among them.
    pub(super) fn pieces<'a>(&self, mut word: &'a str, pieces: &mut Vec<&'a str>) {
        let first_mark = |word: &str| {
            let found = self.0.iter().filter_map(|&mark| Some((word.find(mark)?, mark.len())));
            may_have_mark(word).then(|| found.min())?
        };
        while let Some((at, len)) = first_mark(word) {
            let (name, mark) = word[..at + len].split_at(at);
            pieces.extend([name].into_iter().filter(|name| !name.is_empty()));
            pieces.extend((mark == "+").then_some(mark));
            word = &word[at + len..];
        }
        pieces.extend([word].into_iter().filter(|name| !name.is_empty()));
    }

    /// A line's position, if it has one, and then those that its move leaves.
    pub(super) fn names<'a>(&self, number: usize, line: &'a str) -> Result<Vec<&'a str>> {
        let fault = |word: &str, cause: String| {
            let before = &line[..word.as_ptr().addr() - line.as_ptr().addr()];
            Err(Error::invalid(cause).at(number, before.chars().count()))
        };
        let mut pieces = Vec::new();
        let mut names = Vec::new();
        words(line).for_each(|word| self.pieces(word, &mut pieces));
        let mut pieces = pieces.into_iter();
        while let Some(mut name) = pieces.next() {
            if names.len() >= 2 {
                if name != "+" {
                    let advice = "a move is `FROM TO`, or `FROM A + B` if it leaves two positions";
                    return fault(name, format!("{} is one name too many: {advice}", quoted(name)));
                }
                name = pieces.next().unwrap_or(name);
            }
            if name == "+" {
                return fault(
                    name,
                    "`+` must stand between two positions that a move leaves".into(),
                );
            }
            names.push(name);
        }
        Ok(names)
    }

    /// The number of the first line with names, if it is the heading of a table: other lines follow,
    /// and none of them has its names.
    pub(super) fn heading(&self, text: &str) -> Option<usize> {
        let lines = text::lines(text).enumerate();
        let lines =
            lines.map(|(number, line)| (number, self.names(number, line).unwrap_or_default()));
        let mut lines = lines.filter(|(_, names)| !names.is_empty()).peekable();
        let (number, first) = lines.next().filter(|(_, names)| names.len() == 2)?;
        let says = |(name, word): (&&str, &&str)| name.trim_matches('"').eq_ignore_ascii_case(word);
        let is_heading = HEADINGS.iter().any(|heading| first.iter().zip(heading).all(says))
            && lines.peek().is_some()
            && lines.all(|(_, names)| !names.iter().any(|name| first.contains(name)));
        is_heading.then_some(number)
    }
}
