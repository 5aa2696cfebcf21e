//! What is left round a walker when the trees are taken off: its start, and perhaps a few loops.

use moonring_core::bits::members;
use moonring_level::model::{Move, Spot, Way};

/// With more cells, the loops matter too much for a bound that hardly sees them.
const MOST_CELLS: usize = 128;

pub(super) struct Hub {
    /// The walker's own comes first.
    pub(super) cells: Vec<Spot>,
    /// The cell that lies each way from each, or itself behind a wall.
    neighbours: Vec<[u8; 4]>,
}

/// The steps from each cell to one of them.
pub(super) type Distances = [u8; MOST_CELLS];

impl Hub {
    /// `None` if it is too large.
    pub(super) fn around(start: Spot, openings: &[u8], offsets: [Spot; 4]) -> Option<Self> {
        let mut cells = Vec::with_capacity(16);
        let mut neighbours = Vec::with_capacity(16);
        cells.push(start);
        while let Some(&spot) = cells.get(neighbours.len()) {
            let mut near = [neighbours.len() as u8; 4];
            for way in members((openings[spot as usize] & 15).into()) {
                let next = spot.wrapping_add(offsets[way]);
                let known = cells.iter().rposition(|&cell| cell == next);
                near[way] = known.unwrap_or(cells.len()) as u8;
                cells.extend(known.is_none().then_some(next));
            }
            if cells.len() > MOST_CELLS {
                return None;
            }
            neighbours.push(near);
        }
        Some(Self { cells, neighbours })
    }

    pub(super) fn distances_to(&self, cell: usize) -> Distances {
        let mut steps = [u8::MAX; MOST_CELLS];
        let mut queue = [cell as u8; MOST_CELLS];
        let mut queued = 1;
        steps[cell] = 0;
        for next in 0..self.cells.len() {
            let here = usize::from(queue[next]);
            for near in self.neighbours[here] {
                if steps[usize::from(near)] == u8::MAX {
                    steps[usize::from(near)] = steps[here] + 1;
                    queue[queued] = near;
                    queued += 1;
                }
            }
        }
        steps
    }

    /// Adds a walker's moves from a cell to the one that some distances lead to.
    pub(super) fn walk(&self, mut cell: usize, to: &Distances, walker: u32, moves: &mut Vec<Move>) {
        let onward = |cell: usize| {
            let mut near = (0..).zip(self.neighbours[cell].map(usize::from));
            near.find(|&(_, next): &(Way, usize)| to[next] < to[cell])
        };
        while let Some((way, next)) = onward(cell) {
            moves.push(Move { walker, way });
            cell = next;
        }
    }
}
