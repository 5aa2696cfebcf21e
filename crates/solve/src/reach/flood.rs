//! A set of zones that spreads along passages, and goes on from where it stopped when more open.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::scope::Scope;
use super::zone_graph::{ZoneGraph, ZonePassage};

#[derive(Debug)]
pub(crate) struct Flood<'a> {
    graph: &'a ZoneGraph<'a>,
    is_reached: Vec<bool>,
    /// In the order that they were reached.
    zones: Vec<u32>,
    /// How many of them have had their passages tried.
    tried: usize,
    /// The passages out of those that were refused.
    refused: Vec<u32>,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(graph: &'a ZoneGraph<'a>, meter: &mut Meter) -> Result<Self, Exhausted> {
        let is_reached = meter.budget.filled(false, graph.zones.len())?;
        let mut zones = Vec::new();
        let mut refused = Vec::new();
        meter.budget.reserve(&mut zones, graph.zones.len())?;
        meter.budget.reserve(&mut refused, graph.passages.len())?;
        Ok(Self { graph, is_reached, zones, tried: 0, refused })
    }

    /// Makes the set just these zones.
    pub(crate) fn restart(&mut self, zones: impl IntoIterator<Item = u32>) {
        self.zones.drain(..).for_each(|zone| self.is_reached[zone as usize] = false);
        self.refused.clear();
        self.tried = 0;
        zones.into_iter().for_each(|zone| self.add(zone));
    }

    #[inline]
    pub(crate) fn add(&mut self, zone: u32) {
        if !std::mem::replace(&mut self.is_reached[zone as usize], true) {
            self.zones.push(zone);
        }
    }

    #[inline]
    pub(crate) fn has(&self, zone: u32) -> bool {
        self.is_reached[zone as usize]
    }

    pub(crate) fn zones(&self) -> &[u32] {
        &self.zones
    }

    pub(crate) fn has_exit(&self) -> bool {
        self.zones.iter().any(|&zone| self.graph.zone(zone).is_exit)
    }

    /// The passages from the set that were not open when they were last tried, but for some needless ones.
    pub(crate) fn refused(&self) -> impl Iterator<Item = &'a ZonePassage<'a>> {
        self.refused.iter().map(|&passage| self.graph.passage(passage))
    }

    /// Spreads along every open passage from the zones that are new since the last time.
    pub(crate) fn spread(
        &mut self,
        meter: &mut Meter,
        is_open: impl Fn(&ZonePassage) -> bool,
    ) -> Result<(), Exhausted> {
        while let Some(&zone) = self.zones.get(self.tried) {
            self.tried += 1;
            let passages = self.graph.leaving(zone);
            meter.spend(1 + passages.len())?;
            passages.for_each(|passage| self.try_passage(passage, &is_open));
        }
        Ok(())
    }

    /// Tries the refused passages again, and spreads on.
    pub(crate) fn retry(
        &mut self,
        meter: &mut Meter,
        is_open: impl Fn(&ZonePassage) -> bool,
    ) -> Result<(), Exhausted> {
        meter.spend(self.refused.len())?;
        let mut refused = std::mem::take(&mut self.refused);
        refused.retain(|&passage| {
            let passage = self.graph.passage(passage);
            !self.is_needless(passage) && is_open(passage).then(|| self.add(passage.to)).is_none()
        });
        self.refused = refused;
        self.spread(meter, is_open)
    }

    /// Spreads and collects, by turns, until neither adds anything. Says whether the items have
    /// changed.
    pub(crate) fn gather(
        &mut self,
        items: &mut [u64],
        meter: &mut Meter,
        collect: impl Fn(&mut [u64], u32) -> bool,
        is_open: impl Fn(&[u64], &ZonePassage) -> bool,
    ) -> Result<bool, Exhausted> {
        let mut searched = self.tried;
        let mut has_changed = false;
        self.spread(meter, |passage| is_open(items, passage))?;
        loop {
            let collect = |changed, &zone| collect(items, zone) | changed;
            if !self.zones[searched..].iter().fold(false, collect) {
                return Ok(has_changed);
            }
            searched = self.zones.len();
            has_changed = true;
            self.retry(meter, |passage| is_open(items, passage))?;
        }
    }

    /// Becomes all that the walks from a row could reach if they lost nothing, and gives all the
    /// items that they could obtain.
    pub(crate) fn reach_relaxed(
        &mut self,
        scope: Scope,
        row: &[u64],
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Exhausted> {
        self.reach_relaxed_without(scope, row, &|_| false, meter)
    }

    /// [`Self::reach_relaxed`] for the walks that take no passage that `is_shut`.
    pub(crate) fn reach_relaxed_without(
        &mut self,
        scope: Scope,
        row: &[u64],
        is_shut: &dyn Fn(&ZonePassage) -> bool,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Exhausted> {
        let (zones, items) = row.split_at(scope.graph.level.walkers());
        let mut obtainable = items.to_vec();
        self.restart(zones.iter().map(|&zone| zone as u32));
        let collect = |obtainable: &mut [u64], zone| {
            !scope.ends_at(zone)
                && scope.inventory.obtain(obtainable, &scope.graph.zone(zone).things)
        };
        self.gather(&mut obtainable, meter, collect, |obtainable, passage| {
            scope.might_take(items, obtainable, passage) && !is_shut(passage)
        })?;
        Ok(obtainable)
    }

    /// Spreads against the direction of the open passages.
    pub(crate) fn spread_back(
        &mut self,
        meter: &mut Meter,
        is_open: impl Fn(&ZonePassage) -> bool,
    ) -> Result<(), Exhausted> {
        let graph = self.graph;
        while let Some(&zone) = self.zones.get(self.tried) {
            self.tried += 1;
            meter.spend(1 + graph.entering(zone).len())?;
            let passages = graph.entering(zone).iter().map(|&passage| graph.passage(passage));
            for passage in passages {
                if !self.has(passage.from) && is_open(passage) {
                    self.add(passage.from);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn try_passage(&mut self, index: u32, is_open: &impl Fn(&ZonePassage) -> bool) {
        let passage = self.graph.passage(index);
        if self.is_needless(passage) {
            return;
        }
        if is_open(passage) {
            self.add(passage.to);
        } else {
            self.refused.push(index);
        }
    }

    /// Whether a passage can neither add a zone, nor take keys, nor press the switch that it leaves.
    #[inline]
    fn is_needless(&self, passage: &ZonePassage) -> bool {
        self.has(passage.to) && passage.guard.doors.is_empty() && passage.from != passage.to
    }
}
