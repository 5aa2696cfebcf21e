//! The textbook baseline: breadth-first search over (cell, keys held). It finds no route.

use std::collections::{HashSet, VecDeque};

/// What the glyphs of a level mean.
#[derive(Clone, Copy)]
pub(crate) struct Glyphs {
    pub(crate) start: u8,
    /// With no exit glyph, the goal is to hold every key.
    pub(crate) exit: Option<u8>,
    /// The bit of a key's letter.
    pub(crate) bit: fn(u8) -> u8,
}

pub(crate) const CONTEST: Glyphs = Glyphs { start: b'0', exit: Some(b'1'), bit: |key| key - b'a' };

/// With the states in an array, for up to six kinds.
#[inline(always)]
#[allow(clippy::inline_always, reason = "a textbook program has its glyphs as constants")]
pub(crate) fn in_array(text: &str, glyphs: Glyphs, kinds: usize) -> Option<usize> {
    let grid: Vec<_> = text.lines().skip(1).map(str::as_bytes).collect();
    let columns = grid[0].len();
    let mut seen = vec![false; (grid.len() * columns) << kinds];
    search(&grid, glyphs, |row, column, keys| {
        !std::mem::replace(&mut seen[(row * columns + column) << kinds | keys as usize], true)
    })
}

/// With the states in a hash set.
pub(crate) fn in_hash_set(text: &str, glyphs: Glyphs) -> Option<usize> {
    in_hash_set_until(text, glyphs, || false)
}

/// The same, but it admits no more states once `gives_up`, which is asked now and then, says so.
#[inline(always)]
#[allow(clippy::inline_always, reason = "as above")]
pub(crate) fn in_hash_set_until(
    text: &str,
    glyphs: Glyphs,
    gives_up: impl Fn() -> bool,
) -> Option<usize> {
    let grid: Vec<_> = text.lines().map(str::as_bytes).collect();
    let mut seen = HashSet::new();
    let mut has_given_up = false;
    search(&grid, glyphs, |row, column, keys| {
        has_given_up = has_given_up || (seen.len() % (1 << 20) == 1 << 19 && gives_up());
        !has_given_up && seen.insert((row as u16, column as u16, keys))
    })
}

#[inline(always)]
#[allow(clippy::inline_always, reason = "as above")]
fn search(
    grid: &[&[u8]],
    Glyphs { start, exit, bit }: Glyphs,
    mut is_new: impl FnMut(usize, usize, u32) -> bool,
) -> Option<usize> {
    let keys = grid.iter().copied().flatten().filter(|glyph| glyph.is_ascii_lowercase());
    let all = exit.is_none().then(|| keys.fold(0, |all, &key| all | 1 << bit(key)));
    let find = |(row, line): (usize, &&[u8])| Some((row, line.iter().position(|&g| g == start)?));
    let (row, column) = grid.iter().enumerate().find_map(find)?;
    is_new(row, column, 0);
    let mut queue = VecDeque::from([(row, column, 0, 0)]);
    while let Some((row, column, keys, steps)) = queue.pop_front() {
        if Some(grid[row][column]) == exit || Some(keys) == all {
            return Some(steps);
        }
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let row = row.wrapping_add_signed(down);
            let column = column.wrapping_add_signed(right);
            let keys = match grid.get(row).and_then(|line| line.get(column)) {
                None | Some(b'#') => continue,
                Some(&glyph) if Some(glyph) == exit => keys,
                Some(door @ b'A'..=b'Z') if keys >> bit(door + 32) & 1 == 0 => continue,
                Some(&key @ b'a'..=b'z') => keys | 1 << bit(key),
                Some(_) => keys,
            };
            if is_new(row, column, keys) {
                queue.push_back((row, column, keys, steps + 1));
            }
        }
    }
    None
}
