//! Looking for a shortest soft-lock with few kinds tracked.
//!
//! Most kept keys have nothing to do with a soft-lock, yet each doubles the states. So a search
//! begins by *tracking* only the flags and the spent and risky kinds. It lets the walker through
//! all other doors, and does not credit it with their keys when asking whether it is lost. Both
//! favour a soft-lock, so none is shorter than the one that it finds, and if it finds none there is
//! none. The walk is then played by the rules. If it is legal and loses, it is the answer. If not,
//! the kinds that made the difference are tracked too, and the search begins again.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::{Blocked, KindSet, Move};

use crate::inventory::{Inventory, View};
use crate::reach::finish::Liveness;
use crate::reach::zone_graph::ZoneGraph;

/// How a search that may give up has ended.
#[derive(Debug)]
pub(super) enum Found {
    Walk(Vec<Move>),
    /// No state is lost.
    Nothing,
    /// The effort that was allowed is used up.
    GaveUp,
}

#[derive(Debug)]
pub(super) struct Tracking<'a> {
    graph: &'a ZoneGraph<'a>,
    kinds: KindSet,
    /// That of the zone graph, but guards ask only for the tracked kinds.
    pub(super) inventory: Inventory,
    /// For each zone, whether something that is tracked lies there.
    pub(super) counts: Vec<bool>,
}

impl<'a> Tracking<'a> {
    pub(super) fn new(graph: &'a ZoneGraph<'a>, meter: &mut Meter) -> Result<Self, Exhausted> {
        meter.budget.ensure_room(Inventory::bytes(graph.level) + graph.zones.len())?;
        let (kinds, counts) = Default::default();
        let mut tracking = Self { graph, kinds, inventory: graph.inventory.clone(), counts };
        tracking.add(
            &graph
                .inventory
                .spent()
                .iter()
                .chain(graph.risky.iter())
                .chain(graph.level.flag_numbers())
                .collect(),
        );
        Ok(tracking)
    }

    fn add(&mut self, kinds: &KindSet) {
        let level = self.graph.level;
        let tracked = &mut self.kinds;
        tracked.extend(kinds.iter());
        self.inventory.set_view(level, &|kind| {
            if tracked.contains(kind) { View::Tracked } else { View::Waived }
        });
        let zones = self.graph.zones.iter().map(|zone| &zone.things);
        let is_tracked = |key| tracked.contains(level.kind_of(key));
        self.counts = zones
            .map(|things| !things.switches.is_empty() || things.keys.clone().any(is_tracked))
            .collect();
    }

    /// Searches with more and more kinds tracked, until what it finds is real.
    pub(super) fn refine(
        &mut self,
        liveness: &mut Liveness<'a>,
        search: &mut dyn FnMut(&Self, &mut Liveness<'a>) -> Result<Found, Exhausted>,
    ) -> Result<Found, Exhausted> {
        loop {
            let found = search(self, liveness)?;
            let Found::Walk(moves) = &found else { return Ok(found) };
            let Some(kinds) = self.kinds_that_refute(moves, liveness)? else { return Ok(found) };
            let before = self.kinds.len();
            self.add(&kinds);
            assert!(self.kinds.len() > before, "the tracked kinds follow the rules");
        }
    }

    /// Plays a walk by the rules. Unless it is legal and loses, gives the kinds that say otherwise.
    fn kinds_that_refute(
        &self,
        moves: &[Move],
        liveness: &mut Liveness,
    ) -> Result<Option<KindSet>, Exhausted> {
        let level = self.graph.level;
        let mut state = level.start();
        for &step in moves {
            match level.advance(&mut state, step) {
                Ok(_) => {}
                Err(Blocked::Door { wanted, .. }) => {
                    return Ok(Some([wanted.kind].into_iter().collect()));
                }
                Err(Blocked::Condition(when)) => {
                    return Ok(Some(level.logic.conditions().kinds([when])));
                }
                Err(_) => return Ok(Some(state.found)),
            }
        }
        Ok((!liveness.is_lost(&self.graph.row_at(&state))?).then_some(state.found))
    }
}
