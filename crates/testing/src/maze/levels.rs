//! Small random levels that mix every rule.

use std::collections::BTreeMap;

use moonring_core::Random;
use moonring_level::{Goal, Level, Place};

use crate::maze::plain::{Formula, Needs, Plan};

mod build;
mod dungeons;
mod edges;
use build::{graph, grid, rooms_of};
pub use dungeons::dungeons;
pub use edges::{dead_ends, dead_ends_with_negations, levers, negations, winning};

const FLAGS: [&str; 2] = ["red", "blue flag"];
pub const NAMES: [&str; 10] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];

/// A level, and the same as lists for the plain search.
#[derive(Debug)]
pub struct Sample {
    pub level: Level,
    pub plan: Plan,
    /// Whether its first kind stands for over 64.
    pub is_wide: bool,
}

impl Sample {
    pub fn place(&self, place: usize) -> Place {
        match self.level.size() {
            Some((_, columns)) => Place::Cell(place / columns, place % columns),
            None => Place::Room(name(place)),
        }
    }
}

/// Which rules a level uses. Each is rare enough that the levels without it are tested too.
#[expect(clippy::struct_excessive_bools, reason = "they are independent choices")]
struct Mix {
    kinds: usize,
    spent: Vec<bool>,
    counts: bool,
    /// How many more keys of the first kind its doors ask for.
    quota: u32,
    one_way: bool,
    walkers: usize,
    goal: Goal,
    /// How many keys and doors to add to the usual few.
    crowd: usize,
    /// Whether there are conditions, switches, a warp or one of the goals that came with them.
    logic: bool,
    negates: bool,
    /// Whether each key of the first kind comes with 70 more, and its doors ask for those too. That
    /// changes no answer, and leaves the first word of an inventory to none of the other kinds.
    is_wide: bool,
}

/// Whether a kind is one of those that make a level wide.
pub fn is_padding(name: &str) -> bool {
    name.starts_with('_')
}

impl Mix {
    fn new(random: &mut Random, kinds: usize) -> Self {
        let spends = random.chance(1, 3);
        Self {
            kinds,
            spent: (0..kinds).map(|_| spends && random.chance(2, 3)).collect(),
            counts: random.chance(1, 5),
            one_way: random.chance(1, 3),
            walkers: *random.pick(&[1, 1, 1, 1, 2, 2, 3]),
            goal: *random.pick(&[Goal::Exit, Goal::Exit, Goal::Keys, Goal::KeysThenExit]),
            quota: 0,
            crowd: 0,
            logic: false,
            negates: false,
            is_wide: false,
        }
    }

    fn with_logic(self, random: &mut Random) -> Self {
        let goals = [
            self.goal,
            self.goal,
            self.goal,
            Goal::Win,
            Goal::Win,
            Goal::EveryKey,
            Goal::EveryKeyThenExit,
        ];
        let goal = *random.pick(&goals);
        let negates = random.chance(1, 2);
        let is_wide = random.chance(1, 6);
        Self { goal, logic: true, negates, is_wide, ..self }
    }

    fn names(&self, kind: usize) -> Vec<String> {
        let padding = (0..if self.is_wide && kind == 0 { 70 } else { 0 }).map(|n| format!("_{n}"));
        padding.chain([NAMES[kind].to_owned()]).collect()
    }

    fn named(&self, needs: &Needs) -> Vec<(String, u32)> {
        let named = |&(kind, count)| self.names(kind).into_iter().map(move |name| (name, count));
        needs.iter().flat_map(named).collect()
    }

    fn formula(&self, random: &mut Random, depth: usize) -> Formula {
        let two = |random: &mut Random| Box::new([(); 2].map(|()| self.formula(random, depth + 1)));
        match random.below(if depth < 2 { 10 } else { 5 }) {
            0..3 => Formula::Keys(random.below(self.kinds), 1 + u32::from(random.chance(1, 5))),
            3..5 => Formula::Flag(random.below(FLAGS.len())),
            5..7 if self.negates => Formula::Not(Box::new(self.formula(random, depth + 1))),
            7 => Formula::And(two(random)),
            _ => Formula::Or(two(random)),
        }
    }

    fn needs(&self, random: &mut Random) -> Needs {
        let mut needs = BTreeMap::new();
        for _ in 0..if random.chance(1, 8) { 2 } else { 1 } {
            needs.insert(
                random.below(self.kinds),
                1 + u32::from(self.counts && random.chance(1, 3)),
            );
        }
        needs.entry(0).and_modify(|count| *count += self.quota);
        needs.into_iter().collect()
    }

    /// Starts, exits and keys on some of these places.
    fn plan(&self, random: &mut Random, places: &[usize]) -> Plan {
        let mut starts: Vec<_> = (0..self.walkers).map(|_| *random.pick(places)).collect();
        starts.sort_unstable();
        let exits = (0..*random.pick(&[0, 1, 1, 1, 1, 1, 2, 2])).map(|_| *random.pick(places));
        let exits = exits.collect();
        let mut kinds: Vec<_> = (0..self.kinds).filter(|_| random.chance(9, 10)).collect();
        kinds.extend((0..self.crowd + random.below(4)).map(|_| random.below(self.kinds)));
        let keys = kinds.into_iter().map(|kind| (*random.pick(places), kind)).collect();
        let goal = Some(self.goal);
        let spent = self.spent.clone();
        let mut plan = Plan { goal, starts, exits, keys, spent, ..Plan::default() };
        if self.logic {
            let effects = *random.pick(&[1, 3, 3]);
            for _ in 0..random.below(4) {
                plan.switches.push((
                    *random.pick(places),
                    random.below(effects),
                    random.below(FLAGS.len()),
                ));
            }
            // One place may have several switches of one flag.
            while let Some(&(place, _, flag)) = plan.switches.last().filter(|_| random.chance(1, 4))
            {
                plan.switches.push((place, random.below(3), flag));
            }
            plan.switches.sort_unstable();
            (plan.flags_on, plan.warp) = (*random.pick(&[0, 0, 0, 1, 2, 3]), random.chance(1, 3));
            let hard = Formula::Keys(random.below(self.kinds), 1);
            plan.win = Some(Formula::And(Box::new([hard, self.formula(random, 0)])))
                .filter(|_| self.goal == Goal::Win);
        }
        plan
    }
}

/// The name of a room. One needs quoting.
pub fn name(room: usize) -> String {
    if room == 3 { "room 3".to_owned() } else { room.to_string() }
}

/// A grid or a graph that is small enough for any brute force.
pub fn small(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 1 + random.below(3);
    let mix = Mix::new(random, kinds);
    patch(random, &mix)
}

/// Trees of corridors or rooms, with few loops and many kinds, where the search's bounds bite.
pub fn branching(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 3 + random.below(6);
    let mut mix = Mix::new(random, kinds);
    mix.kinds = kinds.min(12 / mix.walkers);
    tree(random, &mix)
}

/// The same trees with few kinds, mostly spent, and many keys and doors of each.
pub fn spending(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = *random.pick(&[1, 1, 2, 3]);
    let mut mix = Mix::new(random, kinds);
    mix.spent = (0..kinds).map(|kind| kind == 0 || random.chance(1, 2)).collect();
    mix.crowd = 2 + random.below(2) / mix.walkers;
    tree(random, &mix)
}

/// Larger trees of rooms in which every kind is to be fetched, and nothing is spent or one-way.
pub fn vault(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let (walkers, goal) =
        *random.pick(&[(1, Goal::Keys), (2, Goal::Keys), (1, Goal::KeysThenExit)]);
    let kinds = 10 - 2 * walkers;
    let rooms = 30 - 6 * walkers;
    let spent = vec![false; kinds];
    let trees = 1 + random.below(walkers);
    let mix =
        Mix { spent, counts: false, one_way: false, walkers, goal, ..Mix::new(random, kinds) };
    graph(random, &mix, rooms, trees)
}

/// Trees with about ten keys of one or two kinds, of which doors ask for several.
pub fn quota(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 1 + random.below(2);
    let spent = vec![false; kinds];
    let quota = 1 + random.below(6) as u32;
    let mix = Mix { spent, quota, crowd: 8, walkers: 1, ..Mix::new(random, kinds) };
    let mix = if random.chance(1, 3) { mix.with_logic(random) } else { mix };
    tree(random, &Mix { is_wide: false, ..mix })
}

/// Small levels and trees that mix conditions, switches, warps and their goals with all the rest.
pub fn logical(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 1 + random.below(4);
    let mix = Mix::new(random, kinds).with_logic(random);
    if mix.walkers < 3 && random.chance(1, 2) { tree(random, &mix) } else { patch(random, &mix) }
}

fn patch(random: &mut Random, mix: &Mix) -> Sample {
    let side = if mix.walkers == 1 { 6 } else { 7 - 2 * mix.walkers + 1 };
    if random.chance(1, 3) {
        let rooms = 2 + random.below(side + 3);
        return graph(random, mix, rooms, 1);
    }
    let rows = 1 + random.below(side);
    let columns = 2 + random.below(side);
    let walls = random.below(4);
    let open = (0..rows * columns).map(|cell| cell == 0 || !random.chance(walls, 10)).collect();
    grid(random, mix, columns, open)
}

fn tree(random: &mut Random, mix: &Mix) -> Sample {
    let trees = if random.chance(3, 4) { mix.walkers } else { 1 };
    if random.chance(1, 2) {
        let rooms = 8 + random.below(12);
        return graph(random, mix, rooms, trees);
    }
    let side = if mix.walkers == 1 { 5 } else { 3 };
    let columns = 2 * side - 1;
    let mut open = vec![false; columns * columns];
    for (row, column) in (0..side * side).map(|room| (room / side * 2, room % side * 2)) {
        let cell = row * columns + column;
        let up = row > 0 && (column == 0 || random.chance(1, 2));
        open[cell] = true;
        if cell > 0 && (trees == 1 || random.chance(5, 6)) {
            open[cell - if up { columns } else { 1 }] = true;
        }
    }
    (0..random.below(4)).for_each(|_| open[random.below(columns * columns)] = true);
    grid(random, mix, columns, open)
}
