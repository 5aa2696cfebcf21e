//! Programs, which may be given as source files. What is compiled is kept in the cache. No shell
//! sees a file's name, so that is never anything but a name.

mod builder;
mod bundle;
mod compiler;
pub(super) mod java;
mod language;
mod recipe;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) use builder::Builder;
pub(super) use bundle::{Constants, substitute};
pub(super) use language::{Language, PYPY};
use moonring_core::error::Result;
use moonring_core::text::printable;
use recipe::Recipe;

/// A program as it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Source {
    /// An executable, a source file or a package's folder of them, then its arguments.
    words: Vec<OsString>,
    /// As the testcase.ac archive names it, such as `cpp17` or `pypy3`.
    pub(super) dialect: Option<String>,
    pub(super) packaging: Option<Packaging>,
}

/// What a Kattis package adds to a program.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Packaging {
    pub(super) constants: Constants,
    /// For a submission, the folders of files to build it with, by language or `default`.
    pub(super) included: BTreeMap<String, PathBuf>,
}

impl Source {
    /// A command, which is not empty. A bare name of an executable is looked up as a shell would.
    pub(super) fn command(words: Vec<OsString>) -> Self {
        Self { words, dialect: None, packaging: None }
    }

    /// A file, even where its name is bare.
    pub(super) fn file(path: &Path) -> Self {
        let path = if path.is_file() { explicit(path) } else { path.to_owned() };
        Self::command(vec![path.into()])
    }

    pub(super) fn path(&self) -> &Path {
        self.words[0].as_ref()
    }

    /// Finds out, without running anything, whether this machine has what the program needs.
    pub(super) fn check(&self) -> Result<()> {
        Recipe::of(self).map(drop)
    }

    /// The language of the source, or of the interpreter that the command starts.
    pub(super) fn language(&self) -> Option<Language> {
        let of_source = Recipe::of(self).ok().and_then(|recipe| recipe.language());
        of_source.or(Language::of(self.path())).or(Language::run_by(self.path()))
    }

    pub(super) fn lacks_pypy(&self) -> bool {
        Recipe::of(self)
            .ok()
            .and_then(|recipe| recipe.tool)
            .is_some_and(|tool| tool.stands_in_for_pypy)
    }

    pub(super) fn is_for_pypy(&self) -> bool {
        let starts_it = crate::listing::name(self.path()).starts_with("pypy");
        starts_it || self.dialect.as_deref() == Some(PYPY)
    }
}

/// A program that is ready to run.
#[derive(Clone)]
pub(super) struct Program {
    /// How messages name it.
    pub(super) name: String,
    pub(super) words: Vec<OsString>,
    /// What it expects to find in its working folder.
    pub(super) files: Vec<PathBuf>,
}

pub(super) fn command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// The same path, so spelled that no program takes it for a flag or looks it up.
fn explicit(path: &Path) -> PathBuf {
    if path.starts_with(".") { path.to_owned() } else { Path::new(".").join(path) }
}

/// A file's name for messages.
pub(super) fn name_of(path: &Path) -> String {
    let is_more_than_a_dot = |rest: &&Path| !rest.as_os_str().is_empty();
    let path = path.strip_prefix(".").ok().filter(is_more_than_a_dot).unwrap_or(path);
    printable(&path.to_string_lossy()).into_owned()
}
