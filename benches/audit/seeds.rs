//! Seeds of the outside worlds by a plain assumed fill, which proves nothing about them.

use moonring::maze::Level;
use moonring_core::Random;
use moonring_level::model::{Model, Place, Spot, Test};
use serde_json::{Value, json};

/// What one item gives: kinds by name, and how many of each.
type Gives = Vec<(String, u32)>;

pub(crate) struct Shuffler {
    /// The world's file, without the pool's items.
    emptied: Value,
    level: Level,
    locations: Vec<Spot>,
    /// The index in the file of each location's room.
    rooms: Vec<usize>,
    items: Vec<Gives>,
}

impl Shuffler {
    pub(crate) fn new(world: &str, pool: &str) -> Self {
        let level = Level::parse(world).unwrap();
        let [mut emptied, pool] =
            [world, pool].map(|text| serde_json::from_str::<Value>(text).unwrap());
        let mut items = Vec::<Gives>::new();
        for item in pool["items"].as_array().unwrap() {
            let gives = item["gives"].as_object().unwrap().iter();
            let gives = gives.map(|(kind, count)| (kind.clone(), count.as_u64().unwrap() as u32));
            let count = item["count"].as_u64().unwrap_or(1) as usize;
            items.extend(std::iter::repeat_n(gives.collect(), count));
        }
        let mut locations = Vec::new();
        let mut rooms = Vec::new();
        for (index, room) in emptied["rooms"].as_array_mut().unwrap().iter_mut().enumerate() {
            if pool["locations"].as_array().unwrap().contains(&room["name"]) {
                let place = Place::Room(room["name"].as_str().unwrap().to_owned());
                locations.push(Model::of(&level).spot(&place).unwrap());
                rooms.push(index);
                if let Some(holds) = room.get_mut("holds").and_then(Value::as_object_mut) {
                    holds.retain(|kind, _| !items.iter().flatten().any(|gift| gift.0 == *kind));
                }
            }
        }
        Self { emptied, level, locations, rooms, items }
    }

    /// The file of a seed. It is the first of three tries in which every item finds a place, or else the last.
    pub(crate) fn seed(&self, seed: u64) -> String {
        let random = &mut Random::new(seed);
        [false, false, true].into_iter().find_map(|is_last| self.fill(random, is_last)).unwrap()
    }

    /// Puts each item where a player could get with all those that are still to be placed.
    fn fill(&self, random: &mut Random, is_last: bool) -> Option<String> {
        let level = Model::of(&self.level);
        let kinds = |gives: &Gives| -> Vec<usize> {
            let number = |name: &str| level.key_kinds().position(|kind| kind == name);
            let each = gives.iter().flat_map(|(name, count)| vec![number(name); *count as usize]);
            each.flatten().collect()
        };
        let mut items: Vec<_> = self.items.iter().map(|gives| (gives, kinds(gives))).collect();
        let mut lying = vec![Vec::new(); level.marks.len()];
        for key in &level.keys {
            let is_of_pool = items.iter().any(|item| item.1.contains(&(key.kind as usize)));
            if !(is_of_pool && self.locations.contains(&key.spot)) {
                lying[key.spot as usize].push(key.kind as usize);
            }
        }
        let mut file = self.emptied.clone();
        let mut empty: Vec<usize> = (0..self.locations.len()).collect();
        // Single items go first, since ammunition can go almost anywhere.
        random.shuffle(&mut items);
        items.sort_by_key(|item| self.items.iter().filter(|&other| other == item.0).count() < 4);
        random.shuffle(&mut empty);
        while let Some((gives, kinds)) = items.pop() {
            let mut held = vec![0; level.flag_numbers().end as usize];
            items.iter().flat_map(|item| &item.1).for_each(|&kind| held[kind] += 1);
            let is_reached = flood(level, &lying, held);
            let near = empty.iter().position(|&at| is_reached[self.locations[at] as usize]);
            let at = empty.remove(near.or(is_last.then_some(0))?);
            random.shuffle(&mut empty);
            lying[self.locations[at] as usize].extend(kinds);
            for (kind, count) in gives {
                file["rooms"][self.rooms[at]]["holds"][kind] = json!(count);
            }
        }
        Some(file.to_string())
    }
}

/// The rooms within reach of a player who loses nothing.
fn flood(level: &Model, lying: &[Vec<usize>], mut held: Vec<u32>) -> Vec<bool> {
    let mut is_reached = vec![false; level.marks.len()];
    let mut pending = level.starts.clone();
    let mut refused = Vec::new();
    while !pending.is_empty() {
        while let Some(room) = pending.pop() {
            if !std::mem::replace(&mut is_reached[room as usize], true) {
                lying[room as usize].iter().for_each(|&kind| held[kind] += 1);
                for passage in level.passages(room) {
                    if passage.guard().is_empty() {
                        pending.push(passage.to);
                    } else {
                        refused.push(passage);
                    }
                }
            }
        }
        let passes = |test: Test| test.passes(held[test.need().kind as usize]);
        refused.retain(|passage| !is_reached[passage.to as usize]);
        let open =
            refused.iter().filter(|p| level.logic.conditions().holds_but_for_not(p.when, &passes));
        pending.extend(open.map(|passage| passage.to));
    }
    is_reached
}
