//! A relaxed flood that heeds the `not`s.
//!
//! A plain one lets a `not` pass for ever if it does at first. Here there is a *layer* for each set
//! of risky keys. Within one the walker is everywhere at once and loses nothing. A risky key leads to
//! another layer, with all that has been found so far, but only to the place of that key. No walk gets
//! further, and the floods are as many as the sets, whatever else lies along the one-way passages.

use std::collections::BTreeMap;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::KindSet;

use super::flood::Flood;
use super::scope::Scope;
use super::stages::Stages;
use super::zone_graph::ZonePassage;

/// They are worth their floods once a search has met so many stages.
const STAGES_BEFORE: usize = 128;
const MOST_LAYERS: usize = 256;

/// The ways into a layer.
#[derive(Default)]
struct Layer {
    zones: Vec<u32>,
    /// The zones whose keys may have been picked up by then.
    emptied: KindSet,
}

/// What some layer has.
pub(crate) struct Layers {
    /// The numbers of the passages that a walk might take.
    pub(crate) passages: KindSet,
    pub(crate) might_win: bool,
}

impl Layers {
    /// Whether a search has come to where they should be made.
    pub(crate) fn are_due(stages: &Stages, scope: Scope) -> bool {
        stages.len() >= STAGES_BEFORE || scope.graph.has_no_thresholds
    }

    /// For the walks from a row. `None` if they are too many, and unless one walker only gathers.
    pub(crate) fn new(
        scope: Scope,
        row: &[u64],
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        let Scope { graph, inventory, .. } = scope;
        let is_kept = |kind| (kind as usize) < graph.level.key_kinds;
        let only_gathers = graph.level.walkers() == 1
            && inventory.spent().is_empty()
            && graph.risky.iter().all(is_kept);
        if !only_gathers || graph.risky.is_empty() {
            return Ok(None);
        }
        let meter = &mut budget.meter();
        let mut flood = Flood::new(graph, meter)?;
        let collect = |items: &mut [u64], zone| inventory.obtain(items, &graph.zone(zone).things);
        let is_open = |items: &[u64], way: &ZonePassage| scope.might_take(items, items, way);
        let risky = inventory.facts_about(&graph.risky);
        // The name of the layer that a zone leads to. Those with fewer keys come first.
        let layer_at = |items: &[u64], zone: u32| {
            let mut facts = items.to_vec();
            collect(&mut facts, zone);
            let facts: Vec<_> =
                facts.iter().zip(&risky).map(|(word, risky)| word & risky).collect();
            (facts.iter().map(|word| word.count_ones()).sum::<u32>(), facts)
        };
        let mut all = Self { passages: KindSet::default(), might_win: false };
        let first = Layer { zones: vec![row[0] as u32], emptied: KindSet::default() };
        let mut pending = BTreeMap::from([(layer_at(&row[1..], row[0] as u32), first)]);
        for _ in 0..MOST_LAYERS {
            let Some((name, Layer { zones, mut emptied })) = pending.pop_first() else {
                return Ok(Some(all));
            };
            let mut items = row[1..].to_vec();
            emptied.iter().for_each(|zone| _ = collect(&mut items, zone));
            flood.restart(zones);
            flood.gather(&mut items, meter, collect, |items, way| {
                is_open(items, way)
                    && (!graph.zone(way.to).is_risky || layer_at(items, way.to) == name)
            })?;
            let zones = flood.zones().iter().copied();
            emptied.extend(zones.clone().filter(|&zone| !graph.zone(zone).things.is_empty()));
            all.might_win |= inventory.meets_goal(&items, flood.has_exit());
            for number in zones.flat_map(|zone| graph.leaving(zone)) {
                let way = graph.passage(number);
                let leaves = !flood.has(way.to);
                if (leaves || !all.passages.contains(number)) && is_open(&items, way) {
                    all.passages.insert(number);
                    if leaves {
                        let next = pending.entry(layer_at(&items, way.to)).or_default();
                        next.zones.push(way.to);
                        next.emptied.extend(emptied.iter().chain([way.to]));
                    }
                }
            }
        }
        Ok(None)
    }
}
