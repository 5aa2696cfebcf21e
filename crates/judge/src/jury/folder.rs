//! A problem's folder, in which each file's name tells its role.

use std::fs;
use std::path::{Path, PathBuf};

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::file;

use super::materials::Jury;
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
    /// | `*.in`, `*.in.txt`, `testcase_*` | inputs; an answer has `.out` or `.ans` for `.in` |
    /// | `metadata.yaml` | `timeLimitMs`, `memoryLimitMb`, `isSpecialJudge` and `codes` |
    ///
    /// # Errors
    /// If the folder cannot be listed, has none of these, or its `metadata.yaml` is malformed.
    pub fn from_folder(folder: impl AsRef<Path>) -> Result<Self> {
        read(folder.as_ref())
    }
}

fn read(folder: &Path) -> Result<Jury> {
    let entries = fs::read_dir(folder).map_err(|e| Error::from(e).in_file(folder.display()))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !path.is_dir() && !is_leftover(&name(path)));
    paths.sort();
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
    let with_answer = |path: &PathBuf| {
        let answer = path.with_added_extension("out");
        (source(path), answer.is_file().then_some(answer))
    };
    let inputs = paths.iter().filter(|path| is_input(path));
    let reference = first("correct");
    let jury = Jury {
        generators: programs("generator").map(source).collect(),
        single_generators: programs("singlegen").map(with_answer).collect(),
        files: inputs.map(|path| (path.clone(), answer_of(path))).collect(),
        checker: only("checker"),
        validator: only("validator"),
        trims_inputs: reference.is_some(),
        reference,
        tolerance: None,
        time_limit: metadata.time_limit,
        memory_limit: metadata.memory_limit,
        is_special: metadata.is_special,
    };
    let makers = jury.generators.len() + jury.single_generators.len();
    if jury.reference.is_none() && jury.files.is_empty() && makers == 0 {
        let cause = "no problem is here; expected `.in` files, or `correct_*` and `generator_*`";
        return Err(Error::invalid(cause).in_file(folder.display()));
    }
    Ok(jury)
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether an editor or a compiler left it.
fn is_leftover(name: &str) -> bool {
    let endings = ["~", ".bak", ".orig", ".o", ".class", ".pyc"];
    name.starts_with('.') || endings.iter().any(|ending| name.ends_with(ending))
}

/// Whether its name is `role` or starts with `role_`, whatever its extension.
fn has_role(path: &Path, role: &str) -> bool {
    name(path)
        .strip_prefix(role)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['_', '.']))
}

/// Whether its name ends with one of these extensions, and perhaps `.txt` after it.
fn ends_with(path: &Path, extensions: &[&str]) -> bool {
    let name = name(path);
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}

fn is_data(path: &Path) -> bool {
    ends_with(path, &["in", "out", "ans", "md", "h", "hpp"])
        || path.extension().is_some_and(|extension| extension == "txt")
}

fn is_input(path: &Path) -> bool {
    let is_testcase = name(path).starts_with("testcase") && Language::of(path).is_none();
    ends_with(path, &["in"]) || (is_testcase && !ends_with(path, &["out", "ans"]))
}

/// The file that holds the answer of an input, if there is one.
pub(super) fn answer_of(input: &Path) -> Option<PathBuf> {
    let is_text = input.extension().is_some_and(|extension| extension == "txt");
    let base =
        if is_text && ends_with(input, &["in"]) { input.with_extension("") } else { input.into() };
    let answers = ["out", "ans", "out.txt", "ans.txt"].map(|ending| base.with_extension(ending));
    answers.into_iter().find(|path| path.is_file())
}
