//! Ways to make a list of counts simpler.
//!
//! Almost any plain edit turns a `Y` into an `N`, and so hides the failure. Most edits here
//! therefore mend the XOR as well.

use std::ops::Range;

use moonring_core::random::Random;
use moonring_game::{sphere_edges, torus_edges};

use super::counts::Tori;
use super::planting::counts_worth;
use crate::rules::{Rules, stretches};

pub(crate) enum Edit {
    Remove(Range<usize>),
    /// Puts in the place of these counts as few as have the same XOR.
    Merge(Range<usize>),
    RemovePair(usize, usize),
    /// Divides all counts by this power of two, and mends the XOR.
    Scale(u32),
    /// Lowers every count that is the first to the second.
    Lower(u64, u64),
    /// Lowers one count, and changes another so that the XOR stays.
    Trade {
        index: usize,
        to: u64,
        other: usize,
    },
    /// Takes out one count, and changes another so that the XOR stays.
    Absorb {
        index: usize,
        other: usize,
    },
}

pub(super) fn all(tori: &Tori) -> Vec<Edit> {
    const MOST_PIECES: usize = 512;
    const MOST_LOWERED: usize = 70;
    let counts = &tori.0;
    let mut edits = Vec::new();
    for range in stretches(counts.len(), MOST_PIECES) {
        edits.extend([Edit::Remove(range.clone()), Edit::Merge(range)]);
    }
    edits.extend([32, 16, 8, 4, 2, 1].map(Edit::Scale));
    if counts.len() > MOST_LOWERED {
        return edits;
    }
    let partners = if counts.len() <= 2 * Tori::SMALL { counts.len() } else { 1 };
    let others = |index: usize| (0..partners).filter(move |&other| other != index);
    for index in 0..counts.len() {
        edits.extend(others(index).map(|other| Edit::RemovePair(index, other)));
        edits.extend(others(index).map(|other| Edit::Absorb { index, other }));
    }
    for (index, &count) in counts.iter().enumerate() {
        for to in lower_counts(count) {
            edits.push(Edit::Lower(count, to));
            edits.extend(others(index).map(|other| Edit::Trade { index, to, other }));
        }
    }
    edits
}

/// Counts below this one, the lowest first.
fn lower_counts(count: u64) -> Vec<u64> {
    let fractions = [32, 16, 8, 4, 2, 1].map(|shift| count >> shift);
    let trimmed = [2, 4].map(|shift| count - (count >> shift));
    let round = 10_u64.pow(count.ilog10());
    let mut lower: Vec<_> = (2..=10).chain(fractions).chain(trimmed).chain([round]).collect();
    lower.extend((count <= 100).then_some(count - 1));
    lower.retain(|&to| (2..count).contains(&to));
    lower.sort_unstable();
    lower.dedup();
    lower
}

impl Edit {
    /// The new counts, which may not be valid.
    pub(super) fn apply(&self, tori: &Tori) -> Option<Vec<u64>> {
        let mut counts = tori.0.clone();
        let values = || tori.values(&tori.swaps().unwrap_or_default()).collect::<Vec<_>>();
        let mut random = Random::new(counts.len() as u64);
        match *self {
            Self::Remove(ref range) => drop(counts.drain(range.clone())),
            Self::Merge(ref range) => {
                let sum = values()[range.clone()].iter().fold(0, |sum, value| sum ^ value);
                counts.splice(range.clone(), counts_worth(sum, &mut random));
            }
            Self::RemovePair(one, other) => {
                counts.remove(one.max(other));
                counts.remove(one.min(other));
            }
            Self::Scale(shift) => return scaled(tori, shift, &mut random),
            Self::Lower(from, to) => {
                counts.iter_mut().filter(|n| **n == from).for_each(|n| *n = to);
            }
            Self::Trade { index, to, other } => {
                let values = values();
                counts[other] = count_worth(values[index] ^ values[other] ^ torus_edges(to))?;
                counts[index] = to;
            }
            Self::Absorb { index, other } => {
                let values = values();
                counts[other] = count_worth(values[index] ^ values[other])?;
                counts.remove(index);
            }
        }
        Some(counts)
    }
}

/// The count that has this value, as a torus or else as a sphere.
fn count_worth(value: u64) -> Option<u64> {
    let near = || (2..=6).chain([value / 3, value / 3 + 2]);
    let as_torus = near().find(|&count| torus_edges(count) == value);
    as_torus.or_else(|| near().find(|&count| sphere_edges(count) == value))
}

/// Smaller counts, of which the last two give way to those that keep a `Y` a `Y`.
fn scaled(tori: &Tori, shift: u32, random: &mut Random) -> Option<Vec<u64>> {
    let mut smaller = Tori(tori.0.iter().map(|&n| (n >> shift).max(n.min(8))).collect());
    if let Some(swaps) = tori.swaps() {
        smaller.0.truncate(tori.0.len().checked_sub(2)?);
        let sum = smaller.sum(&swaps);
        smaller.0.extend(counts_worth(sum, random));
    }
    Some(smaller.0)
}
