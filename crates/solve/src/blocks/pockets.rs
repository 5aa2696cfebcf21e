//! Parts of a level that are searched apart, so that rooms of blocks add and do not multiply.
//!
//! A *pocket* has no exit, one cell that does nothing, its *mouth*, is the only way in and out, and no block can
//! cross that. All that the rest of the level sees of it is its keys, doors and switches, and its
//! *outputs*: the tests of its plates that a condition outside makes. A condition holds the more often
//! the more of its tests pass. So for a lone walker:
//!
//! - A visit to a pocket that has nothing left to give, and whose outputs all pass, can be left out
//!   of any route.
//! - Where a pocket has one thing to give, and nothing outside bears on what happens in it, the visits
//!   up to the one that gets that thing can be made as one. The shortest such *trip* is as good as any.

use std::ops::Range;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_core::disjoint_sets::DisjointSets;
use moonring_level::model::{Effect, KindSet, Model, ModelState, Spot, Test, feature, mark};
use rustc_hash::FxHashMap;

use super::hope::is_unpaid_door;
use super::links::{Cuts, Links, places};
use super::properties::{guards_stop_slides, items_can_hurt, warp_resets};
use super::pushes::Pushes;
use super::space::is_bare;

pub(super) struct Pocket {
    pub(super) mouth: Spot,
    /// The [ranks](Cuts::rank) of its places.
    pub(super) ranks: Range<u32>,
    outputs: Vec<Test>,
    /// Its part of the level's places with a key, a door or a switch.
    things: Range<usize>,
    /// Whether what happens in it depends on nothing outside, and cannot meet the goal.
    is_closed: bool,
}

/// What a visit to a pocket might be good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offer {
    Nothing,
    /// Only to make its one output pass, so a trip will do.
    Output(Test),
    /// Only to get the keys of this place, so a trip will do.
    Keys(Spot),
    More,
}

#[derive(Default)]
pub(super) struct Pockets {
    pub(super) all: Vec<Pocket>,
    mouths: KindSet,
    /// The pocket that a step from its mouth to a place enters.
    entrances: FxHashMap<[Spot; 2], usize>,
    /// The places with a key, a door or a switch, by rank.
    things: Vec<Spot>,
    /// The flags that some switch turns off.
    cleared_flags: KindSet,
    /// Whether a trip may fetch keys. They must never hurt, and the warp would be a second way out.
    has_key_trips: bool,
}

impl Pockets {
    pub(super) fn new(
        level: &Model,
        links: &Links,
        cuts: &Cuts,
        pushes: &Pushes,
        meter: &mut Meter,
    ) -> Result<Self, Exhausted> {
        if !pushes.are_blocks_solid
            || (level.has_warp() && !warp_resets(level))
            || guards_stop_slides(level)
        {
            return Ok(Self::default());
        }
        let survey = Survey::new(level, cuts, pushes);
        let cleared = level.logic.switches.iter().filter(|switch| switch.effect != Effect::Sets);
        let mut pockets = Self {
            cleared_flags: cleared.map(|switch| switch.flag).collect(),
            has_key_trips: !level.has_warp() && !items_can_hurt(level),
            ..Self::default()
        };
        // It may have a door or a condition: a walker who stands there has got past those.
        let is_mouth = |&spot: &Spot| {
            !level.has(spot, mark::EXIT | mark::KEY)
                && !level.mechanics.has(spot, !feature::LANDING)
                && level.switches_at(spot).is_empty()
                && level.twin(spot).is_none()
        };
        for mouth in places(level).filter(is_mouth) {
            for link in links.leaving(mouth) {
                meter.spend(32)?;
                let Some(ranks) = cuts.behind(links, mouth, link.to) else { continue };
                meter.spend(survey.rooms.len() + 4 * survey.readings.len())?;
                if let Some(pocket) = survey.pocket(mouth, ranks) {
                    pockets.mouths.insert(mouth);
                    pockets.entrances.insert([mouth, link.to], pockets.all.len());
                    pockets.all.push(pocket);
                }
            }
        }
        Ok(Self { things: survey.things, ..pockets })
    }

    /// The index of the pocket that a step enters from its mouth.
    #[inline]
    pub(super) fn entered(&self, from: Spot, to: Spot) -> Option<usize> {
        self.mouths.contains(from).then(|| self.entrances.get(&[from, to]).copied())?
    }

    /// What a pocket has to give to a walker on its mouth.
    pub(super) fn offer(&self, level: &Model, pocket: &Pocket, state: &ModelState) -> Offer {
        let passes = |test: &Test| {
            level.counter(test.need().kind).is_some_and(|it| test.passes(it.count(state)))
        };
        match self.offer_at_worst(level, pocket, state) {
            Offer::Output(_) | Offer::More
                if self.things_left(level, pocket, state).next().is_none()
                    && pocket.outputs.iter().all(passes) =>
            {
                Offer::Nothing
            }
            offer => offer,
        }
    }

    /// [`Self::offer`] if none of its outputs passed.
    pub(super) fn offer_at_worst(
        &self,
        level: &Model,
        pocket: &Pocket,
        state: &ModelState,
    ) -> Offer {
        let mut things = self.things_left(level, pocket, state);
        match (&pocket.outputs[..], things.next(), things.next()) {
            ([], None, _) => Offer::Nothing,
            (&[test], None, _) if pocket.is_closed => Offer::Output(test),
            ([], Some(spot), None) if pocket.is_closed && self.has_key_trips => Offer::Keys(spot),
            _ => Offer::More,
        }
    }

    /// The places of a pocket that could still change the items.
    fn things_left(
        &self,
        level: &Model,
        pocket: &Pocket,
        state: &ModelState,
    ) -> impl Iterator<Item = Spot> {
        let may_act = move |switch: u32| {
            let switch = level.logic.switches[switch as usize];
            !state.used.contains(&switch.spot)
                && (!state.flags.contains(switch.flag) || self.cleared_flags.contains(switch.flag))
        };
        self.things[pocket.things.clone()].iter().copied().filter(move |&spot| {
            level.keys_at(spot).any(|key| !state.taken.contains(&key))
                || level.switches_at(spot).any(may_act)
                || is_unpaid_door(level, state, spot)
        })
    }
}

/// The ranks, in order, of all that decides whether a part of a level is a pocket.
struct Survey<'a> {
    level: &'a Model,
    cuts: &'a Cuts,
    pushes: &'a Pushes,
    /// The sets of cells among which blocks might move. One that no block leaves may be in several.
    rooms: Vec<Vec<u32>>,
    readings: Vec<Reading>,
    /// What no pocket has: exits, resets, and tolls that might be worth paying for their own sake.
    barred: Vec<u32>,
    /// What no closed pocket has: doors, tolls and switches.
    open_to_outside: Vec<u32>,
    things: Vec<Spot>,
}

/// One test, with the ranks of the plates that it counts and of the gates that make it.
struct Reading {
    test: Test,
    counted: Vec<u32>,
    gates: Vec<u32>,
    is_in_win: bool,
}

impl<'a> Survey<'a> {
    fn new(level: &'a Model, cuts: &'a Cuts, pushes: &'a Pushes) -> Self {
        let mut by_rank: Vec<Spot> = places(level).collect();
        by_rank.sort_unstable_by_key(|&spot| cuts.rank(spot));
        let ranks = |is_it: &dyn Fn(Spot) -> bool| {
            by_rank.iter().filter(|&&spot| is_it(spot)).map(|&spot| cuts.rank(spot)).collect()
        };
        let mechanics = &level.mechanics;
        let tolls_may_help = items_can_hurt(level);
        // Walking to a start that resets is never better than the warp to it.
        let is_by_warp = |spot| level.has_warp() && spot == level.starts[0];
        let barred = ranks(&|spot| {
            level.has(spot, mark::EXIT)
                || (mechanics.has(spot, feature::RESETS) && !is_by_warp(spot))
                || (mechanics.has(spot, feature::TOLL) && tolls_may_help)
        });
        let has_door_or_switch =
            |spot| level.has(spot, mark::DOOR) || !level.switches_at(spot).is_empty();
        let open_to_outside = ranks(&|spot| {
            has_door_or_switch(spot) || mechanics.has(spot, feature::TOLL | feature::RESETS)
        });
        by_rank.retain(|&spot| level.has(spot, mark::KEY) || has_door_or_switch(spot));
        let rooms = rooms(cuts, pushes);
        let readings = readings(level, cuts);
        Self { level, cuts, pushes, rooms, readings, barred, open_to_outside, things: by_rank }
    }

    /// `None` unless it is a pocket, and has blocks.
    fn pocket(&self, mouth: Spot, ranks: Range<u32>) -> Option<Pocket> {
        let inside = |sorted: &[u32]| {
            sorted.partition_point(|&rank| rank < ranks.end)
                - sorted.partition_point(|&rank| rank < ranks.start)
        };
        // A block may be pushed onto the mouth if it can go no further: the walker is then shut in.
        let is_dead_end = self.pushes.after(mouth).next().is_none();
        let mut has_blocks = false;
        for room in self.rooms.iter().filter(|room| inside(room) > 0) {
            let on_mouth = usize::from(is_dead_end && room[0] == self.cuts.rank(mouth));
            if inside(room) + on_mouth < room.len() {
                return None;
            }
            has_blocks = true;
        }
        if !has_blocks || inside(&self.barred) > 0 {
            return None;
        }
        let mut outputs = Vec::new();
        let mut is_closed = self.level.goal.needs_exit()
            && is_bare(self.level, mouth)
            && inside(&self.open_to_outside) == 0;
        for reading in &self.readings {
            match inside(&reading.counted) {
                0 => is_closed &= inside(&reading.gates) == 0,
                count if count < reading.counted.len() => return None,
                _ if reading.is_in_win || inside(&reading.gates) < reading.gates.len() => {
                    outputs.push(reading.test);
                }
                _ => {}
            }
        }
        let first = |rank| self.things.partition_point(|&spot| self.cuts.rank(spot) < rank);
        let things = first(ranks.start)..first(ranks.end);
        Some(Pocket { mouth, ranks, outputs, things, is_closed })
    }
}

fn rooms(cuts: &Cuts, pushes: &Pushes) -> Vec<Vec<u32>> {
    let cells = &pushes.cells;
    let mut sets = DisjointSets::new(cells.len());
    for (index, &cell) in (0..).zip(cells) {
        for next in pushes.after(cell).filter(|&next| pushes.after(next).next().is_some()) {
            sets.join(index, cells.partition_point(|&other| other < next) as u32);
        }
    }
    let mut rooms = vec![Vec::new(); cells.len()];
    for (index, &cell) in (0..).zip(cells) {
        let ranks = pushes.after(cell).chain([cell]).map(|cell| cuts.rank(cell));
        rooms[sets.first_of(index) as usize].extend(ranks);
    }
    rooms.retain(|room| !room.is_empty());
    for room in &mut rooms {
        room.sort_unstable();
        room.dedup();
    }
    rooms
}

fn readings(level: &Model, cuts: &Cuts) -> Vec<Reading> {
    let gates = level.grid().into_iter().flat_map(|grid| &grid.conditions);
    let gates = gates.map(|&(spot, condition)| (Some(spot), condition));
    let mut readings = FxHashMap::default();
    for (gate, condition) in gates.chain(level.win().map(|win| (None, win))) {
        for test in level.logic.conditions().tests(&mut std::iter::once(condition)) {
            let name = (test.need(), matches!(test, Test::Has(_)));
            let reading = readings.entry(name).or_insert_with(|| {
                let places = level.counter(test.need().kind).into_iter().flat_map(|it| &it.places);
                let counted = places.map(|&spot| cuts.rank(spot)).collect();
                Reading { test, counted, gates: Vec::new(), is_in_win: false }
            });
            reading.gates.extend(gate.map(|spot| cuts.rank(spot)));
            reading.is_in_win |= gate.is_none();
        }
    }
    let mut readings: Vec<Reading> = readings.into_values().collect();
    for reading in &mut readings {
        reading.counted.sort_unstable();
        reading.gates.sort_unstable();
    }
    readings
}
