//! Making counts whose answer is planted.
//!
//! Random counts almost never can be rigged, and nearly every wrong solution rightly says `N` of
//! them. So we choose the swaps first, then add the one or two tori that bring the XOR to 0.

use moonring_core::random::Random;
use moonring_game::{sphere_edges, torus_edges};

use super::counts::{COUNTS, MOST_POINTS, Tori};

/// The highest bit of any value.
pub(super) const TOP_BIT: u64 = 61;

/// Counts, and the XOR of their values after the swaps chosen so far.
#[derive(Default)]
pub(super) struct Planting {
    pub(super) counts: Vec<u64>,
    pub(super) sum: u64,
}

impl Planting {
    pub(super) fn add(&mut self, count: u64, swapped: bool) {
        self.counts.push(count);
        self.sum ^= if swapped { sphere_edges(count) } else { torus_edges(count) };
    }

    /// Adds up to three tori, so that the chosen swaps work.
    pub(super) fn close(mut self, random: &mut Random) -> Tori {
        self.counts.extend(counts_worth(self.sum, random));
        Tori(self.counts)
    }

    /// [`Self::close`], in a random order.
    pub(super) fn close_shuffled(self, random: &mut Random) -> Tori {
        let mut tori = self.close(random);
        random.shuffle(&mut tori.0);
        tori
    }
}

/// Up to three counts whose tori's values XOR to `sum`, which has no bit above [`TOP_BIT`].
pub(super) fn counts_worth(sum: u64, random: &mut Random) -> Vec<u64> {
    let largest = (sum + 16).min(MOST_POINTS);
    // A third of all values are a torus's, but some sums, such as one bit, are no two tori's.
    for attempt in 0_usize.. {
        let free = usize::from(attempt > 0) + usize::from(attempt > 40);
        let mut counts: Vec<_> = (0..free).map(|_| random.within(2..=largest)).collect();
        let rest = counts.iter().fold(sum, |rest, &count| rest ^ torus_edges(count));
        let last = (2..=6).chain([rest / 3]).find(|&count| torus_edges(count) == rest);
        counts.extend(last.filter(|count| COUNTS.contains(count)));
        if rest == 0 || counts.len() > free {
            return counts;
        }
    }
    unreachable!("an attempt succeeds")
}

/// A count whose swap borrows up to `bit`, from 3 to [`TOP_BIT`], and so changes all bits from 3 to
/// there. Of uniform counts, one in 2<sup>bit</sup> does. It is the least such, or `tall` and any.
pub(super) fn borrowing(bit: u64, tall: bool, random: &mut Random) -> u64 {
    let room = if tall { (3 * MOST_POINTS) >> (bit + 1) } else { u64::from(bit < 5) * 2 };
    loop {
        let value = (random.within(0..=room) << (bit + 1)) + (1 << bit) + random.within(0..=5);
        if value.is_multiple_of(3) && (7..=MOST_POINTS).contains(&(value / 3)) {
            return value / 3;
        }
    }
}

/// A bit up to `top`, as often as not one where some type of number ends.
pub(super) fn telling_bit(top: u64, random: &mut Random) -> u64 {
    const TELLING: [u64; 14] = [0, 1, 2, 3, 15, 16, 30, 31, 32, 52, 53, 59, 60, 61];
    let telling = *random.pick(&TELLING);
    if telling <= top && random.chance(1, 2) { telling } else { random.within(0..=top) }
}

/// A count of any of the kinds that solutions get wrong, whose value ends at about bit `top`.
pub(super) fn any_count(top: u64, random: &mut Random) -> u64 {
    let largest = ((2 << top) / 3).clamp(12, MOST_POINTS);
    match random.below(8) {
        0 => random.within(2..=9),
        1 => random.within(2..=largest),
        2 => largest - random.within(0..=8),
        _ => borrowing(
            telling_bit(top, random).max(3),
            top == TOP_BIT && random.chance(1, 2),
            random,
        ),
    }
}
