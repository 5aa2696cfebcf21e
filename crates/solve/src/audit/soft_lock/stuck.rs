//! The sets of doors that leave a player stuck, where only spending one kind of key can lose.
//!
//! Each door takes one key, and the level can be won. So a player is stuck just when it has opened
//! as many doors as it has keys within reach, and cannot reach the goal. The order does not matter.
//! The search takes a door within reach and decides that it is opened, or never will be. It is lent
//! keys, so that it meets each set once and misses none.
//!
//! Whoever opens a door is sure to have some keys within reach. Match the doors that are still
//! undecided with distinct such keys. Opening any of them then gains a key for each that is matched.
//! So if fewer are unmatched than there are keys in hand, no set that lies ahead is stuck.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use rustc_hash::FxHashMap;

use crate::bit_set::BitSet;
use crate::reach::homes::Homes;
use crate::reach::landmarks::Landmarks;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::{Turn, ZoneGraph, ZonePassage};

/// The most doors, and the most keys.
const MOST: usize = 512;

/// Some of the doors, or of the keys.
type Set = BitSet<{ MOST / 64 }>;

/// A set of doors, with some of the others ruled out.
#[derive(Clone)]
struct Branch<'a> {
    row: Vec<u64>,
    opened: Set,
    undecided: Set,
    choices: Vec<Turn<'a>>,
    /// The turn that has just opened one of them, if the row is not saturated yet.
    last: Option<Turn<'a>>,
}

pub(super) struct StuckSets<'a> {
    scope: Scope<'a>,
    kind: u32,
    keys: Vec<u32>,
    doors: Vec<u32>,
    /// For each door, the keys that are sure to be within reach once it is open.
    gains: Vec<Set>,
    pending: Vec<Branch<'a>>,
    /// The turns that open the latest set. For the first that is stuck, all can be paid for.
    pub(super) turns: Vec<Turn<'a>>,
    /// How many branches have been looked at.
    effort: usize,
    homes: Homes<'a>,
    meter: Meter<'a>,
}

impl<'a> StuckSets<'a> {
    /// `None` if the level is not of this sort, or has too many keys or doors. It must be solvable.
    pub(super) fn new(
        graph: &'a ZoneGraph<'a>,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let level = graph.level;
        let spent = graph.inventory.spent();
        let is_plain = graph.is_reversible && graph.has_plain_costs && spent.len() == 1;
        let Some(kind) = spent.iter().next().filter(|_| is_plain) else { return Ok(None) };
        let keys: Vec<_> =
            (0..level.keys.len() as u32).filter(|&key| level.kind_of(key) == kind).collect();
        let takes_one = |&door: &u32| level.needs(door).iter().any(|need| need.kind == kind);
        let doors: Vec<_> = (0..level.doors.len() as u32).filter(takes_one).collect();
        if keys.len().max(doors.len()) > MOST {
            return Ok(None);
        }
        let scope = Scope::new(graph, Ending::Eager);
        let mut meter = budget.checked_meter()?;
        let homes = Homes::new(graph, &mut meter)?;
        let gains = vec![Set::ALL; doors.len()];
        let (pending, turns, effort) = Default::default();
        let mut sets =
            Self { scope, kind, keys, doors, gains, pending, turns, effort, homes, meter };
        let undecided = sets.find_gains()?;
        let mut row = graph.start.clone();
        graph.inventory.lend(&mut row[level.walkers()..], kind, MOST as u32);
        sets.pending.push(Branch {
            row,
            opened: Set::NONE,
            undecided,
            choices: Vec::new(),
            last: None,
        });
        Ok(Some(sets))
    }

    /// Fills `gains`, and gives the doors that can be opened without being sure to win.
    fn find_gains(&mut self) -> Result<Set, Exhausted> {
        let Scope { graph, inventory, .. } = self.scope;
        let landmarks = Landmarks::new(graph, &mut self.meter)?;
        let mut doors = Set::NONE;
        for passage in &graph.passages {
            let Some(door) = self.door_of(passage) else { continue };
            let mut row = graph.start.clone();
            let items = &mut row[graph.level.walkers()..];
            let mut facts = items[..inventory.fact_words()].to_vec();
            landmarks.note_passage(&mut facts, passage);
            inventory.note_things(&mut facts, &graph.zone(passage.to).things);
            inventory.set_facts(items, &facts);
            row[0] = passage.to.into();
            if !self.saturate(&mut row)? {
                self.gains[door] = self.gains[door] & self.found(&row);
                doors |= Set::one(door);
            }
        }
        Ok(doors)
    }

    /// The next set that is stuck, unless there is none within so much effort in all.
    pub(super) fn next(&mut self, effort: usize) -> Result<Option<Set>, Exhausted> {
        let Scope { graph, inventory, .. } = self.scope;
        while let Some(mut branch) = self.pending.pop_if(|_| self.effort < effort) {
            self.effort += 1;
            self.meter.progress(256, "stages", self.effort)?;
            let depth = branch.opened.count() as usize;
            let is_new = branch.choices.is_empty();
            self.turns.truncate(depth - usize::from(branch.last.is_some()));
            if let Some((walker, passage)) = branch.last.take() {
                graph.follow(&mut branch.row, walker, passage);
                self.turns.push((walker, passage));
            }
            if is_new {
                if self.saturate(&mut branch.row)? {
                    continue;
                }
                branch.choices.extend(self.homes.choices.iter().map(|choice| choice.turn));
            }
            let items = &branch.row[graph.level.walkers()..];
            let held = inventory.held(items, self.kind) as usize;
            let opened = branch.opened;
            let left = Set::ALL - self.found(&branch.row);
            if !inventory.pays_for_every_door(items)
                && held <= MOST + self.unmatched(branch.undecided, left)
            {
                self.split(branch, left);
                if is_new && held == MOST {
                    return Ok(Some(opened));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    /// Decides about the door that is sure to gain most, since that tells most either way.
    fn split(&mut self, mut branch: Branch<'a>, left: Set) {
        let doors = branch.choices.iter().filter_map(|&turn| Some((self.door_of(turn.1)?, turn)));
        let doors = doors.filter(|(door, _)| branch.undecided.has(*door));
        let Some((door, turn)) = doors.max_by_key(|&(door, _)| (self.gains[door] & left).count())
        else {
            return;
        };
        branch.undecided = branch.undecided - Set::one(door);
        let row = branch.row.clone();
        let opened = branch.opened | Set::one(door);
        let open = Branch { row, opened, choices: Vec::new(), last: Some(turn), ..branch };
        self.pending.extend(if (self.gains[door] & left).is_empty() {
            [branch, open]
        } else {
            [open, branch]
        });
    }

    /// The rows of the lost sets that follow a live one; `None` if that takes more than some effort.
    /// Each lost set leads on to one that is stuck, so they are found by taking doors out of those.
    pub(super) fn first_lost(
        &mut self,
        is_lost: &mut dyn FnMut(&[u64]) -> Result<bool, Exhausted>,
        effort: usize,
    ) -> Result<Option<Vec<Vec<u64>>>, Exhausted> {
        let mut pending = Vec::new();
        let mut rows = Vec::new();
        while let Some(set) = self.next(effort)? {
            self.meter.budget.push(&mut pending, set)?;
        }
        // For each set that doors can lead to and from: the doors that it can pay for, and whether it is lost.
        let mut known = FxHashMap::<Set, (Set, bool)>::default();
        while let Some(set) = pending.pop_if(|_| self.effort < effort) {
            let mut follows_live = false;
            for door in set.iter() {
                let before = set - Set::one(door);
                let (payable, is_lost) = if let Some(&verdict) = known.get(&before) {
                    verdict
                } else {
                    self.effort += 1;
                    let (row, payable) = self.open(before)?;
                    let is_lost = !payable.is_empty() && is_lost(&row)?;
                    pending.extend(is_lost.then_some(before));
                    *known.entry(before).or_insert((payable, is_lost))
                };
                follows_live |= payable.has(door) && !is_lost;
            }
            if follows_live {
                let row = self.open(set)?.0;
                rows.push(row);
            }
        }
        Ok((self.effort < effort).then_some(rows))
    }

    /// The row with these doors open, and the doors that it can pay for; none if one of those is out of reach.
    fn open(&mut self, set: Set) -> Result<(Vec<u64>, Set), Exhausted> {
        let graph = self.scope.graph;
        let mut row = self.scope.graph.start.clone();
        for door in set.iter() {
            graph.inventory.pay(&mut row[graph.level.walkers()..], &[self.doors[door]]);
        }
        self.saturate(&mut row)?;
        let doors = |all, passage| all | self.door_of(passage).map_or(Set::NONE, Set::one);
        let near = self.homes.region.iter().flat_map(|place| graph.leaving(place.1));
        let is_within_reach =
            near.map(|passage| graph.passage(passage)).fold(Set::NONE, doors) & set == set;
        let payable = self.homes.choices.iter().map(|choice| choice.turn.1).fold(Set::NONE, doors);
        Ok((row, if is_within_reach { payable } else { Set::NONE }))
    }

    /// Saturates a row, and says whether it has won.
    fn saturate(&mut self, row: &mut [u64]) -> Result<bool, Exhausted> {
        self.homes.saturate(self.scope, row, &mut self.meter)?;
        Ok(self.scope.has_ended(&row[self.scope.graph.level.walkers()..], self.homes.sees_exit))
    }

    fn door_of(&self, passage: &ZonePassage) -> Option<usize> {
        passage.guard.doors.iter().find_map(|door| self.doors.binary_search(door).ok())
    }

    /// The keys that a row has picked up.
    fn found(&self, row: &[u64]) -> Set {
        let items = &row[self.scope.graph.level.walkers()..];
        (0..self.keys.len())
            .filter(|&it| !self.scope.inventory.lacks(items, self.keys[it]))
            .collect()
    }

    /// How many of these doors a largest matching with these keys leaves out. This is Kuhn's method.
    fn unmatched(&self, doors: Set, keys: Set) -> usize {
        let mut mates = [0; MOST];
        let mut free = keys;
        doors
            .iter()
            .filter(|&door| !self.augment(door, &mut mates, &mut free, &mut keys.clone()))
            .count()
    }

    fn augment(
        &self,
        door: usize,
        mates: &mut [usize; MOST],
        free: &mut Set,
        unseen: &mut Set,
    ) -> bool {
        let near = self.gains[door] & *unseen;
        *unseen = *unseen - near;
        let mut taken = near.iter();
        let key = (near & *free).pop();
        let Some(key) =
            key.or_else(|| taken.find(|&key| self.augment(mates[key], mates, free, unseen)))
        else {
            return false;
        };
        mates[key] = door;
        *free = *free - Set::one(key);
        true
    }
}
