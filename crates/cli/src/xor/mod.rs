//! `moonring xor`.

mod common;
mod decode;
mod distance;
mod files;
mod matrix;
mod solve;
mod subset;

use moonring_core::error::Result;
use moonring_xor::Matrix;

use crate::output::{Exit, Failure, Out};

/// Linear algebra over GF(2): XOR subsets, ranks, systems, inverses and codes
#[derive(clap::Subcommand)]
#[command(
    defer = true,
    after_help = "\
Examples:
  echo 9 5 3 | moonring xor subset --target 10
  moonring xor rank code.alist

MOONRING_SIMD=portable|avx2|avx512|gfni forces one set of vector instructions."
)]
pub(super) enum Command {
    /// Find numbers whose XOR is a target, or prove that there are none
    #[command(after_help = "Example:\n  echo 9 5 3 | moonring xor subset --target 10 --fewest")]
    Subset(subset::Subset),
    /// Find the numbers whose XOR is largest
    #[command(after_help = "Example:\n  echo 9 5 3 | moonring xor largest")]
    Largest(subset::Largest),
    /// Count the independent rows of a matrix
    #[command(after_help = "Example:\n  moonring xor rank code.alist")]
    Rank(matrix::Rank),
    /// Give the reduced row echelon form, with its pivots
    #[command(after_help = "Example:\n  moonring xor echelon matrix.txt --transform")]
    Echelon(matrix::Echelon),
    /// Solve A x = b, or name the rows that add up to 0 = 1
    #[command(after_help = "\
Examples:
  moonring xor solve clauses.cnf
  moonring xor solve matrix.txt --rhs side.txt --kernel
  moonring xor solve checks.mtx --rhs syndromes.txt --fewest")]
    Solve(solve::Solve),
    /// Give a basis of the vectors that a matrix takes to 0, one to a row
    #[command(after_help = "\
Examples:
  moonring xor kernel checks.alist --out generator.mtx
  moonring xor kernel hx.mtx --modulo hz.mtx")]
    Kernel(matrix::Kernel),
    /// Find and prove the distance of a code: its lightest word that is not trivial
    #[command(after_help = "\
Examples:
  moonring xor distance checks.alist --time-limit 60
  moonring xor distance hx.mtx --modulo hz.mtx --css
  moonring xor distance circuit.dem --count
  moonring xor distance pauli-strings.txt

When a limit runs out, it gives the best witness and the proved lower bound, with exit code 3.")]
    Distance(distance::Distance),
    /// Find the likeliest errors for each shot of a detector error model
    #[command(after_help = "\
Examples:
  moonring xor decode circuit.dem --shots detections.01 --actual flips.01
  moonring xor decode checks.mtx --probabilities p.txt --shots shots.npy --json

Every shot gets an answer. One that is not proved the likeliest is marked, with exit code 3.")]
    Decode(decode::Decode),
    /// Invert a square matrix, or name rows that add up to 0
    #[command(after_help = "Example:\n  moonring xor inverse matrix.txt")]
    Inverse(matrix::Unary),
    /// Multiply two matrices
    #[command(after_help = "Example:\n  moonring xor product left.txt right.txt")]
    Product(matrix::Product),
    /// Exchange rows and columns
    #[command(after_help = "Example:\n  moonring xor transpose matrix.txt --out transpose.pbm")]
    Transpose(matrix::Unary),
}

impl Command {
    pub(super) fn run(self, out: &mut Out) -> Result<Exit, Failure> {
        match self {
            Self::Subset(command) => command.run(out),
            Self::Largest(command) => command.run(out),
            Self::Rank(command) => command.run(out),
            Self::Echelon(command) => command.run(out),
            Self::Solve(command) => command.run(out),
            Self::Kernel(command) => command.run(out),
            Self::Distance(command) => command.run(out),
            Self::Decode(command) => command.run(out),
            Self::Inverse(command) => command.invert(out),
            Self::Product(command) => command.run(out),
            Self::Transpose(command) => command.run(out, Matrix::transpose),
        }
    }
}
