//! A package's `problem.yaml`, in the legacy version of the format and in those from 2023 on.
//!
//! Packages that are half way from one version to the other are common, so the fields of either are
//! taken in both. The version decides only the defaults.

use std::time::Duration;

use moonring_core::error::{Error, Result};
use moonring_core::text::{quoted, suggestion};

use crate::jury::materials::Timing;
use crate::jury::yaml::Fields;
use crate::program::Constants;

const FIELDS: &str = "problem_format_version type name uuid version author credits source \
    source_url license rights_owner embargo_until embargo-until limits validation validator_flags \
    grading scoring keywords languages libraries allow_file_writing constants";
const LIMITS: &str = "time_limit time_multiplier time_multipliers time_resolution \
    time_safety_margin memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";
const VERSIONS: [&str; 7] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09", "draft"];
const TYPES: [&str; 5] = ["pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"];
const VALIDATIONS: [&str; 5] = ["default", "custom", "interactive", "score", "multi-pass"];

pub(super) struct ProblemYaml {
    pub(super) is_legacy: bool,
    pub(super) is_scored: bool,
    pub(super) is_interactive: bool,
    /// Whether the output validator is the package's own; unknown where the file does not say.
    pub(super) is_custom: Option<bool>,
    /// How often a solution may be run for one case, if more than once.
    pub(super) most_passes: Option<usize>,
    pub(super) validator_flags: Vec<String>,
    pub(super) constants: Constants,
    pub(super) time_limit: Option<Duration>,
    pub(super) timing: Timing,
    /// In bytes, as are the next two.
    pub(super) memory: Option<usize>,
    pub(super) output: Option<usize>,
    pub(super) validation_memory: Option<usize>,
    pub(super) validation_time: Option<Duration>,
}

impl ProblemYaml {
    pub(super) fn parse(fields: Fields<'_>) -> Result<Self> {
        let version = words_among(fields, "problem_format_version", &VERSIONS)?;
        let is_legacy = version.first().is_none_or(|version| version.starts_with("legacy"));
        fields.refuse_all_but(FIELDS)?;
        let limits = fields.section("limits")?;
        limits.refuse_all_but(LIMITS)?;
        let mut traits = words_among(fields, "type", &TYPES)?;
        traits.extend(words_among(fields, "validation", &VALIDATIONS)?);
        let has = |word: &str| traits.iter().any(|known| known == word);
        if has("submit-answer") {
            let cause = "a `submit-answer` problem takes files, so it has no solution to run";
            return Err(fields.blame("type", Error::invalid(cause)));
        }
        let needs_validator = has("custom") || has("interactive") || has("multi-pass");
        let multiplier = limits.section("time_multipliers")?.positive("ac_to_time_limit")?;
        let multiplier = multiplier.or(limits.positive("time_multiplier")?);
        let seconds = |name| limits.positive(name).map(|count| count.map(Duration::from_secs_f64));
        let passes = limits.positive("validation_passes")?.map_or(2, |count| count as usize);
        Ok(Self {
            is_legacy,
            is_scored: has("scoring"),
            is_interactive: has("interactive"),
            is_custom: (needs_validator || has("default")).then_some(needs_validator),
            most_passes: has("multi-pass").then_some(passes),
            validator_flags: fields.words("validator_flags")?.unwrap_or_default(),
            constants: constants(fields.section("constants")?)?,
            time_limit: seconds("time_limit")?,
            timing: Timing {
                multiplier: multiplier.unwrap_or(if is_legacy { 5.0 } else { 2.0 }),
                resolution: seconds("time_resolution")?
                    .map_or(Duration::from_secs(1), |step| step.max(Duration::from_millis(1))),
            },
            memory: limits.mebibytes("memory")?,
            output: limits.mebibytes("output")?,
            validation_memory: limits.mebibytes("validation_memory")?,
            validation_time: seconds("validation_time")?,
        })
    }
}

fn words_among(fields: Fields<'_>, name: &str, known: &[&str]) -> Result<Vec<String>> {
    let words = fields.words(name)?.unwrap_or_default();
    let Some(unknown) = words.iter().find(|word| !known.contains(&word.as_str())) else {
        return Ok(words);
    };
    let mut advice = suggestion(unknown, known.iter().copied());
    if advice.is_empty() {
        advice = format!("; expected one of {}", known.join(", "));
    }
    Err(fields.blame(name, Error::invalid(format!("unknown `{name}` {}{advice}", quoted(unknown)))))
}

/// A constant is one value, or a map of its spellings, of which `value` is the plain one.
fn constants(fields: Fields<'_>) -> Result<Constants> {
    let mut constants = Constants::new();
    for name in fields.names() {
        let Ok(spellings) = fields.section(name) else {
            for tag in [name.to_owned(), format!("{name}.value")] {
                constants.extend(fields.text(name)?.map(|value| (tag, value)));
            }
            continue;
        };
        constants.extend(spellings.text("value")?.map(|value| (name.to_owned(), value)));
        for spelling in spellings.names() {
            constants.extend(
                spellings.text(spelling)?.map(|value| (format!("{name}.{spelling}"), value)),
            );
        }
    }
    Ok(constants)
}
