//! A problem in the Kattis problem package format: <https://www.kattis.com/problem-package-format/>.

mod data;
mod problem_yaml;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use data::Data;
use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::{encoding, file};
use problem_yaml::ProblemYaml;

use super::materials::{Jury, Package, sort_by_size};
use super::yaml;
use crate::listing::{entries, name};
use crate::program::{Constants, Language, Packaging, Source, name_of};
use crate::settings::{Arguments, Settings};

pub(super) const PROBLEM_YAML: &str = "problem.yaml";

/// Whether a folder is a package, or one that has lost its `problem.yaml`.
pub(super) fn is_package(folder: &Path) -> bool {
    let parts =
        ["input_validators", "output_validators", "output_validator", "submissions/accepted"];
    let has = |part: &str| folder.join(part).exists();
    has(PROBLEM_YAML) || (has("data") && parts.into_iter().any(has))
}

pub(super) fn read(folder: &Path) -> Result<Jury> {
    let path = folder.join(PROBLEM_YAML);
    let data_folder = folder.join("data");
    let mut outermost = Settings::default();
    let (problem, output_validators) = yaml::read(&path, &Constants::new(), |fields| {
        let problem = ProblemYaml::parse(fields)?;
        let validators = output_validators(folder, &problem).map_err(|error| {
            let field = if fields.get("validation").is_some() { "validation" } else { "type" };
            if error.file().is_some() { error } else { fields.blame(field, error) }
        })?;
        data_of(&data_folder, &problem, &validators)
            .set_output_arguments(&mut outermost, Arguments::default())
            .map_err(|error| fields.blame("validator_flags", error))?;
        Ok((problem, validators))
    })?;

    let data = data_of(&data_folder, &problem, &output_validators);
    let outermost = Arc::new(outermost);
    let mut fixed = data.cases(&data_folder, &outermost)?;
    if fixed.is_empty() {
        let cause =
            "there are no cases here; expected `.in` and `.ans` files in `sample` and `secret`";
        return Err(Error::invalid(cause).in_file(data_folder.display()));
    }
    sort_by_size(&mut fixed);
    let settings = data.group_settings(&data_folder, &outermost)?;
    let settings = data.group_settings(&data_folder.join("secret"), &settings)?;

    let packaging = Packaging { constants: problem.constants.clone(), ..Packaging::default() };
    let program = |path: &PathBuf| packaged(path, &packaging);
    let mut checkers: Vec<_> = output_validators.iter().map(program).collect();
    let mut jury = Jury {
        interactor: checkers.pop_if(|_| problem.is_interactive),
        checkers,
        fixed,
        settings,
        time_limit: problem
            .time_limit
            .map_or_else(|| time_limit_beside(folder), |limit| Ok(Some(limit)))?,
        memory_limit: Some(problem.memory.unwrap_or(2048 << 20)),
        package: Some(package(folder, &problem)?),
        ..Jury::default()
    };
    for name in ["input_validators", "input_format_validators"] {
        for path in programs_in(&folder.join(name))? {
            jury.add_validator_if_usable(program(&path));
        }
    }
    if problem.is_scored {
        jury.notes.push("scores are not computed: every case has to be accepted".to_owned());
    }
    if folder.join("static_validator").exists() {
        jury.notes.push("the static validator was not run".to_owned());
    }
    if jury.fixed.iter().all(|case| case.name.starts_with("sample")) {
        jury.notes.push("the package has samples only, and no cases in data/secret".to_owned());
    }
    Ok(jury)
}

fn data_of<'a>(folder: &'a Path, problem: &'a ProblemYaml, validators: &[PathBuf]) -> Data<'a> {
    Data {
        folder,
        constants: &problem.constants,
        validator_flags: &problem.validator_flags,
        has_default_validator: validators.is_empty(),
        needs_answers: !problem.is_interactive,
    }
}

fn package(folder: &Path, problem: &ProblemYaml) -> Result<Package> {
    let included =
        programs_in(&folder.join("include"))?.into_iter().map(|path| (name(&path), path));
    let packaging =
        Packaging { constants: problem.constants.clone(), included: included.collect() };
    let accepted = programs_in(&folder.join("submissions/accepted"))?;
    let mut accepted: Vec<_> = accepted.iter().map(|path| packaged(path, &packaging)).collect();
    accepted.sort_by_cached_key(|source| {
        !matches!(source.language(), Some(Language::C | Language::Cpp))
    });
    Ok(Package {
        submissions: folder.canonicalize()?.join("submissions"),
        packaging,
        accepted,
        timing: problem.timing,
        most_passes: problem.most_passes,
        output_limit: problem.output,
        validation_time: problem.validation_time.unwrap_or(Duration::from_mins(1)),
        validation_memory: problem.validation_memory.unwrap_or(2048 << 20),
    })
}

fn packaged(path: &Path, packaging: &Packaging) -> Source {
    let mut source = Source::file(path);
    source.packaging = Some(packaging.clone());
    source
}

/// There are none where the default one is used.
fn output_validators(folder: &Path, problem: &ProblemYaml) -> Result<Vec<PathBuf>> {
    let own = folder.join("output_validator");
    let several = programs_in(&folder.join("output_validators"))?;
    let is_unannounced = problem.is_legacy && problem.is_custom.is_none() && !several.is_empty();
    let validators = match &programs_in(&own)?[..] {
        [] => several,
        [only] if only.is_dir() => vec![only.clone()],
        _ => vec![own],
    };
    let cause = match &validators[..] {
        [] if problem.is_custom == Some(true) => {
            let place = if problem.is_legacy { "output_validators" } else { "output_validator" };
            format!("this problem needs an output validator, but there is none in `{place}`")
        }
        [first, ..] if problem.is_custom == Some(false) || is_unannounced => format!(
            "the default validation is in force, yet there is {}; write `validation: custom`, or \
             remove that",
            name_of(first)
        ),
        [_, _, ..] if problem.is_interactive || problem.most_passes.is_some() => {
            format!("this problem takes one output validator, but has {}", validators.len())
        }
        _ => return Ok(validators),
    };
    Err(Error::invalid(cause))
}

/// The legacy version has no time limit, so tools keep theirs in these files.
fn time_limit_beside(folder: &Path) -> Result<Option<Duration>> {
    let mut limit = None;
    for (file, key) in [("domjudge-problem.ini", "timelimit"), (".timelimit", "")] {
        let parse = |text: &str| {
            let mut lines = encoding::body(text).lines().enumerate();
            let Some((number, value)) =
                lines.find_map(|(n, line)| Some((n, line.trim().strip_prefix(key)?)))
            else {
                return Ok(None);
            };
            let seconds = yaml::positive(value.trim_matches([' ', '\t', '=', '"', '\'']));
            let fault = || Error::invalid("the time limit must be a number of seconds above 0");
            seconds.map(Some).ok_or_else(|| fault().at(number, 0))
        };
        if folder.join(file).exists() {
            limit = file::read_named(&folder.join(file), &Budget::new(), parse)?.or(limit);
        }
    }
    Ok(limit.map(Duration::from_secs_f64))
}

/// The format ignores names that start with a period or a hyphen.
fn package_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = entries(folder)?;
    paths.retain(|path| !name(path).starts_with('-'));
    Ok(paths)
}

/// The files and folders in a folder that may be missing, but for what is plainly no program.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = if folder.exists() { package_entries(folder)? } else { Vec::new() };
    let is_prose_or_header = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        ["md", "txt", "h", "hpp"].iter().any(|known| extension == *known) || name(path) == "README"
    };
    paths.retain(|path| !is_prose_or_header(path));
    Ok(paths)
}
