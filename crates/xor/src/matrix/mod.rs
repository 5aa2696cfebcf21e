//! The matrix, and how it lies in memory.
//!
//! Columns are cut into strips of 512. Within a strip the rows follow one another, a cache line
//! each, so the kernels stream through memory with no packing, and threads take strips without
//! sharing any. The last strip is only as many words wide as it needs, so a row takes whole words
//! and no more. A large matrix with few ones is kept as lists instead: see [`sparse`].

mod arrange;
pub(super) mod builder;
mod convert;
pub(crate) mod echelon;
mod eliminate;
mod product;
mod small;
mod solve;
pub(crate) mod sparse;
mod transpose;

use std::fmt;

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::{Error, Result};
use moonring_core::random::Random;

use crate::bits::BitVec;
use crate::engine::Engine;
use crate::kernel::aligned::{BITS, Lines, WORDS};
use crate::lists::Lists;
use crate::strip::{Strip, StripMut};
use crate::words::{bit, flip, weight};

/// A matrix over GF(2), of any shape.
///
/// It takes a bit for each entry, with each row padded to whole words. A large one with few ones,
/// from a list of them or a file of that kind, takes 4 bytes for each one instead. Constructors
/// that take no [`Budget`] keep to the default memory limit. It parses from any text
/// [`Format`](crate::Format), and prints as rows of bits.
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
    /// The columns of each row's ones. A matrix that has these has no strips.
    lists: Option<Lists>,
}

impl Matrix {
    /// The most rows, and the most columns.
    pub(crate) const MAX_SIDE: usize = u32::MAX as usize;

    /// A matrix of zeros.
    ///
    /// # Errors
    /// If it would pass the default memory limit, or a side is 2<sup>32</sup> or more.
    pub fn zeros(rows: usize, columns: usize) -> Result<Self> {
        Self::zeros_if_room(rows, columns, &Budget::new())
    }

    /// The square matrix with ones on its diagonal.
    ///
    /// # Errors
    /// As for [`Self::zeros`].
    pub fn identity(side: usize) -> Result<Self> {
        Self::identity_if_room(side, &Budget::new())
    }

    fn identity_if_room(side: usize, budget: &Budget) -> Result<Self> {
        let mut diagonal = sparse::positions::Positions::new(side, side, side, budget)?;
        (0..side).try_for_each(|at| diagonal.flip(at, at))?;
        diagonal.finish()
    }

    fn expect_sides(rows: usize, columns: usize) -> Result<()> {
        let most = Self::MAX_SIDE;
        if rows.max(columns) > most {
            return Err(Error::too_large(format!("a matrix has at most {most} rows and columns")));
        }
        Ok(())
    }

    /// Zeros, if the budget has room for them.
    pub(super) fn zeros_if_room(rows: usize, columns: usize, budget: &Budget) -> Result<Self> {
        let words = columns.div_ceil(64);
        budget.ensure_room(rows.saturating_mul(words).saturating_mul(8))?;
        Self::expect_sides(rows, columns)?;
        let lines = Lines::zeros(words / WORDS * rows);
        let tail = vec![0; words % WORDS * rows];
        Ok(Self { rows, columns, lines, tail, lists: None })
    }

    /// A clone that the engine's threads share the making of: most of its cost is fresh pages.
    fn copy(&self, engine: &mut Engine) -> Result<Self, Exhausted> {
        const PIECE: usize = 1 << 16;
        if !engine.has_threads() {
            return Ok(self.clone());
        }
        let mut lines = Lines::zeros(self.lines.len());
        let budget = engine.budget;
        let pieces = lines.chunks_mut(PIECE).zip(self.lines.chunks(PIECE));
        engine.each(pieces.collect(), |_, (to, from)| {
            to.copy_from_slice(from);
            budget.check()
        })?;
        Ok(Self { lines, tail: self.tail.clone(), lists: None, ..*self })
    }

    pub(crate) fn bytes(&self) -> usize {
        match &self.lists {
            Some(lists) => 4 * (lists.len() + lists.total()),
            None => self.rows * self.words_per_row() * 8,
        }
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
        match &self.lists {
            Some(lists) => lists.get(row).binary_search(&(column as u32)).is_ok(),
            None => bit(self.strip(column / BITS).row(row), column % BITS),
        }
    }

    /// Sets one entry. In a sparse matrix too large to hold densely, that moves all later ones:
    /// build such a matrix by [`Self::from_positions`].
    ///
    /// # Panics
    /// If it is outside the matrix.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, value: bool) {
        if self.get(row, column) == value {
            return;
        }
        if self.lists.is_some() {
            const WORTH_DENSE: usize = 256 << 20;
            if let Ok(dense) = self.dense(&Budget::new().with_memory_limit(WORTH_DENSE)) {
                *self = dense.into_owned();
            }
        }
        match &mut self.lists {
            Some(lists) => lists.flip(row, column as u32),
            None => self.flip(row, column),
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
        (0..self.rows).map(|row| self.get(row, column)).collect()
    }

    /// How many ones there are.
    #[must_use]
    pub fn count_ones(&self) -> usize {
        let listed = self.lists.as_ref().map_or(0, Lists::total);
        listed + weight(self.lines.as_flattened()) + weight(&self.tail)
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
        if let Some(lists) = &self.lists {
            words.fill(0);
            return lists.get(row).iter().for_each(|&column| flip(words, column as usize));
        }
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
        let rows = self.rows;
        let width = self.words_per_row() % WORDS;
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
}

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns) == (other.rows, other.columns)
            && match (&self.lists, &other.lists) {
                (None, None) => *self.lines == *other.lines && self.tail == other.tail,
                _ => self.ones().eq(other.ones()),
            }
    }
}

impl Eq for Matrix {}

/// A sum with a term for each one, which comes out the same however the matrix is stored.
impl std::hash::Hash for Matrix {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let mut sum = 0_u64;
        let mut add = |row: usize, index: usize, word: u64| {
            let factor = Random::new((row as u64) << 32 | index as u64).word() | 1;
            sum = sum.wrapping_add(word.wrapping_mul(factor));
        };
        if self.lists.is_some() {
            self.ones().for_each(|(row, column)| add(row, column / 64, 1 << (column % 64)));
        } else {
            for strip in 0..self.strip_count() {
                for (row, words) in self.strip(strip).iter().enumerate() {
                    (strip * WORDS..).zip(words).for_each(|(index, &word)| add(row, index, word));
                }
            }
        }
        (self.rows, self.columns, sum).hash(state);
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
