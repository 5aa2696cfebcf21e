//! Whether some walk leads to a [dead end](super::dead_ends).
//!
//! The members are looked at one by one. Most break a [rule of the ways](super::member), and any other
//! is [searched for](super::within). Each rule that is learnt so takes out all the members that break it.

use std::collections::VecDeque;

use moonring_core::Budget;
use moonring_core::random::Random;
use moonring_level::model::Move;

use super::dead_ends::{DeadEnds, Region};
use super::member::Member;
use super::within::Searched;
use crate::diagrams::{Set, Stop};
use crate::reach::random_walk::find_by_random_walks;
use crate::reach::scope::Scope;
use crate::reach::zone_graph::ZoneGraph;

/// The work of each region's first turn, in floods.
const FIRST_TURN: usize = 256;

/// What is known of the walks to some dead ends.
pub(crate) enum Approach {
    /// It loses, and may stop short of them.
    Walk(Vec<Move>),
    None,
    /// The walk that was found is not lost. Another may be.
    Unknown,
}

/// The regions take turns, each twice as long as its last, since one may be far easier than another.
pub(crate) struct Approaches<'a> {
    ends: DeadEnds<'a>,
    /// Each with the work of its next turn, once they are listed.
    regions: Option<VecDeque<(Region, usize)>>,
    random: Random,
}

impl<'a> Approaches<'a> {
    /// For a level that the dead ends [suit](DeadEnds::suit).
    pub(crate) fn new(graph: &'a ZoneGraph<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        Ok(Self { ends: DeadEnds::new(graph, 0, budget)?, regions: None, random: Random::new(1) })
    }

    /// Goes on for about so much work.
    pub(crate) fn go_on(&mut self, work: usize) -> Result<Approach, Stop> {
        let Self { ends, regions, random } = self;
        ends.rules.diagrams.work_left = work;
        if regions.is_none() {
            let turn = FIRST_TURN * ends.work_of_flood();
            *regions = Some(ends.regions()?.into_iter().map(|region| (region, turn)).collect());
        }
        let regions = regions.get_or_insert_default();
        let mut left = ends.rules.diagrams.work_left;
        while let Some((region, turn)) = regions.front_mut() {
            left = left.checked_sub(*turn).ok_or(Stop::Paused)?;
            ends.rules.diagrams.work_left = *turn;
            match ends.approach(region, random) {
                Ok(Approach::None) => _ = regions.pop_front(),
                Err(Stop::Paused) => {
                    *turn = turn.saturating_mul(2);
                    regions.rotate_left(1);
                }
                other => return other,
            }
            left += ends.rules.diagrams.work_left;
        }
        Ok(Approach::None)
    }
}

impl DeadEnds<'_> {
    fn approach(&mut self, region: &mut Region, random: &mut Random) -> Result<Approach, Stop> {
        let graph = self.graph;
        // A random player who spares the region's doors gets there soonest, where many walks do.
        let mut looks = (!graph.has_no_thresholds).then_some(self.rules.diagrams.work_left);
        // Each member is as like the last as can be, so that it keeps what was right in that.
        while self.rules.diagrams.fit(region.ends, &mut region.string, &|_| true) {
            let member = Member::new(self, region.zone, region.string.clone());
            if let Some(looks) = looks.take() {
                let shut = member.shut_doors(&mut self.budget.meter())?;
                let scope = Scope::barring(graph, &graph.inventory, &shut);
                if let Some(moves) = find_by_random_walks(scope, looks, random, self.budget)? {
                    return Ok(Approach::Walk(moves));
                }
            }
            let mut impossible = self.impossible_like(&member)?;
            if impossible == Set::EMPTY {
                match self.search_within(&member)? {
                    Searched::Lost(moves) => return Ok(Approach::Walk(moves)),
                    Searched::Unknown => return Ok(Approach::Unknown),
                    Searched::Impossible(strings) => impossible = strings,
                }
                // Its like would mostly fail too, and a search is long.
                for gain in self.gains.iter().chain(&self.doors) {
                    region.string[gain.variable as usize] = false;
                }
            }
            region.ends = self.rules.diagrams.without(region.ends, impossible)?;
        }
        Ok(Approach::None)
    }
}
