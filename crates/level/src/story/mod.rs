//! What happens along a route: which key, which door and which switch at which step.

mod event;

pub use event::{Action, Deed, Event, door_title};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Level;
use crate::model::{
    Condition, Entered, KindSet, Model, ModelState, Move, Passage, Push, Spot, Test, WARP, feature,
    mark,
};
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
    /// How many cells it enters in a straight line: more than one on ice, as far as any teleport.
    pub cells: u32,
}

/// After so many steps, so many keys of a kind are in hand, or plates of a name are pressed. A flag
/// that is on counts 1.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// How many steps have been made.
    pub steps: usize,
    /// The kind, the flag or the plates.
    pub kind: u32,
    /// How many are then in hand.
    pub count: u32,
}

/// After so many steps, a block is on a cell.
#[derive(Clone, Copy, Debug)]
pub struct BlockMove {
    /// How many steps have been made.
    pub steps: usize,
    /// The index of the cell where it began, among the level's blocks.
    pub block: usize,
    /// The cell.
    pub to: Spot,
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
    /// Each move of a block, in order.
    pub block_moves: Vec<BlockMove>,
    /// Where each block ends.
    pub blocks: Vec<Spot>,
}

impl Walk {
    /// Plays a route, as far as it is legal in this level.
    pub fn new(level: &Model, route: &Route) -> Self {
        let mut state = level.start();
        let changes = state.flags.iter().map(|kind| Change { steps: 0, kind, count: 1 });
        let mut teller = Teller {
            level,
            walk: Self {
                changes: changes.collect(),
                blocks: state.blocks.clone(),
                ..Self::default()
            },
            walker: 0,
            spot: 0,
            flags: state.flags.clone(),
            pressed: vec![0; level.logic.counters.len()],
            teleported_at: 0,
            told: KindSet::default(),
            counted: counted_kinds(level),
            taken: FxHashSet::default(),
            passed: FxHashSet::default(),
            met: FxHashSet::default(),
        };
        for (walker, &start) in level.starts.iter().enumerate() {
            teller.walker = walker;
            teller.spot = start;
            teller.pick_up(&state);
        }
        teller.count_plates(&state);
        for &step in route.moves() {
            let Some(&from) = state.walkers.get(step.walker()) else { break };
            teller.walker = step.walker();
            teller.walk.strides.push(Stride { step, from, to: from, cells: 0 });
            if level
                .advance_watched(&mut state, step, |entered, state| teller.enter(entered, state))
                .is_err()
            {
                teller.walk.strides.pop();
                break;
            }
            teller.count_plates(&state);
        }
        teller.finish(&state);
        Self { ends: state.walkers, ..teller.walk }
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
    let has_tolls = level.mechanics.uses(feature::TOLL);
    let is_summed =
        |kind| level.logic.groups.values().flatten().any(|name| name == level.kind_name(kind));
    needs
        .filter(|&need| need.count > 1 || level.is_spent(need) || has_tolls || is_summed(need.kind))
        .map(|need| need.kind)
        .collect()
}

struct Teller<'a> {
    level: &'a Model,
    walk: Walk,
    /// Who acts, and where.
    walker: usize,
    spot: Spot,
    /// The flags that are on, as far as the story has told.
    flags: KindSet,
    /// For each name of plates, how many are pressed, as far as the story has told.
    pressed: Vec<u32>,
    /// How many steps had been made at the last teleport.
    teleported_at: usize,
    told: KindSet,
    counted: KindSet,
    taken: FxHashSet<u32>,
    passed: FxHashSet<u32>,
    met: FxHashSet<Condition>,
}

impl Teller<'_> {
    /// Tells of one entry, which has led to `state`.
    fn enter(&mut self, entered: Entered, state: &ModelState) {
        let mechanics = &self.level.mechanics;
        self.spot = entered.passage.to;
        if self.teleported_at < self.walk.strides.len()
            && let Some(stride) = self.walk.strides.last_mut()
        {
            stride.cells += 1;
        }
        self.pass(entered.passage, state);
        if let Some(push) = entered.push {
            self.push(push);
        }
        self.pick_up(state);
        self.press(state);
        if mechanics.has(self.spot, feature::RESETS) && self.walk.blocks != mechanics.blocks {
            for (block, &home) in mechanics.blocks.iter().enumerate() {
                self.move_block(block, home);
            }
            self.tell(Deed::Reset, "");
        }
        if mechanics.has(self.spot, feature::TELEPORT) {
            self.teleported_at = self.walk.strides.len();
            self.spot = state.walkers[self.walker];
            self.tell(Deed::Teleport, "");
        }
        if let Some(stride) = self.walk.strides.last_mut() {
            stride.to = self.spot;
        }
    }

    fn pass(&mut self, passage: Passage, state: &ModelState) {
        let level = self.level;
        if passage.when != Condition::ALWAYS && self.met.insert(passage.when) {
            self.tell(Deed::Condition, level.logic.conditions().text(passage.when));
        }
        for &door in passage.doors {
            if self.passed.insert(door) {
                let spent = level.needs(door).iter().filter(|&&need| level.is_spent(need));
                let cost = spent.clone().map(|need| u64::from(need.count)).sum();
                spent.for_each(|need| self.count(need.kind, state));
                self.tell(Deed::Door { door, cost }, &level.door_name(door));
            }
        }
        for need in level.toll(passage) {
            self.count(need.kind, state);
            self.tell(Deed::Toll { count: need.count }, level.kind_name(need.kind));
        }
        if passage.way == WARP {
            self.tell(Deed::Warp, "");
        } else if level.twin(passage.to).is_some() {
            self.tell(Deed::Portal, "");
        }
    }

    /// Pushes of one block with nothing between them are told as one.
    fn push(&mut self, push: Push) {
        let Some(grid) = self.level.grid() else { return };
        if let Some(block) = self.walk.blocks.iter().position(|&block| block == push.from) {
            self.move_block(block, push.to);
        }
        self.walk.story.pop_if(|event| event.deed == Deed::Push { to: grid.cell(push.from) });
        self.tell(Deed::Push { to: grid.cell(push.to) }, "");
    }

    fn move_block(&mut self, block: usize, to: Spot) {
        if std::mem::replace(&mut self.walk.blocks[block], to) != to {
            self.walk.block_moves.push(BlockMove { steps: self.walk.strides.len(), block, to });
        }
    }

    fn pick_up(&mut self, state: &ModelState) {
        let level = self.level;
        let keys = level.keys_at(self.spot);
        if keys.is_empty() || !self.taken.insert(keys.start) {
            return;
        }
        self.walk.keys.extend(keys.map(|key| (self.walk.strides.len(), key)));
        for (key, count) in piles(level, self.spot) {
            let kind = level.kind_of(key);
            self.count(kind, state);
            if self.told.insert(kind) || self.counted.contains(kind) {
                let is_switch = level.kinds[kind as usize].look.is_switch;
                let deed = if is_switch { Deed::Opener } else { Deed::Keys { count } };
                self.tell(deed, level.kind_name(kind));
            }
        }
    }

    fn press(&mut self, state: &ModelState) {
        let level = self.level;
        for switch in level.switches_at(self.spot) {
            let flag = level.logic.switches[switch as usize].flag;
            let is_on = state.flags.contains(flag);
            if is_on != self.flags.contains(flag) {
                self.flags.set(flag, is_on);
                self.count(flag, state);
                self.tell(Deed::Flag { is_on }, level.kind_name(flag));
            }
        }
    }

    fn finish(&mut self, state: &ModelState) {
        let level = self.level;
        if !level.is_finished(state) {
            return;
        }
        if let Some(win) = level.win() {
            self.walker = self.walk.strides.last().map_or(0, |stride| stride.step.walker());
            self.spot = state.walkers[self.walker];
            self.tell(Deed::Win, level.logic.conditions().text(win));
        } else if level.goal.needs_exit()
            && let Some(walker) = state.walkers.iter().position(|&at| level.has(at, mark::EXIT))
        {
            self.walker = walker;
            self.spot = state.walkers[walker];
            self.tell(Deed::Exit, "");
        }
    }

    fn count_plates(&mut self, state: &ModelState) {
        let numbers = self.level.flag_numbers().end..;
        for ((kind, counter), told) in
            numbers.zip(&self.level.logic.counters).zip(&mut self.pressed)
        {
            let count = counter.count(state);
            if std::mem::replace(told, count) != count {
                self.walk.changes.push(Change { steps: self.walk.strides.len(), kind, count });
            }
        }
    }

    /// Notes how much there now is of a kind or a flag.
    fn count(&mut self, kind: u32, state: &ModelState) {
        let count = state.held(kind) + u32::from(self.flags.contains(kind));
        self.walk.changes.push(Change { steps: self.walk.strides.len(), kind, count });
    }

    fn tell(&mut self, deed: Deed, name: &str) {
        self.walk.story.push(Event {
            steps: self.walk.strides.len(),
            walker: self.walker,
            action: deed.action(),
            deed,
            spot: self.spot,
            name: name.to_owned(),
            place: self.level.place(self.spot),
        });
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
