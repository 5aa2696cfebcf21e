//! Small changes to a level.

use std::fmt;

use moonring_core::text::printable;
use moonring_core::{Error, Result};

use super::graph::Link;
use super::kinds::Catalogue;
use super::logic::LogicBuilder;
use super::{Key, Model, Place, PlacedDoor, Shape, Spot, mark};

/// One change that [`fix`](moonring_solve::fix) may suggest. It prints as advice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Edit {
    /// Lays one more key of the kind with this name.
    AddKey(String, Place),
    /// Takes a door away, from all of its cells or passages.
    RemoveDoor(PlacedDoor),
    /// Makes a one-way cell floor. With a second place, gives each passage from one room to that
    /// other a reverse with the same doors and condition.
    TwoWay(Place, Option<Place>),
}

impl Edit {
    /// `add-key`, `remove-door` or `two-way`.
    #[must_use]
    pub fn edit(&self) -> &'static str {
        match self {
            Self::AddKey(..) => "add-key",
            Self::RemoveDoor(_) => "remove-door",
            Self::TwoWay(..) => "two-way",
        }
    }

    /// The kind of the key, or the kinds that the door needs.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::AddKey(name, _) => Some(name),
            Self::RemoveDoor(door) => Some(door.name()),
            Self::TwoWay(..) => None,
        }
    }

    /// Its place, and for a passage of a graph the room at its other end.
    #[must_use]
    pub fn at(&self) -> (&Place, Option<&Place>) {
        match self {
            Self::AddKey(_, place) => (place, None),
            Self::RemoveDoor(door) => (door.place(), door.beyond()),
            Self::TwoWay(place, beyond) => (place, beyond.as_ref()),
        }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, (place, beyond)) = (printable(self.name().unwrap_or_default()), self.at());
        match (self, beyond) {
            (Self::AddKey(_, Place::Cell(..)), _) => write!(f, "add a key {name} at {place}"),
            (Self::AddKey(..), _) => write!(f, "add a key {name} in {place}"),
            (Self::RemoveDoor(_), None) => write!(f, "remove the door {name} at {place}"),
            (Self::RemoveDoor(_), Some(beyond)) => {
                write!(f, "remove the door {name} between {place} and {beyond}")
            }
            (Self::TwoWay(..), None) => write!(f, "make the one-way cell at {place} floor"),
            (Self::TwoWay(..), Some(beyond)) => {
                write!(f, "make the passage from {place} to {beyond} two-way")
            }
        }
    }
}

impl Model {
    pub fn with_edit(mut self, edit: &Edit) -> Result<Self> {
        let spot = |place: &Place| self.spot(place).filter(|&spot| !self.has(spot, mark::WALL));
        let cannot =
            || Error::invalid(format!("cannot {edit}: the level has no such place or thing"));
        let (from, to) = (spot(edit.at().0).ok_or_else(cannot)?, edit.at().1.and_then(spot));
        let is_done = match edit {
            Edit::AddKey(name, _) if self.twin(from).is_none() => {
                self.add_key(from, name).map(|()| true)?
            }
            Edit::AddKey(..) => false,
            Edit::RemoveDoor(door) => {
                let is_it = |other: &PlacedDoor| {
                    (other.place(), other.beyond(), other.name())
                        == (door.place(), door.beyond(), door.name())
                };
                let index = self.doors().find(is_it).map(|door| door.index);
                index.map(|door| self.remove_door(door)).is_some()
            }
            Edit::TwoWay(..) => self.make_two_way(from, to),
        };
        if is_done { Ok(self) } else { Err(cannot()) }
    }

    /// A first key of a kind changes the numbers of the kinds, and what conditions can see.
    fn add_key(&mut self, spot: Spot, name: &str) -> Result<()> {
        let logic = LogicBuilder::of(&self.logic, self.kinds.len());
        let mut catalogue =
            Catalogue::of(std::mem::take(&mut self.kinds), std::mem::take(&mut self.locks));
        let key = Key { spot, kind: catalogue.kind(name) };
        catalogue.keys = std::mem::take(&mut self.keys);
        catalogue.keys.push(key);
        let contents = catalogue.finish().map_err(|error| error.0)?;
        self.logic = logic.finish(&contents, &|error, _| error)?.0;
        (self.kinds, self.key_kinds, self.locks, self.keys) =
            (contents.kinds, contents.key_kinds, contents.locks, contents.keys);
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
        !new.is_empty()
    }
}
