//! A number of steps that no walk from a state to the goal can beat.
//!
//! Every solution visits certain [`targets`], some of them in a fixed order. Its steps are either
//! on the key graph's bridges or off them, so a bound on each kind can be added: the [`crossings`] that
//! the order forces on each bridge, and a [`spanning`] tree of the targets over the other edges.
//! Where any so many keys of a kind will do, none is a target, and the [`quota`] bounds the steps.

mod bridges;
mod crossings;
mod distances;
mod lengths;
mod prim;
mod quota;
mod spanning;
mod targets;

use bridges::Bridges;
pub(super) use crossings::{Crossings, Side};
pub(super) use lengths::Lengths;
use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use quota::Quota;
use spanning::Spanning;
use targets::Targets;

use super::forest::Forest;
use super::key_graph::{KeyGraph, Node};
use super::round::Round;

pub(super) struct Bound<'a> {
    round: &'a Round<'a>,
    targets: Targets,
    bridges: Bridges,
    crossings: Crossings,
    spanning: Option<Spanning>,
    quota: Option<Quota>,
}

impl<'a> Bound<'a> {
    /// `None` if the goal cannot be reached.
    pub(super) fn new(
        round: &'a Round<'a>,
        graph: &KeyGraph,
        forest: &Forest,
        budget: &Budget,
    ) -> Result<Option<Self>, Exhausted> {
        budget.ensure_room(80 * graph.spots.len() + 12 * graph.edges.len())?;
        let Some(targets) = Targets::new(round, graph, budget)? else { return Ok(None) };
        let mut lengths: Vec<u32> = graph.edges.iter().map(|edge| edge.steps).collect();
        let total = |lengths: &[u32]| lengths.iter().map(|&steps| u64::from(steps)).sum::<u64>();
        let before = total(&lengths);
        let (bridges, on_bridges) = Bridges::new(graph, forest, &mut lengths);
        let sides = bridges.sides(forest, &targets);
        let crossings = Crossings::new(
            on_bridges,
            targets.all(),
            &targets.earlier,
            &|target| sides[target],
            round.simd,
        );
        // Where nearly all is bridges, the tree costs more time than it saves.
        let spanning = (total(&lengths) * 32 > before)
            .then(|| Spanning::new(round, graph, &targets, &lengths, budget))
            .transpose()?;
        Ok(Some(Self { round, targets, bridges, crossings, spanning, quota: None }))
    }

    /// Adds the bounds that pay only in a long search.
    pub(super) fn add_costly_bounds(
        &mut self,
        graph: &KeyGraph,
        budget: &Budget,
    ) -> Result<(), Exhausted> {
        if self.round.level.walkers() == 1 && !self.round.inventory.is_one_word() {
            self.quota = Quota::new(self.round, graph, budget)?;
        }
        Ok(())
    }

    /// Makes those stronger, for a very long search that has a route of `known` steps. False if none changes.
    pub(super) fn sharpen(
        &mut self,
        start: u64,
        known: u64,
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        let Some(quota) = &mut self.quota else { return Ok(false) };
        quota.sharpen(self.round, start, known, meter).map(|()| true)
    }

    /// The kinds that every route picks up at the one node that has them.
    pub(super) fn sole_kinds(&self, graph: &KeyGraph) -> u64 {
        let (_, twice) = graph
            .gives
            .iter()
            .fold((0, 0), |(once, twice), gives| (once | gives, twice | once & gives));
        self.targets.kinds & !twice
    }

    /// Each of those with which a walk from a state may end, and how many steps that adds to its bound.
    pub(super) fn endings(&mut self, items: &[u64], walkers: &[u64]) -> Vec<(usize, u32)> {
        self.crossings.steps(self.targets.missing(items), self.bridges.behind_walkers(walkers));
        self.crossings.slacks().collect()
    }

    /// Whether it notices that the walkers given to it cannot reach a target.
    pub(super) fn knows_reach(&self) -> bool {
        self.spanning.is_some()
    }

    /// The steps on bridges, and all the steps. `None` if the goal cannot be reached from this state.
    #[inline]
    pub(super) fn steps_left(&mut self, items: &[u64], walkers: &[u64]) -> Option<(u64, u64)> {
        let missing = self.targets.missing(items);
        let elsewhere =
            self.spanning.as_mut().map_or(Some(0), |tree| tree.steps(missing, walkers))?;
        let quota = self
            .quota
            .as_ref()
            .map_or(Some(0), |quota| quota.steps(self.round, items, walkers[0]))?;
        let on_bridges = self.crossings.steps(missing, self.bridges.behind_walkers(walkers));
        Some((on_bridges, quota.max(elsewhere + on_bridges)))
    }

    /// For a state of one word with one walker, and so many steps `on_bridges` left: a quick bound on the steps
    /// left by way of a leg, given where that ends and its steps.
    pub(super) fn steps_via(
        &mut self,
        found: u64,
        walker: Node,
        on_bridges: u64,
    ) -> impl Fn(Node, u32) -> u64 {
        let missing = self.targets.kinds & !found;
        let after = self.spanning.as_mut().map(|tree| tree.steps_after(missing));
        let targets = &self.targets;
        let bridges = &self.bridges;
        let lengths = &self.crossings.lengths;
        move |end, steps| match (&after, targets.at[end as usize] & missing) {
            (Some(after), kinds @ 1..) => {
                let between = bridges.behind[walker as usize] ^ bridges.behind[end as usize];
                let off_bridges = u64::from(steps - lengths.of(between));
                on_bridges + off_bridges + after(kinds.trailing_zeros() as usize)
            }
            _ => 0,
        }
    }
}
