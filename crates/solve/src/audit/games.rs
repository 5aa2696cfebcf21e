//! The first tries on a level as large as a whole game, whose stages can be too many.
//!
//! Where the walker only gathers, they are the proofs by which `fill` gives out a seed. A greedy player
//! mostly wins, and sees every key on her way. A random one mostly loses at once. If not, the cases prove
//! that none can, or suspect a player who has passed certain things by, whose stages are then searched.

use moonring_core::random::Random;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Move, Shape, Spot};

use super::soft_lock::rivals::Decided;
use crate::circuit::{
    Caution, Circuit, Flood, Moment, Pickups, Safety, Work, only_gathers, safety, tour,
};
use crate::reach::dive::Dive;
use crate::reach::random_walk::find_by_random_walks;
use crate::reach::scope::{Ending, Scope};
use crate::reach::zone_graph::ZoneGraph;

/// With fewer, the searches are as quick.
const FEWEST_PASSAGES: usize = 256;

/// How many times the random player may look at each passage.
const LOOKS: usize = 32;

/// How many stages are searched for a suspect.
const VISITS: usize = 256;

/// What the greedy player has shown.
#[derive(Default)]
pub(super) struct Played {
    pub(super) won: Option<Vec<Move>>,
    /// Places that legal walks enter.
    pub(super) seen: Vec<Spot>,
}

/// Whether the stages may be too many. A level in which every step can be undone has few.
fn is_hard(graph: &ZoneGraph) -> bool {
    !graph.is_reversible && (graph.passages.len() >= FEWEST_PASSAGES || graph.has_no_thresholds)
}

/// That of a graph in which the walker only gathers.
fn circuit(graph: &ZoneGraph, work: &mut Work) -> Result<Option<Circuit>, Exhausted> {
    let level = graph.level;
    let suits = is_hard(graph) && matches!(level.shape, Shape::Graph(_)) && only_gathers(level);
    suits.then(|| Circuit::new(level, &[], &level.keys, &mut work.meter)).transpose()
}

pub(super) fn play_greedily(graph: &ZoneGraph, budget: &Budget) -> Result<Played, Exhausted> {
    let level = graph.level;
    let work = &mut Work::new(budget);
    let Some(circuit) = circuit(graph, work)? else { return Ok(Played::default()) };
    let mut flood = Flood::new(&circuit);
    flood.restart(&Moment::start(&circuit, level));
    flood.spread(Pickups::default());
    let mut seen: Vec<_> = level.keys.iter().map(|key| key.spot).collect();
    seen.retain(|&spot| flood.is_on(circuit.gate_of[spot as usize]));
    let tour = tour(level, &circuit, Pickups::default(), &seen, Caution::Sometimes, work)?;
    seen.retain(|spot| !tour.unseen.contains(spot));
    Ok(Played { won: tour.walk, seen })
}

/// Whether a solvable level can be lost, if that is soon seen.
pub(super) fn decide_quickly(
    graph: &ZoneGraph,
    budget: &Budget,
) -> Result<Option<Decided>, Exhausted> {
    let level = graph.level;
    if !is_hard(graph) {
        return Ok(None);
    }
    let looks = if graph.has_no_thresholds { 0 } else { LOOKS * graph.passages.len() };
    let scope = Scope::new(graph, Ending::Eager);
    let mut lost = find_by_random_walks(scope, looks, &mut Random::new(1), budget)?;
    let work = &mut Work::new(budget);
    if lost.is_none()
        && let Some(circuit) = circuit(graph, work)?
    {
        match safety(level, &circuit, Pickups::default(), &mut 0, work)? {
            Safety::Proved => return Ok(Some(Decided(None))),
            Safety::Unknown => {}
            Safety::Suspect(moment) => {
                let mut passed_by = vec![false; graph.zones.len()];
                for (&gate, &zone) in circuit.gate_of.iter().zip(&graph.zone_of) {
                    passed_by[zone as usize] |= moment.emptied.get(gate as usize) == Some(&false);
                }
                lost = find_passing_by(graph, &passed_by, budget)?;
            }
        }
    }
    Ok(lost.map(|moves| Decided(Some(moves))))
}

/// A walk that loses and keeps off some zones, if one is soon found.
fn find_passing_by(
    graph: &ZoneGraph,
    passed_by: &[bool],
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Exhausted> {
    let mut dive = Dive::new(graph, passed_by, budget)?;
    for _ in 0..VISITS {
        let Some(mut visit) = dive.next()? else { break };
        if dive.is_hopeless(&visit)? {
            let walk = dive.walk_to(&visit)?;
            return Ok((!graph.inventory.is_finished(graph.level, &walk.row)).then_some(walk.moves));
        }
        visit.turns.retain(|turn| !passed_by[turn.1.to as usize]);
        dive.go_on(&visit)?;
    }
    Ok(None)
}
