//! A stabiliser code as a binary one, with a column for each of X, Y and Z on each qubit.
//!
//! Any two columns of a qubit add up to its third, so a lightest word has at most one of them, and
//! its weight is the number of its qubits.

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

use crate::matrix::Matrix;
use crate::matrix::sparse::positions::Positions;

/// Which errors anticommute with each stabiliser, and which with each logical operator.
pub(super) fn checks_and_logicals(stabilisers: &Matrix, budget: &Budget) -> Result<[Matrix; 2]> {
    let columns = stabilisers.columns();
    if !columns.is_multiple_of(2) {
        let cause = format!("stabilisers have an X part and a Z part, so not {columns} columns");
        return Err(Error::invalid(cause));
    }
    let halves_exchanged: Vec<_> = (columns / 2..columns).chain(0..columns / 2).collect();
    let twisted = stabilisers.select_columns(&halves_exchanged, budget)?;
    let clashes = twisted.product(&stabilisers.transpose(budget)?, budget)?;
    if let Some((first, second)) = clashes.ones().next() {
        let cause = format!("stabilisers {} and {} do not commute", first + 1, second + 1);
        return Err(Error::invalid(cause));
    }
    let logicals = twisted.kernel_modulo(stabilisers, budget)?;
    Ok([anticommuting(stabilisers, budget)?, anticommuting(&logicals, budget)?])
}

fn anticommuting(strings: &Matrix, budget: &Budget) -> Result<Matrix> {
    let qubits = strings.columns() / 2;
    let mut errors = Positions::new(strings.rows(), 3 * qubits, 0, budget)?;
    for (row, column) in strings.ones() {
        // An X part meets Y and Z, and a Z part meets X and Y.
        let first = 3 * (column % qubits) + usize::from(column < qubits);
        errors.flip(row, first)?;
        errors.flip(row, first + 1)?;
    }
    errors.finish()
}

/// The qubits of a word, and its string. Both are in the order of the columns.
pub(super) fn operator(word: &[usize], qubits: usize) -> (Vec<usize>, String) {
    let mut letters = vec![0_usize; qubits];
    for column in word {
        letters[column / 3] ^= column % 3 + 1;
    }
    let support = (0..qubits).filter(|&qubit| letters[qubit] != 0).collect();
    (support, letters.into_iter().map(|letter| char::from(b"IXYZ"[letter])).collect())
}

/// The row of a string, and the same with its halves exchanged.
pub(super) fn rows_of(string: &str) -> [crate::bits::BitVec; 2] {
    let part = |own: char| string.chars().map(move |letter| letter == own || letter == 'Y');
    [part('X').chain(part('Z')).collect(), part('Z').chain(part('X')).collect()]
}
