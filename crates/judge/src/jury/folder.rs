//! A problem's folder, in which each file's name tells its role.

use std::path::{Path, PathBuf};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file;

use super::files::{answer_of, entries, files_below, has_extension, is_input, name};
use super::materials::{Fixed, Jury, Origin};
use super::metadata::Metadata;
use crate::program::{Language, Source};

impl Jury {
    /// The problem in a folder of the testcase.ac archive, or in a plain one of `.in` and `.out`
    /// files.
    ///
    /// | file | role |
    /// | --- | --- |
    /// | `correct_*` | the reference: the first by name in a language that can be compiled |
    /// | `generator_*`, `singlegen_*` | generators that take a seed, and that take none |
    /// | `validator.*`, `checker.*` | as in testlib |
    /// | `*.in`, `*.in.txt`, `testcase_*` | inputs, in subfolders too; an answer has `.out` or `.ans` for `.in` |
    /// | `metadata.yaml` | `timeLimitMs`, `memoryLimitMb`, `isSpecialJudge`, `outputOnly` and `codes` |
    ///
    /// # Errors
    /// If the folder cannot be listed, has none of these, or its `metadata.yaml` is malformed.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self> {
        read(folder.as_ref())
    }
}

fn read(folder: &Path) -> Result<Jury> {
    let mut paths = entries(folder)?;
    paths.retain(|path| !path.is_dir());
    if let Some(package) = paths.iter().find(|path| name(path) == "problem.yaml") {
        return Err(Error::invalid("Kattis packages are not read").in_file(package.display()));
    }
    let metadata = match paths.iter().find(|path| name(path) == "metadata.yaml") {
        Some(path) => {
            file::read_named(path, &Budget::new().with_memory_limit(1 << 20), Metadata::parse)?
        }
        None => Metadata::default(),
    };
    let source = |path: &PathBuf| Source::file(path, metadata.dialect(&name(path)));
    let is_source = |path: &PathBuf| Language::of(path).is_some();
    // An executable that lies beside its source is that source again.
    let is_built = |path: &PathBuf| {
        !is_source(path) && paths.iter().any(|p| is_source(p) && p.file_stem() == path.file_stem())
    };
    let programs = |role: &'static str| {
        paths.iter().filter(move |path| has_role(path, role) && !is_data(path) && !is_built(path))
    };
    let first = |role| programs(role).min_by_key(|path| !is_source(path)).map(source);
    let only = |role: &'static str| {
        let is_exact = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == role);
        programs(role).filter(is_exact).min_by_key(|path| !is_source(path)).map(source)
    };
    let single = |path: &PathBuf| {
        let answer = Some(path.with_added_extension("out")).filter(|answer| answer.is_file());
        Fixed { name: name(path), origin: Origin::Program(source(path)), answer }
    };
    let reference = first("correct");
    let mut jury = Jury {
        generators: programs("generator").map(source).collect(),
        fixed: tests(folder)?.into_iter().chain(programs("singlegen").map(single)).collect(),
        checker: only("checker"),
        validator: only("validator"),
        trims_inputs: reference.is_some(),
        reference,
        tolerance: None,
        time_limit: metadata.time_limit,
        memory_limit: metadata.memory_limit,
        is_special: metadata.is_special,
    };
    if metadata.is_output_only {
        let name = "the empty input".to_owned();
        jury.fixed = vec![Fixed { name, origin: Origin::Nothing, answer: None }];
        jury.generators.clear();
        jury.validator = None;
    }
    if jury.reference.is_none() && jury.fixed.is_empty() && jury.generators.is_empty() {
        let cause = "no problem is here; expected `.in` files, or `correct_*` and `generator_*`";
        return Err(Error::invalid(cause).in_file(folder.display()));
    }
    Ok(jury)
}

/// The inputs below a folder, from small to large. A subfolder with a jury of its own is another
/// problem.
fn tests(folder: &Path) -> Result<Vec<Fixed>> {
    let mut paths = files_below(folder)?;
    let marks_a_problem = |path: &&PathBuf| {
        has_role(path, "correct") && !is_data(path)
            || name(path) == "metadata.yaml"
            || name(path) == "problem.yaml"
    };
    let problems = paths.iter().filter(marks_a_problem).filter_map(|path| path.parent());
    let others: Vec<_> = problems.filter(|other| *other != folder).map(Path::to_owned).collect();
    paths.retain(|path| is_input(path) && !others.iter().any(|other| path.starts_with(other)));
    Ok(Fixed::files(folder, paths, answer_of))
}

/// Whether its name is `role` or starts with `role_`, whatever its extension.
fn has_role(path: &Path, role: &str) -> bool {
    name(path)
        .strip_prefix(role)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '.']))
}

fn is_data(path: &Path) -> bool {
    has_extension(path, &["in", "out", "ans", "md", "h", "hpp", "txt"])
}
