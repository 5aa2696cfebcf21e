//! Reading the stored form. It goes through the builders, so a damaged file gives an error and
//! never a broken level.

use std::sync::Arc;

use moonring_core::{Budget, Error, Result};

use super::super::canvas::Canvas;
use super::super::doors::{self, Pieces};
use super::super::entry::{Entries, Entry, Format};
use super::super::input::Input;
use super::super::json;
use super::super::legend::{Role, Starter};
use super::super::limits::check_version;
use super::super::options::Options;
use super::super::tree::Node;
use super::write::{ACCEPTED, ARROWS, ASSUMED};
use super::{logic, mechanics};
use crate::model::{Direction, Goal, GraphBuilder, Model, Passage, Spot};

pub(crate) struct Stored;

const WHAT: &str = "stored level";
const VERSION: u64 = 3;

impl Format for Stored {
    fn claims(&self, input: &Input) -> bool {
        input.has_member(&["moonring"])
    }

    fn split<'a>(&self, input: Arc<Input<'a>>, _: &Budget) -> Result<Entries<'a>> {
        Ok(Entry::only(input, |input, budget| {
            let tree = json::parse(input.text(), WHAT, budget)?;
            Form::new(tree.root(input.text()))?.level(&input.options, budget)
        }))
    }

    fn starter(&self, input: &Input, starter: &mut Starter, budget: &Budget) -> Result<()> {
        let tree = json::parse(input.text(), WHAT, budget)?;
        starter.kinds(Form::new(tree.root(input.text()))?.kinds.iter().map(|kind| kind.0));
        Ok(())
    }
}

fn damaged() -> Error {
    Error::invalid("the stored level is damaged")
}

/// The item whose index a node holds.
fn item<'a, T>(items: &'a [T], index: Node) -> Result<&'a T> {
    items.get(present(index)?.index()?).ok_or_else(damaged)
}

fn present(node: Node) -> Result<Node> {
    node.some().ok_or_else(damaged)
}

/// What grids and graphs have alike.
struct Form<'a> {
    file: Node<'a>,
    goal: Goal,
    kinds: Vec<(&'a str, bool)>,
    locks: Vec<Vec<(&'a str, u32)>>,
}

impl<'a> Form<'a> {
    fn new(file: Node<'a>) -> Result<Self> {
        check_version(WHAT, file.need("version")?.at_least(1)?.into(), VERSION)?;
        file.fields([
            "moonring",
            "version",
            "name",
            "goal",
            "goal_is_assumed",
            "remarks",
            "kinds",
            "locks",
            "starts",
            "exits",
            "keys",
            "layout",
            "logic",
            "mechanics",
        ])?;
        let mut kinds = Vec::new();
        let mut locks = Vec::new();
        for kind in file.need("kinds")?.items()? {
            kinds.push((present(kind.item(0))?.text()?, present(kind.item(1))?.flag()?));
        }
        for lock in file.need("locks")?.items()? {
            let need = |need: Node| Ok((item(&kinds, need.item(0))?.0, need.item(1).at_least(1)?));
            locks.push(lock.items()?.map(need).collect::<Result<_>>()?);
        }
        Ok(Self { file, goal: file.need("goal")?.text()?.parse()?, kinds, locks })
    }

    fn level(&self, options: &Options, budget: &Budget) -> Result<Model> {
        let layout = self.file.need("layout")?;
        let mut level = match layout.get("graph").some() {
            Some(graph) => self.graph(graph, options, budget)?,
            None => self.grid(layout.need("grid")?, options, budget)?,
        };
        level.name = self.file.get("name").some().map(Node::text).transpose()?.map(str::to_owned);
        level.goal_is_assumed =
            self.file.need("goal_is_assumed")?.flag()? && options.goal().is_none();
        if options.legend.is_none() {
            // What was to be said of it has been stored.
            level.assumptions.clear();
        }
        let later = std::mem::take(&mut level.remarks);
        for remark in self.file.need("remarks")?.items()? {
            match remark.text()?.strip_prefix(ASSUMED) {
                Some(assumption) => level.assumptions.push(assumption.to_owned()),
                None if remark.text()? == ACCEPTED => level.is_assumed = true,
                None => level.remarks.push(remark.text()?.to_owned()),
            }
        }
        level.remarks.extend(later);
        Ok(level)
    }

    fn grid(&self, grid: Node, options: &Options, budget: &Budget) -> Result<Model> {
        let [rows, door_cells, portals, when] =
            grid.fields(["rows", "doors", "portals", "when"])?;
        let columns = rows.item(0).text()?.len();
        let mut canvas = Canvas::new(rows.items()?.len(), columns, options, budget)?;
        for (row, glyphs) in rows.items()?.enumerate() {
            canvas.meter.spend(columns)?;
            if glyphs.text()?.len() != columns {
                return Err(damaged());
            }
            for (column, glyph) in glyphs.text()?.bytes().enumerate().filter(|cell| cell.1 != b'.')
            {
                match ARROWS.iter().position(|&arrow| arrow == glyph) {
                    Some(direction) => canvas.grid.one_way(row, column, Direction::ALL[direction]),
                    None if glyph == b'#' => canvas.grid.wall(row, column),
                    None => return Err(damaged()),
                };
            }
        }
        for &(kind, spent) in &self.kinds {
            canvas.grid.kind(kind);
            if spent {
                canvas.grid.spent(kind);
            }
        }
        let cell = |index: Node| present(index)?.index().map(|i| (i / columns, i % columns));
        let locks: Vec<u32> =
            self.locks.iter().map(|lock| canvas.grid.lock(lock.clone())).collect();
        let mut pieces = Pieces::default();
        for door in present(door_cells)?.items()? {
            let (row, column) = cell(door.item(0))?;
            canvas.grid.numbered_door(row, column, *item(&locks, door.item(1))?);
            if let Some(piece) = door.item(2).some() {
                pieces.insert((row, column), piece.index()?);
            }
        }
        for key in self.file.need("keys")?.items()? {
            let (row, column) = cell(key.item(0))?;
            canvas.grid.key(row, column, item(&self.kinds, key.item(1))?.0);
        }
        let logic = logic::Stored::read(self.file.get("logic"), &mut canvas.grid.logic)?;
        for &(place, effect, flag) in &logic.switches {
            let (row, column) = cell(place)?;
            canvas.grid.switch(row, column, effect, flag);
        }
        for guarded in when.items()? {
            let (row, column) = cell(guarded.item(0))?;
            guarded.item(1).at_least(1)?;
            canvas.grid.numbered_when(row, column, logic.condition(guarded.item(1))?);
        }
        for (place, role) in mechanics::read(self.file.get("mechanics"), &mut canvas.grid.logic)? {
            let (row, column) = cell(place)?;
            canvas.put(row, column, &role)?;
        }
        let mut put = |cells: Node, role| {
            cells.items()?.try_for_each(|at| cell(at).and_then(|at| canvas.put(at.0, at.1, &role)))
        };
        put(self.file.need("starts")?, Role::Start)?;
        put(self.file.need("exits")?, Role::Exit)?;
        for ends in present(portals)?.items()? {
            put(ends, Role::Portal(ends.item(0).index()?.to_string()))?;
        }
        let mut level = canvas.finish(Some(self.goal), &Canvas::at_cell)?;
        if !pieces.is_empty() {
            doors::separate(&mut level, &pieces);
        }
        Ok(level)
    }

    fn graph(&self, rooms: Node, options: &Options, budget: &Budget) -> Result<Model> {
        let [names, doors, passages, regions] =
            rooms.fields(["names", "doors", "passages", "regions"])?;
        let names: Vec<&str> = names.items()?.map(Node::text).collect::<Result<_>>()?;
        let room = |index: Node| item(&names, index).copied();
        let mut graph = GraphBuilder::new();
        let mut meter = budget.meter();
        for name in &names {
            meter.spend(32)?;
            graph.room(name);
        }
        for &(kind, spent) in &self.kinds {
            graph.kind(kind);
            if spent {
                graph.spent(kind);
            }
        }
        let logic = logic::Stored::read(self.file.get("logic"), &mut graph.logic)?;
        for &(place, effect, flag) in &logic.switches {
            graph.switch(room(place)?, effect, flag);
        }
        for (place, role) in mechanics::read(self.file.get("mechanics"), &mut graph.logic)? {
            match role {
                Role::Once => graph.once(room(place)?),
                Role::Slot => graph.slot(room(place)?),
                Role::Plate(name) => graph.plate(room(place)?, &name),
                _ => return Err(damaged()),
            };
        }
        for lock in &self.locks {
            graph.lock(lock.clone());
        }
        for region in regions.items()? {
            graph.region(room(region.item(0))?, region.item(1).text()?);
        }
        let mut made = Vec::new();
        for door in present(doors)?.items()? {
            made.push(graph.door(item(&self.locks, door.item(0))?.clone()));
        }
        for passage in present(passages)?.items()? {
            meter.spend(32)?;
            let guards = present(passage.item(2))?.items()?.map(|door| item(&made, door).copied());
            let guards = guards.collect::<Result<Vec<_>>>()?;
            let when = logic.condition(passage.item(3))?;
            graph.link(room(passage.item(0))?, room(passage.item(1))?, &guards, when);
            if let Some(toll) = passage.item(4).some() {
                graph.toll(item(&self.locks, toll)?.clone());
            }
        }
        for key in self.file.need("keys")?.items()? {
            graph.key(room(key.item(0))?, item(&self.kinds, key.item(1))?.0);
        }
        for start in self.file.need("starts")?.items()? {
            graph.start(room(start)?);
        }
        for exit in self.file.need("exits")?.items()? {
            graph.exit(room(exit)?);
        }
        graph.goal(self.goal);

        // Passages are stored by the rooms that they leave, which loses which of a door's was first.
        let mut level = options.finish_graph(graph, &str::to_owned, &|error, _| error)?;
        for (door, stored) in doors.items()?.enumerate() {
            let [from, to] = stored.item(1).naturals()?[..] else { return Err(damaged()) };
            let guards = |way: Passage| way.to == to && way.doors.contains(&(door as u32));
            if from as usize >= level.marks.len() || !level.passages(from as Spot).any(guards) {
                return Err(damaged());
            }
            level.doors[door].at = [from, to];
        }
        Ok(level)
    }
}
