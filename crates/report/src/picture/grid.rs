//! A grid in SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use moonring_level::model::{Condition, Direction, Grid, Spot, Way, feature, mark};

use super::board::{self, Board, CELL, Point, RIM, centre, heading};
use super::colour::Colour;
use super::drawing::{Drawing, Fatal, ShownWalk};
use super::lanes;
use super::symbols::{self, put};

/// The longer side in pixels that a picture tries to keep within.
const PIXELS: f64 = 1300.0;
/// With more keys, doors and the like, each is a square of colour without a letter.
const MOST_SYMBOLS: usize = 5000;
/// XML readers refuse very long attributes, so a path ends after about so many bytes.
const PATH_BYTES: usize = 1 << 20;

pub(super) fn board<'a>(drawing: &Drawing<'a>, grid: &'a Grid, walks: &[ShownWalk]) -> Board<'a> {
    let level = drawing.level;
    let inner = Point(grid.columns as f64, grid.rows as f64) * CELL;
    let size = inner + Point(RIM, RIM) * 2.0;
    let scale = (PIXELS / size.0.max(size.1)).min(1.35);
    let things = level.marks.iter().filter(|&&marks| marks & !mark::WALL != 0).count();
    // Symbols grow until they can be read, but never cover more than a twentieth of the level.
    let room = ((grid.rows * grid.columns) as f64 / (20 * things.max(1)) as f64).sqrt();
    let zoom = (0.75 / scale).min(room).max(1.0);

    let floor = format!("fill=\"{}\"", Colour::PAPER);
    let mut markup = put(&symbols::tile(inner, 0.0, &floor), size * 0.5, 1.0, "");
    let is_ice = |spot| level.mechanics.has(spot, feature::ICE);
    let has_ice = level.mechanics.uses(feature::ICE);
    markup.extend(has_ice.then(|| region(grid, Colour::ICE, is_ice)));
    if let Some((shade, _)) = drawing.shade() {
        markup += &region(grid, shade, |spot| drawing.is_shaded(spot));
        let is_both = |spot| is_ice(spot) && drawing.is_shaded(spot);
        markup.extend(has_ice.then(|| region(grid, shade.mix(Colour::ICE, 0.6), is_both)));
    }
    markup += &drawing.dead_floor(grid);
    // Fine walls are paler, or they would drown the route.
    let wall = Colour::WALL.mix(Colour::hex(0xb4_bcd2), (1.0 - scale / 0.75).clamp(0.0, 1.0));
    markup += &region(grid, wall, |spot| level.has(spot, mark::WALL));
    // The rim laps over the cells a little, or a hairline would show between it and the walls.
    let rim = format!("fill=\"none\" stroke=\"{wall}\" stroke-width=\"{}\"", RIM + 1.0);
    markup +=
        &put(&symbols::tile(inner + Point(RIM - 1.0, RIM - 1.0), 3.0, &rim), size * 0.5, 1.0, "");
    markup +=
        &if things > MOST_SYMBOLS { specks(drawing, grid) } else { floor_signs(drawing, grid) };
    markup += &drawing.moving_floor(grid);
    for (number, shown) in walks.iter().enumerate() {
        let (legs, width) = lanes::legs(grid, &shown.walk, (0.75 / scale).max(1.0));
        markup += &board::legs(number, shown, &legs, width);
    }
    if things <= MOST_SYMBOLS {
        markup += &things_on(drawing, grid, zoom);
    }
    for (walker, &spot) in level.starts.iter().enumerate() {
        let symbol = symbols::start((level.walkers() > 1).then_some(walker));
        markup += &put(&symbol, centre(grid, spot), zoom, "");
    }
    markup += &drawing.moving_things(grid, zoom);
    for (number, shown) in walks.iter().enumerate() {
        markup += &drawing.block_ends(grid, number, shown);
    }
    for fatal @ Fatal { stride, .. } in &drawing.fatal_steps {
        let [from, to] = [stride.from, stride.to].map(|spot| centre(grid, spot));
        let direction =
            if stride.step.is_warp() { (to - from).unit() } else { heading(stride.step.way) };
        markup += &fatal.symbol(from + direction * (CELL * 0.3), direction, zoom);
    }
    for (number, shown) in walks.iter().enumerate() {
        let beside = |spot, x: f64| centre(grid, spot) + Point(x, -x.abs()) * zoom;
        let is_bare = |spot| {
            !level.has(spot, !mark::WALL)
                && !level.starts.contains(&spot)
                && !level.mechanics.has(spot, !feature::ICE)
                && !level.mechanics.blocks.contains(&spot)
        };
        let cross = shown.stuck_at().map(|at| beside(at, if is_bare(at) { 0.0 } else { -11.0 }));
        markup += &Drawing::stops(number, shown, |event| beside(event.spot, 11.0), cross, zoom);
    }
    let locate = Box::new(|spot| centre(grid, spot));
    Board { size, scale, zoom, markup, regions: Vec::new(), locate }
}

/// Paints cells as thick lines: along the rows where they have a neighbour there, and else down
/// the columns.
fn region(grid: &Grid, colour: Colour, holds: impl Fn(Spot) -> bool) -> String {
    let holds = |row: usize, column: usize| grid.spot(row, column).is_some_and(&holds);
    let in_row = |row, column: usize| {
        holds(row, column) && (holds(row, column.wrapping_sub(1)) || holds(row, column + 1))
    };
    let mut strokes = Strokes::default();
    for row in 0..grid.rows {
        let mut column = 0;
        while column < grid.columns {
            let length = (column..grid.columns).take_while(|&column| holds(row, column)).count();
            if length > 1 {
                strokes.add(2 * column, 2 * row + 1, 2 * length, 0);
            }
            column += length + 1;
        }
        for column in (0..grid.columns).filter(|&c| holds(row, c) && !holds(row.wrapping_sub(1), c))
        {
            let rows = (row..grid.rows).take_while(|&row| holds(row, column));
            if rows.clone().any(|row| !in_row(row, column)) {
                strokes.add(2 * column + 1, 2 * row, 0, 2 * rows.count());
            }
        }
    }
    strokes.markup(colour)
}

/// Lines as wide as a cell, in units of half a cell.
#[derive(Default)]
struct Strokes {
    paths: Vec<String>,
    pen: (usize, usize),
}

impl Strokes {
    fn add(&mut self, x: usize, y: usize, across: usize, down: usize) {
        if self.paths.last().is_none_or(|path| path.len() > PATH_BYTES) {
            self.paths.push(String::new());
            self.pen = (0, 0);
        }
        let last = self.paths.len() - 1;
        let dx = x as i64 - self.pen.0 as i64;
        let dy = y as i64 - self.pen.1 as i64;
        let gap = if dy < 0 { "" } else { " " };
        let command = if down == 0 { 'h' } else { 'v' };
        _ = write!(self.paths[last], "m{dx}{gap}{dy}{command}{}", across + down);
        self.pen = (x + across, y + down);
    }

    fn markup(&self, colour: Colour) -> String {
        let paths = self.paths.iter().flat_map(|path| ["<path d=\"", path, "\"/>"]);
        let paint = format!(" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" ");
        put(&paths.collect::<String>(), Point(RIM, RIM), CELL / 2.0, &paint)
    }
}

fn marked<'a>(drawing: &Drawing<'a>, wanted: u8) -> impl Iterator<Item = (Spot, u8)> + use<'a> {
    (0..).zip(drawing.level.marks.iter().copied()).filter(move |(_, marks)| marks & wanted != 0)
}

/// What the route is drawn over: cells with a condition, one-way cells, and a thread between the
/// ends of each portal.
fn floor_signs(drawing: &Drawing, grid: &Grid) -> String {
    let mut markup = String::new();
    for &(spot, when) in &grid.conditions {
        let paint = tint(drawing, when)
            .map(|tint| format!("fill=\"{tint}\" shape-rendering=\"crispEdges\""));
        let tile = paint.map(|paint| symbols::tile(Point(CELL, CELL), 0.0, &paint));
        let number = format!(" data-when=\"{}\"", when.0);
        markup.extend(tile.map(|tile| put(&tile, centre(grid, spot), 1.0, &number)));
    }
    for (spot, marks) in marked(drawing, mark::ONE_WAY) {
        let symbol = Direction::of_marks(marks).map(|to| symbols::one_way(heading(to as Way)));
        markup.extend(symbol.map(|symbol| put(&symbol, centre(grid, spot), 1.0, "")));
    }
    for &(one, other) in grid.portals.iter().filter(|(one, other)| one < other) {
        markup += &symbols::thread(centre(grid, one), centre(grid, other));
    }
    markup
}

/// The colour of the floor under a condition.
fn tint(drawing: &Drawing, when: Condition) -> Option<Colour> {
    let sign = &drawing.signs.conditions[drawing.signs.condition(when)?].1;
    Some(Colour::PAPER.mix(sign.colour, if sign.is_hollow { 0.16 } else { 0.36 }))
}

fn things_on(drawing: &Drawing, grid: &Grid, zoom: f64) -> String {
    let level = drawing.level;
    let mut markup = String::new();
    for (number, ends) in (1..).zip(grid.portals.iter().filter(|(one, other)| one < other)) {
        let symbol = symbols::portal(Some(number));
        markup.extend([ends.0, ends.1].map(|end| put(&symbol, centre(grid, end), zoom, "")));
    }
    let doors = grid.door_cells.iter();
    markup.extend(doors.map(|&(spot, door)| drawing.door(door, centre(grid, spot), zoom)));
    let exits = level.exits.iter();
    markup.extend(exits.map(|&spot| put(&symbols::exit(), centre(grid, spot), zoom, "")));
    for (spot, marks) in marked(drawing, mark::KEY | mark::SPECIAL) {
        // The first thing on a cell has its middle, and the others go to its corners.
        let mut is_free = marks & (mark::EXIT | mark::DOOR | mark::ONE_WAY) == 0
            && level.twin(spot).is_none()
            && !level.starts.contains(&spot);
        let place = |is_in_middle: bool, corner: Point| {
            let (shift, size) = if is_in_middle { (Point::default(), 1.0) } else { (corner, 0.7) };
            (centre(grid, spot) + shift * zoom, zoom * size)
        };
        markup += &drawing.keys(spot, &|index, count| {
            place(is_free && count == 1, Point(10.0 * (index % 4) as f64 - 9.0, 9.0))
        });
        is_free &= marks & mark::KEY == 0;
        let (at, size) = place(is_free, Point(-9.0, -9.0));
        markup.extend(drawing.switch(spot, at, size));
        is_free &= drawing.signs.switch_at(spot).is_none();

        // A patch of cells with one condition is labelled where it begins.
        let when = grid.condition_at(spot);
        let is_unmet = drawing.signs.unmet.contains(&(when, level.twin(spot).unwrap_or(spot)));
        let before = [Direction::Up, Direction::Left]
            .map(|to| spot.wrapping_add(grid.offsets()[to as usize]));
        if is_unmet || before.iter().all(|&other| grid.condition_at(other) != when) {
            let (at, size) = place(is_free, Point(9.0, 9.0));
            markup.extend(drawing.condition(when, is_unmet, at, size));
        }
    }
    markup
}

/// Everything on a crowded level, as squares of colour.
fn specks(drawing: &Drawing, grid: &Grid) -> String {
    let level = drawing.level;
    let mut by_colour = BTreeMap::<_, Strokes>::new();
    for (spot, marks) in marked(drawing, !mark::WALL) {
        let key = level.keys_at(spot).next().map(|key| level.kind_of(key));
        let door = (marks & mark::DOOR != 0).then(|| level.needs(*grid.door_at(spot)));
        let colour = match (key, door) {
            _ if marks & mark::EXIT != 0 => Colour::MOON,
            (Some(kind), _) => drawing.colour(kind),
            (_, Some([need, ..])) => drawing.colour(need.kind).mix(Colour::INK, 0.3),
            _ => match drawing.signs.switch_at(spot) {
                Some(sort) => drawing.signs.switches[sort].colour,
                None => tint(drawing, grid.condition_at(spot)).unwrap_or(Colour::RULE),
            },
        };
        let (row, column) = grid.cell(spot);
        by_colour.entry(colour.0).or_default().add(2 * column, 2 * row + 1, 2, 0);
    }
    by_colour.iter().map(|(&colour, strokes)| strokes.markup(Colour(colour))).collect()
}
