//! The edge game on closed surfaces.
//!
//! A move draws one or more edges between points not yet joined, crossing nothing. Let m be the
//! most edges that can still be added. Every move lowers m, and drawing part of a largest
//! completion reaches each smaller number, so the position is a Nim heap of m.
//!
//! On an empty surface of Euler characteristic chi, m = min(n(n - 1)/2, 3(n - chi)) for n >= 3
//! points, but for three cases with one edge fewer (Ringel, 1955; Jungerman and Ringel, 1980).

use std::fmt;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use crate::family::{Family, Misere, Play};

/// The most edges that `points` points can carry on a torus. Exact up to 6 * 10^18 points.
#[inline]
pub const fn torus_edges(points: u64) -> u64 {
    if points <= 7 { points * points.saturating_sub(1) / 2 } else { 3 * points }
}

/// The most edges that `points` points can carry on a sphere. Exact up to 6 * 10^18 points.
#[inline]
pub const fn sphere_edges(points: u64) -> u64 {
    if points <= 2 { points / 2 } else { 3 * points - 6 }
}

/// A sphere with handles, or with at least one crosscap. Neither count passes 10^18.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Surface {
    Handles(u64),
    Crosscaps(u64),
}

impl Surface {
    pub(super) const SPHERE: Self = Self::Handles(0);
    pub(super) const TORUS: Self = Self::Handles(1);
    pub(super) const PROJECTIVE: Self = Self::Crosscaps(1);
    pub(super) const KLEIN: Self = Self::Crosscaps(2);
    pub(super) const FEWEST_POINTS: u64 = 2;

    /// 2 minus the Euler characteristic.
    fn euler_genus(self) -> u64 {
        match self {
            Self::Handles(handles) => 2 * handles,
            Self::Crosscaps(crosscaps) => crosscaps,
        }
    }
}

impl Family for Surface {
    fn grundy(&self, points: u64) -> u64 {
        match (*self, points) {
            (Self::SPHERE, _) => sphere_edges(points),
            (Self::TORUS, _) => torus_edges(points),
            (Self::KLEIN, 7) => 20,
            (Self::Crosscaps(3), 8) => 26,
            (Self::Handles(2), 9) => 32,
            _ => {
                let complete = u128::from(points) * u128::from(points - 1) / 2;
                let triangulated = 3 * (points + self.euler_genus() - 2);
                complete.min(triangulated.into()) as u64
            }
        }
    }

    fn next_play(
        &self,
        points: u64,
        wanted: u64,
        after: Option<&Play>,
        _: &mut Meter,
    ) -> Result<Option<Play>, Exhausted> {
        let most = self.grundy(points);
        Ok((wanted < most && after.is_none()).then(|| Play::Draw(most - wanted)))
    }

    fn value_after(&self, points: u64, play: &Play) -> Option<u64> {
        let Play::Draw(edges @ 1..) = play else { return None };
        self.grundy(points).checked_sub(*edges)
    }

    fn misere(&self) -> Misere<'_> {
        Misere::Nim
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SPHERE => f.write_str("sphere"),
            Self::TORUS => f.write_str("torus"),
            Self::PROJECTIVE => f.write_str("projective"),
            Self::KLEIN => f.write_str("klein"),
            Self::Handles(handles) => write!(f, "genus{handles}"),
            Self::Crosscaps(crosscaps) => write!(f, "crosscaps{crosscaps}"),
        }
    }
}
