//! The few calls of M4RI that the benchmark makes. Its types stay opaque, so any version links.

use std::ffi::{c_int, c_void};

use moonring::xor::Matrix;

type Raw = *mut c_void;

#[link(name = "m4ri")]
unsafe extern "C" {
    fn mzd_init(rows: c_int, columns: c_int) -> Raw;
    fn mzd_free(matrix: Raw);
    fn mzd_copy(to: Raw, from: Raw) -> Raw;
    fn mzd_equal(first: Raw, second: Raw) -> c_int;
    fn mzd_randomize_custom(matrix: Raw, next: extern "C" fn(Raw) -> u64, state: Raw);
    fn mzd_echelonize(matrix: Raw, reduced: c_int) -> c_int;
    fn mzd_echelonize_m4ri(matrix: Raw, reduced: c_int, k: c_int) -> c_int;
    fn mzd_echelonize_pluq(matrix: Raw, reduced: c_int) -> c_int;
    fn mzd_ple(matrix: Raw, rows: Raw, columns: Raw, cutoff: c_int) -> c_int;
    fn mzd_solve_left(matrix: Raw, sides: Raw, cutoff: c_int, check: c_int) -> c_int;
    fn mzd_mul(to: Raw, left: Raw, right: Raw, cutoff: c_int) -> Raw;
    fn mzd_mul_m4rm(to: Raw, left: Raw, right: Raw, k: c_int) -> Raw;
    fn mzp_init(len: c_int) -> Raw;
    fn mzp_free(permutation: Raw);
}

/// M4RI's ways to eliminate. `Ple` gives the rank alone.
#[derive(Clone, Copy, Debug)]
pub enum Routine {
    Hybrid,
    FourRussians,
    Pluq,
    Ple,
}

/// A matrix that M4RI owns. Every call below passes live matrices of shapes that fit.
pub struct Mzd {
    raw: Raw,
    rows: c_int,
    columns: c_int,
}

impl Mzd {
    pub fn of(matrix: &Matrix) -> Self {
        extern "C" fn next(words: Raw) -> u64 {
            unsafe { (*words.cast::<std::vec::IntoIter<u64>>()).next().unwrap_or(0) }
        }
        let rows = matrix.rows() as c_int;
        let columns = matrix.columns() as c_int;
        let mut words = matrix.to_words().into_iter();
        let raw = unsafe { mzd_init(rows, columns) };
        unsafe { mzd_randomize_custom(raw, next, (&raw mut words).cast()) };
        Self { raw, rows, columns }
    }

    fn copy(&self) -> Self {
        Self { raw: unsafe { mzd_copy(std::ptr::null_mut(), self.raw) }, ..*self }
    }

    /// The rank, and what the routine leaves of a copy.
    pub fn eliminate(&self, routine: Routine, reduced: bool) -> (usize, Self) {
        let copy = self.copy();
        let reduced = c_int::from(reduced);
        let rank = unsafe {
            match routine {
                Routine::Hybrid => mzd_echelonize(copy.raw, reduced),
                Routine::FourRussians => mzd_echelonize_m4ri(copy.raw, reduced, 0),
                Routine::Pluq => mzd_echelonize_pluq(copy.raw, reduced),
                Routine::Ple => {
                    let rows = mzp_init(self.rows);
                    let columns = mzp_init(self.columns);
                    let rank = mzd_ple(copy.raw, rows, columns, 0);
                    mzp_free(rows);
                    mzp_free(columns);
                    rank
                }
            }
        };
        (rank as usize, copy)
    }

    /// Whether the system is solvable. It has at least as many rows as columns.
    pub fn solve(&self, sides: &Self) -> bool {
        let matrix = self.copy();
        let sides = sides.copy();
        unsafe { mzd_solve_left(matrix.raw, sides.raw, 0, 1) == 0 }
    }

    pub fn product(&self, other: &Self, strassen: bool) -> Self {
        let multiply = if strassen { mzd_mul } else { mzd_mul_m4rm };
        let raw = unsafe { multiply(std::ptr::null_mut(), self.raw, other.raw, 0) };
        Self { raw, rows: self.rows, columns: other.columns }
    }
}

impl PartialEq for Mzd {
    fn eq(&self, other: &Self) -> bool {
        unsafe { mzd_equal(self.raw, other.raw) != 0 }
    }
}

impl Drop for Mzd {
    fn drop(&mut self) {
        unsafe { mzd_free(self.raw) }
    }
}
