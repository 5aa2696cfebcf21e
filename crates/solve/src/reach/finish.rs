//! Whether the goal can still be reached.
//!
//! A depth-first search over [stages](super::stages) that remembers every verdict. A switch can
//! lead back to a stage, so stages are given up a strongly connected set at a time, as in Gabow's
//! method. A stage is given up at once if the goal is out of reach even for walkers that lose nothing.
//! That test costs a flood, so below the first stage it waits until a choice from there has failed.
//! Where keys are spent, failures come in crowds, and after the first none waits.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Model, ModelState, Move};

use super::detours::Detours;
use super::layers::Layers;
use super::negations::{Negations, loosened};
use super::opening::Opening;
use super::scope::{Ending, Scope};
use super::sets::{Question, Rival};
use super::stages::{Choices, ENDED, Stages, Step, Untried};
use super::walk::Walk;
use super::zone_graph::{Turn, ZoneGraph};
use crate::row_table::RowTable;

/// Whether some walk from a state reaches the goal.
pub(crate) fn can_finish(
    level: &Model,
    state: &ModelState,
    budget: &Budget,
) -> Result<bool, Exhausted> {
    can_finish_on(Scope::new(&ZoneGraph::new(level, state, budget)?, Ending::Eager), budget)
}

/// Whether the goal can be reached from the start of a zone graph.
pub(crate) fn can_finish_on(scope: Scope, budget: &Budget) -> Result<bool, Exhausted> {
    way_out_from(scope, &scope.graph.start, budget).map(|way| way.is_some())
}

/// Some walk to the goal.
#[derive(Clone, Debug)]
pub(crate) struct WayOut {
    /// Each walker with the number of its passage.
    turns: Vec<(usize, u32)>,
    /// Whether those are only the turns between its stages, and not all.
    skips_homes: bool,
    /// The kinds whose `not`s it does without, and whose keys it picks up like any others.
    loose: Vec<u32>,
}

/// A way from the end of an opening to the goal, if there is one.
pub(crate) fn way_out(
    graph: &ZoneGraph,
    opening: &Opening,
    budget: &Budget,
) -> Result<Option<WayOut>, Exhausted> {
    way_out_from(Scope::new(graph, Ending::Eager), &opening.row, budget)
}

fn way_out_from(scope: Scope, row: &[u64], budget: &Budget) -> Result<Option<WayOut>, Exhausted> {
    match Negations::new(scope, budget) {
        Some(mut negations) => loose_way_out(&mut negations, row, budget),
        None => race_to_goal(scope, row, budget),
    }
}

/// A way from a row to the goal, if there is one. The kinds that bear on that are no longer loose.
pub(crate) fn loose_way_out(
    negations: &mut Negations,
    row: &[u64],
    budget: &Budget,
) -> Result<Option<WayOut>, Exhausted> {
    negations.decide(&mut |scope, _, loose| {
        Ok(race_to_goal(scope, row, budget)?.map(|way| WayOut { loose: loose.to_vec(), ..way }))
    })
}

/// The search of stages and the sets take turns.
fn race_to_goal(scope: Scope, row: &[u64], budget: &Budget) -> Result<Option<WayOut>, Exhausted> {
    let graph = scope.graph;
    let mut liveness = Liveness::new(scope, budget)?;
    let mut rival = Rival::new(scope, row, Question::Won, budget);
    let first = liveness.stages.enter(&mut row.to_vec())?;
    let mut is_hopeless = None;
    let is_live = liveness.search(first, &mut |stages| {
        if is_hopeless.is_none() && Layers::are_due(stages, scope) {
            is_hopeless = Some(Layers::new(scope, row, budget)?.is_some_and(|it| !it.might_win));
        }
        Ok(is_hopeless == Some(true) || rival.wins(stages.work())?)
    })?;
    let turns = match is_live {
        Some(true) => Some(liveness.stages.turns(row, &liveness.way_out)?),
        Some(false) => None,
        None if is_hopeless == Some(true) => None,
        None => rival.answer().way_out()?,
    };
    let numbered = |(walker, passage): Turn| (walker, graph.number_of(passage));
    let turns = turns.map(|turns| turns.into_iter().map(numbered).collect());
    Ok(turns.map(|turns| WayOut { turns, skips_homes: is_live.is_some(), loose: Vec::new() }))
}

/// The moves of an opening and its way out.
pub(crate) fn walk_out(
    graph: &ZoneGraph,
    opening: &Opening,
    way_out: &WayOut,
    budget: &Budget,
) -> Result<Vec<Move>, Exhausted> {
    let scope = Scope::new(graph, Ending::Eager);
    let loose = (!way_out.loose.is_empty()).then(|| loosened(scope, &way_out.loose, &[], budget));
    let loose = loose.transpose()?;
    let graph = loose.as_ref().unwrap_or(graph);
    let turns: Vec<Turn> =
        way_out.turns.iter().map(|&(walker, passage)| (walker, graph.passage(passage))).collect();
    let mut walk = Walk::new(graph, budget)?;
    walk.open(opening)?;
    if way_out.skips_homes {
        walk.follow_collecting(Scope::new(graph, Ending::Eager), &turns)?;
    } else {
        walk.follow(&turns)?;
    }
    walk.finish()
}

/// Is asked before each new stage whether a search is to give up.
pub(crate) type GivesUp<'a> = &'a mut dyn FnMut(&Stages) -> Result<bool, Exhausted>;

#[derive(Clone, Copy, Debug)]
enum Verdict {
    Unknown,
    /// It is so far up the list of stages that the search has met and not yet given up.
    Open(u32),
    Live,
    Dead,
}

#[derive(Debug)]
pub(crate) struct Liveness<'a> {
    pub(crate) stages: Stages<'a>,
    scope: Scope<'a>,
    verdicts: Vec<Verdict>,
    /// The steps by which the last search got to a stage that is live.
    way_out: Vec<Step<'a>>,
    /// Each row that was asked about, and its answer.
    asked: RowTable,
    are_lost: Vec<bool>,
}

/// A stage on the way down, with what is still to be tried from it.
struct Frame<'a> {
    stage: u32,
    /// Its place in the list of open stages.
    place: u32,
    untried: Untried<'a>,
    /// The choice that is being tried.
    step: Option<Step<'a>>,
    has_tried_relaxed: bool,
}

impl<'a> Liveness<'a> {
    pub(crate) fn new(scope: Scope<'a>, budget: &'a Budget) -> Result<Self, Exhausted> {
        let (verdicts, way_out, are_lost) = Default::default();
        let asked = RowTable::new(scope.graph.start.len());
        Ok(Self { stages: Stages::new(scope, budget)?, scope, verdicts, way_out, asked, are_lost })
    }

    /// Whether the goal is out of reach from a row of zones and items.
    pub(crate) fn is_lost(&mut self, row: &[u64]) -> Result<bool, Exhausted> {
        Ok(self.is_lost_within(row, usize::MAX)? == Some(true))
    }

    /// [`Self::is_lost`], or `None` if that takes more than `most` stages in all.
    pub(crate) fn is_lost_within(
        &mut self,
        row: &[u64],
        most: usize,
    ) -> Result<Option<bool>, Exhausted> {
        if let Some(number) = self.asked.find(row) {
            return Ok(Some(self.are_lost[number as usize]));
        }
        let stage = self.stages.enter(&mut row.to_vec())?;
        let Some(is_live) = self.search(stage, &mut |stages| Ok(stages.len() > most))? else {
            return Ok(None);
        };
        self.asked.add(row, self.stages.meter.budget)?;
        self.stages.meter.budget.push(&mut self.are_lost, !is_live).map(|()| Some(!is_live))
    }

    /// Whether the goal can be reached from a stage.
    pub(crate) fn is_live(&mut self, stage: u32) -> Result<bool, Exhausted> {
        Ok(self.search(stage, &mut |_| Ok(false))? == Some(true))
    }

    fn search(&mut self, stage: u32, gives_up: GivesUp) -> Result<Option<bool>, Exhausted> {
        // Every open stage leads to one on the path.
        let (mut path, mut open): (Vec<Frame>, Vec<u32>) = Default::default();
        // The places in `open` from which no stage is known to lead further back.
        let mut roots = Vec::new();
        let spends = !self.scope.inventory.spent().is_empty();
        let mut next = Some(stage);
        let mut has_failed = false;
        let mut detours = Detours::default();
        while let Some(stage) = next {
            match self.verdict(stage)? {
                Verdict::Live => {
                    for &stage in &open {
                        self.verdicts[stage as usize] = Verdict::Live;
                    }
                    self.way_out = path.iter().filter_map(|frame| frame.step).collect();
                    return Ok(Some(true));
                }
                Verdict::Dead => {}
                Verdict::Open(place) => while roots.pop_if(|root| *root > place).is_some() {},
                Verdict::Unknown if gives_up(&self.stages)? => {
                    for &stage in &open {
                        self.verdicts[stage as usize] = Verdict::Unknown;
                    }
                    return Ok(None);
                }
                Verdict::Unknown => {
                    let place = open.len() as u32;
                    let has_tried_relaxed = path.is_empty() || (has_failed && spends);
                    let untried = if has_tried_relaxed && self.is_lost_even_relaxed(stage)? {
                        Untried::default()
                    } else {
                        let came_by =
                            path.last().and_then(|frame| Some((frame.stage, frame.step?.0)));
                        detours.note(&mut self.stages, stage, came_by)?;
                        self.stages.untried(stage, Choices::Useful(&[]))?
                    };
                    path.push(Frame { stage, place, untried, step: None, has_tried_relaxed });
                    self.verdicts[stage as usize] = Verdict::Open(place);
                    open.push(stage);
                    roots.push(place);
                }
            }
            next = None;
            while let (Some(frame), None) = (path.last_mut(), next) {
                has_failed |= frame.step.is_some();
                if detours.is_outdone(frame.stage) {
                    frame.untried = Untried::default();
                }
                let is_due = frame.step.is_some() && !frame.untried.is_empty();
                if !is_due
                    || std::mem::replace(&mut frame.has_tried_relaxed, true)
                    || !self.is_lost_even_relaxed(frame.stage)?
                {
                    frame.step = self.stages.try_next(&mut frame.untried)?;
                    next = frame.step.map(|step| step.1);
                }
                let place = frame.place;
                if path.pop_if(|_| next.is_none()).is_some()
                    && roots.pop_if(|root| *root == place).is_some()
                {
                    open.drain(place as usize..)
                        .for_each(|dead| self.verdicts[dead as usize] = Verdict::Dead);
                }
            }
        }
        Ok(Some(false))
    }

    fn verdict(&mut self, stage: u32) -> Result<Verdict, Exhausted> {
        let more = self.stages.len() - self.verdicts.len();
        self.stages.meter.budget.reserve(&mut self.verdicts, more)?;
        self.verdicts.resize(self.stages.len(), Verdict::Unknown);
        Ok(if stage == ENDED { Verdict::Live } else { self.verdicts[stage as usize] })
    }

    fn is_lost_even_relaxed(&mut self, stage: u32) -> Result<bool, Exhausted> {
        let (zones, items, obtainable) = self.stages.reach_relaxed(stage)?;
        Ok(!self.scope.inventory.might_meet_goal(items, &obtainable, zones.has_exit()))
    }
}
