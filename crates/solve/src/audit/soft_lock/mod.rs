//! Legal walks after which the goal can no longer be reached.
//!
//! Picking up a key that no `not` mentions never loses a level, and nor does a step that can be
//! taken back. So a *fatal* step spends keys, enters a risky zone or is a
//! [drop](crate::reach::drops). A level with none of those has no soft-lock, and no state of
//! it is looked at. Whether there is one is [decided](decide) with no distances, and only then is
//! the [shortest] looked for.

pub(super) mod decide;
pub(super) mod every_step;
mod fatal;
mod few_states;
mod legs;
pub(super) mod rivals;
pub(super) mod shortest;
mod stage_bfs;
mod stuck;
mod tour_bound;
mod tracking;
mod tree_bound;
mod walk_astar;
