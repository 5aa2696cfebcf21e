//! Linear algebra over GF(2), where adding is XOR.
//!
//! `moonring::xor` is the public face of this crate, and has the overview.

mod basis;
mod bits;
mod bytes;
mod decode;
mod distance;
mod engine;
mod fewest;
mod format;
mod kernel;
#[allow(clippy::inline_always, reason = "code gets its instructions from where it is inlined")]
mod lightest;
mod lists;
mod matrix;
mod solution;
mod strip;
mod subset;
mod vector;
mod words;

pub use basis::{Basis, subset};
pub use bits::BitVec;
pub use decode::{Decoder, Decoding};
pub use distance::{Code, Distance, distance};
pub use fewest::{fewest, fewest_with};
pub use format::Format;
pub use format::bits::write_rows;
pub use format::contents::{MatrixFile, Wanted};
pub use format::numbers::{Numbers, parse_number, read_numbers};
pub use format::output::MatrixOutput;
pub use format::probabilities::read_probabilities;
pub use kernel::choice::{backend, backends, with_backend};
pub use lightest::options::{Method, SearchOptions};
pub use matrix::Matrix;
pub use matrix::echelon::Echelon;
pub use solution::{Inverse, Solution};
pub use subset::Subset;
pub use vector::Vector;
