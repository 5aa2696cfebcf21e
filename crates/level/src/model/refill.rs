//! The same level with other keys.

use moonring_core::Result;

use super::kinds::Catalogue;
use super::logic::LogicBuilder;
use super::{Key, Model, Shape, Spot, mark};
use crate::format::assume_unknown;

/// So many keys of the kind with this name, in one place.
#[derive(Clone, Copy, Debug)]
pub struct Pile<'a> {
    /// Where they lie.
    pub spot: Spot,
    /// The name of their kind, which may be new to the level.
    pub kind: &'a str,
    /// How many there are.
    pub count: u32,
}

impl Model {
    /// The level with these keys in place of its own. Kinds get new numbers, and conditions are
    /// read again, since what they can see depends on how many keys there are.
    ///
    /// # Errors
    /// If a new kind has the name of something else, or there are too many.
    pub fn with_keys(&self, piles: &[Pile]) -> Result<Self> {
        let mut catalogue = Catalogue::of(self.kinds.clone(), self.written_locks().to_vec());
        for pile in piles {
            let key = Key { spot: pile.spot, kind: catalogue.kind(pile.kind) };
            catalogue.keys.extend(std::iter::repeat_n(key, pile.count as usize));
        }
        let contents = catalogue.finish().map_err(|error| error.0)?;
        let mut level = self.clone();
        let logic = LogicBuilder::of(&self.logic, self.kinds.len());
        level.logic = logic.finish(&contents, &|error, _| error)?.0;
        level.kinds = contents.kinds;
        level.key_kinds = contents.key_kinds;
        level.locks = contents.locks;
        level.written_locks = contents.written_locks;
        level.move_keys(contents.keys);

        let unknown = assume_unknown(self);
        if let Some(index) = self.assumptions.iter().position(|it| Some(it) == unknown.as_ref()) {
            let still_unknown = assume_unknown(&level);
            level.assumptions.splice(index..=index, still_unknown);
        }
        Ok(level)
    }

    /// Lays the keys anew. There must be as many of each kind as before.
    pub fn move_keys(&mut self, mut keys: Vec<Key>) {
        keys.sort_unstable_by_key(|key| (key.spot, key.kind));
        self.keys.iter().for_each(|key| self.marks[key.spot as usize] &= !mark::KEY);
        for key in &keys {
            self.marks[key.spot as usize] |= mark::KEY;
        }
        self.keys = keys;
    }

    /// Its keys, as [`Self::with_keys`] takes them.
    pub fn piles(&self) -> impl Iterator<Item = Pile<'_>> {
        self.keys.chunk_by(|one, other| one == other).map(|alike| Pile {
            spot: alike[0].spot,
            kind: self.kind_name(alike[0].kind),
            count: alike.len() as u32,
        })
    }

    /// Adds a place that no passage enters. Keys that are moved there cannot be had, while the
    /// goal and the conditions still count them. All other places and moves keep their numbers.
    pub fn add_sealed_place(&mut self) -> Spot {
        match &mut self.shape {
            Shape::Graph(graph) => {
                graph.names.push(String::new());
                graph.index_links();
                self.marks.push(0);
                self.marks.len() as Spot - 1
            }
            Shape::Grid(grid) => {
                grid.rows += 2;
                self.marks.resize(self.marks.len() + 2 * grid.stride(), mark::WALL);
                let sealed = grid.rows * grid.stride();
                self.marks[sealed] = 0;
                sealed as Spot
            }
        }
    }
}
