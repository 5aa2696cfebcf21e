//! Cutting a row into its cells, and telling from a text's first rows that it needs cutting.

use std::borrow::Cow;

use moonring_core::text::lines;

use super::super::legend::{Cut, Glyphs, Role};
use super::super::text::{is_end_mark, numbers};

/// How many rows show what sort of table a file is.
const SAMPLE: usize = 64;

/// The cells of a row, as parts of it. With no `cut` each character is one.
pub(super) fn cells<'a>(row: &'a str, cut: Option<&Cut>, glyphs: &Glyphs) -> Vec<&'a str> {
    let characters = || glyphs.cells(row).map(|cell| cell.0).collect::<Vec<_>>();
    match cut {
        None => characters(),
        Some(Cut::Width(width)) => {
            let mut rest = row;
            let mut cell = |characters: &[&str]| {
                let cell;
                (cell, rest) = rest.split_at(characters.iter().map(|c| c.len()).sum());
                cell.trim()
            };
            characters().chunks(*width).map(&mut cell).collect()
        }
        Some(Cut::Separator(space)) if space == " " => row.split_whitespace().collect(),
        Some(Cut::Separator(separator)) => separated(row, separator),
    }
}

/// As in CSV, a cell may be in quotes, and hold the separator there.
fn separated<'a>(mut rest: &'a str, separator: &str) -> Vec<&'a str> {
    let mut cells = Vec::new();
    loop {
        let inside = rest.trim_start_matches(' ').strip_prefix('"');
        let quoted = inside.and_then(|inside| inside.split_once('"')).filter(|(_, after)| {
            after.trim().is_empty() || after.trim_start_matches(' ').starts_with(separator)
        });
        let after = quoted.map_or(rest, |quoted| quoted.1);
        let (cell, next) = after.split_once(separator).map_or((after, None), |(a, b)| (a, Some(b)));
        cells.push(quoted.map_or(cell, |quoted| quoted.0).trim());
        let Some(next) = next else { return cells };
        rest = next;
    }
}

/// A whole number as a legend would write it, even from `3.0` or numpy's `3.000e+00`.
pub(super) fn tile_number(token: &str) -> Option<Cow<'_, str>> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    if !digits.starts_with(|c: char| c.is_ascii_digit()) || token.ends_with('.') {
        return None;
    }
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(token.into());
    }
    let number = token.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    Some((number + 0.0).to_string().into())
}

/// What stands between the cells of a text that would be refused as plain rows of glyphs, or that
/// has a glyph which its legend ignores between all others.
pub(super) fn separator(text: &str, glyphs: &Glyphs) -> Option<char> {
    let mut rows = lines(text).map(str::trim).filter(|row| !row.is_empty());
    let mut first = rows.next()?;
    if numbers(first).is_some() {
        first = rows.next().filter(|row| !is_end_mark(row))?;
    }
    // With such a legend plain text is refused, so any separator shows a table, be it a faulty one.
    if glyphs.has_tokens() {
        let is_free = |c: &char| {
            !glyphs.has(*c) && lines(text).take(SAMPLE).any(|row| row.trim().contains(*c))
        };
        if let Some(separator) = [';', ',', '\t'].into_iter().find(is_free) {
            return Some(separator);
        }
    }
    let bytes = first.as_bytes();
    let found = memchr::memchr3(b',', b';', b'\t', bytes).or_else(|| memchr::memchr(b' ', bytes));
    let separator = char::from(bytes[found?]);
    let role = glyphs.of_byte(separator as u8).map(|glyph| glyphs.roles(glyph));
    if role.is_some_and(|roles| roles != [Role::Ignore]) {
        return None;
    }
    let cut = Cut::Separator(separator.into());
    let is_word =
        |cell: &str| separator != ' ' && cell.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_token = |cell: &&str| match role {
        Some(_) => glyphs.of_token(cell).is_some(),
        None => {
            glyphs.cells(cell).nth(1).is_none()
                || glyphs.of_token(cell).is_some()
                || tile_number(cell).is_some()
                || is_word(cell)
        }
    };
    let is_row = |row: &str| {
        let cells = cells(row.strip_suffix(separator).unwrap_or(row), Some(&cut), glyphs);
        // Numbers may be set in columns, but between glyphs a second space is a cell.
        let is_wide = separator == ' ' && row.contains("  ");
        let is_aligned = !is_wide || cells.iter().all(|cell| tile_number(cell).is_some());
        numbers(row).is_some() || (cells.len() > 1 && cells.iter().all(is_token) && is_aligned)
    };
    // A space may well be meant as floor, so it takes more rows to show that it is not.
    let others = if separator == ' ' || role.is_some() { SAMPLE } else { 0 };
    (is_row(first) && rows.take(others).all(is_row)).then_some(separator)
}
