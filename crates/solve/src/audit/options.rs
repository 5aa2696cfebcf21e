//! How much to find out about a level.

use std::path::Path;

use moonring_core::{Budget, Error, Result};
use moonring_level::model::{Place, Spot};
use serde_json::Value;

use super::report::Flaw;

/// What to ask of [`solve`](Self::solve) and [`audit`](Self::audit). By default they are
/// [`maze::solve`](crate::solve) and [`maze::audit`](crate::audit()).
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{GraphBuilder, Options, Place};
///
/// let mut rooms = GraphBuilder::new();
/// rooms.start("hall").exit("yard").passage("hall", "yard", &[]).one_way("hall", "pit", &[]);
/// let options = Options::new().with_quick(true).with_all_soft_locks(true);
/// let report = options.audit(&rooms.build()?, &Budget::new());
/// assert_eq!(report.fatal_steps()[0].to(), &Place::Room("pit".into()));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent choices")]
pub struct Options {
    pub(super) is_quick: bool,
    pub(super) wants_all_soft_locks: bool,
    pub(super) accepted: Vec<[Place; 2]>,
    pub(super) proof: Option<Proof>,
    pub(super) has_no_thresholds: bool,
    pub(super) never_lists: bool,
}

/// What matters to a caller who wants only the verdict, and a walk that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Proof {
    /// The flaws that are not looked for.
    pub(super) allowed: Vec<Flaw>,
    /// The places whose keys must be within reach, in order. Other keys need not be.
    pub(super) places: Vec<Spot>,
}

impl Options {
    /// The defaults.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Only decides whether a level can be won and lost. Its walks are then legal but need not be
    /// shortest, and what it requires is [skipped](moonring_core::Exhausted::Skipped).
    #[must_use]
    pub fn with_quick(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }

    /// Lists every step that can lose the level.
    #[must_use]
    pub fn with_all_soft_locks(self, wants_all_soft_locks: bool) -> Self {
        Self { wants_all_soft_locks, ..self }
    }

    /// Lists them, and lets a level pass that has no other than these, each from one place to another.
    #[must_use]
    pub fn with_accepted(mut self, steps: impl IntoIterator<Item = [Place; 2]>) -> Self {
        self.accepted.extend(steps);
        self.with_all_soft_locks(true)
    }

    /// A quick audit that stops at the first flaw that is not `allowed`, and explains nothing.
    /// Only the keys at these `places` can be unreachable.
    #[doc(hidden)]
    #[must_use]
    pub fn for_proof(self, allowed: &[Flaw], mut places: Vec<Spot>) -> Self {
        places.sort_unstable();
        Self { proof: Some(Proof { allowed: allowed.to_vec(), places }), ..self.with_quick(true) }
    }

    /// Uses the methods for hard levels at once, so that small levels can test them.
    #[doc(hidden)]
    #[must_use]
    pub fn without_thresholds(self) -> Self {
        Self { has_no_thresholds: true, ..self }
    }

    /// Never lists all the states of a small level, so that it can test the search of stages.
    #[doc(hidden)]
    #[must_use]
    pub fn without_listing(self) -> Self {
        Self { never_lists: true, ..self }
    }

    pub(super) fn looks_for(&self, flaw: Flaw) -> bool {
        self.proof.as_ref().is_none_or(|proof| !proof.allowed.contains(&flaw))
    }

    /// Whether it is a flaw if the keys of a place are out of reach.
    pub(super) fn must_reach(&self, place: Spot) -> bool {
        self.proof.as_ref().is_none_or(|proof| proof.places.binary_search(&place).is_ok())
    }
}

/// The fatal steps that an earlier audit listed for one level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Accepted {
    /// The level's file.
    pub file: Option<String>,
    /// Its name or its number there, where the file has several levels.
    pub level: Option<String>,
    /// For [`Options::with_accepted`].
    pub steps: Vec<[Place; 2]>,
}

impl Accepted {
    /// Reads what `maze audit --all-soft-locks --json` printed: an object for each level.
    ///
    /// # Errors
    /// If the text is anything else.
    pub fn parse(text: &str) -> Result<Vec<Self>> {
        let text = moonring_core::encoding::body(text);
        let mut objects = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        let mut all = Vec::new();
        loop {
            let offset = text.len() - text[objects.byte_offset()..].trim_start().len();
            let Some(object) = objects.next() else { return Ok(all) };
            let cause = "this is not what an audit of all soft-locks prints as JSON: an object with `fatal_steps`";
            let accepted = object.ok().as_ref().and_then(Self::of);
            all.push(accepted.ok_or_else(|| Error::invalid(cause).at_offset(text, offset))?);
        }
    }

    /// [`Self::parse`] of a file.
    ///
    /// # Errors
    /// If it cannot be read, or is anything else.
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        moonring_core::file::read_named(path.as_ref(), &Budget::new(), Self::parse)
    }

    fn of(object: &Value) -> Option<Self> {
        let place = |value: &Value| match value.as_array().map(Vec::as_slice) {
            Some([row, column]) => {
                Some(Place::Cell(row.as_u64()? as usize, column.as_u64()? as usize))
            }
            _ => value.as_str().map(|room| Place::Room(room.to_owned())),
        };
        let word = |name: &str| match &object[name] {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            number => Some(number.to_string()),
        };
        // A level that could not be read has no list.
        let steps = if object["status"] == "error" {
            &Vec::new()
        } else {
            object["fatal_steps"].as_array()?
        };
        let steps = steps.iter().map(|step| Some([place(&step["from"])?, place(&step["to"])?]));
        Some(Self {
            file: word("file"),
            level: word("level"),
            steps: steps.collect::<Option<_>>()?,
        })
    }
}
