//! The shortest walks from one node of a key graph to the next ones.

use super::bfs_queue::BfsQueue;
use super::dead_ends::KEPT;
use super::round::Round;
use super::terrain::{ROUGH, STOP, Terrain};
use crate::bits::members;
use crate::budget::Meter;
use crate::maze::model::{Guard, Move, Passage, Spot, Way, mark};
use crate::{Budget, Exhausted};

/// How to find a walk again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Course {
    /// One passage that is more than floor, or the warp.
    Passage(Way),
    /// Along a corridor, whose ways are in the finder's notes from `first` on.
    Corridor { first: u32, is_backwards: bool },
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
    /// The ways of the corridors that have been followed.
    notes: Vec<u8>,
    /// The places of the nodes, in order.
    stops: Vec<Spot>,
    /// For each node and way, the corridor if it has been followed from its far end: that end, the
    /// steps and `first`.
    known: Vec<[Option<(u32, u32, u32)>; 4]>,
    /// The terrain's openings, with [`KEPT`] only where a corridor must end.
    openings: Vec<u8>,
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
        let mut meter = budget.meter();
        meter.memory.grow(terrain.marks.len() + 68 * stops.len())?;
        let opening =
            |(open, marks): (&u8, &u8)| open & !KEPT | if marks & ROUGH == 0 { 0 } else { KEPT };
        let mut openings: Vec<u8> =
            terrain.openings.iter().zip(&terrain.marks).map(opening).collect();
        for &spot in stops {
            queue.marks[spot as usize] |= STOP;
            openings[spot as usize] |= KEPT;
        }
        let (layers, notes, known) = (Vec::new(), Vec::new(), vec![[None; 4]; stops.len()]);
        Ok(Self {
            round,
            terrain,
            queue,
            layers,
            notes,
            stops: stops.to_vec(),
            known,
            openings,
            meter,
        })
    }

    /// Fills the empty `ends` with the nodes next to one, each with its steps and course.
    pub(super) fn find_edges(
        &mut self,
        node: usize,
        ends: &mut Vec<(u32, u32, Course)>,
    ) -> Result<(), Exhausted> {
        let (terrain, from) = (self.terrain, self.stops[node]);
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
        (from, to): (Spot, Spot),
        (course, steps): (Course, u32),
        walker: u32,
        moves: &mut Vec<Move>,
    ) -> Result<(), Exhausted> {
        match course {
            Course::Passage(way) => moves.push(Move { walker, way }),
            Course::Corridor { first, is_backwards } => {
                let ways = self.notes[first as usize..][..steps as usize]
                    .iter()
                    .map(|&way| Way::from(way));
                if is_backwards {
                    moves.extend(ways.rev().map(|way| Move { walker, way: way ^ 1 }));
                } else {
                    moves.extend(ways.map(|way| Move { walker, way }));
                }
            }
            Course::Search => {
                self.search(from, |end, _| end == to)?;
                let (first, mut here) = (moves.len(), to);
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
        if let Some((end, steps, first)) = self.known[from][way as usize & 3] {
            return Ok(Some((end, steps, Course::Corridor { first, is_backwards: true })));
        }
        // For each opening that leads one way: its offset, and the opening back.
        let mut links = [(0, 0); 64];
        for way in 0..4 {
            links[1 << way] = (self.terrain.offsets[way], 1 << (way ^ 1));
        }
        let (first, mut spot, mut ahead) = (self.notes.len(), self.stops[from], 1_u8 << way);
        let (mut ways, mut count) = ([0; 128], 128);
        while count == ways.len() {
            count = 0;
            while let (offset @ 1.., back) = links[usize::from(ahead & 63)]
                && count < ways.len()
            {
                (ways[count], spot) = (ahead.trailing_zeros() as u8, spot.wrapping_add(offset));
                (ahead, count) = (self.openings[spot as usize] ^ back, count + 1);
            }
            self.meter.memory.reserve(&mut self.notes, count + 1024)?;
            self.notes.extend_from_slice(&ways[..count]);
        }
        if self.queue.marks[spot as usize] & STOP == 0 {
            self.notes.truncate(first);
            return Ok(None);
        }
        let (end, last) = (self.node(spot), self.notes[self.notes.len() - 1]);
        let (first, steps) = (first as u32, (self.notes.len() - first) as u32);
        self.known[end as usize][usize::from(last ^ 1)] = Some((from as u32, steps, first));
        Ok(Some((end, steps, Course::Corridor { first, is_backwards: false })))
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
        self.meter.memory.push(&mut self.layers, 0)?;
        let mut next = 1;
        while next < self.queue.queued().len() {
            let (steps, end) = (self.layers.len() as u32, self.queue.queued().len());
            self.meter.memory.push(&mut self.layers, next as u32)?;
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
