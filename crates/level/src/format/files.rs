//! Finding and reading files: those that a map names, and those that lie near it.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use moonring_core::encoding::{BINARY, body, decode};
use moonring_core::text::{printable, quoted};
use moonring_core::{Budget, Error, Result, file};

/// A browser has none, and its engine is then spared the tables of every encoding.
const HAS_DISK: bool = !cfg!(target_os = "unknown");

/// Where files are.
#[derive(Clone, Debug, Default)]
pub(super) enum Files {
    #[default]
    Disk,
    /// Texts under relative paths, as a browser is given them.
    Given(Arc<BTreeMap<PathBuf, String>>),
}

impl Files {
    /// What `parse` makes of the text of a file. Errors name the file.
    pub(super) fn read<T>(
        &self,
        path: &Path,
        budget: &Budget,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let bytes;
        let decoded = match self {
            Self::Disk if HAS_DISK => {
                bytes = file::read(path, budget)?;
                decode(&bytes)
            }
            Self::Given(texts) if let Some(text) = texts.get(&self.identity(path)) => {
                let binary = text.find('\0').map(|at| Error::invalid(BINARY).at_offset(text, at));
                binary.map_or(Ok(text.into()), Err)
            }
            _ => Err(Error::invalid("there is no such file")),
        };
        let parsed = decoded.and_then(|text| parse(body(&text)));
        parsed.map_err(|error| error.in_file(path.display()))
    }

    /// The same path for all the ways to a file.
    pub(super) fn identity(&self, path: &Path) -> PathBuf {
        if matches!(self, Self::Disk) {
            return path.canonicalize().unwrap_or_else(|_| path.to_owned());
        }
        let mut plain = PathBuf::new();
        for part in path.components() {
            match part {
                Component::Normal(name) => plain.push(name),
                Component::ParentDir => _ = plain.pop(),
                _ => {}
            }
        }
        plain
    }

    /// The names in a folder, in order.
    pub(super) fn names_in(&self, folder: &Path) -> Vec<String> {
        let mut names: Vec<String> = if let Self::Given(texts) = self {
            let folder = self.identity(folder);
            let within =
                texts.keys().filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
            within.map(|name| name.to_string_lossy().into_owned()).collect()
        } else {
            let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
            entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
        };
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The files with an ending in the nearest folder that has any, from that of `file` upwards,
    /// and no further than the root of a repository.
    pub(super) fn nearest(&self, file: &Path, ending: &str) -> Vec<PathBuf> {
        for folder in self.identity(file).ancestors().skip(1).filter(|_| self.exists(file)) {
            let mut names = self.names_in(folder);
            let is_root = names.iter().any(|name| name == ".git");
            names.retain(|name| name.to_lowercase().ends_with(ending));
            if is_root || !names.is_empty() {
                return names.iter().map(|name| folder.join(name)).collect();
            }
        }
        Vec::new()
    }

    fn exists(&self, path: &Path) -> bool {
        match self {
            Self::Disk => path.exists(),
            Self::Given(texts) => texts.contains_key(&self.identity(path)),
        }
    }

    /// The file that a map or a project names, even if it was saved on a system that writes `\`
    /// and ignores letter case. Given files may have lost their folders, so there its name will
    /// do, if only one has it.
    pub(super) fn locate(&self, folder: &Path, name: &str, noun: &str) -> Result<PathBuf> {
        let written = PathBuf::from(name.trim().replace('\\', "/"));
        let mut path = folder.to_owned();
        for part in &written {
            let alike =
                || self.names_in(&path).into_iter().find(|name| part.eq_ignore_ascii_case(name));
            let found = if self.exists(&path.join(part)) { None } else { alike() };
            path.push(found.as_ref().map_or(part, AsRef::as_ref));
        }
        match self {
            Self::Disk if path.is_file() => return Ok(path),
            Self::Disk => {}
            Self::Given(_) if self.exists(&path) => return Ok(self.identity(&path)),
            Self::Given(texts) => {
                let last = |path: &Path| path.file_name().map(std::ffi::OsStr::to_ascii_lowercase);
                let mut alike = texts.keys().filter(|other| last(other) == last(&path));
                if let (Some(only), None) = (alike.next(), alike.next()) {
                    return Ok(only.clone());
                }
            }
        }
        let name = quoted(name);
        let path = path.to_string_lossy();
        let cause = format!("the {noun} {name} is missing: there is no file {}", printable(&path));
        Err(Error::invalid(cause))
    }
}
