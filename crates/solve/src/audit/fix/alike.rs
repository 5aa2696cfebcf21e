//! The cells of a grid at which one edit gives the same zone graph, so that one stands for all.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Grid, Model, Spot, mark};
use rustc_hash::{FxHashMap, FxHashSet};

use super::trail::Trail;

/// A cell on the way down a patch of floor.
struct Frame {
    spot: Spot,
    sides_tried: usize,
    /// The earliest cell that it, or one below it, lies beside.
    earliest: u32,
    /// The number of the first port at it or below it.
    first_port: u32,
    /// Where its own entries in the list of parts begin.
    first_part: usize,
}

/// A number for each cell of floor, which two cells of one patch share only if a key on either
/// parts the patch's ports in the same way. A port is a start, or a cell beside something that is
/// not floor. Floor with no port leads nowhere, so the two keys give the same game.
///
/// A depth-first search numbers the ports, so those that a cell cuts off are runs of numbers.
pub(super) fn key_classes(
    level: &Model,
    grid: &Grid,
    budget: &Budget,
) -> Result<Vec<u32>, Exhausted> {
    let offsets = grid.offsets();
    let marks = |spot: Spot| level.marks[spot as usize];
    let is_port = |spot: Spot| {
        offsets.iter().any(|&offset| marks(spot.wrapping_add(offset)) & !mark::WALL != 0)
            || level.starts.contains(&spot)
    };
    let mut meter = budget.meter();
    let mut classes = budget.filled(0, level.marks.len())?;
    let mut order = budget.filled(0_u32, level.marks.len())?;
    let mut known = FxHashMap::<Vec<[u32; 2]>, u32>::default();
    let mut path: Vec<Frame> = Vec::new();
    let mut parts = Vec::new();
    let mut cells = 0;
    let mut port_count = 0;
    for root in 0..level.marks.len() as Spot {
        let mut next = (marks(root) == 0 && order[root as usize] == 0).then_some(root);
        while next.is_some() || !path.is_empty() {
            if let Some(spot) = next.take() {
                meter.spend(4)?;
                cells += 1;
                order[spot as usize] = cells;
                let first_part = parts.len();
                let frame = Frame {
                    spot,
                    sides_tried: 0,
                    earliest: cells,
                    first_port: port_count,
                    first_part,
                };
                budget.push(&mut path, frame)?;
                if is_port(spot) {
                    // An empty run stands for the cell's own port.
                    parts.push([port_count, port_count]);
                    port_count += 1;
                }
            }
            let Some(frame) = path.last_mut() else { break };
            if let Some(&offset) = offsets.get(frame.sides_tried) {
                frame.sides_tried += 1;
                let beside = frame.spot.wrapping_add(offset);
                match order[beside as usize] {
                    0 => next = (marks(beside) == 0).then_some(beside),
                    seen => frame.earliest = frame.earliest.min(seen),
                }
            } else if let Some(frame) = path.pop() {
                let own = &parts[frame.first_part..];
                if !own.is_empty() {
                    let new = known.len() as u32 + 1;
                    classes[frame.spot as usize] = known.get(own).copied().unwrap_or_else(|| {
                        known.insert(own.to_vec(), new);
                        new
                    });
                }
                parts.truncate(frame.first_part);
                if let Some(parent) = path.last_mut() {
                    parent.earliest = parent.earliest.min(frame.earliest);
                    if frame.earliest >= order[parent.spot as usize]
                        && port_count > frame.first_port
                    {
                        parts.push([frame.first_port, port_count]);
                    }
                }
            }
        }
    }
    Ok(classes)
}

/// The walls inside the grid that lie beside a cell.
pub(super) fn walls_beside<'a>(
    level: &'a Model,
    grid: &'a Grid,
    spot: Spot,
) -> impl Iterator<Item = Spot> + 'a {
    let stride = grid.stride() as Spot;
    let is_inside = move |spot: Spot| {
        (1..=grid.rows as Spot).contains(&(spot / stride)) && spot % stride < grid.columns as Spot
    };
    let beside = grid.offsets().into_iter().map(move |offset| spot.wrapping_add(offset));
    beside.filter(move |&other| level.has(other, mark::WALL) && is_inside(other))
}

/// Joined sets of up to `most` walls, each with one of `first_walls`. Opened, such a tunnel is one
/// more patch of floor, so all that counts is which zones it lies beside, and on which side of a
/// one-way cell. For each such set of neighbours this gives one tunnel of the fewest walls.
pub(super) fn tunnels(
    level: &Model,
    grid: &Grid,
    trail: &Trail,
    first_walls: &[Spot],
    most: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Spot>>, Exhausted> {
    let offsets = grid.offsets();
    let mut found = Vec::new();
    let mut known = FxHashSet::<Vec<u64>>::default();
    let mut neighbours = Vec::new();
    let mut consider = |walls: &[Spot]| {
        neighbours.clear();
        let mut is_all_floor = true;
        for (side, offset) in (1..).zip(offsets) {
            for beside in walls.iter().map(|wall| wall.wrapping_add(offset)) {
                let marks = level.marks[beside as usize];
                if marks & mark::WALL == 0 {
                    let side = if marks & mark::ONE_WAY == 0 { 0 } else { side };
                    neighbours.push(u64::from(trail.zone_of[beside as usize]) << 3 | side);
                    is_all_floor &= marks == 0;
                }
            }
        }
        neighbours.sort_unstable();
        neighbours.dedup();
        if (neighbours.len() > 1 || !is_all_floor) && !known.contains(&neighbours) {
            known.insert(neighbours.clone());
            found.push(walls.to_vec());
        }
    };
    let mut meter = budget.meter();
    for length in 1..=most {
        for &first in first_walls {
            meter.spend(8 * length)?;
            if length == 1 {
                consider(&[first]);
                continue;
            }
            for second in walls_beside(level, grid, first) {
                if length == 2 {
                    consider(&[first, second]);
                    continue;
                }
                let thirds =
                    [first, second].into_iter().flat_map(|it| walls_beside(level, grid, it));
                for third in thirds.filter(|third| ![first, second].contains(third)) {
                    consider(&[first, second, third]);
                }
            }
        }
    }
    Ok(found)
}

/// False proves that a walker can get round a cell of floor by the cells that touch it, even if
/// later keys make it the end of a row across the way.
pub(super) fn may_be_in_the_way(level: &Model, grid: &Grid, spot: Spot) -> bool {
    let [up, down, left, right] = grid.offsets();
    let corners = [up, down].map(|row| [left, right].map(|column| row.wrapping_add(column)));
    let mut around = [up, down, left, right].into_iter().chain(corners.into_iter().flatten());
    around.any(|offset| level.marks.get(spot.wrapping_add(offset) as usize) != Some(&0))
}
