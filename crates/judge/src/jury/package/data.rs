//! The cases in a package's `data`, each with the settings of its groups.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use moonring_core::error::{Error, Result};
use yaml_rust2::Yaml;

use super::package_entries;
use crate::comparison::Comparison;
use crate::jury::materials::{Fixed, Origin};
use crate::jury::yaml::{self, Fields};
use crate::listing::{name, within};
use crate::program::{Constants, name_of};
use crate::settings::{Arguments, Settings};

/// The file with a group's settings, in the legacy version and now.
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const FIELDS: &str = "args input_validator_args input_validator_flags output_validator_args \
    output_validator_flags answer_validator_args static_validator_args input_visualizer_args \
    output_visualizer_args full_feedback hint description on_reject grading grader_flags \
    accept_score reject_score range scoring max_score score_aggregation static_validation \
    static_validation_score require_pass";
/// Folders of `data` that test the validators and tools, not solutions.
const NOT_CASES: [&str; 9] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "testing_tool_test",
    "bad",
];

pub(super) struct Data<'a> {
    pub(super) folder: &'a Path,
    pub(super) constants: &'a Constants,
    /// The output validator's arguments that come before those of any group.
    pub(super) validator_flags: &'a [String],
    pub(super) has_default_validator: bool,
    /// An interactor may need no answer.
    pub(super) needs_answers: bool,
}

impl Data<'_> {
    /// The settings that hold within a folder, given those that hold around it.
    pub(super) fn group_settings(
        &self,
        group: &Path,
        outer: &Arc<Settings>,
    ) -> Result<Arc<Settings>> {
        let mut settings = Arc::clone(outer);
        for file in GROUP_FILES.map(|file| group.join(file)).iter().filter(|file| file.exists()) {
            settings = Arc::new(self.overridden(&settings, file, group)?);
        }
        Ok(settings)
    }

    /// The cases in a folder and below it.
    pub(super) fn cases(&self, group: &Path, outer: &Arc<Settings>) -> Result<Vec<Fixed>> {
        let settings = self.group_settings(group, outer)?;
        let mut cases = Vec::new();
        for path in package_entries(group)? {
            let has_extension = |wanted: &str| path.extension().is_some_and(|own| own == wanted);
            if path.is_dir() {
                let is_apart = group == self.folder && NOT_CASES.contains(&name(&path).as_str());
                if !is_apart && !has_extension("files") {
                    refuse_circle(group, &path)?;
                    cases.extend(self.cases(&path, &settings)?);
                }
            } else if has_extension("in") {
                cases.push(self.case(path, &settings)?);
            } else if has_extension("ans") && !path.with_extension("in").exists() {
                let cause = "this answer has no `.in` file beside it";
                return Err(Error::invalid(cause).in_file(path.display()));
            }
        }
        Ok(cases)
    }

    fn case(&self, input: PathBuf, outer: &Arc<Settings>) -> Result<Fixed> {
        input.metadata().map_err(|error| Error::from(error).in_file(input.display()))?;
        let answer = Some(input.with_extension("ans")).filter(|answer| answer.is_file());
        if answer.is_none() && self.needs_answers {
            let answer = name_of(name(&input.with_extension("ans")).as_ref());
            let cause = format!("this input has no answer; expected {answer} beside it");
            return Err(Error::invalid(cause).in_file(input.display()));
        }
        let case = input.with_extension("");
        let mut settings = Arc::clone(outer);
        if input.with_extension("yaml").is_file() {
            settings = Arc::new(self.overridden(outer, &input.with_extension("yaml"), &case)?);
        }
        if input.with_extension("files").is_dir() {
            let settings = Arc::make_mut(&mut settings);
            settings.files = Some(input.with_extension("files"));
            settings.label = self.label(&case);
        }
        let name = name_of(within(self.folder, &input));
        Ok(Fixed { name, origin: Origin::File(input), answer, settings })
    }

    /// `outer`, but for what the `file` of a group or a case says.
    fn overridden(&self, outer: &Settings, file: &Path, owner: &Path) -> Result<Settings> {
        yaml::read(file, self.constants, |fields| {
            fields.refuse_all_but(FIELDS)?;
            let mut settings = Settings { label: self.label(owner), ..outer.clone() };
            settings.arguments = fields.words("args")?.unwrap_or(settings.arguments);
            for name in ["input_validator_flags", "input_validator_args"] {
                if let Some(arguments) = arguments(fields, name)? {
                    settings.input_validator_arguments = arguments;
                }
            }
            for name in ["output_validator_flags", "output_validator_args"] {
                if let Some(arguments) = arguments(fields, name)? {
                    self.set_output_arguments(&mut settings, arguments)
                        .map_err(|error| fields.blame(name, error))?;
                }
            }
            Ok(settings)
        })
    }

    pub(super) fn set_output_arguments(
        &self,
        settings: &mut Settings,
        mut own: Arguments,
    ) -> Result<()> {
        own.for_all.splice(..0, self.validator_flags.iter().cloned());
        if self.has_default_validator {
            settings.comparison = Comparison::of_kattis(&own.for_all)?;
        }
        settings.output_validator_arguments = own;
        Ok(())
    }

    fn label(&self, owner: &Path) -> String {
        let path = within(self.folder, owner).to_string_lossy();
        path.replace(std::path::is_separator, "+").replace('.', "_")
    }
}

/// Words for every validator, a map from validators to their words, or `name` and `flags`.
fn arguments(fields: Fields<'_>, name: &str) -> Result<Option<Arguments>> {
    let Some(Yaml::Hash(_)) = fields.get(name) else {
        return Ok(fields
            .words(name)?
            .map(|for_all| Arguments { for_all, ..Arguments::default() }));
    };
    let map = fields.section(name)?;
    let mut arguments = Arguments::default();
    if let Some(flags) = map.words("flags")? {
        match map.text("name")? {
            Some(validator) => _ = arguments.by_name.insert(validator, flags),
            None => arguments.for_all = flags,
        }
        return Ok(Some(arguments));
    }
    for validator in map.names() {
        arguments.by_name.insert(validator.to_owned(), map.words(validator)?.unwrap_or_default());
    }
    Ok(Some(arguments))
}

fn refuse_circle(group: &Path, inner: &Path) -> Result<()> {
    let real = inner.canonicalize()?;
    let is_reached_again = |outer: &Path| outer.canonicalize().is_ok_and(|outer| outer == real);
    if group.ancestors().any(is_reached_again) {
        let cause = "this link leads back to a folder that holds it";
        return Err(Error::invalid(cause).in_file(inner.display()));
    }
    Ok(())
}
