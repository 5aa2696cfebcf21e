//! Conditions as files have them: where their errors are, and which names they use.

use moonring_core::Error;
use moonring_core::text::{lines, listed, quoted, suggestion};

use super::names;
use crate::model::{Effect, Level, Model, count_text};

/// The word for each effect, in their order.
pub(super) const EFFECTS: [(&str, Effect); 3] =
    [("sets", Effect::Sets), ("clears", Effect::Clears), ("toggles", Effect::Toggles)];

const KEYWORDS: [&str; 6] = ["all", "and", "or", "not", "true", "false"];

pub(super) fn effect(word: &str) -> Option<Effect> {
    EFFECTS.iter().find(|effect| effect.0.eq_ignore_ascii_case(word)).map(|effect| effect.1)
}

/// The offset in `text` of an error that has its line and column there.
pub(super) fn offset(error: &Error, text: &str) -> usize {
    let mut rest = lines(text);
    rest.by_ref().take(error.line().unwrap_or(0)).for_each(drop);
    let before = rest.rest().chars().take(error.column().unwrap_or(0));
    text.len() - rest.rest().len() + before.map(char::len_utf8).sum::<usize>()
}

/// Where the end of `prefix` is in a file, if a string that begins so is written at `start`: bare,
/// or in the quotes and escapes of JSON, TOML or DOT.
pub(super) fn written_offset(file: &str, start: usize, prefix: &str) -> usize {
    let mut rest = &file[start..];
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
    rest = &rest[quote.map_or(0, str::len)..];
    if quote.is_some_and(|quote| quote.len() == 3) {
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    for c in prefix.chars() {
        let length = match rest.as_bytes() {
            [b'\\', b'u', ..] if c != '\\' => 6 * c.len_utf16(),
            [b'\\', next, ..] if c != '\\' || *next == b'\\' => 2,
            [b'&', ..] if quote.is_none() => rest.find(';').map_or(1, |end| end + 1),
            _ => c.len_utf8(),
        };
        rest = rest.get(length..).unwrap_or(rest);
    }
    file.len() - rest.len()
}

/// The words, brackets, quoted names and blanks of a condition, which make up all of it.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_break = |c: char| c.is_whitespace() || c == '(' || c == ')';
        let length = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].find(quote).map_or(rest.len(), |end| end + 2),
            c if is_break(c) => c.len_utf8(),
            _ => rest.find(is_break).unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

fn name(token: &str) -> Option<&str> {
    let is_other = |c: char| c.is_whitespace() || c.is_ascii_digit() || c == '(' || c == ')';
    (!token.chars().all(is_other) && !KEYWORDS.contains(&token))
        .then(|| token.trim_matches(['"', '\'']))
}

/// The names in a condition.
pub(super) fn names_in(condition: &str) -> impl Iterator<Item = &str> {
    tokens(condition).filter_map(name)
}

/// Whether a text says more than a list of keys can.
pub(super) fn is_condition(text: &str) -> bool {
    let is_word = |token: &str, word| token.eq_ignore_ascii_case(word);
    let text = text.trim();
    tokens(text).any(|t| is_word(t, "or") || is_word(t, "not") || t == "||" || t.starts_with('!'))
        || (text.contains('(') && tokens(text).any(|token| token == "and"))
        || tokens(text).last().is_some_and(|last| last == "and" && text != last)
}

/// A name as a condition has it.
fn written(name: &str) -> String {
    let is_word = tokens(name).nth(1).is_none() && self::name(name) == Some(name);
    if is_word { name.to_owned() } else { serde_json::Value::from(name).to_string() }
}

/// The condition that so many of each are in hand.
pub(super) fn all_of(amounts: &[(String, u32)]) -> String {
    let factor = |(kind, count): &(String, u32)| match count {
        1 => written(kind),
        _ => format!("{} {}", count_text(*count), written(kind)),
    };
    amounts.iter().map(factor).collect::<Vec<_>>().join(" and ")
}

/// A condition with each name that nothing has spelled as a guess would, if something has that.
pub(super) fn respelled(condition: &str, is_known: &dyn Fn(&str) -> bool) -> String {
    let respell = |token: &str| {
        let kind = name(token).filter(|name| !is_known(name)).map(names::kind);
        kind.filter(|kind| is_known(kind)).map_or_else(|| token.to_owned(), |kind| written(&kind))
    };
    tokens(condition).map(respell).collect()
}

/// The assumption that the names which nothing gives count 0, if there are any.
pub(crate) fn assume_unknown(level: &Model) -> Option<String> {
    let conditions = level.logic.conditions();
    let named = conditions.named.iter().map(|named| &*named.0);
    let counters = level.logic.counters.iter().map(|counter| &*counter.name);
    let hint = suggestion(
        conditions.unknown.first()?,
        level.key_kinds().chain(level.flags()).chain(named).chain(counters),
    );
    let all = listed(conditions.unknown.iter().map(|name| quoted(name)), 40);
    Some(format!(
        "nothing gives these names in conditions, so they count 0: {all}; correct them, or declare \
         them as flags that are off{hint}"
    ))
}

/// The assumption that a door which needs all of a kind with no keys stands open, if one does.
pub(super) fn assume_all_of_none(level: &Model) -> Option<String> {
    let locks =
        level.doors.iter().map(|door| door.lock).chain(level.mechanics.tolls.values().copied());
    let mut needs = locks.filter_map(|lock| level.written_locks.get(lock as usize)).flatten();
    let need =
        needs.find(|need| need.count == Level::ALL && need.kind as usize >= level.key_kinds)?;
    let name = level.kind_name(need.kind);
    let hint = suggestion(name, level.key_kinds());
    Some(format!(
        "the level has no key {}, so what needs all of them stands open; correct the name{hint}",
        quoted(name)
    ))
}
