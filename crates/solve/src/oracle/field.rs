//! Filling in the steps left from each spot, for one walker with one inventory.
//!
//! Until the walker changes its items, warps or finishes, it stays in a *region* that the inventory
//! fixes. Each way out of the region is worth one step more than the state that it leads to. One
//! breadth-first search back from all of them, each joining in when its value comes up, gives
//! every spot of the region its exact value.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::{Graph, Model, Passage, Shape, Spot, WARP, Way, mark};

use super::memory::{NEVER, Steps, UNKNOWN};
use crate::adjacency::Adjacency;
use crate::inventory::{Access, Inventory};

/// Calls `visit` with each spot and way that may lead to `to`. `entering` has a graph's passages.
fn for_each_entrance(
    level: &Model,
    entering: &Adjacency,
    to: Spot,
    mut visit: impl FnMut(Spot, Way),
) {
    match &level.shape {
        Shape::Grid(grid) => {
            let entered = level.twin(to).unwrap_or(to);
            (0..)
                .zip(grid.offsets())
                .for_each(|(way, offset)| visit(entered.wrapping_sub(offset), way));
        }
        Shape::Graph(graph) => {
            for &index in entering.at(to) {
                visit(graph.ends(index as usize)[0], Graph::FIRST_WAY + index);
            }
        }
    }
}

/// A field while a region is added to it.
pub(super) struct Filling<'a> {
    pub(super) level: &'a Model,
    pub(super) inventory: &'a Inventory,
    pub(super) entrances: &'a Adjacency,
    pub(super) items: &'a [u64],
    pub(super) steps: &'a mut [Steps],
    pub(super) meter: Meter<'a>,
}

impl Filling<'_> {
    /// Fills in the region of a spot, or leaves the field as it was. `value` gives the steps left
    /// after a way out.
    pub(super) fn fill(
        mut self,
        from: Spot,
        value: impl FnMut(Spot, Passage) -> Result<Steps, Exhausted>,
    ) -> Result<(), Exhausted> {
        let mut region = Vec::new();
        let seeds = self.explore(from, &mut region, value);
        let filled = seeds.and_then(|seeds| self.search_back(seeds, region.len()));
        if filled.is_err() {
            for &spot in &region {
                self.steps[spot as usize] = UNKNOWN;
            }
        }
        filled
    }

    /// Marks the unknown part of the region [`NEVER`], and gives the value of each way out of
    /// that part, with the spot that it leaves.
    fn explore(
        &mut self,
        from: Spot,
        region: &mut Vec<Spot>,
        mut value: impl FnMut(Spot, Passage) -> Result<Steps, Exhausted>,
    ) -> Result<Vec<(Steps, Spot)>, Exhausted> {
        let mut seeds = Vec::new();
        let mut next = 0;
        self.meter.budget.push(region, from)?;
        self.steps[from as usize] = NEVER;
        while let Some(&spot) = region.get(next) {
            self.meter.spend(4)?;
            for passage in self.level.ways(0, spot) {
                let after = match self.inventory.access(self.items, passage.guard()) {
                    Access::Shut => continue,
                    Access::Free
                        if passage.way != WARP
                            && !is_event(self.level, self.inventory, self.items, passage.to) =>
                    {
                        self.steps[passage.to as usize]
                    }
                    Access::Free | Access::Paid => value(spot, passage)?,
                };
                if after == UNKNOWN {
                    self.meter.budget.push(region, passage.to)?;
                    self.steps[passage.to as usize] = NEVER;
                } else if after != NEVER {
                    self.meter.budget.push(&mut seeds, (after + 1, spot))?;
                }
            }
            next += 1;
        }
        Ok(seeds)
    }

    fn search_back(
        &mut self,
        mut seeds: Vec<(Steps, Spot)>,
        spots: usize,
    ) -> Result<(), Exhausted> {
        let Self { level, inventory, entrances, items, steps, meter } = self;
        seeds.sort_unstable_by(|a, b| b.cmp(a));
        let mut queue = Vec::new();
        let mut next = 0;
        meter.budget.reserve(&mut queue, spots)?;
        loop {
            // A seed joins before any spot of its value is given one by a neighbour.
            let front = queue.get(next).map(|&spot: &Spot| steps[spot as usize]);
            if let Some((value, spot)) =
                seeds.pop_if(|seed| front.is_none_or(|at| seed.0 <= at + 1))
            {
                if steps[spot as usize] == NEVER {
                    steps[spot as usize] = value;
                    queue.push(spot);
                }
                continue;
            }
            let Some(value) = front else { return Ok(()) };
            meter.spend(4)?;
            let is_free =
                |passage: Passage| inventory.access(items, passage.guard()) == Access::Free;
            next += 1;
            // A walker may stand on a switch, but one that steps there has left the region.
            if is_event(level, inventory, items, queue[next - 1]) {
                continue;
            }
            for_each_entrance(level, entrances, queue[next - 1], |from, way| {
                if steps[from as usize] == NEVER && level.passage(from, way).is_some_and(is_free) {
                    steps[from as usize] = value + 1;
                    queue.push(from);
                }
            });
        }
    }
}

/// Whether entering a spot changes the items or ends the walk.
#[inline]
fn is_event(level: &Model, inventory: &Inventory, items: &[u64], spot: Spot) -> bool {
    level.has(spot, mark::KEY | mark::EXIT | mark::SPECIAL)
        && (inventory.changes(items, &level.things_at(spot))
            || inventory.meets_goal(items, level.has(spot, mark::EXIT)))
}
