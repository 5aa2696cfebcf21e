//! Telling whether anything has changed.
//!
//! The hash need not withstand an adversary, as nobody else can write to the cache. Another release
//! of Rust may hash otherwise, which costs one more compilation.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) fn key_of(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Stands for a file that is too large to read on every run, such as a compiler.
#[derive(Hash)]
pub(crate) struct Stamp {
    real_path: PathBuf,
    size: u64,
    modified: SystemTime,
}

impl Stamp {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok().filter(fs::Metadata::is_file)?;
        let real_path = path.canonicalize().ok()?;
        Some(Self { real_path, size: file.len(), modified: file.modified().ok()? })
    }
}

/// A hash of what the files hold, if all can be read. For those in the `searched` folders it also
/// covers which of the names that they include are there, as a new header may hide another.
pub(super) fn digest(files: &[PathBuf], searched: &[PathBuf]) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    for file in files {
        let bytes = fs::read(file).ok()?;
        bytes.hash(&mut hasher);
        if searched.iter().any(|folder| file.starts_with(folder)) {
            for name in included_names(&bytes) {
                for folder in searched.iter().map(PathBuf::as_path).chain(file.parent()) {
                    folder.join(name).is_file().hash(&mut hasher);
                }
            }
        }
    }
    Some(hasher.finish())
}

/// The names after `#include` and `__has_include`. A few more do no harm.
fn included_names(text: &[u8]) -> impl Iterator<Item = &str> {
    memchr::memmem::find_iter(text, "include").filter_map(|start| {
        let line = text[start..].split(|&byte| byte == b'\n').next()?;
        str::from_utf8(line.split(|byte| b"\"<>".contains(byte)).nth(1)?).ok()
    })
}
