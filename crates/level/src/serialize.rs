//! How the things of a level appear in an answer. Python's classes have the names of these structs.

use serde::{Serialize, Serializer};

use crate::{Action, Edit, Event, Label, Place, PlacedDoor, PlacedKey};

/// `[row, column]`, or the name of a room.
impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Cell(row, column) => (row, column).serialize(serializer),
            Self::Room(name) => name.serialize(serializer),
        }
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Index(index) => index.serialize(serializer),
            Self::Name(name) => name.serialize(serializer),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum At<'a> {
    Place(&'a Place),
    Passage(&'a Place, &'a Place),
}

impl<'a> At<'a> {
    fn new(place: &'a Place, beyond: Option<&'a Place>) -> Self {
        beyond.map_or(Self::Place(place), |beyond| Self::Passage(place, beyond))
    }
}

#[derive(Serialize)]
struct Placed<'a> {
    name: &'a str,
    at: At<'a>,
}

impl Serialize for PlacedKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Placed { name: self.name(), at: At::Place(self.place()) }.serialize(serializer)
    }
}

impl Serialize for PlacedDoor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Placed { name: self.name(), at: At::new(self.place(), self.beyond()) }.serialize(serializer)
    }
}

impl Serialize for Edit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[expect(
            clippy::struct_field_names,
            reason = "Python's class and the JSON field are both `edit`"
        )]
        struct Edit<'a> {
            edit: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            name: Option<&'a str>,
            at: At<'a>,
        }
        let (place, beyond) = self.at();
        Edit { edit: self.kind().name(), name: self.name(), at: At::new(place, beyond) }
            .serialize(serializer)
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Event<'a> {
            steps: usize,
            walker: usize,
            action: Action,
            name: &'a str,
            at: &'a Place,
            text: String,
            count: usize,
            is_on: Option<bool>,
        }
        let event = Event {
            steps: self.steps(),
            walker: self.walker(),
            action: self.action(),
            name: self.name(),
            at: self.place(),
            text: self.to_string(),
            count: self.count(),
            is_on: self.is_on(),
        };
        event.serialize(serializer)
    }
}
