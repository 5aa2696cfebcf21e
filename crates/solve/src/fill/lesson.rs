//! What a trap teaches: a careless player, who can be tried on any placement in two floods.
//!
//! After a losing walk a flood finds no goal. It still finds none if the player is handed most of
//! what they lack, and the rest are the *rescuers*: the bombs that lead out of the pit. The careless
//! player passes the rescuers by, takes all else, wastes keys on the same doors, and ends in the
//! same place. The lesson *bites* if that can be done, and leaves them as lost.
//!
//! A lesson only guides the search. It proves nothing, either way.

use moonring_core::{Exhausted, Random};
use moonring_level::model::Need;

use super::world::World;
use crate::circuit::{Flood, Gain, Moment, Pickups, Work, prices};

const NO_CAP: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Lesson {
    /// Where the player ends, and which doors they open.
    end: Moment,
    /// The most of each counter that they may then have.
    caps: Vec<u32>,
}

/// Learns lessons, and tries them.
pub(super) struct Tutor<'a> {
    world: &'a World,
    /// After a lesson has bitten, what its player can still reach.
    pub(super) flood: Flood<'a>,
    /// After a lesson has bitten, where its player has been.
    pub(super) visited: Flood<'a>,
}

impl Lesson {
    /// Whether having these could save the player.
    pub(super) fn is_rescued_by(&self, gains: &[Gain]) -> bool {
        gains.iter().any(|gain| self.caps[gain.counter as usize] != NO_CAP)
    }
}

impl<'a> Tutor<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        Self { world, flood: Flood::new(&world.circuit), visited: Flood::new(&world.circuit) }
    }

    /// The lesson of a moment that is lost, if floods can see why.
    pub(super) fn learn(
        &mut self,
        placement: &[u32],
        mut lost: Moment,
        random: &mut Random,
        work: &mut Work,
    ) -> Result<Option<Lesson>, Exhausted> {
        let world = self.world;
        work.flood(&world.circuit)?;
        world.flood(&mut self.flood, placement, &lost);
        if self.flood.has_goal() && !world.circuit.paid_doors.is_empty() {
            // A flood spends nothing, so it sees the loss only once the last key has been spent.
            let mut doors: Vec<usize> = (0..world.circuit.paid_doors.len()).collect();
            doors.retain(|door| !lost.opened.contains(door));
            random.shuffle(&mut doors);
            lost = self.play(placement, &lost, &doors, Vec::new(), work)?;
            world.flood(&mut self.flood, placement, &lost);
        }
        if self.flood.has_goal() {
            return Ok(None);
        }
        let mut caps = Vec::new();
        for counter in 0..world.circuit.counters() as u32 {
            let more = self.hand_over(counter, world.pickups(placement, &lost), work)?;
            caps.push(lost.held[counter as usize].saturating_add(more));
        }
        let lesson = Lesson { end: lost, caps };
        Ok(self.bites(&lesson, placement, work)?.then_some(lesson))
    }

    /// Adds as much of a counter to the flood as leaves it without the goal, and says how much.
    fn hand_over(
        &mut self,
        counter: u32,
        pickups: Pickups,
        work: &mut Work,
    ) -> Result<u32, Exhausted> {
        let before = self.flood.held[counter as usize];
        for &(count, _) in &self.world.circuit.tests[counter as usize] {
            let held = self.flood.held[counter as usize];
            if count <= held {
                continue;
            }
            work.spend(self.world.circuit.size() / 4)?;
            self.visited.copy_from(&self.flood);
            self.visited.add(Gain { counter, amount: count - held });
            self.visited.spread(pickups);
            if self.visited.has_goal() {
                return Ok(count - 1 - before);
            }
            std::mem::swap(&mut self.flood, &mut self.visited);
        }
        Ok(NO_CAP)
    }

    pub(super) fn bites(
        &mut self,
        lesson: &Lesson,
        placement: &[u32],
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let world = self.world;
        let caps = caps_on_the_way(world, lesson);
        let mut end = self.play(placement, &world.start, &lesson.end.opened, caps, work)?;
        if !lesson.end.places.iter().all(|&place| self.visited.is_on(place)) {
            return Ok(false);
        }
        // A `not` that fails in the lesson has to be made to fail here too.
        let still_passes = |&(need, counter): &(Need, u32)| {
            lesson.caps[counter as usize] == 0 && end.held[need.kind as usize] < need.count
        };
        if world.circuit.absences.iter().any(still_passes) {
            return Ok(false);
        }
        end.places.clone_from(&lesson.end.places);
        end.held.iter_mut().zip(&lesson.caps).for_each(|(held, &cap)| *held = cap.min(*held));
        world.flood(&mut self.flood, placement, &end);
        Ok(!self.flood.has_goal())
    }

    /// The moment after a player has taken all that the `caps` let them, and paid for those of the
    /// `doors` that they could, the earlier ones first. They are still where they began.
    fn play(
        &mut self,
        placement: &[u32],
        from: &Moment,
        doors: &[usize],
        mut caps: Vec<u32>,
        work: &mut Work,
    ) -> Result<Moment, Exhausted> {
        let world = self.world;
        let level = &world.pool.level;
        let paid_doors = &world.circuit.paid_doors;
        let flood = &mut self.visited;
        work.flood(&world.circuit)?;
        flood.restart(from);
        for door in paid_doors {
            flood.bar(door.is_affordable);
        }
        let mut opened = from.opened.clone();
        let mut shut = doors.to_vec();
        loop {
            work.spend(8 * shut.len())?;
            flood.spread(Pickups { caps: &caps, ..world.pickups(placement, from) });
            let can_open = |&door: &usize| flood.can_open(&paid_doors[door], level);
            let Some(index) = shut.iter().position(can_open) else { break };
            let door = shut.remove(index);
            flood.open(&paid_doors[door], level);
            for price in prices(level, &paid_doors[door]) {
                if let Some(cap) = caps.get_mut(price.counter as usize) {
                    *cap = cap.saturating_sub(price.amount);
                }
            }
            opened.push(door);
        }
        let was_emptied = |depot| from.emptied.get(depot) == Some(&true);
        let emptied =
            (0..world.circuit.depots.len()).map(|depot| flood.has(depot) || was_emptied(depot));
        let places = from.places.clone();
        Ok(Moment { places, held: flood.held.clone(), emptied: emptied.collect(), opened })
    }
}

/// On the way a player may have the keys that they will spend, and any flag that can go off again.
fn caps_on_the_way(world: &World, lesson: &Lesson) -> Vec<u32> {
    let level = &world.pool.level;
    let mut caps = lesson.caps.clone();
    for &door in &lesson.end.opened {
        for price in prices(level, &world.circuit.paid_doors[door]) {
            let cap = &mut caps[price.counter as usize];
            *cap = cap.saturating_add(price.amount);
        }
    }
    world.circuit.absences.iter().for_each(|absence| caps[absence.1 as usize] = NO_CAP);
    let undoing = level.logic.switches.iter().filter(|switch| !switch.effect.on(true));
    undoing.for_each(|switch| caps[switch.flag as usize] = NO_CAP);
    caps
}
