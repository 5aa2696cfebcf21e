//! What earlier runs made, kept in a folder of the user's own.
//!
//! An entry is a folder, named by its key and a random tail:
//!
//! | file | role |
//! | --- | --- |
//! | `lock` | every run that makes or uses the entry holds a shared lock on it; its time is the last use |
//! | `made/` | what was made |
//! | `manifest` | a digest of `made/` and of the files that it was made from, then their paths; written last |
//!
//! An entry never changes once it has a manifest, and is removed only under an exclusive lock. So no
//! run waits for another, and what a killed run leaves is an unlocked entry with no manifest.

mod digest;
mod folder;
mod trim;

use std::fs::{self, File, TryLockError};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use digest::digest;
pub(super) use digest::{Stamp, key_of};
pub(super) use folder::usual_folder;
use moonring_core::error::{Error, Result};
use tempfile::TempDir;

use crate::listing::{all_entries, all_files_below, name};
use crate::notes::Notes;
use crate::pool::Pool;
use crate::process;

const LOCK: &str = "lock";
const MADE: &str = "made";
const MANIFEST: &str = "manifest";

/// The files that a thing was made from. If they are not known, it serves this run alone.
pub(super) type Dependencies = Option<Vec<PathBuf>>;

pub(super) struct Cache {
    folder: PathBuf,
    in_use: Pool<Held>,
    has_grown: AtomicBool,
    /// Stands in for a folder that cannot be used.
    _temporary: Option<TempDir>,
}

/// An entry that this run uses.
struct Held {
    /// An entry that is not kept goes with this.
    _draft: Option<TempDir>,
    _lock: File,
}

impl Cache {
    /// The cache in `folder`. If that cannot be made the user's alone, nothing outlasts the run.
    pub(super) fn open(folder: Option<&Path>, notes: &Notes) -> Result<Self> {
        let homeless = || Error::invalid("neither XDG_CACHE_HOME nor HOME is set");
        let mut temporary = None;
        let folder = match folder.ok_or_else(homeless).and_then(folder::make_private) {
            Ok(folder) => folder,
            Err(error) => {
                notes.add(format!("what was compiled is not kept: {error}"));
                path::absolute(temporary.insert(process::temporary_folder()?))?
            }
        };
        Ok(Self { folder, in_use: Pool::new(), has_grown: false.into(), _temporary: temporary })
    }

    /// The folder that `make` filled for this key, now or earlier. It lasts as long as this value.
    ///
    /// A header that has appeared in one of the `searched` folders, under a name that a dependency
    /// includes, counts as a change.
    pub(super) fn get_or_make(
        &self,
        key: u64,
        searched: &[PathBuf],
        make: impl FnOnce(&Path) -> Result<Dependencies>,
    ) -> Result<PathBuf> {
        let prefix = format!("{key:016x}-");
        for entry in all_entries(&self.folder)? {
            if name(&entry).starts_with(&prefix)
                && let Some(lock) = hold_if_current(&entry, searched)
            {
                self.in_use.put(Held { _draft: None, _lock: lock });
                return Ok(entry.join(MADE));
            }
        }
        if !self.has_grown.swap(true, Relaxed) {
            trim::trim(&self.folder, trim::BOUND);
        }
        let in_cache = |error| Error::from(error).in_file(self.folder.display());
        let draft = tempfile::Builder::new().prefix(&prefix).tempdir_in(&self.folder);
        let draft = draft.map_err(in_cache)?;
        let lock = begin(draft.path()).map_err(in_cache)?;
        let start = lock.metadata()?.modified()?;
        let product = draft.path().join(MADE);
        let dependencies = make(&product)?;
        let kept = dependencies.and_then(|files| finish(draft.path(), &files, searched, start));
        let mut draft = Some(draft);
        if kept.is_some() {
            _ = draft.take().map(TempDir::keep);
        }
        self.in_use.put(Held { _draft: draft, _lock: lock });
        Ok(product)
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        while self.in_use.take().is_some() {}
        if *self.has_grown.get_mut() {
            trim::trim(&self.folder, trim::BOUND);
        }
    }
}

/// The lock gets its name only once it is held, so nobody finds it free.
fn begin(entry: &Path) -> std::io::Result<File> {
    fs::create_dir(entry.join(MADE))?;
    let unnamed = entry.join("new-lock");
    let lock = File::create_new(&unnamed)?;
    // Some network drives have no locks.
    _ = lock.try_lock_shared();
    fs::rename(unnamed, entry.join(LOCK))?;
    Ok(lock)
}

/// Writes the manifest, unless a dependency was edited after `start`: the compiler may have read
/// either text.
fn finish(entry: &Path, files: &[PathBuf], searched: &[PathBuf], start: SystemTime) -> Option<()> {
    let mut paths = all_files_below(&entry.join(MADE)).ok()?;
    for file in files {
        paths.push(path::absolute(file).ok()?);
    }
    paths.sort();
    paths.dedup();
    let mut manifest = format!("{:016x}\n", digest(&paths, searched)?);
    for path in &paths {
        manifest.extend([path.to_str().filter(|path| !path.contains('\n'))?, "\n"]);
    }
    for file in files {
        let edited = file.metadata().ok()?.modified().ok()?;
        if start < edited && edited <= SystemTime::now() {
            return None;
        }
    }
    fs::write(entry.join(MANIFEST), manifest).ok()
}

/// The entry's lock, if the entry is whole and nothing that it was made from has changed.
fn hold_if_current(entry: &Path, searched: &[PathBuf]) -> Option<File> {
    if !folder::is_ours(entry) {
        return None;
    }
    let lock = File::options().read(true).write(true).open(entry.join(LOCK)).ok()?;
    if matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)) {
        return None;
    }
    let manifest = fs::read_to_string(entry.join(MANIFEST)).ok()?;
    let mut lines = manifest.split_terminator('\n');
    let recorded = u64::from_str_radix(lines.next()?, 16).ok()?;
    let paths: Vec<_> = lines.map(PathBuf::from).collect();
    // In a cache that was copied, the manifest would vouch for the original's files.
    let is_its_own = paths.iter().any(|path| path.starts_with(entry));
    if !is_its_own || digest(&paths, searched)? != recorded {
        return None;
    }
    _ = lock.set_modified(SystemTime::now());
    Some(lock)
}
