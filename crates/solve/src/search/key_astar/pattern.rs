//! The exact steps left for one walker that is given all but a few of the keys, where items are one
//! word (a *pattern database*).
//!
//! More keys never hurt, so that is a bound. It sees what a spanning tree cannot: the order that
//! doors force, and the way round a door that is still shut. It grows by the key that raises it most
//! at the start, whenever the search has done enough work to pay for that.

use moonring_core::Exhausted;
use moonring_core::bits::members;
use moonring_core::budget::Meter;
use rustc_hash::FxHashMap;

use super::legs::{ANYWHERE, Leg, Legs};

/// A walker's node, and its items.
type State = [u64; 2];

const NO_WAY: u64 = u64::MAX;

pub(super) struct Pattern<'a> {
    start: State,
    given: u64,
    steps: FxHashMap<State, u64>,
    /// The legs of each state on the way to the present one.
    found: Vec<(Leg, u32)>,
    work: usize,
    meter: Meter<'a>,
}

impl<'a> Pattern<'a> {
    /// At first it is given all the `keys`.
    pub(super) fn new(start: State, keys: u64, meter: Meter<'a>) -> Self {
        let given = keys & !start[1];
        Self { start, given, steps: FxHashMap::default(), found: Vec::new(), work: 0, meter }
    }

    /// Takes keys back until it has done so much work, as [`Legs::find`] counts it.
    pub(super) fn grow(&mut self, legs: &mut Legs, work: usize) -> Result<(), Exhausted> {
        while self.work < work && self.given != 0 {
            let [node, held] = self.start;
            let mut best = (0, 0);
            for bit in members(self.given) {
                best = best.max((self.exact(legs, [node, held | self.given ^ 1 << bit])?, bit));
            }
            self.given ^= 1 << best.1;
            self.steps.retain(|[_, held], _| self.given & !held == 0);
        }
        Ok(())
    }

    /// `None` if the goal cannot be reached.
    pub(super) fn steps_left(
        &mut self,
        legs: &mut Legs,
        state: &[u64],
    ) -> Result<Option<u32>, Exhausted> {
        let steps = self.exact(legs, [state[0], state[1] | self.given])?;
        Ok((steps != NO_WAY).then_some(steps.min(u32::MAX.into()) as u32))
    }

    fn exact(&mut self, legs: &mut Legs, state: State) -> Result<u64, Exhausted> {
        if let Some(&steps) = self.steps.get(&state) {
            return Ok(steps);
        }
        if legs.is_goal(&state) {
            return Ok(0);
        }
        let first = self.found.len();
        let mut least = NO_WAY;
        let work = legs.find(&state, 0, ANYWHERE, &mut self.found) + self.found.len() - first;
        self.work += work;
        self.meter.spend(2 * work)?;
        for index in first..self.found.len() {
            let (leg, steps) = self.found[index];
            let mut next = state;
            legs.follow(&mut next, leg);
            least = least.min(self.exact(legs, next)?.saturating_add(steps.into()));
        }
        self.found.truncate(first);
        self.meter.budget.insert(&mut self.steps, state, least)?;
        Ok(least)
    }
}
