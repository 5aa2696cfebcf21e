//! Small random levels in which things move.

use moonring_core::Random;
use moonring_level::{Direction, Goal, GraphBuilder, GridBuilder, Level};

const KINDS: [&str; 2] = ["a", "b"];
const PLATES: [&str; 3] = ["p", "q", "r"];
const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

type Cell = (usize, usize);

fn condition(random: &mut Random, depth: usize) -> String {
    let mut part = || condition(&mut Random::new(random.word()), depth + 1);
    let [one, other] = if depth < 2 { [part(), part()] } else { Default::default() };
    match random.below(if depth < 2 { 16 } else { 10 }) {
        0..3 => format!("all {}", random.pick(&PLATES[..2])),
        3..6 => (*random.pick(&PLATES[..2])).to_owned(),
        6 => (*random.pick(&KINDS)).to_owned(),
        7 => "2 both".to_owned(),
        8..10 => "lamp".to_owned(),
        10..12 => format!("not ({one})"),
        12..14 => format!("({one}) and ({other})"),
        _ => format!("({one}) or ({other})"),
    }
}

fn goal(random: &mut Random) -> Goal {
    let rare = [Goal::Keys, Goal::KeysThenExit, Goal::EveryKey, Goal::Win, Goal::Win];
    if random.chance(2, 3) { Goal::Exit } else { *random.pick(&rare) }
}

/// Puts any one rule on a cell.
fn add_rule(grid: &mut GridBuilder, random: &mut Random, (row, column): Cell, other: Cell) {
    let kind = *random.pick(&KINDS);
    let name = format!("{row} {column}");
    match random.below(20) {
        0..4 => grid.key(row, column, kind),
        4..6 => grid.door(row, column, [(kind, 1)]),
        6..9 => grid.when(row, column, &condition(random, 0)),
        9 => grid.toll(row, column, [(kind, 1)]),
        10 => grid.sets(row, column, "lamp"),
        11 => grid.toggles(row, column, "lamp"),
        12 => grid.toggles(row, column, "lamp").once(row, column),
        13 => grid.resets(row, column),
        14 => grid.teleport(row, column, &name).landing(other.0, other.1, &name),
        15 => grid.one_way(row, column, *random.pick(&DIRECTIONS)),
        16 if random.chance(1, 2) => {
            grid.portal(row, column, &name).portal(other.0, other.1, &name)
        }
        16 => grid.clears(row, column, "lamp"),
        17 => grid.plate(row, column, random.pick::<&str>(&PLATES[..2])),
        _ => grid.ice(row, column),
    };
}

fn finish(mut grid: GridBuilder, random: &mut Random, start: Cell) -> Option<Level> {
    grid.start(start.0, start.1).group("both", KINDS).flag("lamp", random.chance(1, 4));
    if random.chance(1, 3) {
        grid.spent("a");
    }
    if random.chance(1, 4) {
        grid.warp();
        if random.chance(2, 3) {
            grid.resets(start.0, start.1);
        }
    }
    let goal = goal(random);
    if goal == Goal::Win {
        grid.win(&format!("p and ({})", condition(random, 1)));
    }
    grid.goal(goal);
    grid.build().ok()
}

/// One open room with every rule mixed, and up to three walkers. `None` if two rules clash on a cell.
pub fn mixed(seed: u64) -> Option<Level> {
    let random = &mut Random::new(seed);
    let walkers = *random.pick(&[1, 1, 1, 1, 1, 2, 2, 3]);
    let rows = 2 + random.below(if walkers == 1 { 4 } else { 2 });
    let columns = 3 + random.below(if walkers == 1 { 4 } else { 2 });
    let mut grid = GridBuilder::new(rows, columns).ok()?;
    let mut cells: Vec<Cell> = (0..rows * columns).map(|it| (it / columns, it % columns)).collect();
    random.shuffle(&mut cells);
    for (row, column) in cells.drain(..random.below(rows * columns / 3)) {
        grid.wall(row, column);
    }
    let start = cells[0];
    for &(row, column) in &cells[1..walkers] {
        grid.start(row, column);
        if random.chance(1, 3) {
            grid.resets(row, column);
        }
    }
    for &(row, column) in cells[walkers..].iter().take(random.below(3)) {
        grid.block(row, column);
    }
    let (row, column) = cells[cells.len() - 1];
    grid.exit(row, column);
    if random.chance(1, 2) {
        grid.when(row, column, &condition(random, 1));
    }
    for name in &PLATES[..2] {
        let &(row, column) = random.pick(&cells);
        let add = if random.chance(1, 2) { GridBuilder::plate } else { GridBuilder::target };
        add(&mut grid, row, column, name);
    }
    let is_icy = random.chance(1, 5);
    for &(row, column) in cells.iter().filter(|_| is_icy && random.chance(1, 2)) {
        grid.ice(row, column);
    }
    for _ in 0..random.below(8) {
        let [cell, other] = [(); 2].map(|()| *random.pick(&cells));
        add_rule(&mut grid, random, cell, other);
    }
    finish(grid, random, start)
}

/// Two or three rooms of a block or two, each behind a shaft from one hall, with gates in the hall.
/// A few other rules are strewn about, each of which may spoil a room's independence.
pub fn rooms(seed: u64) -> Option<Level> {
    const HALL: usize = 5;
    let random = &mut Random::new(seed);
    let count = 2 + usize::from(random.chance(1, 4));
    let columns = 5 * count + 4;
    let mut grid = GridBuilder::new(HALL + 2, columns).ok()?;
    let mut floor: Vec<Cell> = (0..columns).map(|column| (HALL, column)).collect();
    let mut starts = vec![(HALL, 0), (HALL, 0), (HALL, columns - 5)];
    let is_hub = random.chance(1, 2);
    for (index, own) in PLATES.into_iter().enumerate().take(count) {
        let left = 5 * index;
        let width = 3 + usize::from(count == 2 && random.chance(1, 2));
        let mut cells: Vec<Cell> =
            (0..3 * width).map(|it| (it / width, left + it % width)).collect();
        let shaft = left + random.below(width);
        floor.extend(cells.iter().chain(&[(3, shaft), (4, shaft)]));
        // A nook below the shaft lets the walker in the hall push a block up it.
        floor.extend(random.chance(1, 10).then_some((HALL + 1, shaft)));
        random.shuffle(&mut cells);
        let name = if random.chance(1, 10) { PLATES[0] } else { own };
        let middle = (1, left + 1 + random.below(width - 2));
        grid.block(middle.0, middle.1);
        if count == 2 && random.chance(1, 4) {
            grid.block(cells[1].0, cells[1].1);
        }
        starts.push(cells[2]);
        if random.chance(1, 5) {
            grid.key(cells[0].0, cells[0].1, random.pick::<&str>(&KINDS));
            let gate = if is_hub { 5 * count + index } else { left + 4 };
            grid.door(HALL, gate, [(*random.pick(&KINDS), 1)]);
            if random.chance(1, 2) {
                continue;
            }
        }
        let add = if random.chance(1, 4) { GridBuilder::plate } else { GridBuilder::target };
        add(&mut grid, cells[3].0, cells[3].1, name);
        let gate = if is_hub { 5 * count + index } else { left + 4 };
        let not = if random.chance(1, 10) { "not " } else { "" };
        grid.when(HALL, gate, &format!("{not}all {name}"));
    }
    grid.exit(HALL, columns - 1);
    wall_in(&mut grid, [HALL + 2, columns], &floor);
    for _ in 0..random.below(4) {
        let [cell, other] = [(); 2].map(|()| *random.pick(&floor));
        add_rule(&mut grid, random, cell, other);
    }
    let start = *random.pick(&starts);
    finish(grid, random, start)
}

/// Three rooms of a block each, one after the other. Between two lie a gate and a straight way, a
/// bend or a portal. The walker may begin in any, and may have to go back.
pub fn chain(seed: u64) -> Option<Level> {
    let random = &mut Random::new(seed);
    let mut grid = GridBuilder::new(4, 18).ok()?;
    let mut floor = Vec::new();
    for (index, name) in PLATES.into_iter().enumerate() {
        let left = 6 * index;
        floor.extend((0..9).map(|cell| (cell / 3, left + cell % 3)));
        let &(row, column) = random.pick(&floor[floor.len() - 9..]);
        grid.block(1, left + 1).target(row, column, name);
        let row = random.below(3);
        let asked = if random.chance(1, 4) { *random.pick(&PLATES) } else { name };
        grid.when(row, left + 3, &format!("all {asked}"));
        floor.extend([(row, left + 3), (row, left + 4)]);
        match random.below(3) {
            _ if index == 2 => _ = grid.exit(row, left + 4),
            0 => floor.push((row, left + 5)),
            1 => floor.extend([(row + 1, left + 4), (row + 1, left + 5), (3, left + 6)]),
            _ => {
                floor.push((3, left + 7));
                grid.portal(row, left + 4, name).portal(3, left + 7, name);
            }
        }
    }
    wall_in(&mut grid, [4, 18], &floor);
    for _ in 0..random.below(4) {
        let [cell, other] = [(); 2].map(|()| *random.pick(&floor));
        add_rule(&mut grid, random, cell, other);
    }
    let start = if random.chance(1, 2) { floor[0] } else { *random.pick(&floor) };
    finish(grid, random, start)
}

/// Makes walls of all the other cells of a grid of so many rows and columns.
fn wall_in(grid: &mut GridBuilder, [rows, columns]: [usize; 2], floor: &[Cell]) {
    for row in 0..rows {
        for column in (0..columns).filter(|&column| !floor.contains(&(row, column))) {
            grid.wall(row, column);
        }
    }
}

/// Plain Sokoban with up to four blocks. Some boards have a long corridor, so that they take several words.
pub fn sokoban(seed: u64) -> Option<Level> {
    let random = &mut Random::new(seed);
    let rows = 3 + random.below(3);
    let width = 3 + random.below(3);
    let corridor = *random.pick(&[0, 0, 0, 9, 20, 45, 57]);
    let height = if corridor > 0 { *random.pick(&[rows, rows, 8, 16]) } else { rows };
    let mut grid = GridBuilder::new(height, corridor + width).ok()?;
    let mut cells = Vec::new();
    for row in 0..height {
        for column in 0..corridor + width {
            let is_room = row >= height - rows && column >= corridor;
            if is_room && random.chance(7, 8) {
                cells.push((row, column));
            } else if is_room || (column > 0 && row < height - 1) {
                grid.wall(row, column);
            }
        }
    }
    let blocks = (1 + random.below(4)).min(cells.len().checked_sub(1)?);
    random.shuffle(&mut cells);
    for &(row, column) in &cells[..blocks] {
        grid.target(row, column, "spot");
    }
    // Blocks along the edge can seldom be saved.
    let is_edge = |&(row, column): &Cell| {
        [height - rows, height - 1].contains(&row)
            || [corridor, corridor + width - 1].contains(&column)
    };
    let kept = random.below(2);
    random.shuffle(&mut cells[kept..]);
    cells[kept..].sort_by_key(|cell| is_edge(cell) && !seed.is_multiple_of(5));
    for &(row, column) in &cells[..blocks] {
        grid.block(row, column);
    }
    let &(row, column) = random.pick(&cells[blocks..]);
    grid.start(row, column).win("all spot");
    grid.build().ok()
}

/// A graph with tolls, plates and switches that act once.
pub fn graph(seed: u64) -> Option<Level> {
    let random = &mut Random::new(seed);
    let names: Vec<String> = (0..3 + random.below(5)).map(|room| room.to_string()).collect();
    let mut rooms = GraphBuilder::new();
    for name in &names {
        rooms.room(name);
        match random.below(8) {
            0..4 => rooms.key(name, random.pick::<&str>(&KINDS)),
            4 => rooms.toggles(name, "lamp").once(name),
            5 => rooms.sets(name, "lamp"),
            _ => rooms.plate(name, random.pick::<&str>(&PLATES[..2])),
        };
    }
    for name in &names[..*random.pick(&[1, 1, 2])] {
        rooms.start(name);
    }
    for _ in 0..names.len() + random.below(6) {
        let [from, to] = [(); 2].map(|()| random.pick(&names));
        let door = random.chance(1, 4).then(|| rooms.door([(*random.pick(&KINDS), 1)]));
        let when = if random.chance(1, 4) { condition(random, 1) } else { "true".to_owned() };
        let add = if random.chance(1, 4) {
            GraphBuilder::one_way_when
        } else {
            GraphBuilder::passage_when
        };
        add(&mut rooms, from, to, door.as_slice(), &when);
        if random.chance(1, 3) {
            rooms.toll([(*random.pick(&KINDS), 1)]);
        }
    }
    rooms.exit(&names[names.len() - 1]).group("both", KINDS).flag("lamp", false).spent("a");
    if random.chance(1, 4) {
        rooms.warp();
    }
    let goal = goal(random);
    rooms.goal(if goal == Goal::Win { Goal::Exit } else { goal });
    rooms.build().ok()
}

/// Where the gates of [`dungeon`] stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gates {
    /// Each comes before the next room.
    Between,
    /// All come before the exit, so that the rooms can be done in any order.
    AtTheEnd,
}

/// Sokoban boards in a row, each behind a shaft from one hall, and each with a gate in the hall that
/// wants its targets. A shaft leads down from the lowest floor of its board. With `has_warp` the start resets.
pub fn dungeon(boards: &[&str], gates: Gates, has_warp: bool) -> Level {
    let hall = boards.iter().map(|board| board.lines().count()).max().unwrap() + 1;
    let width = boards.iter().flat_map(|board| board.lines()).map(str::len).max().unwrap();
    let end = width * boards.len();
    let columns = end + boards.len() + 1;
    let mut grid = GridBuilder::new(hall + 1, columns).unwrap();
    let mut floor: Vec<Cell> = (0..columns).map(|column| (hall, column)).collect();
    for (index, board) in boards.iter().enumerate() {
        let name = format!("room{index}");
        for (row, line) in board.lines().enumerate() {
            for (column, glyph) in (width * index..).zip(line.chars()).filter(|it| it.1 != '#') {
                floor.push((row, column));
                if "$*".contains(glyph) {
                    grid.block(row, column);
                }
                if ".*+".contains(glyph) {
                    grid.target(row, column, &name);
                }
            }
        }
        let (lowest, shaft) = floor[floor.len() - 1];
        floor.extend((lowest..hall).map(|row| (row, shaft)));
        let gate = if gates == Gates::Between { width * (index + 1) } else { end + index };
        grid.when(hall, gate, &format!("all {name}"));
    }
    wall_in(&mut grid, [hall, columns], &floor);
    grid.start(hall, 0).exit(hall, columns - 1);
    if has_warp {
        grid.warp().resets(hall, 0);
    }
    grid.build().unwrap()
}
