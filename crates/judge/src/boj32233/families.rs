//! The inputs of 32233 on which solutions break.

use moonring_core::random::Random;

use super::counts::{MOST_POINTS, MOST_TORI, Tori};
use super::planting::{Planting, TOP_BIT, any_count, borrowing, telling_bit};
use super::rigging::change;
use crate::rules::Scale::{Large, Medium, Small};
use crate::rules::{Boundary, Family, Scale};

pub(super) const BOUNDARIES: &[Boundary<Tori>] = &[
    Boundary::new("one-torus", Small, 8, |_, case| Tori(vec![case as u64 + 2])),
    Boundary::new("few-points", Small, 14, |random, case| {
        needing(case as u64 / 2 + 2, case % 2 == 0, random)
    }),
    Boundary::new("overflow", Small, OVERFLOWS.len(), |random, case| {
        needing(OVERFLOWS[case], true, random)
    }),
    Boundary::new("low-bits", Small, 8, low_bits),
    Boundary::new("long-borrow", Small, 2 * EDGES.len(), long_borrow),
    Boundary::new("one-bit-off", Small, EDGES.len(), |random, case| {
        Planting { counts: Vec::new(), sum: 1 << EDGES[case] }.close(random)
    }),
    Boundary::new("most-points", Small, 2, |_, case| Tori(vec![MOST_POINTS; case + 1])),
    Boundary::new("full-rank", Medium, 8, full_rank),
    Boundary::new("every-change", Medium, 2, every_change),
    Boundary::new("needed-first", Large, 2, |random, case| {
        needles([1100, 70_000][case], Place::First, random)
    }),
    Boundary::new("needed-last", Large, 4, |random, case| {
        needles([130, 1100, 70_000, 220_000][case], Place::Last, random)
    }),
    Boundary::new("most-tori", Large, 5, most_tori),
];

pub(super) const FAMILIES: &[Family<Tori>] = &[
    Family::new("few-points-mixed", 2, few_points),
    Family::new("planted", 3, |random, scale| planted(random, scale).close_shuffled(random)),
    Family::new("near-miss", 2, near_miss),
    Family::new("all-needed", 2, all_needed),
    Family::new("close-borrows", 2, close_borrows),
    Family::new("repeats", 1, repeats),
    Family::new("needles", 1, |random, scale| {
        let place = *random.pick(&[Place::First, Place::Last, Place::Anywhere]);
        needles(length(random, scale), place, random)
    }),
];

/// Counts just past where n, 3n or n(n - 1) leaves an int, an unsigned, a double or a long.
const OVERFLOWS: [u64; 9] = [
    46_342,
    65_537,
    715_827_883,
    1_431_655_766,
    (1 << 31) + 1,
    3_037_000_501,
    (1 << 32) + 3,
    (1 << 53) + 1,
    MOST_POINTS,
];

/// The bits at which common types of number end.
const EDGES: [u64; 7] = [30, 31, 32, 53, 59, 60, TOP_BIT];

/// How many counts to choose, leaving room for the three that close a planting.
fn length(random: &mut Random, scale: Scale) -> usize {
    match scale {
        Small => 1 + random.below(5),
        Medium => 6 + random.below(130),
        Large => (128 + random.below(128)) << random.below(9),
    }
}

/// Where the values of one input end: low, high or anywhere.
fn top_bit(random: &mut Random) -> u64 {
    match random.below(3) {
        0 => random.within(4..=8),
        1 => random.within(4..=TOP_BIT),
        _ => TOP_BIT,
    }
}

/// A few counts that can be rigged only if the value of `count` is right.
fn needing(count: u64, swapped: bool, random: &mut Random) -> Tori {
    let mut planting = Planting::default();
    planting.add(count, swapped);
    // Another torus keeps the one that closes from being a twin, which would cancel any mistake.
    planting.add(random.within(9..=40), false);
    planting.close_shuffled(random)
}

/// The changes of these span the four lowest bits.
const LOW_BASIS: [u64; 4] = [5, 8, 10, 14];

/// Each odd XOR of four bits, which takes elimination down to the lowest.
fn low_bits(random: &mut Random, case: usize) -> Tori {
    let mut planting = Planting::default();
    for (place, count) in LOW_BASIS.into_iter().enumerate() {
        planting.add(count, (2 * case + 1) >> place & 1 == 1);
    }
    planting.close(random)
}

/// Two changes that differ in an edge bit and hardly elsewhere. One of them is needed, or both.
fn long_borrow(random: &mut Random, case: usize) -> Tori {
    let bit = EDGES[case / 2];
    let mut planting = Planting::default();
    planting.add(10, false);
    planting.add(8, false);
    planting.add(14, false);
    planting.add(borrowing(bit - 1, false, random), case % 2 == 1);
    planting.add(borrowing(bit, false, random), true);
    planting.close(random)
}

/// Changes that end at nearly the same bit, and so depend on one another. A few are spoiled.
fn close_borrows(random: &mut Random, scale: Scale) -> Tori {
    let top = telling_bit(TOP_BIT, random);
    let tall = random.chance(1, 3);
    let mut planting = Planting::default();
    for _ in 0..length(random, scale).max(4) {
        let count = match top.saturating_sub(random.below(3) as u64) {
            bit @ 3.. if random.chance(5, 6) => borrowing(bit, tall, random),
            _ => random.within(5..=14),
        };
        planting.add(count, random.chance(2, 3));
    }
    if random.chance(1, 4) {
        planting.sum ^= 1 << (top + 1).saturating_sub(random.below(4) as u64).min(TOP_BIT);
    }
    planting.close_shuffled(random)
}

/// The counts whose values follow rules of their own, sifted for a `Y` more often than not.
fn few_points(random: &mut Random, scale: Scale) -> Tori {
    let length = length(random, scale) + random.below(3);
    let most = random.within(4..=24);
    let wants_swaps = random.chance(2, 3);
    let mut draw = || Tori((0..length).map(|_| random.within(2..=most)).collect());
    let sifted = (0..8).map(|_| draw()).find(|tori| !wants_swaps || tori.swaps().is_some());
    sifted.unwrap_or_else(draw)
}

fn planted(random: &mut Random, scale: Scale) -> Planting {
    let top = top_bit(random);
    let mut planting = Planting::default();
    for _ in 0..length(random, scale) {
        planting.add(any_count(top, random), random.chance(1, 2));
    }
    planting
}

/// A planted answer that one bit spoils. A solution blind to that bit says `Y`.
fn near_miss(random: &mut Random, scale: Scale) -> Tori {
    let mut planting = planted(random, scale);
    planting.sum ^= 1 << telling_bit(TOP_BIT, random);
    planting.close_shuffled(random)
}

/// Up to `most` counts with independent changes that end at or below `top`.
fn independent(most: usize, top: u64, random: &mut Random) -> Vec<u64> {
    let mut bits: Vec<_> = (3..=top).collect();
    random.shuffle(&mut bits);
    let tall = top == TOP_BIT && random.chance(1, 2);
    bits.iter().take(most).map(|&bit| borrowing(bit, tall, random)).collect()
}

/// One answer, of many swaps: too many for a search of subsets, or for a narrow mask.
fn all_needed(random: &mut Random, scale: Scale) -> Tori {
    let top = if scale == Small { top_bit(random) } else { TOP_BIT };
    let mut planting = Planting::default();
    if random.chance(1, 2) {
        planting.add(random.within(5..=6), true);
    }
    for count in independent(length(random, scale), top, random) {
        planting.add(count, true);
    }
    planting.close_shuffled(random)
}

/// A few counts, each many times, and in order half of the time.
fn repeats(random: &mut Random, scale: Scale) -> Tori {
    let length = length(random, scale);
    let top = top_bit(random);
    let kinds = 1 + random.below(length.isqrt());
    let pool: Vec<_> = (0..kinds).map(|_| any_count(top, random)).collect();
    let mut planting = Planting::default();
    for _ in 0..length {
        planting.add(*random.pick(&pool), random.chance(1, 2));
    }
    let mut tori = planting.close(random);
    if random.chance(1, 2) {
        tori.0.sort_unstable();
    }
    tori
}

/// Changes that span all 62 bits, in four orders. The later cases lack one that the answer needs.
fn full_rank(random: &mut Random, case: usize) -> Tori {
    let mut counts = [LOW_BASIS.to_vec(), independent(usize::MAX, TOP_BIT, random)].concat();
    let mut planting = Planting::default();
    if case >= 4 {
        let missing = if case == 4 { 0 } else { random.below(counts.len()) };
        planting.sum = change(counts.remove(missing));
    }
    match case % 4 {
        0 => counts.sort_by_key(|&count| change(count)),
        1 => counts.sort_by_key(|&count| !change(count)),
        2 => counts.rotate_left(1),
        _ => random.shuffle(&mut counts),
    }
    for count in counts {
        planting.add(count, true);
    }
    planting.close(random)
}

/// Nearly all the changes that there are, rising or falling. The last are needed.
fn every_change(random: &mut Random, case: usize) -> Tori {
    let mut counts: Vec<_> =
        (0..12).flat_map(|_| independent(usize::MAX, TOP_BIT, random)).collect();
    counts.extend(LOW_BASIS);
    counts.sort_by_key(|&count| if case == 0 { change(count) } else { !change(count) });
    counts.dedup_by_key(|count| change(*count));
    let mut planting = Planting::default();
    for (place, &count) in counts.iter().enumerate() {
        planting.add(count, place + 1 == counts.len() || random.chance(1, 3));
    }
    planting.close(random)
}

#[derive(Clone, Copy)]
enum Place {
    First,
    Last,
    Anywhere,
}

/// At most `length` + 3 counts: a few that must be swapped, among many that are of no use.
fn needles(length: usize, place: Place, random: &mut Random) -> Tori {
    let needed = independent(1 + random.below(length.min(40)), TOP_BIT, random);
    let mut planting = Planting::default();
    let hay = random.below(3);
    for _ in needed.len()..length {
        let count = match hay {
            0 => random.within(2..=4),
            1 => plain(random.within(8..=1000)),
            _ => plain(random.within(MOST_POINTS / 2..=MOST_POINTS)),
        };
        planting.add(count, false);
    }
    hide(planting, &needed, place, random)
}

/// A count a little under this one, whose swap borrows nothing.
fn plain(count: u64) -> u64 {
    (count - 8) / 8 * 8 + 2
}

/// Adds counts that must be swapped, and closes the planting away from them.
fn hide(mut planting: Planting, needed: &[u64], place: Place, random: &mut Random) -> Tori {
    let hay = planting.counts.len();
    for &count in needed {
        planting.add(count, true);
    }
    let mut tori = planting.close(random);
    tori.0[hay..].rotate_left(needed.len());
    match place {
        Place::First => tori.0.reverse(),
        Place::Last => {}
        Place::Anywhere => random.shuffle(&mut tori.0),
    }
    tori
}

/// Exactly 10^6 counts: the longest input, the most work for a basis, and the highest indices.
fn most_tori(random: &mut Random, case: usize) -> Tori {
    let needed = independent(40, TOP_BIT, random);
    let draw: fn(&mut Random) -> u64 = match case {
        0 => |random| random.within(2..=4),
        1 => |random| random.within(MOST_POINTS / 2..=MOST_POINTS),
        2 => |random| borrowing(random.within(3..=TOP_BIT), true, random),
        3 => return Tori(vec![MOST_POINTS; MOST_TORI]),
        _ => return Tori((0..MOST_TORI).map(|_| random.within(7..=MOST_POINTS)).collect()),
    };
    let mut planting = Planting::default();
    for _ in needed.len() + 3..MOST_TORI {
        planting.add(draw(random), false);
    }
    // One more count is drawn until closing takes just the two places that are left.
    loop {
        let mut attempt = Planting { counts: Vec::new(), sum: planting.sum };
        attempt.add(draw(random).max(random.within(2..=40)), false);
        let last = hide(attempt, &needed, Place::Last, random);
        if planting.counts.len() + last.0.len() == MOST_TORI {
            return Tori([planting.counts, last.0].concat());
        }
    }
}
