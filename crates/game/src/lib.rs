//! Sums of impartial games: who wins, by which move, and how to rig the game.
//!
//! `moonring::game` is the public face of this crate, and has the overview.

mod custom;
mod draw;
mod family;
mod fields;
mod graph;
mod heap;
mod interval;
mod lasker;
mod listed;
mod misere;
mod move_list;
mod move_text;
mod nim;
mod parser;
mod part;
mod period;
mod plot;
mod rig;
mod rules;
mod size;
mod solve;
mod solver;
mod surface;
mod tables;
mod values;
mod walk;

pub use custom::Custom;
pub use draw::{Drawing, draw};
pub use heap::back_end::BackEnd;
pub use move_list::MoveList;
pub use parser::Parser;
pub use part::{Choice, Part};
pub use period::Period;
pub use rig::Rigging;
pub use rules::Rules;
pub use size::{LARGEST_SIZE, parse_size};
pub use solve::{Move, Solution, Winner};
pub use solver::{Solver, period, rig, solve, solve_misere, values};
pub use surface::{sphere_edges, torus_edges};
pub use values::Values;
pub use walk::{CustomError, Moves};
