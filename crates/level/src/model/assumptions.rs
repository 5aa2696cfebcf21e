//! What a reader had to assume, and the one assumption that solving can settle: whether a kind of
//! key is spent.

use moonring_core::text::{counted, quoted};
use moonring_core::{Error, Result};
use rustc_hash::FxHashSet;

use super::Model;

/// The assumption about a kind of which nothing says whether it is spent.
pub(crate) fn assume_kept(kind: &str) -> String {
    format!(
        "a key {} is taken as kept, so that it opens every such door; say `spent = true` or \
         `spent = false` under [keys] in a legend",
        quoted(kind)
    )
}

impl Model {
    /// The numbers of the kinds that are only assumed to be kept. Each has a sentence of its own
    /// among the assumptions, and that is all that a stored level keeps of it.
    #[must_use]
    pub fn unsettled_kinds(&self) -> Vec<u32> {
        if self.assumptions.is_empty() {
            return Vec::new();
        }
        let open: FxHashSet<&String> = self.assumptions.iter().collect();
        let is_open = |kind: &u32| open.contains(&assume_kept(self.kind_name(*kind)));
        (0..self.key_kinds as u32).filter(is_open).collect()
    }

    /// The same level if doors use up the keys of these kinds.
    #[must_use]
    pub fn with_spent(&self, kinds: &[u32]) -> Self {
        let mut level = self.clone();
        for &kind in kinds {
            level.kinds[kind as usize].spent = true;
            level.settle_kind(kind);
        }
        level
    }

    /// Drops the assumption about a kind, once the answer is known to be the same both ways.
    pub fn settle_kind(&mut self, kind: u32) {
        let settled = assume_kept(self.kind_name(kind));
        self.assumptions.retain(|assumption| *assumption != settled);
    }

    /// Whether an answer about the level may rest on a guess that the user has not accepted.
    #[must_use]
    pub fn is_unconfirmed(&self) -> bool {
        !self.is_assumed && !self.assumptions.is_empty()
    }

    /// What strict reading makes of the level's assumptions.
    ///
    /// # Errors
    /// If there is any.
    pub fn refuse_assumptions(&self) -> Result<()> {
        refuse_assumptions(&self.assumptions)
    }
}

/// What strict reading makes of the assumptions that are still open.
///
/// # Errors
/// If there is any.
pub fn refuse_assumptions(assumptions: &[String]) -> Result<()> {
    if assumptions.is_empty() {
        return Ok(());
    }
    let count = counted(assumptions.len(), "assumption");
    let numbered = (1..).zip(assumptions).map(|(n, text)| format!("({n}) {text}"));
    let all = numbered.collect::<Vec<_>>().join(". ");
    Err(Error::invalid(format!("strict reading refuses {count}: {all}")))
}
