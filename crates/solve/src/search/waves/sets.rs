//! The waves of the key sets, from one start.
//!
//! The wave of a set starts from each key by which a smaller set's wave became this one, at the
//! time when that got there, and stops at the keys that it lacks. So the sets are taken from the
//! smallest up, each once. A greedy walk comes first. Every step can be undone here, so it fails
//! only if there is no route, and otherwise it limits how long the waves need run.

use fearless_simd::Level as Simd;
use moonring_core::Exhausted;
use moonring_core::bits::members;
use moonring_core::budget::Meter;
use moonring_level::model::{Grid, Model, Move, Way};

use super::board::{Board, Cell};
use super::map::{MOST_BITS, Map, Rectangle};
use super::tours::Tours;
use super::wave::{Trail, Wave};

/// With fewer bits than these the waves are too few to be worth a greedy walk, and with no more,
/// to be worth a closer bound.
const FEW_BITS: u32 = 3;

/// How many more steps than the bound the first try allows.
const DETOUR: u32 = 10;

/// Where and when a wave met a target.
#[derive(Clone, Copy)]
struct Seed {
    time: u32,
    cell: Cell,
    held: u8,
    /// The set whose wave that was.
    before: u8,
    way_back: Option<Way>,
    /// The seed before it that holds the same. The seed 0 is the start, and ends each list.
    next: u32,
}

impl Seed {
    fn at(cell: Cell, held: u8) -> Self {
        Self { time: cell.colour() as u32, cell, held, before: held, way_back: None, next: 0 }
    }
}

pub(super) struct Waves<'a, const N: usize> {
    map: &'a Map<N>,
    wave: Wave<N>,
    seeds: Vec<Seed>,
    /// The latest seed of each set.
    latest: [u32; 1 << MOST_BITS],
    /// The trail of each set that had a wave.
    trails: Vec<(u8, Trail<N>)>,
    /// The seeds that the wave has still to start from, the earliest last.
    waiting: Vec<Seed>,
    met: Vec<Cell>,
    meter: Meter<'a>,
}

impl<'a, const N: usize> Waves<'a, N> {
    pub(super) fn new(map: &'a Map<N>, simd: Simd, meter: Meter<'a>) -> Self {
        Self {
            map,
            wave: Wave::new(simd),
            seeds: Vec::with_capacity(32),
            latest: [0; 1 << MOST_BITS],
            trails: Vec::with_capacity(16),
            waiting: Vec::with_capacity(32),
            met: Vec::with_capacity(32),
            meter,
        }
    }

    /// A shortest route from a cell, with some bits in hand.
    pub(super) fn route(
        &mut self,
        level: &Model,
        grid: &Grid,
        cell: Cell,
        held: u8,
    ) -> Result<Option<Vec<Move>>, Exhausted> {
        self.best_end(Seed::at(cell, held), level, grid)?.map(|end| self.moves_to(end)).transpose()
    }

    /// The earliest win.
    fn best_end(
        &mut self,
        start: Seed,
        level: &Model,
        grid: &Grid,
    ) -> Result<Option<Seed>, Exhausted> {
        if (self.map.all_bits & !start.held).count_ones() < FEW_BITS {
            let tours = Tours::new(self.map, self.map.goal_asks & !start.held);
            return self.first_end(start, u32::MAX, &tours);
        }
        self.waiting.clear();
        self.wave.leaves_trail = false;
        let Some(greedy) = self.greedy_end(start)? else { return Ok(None) };
        let mut needed = self.map.goal_asks;
        let fetched = greedy.held & !start.held;
        let is_worth_it = level.goal.needs_exit() && fetched.count_ones() > FEW_BITS;
        for bit in members((fetched & !needed).into()).filter(|_| is_worth_it) {
            let exits = level.exits.iter().map(|&exit| Cell::of(grid, exit));
            let steps = (grid.rows + grid.columns) as u32;
            needed |= u8::from(self.is_cut_off(exits, !(1 << bit), start.cell, steps)?) << bit;
        }
        let tours = Tours::new(self.map, needed & !start.held);
        // On open floor a route is hardly longer than the bound, and a close limit saves most waves.
        let close = start.time + tours.steps_from(start.cell, start.held) + DETOUR;
        match self.first_end(start, close.min(greedy.time), &tours)? {
            None => self.first_end(start, greedy.time, &tours),
            end => Ok(end),
        }
    }

    /// The end of a walk that always goes to the nearest target, if it wins.
    fn greedy_end(&mut self, mut at: Seed) -> Result<Option<Seed>, Exhausted> {
        while !self.map.is_goal(at.cell, at.held) {
            self.waiting.push(at);
            self.begin(at.held);
            self.spread(u32::MAX)?;
            let Some(target) = self.next_met(at.held) else { return Ok(None) };
            at = target;
        }
        Ok(Some(at))
    }

    /// Whether a wave of at most so many steps shows that some keys lead from no exit to the start.
    fn is_cut_off(
        &mut self,
        exits: impl Iterator<Item = Cell>,
        held: u8,
        start: Cell,
        steps: u32,
    ) -> Result<bool, Exhausted> {
        self.meter.budget.reserve(&mut self.waiting, exits.size_hint().0)?;
        self.waiting.extend(exits.map(|exit| Seed::at(exit, held)));
        self.begin(held);
        self.wave.targets = Board::EMPTY;
        self.wave.targets.insert(start);
        self.spread(steps)?;
        Ok(self.wave.has_ended() && self.wave.unseen.has(start))
    }

    /// The earliest win, if it comes no later than `limit`.
    fn first_end(
        &mut self,
        start: Seed,
        mut limit: u32,
        tours: &Tours,
    ) -> Result<Option<Seed>, Exhausted> {
        let is_in_time =
            |seed: &Seed, limit| seed.time + tours.steps_from(seed.cell, seed.held) <= limit;
        let mut end = Some(start).filter(|_| self.map.is_goal(start.cell, start.held));
        self.seeds.clear();
        self.seeds.push(start);
        self.latest.fill(0);
        self.trails.clear();
        self.wave.leaves_trail = true;
        for held in (start.held..=self.map.all_bits).filter(|held| start.held & !held == 0) {
            self.list_seeds(held);
            self.waiting.retain(|seed| is_in_time(seed, limit));
            if self.waiting.is_empty() {
                continue;
            }
            self.begin(held);
            let rest = tours.steps_within(Rectangle::EVERYWHERE, held);
            while self.spread(limit.saturating_sub(rest))? {
                while let Some(seed) = self.next_met(held) {
                    if !is_in_time(&seed, limit) {
                        continue;
                    }
                    let seed = Seed {
                        way_back: self.wave.trail.way_back(seed.cell, seed.time, 0),
                        ..seed
                    };
                    if self.map.is_goal(seed.cell, seed.held) {
                        end = Some(seed);
                        limit = seed.time - 1;
                    } else {
                        let latest = &mut self.latest[usize::from(seed.held)];
                        let next = std::mem::replace(latest, self.seeds.len() as u32);
                        self.meter.budget.push(&mut self.seeds, Seed { next, ..seed })?;
                    }
                }
            }
            self.meter.budget.push(&mut self.trails, (held, self.wave.trail))?;
        }
        Ok(end)
    }

    /// Follows the trails back from an end.
    fn moves_to(&mut self, mut end: Seed) -> Result<Vec<Move>, Exhausted> {
        let mut moves = Vec::new();
        self.meter.budget.reserve(&mut moves, end.time as usize)?;
        while end.way_back.is_some() {
            let trail = self.trails.iter().find(|trail| trail.0 == end.before);
            let (_, trail) = trail.expect("a wave met it");
            while let Some(way) = end.way_back {
                moves.push(Move { walker: 0, way: way ^ 1 });
                end.cell = end.cell.after(way);
                end.time -= 1;
                end.way_back = trail.way_back(end.cell, end.time, way);
            }
            self.list_seeds(end.before);
            let seed =
                self.waiting.iter().find(|seed| (seed.cell, seed.time) == (end.cell, end.time));
            end = *seed.expect("a wave leads back to a seed");
        }
        moves.reverse();
        Ok(moves)
    }

    /// Makes the seeds of a set those that wait.
    fn list_seeds(&mut self, held: u8) {
        let earlier = |&index: &u32| (index != 0).then(|| self.seeds[index as usize].next);
        let list = std::iter::successors(Some(self.latest[usize::from(held)]), earlier);
        self.waiting.clear();
        self.waiting
            .extend(list.map(|index| self.seeds[index as usize]).filter(|seed| seed.held == held));
    }

    /// Starts the wave of a set from the seeds that wait.
    fn begin(&mut self, held: u8) {
        self.met.clear();
        self.waiting.sort_unstable_by_key(|seed| !seed.time);
        self.wave.restart(self.waiting.last().map_or(0, |seed| seed.time));
        self.map.view(held, &mut self.wave.unseen, &mut self.wave.targets);
    }

    /// Takes one of the targets that the wave of a set has just met.
    fn next_met(&mut self, before: u8) -> Option<Seed> {
        let cell = self.met.pop()?;
        let time = self.wave.time;
        Some(Seed {
            time,
            cell,
            held: before | self.map.gives(cell),
            before,
            way_back: None,
            next: 0,
        })
    }

    /// Spreads the wave until it meets targets. False if it meets none by `limit`.
    fn spread(&mut self, limit: u32) -> Result<bool, Exhausted> {
        while self.met.is_empty() && self.wave.time < limit {
            while let Some(seed) = self
                .waiting
                .pop_if(|seed| seed.time == self.wave.time || !self.wave.unseen.has(seed.cell))
            {
                self.wave.seed(seed.cell);
            }
            let until = self.waiting.last().map_or(limit, |seed| seed.time.min(limit));
            self.wave.spread(until, &mut self.met);
            self.meter.spend(16 * N)?;
        }
        Ok(!self.met.is_empty())
    }
}
