//! Nim: take any number of counters from a heap. Its value is its size.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::family::{Family, Misere, Play};

pub(super) struct Nim;

impl Family for Nim {
    fn grundy(&self, size: u64) -> u64 {
        size
    }

    fn next_play(
        &self,
        size: u64,
        wanted: u64,
        after: Option<&Play>,
        _: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        Ok((wanted < size && after.is_none()).then(|| Play::leave(wanted)))
    }

    fn value_after(&self, size: u64, play: &Play) -> Option<u64> {
        play.left().filter(|&left| left < size)
    }

    fn misere(&self) -> Misere<'_> {
        Misere::Nim
    }
}
