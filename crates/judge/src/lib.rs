//! The judge kit: find the input that breaks a solution of a contest problem, and for two built-in
//! problems also solve, check answers and make tests.
//!
//! `moonring::judge` is the public face of this crate, and has the overview.

mod boj1194;
mod boj32233;
mod built_in;
mod case;
mod check;
mod jury;
mod plan;
mod problem;
mod process;
mod program;
mod referee;
mod rules;
mod solution;
mod stress;
mod test_set;
mod words;

pub use check::Check;
pub use jury::Jury;
pub use problem::Problem;
pub use stress::{Counterexample, Report, Stress, Verdict};
pub use test_set::TestSet;
