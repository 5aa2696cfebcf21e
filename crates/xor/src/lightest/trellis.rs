//! A dynamic programme along the vectors, in an order that keeps it narrow.
//!
//! A circuit is a set of vectors whose XOR is 0. Every subset that works is one known subset plus
//! some circuits of a basis of them. Walk along the vectors: whether the present one is taken
//! depends only on the circuits that are open here, those with members both behind and ahead. So
//! the state is one bit for each open circuit, and it remembers the fewest vectors taken so far.
//!
//! When a vector closes a circuit, it takes the place in the basis of that circuit's oldest member.
//! Then no two circuits start or end together, and no basis of circuits has fewer open anywhere.
//! Their number is rank(behind) + rank(ahead) - rank(all), which no invertible linear map changes:
//! a band is found however it is disguised, as long as one of the orders tried runs along it.

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::Result;

use super::bounds::{Bounds, Prover};
use super::system::System;
use crate::basis::Basis;
use crate::bits::BitVec;
use crate::words::{bit, highest, ones, trimmed};

/// This much work is not worth trying to avoid by another order.
const LITTLE_WORK: f64 = 4e6;
/// States are costed in runs of this many, between which only a parity changes.
const RUN: usize = 256;
const STATES_PER_CHECK: usize = 1 << 20;

pub(super) struct Trellis<'a> {
    system: &'a System<'a>,
    /// The columns, once an order has been chosen for them.
    vectors: Option<Vec<BitVec>>,
    order: Vec<usize>,
    work: f64,
}

struct Ordered<'a> {
    vectors: &'a [BitVec],
    order: Vec<usize>,
    work: f64,
}

impl<'a> Trellis<'a> {
    pub(super) fn new(system: &'a System<'a>) -> Self {
        let words = system.checks.rows().div_ceil(64);
        let work = system.columns() as f64 * (500 + system.rank * (16 + words)) as f64;
        // Only a tiny rank makes so many vectors narrow, and other methods are better at that.
        let work = if system.columns() > 1 << 16 { f64::INFINITY } else { work };
        Self { system, vectors: None, order: Vec::new(), work }
    }
}

impl Prover for Trellis<'_> {
    fn work(&self, _goal: usize, _bounds: &Bounds) -> f64 {
        self.work
    }

    fn advance(&mut self, bounds: &mut Bounds) -> Result<f64> {
        let work = self.work;
        let budget = bounds.budget;
        if let Some(vectors) = &self.vectors {
            let ordered = Ordered { vectors, order: std::mem::take(&mut self.order), work };
            bounds.settle(ordered.solve(&bounds.best, budget)?);
            return Ok(work);
        }
        let columns = self.system.checks.transpose(budget)?;
        budget.ensure_room(2 * columns.bytes() + columns.rows() * size_of::<BitVec>())?;
        let vectors: Vec<_> = (0..columns.rows()).map(|at| columns.row(at)).collect();
        let narrowest = Ordered::narrowest(&vectors, budget)?;
        self.order = narrowest.order;
        self.work = narrowest.work + work / 3.0;
        self.vectors = Some(vectors);
        Ok(work)
    }
}

/// A step of the programme, to be undone when the best choices are read off.
enum Step {
    Open { circuit: usize, place: usize },
    Close { place: usize, better_with: Vec<u64> },
}

impl<'a> Ordered<'a> {
    /// The best of three orders: by value, by lowest one, and as given.
    fn narrowest(vectors: &'a [BitVec], budget: &Budget) -> Result<Self, Exhausted> {
        budget.ensure_room(vectors.len() * 4 * size_of::<usize>())?;
        let words = |item: usize| trimmed(vectors[item].words());
        let given: Vec<_> = (0..vectors.len()).collect();
        let mut best = Self { vectors, order: given.clone(), work: f64::INFINITY };
        let mut by_value = given.clone();
        let mut by_lowest = given.clone();
        by_value.sort_by_cached_key(|&item| (highest(words(item)), words(item).last()));
        by_lowest.sort_by_cached_key(|&item| (ones(words(item)).next(), highest(words(item))));
        for order in [by_value, by_lowest, given] {
            let mut trellis = Self { vectors, order, work: 0.0 };
            trellis.work = trellis.count_states(budget)?;
            if trellis.work < best.work {
                best = trellis;
            }
            if best.work <= LITTLE_WORK {
                break;
            }
        }
        Ok(best)
    }

    fn count_states(&self, budget: &Budget) -> Result<f64, Exhausted> {
        let mut change = vec![0; self.order.len() + 1];
        self.for_each_circuit(budget, |circuit| {
            change[circuit[0]] += 1;
            change[circuit[circuit.len() - 1] + 1] -= 1;
            Ok(())
        })?;
        let widths = change.iter().scan(0, |open, change| {
            *open += change;
            Some(*open)
        });
        Ok(widths.map(|width| 2_f64.powi(width)).sum())
    }

    /// Visits each circuit as its positions in the order, the least first and the greatest last.
    fn for_each_circuit(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(&[usize]) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        let mut basis = Basis::<BitVec>::new();
        let mut circuit = Vec::new();
        for (position, &item) in self.order.iter().enumerate() {
            if position % 256 == 255 {
                budget.check()?;
            }
            if basis.insert(&self.vectors[item]) {
                continue;
            }
            let recipe = basis.recipe(&self.vectors[item]);
            let oldest = ones(recipe.words()).min_by_key(|&place| basis.input(place));
            let oldest = oldest.expect("no vector is 0");
            circuit.clear();
            circuit.push(basis.input(oldest));
            let others = ones(recipe.words()).filter(|&place| place != oldest);
            circuit.extend(others.map(|place| basis.input(place)).chain([position]));
            visit(&circuit)?;
            basis.exchange(oldest, recipe);
        }
        Ok(())
    }

    /// The smallest subset with the same XOR as `known`.
    fn solve(&self, known: &[usize], budget: &Budget) -> Result<Vec<usize>, Exhausted> {
        let mut circuits = Vec::new();
        self.for_each_circuit(budget, |circuit| {
            budget.ensure_room(size_of_val(circuit))?;
            let mut circuit = circuit.to_vec();
            circuit.sort_unstable();
            budget.push(&mut circuits, circuit)
        })?;
        circuits.sort_unstable_by_key(|circuit| circuit[0]);
        let mut taken = vec![false; self.vectors.len()];
        for &item in known {
            taken[item] = true;
        }

        let mut costs = vec![0_u32];
        let mut open = Vec::new();
        let mut steps = Vec::new();
        let mut waiting = (0..circuits.len()).peekable();
        for (position, &item) in self.order.iter().enumerate() {
            if let Some(circuit) = waiting.next_if(|&next| circuits[next][0] == position) {
                let states = costs.len();
                budget.reserve(&mut costs, states)?;
                costs.extend_from_within(..);
                steps.push(Step::Open { circuit, place: open.len() });
                open.push(&circuits[circuit]);
            }
            let holds = |circuit: &Vec<usize>| circuit.binary_search(&position).is_ok();
            let mask = open.iter().rev().fold(0, |mask, c| mask << 1 | usize::from(holds(c)));
            add_parities(&mut costs, mask, taken[item]);
            if let Some(place) = open.iter().position(|c| c.last() == Some(&position)) {
                let mut better_with = budget.filled(0, costs.len().div_ceil(128))?;
                close(&mut costs, place, &mut better_with, budget)?;
                steps.push(Step::Close { place, better_with });
                open.remove(place);
            }
            if self.work > LITTLE_WORK {
                budget.check()?;
            }
        }
        for circuit in chosen_circuits(&steps) {
            circuits[circuit].iter().for_each(|&position| taken[self.order[position]] ^= true);
        }
        Ok((0..taken.len()).filter(|&item| taken[item]).collect())
    }
}

/// Adds 1 for each state that takes the present vector, which the circuits in `mask` hold.
fn add_parities(costs: &mut [u32], mask: usize, taken: bool) {
    let parity = |state: usize| (state & mask).count_ones() % 2;
    let pattern: Vec<_> = (0..RUN.min(costs.len())).map(parity).collect();
    for (run, costs) in costs.chunks_mut(RUN).enumerate() {
        let flip = parity(run * RUN) ^ u32::from(taken);
        costs.iter_mut().zip(&pattern).for_each(|(cost, parity)| *cost += parity ^ flip);
    }
}

/// Takes the bit at `place` out of the states, keeping the better of each two.
fn close(
    costs: &mut Vec<u32>,
    place: usize,
    better_with: &mut [u64],
    budget: &Budget,
) -> Result<(), Exhausted> {
    let states = costs.len() / 2;
    for (index, choices) in better_with.iter_mut().enumerate() {
        for state in index * 64..states.min(index * 64 + 64) {
            let wider = with_bit(state, place, false);
            let without = costs[wider];
            let with = costs[wider | 1 << place];
            *choices |= u64::from(with < without) << (state % 64);
            costs[state] = with.min(without);
        }
        if (index + 1) % (STATES_PER_CHECK / 64) == 0 {
            budget.check()?;
        }
    }
    costs.truncate(states);
    Ok(())
}

fn with_bit(state: usize, place: usize, one: bool) -> usize {
    (state >> place << 1 | usize::from(one)) << place | state & ((1 << place) - 1)
}

fn chosen_circuits(steps: &[Step]) -> Vec<usize> {
    let mut state = 0;
    let mut chosen = Vec::new();
    for step in steps.iter().rev() {
        match *step {
            Step::Close { place, ref better_with } => {
                state = with_bit(state, place, bit(better_with, state));
            }
            Step::Open { circuit, place } => {
                chosen.extend((state >> place == 1).then_some(circuit));
                state &= !(1 << place);
            }
        }
    }
    chosen
}
