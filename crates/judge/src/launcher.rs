//! Starting a program, which for a solution is apart from its caller: in a scratch folder, with few
//! variables.
//!
//! The folder holds nothing but links to the files that the command names, so that relative paths
//! lead where they did, and no word has to be changed that only looks like a path.

use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use moonring_core::error::Result;
use tempfile::TempDir;

use crate::listing::{entries, files_below, within};
use crate::pool::Pool;
use crate::process::limits::Limits;
use crate::process::{self, Outcome, Role, Stop, locate};
use crate::program::{self, Program, java};
use crate::settings::Settings;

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

pub(super) struct Launcher {
    /// How messages name the program.
    pub(super) name: String,
    words: Vec<OsString>,
    /// None, for a program that runs in the caller's folder with the caller's variables.
    isolation: Option<Isolation>,
}

struct Isolation {
    variables: Vec<Variable>,
    /// What each scratch folder links to.
    links: Vec<PathBuf>,
    /// Folders that a run left as it found them. Making one costs a tenth of a small case.
    spare: Pool<TempDir>,
}

impl Launcher {
    pub(super) fn in_place(program: Program) -> Self {
        Self { name: program.name, words: program.words, isolation: None }
    }

    pub(super) fn apart(program: Program, chosen: &[Variable]) -> Result<Self> {
        let Program { name, mut words, files: mut links } = program;
        let mut variables = usual_variables();
        java::keep_class_path(&mut words)?;
        variables.extend_from_slice(chosen);
        words[0] = locate(&words[0])?.into();
        for word in &mut words[1..] {
            let path = Path::new(word);
            if path.exists() && (!cfg!(unix) || path.starts_with("..")) {
                *word = path::absolute(path)?.into();
            } else {
                links.extend(entries_named_in(word));
            }
        }
        links.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        links.dedup_by(|a, b| a.file_name() == b.file_name());
        Ok(Self {
            name,
            words,
            isolation: Some(Isolation { variables, links, spare: Pool::new() }),
        })
    }

    /// Runs the program as a solution, on `text` and with the settings of a case.
    pub(super) fn solve(
        &self,
        text: &str,
        settings: &Settings,
        limits: Limits,
        stop: Stop<'_>,
    ) -> Result<Outcome> {
        self.with_command(settings.files.as_deref(), |mut command| {
            command.args(&settings.arguments);
            process::run(command, text.as_bytes(), Role::Solution, limits, stop)
        })
    }

    /// Gives `run` the program's command. A scratch folder is as new, but for a copy of the `files`.
    pub(super) fn with_command<T>(
        &self,
        files: Option<&Path>,
        run: impl FnOnce(Command) -> Result<T>,
    ) -> Result<T> {
        let mut command = program::command(&self.words);
        let Some(isolation) = &self.isolation else { return run(command) };
        let folder = isolation.spare.take().map_or_else(|| isolation.new_folder(), Ok)?;
        if let Some(files) = files {
            copy_files(files, folder.path()).map_err(|error| error.in_file(files.display()))?;
        }
        command.current_dir(&folder).env_clear();
        command.envs(FOLDERS.iter().map(|name| (name, folder.path())));
        command.envs(isolation.variables.iter().map(|variable| (&variable.name, &variable.value)));
        let result = run(command);
        if isolation.is_as_new(folder.path()).unwrap_or(false) {
            isolation.spare.put(folder);
        }
        result
    }
}

impl Isolation {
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
}

/// A copy takes the place of a link of its name, and is never written through that.
fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for entry in entries(from)? {
        _ = fs::remove_file(to.join(within(from, &entry)));
    }
    for file in files_below(from)? {
        let copy = to.join(within(from, &file));
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(file, copy)?;
    }
    Ok(())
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
