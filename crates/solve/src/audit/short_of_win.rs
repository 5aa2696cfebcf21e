//! The ways to stay short of a `win` that asks only for kept keys.
//!
//! A walk that has not won has kept out of enough of the places where those lie. Which ones is a
//! question about the condition, not about the order of the walk: an `and` is false if one part is,
//! an `or` if all are, and a count if enough of its keys are left lying. A choice is given up as
//! soon as even a relaxed flood finds nothing wanted without those places.

use moonring_core::{Budget, Exhausted};
use moonring_level::model::{KindSet, Term, Test};
use rustc_hash::FxHashSet;

use super::reached::{Reached, Wanted};
use crate::reach::flood::Flood;
use crate::reach::scope::{Ending, Scope};
use crate::reach::stages::Choices;
use crate::reach::zone_graph::ZoneGraph;

/// Whether the goal of a level is such a condition.
pub(super) fn asks_only_for_kept_keys(graph: &ZoneGraph) -> bool {
    let level = graph.level;
    let is_kept = |test: &Test| {
        let need = test.need();
        matches!(test, Test::Has(_))
            && (need.kind as usize) < level.key_kinds
            && !level.is_spent(need)
    };
    level.logic.conditions().tests(&mut level.win().into_iter()).iter().all(is_kept)
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Branch {
    /// The zones that a walk enters only with its last step, in order.
    last: Vec<u32>,
    /// The terms that are to be false.
    terms: Vec<u32>,
}

/// Adds all that is wanted and that a walk from the start reaches before it has won.
pub(super) fn extend(
    reach: &mut Reached,
    graph: &ZoneGraph,
    is_wanted: Wanted,
    budget: &Budget,
) -> Result<(), Exhausted> {
    let conditions = graph.level.logic.conditions();
    let mut meter = budget.meter();
    let mut flood = Flood::new(graph, &mut meter)?;
    let mut seen = FxHashSet::default();
    let win = graph.level.win().and_then(|win| conditions.term(win));
    let mut pending = vec![Branch { last: Vec::new(), terms: win.into_iter().collect() }];
    while let Some(mut branch) = pending.pop_if(|_| !reach.is_whole) {
        let last: KindSet = branch.last.iter().copied().collect();
        let scope = Scope::new(graph, Ending::AtZones(&last));
        let obtainable = flood.reach_relaxed(scope, &graph.start, &mut meter)?;
        let entering = flood.zones().iter().flat_map(|&zone| graph.entering(zone));
        if !entering.into_iter().any(|&passage| is_wanted(reach, graph.passage(passage))) {
            continue;
        }
        let passes = |test: Test| test.passes(graph.inventory.held(&obtainable, test.need().kind));
        let forks: Vec<Branch> = loop {
            let Some(number) = branch.terms.pop() else {
                reach.extend(scope, &graph.start, Choices::Useful(&[]), budget, is_wanted)?;
                break Vec::new();
            };
            let term = &conditions.terms[number as usize];
            let parts = conditions.parts(term);
            let with =
                |term| Branch { terms: [&branch.terms[..], &[term]].concat(), ..branch.clone() };
            match *term {
                _ if !conditions.term_holds(number, &passes) => {}
                Term::Any(_) => branch.terms.extend(parts),
                Term::Test(test) => {
                    let holds_one = |&&zone: &&u32| {
                        graph.holds(zone, test.need().kind)
                            && !last.contains(zone)
                            && graph.starts().all(|start| start != zone)
                    };
                    let fork = |&zone: &u32| {
                        let mut fork = with(number);
                        fork.last.insert(fork.last.partition_point(|&other| other < zone), zone);
                        fork
                    };
                    break flood.zones().iter().filter(holds_one).map(fork).collect();
                }
                _ => break parts.iter().map(|&part| with(part)).collect(),
            }
        };
        meter.spend(forks.len() * (16 + branch.terms.len()))?;
        pending.extend(forks.into_iter().filter(|fork| seen.insert(fork.clone())));
    }
    Ok(())
}
