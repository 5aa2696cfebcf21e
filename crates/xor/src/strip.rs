//! Strips: 512 columns of a matrix, or its last few, with the rows one after another.

use std::ops::Range;

use crate::kernel::aligned::{Line, Lines, WORDS, padded};

/// Rows of `width` words, from 1 to [`WORDS`].
#[derive(Clone, Copy)]
pub(super) struct Strip<'a> {
    pub(super) words: &'a [u64],
    pub(super) width: usize,
}

/// A [`Strip`] that can be changed.
pub(super) struct StripMut<'a> {
    pub(super) words: &'a mut [u64],
    pub(super) width: usize,
}

impl<'a> Strip<'a> {
    pub(super) fn of_lines(lines: &'a [Line]) -> Self {
        Self { words: lines.as_flattened(), width: WORDS }
    }

    pub(super) fn len(self) -> usize {
        self.words.len() / self.width
    }

    #[inline]
    pub(super) fn row(self, row: usize) -> &'a [u64] {
        &self.words[row * self.width..][..self.width]
    }

    pub(super) fn iter(self) -> std::slice::ChunksExact<'a, u64> {
        self.words.chunks_exact(self.width)
    }

    pub(super) fn rows(self, rows: Range<usize>) -> Self {
        Self { words: &self.words[rows.start * self.width..rows.end * self.width], ..self }
    }

    pub(super) fn blocks(self, rows: usize) -> impl Iterator<Item = Self> {
        self.words.chunks(rows * self.width).map(move |words| Self { words, ..self })
    }

    /// A copy of the rows as whole lines.
    pub(super) fn copy_to(self, scratch: &mut Lines) -> &mut [Line] {
        let lines = scratch.scratch(self.len());
        lines.iter_mut().zip(self.iter()).for_each(|(line, row)| *line = padded(row));
        lines
    }

    /// The rows as whole lines, copied only if they are narrower.
    pub(super) fn as_lines(self, scratch: &'a mut Lines) -> &'a [Line] {
        if self.width == WORDS { self.words.as_chunks().0 } else { self.copy_to(scratch) }
    }
}

impl<'a> StripMut<'a> {
    pub(super) fn into_read(self) -> Strip<'a> {
        Strip { words: self.words, width: self.width }
    }

    pub(super) fn read(&self) -> Strip<'_> {
        Strip { words: self.words, width: self.width }
    }

    #[inline]
    pub(super) fn row(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    pub(super) fn split_at(&mut self, row: usize) -> (StripMut<'_>, StripMut<'_>) {
        let (above, below) = self.words.split_at_mut(row * self.width);
        (StripMut { words: above, width: self.width }, StripMut { words: below, width: self.width })
    }

    pub(super) fn rows(&mut self, rows: Range<usize>) -> StripMut<'_> {
        let words = &mut self.words[rows.start * self.width..rows.end * self.width];
        StripMut { words, width: self.width }
    }

    pub(super) fn blocks(&mut self, rows: usize) -> impl Iterator<Item = StripMut<'_>> {
        let width = self.width;
        self.words.chunks_mut(rows * width).map(move |words| StripMut { words, width })
    }

    #[inline]
    pub(super) fn swap(&mut self, first: usize, second: usize) {
        if self.width == WORDS {
            return self.words.as_chunks_mut::<WORDS>().0.swap(first, second);
        }
        for at in 0..self.width {
            self.words.swap(first * self.width + at, second * self.width + at);
        }
    }

    /// Lets `change` work on the rows as whole lines.
    pub(super) fn as_lines(&mut self, scratch: &mut Lines, change: impl FnOnce(&mut [Line])) {
        if self.width == WORDS {
            return change(self.words.as_chunks_mut().0);
        }
        let lines = self.read().copy_to(scratch);
        change(lines);
        for at in 0..self.width {
            let rows = self.words.chunks_exact_mut(self.width).zip(&*lines);
            rows.for_each(|(row, line)| row[at] = line[at]);
        }
    }
}
