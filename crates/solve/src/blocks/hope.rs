//! Whether a state is still worth a search.
//!
//! Dead cells and frozen blocks show that some counts of plates can never be met again. With the
//! gates that ask for those shut, and all else open that ever could be, a flood shows from where the
//! aim might be reached. A reset voids the first step, so a place that resets counts as the aim.

use moonring_core::Exhausted;
use moonring_core::bits::members;
use moonring_core::budget::Meter;
use moonring_level::model::{
    Condition, Goal, KindSet, Model, ModelState, Need, Spot, Test, feature, mark,
};
use rustc_hash::FxHashMap;

use super::links::{Link, Links, places};
use super::properties::warp_resets;
use super::pushes::{MOST_COUNTERS, Pushes, counter_index, demands};
use super::space::{Space, State};

/// What one layout of the blocks says of the level's demands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// The number of the set of those that can never be met.
    unmeetable: u32,
    /// How many are met now, by blocks alone.
    pub(super) met: u32,
}

/// The outlook of each layout, worked out once.
pub(super) struct Deadlocks {
    pub(super) demands: Vec<Need>,
    /// For each demand, how many walkers might help to meet it.
    walkers: Vec<u32>,
    by_layout: Vec<Option<Outlook>>,
    /// Sets of indices of demands, and the number of each.
    sets: Vec<KindSet>,
    set_numbers: FxHashMap<KindSet, u32>,
    frozen: Vec<Spot>,
}

impl Deadlocks {
    pub(super) fn new(level: &Model) -> Self {
        let demands = demands(level);
        Self {
            walkers: demands.iter().map(|&demand| walkers_on_plates(level, demand)).collect(),
            demands,
            by_layout: Vec::new(),
            sets: vec![KindSet::default()],
            set_numbers: FxHashMap::from_iter([(KindSet::default(), 0)]),
            frozen: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn outlook(&mut self, space: &Space, pushes: &Pushes, state: State) -> Outlook {
        let layout = state.layout as usize;
        if let Some(&Some(outlook)) = self.by_layout.get(layout) {
            return outlook;
        }
        let outlook = self.work_out(space.level, pushes, space.blocks(state));
        self.by_layout.resize(self.by_layout.len().max(layout + 1), None);
        self.by_layout[layout] = Some(outlook);
        outlook
    }

    /// Whether an outlook rules a test out.
    pub(super) fn rules_out(&self, outlook: Outlook, test: Test) -> bool {
        let Test::Has(need) = test else { return false };
        let index = self.demands.binary_search(&need);
        index.is_ok_and(|index| self.sets[outlook.unmeetable as usize].contains(index as u32))
    }

    fn work_out(&mut self, level: &Model, pushes: &Pushes, blocks: &[Spot]) -> Outlook {
        blocks.clone_into(&mut self.frozen);
        pushes.keep_frozen(&mut self.frozen);
        let mut now = [0; MOST_COUNTERS];
        let mut at_most = [0; MOST_COUNTERS];
        for &block in blocks {
            let presses = pushes.presses[block as usize];
            let is_frozen = self.frozen.binary_search(&block).is_ok();
            let reaches = if is_frozen { presses } else { pushes.reaches[block as usize] };
            members(presses).for_each(|counter| now[counter] += 1);
            members(reaches).for_each(|counter| at_most[counter] += 1);
        }
        let mut unmeetable = KindSet::default();
        let mut met = 0;
        for (index, &demand) in (0..).zip(&self.demands) {
            let counter = counter_index(level, demand);
            if counter < MOST_COUNTERS {
                met += u32::from(now[counter] >= demand.count);
                if at_most[counter] + self.walkers[index as usize] < demand.count {
                    unmeetable.insert(index);
                }
            }
        }
        let unmeetable = *self.set_numbers.entry(unmeetable).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.sets.len() as u32 - 1
        });
        Outlook { unmeetable, met }
    }
}

/// How many walkers might stand on plates while a demand is tested for one of them. The one that
/// steps through a gate is on a plate only if that is right before it.
fn walkers_on_plates(level: &Model, demand: Need) -> u32 {
    let plates = &level.logic.counters[counter_index(level, demand)].plates;
    let ways_on = plates.iter().flat_map(|&plate| level.passages(plate));
    let mut conditions = ways_on.map(|passage| passage.when).chain(level.win());
    let counts_too = level.logic.conditions().tests(&mut conditions).contains(&Test::Has(demand));
    plates.len().min(level.walkers() - usize::from(!counts_too)) as u32
}

/// What a search is after.
#[derive(Clone, Debug)]
pub(super) enum Aim {
    Goal,
    /// Entering any of these.
    Places(Vec<Spot>),
}

/// The places from which one aim might be reached, for each outlook.
pub(super) struct AimFloods {
    pub(super) aim: Aim,
    /// How many keys of each kind the level has.
    supplies: Vec<u32>,
    /// Whether a lone walker's warp resets. A state with no hope then has that move left.
    pub(super) warp_resets: bool,
    /// The index in `floods` for a set of demands, and for the items where the warp resets.
    known: FxHashMap<[u32; 2], usize>,
    floods: Vec<KindSet>,
    /// The flood with no demand ruled out.
    at_best: Option<KindSet>,
}

/// What a flood looks at.
pub(super) struct Scene<'a> {
    pub(super) space: &'a Space<'a>,
    pub(super) links: &'a Links,
    pub(super) deadlocks: &'a Deadlocks,
}

impl AimFloods {
    pub(super) fn new(level: &Model, aim: Aim) -> Self {
        let mut supplies = vec![0; level.kinds.len()];
        level.keys.iter().for_each(|key| supplies[key.kind as usize] += 1);
        Self {
            aim,
            supplies,
            warp_resets: level.walkers() == 1 && warp_resets(level),
            known: FxHashMap::default(),
            floods: Vec::new(),
            at_best: None,
        }
    }

    /// False proves that the aim is out of reach; or, where the warp resets, that taking it at once
    /// is as good as anything.
    #[inline]
    pub(super) fn is_left(
        &mut self,
        scene: &Scene,
        state: State,
        outlook: Outlook,
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        let key = [outlook.unmeetable, if self.warp_resets { state.items } else { 0 }];
        let index = if let Some(&index) = self.known.get(&key) {
            index
        } else {
            let flood = self.flood_for(scene, scene.space.items(state), outlook, meter)?;
            meter.budget.insert(&mut self.known, key, self.floods.len())?;
            meter.budget.push(&mut self.floods, flood)?;
            self.floods.len() - 1
        };
        let mut walkers = 0..scene.space.level.walkers();
        Ok(walkers.any(|walker| self.floods[index].contains(scene.space.spot(state, walker))))
    }

    fn flood_for(
        &mut self,
        scene: &Scene,
        items: &ModelState,
        outlook: Outlook,
        meter: &mut Meter,
    ) -> Result<KindSet, Exhausted> {
        let level = scene.space.level;
        let at_best = if let Some(flood) = self.at_best.take() {
            flood
        } else {
            let best = Outlook { unmeetable: 0, met: 0 };
            self.flood(scene, best, self.targets(scene, best), level.has_warp(), meter)?
        };
        let at_best = self.at_best.insert(at_best).clone();
        let has_resets = level.mechanics.uses(feature::RESETS);
        if level.mechanics.blocks.is_empty() || (has_resets && level.walkers() > 1) {
            return Ok(at_best);
        }
        let mut targets = self.targets(scene, outlook);
        let resets = level.mechanics.places(feature::RESETS);
        let is_by_warp = |spot: &Spot| self.warp_resets && *spot == level.starts[0];
        targets.extend(resets.filter(|spot| !is_by_warp(spot) && at_best.contains(*spot)));
        if self.warp_resets && at_best.contains(level.starts[0]) {
            targets.extend(places(level).filter(|&spot| outlasts_a_reset(level, items, spot)));
        }
        self.flood(scene, outlook, targets, level.has_warp() && !self.warp_resets, meter)
    }

    fn targets(&self, scene: &Scene, outlook: Outlook) -> Vec<Spot> {
        let level = scene.space.level;
        match &self.aim {
            Aim::Places(places) => places.clone(),
            Aim::Goal if level.goal.needs_exit() => level.exits.clone(),
            Aim::Goal if level.win().is_some_and(|win| !self.might_hold(scene, outlook, win)) => {
                Vec::new()
            }
            Aim::Goal => places(level).collect(),
        }
    }

    fn flood(
        &self,
        scene: &Scene,
        outlook: Outlook,
        mut pending: Vec<Spot>,
        takes_warp: bool,
        meter: &mut Meter,
    ) -> Result<KindSet, Exhausted> {
        let level = scene.space.level;
        let mut flooded: KindSet = pending.iter().copied().collect();
        while let Some(spot) = pending.pop() {
            meter.spend(24)?;
            if takes_warp && level.starts.contains(&spot) {
                return Ok(places(level).collect());
            }
            for link in scene.links.entering(spot) {
                if !flooded.contains(link.from) && self.might_take(scene, outlook, link) {
                    flooded.insert(link.from);
                    pending.push(link.from);
                }
            }
        }
        Ok(flooded)
    }

    fn might_take(&self, scene: &Scene, outlook: Outlook, link: Link) -> bool {
        let level = scene.space.level;
        let Some(passage) = link.way.and_then(|way| level.passage(link.from, way)) else {
            return true;
        };
        let ends_the_walk = level.goal == Goal::Exit
            && level.has(link.from, mark::EXIT)
            && !level.mechanics.has(link.from, feature::ICE);
        let needs = passage.doors.iter().flat_map(|&door| level.needs(door));
        !ends_the_walk
            && scene.space.avoided_door.is_none_or(|door| !passage.doors.contains(&door))
            && needs.chain(level.toll(passage)).all(|&need| self.is_supplied(need))
            && self.might_hold(scene, outlook, passage.when)
    }

    fn might_hold(&self, scene: &Scene, outlook: Outlook, condition: Condition) -> bool {
        scene.space.level.logic.conditions().holds(condition, &|test| match test {
            Test::Has(need) => self.is_supplied(need) && !scene.deadlocks.rules_out(outlook, test),
            Test::Lacks(_) => true,
        })
    }

    /// Flags and plates always are.
    fn is_supplied(&self, need: Need) -> bool {
        self.supplies.get(need.kind as usize).is_none_or(|&supply| supply >= need.count)
    }
}

/// Whether entering a cell might change the items.
fn outlasts_a_reset(level: &Model, items: &ModelState, spot: Spot) -> bool {
    level.keys_at(spot).any(|key| !items.taken.contains(&key))
        || !level.switches_at(spot).is_empty()
        || level.mechanics.has(spot, feature::TOLL)
        || is_unpaid_door(level, items, spot)
}

/// Whether entering a cell would spend keys on a door.
pub(super) fn is_unpaid_door(level: &Model, items: &ModelState, spot: Spot) -> bool {
    let grid = level.grid().filter(|_| level.has(spot, mark::DOOR));
    grid.map(|grid| *grid.door_at(spot)).is_some_and(|door| {
        !items.opened.contains(&door) && level.needs(door).iter().any(|&need| level.is_spent(need))
    })
}
