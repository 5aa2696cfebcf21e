//! Sums of impartial games: who wins, by which move, and how to rig the game.
//!
//! Two players take turns to move in one [`Part`] of a sum, and whoever cannot move loses. Each
//! part has a Grundy value, and the second player wins exactly when the values XOR to 0.
//!
//! ```
//! use moonring::Budget;
//! use moonring::game::{self, Winner};
//!
//! let parts = ["kayles:1000000000000".parse()?, "torus:7".parse()?];
//! let solution = game::solve(&parts, &Budget::new())?;
//! assert_eq!((solution.grundy(), solution.winner()), (20, Winner::First));
//! assert_eq!(solution.winning_move().and_then(|best| best.edges()), Some(20));
//! # Ok::<(), moonring::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | find the winner and the winning moves | [`solve`] |
//! | do so where the last to move loses | [`solve_misere`] |
//! | swap parts so that one player wins | [`rig`] |
//! | list or plot a game's values, or prove their period | [`values`], [`period`] |
//! | play a game of your own | [`Custom`], [`MoveList`] |
//! | draw as many edges as fit on a sphere or a torus | [`draw`] |

pub use moonring_game::{
    Choice, Custom, CustomError, Drawing, LARGEST_SIZE, Move, MoveList, Moves, Part, Period,
    Rigging, Rules, Solution, Solver, Values, Winner, draw, period, rig, solve, solve_misere,
    values,
};
