//! The matrices that the benchmarks time.
#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../../examples/mersenne_twister/twister.rs"]
mod twister;

use moonring::Budget;
use moonring::xor::Matrix;
use moonring_core::Random;

pub(crate) fn dense(rows: usize, columns: usize, seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    let words: Vec<_> = (0..rows * columns.div_ceil(64)).map(|_| random.word()).collect();
    Matrix::from_words(rows, columns, &words).unwrap()
}

pub(crate) fn sparse(rows: usize, columns: usize, ones_a_row: usize) -> Matrix {
    let mut random = Random::new(1);
    let ones = (0..rows * ones_a_row).map(|one| (one / ones_a_row, random.below(columns)));
    Matrix::from_positions(rows, columns, ones).unwrap()
}

pub(crate) fn low_rank(rows: usize, columns: usize, rank: usize) -> Matrix {
    dense(rows, rank, 1).product(&dense(rank, columns, 2), &Budget::new()).unwrap()
}

pub(crate) fn twister(flips: usize) -> Matrix {
    twister::equations(flips).unwrap()
}
