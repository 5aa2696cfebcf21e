//! A step that loses a level, with what it puts out of reach and why.

use std::sync::Arc;

use moonring_core::text::printable;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move, Passage, Place, PlacedKey, Spot};
use moonring_level::route::Route;
use moonring_level::verify::is_legal;

use super::cause::cause;
use super::reached::Reached;
use crate::reach::zone_graph::ZoneGraph;

/// A step before which some legal walk can still reach the goal, and after which it cannot.
///
/// The soft-lock of a large game that is not [shortest](Self::is_shortest) ends with the first step
/// after which the loss was proved. It may have happened earlier on that walk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FatalStep {
    from: Place,
    to: Place,
    route: Route,
    pub(super) is_shortest: bool,
    pub(super) is_accepted: bool,
    pub(super) lost: Result<Arc<Lost>, Exhausted>,
    /// The spots of its two places.
    #[doc(hidden)]
    pub ends: [Spot; 2],
}

/// What no walk reaches any more after a [`FatalStep`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lost {
    keys: Vec<PlacedKey>,
    exits: Vec<Place>,
    cause: String,
}

impl FatalStep {
    /// The last step of a walk, whose loss is still to be worked out.
    pub(super) fn new(level: &Model, moves: Vec<Move>) -> Self {
        let (before, passage, _) = play(level, &moves);
        let ends = [before.walkers[moves[moves.len() - 1].walker()], passage.to];
        let [from, to] = ends.map(|spot| level.place(spot));
        let route = Route::new(level, moves);
        debug_assert!(is_legal(level, &route));
        Self {
            from,
            to,
            route,
            is_shortest: false,
            is_accepted: false,
            lost: Err(Exhausted::Time),
            ends,
        }
    }

    /// Where the walker stands before it.
    #[must_use]
    pub fn from(&self) -> &Place {
        &self.from
    }

    /// Where it leads.
    #[must_use]
    pub fn to(&self) -> &Place {
        &self.to
    }

    /// A legal walk that ends with it, and loses by it.
    #[must_use]
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Whether that walk is proved to be the level's shortest soft-lock.
    #[must_use]
    #[doc(hidden)]
    pub fn is_shortest(&self) -> bool {
        self.is_shortest
    }

    /// Whether it is among those that the audit was told to [accept](super::Options::with_accepted).
    #[must_use]
    #[doc(hidden)]
    pub fn is_accepted(&self) -> bool {
        self.is_accepted
    }

    /// What is out of reach after that walk.
    ///
    /// # Errors
    /// If the budget ran out first.
    pub fn lost(&self) -> Result<&Lost, Exhausted> {
        self.lost.as_deref().map_err(|&reason| reason)
    }
}

impl Lost {
    /// The keys that have not been picked up, and now cannot be.
    #[must_use]
    pub fn keys(&self) -> &[PlacedKey] {
        &self.keys
    }

    /// The exits that cannot be reached.
    #[must_use]
    pub fn exits(&self) -> &[Place] {
        &self.exits
    }

    /// Why, in a sentence for people. Steps that lose in the same way have the same one.
    #[must_use]
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// [`Self::after`] where things move, which speaks of each place and not of each zone.
    pub(super) fn with_blocks(
        level: &Model,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<(Self, Vec<bool>), Exhausted> {
        let loss = crate::blocks::loss(level, moves, budget)?;
        let keys = PlacedKey::list(level, loss.keys, &mut budget.meter())?;
        let exits = loss.exits.into_iter().map(|exit| level.place(exit)).collect();
        Ok((Self { keys, exits, cause: printable(&loss.cause).into_owned() }, loss.trapped))
    }

    /// What is lost after a walk, and for each zone whether a walker is known to get there still.
    pub(super) fn after(
        graph: &ZoneGraph,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<(Self, Vec<bool>), Exhausted> {
        let level = graph.level;
        let mut meter = budget.meter();
        let (before, passage, state) = play(level, moves);
        let reached = Reached::of_lost(graph, &graph.row_at(&state), budget)?.zones;
        let is_lost = |spot: Spot| !reached[graph.zone_of[spot as usize] as usize];
        let keys = (0..)
            .zip(&level.keys)
            .filter(|(index, key)| is_lost(key.spot) && !state.taken.contains(index));
        let keys = PlacedKey::list(level, keys.map(|key| key.0).collect(), &mut meter)?;
        let exits = level
            .exits
            .iter()
            .filter(|&&exit| is_lost(exit))
            .map(|&exit| level.place(exit))
            .collect();
        let cause = cause(graph, &before, passage, &state, &reached, &mut meter)?;
        Ok((Self { keys, exits, cause: printable(&cause).into_owned() }, reached))
    }
}

/// The state before the last step of a walk, that step, and the state after it.
fn play<'a>(level: &'a Model, moves: &[Move]) -> (ModelState, Passage<'a>, ModelState) {
    const LEGAL: &str = "a soft-lock is a legal walk of a step or more";
    let (&last, earlier) = moves.split_last().expect(LEGAL);
    let mut before = level.start();
    for &step in earlier {
        level.advance(&mut before, step).expect(LEGAL);
    }
    let mut after = before.clone();
    let passage = level.advance(&mut after, last).expect(LEGAL);
    (before, passage, after)
}
