//! The folder of counterexamples.

use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

use crate::case::{Case, make_folder};
use crate::problem::Problem;
use crate::referee::{Input, Referee};

/// What the file of an input that may be invalid is called, so that later runs know.
const UNVALIDATED: &str = "unvalidated";

/// The inputs in the folder's `.in` files, smallest first, but for those saved for other problems.
pub(super) fn load(folder: &Path, referee: &dyn Referee) -> Result<Vec<Input>> {
    make_folder(folder)?;
    let entries = fs::read_dir(folder).map_err(|e| Error::from(e).in_file(folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| is_input_of(referee.id(), path));
    paths.sort();
    let read = |path: &PathBuf| {
        let doubt = owner(path).is_some_and(|owner| owner == UNVALIDATED);
        Ok(Input { is_edited: doubt, is_unvalidated: doubt, ..referee.read(path)? })
    };
    let mut inputs = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    inputs.sort_by_key(|input| input.weight.0);
    Ok(inputs)
}

/// What a file's name has before its first hyphen.
fn owner(path: &Path) -> Option<&str> {
    Some(path.file_name()?.to_str()?.split_once('-')?.0)
}

fn is_input_of(id: &str, path: &Path) -> bool {
    let problem = owner(path).and_then(|id| id.parse::<Problem>().ok());
    path.extension().is_some_and(|extension| extension == "in")
        && !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
        && problem.is_none_or(|problem| problem.id() == id)
        && path.is_file()
}

/// Saves an input and its answer under a name that follows from the input, so each is kept once.
pub(super) fn keep(folder: &Path, id: &str, input: &Input, answer: &str) -> Result<PathBuf> {
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = input.text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
    let name = format!("{}-{hash:016x}", if input.is_unvalidated { UNVALIDATED } else { id });
    Case::new(name, input.text.clone(), answer.to_owned()).write(folder, &Budget::new())
}
