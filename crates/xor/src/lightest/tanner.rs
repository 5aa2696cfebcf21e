//! Sparse checks: which columns each has, and which checks each column is in.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

use crate::kernel::aligned::{BITS, Line, Lines};
use crate::matrix::Matrix;
use crate::words::{add, flip, is_zero, weight};

/// A list of numbers for each row, in increasing order.
pub(super) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// The ones of each row, and of each column.
    pub(super) fn of(matrix: &Matrix, budget: &Budget) -> Result<[Self; 2]> {
        let ones = matrix.count_ones();
        if ones > i32::MAX as usize {
            return Err(Error::too_large("these checks are not sparse"));
        }
        let empty = |len: usize| {
            Ok::<_, Error>(Self {
                starts: budget.filled(0, len + 1)?,
                items: budget.filled(0, ones)?,
            })
        };
        let (mut rows, mut columns) = (empty(matrix.rows())?, empty(matrix.columns())?);
        for (item, (row, column)) in rows.items.iter_mut().zip(matrix.ones()) {
            *item = column as u32;
            rows.starts[row + 1] += 1;
            columns.starts[column + 1] += 1;
        }
        for starts in [&mut rows.starts, &mut columns.starts] {
            (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        }
        let mut next = columns.starts.clone();
        for row in 0..matrix.rows() {
            for &column in rows.get(row) {
                columns.items[next[column as usize] as usize] = row as u32;
                next[column as usize] += 1;
            }
        }
        Ok([rows, columns])
    }

    #[inline]
    pub(super) fn range(&self, at: usize) -> std::ops::Range<usize> {
        self.starts[at] as usize..self.starts[at + 1] as usize
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> &[u32] {
        &self.items[self.range(at)]
    }

    /// One of all the items, as [`Self::range`] counts them.
    #[inline]
    pub(super) fn item(&self, index: usize) -> usize {
        self.items[index] as usize
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn total(&self) -> usize {
        self.items.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len()).map(|at| self.get(at))
    }
}

pub(super) struct Tanner {
    pub(super) columns_of: Lists,
    pub(super) checks_of: Lists,
    /// For each check, the strips of 512 columns that it reaches into. There is at least one.
    pub(super) strips_of: Lists,
    /// The check's part of each of those strips.
    pub(super) lines: Lines,
    /// For each entry of `checks_of`, whether that check is among some of the column's checks that
    /// have no other column in common.
    pub(super) is_apart: Vec<bool>,
    /// The most checks that a column is in.
    pub(super) degree: usize,
}

impl Tanner {
    pub(super) fn new(checks: &Matrix, budget: &Budget) -> Result<Self> {
        let mut meter = budget.meter();
        let [columns_of, checks_of] = Lists::of(checks, meter.budget)?;
        let (mut strips_of, mut words) = (Lists { starts: vec![0], items: Vec::new() }, Vec::new());
        for columns in columns_of.iter() {
            let strips = columns.chunk_by(|a, b| a / BITS as u32 == b / BITS as u32);
            for part in strips.chain(columns.is_empty().then_some(columns)) {
                let mut line = Line::default();
                for &column in part {
                    flip(&mut line, column as usize % BITS);
                }
                meter.budget.reserve(&mut words, line.len())?;
                words.extend(line);
                strips_of.items.push(part.first().map_or(0, |first| first / BITS as u32));
            }
            strips_of.starts.push(strips_of.items.len() as u32);
        }
        let lines = Lines::from_words(words);
        let mut is_apart = meter.budget.filled(false, checks_of.total())?;
        let mut taken = vec![Line::default(); checks.strip_count()];
        for column in 0..checks.columns() {
            let own = checks_of.range(column).zip(checks_of.get(column)).take(16);
            let parts = |check: u32| {
                strips_of.get(check as usize).iter().zip(&lines[strips_of.range(check as usize)])
            };
            for (entry, &check) in own.clone() {
                let is_clear = |(&strip, line): (&u32, &Line)| {
                    is_zero(&std::array::from_fn::<_, 8, _>(|at| {
                        line[at] & taken[strip as usize][at]
                    }))
                };
                is_apart[entry] = parts(check).all(is_clear);
                if is_apart[entry] {
                    parts(check).for_each(|(&strip, line)| add(&mut taken[strip as usize], line));
                    flip(taken.as_flattened_mut(), column);
                }
                meter.spend(2)?;
            }
            for (&strip, _) in own.flat_map(|(_, &check)| parts(check)) {
                taken[strip as usize] = Line::default();
            }
        }
        debug_assert_eq!(weight(taken.as_flattened()), 0);
        let degree = checks_of.iter().map(<[u32]>::len).max().unwrap_or(0);
        Ok(Self { columns_of, checks_of, strips_of, lines, is_apart, degree })
    }
}
