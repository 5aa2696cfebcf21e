//! Finds most options of a whole block of heaps at once, a bit for each heap.
//!
//! Each value has a row of bits that says which recent heaps have it. Splitting a heap of size a
//! off heap n gives the option v exactly if the row of v XOR G(a) has the bit n - k - a. So one
//! *probe*, a shifted load from that row, tries that split on all the heaps of a block. For each v
//! the probes that read the fullest rows go first, which finds in some dozens of probes what splits
//! taken in order would need thousands for.
//!
//! The sieve only ever reports true options. Those that it misses cost time, and nothing else.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u64x8};

use super::cell::Cell;
use crate::heap::rules::HeapRules;

/// How many heaps are sieved at once.
pub(super) const BLOCK: usize = 512;
/// Values from here on are left to the scans.
const MOST_ROWS: usize = 1024;
/// How far back a probe may look.
const REACH: usize = 32 * BLOCK;
/// The bytes of a row: twice the reach, so that it seldom slides, and a block to stagger the rows
/// in the cache.
const ROW: usize = (2 * REACH + BLOCK) / 8;
const MOST_PROBES: usize = 512;
/// How many probes of one value may read the same row.
const PROBES_PER_ROW: usize = 16;
/// A value is given up once this many probes in a row have found it for no further heap.
const BATCH: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Sieve {
    rows: Vec<u8>,
    /// The heap of the first bit of each row.
    origin: usize,
    /// For each value, where its probes read, in bits, for a block that starts at `origin + REACH`.
    probes: Vec<Vec<u32>>,
    /// For each eight heaps of the block, a byte for each value: which of them have that option.
    found: Vec<u8>,
}

impl Sieve {
    /// The memory of a sieve for values below `bound`.
    pub(super) fn bytes(bound: usize) -> usize {
        bound.min(MOST_ROWS) * (ROW + 4 * (MOST_PROBES + PROBES_PER_ROW) + BLOCK / 8)
    }

    /// A sieve for the heaps that follow `values`, which are whole blocks and below `bound`.
    pub(super) fn new<T: Cell>(rules: &HeapRules, values: &[T], bound: usize) -> Self {
        let rows = bound.min(MOST_ROWS);
        let first = values.len().saturating_sub(REACH);
        let mut sieve = Self {
            rows: vec![0; rows * ROW],
            origin: values.len().wrapping_sub(REACH),
            probes: choose_probes(rules, values, rows),
            found: vec![0; rows * BLOCK / 8],
        };
        for (heap, value) in (first..).zip(&values[first..]) {
            sieve.record(heap, value.index());
        }
        sieve
    }

    #[inline(always)]
    pub(super) fn record(&mut self, heap: usize, value: usize) {
        if value < self.probes.len() {
            let bit = heap.wrapping_sub(self.origin);
            self.rows[value * ROW + bit / 8] |= 1 << (bit % 8);
        }
    }

    /// Sieves the block that starts at heap `start`, for the values up to `largest`, and gives
    /// the number of probes made.
    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, start: usize, largest: usize) -> usize {
        if start.wrapping_sub(self.origin) == 2 * REACH {
            self.slide();
        }
        self.found.fill(0);
        let mut made = 0;
        let shift = start.wrapping_sub(self.origin).wrapping_sub(REACH) / 8;
        for (value, probes) in self.probes.iter().enumerate().take(largest + 1) {
            let found: u8x64<S> = probe(simd, &self.rows[shift..], probes, &mut made).bitcast();
            for (group, &heaps) in found.as_slice().iter().enumerate() {
                self.found[group * self.probes.len() + value] = heaps;
            }
        }
        made
    }

    /// Sets `seen[v]` to whether the option v was found for `heap`, a heap of the current block.
    #[inline(always)]
    pub(super) fn options<S: Simd>(&self, simd: S, heap: usize, seen: &mut [u8]) {
        let rows = self.probes.len();
        let (sieved, rest) = seen.split_at_mut(rows);
        let found = &self.found[heap % BLOCK / 8 * rows..][..rows];
        let chunks = sieved.as_chunks_mut::<32>().0.iter_mut().zip(found.as_chunks::<32>().0);
        for (seen, found) in chunks {
            (u8x32::load_array_ref(simd, found) & (1 << (heap % 8))).store_array(seen);
        }
        if !rest.is_empty() {
            rest.fill(0);
        }
    }

    fn slide(&mut self) {
        for row in self.rows.chunks_exact_mut(ROW) {
            row.copy_within(REACH / 8..2 * REACH / 8, 0);
            row[REACH / 8..].fill(0);
        }
        self.origin = self.origin.wrapping_add(REACH);
    }
}

/// The OR of the blocks of bits that start at each of `probes`, or at enough of them.
#[inline(always)]
fn probe<S: Simd>(simd: S, rows: &[u8], probes: &[u32], made: &mut usize) -> u64x8<S> {
    let mut found = u64x8::splat(simd, 0);
    for batch in probes.chunks(BATCH) {
        *made += batch.len();
        let before = found;
        for &bit in batch {
            let bytes = &rows[bit as usize / 8..][..=BLOCK / 8];
            let low: u64x8<S> = u8x64::from_slice(simd, &bytes[..BLOCK / 8]).bitcast();
            let high: u64x8<S> = u8x64::from_slice(simd, &bytes[1..]).bitcast();
            found |= (low >> (bit % 8)) | (high << (8 - bit % 8));
        }
        if found.simd_eq(before).all_true() || found.simd_eq(u64::MAX).all_true() {
            break;
        }
    }
    found
}

/// For each value below `rows`, its probes, the likeliest first.
fn choose_probes<T: Cell>(rules: &HeapRules, values: &[T], rows: usize) -> Vec<Vec<u32>> {
    // Looking back less than halfway keeps both heaps non-empty, and of different sizes.
    let reach = REACH.min(values.len().saturating_sub(1) / 2);
    let mut distances = vec![Vec::new(); rows];
    for distance in BLOCK..=reach {
        for amount in rules.splits.iter().take(4).filter(|&&amount| amount < distance) {
            if let Some(list) = distances.get_mut(values[distance - amount].index())
                && list.len() < PROBES_PER_ROW
            {
                list.push(distance);
            }
        }
    }
    let mut counts = vec![0_u32; rows];
    for value in values.iter().rev().take(REACH).filter(|value| value.index() < rows) {
        counts[value.index()] += 1;
    }
    let mut fullest: Vec<_> = (0..rows).filter(|&row| counts[row] > 0).collect();
    fullest.sort_by_key(|&row| Reverse(counts[row]));
    let probes_of = |value: usize| {
        let in_row = |&row: &usize| {
            distances[value ^ row].iter().map(move |back| (row * ROW * 8 + REACH - back) as u32)
        };
        fullest.iter().flat_map(in_row).take(MOST_PROBES).collect()
    };
    (0..rows).map(probes_of).collect()
}
