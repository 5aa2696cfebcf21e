//! Levels as a designer lays them out, most of them sound or nearly so.

use moonring_core::Random;
use moonring_level::Goal;

use super::{Mix, Sample, rooms_of};
use crate::maze::plain::{Formula, Plan};

/// The first three kinds are spent, and the others kept.
const SPENT: usize = 3;
const KINDS: usize = 6;

/// One to three dungeons at a hub, each with its own small keys. A key mostly lies before its door.
/// Further passages close loops: locked ones, ledges back to earlier rooms, and gates of a flag.
pub fn dungeons(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let mut mix = Mix::new(random, KINDS);
    mix = if random.chance(1, 3) { mix.with_logic(random) } else { mix };
    (mix.spent, mix.is_wide) = ((0..KINDS).map(|kind| kind < SPENT).collect(), false);
    mix.walkers = *random.pick(&[1, 1, 1, 1, 1, 2]);
    let goal = Some(mix.goal);
    let spent = mix.spent.clone();
    let mut plan = Plan { goal, spent, starts: vec![0; mix.walkers], ..Plan::default() };
    let count = *random.pick(&[1, 1, 2, 2, 3]);
    let mut rooms = 1;
    for dungeon in 0..count {
        let first = rooms;
        rooms += 2 + random.below(1 + 9 / count / mix.walkers);
        join(&mut plan, [0, first], (dungeon > 0 && random.chance(1, 5)).then_some(SPENT));
        for room in first + 1..rooms {
            let kept = SPENT + random.below(KINDS - SPENT);
            let lock =
                *random.pick(&[None, Some(kept), Some(dungeon), Some(dungeon), Some(dungeon)]);
            join(&mut plan, [first + random.below(room - first), room], lock);
            let from = if random.chance(1, 8) { 0 } else { first };
            let keys = lock.into_iter().cycle().take(*random.pick(&[1, 1, 1, 1, 1, 1, 2, 2, 0]));
            plan.keys.extend(keys.map(|kind| (from + random.below(room - from), kind)));
        }
        plan.keys.push((first + random.below(rooms - first), SPENT + dungeon));
        for _ in 0..random.below(1 + 3 / count) {
            let ends = [(); 2].map(|()| first + random.below(rooms - first));
            join(&mut plan, ends, Some(dungeon));
            plan.keys.extend(
                random.chance(3, 4).then(|| (first + random.below(rooms - first), dungeon)),
            );
        }
    }
    for _ in 0..if mix.one_way { 1 + random.below(3) } else { 0 } {
        let from = 1 + random.below(rooms - 1);
        plan.passages.push((from, random.below(from), Vec::new()));
    }
    plan.doors.push((0..count).map(|dungeon| (SPENT + dungeon, 1)).collect());
    plan.passages.push((random.below(rooms) * random.below(2), rooms, vec![plan.doors.len() - 1]));
    plan.passages.push((
        rooms,
        plan.passages[plan.passages.len() - 1].0,
        vec![plan.doors.len() - 1],
    ));
    plan.exits.push(rooms);
    if mix.logic {
        let gates = (0..random.below(3))
            .map(|_| (random.below(plan.passages.len()), mix.formula(random, 1)));
        plan.conditions = gates.collect();
        plan.switches = (0..random.below(3))
            .map(|_| (random.below(rooms), random.below(3), random.below(2)))
            .collect();
        if let Some(&(room, _, flag)) = plan.switches.last().filter(|_| random.chance(1, 3)) {
            plan.switches.push((room, random.below(3), flag));
        }
        plan.switches.sort_unstable();
        plan.warp = random.chance(1, 2);
        let won = Formula::And(Box::new([Formula::Keys(SPENT, 1), mix.formula(random, 1)]));
        plan.win = Some(won).filter(|_| mix.goal == Goal::Win);
    }
    rooms_of(&mix, plan, rooms + 1)
}

/// Adds a passage both ways, with a door for one key of a kind or with none.
fn join(plan: &mut Plan, [one, other]: [usize; 2], lock: Option<usize>) {
    let doors = Vec::from_iter(lock.map(|_| plan.doors.len()));
    plan.doors.extend(lock.map(|kind| vec![(kind, 1)]));
    plan.passages.extend([(one, other, doors.clone()), (other, one, doors)]);
}
