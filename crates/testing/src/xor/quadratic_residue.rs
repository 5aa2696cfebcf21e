//! The quadratic-residue codes, whose distances are known. The benchmarks use them too.

use moonring_core::Budget;
use moonring_xor::Matrix;

/// Checks for the [p, (p + 1) / 2] code, where the prime p is 7 modulo 8. The shifts of the set of
/// residues span it.
pub fn quadratic_residue_checks(prime: usize) -> Matrix {
    let shifted = |row: usize| (1..=prime / 2).map(move |root| (row, (root * root + row) % prime));
    let generator = Matrix::from_positions(prime, prime, (0..prime).flat_map(shifted)).unwrap();
    let checks = generator.kernel(&Budget::new()).unwrap();
    assert_eq!(checks.rows(), prime / 2);
    checks
}
