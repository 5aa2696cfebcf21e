//! Exact solvers for key-and-door mazes and impartial games, with answers you can check.
//!
//! | module | question | evidence |
//! | --- | --- | --- |
//! | [`maze`] | What is the shortest way out? Can the player get stuck? | a route |
//! | [`game`] | Who wins this sum of games, and how can it be rigged? | a move, or the swaps |
//! | [`xor`] | What does this system over GF(2) allow? | a solution, or a certificate that none exists |
//! | [`judge`] | Which input breaks my solution of a contest problem? | a small failing input |
//!
//! Bad input is an [`Error`]. "Unsolvable" and "unknown" are answers. Work that can take long
//! takes a [`Budget`], and stops rather than guess when the budget runs out.

mod bits;
mod budget;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod encoding;
mod error;
mod file;
pub mod game;
pub mod judge;
mod machine;
pub mod maze;
mod ordered_map;
mod random;
mod simd;
mod text;
mod threads;
pub mod xor;

pub use budget::{Budget, Exhausted, Progress};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use random::Random;

/// The `rust` blocks of the manual, as doc tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/audit.md")]
    mod audit {}
    #[doc = include_str!("../docs/codes.md")]
    mod codes {}
    #[doc = include_str!("../docs/game.md")]
    mod game {}
    #[doc = include_str!("../docs/generate.md")]
    mod generate {}
    #[doc = include_str!("../docs/judge.md")]
    mod judge {}
    #[doc = include_str!("../docs/levels.md")]
    mod levels {}
    #[doc = include_str!("../docs/maze.md")]
    mod maze {}
    #[doc = include_str!("../docs/oracle.md")]
    mod oracle {}
    #[doc = include_str!("../docs/pictures.md")]
    mod pictures {}
    #[doc = include_str!("../docs/xor.md")]
    mod xor {}
    #[doc = include_str!("../README.md")]
    mod readme {}
}
