//! The fields of a YAML file, with errors that give the line.

use std::path::Path;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};
use moonring_core::text::{quoted, suggestion};
use moonring_core::{encoding, file};
use yaml_rust2::{Yaml, YamlLoader};

use crate::program::{Constants, substitute};

/// A map, which may be missing or empty.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    map: &'a Yaml,
    /// All of the file.
    text: &'a str,
}

/// What `parse` makes of the fields of a file, once the constants are filled in. Errors name the file.
pub(super) fn read<T>(
    path: &Path,
    constants: &Constants,
    parse: impl FnOnce(Fields<'_>) -> Result<T>,
) -> Result<T> {
    file::read_named(path, &Budget::new().with_memory_limit(16 << 20), |text| {
        let text = &substitute(encoding::body(text), constants);
        let documents = YamlLoader::load_from_str(text).map_err(|error| {
            let line = error.marker().line().saturating_sub(1);
            let column = error.marker().col();
            Error::invalid(format!("this is not YAML: {}", error.info())).at(line, column)
        })?;
        match documents.first().unwrap_or(&Yaml::Null) {
            map @ (Yaml::Hash(_) | Yaml::Null | Yaml::BadValue) => parse(Fields { map, text }),
            _ => Err(Error::invalid("expected fields, as in `name: value`").at(0, 0)),
        }
    })
}

impl<'a> Fields<'a> {
    pub(super) fn get(self, name: &str) -> Option<&'a Yaml> {
        Some(&self.map[name]).filter(|value| !value.is_badvalue() && !value.is_null())
    }

    pub(super) fn names(self) -> impl Iterator<Item = &'a str> {
        self.map.as_hash().into_iter().flatten().filter_map(|(name, _)| name.as_str())
    }

    /// Places an error at the field of this name.
    pub(super) fn blame(self, name: &str, error: Error) -> Error {
        let is_the_field = |&start: &usize| {
            let line = self.text[..start].rsplit('\n').next().unwrap_or_default();
            let after = self.text[start + name.len()..].trim_start_matches(['"', '\'', ' ']);
            let is_within_a_name = line.ends_with(|c: char| c.is_alphanumeric() || c == '_');
            after.starts_with(':') && !line.contains('#') && !is_within_a_name
        };
        let start = self.text.match_indices(name).map(|(start, _)| start).find(is_the_field);
        error.at_offset(self.text, start.unwrap_or(0))
    }

    pub(super) fn must_be(self, name: &str, expected: &str) -> Error {
        self.blame(name, Error::invalid(format!("{} must be {expected}", quoted(name))))
    }

    /// `known` has spaces between the names.
    pub(super) fn refuse_all_but(self, known: &str) -> Result<()> {
        let is_unknown = |name: &&str| !known.split_whitespace().any(|known| known == *name);
        let Some(name) = self.names().find(is_unknown) else { return Ok(()) };
        let advice = suggestion(name, known.split_whitespace());
        Err(self.blame(name, Error::invalid(format!("unknown field {}{advice}", quoted(name)))))
    }

    pub(super) fn section(self, name: &str) -> Result<Self> {
        match self.get(name) {
            Some(map @ Yaml::Hash(_)) => Ok(Self { map, ..self }),
            Some(_) => Err(self.must_be(name, "a map of fields")),
            None => Ok(Self { map: &Yaml::Null, ..self }),
        }
    }

    pub(super) fn flag(self, name: &str) -> Result<bool> {
        let flag = self.get(name).map_or(Some(false), Yaml::as_bool);
        flag.ok_or_else(|| self.must_be(name, "true or false"))
    }

    pub(super) fn positive(self, name: &str) -> Result<Option<f64>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let number = scalar(value).and_then(|text| positive(&text));
        number.map(Some).ok_or_else(|| self.must_be(name, "a number above 0, with no unit"))
    }

    /// A number of mebibytes, in bytes.
    pub(super) fn mebibytes(self, name: &str) -> Result<Option<usize>> {
        Ok(self.positive(name)?.map(|number| (number * f64::from(1 << 20)) as usize))
    }

    /// A word or a number, as it is written.
    pub(super) fn text(self, name: &str) -> Result<Option<String>> {
        let text = |value| scalar(value).ok_or_else(|| self.must_be(name, "a word or a number"));
        self.get(name).map(text).transpose()
    }

    /// A list of words, or one text with spaces between them.
    pub(super) fn words(self, name: &str) -> Result<Option<Vec<String>>> {
        let words = match self.get(name) {
            None => return Ok(None),
            Some(Yaml::Array(words)) => words.iter().map(scalar).collect(),
            Some(text) => {
                scalar(text).map(|text| text.split_whitespace().map(Into::into).collect())
            }
        };
        words.map(Some).ok_or_else(|| self.must_be(name, "words, or a list of them"))
    }
}

pub(super) fn positive(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number| *number > 0.0 && *number < 1e9)
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(flag) => Some(flag.to_string()),
        _ => None,
    }
}
