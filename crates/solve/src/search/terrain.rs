//! A level as the searches see it: a byte for each place, with the dead ends walled up.
//!
//! A shortest route never enters a dead end that holds nothing of use, so filling those in keeps
//! the answer, and often removes most of a maze.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Grid, Guard, KindSet, Model, ModelState, Passage, Spot, Way, mark};

use super::dead_ends::{self, KEPT};
use crate::inventory::Inventory;

/// Steps from this place need the level's own rules: it is a room, or by a one-way cell, a portal,
/// a switch or a condition.
pub(super) const ROUGH: u8 = 16;
/// This place is a walker's, or a node of a key graph.
pub(super) const STOP: u8 = 32;

pub(super) struct Terrain<'a> {
    pub(super) level: &'a Model,
    pub(super) from: &'a ModelState,
    /// [`ROUGH`], [`STOP`], and those of the level's walls, exits, keys and doors that matter.
    pub(super) marks: Vec<u8>,
    /// For each cell a bit for each open direction, and [`KEPT`] if it is more than floor or door.
    pub(super) openings: Vec<u8>,
    pub(super) offsets: [Spot; 4],
    /// The kinds of which a further key could be of use, and the flags that conditions look at.
    pub(super) short: KindSet,
    /// Those of them that the goal asks for.
    pub(super) wanted: KindSet,
    /// Those of them that the goal, a condition or a door that is not walled up asks for.
    pub(super) kinds: KindSet,
    /// Whether much of the level was dead ends, as in a maze of corridors.
    pub(super) is_maze: bool,
}

impl<'a> Terrain<'a> {
    /// The terrain for walks from a state. Doors that the inventory never opens are walls.
    pub(super) fn new(
        level: &'a Model,
        from: &'a ModelState,
        inventory: &Inventory,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        budget.ensure_room(2 * level.marks.len())?;
        let exit = if level.goal.needs_exit() { mark::EXIT } else { 0 };
        let rough = if level.grid().is_some() { 0 } else { ROUGH };
        let kept = mark::WALL | mark::DOOR | exit;
        let mut marks: Vec<u8> = level.marks.iter().map(|marks| marks & kept | rough).collect();
        let mut items = Vec::new();
        inventory.pack(from, &mut items);
        let kinds = 0..level.flag_numbers().end;
        let short: KindSet = kinds.filter(|&kind| !inventory.has_enough(&items, kind)).collect();
        let in_win = level.logic.conditions().kinds(level.win());
        let is_wanted = |&kind: &u32| {
            let is_key = (kind as usize) < level.key_kinds;
            let is_missing = level.goal.needs_every_key() || !from.found.contains(kind);
            in_win.contains(kind) || (level.goal.needs_keys() && is_key && is_missing)
        };
        let wanted = short.iter().filter(is_wanted).collect();
        for key in &level.keys {
            marks[key.spot as usize] |= mark::KEY * u8::from(short.contains(key.kind));
        }
        let (openings, filled) = if let Some(grid) = level.grid() {
            for &(spot, door) in &grid.door_cells {
                marks[spot as usize] |=
                    mark::WALL * u8::from(inventory.asks(Guard::of(&[door])).is_none());
            }
            for &spot in &from.walkers {
                marks[spot as usize] = marks[spot as usize] & !mark::WALL | STOP;
            }
            for &start in level.starts.iter().filter(|_| level.has_warp()) {
                marks[start as usize] = marks[start as usize] & !mark::WALL | ROUGH;
            }
            // Under a `not`, it may pay to waste keys on a door that leads nowhere.
            let doors = if inventory.is_monotone() { 0 } else { mark::DOOR };
            mark_rough(level, grid, doors, &mut marks);
            dead_ends::fill(grid, &mut marks, mark::KEY | exit | ROUGH | STOP, budget)?
        } else {
            (vec![KEPT; marks.len()], 0)
        };
        let offsets = level.grid().map_or([0; 4], Grid::offsets);
        let is_maze = filled > marks.len() / 8;
        let mut terrain = Self {
            level,
            from,
            marks,
            openings,
            offsets,
            kinds: short.clone(),
            short,
            wanted,
            is_maze,
        };
        while level.grid().is_some() && terrain.drop_useless_keys() {
            budget.check()?;
        }
        Ok(terrain)
    }

    /// Forgets the kinds whose doors have all been walled up, which may leave more dead ends.
    /// Says whether there were any.
    fn drop_useless_keys(&mut self) -> bool {
        let mut useful = self.wanted.clone();
        let all = self.kinds.len();
        let conditions = self.level.logic.conditions();
        useful.extend(
            conditions.kinds(conditions.all()).iter().filter(|&kind| self.kinds.contains(kind)),
        );
        let mut lacking = all - useful.len();
        for need in self.door_cells().flat_map(|(_, door)| self.level.needs(door)) {
            lacking -= usize::from(self.kinds.contains(need.kind) && useful.insert(need.kind));
            if lacking == 0 {
                break;
            }
        }
        if lacking == 0 {
            return false;
        }
        self.kinds = useful;
        let mut tips = Vec::new();
        for keys in self.level.keys.chunk_by(|a, b| a.spot == b.spot) {
            let spot = keys[0].spot;
            if self.has(spot, mark::KEY) && keys.iter().all(|key| !self.kinds.contains(key.kind)) {
                self.marks[spot as usize] &= !mark::KEY;
                if !self.has(spot, mark::EXIT | ROUGH | STOP) {
                    self.openings[spot as usize] &= !KEPT;
                    tips.push(spot);
                }
            }
        }
        dead_ends::fill_from(tips, &mut self.openings, &mut self.marks, self.offsets) > 0
    }

    #[inline]
    pub(super) fn has(&self, spot: Spot, mark: u8) -> bool {
        self.marks[spot as usize] & mark != 0
    }

    /// The door cells of a grid that are not walled up, each with its door.
    pub(super) fn door_cells(&self) -> impl Iterator<Item = (Spot, u32)> {
        let cells = self.level.grid().map_or(&[][..], |grid| &grid.door_cells);
        cells.iter().copied().filter(|&(spot, _)| !self.has(spot, mark::WALL))
    }

    /// The door of a cell; none for a room.
    pub(super) fn guard_at(&self, spot: Spot) -> Guard<'a> {
        let grid = self.level.grid().filter(|_| self.has(spot, mark::DOOR));
        Guard::of(grid.map_or(&[], |grid| std::slice::from_ref(grid.door_at(spot))))
    }

    /// The way of a step between two places, along a passage that `opens` accepts.
    #[inline]
    pub(super) fn find_way(
        &self,
        from: Spot,
        to: Spot,
        opens: impl Fn(Passage) -> bool,
    ) -> Option<Way> {
        if self.has(from, ROUGH) {
            let mut passages = self.level.passages(from);
            return passages.find(|p| p.to == to && opens(*p)).map(|p| p.way);
        }
        let is_way = |way: usize| u32::from(from.wrapping_add(self.offsets[way]) == to) << way;
        let ways = is_way(0) | is_way(1) | is_way(2) | is_way(3);
        (ways != 0).then(|| ways.trailing_zeros())
    }

    /// The guard of a passage, leaving out the door of the cell that it enters.
    #[inline]
    pub(super) fn guard_on<'p>(&self, passage: Passage<'p>) -> Guard<'p> {
        Guard {
            doors: if self.level.grid().is_some() { &[] } else { passage.doors },
            when: passage.when,
        }
    }
}

/// Marks one-way and special cells and those with one of the marks `more`, with their neighbours.
fn mark_rough(level: &Model, grid: &Grid, more: u8, marks: &mut [u8]) {
    if grid.is_plain() && level.logic.switches.is_empty() && more == 0 {
        return;
    }
    for spot in
        (0..marks.len() as Spot).filter(|&s| level.has(s, mark::ONE_WAY | mark::SPECIAL | more))
    {
        marks[spot as usize] |= ROUGH;
        for offset in grid.offsets() {
            marks[spot.wrapping_add(offset) as usize] |= ROUGH;
        }
    }
}
