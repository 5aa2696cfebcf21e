//! Every push that might ever be made, and what follows from that: dead cells and frozen blocks.
//!
//! Each block is followed alone, with every door and gate open. Other blocks and shut doors only
//! stand in the way, or stop a slide early, which is allowed for. So no real push is left out.

use moonring_core::Exhausted;
use moonring_core::bits::members;
use moonring_core::budget::Meter;
use moonring_level::model::{Direction, Model, ModelState, Need, Spot, Test};

use super::links::{Cuts, Links};
use super::properties::{tests, warp_resets};

/// The names of plates and targets that are followed. Any others are taken to be within reach.
pub(super) const MOST_COUNTERS: usize = 64;

pub(super) struct Pushes {
    /// What a step in each direction adds to a spot.
    offsets: [Spot; 4],
    /// For each cell, a bit for each direction in which a block might leave it.
    directions: Vec<u8>,
    /// The cells on which a block might ever be, in order.
    pub(super) cells: Vec<Spot>,
    /// For each cell, a bit for each counter that it belongs to.
    pub(super) presses: Vec<u64>,
    /// For each cell, a bit for each counter that a block might get to from there.
    pub(super) reaches: Vec<u64>,
    /// Whether no walker ever shares a cell with a block, as one may after another's reset.
    pub(super) are_blocks_solid: bool,
}

impl Pushes {
    /// For the walks from a state.
    pub(super) fn new(
        level: &Model,
        from: &ModelState,
        links: &Links,
        cuts: &Cuts,
        meter: &mut Meter,
    ) -> Result<Self, Exhausted> {
        let mut pushes = Self {
            offsets: level.grid().map_or([0; 4], moonring_level::model::Grid::offsets),
            directions: meter.budget.filled(0, level.marks.len())?,
            cells: Vec::new(),
            presses: meter.budget.filled(0, level.marks.len())?,
            reaches: meter.budget.filled(0, level.marks.len())?,
            are_blocks_solid: level.walkers() == 1 && !from.has_block(from.walkers[0]),
        };
        // A lone walker stays on its side of a block that cuts the level in two.
        let has_sides = level.walkers() == 1 && (!level.has_warp() || warp_resets(level));
        let firsts = from.blocks.iter().chain(&level.mechanics.blocks);
        // Each block, with the cell that it came from.
        let mut pending: Vec<(Spot, Option<Spot>)> = firsts.map(|&block| (block, None)).collect();
        while let Some((cell, last)) = pending.pop() {
            meter.spend(64)?;
            meter.budget.push(&mut pushes.cells, cell)?;
            let side = last.filter(|_| has_sides).map(|last| cuts.behind(links, cell, last));
            for link in links.entering(cell) {
                let Some(direction) = link.way.and_then(Direction::of) else { continue };
                let bit = 1 << direction as u8;
                if pushes.directions[cell as usize] & bit == 0
                    && let Some(passage) = level.block_passage(cell, direction)
                    && side.as_ref().is_none_or(|it| *it == cuts.behind(links, cell, link.from))
                {
                    pushes.directions[cell as usize] |= bit;
                    pending.push((passage.to, Some(cell)));
                }
            }
        }
        pushes.cells.sort_unstable();
        pushes.cells.dedup();
        for (index, counter) in level.logic.counters.iter().enumerate().take(MOST_COUNTERS) {
            counter.places.iter().for_each(|&spot| pushes.presses[spot as usize] |= 1 << index);
            pushes.spread_back(counter.places.clone(), 1 << index, meter)?;
        }
        Ok(pushes)
    }

    fn spread_back(
        &mut self,
        mut pending: Vec<Spot>,
        counter: u64,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        while let Some(cell) = pending.pop() {
            meter.spend(4)?;
            if self.reaches[cell as usize] & counter == 0 {
                self.reaches[cell as usize] |= counter;
                for (direction, offset) in self.offsets.into_iter().enumerate() {
                    let before = cell.wrapping_sub(offset);
                    let is_pushed = self.directions[before as usize] >> direction & 1 != 0;
                    pending.extend(is_pushed.then_some(before));
                }
            }
        }
        Ok(())
    }

    /// The cells to which one push might move a block.
    pub(super) fn after(&self, cell: Spot) -> impl Iterator<Item = Spot> {
        members(self.directions[cell as usize].into())
            .map(move |direction| cell.wrapping_add(self.offsets[direction]))
    }

    /// Leaves those of some blocks, which are in order, that can never move until they are reset.
    /// They are the most of which each is held by walls and by the others.
    pub(super) fn keep_frozen(&self, blocks: &mut Vec<Spot>) {
        let mut index = 0;
        let mut held_in_a_row = 0;
        while held_in_a_row < blocks.len() {
            index %= blocks.len();
            let cell = blocks[index];
            let is_free = |spot: Spot| blocks.binary_search(&spot).is_err();
            let can_move = self.after(cell).any(|ahead| {
                is_free(ahead) && (!self.are_blocks_solid || is_free(2 * cell - ahead))
            });
            if can_move {
                blocks.remove(index);
                held_in_a_row = 0;
            } else {
                index += 1;
                held_in_a_row += 1;
            }
        }
    }
}

/// The counts of plates and targets that conditions ask for, in order.
pub(super) fn demands(level: &Model) -> Vec<Need> {
    let needs = tests(level).into_iter().filter_map(|test| match test {
        Test::Has(need) if level.counter(need.kind).is_some() => Some(need),
        _ => None,
    });
    let mut needs: Vec<Need> = needs.collect();
    needs.sort_unstable();
    needs.dedup();
    needs
}

/// The index among the level's counters of what a demand counts.
pub(super) fn counter_index(level: &Model, demand: Need) -> usize {
    (demand.kind - level.flag_numbers().end) as usize
}
