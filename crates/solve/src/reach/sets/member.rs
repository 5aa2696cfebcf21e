//! One [dead end](super::dead_ends) that there may be, and the rules that its ways alone show it to break.
//!
//! It names the keys that have been picked up and the doors that have been opened. Any other key or door is an
//! *obstacle*. If every way into some zones has one, a walk that keeps off those obstacles can be in
//! these zones only from its start on: they are a *beginning*. So of such a walk it is true that:
//!
//! - if the start is not in a beginning, it does nothing there;
//! - if it ends in a beginning, it does nothing elsewhere;
//! - the keys of a beginning pay for its doors.

use moonring_core::budget::Meter;
use moonring_level::model::Goal;

use super::dead_ends::{DeadEnds, Gain};
use crate::diagrams::{Addend, Change, Set, Stop};
use crate::reach::flood::Flood;
use crate::reach::zone_graph::{ZoneGraph, ZonePassage};

pub(super) struct Member<'a> {
    graph: &'a ZoneGraph<'a>,
    /// A zone of its region.
    pub(super) zone: u32,
    /// The value of each variable there.
    pub(super) string: Vec<bool>,
    /// For each zone and each door, a variable that it would set and that is clear.
    pub(super) at_zones: Vec<Option<u32>>,
    at_doors: Vec<Option<u32>>,
}

struct Beginning {
    zones: Vec<bool>,
    /// The variables of the obstacles on the ways into it.
    obstacles: Vec<u32>,
}

impl Beginning {
    fn has(&self, zone: u32) -> bool {
        self.zones[zone as usize]
    }
}

impl<'a> Member<'a> {
    pub(super) fn new(ends: &DeadEnds<'a>, zone: u32, string: Vec<bool>) -> Self {
        let graph = ends.graph;
        let is_clear = |variable: &u32| !string[*variable as usize];
        let mut at_zones = vec![None; graph.zones.len()];
        for gain in ends.gains.iter().filter(|gain| is_clear(&gain.variable)) {
            gain.zones.iter().for_each(|&zone| at_zones[zone as usize] = Some(gain.variable));
        }
        let at_door = |door| ends.rules.variable(graph.inventory.door_bit(door)?).filter(is_clear);
        let at_doors = (0..graph.level.doors.len() as u32).map(at_door).collect();
        Self { graph, zone, string, at_zones, at_doors }
    }

    pub(super) fn obstacle(&self, passage: &ZonePassage) -> Option<u32> {
        let at_door = passage.guard.doors.iter().find_map(|&door| self.at_doors[door as usize]);
        at_door.or(self.at_zones[passage.to as usize])
    }

    /// For each door, whether it stays shut at the edge of the region.
    pub(super) fn shut_doors(&self, meter: &mut Meter) -> Result<Vec<bool>, Stop> {
        let mut shut = vec![false; self.at_doors.len()];
        for passage in self.ahead_of(&[self.zone], meter)?.refused() {
            for &door in passage.guard.doors {
                shut[door as usize] = self.at_doors[door as usize].is_some();
            }
        }
        Ok(shut)
    }

    fn goes_on(&self, passage: &ZonePassage) -> bool {
        self.graph.level.goal != Goal::Exit || !self.graph.zone(passage.from).is_exit
    }

    /// Conditions and prices are taken to let everyone pass.
    fn is_open(&self, passage: &ZonePassage) -> bool {
        self.goes_on(passage) && self.obstacle(passage).is_none()
    }

    pub(super) fn ahead_of(&self, zones: &[u32], meter: &mut Meter) -> Result<Flood<'a>, Stop> {
        let mut flood = Flood::new(self.graph, meter)?;
        flood.restart(zones.iter().copied());
        flood.spread(meter, |passage| self.is_open(passage))?;
        Ok(flood)
    }

    /// Some zones, and all that leads to them by the passages that `count`. Those include the open ones.
    fn behind(
        &self,
        zones: &[u32],
        counts: &dyn Fn(&ZonePassage) -> bool,
        meter: &mut Meter,
    ) -> Result<Beginning, Stop> {
        let mut flood = Flood::new(self.graph, meter)?;
        flood.restart(zones.iter().copied());
        flood.spread_back(meter, counts)?;
        Ok(self.beginning(&|zone| flood.has(zone)))
    }

    /// Of zones into which no open passage leads.
    fn beginning(&self, has: &dyn Fn(u32) -> bool) -> Beginning {
        let zones: Vec<_> = (0..self.graph.zones.len() as u32).map(has).collect();
        let enters = |passage: &&ZonePassage| {
            zones[passage.to as usize] && !zones[passage.from as usize] && self.goes_on(passage)
        };
        let ways = self.graph.passages.iter().filter(enters);
        let obstacles = ways.map(|way| self.obstacle(way).expect("no open passage leads in"));
        let mut obstacles: Vec<_> = obstacles.collect();
        obstacles.sort_unstable();
        obstacles.dedup();
        Beginning { zones, obstacles }
    }
}

impl DeadEnds<'_> {
    /// Strings that no walk to a member's region has. It is among them, unless they are none.
    pub(super) fn impossible_like(&mut self, member: &Member) -> Result<Set, Stop> {
        let meter = &mut self.budget.meter();
        let is_used = |it: &&Gain| member.string[it.variable as usize] && !it.is_set_at_first;
        let used = self.gains.iter().chain(&self.doors).filter(is_used);
        let stops = [vec![member.zone]].into_iter().chain(used.map(|it| it.zones.clone()));
        let stops: Vec<_> = stops.collect();
        self.spend_floods(4)?;
        let unreached = self.unreached(member, &stops, meter)?;
        if unreached != Set::EMPTY {
            return Ok(unreached);
        }
        // Stops that lead to each other have the same beginnings.
        let mut pairs: Vec<[Beginning; 2]> = Vec::new();
        for zones in &stops {
            let is_within = |[behind, not_ahead]: &[Beginning; 2]| {
                zones.iter().all(|&zone| behind.has(zone) && !not_ahead.has(zone))
            };
            if !pairs.iter().any(is_within) {
                self.spend_floods(4)?;
                let ahead = member.ahead_of(zones, meter)?;
                let behind = member.behind(zones, &|passage| member.is_open(passage), meter)?;
                pairs.push([behind, member.beginning(&|zone| !ahead.has(zone))]);
            }
        }
        // Fewer obstacles make a stronger rule.
        let mut all: Vec<_> = pairs.iter().flatten().collect();
        all.sort_by_key(|beginning| beginning.obstacles.len());
        for beginning in all {
            let in_debt = self.in_debt(member, beginning)?;
            if in_debt != Set::EMPTY {
                return self.keeping_off(in_debt, &beginning.obstacles);
            }
        }
        let last = &pairs[0][0];
        if stops.iter().any(|zones| !zones.iter().any(|&zone| last.has(zone))) {
            let astray = self.using(&|zone| !last.has(zone))?;
            return self.keeping_off(astray, &last.obstacles);
        }
        Ok(Set::EMPTY)
    }

    /// The strings of a set in which the variables of some obstacles are clear.
    pub(super) fn keeping_off(&mut self, set: Set, obstacles: &[u32]) -> Result<Set, Stop> {
        let changes = obstacles.iter().rev().map(|&variable| (variable, Change::Clear));
        let clear = self.rules.diagrams.after(Set::ALL, &changes.collect::<Vec<_>>())?;
        self.rules.diagrams.and(set, clear)
    }

    /// The strings that break the first rule, at each stop that a member does not reach.
    fn unreached(
        &mut self,
        member: &Member,
        stops: &[Vec<u32>],
        meter: &mut Meter,
    ) -> Result<Set, Stop> {
        let reached = member.ahead_of(&[self.graph.start[0] as u32], meter)?;
        let mut all = Set::EMPTY;
        let mut beginnings: Vec<Beginning> = Vec::new();
        for zones in stops.iter().filter(|zones| !zones.iter().any(|&zone| reached.has(zone))) {
            if !beginnings.iter().any(|known| zones.iter().all(|&zone| known.has(zone))) {
                self.spend_floods(2)?;
                let counts = |way: &ZonePassage| member.goes_on(way) && !reached.has(way.from);
                let beyond = member.behind(zones, &counts, meter)?;
                let using = if beyond.has(member.zone) {
                    Set::ALL
                } else {
                    self.using(&|zone| beyond.has(zone))?
                };
                let impossible = self.keeping_off(using, &beyond.obstacles)?;
                all = self.rules.diagrams.or(all, impossible)?;
                beginnings.push(beyond);
            }
        }
        Ok(all)
    }

    /// The variables that a walk can set only in some zones.
    fn variables_within(&self, has: &dyn Fn(u32) -> bool) -> Vec<u32> {
        let is_within = |it: &&Gain| !it.is_set_at_first && it.zones.iter().all(|&zone| has(zone));
        let within = self.gains.iter().chain(&self.doors).filter(is_within);
        let mut variables: Vec<_> = within.map(|it| it.variable).collect();
        variables.sort_unstable();
        variables
    }

    /// The strings in which one of those is set.
    fn using(&mut self, has: &dyn Fn(u32) -> bool) -> Result<Set, Stop> {
        let none = self.keeping_off(Set::ALL, &self.variables_within(has))?;
        self.rules.diagrams.without(Set::ALL, none)
    }

    /// The strings in which a beginning's keys of some kind do not pay for its doors, if a member is one.
    fn in_debt(&mut self, member: &Member, beginning: &Beginning) -> Result<Set, Stop> {
        let within = self.variables_within(&|zone| beginning.has(zone));
        let first = self.rules.first_string();
        for kind in self.graph.inventory.spent().iter() {
            let (mut addends, least) = self.rules.balance(kind);
            addends.retain(|it| {
                first[it.variable as usize] || within.binary_search(&it.variable).is_ok()
            });
            let is_set = |it: &&Addend| member.string[it.variable as usize];
            if addends.iter().filter(is_set).map(|it| it.weight).sum::<i64>() < least {
                let enough = self.rules.diagrams.at_least(&addends, least)?;
                return self.rules.diagrams.without(Set::ALL, enough);
            }
        }
        Ok(Set::EMPTY)
    }
}
