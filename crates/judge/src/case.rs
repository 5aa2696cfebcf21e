//! An input with its answer, and their two files.

use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file;

/// One input of a [`TestSet`](crate::TestSet), and a right output for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    name: String,
    input: String,
    answer: String,
}

impl Case {
    pub(super) fn new(name: String, input: String, answer: String) -> Self {
        Self { name, input, answer }
    }

    /// Its family and its number in the set, such as `longest-route-058`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The input, in the judge's exact form.
    #[must_use]
    pub fn input(&self) -> &str {
        &self.input
    }

    /// A right output.
    #[must_use]
    pub fn answer(&self) -> &str {
        &self.answer
    }

    /// Writes its two files, and gives the path of the input.
    pub(super) fn write(&self, folder: &Path, budget: &Budget) -> Result<PathBuf> {
        let [input, answer] = paths(folder, &self.name);
        file::write_within(&answer, budget, |out| out.write_all(self.answer.as_bytes()))?;
        file::write_within(&input, budget, |out| out.write_all(self.input.as_bytes()))?;
        Ok(input)
    }
}

pub(super) fn paths(folder: &Path, name: &str) -> [PathBuf; 2] {
    ["in", "out"].map(|extension| folder.join(format!("{name}.{extension}")))
}

pub(super) fn make_folder(folder: &Path) -> Result<()> {
    if folder.exists() && !folder.is_dir() {
        return Err(Error::invalid("this is a file, not a folder").in_file(folder.display()));
    }
    fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder.display()))
}
