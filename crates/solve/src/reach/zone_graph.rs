//! A level without its distances: zones, and the passages between them.
//!
//! Whether something can be reached does not depend on how far away it is. So all such questions
//! are put to the zone graph, whose size is that of the level's keys and doors, not of its floor.

use std::ops::Range;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Condition, Guard, KindSet, Model, ModelState, Need};

pub(crate) use super::zone_passages::{Turn, ZonePassage};
use super::zone_passages::{find_passages, in_order, shares_doors};
use super::zones::{self, Zone};
use crate::adjacency::Adjacency;
use crate::inventory::Inventory;

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct ZoneGraph<'a> {
    pub(crate) level: &'a Model,
    pub(crate) inventory: Inventory,
    pub(crate) zones: Vec<Zone>,
    /// The zone of each spot.
    pub(crate) zone_of: Vec<u32>,
    /// In order.
    pub(crate) passages: Vec<ZonePassage<'a>>,
    /// The zone of each walker and then the inventory, in the state that the zone graph was made for.
    pub(crate) start: Vec<u64>,
    /// The kinds and flags that are safe neither to gain nor to do without.
    pub(crate) risky: KindSet,
    /// Whether it is known that only spending keys can lose a game.
    pub(crate) is_reversible: bool,
    /// Whether knowing that takes [landmarks](super::landmarks), so that a way back may be barred.
    pub(crate) leans_on_landmarks: bool,
    /// Whether each passage takes one spent key at most, and no door stands in two places.
    pub(crate) has_plain_costs: bool,
    /// Whether the methods for hard levels are used at once, so that small ones can test them.
    pub(crate) has_no_thresholds: bool,
    /// Whether a small one is searched as a larger one is, likewise.
    pub(crate) never_lists: bool,
    first_leaving: Vec<u32>,
    entering: Adjacency,
}

impl<'a> ZoneGraph<'a> {
    /// The zone graph for walks from a state.
    pub(crate) fn new(
        level: &'a Model,
        from: &ModelState,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut meter = budget.checked_meter()?;
        meter.budget.ensure_room(Inventory::bytes(level))?;
        let inventory = Inventory::full(level);
        let (zones, zone_of) = zones::cut(level, &from.walkers, &mut meter)?;
        let mut start = from.walkers.iter().map(|&spot| zone_of[spot as usize].into()).collect();
        inventory.pack(from, &mut start);

        let passages = {
            let mut scratch = budget.checked_meter()?;
            let mut passages = find_passages(level, &zone_of, &mut scratch)?;
            for (walker, &start) in (0..).zip(&level.starts).filter(|_| level.has_warp()) {
                let to = zone_of[start as usize];
                let only_for = (level.walkers() > 1).then_some(walker);
                let from = (0..zones.len() as u32).filter(|&from| from != to);
                scratch.budget.reserve(&mut passages, zones.len())?;
                passages.extend(from.map(|from| ZonePassage {
                    only_for,
                    ..ZonePassage::new(from, to, Guard::default())
                }));
            }
            let leaving = Adjacency::checked(
                zones.len(),
                passages.len(),
                &|passage| passages[passage].from,
                scratch.budget,
            )?;
            in_order(&passages, &leaving, zones.len(), &mut meter)?
        };
        let mut first_leaving = meter.budget.filled(0, zones.len() + 1)?;
        for passage in &passages {
            first_leaving[passage.from as usize + 1] += 1;
        }
        (0..zones.len()).for_each(|zone| first_leaving[zone + 1] += first_leaving[zone]);
        let entering = Adjacency::checked(
            zones.len(),
            passages.len(),
            &|passage| passages[passage].to,
            meter.budget,
        )?;
        let cost = |passage: &ZonePassage| {
            let needs = passage.guard.doors.iter().flat_map(|&door| level.needs(door));
            needs
                .filter(|need| inventory.spent().contains(need.kind))
                .map(|need| u64::from(need.count))
                .sum::<u64>()
        };
        let has_plain_costs = inventory.spent().is_empty()
            || (passages.iter().all(|passage| cost(passage) <= 1)
                && !shares_doors(level, &passages, &mut meter)?);
        let mut graph = Self {
            level,
            inventory,
            zones,
            zone_of,
            passages,
            start,
            risky: KindSet::default(),
            is_reversible: false,
            leans_on_landmarks: false,
            has_plain_costs,
            has_no_thresholds: false,
            never_lists: false,
            first_leaving,
            entering,
        };
        let mut meter = budget.checked_meter()?;
        graph.set_risky(risky_kinds(level, from, &graph.inventory));
        graph.find_ways_back(&mut meter)?;
        if graph.is_monotone() {
            graph.find_dead_ends(&mut meter)?;
        }
        Ok(graph)
    }

    /// Notes the risky kinds and flags, and marks the zones that have one.
    pub(super) fn set_risky(&mut self, risky: KindSet) {
        let level = self.level;
        let flag = |switch: u32| level.logic.switches[switch as usize].flag;
        for zone in self.zones.iter_mut().filter(|_| !(risky.is_empty() && self.risky.is_empty())) {
            let kinds = zone.things.keys.clone().map(|key| level.kind_of(key));
            zone.is_risky = kinds
                .chain(zone.things.switches.clone().map(flag))
                .any(|kind| risky.contains(kind));
        }
        self.risky = risky;
    }

    /// Whether only spending keys and leaving a place for good can lose a game.
    pub(crate) fn is_monotone(&self) -> bool {
        self.inventory.is_monotone() && self.risky.is_empty()
    }

    /// The zones where the walkers begin.
    pub(crate) fn starts(&self) -> impl Iterator<Item = u32> {
        self.start[..self.level.walkers()].iter().map(|&zone| zone as u32)
    }

    #[inline]
    pub(crate) fn zone(&self, zone: u32) -> &Zone {
        &self.zones[zone as usize]
    }

    #[inline]
    pub(crate) fn passage(&self, passage: u32) -> &ZonePassage<'a> {
        &self.passages[passage as usize]
    }

    pub(crate) fn number_of(&self, passage: &ZonePassage) -> u32 {
        let mut alike = self.between(passage.from, passage.to);
        alike.find(|&other| self.passage(other) == passage).expect("a passage of this graph")
    }

    #[inline]
    pub(crate) fn leaving(&self, zone: u32) -> Range<u32> {
        self.first_leaving[zone as usize]..self.first_leaving[zone as usize + 1]
    }

    #[inline]
    pub(crate) fn entering(&self, zone: u32) -> &[u32] {
        self.entering.at(zone)
    }

    /// Picks up the keys of a zone and presses its switches, and says whether that changed the inventory.
    #[inline]
    pub(crate) fn collect(&self, items: &mut [u64], zone: u32) -> bool {
        self.inventory.enter(items, &self.zone(zone).things)
    }

    /// Whether a key of this kind lies in a zone.
    pub(crate) fn holds(&self, zone: u32, kind: u32) -> bool {
        self.zone(zone).things.keys.clone().any(|key| self.level.kind_of(key) == kind)
    }

    /// The zones of the walkers of a row of spots, and its items.
    pub(crate) fn row_of(&self, walkers: &[u64], items: &[u64]) -> Vec<u64> {
        let zones = walkers.iter().map(|&spot| self.zone_of[spot as usize].into());
        zones.chain(items.iter().copied()).collect()
    }

    /// The same of a state.
    pub(crate) fn row_at(&self, state: &ModelState) -> Vec<u64> {
        let mut row =
            state.walkers.iter().map(|&spot| self.zone_of[spot as usize].into()).collect();
        self.inventory.pack(state, &mut row);
        row
    }

    /// Takes a walker of a row of zones along a passage that it can pass.
    #[inline]
    pub(crate) fn follow(&self, row: &mut [u64], walker: usize, passage: &ZonePassage) {
        let (walkers, items) = row.split_at_mut(self.level.walkers());
        walkers[walker] = passage.to.into();
        self.inventory.pay(items, passage.guard.doors);
        self.collect(items, passage.to);
    }

    /// Whether a row of zones meets the goal.
    pub(crate) fn is_finished(&self, row: &[u64]) -> bool {
        self.inventory.meets_goal(&row[self.level.walkers()..], self.is_on_exit(row))
    }

    /// Whether a walker of a row of zones is on an exit.
    pub(crate) fn is_on_exit(&self, row: &[u64]) -> bool {
        row[..self.level.walkers()].iter().any(|&zone| self.zone(zone as u32).is_exit)
    }

    pub(crate) fn between(&self, from: u32, to: u32) -> Range<u32> {
        let Range { start, end } = self.leaving(from);
        let passages = &self.passages[start as usize..end as usize];
        let first = |to: u32| start + passages.partition_point(|passage| passage.to < to) as u32;
        first(to)..first(to + 1)
    }

    fn find_ways_back(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        let conditions = self.level.logic.conditions().all();
        let lasts: Vec<_> = [Condition::ALWAYS]
            .into_iter()
            .chain(conditions)
            .map(|when| self.inventory.lasts(when))
            .collect();
        for index in 0..self.passages.len() {
            let ZonePassage { from, to, guard: Guard { doors, when }, .. } = self.passages[index];
            let earlier = Some(self.zone(from).when).filter(|earlier| lasts[earlier.0 as usize]);
            let holds = |back: Condition| {
                back == Condition::ALWAYS || back == when || Some(back) == earlier
            };
            let passed = doors.iter().copied().chain(self.zone(from).door);
            let is_open = |&door: &u32| is_opened_by(self.level, door, passed.clone());
            let mut backs = self.between(to, from);
            meter.spend(8 + backs.len())?;
            let is_free = |back: &ZonePassage| {
                back.only_for.is_none()
                    && holds(back.guard.when)
                    && back.guard.doors.iter().all(is_open)
            };
            self.passages[index].back = backs.find(|&back| is_free(self.passage(back)));
            self.passages[index].lasts = lasts[when.0 as usize];
        }
        Ok(())
    }

    /// Peels off empty zones that have one neighbour, until none is left.
    fn find_dead_ends(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        // How many neighbours each zone has left, and their XOR: the last one, once it is alone.
        let mut near = meter.budget.filled((0_u32, 0_u32), self.zones.len())?;
        for alike in self.passages.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            let ZonePassage { from, to, .. } = alike[0];
            meter.spend(4)?;
            if from < to || self.between(to, from).is_empty() {
                for (zone, other) in [(from, to), (to, from)] {
                    let (count, xor) = &mut near[zone as usize];
                    *count += 1;
                    *xor ^= other;
                }
            }
        }
        for mut zone in 0..self.zones.len() as u32 {
            while let (1, last) = near[zone as usize]
                && self.zone(zone).things.is_empty()
                && !self.zone(zone).is_exit
            {
                meter.spend(4)?;
                for passage in self.between(last, zone) {
                    self.passages[passage as usize].is_idle = true;
                }
                near[zone as usize].0 = 0;
                let (count, xor) = &mut near[last as usize];
                *count -= 1;
                *xor ^= zone;
                zone = last;
            }
        }
        Ok(())
    }
}

fn risky_kinds(level: &Model, from: &ModelState, inventory: &Inventory) -> KindSet {
    let flag = |switch: u32| level.logic.switches[switch as usize].flag;
    let mut risky: KindSet =
        (0..level.flag_numbers().end).filter(|&kind| inventory.is_risky(kind)).collect();
    // A walker that begins on a switch has not pressed it, and may never be able to.
    risky.extend(from.walkers.iter().flat_map(|&spot| level.switches_at(spot)).map(flag));
    risky
}

/// Whether a door is free to whoever has gone through the doors `passed`.
fn is_opened_by(level: &Model, door: u32, mut passed: impl Iterator<Item = u32> + Clone) -> bool {
    let shown = passed.clone().flat_map(|door| level.needs(door));
    let is_shown = |&need: &Need| {
        let covers = |other: &Need| other.kind == need.kind && other.count >= need.count;
        !level.is_spent(need) && shown.clone().any(covers)
    };
    passed.any(|other| other == door) || level.needs(door).iter().all(is_shown)
}
