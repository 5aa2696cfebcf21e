//! Any level in the words of a legend, or as a JSON room graph, so that an editor can change it.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::doors::are_separate;
use super::legend::Role;
use super::logic::EFFECTS;
use super::stored::needs_version_3;
use crate::Level;
use crate::model::{Condition, Direction, Graph, Grid, Model, Shape, Spot, feature, mark};

impl Level {
    /// For the playground, and not part of the API. A grid is its `cells`, each a list of roles,
    /// and the `legend` of all else. Any other level is a `file` that reads as it does.
    #[doc(hidden)]
    #[must_use]
    pub fn draft(&self) -> Value {
        self.0.draft()
    }
}

impl Model {
    pub(crate) fn draft(&self) -> Value {
        let mut settings = settings(self);
        let is_separate = are_separate(self);
        // A legend joins all the door cells that touch, or none, and a room has one start at most.
        let has_no_words = match &self.shape {
            Shape::Grid(grid) => is_separate && grid.door_cells.len() > self.doors.len(),
            Shape::Graph(_) => (1..self.walkers())
                .any(|walker| self.starts[..walker].contains(&self.starts[walker])),
        };
        match &self.shape {
            _ if has_no_words => {
                json!({ "file": self.to_json().parse::<Value>().unwrap_or_default() })
            }
            Shape::Graph(graph) => {
                settings.extend(rooms(self, graph));
                json!({ "file": settings })
            }
            Shape::Grid(grid) => {
                settings.extend(is_separate.then(|| ("separate_doors".to_owned(), true.into())));
                let row = |row| -> Value {
                    let spots = (0..grid.columns).filter_map(|column| grid.spot(row, column));
                    spots.map(|spot| roles(self, grid, spot)).collect()
                };
                json!({ "cells": (0..grid.rows).map(row).collect::<Value>(), "legend": settings })
            }
        }
    }
}

/// What a legend and a room graph write alike.
fn settings(level: &Model) -> Map<String, Value> {
    let logic = &level.logic;
    let conditions = level.logic.conditions();
    let spent = level.kinds.iter().filter(|kind| kind.spent);
    let flags = logic.flags.iter();
    fields([
        ("version", if needs_version_3(level) { 3 } else { 2 }.into()),
        ("goal", level.goal.name().into()),
        ("win", logic.win.map(|win| conditions.text(win)).into()),
        ("warp", logic.has_warp.into()),
        ("keys", spent.map(|kind| (&*kind.name, json!({ "spent": true }))).collect()),
        ("flags", flags.map(|flag| (&*flag.name, json!({ "on": flag.is_on_at_first }))).collect()),
        ("conditions", conditions.named.iter().map(|(name, text)| (name, &**text)).collect()),
        ("groups", json!(logic.groups)),
    ])
}

/// The fields that say something.
fn fields(all: impl IntoIterator<Item = (&'static str, Value)>) -> Map<String, Value> {
    let says_something = |field: &(_, Value)| match &field.1 {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
        _ => true,
    };
    all.into_iter().filter(says_something).map(|(name, value)| (name.to_owned(), value)).collect()
}

fn held(level: &Model, spot: Spot) -> BTreeMap<&str, u32> {
    let mut counts = BTreeMap::new();
    for key in level.keys_at(spot) {
        *counts.entry(level.kind_name(level.kind_of(key))).or_default() += 1;
    }
    counts
}

/// What a lock needs, as it was given.
fn lock_needs(level: &Model, lock: u32) -> impl Iterator<Item = (String, u32)> {
    let needs = level.written_locks()[lock as usize].iter();
    needs.map(|need| (level.kind_name(need.kind).to_owned(), need.count))
}

fn needs(level: &Model, door: u32) -> impl Iterator<Item = (String, u32)> {
    lock_needs(level, level.doors[door as usize].lock)
}

/// Some needs as a room graph has them.
fn counts(needs: impl Iterator<Item = (String, u32)>) -> Value {
    needs
        .map(|(kind, count)| (kind, if count == Level::ALL { json!("all") } else { json!(count) }))
        .collect()
}

/// The roles of a place that take version 3.
pub(super) fn mechanical_roles(level: &Model, spot: Spot) -> Vec<Role> {
    let mechanics = &level.mechanics;
    let mut roles =
        Vec::from_iter(mechanics.blocks.binary_search(&spot).is_ok().then_some(Role::Block));
    roles.extend(level.slots.binary_search(&spot).is_ok().then_some(Role::Slot));
    if mechanics.features(spot) == 0 {
        return roles;
    }
    let plain =
        [(feature::ICE, Role::Ice), (feature::RESETS, Role::Resets), (feature::ONCE, Role::Once)];
    roles.extend(plain.into_iter().filter(|role| mechanics.has(spot, role.0)).map(|role| role.1));
    for counter in level.logic.counters.iter().filter(|it| it.places.binary_search(&spot).is_ok()) {
        let role = if counter.plates.contains(&spot) { Role::Plate } else { Role::Target };
        roles.push(role(counter.name.clone()));
    }
    roles.extend(
        mechanics.tolls.get(&spot).map(|&lock| Role::Toll(lock_needs(level, lock).collect())),
    );
    roles.extend(
        mechanics.teleports.get(&spot).map(|landing| Role::Teleport(format!("t{landing}"))),
    );
    roles.extend(mechanics.has(spot, feature::LANDING).then(|| Role::Landing(format!("t{spot}"))));
    roles
}

fn roles(level: &Model, grid: &Grid, spot: Spot) -> Value {
    let mut roles = Vec::from_iter(level.has(spot, mark::WALL).then_some(Role::Wall));
    roles.extend(level.starts.iter().filter(|&&start| start == spot).map(|_| Role::Start));
    roles.extend(level.has(spot, mark::EXIT).then_some(Role::Exit));
    let keys = held(level, spot).into_iter();
    roles.extend(keys.map(|(kind, count)| Role::Key(kind.to_owned(), count)));
    if level.has(spot, mark::DOOR) {
        roles.push(Role::Door(needs(level, *grid.door_at(spot)).collect()));
    }
    roles.extend(Direction::of_marks(level.marks[spot as usize]).map(Role::OneWay));
    roles.extend(level.twin(spot).map(|twin| Role::Portal(format!("p{}", twin.min(spot)))));
    let when = Some(grid.condition_at(spot)).filter(|&when| when != Condition::ALWAYS);
    roles.extend(when.map(|when| Role::When(level.logic.conditions().text(when).to_owned())));
    for switch in level.switches_at(spot).map(|switch| &level.logic.switches[switch as usize]) {
        roles.push(Role::Effect(switch.effect, level.kind_name(switch.flag).to_owned()));
    }
    roles.extend(mechanical_roles(level, spot));
    roles.extend(roles.is_empty().then_some(Role::Floor));
    roles.iter().map(Role::to_string).collect()
}

fn rooms(level: &Model, graph: &Graph) -> Map<String, Value> {
    let door_name = |door: u32| format!("door-{}", door + 1);
    let spots = 0..graph.names.len() as Spot;
    let room = |spot: Spot| {
        let effects = EFFECTS.map(|(word, effect)| {
            let switches = level.switches_at(spot).map(|it| &level.logic.switches[it as usize]);
            let alike = switches.filter(|switch| switch.effect == effect);
            (word, alike.map(|switch| level.kind_name(switch.flag)).collect())
        });
        let plates = level.logic.counters.iter().filter(|counter| counter.plates.contains(&spot));
        let plain = [
            ("name", graph.names[spot as usize].as_str().into()),
            ("region", graph.regions.get(&spot).map(String::as_str).into()),
            ("start", level.starts.contains(&spot).into()),
            ("exit", level.has(spot, mark::EXIT).into()),
            ("holds", held(level, spot).into_iter().collect()),
            ("once", level.mechanics.has(spot, feature::ONCE).into()),
            ("slot", level.slots.contains(&spot).into()),
            ("plates", plates.map(|counter| &*counter.name).collect()),
        ];
        fields(plain.into_iter().chain(effects))
    };
    let mut passages = Vec::new();
    for from in spots.clone() {
        for way in level.passages(from) {
            let mut ways_back = level.passages(way.to);
            let is_two_way = ways_back.any(|back| {
                back.to == from
                    && back.guard() == way.guard()
                    && level.toll_lock(back) == level.toll_lock(way)
            });
            let when = (way.when != Condition::ALWAYS).then_some(way.when);
            passages.extend((!is_two_way || from <= way.to).then(|| {
                fields([
                    ("from", graph.names[from as usize].as_str().into()),
                    ("to", graph.names[way.to as usize].as_str().into()),
                    ("one_way", (!is_two_way).into()),
                    ("doors", way.doors.iter().copied().map(door_name).collect()),
                    ("when", when.map(|when| level.logic.conditions().text(when)).into()),
                    (
                        "toll",
                        level.toll_lock(way).map(|lock| counts(lock_needs(level, lock))).into(),
                    ),
                ])
            }));
        }
    }
    let door = |door| (door_name(door), counts(needs(level, door)));
    fields([
        ("name", level.name().into()),
        ("doors", (0..level.doors.len() as u32).map(door).collect()),
        ("rooms", spots.map(room).collect()),
        ("passages", passages.into()),
    ])
}
