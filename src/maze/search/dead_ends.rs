//! Filling in the dead ends of a grid.
//!
//! The loops hardly branch on the walls, since no processor can predict a maze.

use crate::bits::members;
use crate::maze::model::{Grid, Spot, Way, mark};
use crate::{Budget, Exhausted};

/// Two bits beside a cell's openings, so that it never looks like a dead end or a corridor.
pub(super) const KEPT: u8 = 0b11_0000;

/// A bit for each of the openings that lead one way only.
const TIPS: u64 = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;

/// For each cell a bit for each direction in which it has an open neighbour; none for a wall.
fn openings(grid: &Grid, marks: &[u8]) -> Vec<u8> {
    let stride = grid.stride();
    let inner = marks.len() - 2 * stride;
    let part = |first: usize| &marks[first..first + inner];
    let (up, down, left, right) = (part(0), part(2 * stride), part(stride - 1), part(stride + 1));
    let here = part(stride);
    let mut openings = vec![0; marks.len()];
    for (i, open) in openings[stride..stride + inner].iter_mut().enumerate() {
        let walls = up[i] & 1 | (down[i] & 1) << 1 | (left[i] & 1) << 2 | (right[i] & 1) << 3;
        *open = if here[i] & mark::WALL == 0 { walls ^ 15 } else { 0 };
    }
    openings
}

/// Walls up each cell with one open neighbour and none of the marks `kept`, until none is left.
/// Gives the openings that are left, and the number of cells filled.
pub(super) fn fill(
    grid: &Grid,
    marks: &mut [u8],
    kept: u8,
    budget: &Budget,
) -> Result<(Vec<u8>, usize), Exhausted> {
    let mut charge = budget.charge(marks.len())?;
    let mut openings = openings(grid, marks);
    for (open, marks) in openings.iter_mut().zip(&*marks) {
        *open |= if marks & kept == 0 { 0 } else { KEPT };
    }
    let mut are_tips = vec![0; marks.len().next_multiple_of(8)];
    are_tips.iter_mut().zip(&openings).for_each(|(flag, &open)| *flag = u8::from(is_tip(open)));
    let mut tips = Vec::new();
    charge.reserve(&mut tips, memchr::memchr_iter(1, &are_tips).count())?;
    for (word, flags) in are_tips.as_chunks::<8>().0.iter().enumerate() {
        let cells = members(u64::from_le_bytes(*flags));
        tips.extend(cells.map(|bit| (word * 8 + bit / 8) as Spot));
    }

    let filled = fill_from(tips, &mut openings, marks, grid.offsets());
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
    let mut links = [(0, 0); 16];
    for way in 0..4 {
        links[1 << way] = (offsets[way], !(1 << (way ^ 1)));
    }
    // Each tip eats its way along its corridor; taking them in turn lets their steps overlap.
    let (mut tips, mut filled) = (&mut tips[..], 0);
    while !tips.is_empty() {
        filled += tips.len();
        let mut alive = 0;
        for index in 0..tips.len() {
            let tip = tips[index];
            let (offset, keeps) =
                links[usize::from(std::mem::take(&mut openings[tip as usize]) & 15)];
            let next = tip.wrapping_add(offset);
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

pub(super) fn is_tip(open: u8) -> bool {
    (open != 0) & (open & open.wrapping_sub(1) == 0)
}

/// The way on from a corridor cell that was entered by `way`; `None` from a fork or a dead end.
#[inline]
pub(super) fn way_on(open: u8, way: Way) -> Option<Way> {
    let ahead = open & !(1 << (way ^ 1));
    ahead.is_power_of_two().then(|| ahead.trailing_zeros())
}
