//! Keeping the cache within its bound. A failure here only leaves the work to the next run.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::{LOCK, MANIFEST};
use crate::listing::{all_entries, name};

#[derive(Clone, Copy)]
pub(super) struct Bound {
    bytes: u64,
    entries: usize,
}

pub(super) const BOUND: Bound = Bound { bytes: 256 << 20, entries: 256 };

/// Where no lock can tell, an entry counts as in use for this long.
const LONGEST_USE: Duration = Duration::from_hours(24);

/// Removes what killed runs left, and then the entries that were used longest ago. Those in use stay.
pub(super) fn trim(folder: &Path, bound: Bound) {
    let mut entries = all_entries(folder).unwrap_or_default();
    entries.retain(|entry| is_entry(&name(entry)));
    entries.sort_by_cached_key(|entry| Reverse(last_use(entry)));
    let mut bytes = 0;
    let mut count = 0;
    for entry in entries {
        let size = size_of(&entry);
        let fits = bytes + size <= bound.bytes && count < bound.entries;
        let stays = (fits && entry.join(MANIFEST).exists()) || !remove_if_unused(&entry);
        if stays {
            bytes += size;
            count += 1;
        }
    }
}

fn is_entry(name: &str) -> bool {
    let is_key = |key: &str| key.len() == 16 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.split_once('-').is_some_and(|(key, _)| is_key(key))
}

fn last_use(entry: &Path) -> Option<SystemTime> {
    entry.join(LOCK).metadata().or_else(|_| entry.metadata()).ok()?.modified().ok()
}

fn size_of(path: &Path) -> u64 {
    match path.symlink_metadata() {
        Ok(file) if file.is_dir() => {
            all_entries(path).iter().flatten().map(|entry| size_of(entry)).sum()
        }
        file => file.map_or(0, |file| file.len()),
    }
}

fn remove_if_unused(entry: &Path) -> bool {
    let lock = File::options().read(true).write(true).open(entry.join(LOCK));
    let is_unused = match lock.as_ref().map(File::try_lock) {
        Ok(Ok(())) => true,
        Ok(Err(TryLockError::WouldBlock)) => false,
        _ => last_use(entry).and_then(|time| time.elapsed().ok()) > Some(LONGEST_USE),
    };
    if is_unused {
        _ = fs::remove_file(entry.join(MANIFEST));
    }
    is_unused && fs::remove_dir_all(entry).is_ok()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::{Bound, trim};
    use crate::cache::Cache;
    use crate::notes::Notes;

    fn open(root: &Path) -> Cache {
        Cache::open(Some(root), &Notes::default()).unwrap()
    }

    fn entry_of_10_kb(cache: &Cache, key: u64) -> PathBuf {
        let make = |folder: &Path| {
            fs::write(folder.join("program"), [0; 10_000])?;
            Ok(Some(Vec::new()))
        };
        // Longer than a tick of the file system's clock.
        std::thread::sleep(std::time::Duration::from_millis(20));
        cache.get_or_make(key, &[], make).unwrap()
    }

    #[test]
    fn the_entries_used_longest_ago_go_first_and_none_that_is_in_use() {
        let root = tempfile::tempdir().unwrap();
        let running = open(root.path());
        let mut made = vec![entry_of_10_kb(&running, 0)];
        made.extend((1..5).map(|key| entry_of_10_kb(&open(root.path()), key)));
        assert_eq!(entry_of_10_kb(&open(root.path()), 1), made[1]);
        let folder = root.path().join("programs");
        fs::write(folder.join("not-ours"), vec![0; 50_000]).unwrap();
        let left = || made.iter().map(|entry| entry.exists()).collect::<Vec<_>>();

        trim(&folder, Bound { bytes: 35_000, entries: 100 });
        assert_eq!(left(), [true, true, false, true, true]);
        trim(&folder, Bound { bytes: 35_000, entries: 1 });
        assert_eq!(left(), [true, true, false, false, false]);
        assert!(folder.join("not-ours").exists());
    }
}
