//! Lines and positions in text, and users' text back out safely.

use std::borrow::Cow;

/// The lines of `text` without their ends, which may be LF, CRLF, CR or CRCRLF.
pub fn lines(text: &str) -> Lines<'_> {
    Lines(text)
}

/// See [`lines`].
#[derive(Clone, Debug)]
pub struct Lines<'a>(&'a str);

impl<'a> Lines<'a> {
    /// The text that has not been given out yet.
    pub fn rest(&self) -> &'a str {
        self.0
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        if self.0.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.0.as_bytes()).unwrap_or(self.0.len());
        let (line, rest) = self.0.split_at(end);
        let ending = match rest.as_bytes() {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            [b'\r', b'\r', b'\n', ..] => 3,
            _ => 1,
        };
        self.0 = &rest[ending..];
        Some(line)
    }
}

/// The line and the column, in characters, of a byte offset; both count from 0.
pub fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    (lines(&before[..start]).count(), before[start..].chars().count())
}

/// Users' text for a terminal: control characters are spelled out, and so are those that would
/// break the line or reorder the text around them.
pub fn printable(text: &str) -> Cow<'_, str> {
    spelled(text, |c| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
            || matches!(c, '\u{2066}'..='\u{2069}')
    })
}

fn spelled(text: &str, is_hidden: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return text.into();
    }
    let spell = |c: char| if is_hidden(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect::<String>().into()
}

/// Users' text for a message: quoted, printable, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}...`", printable(&text[..cut])),
        None => format!("`{}`", printable(text)),
    }
}

/// Users' text for SVG or HTML, between tags or in a quoted attribute.
pub fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in spelled(text, char::is_control).chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// ``; did you mean `x`?`` for the known name nearest to `name`, or nothing if none is near: a slip
/// in every three letters, or one name within the other.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let folded = |name: &str| name.chars().take(100).collect::<String>().to_lowercase();
    let name = folded(name);
    let slips = |known: &'a str| {
        let other = folded(known);
        let slips = strsim::osa_distance(&name, &other);
        let shorter = name.len().min(other.len());
        let is_within = shorter >= 3 && (name.contains(&other) || other.contains(&name));
        // People seldom get the first letter wrong.
        let rank = (slips, name.chars().next() != other.chars().next());
        (3 * slips <= name.len().max(other.len()) || is_within).then_some((rank, known))
    };
    let nearest = known.into_iter().filter_map(slips).min_by_key(|&(rank, _)| rank);
    nearest.map(|(_, name)| format!("; did you mean {}?", quoted(name))).unwrap_or_default()
}

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `most` items with commas between, and how many more there are; or `none`.
pub fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
