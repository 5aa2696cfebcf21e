//! Sparse checks: which columns each has, and which checks each column is in.

use moonring_core::budget::Budget;
use moonring_core::error::Result;

use crate::kernel::aligned::{BITS, Line, Lines};
use crate::lists::Lists;
use crate::matrix::Matrix;
use crate::words::{add, flip, is_zero, weight};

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
        let columns_of = checks.row_lists(budget)?.into_owned();
        let checks_of = columns_of.transposed(checks.columns(), budget)?;
        let mut strips_of = Lists::new();
        let mut words = Vec::new();
        let mut own_strips = Vec::new();
        for columns in columns_of.iter() {
            let strips = columns.chunk_by(|a, b| a / BITS as u32 == b / BITS as u32);
            for part in strips.chain(columns.is_empty().then_some(columns)) {
                let mut line = Line::default();
                for &column in part {
                    flip(&mut line, column as usize % BITS);
                }
                meter.budget.reserve(&mut words, line.len())?;
                words.extend(line);
                own_strips.push(part.first().map_or(0, |first| first / BITS as u32));
            }
            strips_of.push(own_strips.drain(..), budget)?;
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
