//! Furnishing rooms or cells at random, and building the level that the lists describe.

use std::collections::{BTreeMap, BTreeSet};

use moonring_core::Random;
use moonring_level::{Direction, GraphBuilder, GridBuilder};

use super::{FLAGS, Mix, NAMES, Sample, name};
use crate::maze::plain::{Formula, Plan};

const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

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

pub(super) fn graph(random: &mut Random, mix: &Mix, rooms: usize, trees: usize) -> Sample {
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

pub(super) fn rooms_of(mix: &Mix, mut plan: Plan, rooms: usize) -> Sample {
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
pub(super) fn grid(random: &mut Random, mix: &Mix, columns: usize, open: Vec<bool>) -> Sample {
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
        let row = cell / columns;
        let column = cell % columns;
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
