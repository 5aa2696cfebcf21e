//! A number of steps that no walk to the goal can beat: that of the shortest tour, through walls,
//! of the keys that it must still fetch. Each kind stands for the rectangle round its keys.

use moonring_core::bits::members;

use super::board::Cell;
use super::map::{MOST_BITS, Map, Rectangle};

pub(super) struct Tours {
    needed: u8,
    keys: [Rectangle; MOST_BITS],
    exits: Rectangle,
    /// For each set of needed bits, and the first of them to be fetched, the steps from there on.
    steps: [[u16; MOST_BITS]; 1 << MOST_BITS],
}

impl Tours {
    /// For a level that cannot be won without the bits `needed`.
    pub(super) fn new<const N: usize>(map: &Map<N>, needed: u8) -> Self {
        let keys = map.around_keys;
        let exits = map.around_exits;
        let mut steps = [[0; MOST_BITS]; 1 << MOST_BITS];
        let between = keys.map(|one| keys.map(|other| one.steps_to(other)));
        for set in (1..=needed).filter(|set| set & !needed == 0).map(usize::from) {
            for first in members(set as u64) {
                let rest = set ^ 1 << first;
                let tours =
                    members(rest as u64).map(|next| between[first][next] + steps[rest][next]);
                steps[set][first] = tours.min().unwrap_or_else(|| keys[first].steps_to(exits));
            }
        }
        Self { needed, keys, exits, steps }
    }

    /// For a walker on a cell.
    #[inline]
    pub(super) fn steps_from(&self, cell: Cell, held: u8) -> u32 {
        self.steps_within(Rectangle::of(cell), held)
    }

    /// For a walker anywhere in a rectangle.
    #[inline]
    pub(super) fn steps_within(&self, here: Rectangle, held: u8) -> u32 {
        let missing = self.needed & !held;
        let steps = &self.steps[usize::from(missing)];
        let tours =
            members(missing.into()).map(|first| here.steps_to(self.keys[first]) + steps[first]);
        tours.min().unwrap_or_else(|| here.steps_to(self.exits)).into()
    }
}
