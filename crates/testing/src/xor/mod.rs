//! Matrices to test with, and GF(2) written plainly.

pub mod oracle;
pub mod quadratic_residue;
pub mod sparse;
