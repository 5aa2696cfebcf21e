//! One flood fill that shows most unsolvable levels to be so.
//!
//! The flood keeps every key that it meets and is everywhere at once, so it reaches all that any
//! walk does. Where nothing can be lost it reaches no more.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Guard, Spot, mark};

use super::bfs_queue::BfsQueue;
use super::terrain::{ROUGH, Terrain};
use crate::inventory::Inventory;

/// The most places that are taken between two looks at the meter.
const BATCH: usize = 1 << 14;

/// False proves that no walk reaches the goal.
pub(super) fn reaches_goal(
    terrain: &Terrain,
    inventory: &Inventory,
    budget: &Budget,
) -> Result<bool, Exhausted> {
    let queue = BfsQueue::new(terrain, budget)?;
    let mut meter = budget.meter();
    let level = terrain.level;
    let mut items = Vec::new();
    inventory.pack(terrain.from, &mut items);
    let obtainable = items.clone();
    let shut = Vec::new();
    let mut flood = Flood { terrain, inventory, queue, items, obtainable, has_exit: false, shut };
    let warps = level.starts.iter().filter(|_| level.has_warp());
    terrain.from.walkers.iter().chain(warps).for_each(|&spot| flood.enter(spot));
    let mut next = 0;
    while !inventory.might_meet_goal(&flood.items, &flood.obtainable, flood.has_exit) {
        let first = next;
        let end = next + BATCH;
        next = flood.queue.spread(first..end, mark::DOOR | mark::KEY | mark::EXIT | ROUGH);
        meter.spend(1 + next - first)?;
        if let Some(&spot) = flood.queue.queued().get(next) {
            flood.knock(terrain.guard_at(spot), spot, true);
            next += 1;
        } else if !flood.open_doors() {
            return Ok(false);
        }
    }
    Ok(true)
}

struct Flood<'a> {
    terrain: &'a Terrain<'a>,
    inventory: &'a Inventory,
    queue: BfsQueue,
    items: Vec<u64>,
    obtainable: Vec<u64>,
    has_exit: bool,
    /// Guards, each with the place behind it, and whether that has been queued.
    shut: Vec<(Guard<'a>, Spot, bool)>,
}

impl<'a> Flood<'a> {
    /// Goes on to a place at once, or once its guard might let it.
    #[inline]
    fn knock(&mut self, guard: Guard<'a>, spot: Spot, is_queued: bool) {
        if !self.inventory.might_pass(&self.items, &self.obtainable, guard) {
            self.shut.push((guard, spot, is_queued));
        } else if is_queued {
            self.enter(spot);
        } else {
            self.queue.visit([spot]);
        }
    }

    fn enter(&mut self, spot: Spot) {
        let terrain = self.terrain;
        self.inventory.obtain(&mut self.obtainable, &terrain.level.things_at(spot));
        self.has_exit |= terrain.has(spot, mark::EXIT);
        if !terrain.has(spot, ROUGH) {
            return self.queue.visit(terrain.offsets.map(|offset| spot.wrapping_add(offset)));
        }
        for passage in terrain.level.passages(spot) {
            self.knock(terrain.guard_on(passage), passage.to, false);
        }
    }

    /// Knocks again wherever it was refused, and says whether that leads anywhere.
    fn open_doors(&mut self) -> bool {
        let opens =
            |shut: &mut (_, _, _)| self.inventory.might_pass(&self.items, &self.obtainable, shut.0);
        let open: Vec<_> = self.shut.extract_if(.., opens).collect();
        for &(_, spot, is_queued) in &open {
            self.knock(Guard::default(), spot, is_queued);
        }
        !open.is_empty()
    }
}
