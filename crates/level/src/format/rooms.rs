//! Our own JSON graph of rooms. `docs/rooms.schema.json` is its schema.

use std::sync::Arc;

use moonring_core::budget::Meter;
use moonring_core::text::{quoted, suggestion};
use moonring_core::{Budget, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{Entries, Entry, Format};
use super::input::Input;
use super::json;
use super::legend::{Role, Starter};
use super::limits::check_version;
use super::logic::EFFECTS;
use super::tree::{Node, Tree};
use crate::model::{Condition, DoorId, GraphBuilder, Level, Model, Positions};

pub(super) struct Rooms;

const WHAT: &str = "JSON room graph";
const VERSION: u64 = 3;
/// About how long a room or a passage takes, in the steps of a [`Meter`].
const STEPS: usize = 64;

/// It is last among the JSON objects, and takes any so as to say what is wrong with it.
impl Format for Rooms {
    fn claims(&self, input: &Input) -> bool {
        json::is_object(input.text())
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, _: &Budget) -> Result<Entries<'a>> {
        Ok(Entry::only(input, |input, budget| {
            let tree = parse(input, budget)?;
            let file = tree.root(input.text());
            Walk::new(file, budget)?.level(file, input)
        }))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()> {
        let tree = parse(input, budget)?;
        let walk = Walk::new(tree.root(input.text()), budget)?;
        starter.line("", "A room graph gives its own roles; a legend can override goal and keys.");
        starter.kinds(walk.kinds);
        starter.spent.extend(walk.spent.into_iter().map(str::to_owned));
        Ok(())
    }
}

fn parse(input: &Input, budget: &Budget) -> Result<Tree> {
    let is_ours = input.has_member(&["rooms", "passages", "version"]);
    let tree = json::parse(input.text(), if is_ours { WHAT } else { "JSON file" }, budget)?;
    if !is_ours {
        let cause = "this JSON is not a Tiled map, an LDtk project or a room graph";
        return Err(Error::invalid(cause).at(0, 0));
    }
    // Before anything that a newer version may change.
    let version = tree.root(input.text()).need("version")?.at_least(1)?;
    check_version(WHAT, version.into(), VERSION).map(|()| tree)
}

/// A file on its way into a builder.
struct Walk<'a> {
    graph: GraphBuilder,
    meter: Meter<'a>,
    rooms: FxHashSet<&'a str>,
    /// What each named door needs, and the door once a passage has it.
    doors: FxHashMap<&'a str, (Node<'a>, Option<DoorId>)>,
    /// The kinds that rooms hold and doors need.
    kinds: FxHashSet<&'a str>,
    spent: Vec<&'a str>,
    remarks: Vec<String>,
    /// Where each flag and named condition is first named.
    places: FxHashMap<&'a str, Node<'a>>,
    /// Where each room is in the file.
    offsets: Vec<usize>,
    version: u32,
}

/// The error for a name that is not among `known`.
fn unknown(noun: &str, name: Node, known: &mut dyn Iterator<Item = &str>) -> Error {
    let text = name.scalar();
    name.fault(format!("there is no {noun} {}{}", quoted(&text), suggestion(&text, known)))
}

impl<'a> Walk<'a> {
    fn new(file: Node<'a>, budget: &'a Budget) -> Result<Self> {
        let [version, keys, doors, passages, .., groups, _, _, _, _] = file.fields([
            "version",
            "keys",
            "doors",
            "passages",
            "rooms",
            "goal",
            "name",
            "$schema",
            "comment",
            "groups",
            "flags",
            "conditions",
            "win",
            "warp",
        ])?;
        let meter = budget.meter();
        let version = version.natural()?;
        let mut walk = Self {
            graph: GraphBuilder::new(),
            meter,
            rooms: FxHashSet::default(),
            doors: FxHashMap::default(),
            kinds: FxHashSet::default(),
            spent: Vec::new(),
            remarks: Vec::new(),
            places: FxHashMap::default(),
            offsets: Vec::new(),
            version,
        };
        walk.declare(file)?;
        walk.since(3, groups)?;
        for group in groups.members()? {
            let kinds = group.items()?.map(Node::text).collect::<Result<Vec<_>>>()?;
            walk.graph.group(group.name, kinds);
            walk.places.insert(group.name, group);
        }
        for door in doors.members()? {
            walk.counts(door)?;
            walk.doors.insert(door.name, (door, None));
        }
        file.need("rooms")?.items()?.try_for_each(|room| walk.room(room))?;
        passages.items()?.try_for_each(|passage| walk.passage(passage))?;
        keys.members()?.into_iter().try_for_each(|kind| walk.kind(kind))?;
        Ok(walk)
    }

    fn level(mut self, file: Node, input: &Input) -> Result<Model> {
        if let Some(goal) = file.get("goal").some() {
            self.graph.goal(goal.text()?.parse().map_err(|error| goal.at(error))?);
        }
        let mut level = {
            let blame = |error, name: &str| match self.places.get(name) {
                Some(node) if node.name == name => node.at_name(error),
                Some(node) => node.at(error),
                None => error,
            };
            input.options.finish_graph(self.graph, &str::to_owned, &blame)?
        };
        level.name = file.get("name").some().map(Node::text).transpose()?.map(str::to_owned);
        level.positions = Positions::of_offsets(input.text(), &self.offsets);
        for remark in self.remarks {
            level.assumptions.push(format!("{remark}; correct the name or take it out"));
            level.remarks.push(remark);
        }
        Ok(level)
    }

    /// A field of version 2, if it is there.
    fn newer(&self, field: Node<'a>) -> Result<Option<Node<'a>>> {
        self.since(2, field)
    }

    /// A field that came with a version, if it is there.
    fn since(&self, version: u32, field: Node<'a>) -> Result<Option<Node<'a>>> {
        if self.version < version && field.some().is_some() {
            let cause = format!("the field `{}` needs `\"version\": {version}`", field.name);
            return Err(field.at_name(Error::invalid(cause)));
        }
        Ok(field.some())
    }

    fn condition(&mut self, field: Node<'a>) -> Result<Option<Condition>> {
        let Some(text) = self.newer(field)?.map(Node::text).transpose()? else { return Ok(None) };
        self.meter.spend(text.len())?;
        self.graph.logic.condition(text).map(Some).map_err(|error| field.within(error))
    }

    fn declare(&mut self, file: Node<'a>) -> Result<()> {
        let [flags, conditions, win, warp] =
            ["flags", "conditions", "win", "warp"].map(|name| file.get(name));
        [flags, conditions, warp].into_iter().try_for_each(|field| self.newer(field).map(drop))?;
        for flag in flags.members()? {
            let [is_on] = flag.fields(["on"])?;
            self.graph.flag(flag.name, is_on.flag()?);
            self.places.insert(flag.name, flag);
        }
        for named in conditions.members()? {
            self.meter.spend(named.text()?.len())?;
            self.graph
                .logic
                .name(named.name, named.text()?)
                .map_err(|error| named.within(error))?;
            self.places.insert(named.name, named);
        }
        self.graph.logic.win = self.condition(win)?;
        self.graph.logic.has_warp = warp.flag()?;
        Ok(())
    }

    /// So many keys of each kind.
    fn counts(&mut self, counts: Node<'a>) -> Result<Vec<(&'a str, u32)>> {
        let mut all = Vec::new();
        for count in counts.members()? {
            self.kinds.insert(count.name);
            let is_all = self.version >= 3 && count.scalar() == "all";
            all.push((count.name, if is_all { Level::ALL } else { count.at_least(1)? }));
        }
        Ok(all)
    }

    fn kind(&mut self, kind: Node<'a>) -> Result<()> {
        let [spent] = kind.fields(["spent"])?;
        let is_spent = spent.flag()?;
        if !self.kinds.contains(kind.name) {
            self.meter.spend(self.kinds.len() * STEPS)?;
            let name = quoted(kind.name);
            let hint = suggestion(kind.name, self.kinds.iter().copied());
            self.remarks.push(format!("`keys` names {name}, which no room or door has{hint}"));
        } else if is_spent {
            self.graph.spent(kind.name);
            self.spent.push(kind.name);
        }
        Ok(())
    }

    fn room(&mut self, room: Node<'a>) -> Result<()> {
        self.meter.spend(STEPS)?;
        let [name, start, exit, holds, _, region, once, slot, plates, effects @ ..] =
            room.fields([
                "name", "start", "exit", "holds", "comment", "region", "once", "slot", "plates",
                "sets", "clears", "toggles",
            ])?;
        let text = room.need("name")?.text()?;
        if !self.rooms.insert(text) {
            return Err(name.fault(format!("there are two rooms {}", quoted(text))));
        }
        self.graph.room(text);
        self.offsets.push(name.offset());
        if start.flag()? {
            self.graph.start(text);
        }
        if exit.flag()? {
            self.graph.exit(text);
        }
        if let Some(region) = self.newer(region)? {
            self.graph.region(text, region.text()?);
        }
        [once, slot, plates].into_iter().try_for_each(|field| self.since(3, field).map(drop))?;
        if once.flag()? {
            self.graph.once(text);
        }
        if slot.flag()? {
            self.graph.slot(text);
        }
        for plate in plates.items()? {
            self.places.entry(plate.text()?).or_insert(plate);
            self.graph.plate(text, plate.text()?);
        }
        for (flags, (_, effect)) in effects.into_iter().zip(EFFECTS) {
            self.newer(flags)?;
            for flag in flags.items()? {
                self.places.entry(flag.text()?).or_insert(flag);
                self.graph.switch(text, effect, flag.text()?);
            }
        }
        for (kind, count) in self.counts(holds)? {
            Role::check_keys(count).map_err(|error| holds.at(error))?;
            self.meter.budget.ensure_room(16 * count as usize)?;
            self.meter.spend(count as usize)?;
            (0..count).for_each(|_| _ = self.graph.key(text, kind));
        }
        Ok(())
    }

    fn end(&self, passage: Node<'a>, end: &'static str) -> Result<&'a str> {
        let end = passage.need(end)?;
        let known = self.rooms.get(end.text()?).copied();
        known.ok_or_else(|| unknown("room", end, &mut self.rooms.iter().copied()))
    }

    fn passage(&mut self, passage: Node<'a>) -> Result<()> {
        self.meter.spend(STEPS)?;
        let [_, _, one_way, needs, doors, _, when, toll] = passage
            .fields(["from", "to", "one_way", "needs", "doors", "comment", "when", "toll"])?;
        self.since(3, toll)?;
        let toll = self.counts(toll)?;
        let when = self.condition(when)?.unwrap_or_default();
        let from = self.end(passage, "from")?;
        let to = self.end(passage, "to")?;
        let needs = self.counts(needs)?;
        let mut guards = Vec::from_iter((!needs.is_empty()).then(|| self.graph.door(needs)));
        for name in doors.items()? {
            guards.push(self.named_door(name)?);
        }
        self.graph.link(from, to, &guards, when).toll(toll.iter().copied());
        if !one_way.flag()? {
            self.graph.link(to, from, &guards, when).toll(toll);
        }
        Ok(())
    }

    fn named_door(&mut self, name: Node<'a>) -> Result<DoorId> {
        match self.doors.get(name.text()?) {
            None => Err(unknown("door", name, &mut self.doors.keys().copied())),
            Some(&(_, Some(door))) => Ok(door),
            Some(&(needs, None)) => {
                let counts = self.counts(needs)?;
                let door = self.graph.door(counts);
                self.doors.insert(needs.name, (needs, Some(door)));
                Ok(door)
            }
        }
    }
}
