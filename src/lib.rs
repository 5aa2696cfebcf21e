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
//!
//! Each module has a feature of its name. The default feature, `cli`, has them all and the command.

#[cfg(feature = "game")]
pub mod game;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "maze")]
pub mod maze;
#[cfg(feature = "xor")]
pub mod xor;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use moonring_cli as cli;
pub use moonring_core::{Budget, CountingAllocator, Error, ErrorKind, Exhausted, Progress, Result};

/// The `rust` blocks of the manual, as doc tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../docs/guide/audit.md")]
    mod audit {}
    #[doc = include_str!("../docs/guide/blocks.md")]
    mod blocks {}
    #[doc = include_str!("../docs/guide/batches.md")]
    mod batches {}
    #[doc = include_str!("../docs/guide/circuits.md")]
    mod circuits {}
    #[doc = include_str!("../docs/guide/codes.md")]
    mod codes {}
    #[doc = include_str!("../docs/guide/own-game.md")]
    mod own_game {}
    #[doc = include_str!("../docs/guide/fill.md")]
    mod fill {}
    #[doc = include_str!("../docs/guide/generate.md")]
    mod generate {}
    #[doc = include_str!("../docs/guide/judge.md")]
    mod judge {}
    #[doc = include_str!("../docs/reference/levels.md")]
    mod levels {}
    #[doc = include_str!("../docs/guide/maze.md")]
    mod maze {}
    #[doc = include_str!("../docs/guide/oracle.md")]
    mod oracle {}
    #[doc = include_str!("../docs/guide/pictures.md")]
    mod pictures {}
    #[doc = include_str!("../docs/guide/xor.md")]
    mod xor {}
    #[doc = include_str!("../README.md")]
    mod readme {}
}
