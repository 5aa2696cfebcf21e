//! The order of the passages and of the variables. No answer depends on either, but the time does.

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Term;

use crate::reach::drops::strong_parts;
use crate::reach::scope::Scope;
use crate::reach::zone_graph::ZoneGraph;

/// The variable of a bit that no walk changes.
pub(super) const NO_VARIABLE: u32 = u32::MAX;

/// The kinds in a term of so few parts stay together.
const FEW_PARTS: usize = 4;

pub(super) struct Order {
    pub(super) tour: Vec<u32>,
    pub(super) variables: Vec<u32>,
    /// The [part](strong_parts) of each zone.
    pub(super) parts: Vec<u32>,
}

impl Order {
    /// For the walks from these zones.
    pub(super) fn new(scope: Scope, starts: &[u64], budget: &Budget) -> Result<Self, Exhausted> {
        let meter = &mut budget.checked_meter()?;
        let tour = tour(scope.graph, starts, meter)?;
        let parts = strong_parts(scope.graph, meter)?;
        Ok(Self { variables: variables(scope, &tour, &parts, starts), tour, parts })
    }
}

/// The passages that lie ahead of some zones, as a depth-first search goes down them and comes
/// back. What one branch has changed is then carried into the next in the same round.
fn tour(graph: &ZoneGraph, starts: &[u64], meter: &mut Meter) -> Result<Vec<u32>, Exhausted> {
    let mut is_seen = meter.budget.filled(false, graph.zones.len())?;
    let mut is_listed = meter.budget.filled(false, graph.passages.len())?;
    let mut tour = Vec::new();
    let mut path = Vec::new();
    meter.budget.reserve(&mut tour, graph.passages.len())?;
    for &start in starts {
        if !std::mem::replace(&mut is_seen[start as usize], true) {
            path.push((start as u32, graph.leaving(start as u32)));
        }
        while let Some((zone, untried)) = path.last_mut() {
            meter.spend(8)?;
            if let Some(down) = untried.find(|&next| !is_seen[graph.passage(next).to as usize]) {
                let to = graph.passage(down).to;
                is_seen[to as usize] = true;
                is_listed[down as usize] = true;
                tour.push(down);
                meter.budget.push(&mut path, (to, graph.leaving(to)))?;
            } else {
                tour.extend(graph.leaving(*zone).filter(|&back| !is_listed[back as usize]));
                path.pop();
            }
        }
    }
    Ok(tour)
}

/// The variable of each bit of the items. They come as the tour meets their parts, so that what lies close
/// together in the level does in the diagrams.
fn variables(scope: Scope, tour: &[u32], parts: &[u32], starts: &[u64]) -> Vec<u32> {
    let Scope { graph, inventory, .. } = scope;
    let conditions = graph.level.logic.conditions();
    let mut partners = vec![Vec::new(); inventory.bits() as usize];
    let small = conditions.terms.iter().map(|term| conditions.parts(term));
    for parts in small.filter(|parts| parts.len() <= FEW_PARTS) {
        let bits = parts.iter().filter_map(|&part| match conditions.terms[part as usize] {
            Term::Test(test) => Some(inventory.gain_bits(test.need().kind)),
            _ => None,
        });
        let bits = bits.filter(|bits| bits.len() == 1).map(|bits| bits.start);
        bits.clone().for_each(|bit| partners[bit as usize].extend(bits.clone()));
    }
    let mut bits_of_part = vec![Vec::new(); parts.len()];
    for (zone, &part) in graph.zones.iter().zip(parts) {
        let keys = zone.things.keys.clone().filter_map(|key| inventory.key_bit(key));
        let flags = inventory.effects(zone.things.switches.clone()).map(|effect| effect.0);
        bits_of_part[part as usize].extend(keys.chain(flags));
    }
    let mut met = Vec::new();
    for &start in starts {
        met.append(&mut bits_of_part[parts[start as usize] as usize]);
    }
    for passage in tour.iter().map(|&passage| graph.passage(passage)) {
        met.extend(passage.guard.doors.iter().filter_map(|&door| inventory.door_bit(door)));
        met.append(&mut bits_of_part[parts[passage.to as usize] as usize]);
    }
    let mut changes = vec![false; partners.len()];
    for &bit in &met {
        changes[bit as usize] = true;
    }
    let mut variables = vec![NO_VARIABLE; partners.len()];
    let mut count = 0;
    for bit in met {
        for bit in [bit].into_iter().chain(std::mem::take(&mut partners[bit as usize])) {
            if std::mem::take(&mut changes[bit as usize]) {
                variables[bit as usize] = count;
                count += 1;
            }
        }
    }
    variables
}
