//! The order of the passages and of the variables. No answer depends on either, but the time does.

use std::cmp::Reverse;

use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::Term;

use crate::reach::drops::strong_parts;
use crate::reach::scope::Scope;
use crate::reach::zone_graph::{ZoneGraph, ZonePassage};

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

/// The passages that lie ahead of some zones, as a walk goes down a depth-first tree and comes
/// back. What one branch has changed is then carried into the next in the same round. Small branches
/// come first, so that their variables stay near the fork.
fn tour(graph: &ZoneGraph, starts: &[u64], meter: &mut Meter) -> Result<Vec<u32>, Exhausted> {
    let mut tree = Tree::new(graph, starts, meter)?;
    let mut tour = Vec::new();
    let mut path = Vec::new();
    meter.budget.reserve(&mut tour, graph.passages.len())?;
    for root in std::mem::take(&mut tree.roots) {
        path.push((root, tree.branches(graph, root)));
        while let Some((zone, untried)) = path.last_mut() {
            meter.spend(8)?;
            if let Some(down) = untried.pop() {
                let to = graph.passage(down).to;
                tour.push(down);
                meter.budget.push(&mut path, (to, tree.branches(graph, to)))?;
            } else {
                tour.extend(graph.leaving(*zone).filter(|&back| !tree.has[back as usize]));
                path.pop();
            }
        }
    }
    Ok(tour)
}

/// A depth-first tree of the zones for each start that is in no earlier one.
struct Tree {
    roots: Vec<u32>,
    /// For each passage, whether it is one of the tree's.
    has: Vec<bool>,
    /// For each zone, how many lie below it, with itself; 0 for one outside.
    sizes: Vec<u32>,
}

impl Tree {
    fn new(graph: &ZoneGraph, starts: &[u64], meter: &mut Meter) -> Result<Self, Exhausted> {
        let mut roots = Vec::new();
        let mut has = meter.budget.filled(false, graph.passages.len())?;
        let mut sizes = meter.budget.filled(0, graph.zones.len())?;
        let mut path = Vec::new();
        for start in starts.iter().map(|&start| start as u32) {
            if sizes[start as usize] == 0 {
                sizes[start as usize] = 1;
                roots.push(start);
                path.push((start, graph.leaving(start)));
            }
            while let Some((zone, untried)) = path.last_mut() {
                meter.spend(8)?;
                if let Some(down) =
                    untried.find(|&next| sizes[graph.passage(next).to as usize] == 0)
                {
                    let to = graph.passage(down).to;
                    sizes[to as usize] = 1;
                    has[down as usize] = true;
                    meter.budget.push(&mut path, (to, graph.leaving(to)))?;
                } else {
                    let size = sizes[*zone as usize];
                    path.pop();
                    path.last().inspect(|above| sizes[above.0 as usize] += size);
                }
            }
        }
        Ok(Self { roots, has, sizes })
    }

    /// The passages down from a zone, the one to the smallest branch last.
    fn branches(&self, graph: &ZoneGraph, zone: u32) -> Vec<u32> {
        let mut all: Vec<u32> = graph.leaving(zone).filter(|&it| self.has[it as usize]).collect();
        all.sort_unstable_by_key(|&down| {
            Reverse((self.sizes[graph.passage(down).to as usize], down))
        });
        all
    }
}

/// The variable of each bit of the items. They come as the tour meets their parts, so that what lies close
/// together in the level does in the diagrams.
fn variables<'a>(scope: Scope<'a>, tour: &[u32], parts: &[u32], starts: &[u64]) -> Vec<u32> {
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
    let mut is_met = vec![false; parts.len()];
    for &start in starts {
        is_met[start as usize] = true;
        met.append(&mut bits_of_part[parts[start as usize] as usize]);
    }
    let doors = |passage: &'a ZonePassage| {
        passage.guard.doors.iter().filter_map(|&door| inventory.door_bit(door))
    };
    for passage in tour.iter().map(|&passage| graph.passage(passage)) {
        met.extend(doors(passage));
        // A door that closes a loop comes with its later end, and not on the way back.
        if !std::mem::replace(&mut is_met[passage.to as usize], true) {
            let leaving = graph.leaving(passage.to).map(|passage| graph.passage(passage));
            met.extend(leaving.filter(|back| is_met[back.to as usize]).flat_map(doors));
        }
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
