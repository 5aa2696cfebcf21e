//! The `metadata.yaml` of a problem in the testcase.ac archive.

use std::time::Duration;

use moonring_core::error::{Error, Result};
use moonring_core::text::{position, quoted};
use yaml_rust2::{Yaml, YamlLoader};

#[derive(Default)]
pub(super) struct Metadata {
    pub(super) time_limit: Option<Duration>,
    /// In bytes.
    pub(super) memory_limit: Option<usize>,
    pub(super) is_special: bool,
    /// Whether the problem has no input.
    pub(super) is_output_only: bool,
    /// Files, each with the dialect that it is in.
    dialects: Vec<(String, String)>,
}

impl Metadata {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let text = moonring_core::encoding::body(text);
        let documents = YamlLoader::load_from_str(text).map_err(|error| {
            let line = error.marker().line().saturating_sub(1);
            let column = error.marker().col();
            Error::invalid(format!("this is not YAML: {}", error.info())).at(line, column)
        })?;
        let fields = match documents.first() {
            None | Some(Yaml::Null | Yaml::BadValue) => return Ok(Self::default()),
            Some(fields @ Yaml::Hash(_)) => fields,
            Some(_) => {
                return Err(Error::invalid("expected fields, as in `timeLimitMs: 2000`").at(0, 0));
            }
        };
        let fault = |name: &str, expected: &str| {
            let (line, column) = position(text, text.find(name).unwrap_or(0));
            Error::invalid(format!("{} must be {expected}", quoted(name))).at(line, column)
        };
        let limit = |name: &str| {
            let number = match &fields[name] {
                Yaml::BadValue | Yaml::Null => return Ok(None),
                Yaml::Integer(number) => Some(*number as f64),
                Yaml::Real(number) | Yaml::String(number) => number.parse().ok(),
                _ => None,
            };
            let number = number.filter(|number| *number > 0.0 && *number < 1e12);
            number.map(Some).ok_or_else(|| fault(name, "a number above 0, with no unit"))
        };
        let flag = |name: &str| match &fields[name] {
            Yaml::BadValue | Yaml::Null => Ok(false),
            value => value.as_bool().ok_or_else(|| fault(name, "true or false")),
        };
        let dialect = |(file, dialect): (&Yaml, &Yaml)| {
            Some((file.as_str()?.to_owned(), dialect.as_str()?.to_owned()))
        };
        Ok(Self {
            time_limit: limit("timeLimitMs")?.map(|ms| Duration::from_micros((ms * 1e3) as u64)),
            memory_limit: limit("memoryLimitMb")?.map(|mb| (mb * f64::from(1 << 20)) as usize),
            is_special: flag("isSpecialJudge")?,
            is_output_only: flag("outputOnly")?,
            dialects: fields["codes"].as_hash().into_iter().flatten().filter_map(dialect).collect(),
        })
    }

    pub(super) fn dialect(&self, file: &str) -> Option<String> {
        self.dialects.iter().find(|(name, _)| name == file).map(|(_, dialect)| dialect.clone())
    }
}
