//! Which moves a search has to try from a state, and the searches for one route.

use std::rc::Rc;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move, Spot, WARP};
use rustc_hash::FxHashMap;

use super::frontier::{Frontier, Leg};
use super::hope::{Aim, AimFloods, Deadlocks, Outlook, Scene};
use super::links::{Cuts, Links};
use super::pockets::{Offer, Pockets};
use super::pushes::Pushes;
use super::space::{Arrival, Space, State};

/// Why a search for a shortest route stopped, and how far it had come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped {
    pub(crate) reason: Exhausted,
    /// No route has fewer steps.
    pub(crate) least: usize,
}

impl From<Exhausted> for Stopped {
    fn from(reason: Exhausted) -> Self {
        Self { reason, least: 1 }
    }
}

/// How one search goes about it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manner {
    /// Whether states with more keys, flags and met demands come before nearer ones.
    pub(super) is_greedy: bool,
    /// False where a walk may have to make things worse, so as to keep from meeting the goal.
    pub(super) uses_pockets: bool,
}

impl Manner {
    pub(super) const GREEDY: Self = Self { is_greedy: true, uses_pockets: true };
    pub(super) const EVERY_STEP: Self = Self { is_greedy: false, uses_pockets: false };
    const NEAREST_FIRST: Self = Self { is_greedy: false, uses_pockets: true };
}

/// All that the searches of one level share. It serves the states that walks from one state lead to.
pub(super) struct Engine<'a> {
    pub(super) space: Space<'a>,
    pub(super) first: State,
    pub(super) links: Links,
    cuts: Cuts,
    pub(super) pushes: Pushes,
    pub(super) deadlocks: Deadlocks,
    pockets: Pockets,
    hope: AimFloods,
    /// The ranks of the places that are the aim, in order.
    wanted_ranks: Vec<u32>,
    trips: FxHashMap<TripName, Option<Rc<Vec<Move>>>>,
    /// The nodes that the last node to be expanded leads to.
    pub(super) successors: Vec<u32>,
}

/// All that a trip depends on.
#[derive(PartialEq, Eq, Hash)]
struct TripName {
    pocket: usize,
    keys: Option<Spot>,
    blocks: Vec<Spot>,
}

impl<'a> Engine<'a> {
    pub(super) fn new(
        level: &'a Model,
        from: &ModelState,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let meter = &mut budget.meter();
        let mut space = Space::new(level);
        let links = Links::new(level, budget)?;
        let cuts = Cuts::new(level, &links, meter)?;
        let pushes = Pushes::new(level, from, &links, &cuts, meter)?;
        let pockets = if from.blocks.is_empty() {
            Pockets::default()
        } else {
            Pockets::new(level, &links, &cuts, &pushes, meter)?
        };
        Ok(Self {
            first: space.pack(from, budget)?,
            space,
            links,
            cuts,
            pushes,
            deadlocks: Deadlocks::new(level),
            pockets,
            hope: AimFloods::new(level, Aim::Goal),
            wanted_ranks: Vec::new(),
            trips: FxHashMap::default(),
            successors: Vec::new(),
        })
    }

    pub(super) fn aim_at(&mut self, aim: Aim) {
        self.wanted_ranks.clear();
        if let Aim::Places(places) = &aim {
            self.wanted_ranks.extend(places.iter().map(|&spot| self.cuts.rank(spot)));
            self.wanted_ranks.sort_unstable();
        }
        self.hope = AimFloods::new(self.space.level, aim);
    }

    #[inline]
    pub(super) fn outlook(&mut self, state: State) -> Outlook {
        self.deadlocks.outlook(&self.space, &self.pushes, state)
    }

    /// A shortest walk to the goal, from a state that does not meet it.
    pub(super) fn shortest(
        &mut self,
        from: State,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Stopped> {
        let mut frontier = Frontier::new(from);
        while let Some(number) = frontier.pop() {
            let node = &frontier.nodes[number as usize];
            if node.is_goal {
                return Ok(Some(frontier.walk_to(number)));
            }
            let least = (node.steps as usize).max(1);
            self.expand(&mut frontier, number, Manner::NEAREST_FIRST, meter)
                .map_err(|reason| Stopped { reason, least })?;
        }
        Ok(None)
    }

    /// Any walk to the goal, from a state that does not meet it.
    pub(super) fn any_route(
        &mut self,
        from: State,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let Some(way_out) = self.leave_pockets(from, meter)? else { return Ok(None) };
        let mut frontier = Frontier::new(self.space.follow(from, &way_out, meter.budget)?);
        while let Some(number) = frontier.pop() {
            self.expand(&mut frontier, number, Manner::GREEDY, meter)?;
            let mut successors = self.successors.iter();
            if let Some(&goal) = successors.find(|&&next| frontier.nodes[next as usize].is_goal) {
                return Ok(Some([way_out, frontier.walk_to(goal)].concat()));
            }
        }
        Ok(None)
    }

    /// Adds the states that a node leads to, as far as they might matter, and lists them.
    pub(super) fn expand(
        &mut self,
        frontier: &mut Frontier,
        number: u32,
        manner: Manner,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        let level = self.space.level;
        let state = frontier.nodes[number as usize].state;
        meter.progress(64 * level.walkers(), "states", frontier.nodes.len())?;
        self.successors.clear();
        let outlook = self.outlook(state);
        let scene = Scene { space: &self.space, links: &self.links, deadlocks: &self.deadlocks };
        let has_hope = self.hope.is_left(&scene, state, outlook, meter)?;
        if !has_hope && !self.hope.warp_resets {
            return Ok(());
        }
        for walker in 0..level.walkers() {
            let spot = self.space.spot(state, walker);
            for passage in level.ways(walker, spot) {
                if !has_hope && passage.way != WARP && spot != level.starts[0] {
                    continue;
                }
                let pocket = (self.pockets.entered(spot, passage.to))
                    .filter(|&pocket| manner.uses_pockets && !self.is_wanted(pocket))
                    .filter(|_| passage.way != WARP);
                let offer = pocket.map_or(Offer::More, |pocket| self.offer(pocket, state));
                let way = match pocket {
                    _ if offer == Offer::Nothing => None,
                    // A search that began in a pocket comes out with the blocks in any layout. A trip
                    // from each of those would repeat the same work.
                    Some(pocket)
                        if offer != Offer::More
                            && !self.holds(pocket, frontier.nodes[0].state.walkers) =>
                    {
                        self.take_trip(pocket, offer, state, meter)?
                    }
                    _ => {
                        let leg = Leg::Step(Move { walker: walker as u32, way: passage.way });
                        self.space.take(state, walker, passage, meter.budget)?.map(|to| (leg, to))
                    }
                };
                if let Some((leg, to)) = way {
                    let progress = if manner.is_greedy { self.progress(to.state) } else { 0 };
                    self.successors.push(frontier.reach(
                        number,
                        leg,
                        to,
                        progress,
                        meter.budget,
                    )?);
                }
            }
        }
        Ok(())
    }

    fn progress(&mut self, state: State) -> u32 {
        let items = self.space.items(state);
        (items.taken.len() + items.flags.len()) as u32 + self.outlook(state).met
    }

    fn offer(&mut self, pocket: usize, state: State) -> Offer {
        self.pockets.offer(self.space.level, &self.pockets.all[pocket], self.space.unpack(state))
    }

    fn holds(&self, pocket: usize, spot: Spot) -> bool {
        self.pockets.all[pocket].ranks.contains(&self.cuts.rank(spot))
    }

    fn is_wanted(&self, pocket: usize) -> bool {
        let ranks = &self.pockets.all[pocket].ranks;
        let next = self.wanted_ranks.partition_point(|&rank| rank < ranks.start);
        self.wanted_ranks.get(next).is_some_and(|rank| ranks.contains(rank))
    }

    fn take_trip(
        &mut self,
        pocket: usize,
        offer: Offer,
        from: State,
        meter: &mut Meter,
    ) -> Result<Option<(Leg, Arrival)>, Exhausted> {
        let blocks = self.space.blocks(from).iter().copied();
        let name = TripName {
            pocket,
            keys: if let Offer::Keys(spot) = offer { Some(spot) } else { None },
            blocks: blocks.filter(|&block| self.holds(pocket, block)).collect(),
        };
        let moves = if let Some(moves) = self.trips.get(&name) {
            moves.clone()
        } else {
            let moves = self.way_to_mouth(pocket, offer, from, meter)?.map(Rc::new);
            meter.budget.insert(&mut self.trips, name, moves.clone())?;
            moves
        };
        let Some(moves) = moves else { return Ok(None) };
        meter.spend(32 * moves.len())?;
        let state = self.space.follow(from, &moves, meter.budget)?;
        Ok(Some((Leg::Trip(moves), Arrival { state, is_goal: false })))
    }

    /// A shortest walk within a closed pocket that ends on its mouth with what it has to offer.
    fn way_to_mouth(
        &mut self,
        pocket: usize,
        offer: Offer,
        from: State,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let level = self.space.level;
        let mouth = self.pockets.all[pocket].mouth;
        let mut frontier = Frontier::new(from);
        while let Some(number) = frontier.pop() {
            meter.progress(64, "states", frontier.nodes.len())?;
            let state = frontier.nodes[number as usize].state;
            let spot = state.walkers;
            if spot == mouth
                && (offer == Offer::Nothing || self.offer(pocket, state) == Offer::Nothing)
            {
                return Ok(Some(frontier.walk_to(number)));
            }
            let outlook = self.outlook(state);
            if matches!(offer, Offer::Output(test) if self.deadlocks.rules_out(outlook, test)) {
                continue;
            }
            for passage in level.passages(spot) {
                let is_useless = (spot == mouth && !self.holds(pocket, passage.to))
                    || (self.pockets.entered(spot, passage.to))
                        .is_some_and(|inner| self.offer(inner, state) == Offer::Nothing);
                if !is_useless && let Some(to) = self.space.take(state, 0, passage, meter.budget)? {
                    let leg = Leg::Step(Move { walker: 0, way: passage.way });
                    frontier.reach(number, leg, to, 0, meter.budget)?;
                }
            }
        }
        Ok(None)
    }

    /// A walk out of the closed pockets that the walker is in, which takes what it can from each, and
    /// so loses nothing but time. `None` if the walker is shut in.
    pub(super) fn leave_pockets(
        &mut self,
        mut state: State,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let level = self.space.level;
        let mut moves = Vec::new();
        loop {
            let items = self.space.items(state);
            let around = (0..self.pockets.all.len())
                .filter(|&pocket| self.holds(pocket, state.walkers) && !self.is_wanted(pocket))
                .map(|it| (it, self.pockets.offer_at_worst(level, &self.pockets.all[it], items)))
                .filter(|it| {
                    matches!(it.1, Offer::Output(_) | Offer::Keys(_)) && !level.has_warp()
                });
            let Some((pocket, offer)) = around.min_by_key(|it| self.pockets.all[it.0].ranks.len())
            else {
                return Ok(Some(moves));
            };
            let way = match self.way_to_mouth(pocket, offer, state, meter)? {
                None => self.way_to_mouth(pocket, Offer::Nothing, state, meter)?,
                way => way,
            };
            let Some(way) = way else { return Ok(None) };
            state = self.space.follow(state, &way, meter.budget)?;
            moves.extend(way);
        }
    }
}
