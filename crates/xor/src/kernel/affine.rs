//! The product by GFNI, which multiplies 8 x 8 blocks of bits in every lane at once.
//!
//! Transposing the bytes of eight rows' words turns them into eight such blocks, a row to a byte.
//! One block of A, copied to every lane, times a line of blocks of B gives a line of blocks of C.
//! Sixteen rows of C stay in registers over the whole sum, so that each load from B serves twice,
//! and are transposed back once. No step crosses a lane, so any vector width will do.

use super::columns::Columns;
use super::lanes::Lanes;
use crate::kernel::aligned::{Line, Lines};

/// Turns each eight words of A into eight blocks.
#[inline(always)]
pub(super) fn arrange(words: &mut [u64]) {
    for bytes in bytemuck::cast_slice_mut::<u64, u8>(words).as_chunks_mut::<64>().0 {
        let rows = *bytes;
        for at in 0..64 {
            bytes[at] = rows[at % 8 * 8 + at / 8];
        }
    }
}

/// `c += a * b`, where A has been through [`arrange`] and `N` vectors make a line.
#[inline(always)]
pub(super) fn add_product<V: Lanes, const N: usize>(
    a: &Columns,
    b: &[Line],
    c: &mut [Line],
    scratch: &mut Lines,
) {
    let blocks = scratch.scratch(b.len().next_multiple_of(64)).as_chunks_mut::<8>().0;
    for (group, blocks) in blocks.iter_mut().enumerate() {
        for part in 0..N {
            make_blocks::<V>(b.get(8 * group..).unwrap_or_default(), part * V::WORDS, blocks);
        }
    }
    for (pair, rows) in c.chunks_mut(16).enumerate() {
        for at in (0..N).map(|part| part * V::WORDS) {
            let mut sums = [[V::splat(0); 8]; 2];
            if N == 1 {
                multiply::<V, 8>(a, 16 * pair, blocks, at, 0, &mut sums);
            } else {
                multiply::<V, 4>(a, 16 * pair, blocks, at, 0, &mut sums);
                multiply::<V, 4>(a, 16 * pair, blocks, at, 4, &mut sums);
            }
            for (rows, sums) in rows.chunks_mut(8).zip(sums) {
                for (row, sum) in rows.iter_mut().zip(transpose_bytes(sums)) {
                    V::load(&row[at..]).xor(sum).store(&mut row[at..]);
                }
            }
        }
    }
}

/// As many bytes, from `first` on, of the sums for sixteen rows of A, as half of the registers hold.
#[inline(always)]
fn multiply<V: Lanes, const BYTES: usize>(
    a: &Columns,
    row: usize,
    blocks: &[[Line; 8]],
    at: usize,
    first: usize,
    sums: &mut [[V; 8]; 2],
) {
    let mut upper = [V::splat(0); BYTES];
    let mut lower = [V::splat(0); BYTES];
    for (index, blocks) in blocks.as_chunks::<8>().0.iter().enumerate() {
        let words = &a.column(index)[row..][..16];
        for (term, blocks) in blocks.iter().enumerate() {
            let left = [V::splat(words[term]), V::splat(words[8 + term])];
            for byte in 0..BYTES {
                let right = V::load(&blocks[first + byte][at..]);
                upper[byte] = upper[byte].xor(left[0].affine(right));
                lower[byte] = lower[byte].xor(left[1].affine(right));
            }
        }
    }
    sums[0][first..][..BYTES].copy_from_slice(&upper);
    sums[1][first..][..BYTES].copy_from_slice(&lower);
}

/// The blocks of the first eight `rows`, from word `at` on, as the instruction wants its matrices:
/// column `j` in byte `7 - j`. The instruction itself turns them, from rows in reverse order.
#[inline(always)]
fn make_blocks<V: Lanes>(rows: &[Line], at: usize, blocks: &mut [Line; 8]) {
    const REVERSED_UNITS: u64 = 0x0102_0408_1020_4080;
    let mut reversed = [V::splat(0); 8];
    for (vector, row) in reversed.iter_mut().rev().zip(rows) {
        *vector = V::load(&row[at..]);
    }
    for (block, line) in transpose_bytes(reversed).into_iter().zip(blocks) {
        V::splat(REVERSED_UNITS).affine(block).store(&mut line[at..]);
    }
}

/// In each lane, byte `j` of vector `i` changes places with byte `i` of vector `j`.
#[inline(always)]
fn transpose_bytes<V: Lanes>(mut vectors: [V; 8]) -> [V; 8] {
    swap_corners::<V, 4>(&mut vectors, 0x0000_0000_ffff_ffff);
    swap_corners::<V, 2>(&mut vectors, 0x0000_ffff_0000_ffff);
    swap_corners::<V, 1>(&mut vectors, 0x00ff_00ff_00ff_00ff);
    vectors
}

#[inline(always)]
fn swap_corners<V: Lanes, const STEP: usize>(vectors: &mut [V; 8], low_halves: u64) {
    let bits = 8 * STEP as u32;
    for pair in 0..4 {
        let upper = pair / STEP * 2 * STEP + pair % STEP;
        let first = vectors[upper];
        let second = vectors[upper + STEP];
        let change = first.shift_right(bits).xor(second).and(V::splat(low_halves));
        vectors[upper] = first.xor(change.shift_left(bits));
        vectors[upper + STEP] = second.xor(change);
    }
}
