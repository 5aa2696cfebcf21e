//! Graphs of rooms.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Condition, Passage, Spot, Way};

/// Named rooms and the passages between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// The name of each room.
    pub names: Vec<String>,
    /// The region of each room that has one.
    pub regions: BTreeMap<Spot, String>,
    pub(super) numbers: FxHashMap<String, Spot>,
    /// In the order of the rooms that they leave.
    pub(super) links: Vec<Link>,
    /// Where each room's links begin, and where the last room's end.
    pub(super) first_link: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) from: Spot,
    pub(super) to: Spot,
    pub(super) doors: Box<[u32]>,
    pub(super) when: Condition,
    /// The index in the level's locks of the keys that it takes every time.
    pub(super) toll: Option<u32>,
}

impl Graph {
    /// The way of the first passage; the numbers below it are directions.
    pub const FIRST_WAY: Way = 4;

    pub(crate) fn room(&self, name: &str) -> Option<Spot> {
        self.numbers.get(name).copied()
    }

    /// Puts the links in order, and notes where each room's begin.
    pub(super) fn index_links(&mut self) {
        self.links.sort_by_key(|link| link.from);
        let first_link = |room| self.links.partition_point(|link| link.from < room) as u32;
        self.first_link = (0..=self.names.len() as Spot).map(first_link).collect();
    }

    pub(super) fn ways(&self, from: Spot) -> Range<Way> {
        let way = |room: Spot| self.first_link[room as usize] + Self::FIRST_WAY;
        way(from)..way(from + 1)
    }

    /// The room that the passage with this index leaves, and the one that it enters.
    pub fn ends(&self, index: usize) -> [Spot; 2] {
        [self.links[index].from, self.links[index].to]
    }

    /// How many passages there are, each way counted.
    pub fn passage_count(&self) -> usize {
        self.links.len()
    }

    pub(super) fn link(&self, way: Way) -> &Link {
        &self.links[(way - Self::FIRST_WAY) as usize]
    }

    pub(crate) fn passage(&self, way: Way) -> Passage<'_> {
        let link = self.link(way);
        Passage { way, to: link.to, doors: &link.doors, when: link.when }
    }
}
