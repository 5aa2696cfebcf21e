//! A lower bound on the cost of covering some detectors, as a price for each.
//!
//! If no error costs less than the prices of the detectors that it covers, then no set of errors
//! that covers them all costs less than the sum of the prices. The best prices are a linear
//! programme, with a constraint for each group of detectors that some error covers. Even shares
//! come close, and steps of the simplex method go the rest of the way. Every step keeps all the
//! constraints, so the sum is a bound wherever they stop.

use moonring_core::random::Random;

/// Costs that differ by less than this count as equal.
pub(super) const TOLERANCE: f64 = 1e-9;
/// The simplex method keeps a square of this side.
const MOST_FOR_SIMPLEX: usize = 256;
/// The group of no detectors.
const EMPTY: u32 = 0;

/// The detectors are numbered from 0 here, in the order of the caller's list.
#[derive(Default)]
pub(super) struct Prices {
    values: Vec<f64>,
    groups: Vec<Group>,
    members: Vec<u32>,
    /// Open addressing, from a key to its group.
    table: Vec<u32>,
    /// Scratch, with a value for each detector.
    steps: Vec<f64>,
    /// For each constraint of the basis, how the prices move as it alone is loosened.
    directions: Vec<f64>,
    /// Whether that constraint is a real one, or only holds a price where it began.
    is_real: Vec<bool>,
    rates: Vec<f64>,
    /// What the caller has not yet counted.
    pub(super) work: usize,
}

#[derive(Clone, Copy)]
struct Group {
    key: u64,
    start: u32,
    end: u32,
    /// That of its cheapest error.
    cost: f64,
    /// The sum of its detectors' prices.
    price: f64,
}

impl Group {
    #[inline]
    fn members(self, all: &[u32]) -> &[u32] {
        &all[self.start as usize..self.end as usize]
    }
}

/// A group's key is the XOR of these. Among the first 64 detectors, no two groups share one.
#[inline]
pub(super) fn key_of(detector: usize) -> u64 {
    if detector < 64 { 1 << detector } else { Random::new(detector as u64).word() }
}

impl Prices {
    /// Starts anew, for so many detectors and at most so many errors.
    pub(super) fn begin(&mut self, detectors: usize, errors: usize) {
        self.values.clear();
        self.values.resize(detectors, 0.0);
        self.groups.clear();
        self.groups.push(Group { key: 0, start: 0, end: 0, cost: 0.0, price: 0.0 });
        self.members.clear();
        self.table.clear();
        self.table.resize((errors + errors / 4 + 2).next_power_of_two(), EMPTY);
    }

    /// Records an error that covers `members`, whose keys make `key`, and gives their group.
    #[inline]
    pub(super) fn add(
        &mut self,
        key: u64,
        members: impl Iterator<Item = u32> + Clone,
        cost: f64,
    ) -> u32 {
        let is_key_enough = self.values.len() <= 64;
        if key == 0 && (is_key_enough || members.clone().next().is_none()) {
            return EMPTY;
        }
        let mask = self.table.len() - 1;
        let mut slot =
            ((key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & mask;
        while self.table[slot] != EMPTY {
            let group = &mut self.groups[self.table[slot] as usize];
            if group.key == key
                && (is_key_enough
                    || members.clone().eq(group.members(&self.members).iter().copied()))
            {
                group.cost = group.cost.min(cost);
                return self.table[slot];
            }
            slot = (slot + 1) & mask;
        }
        let start = self.members.len() as u32;
        if is_key_enough {
            self.members.extend(moonring_core::bits::members(key).map(|at| at as u32));
        } else {
            self.members.extend(members);
        }
        self.table[slot] = self.groups.len() as u32;
        self.groups.push(Group { key, start, end: self.members.len() as u32, cost, price: 0.0 });
        self.table[slot]
    }

    #[inline]
    pub(super) fn of_group(&self, group: u32) -> f64 {
        self.groups[group as usize].price
    }

    #[inline]
    pub(super) fn members(&self, group: u32) -> &[u32] {
        self.groups[group as usize].members(&self.members)
    }

    /// Sets the prices, and gives their sum. It may stop once that is `enough`.
    pub(super) fn settle(&mut self, enough: f64) -> f64 {
        let sum = self.share_evenly();
        if sum < enough && self.values.len() <= MOST_FOR_SIMPLEX {
            return self.climb(sum, enough);
        }
        sum
    }

    /// Each group shares its cost evenly, and each detector takes the least of its shares.
    fn share_evenly(&mut self) -> f64 {
        self.values.fill(f64::INFINITY);
        for group in &self.groups[1..] {
            let members = group.members(&self.members);
            let share = group.cost / members.len() as f64;
            for &at in members {
                self.values[at as usize] = self.values[at as usize].min(share);
            }
        }
        for group in &mut self.groups[1..] {
            group.price =
                group.members(&self.members).iter().map(|&at| self.values[at as usize]).sum();
        }
        self.work += 4 * self.members.len();
        self.values.iter().sum()
    }

    /// The simplex method, from the present prices. Those that gain nothing by moving stay even.
    fn climb(&mut self, mut sum: f64, enough: f64) -> f64 {
        let side = self.values.len();
        self.directions.clear();
        self.directions.resize(side * side, 0.0);
        self.directions.iter_mut().step_by(side + 1).for_each(|entry| *entry = 1.0);
        self.is_real.clear();
        self.is_real.resize(side, false);
        self.rates.resize(self.groups.len(), 0.0);
        for _ in 0..4 * side {
            let Some((leaving, slope)) = self.steepest() else { break };
            self.steps.clear();
            let direction = &self.directions[leaving * side..][..side];
            self.steps.extend(direction.iter().map(|entry| entry * slope.signum()));
            let Some((length, entering)) = self.first_obstacle() else { break };
            sum += length * slope.abs();
            if sum >= enough {
                break;
            }
            self.values
                .iter_mut()
                .zip(&self.steps)
                .for_each(|(price, step)| *price += length * step);
            self.groups
                .iter_mut()
                .zip(&self.rates)
                .for_each(|(group, rate)| group.price += length * rate);
            self.exchange(leaving, entering);
            self.work += 2 * self.members.len() + side * side / 2;
        }
        sum
    }

    /// The constraint of the basis that is best left, and the gain along its direction.
    fn steepest(&self) -> Option<(usize, f64)> {
        let slopes =
            self.directions.chunks_exact(self.values.len()).map(|row| row.iter().sum::<f64>());
        let gains =
            |&(at, slope): &(usize, f64)| slope < -1e-6 || (slope > 1e-6 && !self.is_real[at]);
        slopes.enumerate().filter(gains).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
    }

    /// How far the prices can move by `steps`, and what stops them.
    fn first_obstacle(&mut self) -> Option<(f64, Obstacle)> {
        let mut first = None;
        let mut length = f64::INFINITY;
        let mut meet = |room: f64, rate: f64, obstacle| {
            if rate > 1e-9 && room < length * rate {
                length = room.max(0.0) / rate;
                first = Some((length, obstacle));
            }
        };
        for (at, (group, rate)) in self.groups.iter().zip(&mut self.rates).enumerate() {
            *rate = group.members(&self.members).iter().map(|&at| self.steps[at as usize]).sum();
            meet(group.cost - group.price, *rate, Obstacle::Cost(at));
        }
        for (at, (&price, &step)) in self.values.iter().zip(&self.steps).enumerate() {
            meet(price, -step, Obstacle::Zero(at));
        }
        first
    }

    fn exchange(&mut self, leaving: usize, entering: Obstacle) {
        let side = self.values.len();
        let rate = |direction: &[f64]| match entering {
            Obstacle::Cost(group) => self.groups[group]
                .members(&self.members)
                .iter()
                .map(|&at| direction[at as usize])
                .sum(),
            Obstacle::Zero(detector) => -direction[detector],
        };
        let pivot: f64 = rate(&self.steps);
        self.steps.iter_mut().for_each(|step| *step /= pivot);
        for direction in self.directions.chunks_exact_mut(side) {
            let rate = rate(direction);
            if rate != 0.0 {
                direction
                    .iter_mut()
                    .zip(&self.steps)
                    .for_each(|(entry, step)| *entry -= rate * step);
            }
        }
        self.directions[leaving * side..][..side].copy_from_slice(&self.steps);
        self.is_real[leaving] = true;
    }
}

#[derive(Clone, Copy)]
enum Obstacle {
    /// This group's prices reach its cost.
    Cost(usize),
    /// This detector's price falls to 0.
    Zero(usize),
}
