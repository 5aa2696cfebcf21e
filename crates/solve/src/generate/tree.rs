//! A random spanning tree over a lattice of rooms, and its division into locked regions.

use moonring_core::random::Random;

/// A room's number, in reading order.
pub(super) type Room = usize;

/// The growth of a corridor is broken off for a branch elsewhere once in so many rooms.
const CORRIDOR: usize = 12;
/// Of so many dead ends, a key goes to the one that is farthest from its door.
const TRIES: usize = 4;

pub(super) struct Tree {
    rows: usize,
    columns: usize,
    pub(super) root: Room,
    parents: Vec<u32>,
    depths: Vec<u32>,
    /// The rooms, each after its parent.
    order: Vec<u32>,
}

/// The regions are numbered in the order in which they open, the start's being 0.
pub(super) struct Regions {
    pub(super) of_room: Vec<u8>,
    /// For each region but the start's, the room whose passage to its parent is the door.
    pub(super) gates: Vec<Room>,
    /// For each region, the room with the key to the next; in the last, the exit.
    pub(super) rewards: Vec<Room>,
}

impl Tree {
    /// The most that a tree and its regions take for each room.
    pub(super) const BYTES_PER_ROOM: usize = 24;

    pub(super) fn grow(rows: usize, columns: usize, random: &mut Random) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let rooms = rows * columns;
        let start = random.below(rooms);
        let parents = vec![UNSEEN; rooms];
        let depths = vec![0; rooms];
        let mut tree =
            Self { rows, columns, root: start, parents, depths, order: vec![start as u32] };
        tree.parents[start] = start as u32;
        let mut growing = vec![start as u32];
        while let Some(&room) = growing.last() {
            let room = room as Room;
            let unseen = tree.neighbours(room).filter(|&next| tree.parents[next] == UNSEEN);
            let Some(next) = unseen.clone().nth(random.below(unseen.count())) else {
                growing.pop();
                continue;
            };
            tree.parents[next] = room as u32;
            tree.depths[next] = tree.depths[room] + 1;
            tree.order.push(next as u32);
            growing.push(next as u32);
            if random.chance(1, CORRIDOR) {
                let last = growing.len() - 1;
                growing.swap(random.below(last), last);
            }
        }
        tree
    }

    pub(super) fn rooms(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn parent(&self, room: Room) -> Room {
        self.parents[room] as Room
    }

    pub(super) fn depth(&self, room: Room) -> u32 {
        self.depths[room]
    }

    /// The pairs of neighbours that have a wall between them.
    pub(super) fn walls(&self) -> impl Iterator<Item = (Room, Room)> {
        let pairs = (0..self.rooms()).flat_map(|a| self.neighbours(a).map(move |b| (a, b)));
        pairs.filter(|&(a, b)| a < b && self.parent(a) != b && self.parent(b) != a)
    }

    /// A room and its ancestors, without the root.
    pub(super) fn way_up(&self, room: Room) -> impl Iterator<Item = Room> {
        std::iter::successors(Some(room), |&room| Some(self.parent(room)))
            .take_while(|&room| room != self.root)
    }

    /// Cuts off `doors` regions of about equal size, from the exit's back to the start's. Each
    /// has a dead end for its reward, so a region can be as small as one room, and `doors + 2`
    /// rooms are always enough.
    pub(super) fn divide(&self, doors: usize, random: &mut Random) -> Regions {
        // How many rooms hang on each, itself included, that are in no region yet.
        let mut sizes = vec![1_u32; self.rooms()];
        for &room in self.order[1..].iter().rev() {
            sizes[self.parent(room as Room)] += sizes[room as Room];
        }
        let mut of_room = vec![0; self.rooms()];
        let mut gates = Vec::new();
        let mut rewards = Vec::new();
        for region in (0..=doors).rev() {
            let door = gates.last().copied().unwrap_or(self.root);
            let dead_ends = (0..TRIES).map(|_| self.dead_end(&sizes, random));
            let reward = dead_ends.max_by_key(|&end| self.distance(end, door)).unwrap_or(self.root);
            rewards.push(reward);
            if region > 0 {
                let left = sizes[self.root] as usize;
                let most = (left * 3 / 2 / (region + 1)).min(left - region - 1);
                let small = self.way_up(reward).take_while(|&room| sizes[room] as usize <= most);
                let gate = small.last().unwrap_or(reward);
                let cut = sizes[gate];
                self.way_up(gate).chain([self.root]).for_each(|room| sizes[room] -= cut);
                of_room[gate] = region as u8;
                gates.push(gate);
            }
        }
        for room in self.order.iter().map(|&room| room as Room) {
            of_room[room] = of_room[room].max(of_room[self.parent(room)]);
        }
        gates.reverse();
        rewards.reverse();
        Regions { of_room, gates, rewards }
    }

    fn neighbours(&self, room: Room) -> impl Iterator<Item = Room> + Clone + use<> {
        let row = room / self.columns;
        let column = room % self.columns;
        let up = (row > 0).then(|| room - self.columns);
        let down = (row + 1 < self.rows).then(|| room + self.columns);
        let left = (column > 0).then(|| room - 1);
        let right = (column + 1 < self.columns).then(|| room + 1);
        [up, down, left, right].into_iter().flatten()
    }

    /// Walks down from the root, preferring the larger branches.
    fn dead_end(&self, sizes: &[u32], random: &mut Random) -> Room {
        let mut room = self.root;
        while sizes[room] > 1 {
            let mut lot = random.below(sizes[room] as usize - 1) as i64;
            let mut children = self.neighbours(room).filter(|&next| self.parent(next) == room);
            let drawn = children.find(|&child| {
                lot -= i64::from(sizes[child]);
                lot < 0
            });
            room = drawn.expect("the sizes of the children add up");
        }
        room
    }

    fn distance(&self, mut one: Room, mut other: Room) -> usize {
        let mut steps = 0;
        while one != other {
            let deeper = if self.depths[one] > self.depths[other] { &mut one } else { &mut other };
            *deeper = self.parent(*deeper);
            steps += 1;
        }
        steps
    }
}
