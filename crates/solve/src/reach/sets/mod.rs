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

mod order;
mod rival;
mod rules;

use moonring_core::{Budget, Exhausted};
pub(crate) use rival::{Question, Rival};
use rules::Rules;

use super::scope::Scope;
use super::zone_graph::Turn;
use crate::diagrams::{Change, Set, Stop};

/// Operations recur once for each variable, so there must be room on the stack for these.
const MOST_VARIABLES: usize = 4096;
/// The most links. With several walkers each passage is one for every site of the others.
const MOST_LINKS: usize = 1 << 20;

/// A turn from one site to another.
#[derive(Clone, Copy)]
struct Link<'a> {
    turn: Turn<'a>,
    from: usize,
    to: usize,
}

/// How the set of a site has grown.
#[derive(Clone, Copy)]
struct Growth {
    /// All of it since then.
    set: Set,
    link: usize,
    /// The items that took the link.
    taken_by: Set,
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
        let tour = order::tour(graph, starts, &mut budget.checked_meter()?)?;
        let mut rules = Rules::new(scope, order::variables(scope, &tour), items, budget);
        let first_string = rules.first_string();
        if most_links > MOST_LINKS || first_string.len() > MOST_VARIABLES {
            return Err(Exhausted::Memory.into());
        }
        // A site's number has the walkers' zones as its digits.
        let unit = |walker: usize| zones.pow(walker as u32);
        let mut links = Vec::new();
        budget.reserve(&mut links, most_links)?;
        for (walker, rest) in (0..starts.len()).flat_map(|w| (0..others).map(move |r| (w, r))) {
            let unit = unit(walker);
            let site = |zone: u32| (rest / unit * zones + zone as usize) * unit + rest % unit;
            let passages = tour.iter().map(|&passage| graph.passage(passage));
            let own = passages.filter(|p| p.only_for.is_none_or(|only| usize::from(only) == walker));
            links.extend(own.map(|p| Link { turn: (walker, p), from: site(p.from), to: site(p.to) }));
        }
        let sites = others * zones;
        let is_on_exit =
            |site: usize| (0..starts.len()).any(|walker| graph.zones[site / unit(walker) % zones].is_exit);
        let first_site = starts.iter().rfold(0, |site, &zone| site * zones + zone as usize);
        let mut sets = budget.filled(Set::EMPTY, sites)?;
        sets[first_site] = rules.diagrams.only(&first_string)?;
        let is_won = scope.inventory.meets_goal(items, graph.is_on_exit(row));
        Ok(Self {
            rules,
            may_end: (0..sites).map(|s| !graph.level.goal.needs_exit() || is_on_exit(s)).collect(),
            goal: None,
            first_site,
            first_string,
            reached: Closure::new(sets, links.len(), budget)?,
            growths: budget.filled(Vec::new(), sites)?,
            is_taken: budget.filled(false, links.len())?,
            won_at: is_won.then_some(first_site),
            live: None,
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
    fn takers(&mut self, set: Set, link: Link<'a>) -> Result<Set, Stop> {
        if set == Set::EMPTY {
            return Ok(set);
        }
        let guard = self.rules.guard(link.turn.1)?;
        let goal = self.goal_at(link.from)?;
        let going_on = self.rules.diagrams.without(set, goal)?;
        self.rules.diagrams.and(going_on, guard)
    }

    /// Goes on until all is reached, or if it `stops_at_goal` until that is.
    fn spread(&mut self, stops_at_goal: bool) -> Result<(), Stop> {
        while let Some(index) = self.reached.next()
            && !(stops_at_goal && self.won_at.is_some())
        {
            self.rules.diagrams.spend()?;
            let link = self.links[index];
            let set = self.reached.sets[link.from];
            if set != self.reached.carried[index] {
                let taken_by = self.takers(set, link)?;
                let after = self.rules.after(taken_by, link.turn.1)?;
                let all = self.rules.diagrams.or(self.reached.sets[link.to], after)?;
                let goal = if stops_at_goal { self.goal_at(link.to)? } else { Set::EMPTY };
                if self.rules.diagrams.and(after, goal)? != Set::EMPTY {
                    self.won_at = Some(link.to);
                }
                self.reached.carried[index] = set;
                self.is_taken[index] = taken_by != Set::EMPTY;
                if self.reached.grow(link.to, all) {
                    let growth = Growth { set: all, link: index, taken_by };
                    self.budget.push(&mut self.growths[link.to], growth)?;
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
            Closure::new(won, self.links.len(), self.budget)?
        };
        let mut go_on = || {
            while let Some(index) = live.next() {
                self.rules.diagrams.spend()?;
                let link = self.links[self.links.len() - 1 - index];
                let set = live.sets[link.to];
                if set != live.carried[index] && live.sets[link.from] != self.reached.sets[link.from]
                {
                    let takers = self.takers_into(set, self.reached.sets[link.from], link)?;
                    let all = self.rules.diagrams.or(live.sets[link.from], takers)?;
                    live.carried[index] = set;
                    live.grow(link.from, all);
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
    fn takers_into(&mut self, set: Set, among: Set, link: Link<'a>) -> Result<Set, Stop> {
        let takers = self.takers(among, link)?;
        let before = self.rules.before(set, link.turn.1)?;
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
        self.links.iter().zip(&self.is_taken).filter(|link| *link.1).map(|link| link.0.turn)
    }

    /// Every passage of a walk whose last turn loses and is not `known`, if there is one. The
    /// answer to [`Question::Lost`].
    pub(crate) fn next_fatal_walk(
        &mut self,
        is_known: &dyn Fn(Turn) -> bool,
    ) -> Result<Option<Vec<Turn<'a>>>, Exhausted> {
        loop {
            let live = self.live.as_mut().expect("the question was about losing");
            // A whole round has been tried since the last growth. This is the one after it.
            let index = live.tried - live.grown_at - self.links.len();
            let Some(&link) = self.links.get(index) else { return Ok(None) };
            live.tried += 1;
            let [live_before, live_after] = [link.from, link.to].map(|site| live.sets[site]);
            let lost = unpaused(self.rules.diagrams.without(self.reached.sets[link.to], live_after))?;
            if lost == Set::EMPTY || is_known(link.turn) {
                continue;
            }
            let losers = unpaused(self.takers_into(lost, live_before, link))?;
            if losers != Set::EMPTY {
                let mut turns = self.walk_to(link.from, losers)?;
                turns.push(link.turn);
                return Ok(Some(turns));
            }
        }
    }

    /// A walk to one of some states that are reached. Each state was added by a link from an older one.
    fn walk_to(&self, mut site: usize, set: Set) -> Result<Vec<Turn<'a>>, Exhausted> {
        let diagrams = &self.rules.diagrams;
        let mut string = self.first_string.clone();
        let mut turns = Vec::new();
        let mut meter = self.budget.meter();
        diagrams.fit(set, &mut string, &|_| true);
        while site != self.first_site || string != self.first_string {
            meter.spend(string.len())?;
            let growths = &self.growths[site];
            let growth = growths[growths.partition_point(|g| !diagrams.contains(g.set, &string))];
            let link = self.links[growth.link];
            let mut overwritten = Vec::new();
            for (variable, change) in self.rules.changes(link.turn.1) {
                match change {
                    Change::Flip => string[variable as usize] ^= true,
                    _ => overwritten.push(variable),
                }
            }
            let fits = diagrams.fit(growth.taken_by, &mut string, &|v| overwritten.contains(&v));
            assert!(fits, "a state that a link has added has one before it");
            meter.budget.push(&mut turns, link.turn)?;
            site = link.from;
        }
        turns.reverse();
        Ok(turns)
    }
}

/// The result of work that has no limit but the budget.
fn unpaused<T>(result: Result<T, Stop>) -> Result<T, Exhausted> {
    result.map_err(|stop| match stop {
        Stop::Exhausted(reason) => reason,
        Stop::Paused => Exhausted::Time,
    })
}
