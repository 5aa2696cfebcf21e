//! What `fill` gives for one seed.

use std::sync::Arc;

use moonring_core::Exhausted;
use moonring_core::text::printable;
use moonring_level::model::{Level, Move, Place};
use moonring_level::route::Route;

use super::standard::Standard;
use super::walks;
use super::world::{Placement, World};
use crate::{Assumptions, Flaw};

/// A proved seed, a proof that there is none, or neither.
#[derive(Clone, Debug)]
pub struct Fill {
    pub(super) world: Arc<World>,
    pub(super) standard: Arc<Standard>,
    pub(super) assumptions: Assumptions,
    /// Whether it was a fixed amount of work that ran out, and no limit of the caller's.
    pub(super) has_given_up: bool,
    pub(super) seed: u64,
    pub(super) attempts: u64,
    pub(super) found: Option<Found>,
    pub(super) obstacle: Option<Obstacle>,
    pub(super) exhausted: Option<Exhausted>,
}

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub(super) items: Placement,
    pub(super) placement: Vec<PlacedItem>,
    pub(super) route: Route,
    pub(super) spoiler: Option<Spoiler>,
}

/// An item in its location.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlacedItem {
    /// The location.
    pub at: Place,
    /// The name that the pool gives it.
    pub item: String,
}

/// What a player may want to know of a seed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spoiler {
    /// The items that the route needs, in spheres: each can be reached with those before it.
    pub playthrough: Vec<Vec<PlacedItem>>,
    /// The locations without whose item the seed cannot be won.
    pub required_locations: Vec<Place>,
    /// The regions that have locations, and without all of whose items the seed can be won.
    pub barren_regions: Vec<String>,
}

/// Why there is no seed, or what stood in the way of finding one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstacle {
    /// `locations`: there are more items than locations within reach. `rule`: the pool's rules
    /// cannot be met. `unwinnable`: not even all the items reach the goal. `trap`: no placement
    /// cures some soft-lock. `placements`: each fails the audit for a reason of its own.
    /// `limit`: nothing is proved.
    pub cause: &'static str,
    /// A sentence for people.
    pub message: String,
    /// Under the cause `trap`, the one that every placement has; else the commonest, if any was met.
    pub trap: Option<Trap>,
}

/// A walk whose last step loses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trap {
    /// The walk.
    pub route: Route,
    /// Where the walker stands before the last step.
    pub from: Place,
    /// Where that step leads.
    pub to: Place,
    /// One in which the walk loses.
    pub placement: Vec<PlacedItem>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    TooFewLocations,
    Rule,
    Unwinnable,
    Trap,
    EveryPlacement,
    Limit,
}

impl Obstacle {
    pub(super) fn new(cause: Cause, message: String) -> Self {
        let cause = match cause {
            Cause::TooFewLocations => "locations",
            Cause::Rule => "rule",
            Cause::Unwinnable => "unwinnable",
            Cause::Trap => "trap",
            Cause::EveryPlacement => "placements",
            Cause::Limit => "limit",
        };
        Self { cause, message, trap: None }
    }

    pub(super) fn with_trap(self, trap: Trap) -> Self {
        Self { trap: Some(trap), ..self }
    }
}

impl Trap {
    pub(super) fn new(world: &World, placement: &[u32], walk: Vec<Move>) -> Self {
        let level = world.level(placement);
        let ends = walks::steps(&level, &walk).last().unwrap_or([level.starts[0]; 2]);
        let [from, to] = ends.map(|spot| level.place(spot));
        let placement = PlacedItem::all(world, placement);
        Self { route: Route::new(&level, walk), from, to, placement }
    }

    /// Its last step, as a clause.
    pub(super) fn step(&self) -> String {
        let is_warp = self.route.moves().last().is_some_and(|step| step.is_warp());
        let [from, to] = [&self.from, &self.to].map(in_full);
        format!("the walker {} from {from} to {to}", if is_warp { "warps" } else { "goes" })
    }
}

/// A place in words. A room's name is not cut short, since its end often tells most.
pub(super) fn in_full(place: &Place) -> String {
    match place {
        Place::Room(name) => format!("room `{}`", printable(name)),
        Place::Cell(..) => place.to_string(),
    }
}

impl PlacedItem {
    /// For [`Filler::reach_with_placed`](super::Filler::reach_with_placed).
    #[must_use]
    pub fn new(at: Place, item: impl Into<String>) -> Self {
        Self { at, item: item.into() }
    }

    pub(super) fn all(world: &World, placement: &[u32]) -> Vec<Self> {
        world.occupied(placement).map(|at| Self::of(world, at, placement[at])).collect()
    }

    pub(super) fn of(world: &World, location: usize, item: u32) -> Self {
        let pool = &world.pool;
        let item = pool.items[item as usize].name.clone();
        Self { at: pool.level.place(pool.locations[location].spot), item }
    }
}

impl Fill {
    /// The number that it was made from.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// `filled`, `impossible` or `unknown`.
    #[must_use]
    pub fn status(&self) -> &'static str {
        match (&self.found, self.exhausted) {
            (Some(_), _) => "filled",
            (None, None) => "impossible",
            (None, Some(_)) => "unknown",
        }
    }

    /// Where each item lies, in the order of the pool's locations, if a seed was proved.
    #[must_use]
    pub fn placement(&self) -> Option<&[PlacedItem]> {
        self.found.as_ref().map(|found| &found.placement[..])
    }

    /// The level with that placement.
    #[must_use]
    pub fn level(&self) -> Option<Level> {
        self.found.as_ref().map(|found| self.world.level(&found.items).into_level())
    }

    /// Whether all that was asked for is there and proved, and rests on no open assumption.
    #[must_use]
    pub fn passed(&self) -> bool {
        self.found.is_some() && self.exhausted.is_none() && !self.assumptions.are_open()
    }

    /// The level's assumptions that could change this answer.
    #[must_use]
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions.sentences
    }

    /// A walk that wins that seed. It need not be a shortest one.
    #[must_use]
    pub fn route(&self) -> Option<&Route> {
        self.found.as_ref().map(|found| &found.route)
    }

    /// The spoiler, if it was [asked for](super::Filler::with_spoiler) and the budget sufficed.
    #[must_use]
    pub fn spoiler(&self) -> Option<&Spoiler> {
        self.found.as_ref()?.spoiler.as_ref()
    }

    /// Why there is no placement.
    #[must_use]
    pub fn obstacle(&self) -> Option<&Obstacle> {
        self.obstacle.as_ref()
    }

    /// How many placements were audited.
    #[must_use]
    pub fn attempts(&self) -> u64 {
        self.attempts
    }

    /// What ran out, if the seed or its spoiler is missing for that reason.
    #[must_use]
    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted
    }
}

/// For the report, and not part of the API.
#[doc(hidden)]
impl Fill {
    /// The level with the whole pool on its start. It has the remarks of every seed.
    pub fn unfilled_level(&self) -> &Arc<Level> {
        &self.world.unfilled
    }

    pub fn assumptions_in_full(&self) -> &Assumptions {
        &self.assumptions
    }

    pub fn allows(&self, flaw: Flaw) -> bool {
        self.standard.allowed.contains(&flaw)
    }

    pub fn accepts_steps(&self) -> bool {
        !self.standard.accepted.is_empty()
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }
}
