//! Turning on all the gates of a [`Circuit`] that follow from some moment.

use std::ops::Range;

use moonring_level::model::{Model, ModelState, Need, feature};

use super::{Circuit, Gain, Gate, PaidDoor};

/// More inputs than any gate has.
const BARRED: i32 = i32::MAX;

/// A state of a walk, in the terms of a circuit.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    /// Where walkers are, or can warp to.
    pub(crate) places: Vec<Gate>,
    /// The value of each counter.
    pub(crate) held: Vec<u32>,
    /// For each depot, whether its keys have been taken. Empty if none has.
    pub(crate) emptied: Vec<bool>,
    /// Indices in the circuit's paid doors.
    pub(crate) opened: Vec<usize>,
}

impl Moment {
    /// The start of a walk, before it has picked up what lies there.
    pub(crate) fn start(circuit: &Circuit, level: &Model) -> Self {
        let mut held = vec![0; circuit.counters()];
        for (number, flag) in level.flag_numbers().zip(&level.logic.flags) {
            held[number as usize] = flag.is_on_at_first.into();
        }
        let places = level.starts.iter().map(|&start| circuit.gate_of[start as usize]).collect();
        let mut moment = Self { places, held, emptied: Vec::new(), opened: Vec::new() };
        moment.note_absences(circuit, level);
        moment
    }

    pub(crate) fn of(circuit: &Circuit, level: &Model, state: &ModelState) -> Self {
        let mut held = vec![0; circuit.counters()];
        held[..state.stock.len()].copy_from_slice(&state.stock);
        state.flags.iter().for_each(|flag| held[flag as usize] = 1);
        let mut emptied = vec![false; circuit.depots.len()];
        for key in state.taken.iter().map(|&key| level.keys[key as usize]) {
            emptied[circuit.gate_of[key.spot as usize] as usize] = true;
            if let Some(first) = circuit.first_found {
                held[(first + key.kind) as usize] += 1;
            }
        }
        let warps = level.starts.iter().filter(|_| level.has_warp());
        let places = state.walkers.iter().chain(warps).map(|&at| circuit.gate_of[at as usize]);
        let is_opened = |&index: &usize| state.opened.contains(&circuit.paid_doors[index].door);
        let opened = (0..circuit.paid_doors.len()).filter(is_opened).collect();
        let mut moment = Self { places: places.collect(), held, emptied, opened };
        moment.note_absences(circuit, level);
        moment
    }

    /// Takes what lies at a gate, if that is a depot that has not been emptied.
    pub(crate) fn take(&mut self, circuit: &Circuit, depot: usize, pickups: Pickups) {
        if self.emptied.get_mut(depot).is_some_and(|emptied| !std::mem::replace(emptied, true)) {
            pickups.at(circuit, depot).for_each(|it| self.held[it.counter as usize] += it.amount);
        }
    }

    /// Lets each `not` pass that holds now, or that spending keys could make hold.
    pub(crate) fn note_absences(&mut self, circuit: &Circuit, level: &Model) {
        for &(Need { kind, count }, counter) in &circuit.absences {
            let can_fall = level
                .kinds
                .get(kind as usize)
                .is_some_and(|kind| kind.spent || level.mechanics.uses(feature::TOLL));
            self.held[counter as usize] = (can_fall || self.held[kind as usize] < count).into();
        }
    }
}

/// What a flood finds at the depots.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pickups<'a> {
    /// The item at each location, as an index in `gains`. Empty if there is none anywhere.
    pub(crate) placement: &'a [u32],
    pub(crate) gains: &'a [Vec<Gain>],
    /// As in a [`Moment`].
    pub(crate) emptied: &'a [bool],
    /// A depot is not entered if that would take a counter past its cap. Empty if none has one.
    pub(crate) caps: &'a [u32],
}

impl<'a> Pickups<'a> {
    /// What entering a depot gives.
    #[inline]
    pub(crate) fn at(
        self,
        circuit: &'a Circuit,
        depot: usize,
    ) -> impl Iterator<Item = Gain> + Clone {
        let things = &circuit.depots[depot];
        let item = self.placement.get(depot).map_or(&[][..], |&it| &self.gains[it as usize]);
        let has_keys = self.emptied.get(depot) != Some(&true);
        let keys = things.keys.iter().chain(item).filter(move |_| has_keys).copied();
        keys.chain(things.switched.iter().map(|&counter| Gain { counter, amount: 1 }))
    }
}

/// The keys that opening a door uses up.
pub(crate) fn prices(level: &Model, door: &PaidDoor) -> impl Iterator<Item = Gain> {
    let spent = level.needs(door.door).iter().filter(|&&need| level.is_spent(need));
    spent.map(|need| Gain { counter: need.kind, amount: need.count })
}

#[derive(Clone, Debug)]
pub(crate) struct Flood<'a> {
    circuit: &'a Circuit,
    /// How many more inputs each gate needs. It is on from 0 down.
    missing: Vec<i32>,
    pub(crate) held: Vec<u32>,
    /// The gates in the order that they turned on, with room for all and one more.
    queue: Vec<Gate>,
    /// The part of it whose gates have not told their outputs.
    pending: Range<usize>,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(circuit: &'a Circuit) -> Self {
        let missing = circuit.thresholds.clone();
        let queue = vec![0; missing.len() + 1];
        Self { circuit, missing, held: vec![0; circuit.counters()], queue, pending: 0..0 }
    }

    /// Forgets all that it knew. Nothing follows from the moment until it [spreads](Self::spread).
    pub(crate) fn restart(&mut self, from: &Moment) {
        let circuit = self.circuit;
        self.missing.copy_from_slice(&circuit.thresholds);
        self.held.fill(0);
        self.pending = 0..0;
        self.signal(circuit.always);
        from.places.iter().for_each(|&place| self.signal(place));
        from.opened.iter().for_each(|&door| self.signal(circuit.paid_doors[door].is_open));
        self.add_all(&from.held);
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.missing.copy_from_slice(&other.missing);
        self.held.copy_from_slice(&other.held);
        self.pending = other.pending.clone();
        self.queue[other.pending.clone()].copy_from_slice(&other.queue[other.pending.clone()]);
    }

    #[inline]
    pub(crate) fn is_on(&self, gate: Gate) -> bool {
        self.missing[gate as usize] <= 0
    }

    pub(crate) fn has_goal(&self) -> bool {
        self.is_on(self.circuit.goal)
    }

    /// Whether it has got to the location with this index.
    #[inline]
    pub(crate) fn has(&self, location: usize) -> bool {
        self.is_on(location as Gate)
    }

    /// Turns on one input of a gate.
    #[inline]
    pub(crate) fn signal(&mut self, gate: Gate) {
        let missing = &mut self.missing[gate as usize];
        *missing -= 1;
        // Whether a gate turns on is hard to predict, so there is no branch on it.
        self.queue[self.pending.end] = gate;
        self.pending.end += usize::from(*missing == 0);
    }

    /// Keeps off a gate that is not on yet.
    pub(crate) fn bar(&mut self, gate: Gate) {
        self.missing[gate as usize] = BARRED;
    }

    #[inline]
    pub(crate) fn add(&mut self, gain: Gain) {
        let before = self.held[gain.counter as usize];
        let after = before.saturating_add(gain.amount);
        self.held[gain.counter as usize] = after;
        let tests = &self.circuit.tests[gain.counter as usize];
        let tried = if before == 0 { 0 } else { tests.partition_point(|test| test.0 <= before) };
        let passed = tests[tried..].iter().take_while(|test| test.0 <= after);
        passed.for_each(|test| self.signal(test.1));
    }

    /// Adds an amount to each counter.
    pub(crate) fn add_all(&mut self, amounts: &[u32]) {
        for (counter, &amount) in (0..).zip(amounts).filter(|gain| *gain.1 > 0) {
            self.add(Gain { counter, amount });
        }
    }

    /// Whether it has got to a door, and has the keys for it.
    pub(crate) fn can_open(&self, door: &PaidDoor, level: &Model) -> bool {
        let mut needs = level.needs(door.door).iter();
        self.is_on(door.is_near) && needs.all(|need| self.held[need.kind as usize] >= need.count)
    }

    /// Pays for a door that it [can open](Self::can_open). Tests that have passed go on passing.
    pub(crate) fn open(&mut self, door: &PaidDoor, level: &Model) {
        prices(level, door).for_each(|price| self.held[price.counter as usize] -= price.amount);
        self.signal(door.is_open);
    }

    /// Turns on all that follows.
    pub(crate) fn spread(&mut self, pickups: Pickups) {
        self.spread_until(pickups, |_| false);
    }

    /// Turns on what follows, the nearest first, until it `is_enough`.
    #[inline]
    pub(crate) fn spread_until(&mut self, pickups: Pickups, is_enough: impl Fn(&Self) -> bool) {
        let circuit = self.circuit;
        while !is_enough(self)
            && let Some(next) = self.pending.next()
        {
            let gate = self.queue[next];
            if (gate as usize) < circuit.depots.len() && !self.enter(gate as usize, pickups) {
                self.bar(gate);
                continue;
            }
            circuit.outputs(gate).iter().for_each(|&output| self.signal(output));
        }
    }

    /// Takes what is at a depot, unless a cap forbids that.
    fn enter(&mut self, depot: usize, pickups: Pickups) -> bool {
        let gains = || pickups.at(self.circuit, depot);
        let is_too_much = |gain: Gain| {
            let counter = gain.counter as usize;
            self.held[counter].saturating_add(gain.amount) > pickups.caps[counter]
        };
        if !pickups.caps.is_empty() && gains().any(is_too_much) {
            return false;
        }
        gains().for_each(|gain| self.add(gain));
        true
    }
}
