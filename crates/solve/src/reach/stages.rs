//! The choices of a level, with all that is not a choice left out.
//!
//! A *stage* is a state in which the walkers have picked up all that lies in their
//! [homes](super::homes). What is left to choose is which door to spend keys on, where to leave for
//! good, and which risky key or switch to take. So twelve spent keys and twelve doors make at most
//! 2^12 stages, not 10^7 inventories, and a level in which nothing can be lost has just one.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::KindSet;

use super::flood::Flood;
use super::homes::{Choice, Homes};
pub(crate) use super::reduce::Choices;
use super::scope::{Ending, Scope};
use super::zone_graph::{Turn, ZonePassage};
use crate::inventory::Access;
use crate::row_table::RowTable;

/// The number of the stage that stands for all in which the walk has ended.
pub(crate) const ENDED: u32 = 0;

/// A passage, and the stage that it leads to.
pub(crate) type Step<'a> = (&'a ZonePassage<'a>, u32);

/// A stage in a list. Unless it is the first, it has the index of the one before it and the passage from there.
pub(crate) type Met<'a> = (u32, Option<(u32, &'a ZonePassage<'a>)>);

/// The choices of a stage that are still to be tried.
#[derive(Debug, Default)]
pub(crate) struct Untried<'a> {
    row: Vec<u64>,
    /// The most promising last, each with the stage that it leads to if that is known.
    turns: Vec<(Turn<'a>, Option<u32>)>,
}

impl Untried<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.turns.is_empty()
    }
}

/// Numbers the stages of a zone graph as they are met. A row is the walkers' zones, then an inventory.
#[derive(Debug)]
pub(crate) struct Stages<'a> {
    pub(crate) meter: Meter<'a>,
    scope: Scope<'a>,
    budget: &'a Budget,
    rows: RowTable,
    homes: Homes<'a>,
}

impl<'a> Stages<'a> {
    pub(crate) fn new(scope: Scope<'a>, budget: &'a Budget) -> Result<Self, Exhausted> {
        let graph = scope.graph;
        let mut meter = budget.checked_meter()?;
        let mut rows = RowTable::new(graph.start.len());
        rows.insert(&vec![u64::MAX; graph.start.len()], meter.budget)?;
        Ok(Self { homes: Homes::new(graph, &mut meter)?, meter, scope, budget, rows })
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// About how many passages have been looked at.
    pub(crate) fn work(&self) -> usize {
        self.len().saturating_mul(self.scope.graph.passages.len())
    }

    pub(crate) fn items(&self, stage: u32) -> &[u64] {
        &self.rows.row(stage)[self.walkers()..]
    }

    /// Whether a lone walker can take a passage from a stage at no cost and no risk.
    pub(super) fn is_harmless(&self, stage: u32, passage: &ZonePassage) -> bool {
        self.walkers() == 1 && self.scope.is_free(self.items(stage), 0, passage)
    }

    /// That of the lone walker of the stage that was last entered or asked about.
    pub(super) fn home(&self) -> &Flood<'a> {
        &self.homes.home
    }

    /// The index of the last of some `others` whose lone walker stands in the home of a stage.
    pub(super) fn last_within_home(
        &mut self,
        stage: u32,
        others: &[u32],
    ) -> Result<Option<usize>, Exhausted> {
        self.saturate(&mut self.rows.row(stage).to_vec())?;
        self.meter.spend(others.len())?;
        Ok(others.iter().rposition(|&other| self.homes.home.has(self.rows.row(other)[0] as u32)))
    }

    /// The stage that a row becomes.
    pub(crate) fn enter(&mut self, row: &mut [u64]) -> Result<u32, Exhausted> {
        let scope = self.scope;
        let walkers = self.walkers();
        if scope.has_ended(&row[walkers..], scope.graph.is_on_exit(row))
            || row[..walkers].iter().any(|&zone| scope.ends_at(zone as u32))
        {
            return Ok(ENDED);
        }
        self.saturate(row)?;
        if scope.ending == Ending::Eager && scope.has_ended(&row[walkers..], self.homes.sees_exit) {
            return Ok(ENDED);
        }
        // Walkers are alike, unless each has its own start to warp to.
        if !scope.graph.level.has_warp() {
            row[..walkers].sort_unstable();
        }
        Ok(self.rows.insert(row, self.meter.budget)?.0)
    }

    /// The choices of a stage, and the row to make them from.
    pub(crate) fn choices(
        &mut self,
        stage: u32,
        which: Choices,
    ) -> Result<(Vec<u64>, Vec<Turn<'a>>), Exhausted> {
        self.budget.report("stages", self.len() as u64, None);
        let mut row = self.rows.row(stage).to_vec();
        self.saturate(&mut row)?;
        let Homes { choices, ahead, .. } = &mut self.homes;
        let turns = which.among(choices, self.scope, &row, ahead, &mut self.meter)?;
        Ok((row, turns))
    }

    /// The same in order: first those that leave most keys in hand, or else those that find something.
    pub(crate) fn untried(&mut self, stage: u32, which: Choices) -> Result<Untried<'a>, Exhausted> {
        let (row, turns) = self.choices(stage, which)?;
        let turns = distinct(&turns);
        let Scope { graph, inventory, .. } = self.scope;
        let mut nexts = vec![None; turns.len()];
        let mut ranked = Vec::new();
        for (index, &turn) in turns.iter().enumerate() {
            let rank = if inventory.spent().is_empty() || turns.len() == 1 {
                inventory.changes(&row[self.walkers()..], &graph.zone(turn.1.to).things).into()
            } else {
                match *nexts[index].insert(self.after(&row, turn)?) {
                    ENDED => u32::MAX,
                    next => inventory.keys_to_spend(self.items(next)),
                }
            };
            ranked.push(u64::from(rank) << 32 | index as u64);
        }
        ranked.sort_unstable();
        let indices = ranked.into_iter().map(|rank| rank as u32 as usize);
        Ok(Untried { row, turns: indices.map(|index| (turns[index], nexts[index])).collect() })
    }

    /// Makes the most promising choice that is left.
    pub(crate) fn try_next(
        &mut self,
        untried: &mut Untried<'a>,
    ) -> Result<Option<Step<'a>>, Exhausted> {
        let Some((turn, next)) = untried.turns.pop() else { return Ok(None) };
        Ok(Some((turn.1, next.map_or_else(|| self.after(&untried.row, turn), Ok)?)))
    }

    /// The stage that a choice leads to.
    pub(crate) fn after(&mut self, row: &[u64], turn: Turn) -> Result<u32, Exhausted> {
        let (walker, passage) = turn;
        let mut row = row.to_vec();
        self.scope.graph.follow(&mut row, walker, passage);
        self.enter(&mut row)
    }

    /// The turns that take these steps from a row.
    pub(crate) fn turns(
        &mut self,
        row: &[u64],
        path: &[Step<'a>],
    ) -> Result<Vec<Turn<'a>>, Exhausted> {
        if self.walkers() == 1 {
            return Ok(path.iter().map(|step| (0, step.0)).collect());
        }
        let mut row = row.to_vec();
        let mut turns = Vec::new();
        for &(passage, next) in path {
            // The row keeps each walker in its own place, which a stage does not.
            self.saturate(&mut row)?;
            for Choice { turn, .. } in self.homes.choices.clone() {
                if turn.1 == passage && self.after(&row, turn)? == next {
                    self.scope.graph.follow(&mut row, turn.0, passage);
                    turns.push(turn);
                    break;
                }
            }
        }
        Ok(turns)
    }

    /// Offers each passage out of the homes of a stage, with a test of whether it can be taken.
    pub(crate) fn offer_passages(
        &mut self,
        stage: u32,
        offer: &mut impl FnMut(&ZonePassage, &dyn Fn() -> bool),
    ) -> Result<(), Exhausted> {
        self.saturate(&mut self.rows.row(stage).to_vec())?;
        let scope = self.scope;
        let items = self.items(stage);
        for &(walker, zone) in &self.homes.region {
            for passage in scope.graph.leaving(zone).map(|passage| scope.graph.passage(passage)) {
                offer(passage, &|| scope.access(items, walker, passage) != Access::Shut);
            }
        }
        Ok(())
    }

    /// [`Flood::reach_relaxed`] from a stage: the zones, its own items, and those that it could obtain.
    pub(crate) fn reach_relaxed(
        &mut self,
        stage: u32,
    ) -> Result<(&Flood<'a>, &[u64], Vec<u64>), Exhausted> {
        let row = self.rows.row(stage);
        let items = &row[self.walkers()..];
        let obtainable = self.homes.ahead.reach_relaxed(self.scope, row, &mut self.meter)?;
        Ok((&self.homes.ahead, items, obtainable))
    }

    /// Where only spending can lose, and some kinds can pay for no door ever again: words that are
    /// the same for stages that differ only in how those were spent, and so have the same future.
    pub(crate) fn future(&mut self, stage: u32) -> Result<Option<Vec<u64>>, Exhausted> {
        let Scope { graph, inventory, .. } = self.scope;
        let scope = self.scope;
        let is_out = |kind: &u32| inventory.held(self.items(stage), *kind) == 0;
        let out: Vec<u32> = inventory.spent().iter().filter(is_out).collect();
        if out.is_empty() || !graph.has_plain_costs || graph.level.goal.needs_every_key() {
            return Ok(None);
        }
        let (_, items, obtainable) = self.reach_relaxed(stage)?;
        let mut future = items.to_vec();
        out.into_iter()
            .filter(|&kind| inventory.held(&obtainable, kind) == 0)
            .for_each(|kind| inventory.forget(&mut future, kind));
        let mut row = self.rows.row(stage).to_vec();
        self.saturate(&mut row)?;
        future.push(self.homes.sees_exit.into());
        let first = future.len();
        let items = &row[self.walkers()..];
        for &(walker, zone) in &self.homes.region {
            let is_ahead = |passage: &ZonePassage| {
                scope.access(items, walker, passage) != Access::Free
                    && scope.might_take(items, &obtainable, passage)
            };
            future.extend(
                graph
                    .leaving(zone)
                    .filter(|&passage| is_ahead(graph.passage(passage)))
                    .map(u64::from),
            );
        }
        future[first..].sort_unstable();
        Ok(Some(future))
    }

    fn walkers(&self) -> usize {
        self.scope.graph.level.walkers()
    }

    fn saturate(&mut self, row: &mut [u64]) -> Result<(), Exhausted> {
        self.homes.saturate(self.scope, row, &mut self.meter)
    }
}

/// Of the first walker's ways into one zone that have no door, only one. With a warp there may be thousands.
pub(super) fn distinct<'a>(turns: &[Turn<'a>]) -> Vec<Turn<'a>> {
    let mut entered = KindSet::default();
    let is_new = |&(walker, passage): &Turn| {
        walker > 0 || !passage.guard.doors.is_empty() || entered.insert(passage.to)
    };
    turns.iter().copied().filter(is_new).collect()
}

/// The steps from the first stage of a list to one of them. Each is listed with the index of the one
/// before it and the passage from there.
pub(crate) fn path_to<'a>(stages: &[Met<'a>], last: usize) -> Vec<Step<'a>> {
    let steps = std::iter::successors(Some(stages[last]), |met| Some(stages[met.1?.0 as usize]));
    let mut path: Vec<Step> = steps.filter_map(|(stage, by)| Some((by?.1, stage))).collect();
    path.reverse();
    path
}
