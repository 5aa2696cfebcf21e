//! All the states of a small level, by `Level::step` alone.

use std::collections::{BTreeMap, BTreeSet};

use moonring::maze::{Level, Place};

const MOST_STATES: usize = 4000;

pub(super) struct States {
    /// Where a walker stands in some state.
    pub(super) places: BTreeSet<Place>,
    /// The most keys of each kind that are in hand in some state.
    pub(super) most_held: BTreeMap<String, u32>,
    pub(super) can_be_won: bool,
    /// Whether every state leads to the goal.
    pub(super) is_safe: bool,
}

impl States {
    /// `None` if there are too many.
    pub(super) fn of(level: &Level) -> Option<Self> {
        let mut states = vec![level.start()];
        let mut numbers = BTreeMap::from([(level.start(), 0)]);
        let mut sources = vec![Vec::new()];
        let mut next = 0;
        while let Some(state) = states.get(next).cloned() {
            for step in level.moves(&state) {
                let mut after = state.clone();
                level.step(&mut after, step).unwrap();
                let number = *numbers.entry(after.clone()).or_insert(states.len());
                if number == states.len() {
                    states.push(after);
                    sources.push(Vec::new());
                }
                sources[number].push(next);
            }
            next += 1;
            if states.len() > MOST_STATES {
                return None;
            }
        }
        let mut pending: Vec<usize> =
            (0..states.len()).filter(|&number| level.is_finished(&states[number])).collect();
        let mut live = BTreeSet::new();
        while let Some(number) = pending.pop() {
            if live.insert(number) {
                pending.extend(&sources[number]);
            }
        }
        let mut most_held = BTreeMap::new();
        for (kind, count) in states.iter().flat_map(|state| level.held(state)) {
            let most = most_held.entry(kind.to_owned()).or_insert(0);
            *most = count.max(*most);
        }
        Some(Self {
            places: states.iter().flat_map(|state| level.places(state)).collect(),
            most_held,
            can_be_won: live.contains(&0),
            is_safe: live.len() == states.len(),
        })
    }
}
