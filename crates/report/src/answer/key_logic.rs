//! The answer of `key-logic`.

use std::collections::BTreeMap;
use std::fmt::Write;

use moonring_core::text::printable;
use moonring_level::{Level, Place};
use serde::Serialize;
use serde::ser::SerializeMap;

use super::fields::{Each, Fields};
use crate::picture::Advice;

#[derive(Clone, Debug)]
pub(super) struct KeyLogicAnswer {
    pub(super) kind: String,
    pub(super) places: Vec<(Place, Option<usize>)>,
}

#[derive(Serialize)]
struct KeysNeeded<'a> {
    at: &'a Place,
    keys: Option<usize>,
}

impl KeyLogicAnswer {
    pub(super) fn fields<M: SerializeMap>(&self, out: &mut Fields<M>) -> Result<(), M::Error> {
        let places = self.places.iter().map(|(at, keys)| KeysNeeded { at, keys: *keys });
        out.always("key", &self.kind)?;
        out.always("places", Each(places))
    }

    pub(super) fn advice(&self, level: &Level) -> Advice {
        let mut things = BTreeMap::<Place, Vec<String>>::new();
        for key in level.keys() {
            let name = format!("key {}", printable(key.name()));
            things.entry(key.place().clone()).or_default().push(name);
        }
        for exit in level.exits() {
            things.entry(exit).or_default().push("exit".to_owned());
        }
        let mut lines = String::new();
        for (place, keys) in &self.places {
            let keys = keys.map_or_else(|| "never".to_owned(), |keys| keys.to_string());
            let things = things.get(place).map(|things| format!(" ({})", things.join(", ")));
            _ = writeln!(lines, "  {keys:>5}  {place}{}", things.unwrap_or_default());
        }
        let kind = &self.kind;
        let reason =
            format!("so many keys {kind} make each place sure, in whatever order they are spent");
        Advice { is_yes: true, verdict: "key logic", reason, lines }
    }
}
