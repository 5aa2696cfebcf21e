//! Permutations of the columns that keep the checks, and keep which words are trivial.
//!
//! Columns are coloured by their surroundings until no colour splits further. To see whether one
//! column can go to another, single each out, colour again, and go on so until every column has a
//! colour of its own. Colours are hashes and may mislead, so they only suggest a permutation: it
//! counts once it is seen to take every row to a row. A symmetry that is missed only costs time.

use moonring_core::budget::{Budget, Meter};
use moonring_core::disjoint_sets::DisjointSets;
use moonring_core::error::Result;
use moonring_core::random::Random;
use rustc_hash::{FxHashMap, FxHashSet};

use super::system::System;
use crate::lists::Lists;

/// The most columns to single out on the way to one permutation.
const DEEPEST: usize = 24;

struct Finder<'a> {
    /// The rows of the checks, and of the stabilisers or else the logicals.
    matrices: Vec<Lists>,
    work: f64,
    allowed: f64,
    meter: Meter<'a>,
}

/// The orbits, the largest first, under the symmetries that about `allowed` work finds; and the work.
pub(super) fn orbits(
    system: &System,
    allowed: f64,
    budget: &Budget,
) -> Result<(Vec<Vec<usize>>, f64)> {
    let columns = system.columns();
    let meter = budget.meter();
    meter.budget.ensure_room(columns * (2 * DEEPEST + 16) * size_of::<u64>())?;
    let mut matrices = Vec::new();
    for matrix in [system.checks].into_iter().chain(system.stabilisers.or(system.logicals)) {
        matrices.push(matrix.row_lists(budget)?.into_owned());
    }
    let mut finder = Finder { matrices, work: 0.0, allowed, meter };
    let plain = finder.refined(vec![0; columns])?;
    let sizes = class_sizes(&plain);
    let mut sets = DisjointSets::new(columns);
    let mut firsts = FxHashMap::default();
    for column in (0..columns).filter(|&column| sizes[&plain[column]] > 1) {
        if sets.first_of(column as u32) != column as u32 || finder.work > allowed {
            continue;
        }
        let colours = finder.singled_out(&plain, column)?;
        let first = *firsts.entry(summary(&colours)).or_insert(column);
        if first != column {
            let from = finder.singled_out(&plain, first)?;
            for (from, to) in
                finder.permutation(&from, &colours, 0)?.into_iter().flatten().enumerate()
            {
                sets.join(from as u32, to as u32);
            }
        }
    }
    let mut orbits = vec![Vec::new(); columns];
    (0..columns).for_each(|column| orbits[sets.first_of(column as u32) as usize].push(column));
    let mut by_size = vec![Vec::new(); columns + 1];
    for orbit in orbits {
        by_size[orbit.len()].push(orbit);
    }
    Ok((by_size.into_iter().skip(1).rev().flatten().collect(), finder.work))
}

fn mixed(value: u64) -> u64 {
    Random::new(value).word()
}

/// A hash of the colours that does not depend on their order.
fn summary(colours: &[u64]) -> u64 {
    colours.iter().fold(0, |sum, &colour| sum.wrapping_add(colour))
}

fn class_sizes(colours: &[u64]) -> FxHashMap<u64, usize> {
    let mut sizes = FxHashMap::with_capacity_and_hasher(colours.len(), rustc_hash::FxBuildHasher);
    for &colour in colours {
        *sizes.entry(colour).or_default() += 1;
    }
    sizes
}

impl Finder<'_> {
    fn refined(&mut self, mut colours: Vec<u64>) -> Result<Vec<u64>> {
        let mut classes = 0;
        loop {
            let mut next = colours.clone();
            let mut work = 8 * colours.len();
            for (rows, kind) in self.matrices.iter().zip(1_u64..) {
                for row in rows.iter() {
                    let sum =
                        row.iter().fold(kind, |sum, &at| sum.wrapping_add(colours[at as usize]));
                    let colour = mixed(sum);
                    for &at in row {
                        next[at as usize] = next[at as usize].wrapping_add(colour);
                    }
                }
                work += 2 * rows.total();
            }
            for colour in &mut next {
                *colour = mixed(*colour);
            }
            self.work += work as f64;
            self.meter.spend(work / 4)?;
            let before = std::mem::replace(&mut classes, class_sizes(&next).len());
            colours = next;
            if classes <= before || classes == colours.len() || self.work > self.allowed {
                return Ok(colours);
            }
        }
    }

    fn singled_out(&mut self, colours: &[u64], column: usize) -> Result<Vec<u64>> {
        let mut colours = colours.to_vec();
        colours[column] = mixed(!colours[column]);
        self.refined(colours)
    }

    /// A symmetry that takes each column to one whose colour in `to` is its own in `from`.
    fn permutation(
        &mut self,
        from: &[u64],
        to: &[u64],
        depth: usize,
    ) -> Result<Option<Vec<usize>>> {
        if summary(from) != summary(to) || depth > DEEPEST {
            return Ok(None);
        }
        let sizes = class_sizes(from);
        let Some(column) = from.iter().position(|colour| sizes[colour] > 1) else {
            let places: FxHashMap<u64, usize> = to.iter().copied().zip(0..).collect();
            let images: Option<Vec<_>> =
                from.iter().map(|colour| places.get(colour).copied()).collect();
            return Ok(images.filter(|images| self.is_symmetry(images)));
        };
        let next = self.singled_out(from, column)?;
        for image in (0..to.len()).filter(|&image| to[image] == from[column]) {
            if self.work > self.allowed {
                break;
            }
            let to = self.singled_out(to, image)?;
            if let Some(images) = self.permutation(&next, &to, depth + 1)? {
                return Ok(Some(images));
            }
        }
        Ok(None)
    }

    /// `images` are all different, as the colours that they came from are.
    fn is_symmetry(&self, images: &[usize]) -> bool {
        self.matrices.iter().all(|rows| {
            let all: FxHashSet<_> = rows.iter().collect();
            let mut image = Vec::new();
            rows.iter().all(|row| {
                image.clear();
                image.extend(row.iter().map(|&column| images[column as usize] as u32));
                image.sort_unstable();
                all.contains(&image[..])
            })
        })
    }
}
