//! What some legal walk reaches.
//!
//! A stage is followed only if it could reach something new by losing nothing.

use std::cell::OnceCell;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::KindSet;

use crate::reach::detours::Detours;
use crate::reach::layers::Layers;
use crate::reach::negations::{Negations, Side};
use crate::reach::scope::{Ending, Scope};
use crate::reach::sets::{Question, Rival};
use crate::reach::stages::{Choices, ENDED, Stages};
use crate::reach::zone_graph::{ZoneGraph, ZonePassage};

/// How many stages are searched with every `not` followed, before most are made loose.
const STAGES_BEFORE_LOOSENING: usize = 400;

/// For each zone whether a walk enters it, and for each door whether a walk passes it.
#[derive(Clone, Debug)]
pub(super) struct Reached {
    pub(super) zones: Vec<bool>,
    pub(super) doors: Vec<bool>,
    /// Whether every walk is known to have been looked at, whatever was wanted.
    pub(super) is_whole: bool,
}

/// Where an exploration starts, and how far it may go.
#[derive(Clone, Copy)]
struct Exploration<'a> {
    scope: Scope<'a>,
    row: &'a [u64],
    choices: Choices<'a>,
    /// In looks at passages.
    most_work: usize,
}

/// Whether taking a passage would add something that is asked for.
pub(super) type Wanted<'a> = &'a dyn Fn(&Reached, &ZonePassage) -> bool;

impl Reached {
    /// The zones with a key or an exit that the walks from a lost row reach, and some of the others.
    pub(super) fn of_lost(
        graph: &ZoneGraph,
        row: &[u64],
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut reach = Self::at(graph, row, budget)?;
        let scope = Scope::new(graph, Ending::Eager);
        let is_new = |reach: &Self, passage: &ZonePassage| {
            let zone = graph.zone(passage.to);
            !reach.zones[passage.to as usize] && (zone.is_exit || !zone.things.keys.is_empty())
        };
        reach.extend(scope, row, Choices::Useful(&[]), budget, &is_new).map(|()| reach)
    }

    /// All that the walks from a lost row reach.
    pub(super) fn wholly(
        graph: &ZoneGraph,
        row: &[u64],
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut reach = Self::at(graph, row, budget)?;
        reach.extend(
            Scope::new(graph, Ending::Eager),
            row,
            Choices::All,
            budget,
            &|reach, passage| {
                let is_new = |&door: &u32| !reach.doors[door as usize];
                !reach.zones[passage.to as usize] || passage.guard.doors.iter().any(is_new)
            },
        )?;
        Ok(reach)
    }

    pub(super) fn at(graph: &ZoneGraph, row: &[u64], budget: &Budget) -> Result<Self, Exhausted> {
        let mut zones = budget.filled(false, graph.zones.len())?;
        row[..graph.level.walkers()].iter().for_each(|&zone| zones[zone as usize] = true);
        Ok(Self { zones, doors: budget.filled(false, graph.level.doors.len())?, is_whole: false })
    }

    /// Explores until no passage that `is_wanted` is left within reach.
    pub(super) fn extend(
        &mut self,
        scope: Scope,
        row: &[u64],
        choices: Choices,
        budget: &Budget,
        is_wanted: Wanted,
    ) -> Result<(), Exhausted> {
        // A loosened graph may have a way to the goal, which must not cut the others short.
        let ending = if scope.ending == Ending::Eager { Ending::Never } else { scope.ending };
        let whole = Exploration { scope, row, choices, most_work: usize::MAX };
        let Some(mut common) = Negations::new(Scope { ending, ..scope }, budget) else {
            return self.explore(whole, budget, is_wanted).map(drop);
        };
        // Mostly one line of play finds all there is, and what it finds by then is real.
        let most_work = STAGES_BEFORE_LOOSENING * scope.graph.passages.len();
        let search = Exploration { most_work, ..whole };
        if !scope.graph.has_no_thresholds && self.explore(search, budget, is_wanted)? {
            return Ok(());
        }
        // All that a walk might reach, as far as is known.
        let mut possible = Self {
            zones: vec![true; self.zones.len()],
            doors: vec![true; self.doors.len()],
            is_whole: false,
        };
        let is_open = |known: &Self, possible: &Self, passage: &ZonePassage| {
            is_wanted(known, passage) && !is_wanted(possible, passage)
        };
        let mut is_first = true;
        for passage in &scope.graph.passages {
            if !is_open(self, &possible, passage) {
                continue;
            }
            // The kinds that matter to the first are mostly those of the main way. Each other has a few of its own.
            let mut own = common.clone();
            let negations = if std::mem::take(&mut is_first) { &mut common } else { &mut own };
            negations.decide(&mut |scope, side, _| {
                let mut found = self.clone();
                found.explore(
                    Exploration { scope, ..whole },
                    budget,
                    &|found, other| match side {
                        Side::Between => other == passage && is_wanted(found, other),
                        _ => is_open(found, &possible, other),
                    },
                )?;
                let is_found = !is_wanted(&found, passage);
                match side {
                    Side::Fewer => *self = Self { is_whole: false, ..found },
                    Side::More => possible.keep(&found),
                    Side::Between => {}
                }
                Ok(is_found.then_some(()))
            })?;
        }
        Ok(())
    }

    /// Takes out all that another lacks.
    fn keep(&mut self, other: &Self) {
        let theirs = other.zones.iter().chain(&other.doors);
        self.zones
            .iter_mut()
            .chain(&mut self.doors)
            .zip(theirs)
            .for_each(|(own, other)| *own &= other);
    }

    /// [`Self::extend`] by a search of stages, which takes turns with the sets. False if its work has run out.
    fn explore(
        &mut self,
        search: Exploration,
        budget: &Budget,
        is_wanted: Wanted,
    ) -> Result<bool, Exhausted> {
        let Exploration { scope, row, choices, most_work } = search;
        let mut stages = Stages::new(scope, budget)?;
        let layers = OnceCell::new();
        let is_wanted: Wanted = &|reached, passage| {
            let has = |layers: &Layers| layers.passages.contains(scope.graph.number_of(passage));
            is_wanted(reached, passage) && layers.get().and_then(Option::as_ref).is_none_or(has)
        };
        // The stages with choices left, each with how much had been reached when a relaxed flood from it last found more.
        let mut path = Vec::new();
        let mut is_seen = KindSet::from_iter([ENDED]);
        let mut progress = 0;
        let mut next = Some(stages.enter(&mut row.to_vec())?);
        let mut is_first = true;
        let mut detours = Detours::default();
        let mut came_by = None;
        // A relaxed flood for each stage pays only once the first line of play has come to its end.
        let mut wanted: Vec<&ZonePassage> = Vec::new();
        let mut has_turned_back = false;
        let mut rival = Rival::new(scope, row, Question::Reached, budget);
        loop {
            if stages.work() > most_work {
                return Ok(false);
            }
            if layers.get().is_none() && Layers::are_due(&stages, scope) {
                _ = layers.set(Layers::new(scope, row, budget)?);
                progress += 1;
            }
            if rival.wins(stages.work())? {
                for (_, passage) in rival.answer().turns_taken() {
                    self.zones[passage.to as usize] = true;
                    passage.guard.doors.iter().for_each(|&door| self.doors[door as usize] = true);
                }
                self.is_whole = true;
                return Ok(true);
            }
            if let Some(stage) = next.filter(|&stage| is_seen.insert(stage)) {
                stages.offer_passages(stage, &mut |passage, is_open| {
                    let is_new = |&door: &u32| !self.doors[door as usize];
                    let doors = passage.guard.doors.iter();
                    if (!self.zones[passage.to as usize] || doors.clone().any(is_new)) && is_open()
                    {
                        self.zones[passage.to as usize] = true;
                        progress += 1;
                        doors.for_each(|&door| self.doors[door as usize] = true);
                    }
                })?;
                let is_fresh = has_turned_back || std::mem::take(&mut is_first);
                wanted.retain(|passage| is_wanted(self, passage));
                if is_fresh {
                    wanted = self.wanted(scope, &mut stages, stage, is_wanted)?;
                }
                if !wanted.is_empty() {
                    let zones: Vec<u32> = wanted.iter().map(|passage| passage.to).collect();
                    let choices =
                        if choices == Choices::All { choices } else { Choices::Useful(&zones) };
                    detours.note(&mut stages, stage, came_by)?;
                    let untried = stages.untried(stage, choices)?;
                    has_turned_back |= untried.is_empty();
                    stages.meter.budget.push(&mut path, (stage, untried, progress))?;
                } else if !has_turned_back {
                    return Ok(true);
                }
            }
            let Some((stage, untried, checked_at)) = path.last_mut() else { return Ok(true) };
            let may_find_more = !detours.is_outdone(*stage)
                && (std::mem::replace(checked_at, progress) == progress
                    || !self.wanted(scope, &mut stages, *stage, is_wanted)?.is_empty());
            let step = if may_find_more { stages.try_next(untried)? } else { None };
            next = step.map(|step| step.1);
            came_by = step.map(|step| (*stage, step.0));
            path.pop_if(|frame| next.is_none() || frame.1.is_empty());
        }
    }

    /// The wanted passages that a walk from a stage might take.
    fn wanted<'a>(
        &self,
        scope: Scope<'a>,
        stages: &mut Stages,
        stage: u32,
        is_wanted: Wanted,
    ) -> Result<Vec<&'a ZonePassage<'a>>, Exhausted> {
        let graph = scope.graph;
        let (zones, items, obtainable) = stages.reach_relaxed(stage)?;
        let passages = zones
            .zones()
            .iter()
            .flat_map(|&zone| graph.leaving(zone))
            .map(|passage| graph.passage(passage));
        let wanted = passages.filter(|passage| {
            is_wanted(self, passage) && scope.might_take(items, &obtainable, passage)
        });
        Ok(wanted.collect())
    }
}
