//! What the walkers can do at no cost and no risk.
//!
//! A walker's *home* is the set of zones that it can go to and come back from at no cost. Picking
//! up the keys there never hurts, unless a `not` mentions them: whatever could be done before can
//! still be done. A row is *saturated* once that has been done, with each walker known by the first
//! zone of its home.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::flood::Flood;
use super::scope::Scope;
use super::zone_graph::{Turn, ZoneGraph, ZonePassage};
use crate::inventory::Access;

/// A passage that costs keys, or leaves a home.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<'a> {
    pub(crate) turn: Turn<'a>,
    /// False if it leads into an empty dead end, or to where the walker can go anyway.
    pub(super) is_useful: bool,
}

/// Saturates rows, all in the same scope, and tells of the last one.
#[derive(Debug)]
pub(crate) struct Homes<'a> {
    /// Each walker with each zone of its home.
    pub(crate) region: Vec<(usize, u32)>,
    pub(crate) choices: Vec<Choice<'a>>,
    /// Whether a walker can go to an exit at no cost.
    pub(crate) sees_exit: bool,
    /// That row, or nothing.
    saturated: Vec<u64>,
    pub(super) home: Flood<'a>,
    /// This one is free for other uses in between.
    pub(super) ahead: Flood<'a>,
    behind: Flood<'a>,
}

impl<'a> Homes<'a> {
    pub(crate) fn new(graph: &'a ZoneGraph<'a>, meter: &mut Meter) -> Result<Self, Exhausted> {
        let (region, choices, sees_exit, saturated) = Default::default();
        let home = Flood::new(graph, meter)?;
        let ahead = Flood::new(graph, meter)?;
        Ok(Self {
            region,
            choices,
            sees_exit,
            saturated,
            home,
            ahead,
            behind: Flood::new(graph, meter)?,
        })
    }

    /// Picks up the keys of every home.
    pub(crate) fn saturate(
        &mut self,
        scope: Scope,
        row: &mut [u64],
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        meter.spend(8 + row.len())?;
        if self.saturated == row {
            return Ok(());
        }
        self.saturated.clear();
        let (walkers, items) = row.split_at_mut(scope.graph.level.walkers());
        let mut is_stale = true;
        while std::mem::take(&mut is_stale) {
            self.sees_exit = false;
            self.region.clear();
            self.choices.clear();
            for (walker, zone) in walkers.iter_mut().enumerate() {
                // What a later walker finds may widen the homes of those before it.
                is_stale |=
                    self.find_home(scope, walker, *zone as u32, items, meter)? && walker > 0;
                self.sees_exit |= self.home.has_exit() || self.ahead.has_exit();
                *zone = self.home.zones().iter().min().map_or(*zone, |&least| least.into());
                self.note_choices(scope, walker, items, meter)?;
            }
        }
        self.saturated.extend_from_slice(row);
        Ok(())
    }

    /// Fills `home`, and `ahead` with what else can be reached at no cost. Says whether the inventory
    /// has changed.
    fn find_home(
        &mut self,
        scope: Scope,
        walker: usize,
        zone: u32,
        items: &mut [u64],
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        let Self { home, ahead, behind, .. } = self;
        home.restart([zone]);
        if scope.is_halt(items, zone) {
            ahead.restart([]);
            return home.spread(meter, |_| false).map(|()| false);
        }
        let start = scope.graph.zone_of[scope.graph.level.starts[walker] as usize];
        let mut has_changed = false;
        ahead.restart([]);
        loop {
            let can_warp = scope.graph.level.has_warp() && home.has(start);
            let is_two_way = |items: &[u64], passage: &ZonePassage| {
                let is_free = |back| scope.is_free(items, walker, scope.graph.passage(back));
                (can_warp || passage.back.is_some_and(is_free))
                    && scope.is_free(items, walker, passage)
            };
            has_changed |= home.gather(
                items,
                meter,
                |items, zone| scope.graph.collect(items, zone),
                is_two_way,
            )?;
            // Only one-way passages are left, and a round trip may lead through them.
            let leads_away = |passage: &ZonePassage| {
                !home.has(passage.to) && scope.is_free(items, walker, passage)
            };
            let leads_home = |passage: &&ZonePassage| {
                home.has(passage.to) && scope.is_free(items, walker, passage)
            };
            // Nothing that has been picked up shuts a way, so all that was ahead still is.
            for passage in home.refused() {
                if !ahead.has(passage.to) && leads_away(passage) {
                    ahead.add(passage.to);
                }
            }
            ahead.retry(meter, leads_away)?;
            let returning = ahead.zones().iter().filter(|&&zone| !home.has(zone)).copied();
            let leaving =
                |zone| scope.graph.leaving(zone).map(|passage| scope.graph.passage(passage));
            behind.restart(
                returning.filter(|&zone| leaving(zone).any(|passage| leads_home(&passage))),
            );
            behind.spread_back(meter, |passage| {
                ahead.has(passage.from)
                    && !home.has(passage.from)
                    && scope.is_free(items, walker, passage)
            })?;
            if behind.zones().is_empty() {
                return Ok(has_changed);
            }
            behind.zones().iter().for_each(|&zone| home.add(zone));
        }
    }

    fn note_choices(
        &mut self,
        scope: Scope,
        walker: usize,
        items: &[u64],
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        meter.budget.reserve(&mut self.region, self.home.zones().len())?;
        self.region.extend(self.home.zones().iter().map(|&zone| (walker, zone)));
        for passage in self.home.refused() {
            let access = scope.access(items, walker, passage);
            let leaves = !self.home.has(passage.to) || scope.is_halt(items, passage.to);
            if access == Access::Paid || (access == Access::Free && leaves) {
                let graph = scope.graph;
                // The cell of a door is a zone, even where there is nothing new behind it.
                let zone = graph.zone(passage.to);
                let mut beyond = graph.leaving(passage.to).map(|passage| graph.passage(passage));
                let is_loop = zone.things.is_empty()
                    && !zone.is_exit
                    && beyond.all(|next| self.home.has(next.to));
                let is_useful = !graph.is_monotone()
                    || (leaves && !passage.is_idle && !(is_loop && scope.is_reversible));
                let choice = Choice { turn: (walker, passage), is_useful };
                meter.budget.push(&mut self.choices, choice)?;
            }
        }
        Ok(())
    }
}
