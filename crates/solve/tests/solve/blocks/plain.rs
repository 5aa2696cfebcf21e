//! Every state of a small level, by the plain search over `step`.

use std::collections::BTreeSet;

use moonring_level::model::{Model, ModelState, Move, Spot};
use rustc_hash::FxHashMap;

/// A level with more is passed over.
const MOST_STATES: usize = 6000;

pub(super) struct Step {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) by: Move,
    /// Where a block was, and where it came to rest.
    pub(super) push: Option<[Spot; 2]>,
    pub(super) doors: Vec<u32>,
    /// The places that it enters, and the landings that it comes to.
    pub(super) places: Vec<Spot>,
}

pub(super) struct States<'a> {
    level: &'a Model,
    /// The nearest first.
    pub(super) all: Vec<ModelState>,
    pub(super) distances: Vec<usize>,
    pub(super) steps: Vec<Step>,
}

impl<'a> States<'a> {
    pub(super) fn from(level: &'a Model, first: ModelState) -> Option<Self> {
        let mut numbers = FxHashMap::from_iter([(first.clone(), 0)]);
        let mut states = Self { level, all: vec![first], distances: vec![0], steps: Vec::new() };
        for from in 0..MOST_STATES {
            let Some(state) = states.all.get(from).cloned() else { return Some(states) };
            for by in level.moves(&state) {
                let mut after = state.clone();
                let mut step =
                    Step { from, to: 0, by, push: None, doors: Vec::new(), places: Vec::new() };
                let made = level.advance_watched(&mut after, by, |entry, now| {
                    step.push = step.push.or(entry.push.map(|push| [push.from, push.to]));
                    step.doors.extend(entry.passage.doors);
                    step.places.extend([entry.passage.to, now.walkers[by.walker()]]);
                });
                made.unwrap();
                step.to = *numbers.entry(after).or_insert_with_key(|after| {
                    states.all.push(after.clone());
                    states.distances.push(states.distances[from] + 1);
                    states.all.len() - 1
                });
                states.steps.push(step);
            }
        }
        None
    }

    /// For each state, the fewest steps to the goal that do not pass a door.
    pub(super) fn steps_left(&self, avoided: Option<u32>) -> Vec<Option<usize>> {
        let mut before = vec![Vec::new(); self.all.len()];
        for step in &self.steps {
            if avoided.is_none_or(|door| !step.doors.contains(&door)) {
                before[step.to].push(step.from);
            }
        }
        let mut left: Vec<_> =
            self.all.iter().map(|state| self.level.is_finished(state).then_some(0)).collect();
        let mut queue: Vec<usize> = (0..left.len()).filter(|&it| left[it].is_some()).collect();
        let mut next = 0;
        while let Some(&state) = queue.get(next) {
            for &earlier in &before[state] {
                if left[earlier].is_none() {
                    left[earlier] = left[state].map(|steps| steps + 1);
                    queue.push(earlier);
                }
            }
            next += 1;
        }
        left
    }

    /// The keys that no state has taken.
    pub(super) fn keys_left(&self) -> Vec<u32> {
        let is_left = |key: &u32| self.all.iter().all(|state| !state.taken.contains(key));
        (0..self.level.keys.len() as u32).filter(is_left).collect()
    }

    pub(super) fn places(&self) -> BTreeSet<Spot> {
        let later = self.steps.iter().flat_map(|step| &step.places);
        self.all[0].walkers.iter().chain(later).copied().collect()
    }
}
