//! A level, and the questions that grids and graphs answer alike.

use std::ops::Range;

use moonring_core::{Error, Result};

use super::kinds::Contents;
use super::{
    Condition, Counter, Direction, Door, Goal, Graph, Grid, Key, Kind, Logic, Mechanics, Need,
    Passage, Place, Positions, Spot, Things, WARP, Way, mark,
};

/// How the places of a level are joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Cells, each beside four others.
    Grid(Grid),
    /// Rooms and passages.
    Graph(Graph),
}

/// A level as the readers build it and the engines read it. Users see it as a `Level`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    pub(crate) name: Option<String>,
    /// What ends a walk.
    pub goal: Goal,
    /// Whether a reader chose the goal `keys` for want of an exit.
    pub goal_is_assumed: bool,
    pub(crate) remarks: Vec<String>,
    pub(crate) assumptions: Vec<String>,
    /// Whether the user takes those as true.
    pub is_assumed: bool,
    pub(crate) positions: Positions,
    /// Its grid or its graph.
    pub shape: Shape,
    /// The [`mark`]s of each spot.
    pub marks: Vec<u8>,
    /// One for each walker, in reading order on a grid.
    pub starts: Vec<Spot>,
    /// In the order of their spots.
    pub exits: Vec<Spot>,
    /// The first `key_kinds` have keys; doors that need one of the rest never open.
    pub kinds: Vec<Kind>,
    /// How many kinds have keys.
    pub key_kinds: usize,
    /// In the order of their spots.
    pub keys: Vec<Key>,
    /// The distinct lists of needs that doors and tolls have.
    pub locks: Vec<Vec<Need>>,
    /// In reading order on a grid.
    pub doors: Vec<Door>,
    /// Its flags, switches and conditions.
    pub logic: Logic,
    /// Its blocks, ice, tolls and teleports.
    pub mechanics: Mechanics,
    /// The places on which a fill may put an item, in order.
    pub slots: Vec<Spot>,
    /// `locks` with the count [`Level::ALL`](super::Level::ALL) left standing; empty if none has it.
    pub(crate) written_locks: Vec<Vec<Need>>,
}

/// What a builder has made of a level.
pub(super) struct Built {
    pub(super) shape: Shape,
    pub(super) marks: Vec<u8>,
    pub(super) starts: Vec<Spot>,
    pub(super) exits: Vec<Spot>,
    pub(super) contents: Contents,
    pub(super) logic: Logic,
    pub(super) mechanics: Mechanics,
    pub(super) slots: Vec<Spot>,
    pub(super) doors: Vec<Door>,
    /// The goal, if one was given.
    pub(super) goal: Option<Goal>,
}

impl Model {
    pub(super) fn assemble(built: Built) -> Result<Self> {
        let Built { shape, marks, starts, exits, contents, logic, doors, goal, .. } = built;
        let mut slots = built.slots;
        slots.sort_unstable();
        slots.dedup();
        if starts.is_empty() {
            return Err(Error::invalid("the level has no start"));
        }
        Ok(Self {
            name: None,
            goal: Goal::given_or_implied(goal, logic.win.is_some(), !exits.is_empty())?,
            goal_is_assumed: false,
            remarks: Vec::new(),
            assumptions: Vec::new(),
            is_assumed: false,
            positions: Positions::Unknown,
            shape,
            marks,
            starts,
            exits,
            kinds: contents.kinds,
            key_kinds: contents.key_kinds,
            keys: contents.keys,
            locks: contents.locks,
            written_locks: contents.written_locks,
            doors,
            logic,
            mechanics: built.mechanics,
            slots,
        })
    }

    pub(super) fn too_many_walkers() -> Error {
        Error::too_large(format!("one start too many; the limit is {}", crate::Level::MOST_WALKERS))
    }

    /// As [`Level::name`](super::Level::name).
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// As [`Level::remarks`](super::Level::remarks).
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// As [`Level::assumptions`](super::Level::assumptions).
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// As [`Level::goal`](super::Level::goal).
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// As [`Level::goal_is_assumed`](super::Level::goal_is_assumed).
    pub fn goal_is_assumed(&self) -> bool {
        self.goal_is_assumed
    }

    /// As [`Level::with_goal`](super::Level::with_goal).
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, goal_is_assumed: false, ..self }
    }

    /// As [`Level::has_warp`](super::Level::has_warp).
    pub fn has_warp(&self) -> bool {
        self.logic.has_warp
    }

    /// As [`Level::with_warp`](super::Level::with_warp).
    pub fn with_warp(mut self, has_warp: bool) -> Self {
        self.logic.has_warp = has_warp;
        self
    }

    /// As [`Level::flags`](super::Level::flags).
    pub fn flags(&self) -> impl ExactSizeIterator<Item = &str> {
        self.logic.flags.iter().map(|flag| flag.name.as_str())
    }

    /// As [`Level::size`](super::Level::size).
    pub fn size(&self) -> Option<(usize, usize)> {
        self.grid().map(|grid| (grid.rows, grid.columns))
    }

    /// As [`Level::walkers`](super::Level::walkers).
    pub fn walkers(&self) -> usize {
        self.starts.len()
    }

    /// As [`Level::key_kinds`](super::Level::key_kinds).
    pub fn key_kinds(&self) -> impl ExactSizeIterator<Item = &str> {
        self.kinds[..self.key_kinds].iter().map(|kind| kind.name.as_str())
    }

    /// Its grid, unless it is a graph.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.shape {
            Shape::Grid(grid) => Some(grid),
            Shape::Graph(_) => None,
        }
    }

    /// The place of a spot.
    pub fn place(&self, spot: Spot) -> Place {
        match &self.shape {
            Shape::Grid(grid) => grid.place(spot),
            Shape::Graph(graph) => Place::Room(graph.names[spot as usize].clone()),
        }
    }

    /// The line and the column of a spot in its file, counted from 0, where its format has them.
    pub fn position(&self, spot: Spot) -> Option<(usize, usize)> {
        self.positions.get(self.grid(), spot)
    }

    /// The spot of a place that is in the level, be it a wall.
    pub fn spot(&self, place: &Place) -> Option<Spot> {
        match (&self.shape, place) {
            (Shape::Grid(grid), &Place::Cell(row, column)) => grid.spot(row, column),
            (Shape::Graph(graph), Place::Room(name)) => graph.room(name),
            _ => None,
        }
    }

    /// Whether a spot has any of these [`mark`]s.
    #[inline]
    pub fn has(&self, spot: Spot, mark: u8) -> bool {
        self.marks[spot as usize] & mark != 0
    }

    /// The indices in `keys` of those that lie at a spot.
    #[inline]
    pub fn keys_at(&self, spot: Spot) -> Range<u32> {
        if !self.has(spot, mark::KEY) {
            return 0..0;
        }
        let first = self.keys.partition_point(|key| key.spot < spot);
        let count = self.keys[first..].iter().take_while(|key| key.spot == spot).count();
        first as u32..(first + count) as u32
    }

    /// The kind of the key with this index.
    pub fn kind_of(&self, key: u32) -> u32 {
        self.keys[key as usize].kind
    }

    /// The name of a kind of key, of a flag, or of some plates.
    pub fn kind_name(&self, kind: u32) -> &str {
        match (self.kinds.get(kind as usize), self.counter(kind)) {
            (Some(kind), _) => &kind.name,
            (_, Some(counter)) => &counter.name,
            _ => &self.logic.flags[kind as usize - self.kinds.len()].name,
        }
    }

    /// The plates and targets that a condition means by a number, which follows those of the flags.
    #[inline]
    pub fn counter(&self, kind: u32) -> Option<&Counter> {
        self.logic.counters.get(kind.checked_sub(self.flag_numbers().end)? as usize)
    }

    /// The locks as they were given, where a count may be [`Level::ALL`](super::Level::ALL).
    pub(crate) fn written_locks(&self) -> &[Vec<Need>] {
        if self.written_locks.is_empty() { &self.locks } else { &self.written_locks }
    }

    /// The same level with the doors and tolls of a kind shut for good, and conditions that see none of it.
    pub fn barring(&self, kind: u32) -> Self {
        let mut level = self.clone();
        for need in level.locks.iter_mut().flatten().filter(|need| need.kind == kind) {
            need.count = u32::MAX;
        }
        level.logic.hide(kind);
        level
    }

    /// The numbers of the flags, which follow those of the kinds of key.
    pub fn flag_numbers(&self) -> Range<u32> {
        self.kinds.len() as u32..(self.kinds.len() + self.logic.flags.len()) as u32
    }

    /// The indices in the logic's `switches` of those at a spot.
    #[inline]
    pub fn switches_at(&self, spot: Spot) -> Range<u32> {
        if !self.has(spot, mark::SPECIAL) {
            return 0..0;
        }
        let first = |spot| self.logic.switches.partition_point(|switch| switch.spot < spot) as u32;
        first(spot)..first(spot + 1)
    }

    /// The keys and the switches at a spot.
    #[inline]
    pub fn things_at(&self, spot: Spot) -> Things {
        Things { keys: self.keys_at(spot), switches: self.switches_at(spot) }
    }

    /// The twin of a spot, if it is a portal.
    pub fn twin(&self, spot: Spot) -> Option<Spot> {
        self.grid().filter(|_| self.has(spot, mark::SPECIAL))?.twin(spot)
    }

    /// The condition that ends a walk, under that goal.
    pub fn win(&self) -> Option<Condition> {
        self.logic.win.filter(|_| self.goal == Goal::Win)
    }

    /// What a door needs.
    pub fn needs(&self, door: u32) -> &[Need] {
        &self.locks[self.doors[door as usize].lock as usize]
    }

    /// Whether a door uses up what it needs.
    pub fn is_spent(&self, need: Need) -> bool {
        self.kinds[need.kind as usize].spent
    }

    /// The names of the kinds that a door needs, joined by `+`.
    pub fn door_name(&self, door: u32) -> String {
        let names = self.needs(door).iter().map(|need| &*self.kinds[need.kind as usize].name);
        names.collect::<Vec<_>>().join("+")
    }

    /// Where a way leads from a spot, if anywhere.
    #[inline]
    pub fn passage(&self, from: Spot, way: Way) -> Option<Passage<'_>> {
        match &self.shape {
            Shape::Grid(grid) => grid.passage(&self.marks, from, Direction::of(way)?),
            Shape::Graph(graph) => graph.ways(from).contains(&way).then(|| graph.passage(way)),
        }
    }

    /// [`Self::passage`] for one walker, whose way may be the warp.
    #[inline]
    pub fn way(&self, walker: usize, from: Spot, way: Way) -> Option<Passage<'_>> {
        if way != WARP {
            return self.passage(from, way);
        }
        let to = Some(self.starts[walker]).filter(|&start| self.logic.has_warp && start != from)?;
        Some(Passage { way, to, doors: &[], when: Condition::ALWAYS })
    }

    /// [`Self::passages`], and then the walker's warp.
    #[inline]
    pub fn ways(&self, walker: usize, from: Spot) -> impl Iterator<Item = Passage<'_>> {
        self.passages(from).chain(self.way(walker, from, WARP))
    }

    /// All the passages that leave a spot, whatever guards them.
    #[inline]
    pub fn passages(&self, from: Spot) -> impl Iterator<Item = Passage<'_>> {
        let ways = match &self.shape {
            Shape::Grid(_) => 0..4,
            Shape::Graph(graph) => graph.ways(from),
        };
        ways.filter_map(move |way| self.passage(from, way))
    }
}
