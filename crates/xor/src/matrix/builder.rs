//! Building a matrix from rows whose number is not known, with no second copy of it.

use moonring_core::budget::{Budget, Exhausted};

use super::Matrix;
use crate::kernel::aligned::{Line, Lines, WORDS};
use crate::words::{bit, flip};

/// Rows, one after another.
pub(crate) struct RowBuilder {
    rows: usize,
    columns: usize,
    lines: Vec<u64>,
    tail: Vec<u64>,
}

impl RowBuilder {
    pub(crate) fn new(columns: usize) -> Self {
        Self { rows: 0, columns, lines: Vec::new(), tail: Vec::new() }
    }

    /// Adds a row of just enough words, whose bits past the last column are 0.
    #[inline]
    pub(crate) fn push(&mut self, words: &[u64], budget: &Budget) -> Result<(), Exhausted> {
        let (lines, tail) = words.split_at(words.len() / WORDS * WORDS);
        for (all, more) in [(&mut self.lines, lines), (&mut self.tail, tail)] {
            budget.reserve(all, more.len())?;
            all.extend(more.iter().copied());
        }
        self.rows += 1;
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Matrix {
        self.lines.shrink_to_fit();
        self.tail.shrink_to_fit();
        let mut lines = Lines::from_words(self.lines);
        sort_into_strips(&mut lines, self.rows);
        Matrix { rows: self.rows, columns: self.columns, lines, tail: self.tail, lists: None }
    }
}

/// Moves each line from its place in its row to its place in its strip, a cycle at a time.
fn sort_into_strips(lines: &mut [Line], rows: usize) {
    let strips = lines.len() / rows.max(1);
    let mut placed = vec![0; lines.len().div_ceil(64)];
    for start in 0..lines.len() {
        let mut at = start;
        let mut carried = lines[start];
        while !bit(&placed, start) {
            at = at % strips * rows + at / strips;
            std::mem::swap(&mut carried, &mut lines[at]);
            flip(&mut placed, at);
        }
    }
}
