//! Where the cache is, and that nobody else can read it or put a program there.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use moonring_core::error::{Error, Result};

/// `moonring` in the user's cache folder.
pub(crate) fn usual_folder() -> Option<PathBuf> {
    let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let of_the_system = || {
        if cfg!(windows) {
            return named("LOCALAPPDATA");
        }
        let caches = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
        Some(env::home_dir().filter(|home| home.is_absolute())?.join(caches))
    };
    Some(named("XDG_CACHE_HOME").or_else(of_the_system)?.join("moonring"))
}

/// The folder of the entries, within `root`. Both are made if need be.
pub(super) fn make_private(root: &Path) -> Result<PathBuf> {
    let entries = path::absolute(root)?.join("programs");
    for folder in [root, &entries] {
        make(folder).map_err(|error| error.in_file(folder.display()))?;
    }
    Ok(entries)
}

#[cfg(unix)]
fn make(folder: &Path) -> Result<()> {
    use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    if !is_ours(folder) {
        return Err(Error::invalid("this folder is another user's"));
    }
    if folder.metadata()?.permissions().mode() & 0o077 != 0 {
        fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    }
    Ok(rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).map_err(std::io::Error::from)?)
}

#[cfg(not(unix))]
fn make(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(Error::from)
}

/// Whether the user owns it; and if it is a link, the link too.
#[cfg(unix)]
pub(super) fn is_ours(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let user = rustix::process::geteuid().as_raw();
    [path.symlink_metadata(), path.metadata()]
        .iter()
        .all(|file| file.as_ref().is_ok_and(|file| file.uid() == user))
}

#[cfg(not(unix))]
pub(super) fn is_ours(_: &Path) -> bool {
    true
}
