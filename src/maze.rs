//! Mazes with keys and doors: the shortest way out, and whether the player can get stuck.

pub use moonring_level::{
    Action, Direction, DoorId, Edit, Event, Fault, Goal, GraphBuilder, GridBuilder, Label, Legend,
    Level, Move, Place, PlacedDoor, PlacedKey, Reader, Route, State, StateBuilder, Verdict, verify,
};
pub use moonring_report::{Answer, Batch, Picture, Source, audit_many, solve_many};
pub use moonring_solve::{
    Accepted, Audit, FatalStep, Fixes, Flaw, Generated, Generator, Impasse, Lost, Options, Oracle,
    ShutDoor, Solution, Soundness, Status, UnmetCondition, Want, audit, fix, impasse, key_logic,
    solve,
};
