//! One sentence of a report.

use moonring_core::text::{listed, printable};
use moonring_level::model::Place;

const MOST_PLACES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Good,
    Bad,
    Doubt,
    Plain,
}

/// A few words that stand out, and the rest of the sentence.
pub(super) struct Line {
    pub(super) tone: Tone,
    pub(super) lead: &'static str,
    pub(super) rest: String,
    /// The places that it speaks of.
    pub(super) places: Vec<Place>,
}

impl Line {
    pub(super) fn plain(lead: &'static str, rest: String) -> Self {
        Self { tone: Tone::Plain, lead, rest, places: Vec::new() }
    }

    pub(super) fn at(self, places: &mut dyn Iterator<Item = &Place>) -> Self {
        Self { places: places.take(MOST_PLACES).cloned().collect(), ..self }
    }
}

pub(super) fn line(tone: Tone, lead: &'static str, rest: impl AsRef<str>) -> Line {
    Line { tone, ..Line::plain(lead, printable(rest.as_ref()).into_owned()) }
}

pub(super) fn keys(names: Vec<String>, most: usize) -> String {
    match names.len() {
        0 => "no key".to_owned(),
        1 => format!("key {}", names[0]),
        _ => format!("keys {}", listed(names, most)),
    }
}
