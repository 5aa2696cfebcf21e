//! Small random levels that mix every rule.

use std::collections::{BTreeMap, BTreeSet};

use moonring::Random;
use moonring::maze::{Direction, Goal, GraphBuilder, GridBuilder, Level, Place};

use crate::plain::{Formula, Needs, Plan};

#[path = "levels/dungeons.rs"]
mod dungeons;
pub(crate) use dungeons::dungeons;

const FLAGS: [&str; 2] = ["red", "blue flag"];
pub(crate) const NAMES: [&str; 10] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];
const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// A level, and the same as lists for the plain search.
#[derive(Debug)]
pub(crate) struct Sample {
    pub(crate) level: Level,
    pub(crate) plan: Plan,
    /// Whether its first kind stands for over 64.
    pub(crate) is_wide: bool,
}

impl Sample {
    pub(crate) fn place(&self, place: usize) -> Place {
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
pub(crate) fn is_padding(name: &str) -> bool {
    name.starts_with('_')
}

/// Gives a builder what grids and graphs take alike.
macro_rules! finish {
    ($builder:ident, $mix:ident, $plan:ident) => {{
        for kind in (0..$mix.kinds).filter(|&kind| $mix.spent[kind]) {
            $mix.names(kind).iter().for_each(|name| _ = $builder.spent(name));
        }
        for (flag, name) in FLAGS.iter().enumerate().filter(|_| $mix.logic) {
            $builder.flag(name, $plan.flags_on >> flag & 1 == 1);
        }
        $plan.win.as_ref().map(|win| $builder.condition("done", &text(win)).win("(done)"));
        $builder.goal($mix.goal);
        Sample {
            level: $builder.build().unwrap().with_warp($plan.warp),
            plan: $plan,
            is_wide: $mix.is_wide,
        }
    }};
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
        let (goal, negates, is_wide) =
            (*random.pick(&goals), random.chance(1, 2), random.chance(1, 6));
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
        let (goal, spent) = (Some(self.goal), self.spent.clone());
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
pub(crate) fn name(room: usize) -> String {
    if room == 3 { "room 3".to_owned() } else { room.to_string() }
}

fn text(formula: &Formula) -> String {
    let tight = |part: &Formula| match part {
        Formula::And(_) | Formula::Or(_) => format!("({})", text(part)),
        _ => text(part),
    };
    match formula {
        Formula::Keys(kind, 1) => NAMES[*kind].to_owned(),
        Formula::Keys(kind, count) => format!("{count} {}", NAMES[*kind]),
        Formula::Flag(flag) => format!("{:?}", FLAGS[*flag]),
        Formula::Not(part) => format!("not {}", tight(part)),
        Formula::And(parts) => format!("{} and {}", tight(&parts[0]), tight(&parts[1])),
        Formula::Or(parts) => format!("{} or {}", text(&parts[0]), text(&parts[1])),
    }
}

fn borrowed(needs: &[(String, u32)]) -> impl Iterator<Item = (&str, u32)> {
    needs.iter().map(|(name, count)| (&**name, *count))
}

/// A grid or a graph that is small enough for any brute force.
pub(crate) fn small(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 1 + random.below(3);
    let mix = Mix::new(random, kinds);
    patch(random, &mix)
}

/// Trees of corridors or rooms, with few loops and many kinds, where the search's bounds bite.
pub(crate) fn branching(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 3 + random.below(6);
    let mut mix = Mix::new(random, kinds);
    mix.kinds = kinds.min(12 / mix.walkers);
    tree(random, &mix)
}

/// The same trees with few kinds, mostly spent, and many keys and doors of each.
pub(crate) fn spending(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = *random.pick(&[1, 1, 2, 3]);
    let mut mix = Mix::new(random, kinds);
    mix.spent = (0..kinds).map(|kind| kind == 0 || random.chance(1, 2)).collect();
    mix.crowd = 2 + random.below(2) / mix.walkers;
    tree(random, &mix)
}

/// Larger trees of rooms in which every kind is to be fetched, and nothing is spent or one-way.
pub(crate) fn vault(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let (walkers, goal) =
        *random.pick(&[(1, Goal::Keys), (2, Goal::Keys), (1, Goal::KeysThenExit)]);
    let (kinds, rooms) = (10 - 2 * walkers, 30 - 6 * walkers);
    let (spent, trees) = (vec![false; kinds], 1 + random.below(walkers));
    let mix =
        Mix { spent, counts: false, one_way: false, walkers, goal, ..Mix::new(random, kinds) };
    graph(random, &mix, rooms, trees)
}

/// Trees with about ten keys of one or two kinds, of which doors ask for several.
pub(crate) fn quota(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 1 + random.below(2);
    let (spent, quota) = (vec![false; kinds], 1 + random.below(6) as u32);
    let mix = Mix { spent, quota, crowd: 8, walkers: 1, ..Mix::new(random, kinds) };
    let mix = if random.chance(1, 3) { mix.with_logic(random) } else { mix };
    tree(random, &Mix { is_wide: false, ..mix })
}

/// Small levels and trees that mix conditions, switches, warps and their goals with all the rest.
pub(crate) fn logical(seed: u64) -> Sample {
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
    let (rows, columns) = (1 + random.below(side), 2 + random.below(side));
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

fn graph(random: &mut Random, mix: &Mix, rooms: usize, trees: usize) -> Sample {
    let mut plan = mix.plan(random, &(0..rooms).collect::<Vec<_>>());
    if trees > 1 {
        plan.starts = (0..trees).collect();
    }
    let mut pairs: Vec<_> = (trees..rooms).map(|room| (room, random.below(room))).collect();
    pairs.extend((0..random.below(4)).map(|_| (random.below(rooms), random.below(rooms))));
    for (one, other) in pairs {
        let mut doors = BTreeSet::new();
        while random.chance(1, if mix.crowd > 0 { 3 } else { 4 }) {
            if plan.doors.is_empty() || random.chance(5, 6) {
                plan.doors.push(mix.needs(random));
            }
            doors.insert(plan.doors.len() - 1);
        }
        plan.passages.push((other, one, doors.iter().copied().collect()));
        if !mix.one_way || random.chance(3, 4) {
            doors.retain(|_| !mix.one_way || random.chance(3, 4));
            plan.passages.push((one, other, doors.into_iter().collect()));
        }
    }

    for index in (0..plan.passages.len()).filter(|_| mix.logic) {
        let earlier =
            plan.conditions.get(&index.wrapping_sub(1)).filter(|_| random.chance(1, 2)).cloned();
        let formula = earlier.or_else(|| random.chance(1, 5).then(|| mix.formula(random, 0)));
        plan.conditions.extend(formula.map(|formula| (index, formula)));
    }
    rooms_of(mix, plan, rooms)
}

fn rooms_of(mix: &Mix, mut plan: Plan, rooms: usize) -> Sample {
    plan.bare = (0..rooms).collect();
    let mut builder = GraphBuilder::new();
    let doors: Vec<_> =
        plan.doors.iter().map(|needs| builder.door(borrowed(&mix.named(needs)))).collect();
    for (index, (from, to, guards)) in plan.passages.iter().enumerate() {
        let guards: Vec<_> = guards.iter().map(|&door| doors[door]).collect();
        match plan.conditions.get(&index) {
            Some(formula) => {
                builder.one_way_when(&name(*from), &name(*to), &guards, &text(formula))
            }
            None => builder.one_way(&name(*from), &name(*to), &guards),
        };
    }
    plan.starts.iter().for_each(|&room| _ = builder.start(&name(room)));
    plan.exits.iter().for_each(|&room| _ = builder.exit(&name(room)));
    for &(room, kind) in &plan.keys {
        mix.names(kind).iter().for_each(|kind| _ = builder.key(&name(room), kind));
    }
    for &(room, effect, flag) in plan.switches.iter().rev() {
        [GraphBuilder::sets, GraphBuilder::clears, GraphBuilder::toggles][effect](
            &mut builder,
            &name(room),
            FLAGS[flag],
        );
    }
    finish!(builder, mix, plan)
}

#[allow(clippy::needless_pass_by_value, reason = "the callers have no more use for it")]
fn grid(random: &mut Random, mix: &Mix, columns: usize, open: Vec<bool>) -> Sample {
    let rows = open.len() / columns;
    let mut places: Vec<_> = (0..open.len()).filter(|&cell| open[cell]).collect();
    random.shuffle(&mut places);
    let pairs = if random.chance(1, 4) { (1 + random.below(2)).min(places.len() / 4) } else { 0 };
    let portals = places.split_off(places.len() - 2 * pairs);
    let mut plan = mix.plan(random, &places);
    let locks: BTreeMap<_, _> = (0..2 * mix.crowd + random.below(mix.kinds + 3))
        .map(|_| (*random.pick(&places), mix.needs(random)))
        .collect();
    let arrows = 0..if mix.one_way { 1 + random.below(3) } else { 0 };
    let arrows: BTreeMap<_, _> = arrows.map(|_| (*random.pick(&places), random.below(4))).collect();
    let conditions = 0..if mix.logic { 1 + random.below(4) } else { 0 };
    let conditions: BTreeMap<_, _> =
        conditions.map(|_| (*random.pick(&places), mix.formula(random, 0))).collect();

    let neighbour = |cell: usize, way: usize| {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][way];
        let row = (cell / columns).checked_add_signed(down).filter(|&row| row < rows)?;
        let column = (cell % columns).checked_add_signed(right).filter(|&c| c < columns)?;
        Some(row * columns + column).filter(|&next| open[cell] && open[next])
    };
    let mut door_of = BTreeMap::new();
    for (&first, needs) in &locks {
        let mut cells = vec![first];
        while let Some(cell) = cells.pop() {
            if locks.get(&cell) == Some(needs) && !door_of.contains_key(&cell) {
                door_of.insert(cell, plan.doors.len());
                cells.extend((0..4).filter_map(|way| neighbour(cell, way)));
            }
        }
        plan.doors.push(needs.clone());
        plan.door_cells.push(first);
    }
    for (cell, way) in (0..4 * open.len()).map(|index| (index / 4, index % 4)) {
        let allows = |cell| arrows.get(&cell).is_none_or(|&arrow| arrow == way);
        if let Some(next) = neighbour(cell, way).filter(|&next| allows(cell) && allows(next)) {
            let to = portals.iter().position(|&end| end == next).map_or(next, |i| portals[i ^ 1]);
            plan.conditions.extend(
                conditions.get(&next).map(|formula| (plan.passages.len(), formula.clone())),
            );
            plan.passages.push((cell, to, door_of.get(&next).copied().into_iter().collect()));
        }
    }

    let mut things = [&plan.starts[..], &plan.exits].concat();
    things.extend(
        plan.keys.iter().map(|key| key.0).chain(plan.switches.iter().map(|switch| switch.0)),
    );
    things.extend(locks.keys().chain(arrows.keys()).chain(conditions.keys()));
    plan.bare = places.into_iter().filter(|place| !things.contains(place)).collect();

    let mut builder = GridBuilder::new(rows, columns).unwrap();
    for (cell, &is_open) in open.iter().enumerate() {
        let (row, column) = (cell / columns, cell % columns);
        if !is_open {
            builder.wall(row, column);
        }
        plan.starts.iter().filter(|&&at| at == cell).for_each(|_| _ = builder.start(row, column));
        plan.exits.iter().filter(|&&at| at == cell).for_each(|_| _ = builder.exit(row, column));
        for &(_, kind) in plan.keys.iter().filter(|key| key.0 == cell) {
            mix.names(kind).iter().for_each(|kind| _ = builder.key(row, column, kind));
        }
        locks.get(&cell).map(|needs| builder.door(row, column, borrowed(&mix.named(needs))));
        conditions.get(&cell).map(|formula| builder.when(row, column, &text(formula)));
        for &(_, effect, flag) in plan.switches.iter().rev().filter(|switch| switch.0 == cell) {
            [GridBuilder::sets, GridBuilder::clears, GridBuilder::toggles][effect](
                &mut builder,
                row,
                column,
                FLAGS[flag],
            );
        }
        arrows.get(&cell).map(|&way| builder.one_way(row, column, DIRECTIONS[way]));
        let end = portals.iter().position(|&end| end == cell);
        end.map(|end| builder.portal(row, column, NAMES[end / 2]));
    }
    finish!(builder, mix, plan)
}
