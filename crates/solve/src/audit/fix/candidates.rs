//! The edits that could change a walk that loses, or what can follow it.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{
    Condition, Edit, EditKind, Goal, Grid, Model, PlacedDoor, Spot, feature, mark,
};
use rustc_hash::FxHashSet;

use super::alike::{key_classes, may_be_in_the_way, tunnels, walls_beside};
use super::trail::{Trail, that_may_be_added};

/// What to look for.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) kinds: &'a [EditKind],
    /// How many edits there may be in all.
    pub(super) edits_left: usize,
    /// Whether cells that are alike for one edit are told apart, as they may differ for the next.
    pub(super) every_cell: bool,
}

pub(super) struct Candidate {
    /// One edit, or the walls of a tunnel.
    pub(super) edits: Vec<Edit>,
    pub(super) target: Target,
}

/// What must be in a [`Trail`] for an edit to change it.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Passed(Spot),
    Reached(Spot),
    Door(u32),
    /// One of several places, or nothing at all.
    Other,
}

/// What to try next.
pub(super) struct Candidates {
    pub(super) list: Vec<Candidate>,
    /// False if [`Wanted::every_cell`] might find a fix that these do not.
    pub(super) are_all: bool,
}

struct Lister<'a> {
    level: &'a Model,
    trail: &'a Trail,
    wanted: Wanted<'a>,
    /// The kinds of which one more key raises a price, wherever it lies.
    under_all: &'a [String],
    list: Vec<Candidate>,
}

/// First come the edits that only let a player try again, then the others from the furthest place
/// to the nearest, and last the walls.
pub(super) fn candidates(
    level: &Model,
    trail: &Trail,
    mut wanted: Wanted,
    budget: &Budget,
) -> Result<Candidates, Exhausted> {
    wanted.every_cell = (wanted.every_cell && wanted.edits_left > 1) || level.has_mechanics();
    let under_all = &that_may_be_added(level, level.kinds_under_all().into_iter().collect());
    let mut lister = Lister { level, trail, wanted, under_all, list: Vec::new() };
    let mut spots = nearest_first(level);
    lister.retries(&spots);
    spots.reverse();
    let key_spots = lister.key_spots(&trail.kinds, &spots, &|it| trail.touches(it), budget)?;
    let any_spots = lister.key_spots(under_all, &spots, &|_| true, budget)?;
    let mut doors: Vec<_> =
        trail.doors.iter().map(|door| (level.doors[door as usize].at[0], door)).collect();
    doors.sort_unstable();
    for &spot in &spots {
        let kinds = trail.kinds.iter().filter(|_| key_spots[spot as usize]);
        for name in kinds.chain(under_all.iter().filter(|_| any_spots[spot as usize])) {
            lister.add(EditKind::AddKey, Some(name), spot, None);
        }
        let later = &doors[doors.partition_point(|door| door.0 < spot)..];
        for door in later.iter().take_while(|door| door.0 == spot) {
            // An edit names a door by its place, and of two alike there it takes away the first.
            let at = level.doors[door.1 as usize].at;
            let is_alone = level.doors.iter().filter(|other| other.at == at).count() == 1;
            let target = if is_alone { Target::Door(door.1) } else { Target::Other };
            lister.push(Edit::remove_door(&PlacedDoor::new(level, door.1)), target);
        }
        match level.grid() {
            Some(grid) => lister.cell(grid, spot),
            None => lister.passages(spot),
        }
        for switch in level.switches_at(spot).filter(|_| trail.touches(spot)) {
            let flag = level.kind_name(level.logic.switches[switch as usize].flag);
            lister.add(EditKind::RemoveSwitch, Some(flag), spot, None);
        }
    }
    if let Some(grid) = level.grid().filter(|_| wanted.kinds.contains(&EditKind::RemoveWall)) {
        lister.walls(grid, &spots, budget)?;
    }
    let mut list = lister.list;
    let mut seen = FxHashSet::default();
    let mut is_first = list.iter().map(|it| seen.insert(&it.edits)).collect::<Vec<_>>().into_iter();
    list.retain(|_| is_first.next() == Some(true));

    // Where nothing can be lost, more ways and more keys never hurt, wherever they are.
    let cannot_lose = !trail.can_miss_keys
        && !level.kinds.iter().any(|kind| kind.spent)
        && (trail.kinds.is_empty() || key_spots.contains(&true));
    let has_cells = wanted.kinds.contains(&EditKind::RemoveWall)
        || (wanted.kinds.contains(&EditKind::AddKey)
            && trail.can_miss_keys
            && !(trail.kinds.is_empty() && under_all.is_empty()));
    let merges = level.grid().is_some() && has_cells && !wanted.every_cell && wanted.edits_left > 1;
    Ok(Candidates { list, are_all: !merges || cannot_lose })
}

impl Lister<'_> {
    fn push(&mut self, edit: Edit, target: Target) {
        if self.wanted.kinds.contains(&edit.kind()) {
            self.list.push(Candidate { edits: vec![edit], target });
        }
    }

    fn add(&mut self, kind: EditKind, name: Option<&str>, spot: Spot, beyond: Option<Spot>) {
        let place = |spot| self.level.place(spot);
        let target = match (kind, beyond) {
            _ if self.under_all.iter().any(|kind| Some(&**kind) == name) => Target::Other,
            (EditKind::AddKey | EditKind::RemoveSwitch, _) => Target::Passed(spot),
            (EditKind::TwoWay, Some(to)) => Target::Reached(to),
            _ => Target::Other,
        };
        self.push(Edit::new(kind, name, place(spot), beyond.map(place)), target);
    }

    /// In a level in which nothing moves, no switch differs for acting once.
    fn retries(&mut self, spots: &[Spot]) {
        let Self { level, trail, .. } = *self;
        if !level.has_mechanics() {
            return;
        }
        for spot in level.mechanics.places(feature::ONCE).filter(|&spot| trail.reaches(spot)) {
            self.add(EditKind::Repeatable, None, spot, None);
        }
        for &spot in spots.iter().filter(|&&spot| trail.reaches(spot) && level.can_reset(spot)) {
            self.add(EditKind::AddReset, None, spot, None);
        }
    }

    /// For each spot, whether a key of some kinds is tried there.
    fn key_spots(
        &self,
        kinds: &[String],
        spots: &[Spot],
        matters: &dyn Fn(Spot) -> bool,
        budget: &Budget,
    ) -> Result<Vec<bool>, Exhausted> {
        let Self { level, trail, wanted, .. } = *self;
        let mut chosen = budget.filled(false, level.marks.len())?;
        if kinds.is_empty() || !wanted.kinds.contains(&EditKind::AddKey) {
            return Ok(chosen);
        }
        let grid = level.grid().filter(|_| trail.can_miss_keys);
        let classes = grid.filter(|_| !wanted.every_cell).map(|it| key_classes(level, it, budget));
        let classes = classes.transpose()?;
        let mut taken = FxHashSet::default();
        for &spot in spots.iter().filter(|&&it| matters(it) && can_hold_key(level, it)) {
            let class = classes.as_ref().map_or(0, |classes| classes[spot as usize]);
            chosen[spot as usize] = (wanted.every_cell
                && grid.is_some_and(|grid| may_be_in_the_way(level, grid, spot)))
                || taken.insert([trail.zone_of[spot as usize], class]);
        }
        Ok(chosen)
    }

    fn cell(&mut self, grid: &Grid, spot: Spot) {
        let Self { level, trail, .. } = *self;
        let mut near = grid.offsets().into_iter().chain([0]).map(|it| spot.wrapping_add(it));
        if !level.has(spot, mark::ONE_WAY | mark::SPECIAL) || !near.any(|it| trail.reaches(it)) {
            return;
        }
        if level.has(spot, mark::ONE_WAY) {
            self.add(EditKind::TwoWay, None, spot, None);
        }
        self.condition(grid.condition_at(spot), spot, None);
    }

    fn passages(&mut self, room: Spot) {
        let Self { level, trail, .. } = *self;
        for ahead in level.passages(room) {
            let backs = || level.passages(ahead.to).filter(|back| back.to == room);
            let has_reverse = backs()
                .any(|back| back.guard() == ahead.guard() && level.toll(back) == level.toll(ahead));
            if trail.reaches(ahead.to) && !has_reverse {
                self.add(EditKind::TwoWay, None, room, Some(ahead.to));
            }
            if trail.reaches(room) {
                // The edit is one and the same from either end.
                let is_turned = ahead.to < room && backs().any(|back| back.when == ahead.when);
                let [from, to] = if is_turned { [ahead.to, room] } else { [room, ahead.to] };
                self.condition(ahead.when, from, Some(to));
            }
        }
    }

    fn condition(&mut self, when: Condition, spot: Spot, beyond: Option<Spot>) {
        if when != Condition::ALWAYS {
            let level = self.level;
            let text = level.logic.conditions().text(when);
            self.add(EditKind::RemoveCondition, Some(text), spot, beyond);
        }
    }

    fn walls(&mut self, grid: &Grid, spots: &[Spot], budget: &Budget) -> Result<(), Exhausted> {
        let Self { level, trail, wanted, .. } = *self;
        let mut is_listed = budget.filled(false, level.marks.len())?;
        let reached = spots.iter().filter(|&&spot| trail.reaches(spot));
        let walls = reached.flat_map(|&spot| walls_beside(level, grid, spot));
        let walls: Vec<_> =
            walls.filter(|&wall| !std::mem::replace(&mut is_listed[wall as usize], true)).collect();
        let edit = |&wall: &Spot| Edit::new(EditKind::RemoveWall, None, level.place(wall), None);
        let tunnels = if wanted.every_cell {
            walls.iter().map(|&wall| vec![wall]).collect()
        } else {
            tunnels(level, grid, trail, &walls, wanted.edits_left, budget)?
        };
        let edits = tunnels.iter().map(|walls| walls.iter().map(edit).collect());
        self.list.extend(edits.map(|edits| Candidate { edits, target: Target::Other }));
        Ok(())
    }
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
        Some(_) => {
            level.marks[spot as usize] == 0
                && !level.starts.contains(&spot)
                && level.mechanics.features(spot) == 0
                && !level.mechanics.blocks.contains(&spot)
        }
        None => level.goal != Goal::Exit || !level.has(spot, mark::EXIT),
    }
}
