//! All the states of a level, as sets.
//!
//! Thirty levers make a billion states, but "any position of the levers" is a very small
//! [diagram](crate::diagrams). Each *site*, a zone for each walker, has the set of the items with
//! which legal walks get there. Passages carry whole sets until none grows. The same backwards from
//! the goal gives the states that are live. Nothing is left out, so this is the plain search, and
//! is exact for every rule. Levers, keys and dungeons that do not bear on each other add their
//! nodes and do not multiply them.
//!
//! Diagrams can also grow without end where a search of [stages](super::stages) is quick. So they
//! are a [`Rival`] of that search, and whichever ends first has the answer.

mod approach;
mod dead_ends;
mod member;
mod order;
mod rival;
mod rules;
mod stage_sets;
mod within;

pub(crate) use approach::{Approach, Approaches};
pub(crate) use dead_ends::DeadEnds;
use moonring_core::{Budget, Exhausted};
pub(crate) use rival::{Question, Rival};
use rules::Rules;
use rustc_hash::FxHashMap;

use super::scope::Scope;
use super::walk::Walk;
use super::zone_graph::Turn;
use crate::diagrams::{Change, Set, Stop};

/// The most links. With several walkers each passage is one for every site of the others.
const MOST_LINKS: usize = 1 << 20;

/// A way from one site to another.
struct Link<'a> {
    /// `None` for what a walker does within its home.
    turn: Option<Turn<'a>>,
    from: usize,
    to: usize,
    /// The items that can take it are in both of these. The first is worked out when it is needed.
    guard: Option<Set>,
    affordable: Set,
    changes: Vec<(u32, Change)>,
}

impl<'a> Link<'a> {
    fn within_site(turn: Option<Turn<'a>>, guard: Set, changes: Vec<(u32, Change)>) -> Self {
        Self { turn, from: 0, to: 0, guard: Some(guard), affordable: Set::ALL, changes }
    }
}

/// How the set of a site has grown.
#[derive(Clone, Copy)]
struct Growth {
    /// All of it since then.
    set: Set,
    link: usize,
    /// The items that took the link.
    taken_by: Set,
    /// How many links had been tried.
    time: usize,
}

/// A set for each site, which grow as the links are tried round and round.
struct Closure {
    sets: Vec<Set>,
    /// For each link, the set that it carried last.
    carried: Vec<Set>,
    /// How many links have been tried, and how many when a set last grew.
    tried: usize,
    grown_at: usize,
}

impl Closure {
    fn new(sets: Vec<Set>, links: usize, budget: &Budget) -> Result<Self, Exhausted> {
        Ok(Self { sets, carried: budget.filled(Set::EMPTY, links)?, tried: 0, grown_at: 0 })
    }

    /// The index of the link to try, unless a whole round has added nothing.
    fn next(&self) -> Option<usize> {
        (self.tried - self.grown_at < self.carried.len()).then(|| self.tried % self.carried.len())
    }

    /// Gives a site a set that holds its old one, and says whether that is larger.
    fn grow(&mut self, site: usize, set: Set) -> bool {
        let has_grown = std::mem::replace(&mut self.sets[site], set) != set;
        if has_grown {
            self.grown_at = self.tried + 1;
        }
        has_grown
    }
}

pub(crate) struct StateSets<'a> {
    rules: Rules<'a>,
    links: Vec<Link<'a>>,
    /// For each site, whether the right items meet the goal there.
    may_end: Vec<bool>,
    goal: Option<Set>,
    first_site: usize,
    first_string: Vec<bool>,
    reached: Closure,
    growths: Vec<Vec<Growth>>,
    /// For each link, whether a legal walk takes it.
    is_taken: Vec<bool>,
    /// A site where a walk has met the goal.
    won_at: Option<usize>,
    live: Option<Closure>,
    /// The links of a round of that.
    backward: Vec<usize>,
    budget: &'a Budget,
}

impl<'a> StateSets<'a> {
    /// For the walks from a row.
    fn new(scope: Scope<'a>, row: &[u64], budget: &'a Budget) -> Result<Self, Stop> {
        let graph = scope.graph;
        let (starts, items) = row.split_at(graph.level.walkers());
        let zones = graph.zones.len();
        let others = zones.saturating_pow(starts.len() as u32 - 1);
        let most_links = others.saturating_mul(starts.len() * graph.passages.len().max(zones));
        if most_links > MOST_LINKS {
            return Err(Exhausted::Memory.into());
        }
        let order = order::Order::new(scope, starts, budget)?;
        let rules = Rules::new(scope, order.variables, items, budget)?;
        // A site's number has the walkers' zones as its digits.
        let unit = |walker: usize| zones.pow(walker as u32);
        let mut links = Vec::new();
        budget.ensure_room(2 * most_links * size_of::<Link>())?;
        for (walker, rest) in (0..starts.len()).flat_map(|w| (0..others).map(move |r| (w, r))) {
            let unit = unit(walker);
            let site = |zone: u32| (rest / unit * zones + zone as usize) * unit + rest % unit;
            let passages = order.tour.iter().map(|&passage| graph.passage(passage));
            let own =
                passages.filter(|p| p.only_for.is_none_or(|only| usize::from(only) == walker));
            links.extend(own.map(|passage| Link {
                turn: Some((walker, passage)),
                from: site(passage.from),
                to: site(passage.to),
                guard: None,
                affordable: Set::ALL,
                changes: rules.changes(passage),
            }));
        }
        let is_on_exit = |site: usize| {
            (0..starts.len()).any(|walker| graph.zones[site / unit(walker) % zones].is_exit)
        };
        let may_end =
            (0..others * zones).map(|site| !graph.level.goal.needs_exit() || is_on_exit(site));
        let first_site = starts.iter().rfold(0, |site, &zone| site * zones + zone as usize);
        let mut sets = Self::of_links(rules, links, may_end.collect(), first_site, budget)?;
        sets.won_at =
            scope.inventory.meets_goal(items, graph.is_on_exit(row)).then_some(first_site);
        Ok(sets)
    }

    fn of_links(
        mut rules: Rules<'a>,
        links: Vec<Link<'a>>,
        may_end: Vec<bool>,
        first_site: usize,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let first_string = rules.first_string();
        let mut sets = budget.filled(Set::EMPTY, may_end.len())?;
        sets[first_site] = rules.diagrams.only(&first_string)?;
        Ok(Self {
            rules,
            goal: None,
            first_site,
            first_string,
            reached: Closure::new(sets, links.len(), budget)?,
            growths: budget.filled(Vec::new(), may_end.len())?,
            is_taken: budget.filled(false, links.len())?,
            won_at: None,
            live: None,
            backward: Vec::new(),
            may_end,
            links,
            budget,
        })
    }

    /// The items that meet the goal at a site.
    fn goal_at(&mut self, site: usize) -> Result<Set, Stop> {
        match self.goal {
            _ if !self.may_end[site] => Ok(Set::EMPTY),
            Some(goal) => Ok(goal),
            None => Ok(*self.goal.insert(self.rules.goal()?)),
        }
    }

    /// Those of some items that can take a link. No walk goes on from the goal.
    fn takers(&mut self, set: Set, link: usize) -> Result<Set, Stop> {
        let Link { turn, from, guard, affordable, .. } = self.links[link];
        let guard = match (guard, turn) {
            (None, Some(turn)) if set != Set::EMPTY => self.rules.guard(turn.1)?,
            _ => guard.unwrap_or(Set::EMPTY),
        };
        let goal = self.goal_at(from)?;
        // These two are the same for many links, and so come from the cache.
        let going_on = self.rules.diagrams.without(set, goal)?;
        let able = self.rules.diagrams.and(going_on, affordable)?;
        self.rules.diagrams.and(able, guard)
    }

    /// Goes on until all is reached, or if it `stops_at_goal` until that is.
    fn spread(&mut self, stops_at_goal: bool) -> Result<(), Stop> {
        while let Some(index) = self.reached.next()
            && !(stops_at_goal && self.won_at.is_some())
        {
            self.rules.diagrams.spend()?;
            let Link { from, to, .. } = self.links[index];
            let set = self.reached.sets[from];
            if set != self.reached.carried[index] {
                let taken_by = self.takers(set, index)?;
                let after = self.rules.diagrams.after(taken_by, &self.links[index].changes)?;
                let all = self.rules.diagrams.or(self.reached.sets[to], after)?;
                let goal = if stops_at_goal { self.goal_at(to)? } else { Set::EMPTY };
                if self.rules.diagrams.and(after, goal)? != Set::EMPTY {
                    self.won_at = Some(to);
                }
                self.reached.carried[index] = set;
                self.is_taken[index] = taken_by != Set::EMPTY;
                if self.reached.grow(to, all) {
                    let growth =
                        Growth { set: all, link: index, taken_by, time: self.reached.tried };
                    self.budget.push(&mut self.growths[to], growth)?;
                }
            }
            self.reached.tried += 1;
        }
        Ok(())
    }

    /// Finds which of the states that are reached are live.
    fn spread_back(&mut self) -> Result<(), Stop> {
        let mut live = if let Some(live) = self.live.take() {
            live
        } else {
            let mut won = self.reached.sets.clone();
            for (site, set) in won.iter_mut().enumerate() {
                let goal = self.goal_at(site)?;
                *set = self.rules.diagrams.and(*set, goal)?;
            }
            self.backward = backward_order(&self.links);
            Closure::new(won, self.backward.len(), self.budget)?
        };
        let mut go_on = || {
            while let Some(index) = live.next() {
                self.rules.diagrams.spend()?;
                let link = self.backward[index];
                let Link { from, to, .. } = self.links[link];
                let set = live.sets[to];
                if set != live.carried[index] && live.sets[from] != self.reached.sets[from] {
                    let takers = self.takers_into(set, self.reached.sets[from], link)?;
                    let all = self.rules.diagrams.or(live.sets[from], takers)?;
                    live.carried[index] = set;
                    live.grow(from, all);
                }
                live.tried += 1;
            }
            Ok(())
        };
        let outcome = go_on();
        self.live = Some(live);
        outcome
    }

    /// Those of the items `among` that a link takes into a set.
    fn takers_into(&mut self, set: Set, among: Set, link: usize) -> Result<Set, Stop> {
        let takers = self.takers(among, link)?;
        let before = self.rules.diagrams.before(set, &self.links[link].changes)?;
        self.rules.diagrams.and(takers, before)
    }

    /// Every passage of a walk to the goal, if there is one. The answer to [`Question::Won`].
    pub(crate) fn way_out(&mut self) -> Result<Option<Vec<Turn<'a>>>, Exhausted> {
        let Some(site) = self.won_at else { return Ok(None) };
        let won = unpaused(self.goal_at(site))?;
        let won = unpaused(self.rules.diagrams.and(won, self.reached.sets[site]))?;
        self.walk_to(site, won).map(Some)
    }

    /// The turns that legal walks take. The answer to [`Question::Reached`].
    pub(crate) fn turns_taken(&self) -> impl Iterator<Item = Turn<'a>> {
        self.links.iter().zip(&self.is_taken).filter(|link| *link.1).filter_map(|link| link.0.turn)
    }

    /// A walk up to a turn that loses and is not `known`, and that turn, if there is one. The answer
    /// to [`Question::Lost`].
    pub(crate) fn next_fatal_walk(
        &mut self,
        is_known: &dyn Fn(Turn) -> bool,
    ) -> Result<Option<(Walk<'a>, Turn<'a>)>, Exhausted> {
        loop {
            let live = self.live.as_mut().expect("the question was about losing");
            // A whole round has been tried since the last growth. This is the one after it.
            let index = live.tried - live.grown_at - self.backward.len();
            let Some(&Link { turn, from, to, .. }) = self.links.get(index) else { return Ok(None) };
            live.tried += 1;
            let Some(turn) = turn.filter(|&turn| !is_known(turn)) else { continue };
            let [live_before, live_after] = [from, to].map(|site| live.sets[site]);
            let lost = unpaused(self.rules.diagrams.without(self.reached.sets[to], live_after))?;
            if lost == Set::EMPTY {
                continue;
            }
            let losers = unpaused(self.takers_into(lost, live_before, index))?;
            if losers != Set::EMPTY {
                let turns = self.walk_to(from, losers)?;
                let scope = self.rules.scope;
                let mut walk = Walk::new(scope.graph, self.budget)?;
                if Self::suit_stages(scope.graph) {
                    walk.follow_collecting(scope, &turns)?;
                } else {
                    walk.follow(&turns)?;
                }
                return Ok(Some((walk, turn)));
            }
        }
    }

    /// A walk to one of some states that are reached. Each state was added by a link from an older one.
    fn walk_to(&self, mut site: usize, set: Set) -> Result<Vec<Turn<'a>>, Exhausted> {
        let diagrams = &self.rules.diagrams;
        let mut string = self.first_string.clone();
        let mut turns = Vec::new();
        let mut meter = self.budget.meter();
        let mut time = usize::MAX;
        diagrams.fit(set, &mut string, &|_| true);
        while site != self.first_site || string != self.first_string {
            meter.spend(string.len())?;
            let growths = &self.growths[site];
            let older = &growths[..growths.partition_point(|growth| growth.time < time)];
            let growth = first_with(older, |growth| diagrams.contains(growth.set, &string));
            time = growth.time;
            let link = &self.links[growth.link];
            let mut overwritten = Vec::new();
            for &(variable, change) in &link.changes {
                match change {
                    Change::Flip => string[variable as usize] ^= true,
                    _ => overwritten.push(variable),
                }
            }
            let fits = diagrams.fit(growth.taken_by, &mut string, &|v| overwritten.contains(&v));
            assert!(fits, "a state that a link has added has one before it");
            turns.extend(link.turn);
            site = link.from;
        }
        turns.reverse();
        Ok(turns)
    }
}

/// The first of some growths that has a state, as the last does. It is mostly one of the latest.
fn first_with(mut growths: &[Growth], has: impl Fn(&Growth) -> bool) -> Growth {
    let mut back = 1;
    while back < growths.len() && has(&growths[growths.len() - 1 - back]) {
        growths = &growths[..growths.len() - back];
        back *= 2;
    }
    let unsure = growths.len().saturating_sub(back)..growths.len() - 1;
    growths[unsure.start + growths[unsure].partition_point(|growth| !has(growth))]
}

/// A round for spreading backwards: each link where the tour has the one that leads the other way,
/// so that the variables are met in their order, and then the tour from its end.
fn backward_order(links: &[Link]) -> Vec<usize> {
    let indices: FxHashMap<_, _> =
        links.iter().zip(0..).map(|(link, index)| ((link.from, link.to), index)).collect();
    let two_way = links.iter().filter(|link| link.from != link.to);
    let opposites = two_way.filter_map(|link| indices.get(&(link.to, link.from)).copied());
    opposites.chain((0..links.len()).rev()).collect()
}

/// The result of work that has no limit but the budget.
fn unpaused<T>(result: Result<T, Stop>) -> Result<T, Exhausted> {
    result.map_err(|stop| match stop {
        Stop::Exhausted(reason) => reason,
        Stop::Paused => Exhausted::Time,
    })
}
