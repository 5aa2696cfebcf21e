//! Dungeons that end alike however they are played, played once and for all.
//!
//! Take a level in which only spending can lose. What lies beyond the walker's home falls into
//! [parts](super::parts) that share no passage and no spent kind. A part is *closed* if nothing outside it can help to
//! open a guard in it. Then its choices do not depend on the rest, and the rest depends only on the
//! *rewards* that it gives up, which can only help. Suppose that each order of its doors, carried on
//! until none can be paid for, gives up the same rewards. Then any walk that wins, or that gets stuck,
//! can have one such order put first in place of its own. So that is played at the outset, and no
//! search has to look at the part again. Each is tried alone, at a cost that is its own size.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Goal, KindSet};

use super::parts::{ClosedPart, closed_parts};
use super::zone_graph::{Turn, ZoneGraph, ZonePassage};
use crate::inventory::Access;
use crate::row_table::RowTable;

/// A part with more stages than this is left to the searches, which need not see them all.
const MOST_STAGES: usize = 1 << 12;

/// The beginning of a walk, after which a level can be won, and lost, just if it could before.
#[derive(Debug)]
pub(crate) struct Opening<'a> {
    /// The passages that pay or that lead to something. The way between them keeps to `is_entered`.
    pub(super) turns: Vec<Turn<'a>>,
    pub(super) is_entered: Vec<bool>,
    /// The walker's zone and the items after it.
    pub(crate) row: Vec<u64>,
    /// Some zones that legal walks reach.
    pub(crate) reached: KindSet,
}

impl<'a> Opening<'a> {
    /// The empty walk.
    pub(crate) fn none(graph: &ZoneGraph) -> Self {
        let (turns, is_entered, reached) = Default::default();
        Self { turns, is_entered, row: graph.start.clone(), reached }
    }

    pub(crate) fn new(graph: &'a ZoneGraph<'a>, budget: &Budget) -> Result<Self, Exhausted> {
        let mut opening = Self::none(graph);
        if !graph.is_reversible || graph.level.walkers() > 1 || graph.inventory.spent().len() < 2 {
            return Ok(opening);
        }
        let meter = budget.checked_meter()?;
        let start = graph.start[0] as u32;
        let is_entered = meter.budget.filled(false, graph.zones.len())?;
        let (entered, turns, mut tried): (_, _, KindSet) = Default::default();
        let mut player = Player { graph, is_entered, entered, turns, meter };
        let mut home = Position { items: graph.start[1..].to_vec(), frontier: Vec::new() };
        player.enter(&mut home, start);
        while !player.is_end(start) {
            player.gather(&mut home)?;
            let before = player.turns.len();
            for part in closed_parts(graph, &player.is_entered, &home.items, &mut player.meter)? {
                if part.kinds.iter().all(|kind| tried.insert(kind)) {
                    player.play(part, &mut home.items, &mut opening.reached)?;
                }
            }
            if player.turns.len() == before {
                break;
            }
            opening.row[1..].copy_from_slice(&home.items);
            opening.turns.extend(&player.turns[opening.turns.len()..]);
            opening.is_entered.clone_from(&player.is_entered);
            opening.reached.extend(player.entered.iter().copied());
        }
        Ok(opening)
    }
}

#[derive(Clone)]
struct Position {
    items: Vec<u64>,
    /// The passages out of the zones that have been entered, but for those known to be free.
    frontier: Vec<u32>,
}

/// How many zones a [`Player`] has entered, and how many turns it has taken.
#[derive(Clone, Copy)]
struct Checkpoint {
    entered: usize,
    turns: usize,
}

struct Player<'a, 'b> {
    graph: &'a ZoneGraph<'a>,
    is_entered: Vec<bool>,
    /// The same zones in order, so that it can take back the latest.
    entered: Vec<u32>,
    turns: Vec<Turn<'a>>,
    meter: Meter<'b>,
}

impl Player<'_, '_> {
    fn is_end(&self, zone: u32) -> bool {
        self.graph.level.goal == Goal::Exit && self.graph.zone(zone).is_exit
    }

    /// Says whether the items have changed.
    fn enter(&mut self, at: &mut Position, zone: u32) -> bool {
        if std::mem::replace(&mut self.is_entered[zone as usize], true) {
            return false;
        }
        self.entered.push(zone);
        at.frontier.extend(self.graph.leaving(zone));
        self.graph.collect(&mut at.items, zone)
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { entered: self.entered.len(), turns: self.turns.len() }
    }

    fn take_back(&mut self, Checkpoint { entered, turns }: Checkpoint) {
        self.entered.drain(entered..).for_each(|zone| self.is_entered[zone as usize] = false);
        self.turns.truncate(turns);
    }

    /// Takes every free passage. From each there is a way back.
    fn gather(&mut self, at: &mut Position) -> Result<(), Exhausted> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let mut index = 0;
            while let Some(passage) =
                at.frontier.get(index).map(|&passage| self.graph.passage(passage))
            {
                self.meter.spend(1)?;
                if self.is_end(passage.to)
                    || self.graph.inventory.access(&at.items, passage.guard) != Access::Free
                {
                    index += 1;
                    continue;
                }
                at.frontier.swap_remove(index);
                if self.enter(at, passage.to) {
                    self.turns.push((0, passage));
                    has_changed = true;
                }
            }
        }
        Ok(())
    }

    /// Tries every order of a part's doors, and plays one if they all end alike and short of the goal.
    fn play(
        &mut self,
        part: ClosedPart,
        items: &mut Vec<u64>,
        reached: &mut KindSet,
    ) -> Result<(), Exhausted> {
        let graph = self.graph;
        let inventory = &self.graph.inventory;
        let ClosedPart { kinds, entrances: frontier } = part;
        let is_reward = |&&zone: &&u32| {
            let zone = graph.zone(zone);
            let goal = graph.level.goal;
            let is_of_use = |key| goal.needs_keys() || !kinds.contains(graph.level.kind_of(key));
            zone.is_exit
                || !zone.things.switches.is_empty()
                || zone.things.keys.clone().any(|key| inventory.lacks(items, key) && is_of_use(key))
        };
        let outset = self.checkpoint();
        let budget = self.meter.budget;
        let mut seen = RowTable::new(items.len());
        let mut chosen = None;
        let mut pending =
            vec![(Position { items: items.clone(), frontier }, None::<&ZonePassage>, outset)];
        while let Some((mut at, passage, length)) = pending.pop() {
            self.take_back(length);
            if let Some(passage) = passage {
                inventory.pay(&mut at.items, passage.guard.doors);
                self.enter(&mut at, passage.to);
                self.turns.push((0, passage));
            }
            self.gather(&mut at)?;
            if seen.len() == MOST_STAGES
                || inventory.meets_goal(&at.items, graph.level.goal != Goal::Exit)
            {
                self.take_back(outset);
                return Ok(());
            } else if !seen.insert(&at.items, budget)?.1 {
                continue;
            }
            let passages = at.frontier.iter().map(|&passage| graph.passage(passage));
            let paid = passages
                .filter(|passage| inventory.access(&at.items, passage.guard) == Access::Paid);
            let pays_for_every_door =
                kinds.iter().all(|kind| inventory.has_enough(&at.items, kind));
            let first = pending.len();
            let length = self.checkpoint();
            pending.extend(
                paid.take(if pays_for_every_door { 1 } else { usize::MAX })
                    .map(|passage| (at.clone(), Some(passage), length)),
            );
            self.meter.spend((pending.len() - first) * (at.items.len() + at.frontier.len()))?;
            if pending.len() == first {
                let zones = &self.entered[outset.entered..];
                reached.extend(zones.iter().copied());
                let rewards: KindSet = zones.iter().filter(is_reward).copied().collect();
                let play = || {
                    (rewards.clone(), at.items, zones.to_vec(), self.turns[outset.turns..].to_vec())
                };
                if chosen.get_or_insert_with(play).0 != rewards {
                    self.take_back(outset);
                    return Ok(());
                }
            }
        }
        self.take_back(outset);
        if let Some((_, after, zones, turns)) = chosen {
            for &zone in &zones {
                self.is_entered[zone as usize] = true;
            }
            self.entered.extend(zones);
            self.turns.extend(turns);
            *items = after;
        }
        Ok(())
    }
}
