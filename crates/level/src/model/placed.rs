//! The things of a level, by name and place.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::{Model, Place, mark};

impl Model {
    /// As [`Level::keys`](super::Level::keys).
    pub fn keys(&self) -> impl ExactSizeIterator<Item = PlacedKey> {
        (0..self.keys.len() as u32).map(|index| PlacedKey::new(self, index))
    }

    /// As [`Level::doors`](super::Level::doors).
    pub fn doors(&self) -> impl ExactSizeIterator<Item = PlacedDoor> {
        (0..self.doors.len() as u32).map(|index| PlacedDoor::new(self, index))
    }

    /// As [`Level::exits`](super::Level::exits).
    pub fn exits(&self) -> impl ExactSizeIterator<Item = Place> {
        self.exits.iter().map(|&spot| self.place(spot))
    }

    /// As [`Level::walls`](super::Level::walls).
    pub fn walls(&self) -> impl Iterator<Item = Place> {
        let (rows, columns) = self.size().unwrap_or_default();
        let cells =
            (0..rows * columns).map(move |cell| Place::Cell(cell / columns, cell % columns));
        cells.filter(|cell| self.spot(cell).is_some_and(|spot| self.has(spot, mark::WALL)))
    }
}

/// The findings with these indices, in order. A level may have millions.
fn list<T: Ord>(
    mut indices: Vec<u32>,
    meter: &mut Meter,
    placed: impl Fn(u32) -> T,
) -> Result<Vec<T>, Exhausted> {
    // On a grid this is nearly the final order, and far quicker to reach.
    indices.sort_unstable();
    let mut findings = Vec::new();
    meter.budget.reserve(&mut findings, indices.len())?;
    for index in indices {
        meter.spend(1)?;
        findings.push(placed(index));
    }
    findings.sort_unstable();
    Ok(findings)
}

/// One key of a level. Keys are ordered by place, then by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlacedKey {
    place: Place,
    name: String,
    /// Its index in the level's keys.
    #[doc(hidden)]
    pub index: u32,
}

impl PlacedKey {
    /// These keys of a level, in order.
    #[doc(hidden)]
    pub fn list(
        level: &Model,
        indices: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Exhausted> {
        list(indices, meter, |index| Self::new(level, index))
    }

    fn new(level: &Model, index: u32) -> Self {
        let key = level.keys[index as usize];
        let name = level.kinds[key.kind as usize].name.clone();
        Self { place: level.place(key.spot), name, index }
    }

    /// The name of its kind.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it lies.
    #[must_use]
    pub fn place(&self) -> &Place {
        &self.place
    }
}

/// One door of a level. Doors are ordered by place, then by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlacedDoor {
    place: Place,
    beyond: Option<Place>,
    name: String,
    /// Its index in the level's doors.
    #[doc(hidden)]
    pub index: u32,
}

impl PlacedDoor {
    /// These doors of a level, in order.
    #[doc(hidden)]
    pub fn list(
        level: &Model,
        indices: Vec<u32>,
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Exhausted> {
        list(indices, meter, |index| Self::new(level, index))
    }

    #[doc(hidden)]
    pub fn new(level: &Model, index: u32) -> Self {
        let [first, second] = level.doors[index as usize].at;
        let beyond = level.grid().is_none().then(|| level.place(second));
        Self { place: level.place(first), beyond, name: level.door_name(index), index }
    }

    /// The name of the kind that it needs, or the names of several joined by `+`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its first cell in reading order, or the first of the two rooms that it stands between.
    #[must_use]
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The second of its two rooms; `None` on a grid.
    #[must_use]
    pub fn beyond(&self) -> Option<&Place> {
        self.beyond.as_ref()
    }
}
