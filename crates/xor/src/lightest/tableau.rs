//! A basis of the words that pass the checks, each with one column of an information set.
//!
//! The columns are split into basic ones, which are independent, and free ones. Any choice of free
//! columns is completed in exactly one way by basic ones: the ones of the target's row plus their
//! rows. A row also carries its word's parities with the logicals, which add up as it does.

use moonring_core::budget::Budget;
use moonring_core::error::Result;
use moonring_core::random::Random;

use crate::matrix::Matrix;
use crate::words::{add, bit, flip, ones, weight};

#[derive(Clone)]
pub(super) struct Tableau {
    pub(super) basic: Vec<usize>,
    pub(super) free: Vec<usize>,
    /// A row for each free column, and then the target's.
    rows: Vec<u64>,
    /// How many words of a row are for basic columns. The rest are for logicals.
    pub(super) width: usize,
    stride: usize,
}

impl Tableau {
    /// With a target of 0.
    pub(super) fn new(checks: &Matrix, logicals: Option<&Matrix>, budget: &Budget) -> Result<Self> {
        let echelon = checks.echelon(budget)?;
        let basic = echelon.pivots().to_vec();
        let columns = echelon.matrix().transpose(budget)?;
        drop(echelon);
        let flips = logicals.map(|logicals| logicals.transpose(budget)).transpose()?;
        let width = basic.len().div_ceil(64).max(1);
        let stride = width + flips.as_ref().map_or(0, |flips| flips.words_per_row().max(1));
        let mut meter = budget.meter();
        meter.budget.ensure_room(checks.columns() * size_of::<usize>())?;
        let free: Vec<_> =
            (0..checks.columns()).filter(|at| basic.binary_search(at).is_err()).collect();
        let mut rows = meter.budget.filled(0, (free.len() + 1) * stride)?;
        let mut words = vec![0; columns.words_per_row()];
        let mut parities = vec![0; flips.as_ref().map_or(0, Matrix::words_per_row)];
        for (row, &column) in rows.chunks_exact_mut(stride).zip(&free) {
            columns.read_row(column, &mut words);
            add(&mut row[..width], &words);
            if let Some(flips) = &flips {
                for column in ones(&words).map(|place| basic[place]).chain([column]) {
                    flips.read_row(column, &mut parities);
                    add(&mut row[width..], &parities);
                }
            }
            meter.spend(stride + basic.len() / 8)?;
        }
        Ok(Self { basic, free, rows, width, stride })
    }

    /// A copy whose target is the sum of the `known` columns. The caller charges for it.
    pub(super) fn aimed_at(&self, known: &[usize]) -> Self {
        let mut copy = self.clone();
        let target = &mut copy.rows[self.free.len() * self.stride..];
        for column in known {
            match self.free.binary_search(column) {
                Ok(at) => add(target, self.whole_row(at)),
                Err(before) => flip(target, column - before),
            }
        }
        copy
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + (self.basic.len() + self.free.len()) * size_of::<usize>()
    }

    #[inline]
    fn whole_row(&self, at: usize) -> &[u64] {
        &self.rows[at * self.stride..][..self.stride]
    }

    /// The basic columns that make a free one.
    #[inline]
    pub(super) fn row(&self, at: usize) -> &[u64] {
        &self.rows[at * self.stride..][..self.width]
    }

    #[inline]
    pub(super) fn target(&self) -> &[u64] {
        self.row(self.free.len())
    }

    /// Whether the weights of all wanted words have one parity: so they do if each row's word is
    /// even, or is odd just where it flips the only logical.
    pub(super) fn has_parity(&self) -> bool {
        let rows = || (0..self.free.len()).map(|at| self.whole_row(at).split_at(self.width));
        let is_odd = |basic: &[u64]| weight(basic).is_multiple_of(2);
        rows().all(|(basic, _)| !is_odd(basic))
            || rows().all(|(basic, flips)| flips == [u64::from(is_odd(basic))])
    }

    /// The word with the free columns of `chosen`, if it is wanted and lighter than `upper`.
    #[inline]
    pub(super) fn word(&self, chosen: &[usize], upper: usize) -> Option<Vec<usize>> {
        let sum = |at: usize| {
            let word = |row: usize| self.rows[row * self.stride + at];
            chosen.iter().fold(word(self.free.len()), |sum, &row| sum ^ word(row))
        };
        if self.stride > self.width && (self.width..self.stride).all(|at| sum(at) == 0) {
            return None;
        }
        let mut total = chosen.len();
        for at in 0..self.width {
            total += sum(at).count_ones() as usize;
            if total >= upper {
                return None;
            }
        }
        let basic: Vec<_> = (0..self.width).map(sum).collect();
        let columns = ones(&basic).map(|place| self.basic[place]);
        (total > 0).then(|| columns.chain(chosen.iter().map(|&row| self.free[row])).collect())
    }

    /// The lightest wanted word with one free column, if it is lighter than `upper`.
    #[inline]
    pub(super) fn lightest_single(&self, mut upper: usize) -> Option<Vec<usize>> {
        let mut best = None;
        for row in 0..self.free.len() {
            if let Some(word) = self.word(&[row], upper) {
                upper = word.len();
                best = Some(word);
            }
        }
        best
    }

    /// Swaps the free column of `row` for the basic one at `place`, which the row must have.
    #[inline]
    pub(super) fn exchange(&mut self, row: usize, place: usize, change: &mut Vec<u64>) {
        self.whole_row(row).clone_into(change);
        flip(change, place);
        for other in self.rows.chunks_exact_mut(self.stride) {
            let has_it = u64::from(bit(other, place)).wrapping_neg();
            if has_it != 0 || self.stride <= 4 {
                other.iter_mut().zip(&*change).for_each(|(word, change)| *word ^= change & has_it);
            }
        }
        add(&mut self.rows[row * self.stride..][..self.stride], change);
        std::mem::swap(&mut self.basic[place], &mut self.free[row]);
    }

    /// A row and a place to exchange, unless the row drawn is 0.
    #[inline]
    pub(super) fn random_pivot(&self, random: &mut Random) -> Option<(usize, usize)> {
        let row = random.below(self.free.len());
        Some((row, ones(self.row(row)).nth(random.below(weight(self.row(row))))?))
    }

    /// How many more rows would flip a logical after that exchange.
    pub(super) fn wanted_gained(&self, row: usize, place: usize) -> isize {
        let flips = |at: usize| &self.whole_row(at)[self.width..];
        let is_trivial = |at: usize| flips(at).iter().all(|&word| word == 0);
        let others = (0..self.free.len()).filter(|&at| at != row && bit(self.row(at), place));
        let gain = |at| isize::from(is_trivial(at)) - isize::from(flips(at) == flips(row));
        if is_trivial(row) { 0 } else { others.map(gain).sum() }
    }

    /// The columns under a linear map to one word, which is one to one up to rank 64.
    pub(super) fn keys(&self) -> Vec<u64> {
        let mut random = Random::new(0);
        let image = |place: usize| if place < 64 { 1 << place } else { random.word() };
        let images: Vec<u64> = (0..self.basic.len()).map(image).collect();
        let key = |row: &[u64]| ones(&row[1..]).fold(row[0], |key, at| key ^ images[64 + at]);
        let mut keys = vec![0; self.basic.len() + self.free.len()];
        self.basic.iter().zip(&images).for_each(|(&column, &image)| keys[column] = image);
        self.free.iter().enumerate().for_each(|(at, &column)| keys[column] = key(self.row(at)));
        keys
    }
}
