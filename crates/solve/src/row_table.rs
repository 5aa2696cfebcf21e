//! Rows of words, each stored once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use moonring_core::Budget;
use moonring_core::Exhausted;
use rustc_hash::FxBuildHasher;

/// Rows of one width, numbered in the order that they came.
#[derive(Debug)]
pub(super) struct RowTable {
    width: usize,
    words: Vec<u64>,
    numbers: HashTable<u32>,
}

impl RowTable {
    pub(super) fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), numbers: HashTable::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn row(&self, number: u32) -> &[u64] {
        &self.words[number as usize * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn find(&self, row: &[u64]) -> Option<u32> {
        // Rows are short, so a call of `memcmp` would cost more than this loop.
        let is_it = |&number: &u32| self.row(number).iter().zip(row).all(|(a, b)| a == b);
        self.numbers.find(hash(row), is_it).copied()
    }

    /// Adds a row that is new, and gives its number.
    pub(super) fn add(&mut self, row: &[u64], budget: &Budget) -> Result<u32, Exhausted> {
        let number = u32::try_from(self.len()).map_err(|_| Exhausted::Memory)?;
        budget.reserve(&mut self.words, self.width)?;
        let Self { width, words, numbers } = self;
        let rehash = |&number: &u32| hash(&words[number as usize * *width..][..*width]);
        if numbers.len() == numbers.capacity() {
            // The index doubles, and the old one is there until the new one is full.
            budget.ensure_room(2 * numbers.allocation_size())?;
            numbers.try_reserve(numbers.len().max(100), rehash).map_err(|_| Exhausted::Memory)?;
        }
        numbers.insert_unique(hash(row), number, rehash);
        words.extend_from_slice(row);
        Ok(number)
    }

    /// The number of a row, and whether it is new.
    pub(super) fn insert(
        &mut self,
        row: &[u64],
        budget: &Budget,
    ) -> Result<(u32, bool), Exhausted> {
        match self.find(row) {
            Some(number) => Ok((number, false)),
            None => Ok((self.add(row, budget)?, true)),
        }
    }
}

fn hash(row: &[u64]) -> u64 {
    FxBuildHasher.hash_one(row)
}
