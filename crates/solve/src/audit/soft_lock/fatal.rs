//! The losses of a level in which only spending can lose.
//!
//! There every walker can go back to its start, so whether the level is lost depends only on the
//! set of doors that have been opened. The sets are few, and [stages](crate::reach::stages)
//! list them. If none is *fatal* there is no soft-lock. Otherwise each fatal set is an aim, and a
//! walk that must open just those doors has tight lower bounds in a [`TreeBound`] and a [`TourBound`].

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Guard, KindSet};

use super::stuck::StuckSets;
use super::tour_bound::{BoundQuery, Tasks, TourBound};
use super::tree_bound::TreeBound;
use super::walk_astar::{Losses, Position};
use crate::inventory::Access;
use crate::reach::finish::{GivesUp, Liveness};
use crate::reach::stages::{Choices, ENDED, Stages, Step, path_to};
use crate::reach::zone_graph::ZoneGraph;

/// Is told the steps from the start to a live stage, and one from there that loses.
pub(super) type Note<'n, 'a> = &'n mut dyn FnMut(
    &mut Stages<'a>,
    &dyn Fn() -> Vec<Step<'a>>,
    Step<'a>,
) -> Result<(), Exhausted>;

/// Notes every choice from a live stage to a lost one. False if it gives up first.
pub(super) fn fatal_choices<'a>(
    graph: &ZoneGraph,
    liveness: &mut Liveness<'a>,
    gives_up: GivesUp,
    note: Note<'_, 'a>,
) -> Result<bool, Exhausted> {
    // The live stages, the nearest first, each with the index of the one before it.
    let mut live = vec![(liveness.stages.enter(&mut graph.start.clone())?, None)];
    let mut is_seen = Vec::new();
    for index in 0.. {
        let Some(&(stage, _)) = live.get(index) else { return Ok(true) };
        if gives_up(&liveness.stages)? {
            break;
        }
        if stage == ENDED || graph.inventory.pays_for_every_door(liveness.stages.items(stage)) {
            continue;
        }
        let (row, turns) = liveness.stages.choices(stage, Choices::All)?;
        for turn in turns {
            let next = liveness.stages.after(&row, turn)?;
            is_seen.resize(liveness.stages.len(), false);
            if !liveness.is_live(next)? {
                note(&mut liveness.stages, &|| path_to(&live, index), (turn.1, next))?;
            } else if !std::mem::replace(&mut is_seen[next as usize], true) {
                liveness
                    .stages
                    .meter
                    .budget
                    .push(&mut live, (next, Some((index as u32, turn.1))))?;
            }
        }
    }
    Ok(false)
}

/// The lost stages that follow a live one; `None` if that takes more than some effort. They are
/// looked for from the [stuck](super::stuck) ones back, and from the start on.
pub(super) fn fatal_stages(
    graph: &ZoneGraph,
    liveness: &mut Liveness,
    effort: usize,
    budget: &Budget,
) -> Result<Option<Vec<u32>>, Exhausted> {
    if let Some(mut sets) = StuckSets::new(graph, budget)?
        && let Some(rows) = sets.first_lost(&mut |row| liveness.is_lost(row), effort)?
    {
        let stages = rows.into_iter().map(|mut row| liveness.stages.enter(&mut row));
        return stages.collect::<Result<_, _>>().map(Some);
    }
    let mut fatal = KindSet::default();
    let mut tries = 0..effort / 8;
    let gives_up = &mut |_: &Stages| Ok(tries.next().is_none());
    let is_whole = fatal_choices(graph, liveness, gives_up, &mut |_, _, (_, stage)| {
        Ok(_ = fatal.insert(stage))
    })?;
    Ok(is_whole.then(|| fatal.iter().collect()))
}

/// The fatal stages of a level with one walker.
#[derive(Debug)]
pub(super) struct FatalStages<'a> {
    pub(super) graph: &'a ZoneGraph<'a>,
    pub(super) stages: &'a Stages<'a>,
    pub(super) aims: &'a [u32],
    pub(super) tree: TreeBound<'a>,
    pub(super) tour: TourBound<'a>,
}

impl<'a> FatalStages<'a> {
    /// The inventory with an aim's doors open and all the keys that they let a walker reach.
    fn items(&self, aim: usize) -> &'a [u64] {
        self.stages.items(self.aims[aim])
    }

    /// Hands on what is left to do at a position.
    fn with_tasks<T>(&mut self, at: Position, work: impl FnOnce(&mut Self, &Tasks) -> T) -> T {
        let graph = self.graph;
        let last = self.items(at.aim);
        let inventory = &graph.inventory;
        let is_due =
            &|door| inventory.is_opened(last, door) && !inventory.is_opened(at.items, door);
        // Once there are enough of a kind, items no longer say which of its keys were fetched.
        let is_short = |kind| !inventory.has_enough(last, kind);
        let is_there = &|key| {
            inventory.lacks(at.items, key)
                && !inventory.lacks(last, key)
                && is_short(graph.level.kind_of(key))
        };
        // The keys that would be left over at the end need not be fetched.
        let short = inventory.spent().iter().filter(|&kind| is_short(kind));
        let spare: u32 = short.map(|kind| inventory.held(last, kind)).sum();
        work(self, &Tasks { is_due, is_there, spare: spare as usize })
    }
}

impl Losses for FatalStages<'_> {
    fn aims(&self) -> usize {
        self.aims.len()
    }

    fn allows(&self, aim: usize, doors: &[u32]) -> bool {
        self.graph.inventory.access(self.items(aim), Guard::of(doors)) == Access::Free
    }

    fn bound(&mut self, at: Position) -> usize {
        self.with_tasks(at, |this, tasks| this.tree.bound(at.walkers[0] as u32, tasks))
    }

    fn costly_bound(
        &mut self,
        at: Position,
        position: u32,
        before: u32,
        known: usize,
    ) -> Result<usize, Exhausted> {
        let inventory = &self.graph.inventory;
        let last = self.items(at.aim);
        let allows = |doors: &[u32]| inventory.access(last, Guard::of(doors)) == Access::Free;
        let from = at.walkers[0] as u32;
        let query = BoundQuery { aim: at.aim, allows: &allows, from, position, before, known };
        self.with_tasks(at, |this, tasks| this.tour.bound(&query, tasks))
    }

    fn is_lost(&mut self, at: Position) -> Result<bool, Exhausted> {
        let inventory = &self.graph.inventory;
        let last = self.items(at.aim);
        let is_alike =
            |door| inventory.is_opened(last, door) == inventory.is_opened(at.items, door);
        Ok(self.tree.doors().all(is_alike))
    }
}
