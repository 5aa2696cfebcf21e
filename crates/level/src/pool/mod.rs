//! Pools: the items that `fill` places, and the locations that it may put them in.

mod bound;

use std::sync::Arc;

pub use bound::{BoundItem, BoundLocation, BoundPool};
use moonring_core::Error;

use crate::model::Place;

/// Items, the locations that they may go to, and the rules for that.
///
/// A pool is read without its level. What does not fit the level is reported, with its line, once
/// the two meet.
///
/// ```
/// use moonring::maze::Pool;
///
/// let pool = r#"{"version": 1, "locations": ["hall"], "items": [{"name": "bow", "count": 0}]}"#;
/// assert_eq!(Pool::parse(pool).unwrap_err().line(), Some(0));
/// ```
#[derive(Clone, Debug)]
pub struct Pool(pub(crate) Option<Arc<Listing>>);

impl Pool {
    /// The level's own keys, to be shuffled among their places and those with the role `slot`.
    /// The keys of one place stay together, as one item.
    #[must_use]
    pub fn own_keys() -> Self {
        Self(None)
    }

    /// The text that it was read from, for pickles.
    #[doc(hidden)]
    #[must_use]
    pub fn text(&self) -> &str {
        self.0.as_ref().map_or("", |listing| &listing.text)
    }
}

/// What a pool's file says. Each `offset` is in its text.
#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub(crate) text: String,
    pub(crate) file: Option<String>,
    pub(crate) locations: Vec<Location>,
    pub(crate) items: Vec<Item>,
    pub(crate) placed: Vec<Placed>,
    /// Indices in `items`, one for each copy.
    pub(crate) start_with: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Location {
    pub(crate) at: Place,
    pub(crate) offset: usize,
    pub(crate) tags: Vec<String>,
    pub(crate) is_excluded: bool,
    pub(crate) is_priority: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) offset: usize,
    pub(crate) gives: Vec<(String, u32)>,
    pub(crate) count: u32,
    pub(crate) only: Vec<Area>,
    pub(crate) never: Vec<Area>,
    pub(crate) is_early: bool,
}

/// A tag or a region, as a rule names it.
#[derive(Debug)]
pub(crate) struct Area {
    pub(crate) name: String,
    pub(crate) offset: usize,
}

#[derive(Debug)]
pub(crate) struct Placed {
    pub(crate) at: Place,
    pub(crate) offset: usize,
    /// Its index in the items.
    pub(crate) item: usize,
}

impl Location {
    pub(crate) fn plain(at: Place, offset: usize) -> Self {
        Self { at, offset, tags: Vec::new(), is_excluded: false, is_priority: false }
    }
}

impl Listing {
    /// Gives an error its file and line, if the pool has a text.
    fn place(&self, error: Error, offset: usize) -> Error {
        let error = if self.text.is_empty() { error } else { error.at_offset(&self.text, offset) };
        self.file.iter().fold(error, Error::in_file)
    }

    fn fault(&self, cause: String, offset: usize) -> Error {
        self.place(Error::invalid(cause), offset)
    }
}
