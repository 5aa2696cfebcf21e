//! Writing an answer's fields in order, a line for each.

use moonring_core::Exhausted;
use serde::ser::{Serialize, SerializeMap, Serializer};

pub(super) struct Fields<M>(pub(super) M);

impl<M: SerializeMap> Fields<M> {
    pub(super) fn always(&mut self, name: &str, value: impl Serialize) -> Result<(), M::Error> {
        self.0.serialize_entry(name, &value)
    }

    pub(super) fn if_some(
        &mut self,
        name: &str,
        value: Option<impl Serialize>,
    ) -> Result<(), M::Error> {
        value.map_or(Ok(()), |value| self.always(name, value))
    }

    pub(super) fn if_true(&mut self, name: &str, value: bool) -> Result<(), M::Error> {
        self.if_some(name, value.then_some(true))
    }

    pub(super) fn if_any(&mut self, name: &str, list: &[impl Serialize]) -> Result<(), M::Error> {
        self.if_some(name, Some(list).filter(|list| !list.is_empty()))
    }

    /// Leaves out what was not asked for.
    pub(super) fn if_asked(
        &mut self,
        name: &str,
        value: Result<impl Serialize, Exhausted>,
    ) -> Result<(), M::Error> {
        let is_asked = !matches!(value, Err(Exhausted::Skipped));
        self.if_some(name, is_asked.then_some(OrUnknown(value)))
    }
}

/// What the budget left unfinished must not look like "none".
pub(super) struct OrUnknown<T>(pub(super) Result<T, Exhausted>);

impl<T: Serialize> Serialize for OrUnknown<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Ok(value) => value.serialize(serializer),
            Err(_) => serializer.serialize_str("unknown"),
        }
    }
}

/// A list that is written as it is walked, since it may have millions of items.
pub(super) struct Each<I>(pub(super) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
