//! Families of ordinary levels, in any size: dungeons, levers and hubs.

use moonring_core::Random;
use moonring_level::{GraphBuilder, Level};

/// Rooms on a square grid, joined by a winding tree and a tenth as many further passages. Each key
/// and switch lies in a room that the tree comes to before its door or gate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dungeon {
    pub rooms: usize,
    /// Each takes one small key, and has one.
    pub doors: usize,
    /// Further small keys.
    pub spare_keys: usize,
    /// How many of the further passages are one-way.
    pub ledges: usize,
    /// Switches of one flag, and as many gates that want it on or off.
    pub crystals: usize,
    /// Flags with one switch and one gate each.
    pub toggles: usize,
}

impl Dungeon {
    pub fn build(self, seed: u64) -> Level {
        let random = &mut Random::new(seed);
        let name = |room: usize| format!("r{room}");
        let mut level = GraphBuilder::new();
        let (tree, mut further) = self.layout(random);
        let last = tree.len() - 1;
        let mut guards =
            [(self.doors, 'd'), (self.crystals, 'c'), (self.toggles, 't'), (last, ' ')]
                .into_iter()
                .flat_map(|(count, guard)| std::iter::repeat_n(guard, count))
                .take(last)
                .collect::<Vec<_>>();
        random.shuffle(&mut guards);
        guards.push('b');
        level.start("r0").spent("small").exit(&name(tree[last][1]));
        for (index, (&ends, guard)) in tree.iter().zip(guards).enumerate() {
            let [from, to] = ends.map(name);
            let earlier = name(tree[random.below(index + 1)][0]);
            match guard {
                'd' | 'b' => {
                    let kind = if guard == 'd' { "small" } else { "boss" };
                    let door = level.door([(kind, 1)]);
                    level.key(&earlier, kind).passage(&from, &to, &[door])
                }
                'c' => {
                    let when = random.pick(&["crystal", "not crystal"]);
                    level.toggles(&earlier, "crystal").passage_when(&from, &to, &[], when)
                }
                't' => {
                    let flag = format!("f{index}");
                    level.toggles(&earlier, &flag).passage_when(&from, &to, &[], &flag)
                }
                _ => level.passage(&from, &to, &[]),
            };
        }
        for _ in 0..self.spare_keys {
            level.key(&name(random.pick(&tree)[0]), "small");
        }
        further.retain(|ends| !ends.contains(&tree[last][1]));
        random.shuffle(&mut further);
        for (index, ends) in further.into_iter().take(self.ledges.max(self.rooms / 10)).enumerate()
        {
            let [from, to] = ends.map(name);
            level.one_way(&from, &to, &[]);
            if index >= self.ledges {
                level.one_way(&to, &from, &[]);
            }
        }
        level.build().unwrap()
    }

    /// The passages of the tree in order, and the other pairs of neighbours, each way round.
    fn layout(self, random: &mut Random) -> (Vec<[usize; 2]>, Vec<[usize; 2]>) {
        let width = self.rooms.isqrt();
        let beside = |room: usize| {
            let left = (!room.is_multiple_of(width)).then(|| room - 1);
            let right = (room % width + 1 < width).then_some(room + 1);
            let all = [left, right, room.checked_sub(width), Some(room + width)];
            all.into_iter().flatten().filter(move |&other| other < self.rooms)
        };
        let mut is_seen: Vec<bool> = (0..self.rooms).map(|room| room == 0).collect();
        let mut tree = Vec::new();
        let mut path = vec![0];
        while let Some(&room) = path.last() {
            let unseen: Vec<_> = beside(room).filter(|&other| !is_seen[other]).collect();
            if unseen.is_empty() {
                path.pop();
            } else {
                let next = *random.pick(&unseen);
                is_seen[next] = true;
                tree.push([room, next]);
                path.push(next);
            }
        }
        let pairs = (0..self.rooms).flat_map(|room| beside(room).map(move |other| [room, other]));
        let further = pairs.filter(|&[a, b]| !tree.contains(&[a, b]) && !tree.contains(&[b, a]));
        let further = further.collect();
        (tree, further)
    }
}

fn hall_of_levers(levers: usize) -> GraphBuilder {
    let mut level = GraphBuilder::new();
    level.start("hall").exit("out");
    for lever in 0..levers {
        let room = format!("lever {lever}");
        level.toggles(&room, &format!("f{lever}")).passage("hall", &room, &[]);
    }
    level
}

/// Levers that each open a closet of their own. The exit is open.
pub fn closets(levers: usize) -> Level {
    let mut level = hall_of_levers(levers);
    level.passage("hall", "out", &[]);
    for lever in 0..levers {
        level.passage_when("hall", &format!("closet {lever}"), &[], &format!("f{lever}"));
    }
    level.build().unwrap()
}

/// Levers of which one position opens the exit.
pub fn combination(levers: usize) -> Level {
    let wanted = (0..levers).map(|lever| format!("{}f{lever}", ["", "not "][lever % 2]));
    let mut level = hall_of_levers(levers);
    level.passage_when("hall", "out", &[], &wanted.collect::<Vec<_>>().join(" and "));
    level.build().unwrap()
}

/// One key of each pair wins, and a spare key lies behind a gate that wants just that.
pub fn spare_after_win(pairs: usize) -> Level {
    let mut level = GraphBuilder::new();
    let win = (0..pairs).map(|pair| format!("(k{pair} or j{pair})"));
    let win = win.collect::<Vec<_>>().join(" and ");
    level.start("hub").warp().win(&win).key("last", "spare").passage_when("hub", "last", &[], &win);
    for kind in (0..pairs).flat_map(|pair| [format!("k{pair}"), format!("j{pair}")]) {
        level.key(&kind, &kind).passage("hub", &kind, &[]);
    }
    level.build().unwrap()
}
