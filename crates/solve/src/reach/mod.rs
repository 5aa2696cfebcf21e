//! What can still be reached, with no distances.
//!
//! A level is cut down to a [graph](zone_graph) of [zones], and its states to the few [stages]
//! that hold a choice. The search, the audit and the oracle all put their questions of yes or no
//! to those.

pub(super) mod detours;
pub(super) mod dive;
pub(super) mod drops;
pub(super) mod finish;
pub(super) mod flood;
pub(super) mod homes;
pub(super) mod landmarks;
pub(super) mod layers;
pub(super) mod negations;
pub(super) mod opening;
mod parts;
pub(super) mod random_walk;
mod reduce;
pub(super) mod scope;
pub(super) mod sets;
pub(super) mod stages;
pub(super) mod walk;
pub(super) mod zone_graph;
mod zone_passages;
pub(super) mod zones;
