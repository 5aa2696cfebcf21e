//! Telling the name of a file from the text of a level, where a `str` could be either.
//!
//! `level01` is a legal level: some keys, a start and an exit. So a line is taken as a level only
//! if it is unlike a name. In a level, letters are keys and their doors, and so come in pairs of a
//! small letter and a capital. In a name they are words. What is left in doubt is an error.

use std::path::Path;

use moonring::maze::Level;
use moonring::{Error, ErrorKind, Result};

const BE_PLAIN: &str =
    "give a file as a pathlib.Path, and end the text of a level with a line break";

/// Whether a `str` names a file. `has_legend` says that letters may be more than keys and doors.
///
/// # Errors
/// If it looks like a name that no file has, or like a level that a file is named after.
pub(super) fn is_file(text: &str, has_legend: bool) -> Result<bool> {
    if text.contains(['\n', '\r', '{']) || text.trim_start().starts_with("<?xml") {
        return Ok(false);
    }
    let path = Path::new(text);
    let is_a_level = || Level::parse(text).is_ok();
    let error = match (is_like_a_name(text, has_legend), path.is_file()) {
        (true, false)
            if !path.exists() && (is_a_level() || (has_legend && !is_plainly_a_name(text))) =>
        {
            Error::new(ErrorKind::Io, format!("there is no such file; {BE_PLAIN}"))
        }
        (false, true) if is_a_level() => {
            Error::invalid(format!("this is both the name of a file and a level; {BE_PLAIN}"))
        }
        (is_like_a_name, is_file) => return Ok(is_like_a_name || is_file),
    };
    Err(error.in_file(text.escape_debug()))
}

/// Refuses the rows of a level if they look like a list of files.
pub(super) fn check_rows(rows: &[String], has_legend: bool) -> Result<()> {
    let is_name = |row: &String| is_like_a_name(row, has_legend);
    // A legend may make slashes and dots anything, but a list of names also has an ending or a digit.
    let is_likely = |row: &String| !has_legend || ending(row).is_some() || has_digit(row);
    let is_file = |row: &String| is_name(row) && Path::new(row).is_file();
    let are_names = rows.iter().all(|row| is_name(row) && is_likely(row));
    if rows.is_empty() || !(are_names || rows.iter().any(is_file)) {
        return Ok(());
    }
    Err(Error::invalid(
        "a list holds the rows of one level, but these look like names of files; for several files \
         use solve_many or audit_many, and if they are rows, join them with line breaks",
    ))
}

fn is_like_a_name(text: &str, has_legend: bool) -> bool {
    if text.contains(['/', '\\']) {
        return true;
    }
    let is_paired = |letter: u8| text.as_bytes().contains(&(letter ^ b' '));
    let lone =
        |word: &str| word.bytes().filter(|&b| b.is_ascii_alphabetic() && !is_paired(b)).count();
    if ending(text).is_some_and(|ending| lone(ending) >= 2) {
        return true;
    }
    let is_of_a_name = |glyph: char| glyph.is_alphanumeric() || "._- ()".contains(glyph);
    if !text.chars().all(is_of_a_name) || text.contains("..") || (has_legend && !has_digit(text)) {
        return false;
    }
    let mut words = text.split(|glyph: char| !glyph.is_ascii_alphabetic());
    let has_word = words.any(|word| lone(word) >= word.len().clamp(2, 3));
    // Such as `L01`, `Lvl01` and `E1M0`.
    let letters = text.matches(char::is_alphabetic).count();
    let is_numbered = text.ends_with("01")
        || text.ends_with("10")
        || (text.contains('1') && letters >= 2 && lone(text) == letters);
    has_word || (is_numbered && text.starts_with(char::is_alphabetic) && !text.contains('.'))
}

/// Whether a name that no file has needs no more words than that.
fn is_plainly_a_name(text: &str) -> bool {
    ending(text).is_some_and(|ending| ending.len() > 2) && text.matches('.').count() == 1
}

/// The two to five letters of one case after a last, single dot.
fn ending(text: &str) -> Option<&str> {
    let (stem, ending) = text.rsplit_once('.')?;
    let is_a_word = ending.bytes().all(|letter| letter.is_ascii_lowercase())
        || ending.bytes().all(|letter| letter.is_ascii_uppercase());
    (is_a_word && (2..=5).contains(&ending.len()) && !stem.ends_with('.')).then_some(ending)
}

fn has_digit(text: &str) -> bool {
    text.contains(|glyph: char| glyph.is_ascii_digit())
}
