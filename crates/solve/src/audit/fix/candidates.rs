//! The edits that could change a walk that loses, or what can follow it.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{
    Condition, Edit, EditKind, Goal, Grid, KindSet, Model, Move, Need, PlacedDoor, Spot, mark,
};

use crate::audit::reached::Reached;
use crate::reach::zone_graph::ZoneGraph;

/// Those that lie furthest from the start come first. There may be so many `edits_left` in all.
pub(super) fn candidates(
    graph: &ZoneGraph,
    walk: &[Move],
    edits_left: usize,
    budget: &Budget,
) -> Result<Vec<Edit>, Exhausted> {
    let (level, zone) = (graph.level, |spot: Spot| graph.zone_of[spot as usize] as usize);
    let (mut state, mut is_passed) = (level.start(), vec![false; graph.zones.len()]);
    let mut meets_condition = level.win().is_some();
    for &step in walk {
        state.walkers.iter().for_each(|&spot| is_passed[zone(spot)] = true);
        meets_condition |=
            level.advance(&mut state, step).is_ok_and(|passage| passage.when != Condition::ALWAYS);
    }
    let reached = Reached::wholly(graph, &graph.row_at(&state), budget)?.zones;

    let lacks = |need: &&Need| {
        level.is_spent(**need)
            || state.stock.get(need.kind as usize).is_none_or(|&held| held < need.count)
    };
    let mut supplies = vec![0; level.kinds.len()];
    for (index, key) in (0..).zip(&level.keys) {
        supplies[key.kind as usize] +=
            u32::from(reached[zone(key.spot)] || state.taken.contains(&index));
    }
    let missing = |need: &Need| need.count.saturating_sub(supplies[need.kind as usize]) as usize;
    let (mut doors, mut kinds) =
        (state.opened.iter().copied().collect::<KindSet>(), KindSet::default());
    for zone_passage in
        graph.passages.iter().filter(|zone_passage| reached[zone_passage.from as usize])
    {
        meets_condition |= zone_passage.guard.when != Condition::ALWAYS;
        for &door in zone_passage.guard.doors.iter().filter(|door| !state.opened.contains(door)) {
            let needs = level.needs(door).iter().filter(lacks);
            doors.extend(needs.clone().next().map(|_| door));
            // If this is the first door that keys newly open, all that it misses have been added.
            match needs.clone().find(|need| missing(need) > 0) {
                Some(_) if needs.clone().map(missing).sum::<usize>() > edits_left => {}
                Some(need) => _ = kinds.insert(need.kind),
                None => kinds.extend(needs.map(|need| need.kind)),
            }
        }
    }
    // Even a kind that the walk finds may end it, if it lies earlier.
    kinds.extend((0..level.key_kinds as u32).filter(|_| level.goal.needs_keys()));
    let mut names: Vec<&str> = kinds.iter().map(|kind| level.kind_name(kind)).collect();
    if meets_condition {
        let seen = level.logic.conditions().names.iter().map(String::as_str);
        names.extend(seen.filter(|name| !kinds.iter().any(|kind| level.kind_name(kind) == *name)));
    }

    // Otherwise a walker can always go back for a key.
    let can_be_missed = graph.passages.iter().any(|zone_passage| zone_passage.back.is_none())
        || !level.logic.conditions().is_empty();
    let mut edits = Vec::new();
    let mut has_key = vec![false; graph.zones.len()];
    for spot in nearest_first(level).into_iter().rev() {
        let place = || level.place(spot);
        if (reached[zone(spot)] || is_passed[zone(spot)]) && can_hold_key(level, spot) {
            // One cell stands for all of its zone that the walker can take or leave as it likes.
            let is_apart = can_be_missed
                && level
                    .grid()
                    .is_some_and(|grid| may_be_in_the_way(level, grid, spot, edits_left == 1));
            if is_apart || !std::mem::replace(&mut has_key[zone(spot)], true) {
                edits.extend(
                    names
                        .iter()
                        .map(|&name| Edit::new(EditKind::AddKey, Some(name), place(), None)),
                );
            }
        }
        let here = doors.iter().filter(|&door| level.doors[door as usize].at[0] == spot);
        edits.extend(here.map(|door| Edit::remove_door(&PlacedDoor::new(level, door))));
        if let Some(grid) = level.grid() {
            let mut near =
                grid.offsets().into_iter().chain([0]).map(|offset| spot.wrapping_add(offset));
            if level.has(spot, mark::ONE_WAY)
                && near.any(|near| reached.get(zone(near)) == Some(&true))
            {
                edits.push(Edit::new(EditKind::TwoWay, None, place(), None));
            }
        } else {
            let ends =
                level.passages(spot).map(|passage| passage.to).filter(|&to| reached[zone(to)]);
            let is_one_way = |&to: &Spot| {
                let mut ahead = level.passages(spot).filter(|passage| passage.to == to);
                ahead.any(|ahead| {
                    !level.passages(to).any(|back| back.to == spot && back.guard() == ahead.guard())
                })
            };
            edits.extend(
                ends.filter(is_one_way)
                    .map(|to| Edit::new(EditKind::TwoWay, None, place(), Some(level.place(to)))),
            );
        }
    }
    Ok(edits)
}

/// The places by their steps from a start, whatever guards the way, and then those with no way there.
fn nearest_first(level: &Model) -> Vec<Spot> {
    let mut is_seen: Vec<_> = level.marks.iter().map(|marks| marks & mark::WALL != 0).collect();
    let mut spots = level.starts.clone();
    spots.retain(|&spot| !std::mem::replace(&mut is_seen[spot as usize], true));
    let mut next = 0;
    while let Some(&spot) = spots.get(next) {
        let ends = level.passages(spot).map(|passage| passage.to);
        spots.extend(ends.filter(|&to| !std::mem::replace(&mut is_seen[to as usize], true)));
        next += 1;
    }
    spots.extend((0..is_seen.len() as Spot).filter(|&spot| !is_seen[spot as usize]));
    spots
}

/// A key goes on bare floor, or in any room that does not end the walk.
fn can_hold_key(level: &Model, spot: Spot) -> bool {
    match level.grid() {
        Some(_) => level.marks[spot as usize] == 0 && !level.starts.contains(&spot),
        None => level.goal != Goal::Exit || !level.has(spot, mark::EXIT),
    }
}

/// False proves that a walker can get round a cell of floor by the cells that touch it.
/// Unless its key `is_last`, later ones could make it the end of a row across the way.
fn may_be_in_the_way(level: &Model, grid: &Grid, spot: Spot, is_last: bool) -> bool {
    let [up, down, left, right] = grid.offsets();
    let marks = |offset: Spot| {
        level.marks.get(spot.wrapping_add(offset) as usize).copied().unwrap_or(mark::WALL)
    };
    let sides = [up, right, down, left];
    let is_joined = |side: usize| {
        let (one, other) = (sides[side], sides[(side + 1) % 4]);
        [one, other, one.wrapping_add(other)].map(marks) == [0; 3]
    };
    let open = sides.iter().filter(|&&side| marks(side) == 0).count();
    sides.iter().any(|&side| marks(side) & !mark::WALL != 0)
        || (!is_last && !(0..4).all(is_joined))
        || open > 1 + (0..4).filter(|&side| is_joined(side)).count()
}
