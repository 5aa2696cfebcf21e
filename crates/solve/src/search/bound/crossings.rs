//! How often a walker must still cross each bridge.
//!
//! A bridge splits the key graph in two, so its crossings alternate. By the time a target is visited
//! the walker has crossed at least as often as for any earlier target, and once more if that
//! leaves it on the wrong side. The walk ends at one of the targets that nothing follows. This
//! counts the trips back that doors force, which makes it nearly exact on a tree. Each bridge has
//! one lane of a vector, so all are counted at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, mask8x64, u8x64};
use moonring_core::bits::members;

use super::lengths::Lengths;

/// A number for each bridge.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Counts([u8; 64]);

/// Where a target is.
#[derive(Clone, Copy)]
pub(in crate::search) struct Side {
    /// The only walker that can visit it.
    pub(in crate::search) walker: Option<usize>,
    /// The bridges that have all of its nodes on one side, and those that have them behind.
    pub(in crate::search) decided: u64,
    pub(in crate::search) behind: u64,
}

struct Target {
    bit: usize,
    /// The targets that come just before it.
    earlier: u64,
    side: Side,
}

/// A target with which a walker's walk may end.
struct Ending {
    bit: usize,
    walker: usize,
    side: Side,
    /// What that adds to the forced crossings of the latest state, or [`FOUND`].
    steps: u32,
}

const FOUND: u32 = u32::MAX;

pub(in crate::search) struct Crossings {
    pub(in crate::search) lengths: Lengths,
    /// Each after those that come earlier.
    targets: Vec<Target>,
    endings: Vec<Ending>,
    /// The least steps of each walker's endings.
    least: [u32; moonring_level::Level::MOST_WALKERS],
    /// For each target, the crossings until it is visited.
    counts: Vec<Counts>,
    simd: SimdLevel,
}

impl Crossings {
    /// For a set of targets, each with all that are visited before it.
    pub(in crate::search) fn new(
        lengths: Lengths,
        all: u64,
        earlier: &[u64; 64],
        side: &dyn Fn(usize) -> Side,
        simd: SimdLevel,
    ) -> Self {
        let mut order = Vec::with_capacity(64);
        order.extend(members(all).map(|bit| (earlier[bit].count_ones() as usize) << 6 | bit));
        order.sort_unstable();
        let mut followed = [0; moonring_level::Level::MOST_WALKERS];
        let target = |entry: usize| {
            let bit = entry & 63;
            let side = side(entry & 63);
            side.walker.inspect(|&walker| followed[walker] |= earlier[bit]);
            let earlier = members(earlier[bit]).fold(earlier[bit], |just, o| just & !earlier[o]);
            Target { bit, earlier, side }
        };
        let targets: Vec<_> = order.into_iter().map(target).collect();
        let mut endings = Vec::with_capacity(targets.len());
        endings.extend(targets.iter().filter_map(|&Target { bit, side, .. }| {
            let walker = side.walker.filter(|&walker| followed[walker] >> bit & 1 == 0)?;
            Some(Ending { bit, walker, side, steps: FOUND })
        }));
        let counts = vec![Counts([0; 64]); 64 - all.leading_zeros() as usize];
        Self {
            lengths,
            targets,
            endings,
            least: [FOUND; moonring_level::Level::MOST_WALKERS],
            counts,
            simd,
        }
    }

    /// The fewest steps on bridges that visiting the missing targets takes, for walkers that are
    /// behind the bridges `here`.
    #[inline]
    pub(in crate::search) fn steps(&mut self, missing: u64, here: u64) -> u64 {
        let (crossed, odd) = dispatch!(self.simd, simd => self.count(simd, missing, here));
        self.least.fill(FOUND);
        for Ending { bit, walker, side, steps } in &mut self.endings {
            let unless_found = if missing >> *bit & 1 == 0 { FOUND } else { 0 };
            *steps = self.lengths.of((here ^ odd ^ side.behind) & side.decided) | unless_found;
            self.least[*walker] = self.least[*walker].min(*steps);
        }
        crossed + self.least.into_iter().filter(|&steps| steps != FOUND).map(u64::from).sum::<u64>()
    }

    /// Each target with which a walk from the latest state may end, and how many more steps it then takes.
    pub(in crate::search) fn slacks(&self) -> impl Iterator<Item = (usize, u32)> {
        let endings = self.endings.iter().filter(|ending| ending.steps != FOUND);
        endings.map(|ending| (ending.bit, ending.steps - self.least[ending.walker]))
    }

    /// Those of them that take at most so many more.
    pub(in crate::search) fn endings_within(&self, slack: u64) -> u64 {
        self.slacks().map(|(bit, steps)| u64::from(u64::from(steps) <= slack) << bit).sum()
    }

    /// The steps of the crossings that the targets force, and the bridges with an odd number.
    /// It goes through the found targets too, since then its branches are always the same.
    #[expect(clippy::inline_always, reason = "it must be compiled for the caller's instructions")]
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, missing: u64, here: u64) -> (u64, u64) {
        let [zero, one] = [0, 1].map(|count| u8x64::splat(simd, count));
        let mut total = zero;
        for target in &self.targets {
            let mut counts = zero;
            for earlier in members(target.earlier) {
                counts = counts.max(u8x64::load_array_ref(simd, &self.counts[earlier].0));
            }
            let decided = target.side.decided & (missing >> target.bit & 1).wrapping_neg();
            let [decided, across] = [
                mask8x64::from_bitmask(simd, decided),
                mask8x64::from_bitmask(simd, here ^ target.side.behind),
            ];
            counts += decided.select((counts ^ across.select(one, zero)) & one, zero);
            counts.store_array(&mut self.counts[target.bit].0);
            total = total.max(counts);
        }
        let mut steps = 0;
        for times in 0.. {
            let more = total.simd_gt(times).to_bitmask();
            if more == 0 {
                break;
            }
            steps += u64::from(self.lengths.of(more));
        }
        (steps, (total & one).simd_eq(one).to_bitmask())
    }
}
