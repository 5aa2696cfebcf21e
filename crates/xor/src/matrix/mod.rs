//! The matrix, and how it lies in memory.
//!
//! Columns are cut into strips of 512. Within a strip the rows follow one another, a cache line
//! each, so the kernels stream through memory with no packing, and threads take strips without
//! sharing any. The last strip is only as many words wide as it needs, so a row takes whole words
//! and no more.

mod arrange;
pub(super) mod builder;
mod convert;
pub(crate) mod echelon;
mod eliminate;
mod product;
mod solve;
mod transpose;

use std::fmt;

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{Error, Result};

use crate::bits::BitVec;
use crate::engine::Engine;
use crate::kernel::aligned::{BITS, Lines, WORDS};
use crate::strip::{Strip, StripMut};
use crate::words::{bit, flip, weight};

/// A dense matrix over GF(2), of any shape.
///
/// It takes a bit for each entry, with each row padded to whole words. Constructors that take no
/// [`Budget`] keep to the default memory limit. It parses from any text [`Format`](crate::Format), and prints as rows of
/// bits.
///
/// ```
/// use moonring::{Budget, xor::Matrix};
///
/// let matrix: Matrix = "110\n011\n101".parse()?;
/// assert_eq!(matrix.rank(&Budget::new())?, 2);
/// assert_eq!(matrix.kernel(&Budget::new())?.to_string(), "111\n");
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    /// The strips that are a whole line wide.
    lines: Lines,
    /// The narrower strip after them. Bits past the last column are 0.
    tail: Vec<u64>,
}

impl Matrix {
    /// The most rows, and the most columns.
    pub(crate) const MAX_SIDE: usize = u32::MAX as usize;

    /// A matrix of zeros.
    ///
    /// # Errors
    /// If it would pass the default memory limit, or a side is 2<sup>32</sup> or more.
    pub fn zeros(rows: usize, columns: usize) -> Result<Self> {
        Ok(Self::zeros_if_room(rows, columns, &Budget::new())?)
    }

    /// The square matrix with ones on its diagonal.
    ///
    /// # Errors
    /// As for [`Self::zeros`].
    pub fn identity(side: usize) -> Result<Self> {
        Ok(Self::zeros(side, side)?.with_diagonal())
    }

    fn with_diagonal(mut self) -> Self {
        (0..self.rows).for_each(|at| self.flip(at, at));
        self
    }

    /// Zeros, if the budget has room for them.
    pub(super) fn zeros_if_room(rows: usize, columns: usize, budget: &Budget) -> Result<Self> {
        let words = columns.div_ceil(64);
        budget.ensure_room(rows.saturating_mul(words).saturating_mul(8))?;
        if rows.max(columns) > Self::MAX_SIDE {
            let most = Self::MAX_SIDE;
            return Err(Error::too_large(format!("a matrix has at most {most} rows and columns")));
        }
        let (lines, tail) = (Lines::zeros(words / WORDS * rows), vec![0; words % WORDS * rows]);
        Ok(Self { rows, columns, lines, tail })
    }

    /// A clone that the engine's threads share the making of: most of its cost is fresh pages.
    fn copy(&self, engine: &mut Engine) -> Result<Self, Exhausted> {
        const PIECE: usize = 1 << 16;
        if !engine.has_threads() {
            return Ok(self.clone());
        }
        let (mut lines, budget) = (Lines::zeros(self.lines.len()), engine.budget);
        let pieces = lines.chunks_mut(PIECE).zip(self.lines.chunks(PIECE));
        engine.each(pieces.collect(), |_, (to, from)| {
            to.copy_from_slice(from);
            budget.check()
        })?;
        Ok(Self { lines, tail: self.tail.clone(), ..*self })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.rows * self.words_per_row() * 8
    }

    /// How many rows there are.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// How many columns there are.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One entry.
    ///
    /// # Panics
    /// If it is outside the matrix.
    #[must_use]
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        assert!(row < self.rows && column < self.columns, "({row}, {column}) is outside {self:?}");
        bit(self.strip(column / BITS).row(row), column % BITS)
    }

    /// Sets one entry.
    ///
    /// # Panics
    /// If it is outside the matrix.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, value: bool) {
        if self.get(row, column) != value {
            self.flip(row, column);
        }
    }

    /// A copy of one row.
    ///
    /// # Panics
    /// If there is no such row.
    #[must_use]
    pub fn row(&self, row: usize) -> BitVec {
        assert!(row < self.rows, "row {row} is outside {self:?}");
        let mut bits = BitVec::zeros(self.columns);
        self.read_row(row, bits.words_mut());
        bits
    }

    /// A copy of one column.
    ///
    /// # Panics
    /// If there is no such column.
    #[must_use]
    pub fn column(&self, column: usize) -> BitVec {
        assert!(column < self.columns, "column {column} is outside {self:?}");
        self.strip(column / BITS).iter().map(|row| bit(row, column % BITS)).collect()
    }

    /// How many ones there are.
    #[must_use]
    pub fn count_ones(&self) -> usize {
        weight(self.lines.as_flattened()) + weight(&self.tail)
    }

    pub(super) fn words_per_row(&self) -> usize {
        self.columns.div_ceil(64)
    }

    #[inline]
    pub(super) fn flip(&mut self, row: usize, column: usize) {
        flip(self.strip_mut(column / BITS).row(row), column % BITS);
    }

    /// Fills [`Self::words_per_row`] `words` from a row.
    #[inline]
    pub(super) fn read_row(&self, row: usize, words: &mut [u64]) {
        let (lines, tail) = words.as_chunks_mut();
        lines
            .iter_mut()
            .enumerate()
            .for_each(|(at, line)| *line = self.lines[at * self.rows + row]);
        let width = tail.len();
        tail.iter_mut().enumerate().for_each(|(at, word)| *word = self.tail[row * width + at]);
    }

    /// Fills a row from [`Self::words_per_row`] `words`, whose bits past the last column are 0.
    #[inline]
    pub(super) fn write_row(&mut self, row: usize, words: &[u64]) {
        let (lines, tail) = words.as_chunks();
        lines.iter().enumerate().for_each(|(at, line)| self.lines[at * self.rows + row] = *line);
        tail.iter().enumerate().for_each(|(at, word)| self.tail[row * tail.len() + at] = *word);
    }

    pub(super) fn strip_count(&self) -> usize {
        self.columns.div_ceil(BITS)
    }

    #[inline]
    pub(super) fn strip(&self, index: usize) -> Strip<'_> {
        match self.words_per_row() - index * WORDS {
            WORDS.. => Strip::of_lines(&self.lines[index * self.rows..][..self.rows]),
            width => Strip { words: &self.tail, width },
        }
    }

    #[inline]
    fn strip_mut(&mut self, index: usize) -> StripMut<'_> {
        let width = (self.words_per_row() - index * WORDS).min(WORDS);
        let words = match width {
            WORDS => self.lines[index * self.rows..][..self.rows].as_flattened_mut(),
            _ => &mut self.tail,
        };
        StripMut { words, width }
    }

    /// A way to read any strip before `first`, and the strips from there on. Without rows there
    /// are none.
    pub(super) fn split_strips<'a>(
        &'a mut self,
        first: usize,
    ) -> (impl Fn(usize) -> Strip<'a>, impl Iterator<Item = StripMut<'a>>) {
        let (rows, width) = (self.rows, self.words_per_row() % WORDS);
        let (left, right) = self.lines.split_at_mut(first * rows);
        let left = &*left;
        let whole = right.chunks_exact_mut(rows.max(1));
        let whole = whole.map(|lines| StripMut { words: lines.as_flattened_mut(), width: WORDS });
        let tail = (!self.tail.is_empty()).then_some(StripMut { words: &mut self.tail, width });
        (move |index| Strip::of_lines(&left[index * rows..][..rows]), whole.chain(tail))
    }

    /// `3 x 4`.
    #[doc(hidden)]
    pub fn shape(&self) -> String {
        format!("{} x {}", self.rows, self.columns)
    }

    fn contents(&self) -> (usize, usize, &[u64], &[u64]) {
        (self.rows, self.columns, self.lines.as_flattened(), &self.tail)
    }
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        self.contents() == other.contents()
    }
}

impl Eq for Matrix {}

impl std::hash::Hash for Matrix {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}

/// The shape, and the entries if they are few.
impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix({}", self.shape())?;
        if self.rows <= 16 && (1..=64).contains(&self.columns) {
            (0..self.rows).try_for_each(|row| write!(f, " {}", self.row(row)))?;
        }
        f.write_str(")")
    }
}
