//! The steps left and the best moves from any state.
//!
//! States are known by what matters of them: the walkers' spots and the [items](crate::inventory). With
//! one walker, the first question about an inventory fills a [field] of answers for every spot near it,
//! so that each later one is a hash and an array lookup. The values that a field starts from, and
//! all those of several walkers, come from the solver, and are remembered one by one.

mod blocks;
mod field;
mod memory;

use std::fmt;
use std::sync::Arc;

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move, Shape, Spot};
use moonring_level::{Level, State};

use self::field::Filling;
use self::memory::{Memory, NEVER, Steps, UNKNOWN};
use crate::adjacency::Adjacency;
use crate::inventory::Inventory;
use crate::reach::finish::can_finish;
use crate::search::search;

/// Gives the exact steps left and all the best moves from any state of a level, reachable or not.
/// It computes what it needs on demand, and remembers it.
///
/// A budget's time limit counts from the start of each question. What is remembered keeps within
/// half of its memory limit, by forgetting.
///
/// ```
/// use moonring::Budget;
/// use moonring::maze::{Direction, Level, Move, Oracle};
///
/// let mut oracle = Oracle::new(Level::parse("f0.F..1")?);
/// let budget = Budget::new();
/// let mut state = oracle.level().start();
/// assert_eq!(oracle.steps_left(&state, &budget)?, Some(7));
/// assert_eq!(oracle.best_moves(&state, &budget)?, [Move::new(0, Direction::Left)]);
///
/// oracle.level().step(&mut state, Move::new(0, Direction::Right))?;
/// assert_eq!(oracle.steps_left(&state, &budget)?, Some(8));
/// # Ok::<(), moonring::Error>(())
/// ```
#[derive(Clone)]
pub struct Oracle {
    level: Arc<Level>,
    /// `None` where things move, which no inventory knows.
    inventory: Option<Inventory>,
    entrances: Adjacency,
    memory: Memory,
    /// Space for the row of a question, so that one with a known answer allocates nothing.
    row: Vec<u64>,
}

impl Oracle {
    /// An oracle that knows nothing yet. It takes a [`Level`], or shares one in an [`Arc`].
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let shared = level.into();
        let level = Model::of(&shared);
        let inventory = (!level.has_mechanics()).then(|| Inventory::full(level));
        let entrances = match &level.shape {
            Shape::Grid(_) => Adjacency::default(),
            Shape::Graph(graph) => {
                Adjacency::new(level.marks.len(), graph.passage_count(), &|index| {
                    graph.ends(index)[1]
                })
            }
        };
        Self { level: shared, inventory, entrances, memory: Memory::default(), row: Vec::new() }
    }

    /// Its level.
    #[must_use]
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// How many bytes of answers it remembers.
    #[must_use]
    pub fn memory_used(&self) -> usize {
        self.memory.bytes()
    }

    /// The fewest steps from a state to the goal; `None` if the goal cannot be reached.
    ///
    /// # Errors
    /// If the budget runs out. What was learnt by then is kept, so asking again gets further.
    ///
    /// # Panics
    /// It may, if the state is another level's.
    ///
    /// # Complexity
    /// Constant for a state that is known, apart from reading its counted keys and spent doors.
    /// With one walker, a new set of keys costs a [`solve`](crate::solve) for each key and door
    /// that could come next, and makes all states known that differ only in where the walker is.
    /// With several, or where things move, each new state costs one `solve`.
    pub fn steps_left(
        &mut self,
        state: &State,
        budget: &Budget,
    ) -> Result<Option<usize>, Exhausted> {
        let state = ModelState::of(state);
        let Self { level, inventory, entrances, memory, row } = self;
        let level = Model::of(level);
        let steps = if let Some(inventory) = inventory {
            inventory.pack_row(state, row);
            let learn = |memory| {
                let budget = &budget.for_only_item();
                Solver { level, inventory, memory, budget }.learn(state, row, entrances)
            };
            recall(level, inventory, memory, row).map_or_else(|| learn(memory), Ok)
        } else {
            blocks::steps_left(level, state, memory, room(budget), &budget.for_only_item())
        };
        steps.map(|steps| (steps != NEVER).then_some(steps as usize))
    }

    /// Every move that begins a shortest walk to the goal, in the order of [`Level::moves`]. There
    /// is none where the goal is met, or cannot be reached.
    ///
    /// # Errors
    /// As for [`steps_left`](Self::steps_left).
    ///
    /// # Panics
    /// It may, if the state is another level's.
    pub fn best_moves(&mut self, state: &State, budget: &Budget) -> Result<Vec<Move>, Exhausted> {
        let query = budget.time_left().map(|_| budget.for_only_item());
        let Some(steps @ 1..) = self.steps_left(state, budget)? else { return Ok(Vec::new()) };
        let Self { level, inventory, memory, row, .. } = self;
        let level = Model::of(level);
        let state = ModelState::of(state);
        let budget = query.as_ref().unwrap_or(budget);
        let mut best = Vec::new();
        let Some(inventory) = inventory else {
            for step in level.moves(state) {
                let after = stepped(level, state.clone(), step);
                let left = blocks::steps_left(level, &after, memory, room(budget), budget)?;
                best.extend((left as usize == steps - 1).then_some(step));
            }
            return Ok(best);
        };
        let mut solver = Solver { level, inventory, memory, budget };
        let mut after = row.clone();
        for (walker, &spot) in (0..).zip(&state.walkers) {
            for passage in level.ways(walker as usize, spot) {
                let step = Move { walker, way: passage.way };
                after.copy_from_slice(row);
                if inventory.take(level, &mut after, step.walker(), passage)
                    && solver.value(&after, || stepped(level, state.clone(), step))? as usize
                        == steps - 1
                {
                    best.push(step);
                }
            }
        }
        Ok(best)
    }
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Oracle").field("memory_used", &self.memory_used()).finish_non_exhaustive()
    }
}

/// Gives the values of single states.
struct Solver<'a> {
    level: &'a Model,
    inventory: &'a Inventory,
    memory: &'a mut Memory,
    budget: &'a Budget,
}

impl Solver<'_> {
    fn learn(
        &mut self,
        state: &ModelState,
        row: &[u64],
        entrances: &Adjacency,
    ) -> Result<Steps, Exhausted> {
        // A field, its region and its queue take a word a spot each.
        let fits = 3 * size_of::<Steps>() * self.level.marks.len() <= room(self.budget) / 2;
        if self.level.walkers() == 1 && fits {
            match self.fill_field(state, row, entrances) {
                Err(Exhausted::Memory) => {}
                steps => return steps,
            }
        }
        self.value(row, || state.clone())
    }

    fn fill_field(
        &mut self,
        state: &ModelState,
        row: &[u64],
        entrances: &Adjacency,
    ) -> Result<Steps, Exhausted> {
        let Self { level, inventory, budget, .. } = *self;
        let meter = budget.checked_meter()?;
        let items = &row[1..];
        let bytes = size_of::<Steps>() * level.marks.len();
        meter.budget.ensure_room(bytes)?;
        let known = self.memory.take_field(items);
        self.memory.make_room(bytes, room(budget));
        let mut steps = known.unwrap_or_else(|| vec![UNKNOWN; level.marks.len()]);

        let mut after = row.to_vec();
        let filling = Filling { level, inventory, entrances, items, steps: &mut steps, meter };
        let filled = filling.fill(row[0] as Spot, |spot, passage| {
            after.copy_from_slice(row);
            inventory.take(level, &mut after, 0, passage);
            let before = || ModelState { walkers: vec![spot], ..state.clone() };
            self.value(&after, || stepped(level, before(), Move { walker: 0, way: passage.way }))
        });
        let value = steps[row[0] as usize];
        self.memory.keep_field(items, steps, room(budget));
        filled.map(|()| value)
    }

    /// The value of a row. The state is made only if the solver is needed.
    fn value(
        &mut self,
        row: &[u64],
        state: impl FnOnce() -> ModelState,
    ) -> Result<Steps, Exhausted> {
        if let Some(steps) = recall(self.level, self.inventory, self.memory, row) {
            return Ok(steps);
        }
        let state = state();
        let mut moves = self.search(&state);
        if moves == Err(Exhausted::Memory) && self.memory.bytes() > 0 {
            *self.memory = Memory::default();
            moves = self.search(&state);
        }
        let Some(moves) = moves? else {
            self.memory.keep_state(row, NEVER, room(self.budget));
            return Ok(NEVER);
        };
        let steps = Steps::try_from(moves.len()).map_err(|_| Exhausted::Memory)?;
        self.keep_route(row, &moves);
        self.memory.keep_state(row, steps, room(self.budget));
        Ok(steps)
    }

    fn search(&self, state: &ModelState) -> Result<Option<Vec<Move>>, Exhausted> {
        self.budget.check()?;
        // The solver would try every order of picking up keys before it gave a lost state up.
        let can_lose = !self.inventory.spent().is_empty() || !self.inventory.is_monotone();
        if can_lose && !can_finish(self.level, state, self.budget)? {
            return Ok(None);
        }
        let outcome = search(self.level, state, self.budget);
        outcome.stopped.map_or(Ok(outcome.moves), |(reason, _)| Err(reason))
    }

    /// Remembers the states along a shortest route: with one walker, those that fields start from.
    fn keep_route(&mut self, from: &[u64], moves: &[Move]) {
        let mut row = from.to_vec();
        let mut before = from.to_vec();
        let room = room(self.budget);
        for (left, step) in (0..moves.len() as Steps).rev().zip(moves) {
            let from = row[step.walker()] as Spot;
            let Some(passage) = self.level.way(step.walker(), from, step.way) else { return };
            before.copy_from_slice(&row);
            self.inventory.take(self.level, &mut row, step.walker(), passage);
            if self.level.walkers() > 1 || before[1..] != row[1..] || step.is_warp() {
                self.memory.keep_state(&row, left, room);
            }
        }
    }
}

/// How many bytes may be remembered. The rest of the limit is for the solver.
fn room(budget: &Budget) -> usize {
    budget.memory_limit() / 2
}

#[inline]
fn recall(level: &Model, inventory: &Inventory, memory: &mut Memory, row: &[u64]) -> Option<Steps> {
    if inventory.is_finished(level, row) { Some(0) } else { memory.recall(row) }
}

fn stepped(level: &Model, mut state: ModelState, step: Move) -> ModelState {
    let outcome = level.advance(&mut state, step);
    debug_assert!(outcome.is_ok(), "a items allows the same moves as its states");
    state
}
