//! Where keys are spent: proving that no walk is lost, without following any.
//!
//! A lost walk can go on until nothing that it can still do is final. It is then in a *dead end*:
//! it roams some region for ever, has picked up all that lies there and beside each open door, can pay
//! for no door, and does not meet the goal. None of that depends on the order of its keys and doors. So
//! here they are not state but *parameters*: one flood gives, for each part of the level, the keys, doors
//! and flags with which it is within reach. The rules of a dead end are then so many sets, and if they
//! have no member in common there is no soft-lock. If they have one, [a walk to it](super::approach) is
//! looked for.
//!
//! Take all that lies beyond a region whatever the flags are. A walker gets there once and for good,
//! since an open door stays open. The region's keys are then all still there, and can be spent only
//! on the doors beyond. So it is no dead end if those keys alone would pay for a further door.
//!
//! This takes one walker and no condition on a spent kind. A kind of key that a `not` mentions is a flag
//! that is only ever set, so one key of it must be as good as many.

use std::collections::BTreeMap;

use moonring_core::Budget;
use moonring_level::model::{Goal, Need, Test};

use super::rules::Rules;
use super::{Closure, order};
use crate::diagrams::{Change, Diagrams, Set, Stop};
use crate::inventory::Inventory;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::{ZoneGraph, ZonePassage};

pub(crate) struct DeadEnds<'a> {
    pub(super) graph: &'a ZoneGraph<'a>,
    pub(super) rules: Rules<'a>,
    /// For each zone, the one that stands for its part: all that it is joined to by plain passages.
    parts: Vec<u32>,
    /// In the order of the tour, without the plain ones within a part.
    pub(super) passages: Vec<&'a ZonePassage<'a>>,
    /// The variables of the flags that can lose, which are the only ones that a flood changes.
    pub(super) flags: Vec<u32>,
    /// Each variable that is set by entering a zone, and stays so.
    pub(super) gains: Vec<Gain>,
    /// Each variable of a door, and the zones from which it can be opened.
    pub(super) doors: Vec<Gain>,
    pub(super) budget: &'a Budget,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Forward,
    Backward,
    /// Forward, as if the flags could be set at will.
    WithAnyFlags,
}

/// Which spent keys and doors are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Counted {
    Everything,
    /// Only those from a region on, so that there may be a debt.
    Beyond,
}

/// What a walker can roam from a zone, with certain flags.
pub(super) struct Region {
    pub(super) zone: u32,
    /// The parameters that make it a dead end, and to which a walk may lead.
    pub(super) ends: Set,
    /// One that has those flags.
    pub(super) string: Vec<bool>,
}

/// A variable, and the zones where it can be set.
pub(super) struct Gain {
    pub(super) variable: u32,
    pub(super) zones: Vec<u32>,
    pub(super) is_spent_key: bool,
    pub(super) is_set_at_first: bool,
}

impl<'a> DeadEnds<'a> {
    /// Whether the argument holds for a level, and has some use there.
    pub(crate) fn suit(graph: &ZoneGraph) -> bool {
        let conditions = graph.level.logic.conditions();
        let spent = graph.inventory.spent();
        graph.level.walkers() == 1
            && !spent.is_empty()
            && graph.risky.iter().all(|kind| graph.inventory.gain_bits(kind).len() == 1)
            && !conditions.kinds(conditions.all()).iter().any(|kind| spent.contains(kind))
    }

    /// For a level that they suit, with so much `work` allowed in all.
    pub(crate) fn new(
        graph: &'a ZoneGraph<'a>,
        work: usize,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let scope = Scope::new(graph, Ending::Eager);
        let order = order::Order::new(scope, &graph.start[..1], budget)?;
        let mut rules = Rules::new(scope, order.variables, &graph.start[1..], budget)?;
        rules.diagrams.work_left = work;
        let parts = order.parts;
        let inventory = &graph.inventory;
        let flags = graph.risky.iter().flat_map(|flag| inventory.gain_bits(flag));
        let flags: Vec<u32> = flags.filter_map(|bit| rules.variable(bit)).collect();
        let mut gains = BTreeMap::new();
        let mut doors = BTreeMap::new();
        let note = |list: &mut BTreeMap<u32, Gain>, bit: u32, zone: u32, is_spent_key: bool| {
            if let Some(variable) = rules.variable(bit).filter(|it| !flags.contains(it)) {
                let is_set_at_first = Inventory::has_bit(&graph.start[1..], bit);
                let gain = Gain { variable, zones: Vec::new(), is_spent_key, is_set_at_first };
                list.entry(variable).or_insert(gain).zones.push(zone);
            }
        };
        for (number, zone) in (0..).zip(&graph.zones) {
            for key in zone.things.keys.clone() {
                let is_spent = inventory.spent().contains(graph.level.kind_of(key));
                inventory.key_bit(key).inspect(|&bit| note(&mut gains, bit, number, is_spent));
            }
            for (bit, _) in inventory.effects(zone.things.switches.clone()) {
                note(&mut gains, bit, number, false);
            }
        }
        let passages = order.tour.iter().map(|&passage| graph.passage(passage));
        let goes_on =
            |p: &&ZonePassage| graph.level.goal != Goal::Exit || !graph.zone(p.from).is_exit;
        let matters = |p: &&ZonePassage| {
            parts[p.from as usize] != parts[p.to as usize]
                || !p.guard.is_empty()
                || graph.zone(p.to).is_risky
        };
        let passages: Vec<_> = passages.filter(goes_on).filter(matters).collect();
        for passage in &passages {
            let bits = passage.guard.doors.iter().filter_map(|&door| inventory.door_bit(door));
            bits.for_each(|bit| note(&mut doors, bit, passage.from, false));
        }
        let [gains, doors] = [gains, doors].map(|list| list.into_values().collect());
        Ok(Self { graph, rules, parts, passages, flags, gains, doors, budget })
    }

    /// Those in which there may be a dead end.
    pub(super) fn regions(&mut self) -> Result<Vec<Region>, Stop> {
        let mut regions = Vec::new();
        let graph = self.graph;
        let start = self.parts[graph.start[0] as usize] as usize;
        let reached = self.flood_from_start()?;
        let ever = self.with_any_flags(&reached)?;
        // The states that lead to the goal, or to a region that has been looked at.
        let mut done = vec![Set::EMPTY; reached.len()];
        let goal = self.rules.goal()?;
        for (zone, &part) in graph.zones.iter().zip(&self.parts) {
            if zone.is_exit || !graph.level.goal.needs_exit() {
                done[part as usize] = goal;
            }
        }
        done = self.flood(done, Way::Backward)?;
        for part in [start].into_iter().chain(0..reached.len()) {
            loop {
                let open = self.rules.diagrams.without(reached[part], done[part])?;
                let mut string = self.rules.first_string();
                if !self.rules.diagrams.fit(open, &mut string, &|_| true) {
                    break;
                }
                let flags = self.flags_as_in(&string)?;
                let region = self.flood_from(part, flags, Way::Forward)?;
                let unseen = self.rules.diagrams.without(flags, done[part])?;
                if part == start || self.may_use_up_keys(part, reached[part], unseen, &region)? {
                    let open = self.rules.diagrams.and(open, flags)?;
                    let ends = self.ends(open, &region, &ever, Counted::Everything)?;
                    let region = Region { zone: part as u32, ends, string };
                    regions.extend((ends != Set::EMPTY).then_some(region));
                }
                done[part] = self.rules.diagrams.or(done[part], flags)?;
                done = self.flood(done, Way::Backward)?;
            }
        }
        Ok(regions)
    }

    /// Counts work that is done on the zones as if it were done on the diagrams.
    pub(super) fn spend_floods(&mut self, floods: usize) -> Result<(), Stop> {
        let left = self.rules.diagrams.work_left.checked_sub(floods * self.work_of_flood());
        self.rules.diagrams.work_left = left.ok_or(Stop::Paused)?;
        Ok(())
    }

    pub(super) fn work_of_flood(&self) -> usize {
        1 + self.graph.passages.len() / 8
    }

    /// Whether the region of a part can be a dead end for a walker who counts only the keys and doors
    /// from there on. The doors before may as well all be open.
    fn may_use_up_keys(
        &mut self,
        part: usize,
        reached: Set,
        unseen: Set,
        region: &[Set],
    ) -> Result<bool, Stop> {
        let openings: Vec<_> = self.doors.iter().map(|door| (door.variable, Change::Set)).collect();
        let reached = self.rules.diagrams.before(reached, &openings)?;
        let open = self.rules.diagrams.and(reached, unseen)?;
        let beyond = self.flood_from(part, Set::ALL, Way::WithAnyFlags)?;
        Ok(self.ends(open, region, &beyond, Counted::Beyond)? != Set::EMPTY)
    }

    /// The parameters of those states `among` which make a region a dead end. What is counted has
    /// been picked up and opened within what is `ever` reached.
    fn ends(
        &mut self,
        among: Set,
        region: &[Set],
        ever: &[Set],
        counted: Counted,
    ) -> Result<Set, Stop> {
        let seen = self.with_any_flags(region)?;
        let mut rules = vec![self.forget_flags(among)?];
        let gains = self.gains.iter().map(|gain| (gain, false));
        for (gain, is_door) in gains.chain(self.doors.iter().map(|door| (door, true))) {
            let diagrams = &mut self.rules.diagrams;
            let is_counted = counted == Counted::Everything || is_door || gain.is_spent_key;
            let is_sure = gain.is_set_at_first && counted == Counted::Everything;
            let here = within(diagrams, &self.parts, &seen, &gain.zones)?;
            let may_be_set = if is_sure || !is_counted {
                Set::ALL
            } else {
                within(diagrams, &self.parts, ever, &gain.zones)?
            };
            let must_be_set = if is_sure {
                Set::ALL
            } else if is_door {
                Set::EMPTY
            } else {
                here
            };
            let may_be_clear = diagrams.without(Set::ALL, must_be_set)?;
            rules.push(diagrams.choose(gain.variable, [may_be_clear, may_be_set])?);
        }
        if counted == Counted::Everything {
            rules.extend(self.rules_of_doors()?);
        }
        let mut ends = self.rules.all(rules)?;
        for kind in self.graph.inventory.spent().iter().filter(|_| counted == Counted::Everything) {
            let has_no_debt = self.rules.holding(Need { kind, count: 0 })?;
            ends = self.rules.diagrams.and(ends, has_no_debt)?;
        }
        // For each price, the parameters with which a passage of the region waits for just that.
        let mut offers = BTreeMap::<Vec<Need>, Set>::new();
        for passage in self.passages.clone() {
            let price = self.price(passage);
            if !price.is_empty() && ends != Set::EMPTY {
                let offered = self.offered(passage, region)?;
                let all = offers.entry(price).or_insert(Set::EMPTY);
                *all = self.rules.diagrams.or(*all, offered)?;
            }
        }
        for (price, offered) in offers {
            let enough = self.affords(&price)?;
            let tempted = self.rules.diagrams.and(ends, offered)?;
            let going_on = self.rules.diagrams.and(tempted, enough)?;
            ends = self.rules.diagrams.without(ends, going_on)?;
        }
        Ok(ends)
    }

    /// For each door: whoever has opened it has what lies at both ends of one of its passages.
    fn rules_of_doors(&mut self) -> Result<Vec<Set>, Stop> {
        let mut gains_at = vec![Vec::new(); self.parts.len()];
        for Gain { variable, zones, .. } in &self.gains {
            for &zone in zones {
                gains_at[zone as usize].push((*variable, Change::Set));
            }
        }
        let mut rules = BTreeMap::new();
        for passage in &self.passages {
            let bits =
                passage.guard.doors.iter().filter_map(|&it| self.graph.inventory.door_bit(it));
            for door in bits.filter_map(|bit| self.rules.variable(bit)).collect::<Vec<_>>() {
                let diagrams = &mut self.rules.diagrams;
                let ends = [passage.from, passage.to].map(|zone| &gains_at[zone as usize][..]);
                let has_both = diagrams.after(Set::ALL, &ends.concat())?;
                let allowed = diagrams.choose(door, [Set::ALL, has_both])?;
                let rule = rules.entry(door).or_insert(Set::EMPTY);
                *rule = diagrams.or(*rule, allowed)?;
            }
        }
        Ok(rules.into_values().collect())
    }

    /// The keys that a passage takes while all its doors are shut.
    pub(super) fn price(&self, passage: &ZonePassage) -> Vec<Need> {
        let mut counts = BTreeMap::<u32, u32>::new();
        let needs = passage.guard.doors.iter().flat_map(|&door| self.graph.level.needs(door));
        for need in needs.filter(|need| self.graph.inventory.spent().contains(need.kind)) {
            let count = counts.entry(need.kind).or_default();
            *count = count.saturating_add(need.count);
        }
        counts.into_iter().map(|(kind, count)| Need { kind, count }).collect()
    }

    pub(super) fn affords(&mut self, price: &[Need]) -> Result<Set, Stop> {
        let parts = price.iter().map(|&need| self.rules.test(Test::Has(need)));
        let parts = parts.collect::<Result<_, _>>()?;
        self.rules.all(parts)
    }

    /// The parameters with which a walker in a region has only to pay to take a passage.
    pub(super) fn offered(
        &mut self,
        passage: &ZonePassage<'a>,
        region: &[Set],
    ) -> Result<Set, Stop> {
        let unpaid = self.rules.guard_but_for_paying(passage)?;
        let free = self.rules.free(passage)?;
        let waiting = self.rules.diagrams.without(unpaid, free)?;
        let offered =
            self.rules.diagrams.and(region[self.parts[passage.from as usize] as usize], waiting)?;
        self.forget_flags(offered)
    }

    /// The parameters with which a region has one of these zones.
    pub(super) fn holding(&mut self, region: &[Set], zones: &[u32]) -> Result<Set, Stop> {
        within(&mut self.rules.diagrams, &self.parts, region, zones)
    }

    /// For each part, the parameters and flags with which a walker gets there from the start, for free.
    pub(super) fn flood_from_start(&mut self) -> Result<Vec<Set>, Stop> {
        let flags = self.flags_as_in(&self.rules.first_string())?;
        self.flood_from(self.parts[self.graph.start[0] as usize] as usize, flags, Way::Forward)
    }

    fn flood_from(&mut self, part: usize, flags: Set, way: Way) -> Result<Vec<Set>, Stop> {
        let mut sets = self.budget.filled(Set::EMPTY, self.parts.len())?;
        sets[part] = flags;
        self.flood(sets, way)
    }

    /// Spreads sets along the free passages, or against them.
    fn flood(&mut self, sets: Vec<Set>, way: Way) -> Result<Vec<Set>, Stop> {
        let is_backward = way == Way::Backward;
        let count = self.passages.len();
        let mut closure = Closure::new(sets, count, self.budget)?;
        while let Some(index) = closure.next() {
            self.rules.diagrams.spend()?;
            let passage = self.passages[if is_backward { count - 1 - index } else { index }];
            let ends = [passage.from, passage.to].map(|zone| self.parts[zone as usize] as usize);
            let [source, target] = if is_backward { [ends[1], ends[0]] } else { ends };
            let set = closure.sets[source];
            if std::mem::replace(&mut closure.carried[index], set) != set {
                let free = self.rules.free(passage)?;
                let mut changes = self.rules.changes(passage);
                changes.retain(|change| self.flags.contains(&change.0));
                let diagrams = &mut self.rules.diagrams;
                let carried = if is_backward {
                    let before = diagrams.before(set, &changes)?;
                    diagrams.and(before, free)?
                } else {
                    let takers = diagrams.and(set, free)?;
                    diagrams.after(takers, &changes)?
                };
                let carried =
                    if way == Way::WithAnyFlags { self.forget_flags(carried)? } else { carried };
                let all = self.rules.diagrams.or(closure.sets[target], carried)?;
                closure.grow(target, all);
            }
            closure.tried += 1;
        }
        Ok(closure.sets)
    }

    /// All the strings whose flags are those of one.
    fn flags_as_in(&mut self, string: &[bool]) -> Result<Set, Stop> {
        let change =
            |&flag: &u32| (flag, if string[flag as usize] { Change::Set } else { Change::Clear });
        self.rules.diagrams.after(Set::ALL, &self.flags.iter().map(change).collect::<Vec<_>>())
    }

    fn forget_flags(&mut self, set: Set) -> Result<Set, Stop> {
        let changes: Vec<_> = self.flags.iter().map(|&flag| (flag, Change::Forget)).collect();
        self.rules.diagrams.after(set, &changes)
    }

    fn with_any_flags(&mut self, sets: &[Set]) -> Result<Vec<Set>, Stop> {
        sets.iter().map(|&set| self.forget_flags(set)).collect()
    }
}

/// The union of the sets of some zones' parts.
fn within(
    diagrams: &mut Diagrams,
    parts: &[u32],
    sets: &[Set],
    zones: &[u32],
) -> Result<Set, Stop> {
    zones
        .iter()
        .try_fold(Set::EMPTY, |all, &zone| diagrams.or(all, sets[parts[zone as usize] as usize]))
}
