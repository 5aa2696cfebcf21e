//! The maze engines: shortest routes, audits, the oracle and the generator.
//!
//! An engine takes a level, gives an answer with its evidence, and never prints.

mod adjacency;
mod assumptions;
pub mod audit;
mod bit_set;
mod blocks;
mod circuit;
mod diagrams;
pub mod fill;
mod generate;
mod inventory;
mod oracle;
mod reach;
mod row_table;
mod search;
pub mod solution;

pub use assumptions::{Assumptions, confirm};
pub use audit::{
    Accepted, Audit, FatalStep, Fixes, Flaw, Impasse, Lost, Options, ShutDoor, Soundness,
    UnmetCondition, Want, audit, fix, fix_by, impasse, key_logic,
};
pub use fill::{
    Fill, Filler, NearlyFixed, Obstacle, PlacedItem, Reach, Spoiler, Trap, Variety, fill,
};
pub use generate::{Generated, Generator};
pub use oracle::Oracle;
pub use search::{Method, methods_planned, solve, solve_by};
pub use solution::{Solution, Status};
