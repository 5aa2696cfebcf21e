//! The textbook search with one rule bent, to sift levels for those where that rule decides.
//!
//! Nothing here gives an answer to a user: it only chooses among levels.

use super::grid::{EXIT, FLOOR, Grid, START, WALL};

/// A way to get the search wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slip {
    None,
    DoorsOpen,
    DoorsShut,
    AnyKeyOpens,
    LaterKeyOpens,
    /// A door that one walker has passed is floor for all.
    DoorVanishes,
    DoorSpendsKey,
    /// A key that one walker has picked up is gone for all.
    KeyVanishes,
    KeyToggles,
    KeyAdds,
    KeyReplaces,
    FirstKeyOfAKindOnly,
    /// On each new key, all other walkers are dropped.
    Greedy,
    SeenPerCell,
    SeenByCountOfKeys,
    SeenByHighestKey,
    /// A cell is entered again only with more keys than ever before.
    SeenWithMostKeys,
    /// A cell is entered again only with a key that no walker has brought there.
    SeenWithEachKey,
    StartIsWall,
    FirstExitOnly,
    RowsWrap,
    DepthFirst,
}

/// Each slip that is worth sifting for, and a level that shows it.
pub(super) const WITNESSES: &[(Slip, &str)] = &[
    (Slip::AnyKeyOpens, "0aB1"),
    (Slip::LaterKeyOpens, "0bA1"),
    (Slip::DoorVanishes, "b.0AB1/##a###"),
    (Slip::DoorSpendsKey, "0a.AA1"),
    (Slip::KeyVanishes, "a0bAB1"),
    (Slip::KeyToggles, "0aaA1"),
    (Slip::KeyAdds, "0aaB1"),
    (Slip::KeyReplaces, "0abAB1"),
    (Slip::FirstKeyOfAKindOnly, "a.0aA1"),
    (Slip::Greedy, "a0.1"),
    (Slip::SeenPerCell, "a0A1"),
    (Slip::SeenByCountOfKeys, "a.0bA1"),
    (Slip::SeenByHighestKey, "a.b0AB1"),
    (Slip::SeenWithMostKeys, "a.0bcA1"),
    (Slip::SeenWithEachKey, "a###/0AB1/b###"),
    (Slip::StartIsWall, "a0A1"),
    (Slip::FirstExitOnly, "1.01"),
    (Slip::RowsWrap, "..0/1.."),
    (Slip::DepthFirst, "..0/.../..1"),
];

impl Slip {
    pub(super) fn shows_on(self, grid: &Grid) -> bool {
        self.steps(grid) != Self::None.steps(grid)
    }

    /// What a search with this slip says of a valid level.
    pub(super) fn steps(self, grid: &Grid) -> Option<u32> {
        let start = grid.find(START)?;
        let mut search =
            BentSearch { slip: self, cells: grid.cells.clone(), seen: vec![0; grid.cells.len()] };
        search.enter(start, 0);
        let mut queue = Vec::with_capacity(2 * grid.cells.len());
        queue.push((start, 0, 0));
        let mut head = 0;
        while head < queue.len() {
            let (cell, keys, steps) = if self == Self::DepthFirst {
                queue.pop()?
            } else {
                head += 1;
                queue[head - 1]
            };
            for next in self.sides(grid, cell) {
                let Some(&glyph) = search.cells.get(next) else { continue };
                if glyph == EXIT && (self != Self::FirstExitOnly || grid.find(EXIT) == Some(next)) {
                    return Some(steps + 1);
                }
                let Some(carried) = search.step(next, keys) else { continue };
                if search.enter(next, carried) {
                    queue.push((next, carried, steps + 1));
                    if self == Self::Greedy && carried != keys {
                        head = queue.len() - 1;
                        break;
                    }
                }
            }
        }
        None
    }

    /// The four neighbours. One that is outside the level is past its last cell.
    fn sides(self, grid: &Grid, cell: usize) -> [usize; 4] {
        let column = cell as u32 % grid.columns as u32;
        let wraps = self == Self::RowsWrap;
        let left = if column > 0 || wraps { cell.wrapping_sub(1) } else { usize::MAX };
        let right = if column + 1 < grid.columns as u32 || wraps { cell + 1 } else { usize::MAX };
        [cell.wrapping_sub(grid.columns), cell + grid.columns, left, right]
    }
}

struct BentSearch {
    slip: Slip,
    cells: Vec<u8>,
    /// For each cell, a bit for each set of keys that it has been entered with.
    seen: Vec<u64>,
}

impl BentSearch {
    /// The keys held after stepping onto a cell, if that is allowed.
    fn step(&mut self, cell: usize, keys: u8) -> Option<u8> {
        match self.cells[cell] {
            WALL => None,
            START if self.slip == Slip::StartIsWall => None,
            glyph @ b'a'..=b'f' => Some(self.pick_up(cell, keys, 1 << (glyph - b'a'))),
            glyph @ b'A'..=b'F' => self.pass_door(cell, keys, 1 << (glyph - b'A')),
            _ => Some(keys),
        }
    }

    fn pick_up(&mut self, cell: usize, keys: u8, key: u8) -> u8 {
        match self.slip {
            Slip::KeyToggles => keys ^ key,
            Slip::KeyAdds => (keys + key) % 64,
            Slip::KeyReplaces => key,
            Slip::FirstKeyOfAKindOnly if self.cells[..cell].contains(&self.cells[cell]) => keys,
            Slip::KeyVanishes => {
                self.cells[cell] = FLOOR;
                keys | key
            }
            _ => keys | key,
        }
    }

    fn pass_door(&mut self, cell: usize, keys: u8, key: u8) -> Option<u8> {
        let opens = match self.slip {
            Slip::DoorsOpen => true,
            Slip::DoorsShut => false,
            Slip::AnyKeyOpens => keys != 0,
            Slip::LaterKeyOpens => keys >= key,
            _ => keys & key != 0,
        };
        if opens && self.slip == Slip::DoorVanishes {
            self.cells[cell] = FLOOR;
        }
        opens.then_some(if self.slip == Slip::DoorSpendsKey { keys & !key } else { keys })
    }

    /// Marks a state, and tells whether it is new.
    fn enter(&mut self, cell: usize, keys: u8) -> bool {
        let marks = match self.slip {
            // Where keys change nothing, forgetting them is only quicker.
            Slip::SeenPerCell | Slip::DoorsOpen | Slip::DoorsShut => 1,
            Slip::SeenByCountOfKeys => 1 << keys.count_ones(),
            Slip::SeenByHighestKey => 1 << keys.leading_zeros(),
            Slip::SeenWithMostKeys => (2 << keys.count_ones()) - 1,
            Slip::SeenWithEachKey => (u64::from(keys) << 1) | 1,
            _ => 1 << keys,
        };
        let is_new = marks & !self.seen[cell] != 0;
        self.seen[cell] |= marks;
        is_new
    }
}
