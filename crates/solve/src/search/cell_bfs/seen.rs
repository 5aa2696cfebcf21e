//! Which key sets are useless at which places.

use moonring_core::Budget;
use moonring_core::Exhausted;
use moonring_core::bits::members;
use moonring_level::model::{Guard, Spot};

use crate::search::round::Round;

/// For each place a word with a bit for each useless set.
pub(super) struct Seen {
    useless: Vec<u64>,
    keys: Vec<u8>,
}

/// For each set of six kinds, a bit for each of its subsets.
const SUBSETS: [u64; 64] = {
    let mut subsets = [1; 64];
    let mut set: usize = 1;
    while set < 64 {
        let lowest = 1 << set.trailing_zeros();
        subsets[set] = subsets[set - lowest] | subsets[set - lowest] << lowest;
        set += 1;
    }
    subsets
};

impl Seen {
    pub(super) fn new(round: &Round, budget: &Budget) -> Result<Self, Exhausted> {
        let Round { level, terrain, inventory, .. } = round;
        let mut useless = budget.filled(0, terrain.marks.len())?;
        let mut keys = budget.filled(0, terrain.marks.len())?;
        // A door that never opens is walled up, unless the walker starts in it.
        let start = round.from.walkers[0];
        useless[start as usize] =
            if inventory.asks(terrain.guard_at(start)).is_some() { 0 } else { u64::MAX };
        if inventory.bits() > 0 {
            for (index, key) in (0..).zip(&level.keys) {
                keys[key.spot as usize] |= inventory.gives(index) as u8;
            }
            for (spot, door) in terrain.door_cells() {
                for bit in members(inventory.asks(Guard::of(&[door])).map_or(0, |asks| asks.bits)) {
                    useless[spot as usize] |= SUBSETS[(63 ^ 1 << bit) & 63];
                }
            }
        }
        Ok(Self { useless, keys })
    }

    #[inline]
    pub(super) fn keys_at(&self, spot: Spot) -> u8 {
        self.keys[spot as usize]
    }

    /// Whether a state is of use and no door bars it. If so, it makes its subsets useless.
    #[inline]
    pub(super) fn admit(&mut self, spot: Spot, held: u8) -> bool {
        // The useless sets include all their subsets, so marking these again changes nothing.
        let useless = &mut self.useless[spot as usize];
        let subsets = SUBSETS[usize::from(held & 63)];
        let before = *useless;
        *useless |= subsets;
        *useless != before
    }

    /// Whether a state with more keys has been admitted at the place.
    #[inline]
    pub(super) fn is_dominated(&self, spot: Spot, held: u8) -> bool {
        // The strict supersets are the set joined with each subset of the other kinds but none.
        let supersets = (SUBSETS[usize::from(!held & 63)] - 1) << (held & 63);
        self.useless[spot as usize] & supersets != 0
    }
}
