//! Putting the questions of an audit in order, within one budget.

mod blocks;

use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Duration;

use moonring_core::{Budget, Exhausted};
use moonring_level::Level;
use moonring_level::model::{KindSet, Model, PlacedDoor, PlacedKey};
use moonring_level::route::Route;
use rustc_hash::FxHashSet;

use super::fatal_step::{FatalStep, Lost};
use super::games::play_greedily;
use super::options::Options;
use super::report::{Audit, Flaw};
use super::required::{Suspects, required_doors, required_kinds};
use super::soft_lock::decide::any_soft_lock;
use super::soft_lock::every_step::every_fatal_step;
use super::soft_lock::shortest::shortest;
use super::spheres;
use super::unreachable_keys::unreachable_keys;
use crate::reach::drops::graph_with_drops;
use crate::reach::finish::{WayOut, walk_out, way_out};
use crate::reach::opening::Opening;
use crate::reach::zone_graph::ZoneGraph;
use crate::search::solve_model;
use crate::solution::Solution;

/// Under a time limit, each finding first gets one part in this many of the time that is left.
const FIRST_SHARE: u32 = 16;
/// The time that is always left for putting names and places to what has been found.
const TIME_TO_LIST: Duration = Duration::from_millis(300);

impl Options {
    /// [`maze::solve`](crate::solve), or where it is quick any route at all.
    #[must_use]
    pub fn solve(&self, level: &Level, budget: &Budget) -> Solution {
        let level = Model::of(level);
        budget.announce(if self.is_quick { "a route" } else { "a shortest route" }, "");
        if !self.is_quick {
            return solve_model(level, budget);
        } else if level.has_mechanics() {
            return blocks::quick_solution(level, budget);
        }
        let graph = graph_with_drops(level, budget);
        let solution = graph.and_then(|graph| {
            let opening = Opening::new(&graph, budget)?;
            quick_solution(&graph, &opening, way_out(&graph, &opening, budget)?.as_ref(), budget)
        });
        solution.unwrap_or_else(Solution::unknown)
    }

    /// [`maze::audit`](crate::audit()), with these options.
    #[must_use]
    pub fn audit(&self, level: &Level, budget: &Budget) -> Audit {
        let ask = |level: &Level| self.audit_model(Model::of(level), budget);
        let holds = |audit: &Audit, other: &Audit, level: &Level| audit.holds(other, level, budget);
        let (audit, assumptions) = crate::confirm(level, ask, holds);
        Audit { assumptions, ..audit }
    }

    pub(crate) fn audit_model(&self, level: &Model, budget: &Budget) -> Audit {
        if level.has_mechanics() {
            let spheres = match self.proof {
                None => crate::blocks::spheres(level, budget),
                Some(_) => Err(Exhausted::Skipped),
            };
            let mut findings = Findings::unknown(Exhausted::Time, self);
            for parts in budget.time_left().map(|_| FIRST_SHARE).into_iter().chain([1]) {
                findings.find_missing_with_blocks(level, self, &|| budget.share(parts));
            }
            return self.report(level, findings, spheres, budget);
        }
        let mut built = graph_with_drops(level, budget);
        if let Ok(graph) = &mut built {
            graph.has_no_thresholds = self.has_no_thresholds;
            graph.never_lists = self.never_lists;
        }
        let graph = built.as_ref().map_err(|&reason| reason);
        let spheres = match self.proof {
            None => graph.and_then(|graph| spheres::spheres(graph, budget)),
            Some(_) => Err(Exhausted::Skipped),
        };
        let mut findings = Findings::unknown(graph.err().unwrap_or(Exhausted::Time), self);
        match graph {
            Ok(graph) => {
                let mut opening = Opening::new(graph, &budget.share(FIRST_SHARE))
                    .unwrap_or_else(|_| Opening::none(graph));
                // `fill`, which wants only a proof, has let her play.
                if self.proof.is_none()
                    && let Ok(played) = play_greedily(graph, &budget.share(FIRST_SHARE))
                {
                    opening
                        .reached
                        .extend(played.seen.iter().map(|&it| graph.zone_of[it as usize]));
                    if let Some(moves) = played.won {
                        let route = Some(Route::new(level, moves));
                        let stopped = (!self.is_quick).then_some((Exhausted::Time, 0));
                        findings.learn(Solution { route, stopped, is_shortest: false });
                    }
                }
                // So that no hard question takes the time in which the easy ones could have been answered.
                if budget.time_left().is_some() {
                    findings.find_missing(graph, &opening, self, &|| budget.share(FIRST_SHARE));
                }
                findings.find_missing(graph, &opening, self, &|| budget.share(1));
            }
            Err(_) => findings.learn(solve_model(level, budget)),
        }
        drop(built);
        self.report(level, findings, spheres, budget)
    }

    /// Puts names and places to what has been found.
    fn report(
        &self,
        level: &Model,
        findings: Findings,
        spheres: Result<Vec<Vec<u32>>, Exhausted>,
        budget: &Budget,
    ) -> Audit {
        let Findings { solution, mut fatal_steps, .. } = findings;
        let budget = budget.with_grace(TIME_TO_LIST);
        let mut meter = budget.meter();
        let required_doors =
            findings.required_doors.and_then(|doors| PlacedDoor::list(level, doors, &mut meter));
        let names =
            |kinds: KindSet| kinds.iter().map(|kind| level.kind_name(kind).to_owned()).collect();
        let mut keys = |keys| PlacedKey::list(level, keys, &mut meter);
        let backtracking = || Ok(solution.route().map(|route| backtracking(level, route)));
        fatal_steps.sort_by_key(|step| step.ends);
        let accepted: FxHashSet<_> = self.accepted.iter().map(|[from, to]| (from, to)).collect();
        for step in &mut fatal_steps {
            step.is_accepted = accepted.contains(&(step.from(), step.to()));
        }
        Audit {
            assumptions: crate::Assumptions::default(),
            is_solvable: findings.is_solvable,
            soft_lock: findings.soft_lock,
            shortening: findings.shortening,
            fatal_steps,
            listing: findings.listing,
            trapped: findings.trapped,
            dead_cells: match self.proof {
                None => crate::blocks::dead_cells(level, &budget).unwrap_or_default(),
                Some(_) => Vec::new(),
            },
            unreachable_keys: findings.unreachable_keys.and_then(&mut keys),
            required_keys: findings.required_kinds.map(names),
            required_doors,
            spheres: spheres.and_then(|spheres| spheres.into_iter().map(keys).collect()),
            backtracking: solution.exhausted().map_or_else(backtracking, Err),
            solution,
        }
    }
}

fn quick_solution(
    graph: &ZoneGraph,
    opening: &Opening,
    way_out: Option<&WayOut>,
    budget: &Budget,
) -> Result<Solution, Exhausted> {
    let moves = way_out.map(|way| walk_out(graph, opening, way, budget)).transpose()?;
    let route = moves.map(|moves| Route::new(graph.level, moves));
    debug_assert!(
        route.as_ref().is_none_or(|route| moonring_level::verify::is_valid(graph.level, route))
    );
    Ok(Solution { is_shortest: route.is_none(), route, stopped: None })
}

/// The answers that may take long.
struct Findings {
    way_out: Result<Option<WayOut>, Exhausted>,
    is_solvable: Result<bool, Exhausted>,
    soft_lock: Result<Option<FatalStep>, Exhausted>,
    unreachable_keys: Result<Vec<u32>, Exhausted>,
    solution: Solution,
    /// Whether the soft-lock has been made a shortest one.
    shortening: Result<(), Exhausted>,
    required_kinds: Result<KindSet, Exhausted>,
    required_doors: Result<Vec<u32>, Exhausted>,
    fatal_steps: Vec<FatalStep>,
    /// Whether all of those have been listed.
    listing: Result<(), Exhausted>,
    trapped: Vec<bool>,
}

impl Findings {
    fn unknown(reason: Exhausted, options: &Options) -> Self {
        let slow = if options.is_quick { Exhausted::Skipped } else { reason };
        let sought = |flaw| if options.looks_for(flaw) { reason } else { Exhausted::Skipped };
        Self {
            way_out: Err(reason),
            is_solvable: Err(reason),
            soft_lock: Err(sought(Flaw::SoftLock)),
            unreachable_keys: Err(sought(Flaw::UnreachableKeys)),
            solution: Solution::unknown(reason),
            shortening: Err(slow),
            required_kinds: Err(slow),
            required_doors: Err(slow),
            fatal_steps: Vec::new(),
            listing: Err(if options.wants_all_soft_locks { reason } else { Exhausted::Skipped }),
            trapped: Vec::new(),
        }
    }

    /// Works on each answer that has only lacked time so far, within a `budget` of its own.
    fn find_missing(
        &mut self,
        graph: &ZoneGraph,
        opening: &Opening,
        options: &Options,
        budget: &dyn Fn() -> Budget,
    ) {
        let level = graph.level;
        self.announce("any route", options, budget);
        if self.is_solvable.is_err() {
            retry(&mut self.way_out, || way_out(graph, opening, &budget()));
            self.is_solvable = self.way_out.as_ref().map(Option::is_some).map_err(|&reason| reason);
        }
        if self.is_solvable.is_err() && !options.is_quick {
            // A search for the shortest route has its bounds, and may get further.
            self.solve(graph, opening, options, budget);
        }
        let is_solvable = match self.is_solvable {
            Ok(is_solvable) => is_solvable,
            Err(reason) => {
                let solution = if options.is_quick {
                    Solution::unknown(reason)
                } else {
                    self.solution.clone()
                };
                *self = Self { solution, ..Self::unknown(reason, options) };
                return;
            }
        };
        self.announce("a soft-lock", options, budget);
        retry(&mut self.soft_lock, || {
            let moves = if is_solvable { any_soft_lock(graph, opening, &budget())? } else { None };
            Ok(moves.map(|moves| FatalStep::new(level, moves)))
        });
        let is_trapped = matches!(self.soft_lock, Ok(Some(_))) && options.accepted.is_empty();
        if options.proof.is_some() && (is_trapped || !is_solvable) {
            return;
        }
        self.announce("unreachable keys", options, budget);
        retry(&mut self.unreachable_keys, || {
            unreachable_keys(graph, opening, is_solvable, options, &budget())
        });
        self.solve(graph, opening, options, budget);

        let suspects = LazyCell::new(|| Suspects::new(level, self.solution.route()));
        self.announce("the required keys and doors", options, budget);
        retry(&mut self.required_kinds, || {
            if is_solvable {
                required_kinds(graph, &suspects, &budget())
            } else {
                Ok(KindSet::default())
            }
        });
        retry(&mut self.required_doors, || {
            let mut kinds = self.required_kinds.clone().unwrap_or_default();
            kinds.extend((0..level.key_kinds as u32).filter(|_| level.goal.needs_keys()));
            required_doors(
                graph,
                if is_solvable { suspects.doors.clone() } else { Vec::new() },
                &kinds,
                &budget(),
            )
        });
        self.announce("the shortest soft-lock", options, budget);
        retry(&mut self.shortening, || {
            if let Some(step) = self.soft_lock.as_mut().map_err(|reason| *reason)? {
                *step = FatalStep::new(level, shortest(graph, &budget())?);
                step.is_shortest = true;
            }
            Ok(())
        });
        if let (Ok(Some(step)), None) = (&mut self.soft_lock, &options.proof) {
            let moves = step.route().moves().to_vec();
            retry(&mut step.lost, || Ok(Lost::after(graph, &moves, &budget())?.0.into()));
        }
        self.announce("every fatal step", options, budget);
        if self.listing == Err(Exhausted::Time) {
            self.listing =
                if self.soft_lock == Ok(None) { Ok(()) } else { self.list(graph, &budget()) };
        }
    }

    fn solve(
        &mut self,
        graph: &ZoneGraph,
        opening: &Opening,
        options: &Options,
        budget: &dyn Fn() -> Budget,
    ) {
        self.announce(
            if options.is_quick { "any route" } else { "a shortest route" },
            options,
            budget,
        );
        if self.is_solvable == Ok(false) {
            self.solution = Solution { route: None, stopped: None, is_shortest: true };
        } else if self.solution.exhausted() == Some(Exhausted::Time) {
            let earlier = self.solution.route.take();
            let any = || {
                quick_solution(
                    graph,
                    opening,
                    self.way_out.as_ref().map_err(|&reason| reason)?.as_ref(),
                    &budget(),
                )
            };
            let mut solution = if options.is_quick {
                any().unwrap_or_else(Solution::unknown)
            } else {
                solve_model(graph.level, &budget())
            };
            if solution.exhausted().is_some() && solution.route.is_none() && !options.is_quick {
                solution.route = earlier.or_else(|| any().ok()?.route);
            }
            self.learn(solution);
        }
    }

    /// An audit that is only a step of other work leaves the telling to that.
    fn announce(&self, sought: &'static str, options: &Options, budget: &dyn Fn() -> Budget) {
        let proved = match (self.is_solvable, &self.soft_lock, self.unreachable_keys.as_deref()) {
            (Err(_), ..) => "",
            (Ok(false), ..) => "unsolvable",
            (_, Ok(Some(_)), _) => "solvable, but with a soft-lock",
            (_, _, Ok([_, ..])) => "solvable, but with an unreachable key",
            (_, Ok(None), Ok([])) => "sound",
            (_, Ok(None), Err(_)) => "solvable, with no soft-lock",
            (_, Err(_), _) => "solvable",
        };
        if options.proof.is_none() {
            budget().announce(sought, proved);
        }
    }

    fn learn(&mut self, solution: Solution) {
        if solution.route.is_some() || solution.exhausted().is_none() {
            self.is_solvable = Ok(solution.route.is_some());
        }
        self.solution = solution;
    }

    /// Adds the fatal steps that are not listed yet.
    fn list(&mut self, graph: &ZoneGraph, budget: &Budget) -> Result<(), Exhausted> {
        let known: FxHashSet<_> = self.fatal_steps.iter().map(|step| step.ends).collect();
        let mut trapped = vec![false; graph.zones.len()];
        let mut meter = budget.meter();
        let mut keep = |walks: Vec<Vec<_>>| {
            let Some(first) = walks.first() else { return Ok(()) };
            let (lost, reached) = Lost::after(graph, first, budget)?;
            trapped.iter_mut().zip(reached).for_each(|(trapped, reached)| *trapped |= reached);
            let lost = Arc::new(lost);
            for mut step in walks.into_iter().map(|moves| FatalStep::new(graph.level, moves)) {
                meter.spend(1)?;
                step.lost = Ok(Arc::clone(&lost));
                self.fatal_steps.extend((!known.contains(&step.ends)).then_some(step));
            }
            Ok(())
        };
        let listed = every_fatal_step(graph, &mut keep, budget);
        self.trapped.resize(graph.zone_of.len(), false);
        for (spot, &zone) in self.trapped.iter_mut().zip(&graph.zone_of) {
            *spot |= trapped.get(zone as usize) == Some(&true);
        }
        if self.soft_lock.is_err() && (listed.is_ok() || !self.fatal_steps.is_empty()) {
            self.soft_lock = Ok(self.fatal_steps.first().cloned());
        }
        listed
    }
}

fn retry<T>(answer: &mut Result<T, Exhausted>, work: impl FnOnce() -> Result<T, Exhausted>) {
    if matches!(answer, Err(Exhausted::Time)) {
        *answer = work();
    }
}

fn backtracking(level: &Model, route: &Route) -> usize {
    let mut has_stood = vec![false; level.marks.len()];
    level.starts.iter().for_each(|&spot| has_stood[spot as usize] = true);
    let ends = route.passages(level).map(|passage| passage.to as usize);
    ends.filter(|&spot| std::mem::replace(&mut has_stood[spot], true)).count()
}
