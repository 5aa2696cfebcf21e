//! Where only spending can lose, the states have one site and no variable for a spent key.
//!
//! The walker can go to all that is open and come back. So it does not matter where it stands, and a
//! key within reach is as good as one in hand. A link opens a door, or picks up what is kept.

use std::collections::BTreeMap;

use moonring_core::Budget;

use super::dead_ends::DeadEnds;
use super::{Link, StateSets};
use crate::diagrams::{Change, Set, Stop};
use crate::reach::zone_graph::ZoneGraph;

impl<'a> StateSets<'a> {
    /// Whether [`Self::of_stages`] takes a level.
    pub(super) fn suit_stages(graph: &ZoneGraph) -> bool {
        graph.is_reversible && graph.has_plain_costs && DeadEnds::suit(graph)
    }

    /// For the walks from the start. Their turns are those between stages, and some within.
    pub(super) fn of_stages(
        graph: &'a ZoneGraph<'a>,
        work: usize,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let mut level = DeadEnds::new(graph, work, budget)?;
        let reached = level.flood_from_start()?;
        // Each spent key is in hand just if it is within reach.
        let mut rules = Vec::new();
        let mut forgotten = Vec::new();
        let mut links = Vec::new();
        for gain in std::mem::take(&mut level.gains) {
            let near = level.holding(&reached, &gain.zones)?;
            if gain.is_spent_key {
                let far = level.rules.diagrams.without(Set::ALL, near)?;
                rules.push(level.rules.diagrams.choose(gain.variable, [far, near])?);
                forgotten.push((gain.variable, Change::Forget));
            } else {
                links.push(Link::within_site(None, near, vec![(gain.variable, Change::Set)]));
            }
        }
        let saturated = level.rules.all(rules)?;
        let once_saturated = |level: &mut DeadEnds, set| {
            let both = level.rules.diagrams.and(saturated, set)?;
            level.rules.diagrams.after(both, &forgotten)
        };
        let mut affordable = BTreeMap::new();
        for passage in level.passages.clone() {
            let price = level.price(passage);
            if price.is_empty() {
                continue;
            }
            if !affordable.contains_key(&price) {
                let enough = level.affords(&price)?;
                affordable.insert(price.clone(), once_saturated(&mut level, enough)?);
            }
            let offered = level.offered(passage, &reached)?;
            let bits =
                passage.guard.doors.iter().filter_map(|&door| graph.inventory.door_bit(door));
            let doors = bits.filter_map(|bit| Some((level.rules.variable(bit)?, Change::Set)));
            let link = Link::within_site(Some((0, passage)), offered, doors.collect());
            links.push(Link { affordable: affordable[&price], ..link });
        }
        let goal = level.rules.goal()?;
        let mut goal = once_saturated(&mut level, goal)?;
        if graph.level.goal.needs_exit() {
            let exits = (0..graph.zones.len() as u32).filter(|&zone| graph.zone(zone).is_exit);
            let sees_exit = level.holding(&reached, &exits.collect::<Vec<_>>())?;
            goal = level.rules.diagrams.and(goal, sees_exit)?;
        }
        let mut sets = Self::of_links(level.rules, links, vec![true], 0, budget)?;
        sets.goal = Some(goal);
        Ok(sets)
    }
}
