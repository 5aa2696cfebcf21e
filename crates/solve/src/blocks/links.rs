//! Every way from one place to the next, whatever guards it, and the places that cut that graph.
//!
//! A slide is here a cell at a time, and a teleport is a link of its own. The warp is left out.

use std::ops::Range;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, Spot, Way, mark};

use crate::adjacency::Adjacency;

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) from: Spot,
    pub(super) to: Spot,
    /// `None` from a teleport to its landing.
    pub(super) way: Option<Way>,
}

pub(super) struct Links {
    all: Vec<Link>,
    by_start: Adjacency,
    by_end: Adjacency,
}

impl Links {
    pub(super) fn new(level: &Model, budget: &Budget) -> Result<Self, Exhausted> {
        let mut meter = budget.meter();
        let mut all = Vec::new();
        for from in places(level) {
            meter.spend(16)?;
            for passage in level.passages(from) {
                budget.push(&mut all, Link { from, to: passage.to, way: Some(passage.way) })?;
            }
        }
        let teleports = level.mechanics.teleports.iter();
        all.extend(teleports.map(|(&from, &to)| Link { from, to, way: None }));
        budget.ensure_room(2 * (level.marks.len() + all.len()) * size_of::<u32>())?;
        Ok(Self {
            by_start: Adjacency::new(level.marks.len(), all.len(), &|link| all[link].from),
            by_end: Adjacency::new(level.marks.len(), all.len(), &|link| all[link].to),
            all,
        })
    }

    pub(super) fn leaving(&self, spot: Spot) -> impl Iterator<Item = Link> {
        self.by_start.at(spot).iter().map(|&link| self.all[link as usize])
    }

    pub(super) fn entering(&self, spot: Spot) -> impl Iterator<Item = Link> {
        self.by_end.at(spot).iter().map(|&link| self.all[link as usize])
    }

    /// The other ends of the links of a place, either way.
    pub(super) fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        self.leaving(spot).map(|link| link.to).chain(self.entering(spot).map(|link| link.from))
    }
}

/// The spots that are not walls.
pub(super) fn places(level: &Model) -> impl Iterator<Item = Spot> {
    (0..level.marks.len() as Spot).filter(|&spot| !level.has(spot, mark::WALL))
}

/// A depth-first tree of the links taken either way, from an exit if there is one. All that lies
/// behind one place, as seen from that exit, then has consecutive ranks.
pub(super) struct Cuts {
    /// For each place, how many were found before it.
    ranks: Vec<u32>,
    /// For each place the end of the ranks below it, if no link leads from there past its parent.
    ends: Vec<Option<u32>>,
    parents: Vec<Spot>,
}

const UNSEEN: u32 = u32::MAX;

impl Cuts {
    pub(super) fn new(level: &Model, links: &Links, meter: &mut Meter) -> Result<Self, Exhausted> {
        let mut ranks = meter.budget.filled(UNSEEN, level.marks.len())?;
        let mut ends = meter.budget.filled(None, level.marks.len())?;
        let mut parents = meter.budget.filled(UNSEEN, level.marks.len())?;
        let mut next_rank = 0;
        for root in level.exits.iter().chain(&level.starts).copied().chain(places(level)) {
            // Each place on the way down, with the lowest rank that a link from below it reaches.
            let mut path = Vec::new();
            let mut found = Some(root).filter(|&root| ranks[root as usize] == UNSEEN);
            loop {
                meter.spend(8)?;
                if let Some(spot) = found.take() {
                    ranks[spot as usize] = next_rank;
                    meter.budget.push(&mut path, (spot, next_rank))?;
                    next_rank += 1;
                }
                let Some(&(spot, lowest)) = path.last() else { break };
                found = links.neighbours(spot).find(|&next| ranks[next as usize] == UNSEEN);
                if let Some(child) = found {
                    parents[child as usize] = spot;
                    continue;
                }
                path.pop();
                let lowest =
                    links.neighbours(spot).map(|next| ranks[next as usize]).fold(lowest, u32::min);
                if let Some((parent, its_lowest)) = path.last_mut() {
                    ends[spot as usize] = (lowest >= ranks[*parent as usize]).then_some(next_rank);
                    *its_lowest = lowest.min(*its_lowest);
                }
            }
        }
        Ok(Self { ranks, ends, parents })
    }

    #[inline]
    pub(super) fn rank(&self, spot: Spot) -> u32 {
        self.ranks[spot as usize]
    }

    /// The ranks of the part with `beside` in it, if all ways from there to the root pass `cut`.
    /// Two neighbours of `cut` are joined without it just if this is the same for both.
    pub(super) fn behind(&self, links: &Links, cut: Spot, beside: Spot) -> Option<Range<u32>> {
        let children = links.neighbours(cut).filter(|&next| self.parents[next as usize] == cut);
        let mut parts =
            children.filter_map(|child| Some(self.rank(child)..self.ends[child as usize]?));
        parts.find(|part| part.contains(&self.rank(beside)))
    }
}
