//! Linear algebra over GF(2), where adding is XOR.
//!
//! `moonring::xor` is the public face of this crate, and has the overview.

pub mod basis;
pub mod bits;
mod bytes;
pub mod distance;
mod engine;
pub mod fewest;
pub mod format;
pub mod kernel;
#[allow(clippy::inline_always, reason = "code gets its instructions from where it is inlined")]
pub mod lightest;
pub mod matrix;
mod strip;
mod subset;
pub mod vector;
mod words;

pub use basis::{Basis, subset, subset_within};
pub use bits::BitVec;
pub use distance::{Code, Distance, distance};
pub use fewest::{Fewest, fewest, fewest_with};
pub use format::Format;
pub use format::contents::{MatrixFile, Wanted};
pub use kernel::choice::{backend, backends, with_backend};
pub use lightest::options::{Method, SearchOptions};
pub use matrix::Matrix;
pub use matrix::echelon::Echelon;
pub use matrix::solve::Solution;
pub use subset::Subset;
pub use vector::Vector;
