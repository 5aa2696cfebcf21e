//! Shortest trees among up to 64 targets, by Prim's method, sixteen targets at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use moonring_core::bits::members;

/// Longer edges count as this long, and no penalty is larger.
pub(super) const LONGEST: i32 = 1 << 23;

pub(super) type Penalties = [i32; 64];

/// For each target the weight of an edge to it, made positive, above its number.
pub(super) type Edges = [u32; 64];

/// The edges among targets, each with the penalties of both its ends.
pub(super) struct Weights {
    pub(super) penalties: Penalties,
    from: Vec<Edges>,
    simd: Level,
}

impl Weights {
    pub(super) fn new(between: &[[u32; 64]], penalties: Penalties, simd: Level) -> Self {
        let mut weights = Self { penalties, from: Vec::new(), simd };
        let rows = between.iter().zip(penalties);
        weights.from = rows.map(|(steps, penalty)| weights.edges(steps, penalty)).collect();
        weights
    }

    /// The edges from a place that has some penalty, and is so many steps from each target.
    #[inline]
    pub(super) fn edges(&self, steps: &[u32; 64], penalty: i32) -> Edges {
        std::array::from_fn(|to| {
            let weight = steps[to].min(LONGEST as u32) as i32 + penalty + self.penalties[to];
            ((weight + 2 * LONGEST) as u32) << 6 | to as u32
        })
    }

    pub(super) fn from(&self, target: usize) -> &Edges {
        &self.from[target]
    }

    /// The weight of the shortest tree that joins some targets to a root. Fills `joins` with the
    /// edge by which each is joined, in their order.
    #[inline]
    pub(super) fn tree(&self, root: &Edges, targets: u64, joins: &mut Edges) -> i64 {
        let count = targets.count_ones() as usize;
        dispatch!(self.simd, simd => if targets >> 32 == 0 {
            self.join::<_, 2>(simd, root, targets, &mut joins[..count]);
        } else {
            self.join::<_, 4>(simd, root, targets, &mut joins[..count]);
        });
        joins[..count].iter().map(|&edge| i64::from(edge >> 6) - 2 * i64::from(LONGEST)).sum()
    }

    #[expect(clippy::inline_always, reason = "it must be compiled for the caller's instructions")]
    #[inline(always)]
    fn join<S: Simd, const N: usize>(
        &self,
        simd: S,
        root: &Edges,
        targets: u64,
        joins: &mut [u32],
    ) {
        let mut edges = root;
        let none = u32x16::splat(simd, u32::MAX);
        let mut nearest = [none; N];
        let mut waiting = targets;
        for join in joins {
            let mut least = none;
            for (part, nearest) in nearest.iter_mut().enumerate() {
                *nearest = nearest.min(u32x16::from_slice(simd, &edges[16 * part..][..16]));
                let waits =
                    <u32x16<S> as SimdBase<S>>::Mask::from_bitmask(simd, waiting >> (16 * part));
                least = least.min(waits.select(*nearest, none));
            }
            *join = least.reduce_min();
            waiting ^= 1 << (*join & 63);
            edges = &self.from[*join as usize & 63];
        }
    }

    /// Counts at each target the edges of a [tree](Self::tree) that `joins` describes, and gives
    /// the targets that are joined to the root.
    pub(super) fn count_ends(&self, joins: &[u32], ends: &mut [i32; 64]) -> u64 {
        let mut joined = 0;
        let mut at_root = 0;
        for &edge in joins {
            let to = edge as usize & 63;
            match members(joined).find(|&from| self.from[from][to] == edge) {
                Some(from) => ends[from] += 1,
                None => at_root |= 1 << to,
            }
            ends[to] += 1;
            joined |= 1 << to;
        }
        at_root
    }
}
