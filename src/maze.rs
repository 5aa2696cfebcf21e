//! Mazes with keys and doors: the shortest way out, and whether the player can get stuck.

pub use moonring_level::{
    Action, Direction, DoorId, Edit, EditKind, Event, Fault, Goal, GraphBuilder, GridBuilder,
    Label, Legend, Level, Move, Place, PlacedDoor, PlacedKey, Pool, Reader, Route, State,
    StateBuilder, Verdict, verify,
};
pub use moonring_report::{Batch, Picture, Question, Report, Source, audit_many, solve_many};
#[doc(hidden)]
pub use moonring_report::{Detail, Hint, Origin, Outcome, Style, Subject};
#[doc(hidden)]
pub use moonring_solve::Accepted;
pub use moonring_solve::{
    Audit, FatalStep, Fixes, Flaw, Generated, Generator, Impasse, Lost, Options, Oracle, ShutDoor,
    Solution, Soundness, Status, UnmetCondition, Want, audit, fix, impasse, key_logic, solve,
};
pub use moonring_solve::{
    Fill, Filler, NearlyFixed, Obstacle, PlacedItem, Reach, Spoiler, Trap, Variety, fill,
};
