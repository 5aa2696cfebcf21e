//! Small graphs, each sort aimed at the edge of one of the audit's arguments.

use moonring_core::Random;
use moonring_level::Goal;

use super::build::rooms_of;
use super::{FLAGS, Mix, Sample};
use crate::maze::plain::{Formula, Plan};

/// One walker and the goal `exit` in a tree of rooms with some loops. So many tenths of the passages are one-way.
fn rooms(random: &mut Random, kinds: usize, one_way: usize) -> (Mix, Plan, usize) {
    let rooms = 5 + random.below(6);
    let goal = *random.pick(&[Goal::Exit, Goal::Exit, Goal::Exit, Goal::KeysThenExit, Goal::Keys]);
    let mix =
        Mix { spent: vec![false; kinds], walkers: 1, goal, logic: true, ..Mix::new(random, kinds) };
    let mut plan = Plan { starts: vec![0], exits: vec![rooms - 1], ..Plan::default() };
    plan.keys = (0..kinds).map(|kind| (random.below(rooms - 1), kind)).collect();
    let mut pairs: Vec<_> = (1..rooms).map(|room| (random.below(room), room)).collect();
    pairs.extend((0..=random.below(4)).map(|_| (random.below(rooms), random.below(rooms))));
    for (from, to) in pairs {
        plan.passages.push((from, to, Vec::new()));
        if !random.chance(one_way, 10) {
            plan.passages.push((to, from, Vec::new()));
        }
    }
    (mix, plan, rooms)
}

/// The indices of some passages, each with the one back if that comes next and is picked too.
fn some_passages(random: &mut Random, plan: &Plan, count: usize) -> Vec<Vec<usize>> {
    let pick = |_| {
        let index = random.below(plan.passages.len());
        let (from, to, _) = plan.passages[index];
        let back = plan.passages.iter().position(|other| (other.0, other.1) == (to, from));
        let back = back.filter(|&back| back != index && random.chance(5, 6));
        [index].into_iter().chain(back).collect()
    };
    (0..count).map(pick).collect()
}

fn add_conditions(
    random: &mut Random,
    plan: &mut Plan,
    count: usize,
    formula: &dyn Fn(&mut Random) -> Formula,
) {
    for passages in some_passages(random, plan, count) {
        let formula = formula(random);
        plan.conditions.extend(passages.into_iter().map(|index| (index, formula.clone())));
    }
}

fn add_levers(random: &mut Random, plan: &mut Plan, rooms: usize, count: usize) {
    for _ in 0..count {
        let effect = *random.pick(&[0, 1, 2, 2, 2]);
        plan.switches.push((random.below(rooms), effect, random.below(FLAGS.len())));
    }
    plan.switches.sort_unstable();
    plan.flags_on = *random.pick(&[0, 0, 1, 2]);
    add_conditions(random, plan, count, &|random| {
        let flag = Formula::Flag(random.below(FLAGS.len()));
        if random.chance(1, 2) { Formula::Not(Box::new(flag)) } else { flag }
    });
}

fn sample(mix: &Mix, plan: Plan, rooms: usize) -> Sample {
    rooms_of(mix, Plan { goal: Some(mix.goal), spent: mix.spent.clone(), ..plan }, rooms)
}

/// A few doors, and about as many keys of the first kind.
fn add_small_keys(random: &mut Random, mix: &Mix, plan: &mut Plan, rooms: usize) {
    let doors = 2 + random.below(3);
    for passages in some_passages(random, plan, doors) {
        if plan.doors.is_empty() || random.chance(9, 10) {
            plan.doors.push(if random.chance(3, 4) { vec![(0, 1)] } else { mix.needs(random) });
        }
        for index in passages {
            plan.passages[index].2.push(plan.doors.len() - 1);
            plan.passages[index].2.dedup();
        }
    }
    plan.keys.extend((0..doors - 2 + random.below(3)).map(|_| (random.below(rooms - 1), 0)));
}

/// About as many small keys as doors, with ledges, and often switches.
pub fn dead_ends(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = *random.pick(&[1, 2, 2, 3]);
    let one_way = random.below(4);
    let (mut mix, mut plan, rooms) = rooms(random, kinds, one_way);
    mix.spent = (0..kinds).map(|kind| kind == 0 || random.chance(1, 3)).collect();
    add_small_keys(random, &mix, &mut plan, rooms);
    plan.warp = random.chance(1, 10);
    let levers = *random.pick(&[0, 0, 1, 2, 3]);
    add_levers(random, &mut plan, rooms, levers);
    sample(&mix, plan, rooms)
}

/// Small keys and ledges, where keys that are kept shut some ways and open others.
pub fn dead_ends_with_negations(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 2 + random.below(2);
    let one_way = random.below(3);
    let (mut mix, mut plan, rooms) = rooms(random, kinds, one_way);
    mix.spent = (0..kinds).map(|kind| kind == 0).collect();
    add_small_keys(random, &mix, &mut plan, rooms);
    let kept = |random: &mut Random| 1 + random.below(kinds - 1);
    plan.keys.extend((0..random.below(3)).map(|_| (random.below(rooms), kept(random))));
    plan.warp = random.chance(1, 10);
    let conditions = 1 + random.below(3);
    add_conditions(random, &mut plan, conditions, &|random| {
        let has = Formula::Keys(kept(random), 1 + u32::from(random.chance(1, 10)));
        if random.chance(1, 4) { has } else { Formula::Not(Box::new(has)) }
    });
    sample(&mix, plan, rooms)
}

/// Five or six kinds, nearly all of which a `not` mentions.
pub fn negations(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let kinds = 5 + random.below(2);
    let one_way = random.below(3);
    let (mix, mut plan, rooms) = rooms(random, kinds, one_way);
    plan.keys.extend((0..random.below(3)).map(|_| (random.below(rooms), random.below(kinds))));
    plan.warp = random.chance(2, 3);
    let has = |random: &mut Random| {
        Formula::Keys(random.below(kinds), 1 + u32::from(random.chance(1, 10)))
    };
    add_conditions(random, &mut plan, 7, &|random| {
        let lacks = Formula::Not(Box::new(has(random)));
        let other =
            if random.chance(1, 2) { has(random) } else { Formula::Not(Box::new(has(random))) };
        match random.below(6) {
            0 => lacks,
            1 => Formula::And(Box::new([lacks, other])),
            _ => Formula::Or(Box::new([lacks, other])),
        }
    });
    sample(&mix, plan, rooms)
}

/// A `win` of `and`s, `or`s and counts, with keys behind gates that want parts of it.
pub fn winning(seed: u64) -> Sample {
    fn formula(random: &mut Random, depth: usize) -> Formula {
        if depth == 0 || random.chance(1, 5) {
            return Formula::Keys(random.below(4), 1 + u32::from(random.chance(1, 5)));
        }
        let parts = Box::new([(); 2].map(|()| formula(random, depth - 1)));
        if random.chance(3, 5) { Formula::And(parts) } else { Formula::Or(parts) }
    }
    let random = &mut Random::new(seed);
    let one_way = random.below(3);
    let (mix, mut plan, rooms) = rooms(random, 5, one_way);
    plan.keys.extend((0..3).map(|_| (1 + random.below(rooms - 1), random.below(5))));
    plan.starts.extend(random.chance(1, 6).then_some(1));
    plan.warp = random.chance(1, 2);
    plan.win = Some(formula(random, 3));
    add_conditions(random, &mut plan, 3, &|random| formula(random, 1));
    sample(&Mix { goal: Goal::Win, ..mix }, plan, rooms)
}

/// Up to three walkers who shut gates in each other's faces.
pub fn levers(seed: u64) -> Sample {
    let random = &mut Random::new(seed);
    let (mix, mut plan, rooms) = rooms(random, 1, 1);
    plan.starts = (0..*random.pick(&[1, 2, 2, 2, 3])).map(|_| random.below(rooms - 1)).collect();
    plan.starts.sort_unstable();
    plan.warp = random.chance(1, 6);
    let levers = 3 + random.below(3);
    add_levers(random, &mut plan, rooms, levers);
    sample(&mix, plan, rooms)
}
