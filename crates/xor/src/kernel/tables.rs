//! The method of Four Russians.
//!
//! For six rows of B, say, all 64 sums are tabulated. Six bits of a row of A then cost one look-up
//! instead of up to six additions. One word of A is served by ten to sixteen tables, which stay in
//! or near the first-level cache while a block of C streams past them from the second. Fewer
//! tables are larger and take longer to fill, so they pay only for many rows.

use super::columns::Columns;
use super::lanes::Lanes;
use crate::kernel::aligned::{Line, Lines};

/// The tables take the words of A as they are.
pub(super) fn arrange(_: &mut [u64]) {}

/// `c += a * b`, where `N` vectors make a line.
#[inline(always)]
pub(super) fn add_product<V: Lanes, const N: usize>(
    a: &Columns,
    b: &[Line],
    c: &mut [Line],
    scratch: &mut Lines,
) {
    match c.len() {
        ..128 => Tables::<16>::add_product::<V, N>(a, b, c, scratch),
        // These spill out of the first-level cache, which is no loss where a line takes two loads.
        1200.. if N > 1 => Tables::<10>::add_product::<V, N>(a, b, c, scratch),
        _ => Tables::<12>::add_product::<V, N>(a, b, c, scratch),
    }
}

/// The bits of a word that one table serves, and where it starts among the lines of all tables.
#[derive(Clone, Copy)]
struct Table {
    shift: usize,
    bits: usize,
    start: usize,
}

/// A word shared evenly among `COUNT` tables.
struct Tables<const COUNT: usize>;

impl<const COUNT: usize> Tables<COUNT> {
    const EACH: [Table; COUNT] = {
        let mut tables = [Table { shift: 0, bits: 0, start: 0 }; COUNT];
        let mut at = 0;
        let mut start = 0;
        while at < COUNT {
            let shift = 64 * at / COUNT;
            tables[at] = Table { shift, bits: 64 * (at + 1) / COUNT - shift, start };
            start += 1 << tables[at].bits;
            at += 1;
        }
        tables
    };
    const LINES: usize = Self::EACH[COUNT - 1].start + (1 << Self::EACH[COUNT - 1].bits);

    #[inline(always)]
    fn add_product<V: Lanes, const N: usize>(
        a: &Columns,
        b: &[Line],
        c: &mut [Line],
        scratch: &mut Lines,
    ) {
        let lines = &mut scratch.scratch(Self::LINES)[..Self::LINES];
        for (index, b) in b.chunks(64).enumerate() {
            for Table { shift, bits, start } in Self::EACH {
                let rows = &b[b.len().min(shift)..b.len().min(shift + bits)];
                tabulate::<V, N>(rows, &mut lines[start..]);
            }
            let words = lines.as_flattened();
            for (line, &word) in c.iter_mut().zip(a.column(index)) {
                let mut sum = load::<V, N>(line);
                for table in 0..COUNT {
                    let Table { shift, bits, start } = Self::EACH[table];
                    // The entry's offset in words, by one rotation and one mask.
                    let offset =
                        word.rotate_right((shift as u32).wrapping_sub(3)) & ((8 << bits) - 8);
                    sum = add(sum, load(&words[8 * start + offset as usize..]));
                }
                store(sum, line);
            }
        }
    }
}

/// Every sum of `rows`. Where B ends within a table, A has zeros, and the rest of it is not read.
#[inline(always)]
fn tabulate<V: Lanes, const N: usize>(rows: &[Line], table: &mut [Line]) {
    table[0] = Line::default();
    for (place, row) in rows.iter().enumerate() {
        let row = load::<V, N>(row);
        let (without, with) = table.split_at_mut(1 << place);
        for (without, with) in without.iter().zip(with) {
            store(add(load(without), row), with);
        }
    }
}

/// `c += a * b` for an A with few ones, which are given as (row, column).
#[inline(always)]
pub(super) fn add_rows<V: Lanes, const N: usize>(ones: &[(u16, u16)], b: &[Line], c: &mut [Line]) {
    for &(row, column) in ones {
        let line = &mut c[usize::from(row)];
        store(add::<V, N>(load(line), load(&b[usize::from(column)])), line);
    }
}

#[inline(always)]
fn load<V: Lanes, const N: usize>(line: &[u64]) -> [V; N] {
    let mut vectors = [V::splat(0); N];
    for part in 0..N {
        vectors[part] = V::load(&line[part * V::WORDS..]);
    }
    vectors
}

#[inline(always)]
fn store<V: Lanes, const N: usize>(vectors: [V; N], line: &mut Line) {
    for part in 0..N {
        vectors[part].store(&mut line[part * V::WORDS..]);
    }
}

#[inline(always)]
fn add<V: Lanes, const N: usize>(mut sum: [V; N], other: [V; N]) -> [V; N] {
    for part in 0..N {
        sum[part] = sum[part].xor(other[part]);
    }
    sum
}
