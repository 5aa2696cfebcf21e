//! Linear algebra over GF(2), where adding is XOR.
//!
//! | question | ask | evidence |
//! | --- | --- | --- |
//! | Which of these numbers XOR to that one? | [`subset`], [`fewest`], or a [`Basis`] as they arrive | the indices, or a mask |
//! | What solves this system? | [`Matrix::solve`], [`Matrix::inverse`] | a solution, or the rows that add up to 0 = 1 |
//! | Which solution, or which word of a code, is lightest? | [`Matrix::solve_fewest`], [`distance()`] | that word |
//! | Which errors are likeliest to have set off these detectors? | a [`Decoder`] | those errors |
//! | What do these rows span? | [`Matrix::rank`], [`Matrix::echelon`], [`Matrix::kernel`] | the pivots and the transform |
//!
//! A [`Matrix`] is read from and written to any [`Format`].

pub use moonring_xor::{
    Basis, BitVec, Code, Decoder, Decoding, Distance, Echelon, Format, Inverse, Matrix, MatrixFile,
    SearchOptions, Solution, Subset, Vector, Wanted, backend, distance, fewest, fewest_with,
    subset,
};
