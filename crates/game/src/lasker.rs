//! Lasker's Nim: take any number of counters from a heap, or split it in two.
//!
//! The values are the sizes, with each 4k + 3 and 4k + 4 exchanged: 0 1 2 4 3 5 6 8 7.
//!
//! It is tame. A heap of 2 or more has a value of 2 or more, and can be left as 1 or as nothing,
//! which is all that Bouton's argument for misère Nim needs.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::family::{Family, Misere, Options, Play, Visit};
use crate::period::Period;

pub(super) struct Lasker;

impl Lasker {
    /// The smaller heap of the first split that gives `wanted`, among those with `least`,
    /// `least + 4` and so on.
    ///
    /// Along these the two values keep their sum and their low two bits. A sum and an XOR decide
    /// which bits both values have, and each bit of the XOR is free to go to either.
    fn first_split(&self, heap: u64, wanted: u64, least: u64) -> Option<u64> {
        let bound = (least <= heap / 2).then(|| self.grundy(least))?;
        let other = self.grundy(heap - least);
        let shared = (bound + other).checked_sub(wanted)? / 2;
        if (bound ^ other ^ wanted) & 3 != 0
            || shared & wanted != 0
            || (shared ^ bound & other) & 3 != 0
        {
            return None;
        }
        let mut value = (shared | wanted) & !3 | bound & 3;
        for bit in (2..64).rev().map(|bit| wanted & 1 << bit) {
            value -= if value - bit >= bound { bit } else { 0 };
        }
        Some(least + value.checked_sub(bound)?).filter(|&smaller| smaller <= heap / 2)
    }
}

impl Family for Lasker {
    /// This is its own inverse.
    fn grundy(&self, heap: u64) -> u64 {
        match heap % 4 {
            0 => heap.saturating_sub(1),
            3 => heap + 1,
            _ => heap,
        }
    }

    fn next_play(
        &self,
        heap: u64,
        wanted: u64,
        after: Option<&Play>,
        _: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        let least = match after.and_then(Play::leaves) {
            None if self.grundy(wanted) < heap => {
                return Ok(Some(Play::leave(self.grundy(wanted))));
            }
            Some(&[smaller, _]) => smaller + 1,
            _ => 1,
        };
        let splits = (least..least + 4).filter_map(|least| self.first_split(heap, wanted, least));
        Ok(splits.min().map(|smaller| Play::Leave(vec![smaller, heap - smaller])))
    }

    fn value_after(&self, heap: u64, play: &Play) -> Option<u64> {
        match *play.leaves()? {
            [a, b] => (a + b == heap).then(|| self.grundy(a) ^ self.grundy(b)),
            _ => play.left().filter(|&left| left < heap).map(|left| self.grundy(left)),
        }
    }

    fn period(&self) -> Option<Period> {
        Some(Period::new(1, 4, 4))
    }

    fn misere(&self) -> Misere<'_> {
        Misere::Tame(self)
    }
}

impl Options for Lasker {
    fn each_option(&self, heap: u64, visit: Visit) -> Result<(), Exhausted> {
        (0..heap).try_for_each(|left| visit(&[left]))?;
        (1..=heap / 2).try_for_each(|smaller| visit(&[smaller, heap - smaller]))
    }
}
