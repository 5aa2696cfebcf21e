//! The `metadata.yaml` of a problem in the testcase.ac archive.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use moonring_core::error::Result;

use super::yaml::{self, Fields};
use crate::listing::name;
use crate::program::{Constants, Source};

pub(super) const METADATA: &str = "metadata.yaml";

#[derive(Default)]
pub(super) struct Metadata {
    pub(super) time_limit: Option<Duration>,
    /// In bytes.
    pub(super) memory_limit: Option<usize>,
    pub(super) is_special: bool,
    /// Whether the problem has no input.
    pub(super) is_output_only: bool,
    pub(super) links_to_baekjoon: bool,
    /// By the names of files.
    dialects: BTreeMap<String, String>,
}

impl Metadata {
    /// A folder need not have any.
    pub(super) fn of(folder: &Path) -> Result<Self> {
        let path = folder.join(METADATA);
        if !path.exists() {
            return Ok(Self::default());
        }
        yaml::read(&path, &Constants::new(), Self::parse)
    }

    fn parse(fields: Fields<'_>) -> Result<Self> {
        let codes = fields.section("codes")?;
        let mut dialects = BTreeMap::new();
        for file in codes.names() {
            dialects.extend(codes.text(file)?.map(|dialect| (file.to_owned(), dialect)));
        }
        let link = fields.get("externalLink").and_then(|link| link.as_str());
        let milliseconds = |count: f64| Duration::from_micros((count * 1e3) as u64);
        Ok(Self {
            time_limit: fields.positive("timeLimitMs")?.map(milliseconds),
            memory_limit: fields.mebibytes("memoryLimitMb")?,
            is_special: fields.flag("isSpecialJudge")?,
            is_output_only: fields.flag("outputOnly")?,
            links_to_baekjoon: link.is_some_and(|link| link.contains("acmicpc.net/")),
            dialects,
        })
    }

    pub(super) fn dialect(&self, file: &Path) -> Option<String> {
        self.dialects.get(&name(file)).cloned()
    }

    /// A program of the folder.
    pub(super) fn source(&self, file: &Path) -> Source {
        let mut source = Source::file(file);
        source.dialect = self.dialect(file);
        source
    }
}

/// The dialect that the metadata beside a file gives it. That may be some other tool's file, so its
/// faults do not count.
pub(super) fn dialect_of(file: &Path) -> Option<String> {
    Metadata::of(file.parent()?).ok()?.dialect(file)
}
