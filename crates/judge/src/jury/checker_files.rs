//! The files that a checker or an interactor is created.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{self, PathBuf};

use moonring_core::error::Result;
use tempfile::TempDir;

use crate::listing::all_entries;
use crate::process;

#[derive(Clone, Copy)]
pub(super) enum Part {
    Input,
    Output,
    Answer,
}

/// It serves many cases, since making files costs several times as much as filling them.
pub(super) struct CheckerFiles {
    files: Vec<File>,
    folder: PathBuf,
    _owner: TempDir,
}

impl CheckerFiles {
    pub(super) fn new() -> Result<Self> {
        let owner = process::temporary_folder()?;
        let mut created =
            Self { files: Vec::new(), folder: path::absolute(&owner)?, _owner: owner };
        for part in [Part::Input, Part::Output, Part::Answer] {
            created.files.push(File::create_new(created.path(part))?);
        }
        fs::create_dir(created.feedback_folder())?;
        Ok(created)
    }

    pub(super) fn path(&self, part: Part) -> PathBuf {
        self.folder.join(["input", "output", "answer"][part as usize])
    }

    pub(super) fn fill(&self, part: Part, bytes: &[u8]) -> Result<()> {
        let mut file = &self.files[part as usize];
        file.rewind()?;
        file.write_all(bytes)?;
        Ok(file.set_len(bytes.len() as u64)?)
    }

    /// It ends with a separator, as the Kattis format demands.
    pub(super) fn feedback_folder(&self) -> PathBuf {
        self.folder.join("feedback").join("")
    }

    pub(super) fn clear_feedback(&self) -> Result<()> {
        for entry in all_entries(&self.feedback_folder())? {
            fs::remove_file(&entry).or_else(|_| fs::remove_dir_all(&entry))?;
        }
        Ok(())
    }

    /// What a Kattis validator has written for people.
    pub(super) fn messages(&self) -> String {
        let read = |name| fs::read(self.feedback_folder().join(name)).ok();
        let files = ["judgemessage.txt", "judgeerror.txt", "teammessage.txt"].map(read);
        let texts = files.iter().flatten().map(|bytes| String::from_utf8_lossy(bytes.trim_ascii()));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// The input of the next pass, if a Kattis validator has asked for one.
    pub(super) fn take_next_input(&self) -> Result<Option<String>> {
        let path = self.feedback_folder().join("nextpass.in");
        let Ok(bytes) = fs::read(&path) else { return Ok(None) };
        fs::remove_file(path)?;
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }
}
