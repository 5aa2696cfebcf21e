//! Which of the fatal steps that an earlier audit listed are meant for a level.

use std::path::{Component, Path};

use moonring_core::{Error, Result};
use moonring_level::{Label, Level, Place};
use moonring_solve::Accepted;

use super::Subject;

/// The fatal steps that are accepted, for each of many levels.
#[derive(Clone, Debug)]
pub(crate) struct AcceptedLists(Vec<Accepted>);

impl AcceptedLists {
    /// For the levels of so many files. The lists of a single file are meant for the only file,
    /// whatever its name.
    pub(crate) fn new(mut lists: Vec<Accepted>, files: usize) -> Self {
        if files == 1 && lists.iter().all(|list| list.file == lists[0].file) {
            for list in &mut lists {
                list.file = None;
            }
        }
        Self(lists)
    }

    /// A level that comes from no file takes the only list, or else that of its name.
    pub(crate) fn steps_for(&self, subject: &Subject, level: &Level) -> Result<Vec<[Place; 2]>> {
        let label = subject.label.as_ref().map(|label| match label {
            Label::Index(index) => index.to_string(),
            Label::Name(name) => name.clone(),
        });
        let steps = |is_meant: &dyn Fn(&Accepted) -> bool| {
            self.0
                .iter()
                .filter(|list| is_meant(list))
                .flat_map(|list| list.steps.clone())
                .collect()
        };
        if let Some(file) = &subject.file {
            let is_own = |listed: &String| parts(&listed.replace('\\', "/")).eq(parts(file));
            return Ok(steps(&|list| list.level == label && list.file.as_ref().is_none_or(is_own)));
        }
        if self.0.len() < 2 {
            return Ok(steps(&|_| true));
        }
        let name = label.as_deref().or(level.name());
        if name.is_none() || self.0.iter().any(|list| list.file.is_some()) {
            return Err(Error::invalid(
                "the accepted steps are those of several levels, and nothing says which this is; \
                 give the level by its file",
            ));
        }
        Ok(steps(&|list| list.level.as_deref() == name))
    }
}

fn parts(path: &str) -> impl Iterator<Item = Component<'_>> {
    Path::new(path).components().filter(|part| *part != Component::CurDir)
}
