//! Levels: what they mean, the files that they come in, and the plain checker of a route.
//!
//! [`Level::step`] is the one definition of the rules. Nothing here searches.

mod fault;
pub mod format;
pub mod model;
pub mod pool;
mod readings;
pub mod route;
mod serialize;
pub mod story;
pub mod verify;

pub use fault::Fault;
pub use format::{Label, Legend, Reader};
pub use model::{
    Direction, DoorId, Edit, EditKind, Goal, GraphBuilder, GridBuilder, Level, Model, ModelState,
    Move, Place, PlacedDoor, PlacedKey, State, StateBuilder,
};
pub use pool::Pool;
pub use route::Route;
pub use story::{Action, Event};
pub use verify::{Verdict, verify};
