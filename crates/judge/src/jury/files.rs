//! Telling tests and their answers by their names.

use std::path::{Path, PathBuf};

use crate::listing::name;
use crate::program::Language;

/// What the file of an input that may be invalid starts with, so that later runs know.
pub(crate) const UNVALIDATED: &str = "unvalidated";

/// Whether one of the extensions of a file's name is among these, as `in` is in `a.in.txt`.
pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    name(path).to_ascii_lowercase().split('.').skip(1).any(|part| extensions.contains(&part))
}

pub(super) fn is_input(path: &Path) -> bool {
    let is_text = path.extension().is_none_or(|extension| extension == "txt");
    (has_extension(path, &["in"]) || (name(path).starts_with("testcase") && is_text))
        && !has_extension(path, &["out", "ans"])
        && Language::of(path).is_none()
        && !name(path).starts_with(UNVALIDATED)
}

/// The file that holds the answer of an input, if there is one.
pub(super) fn answer_of(input: &Path) -> Option<PathBuf> {
    let name = name(input);
    let lowered = name.to_ascii_lowercase() + ".";
    let (stem, rest) = match lowered.rfind(".in.") {
        Some(start) => (&name[..start], &name[start + ".in".len()..]),
        None => (name.strip_suffix(".txt").unwrap_or(&name), ""),
    };
    let spellings = |end| ["out", "ans", "OUT", "ANS"].map(|kind| format!("{stem}.{kind}{end}"));
    let ends = if rest.is_empty() || rest == ".txt" { vec!["", ".txt"] } else { vec![rest] };
    ends.into_iter()
        .flat_map(spellings)
        .map(|name| input.with_file_name(name))
        .find(|path| path.is_file())
}
