//! A problem's folder, in which each file's name tells its role.

use std::path::{Path, PathBuf};

use moonring_core::error::{Error, Result};

use super::files::{answer_of, has_extension, is_input};
use super::materials::{Fixed, Jury, Origin, sort_by_size};
use super::metadata::{METADATA, Metadata};
use super::package::{self, PROBLEM_YAML};
use crate::listing::{entries, files_below, name, within};
use crate::program::{Language, Source, name_of};

impl Jury {
    /// The problem in a folder. One with a `problem.yaml` is a Kattis problem package. Any other is
    /// read as one of the testcase.ac archive, which covers a plain folder of `.in` and `.out` files:
    ///
    /// | file | role |
    /// | --- | --- |
    /// | `correct_*` | the reference: the first by name that this machine can run |
    /// | `generator_*`, `singlegen_*` | generators that take a seed, and that take none |
    /// | `validator.*`, `checker.*`, `interactor.*` | as in testlib |
    /// | `*.in`, `*.in.txt`, `testcase_*` | inputs, in subfolders too; an answer has `.out` or `.ans` for `.in` |
    /// | `metadata.yaml` | `timeLimitMs`, `memoryLimitMb`, `isSpecialJudge`, `outputOnly` and `codes` |
    ///
    /// # Errors
    /// If the folder cannot be listed, has none of these, or is a broken package. The error names the
    /// file.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        if package::is_package(folder) { package::read(folder) } else { read(folder) }
    }
}

fn read(folder: &Path) -> Result<Jury> {
    let mut paths = entries(folder)?;
    paths.retain(|path| !path.is_dir());
    let metadata = Metadata::of(folder)?;
    let source = |path: &PathBuf| metadata.source(path);
    let is_source = |path: &PathBuf| Language::of(path).is_some();
    // An executable that lies beside its source is that source again.
    let is_built = |path: &PathBuf| {
        !is_source(path) && paths.iter().any(|p| is_source(p) && p.file_stem() == path.file_stem())
    };
    let programs = |role: &'static str| {
        paths.iter().filter(move |path| has_role(path, role) && !is_data(path) && !is_built(path))
    };
    let only = |role: &'static str| {
        let is_exact = |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == role);
        programs(role).filter(is_exact).min_by_key(|path| !is_source(path)).map(source)
    };
    let single = |path: &PathBuf| {
        let answer = Some(path.with_added_extension("out")).filter(|answer| answer.is_file());
        Fixed::new(name(path), Origin::Program(source(path)), answer)
    };
    let reference = programs("correct").map(source).min_by_key(unfitness);
    let is_under_boj =
        folder.canonicalize()?.parent().is_some_and(|parent| parent.ends_with("boj"));
    let mut jury = Jury {
        checkers: only("checker").into_iter().collect(),
        interactor: only("interactor"),
        trims_inputs: reference.is_some(),
        reference,
        time_limit: metadata.time_limit,
        memory_limit: metadata.memory_limit,
        is_baekjoon: is_under_boj || metadata.links_to_baekjoon,
        is_special: metadata.is_special,
        ..Jury::default()
    };
    if metadata.is_output_only {
        jury.fixed = vec![Fixed::new("the empty input".to_owned(), Origin::Nothing, None)];
        return Ok(jury);
    }
    jury.validators.extend(only("validator"));
    jury.generators.extend(programs("generator").map(source));
    jury.fixed = tests(folder)?.into_iter().chain(programs("singlegen").map(single)).collect();
    let is_empty = jury.reference.is_none() && jury.interactor.is_none();
    if is_empty && jury.fixed.is_empty() && jury.generators.is_empty() {
        let cause = "no problem is here; expected `.in` files, `correct_*` and `generator_*`, or \
            `problem.yaml`";
        return Err(Error::invalid(cause).in_file(folder.display()));
    }
    Ok(jury)
}

/// Of several references, the one with the least is taken.
fn unfitness(reference: &Source) -> u8 {
    let path = reference.path();
    match reference.check() {
        Ok(()) if reference.lacks_pypy() => 2,
        Ok(()) => u8::from(Language::of(path).is_none()),
        Err(_) => 3,
    }
}

/// The inputs below a folder, from small to large. A subfolder with a jury of its own is another
/// problem.
fn tests(folder: &Path) -> Result<Vec<Fixed>> {
    let mut paths = files_below(folder)?;
    let marks_a_problem = |path: &&PathBuf| {
        has_role(path, "correct") && !is_data(path)
            || name(path) == METADATA
            || name(path) == PROBLEM_YAML
    };
    let problems = paths.iter().filter(marks_a_problem).filter_map(|path| path.parent());
    let others: Vec<_> = problems.filter(|other| *other != folder).map(Path::to_owned).collect();
    paths.retain(|path| is_input(path) && !others.iter().any(|other| path.starts_with(other)));
    let case = |input: PathBuf| {
        let name = name_of(within(folder, &input));
        let answer = answer_of(&input);
        Fixed::new(name, Origin::File(input), answer)
    };
    let mut cases: Vec<_> = paths.into_iter().map(case).collect();
    sort_by_size(&mut cases);
    Ok(cases)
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
