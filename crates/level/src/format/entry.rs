//! What a format does: it finds the levels of a file, each to be read later.

use std::fmt;
use std::sync::Arc;

use moonring_core::{Budget, Result};

use super::input::Input;
use super::legend::Starter;
use crate::Level;
use crate::model::Model;

pub(super) trait Format: Sync {
    /// Whether a file is in this format, judged by its first bytes.
    fn claims(&self, input: &Input) -> bool;

    /// Finds the file's levels, and leaves as much as it can to [`Entry::level`].
    fn split<'a>(&self, input: Arc<Input<'a>>, budget: &Budget) -> Result<Entries<'a>>;

    /// Lists all that the file holds, with a guess at each role.
    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()>;
}

/// The levels of a file, in order. There is at least one item.
pub type Entries<'a> = Box<dyn Iterator<Item = Result<Entry<'a>>> + Send + 'a>;

/// What tells a level from the others in its file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    /// Its position, counted from 0.
    Index(usize),
    /// The name that the file gives it.
    Name(String),
}

/// For people, so an index counts from 1.
impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => write!(f, "{}", index + 1),
            Self::Name(name) => f.write_str(name),
        }
    }
}

type Read = dyn Fn(&Input, &Budget) -> Result<Model> + Send + Sync;

/// One level of a file. Its errors do not name that file.
pub struct Entry<'a> {
    input: Arc<Input<'a>>,
    label: Option<Label>,
    read: Box<Read>,
}

impl<'a> Entry<'a> {
    pub(super) fn new(
        input: &Arc<Input<'a>>,
        label: Option<Label>,
        read: impl Fn(&Input, &Budget) -> Result<Model> + Send + Sync + 'static,
    ) -> Self {
        Self { input: Arc::clone(input), label, read: Box::new(read) }
    }

    /// The entries of a file that has this level alone.
    pub(super) fn only(
        input: Arc<Input<'a>>,
        read: fn(&Input, &Budget) -> Result<Model>,
    ) -> Entries<'a> {
        Box::new(std::iter::once(Ok(Self { input, label: None, read: Box::new(read) })))
    }

    /// `None` where the file has one level.
    pub fn label(&self) -> Option<Label> {
        self.label.clone()
    }

    /// Reads it.
    ///
    /// # Errors
    /// If it is malformed or past a limit, or the budget runs out.
    pub fn level(&self, budget: &Budget) -> Result<Level> {
        self.input.finish((self.read)(&self.input, budget)?).map(Level)
    }
}
