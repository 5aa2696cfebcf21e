//! The judge kit: find the input that breaks a solution of a contest problem, and for two built-in
//! problems also solve, check answers and make tests.
//!
//! `moonring::judge` is the public face of this crate, and has the overview.

mod boj1194;
mod boj32233;
mod built_in;
mod cache;
mod case;
mod check;
mod comparison;
mod jury;
mod launcher;
mod listing;
mod notes;
mod plan;
mod pool;
mod problem;
mod process;
mod program;
mod referee;
mod rules;
mod settings;
mod stress;
mod test_set;
mod verdict;
mod words;

pub use check::Check;
pub use jury::Jury;
pub use problem::Problem;
pub use stress::{Counterexample, Report, Stress};
pub use test_set::TestSet;
pub use verdict::Verdict;
