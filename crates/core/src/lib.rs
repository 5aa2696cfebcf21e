//! What every area of moonring shares: budgets, errors, text, files, threads and randomness.

pub mod bits;
pub mod budget;
pub mod disjoint_sets;
pub mod encoding;
pub mod error;
pub mod file;
mod machine;
pub mod memory;
pub mod ordered_map;
pub mod random;
pub mod simd;
pub mod text;
pub mod threads;

pub use budget::{Budget, Exhausted, Progress};
pub use error::{Error, ErrorKind, Result};
pub use memory::CountingAllocator;
pub use random::Random;
