//! Following the corridors of a grid, and walking them again.

use moonring_core::Budget;
use moonring_core::Exhausted;
use moonring_level::model::{Move, Spot, Way};

use super::dead_ends::step_table;

/// Where the ways of a walk are in the notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Corridor {
    first: u32,
    pub(super) steps: u32,
}

impl Corridor {
    /// With the one that was followed next.
    pub(super) fn and(self, next: Self) -> Self {
        Self { steps: self.steps + next.steps, ..self }
    }
}

pub(super) struct Corridors {
    /// A corridor ends at any cell that has not just two openings, or is [`KEPT`](super::dead_ends::KEPT).
    pub(super) openings: Vec<u8>,
    step_table: [(Spot, u8); 256],
    notes: Vec<u8>,
}

impl Corridors {
    pub(super) fn new(openings: Vec<u8>, offsets: [Spot; 4]) -> Self {
        Self { openings, step_table: step_table(offsets), notes: Vec::new() }
    }

    /// The corridor that leaves a cell by some way, the cell where it ends, and the way back from there.
    pub(super) fn follow(
        &mut self,
        mut spot: Spot,
        way: Way,
        budget: &Budget,
    ) -> Result<(Corridor, Spot, Way), Exhausted> {
        let first = self.notes.len();
        let mut ahead = 1_u8 << way;
        let mut ways = [0; 130];
        let mut count = 128;
        while count >= 128 {
            count = 0;
            while let (offset @ 1.., back) = self.step_table[usize::from(ahead)]
                && count < 128
            {
                ways[count..][..2].fill(ahead.trailing_zeros() as u8);
                spot = spot.wrapping_add(offset);
                count += 1;
                let mut next = self.openings[spot as usize] ^ back;
                // Where walls are a cell thick this is always so, and the second cell need not wait for the first.
                if next == ahead {
                    spot = spot.wrapping_add(offset);
                    count += 1;
                    next = self.openings[spot as usize] ^ back;
                }
                ahead = next;
            }
            budget.reserve(&mut self.notes, count + 2048)?;
            self.notes.extend_from_slice(&ways[..count]);
        }
        let corridor = Corridor { first: first as u32, steps: (self.notes.len() - first) as u32 };
        Ok((corridor, spot, Way::from(self.notes[self.notes.len() - 1] ^ 1)))
    }

    /// Drops the notes of the latest corridor.
    pub(super) fn forget(&mut self, corridor: Corridor) {
        self.notes.truncate(corridor.first as usize);
    }

    /// Adds a walker's moves along a corridor, as it was followed or backwards.
    pub(super) fn walk(
        &self,
        Corridor { first, steps }: Corridor,
        is_backwards: bool,
        walker: u32,
        moves: &mut Vec<Move>,
    ) {
        let ways = self.notes[first as usize..][..steps as usize].iter().map(|&way| Way::from(way));
        if is_backwards {
            moves.extend(ways.rev().map(|way| Move { walker, way: way ^ 1 }));
        } else {
            moves.extend(ways.map(|way| Move { walker, way }));
        }
    }
}
