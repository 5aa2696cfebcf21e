//! The files that level files name, which no output may replace.

use std::path::{Path, PathBuf};

use moonring_core::encoding::decode;
use moonring_core::{Budget, file};
use rustc_hash::FxHashSet;

/// The endings of the files that an editor's file draws on, and which may name more.
const NAMING: [&str; 10] = ["tmx", "tmj", "tsx", "tsj", "tx", "tj", "json", "xml", "ldtk", "ldtkl"];

/// These files, and the tilesets, templates and images that they name, directly or not.
///
/// Every format of level puts such a name in double quotes, so any quoted text that is the path of
/// a file counts. To find too many does no harm.
pub fn with_linked_files(files: &[PathBuf], budget: &Budget) -> Vec<PathBuf> {
    let mut all = files.to_vec();
    let mut pending: Vec<PathBuf> = files.iter().filter(|path| path.is_file()).cloned().collect();
    let mut seen = FxHashSet::default();
    while let Some(path) = pending.pop() {
        let Ok(bytes) = file::read(&path, budget) else { continue };
        let Ok(text) = decode(&bytes) else { continue };
        let folder = path.parent().unwrap_or(Path::new(""));
        for name in text.split('"').filter(|name| looks_like_a_file(name)) {
            let name = name.replace("\\/", "/").replace('\\', "/").replace("&amp;", "&");
            let Ok(linked) = folder.join(name).canonicalize() else { continue };
            if linked.is_file() && seen.insert(linked.clone()) {
                let ending = linked.extension().unwrap_or_default().to_ascii_lowercase();
                pending.extend(NAMING.iter().any(|known| ending == *known).then(|| linked.clone()));
                all.push(linked);
            }
        }
    }
    all
}

fn looks_like_a_file(text: &str) -> bool {
    let is_ending = |ending: &str| !ending.is_empty() && ending.chars().all(char::is_alphabetic);
    text.rsplit_once('.').is_some_and(|(_, ending)| is_ending(ending))
}
