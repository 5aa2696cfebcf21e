//! What a Kattis package says about one case, or about a group of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::comparison::Comparison;

/// An input that comes of editing another has the same.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    /// Names the innermost group or case that has settings of its own, as in `secret+large`.
    pub(super) label: String,
    /// The solution's.
    pub(super) arguments: Vec<String>,
    /// A folder whose files are put in the solution's working folder.
    pub(super) files: Option<PathBuf>,
    pub(super) input_validator_arguments: Arguments,
    pub(super) output_validator_arguments: Arguments,
    /// Where there is no checker.
    pub(super) comparison: Comparison,
}

/// Arguments for the validators of one kind.
#[derive(Clone, Debug, Default)]
pub(super) struct Arguments {
    pub(super) for_all: Vec<String>,
    pub(super) by_name: BTreeMap<String, Vec<String>>,
}

impl Arguments {
    /// Those of the validator at this path. It may be named with its extension or without.
    pub(super) fn of(&self, validator: &str) -> impl Iterator<Item = &String> {
        let path = Path::new(validator);
        let mut names = [path.file_stem(), path.file_name()].into_iter().flatten();
        let own = names.find_map(|name| self.by_name.get(name.to_str()?));
        self.for_all.iter().chain(own.into_iter().flatten())
    }
}
