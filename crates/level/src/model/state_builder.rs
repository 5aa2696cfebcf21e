//! Making a state from what can be seen of it, without a walk that leads there.

use std::collections::BTreeSet;

use moonring_core::text::{counted, quoted, suggestion};
use moonring_core::{Error, Result};

use super::{Model, ModelState, Place, Spot, State, feature, mark};

/// Builds any [`State`] of a level, whether or not a walk leads to it. See [`Level::state_at`](crate::Level::state_at).
///
/// The keys that the walkers stand on are always picked up. Mistakes are reported by
/// [`build`](Self::build).
#[derive(Clone, Debug)]
#[must_use]
pub struct StateBuilder<'a> {
    level: &'a Model,
    walkers: Vec<Place>,
    held: Vec<(String, u32)>,
    flags: Vec<(String, bool)>,
    taken: Vec<Place>,
    opened: Vec<(Place, Option<Place>)>,
    blocks: Option<Vec<Place>>,
    used: Vec<Place>,
    tolls: Vec<(String, u32)>,
}

impl Model {
    /// As [`Level::state_at`](super::Level::state_at).
    pub fn state_at(&self, walkers: impl IntoIterator<Item = Place>) -> StateBuilder<'_> {
        StateBuilder {
            level: self,
            walkers: walkers.into_iter().collect(),
            held: Vec::new(),
            flags: Vec::new(),
            taken: Vec::new(),
            opened: Vec::new(),
            blocks: None,
            used: Vec::new(),
            tolls: Vec::new(),
        }
    }
}

impl StateBuilder<'_> {
    /// Puts at least `count` keys of a kind in hand, after the opened doors are paid for. The
    /// level's first keys of the kind are taken for that; where it matters which, name them with
    /// [`taken`](Self::taken).
    pub fn holding(mut self, kind: &str, count: u32) -> Self {
        self.held.push((kind.to_owned(), count));
        self
    }

    /// Turns a flag on or off.
    pub fn flag(mut self, name: &str, is_on: bool) -> Self {
        self.flags.push((name.to_owned(), is_on));
        self
    }

    /// Picks up the keys that lie at a place.
    pub fn taken(mut self, place: Place) -> Self {
        self.taken.push(place);
        self
    }

    /// Opens the door on a cell of a grid. Only a door that spends keys needs this; the level's
    /// first keys pay for it, unless enough are [`taken`](Self::taken).
    pub fn opened(mut self, cell: Place) -> Self {
        self.opened.push((cell, None));
        self
    }

    /// [`opened`](Self::opened) for the doors of the first guarded passage from one place to another.
    pub fn opened_between(mut self, from: Place, to: Place) -> Self {
        self.opened.push((from, Some(to)));
        self
    }

    /// Puts the blocks on these cells. Otherwise they are where they begin.
    pub fn blocks(mut self, cells: impl IntoIterator<Item = Place>) -> Self {
        self.blocks = Some(cells.into_iter().collect());
        self
    }

    /// Uses up the switches of a place, which act once. Their flags stay as they are given.
    pub fn used(mut self, place: Place) -> Self {
        self.used.push(place);
        self
    }

    /// Spends so many keys of a kind on tolls. The level's first keys pay, unless enough are
    /// [`taken`](Self::taken).
    pub fn paid(mut self, kind: &str, count: u32) -> Self {
        self.tolls.push((kind.to_owned(), count));
        self
    }

    /// The state.
    ///
    /// # Errors
    /// If the walkers or the blocks are not as many as the level's, a place is a wall or not in the level, no key
    /// or door is where one was named, or the level has too few keys or no such flag.
    pub fn build(self) -> Result<State> {
        let level = self.level;
        if self.walkers.len() != level.walkers() {
            let has = counted(level.walkers(), "walker");
            let given = self.walkers.len();
            return Err(Error::invalid(format!("the level has {has}, not {given}")));
        }
        let walkers = self.walkers.iter().map(|place| self.spot(place)).collect::<Result<_>>()?;
        let mut state = level.state_with(walkers);
        for place in &self.taken {
            let spot = self.spot(place)?;
            if !level.has(spot, mark::KEY) {
                return Err(Error::invalid(format!("no key lies at {place}")));
            }
            level.pick_up(&mut state, spot);
        }
        for (place, beyond) in &self.opened {
            for &door in self.doors(place, beyond.as_ref())? {
                self.open(&mut state, door)?;
            }
        }
        for (name, count) in &self.tolls {
            let kind = self.kind(name)?;
            self.stock_up(&mut state, kind, *count)?;
            state.stock[kind as usize] -= count;
        }
        for (name, count) in &self.held {
            self.stock_up(&mut state, self.kind(name)?, *count)?;
        }
        for place in &self.used {
            let spot = self.spot(place)?;
            if !level.mechanics.has(spot, feature::ONCE) {
                return Err(Error::invalid(format!("no switch that acts once is at {place}")));
            }
            state.used.insert(spot);
        }
        if let Some(cells) = &self.blocks {
            state.blocks = self.block_spots(cells)?;
        }
        for (name, is_on) in &self.flags {
            let Some(flag) = level.flag_numbers().find(|&flag| level.kind_name(flag) == name)
            else {
                let hint = suggestion(name, level.flags());
                let name = quoted(name);
                return Err(Error::invalid(format!("the level has no flag {name}{hint}")));
            };
            state.flags.set(flag, *is_on);
        }
        Ok(State(state))
    }

    fn kind(&self, name: &str) -> Result<u32> {
        let kind = self.level.key_kinds().position(|kind| kind == name);
        kind.map(|kind| kind as u32).ok_or_else(|| {
            let hint = suggestion(name, self.level.key_kinds());
            Error::invalid(format!("the level has no key {}{hint}", quoted(name)))
        })
    }

    fn block_spots(&self, cells: &[Place]) -> Result<Vec<Spot>> {
        let level = self.level;
        if cells.len() != level.mechanics.blocks.len() {
            let has = counted(level.mechanics.blocks.len(), "block");
            return Err(Error::invalid(format!("the level has {has}, not {}", cells.len())));
        }
        let mut spots = BTreeSet::new();
        for cell in cells {
            let spot = self.spot(cell)?;
            if level.twin(spot).is_some()
                || level.mechanics.has(spot, feature::TELEPORT | feature::LANDING)
            {
                return Err(Error::invalid(format!("no block can stand at {cell}")));
            } else if !spots.insert(spot) {
                return Err(Error::invalid(format!("two blocks cannot stand at {cell}")));
            }
        }
        Ok(spots.into_iter().collect())
    }

    fn spot(&self, place: &Place) -> Result<Spot> {
        match self.level.spot(place) {
            None => Err(Error::invalid(format!("{place} is not in the level"))),
            Some(spot) if self.level.has(spot, mark::WALL) => {
                Err(Error::invalid(format!("{place} is a wall")))
            }
            Some(spot) => Ok(spot),
        }
    }

    fn doors(&self, place: &Place, beyond: Option<&Place>) -> Result<&[u32]> {
        let level = self.level;
        let spot = self.spot(place)?;
        let Some(beyond) = beyond else {
            let grid = level.grid().filter(|_| level.has(spot, mark::DOOR));
            let door = grid.map(|grid| std::slice::from_ref(grid.door_at(spot)));
            return door.ok_or_else(|| Error::invalid(format!("no door stands at {place}")));
        };
        let to = self.spot(beyond)?;
        let passage = level.passages(spot).find(|way| way.to == to && !way.doors.is_empty());
        let doors = passage.map(|passage| passage.doors);
        doors.ok_or_else(|| Error::invalid(format!("no door leads from {place} to {beyond}")))
    }

    fn open(&self, state: &mut ModelState, door: u32) -> Result<()> {
        let needs = self.level.needs(door);
        if needs.iter().any(|&need| self.level.is_spent(need)) && state.opened.insert(door) {
            for &need in needs {
                self.stock_up(state, need.kind, need.count)?;
                if self.level.is_spent(need) {
                    state.stock[need.kind as usize] -= need.count;
                }
            }
        }
        Ok(())
    }

    /// Takes the first keys of a kind until `count` are in hand.
    fn stock_up(&self, state: &mut ModelState, kind: u32, count: u32) -> Result<()> {
        let mut keys = (0..).zip(&self.level.keys).filter(|(_, key)| key.kind == kind);
        while state.stock.get(kind as usize).is_none_or(|&held| held < count) {
            let Some((key, _)) = keys.next() else {
                let name = quoted(&self.level.kinds[kind as usize].name);
                return Err(Error::invalid(format!("the level has too few keys {name} for that")));
            };
            self.level.take_key(state, key);
        }
        Ok(())
    }
}
