//! Giving each location an item that may lie there, with no regard for reach.
//!
//! With as many copies of "empty" as there are locations to spare, this is a perfect matching. It
//! is found by augmenting paths over the different items, of which there are few.

use moonring_core::Exhausted;
use moonring_level::model::KindSet;

use super::world::{Placement, World};
use crate::circuit::Work;

const UNMATCHED: u32 = u32::MAX;

/// The proof that there is no matching: these locations admit only these items, which are fewer.
#[derive(Debug)]
pub(super) struct Shortage {
    pub(super) locations: Vec<usize>,
    pub(super) items: KindSet,
}

/// A placement within the `domains` of the locations. It keeps what it can of an `earlier` one,
/// which may be empty. There must be no more items than locations.
pub(super) fn find(
    world: &World,
    domains: &[KindSet],
    earlier: &[u32],
    work: &mut Work,
) -> Result<Result<Placement, Shortage>, Exhausted> {
    let mut spare: Vec<usize> = world.pool.items.iter().map(|item| item.count as usize).collect();
    spare.push(world.locations() - world.copies());
    let mut placement = vec![UNMATCHED; domains.len()];
    for (location, &item) in earlier.iter().enumerate() {
        if domains[location].contains(item) && spare[item as usize] > 0 {
            placement[location] = item;
            spare[item as usize] -= 1;
        }
    }
    work.spend(4 * domains.len())?;
    for location in 0..domains.len() {
        if placement[location] == UNMATCHED
            && let Err(shortage) = augment(location, domains, &mut placement, &mut spare, work)?
        {
            return Ok(Err(shortage));
        }
    }
    Ok(Ok(placement))
}

/// Gives one more location an item, and moves others as that takes.
fn augment(
    first: usize,
    domains: &[KindSet],
    placement: &mut [u32],
    spare: &mut [usize],
    work: &mut Work,
) -> Result<Result<(), Shortage>, Exhausted> {
    let mut wanted_by = vec![first; spare.len()];
    let mut seen = Shortage { locations: vec![first], items: KindSet::default() };
    let mut next = 0;
    while let Some(&location) = seen.locations.get(next) {
        next += 1;
        work.spend(4 * spare.len())?;
        if let Some(mut item) = domains[location].iter().find(|&item| spare[item as usize] > 0) {
            spare[item as usize] -= 1;
            wanted_by[item as usize] = location;
            while item != UNMATCHED {
                item = std::mem::replace(&mut placement[wanted_by[item as usize]], item);
            }
            return Ok(Ok(()));
        }
        for item in domains[location].iter().filter(|&item| seen.items.insert(item)) {
            work.spend(placement.len())?;
            wanted_by[item as usize] = location;
            seen.locations.extend((0..placement.len()).filter(|&other| placement[other] == item));
        }
    }
    Ok(Err(seen))
}
