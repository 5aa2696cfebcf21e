//! Losing walks under the real rules, whose loss a flood can see.

use moonring_core::Exhausted;
use moonring_level::model::{Key, Model, ModelState, Move, Spot};
use rustc_hash::FxHashSet;

use super::standard::Standard;
use super::world::World;
use crate::circuit::{Flood, Moment, Work};

/// The work that one search of states may take.
const MOST_WORK: u64 = 1 << 26;

/// The state after a walk, unless it is not legal.
pub(super) fn replay(level: &Model, moves: &[Move]) -> Option<ModelState> {
    let mut state = level.start();
    moves.iter().try_for_each(|&step| level.advance(&mut state, step).map(drop)).ok()?;
    Some(state)
}

/// Whether a walk is legal, and ends at the goal.
pub(super) fn wins(level: &Model, walk: &[Move]) -> bool {
    replay(level, walk).is_some_and(|state| level.is_finished(&state))
}

/// The spots that each step of a legal walk leads from and to.
pub(super) fn steps<'a>(level: &'a Model, moves: &'a [Move]) -> impl Iterator<Item = [Spot; 2]> {
    let mut state = level.start();
    moves.iter().map_while(move |&step| {
        let from = state.walkers[step.walker()];
        level.advance(&mut state, step).ok()?;
        Some([from, state.walkers[step.walker()]])
    })
}

/// A shortest walk that enters no free location, and after which the goal is out of reach even
/// if any free location had all the free items. Every placement has that trap.
pub(super) fn trap_of_every_seed(
    world: &World,
    standard: &Standard,
    example: &[u32],
    work: &mut Work,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let free_items = world.free_items();
    let locations = &world.pool.locations;
    let free: Vec<usize> =
        (0..locations.len()).filter(|&at| locations[at].placed.is_none()).collect();
    let spots: FxHashSet<Spot> = free.iter().map(|&at| locations[at].spot).collect();
    if !free_items.iter().any(|&item| world.is_needed(item))
        || world.pool.level.starts.iter().any(|start| spots.contains(start))
    {
        return Ok(None);
    }
    // A key in each free location shows when a step enters one, even in passing.
    let mut keys = world.keys(example);
    keys.extend(spots.iter().map(|&spot| Key { spot, kind: 0 }));
    let mut level = world.pool.level.clone();
    level.move_keys(keys);

    let placed = world.placed();
    let everything = world.total(&free_items);
    let mut flood = Flood::new(&world.circuit);
    let mut judge = |state: &ModelState| {
        if state.taken.iter().any(|&key| spots.contains(&level.keys[key as usize].spot)) {
            return Prospect::Forbidden;
        }
        let moment = Moment::of(&world.circuit, &level, state);
        world.flood(&mut flood, &placed, &moment);
        if free.iter().any(|&location| flood.has(location)) {
            flood.add_all(&everything);
            flood.spread(world.pickups(&placed, &moment));
        }
        if flood.has_goal() { Prospect::Open } else { Prospect::Lost }
    };
    let search = StateSearch { world, level: &level, standard, is_greedy: false };
    search.find_loss(level.start(), &mut judge, work)
}

/// Some further steps of a lost walk, after which a flood sees the loss.
pub(super) fn until_plainly_lost(
    search: &StateSearch,
    placement: &[u32],
    lost: ModelState,
    work: &mut Work,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let world = search.world;
    let mut flood = Flood::new(&world.circuit);
    let mut judge = |state: &ModelState| {
        world.flood(&mut flood, placement, &Moment::of(&world.circuit, search.level, state));
        if flood.has_goal() { Prospect::Open } else { Prospect::Lost }
    };
    if judge(&lost) == Prospect::Lost {
        return Ok(Some(Vec::new()));
    }
    search.find_loss(lost, &mut judge, work)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Open,
    Lost,
    /// The search must not go there.
    Forbidden,
}

/// A breadth-first search of whole states, which takes no step that is accepted.
pub(super) struct StateSearch<'a> {
    pub(super) world: &'a World,
    pub(super) level: &'a Model,
    pub(super) standard: &'a Standard,
    /// Whether it goes on only from the first state in which a key was taken or spent.
    pub(super) is_greedy: bool,
}

impl StateSearch<'_> {
    fn find_loss(
        &self,
        from: ModelState,
        judge: &mut dyn FnMut(&ModelState) -> Prospect,
        work: &mut Work,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let level = self.level;
        let limit = work.done + MOST_WORK;
        let progress = |state: &ModelState| state.taken.len() + state.opened.len();
        // Each state's parent, and the step from there.
        let mut arrivals: Vec<Option<(usize, Move)>> = vec![None];
        let mut seen = FxHashSet::from_iter([from.clone()]);
        let mut queue = std::collections::VecDeque::from([(0, from)]);
        while let Some((number, state)) = queue.pop_front().filter(|_| work.done < limit) {
            for step in level.moves(&state) {
                work.spend(1024 + 16 * (state.stock.len() + progress(&state)))?;
                let mut next = state.clone();
                _ = level.advance(&mut next, step);
                let ends = [&state, &next].map(|state| state.walkers[step.walker()]);
                if self.standard.accepts(level, ends) || !seen.insert(next.clone()) {
                    continue;
                }
                work.flood(&self.world.circuit)?;
                arrivals.push(Some((number, step)));
                match judge(&next) {
                    Prospect::Forbidden => {}
                    Prospect::Lost => return Ok(Some(walk_to_last(&arrivals))),
                    Prospect::Open if self.is_greedy && progress(&next) > progress(&state) => {
                        queue = [(arrivals.len() - 1, next)].into();
                        break;
                    }
                    Prospect::Open => queue.push_back((arrivals.len() - 1, next)),
                }
            }
        }
        Ok(None)
    }
}

fn walk_to_last(arrivals: &[Option<(usize, Move)>]) -> Vec<Move> {
    let backwards = std::iter::successors(arrivals[arrivals.len() - 1], |step| arrivals[step.0]);
    let mut moves: Vec<Move> = backwards.map(|step| step.1).collect();
    moves.reverse();
    moves
}
