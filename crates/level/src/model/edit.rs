//! Small changes to a level.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use moonring_core::text::{printable, quoted, suggestion};
use moonring_core::{Error, Result};

use super::condition_text::{Meaning, Parser};
use super::graph::Link;
use super::kinds::Catalogue;
use super::logic::LogicBuilder;
use super::{Condition, Key, Model, Place, PlacedDoor, Shape, Spot, feature, mark};

/// What an [`Edit`] does. It parses from its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EditKind {
    /// Lays one more key of the named kind.
    AddKey,
    /// Takes a door away, from all of its cells or passages.
    RemoveDoor,
    /// Makes a one-way cell floor. On a graph, gives each passage from one room to the other a
    /// reverse with the same doors, condition and toll.
    TwoWay,
    /// Makes a wall of a grid floor.
    RemoveWall,
    /// Takes the switches of the named flag from a place.
    RemoveSwitch,
    /// Takes a condition from a cell, or from the passages between two rooms.
    RemoveCondition,
    /// Lets the switches of a place that act once act on every entry.
    Repeatable,
    /// Makes a cell put all blocks back where they began.
    AddReset,
}

impl EditKind {
    #[doc(hidden)]
    pub const ALL: [Self; 8] = [
        Self::AddKey,
        Self::RemoveDoor,
        Self::TwoWay,
        Self::RemoveWall,
        Self::RemoveSwitch,
        Self::RemoveCondition,
        Self::Repeatable,
        Self::AddReset,
    ];

    /// As the command spells it, such as `add-key`.
    #[must_use]
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::AddKey => "add-key",
            Self::RemoveDoor => "remove-door",
            Self::TwoWay => "two-way",
            Self::RemoveWall => "remove-wall",
            Self::RemoveSwitch => "remove-switch",
            Self::RemoveCondition => "remove-condition",
            Self::Repeatable => "repeatable",
            Self::AddReset => "add-reset",
        }
    }
}

impl FromStr for EditKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let hint = suggestion(name, names);
            Error::invalid(format!("{} is no edit ({}){hint}", quoted(name), names.join(", ")))
        })
    }
}

/// One change that `fix` may suggest. It prints as advice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edit {
    kind: EditKind,
    name: Option<String>,
    place: Place,
    beyond: Option<Place>,
}

impl Edit {
    #[doc(hidden)]
    pub fn new(kind: EditKind, name: Option<&str>, place: Place, beyond: Option<Place>) -> Self {
        Self { kind, name: name.map(str::to_owned), place, beyond }
    }

    #[doc(hidden)]
    pub fn remove_door(door: &PlacedDoor) -> Self {
        let beyond = door.beyond().cloned();
        Self::new(EditKind::RemoveDoor, Some(door.name()), door.place().clone(), beyond)
    }

    /// What it does.
    #[must_use]
    pub fn kind(&self) -> EditKind {
        self.kind
    }

    /// The kind of the key, the kinds that the door needs, the switch's flag or the condition's text.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its place, and for a passage of a graph the room at its other end.
    #[must_use]
    pub fn at(&self) -> (&Place, Option<&Place>) {
        (&self.place, self.beyond.as_ref())
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = printable(self.name().unwrap_or_default());
        let place = &self.place;
        let at = match (place, &self.beyond) {
            (_, Some(beyond)) => format!("between {place} and {beyond}"),
            (Place::Cell(..), None) => format!("at {place}"),
            (Place::Room(_), None) => format!("in {place}"),
        };
        match (self.kind, &self.beyond) {
            (EditKind::AddKey, _) => write!(f, "add a key {name} {at}"),
            (EditKind::RemoveDoor, _) => write!(f, "remove the door {name} {at}"),
            (EditKind::RemoveWall, _) => write!(f, "remove the wall {at}"),
            (EditKind::RemoveSwitch, _) => write!(f, "remove the switch of {name} {at}"),
            (EditKind::RemoveCondition, _) => write!(f, "remove the condition `{name}` {at}"),
            (EditKind::Repeatable, _) => write!(f, "let the switch {at} act every time"),
            (EditKind::AddReset, _) => write!(f, "let the cell {at} reset the blocks"),
            (EditKind::TwoWay, None) => write!(f, "make the one-way cell {at} floor"),
            (EditKind::TwoWay, Some(beyond)) => {
                write!(f, "make the passage from {place} to {beyond} two-way")
            }
        }
    }
}

impl Model {
    /// See [`Level::with_edit`](super::Level::with_edit).
    ///
    /// # Errors
    /// If the level has no such place or thing.
    pub fn with_edit(mut self, edit: &Edit) -> Result<Self> {
        let spot = |place: &Place| {
            self.spot(place)
                .filter(|&spot| self.has(spot, mark::WALL) == (edit.kind == EditKind::RemoveWall))
        };
        let cannot =
            || Error::invalid(format!("cannot {edit}: the level has no such place or thing"));
        let from = spot(&edit.place).ok_or_else(cannot)?;
        let to = edit.beyond.as_ref().and_then(spot);
        let is_done = match (edit.kind, edit.name()) {
            (EditKind::AddKey, Some(name)) if self.twin(from).is_none() => {
                self.add_key(from, name).map(|()| true)?
            }
            (EditKind::RemoveDoor, _) => {
                let door = self.doors().find(|door| Edit::remove_door(door) == *edit);
                door.map(|door| self.remove_door(door.index)).is_some()
            }
            (EditKind::TwoWay, _) => self.make_two_way(from, to),
            (EditKind::RemoveWall, _) => {
                self.marks[from as usize] = 0;
                true
            }
            (EditKind::RemoveSwitch, Some(flag)) => self.remove_switch(from, flag),
            (EditKind::RemoveCondition, Some(text)) => self.remove_condition(from, to, text),
            (EditKind::Repeatable, _) if self.mechanics.has(from, feature::ONCE) => {
                self.set_feature(from, feature::ONCE, false);
                true
            }
            (EditKind::AddReset, _) if self.can_reset(from) => {
                self.set_feature(from, feature::RESETS, true);
                true
            }
            _ => false,
        };
        if is_done { Ok(self) } else { Err(cannot()) }
    }

    /// Whether a place is plain floor, in a level that has blocks to put back.
    pub fn can_reset(&self, spot: Spot) -> bool {
        let blocks = &self.mechanics.blocks;
        !blocks.is_empty()
            && !blocks.contains(&spot)
            && self.marks[spot as usize] == 0
            && self.mechanics.features(spot) == 0
    }

    /// The kinds of key that the `win` condition names, be it through a group or a named condition,
    /// and be there any such keys or none.
    pub fn kinds_in_win(&self) -> BTreeSet<String> {
        let Some(win) = self.win() else { return BTreeSet::new() };
        let conditions = self.logic.conditions();
        let mut parser = Parser::default();
        let named = conditions.named.iter().map(|(name, text)| (&**name, Meaning::Named(text)));
        parser.names.extend(named);
        let groups = self.logic.groups.iter();
        parser.names.extend(groups.map(|(name, kinds)| (&**name, Meaning::Group(kinds))));
        // It was read when the level was built, so it has no mistake.
        _ = parser.parse(conditions.text(win));
        parser.kinds
    }

    /// The kinds of key of which a door or a condition asks for all, so that one more raises the price.
    pub fn kinds_under_all(&self) -> BTreeSet<String> {
        let needs = self.written_locks.iter().flatten();
        let needs = needs.filter(|need| need.count == super::Level::ALL);
        let of_doors = needs.map(|need| self.kind_name(need.kind).to_owned());
        of_doors.chain(self.logic.conditions().under_all.iter().cloned()).collect()
    }

    /// False if there is no such switch.
    fn remove_switch(&mut self, spot: Spot, flag: &str) -> bool {
        let flag = self.flag_numbers().find(|&number| self.kind_name(number) == flag);
        let before = self.logic.switches.len();
        self.logic.switches.retain(|switch| switch.spot != spot || Some(switch.flag) != flag);
        if self.switches_at(spot).is_empty() && self.mechanics.has(spot, feature::ONCE) {
            self.set_feature(spot, feature::ONCE, false);
        }
        self.unmark_if_plain(spot);
        self.logic.switches.len() < before
    }

    /// False if there is no such condition.
    fn remove_condition(&mut self, from: Spot, to: Option<Spot>, text: &str) -> bool {
        let conditions = self.logic.conditions();
        let Some(when) = conditions.all().find(|&when| conditions.text(when) == text) else {
            return false;
        };
        let mut is_found = false;
        match &mut self.shape {
            Shape::Grid(grid) => {
                is_found = grid.condition_at(from) == when;
                grid.conditions.retain(|cell| *cell != (from, when));
            }
            Shape::Graph(graph) => {
                for link in graph.links.iter_mut().filter(|link| link.when == when) {
                    if [(link.from, Some(link.to)), (link.to, Some(link.from))]
                        .contains(&(from, to))
                    {
                        link.when = Condition::ALWAYS;
                        is_found = true;
                    }
                }
            }
        }
        self.unmark_if_plain(from);
        is_found
    }

    fn unmark_if_plain(&mut self, spot: Spot) {
        let is_gate = self.grid().is_some_and(|grid| grid.condition_at(spot) != Condition::ALWAYS);
        if !is_gate && self.switches_at(spot).is_empty() && self.twin(spot).is_none() {
            self.marks[spot as usize] &= !mark::SPECIAL;
        }
    }

    /// A first key of a kind changes the numbers of the kinds, and what conditions can see.
    fn add_key(&mut self, spot: Spot, name: &str) -> Result<()> {
        let logic = LogicBuilder::of(&self.logic, self.kinds.len());
        let mut catalogue =
            Catalogue::of(std::mem::take(&mut self.kinds), self.written_locks().to_vec());
        let key = Key { spot, kind: catalogue.kind(name) };
        catalogue.keys = std::mem::take(&mut self.keys);
        catalogue.keys.push(key);
        let contents = catalogue.finish().map_err(|error| error.0)?;
        self.logic = logic.finish(&contents, &|error, _| error)?.0;
        (self.kinds, self.key_kinds, self.locks, self.keys) =
            (contents.kinds, contents.key_kinds, contents.locks, contents.keys);
        self.written_locks = contents.written_locks;
        self.marks[spot as usize] |= mark::KEY;
        Ok(())
    }

    fn remove_door(&mut self, door: u32) {
        let renumbered = |other: u32| (other != door).then(|| other - u32::from(other > door));
        self.doors.remove(door as usize);
        match &mut self.shape {
            Shape::Grid(grid) => grid.door_cells.retain_mut(|(spot, other)| {
                self.marks[*spot as usize] &= if *other == door { !mark::DOOR } else { !0 };
                renumbered(*other).map(|number| *other = number).is_some()
            }),
            Shape::Graph(graph) => {
                for link in &mut graph.links {
                    link.doors = link.doors.iter().copied().filter_map(renumbered).collect();
                }
            }
        }
    }

    /// False if there is nothing to do.
    fn make_two_way(&mut self, from: Spot, to: Option<Spot>) -> bool {
        let Shape::Graph(graph) = &mut self.shape else {
            let marks = &mut self.marks[from as usize];
            return std::mem::replace(marks, *marks & (mark::ONE_WAY - 1)) & mark::ONE_WAY != 0;
        };
        let ahead = graph.links.iter().filter(|link| link.from == from && Some(link.to) == to);
        let back = ahead.map(|link| Link { from: link.to, to: link.from, ..link.clone() });
        let new: Vec<_> = back.filter(|back| !graph.links.contains(back)).collect();
        graph.links.extend_from_slice(&new);
        graph.index_links();
        if new.iter().any(|back| back.toll.is_some()) {
            self.set_feature(from, feature::TOLL, true);
        }
        !new.is_empty()
    }
}
