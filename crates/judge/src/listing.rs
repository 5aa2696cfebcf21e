//! Listing the files of a folder.

use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::error::{Error, Result};

/// What a folder holds, by name, but for hidden files and what an editor or a compiler left.
pub(super) fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let endings = ["~", ".bak", ".orig", ".o", ".class", ".pyc", "__pycache__"];
    let mut paths = all_entries(folder)?;
    paths.retain(|path| {
        let name = name(path);
        !name.starts_with('.') && !endings.iter().any(|ending| name.ends_with(ending))
    });
    Ok(paths)
}

/// All that a folder holds, by name.
pub(super) fn all_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>();
    let mut paths = list().map_err(|error| error.in_file(folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// The files among the [`entries`] of a folder and of all below it. Links are followed.
pub(super) fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, entries, &[])
}

/// [`files_below`], with nothing left out.
pub(super) fn all_files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    walk(folder, all_entries, &[])
}

fn walk(
    folder: &Path,
    list: fn(&Path) -> Result<Vec<PathBuf>>,
    ancestors: &[&Path],
) -> Result<Vec<PathBuf>> {
    let real = fs::canonicalize(folder).map_err(|e| Error::from(e).in_file(folder.display()))?;
    let mut files = Vec::new();
    if ancestors.iter().any(|ancestor| ancestor.starts_with(&real)) {
        return Ok(files);
    }
    let ancestors = [ancestors, &[&real]].concat();
    for path in list(folder)? {
        if path.is_dir() {
            files.extend(walk(&path, list, &ancestors)?);
        } else {
            files.push(path);
        }
    }
    Ok(files)
}

/// The last part of a path.
pub(super) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path that was found below `folder`, as seen from there.
pub(super) fn within<'a>(folder: &Path, path: &'a Path) -> &'a Path {
    path.strip_prefix(folder).unwrap_or(path)
}
