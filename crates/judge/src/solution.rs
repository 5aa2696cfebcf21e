//! A solution, which runs apart from its caller: in a scratch folder, with few variables.
//!
//! The folder holds nothing but links to the files that the command names, so that relative paths
//! lead where they did, and no word has to be changed that only looks like a path.

use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs, io};

use moonring_core::error::Result;
use tempfile::TempDir;

use crate::process::{self, locate};
use crate::program::{Program, java};

/// The caller's variables without which the system could not start a program.
const INHERITED: [&str; 3] = ["LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SystemRoot"];
/// The variables that name the scratch folder.
const FOLDERS: &[&str] =
    if cfg!(windows) { &["USERPROFILE", "TEMP", "TMP"] } else { &["HOME", "TMPDIR"] };

/// A variable that solutions get besides.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) name: OsString,
    pub(super) value: OsString,
}

pub(super) struct Solution {
    /// How messages name it.
    pub(super) name: String,
    words: Vec<OsString>,
    variables: Vec<Variable>,
    /// What each scratch folder links to, in the caller's folder.
    links: Vec<PathBuf>,
    /// Folders that a run left as it found them. Making one costs a tenth of a small case.
    spare: Mutex<Vec<TempDir>>,
}

impl Solution {
    pub(super) fn new(program: Program, chosen: &[Variable]) -> Result<Self> {
        let Program { name, mut words } = program;
        let mut variables = usual_variables();
        java::keep_class_path(&mut words)?;
        variables.extend_from_slice(chosen);
        words[0] = locate(&words[0])?.into();
        let mut links = Vec::new();
        for word in &mut words[1..] {
            let path = Path::new(word);
            if path.exists() && (!cfg!(unix) || path.starts_with("..")) {
                *word = path::absolute(path)?.into();
            } else {
                links.extend(entries_named_in(word));
            }
        }
        links.sort();
        links.dedup();
        Ok(Self { name, words, variables, links, spare: Mutex::default() })
    }

    /// Gives `run` the solution's command, whose folder is as new.
    pub(super) fn with_command<T>(&self, run: impl FnOnce(Command) -> Result<T>) -> Result<T> {
        let spare = self.spare().pop();
        let folder = spare.map_or_else(|| self.new_folder(), Ok)?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&folder).env_clear();
        command.envs(FOLDERS.iter().map(|name| (name, folder.path())));
        command.envs(self.variables.iter().map(|variable| (&variable.name, &variable.value)));
        let result = run(command);
        if self.is_as_new(folder.path()).unwrap_or(false) {
            self.spare().push(folder);
        }
        result
    }

    fn new_folder(&self) -> Result<TempDir> {
        let folder = process::temporary_folder()?;
        #[cfg(unix)]
        for target in &self.links {
            let link = folder.path().join(target.file_name().unwrap_or_default());
            std::os::unix::fs::symlink(target, link)?;
        }
        Ok(folder)
    }

    fn is_as_new(&self, folder: &Path) -> io::Result<bool> {
        let mut links = 0;
        for entry in fs::read_dir(folder)? {
            if !entry?.file_type()?.is_symlink() {
                return Ok(false);
            }
            links += 1;
        }
        Ok(links == self.links.len())
    }

    fn spare(&self) -> MutexGuard<'_, Vec<TempDir>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn usual_variables() -> Vec<Variable> {
    let mut variables = vec![Variable { name: "LANG".into(), value: "C.UTF-8".into() }];
    for name in INHERITED.into_iter().chain(["PATH"]) {
        let Some(folders) = env::var_os(name) else { continue };
        let absolute = env::split_paths(&folders).filter_map(|folder| path::absolute(folder).ok());
        let value = env::join_paths(absolute).unwrap_or(folders);
        variables.push(Variable { name: name.into(), value });
    }
    variables
}

/// The entries of the caller's folder that paths in a word start with. The word may be a path, or
/// hold some, as `--table=data/t.bin` and a shell's `./a | ./b` do.
fn entries_named_in(word: &OsStr) -> Vec<PathBuf> {
    let text = word.to_string_lossy();
    let parts = text.split(|c: char| c.is_whitespace() || "=:,;|&<>()'\"".contains(c));
    let paths = parts.map(Path::new).chain([Path::new(word)]).filter(|path| path.exists());
    let first = |path: &Path| match path.components().find(|part| *part != Component::CurDir)? {
        Component::Normal(name) => path::absolute(name).ok(),
        _ => None,
    };
    paths.filter_map(first).collect()
}
