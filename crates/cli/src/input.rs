//! A FILE argument: a path, or `-` for standard input.

use std::io;
use std::path::Path;

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use moonring_core::file;

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// How messages name a FILE.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) {
        return "standard input".to_owned();
    }
    moonring_core::text::printable(&path.to_string_lossy()).into_owned()
}

/// All the bytes of a FILE.
pub(super) fn read(path: &Path, budget: &Budget) -> Result<Vec<u8>> {
    if is_stdin(path) {
        return file::read_all(io::stdin().lock(), 0, budget).map_err(|e| e.in_file(name(path)));
    }
    file::read(path, budget)
}

/// What `parse` makes of the text of a FILE. Errors name the file.
pub(super) fn parse<T>(
    path: &Path,
    budget: &Budget,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    file::parse_named(&read(path, budget)?, &name(path), parse)
}
