//! The passages between zones.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;
use moonring_level::model::{Guard, Model, Spot, mark};

use crate::adjacency::Adjacency;

/// All the passages from one zone to another that have the same guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ZonePassage<'a> {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) guard: Guard<'a>,
    /// The walker whose warp it is, where there are several.
    pub(crate) only_for: Option<u8>,
    /// Whether its condition holds for good once it does.
    pub(crate) lasts: bool,
    /// A passage the other way that is free to whoever has taken this one.
    pub(crate) back: Option<u32>,
    /// Whether it leads only into a dead end with no key, switch or exit.
    pub(crate) is_idle: bool,
    /// Whether it is a [drop](super::drops), where those have been marked.
    pub(crate) is_drop: bool,
}

impl<'a> ZonePassage<'a> {
    pub(super) fn new(from: u32, to: u32, guard: Guard<'a>) -> Self {
        Self {
            from,
            to,
            guard,
            only_for: None,
            lasts: true,
            back: None,
            is_idle: false,
            is_drop: false,
        }
    }
}

/// A walker and the passage that it takes next, with no change to the items on its way there.
pub(crate) type Turn<'a> = (usize, &'a ZonePassage<'a>);

/// One for each of the level's passages between zones, in no order.
pub(super) fn find_passages<'a>(
    level: &'a Model,
    zone_of: &[u32],
    meter: &mut Meter,
) -> Result<Vec<ZonePassage<'a>>, Exhausted> {
    let mut passages = Vec::new();
    let mut add_from = |spot: Spot, meter: &mut Meter| {
        for step in level.passages(spot) {
            let from = zone_of[spot as usize];
            let to = zone_of[step.to as usize];
            // A passage from a room to itself can waste keys, or press a switch again.
            let acts = !step.doors.is_empty() || level.has(spot, mark::SPECIAL);
            if from != to || (level.grid().is_none() && acts) {
                meter.budget.push(&mut passages, ZonePassage::new(from, to, step.guard()))?;
            }
            meter.spend(4)?;
        }
        Ok(())
    };
    for (spot, &marks) in (0..).zip(&level.marks) {
        match level.grid() {
            None => add_from(spot, meter)?,
            // Floor meets another zone only beside a marked cell.
            Some(_) if marks & !mark::WALL == 0 => {}
            Some(grid) => {
                let beside = grid.offsets().map(|offset| spot.wrapping_add(offset));
                let floor = beside.into_iter().filter(|&other| level.marks[other as usize] == 0);
                floor.chain([spot]).try_for_each(|spot| add_from(spot, meter))?;
            }
        }
    }
    Ok(passages)
}

/// The passages sorted, and each once.
pub(super) fn in_order<'a>(
    passages: &[ZonePassage<'a>],
    leaving: &Adjacency,
    zones: usize,
    meter: &mut Meter,
) -> Result<Vec<ZonePassage<'a>>, Exhausted> {
    let mut sorted = Vec::new();
    meter.budget.reserve(&mut sorted, passages.len())?;
    for zone in 0..zones as u32 {
        let indices = leaving.at(zone);
        let done = sorted.len();
        meter.spend(4 * indices.len())?;
        sorted.extend(indices.iter().map(|&index| passages[index as usize]));
        sorted[done..].sort_unstable();
    }
    sorted.dedup();
    Ok(sorted)
}

/// Whether paying for a door in one place can open a way into another.
pub(super) fn shares_doors(
    level: &Model,
    passages: &[ZonePassage],
    meter: &mut Meter,
) -> Result<bool, Exhausted> {
    // For each door, its first passage, and whether all so far have its target, or its two ends.
    let mut seen = meter.budget.filled(None, level.doors.len())?;
    for passage in passages {
        for &door in passage.guard.doors {
            let (from, to, has_target, has_ends) =
                seen[door as usize].get_or_insert((passage.from, passage.to, true, true));
            *has_target &= passage.to == *to;
            *has_ends &= [(*from, *to), (*to, *from)].contains(&(passage.from, passage.to));
            if !*has_target && !*has_ends {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
