//! The states that one search has found, and the order in which it takes them up.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::Move;
use rustc_hash::FxHashMap;

use super::space::{Arrival, State};

/// How one state leads to the next.
#[derive(Clone, Debug)]
pub(super) enum Leg {
    Step(Move),
    /// A whole visit to a pocket.
    Trip(Rc<Vec<Move>>),
}

impl Leg {
    fn moves(&self) -> &[Move] {
        match self {
            Self::Step(step) => std::slice::from_ref(step),
            Self::Trip(moves) => moves,
        }
    }
}

pub(super) struct Node {
    pub(super) state: State,
    pub(super) is_goal: bool,
    pub(super) is_taken_up: bool,
    /// From the first state.
    pub(super) steps: u32,
    parent: u32,
    leg: Leg,
}

/// The states with the most progress come first, and among those the nearest. With no measure of
/// progress this is Dijkstra's order.
pub(super) struct Frontier {
    pub(super) nodes: Vec<Node>,
    numbers: FxHashMap<State, u32>,
    waiting: BTreeMap<[u32; 2], VecDeque<u32>>,
}

impl Frontier {
    /// Its first node is 0, and must not meet the goal.
    pub(super) fn new(state: State) -> Self {
        let leg = Leg::Step(Move::warp(0));
        let first = Node { state, is_goal: false, is_taken_up: false, steps: 0, parent: 0, leg };
        Self {
            nodes: vec![first],
            numbers: FxHashMap::from_iter([(state, 0)]),
            waiting: BTreeMap::from([([0, 0], VecDeque::from([0]))]),
        }
    }

    /// The next node to take up.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<u32> {
        loop {
            let mut first = self.waiting.first_entry()?;
            let Some(number) = first.get_mut().pop_front() else {
                first.remove();
                continue;
            };
            if !std::mem::replace(&mut self.nodes[number as usize].is_taken_up, true) {
                return Some(number);
            }
        }
    }

    /// Notes a way to a state, and gives the number of its node.
    #[inline]
    pub(super) fn reach(
        &mut self,
        parent: u32,
        leg: Leg,
        arrival: Arrival,
        progress: u32,
        budget: &Budget,
    ) -> Result<u32, Exhausted> {
        let Arrival { state, is_goal } = arrival;
        let steps = self.nodes[parent as usize].steps + leg.moves().len() as u32;
        let node = Node { state, is_goal, is_taken_up: false, steps, parent, leg };
        budget.reserve_entries(&mut self.numbers, 1)?;
        let number = match self.numbers.entry(state) {
            Entry::Occupied(entry) => {
                let known = &mut self.nodes[*entry.get() as usize];
                if known.is_taken_up || known.steps <= steps {
                    return Ok(*entry.get());
                }
                *known = node;
                *entry.get()
            }
            Entry::Vacant(entry) => {
                let number = u32::try_from(self.nodes.len()).map_err(|_| Exhausted::Memory)?;
                budget.push(&mut self.nodes, node)?;
                *entry.insert(number)
            }
        };
        self.waiting.entry([u32::MAX - progress, steps]).or_default().push_back(number);
        Ok(number)
    }

    /// The moves from the first state to that of a node.
    pub(super) fn walk_to(&self, mut number: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while number != 0 {
            let node = &self.nodes[number as usize];
            moves.extend(node.leg.moves().iter().rev());
            number = node.parent;
        }
        moves.reverse();
        moves
    }
}
