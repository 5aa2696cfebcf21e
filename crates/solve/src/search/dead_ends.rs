//! Filling in the dead ends of a grid.
//!
//! The loops hardly branch on the walls, since no processor can predict a maze.
#![expect(clippy::inline_always, reason = "it must be compiled for the caller's instructions")]

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};
use moonring_core::bits::members;
use moonring_core::{Budget, Exhausted, simd};
use moonring_level::model::{Grid, Spot, Way, mark};

/// Two bits beside a cell's openings, so that it never looks like a dead end or a corridor.
pub(super) const KEPT: u8 = 0b11_0000;

/// A bit for each of the openings that lead one way only.
const TIPS: u64 = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;

/// For each cell a bit for each direction in which it has an open neighbour, none for a wall, and
/// [`KEPT`] if it has one of the marks `kept`. Walls follow, up to a multiple of 64.
#[inline(always)]
fn openings(grid: &Grid, marks: &[u8], kept: u8) -> Vec<u8> {
    let stride = grid.stride();
    let inner = marks.len() - 2 * stride;
    let part = |first: usize| &marks[first..first + inner];
    let up = part(0);
    let down = part(2 * stride);
    let left = part(stride - 1);
    let right = part(stride + 1);
    let here = part(stride);
    let mut openings = vec![0; marks.len().next_multiple_of(64)];
    for (i, open) in openings[stride..stride + inner].iter_mut().enumerate() {
        let walls = up[i] & 1 | (down[i] & 1) << 1 | (left[i] & 1) << 2 | (right[i] & 1) << 3;
        *open = if here[i] & mark::WALL == 0 { walls ^ 15 } else { 0 };
        *open |= if here[i] & kept == 0 { 0 } else { KEPT };
    }
    openings
}

#[inline(always)]
fn tips<S: Simd>(simd: S, openings: &[u8], budget: &Budget) -> Result<Vec<Spot>, Exhausted> {
    let mut tips = Vec::new();
    for (first, cells) in (0..).step_by(64).zip(openings.as_chunks::<64>().0) {
        let open = u8x64::load_array_ref(simd, cells);
        let are_tips = (open & (open - 1)).simd_eq(0) & open.simd_ne(0);
        budget.reserve(&mut tips, 512)?;
        tips.extend(members(are_tips.to_bitmask()).map(|cell| first + cell as Spot));
    }
    Ok(tips)
}

/// Walls up each cell with one open neighbour and none of the marks `kept`, until none is left.
/// Gives the openings that are left, and the number of cells filled.
pub(super) fn fill(
    grid: &Grid,
    marks: &mut [u8],
    kept: u8,
    budget: &Budget,
) -> Result<(Vec<u8>, usize), Exhausted> {
    let (tips, mut openings) = dispatch!(simd::level(), simd => {
        let openings = openings(grid, marks, kept);
        (tips(simd, &openings, budget), openings)
    });
    openings.truncate(marks.len());
    let filled = fill_from(tips?, &mut openings, marks, grid.offsets());
    budget.check()?;
    Ok((openings, filled))
}

/// Walls up those of the distinct cells `tips` that are dead ends, and what becomes one. Gives
/// the number of cells filled.
pub(super) fn fill_from(
    mut tips: Vec<Spot>,
    openings: &mut [u8],
    marks: &mut [u8],
    offsets: [Spot; 4],
) -> usize {
    tips.retain(|&tip| is_tip(openings[tip as usize]));
    // For a tip's opening: the offset of its neighbour, and what that one keeps of its own. A tip
    // has no opening left if it was one of the last two cells of a closed corridor.
    let step_table = step_table::<16>(offsets).map(|(offset, back)| (offset, !back));
    // Each tip eats its way along its corridor; taking them in turn lets their steps overlap.
    let mut tips = &mut tips[..];
    let mut filled = 0;
    while !tips.is_empty() {
        filled += tips.len();
        let mut alive = 0;
        for index in 0..tips.len() {
            let tip = tips[index];
            let open = std::mem::take(&mut openings[tip as usize]);
            let (offset, keeps) = step_table[usize::from(open & 15)];
            let mut next = tip.wrapping_add(offset);
            // Where walls are a cell thick this is always so.
            if openings[next as usize] & keeps == open {
                openings[next as usize] = 0;
                next = next.wrapping_add(offset);
                filled += 1;
            }
            openings[next as usize] &= keeps;
            tips[alive] = next;
            alive += (TIPS >> (openings[next as usize] & 63) & 1) as usize;
        }
        tips = &mut tips[..alive];
    }
    for (marks, &open) in marks.iter_mut().zip(&*openings) {
        *marks |= mark::WALL * u8::from(open == 0);
    }
    filled
}

/// For each of the first openings that leads one way: its offset, and the opening back.
pub(super) fn step_table<const N: usize>(offsets: [Spot; 4]) -> [(Spot, u8); N] {
    let mut step_table = [(0, 0); N];
    for way in 0..4 {
        step_table[1 << way] = (offsets[way], 1 << (way ^ 1));
    }
    step_table
}

pub(super) fn is_tip(open: u8) -> bool {
    (open != 0) & (open & open.wrapping_sub(1) == 0)
}

/// The way on from a corridor cell that was entered by `way`; `None` from a fork or a dead end.
#[inline]
pub(super) fn way_on(open: u8, way: Way) -> Option<Way> {
    let ahead = open & !(1 << (way ^ 1));
    ahead.is_power_of_two().then(|| ahead.trailing_zeros())
}
