//! Every word with a given number of ones in an information set.
//!
//! The sums of the last few rows come from a table, in an order that puts those of the first i rows
//! first. So nearly all of the time goes into one loop of XORs and counts over a part of that table.

use super::race::{Runner, Stop};
use super::system::System;
use super::tableau::Tableau;
use crate::words::add;

/// The most words of a table.
const TABLE: f64 = 2e6;
/// The work for one word of one sum.
const WORD: f64 = 0.25;
/// How many sums are weighed at once.
const BLOCK: usize = 32;

/// How to go through the words with some number of free columns.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    weight: usize,
    /// How many rows each sum of the table has.
    terms: usize,
    pub(super) bytes: usize,
    pub(super) work: f64,
}

impl Plan {
    /// The cheapest, for `rows` of `width` words. A larger table takes longer to make, but has fewer
    /// and longer runs.
    pub(super) fn new(rows: usize, width: usize, weight: usize) -> Self {
        let width = width as f64;
        let words = binomial(rows, weight);
        let mut best = Self { weight, terms: 1, bytes: 0, work: f64::INFINITY };
        let mut table = width;
        let mut runs = words;
        for terms in 1..weight.max(2) {
            table *= (rows + 1 - terms) as f64 / terms as f64;
            runs *= (weight + 1 - terms) as f64 / (rows + 1 - terms) as f64;
            if terms > 1 && table > TABLE {
                break;
            }
            let work = 2e3 + 20.0 * table + runs * (25.0 + 8.0 * width) + words * width * WORD;
            if work < 0.8 * best.work {
                best = Self { weight, terms, bytes: 24 * table as usize, work };
            }
        }
        best
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k).fold(1.0, |ways, at| ways * n.saturating_sub(at) as f64 / (at + 1) as f64).round()
}

/// The sum of every choice of `terms` rows.
pub(super) struct Table {
    weight: usize,
    terms: usize,
    /// For each `BLOCK` sums, their first words, then their second words, and so on.
    blocks: Vec<[u64; BLOCK]>,
    /// How many of the sums are of the first 0, 1, 2... rows.
    counts: Vec<usize>,
}

impl Table {
    pub(super) fn new(tableau: &Tableau, Plan { weight, terms, .. }: Plan) -> Self {
        let rows = tableau.free.len();
        let width = tableau.width;
        let mut sums = vec![0; width];
        let mut counts = vec![1; rows + 1];
        for _ in 0..terms {
            let mut longer = Vec::new();
            let mut ends = vec![0];
            for (row, &count) in counts[..rows].iter().enumerate() {
                let start = longer.len();
                longer.extend_from_slice(&sums[..count * width]);
                longer[start..].chunks_exact_mut(width).for_each(|sum| add(sum, tableau.row(row)));
                ends.push(longer.len() / width);
            }
            sums = longer;
            counts = ends;
        }
        let mut blocks = vec![[0; BLOCK]; counts[rows].div_ceil(BLOCK) * width];
        for (index, sum) in sums.chunks_exact(width).enumerate() {
            for (at, &word) in sum.iter().enumerate() {
                blocks[index / BLOCK * width + at][index % BLOCK] = word;
            }
        }
        Self { weight, terms, blocks, counts }
    }

    /// The rows of the sum at `index`, which are all below `end`.
    fn push_rows(&self, mut index: usize, mut end: usize, rows: &mut Vec<usize>) {
        for terms in (1..=self.terms).rev() {
            let is_within = |&row: &usize| binomial(row, terms) <= index as f64;
            end = if terms == 1 { index } else { (0..end).rfind(is_within).unwrap_or(0) };
            index -= binomial(end, terms) as usize;
            rows.push(end);
        }
    }
}

/// Offers the light ones among the words that `table` was planned for.
pub(super) fn visit_all(
    system: &System,
    tableau: &Tableau,
    table: &Table,
    runner: &mut Runner,
) -> Result<(), Stop> {
    let sum = tableau.target().to_vec();
    let chosen = Vec::new();
    Words { system, tableau, table, weight: table.weight, sum, chosen }
        .visit(tableau.free.len(), runner)
}

/// One thread's walk through those words.
struct Words<'a> {
    system: &'a System<'a>,
    tableau: &'a Tableau,
    table: &'a Table,
    weight: usize,
    /// The target plus the `chosen` rows.
    sum: Vec<u64>,
    chosen: Vec<usize>,
}

impl Words<'_> {
    /// Takes the remaining rows from below `end`. The first two rows chosen make a task.
    fn visit(&mut self, end: usize, runner: &mut Runner) -> Result<(), Stop> {
        let outer = self.weight - self.table.terms;
        if self.chosen.len() == outer.min(2) && !runner.claim()? {
            return Ok(());
        }
        if self.chosen.len() == outer {
            return self.system.instructions.run(
                #[inline(always)]
                || self.scan(end, runner),
            );
        }
        for row in (self.weight - self.chosen.len() - 1..end).rev() {
            self.chosen.push(row);
            add(&mut self.sum, self.tableau.row(row));
            self.visit(row, runner)?;
            add(&mut self.sum, self.tableau.row(row));
            self.chosen.pop();
        }
        Ok(())
    }

    #[inline(always)]
    fn scan(&mut self, end: usize, runner: &mut Runner) -> Result<(), Stop> {
        let count = self.table.counts[end];
        let width = self.sum.len();
        let blocks = &self.table.blocks[..count.div_ceil(BLOCK) * width];
        let mut first = 0;
        loop {
            let room = runner.upper.saturating_sub(self.weight) as i64;
            let rest = &blocks[first * width..];
            // Most codes have up to 64 or 128 checks, and their loops are worth unrolling.
            let found = match self.sum[..] {
                [a] => first_light(rest, &[a], room),
                [a, b] => first_light(rest, &[a, b], room),
                _ => first_light(rest, &self.sum, room),
            };
            let Some(found) = found else { break };
            first += found + 1;
            self.weigh((first - 1) * BLOCK..count.min(first * BLOCK), end, runner)?;
        }
        runner.pass(blocks.len() * 8 + 8)
    }

    #[cold]
    fn weigh(
        &mut self,
        sums: std::ops::Range<usize>,
        end: usize,
        runner: &mut Runner,
    ) -> Result<(), Stop> {
        for index in sums {
            let block = &self.table.blocks[index / BLOCK * self.sum.len()..];
            let counts = block
                .iter()
                .zip(&self.sum)
                .map(|(words, sum)| (words[index % BLOCK] ^ sum).count_ones());
            if counts.sum::<u32>() as usize + self.weight < runner.upper {
                self.table.push_rows(index, end, &mut self.chosen);
                let word = self.tableau.word(&self.chosen, runner.upper);
                self.chosen.truncate(self.weight - self.table.terms);
                word.map_or(Ok(()), |word| runner.offer(word))?;
            }
        }
        Ok(())
    }
}

/// The first block in which some sum differs from `sum` in fewer than `room` bits.
#[inline(always)]
fn first_light(blocks: &[[u64; BLOCK]], sum: &[u64], room: i64) -> Option<usize> {
    for (index, block) in blocks.chunks_exact(sum.len()).enumerate() {
        let mut excess = [-room; BLOCK];
        for (words, sum) in block.iter().zip(sum) {
            for at in 0..BLOCK {
                excess[at] += i64::from((words[at] ^ sum).count_ones());
            }
        }
        if excess.iter().fold(0, |signs, excess| signs | excess) < 0 {
            return Some(index);
        }
    }
    None
}
