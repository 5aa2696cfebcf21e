//! Programs, which may be given as source files. Those are compiled once, into a folder that goes
//! when the run ends. No shell takes part, so a file's name is never anything but a name.

pub(super) mod java;
mod language;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub(super) use language::Language;
use language::Tool;
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::ordered_map::in_order;
use moonring_core::text::printable;

use crate::process;
use crate::process::limits::Limits;
use crate::process::{Role, Stop, stderr};

/// A program as it was asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Source {
    /// An executable or a source file, then its arguments.
    words: Vec<OsString>,
    /// As the testcase.ac archive names it, such as `cpp17` or `pypy3`.
    dialect: Option<String>,
}

impl Source {
    /// A command, which is not empty. A bare name of an executable is looked up as a shell would.
    pub(super) fn command(words: Vec<OsString>) -> Self {
        Self { words, dialect: None }
    }

    /// A file, even where its name is bare.
    pub(super) fn file(path: &Path, dialect: Option<String>) -> Self {
        let path = if path.is_file() { explicit(path) } else { path.to_owned() };
        Self { words: vec![path.into()], dialect }
    }

    pub(super) fn path(&self) -> &Path {
        self.words[0].as_ref()
    }
}

/// A program that is ready to run.
#[derive(Clone)]
pub(super) struct Program {
    /// How messages name it.
    pub(super) name: String,
    pub(super) words: Vec<OsString>,
}

impl Program {
    pub(super) fn command(&self) -> Command {
        command(&self.words)
    }
}

fn command(words: &[OsString]) -> Command {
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
    printable(&path.strip_prefix(".").unwrap_or(path).to_string_lossy()).into_owned()
}

/// Compiles sources, and keeps the results until it is dropped.
pub(super) struct Builder<'a> {
    includes: &'a [PathBuf],
    folder: OnceLock<Result<tempfile::TempDir>>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(includes: &'a [PathBuf]) -> Self {
        Self { includes, folder: OnceLock::new() }
    }

    /// A folder for the files of this run, made when it is first wanted.
    pub(super) fn folder(&self) -> Result<&Path> {
        self.folder
            .get_or_init(process::temporary_folder)
            .as_ref()
            .map(tempfile::TempDir::path)
            .map_err(Error::clone)
    }

    /// The programs of all sources, in their order. Several are compiled at once.
    pub(super) fn build_all(&self, sources: &[&Source], budget: &Budget) -> Result<Vec<Program>> {
        let has_failed = AtomicBool::new(false);
        let stop = || has_failed.load(Relaxed) || budget.check().is_err();
        let first_like =
            |index: usize| sources.iter().take_while(|s| **s != sources[index]).count();
        let build = |index: usize| {
            (first_like(index) == index).then(|| self.build(sources[index], index, &stop))
        };
        let mut programs: Vec<Program> = Vec::new();
        let mut failure = None;
        let deliver = |results: Vec<Option<Result<Program>>>| {
            for result in results {
                match result.unwrap_or_else(|| Ok(programs[first_like(programs.len())].clone())) {
                    Ok(program) => programs.push(program),
                    Err(error) => {
                        failure = Some(error);
                        has_failed.store(true, Relaxed);
                        return ControlFlow::Break(());
                    }
                }
            }
            budget.report("programs compiled", programs.len() as u64, Some(sources.len() as u64));
            ControlFlow::Continue(())
        };
        in_order(
            std::iter::once(0..sources.len()),
            |all| all,
            build,
            deliver,
            sources.len(),
            budget,
        );
        budget.check()?;
        failure.map_or(Ok(programs), Err)
    }

    fn build(&self, source: &Source, number: usize, stop: Stop<'_>) -> Result<Program> {
        let (launcher, words) = source.words.split_at(java::launcher_words(&source.words));
        let path = Path::new(&words[0]);
        let arguments = &words[1..];
        let name = name_of(path);
        let Some(language) = Language::of(path).filter(|_| path.is_file()) else {
            return Ok(Program { name, words: source.words.clone() });
        };
        let path = explicit(path);
        let folder = self.folder()?.join(number.to_string());
        fs::create_dir(&folder)?;
        let tool = language.tool(source.dialect.as_deref());
        let compile = |mut command: Command| {
            // So the compiler's own files go too, even if it is interrupted.
            command.env("TMPDIR", &folder);
            compile(command, &tool, stop).map_err(|error| error.in_file(&name))
        };
        let mut compiler = command(&tool.words);
        let mut words = match language {
            _ if is_script(&path) => vec![path.into()],
            Language::C | Language::Cpp | Language::Rust => {
                let program = folder.join(format!("program{}", std::env::consts::EXE_SUFFIX));
                if language == Language::Rust {
                    compiler.args(["--crate-name", "main"]);
                } else {
                    compiler.args(
                        self.includes.iter().flat_map(|dir| [OsStr::new("-I"), dir.as_ref()]),
                    );
                }
                compiler.arg(&path).arg("-o").arg(&program).args(&tool.libraries);
                compile(compiler)?;
                vec![program.into()]
            }
            Language::Python => {
                compiler.args(["-c", language::PYTHON_CHECK]).arg(&path);
                let found = compile(compiler)?;
                let mut words = tool.words.clone();
                // The usual name may be a version manager's script, which is slow to start.
                if !tool.is_chosen && Path::new(found.trim_end()).is_file() {
                    words[0] = found.trim_end().into();
                }
                [words, vec![std::path::absolute(path)?.into()]].concat()
            }
            Language::Java => {
                let classes = folder.join("classes");
                compiler.arg("-sourcepath").arg(path.parent().unwrap_or(&path));
                compiler.arg("-d").arg(&classes).arg(java::rightly_named(&path, &folder)?);
                compile(compiler)?;
                java::command(launcher, &classes).map_err(|error| error.in_file(&name))?
            }
        };
        words.extend_from_slice(arguments);
        Ok(Program { name, words })
    }
}

/// Whether a file is executable and names its own interpreter.
fn is_script(path: &Path) -> bool {
    let mut start = [0; 3];
    cfg!(unix)
        && process::is_executable(path)
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(start, [b'#', b'!', next] if next != b'[')
}

/// Runs a compiler, and gives what it printed.
fn compile(command: Command, tool: &Tool, stop: Stop<'_>) -> Result<String> {
    let limits = Limits::new(Duration::from_mins(2), usize::MAX);
    let outcome = process::run(command, &[], Role::Trusted, limits, stop).map_err(|error| {
        Error::new(error.kind(), format!("{error}; {} names another", tool.variable))
    })?;
    let printed = String::from_utf8_lossy(&outcome.output).into_owned();
    if outcome.ending.code() == Some(0) {
        return Ok(printed);
    }
    let errors = outcome.errors()? + &printed;
    if ["testlib.h: No such file", "testlib.h' file not found"].iter().any(|w| errors.contains(w)) {
        let cause = "compile error: testlib.h was not found; name its folder";
        return Err(Error::invalid(cause).with_options(&["include"]));
    }
    Err(Error::invalid(match outcome.ending.code() {
        Some(_) if !errors.trim().is_empty() => {
            format!("compile error:{}", stderr::summary(&errors))
        }
        _ => format!("compile error: the compiler failed: {}", outcome.ending.describe(limits)),
    }))
}
