//! A level as a circuit of AND and OR gates, which says what might be reached.
//!
//! Places, passages, doors, conditions and the goal are all gates. The inputs are *counters*: one
//! for each kind of key and each flag, one for each test that a `not` makes, and under a goal of
//! keys one for the keys of each kind that were ever found. Nothing takes a counter down, so a gate
//! that is on stays on, and a [flood] costs one look at each wire.
//!
//! The circuit is *optimistic*. It lets a walker be in all the places that it has reached, spends
//! no key, lets a flag be both on and off, and knows of no block and no ice.
//! So no walk gets anywhere that a flood does not.

mod build;
mod flood;
mod safety;
mod tour;
mod work;

use moonring_level::model::Need;

pub(crate) use self::build::only_gathers;
pub(crate) use self::flood::{Flood, Moment, Pickups, prices};
pub(crate) use self::safety::{Safety, safety};
pub(crate) use self::tour::{Caution, tour};
pub(crate) use self::work::Work;

/// The index of a gate. Those of the depots come first.
pub(crate) type Gate = u32;

/// The gate of a wall.
pub(crate) const NO_GATE: Gate = Gate::MAX;

/// So much for one counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gain {
    pub(crate) counter: u32,
    pub(crate) amount: u32,
}

/// A place with something in it. The locations come first, in the order of the pool.
#[derive(Debug)]
pub(crate) struct Depot {
    /// What the keys give that lie there in every seed.
    pub(crate) keys: Vec<Gain>,
    /// The counters that its switches turn on.
    pub(crate) switched: Vec<u32>,
}

/// A door that uses up keys.
#[derive(Debug)]
pub(crate) struct PaidDoor {
    /// Its index in the level.
    pub(crate) door: u32,
    /// On once a walker stands before it.
    pub(crate) is_near: Gate,
    /// On once there are keys enough for it.
    pub(crate) is_affordable: Gate,
    /// On if it is affordable, or has been opened.
    pub(crate) is_open: Gate,
}

/// A passage that a walker may not be able to take back at any later time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Drop {
    pub(crate) from: Gate,
    /// On once it can be taken.
    pub(crate) passage: Gate,
    pub(crate) to: Gate,
}

#[derive(Debug)]
pub(crate) struct Circuit {
    /// How many of its inputs turn each gate on.
    pub(crate) thresholds: Vec<i32>,
    /// Where the outputs of each gate begin in `outputs`, and where those of the last end.
    first_output: Vec<u32>,
    outputs: Vec<Gate>,
    /// For each counter, the gates that turn on at some count, from the lowest count.
    pub(crate) tests: Vec<Vec<(u32, Gate)>>,
    /// Each test that a `not` makes, with the counter that is 1 while it can pass.
    pub(crate) absences: Vec<(Need, u32)>,
    /// The counter of the keys of the first kind that were ever found, under a goal of keys.
    pub(crate) first_found: Option<u32>,
    pub(crate) gate_of: Vec<Gate>,
    pub(crate) depots: Vec<Depot>,
    pub(crate) paid_doors: Vec<PaidDoor>,
    pub(crate) always: Gate,
    pub(crate) goal: Gate,
    /// Whether there is one walker, who only ever gains keys and flags. Then the counters are exact,
    /// and [`tour()`] and [`safety()`] apply.
    pub(crate) only_gathers: bool,
    /// Those of a level that only gathers, and has no warp.
    pub(crate) drops: Vec<Drop>,
}

impl Circuit {
    pub(crate) fn counters(&self) -> usize {
        self.tests.len()
    }

    /// About how many steps a flood takes.
    pub(crate) fn size(&self) -> usize {
        32 + self.thresholds.len() + self.outputs.len()
    }

    #[inline]
    pub(crate) fn outputs(&self, gate: Gate) -> &[Gate] {
        let gate = gate as usize;
        &self.outputs[self.first_output[gate] as usize..self.first_output[gate + 1] as usize]
    }

    /// What finding some keys adds to the counters.
    pub(crate) fn gains(&self, keys: Need) -> impl Iterator<Item = Gain> + use<> {
        let found = self.first_found.map(|first| first + keys.kind);
        std::iter::once(keys.kind)
            .chain(found)
            .map(move |counter| Gain { counter, amount: keys.count })
    }

    /// The count past which a counter turns no more gates on.
    pub(crate) fn ceiling(&self, counter: u32) -> u32 {
        self.tests[counter as usize].last().map_or(0, |test| test.0)
    }
}
