//! The shortest walks from one node of a key graph to the next ones.

use moonring_core::bits::members;
use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};
use moonring_level::model::{Guard, Move, Passage, Spot, Way, mark};

use super::bfs_queue::BfsQueue;
use super::corridors::{Corridor, Corridors};
use super::dead_ends::KEPT;
use super::round::Round;
use super::terrain::{ROUGH, STOP, Terrain};

/// A walk between two nodes, by their indices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) steps: u32,
    pub(super) course: Course,
    /// What the guard of its last step asks: the two parts of [`Asks`](crate::inventory::Asks), which pack better here.
    pub(super) asks: u64,
    pub(super) asks_no_more: bool,
}

/// How to find a walk again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Course {
    /// One passage that is more than floor, or the warp.
    Passage(Way),
    Corridor {
        corridor: Corridor,
        is_backwards: bool,
    },
    /// By breadth-first search.
    Search,
}

impl Course {
    /// The guard of the walk's last step.
    #[inline]
    pub(super) fn guard<'a>(self, terrain: &Terrain<'a>, from: Spot, to: Spot) -> Guard<'a> {
        match self {
            Self::Passage(way) => {
                terrain.level.passage(from, way).map(Passage::guard).unwrap_or_default()
            }
            Self::Corridor { .. } | Self::Search => terrain.guard_at(to),
        }
    }
}

pub(super) struct EdgeFinder<'a> {
    round: &'a Round<'a>,
    terrain: &'a Terrain<'a>,
    /// Its marks have [`STOP`] on the nodes.
    queue: BfsQueue,
    /// Where each distance begins in the search's queue.
    layers: Vec<u32>,
    corridors: Corridors,
    /// The places of the nodes, in order.
    stops: Vec<Spot>,
    /// For each node and way, the corridor if it has been followed from its far end, after that end.
    known: Vec<[Option<(u32, Corridor)>; 4]>,
    meter: Meter<'a>,
}

impl<'a> EdgeFinder<'a> {
    pub(super) fn new(
        round: &'a Round<'a>,
        stops: &[Spot],
        budget: &'a Budget,
    ) -> Result<Self, Exhausted> {
        let terrain = round.terrain;
        let mut queue = BfsQueue::new(terrain, budget)?;
        let meter = budget.meter();
        meter.budget.ensure_room(terrain.marks.len() + 68 * stops.len())?;
        let opening =
            |(open, marks): (&u8, &u8)| open & !KEPT | if marks & ROUGH == 0 { 0 } else { KEPT };
        let mut openings: Vec<u8> =
            terrain.openings.iter().zip(&terrain.marks).map(opening).collect();
        for &spot in stops {
            queue.marks[spot as usize] |= STOP;
            openings[spot as usize] |= KEPT;
        }
        let layers = Vec::new();
        let known = vec![[None; 4]; stops.len()];
        let corridors = Corridors::new(openings, terrain.offsets);
        Ok(Self { round, terrain, queue, layers, corridors, stops: stops.to_vec(), known, meter })
    }

    /// Fills the empty `ends` with the nodes next to one, each with its steps and course.
    pub(super) fn find_edges(
        &mut self,
        node: usize,
        ends: &mut Vec<(u32, u32, Course)>,
    ) -> Result<(), Exhausted> {
        let terrain = self.terrain;
        let from = self.stops[node];
        let mut ways = members((terrain.openings[from as usize] & !KEPT).into());
        while !terrain.has(from, ROUGH) {
            let Some(way) = ways.next() else { return Ok(()) };
            let Some(end) = self.corridor(node, way as Way)? else { break };
            ends.push(end);
        }
        ends.clear();
        self.search(from, |end, steps| {
            ends.push((end, steps, Course::Search));
            false
        })?;
        let guarded = terrain.level.passages(from).filter(|&p| !self.round.is_floor(from, p));
        let guarded = guarded.filter(|passage| !terrain.has(passage.to, mark::WALL));
        ends.extend(guarded.map(|passage| (passage.to, 1, Course::Passage(passage.way))));
        for end in ends {
            end.0 = self.node(end.0);
        }
        Ok(())
    }

    /// Lets what follows draw on another budget.
    pub(super) fn extend(&mut self, budget: &'a Budget) {
        self.meter.budget = budget;
    }

    /// Adds the moves of a walk that [`Self::find_edges`] found. It needs no more memory than that did.
    pub(super) fn retrace(
        &mut self,
        edge: &Edge,
        walker: u32,
        moves: &mut Vec<Move>,
    ) -> Result<(), Exhausted> {
        let Edge { course, steps, .. } = *edge;
        let [from, to] = [edge.from, edge.to].map(|node| self.stops[node as usize]);
        match course {
            Course::Passage(way) => moves.push(Move { walker, way }),
            Course::Corridor { corridor, is_backwards } => {
                self.corridors.walk(corridor, is_backwards, walker, moves);
            }
            Course::Search => {
                self.search(from, |end, _| end == to)?;
                let first = moves.len();
                let mut here = to;
                for layer in (0..steps as usize).rev() {
                    let (before, way) =
                        self.step_to(here, layer).expect("the layer before led here");
                    moves.push(Move { walker, way });
                    here = before;
                }
                moves[first..].reverse();
            }
        }
        Ok(())
    }

    fn node(&self, spot: Spot) -> u32 {
        self.stops.partition_point(|&other| other < spot) as u32
    }

    /// The node at the end of a corridor, unless it forks or turns rough first.
    fn corridor(&mut self, from: usize, way: Way) -> Result<Option<(u32, u32, Course)>, Exhausted> {
        if let Some((end, corridor)) = self.known[from][way as usize & 3] {
            return Ok(Some((
                end,
                corridor.steps,
                Course::Corridor { corridor, is_backwards: true },
            )));
        }
        let (corridor, spot, back) =
            self.corridors.follow(self.stops[from], way, self.meter.budget)?;
        if self.queue.marks[spot as usize] & STOP == 0 {
            self.corridors.forget(corridor);
            return Ok(None);
        }
        let end = self.node(spot);
        self.known[end as usize][back as usize] = Some((from as u32, corridor));
        Ok(Some((end, corridor.steps, Course::Corridor { corridor, is_backwards: false })))
    }

    /// Tells `reached` of each node next to `from` and its distance, until it returns true.
    fn search(
        &mut self,
        from: Spot,
        mut reached: impl FnMut(Spot, u32) -> bool,
    ) -> Result<(), Exhausted> {
        self.queue.clear();
        self.queue.visit([from]);
        self.leave(from);
        self.layers.clear();
        self.meter.budget.push(&mut self.layers, 0)?;
        let mut next = 1;
        while next < self.queue.queued().len() {
            let steps = self.layers.len() as u32;
            let end = self.queue.queued().len();
            self.meter.budget.push(&mut self.layers, next as u32)?;
            self.meter.spend(end - next)?;
            next = self.queue.spread(next..end, STOP | ROUGH);
            while next < end {
                let spot = self.queue.queued()[next];
                if self.queue.marks[spot as usize] & STOP == 0 {
                    self.leave(spot);
                } else if reached(spot, steps) {
                    return Ok(());
                }
                next = self.queue.spread(next + 1..end, STOP | ROUGH);
            }
        }
        Ok(())
    }

    fn leave(&mut self, spot: Spot) {
        let terrain = self.terrain;
        if !terrain.has(spot, ROUGH) {
            return self.queue.visit(terrain.offsets.map(|offset| spot.wrapping_add(offset)));
        }
        for passage in terrain.level.passages(spot) {
            if self.round.is_floor(spot, passage) {
                self.queue.visit([passage.to]);
            }
        }
    }

    /// A place in a layer of the latest search from which it stepped to `to`, and the way.
    fn step_to(&self, to: Spot, layer: usize) -> Option<(Spot, Way)> {
        let range = self.layers[layer] as usize..self.layers[layer + 1] as usize;
        let grid = self.terrain.level.grid().filter(|grid| grid.portals.is_empty());
        let reach = grid.map_or(Spot::MAX, |grid| grid.stride() as Spot);
        let near = self.queue.queued()[range].iter().filter(|from| from.abs_diff(to) <= reach);
        let mut left =
            near.filter(|&&from| layer == 0 || self.queue.marks[from as usize] & STOP == 0);
        left.find_map(|&from| {
            Some((from, self.terrain.find_way(from, to, |p| self.round.is_floor(from, p))?))
        })
    }
}
