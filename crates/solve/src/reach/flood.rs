//! A set of zones that spreads along links, and goes on from where it stopped when more open.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::terms::Terms;
use super::zone_graph::{Link, ZoneGraph};

#[derive(Debug)]
pub(crate) struct Flood<'a> {
    graph: &'a ZoneGraph<'a>,
    is_wet: Vec<bool>,
    /// In the order that they were reached.
    zones: Vec<u32>,
    /// How many of them have had their links tried.
    tried: usize,
    /// The links out of those that were refused.
    refused: Vec<u32>,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(graph: &'a ZoneGraph<'a>, meter: &mut Meter) -> Result<Self, Exhausted> {
        let is_wet = meter.budget.filled(false, graph.zones.len())?;
        let (mut zones, mut refused) = (Vec::new(), Vec::new());
        meter.budget.reserve(&mut zones, graph.zones.len())?;
        meter.budget.reserve(&mut refused, graph.links.len())?;
        Ok(Self { graph, is_wet, zones, tried: 0, refused })
    }

    /// Makes the set just these zones.
    pub(crate) fn restart(&mut self, zones: impl IntoIterator<Item = u32>) {
        self.zones.drain(..).for_each(|zone| self.is_wet[zone as usize] = false);
        self.refused.clear();
        self.tried = 0;
        zones.into_iter().for_each(|zone| self.add(zone));
    }

    #[inline]
    pub(crate) fn add(&mut self, zone: u32) {
        if !std::mem::replace(&mut self.is_wet[zone as usize], true) {
            self.zones.push(zone);
        }
    }

    #[inline]
    pub(crate) fn has(&self, zone: u32) -> bool {
        self.is_wet[zone as usize]
    }

    pub(crate) fn zones(&self) -> &[u32] {
        &self.zones
    }

    pub(crate) fn has_exit(&self) -> bool {
        self.zones.iter().any(|&zone| self.graph.zone(zone).is_exit)
    }

    /// The links from the set that were not open when they were last tried, but for some needless ones.
    pub(crate) fn refused(&self) -> impl Iterator<Item = &'a Link<'a>> {
        self.refused.iter().map(|&link| self.graph.link(link))
    }

    /// Spreads along every open link from the zones that are new since the last time.
    pub(crate) fn spread(
        &mut self,
        meter: &mut Meter,
        is_open: impl Fn(&Link) -> bool,
    ) -> Result<(), Exhausted> {
        while let Some(&zone) = self.zones.get(self.tried) {
            self.tried += 1;
            let links = self.graph.leaving(zone);
            meter.spend(1 + links.len())?;
            links.for_each(|link| self.try_link(link, &is_open));
        }
        Ok(())
    }

    /// Tries the refused links again, and spreads on.
    pub(crate) fn retry(
        &mut self,
        meter: &mut Meter,
        is_open: impl Fn(&Link) -> bool,
    ) -> Result<(), Exhausted> {
        meter.spend(self.refused.len())?;
        let mut refused = std::mem::take(&mut self.refused);
        refused.retain(|&link| {
            let link = self.graph.link(link);
            !self.is_needless(link) && is_open(link).then(|| self.add(link.to)).is_none()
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
        is_open: impl Fn(&[u64], &Link) -> bool,
    ) -> Result<bool, Exhausted> {
        let (mut searched, mut has_changed) = (self.tried, false);
        self.spread(meter, |link| is_open(items, link))?;
        loop {
            let collect = |changed, &zone| collect(items, zone) | changed;
            if !self.zones[searched..].iter().fold(false, collect) {
                return Ok(has_changed);
            }
            (searched, has_changed) = (self.zones.len(), true);
            self.retry(meter, |link| is_open(items, link))?;
        }
    }

    /// Becomes all that the walks from some zones could reach if they lost nothing, and gives all
    /// the items that they could hope for.
    pub(crate) fn hope(
        &mut self,
        terms: Terms,
        from: (&[u64], &[u64]),
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Exhausted> {
        self.hope_without(terms, from, &|_| false, meter)
    }

    /// [`Self::hope`] for the walks that take no link that `is_shut`.
    pub(crate) fn hope_without(
        &mut self,
        terms: Terms,
        (zones, items): (&[u64], &[u64]),
        is_shut: &dyn Fn(&Link) -> bool,
        meter: &mut Meter,
    ) -> Result<Vec<u64>, Exhausted> {
        let mut hoped = items.to_vec();
        self.restart(zones.iter().map(|&zone| zone as u32));
        let collect = |hoped: &mut [u64], zone| {
            terms.inventory.hope_for(hoped, &terms.graph.zone(zone).things)
        };
        self.gather(&mut hoped, meter, collect, |hoped, link| {
            terms.might_take(items, hoped, link) && !is_shut(link)
        })?;
        Ok(hoped)
    }

    /// Spreads against the direction of the open links.
    pub(crate) fn spread_back(
        &mut self,
        meter: &mut Meter,
        is_open: impl Fn(&Link) -> bool,
    ) -> Result<(), Exhausted> {
        let graph = self.graph;
        while let Some(&zone) = self.zones.get(self.tried) {
            self.tried += 1;
            meter.spend(1 + graph.entering(zone).len())?;
            let links = graph.entering(zone).iter().map(|&link| graph.link(link));
            links.filter(|link| is_open(link)).for_each(|link| self.add(link.from));
        }
        Ok(())
    }

    #[inline]
    fn try_link(&mut self, index: u32, is_open: &impl Fn(&Link) -> bool) {
        let link = self.graph.link(index);
        if self.is_needless(link) {
            return;
        }
        if is_open(link) {
            self.add(link.to);
        } else {
            self.refused.push(index);
        }
    }

    /// Whether a link can neither add a zone, nor take keys, nor press the switch that it leaves.
    #[inline]
    fn is_needless(&self, link: &Link) -> bool {
        self.has(link.to) && link.guard.doors.is_empty() && link.from != link.to
    }
}
