//! What happens along a route: which key, which door and which switch at which step.

mod event;

pub use event::{Action, Deed, Event, door_title};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Level;
use crate::model::{Condition, KindSet, Model, ModelState, Move, Passage, Spot, Test, WARP, mark};
use crate::route::Route;

impl Route {
    /// Which key, which door and which switch at which step. A second key is left out where one is
    /// all that anything asks for, and so is a switch that changes nothing. The story ends early if
    /// the route belongs to another level.
    ///
    /// ```
    /// use moonring::Budget;
    /// use moonring::maze::{Level, solve};
    ///
    /// let level = Level::parse("f0.F..1")?;
    /// let story = solve(&level, &Budget::new()).route().unwrap().story(&level);
    /// let lines: Vec<_> = story.iter().map(|event| format!("{}: {event}", event.steps())).collect();
    /// assert_eq!(lines, ["1: picks up key f", "4: opens door F", "7: reaches the exit"]);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn story(&self, level: &Level) -> Vec<Event> {
        let level = Model::of(level);
        Walk::new(level, self).story
    }
}

/// One step as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// The move.
    pub step: Move,
    /// Where the walker stood.
    pub from: Spot,
    /// Where it then stands.
    pub to: Spot,
}

/// After so many steps, so many keys of a kind are in hand. A flag that is on counts 1.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// How many steps have been made.
    pub steps: usize,
    /// The kind or the flag.
    pub kind: u32,
    /// How many are then in hand.
    pub count: u32,
}

/// A route played through the rules.
#[derive(Clone, Debug, Default)]
pub struct Walk {
    /// One for each step.
    pub strides: Vec<Stride>,
    /// What happens, in order.
    pub story: Vec<Event>,
    /// Every key that is picked up, after so many steps.
    pub keys: Vec<(usize, u32)>,
    /// From nothing in hand and every flag off, in order.
    pub changes: Vec<Change>,
    /// Where the walkers end.
    pub ends: Vec<Spot>,
}

impl Walk {
    /// Plays a route, as far as it is legal in this level.
    pub fn new(level: &Model, route: &Route) -> Self {
        let state = level.start();
        let changes = state.flags.iter().map(|kind| Change { steps: 0, kind, count: 1 });
        let mut teller = Teller {
            level,
            walk: Self { changes: changes.collect(), ..Self::default() },
            flags: state.flags.clone(),
            state,
            told: KindSet::default(),
            counted: counted_kinds(level),
            taken: FxHashSet::default(),
            passed: FxHashSet::default(),
            met: FxHashSet::default(),
        };
        (0..level.walkers()).for_each(|walker| teller.pick_up(walker));
        for &step in route.moves() {
            let Some(&from) = teller.state.walkers.get(step.walker()) else { break };
            let Ok(passage) = level.advance(&mut teller.state, step) else { break };
            teller.walk.strides.push(Stride { step, from, to: passage.to });
            teller.pass(step.walker(), passage);
            teller.pick_up(step.walker());
            teller.press(step.walker());
        }
        teller.finish();
        Self { ends: teller.state.walkers, ..teller.walk }
    }
}

/// The kinds of which a second key is of use.
fn counted_kinds(level: &Model) -> KindSet {
    if level.goal.needs_every_key() {
        return (0..level.key_kinds as u32).collect();
    }
    let conditions = level.logic.conditions();
    let tested = conditions.tests(&mut conditions.all()).into_iter().map(Test::need);
    let needs = level.locks.iter().flatten().copied().chain(tested);
    let needs = needs.filter(|need| (need.kind as usize) < level.key_kinds);
    needs.filter(|&need| need.count > 1 || level.is_spent(need)).map(|need| need.kind).collect()
}

struct Teller<'a> {
    level: &'a Model,
    walk: Walk,
    state: ModelState,
    /// The flags that are on, as far as the story has told.
    flags: KindSet,
    told: KindSet,
    counted: KindSet,
    taken: FxHashSet<u32>,
    passed: FxHashSet<u32>,
    met: FxHashSet<Condition>,
}

impl Teller<'_> {
    fn pass(&mut self, walker: usize, passage: Passage) {
        let level = self.level;
        if passage.when != Condition::ALWAYS && self.met.insert(passage.when) {
            self.tell(walker, Deed::Condition, level.logic.conditions().text(passage.when));
        }
        for &door in passage.doors {
            if self.passed.insert(door) {
                let spent = level.needs(door).iter().filter(|&&need| level.is_spent(need));
                let cost = spent.clone().map(|need| u64::from(need.count)).sum();
                spent.for_each(|need| self.count(need.kind));
                self.tell(walker, Deed::Door { door, cost }, &level.door_name(door));
            }
        }
        if passage.way == WARP {
            self.tell(walker, Deed::Warp, "");
        } else if level.twin(passage.to).is_some() {
            self.tell(walker, Deed::Portal, "");
        }
    }

    fn pick_up(&mut self, walker: usize) {
        let level = self.level;
        let spot = self.state.walkers[walker];
        let keys = level.keys_at(spot);
        if keys.is_empty() || !self.taken.insert(keys.start) {
            return;
        }
        self.walk.keys.extend(keys.map(|key| (self.walk.strides.len(), key)));
        for (key, count) in piles(level, spot) {
            let kind = level.kind_of(key);
            self.count(kind);
            if self.told.insert(kind) || self.counted.contains(kind) {
                let is_switch = level.kinds[kind as usize].look.is_switch;
                let deed = if is_switch { Deed::Opener } else { Deed::Keys { count } };
                self.tell(walker, deed, level.kind_name(kind));
            }
        }
    }

    fn press(&mut self, walker: usize) {
        let level = self.level;
        for switch in level.switches_at(self.state.walkers[walker]) {
            let flag = level.logic.switches[switch as usize].flag;
            let is_on = self.state.flags.contains(flag);
            if is_on != self.flags.contains(flag) {
                self.flags.set(flag, is_on);
                self.count(flag);
                self.tell(walker, Deed::Flag { is_on }, level.kind_name(flag));
            }
        }
    }

    fn finish(&mut self) {
        let level = self.level;
        if !level.is_finished(&self.state) {
            return;
        }
        if let Some(win) = level.win() {
            let walker = self.walk.strides.last().map_or(0, |stride| stride.step.walker());
            self.tell(walker, Deed::Win, level.logic.conditions().text(win));
        } else if level.goal.needs_exit()
            && let Some(walker) =
                self.state.walkers.iter().position(|&at| level.has(at, mark::EXIT))
        {
            self.tell(walker, Deed::Exit, "");
        }
    }

    /// Notes how much there now is of a kind or a flag.
    fn count(&mut self, kind: u32) {
        let held = self.state.stock.get(kind as usize).copied();
        let count = held.unwrap_or_else(|| self.flags.contains(kind).into());
        self.walk.changes.push(Change { steps: self.walk.strides.len(), kind, count });
    }

    fn tell(&mut self, walker: usize, deed: Deed, name: &str) {
        let steps = self.walk.strides.len();
        let spot = self.state.walkers[walker];
        let action = deed.action();
        let name = name.to_owned();
        let place = self.level.place(spot);
        self.walk.story.push(Event { steps, walker, action, deed, spot, name, place });
    }
}

/// The keys at a spot by kind: the first of each kind, and how many there are.
pub fn piles(level: &Model, spot: Spot) -> Vec<(u32, usize)> {
    let mut piles = Vec::new();
    let mut numbers = FxHashMap::default();
    for key in level.keys_at(spot) {
        let number = *numbers.entry(level.kind_of(key)).or_insert(piles.len());
        if number == piles.len() {
            piles.push((key, 0));
        }
        piles[number].1 += 1;
    }
    piles
}
