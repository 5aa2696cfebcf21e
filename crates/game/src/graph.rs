//! All the moves of a user's game, with each position numbered after those that it leads to.

use moonring_core::Budget;
use moonring_core::Exhausted;

use crate::family::{Options, Visit};

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// For each position, its value and the end of its moves.
    positions: Vec<(u64, usize)>,
    /// For each move, the end of its leaves.
    ends: Vec<usize>,
    leaves: Vec<u64>,
}

impl Graph {
    /// Adds a position and gives its number. Its moves are `leaves`, cut at `ends`.
    pub(super) fn add(
        &mut self,
        leaves: &[u64],
        ends: &[usize],
        budget: &Budget,
    ) -> Result<u64, Exhausted> {
        budget.reserve(&mut self.ends, ends.len())?;
        budget.reserve(&mut self.leaves, leaves.len())?;
        self.ends.extend(ends.iter().map(|end| self.leaves.len() + end));
        self.leaves.extend(leaves);
        let position = self.positions.len();
        budget.push(&mut self.positions, (0, self.ends.len()))?;
        self.positions[position].0 = mex(&self.options(position as u64));
        Ok(position as u64)
    }

    pub(super) fn grundy(&self, position: u64) -> u64 {
        self.positions[position as usize].0
    }

    /// The value that each move leaves.
    pub(super) fn options(&self, position: u64) -> Vec<u64> {
        let value = |leaves: &[u64]| leaves.iter().fold(0, |sum, &left| sum ^ self.grundy(left));
        self.moves(position).map(value).collect()
    }

    pub(super) fn moves(&self, position: u64) -> impl Iterator<Item = &[u64]> {
        let position = position as usize;
        let first = position.checked_sub(1).map_or(0, |before| self.positions[before].1);
        (first..self.positions[position].1).map(|index| {
            &self.leaves
                [index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
        })
    }
}

impl Options for Graph {
    fn each_option(&self, position: u64, visit: Visit) -> Result<(), Exhausted> {
        self.moves(position).try_for_each(visit)
    }
}

/// The least number that is not among `options`.
pub(super) fn mex(options: &[u64]) -> u64 {
    let mut seen = vec![false; options.len()];
    for &option in options.iter().filter(|&&option| option < options.len() as u64) {
        seen[option as usize] = true;
    }
    seen.iter().take_while(|&&seen| seen).count() as u64
}
