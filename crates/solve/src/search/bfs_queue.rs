//! The queue of a plain breadth-first search.
#![expect(clippy::inline_always, reason = "the playground's build would not inline these")]

use std::ops::Range;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Spot, mark};

use super::terrain::Terrain;

/// A breadth-first queue over a terrain, which takes each place once.
pub(super) struct BfsQueue {
    /// The terrain's marks, with the places that have been queued marked as walls.
    pub(super) marks: Vec<u8>,
    queue: Vec<Spot>,
    len: usize,
    offsets: [Spot; 4],
}

impl BfsQueue {
    pub(super) fn new(terrain: &Terrain, budget: &Budget) -> Result<Self, Exhausted> {
        budget.ensure_room(terrain.marks.len())?;
        let open = terrain.marks.iter().map(|marks| u32::from(!marks & mark::WALL)).sum::<u32>();
        let queue = budget.filled(0, open as usize + 1)?;
        Ok(Self { marks: terrain.marks.clone(), queue, len: 0, offsets: terrain.offsets })
    }

    #[inline]
    pub(super) fn queued(&self) -> &[Spot] {
        &self.queue[..self.len]
    }

    /// Queues each of these places, unless it is a wall or has been queued.
    #[inline]
    pub(super) fn visit<const N: usize>(&mut self, spots: [Spot; N]) {
        self.len = push(&mut self.marks, &mut self.queue, self.len, spots);
    }

    /// Queues the neighbours of the places in a range of the queue, which may reach past its
    /// present end. Stops at a place that has one of the marks `halt`, and gives where it stopped.
    pub(super) fn spread(&mut self, range: Range<usize>, halt: u8) -> usize {
        let marks = &mut self.marks[..];
        let queue = &mut self.queue[..];
        let offsets = self.offsets;
        let mut next = range.start;
        let mut len = self.len;
        while next < len.min(range.end) && marks[queue[next] as usize] & halt == 0 {
            let spot = queue[next];
            len = push(marks, queue, len, offsets.map(|offset| spot.wrapping_add(offset)));
            next += 1;
        }
        self.len = len;
        next
    }

    /// Empties the queue, so that its places can be taken again.
    pub(super) fn clear(&mut self) {
        let marks = &mut self.marks[..];
        for &spot in &self.queue[..self.len] {
            marks[spot as usize] &= !mark::WALL;
        }
        self.len = 0;
    }
}

/// Every place is written, but only a new one moves the end on, so there is no branch to miss.
#[inline(always)]
fn push<const N: usize>(
    marks: &mut [u8],
    queue: &mut [Spot],
    mut len: usize,
    spots: [Spot; N],
) -> usize {
    for spot in spots {
        let before = marks[spot as usize];
        marks[spot as usize] = before | mark::WALL;
        queue[len] = spot;
        len += usize::from(!before & mark::WALL);
    }
    len
}
