//! A block of the left factor, as the kernels read it.

use std::ops::Range;

use moonring_core::bits::members;

use crate::kernel::aligned::{BITS, Line, WORDS};
use crate::words::{Squeeze, weight};

/// Each word of the rows as a column of its own; and, if they are few, a list of the ones.
#[derive(Default)]
pub(super) struct Columns {
    words: Vec<u64>,
    /// From one column to the next.
    stride: usize,
    /// The rows before and after these are 0, and are left out.
    rows: Range<usize>,
    ones: Vec<(u16, u16)>,
    is_sparse: bool,
    picked: Vec<u64>,
}

impl Columns {
    /// Takes the bits that `mask` picks from `rows` of `width` words, and closes the gaps. Gives
    /// the words that a dense method will read, in whole groups of sixteen rows.
    #[inline(always)]
    pub(super) fn load(&mut self, rows: &[u64], width: usize, mask: &Line) -> &mut [u64] {
        let is_used = |row: &[u64]| row.iter().zip(mask).fold(0, |any, (a, b)| any | a & b) != 0;
        let end = rows.chunks_exact(width).rposition(is_used).map_or(0, |last| last + 1);
        self.rows = rows[..end * width].chunks_exact(width).position(is_used).unwrap_or(0)..end;
        // An odd number of cache lines, so that the columns fall in different sets of the cache.
        self.stride = self.rows.len().next_multiple_of(16) | 8;
        let words = weight(mask).div_ceil(64);
        self.words.clear();
        self.words.resize(words * self.stride, 0);
        let rows = &rows[self.rows.start * width..end * width];
        if width == WORDS && weight(mask) == BITS {
            self.take_whole(rows.as_chunks().0);
        } else {
            let mut filled = 0;
            for (index, &mask) in mask.iter().enumerate().filter(|(_, mask)| **mask != 0) {
                self.picked.clear();
                self.picked.extend(rows.chunks_exact(width).map(|row| row[index] & mask));
                self.append(mask, filled);
                filled += mask.count_ones() as usize;
            }
        }
        // An addition takes about a quarter of the time of a word's look-ups.
        let few = words * (3 * self.rows.len() + 256);
        let fewer = |left: usize, words| left.checked_sub(weight(words));
        self.is_sparse = self.words.chunks(64).try_fold(few, fewer).is_some();
        if self.is_sparse {
            self.list_ones();
            return &mut [];
        }
        &mut self.words
    }

    /// Takes all of each line, a few lines at a time, so that each is fetched once.
    #[inline(always)]
    fn take_whole(&mut self, lines: &[Line]) {
        for (part, lines) in lines.chunks(64).enumerate() {
            for (index, column) in self.words.chunks_exact_mut(self.stride).enumerate().take(WORDS)
            {
                for (word, line) in column[64 * part..].iter_mut().zip(lines) {
                    *word = line[index];
                }
            }
        }
    }

    /// Puts the `picked` bits after the first `filled` of each row.
    #[inline(always)]
    fn append(&mut self, mask: u64, filled: usize) {
        let squeeze = Squeeze::new(mask);
        if squeeze.moves_any() {
            for word in &mut self.picked {
                *word = squeeze.apply(*word);
            }
        }
        let shift = (filled % 64) as u32;
        let (column, next) = self.words[filled / 64 * self.stride..].split_at_mut(self.stride);
        for (word, picked) in column.iter_mut().zip(&self.picked) {
            *word |= picked << shift;
        }
        if shift + mask.count_ones() > 64 {
            for (word, picked) in next.iter_mut().zip(&self.picked) {
                *word = picked >> (64 - shift);
            }
        }
    }

    #[inline(always)]
    fn list_ones(&mut self) {
        self.ones.clear();
        for (index, column) in self.words.chunks_exact(self.stride).enumerate() {
            for (row, &word) in column.iter().enumerate() {
                for at in members(word) {
                    self.ones.push((row as u16, (index * 64 + at) as u16));
                }
            }
        }
    }

    pub(super) fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    #[inline(always)]
    pub(super) fn column(&self, index: usize) -> &[u64] {
        &self.words[index * self.stride..][..self.stride]
    }

    /// The ones as (row, column), if adding rows one by one is quickest.
    #[inline(always)]
    pub(super) fn few_ones(&self) -> Option<&[(u16, u16)]> {
        self.is_sparse.then_some(&self.ones)
    }
}
