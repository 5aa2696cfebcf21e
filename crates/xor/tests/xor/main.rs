//! GF(2) against plain slow oracles.

mod basis;
mod decode;
mod distance;
mod fewest;
mod format;
mod matrix;
mod sparse;
