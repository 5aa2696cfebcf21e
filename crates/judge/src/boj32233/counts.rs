//! The input of 32233, and its limits.

use std::ops::RangeInclusive;

pub(super) const MOST_TORI: usize = 1_000_000;
pub(super) const MOST_POINTS: u64 = 1_000_000_000_000_000_000;
pub(super) const COUNTS: RangeInclusive<u64> = 2..=MOST_POINTS;

/// The number of points on each torus.
#[derive(Clone)]
pub(crate) struct Tori(pub(super) Vec<u64>);
