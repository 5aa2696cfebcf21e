//! Products of strips, cut into blocks that fit the cache and shared among threads.
//!
//! A task is one block of rows of A with some of the strips. It lays that block out once, and no
//! two tasks write the same word, so the result does not depend on the threads.

use moonring_core::budget::{Budget, Exhausted};
use moonring_core::error::Result;
use moonring_core::threads;
use rayon::prelude::*;

use crate::kernel::aligned::{Line, Lines};
use crate::kernel::{BLOCK, Factor, Kernel};
use crate::strip::{Strip, StripMut};
use crate::words::is_zero;

/// The most strips to pass to [`Engine::add_products`] at once, which bounds its list of tasks.
pub(super) const GROUP: usize = 64;
/// Work of fewer bit operations, about a millisecond's, stays on the calling thread.
const WORTH_THREADS: f64 = 4e9;

/// The back end, the budget and the threads of one operation.
pub(super) struct Engine<'a> {
    pub(super) budget: &'a Budget,
    pub(super) worker: Worker,
    kernel: &'static Kernel,
    jobs: usize,
}

/// What one thread multiplies with.
pub(super) struct Worker {
    pub(super) factor: Factor,
    b: Lines,
    c: Lines,
}

impl Worker {
    fn new(kernel: &'static Kernel) -> Self {
        Self { factor: Factor::new(kernel), b: Lines::default(), c: Lines::default() }
    }

    pub(super) fn load(&mut self, a: Strip, mask: &Line) {
        self.factor.load(a.words, a.width, mask);
    }

    /// `c += A * b`.
    pub(super) fn add_product(&mut self, b: Strip, c: &mut StripMut) {
        let b = b.as_lines(&mut self.b);
        c.as_lines(&mut self.c, |c| self.factor.add_product(b, c));
    }

    /// `c += A * c`.
    pub(super) fn add_own_product(&mut self, c: &mut StripMut) {
        if !self.factor.is_zero() && !is_zero(c.words) {
            let b = c.read().copy_to(&mut self.b);
            c.as_lines(&mut self.c, |c| self.factor.add_product(b, c));
        }
    }
}

impl Engine<'_> {
    /// Runs `work`, whose size is about the product of the three `sides`, the rows first.
    pub(super) fn run<R: Send>(
        sides: [usize; 3],
        budget: &Budget,
        work: impl FnOnce(&mut Engine) -> Result<R, Exhausted> + Send,
    ) -> Result<R> {
        let kernel = Kernel::chosen()?;
        let size: f64 = sides.iter().map(|&side| side as f64).product();
        let jobs = if size < WORTH_THREADS { 1 } else { budget.jobs().min(256) };
        let scratch = 4 * sides[0].min(BLOCK) * size_of::<Line>();
        let start = || {
            budget.ensure_room(jobs * scratch)?;
            work(&mut Engine { budget, worker: Worker::new(kernel), kernel, jobs })
        };
        Ok(if jobs == 1 { start() } else { threads::run(budget, start) }?)
    }

    pub(super) fn has_threads(&self) -> bool {
        self.jobs > 1
    }

    /// Does every task, in any order.
    pub(super) fn each<T: Send>(
        &mut self,
        tasks: Vec<T>,
        work: impl Fn(&mut Worker, T) -> Result<(), Exhausted> + Sync + Send,
    ) -> Result<(), Exhausted> {
        if self.jobs == 1 || tasks.len() == 1 {
            return tasks.into_iter().try_for_each(|task| work(&mut self.worker, task));
        }
        let kernel = self.kernel;
        tasks.into_par_iter().try_for_each_init(|| Worker::new(kernel), work)
    }

    /// How many of `strips` to give each task, so that with `blocks` all threads have work.
    pub(super) fn strips_per_task(&self, strips: usize, blocks: usize) -> usize {
        let tasks = if self.jobs == 1 { 1 } else { 2 * self.jobs };
        strips.div_ceil(tasks.div_ceil(blocks)).max(1)
    }

    /// `c += a * b` for each pair (b, c), where only the columns of `a` in `mask` count.
    pub(super) fn add_products(
        &mut self,
        a: Strip,
        mask: &Line,
        mut pairs: Vec<(Strip, StripMut)>,
    ) -> Result<(), Exhausted> {
        pairs.retain(|(b, _)| !is_zero(b.words));
        if pairs.is_empty() || a.words.is_empty() {
            return Ok(());
        }
        let blocks = a.len().div_ceil(BLOCK);
        let even = blocks.next_multiple_of(self.jobs);
        let blocks = if a.len() / even >= BLOCK / 3 { even } else { blocks };
        let rows = a.len().div_ceil(blocks);
        let share = self.strips_per_task(pairs.len(), blocks);
        let mut tasks = Vec::new();
        for pairs in pairs.chunks_mut(share) {
            let first = tasks.len();
            tasks.extend(a.blocks(rows).map(|a| (a, Vec::with_capacity(pairs.len()))));
            for (b, c) in pairs {
                tasks[first..].iter_mut().zip(c.blocks(rows)).for_each(|(t, c)| t.1.push((*b, c)));
            }
        }
        let budget = self.budget;
        self.each(tasks, |worker, (a, pairs)| {
            worker.load(a, mask);
            if worker.factor.is_zero() {
                return budget.check();
            }
            for (b, mut c) in pairs {
                worker.add_product(b, &mut c);
                budget.check()?;
            }
            Ok(())
        })
    }
}
