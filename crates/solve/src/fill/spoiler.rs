//! What a seed needs: each question is whether it can still be won without some of its items.
//!
//! Those items go to a sealed place, so that the goal and the conditions still count them. A flood
//! or a replay of the latest route answers most questions, and an audit the rest.

use std::collections::BTreeSet;

use moonring_core::Exhausted;
use moonring_level::model::{Model, Move, Spot};

use super::answer::{PlacedItem, Spoiler};
use super::proof::Unclocked;
use super::walks;
use super::world::World;
use crate::audit::{Flaw, Options, Soundness};
use crate::circuit::{Caution, Flood, Pickups, Work, tour};

struct Trials<'a> {
    world: &'a World,
    placement: &'a [u32],
    /// The level of the latest trial.
    level: Model,
    sealed: Spot,
    flood: Flood<'a>,
}

/// The spoiler of a seed that a walk wins. The walk becomes one that needs only the playthrough.
pub(super) fn spoiler(
    world: &World,
    placement: &[u32],
    walk: &mut Vec<Move>,
    work: &mut Work,
) -> Result<Spoiler, Exhausted> {
    let mut level = world.pool.level.clone();
    let sealed = level.add_sealed_place();
    let mut trials = Trials { world, placement, level, sealed, flood: Flood::new(&world.circuit) };
    let seed = world.level(placement);

    // The latest items go first, so that the playthrough has the earliest of those that are alike.
    let mut needed = placement.to_vec();
    let in_spheres = trials.spheres(placement, work)?.concat();
    let beyond_reach = world.occupied(placement).filter(|location| !in_spheres.contains(location));
    for location in beyond_reach.chain(in_spheres.iter().copied().rev()) {
        needed[location] = world.empty();
        // Under a `not`, an item that is gone can open a way that the seed does not have.
        match trials.win(&needed, walk, work)?.filter(|it| walks::wins(&seed, it)) {
            Some(shorter) => *walk = shorter,
            None => needed[location] = placement[location],
        }
    }

    let mut required_locations = Vec::new();
    for location in world.occupied(&needed) {
        if !trials.wins_without(&|other| other == location, walk, work)? {
            required_locations.push(PlacedItem::of(world, location, placement[location]).at);
        }
    }
    let locations = &world.pool.locations;
    let regions: BTreeSet<&String> = locations.iter().filter_map(|it| it.region.as_ref()).collect();
    let mut barren_regions = Vec::new();
    for region in regions {
        if trials.wins_without(&|at| locations[at].region.as_ref() == Some(region), walk, work)? {
            barren_regions.push(region.clone());
        }
    }
    let items = |sphere: Vec<usize>| {
        sphere
            .into_iter()
            .map(|location| PlacedItem::of(world, location, placement[location]))
            .collect()
    };
    let playthrough = trials.spheres(&needed, work)?.into_iter().map(items).collect();
    Ok(Spoiler { playthrough, required_locations, barren_regions })
}

impl Trials<'_> {
    /// A walk that wins with only the items that are `kept`. It tries a `known` one first.
    fn win(
        &mut self,
        kept: &[u32],
        known: &[Move],
        work: &mut Work,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        let world = self.world;
        work.flood(&world.circuit)?;
        world.flood(&mut self.flood, kept, &world.start);
        if !self.flood.has_goal() {
            return Ok(None);
        }
        let item = |at: usize| {
            let is_kept = kept[at] != world.empty();
            (if is_kept { world.pool.locations[at].spot } else { self.sealed }, self.placement[at])
        };
        self.level.move_keys(world.pool.keys(world.occupied(self.placement).map(item)));
        work.spend(64 * known.len())?;
        if walks::wins(&self.level, known) {
            return Ok(Some(known.to_vec()));
        }
        for caution in [Caution::Sometimes, Caution::Always] {
            let pickups = world.pickups(kept, &world.start);
            if world.circuit.only_gathers
                && let Some(walk) =
                    tour(&self.level, &world.circuit, pickups, &[], caution, work)?.walk
                && walks::wins(&self.level, &walk)
            {
                return Ok(Some(walk));
            }
        }
        let options =
            Options::new().for_proof(&[Flaw::SoftLock, Flaw::UnreachableKeys], Vec::new());
        let audit = Unclocked::longest(work.meter.budget).audit(&options, &self.level)?;
        if let Some(route) = audit.solution().route() {
            return Ok(Some(route.moves().to_vec()));
        }
        match audit.verdict() {
            Soundness::Unsolvable => Ok(None),
            _ => Err(Exhausted::Time),
        }
    }

    fn wins_without(
        &mut self,
        is_gone: &dyn Fn(usize) -> bool,
        known: &[Move],
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        let item = |at: usize| if is_gone(at) { self.world.empty() } else { self.placement[at] };
        let kept: Vec<u32> = (0..self.placement.len()).map(item).collect();
        Ok(self.win(&kept, known, work)?.is_some())
    }

    /// The locations with an item, by how many rounds of collecting it takes to reach them. What
    /// lies in the level for good is picked up at once.
    fn spheres(
        &mut self,
        placement: &[u32],
        work: &mut Work,
    ) -> Result<Vec<Vec<usize>>, Exhausted> {
        let world = self.world;
        let mut left: Vec<usize> = world.occupied(placement).collect();
        let mut spheres = Vec::new();
        self.flood.restart(&world.start);
        loop {
            work.spend(left.len())?;
            self.flood.spread(Pickups::default());
            let sphere: Vec<usize> = left.extract_if(.., |&mut at| self.flood.has(at)).collect();
            if sphere.is_empty() {
                return Ok(spheres);
            }
            let gains = sphere.iter().flat_map(|&at| &world.gains[placement[at] as usize]);
            gains.for_each(|&gain| self.flood.add(gain));
            spheres.push(sphere);
        }
    }
}
