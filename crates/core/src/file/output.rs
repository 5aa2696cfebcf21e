//! The one rule for every file that moonring writes.
//!
//! An output is never an input. It replaces only an empty file, or one of the kind that it writes,
//! which is told by the contents. And its name promises no other format.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{FileKind, draft};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// A path that may be written. Claim it before any work, so that a refusal comes at once.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// Checks `path` against the rule. Errors name the file.
    pub fn claim(path: &Path, kind: &FileKind, inputs: &Inputs) -> Result<Self> {
        let refuse = |cause: String| Err(Error::invalid(cause).in_file(path.display()));
        let name = kind.name;
        if inputs.contains(path) {
            return refuse(
                "this is an input, and will not be overwritten; name another output".to_owned(),
            );
        }
        let start = start_of(path).map_err(|error| Error::from(error).in_file(path.display()))?;
        if !start.is_empty() && !(kind.begins_like)(&start) {
            return refuse(format!(
                "this is not {name}, and will not be overwritten; name another output, or delete it"
            ));
        }
        if let Some(cause) = kind.refuses_name(path) {
            return refuse(cause);
        }
        Ok(Self { path: path.to_owned() })
    }

    /// As it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file whole, or leaves it as it was if `contents` fails or the time runs out.
    /// A link is followed, even to nothing. A device, a pipe or an open descriptor such as
    /// `/dev/stdout` is written to directly. A read-only file is refused. Errors name the file.
    pub fn write(
        &self,
        budget: &Budget,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        draft::write(&self.path, |file| contents(&mut super::Metered::new(file, budget)))
    }

    /// [`Self::write`] for what is in memory already, which no time limit holds back.
    pub fn write_bytes(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        draft::write(&self.path, |file| file.write_all(contents.as_ref()))
    }
}

/// The first bytes of the file that writing to `path` would replace, if there is one.
fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    if path.is_file() && !draft::follow(path)?.parent().is_some_and(draft::lists_descriptors) {
        File::open(path)?.take(1 << 16).read_to_end(&mut start)?;
    }
    Ok(start)
}

/// The files that a command reads, under whatever names. `-` is standard input.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// By their sizes, so that an output of a large batch is compared with few.
    files: HashMap<u64, Vec<PathBuf>>,
    has_stdin: bool,
}

impl Inputs {
    /// Takes note of these paths, without opening them.
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut inputs = Self::default();
        for path in paths {
            let path = path.as_ref();
            if path.as_os_str() == "-" {
                inputs.has_stdin = true;
            } else if let Some(size) = size(path) {
                inputs.files.entry(size).or_default().push(path.to_owned());
            }
        }
        inputs
    }

    /// Whether `path` is one of them.
    pub fn contains(&self, path: &Path) -> bool {
        let Some(size) = size(path) else { return false };
        let Ok(target) = Handle::from_path(path) else { return false };
        let files = self.files.get(&size).into_iter().flatten().map(Handle::from_path);
        files.chain(self.has_stdin.then(Handle::stdin)).flatten().any(|input| input == target)
    }
}

/// Only regular files have one: opening a named pipe would wait for its other end.
fn size(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|file| file.len())
}
