//! How often a walker must still cross each bridge.
//!
//! A bridge splits the key graph in two, so its crossings alternate. By the time a target is visited
//! the walker has crossed at least as often as for any earlier target, and once more if that
//! leaves it on the wrong side. The walk ends at one of the targets that nothing follows. This
//! counts the trips back that doors force, which makes it nearly exact on a tree. Each bridge has
//! one lane of a vector, so all are counted at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level as SimdLevel, dispatch, mask8x64, u8x64};

use super::bridges::Bridges;
use super::targets::Targets;
use crate::bits::members;
use crate::maze::model::Level;
use crate::maze::search::forest::Forest;

/// A number for each bridge.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Counts([u8; 64]);

pub(super) struct Crossings {
    pub(super) bridges: Bridges,
    /// Each after those that come earlier.
    targets: Vec<Target>,
    /// Those with which a walk may end, each after the only walker that can visit it.
    endings: Vec<(usize, Target)>,
    /// For each target, the crossings until it is visited.
    counts: Vec<Counts>,
    simd: SimdLevel,
}

#[derive(Clone, Copy)]
struct Target {
    bit: usize,
    /// The targets that come just before it.
    earlier: u64,
    /// The bridges that have all of its nodes on one side, and those that have them behind.
    decided: u64,
    behind: u64,
}

impl Crossings {
    pub(super) fn new(
        bridges: Bridges,
        forest: &Forest,
        targets: &Targets,
        simd: SimdLevel,
    ) -> Self {
        // For each target: the walkers that can visit it, and the bridges before all and any node.
        let mut sides = [(0_u64, u64::MAX, 0); 64];
        for node in forest.order.iter().map(|&node| node as usize) {
            for bit in members(targets.at[node]) {
                let (walkers, all, any) = &mut sides[bit];
                *walkers |= 1 << forest.links[node].walker;
                (*all, *any) = (*all & bridges.behind[node], *any | bridges.behind[node]);
            }
        }
        let mut order: Vec<_> = members(targets.all())
            .map(|bit| (targets.earlier[bit].count_ones() as usize) << 6 | bit)
            .collect();
        order.sort_unstable();
        let (mut list, mut followed) = (Vec::with_capacity(order.len()), [0; Level::MOST_WALKERS]);
        let walker = |bit: usize| {
            sides[bit].0.is_power_of_two().then(|| sides[bit].0.trailing_zeros() as usize)
        };
        for bit in order.into_iter().map(|entry| entry & 63) {
            let ((_, all, any), earlier) = (sides[bit], targets.earlier[bit]);
            if let Some(walker) = walker(bit) {
                followed[walker] |= earlier;
            }
            list.push(Target {
                bit,
                earlier: members(earlier).fold(earlier, |just, o| just & !targets.earlier[o]),
                decided: walker(bit).map_or(0, |walker| bridges.owned[walker] & !(all ^ any)),
                behind: all,
            });
        }
        let ending = |target: &Target| {
            walker(target.bit)
                .filter(|&walker| followed[walker] >> target.bit & 1 == 0)
                .map(|walker| (walker, *target))
        };
        let endings = list.iter().filter_map(ending).collect();
        let counts = vec![Counts([0; 64]); 64 - targets.all().leading_zeros() as usize];
        Self { bridges, targets: list, endings, counts, simd }
    }

    /// The fewest steps on bridges that visiting the missing targets takes.
    #[inline]
    pub(super) fn steps(&mut self, missing: u64, walkers: &[u64]) -> u64 {
        let (crossed, _, endings) = self.tally(missing, walkers);
        crossed + endings.into_iter().filter(|&steps| steps != u32::MAX).map(u64::from).sum::<u64>()
    }

    /// Each target with which a walk may end, and how many more steps it then takes at least.
    pub(super) fn slacks(&mut self, missing: u64, walkers: &[u64]) -> Vec<(usize, u32)> {
        let (_, side, least) = self.tally(missing, walkers);
        let slack = |(walker, target): &(usize, Target)| {
            (
                target.bit,
                self.bridges.steps((side ^ target.behind) & target.decided) - least[*walker],
            )
        };
        self.endings.iter().filter(|ending| missing >> ending.1.bit & 1 != 0).map(slack).collect()
    }

    /// The steps of the crossings that are forced, the bridges that a walker is then behind, and
    /// each walker's steps from there to its nearest ending.
    #[inline]
    fn tally(&mut self, missing: u64, walkers: &[u64]) -> (u64, u64, [u32; Level::MOST_WALKERS]) {
        let here = walkers.iter().fold(0, |all, &node| all | self.bridges.behind[node as usize]);
        let (crossed, odd) = dispatch!(self.simd, simd => self.count(simd, missing, here));
        let mut endings = [u32::MAX; Level::MOST_WALKERS];
        for (walker, target) in &self.endings {
            let steps = self.bridges.steps((here ^ odd ^ target.behind) & target.decided);
            let unless_found = u32::from(missing >> target.bit & 1 == 0).wrapping_neg();
            endings[*walker] = endings[*walker].min(steps | unless_found);
        }
        (crossed, here ^ odd, endings)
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
            let decided = target.decided & (missing >> target.bit & 1).wrapping_neg();
            let [decided, across] = [
                mask8x64::from_bitmask(simd, decided),
                mask8x64::from_bitmask(simd, here ^ target.behind),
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
            steps += u64::from(self.bridges.steps(more));
        }
        (steps, (total & one).simd_eq(one).to_bitmask())
    }
}
