//! Writing the stored form.

use serde_json::{Value, json};

use super::super::doors::are_separate;
use super::{logic, mechanics};
use crate::Level;
use crate::model::{Condition, Direction, Goal, Graph, Grid, Logic, Model, Shape, Spot, mark};

/// The one-way cells, in the order of [`Direction::ALL`].
pub(super) const ARROWS: [u8; 4] = *b"^v<>";
/// What an assumption begins with among the remarks, where the first release shows it too.
pub(super) const ASSUMED: &str = "assumed: ";
/// The remark that says that the user has accepted them.
pub(super) const ACCEPTED: &str = "the assumptions are taken as true";

const MOST_KINDS_OF_VERSION_1: usize = 64;

fn list<T>(items: impl IntoIterator<Item = T>, item: impl Fn(T) -> Value) -> Value {
    items.into_iter().map(item).collect()
}

impl Level {
    /// The level as JSON, which [`Level::parse`] of this or any later release reads back equal.
    ///
    /// ```
    /// use moonring::maze::Level;
    ///
    /// let level = Level::parse("f0.F..1")?;
    /// assert_eq!(Level::parse(&level.to_json())?, level);
    /// # Ok::<(), moonring::Error>(())
    /// ```
    #[must_use]
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }
}

impl Model {
    pub(crate) fn to_json(&self) -> String {
        let place = |&spot: &Spot| json!(self.grid().map_or(spot as usize, |g| index(g, spot)));
        let mut remarks = self.remarks.clone();
        remarks.extend(self.assumptions.iter().map(|text| format!("{ASSUMED}{text}")));
        remarks.extend(self.is_assumed.then(|| ACCEPTED.to_owned()));
        let is_separate = are_separate(self);
        let layout = match &self.shape {
            Shape::Grid(grid) => json!({ "grid": cells(self, grid, is_separate) }),
            Shape::Graph(graph) => json!({ "graph": rooms(self, graph) }),
        };
        let has_logic = self.logic != Logic::default();
        let has_mechanics = mechanics::is_needed(self);
        let is_new = is_separate
            || has_logic
            || self.key_kinds > MOST_KINDS_OF_VERSION_1
            || !matches!(self.goal, Goal::Exit | Goal::Keys | Goal::KeysThenExit)
            || matches!(&self.shape, Shape::Graph(graph) if !graph.regions.is_empty());
        let mut form = json!({
            "moonring": env!("CARGO_PKG_VERSION"),
            "version": if has_mechanics { 3 } else if is_new { 2 } else { 1 },
            "name": self.name,
            "goal": self.goal.name(),
            "goal_is_assumed": self.goal_is_assumed,
            "remarks": remarks,
        });
        form["kinds"] = list(&self.kinds, |kind| json!([kind.name, kind.spent]));
        form["locks"] =
            list(self.written_locks(), |lock| list(lock, |need| json!([need.kind, need.count])));
        form["starts"] = list(&self.starts, place);
        form["exits"] = list(&self.exits, place);
        form["keys"] = list(&self.keys, |key| json!([place(&key.spot), key.kind]));
        form["layout"] = layout;
        if has_logic {
            form["logic"] = logic::write(self, &place);
        }
        if has_mechanics {
            form["mechanics"] = mechanics::write(self, &place);
        }
        form.to_string()
    }
}

fn index(grid: &Grid, spot: Spot) -> usize {
    let (row, column) = grid.cell(spot);
    row * grid.columns + column
}

fn cells(level: &Model, grid: &Grid, is_separate: bool) -> Value {
    let glyph = |&marks: &u8| match Direction::of_marks(marks) {
        Some(direction) => char::from(ARROWS[direction as usize]),
        None if marks & mark::WALL != 0 => '#',
        None => '.',
    };
    let rows = level.marks.chunks(grid.stride()).skip(1).take(grid.rows);
    let door = |&(spot, door): &(Spot, u32)| {
        let cell = index(grid, spot);
        let lock = level.doors[door as usize].lock;
        if is_separate { json!([cell, lock, door]) } else { json!([cell, lock]) }
    };
    let portals = grid.portals.iter().filter(|ends| ends.0 < ends.1);
    let mut cells = Value::Null;
    cells["rows"] =
        list(rows, |row| row[..grid.columns].iter().map(glyph).collect::<String>().into());
    cells["doors"] = list(&grid.door_cells, door);
    cells["portals"] = list(portals, |ends| json!([index(grid, ends.0), index(grid, ends.1)]));
    if !grid.conditions.is_empty() {
        cells["when"] = list(&grid.conditions, |cell| json!([index(grid, cell.0), cell.1.0]));
    }
    cells
}

fn rooms(level: &Model, graph: &Graph) -> Value {
    let mut passages = Vec::new();
    for from in 0..graph.names.len() as Spot {
        passages.extend(level.passages(from).map(|way| match (way.when, level.toll_lock(way)) {
            (Condition::ALWAYS, None) => json!([from, way.to, way.doors]),
            (when, None) => json!([from, way.to, way.doors, when.0]),
            (when, Some(toll)) => json!([from, way.to, way.doors, when.0, toll]),
        }));
    }
    let mut rooms = json!({ "names": graph.names });
    rooms["doors"] = list(&level.doors, |door| json!([door.lock, door.at]));
    rooms["passages"] = passages.into();
    if !graph.regions.is_empty() {
        rooms["regions"] = list(&graph.regions, |(room, region)| json!([room, region]));
    }
    rooms
}
