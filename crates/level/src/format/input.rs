//! A file that is being read.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use moonring_core::Result;
use moonring_core::encoding::body;

use super::files::Files;
use super::json;
use super::legend::Glyphs;
use super::options::Options;
use crate::model::Model;

/// A file's text, and how it is to be read.
pub(super) struct Input<'a> {
    whole: Cow<'a, str>,
    body: Range<usize>,
    pub(super) path: Option<PathBuf>,
    pub(super) options: Cow<'a, Options>,
    /// The assumption that a line above its rows is a title, if that was made.
    pub(super) guessed_title: Option<String>,
    /// The names in its outermost JSON object.
    members: OnceLock<Vec<String>>,
}

impl<'a> Input<'a> {
    pub(super) fn new(whole: Cow<'a, str>, path: Option<&Path>, options: Cow<'a, Options>) -> Self {
        let text = body(&whole);
        let start = text.as_ptr().addr() - whole.as_ptr().addr();
        let body = start..start + text.len();
        let path = path.map(Path::to_owned);
        Self { whole, body, path, options, guessed_title: None, members: OnceLock::new() }
    }

    pub(super) fn text(&self) -> &str {
        &self.whole[self.body.clone()]
    }

    /// Where the files that this one names are looked for.
    pub(super) fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub(super) fn files(&self) -> &Files {
        &self.options.files
    }

    pub(super) fn glyphs(&self) -> &Glyphs {
        &self.options.legend().glyphs
    }

    /// Whether it is a JSON object with one of these members. It need not be whole.
    pub(super) fn has_member(&self, names: &[&str]) -> bool {
        json::is_object(self.text()) && {
            let members = self.members.get_or_init(|| json::outer_names(self.text()));
            members.iter().any(|member| names.contains(&member.as_str()))
        }
    }

    /// What happens last to a level of any format.
    pub(super) fn finish(&self, mut level: Model) -> Result<Model> {
        level.assumptions.extend(self.guessed_title.clone());
        level.is_assumed |= self.options.is_assumed && !level.assumptions.is_empty();
        self.options.check_strictly(&level).map(|()| level)
    }
}
