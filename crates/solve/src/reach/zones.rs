//! Cutting a level into zones: sets of places that are all alike to a walker.
//!
//! On a grid, a zone is a connected patch of floor, of exits, or of one door's cells, or else a
//! single cell that holds something more. On a graph each room is a zone.

use std::ops::Range;

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::{Condition, Grid, Model, Spot, Things, mark};

/// The zone of a wall.
pub(crate) const NO_ZONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub(crate) things: Things,
    pub(crate) is_exit: bool,
    /// The door that whoever stands there has come through.
    pub(crate) door: Option<u32>,
    /// The condition that held when they came.
    pub(crate) when: Condition,
    /// Whether what lies there might lose the game, so that entering is a choice.
    pub(crate) is_risky: bool,
}

/// The zones, and the zone of each spot, for walkers that begin at `starts`.
pub(crate) fn cut(
    level: &Model,
    starts: &[Spot],
    meter: &mut Meter,
) -> Result<(Vec<Zone>, Vec<u32>), Exhausted> {
    let mut zone_of = meter.budget.filled(NO_ZONE, level.marks.len())?;
    let mut zones = Vec::new();
    let mut stack = Vec::new();
    for spot in 0..level.marks.len() as Spot {
        if level.has(spot, mark::WALL) || zone_of[spot as usize] != NO_ZONE {
            continue;
        }
        meter.spend(8)?;
        let door = level.grid().and_then(|grid| entered_door(level, grid, starts, spot));
        zone_of[spot as usize] = zones.len() as u32;
        let entered =
            level.grid().filter(|_| level.has(spot, mark::SPECIAL) && !starts.contains(&spot));
        let when = entered.map_or(Condition::ALWAYS, |grid| grid.condition_at(spot));
        let things = level.things_at(spot);
        let is_exit = level.has(spot, mark::EXIT);
        meter.budget.push(&mut zones, Zone { things, is_exit, door, when, is_risky: false })?;

        let Some(grid) = level.grid() else { continue };
        let marks = level.marks[spot as usize];
        let is_marked_alike = |other: Spot| level.marks[other as usize] == marks;
        if marks == 0 || marks == mark::EXIT {
            fill(grid, spot, &mut zone_of, &mut stack, meter, is_marked_alike)?;
        } else if marks == mark::DOOR && door.is_some() {
            let is_alike =
                |other| is_marked_alike(other) && entered_door(level, grid, starts, other) == door;
            fill(grid, spot, &mut zone_of, &mut stack, meter, is_alike)?;
        }
    }
    Ok((zones, zone_of))
}

/// The door of a cell, unless a walker begins there and so need not have opened it.
fn entered_door(level: &Model, grid: &Grid, starts: &[Spot], spot: Spot) -> Option<u32> {
    (level.has(spot, mark::DOOR) && !starts.contains(&spot)).then(|| *grid.door_at(spot))
}

/// Gives the zone of `first` to all the cells like it that it touches, a stretch of a row at a time.
fn fill(
    grid: &Grid,
    first: Spot,
    zone_of: &mut [u32],
    stack: &mut Vec<Range<Spot>>,
    meter: &mut Meter,
    is_alike: impl Fn(Spot) -> bool,
) -> Result<(), Exhausted> {
    let zone = zone_of[first as usize];
    let stride = grid.stride() as Spot;
    let stretch = |spot: Spot, zone_of: &mut [u32]| {
        let mut start = spot;
        let mut end = spot + 1;
        while is_alike(start - 1) {
            start -= 1;
        }
        while is_alike(end) {
            end += 1;
        }
        zone_of[start as usize..end as usize].fill(zone);
        start..end
    };
    meter.budget.push(stack, stretch(first, zone_of))?;
    while let Some(Range { start, end }) = stack.pop() {
        meter.spend((end - start) as usize)?;
        for beside in [start - stride..end - stride, start + stride..end + stride] {
            for spot in beside {
                if zone_of[spot as usize] == NO_ZONE && is_alike(spot) {
                    meter.budget.push(stack, stretch(spot, zone_of))?;
                }
            }
        }
    }
    Ok(())
}
