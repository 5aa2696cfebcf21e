//! What every kind of game offers, once its values are known.

use std::panic::RefUnwindSafe;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::period::Period;

/// A game whose positions are told apart by a size.
pub(super) trait Family: Send + Sync + RefUnwindSafe {
    /// The Grundy value of a position.
    fn grundy(&self, size: u64) -> u64;

    /// The first move to a position of value `wanted`, or the next one after `after`.
    fn next_play(
        &self,
        size: u64,
        wanted: u64,
        after: Option<&Play>,
        meter: &mut Meter,
    ) -> Result<Option<Play>, Exhausted>;

    /// Any move to `wanted`, which is less than the position's value, so that there is one.
    fn lowering_play(
        &self,
        size: u64,
        wanted: u64,
        meter: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        self.next_play(size, wanted, None, meter)
    }

    /// The value that `play` leaves, if it is legal. This checks what [`Self::next_play`] finds.
    fn value_after(&self, size: u64, play: &Play) -> Option<u64>;

    /// The period of the values, if one is proved.
    fn period(&self) -> Option<Period> {
        None
    }

    /// What is known of misère play at every size.
    fn misere(&self) -> Misere<'_>;

    /// The sizes of the positions that a legal play leaves, in a family that has [`Options`].
    fn leaves<'a>(&'a self, _size: u64, play: &'a Play) -> &'a [u64] {
        play.leaves().unwrap_or_default()
    }
}

/// How a family behaves when whoever cannot move wins.
#[derive(Clone, Copy)]
pub(super) enum Misere<'a> {
    /// Each position equals the Nim heap of its value, in any sum.
    ///
    /// That holds for every subtraction game, finite or not. Let a be its least amount. By
    /// Ferguson's pairing, G(n) = 1 exactly if G(n - a) = 0, so a heap of value 0 that has a move
    /// has one to the value 1, and the misère mex rule applies to every heap.
    Nim,
    /// Each position is tame, and fickle exactly if its value is 0 or 1.
    Tame(&'a dyn Options),
    /// Nothing is known but the moves.
    Wild(&'a dyn Options),
    /// Not even the moves were kept.
    Unknown,
}

/// Is shown the positions that a move leaves.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[u64]) -> Result<(), Exhausted>;

/// A game's moves, one by one. Each leaves only positions of smaller sizes.
pub(super) trait Options {
    fn each_option(&self, size: u64, visit: Visit) -> Result<(), Exhausted>;
}

/// A move within one part.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Play {
    /// Leave these heaps, none empty, the smaller first.
    Leave(Vec<u64>),
    /// Draw this many edges of a largest drawing.
    Draw(u64),
    /// Make the move with this place in the position's list.
    Pick(usize),
}

impl Play {
    /// Leave one heap, or none if `left` is 0.
    pub(super) fn leave(left: u64) -> Self {
        Self::Leave(if left == 0 { vec![] } else { vec![left] })
    }

    /// What is left of a heap that was not split.
    pub(super) fn left(&self) -> Option<u64> {
        match self.leaves()? {
            [] => Some(0),
            &[left] => Some(left),
            _ => None,
        }
    }

    pub(super) fn leaves(&self) -> Option<&[u64]> {
        if let Self::Leave(leaves) = self { Some(leaves) } else { None }
    }
}
