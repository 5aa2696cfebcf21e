//! What a walk that loses, and all that can follow it, comes into touch with.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Condition, KindSet, Model, ModelState, Move, Need, Spot};

use crate::audit::reached::Reached;
use crate::reach::zone_graph::ZoneGraph;

/// An edit that touches none of this, and raises no price, leaves the walk legal and lost.
pub(super) struct Trail {
    /// The zone of each spot. Where things move, each spot is one.
    pub(super) zone_of: Vec<u32>,
    /// For each zone, whether a walker can be there after the walk.
    reached: Vec<bool>,
    /// For each zone, whether the walk passes it.
    passed: Vec<bool>,
    /// The doors that took keys, or may be shut.
    pub(super) doors: KindSet,
    /// The kinds of which one more key could matter.
    pub(super) kinds: Vec<String>,
    /// Otherwise a walker can always go back for a key.
    pub(super) can_miss_keys: bool,
}

impl Trail {
    /// There may be so many `edits_left` in all.
    pub(super) fn new(
        graph: &ZoneGraph,
        walk: &[Move],
        edits_left: usize,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let level = graph.level;
        let mut state = level.start();
        let mut passed = vec![false; graph.zones.len()];
        let mut meets_condition = level.win().is_some();
        for &step in walk {
            for &spot in &state.walkers {
                passed[graph.zone_of[spot as usize] as usize] = true;
            }
            let passage = level.advance(&mut state, step);
            meets_condition |= passage.is_ok_and(|passage| passage.when != Condition::ALWAYS);
        }
        let reached = Reached::wholly(graph, &graph.row_at(&state), budget)?.zones;
        let mut ahead = graph.passages.iter().filter(|passage| reached[passage.from as usize]);
        meets_condition |= ahead.any(|passage| passage.guard.when != Condition::ALWAYS);
        let (doors, kinds) = doors_and_kinds(graph, &state, &reached, edits_left);
        Ok(Self {
            kinds: names(level, kinds, meets_condition),
            can_miss_keys: graph.passages.iter().any(|passage| passage.back.is_none())
                || !level.logic.conditions().is_empty(),
            zone_of: graph.zone_of.clone(),
            reached,
            passed,
            doors,
        })
    }

    /// Where things move: all that is joined to a start, whatever guards the way.
    pub(super) fn everywhere(level: &Model) -> Self {
        let mut reached = vec![false; level.marks.len()];
        let mut pending = level.starts.clone();
        while let Some(spot) = pending.pop() {
            if !std::mem::replace(&mut reached[spot as usize], true) {
                pending.extend(level.passages(spot).map(|passage| passage.to));
                pending.push(level.landing(spot));
            }
        }
        let kinds = level.locks.iter().flatten().map(|need| need.kind).collect();
        Self {
            zone_of: (0..level.marks.len() as u32).collect(),
            reached,
            passed: Vec::new(),
            doors: (0..level.doors.len() as u32).collect(),
            kinds: names(level, kinds, true),
            can_miss_keys: true,
        }
    }

    /// About how many edits touch it.
    pub(super) fn size(&self) -> usize {
        let zones = self.reached.iter().zip(&self.passed).filter(|zone| *zone.0 || *zone.1);
        zones.count() + self.doors.len()
    }

    /// Whether a walker can be at a spot after the walk.
    pub(super) fn reaches(&self, spot: Spot) -> bool {
        self.holds(&self.reached, spot)
    }

    /// Whether a walker can be at a spot during the walk, or after it.
    pub(super) fn touches(&self, spot: Spot) -> bool {
        self.reaches(spot) || self.holds(&self.passed, spot)
    }

    fn holds(&self, zones: &[bool], spot: Spot) -> bool {
        self.zone_of.get(spot as usize).and_then(|&zone| zones.get(zone as usize)) == Some(&true)
    }
}

/// The doors that have cost keys or may stay shut, and the kinds that could open one.
fn doors_and_kinds(
    graph: &ZoneGraph,
    state: &ModelState,
    reached: &[bool],
    edits_left: usize,
) -> (KindSet, KindSet) {
    let level = graph.level;
    let lacks = |need: &&Need| {
        level.is_spent(**need)
            || state.stock.get(need.kind as usize).is_none_or(|&held| held < need.count)
    };
    let mut supplies = vec![0; level.kinds.len()];
    for (index, key) in (0..).zip(&level.keys) {
        let is_reached = reached[graph.zone_of[key.spot as usize] as usize];
        supplies[key.kind as usize] += u32::from(is_reached || state.taken.contains(&index));
    }
    let missing = |need: &Need| need.count.saturating_sub(supplies[need.kind as usize]) as usize;
    let mut doors: KindSet = state.opened.iter().copied().collect();
    let mut kinds = KindSet::default();
    for passage in graph.passages.iter().filter(|passage| reached[passage.from as usize]) {
        for &door in passage.guard.doors.iter().filter(|door| !state.opened.contains(door)) {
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
    (doors, kinds)
}

/// The names of these kinds and of those that the goal or a condition sees, but for those that win.
fn names(level: &Model, mut kinds: KindSet, meets_condition: bool) -> Vec<String> {
    // Even a kind that the walk finds may end it, if it lies earlier.
    kinds.extend((0..level.key_kinds as u32).filter(|_| level.goal.needs_keys()));
    let mut names: Vec<_> = kinds.iter().map(|kind| level.kind_name(kind).to_owned()).collect();
    let seen = level.logic.conditions().names.iter().filter(|_| meets_condition);
    let others: Vec<_> = seen.filter(|name| !names.contains(name)).cloned().collect();
    names.extend(others);
    that_may_be_added(level, names)
}

/// Those of some kinds that do not win.
pub(super) fn that_may_be_added(level: &Model, mut names: Vec<String>) -> Vec<String> {
    let in_win = level.kinds_in_win();
    // A door that names plates or a group leaves a kind of that name behind.
    let is_counted = |name: &String| {
        level.logic.groups.contains_key(name)
            || level.logic.counters.iter().any(|counter| counter.name == *name)
    };
    names.retain(|name| !in_win.contains(name) && !is_counted(name));
    names
}
