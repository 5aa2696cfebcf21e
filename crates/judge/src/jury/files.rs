//! Listing a problem's files, and telling tests and their answers by their names.

use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::error::{Error, Result};

use crate::program::Language;

/// What the file of an input that may be invalid starts with, so that later runs know.
pub(crate) const UNVALIDATED: &str = "unvalidated";

/// What a folder holds, by name, but for hidden files and what an editor or a compiler left.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>();
    let mut paths = list().map_err(|error| error.in_file(folder.display()))?;
    let endings = ["~", ".bak", ".orig", ".o", ".class", ".pyc"];
    paths.retain(|path| {
        let name = name(path);
        !name.starts_with('.') && !endings.iter().any(|ending| name.ends_with(ending))
    });
    paths.sort();
    Ok(paths)
}

/// The files among the [`entries`] of a folder and of all below it. Links are followed.
pub(crate) fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    add_files(folder, &mut Vec::new(), &mut files)?;
    Ok(files)
}

fn add_files(folder: &Path, ancestors: &mut Vec<PathBuf>, files: &mut Vec<PathBuf>) -> Result<()> {
    let real = fs::canonicalize(folder).map_err(|e| Error::from(e).in_file(folder.display()))?;
    if ancestors.iter().any(|ancestor| ancestor.starts_with(&real)) {
        return Ok(());
    }
    ancestors.push(real);
    for path in entries(folder)? {
        if path.is_dir() {
            add_files(&path, ancestors, files)?;
        } else {
            files.push(path);
        }
    }
    ancestors.pop();
    Ok(())
}

pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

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
