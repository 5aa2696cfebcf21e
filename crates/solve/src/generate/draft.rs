//! Furnishing a tree of rooms with keys, doors, loops and one-way cells.

use moonring_core::random::Random;

use super::sheet::{EXIT, FLOOR, Lattice, SPENT_DOOR, SPENT_KEY, START, Sheet};
use super::tree::{Regions, Room, Tree};

pub(super) struct Draft<'a> {
    sheet: &'a mut Sheet,
    random: &'a mut Random,
    lattice: Lattice,
    tree: Tree,
    regions: Regions,
    /// The keys, in the order in which they are found.
    letters: &'a [u8],
    /// The rooms that hold a key or the exit, or have a door to their parent.
    furnished: Vec<Room>,
    /// The loops that have no door.
    open_loops: Vec<(Room, Room)>,
}

impl<'a> Draft<'a> {
    /// Draws a maze without loops, with its start, keys, doors and exit.
    pub(super) fn new(
        sheet: &'a mut Sheet,
        lattice: Lattice,
        letters: &'a [u8],
        random: &'a mut Random,
    ) -> Self {
        let (rows, columns) = lattice.size();
        let tree = Tree::grow(rows, columns, random);
        let regions = tree.divide(letters.len(), random);
        for room in (0..tree.rooms()).filter(|&room| room != tree.root) {
            sheet.cells[lattice.cell(room)] = FLOOR;
            lattice.join(sheet, room, tree.parent(room), FLOOR);
        }
        sheet.cells[lattice.cell(tree.root)] = START;
        for (&room, &glyph) in regions.rewards.iter().zip(letters.iter().chain(&[EXIT])) {
            sheet.cells[lattice.cell(room)] = glyph;
        }
        for (&gate, letter) in regions.gates.iter().zip(letters) {
            lattice.join(sheet, gate, tree.parent(gate), letter.to_ascii_uppercase());
        }
        let furnished = [&regions.rewards[..], &regions.gates].concat();
        Self { sheet, random, lattice, tree, regions, letters, furnished, open_loops: Vec::new() }
    }

    /// Opens walls within the regions while there are any, and then walls between two regions,
    /// with a door of the later one.
    pub(super) fn add_loops(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        let region = |room: u32| self.regions.of_room[room as Room];
        let walls = self.tree.walls().map(|(one, other)| (one as u32, other as u32));
        let (within, between): (Vec<_>, _) = walls.partition(|&(a, b)| region(a) == region(b));
        for (one, other) in sample(between, count.saturating_sub(within.len()), self.random) {
            let key = self.letters[usize::from(region(one).max(region(other))) - 1];
            self.lattice.join(self.sheet, one as Room, other as Room, key.to_ascii_uppercase());
        }
        for (one, other) in sample(within, count, self.random) {
            self.lattice.join(self.sheet, one as Room, other as Room, FLOOR);
            self.open_loops.push((one as Room, other as Room));
        }
    }

    /// About half of the doors stand in the intended walk's way, each with a key before it. The
    /// others are decoys in empty branches, with their keys anywhere in those.
    pub(super) fn add_spent_keys(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        let is_needed = self.needed_rooms();
        let is_free = |room: &Room| *room != self.tree.root && !self.furnished.contains(room);
        let free = (0..self.tree.rooms()).filter(is_free);
        let (needed, spare): (Vec<_>, _) = free.partition(|&room| is_needed[room]);
        let decoys = (count / 2).max(count.saturating_sub(needed.len() / 2)).min(spare.len() / 2);
        let mut rooms = sample(needed, 2 * (count - decoys), self.random);
        rooms.sort_by_key(|&room| (self.regions.of_room[room], self.tree.depth(room)));
        rooms.extend(sample(spare, 2 * decoys, self.random));
        for &[key, door] in rooms.as_chunks().0 {
            self.sheet.cells[self.lattice.cell(key)] = SPENT_KEY;
            self.lattice.join(self.sheet, door, self.tree.parent(door), SPENT_DOOR);
        }
        self.furnished.extend(rooms);
    }

    /// Adds spent keys and one-way cells that can hardly lose the level, if there is room for all.
    ///
    /// The doors cut the tree into parts. Each key lies in the part before its own door, so no door
    /// comes within reach without its key, and each one-way cell leads to its own part.
    pub(super) fn add_safely(&mut self, spent_keys: usize, one_way_cells: usize) -> bool {
        let tree = &self.tree;
        let exit = self.regions.rewards[self.regions.rewards.len() - 1];
        let mut is_free = vec![true; tree.rooms()];
        self.furnished.iter().chain([&tree.root]).for_each(|&room| is_free[room] = false);
        let is_before_exit = |&room: &Room| !tree.way_up(room).any(|above| above == exit);
        let rooms: Vec<_> =
            (0..tree.rooms()).filter(|&room| is_free[room]).filter(is_before_exit).collect();
        let rooms = sample(rooms, usize::MAX, self.random);
        let Some((doors, spare)) = rooms.split_at_checked(spent_keys) else { return false };
        let mut is_head = vec![false; tree.rooms()];
        doors
            .iter()
            .chain(&self.regions.gates)
            .chain([&exit])
            .for_each(|&room| is_head[room] = true);
        let part = |room: Room| tree.way_up(room).find(|&above| is_head[above]);
        let mut spare = spare.to_vec();
        for &door in doors {
            let before = part(tree.parent(door));
            let Some(index) = spare.iter().position(|&room| part(room) == before) else {
                return false;
            };
            self.sheet.cells[self.lattice.cell(spare.swap_remove(index))] = SPENT_KEY;
            self.lattice.join(self.sheet, door, tree.parent(door), SPENT_DOOR);
        }
        let walls = sample(
            tree.walls().filter(|wall| !self.open_loops.contains(wall)).collect(),
            usize::MAX,
            self.random,
        );
        let shortcuts =
            self.open_loops.iter().chain(&walls).filter(|&&(one, other)| part(one) == part(other));
        let shortcuts: Vec<_> = shortcuts.take(one_way_cells).collect();
        for &&(one, other) in &shortcuts {
            let (from, to) = *self.random.pick(&[(one, other), (other, one)]);
            self.lattice.join(self.sheet, from, to, self.lattice.direction(from, to) as u8);
        }
        shortcuts.len() == one_way_cells
    }

    /// For each room, whether it is on the way from the start to a furnished one.
    fn needed_rooms(&self) -> Vec<bool> {
        let mut is_needed = vec![false; self.tree.rooms()];
        is_needed[self.tree.root] = true;
        for &room in &self.furnished {
            self.tree.way_up(room).find(|&room| std::mem::replace(&mut is_needed[room], true));
        }
        is_needed
    }

    /// Makes passages one-way that the intended walk does not need: loops, and the ways into
    /// empty branches, which become traps unless a loop leads out. Gives how many it made.
    pub(super) fn add_one_way_cells(&mut self, count: usize) -> usize {
        if count == 0 {
            return 0;
        }
        let is_needed = self.needed_rooms();
        let branches = (0..self.tree.rooms()).filter(|&room| !is_needed[room]);
        let mut passages: Vec<_> = branches.map(|room| (self.tree.parent(room), room)).collect();
        for &(one, other) in &self.open_loops {
            passages.push(*self.random.pick(&[(one, other), (other, one)]));
        }
        let chosen = sample(passages, count, self.random);
        for &(from, to) in &chosen {
            self.lattice.join(self.sheet, from, to, self.lattice.direction(from, to) as u8);
        }
        chosen.len()
    }
}

/// So many of the items, or all, in a random order.
pub(super) fn sample<T>(mut items: Vec<T>, count: usize, random: &mut Random) -> Vec<T> {
    for next in 0..count.min(items.len()) {
        let drawn = next + random.below(items.len() - next);
        items.swap(next, drawn);
    }
    items.truncate(count);
    items
}
