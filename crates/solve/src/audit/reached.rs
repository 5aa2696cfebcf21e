//! What some legal walk reaches.
//!
//! A walk ends at the goal, so here [stages](crate::reach::stages) must not run into it while they settle.
//! Under the goal `exit` that makes entering an exit a choice. Where the goal asks for keys, each
//! walk finds some kind last, or never. So there is one search for each kind, in which the first
//! key of that kind is a choice, and all other keys can be picked up with no fear of ending the walk.
//!
//! A stage is followed only if it could reach something new by losing nothing.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Goal, KindSet};

use super::options::Options;
use crate::reach::opening::Opening;
use crate::reach::stages::{Choices, ENDED, Stages};
use crate::reach::terms::{Ending, Terms};
use crate::reach::zone_graph::{Link, ZoneGraph};

/// For each zone whether a walk enters it, and for each door whether a walk passes it.
#[derive(Debug)]
pub(super) struct Reached {
    pub(super) zones: Vec<bool>,
    pub(super) doors: Vec<bool>,
}

/// The indices of the keys that no legal walk picks up.
pub(super) fn unreachable_keys(
    graph: &ZoneGraph,
    opening: &Opening,
    is_solvable: bool,
    options: &Options,
    budget: &Budget,
) -> Result<Vec<u32>, Exhausted> {
    let level = graph.level;
    if is_solvable && level.goal.needs_every_key() {
        return Ok(Vec::new());
    }
    let is_missing =
        |&kind: &u32| !graph.inventory.has_found(&graph.start[level.walkers()..], kind);
    let missing: Vec<_> = (0..level.key_kinds as u32).filter(is_missing).collect();
    let in_win = level.logic.conditions().kinds(level.win());
    let endings = match level.goal {
        _ if !is_solvable => vec![Ending::Eager],
        Goal::Win => vec![Ending::AtWin(&in_win)],
        Goal::Keys | Goal::KeysThenExit if !missing.is_empty() => {
            missing.into_iter().map(Ending::LastKind).collect()
        }
        _ => vec![Ending::AtExit],
    };
    let mut reach = Reached::at(graph, &graph.start, budget)?;
    opening.reached.iter().for_each(|zone| reach.zones[zone as usize] = true);
    // What an opening picks up may bring other goals nearer, and so hide what lies beyond them.
    let first = if level.goal == Goal::Exit { &opening.row } else { &graph.start };
    let must_reach = |key: u32| options.must_reach(level.keys[key as usize].spot);
    let is_new = |reach: &Reached, zone: u32| {
        !reach.zones[zone as usize] && graph.zone(zone).things.keys.clone().any(must_reach)
    };
    for ending in endings {
        if !(0..graph.zones.len() as u32).any(|zone| is_new(&reach, zone)) {
            break;
        }
        // An empty dead end can serve a walker that has to keep off the exit.
        let waits = level.goal == Goal::KeysThenExit && level.walkers() > 1;
        let choices = if waits { Choices::All } else { Choices::Useful(&[]) };
        let terms = Terms::new(graph, ending);
        reach.extend(terms, first, choices, budget, &|reach, link| is_new(reach, link.to))?;
    }
    let unreached = graph.zones.iter().zip(&reach.zones).filter(|&(_, &reached)| !reached);
    Ok(unreached
        .flat_map(|(zone, _)| zone.things.keys.clone())
        .filter(|&key| must_reach(key))
        .collect())
}

impl Reached {
    /// The zones with a key or an exit that the walks from a lost row reach, and some of the others.
    pub(super) fn of_lost(
        graph: &ZoneGraph,
        row: &[u64],
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let (mut reach, terms) = (Self::at(graph, row, budget)?, Terms::new(graph, Ending::Eager));
        let is_new = |reach: &Self, link: &Link| {
            let zone = graph.zone(link.to);
            !reach.zones[link.to as usize] && (zone.is_exit || !zone.things.keys.is_empty())
        };
        reach.extend(terms, row, Choices::Useful(&[]), budget, &is_new).map(|()| reach)
    }

    /// All that the walks from a lost row reach.
    pub(super) fn wholly(
        graph: &ZoneGraph,
        row: &[u64],
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut reach = Self::at(graph, row, budget)?;
        reach.extend(
            Terms::new(graph, Ending::Eager),
            row,
            Choices::All,
            budget,
            &|reach, link| {
                let is_new = |&door: &u32| !reach.doors[door as usize];
                !reach.zones[link.to as usize] || link.guard.doors.iter().any(is_new)
            },
        )?;
        Ok(reach)
    }

    fn at(graph: &ZoneGraph, row: &[u64], budget: &Budget) -> Result<Self, Exhausted> {
        let mut zones = budget.filled(false, graph.zones.len())?;
        row[..graph.level.walkers()].iter().for_each(|&zone| zones[zone as usize] = true);
        Ok(Self { zones, doors: budget.filled(false, graph.level.doors.len())? })
    }

    /// Explores until no link that `is_wanted` is left within reach.
    fn extend(
        &mut self,
        terms: Terms,
        row: &[u64],
        choices: Choices,
        budget: &Budget,
        is_wanted: &dyn Fn(&Self, &Link) -> bool,
    ) -> Result<(), Exhausted> {
        let mut stages = Stages::new(terms, budget)?;
        // The stages with choices left, each with how much had been reached when it last had hope.
        let (mut path, mut is_seen, mut progress) = (Vec::new(), KindSet::from_iter([ENDED]), 0);
        let (mut next, mut is_first) = (Some(stages.enter(&mut row.to_vec())?), true);
        // A hopeful flood for each stage pays only once the first line of play has come to its end.
        let (mut wanted, mut has_turned_back): (Vec<&Link>, _) = (Vec::new(), false);
        loop {
            if let Some(stage) = next.filter(|&stage| is_seen.insert(stage)) {
                stages.offer_links(stage, &mut |link, is_open| {
                    let is_new = |&door: &u32| !self.doors[door as usize];
                    let doors = link.guard.doors.iter();
                    if (!self.zones[link.to as usize] || doors.clone().any(is_new)) && is_open() {
                        (self.zones[link.to as usize], progress) = (true, progress + 1);
                        doors.for_each(|&door| self.doors[door as usize] = true);
                    }
                })?;
                let is_fresh = has_turned_back || std::mem::take(&mut is_first);
                wanted.retain(|link| is_wanted(self, link));
                if is_fresh {
                    wanted = self.wanted(terms, &mut stages, stage, is_wanted)?;
                }
                if !wanted.is_empty() {
                    let zones: Vec<u32> = wanted.iter().map(|link| link.to).collect();
                    let choices =
                        if choices == Choices::All { choices } else { Choices::Useful(&zones) };
                    let untried = stages.untried(stage, choices)?;
                    has_turned_back |= untried.is_empty();
                    stages.meter.budget.push(&mut path, (stage, untried, progress))?;
                } else if !has_turned_back {
                    return Ok(());
                }
            }
            let Some((stage, untried, hoped_at)) = path.last_mut() else { return Ok(()) };
            let has_hope = std::mem::replace(hoped_at, progress) == progress
                || !self.wanted(terms, &mut stages, *stage, is_wanted)?.is_empty();
            next = if has_hope { stages.try_next(untried)?.map(|step| step.1) } else { None };
            path.pop_if(|frame| next.is_none() || frame.1.is_empty());
        }
    }

    /// The wanted links that a walk from a stage might take.
    fn wanted<'a>(
        &self,
        terms: Terms<'a>,
        stages: &mut Stages,
        stage: u32,
        is_wanted: &dyn Fn(&Self, &Link) -> bool,
    ) -> Result<Vec<&'a Link<'a>>, Exhausted> {
        let (graph, (zones, items, hoped)) = (terms.graph, stages.hope(stage)?);
        let links =
            zones.zones().iter().flat_map(|&zone| graph.leaving(zone)).map(|link| graph.link(link));
        let wanted =
            links.filter(|link| is_wanted(self, link) && terms.might_take(items, &hoped, link));
        Ok(wanted.collect())
    }
}
