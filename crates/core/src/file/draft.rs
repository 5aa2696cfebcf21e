//! Writing a file whole or not at all.
//!
//! A file is drafted with no name, so that a signal or a crash leaves nothing behind. Only once it
//! is complete does it get a hidden name beside its target, and at once the target's.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::exhaustion;
use crate::error::{Error, ErrorKind, Result};

/// Writes a file, which takes the place of `path` only once it is complete. A link is followed, even
/// to nothing. A device, a pipe or an open descriptor such as `/dev/stdout` is written to directly.
/// A read-only file is refused. Errors name the file.
pub(super) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut contents = Some(contents);
    let mut fill = |file: &File| {
        let mut writer = BufWriter::with_capacity(1 << 16, file);
        contents.take().map_or(Ok(()), |contents| contents(&mut writer))?;
        writer.flush()
    };
    write_with(path, &mut fill).map_err(|error| refusal(error).in_file(path.display()))
}

fn refusal(error: io::Error) -> Error {
    if let Some(reason) = exhaustion(&error) {
        return Error::new(ErrorKind::Exhausted(reason), format!("{reason} before it was written"));
    }
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => Error::from(error).to_string(),
    };
    Error::new(ErrorKind::Io, format!("cannot be written: {cause}"))
}

fn write_with(path: &Path, fill: &mut dyn FnMut(&File) -> io::Result<()>) -> io::Result<()> {
    let target = follow(path)?;
    let folder = target.parent().unwrap_or(&target);
    let existing = fs::metadata(&target).ok();
    if lists_descriptors(folder) || existing.as_ref().is_some_and(|file| !file.is_file()) {
        return fill(&open_stream(&target, folder)?);
    }
    let permissions = existing.map(|file| file.permissions());
    if let Some(permissions) = &permissions {
        if permissions.readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        // Renaming asks only the folder, so this asks the file.
        File::options().write(true).open(&target)?;
    }
    let mut draft = nameless_file(folder).map_err(|error| io::Error::from(error.kind()))?;
    fill(&draft)?;
    let restrict = |file: &File| permissions.clone().map_or(Ok(()), |p| file.set_permissions(p));
    restrict(&draft)?;
    let mut hidden = tempfile::Builder::new();
    let hidden = hidden.prefix(".moonring");
    let named = if let Ok(linked) = hidden.make_in(folder, |name| link(&draft, name)) {
        linked.into_temp_path()
    } else {
        let mut copy = hidden.make_in(folder, |name| File::create_new(name))?;
        restrict(copy.as_file())?;
        draft.rewind()?;
        io::copy(&mut draft, copy.as_file_mut())?;
        copy.into_temp_path()
    };
    named.persist(&target).map_err(|failure| failure.error)
}

/// The place that a path leads to, which need not exist. A descriptor is not followed to its file.
pub(super) fn follow(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let is_file_name = !path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), true) = (path.parent(), path.file_name(), is_file_name)
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
        match fs::read_link(&path) {
            Ok(next) if !lists_descriptors(&folder) => path = folder.join(next),
            _ => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub(super) fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Opens what is not a file of its own, and keeps what it holds.
fn open_stream(target: &Path, folder: &Path) -> io::Result<File> {
    // Opened anew, these would get a position of their own, and what we print would overwrite it.
    #[cfg(unix)]
    if fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder) {
        use std::os::fd::AsFd;
        if target.ends_with("1") {
            return io::stdout().as_fd().try_clone_to_owned().map(File::from);
        } else if target.ends_with("2") {
            return io::stderr().as_fd().try_clone_to_owned().map(File::from);
        }
    }
    File::options().write(true).append(lists_descriptors(folder)).open(target)
}

fn nameless_file(folder: &Path) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{Mode, OFlags, open};
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        if let Ok(file) = open(folder, flags, Mode::from_raw_mode(0o666)) {
            return Ok(file.into());
        }
    }
    tempfile::tempfile_in(folder)
}

#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let source = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

/// Only Linux can name a nameless file. Elsewhere it is copied.
#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
