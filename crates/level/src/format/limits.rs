//! What every format refuses.

use moonring_core::{Error, Result};

/// How deep JSON, XML and DOT may nest.
pub(super) const MOST_DEPTH: usize = 120;

pub(super) fn too_deep() -> Error {
    Error::too_large(format!("this is nested deeper than the limit of {MOST_DEPTH}"))
}

/// Refuses a size that is past the limit, before anything is set aside for it.
pub(super) fn check_size(rows: usize, columns: usize) -> Result<()> {
    let most = crate::Level::MOST_ROWS;
    if rows.max(columns) > most {
        let cause = format!("the size is {rows}x{columns}; the limit is {most}x{most}");
        return Err(Error::too_large(cause));
    }
    Ok(())
}

/// Refuses a version of one of our own formats that this release does not know.
pub(super) fn check_version(format: &str, version: u64, known: u64) -> Result<()> {
    let cause = match version {
        0 => format!("the versions of a {format} count from 1"),
        _ if version <= known => return Ok(()),
        _ => format!(
            "this {format} is of version {version}, and this release reads up to version {known}; \
             use a newer moonring"
        ),
    };
    Err(Error::invalid(cause))
}
