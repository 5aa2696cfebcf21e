//! Assumed fill: placements in which a flood reaches the goal and every item.
//!
//! The items that are not in a location are *assumed* to be in hand. One at a time is given up, and
//! put where a flood gets to without it. So whatever was within reach stays so. An item with no
//! vacant location to go to takes that of another, which is assumed in its turn. Lifting an item is
//! always safe, so the same two moves also change a finished placement.

use moonring_core::{Exhausted, Random};
use moonring_level::model::KindSet;

use super::world::{Placement, World};
use crate::circuit::{Flood, Work};

pub(super) struct Draft<'a> {
    world: &'a World,
    admitted: &'a [KindSet],
    must_reach_items: bool,
    pub(super) placement: Placement,
    /// The items that are assumed. The last is placed next.
    lifted: Vec<u32>,
    /// What those add to each counter.
    assumed: Vec<u32>,
    flood: Flood<'a>,
    /// The locations that the item in hand could go to.
    candidates: Vec<usize>,
}

/// Whether an item is put only where it can be reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Care {
    WithinReach,
    Anywhere,
}

impl<'a> Draft<'a> {
    pub(super) fn new(world: &'a World, admitted: &'a [KindSet], must_reach_items: bool) -> Self {
        Self {
            world,
            admitted,
            must_reach_items,
            placement: world.placed(),
            lifted: Vec::new(),
            assumed: world.total(&[]),
            flood: Flood::new(&world.circuit),
            candidates: Vec::new(),
        }
    }

    /// Lifts all the items, in a random order.
    pub(super) fn clear(&mut self, random: &mut Random) {
        let world = self.world;
        self.placement = world.placed();
        self.lifted = world.free_items();
        random.shuffle(&mut self.lifted);
        self.lifted.sort_by_key(|&item| world.is_needed(item));
        self.assumed = world.total(&self.lifted);
    }

    /// Goes back to a finished placement.
    pub(super) fn restore(&mut self, placement: &[u32]) {
        self.placement.copy_from_slice(placement);
        self.lifted.clear();
        self.assumed.fill(0);
    }

    /// Whether a location has an item that may be lifted.
    pub(super) fn is_movable(&self, location: usize) -> bool {
        self.placement[location] != self.world.empty()
            && self.world.pool.locations[location].placed.is_none()
    }

    pub(super) fn lift(&mut self, location: usize) {
        let item = std::mem::replace(&mut self.placement[location], self.world.empty());
        if item != self.world.empty() {
            self.lifted.push(item);
            let gains = self.world.gains[item as usize].iter();
            gains.for_each(|gain| self.assumed[gain.counter as usize] += gain.amount);
        }
    }

    /// Places all that is lifted, and fills the priority locations. False if it gave up.
    pub(super) fn finish(
        &mut self,
        care: Care,
        random: &mut Random,
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let world = self.world;
        let priorities = world.pool.locations.iter().filter(|it| it.is_priority).count();
        for _ in 0..16 + 3 * (self.lifted.len() + priorities) {
            let is_unfilled = |&at: &usize| {
                self.placement[at] == world.empty() && world.pool.locations[at].is_priority
            };
            let mut wished = None;
            if self.lifted.is_empty() {
                wished = pick((0..world.locations()).filter(is_unfilled), random);
                let Some(unfilled) = wished else { return Ok(true) };
                let Some(source) = self.source_for(unfilled, random) else { return Ok(false) };
                self.lift(source);
            }
            if !self.place(care, &|location| Some(location) == wished, random, work)? {
                return Ok(false);
            }
        }
        Ok(false)
    }

    /// A location whose item could go to a priority one. Mostly it is not one itself.
    fn source_for(&self, unfilled: usize, random: &mut Random) -> Option<usize> {
        let fits = |&at: &usize| {
            self.is_movable(at) && self.admitted[unfilled].contains(self.placement[at])
        };
        let sources = (0..self.placement.len()).filter(fits);
        let plain = sources.clone().filter(|&at| !self.world.pool.locations[at].is_priority);
        pick(plain, random).filter(|_| random.chance(3, 4)).or_else(|| pick(sources, random))
    }

    /// Places the item that was lifted last: where it `is_wished` if it can, else in a vacant
    /// location, else in any. False if it can go nowhere.
    pub(super) fn place(
        &mut self,
        care: Care,
        is_wished: &dyn Fn(usize) -> bool,
        random: &mut Random,
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let Some(item) = self.lifted.pop() else { return Ok(true) };
        let world = self.world;
        let gains = &world.gains[item as usize];
        for gain in gains {
            self.assumed[gain.counter as usize] -= gain.amount;
        }
        // Most copies of ammunition open nothing that those still assumed do not.
        let is_missed = gains
            .iter()
            .any(|gain| self.assumed[gain.counter as usize] < world.circuit.ceiling(gain.counter));
        work.spend(4 * self.placement.len())?;
        self.candidates.clear();
        let fits = |&at: &usize| self.admitted[at].contains(item) && self.placement[at] != item;
        self.candidates.extend((0..self.placement.len()).filter(fits));
        let mut location = self.choose(is_wished, random);
        if let Some(hoped) = location.filter(|_| care == Care::WithinReach && is_missed) {
            // Mostly the first choice is within reach, and half a flood shows that.
            work.flood(&world.circuit)?;
            let is_fine =
                |flood: &Flood| flood.has(hoped) || (!self.must_reach_items && flood.has_goal());
            self.flood.restart(&world.start);
            self.flood.add_all(&self.assumed);
            self.flood.spread_until(world.pickups(&self.placement, &world.start), is_fine);
            if !is_fine(&self.flood) {
                self.candidates.retain(|&at| self.flood.has(at));
                location = self.choose(is_wished, random);
            }
        }
        let Some(location) = location else { return Ok(false) };
        self.lift(location);
        self.placement[location] = item;
        Ok(true)
    }

    /// One of the candidates: one that `is_wished` if there is any, else a vacant one, else any.
    fn choose(&self, is_wished: &dyn Fn(usize) -> bool, random: &mut Random) -> Option<usize> {
        let candidates = self.candidates.iter().copied();
        let is_vacant = |&at: &usize| self.placement[at] == self.world.empty();
        pick(candidates.clone().filter(|&at| is_wished(at)), random)
            .or_else(|| pick(candidates.clone().filter(is_vacant), random))
            .or_else(|| pick(candidates, random))
    }

    /// Whether a flood reaches all that it must in a finished placement.
    pub(super) fn is_within_reach(&mut self, work: &mut Work) -> Result<bool, Exhausted> {
        let world = self.world;
        work.flood(&world.circuit)?;
        world.flood(&mut self.flood, &self.placement, &world.start);
        let has_items = || world.occupied(&self.placement).all(|at| self.flood.has(at));
        Ok(self.flood.has_goal() && (!self.must_reach_items || has_items()))
    }
}

/// One of some values, each as likely as any other.
pub(super) fn pick<T>(
    mut values: impl Iterator<Item = T> + Clone,
    random: &mut Random,
) -> Option<T> {
    let count = values.clone().count();
    values.nth(random.below(count))
}
