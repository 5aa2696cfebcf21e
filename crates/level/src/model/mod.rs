//! What a level means, whatever file it came from: places, directed passages, keys and doors.

mod assumptions;
mod condition;
mod condition_text;
mod door_cells;
mod edit;
mod goal;
mod graph;
mod graph_builder;
mod grid;
mod grid_builder;
mod grid_mechanics;
mod kind_set;
mod kinds;
mod level;
mod logic;
mod mechanics;
mod parts;
mod placed;
mod positions;
mod public;
mod refill;
mod rules;
mod state_builder;
mod step;
mod sums;

pub(crate) use assumptions::assume_kept;
pub use assumptions::refuse_assumptions;
pub use condition::{Term, Test};
pub(crate) use condition_text::{check as check_condition, count_text};
pub use edit::{Edit, EditKind};
pub use goal::{Goal, goal_clause};
pub use graph::Graph;
pub use graph_builder::{DoorId, GraphBuilder};
pub use grid::{Direction, Grid};
pub use grid_builder::GridBuilder;
pub use kind_set::KindSet;
pub use kinds::{Kind, Need};
pub use level::{Model, Shape};
pub use logic::{Counter, Logic, LogicBuilder};
pub use mechanics::{Mechanics, feature};
pub use parts::{
    Condition, Door, Effect, Guard, Key, Passage, Place, Spot, Switch, Things, WARP, Way, mark,
};
pub use placed::{PlacedDoor, PlacedKey};
pub(crate) use positions::Positions;
pub use public::{Level, State};
pub use refill::Pile;
pub use rules::{Blocked, ModelState, Move};
pub use state_builder::StateBuilder;
pub use step::{Entered, Push};
