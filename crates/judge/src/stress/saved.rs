//! The folder of counterexamples.

use std::path::{Path, PathBuf};

use moonring_core::error::Result;

use moonring_core::file::FileKind;

use crate::case::{Case, CaseFiles};
use crate::jury::UNVALIDATED;
use crate::listing::files_below;
use crate::problem::Problem;
use crate::referee::{Input, Referee};

/// A case of any problem may hold anything. Its name follows from its input, so what it replaces is
/// that case again.
const SAVED_CASE: FileKind =
    FileKind { name: "a saved case", endings: &["in", "out"], begins_like: |_| true };

/// The inputs in the `.in` files below a folder, smallest first, but for those of other problems.
pub(super) fn load(folder: &Path, referee: &dyn Referee) -> Result<Vec<Input>> {
    let mut paths = files_below(folder)?;
    paths.retain(|path| is_input_of(referee.id(), path));

    let read = |path: &PathBuf| {
        let doubt = owner(path).is_some_and(|owner| owner == UNVALIDATED);
        Ok(Input { is_edited: doubt, is_unvalidated: doubt, ..referee.read(path)? })
    };
    let mut inputs = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
    inputs.sort_by_key(|input| input.weight.size);
    Ok(inputs)
}

/// What a file's name has before its first hyphen.
fn owner(path: &Path) -> Option<&str> {
    Some(path.file_name()?.to_str()?.split_once('-')?.0)
}

fn is_input_of(id: &str, path: &Path) -> bool {
    let problem = owner(path).and_then(|id| id.parse::<Problem>().ok());
    path.extension().is_some_and(|extension| extension == "in")
        && problem.is_none_or(|problem| problem.id() == id)
        && path.is_file()
}

/// Saves an input and its answer under a name that follows from the input, so each is kept once.
/// The name also says whose settings a package's case has.
pub(super) fn keep(folder: &Path, id: &str, input: &Input, answer: &str) -> Result<PathBuf> {
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = input.text.bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
    let mut name = format!("{}-{hash:016x}", if input.is_unvalidated { UNVALIDATED } else { id });
    if !input.settings.label.is_empty() {
        name.extend(["@", &input.settings.label]);
    }
    let files = CaseFiles::claim(folder, &name, &SAVED_CASE)?;
    files.write(&Case { input: input.text.clone(), answer: answer.to_owned() })?;
    Ok(files.input.path().to_owned())
}
