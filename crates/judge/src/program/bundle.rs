//! A program of a Kattis package: files that are copied to one folder, with the package's constants
//! filled in, and built there.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use moonring_core::error::{Error, Result};
use moonring_core::text::lines;

use super::compiler::compile;
use super::{Language, explicit};
use crate::cache::{Cache, Stamp, key_of};
use crate::listing::{entries, files_below, within};
use crate::process::{Stop, is_executable, locate};

/// The scripts that a program may have in place of a known language.
pub(super) const BUILD: &str = "build";
pub(super) const RUN: &str = "run";

/// What `{{name}}` stands for, by name.
pub(crate) type Constants = BTreeMap<String, String>;

pub(crate) fn substitute<'a>(text: &'a str, constants: &Constants) -> Cow<'a, str> {
    let mut text = Cow::from(text);
    for (name, value) in constants {
        let tag = format!("{{{{{name}}}}}");
        if text.contains(&tag) {
            text = text.replace(&tag, value).into();
        }
    }
    text
}

pub(super) struct Bundle {
    /// Where each file comes from, by its path within the bundle.
    pub(super) files: BTreeMap<PathBuf, PathBuf>,
    constants: Constants,
}

/// A file as it is to be written.
#[derive(Hash)]
struct Prepared<'a> {
    name: &'a Path,
    bytes: Vec<u8>,
    is_executable: bool,
}

impl Bundle {
    /// The bundle of a folder, or of a single file with the headers beside it.
    pub(super) fn new(path: &Path, constants: &Constants) -> Result<Self> {
        let mut bundle = Self { files: BTreeMap::new(), constants: constants.clone() };
        if path.metadata()?.is_dir() {
            bundle.add_folder(path)?;
        } else {
            let is_header =
                |file: &PathBuf| file.extension().is_some_and(|end| end == "h" || end == "hpp");
            let mut files = Vec::new();
            if matches!(Language::of(path), Some(Language::C | Language::Cpp)) {
                files = entries(explicit(path).parent().unwrap_or(path))?;
                files.retain(is_header);
            }
            for file in files.into_iter().chain([path.to_owned()]) {
                bundle.files.insert(file.file_name().unwrap_or_default().into(), file);
            }
        }
        Ok(bundle)
    }

    /// Its files replace those of the same names.
    pub(super) fn add_folder(&mut self, folder: &Path) -> Result<()> {
        for path in files_below(folder)? {
            self.files.insert(within(folder, &path).to_owned(), path);
        }
        Ok(())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.files.contains_key(Path::new(name))
    }

    /// The folder with the bundle's files, in which its `build` script has run.
    pub(super) fn assemble(&self, cache: &Cache, stop: Stop<'_>) -> Result<PathBuf> {
        let files = self.files.iter().map(|(name, path)| self.prepare(name, path));
        let files = files.collect::<Result<Vec<_>>>()?;
        let compilers = ["cc", "c++", "gcc", "g++"]
            .map(|compiler| self.has(BUILD).then(|| Stamp::of(&locate(compiler.as_ref()).ok()?)));
        cache.get_or_make(key_of(&(&files, compilers)), &[], |folder| {
            for file in &files {
                let path = folder.join(file.name);
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(&path, &file.bytes)?;
                if file.is_executable {
                    make_executable(&path)?;
                }
            }
            if self.has(BUILD) {
                let mut shell = Command::new("sh");
                shell.args(["-c", "./build"]).current_dir(folder);
                compile(shell, stop)?;
                if !folder.join(RUN).is_file() {
                    return Err(Error::invalid("its `build` script left no `run`"));
                }
                make_executable(&folder.join(RUN))?;
            }
            Ok(Some(Vec::new()))
        })
    }

    /// An archive or a Windows checkout may have lost a script's mode, or changed its line ends.
    fn prepare<'a>(&self, name: &'a Path, path: &Path) -> Result<Prepared<'a>> {
        let mut bytes = fs::read(path).map_err(|e| Error::from(e).in_file(path.display()))?;
        let is_script = bytes.starts_with(b"#!") || name == BUILD || name == RUN;
        if let Ok(text) = str::from_utf8(&bytes) {
            let mut text = substitute(text, &self.constants).into_owned();
            if is_script {
                text = lines(&text).flat_map(|line| [line, "\n"]).collect();
            }
            bytes = text.into();
        }
        Ok(Prepared { name, bytes, is_executable: is_script || is_executable(path) })
    }
}

#[cfg(unix)]
fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(not(unix))]
fn make_executable(path: &Path) -> std::io::Result<()> {
    path.metadata().map(drop)
}
