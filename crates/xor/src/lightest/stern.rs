//! Light words from random information sets, by Stern's method. It proves nothing.
//!
//! A light word often has at most four ones in an information set, and none in a small window of the
//! other columns. So split the set in two, file the sums of two rows of one half under their bits
//! in the window, and look up each such sum of the other half. Only sums that cancel there are
//! weighed. A slot keeps just its last pair, and is never cleared: a stale pair is merely a poor
//! guess, and the loops then have no branch that is hard to predict.

use std::sync::OnceLock;

use moonring_core::error::Result;
use moonring_core::random::Random;

use super::bounds::Bounds;
use super::race::{self, Runner, Stop};
use super::system::System;
use super::tableau::Tableau;

/// The most rows of each half. The last of each is a row of zeros, so that pairs include singles.
const HALF: usize = 256;
/// The least work of a task, in which it wanders well away from the others.
const TASK: f64 = 4e6;

pub(super) struct Stern<'a> {
    system: &'a System<'a>,
    known: &'a [usize],
    /// Where the last turn's first task ended.
    tableau: Option<Tableau>,
    random: Random,
}

struct Walk {
    tableau: Tableau,
    random: Random,
    /// The rows, of which the first few are in the halves.
    order: Vec<usize>,
    slots: Vec<[u8; 2]>,
    change: Vec<u64>,
}

impl<'a> Stern<'a> {
    pub(super) fn new(system: &'a System<'a>, known: &'a [usize], seed: u64) -> Self {
        Self { system, known, tableau: None, random: Random::new(seed) }
    }

    fn half(&self) -> usize {
        (self.system.nullity() / 2).min(HALF - 1)
    }

    /// Enough to renew a good part of the information set.
    fn exchanges(&self) -> usize {
        self.half() / 6 + 1
    }

    fn round_work(&self) -> usize {
        2 * self.half().pow(2) + (self.exchanges() + 4) * self.system.exchange_work()
    }

    /// The least work of a turn.
    pub(super) fn least_work(&self) -> f64 {
        let setup = if self.tableau.is_some() { 0.0 } else { self.system.tableau_work() };
        setup + 4.0 * self.round_work() as f64
    }

    pub(super) fn advance(&mut self, work: f64, bounds: &mut Bounds) -> Result<()> {
        let shared = self.system.tableau(bounds.budget)?;
        bounds.budget.ensure_room(2 * shared.bytes())?;
        let start = self.tableau.take().unwrap_or_else(|| shared.aimed_at(self.known));
        let task = TASK.max((2 * self.system.rank * self.system.exchange_work()) as f64);
        let tasks = ((work / task) as usize).clamp(1, 256);
        let rounds =
            (work.min(2.0 * task * tasks as f64) / (tasks * self.round_work()) as f64) as usize + 1;
        let seed = self.random.word();
        let end = OnceLock::new();
        let ended = race::run(bounds, work, 2 * start.bytes() + 2 * HALF * HALF, &|runner| {
            for task in 0..tasks {
                if runner.claim()? {
                    let mut walk = self.walk(&start, Random::new(seed ^ task as u64).word());
                    for _ in 0..rounds {
                        self.system.instructions.run(
                            #[inline(always)]
                            || self.round(&mut walk, runner),
                        )?;
                    }
                    if task == 0 {
                        _ = end.set(walk.tableau);
                    }
                }
            }
            Ok(())
        });
        self.tableau = end.into_inner();
        ended.map(drop)
    }

    fn walk(&self, start: &Tableau, seed: u64) -> Walk {
        let pairs = self.half() * (self.half() + 1) / 2;
        let window = (pairs.max(1).ilog2() as usize).min(self.system.rank / 3);
        Walk {
            tableau: start.clone(),
            random: Random::new(seed),
            order: (0..start.free.len()).collect(),
            slots: vec![[0, 1]; 1 << window],
            change: Vec::new(),
        }
    }

    #[inline(always)]
    fn round(&self, walk: &mut Walk, runner: &mut Runner) -> Result<(), Stop> {
        let Walk { tableau, random, order, slots, change } = walk;
        for _ in 0..self.exchanges() {
            if let Some((row, place)) = tableau.random_pivot(random) {
                tableau.exchange(row, place, change);
            }
            runner.pass(self.system.exchange_work())?;
        }
        tableau.lightest_single(runner.upper).map_or(Ok(()), |word| runner.offer(word))?;

        // Two words of each row are enough to turn most sums down. The window is in the first.
        let half = self.half();
        let rank = self.system.rank;
        let first = random.below(rank / 64);
        let turn = random.below(rank.min(64) + 1 - slots.len().ilog2() as usize) as u32;
        let head = |row: &[u64]| {
            let second = if row.len() > 1 { row[(first + 1) % row.len()] } else { 0 };
            [row[first].rotate_right(turn), second]
        };
        let mut heads = [[[0; 2]; HALF]; 2];
        for at in 0..2 * half {
            let other = at + random.below(order.len() - at);
            order.swap(at, other);
            heads[at % 2][at / 2] = head(tableau.row(order[at]));
        }
        let [left, right] = &heads;
        let target = head(tableau.target());
        let mask = slots.len() - 1;
        for a in 0..=half {
            for b in 0..a {
                slots[(left[a][0] ^ left[b][0]) as usize & mask] = [a as u8, b as u8];
            }
        }
        for c in 0..=half {
            let base = [target[0] ^ right[c][0], target[1] ^ right[c][1]];
            for d in 0..c {
                let [a, b] = slots[(base[0] ^ right[d][0]) as usize & mask].map(usize::from);
                let count =
                    |at: usize| (base[at] ^ right[d][at] ^ left[a][at] ^ left[b][at]).count_ones();
                if (count(0) + count(1)) as usize + 2 < runner.upper {
                    let mut chosen = [0; 4];
                    let mut len = 0;
                    for at in
                        [2 * a, 2 * b, 2 * c + 1, 2 * d + 1].into_iter().filter(|&at| at < 2 * half)
                    {
                        (chosen[len], len) = (order[at], len + 1);
                    }
                    tableau
                        .word(&chosen[..len], runner.upper)
                        .map_or(Ok(()), |word| runner.offer(word))?;
                }
            }
        }
        runner.pass(2 * half * half)
    }
}
