//! Running a compiler, and all that its result depends on.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use moonring_core::error::{Error, Result};

use super::language::{Language, Tool};
use super::{command, java};
use crate::cache::{Cache, Dependencies, Stamp, key_of};
use crate::process::limits::Limits;
use crate::process::{self, Role, Stop, locate, stderr};

/// The variables that compilers, and the launchers that stand for them, read by themselves.
const VARIABLES: [&str; 10] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "COMPILER_PATH",
    "SDKROOT",
    "DEVELOPER_DIR",
    "CLASSPATH",
    "JAVA_HOME",
    "JDK_JAVAC_OPTIONS",
];

/// One run of the compiler for C, C++, Rust or Java.
pub(super) struct Compilation<'a> {
    pub(super) tool: &'a Tool,
    pub(super) folder: &'a Path,
    /// Within `folder`, the entry point first.
    pub(super) sources: &'a [PathBuf],
    pub(super) includes: &'a [PathBuf],
}

impl Compilation<'_> {
    /// The executable, or for Java the folder of classes.
    pub(super) fn product(&self, cache: &Cache, stop: Stop<'_>) -> Result<PathBuf> {
        let name = match self.tool.language {
            Language::Java => "classes".to_owned(),
            _ => format!("program{}", env::consts::EXE_SUFFIX),
        };
        let mut searched = vec![self.folder.to_owned()];
        searched.extend(self.includes.iter().cloned().chain(self.values_of("-I")));
        let searched = searched.iter().map(path::absolute).collect::<Result<Vec<_>, _>>()?;
        let key = self.key(&searched, stop)?;
        Ok(cache.get_or_make(key, &searched, |made| self.run(&made.join(&name), stop))?.join(name))
    }

    /// Everything but the files that the sources bring in, which only the compiler can tell.
    fn key(&self, searched: &[PathBuf], stop: Stop<'_>) -> Result<u64> {
        let Tool { words, libraries, .. } = self.tool;
        let texts = self.paths().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
        let mut files: Vec<_> = self.flags().map(PathBuf::from).collect();
        files.extend(
            self.flags().filter_map(|word| word.to_str()?.strip_prefix('@').map(Into::into)),
        );
        let programs = words.iter().take_while(|word| !word.as_encoded_bytes().starts_with(b"-"));
        files.extend(programs.filter_map(|program| locate(program).ok()));
        for folder in self.values_of("-L") {
            files.extend(
                self.values_of("-l").map(|name| folder.join(format!("lib{}.a", name.display()))),
            );
        }
        let stamps: Vec<_> = files.iter().map(|file| Stamp::of(file)).collect();
        let here = self.tool.is_adjusted.then(env::current_dir).transpose()?;
        // `rustc` is nearly always rustup, which stays the same when the toolchain changes.
        let mut version = String::new();
        if self.tool.language == Language::Rust {
            let mut rustc = command(words);
            rustc.arg("-vV");
            version = compile(rustc, stop)?;
        }
        let tool = (words, libraries, stamps, here, version, VARIABLES.map(env::var_os));
        Ok(key_of(&(tool, searched, self.sources, texts)))
    }

    fn run(&self, product: &Path, stop: Stop<'_>) -> Result<Dependencies> {
        let scratch = product.with_file_name("scratch");
        std::fs::create_dir(&scratch)?;
        let mut compiler = command(&self.tool.words);
        // So the compiler's own files go too, even if it is interrupted.
        compiler.env("TMPDIR", &scratch);
        let dependencies = match self.tool.language {
            Language::Java => {
                compiler.arg("-sourcepath").arg(self.folder).arg("-d").arg(product);
                for source in self.paths() {
                    compiler.arg(java::rightly_named(&source, &scratch)?);
                }
                compile(compiler, stop)?;
                Some(java::sources_of(product, self.folder)?)
            }
            Language::Rust => {
                compiler.args(["--crate-name", "main", "--emit=link,dep-info=-"]);
                compiler.args(self.paths().take(1)).arg("-o").arg(product);
                prerequisites(&compile(compiler, stop)?)
            }
            _ => {
                compiler
                    .args(self.includes.iter().flat_map(|dir| [OsStr::new("-I"), dir.as_ref()]));
                compiler.args(["-MD", "-MF", "-", "-MT", "program"]).args(self.paths());
                compiler.arg("-o").arg(product).args(&self.tool.libraries);
                prerequisites(&compile(compiler, stop)?)
            }
        };
        std::fs::remove_dir_all(scratch)?;
        Ok(dependencies.map(|files| files.into_iter().chain(self.paths()).collect()))
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().map(|source| self.folder.join(source))
    }

    fn flags(&self) -> impl Iterator<Item = &OsString> + Clone {
        self.tool.words.iter().chain(&self.tool.libraries)
    }

    /// The values of a flag such as `-I`, each in the same word or the next.
    fn values_of(&self, flag: &'static str) -> impl Iterator<Item = PathBuf> {
        let next = self.flags().skip(1).map(Some).chain([None]);
        self.flags().zip(next).filter_map(move |(word, next)| {
            match word.to_str()?.strip_prefix(flag)? {
                "" => next.map(PathBuf::from),
                value => Some(value.into()),
            }
        })
    }
}

/// The files on the right of a makefile's rules, if there are any.
fn prerequisites(rules: &str) -> Dependencies {
    let rules = rules.replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0");
    let rules = rules.lines().filter(|line| !line.starts_with('#'));
    let words =
        rules.filter_map(|rule| rule.split_once(": ")).flat_map(|(_, right)| right.split(' '));
    let unescaped =
        |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    let files: Vec<PathBuf> = words.filter(|word| !word.is_empty()).map(unescaped).collect();
    (!files.is_empty()).then_some(files)
}

/// Runs a compiler, and gives what it printed.
pub(super) fn compile(command: Command, stop: Stop<'_>) -> Result<String> {
    let limits = Limits::new(Duration::from_mins(2), usize::MAX);
    let outcome = process::run(command, &[], Role::Trusted, limits, stop)?;
    let printed = String::from_utf8_lossy(&outcome.output).into_owned();
    if outcome.ending.code() == Some(0) {
        return Ok(printed);
    }
    let mut errors = outcome.errors()?;
    if errors.trim().is_empty() {
        errors += &printed;
    }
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
