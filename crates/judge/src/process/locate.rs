//! Finding the file that a command's first word stands for.

use std::env;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use moonring_core::error::{Error, ErrorKind, Result};
use moonring_core::text::quoted;

/// The absolute path of a program. A bare name is looked up as a shell would.
pub(crate) fn locate(program: &OsStr) -> Result<PathBuf> {
    let path = Path::new(program);
    let is_bare = path.parent().is_some_and(|folder| folder.as_os_str().is_empty());
    let mut folders = Vec::new();
    if !is_bare || cfg!(windows) {
        folders.push(PathBuf::new());
    }
    if is_bare {
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    }
    let spellings = |file: PathBuf| [file.with_added_extension(env::consts::EXE_EXTENSION), file];
    let mut files = folders.iter().map(|folder| folder.join(path)).flat_map(spellings);
    if let Some(file) = files.find(|file| is_executable(file)) {
        return Ok(path::absolute(file)?);
    }
    let name = program.to_string_lossy();
    let cause = if is_executable(path) {
        "put ./ before a program in this folder"
    } else if path.is_file() {
        "it is neither executable nor a .c, .cpp, .rs, .py, .java or .js file"
    } else if path.is_dir() {
        "it is a folder"
    } else if name.contains(' ') {
        "there is no such program; give each word as its own argument"
    } else {
        "there is no such program"
    };
    Err(Error::new(ErrorKind::Io, format!("cannot start {}: {cause}", quoted(&name))))
}

pub(crate) fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}
