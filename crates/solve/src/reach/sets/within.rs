//! The search for a walk to one [member](super::member).
//!
//! The walk may use all the keys and doors that the member names, and nothing else. More keys open no
//! fewer ways, so it takes all of those that it can, and the stages are few. One that has the member's
//! place, flags and doors has no more keys than that, and is then judged. If there is none, that is true too
//! of every other member that keeps off the obstacles that the search has run into.

use moonring_level::model::{KindSet, Move};

use super::dead_ends::DeadEnds;
use super::member::Member;
use crate::diagrams::{Change, Set, Stop};
use crate::inventory::Inventory;
use crate::reach::dive::Dive;
use crate::reach::finish::Liveness;
use crate::reach::scope::{Ending, Scope};
use crate::reach::walk::Walk;

pub(super) enum Searched {
    Lost(Vec<Move>),
    /// It has got there by a walk that is not lost.
    Unknown,
    /// No walk to the region has one of these strings, among which the member is.
    Impossible(Set),
}

/// What the search has relied on.
#[derive(Default)]
struct Reasons {
    /// The variables of the obstacles that it has kept off.
    obstacles: KindSet,
    /// Those of the doors that it has not left behind shut.
    doors: KindSet,
}

impl DeadEnds<'_> {
    pub(super) fn search_within(&mut self, member: &Member) -> Result<Searched, Stop> {
        let passed_by: Vec<_> = member.at_zones.iter().map(Option::is_some).collect();
        let mut dive = Dive::new(self.graph, &passed_by, self.budget)?;
        let mut reasons = Reasons::default();
        // The doors with which a stage has the member's place and flags.
        let mut arrivals = Set::EMPTY;
        let bits = self.rules.bits();
        while let Some(mut visit) = dive.next()? {
            self.spend_floods(2)?;
            let is_set =
                |variable: u32| Inventory::has_bit(&visit.row[1..], bits[variable as usize]);
            let agrees = |variable: u32| is_set(variable) == member.string[variable as usize];
            let is_there =
                dive.home().contains(&member.zone) && self.flags.iter().all(|&it| agrees(it));
            let has_arrived = is_there && self.doors.iter().all(|door| agrees(door.variable));
            let is_suspect = visit.turns.len() < 2 || !visit.has_way_back;
            if has_arrived || (is_suspect && dive.is_hopeless(&visit)?) {
                return self.judge(dive.walk_to(&visit)?);
            } else if is_there {
                let these = self.with_doors(&is_set)?;
                arrivals = self.rules.diagrams.or(arrivals, these)?;
            }
            if !visit.has_way_back {
                let ahead = member.ahead_of(dive.home(), &mut self.budget.meter())?;
                let mut shut = self.doors.iter().filter(|door| !agrees(door.variable));
                if let Some(door) = shut.find(|door| !door.zones.iter().any(|&it| ahead.has(it))) {
                    let ways = ahead.refused().filter(|way| !ahead.has(way.to));
                    reasons.obstacles.extend(ways.filter_map(|way| member.obstacle(way)));
                    reasons.doors.insert(door.variable);
                    continue;
                }
            }
            reasons.obstacles.extend(visit.turns.iter().filter_map(|turn| member.obstacle(turn.1)));
            visit.turns.retain(|turn| member.obstacle(turn.1).is_none());
            self.spend_floods(2 * visit.turns.len())?;
            dive.go_on(&visit)?;
        }
        let opened: Vec<_> = reasons.doors.iter().map(|door| (door, Change::Set)).collect();
        let opened = self.rules.diagrams.after(Set::ALL, &opened)?;
        let others = self.rules.diagrams.without(opened, arrivals)?;
        let obstacles: Vec<_> = reasons.obstacles.iter().collect();
        self.keeping_off(others, &obstacles).map(Searched::Impossible)
    }

    /// A walk may have met the goal on its way. And where a passage has several doors, a member may be
    /// able to pay for those that are left.
    fn judge(&mut self, walk: Walk) -> Result<Searched, Stop> {
        let graph = self.graph;
        let mut liveness = Liveness::new(Scope::new(graph, Ending::Eager), self.budget)?;
        let most = self.rules.diagrams.work_left / self.work_of_flood();
        let row = graph.row_of(&walk.row[..1], &walk.row[1..]);
        let is_lost = liveness.is_lost_within(&row, most)?.ok_or(Stop::Paused)?;
        Ok(if is_lost { Searched::Lost(walk.moves) } else { Searched::Unknown })
    }

    /// The strings in which just some doors are open, by their variables.
    fn with_doors(&mut self, is_open: &dyn Fn(u32) -> bool) -> Result<Set, Stop> {
        let change = |door: u32| (door, if is_open(door) { Change::Set } else { Change::Clear });
        let mut changes: Vec<_> = self.doors.iter().map(|door| change(door.variable)).collect();
        changes.sort_unstable_by_key(|change| !change.0);
        self.rules.diagrams.after(Set::ALL, &changes)
    }
}
