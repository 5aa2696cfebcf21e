//! Any level in the words of a legend, or as a JSON room graph, so that an editor can change it.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::doors::are_separate;
use super::legend::Role;
use super::logic::EFFECTS;
use crate::Level;
use crate::model::{Condition, Direction, Graph, Grid, Model, Shape, Spot, mark};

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
    let (logic, conditions) = (&level.logic, level.logic.conditions());
    let spent = level.kinds.iter().filter(|kind| kind.spent);
    let flags = logic.flags.iter();
    fields([
        ("version", 2.into()),
        ("goal", level.goal.name().into()),
        ("win", logic.win.map(|win| conditions.text(win)).into()),
        ("warp", logic.has_warp.into()),
        ("keys", spent.map(|kind| (&*kind.name, json!({ "spent": true }))).collect()),
        ("flags", flags.map(|flag| (&*flag.name, json!({ "on": flag.is_on_at_first }))).collect()),
        ("conditions", conditions.named.iter().map(|(name, text)| (name, &**text)).collect()),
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

fn needs(level: &Model, door: u32) -> impl Iterator<Item = (String, u32)> {
    level.needs(door).iter().map(|need| (level.kind_name(need.kind).to_owned(), need.count))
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
        let plain = [
            ("name", graph.names[spot as usize].as_str().into()),
            ("region", graph.regions.get(&spot).map(String::as_str).into()),
            ("start", level.starts.contains(&spot).into()),
            ("exit", level.has(spot, mark::EXIT).into()),
            ("holds", held(level, spot).into_iter().collect()),
        ];
        fields(plain.into_iter().chain(effects))
    };
    let mut passages = Vec::new();
    for from in spots.clone() {
        for way in level.passages(from) {
            let mut ways_back = level.passages(way.to);
            let is_two_way = ways_back.any(|back| back.to == from && back.guard() == way.guard());
            let when = (way.when != Condition::ALWAYS).then_some(way.when);
            passages.extend((!is_two_way || from <= way.to).then(|| {
                fields([
                    ("from", graph.names[from as usize].as_str().into()),
                    ("to", graph.names[way.to as usize].as_str().into()),
                    ("one_way", (!is_two_way).into()),
                    ("doors", way.doors.iter().copied().map(door_name).collect()),
                    ("when", when.map(|when| level.logic.conditions().text(when)).into()),
                ])
            }));
        }
    }
    let door = |door| (door_name(door), needs(level, door).collect::<Value>());
    fields([
        ("name", level.name().into()),
        ("doors", (0..level.doors.len() as u32).map(door).collect()),
        ("rooms", spots.map(room).collect()),
        ("passages", passages.into()),
    ])
}
