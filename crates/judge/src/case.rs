//! An input with its answer, and their two files.

use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::error::{Error, Result};
use moonring_core::file::{FileKind, Inputs, Output};

/// An input, and a right output for it.
pub(super) struct Case {
    pub(super) input: String,
    pub(super) answer: String,
}

/// The two files that a case may be written to.
pub(super) struct CaseFiles {
    pub(super) input: Output,
    answer: Output,
}

impl CaseFiles {
    pub(super) fn paths(folder: &Path, name: &str) -> [PathBuf; 2] {
        ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
    }

    pub(super) fn claim(folder: &Path, name: &str, kind: &FileKind) -> Result<Self> {
        let [input, answer] =
            Self::paths(folder, name).map(|path| Output::claim(&path, kind, &Inputs::default()));
        Ok(Self { input: input?, answer: answer? })
    }

    /// The answer goes first, so that no input is ever without one.
    pub(super) fn write(&self, case: &Case) -> Result<()> {
        self.answer.write_bytes(&case.answer)?;
        self.input.write_bytes(&case.input)
    }
}

pub(super) fn make_folder(folder: &Path) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::invalid("this is a file, not a folder").in_file(folder.display()));
    }
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))
}
