//! Breadth-first search for fatal steps, with no distances.
//!
//! A player may pass keys by, and there are too many sets of keys to try. So the search bounds
//! them from both sides. It moves as the *eager* player does, who picks up all that it can and so
//! gets wherever anyone does. It judges each step as if taken by the *least* player, who has only
//! the [landmarks](crate::reach::landmarks) of the step and of its tracked keys, and is in debt for the doors that were paid.
//! More keys never hurt. So if the least player can still win, everyone can; and if the eager one
//! cannot, the step is fatal. Otherwise some kind makes the difference. From then on it is *tracked*:
//! picking it up is a choice, and the least player gets just what was chosen. Risky kinds and flags
//! are tracked from the outset, and once all are, the two players are one.
//!
//! Another walker may be anywhere in its home, but can always go back to where its last choice or
//! drop led. So it is judged there, and with several walkers every drop counts as a choice.
//!
//! The eager player may meet the goal where another would not. The search goes on all the same, and
//! tracks everything if a fatal step then turns out to lie beyond.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{KindSet, Move, Need};

use crate::inventory::Access;
use crate::reach::finish::Liveness;
use crate::reach::flood::Flood;
use crate::reach::homes::Homes;
use crate::reach::landmarks::Landmarks;
use crate::reach::scope::{Ending, Scope};
use crate::reach::walk::Walk;
use crate::reach::zone_graph::{Turn, ZoneGraph, ZonePassage};
use crate::row_table::RowTable;

pub(super) struct StageBfs<'a> {
    graph: &'a ZoneGraph<'a>,
    landmarks: &'a Landmarks<'a>,
    /// A lost walker can warp and is lost still. So if any soft-lock will do, the warps can be
    /// judged in place of all the drops.
    judges_warps: bool,
    tracked: KindSet,
    /// The facts about those, and for each zone whether one lies there.
    known: Vec<u64>,
    optional: Vec<bool>,
    /// The stages of the eager player.
    rows: RowTable,
    arrivals: Vec<Arrival<'a>>,
    /// How many rows have been gone on from, and the turns of the latest that are left. Each says
    /// whether it stays within a home.
    done: u32,
    turns: Vec<(Turn<'a>, bool)>,
    /// The work so far, in the zones of the homes that it has saturated.
    effort: usize,
    homes: Homes<'a>,
    flood: Flood<'a>,
    meter: Meter<'a>,
}

#[derive(Clone, Copy)]
struct Arrival<'a> {
    /// The row before, and the turn from there.
    by: Option<(u32, Turn<'a>)>,
    has_met_goal: bool,
}

/// What comes next.
pub(super) enum Next<'a> {
    /// A turn after which the level is lost. [`StageBfs::walk_to`] leads there until the search goes on.
    Fatal(Turn<'a>),
    Done,
    GaveUp,
}

/// Judges a row, unless that is too hard.
type IsLost<'a> = &'a mut dyn FnMut(&[u64]) -> Result<Option<bool>, Exhausted>;

/// What is known of the players who take a turn.
enum Judgement {
    Live,
    Lost,
    /// It depends on this kind, among others.
    Depends(u32),
    TooHard,
}

impl<'a> StageBfs<'a> {
    /// Unless it `wants_every` fatal step, the turn that it finds may come after the loss.
    pub(super) fn new(
        graph: &'a ZoneGraph<'a>,
        landmarks: &'a Landmarks<'a>,
        wants_every: bool,
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        let mut meter = budget.checked_meter()?;
        let (known, optional, arrivals, turns) = Default::default();
        let mut search = Self {
            graph,
            landmarks,
            judges_warps: graph.level.has_warp() && !wants_every,
            tracked: graph.risky.clone(),
            known,
            optional,
            rows: RowTable::new(graph.start.len()),
            arrivals,
            done: 0,
            turns,
            effort: 0,
            homes: Homes::new(graph, &mut meter)?,
            flood: Flood::new(graph, &mut meter)?,
            meter,
        };
        search.restart().map(|()| search)
    }

    fn restart(&mut self) -> Result<(), Exhausted> {
        let graph = self.graph;
        let tracked = &self.tracked;
        let flag = |switch: u32| graph.level.logic.switches[switch as usize].flag;
        let optional = graph.zones.iter().map(|zone| {
            let kinds = zone.things.keys.clone().map(|key| graph.level.kind_of(key));
            kinds.chain(zone.things.switches.clone().map(flag)).any(|kind| tracked.contains(kind))
        });
        self.known = graph.inventory.facts_about(tracked);
        self.optional = optional.collect();
        self.arrivals.clear();
        self.turns.clear();
        self.done = 0;
        self.rows = RowTable::new(self.graph.start.len());
        self.meter = self.meter.budget.checked_meter()?;
        self.homes = Homes::new(self.graph, &mut self.meter)?;
        self.arrive(&mut self.graph.start.clone(), None)
    }

    /// Goes on until it meets a fatal turn, or it or `liveness` has taken so much effort. It may
    /// leave out the turns that are `known` to be fatal.
    pub(super) fn next(
        &mut self,
        liveness: &mut Liveness,
        effort: usize,
        is_known: &dyn Fn(Turn) -> bool,
    ) -> Result<Next<'a>, Exhausted> {
        let graph = self.graph;
        let walkers = self.graph.level.walkers();
        let mut row = graph.start.clone();
        let most = effort / graph.passages.len().max(1);
        while self.effort < effort {
            let Some((turn @ (walker, passage), is_within)) = self.turns.pop() else {
                if self.done as usize == self.rows.len() {
                    return Ok(Next::Done);
                }
                self.list_turns()?;
                continue;
            };
            self.meter.progress(16 + row.len(), "states", self.rows.len())?;
            row.copy_from_slice(self.rows.row(self.done - 1));
            let pays = graph.inventory.access(&row[walkers..], passage.guard) == Access::Paid;
            graph.follow(&mut row, walker, passage);
            if graph.is_finished(&self.least(&row, Some(turn), &self.known)) {
                continue;
            }
            if pays || graph.zone(passage.to).is_risky || self.is_judged(walker, passage) {
                match self.judge(
                    &row,
                    turn,
                    &mut |row| liveness.is_lost_within(row, most),
                    is_known(turn),
                )? {
                    Judgement::Live => {}
                    Judgement::Lost if !self.arrivals[self.done as usize - 1].has_met_goal => {
                        return Ok(Next::Fatal(turn));
                    }
                    Judgement::Lost => {
                        self.tracked.extend(0..graph.level.flag_numbers().end);
                        self.restart()?;
                        continue;
                    }
                    Judgement::Depends(kind) => {
                        self.tracked.insert(kind);
                        self.restart()?;
                        continue;
                    }
                    Judgement::TooHard => {
                        self.turns.push((turn, is_within));
                        break;
                    }
                }
            }
            if !is_within || walkers > 1 {
                self.arrive(&mut row, Some((self.done - 1, turn)))?;
            }
        }
        Ok(Next::GaveUp)
    }

    /// A walk up to the fatal turn that was met last, and the walker that takes it.
    pub(super) fn walk_to(&mut self, fatal: Turn<'a>) -> Result<(Walk<'a>, usize), Exhausted> {
        let earlier = |&(row, _): &(u32, Turn)| self.arrivals[row as usize].by;
        let trail: Vec<_> = std::iter::successors(Some((self.done - 1, fatal)), earlier).collect();
        let graph = self.graph;
        let mut turns = Vec::new();
        // This row keeps each walker in its own place.
        let mut row = graph.start.clone();
        for (before, (sorted, passage)) in trail.into_iter().rev() {
            self.saturate(&mut row, turns.last().copied())?;
            let zone = self.rows.row(before)[sorted];
            let walker = if graph.level.has_warp() {
                Some(sorted)
            } else {
                row.iter().position(|&at| at == zone)
            };
            let walker = walker.expect("sorting keeps the zones");
            graph.follow(&mut row, walker, passage);
            turns.push((walker, passage));
        }
        let mut walk = Walk::new(graph, self.meter.budget)?;
        let last = turns.len() - 1;
        walk.follow_collecting(scope(graph, &self.optional), &turns[..last])?;
        Ok((walk, turns[last].0))
    }

    /// The moves of that walk, and of the turn.
    pub(super) fn moves_through(&mut self, fatal: Turn<'a>) -> Result<Vec<Move>, Exhausted> {
        let (mut walk, walker) = self.walk_to(fatal)?;
        walk.follow(&[(walker, fatal.1)]).map(|()| walk.moves)
    }

    /// Whether a step that neither pays nor takes a risk has to be judged.
    fn is_judged(&self, walker: usize, passage: &ZonePassage) -> bool {
        if self.judges_warps {
            passage.guard.is_empty() && u64::from(passage.to) == self.graph.start[walker]
        } else {
            passage.is_drop
        }
    }

    /// The row of the least player, if that of the eager one is right about the facts `known`.
    fn least(&self, row: &[u64], turn: Option<Turn>, known: &[u64]) -> Vec<u64> {
        let (walkers, items) = row.split_at(self.graph.level.walkers());
        let words = known.iter().zip(items).zip(&self.graph.start[walkers.len()..]);
        let mut facts: Vec<_> =
            words.map(|((known, now), first)| now & known | first & !known).collect();
        for &zone in walkers {
            self.landmarks.note_zone(&mut facts, zone as u32);
        }
        for kind in self.tracked.iter().filter(|&kind| self.graph.inventory.has_found(items, kind))
        {
            self.landmarks.note_need(&mut facts, Need { kind, count: 1 });
        }
        // One warp stands for those from all of a home.
        if let Some((_, passage)) =
            turn.filter(|turn| !(self.judges_warps && self.is_judged(turn.0, turn.1)))
        {
            self.landmarks.note_passage(&mut facts, passage);
        }
        let mut least = row.to_vec();
        self.graph.inventory.set_facts(&mut least[walkers.len()..], &facts);
        least
    }

    fn judge(
        &self,
        row: &[u64],
        turn: Turn,
        is_lost: IsLost,
        is_known: bool,
    ) -> Result<Judgement, Exhausted> {
        let inventory = &self.graph.inventory;
        let items = &row[self.graph.level.walkers()..];
        if !is_known && is_lost(&self.least(row, Some(turn), &self.known))? == Some(false) {
            return Ok(Judgement::Live);
        }
        match is_lost(row)? {
            Some(true) => return Ok(Judgement::Lost),
            Some(false) if is_known => return Ok(Judgement::Live),
            Some(false) => {}
            None => return Ok(Judgement::TooHard),
        }
        // With all these kinds the level can be won. Halving finds one that it takes.
        let kinds = 0..self.graph.level.flag_numbers().end;
        let kinds =
            kinds.filter(|&kind| !self.tracked.contains(kind) && inventory.has_found(items, kind));
        let kinds: Vec<u32> = kinds.collect();
        let mut too_few = None;
        let mut enough = kinds.len();
        while too_few.map_or(0, |count| count + 1) < enough {
            let middle = too_few.map_or(0, |count: usize| count.midpoint(enough));
            let known = inventory
                .facts_about(&self.tracked.iter().chain(kinds[..middle].iter().copied()).collect());
            match is_lost(&self.least(row, Some(turn), &known))? {
                Some(true) => too_few = Some(middle),
                Some(false) => enough = middle,
                None => return Ok(Judgement::TooHard),
            }
        }
        Ok(too_few.map_or(Judgement::Live, |count| Judgement::Depends(kinds[count])))
    }

    fn arrive(&mut self, row: &mut [u64], by: Option<(u32, Turn<'a>)>) -> Result<(), Exhausted> {
        self.saturate(row, by.map(|by| by.1))?;
        let level = self.graph.level;
        row[..if level.has_warp() { 0 } else { level.walkers() }].sort_unstable();
        if self.rows.insert(row, self.meter.budget)?.1 {
            let has_met_goal = self.graph.is_finished(row)
                || by.is_some_and(|(before, _)| self.arrivals[before as usize].has_met_goal);
            self.meter.budget.push(&mut self.arrivals, Arrival { by, has_met_goal })?;
        }
        Ok(())
    }

    /// Picks up what the eager player does after a turn. Several walkers are each known by the
    /// first zone that even the least player can go to and come back from. It must pick up nothing
    /// on the way, or the landmarks of that zone would be more than the walker need have.
    fn saturate(&mut self, row: &mut [u64], turn: Option<Turn>) -> Result<(), Exhausted> {
        let graph = self.graph;
        let walkers = self.graph.level.walkers();
        let scope = scope(graph, &self.optional);
        let least = (walkers > 1).then(|| self.least(row, turn, &self.known));
        self.homes.saturate(scope, row, &mut self.meter)?;
        self.effort += 8 + self.homes.region.len();
        for (walker, least) in (0..walkers).filter_map(|walker| Some((walker, least.as_ref()?))) {
            let items = &least[walkers..];
            let is_free = |passage: &ZonePassage| {
                !passage.is_drop
                    && scope.is_free(items, walker, passage)
                    && !graph.inventory.changes(items, &graph.zone(passage.to).things)
            };
            self.flood.restart([least[walker] as u32]);
            self.flood.spread(&mut self.meter, |passage| {
                passage.back.is_some_and(|back| is_free(passage) && is_free(graph.passage(back)))
            })?;
            row[walker] = self.flood.zones().iter().min().map_or(0, |&first| first.into());
        }
        Ok(())
    }

    fn list_turns(&mut self) -> Result<(), Exhausted> {
        let graph = self.graph;
        let scope = scope(self.graph, &self.optional);
        let (walkers, items) = self.rows.row(self.done).split_at(graph.level.walkers());
        self.homes.saturate(scope, &mut self.rows.row(self.done).to_vec(), &mut self.meter)?;
        self.effort += 8 + self.homes.region.len();
        self.done += 1;
        self.turns.extend(self.homes.choices.iter().map(|choice| (choice.turn, false)));
        for home in self.homes.region.chunk_by(|one, other| one.0 == other.0) {
            let walker = home[0].0;
            self.flood.restart(home.iter().map(|place| place.1));
            let passages = home
                .iter()
                .flat_map(|place| graph.leaving(place.1))
                .map(|passage| graph.passage(passage));
            let is_within = |passage: &&ZonePassage| {
                self.is_judged(walker, passage)
                    && self.flood.has(passage.to)
                    && scope.access(items, walker, passage) == Access::Free
            };
            let passages: Vec<_> = passages
                .filter(is_within)
                .take(if self.judges_warps { 1 } else { usize::MAX })
                .collect();
            self.turns.extend(passages.into_iter().map(|passage| ((walker, passage), true)));
        }
        // Walkers in one zone are alike, unless each has its own start to warp to.
        let is_alike = |walker: usize| walker > 0 && walkers[walker - 1] == walkers[walker];
        self.turns.retain(|(turn, _)| graph.level.has_warp() || !is_alike(turn.0));
        Ok(())
    }
}

fn scope<'a>(graph: &'a ZoneGraph<'a>, optional: &'a [bool]) -> Scope<'a> {
    Scope { optional, ..Scope::new(graph, Ending::AtExit) }
}
