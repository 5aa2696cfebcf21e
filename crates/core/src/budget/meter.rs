//! How loops look at their budget, and grow their tables within it.
#![allow(clippy::missing_errors_doc, reason = "every error is the budget running out")]

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Budget, Exhausted};
use crate::memory::Counter;

/// Looks at a budget as the steps of a loop add up, or as its thread's memory grows. Loops poll
/// the budget through this, and keep no counter of their own.
#[derive(Debug)]
pub struct Meter<'a> {
    /// What it looks at.
    pub budget: &'a Budget,
    unchecked: usize,
    allocated: &'static Counter,
    /// What `allocated` was at the last look.
    last_allocated: isize,
}

impl<'a> Meter<'a> {
    const STEPS_PER_CHECK: usize = 1 << 14;
    const BYTES_PER_CHECK: isize = 1 << 18;

    pub(super) fn new(budget: &'a Budget) -> Self {
        let allocated = budget.memory.join();
        Self { budget, unchecked: 0, allocated, last_allocated: allocated.bytes() }
    }

    /// Counts steps of a few nanoseconds each.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        if self.is_due(steps) { self.budget.check() } else { self.watch_memory() }
    }

    /// [`Self::spend`], which also reports that so many of `unit` are done.
    #[inline]
    pub fn progress(
        &mut self,
        steps: usize,
        unit: &'static str,
        done: usize,
    ) -> Result<(), Exhausted> {
        if self.is_due(steps) {
            self.budget.tick(unit, done as u64, None)
        } else {
            self.watch_memory()
        }
    }

    /// Counts steps, and says whether it is time for a look at the budget.
    #[inline]
    pub(crate) fn is_due(&mut self, steps: usize) -> bool {
        self.unchecked += steps;
        let is_due = self.unchecked >= Self::STEPS_PER_CHECK;
        if is_due {
            self.unchecked = 0;
        }
        is_due
    }

    /// Holds the limit however much a step allocates.
    #[inline]
    fn watch_memory(&mut self) -> Result<(), Exhausted> {
        let allocated = self.allocated.bytes();
        if allocated.wrapping_sub(self.last_allocated) < Self::BYTES_PER_CHECK {
            return Ok(());
        }
        self.last_allocated = allocated;
        self.budget.ensure_room(0)
    }
}

/// A table that doubles can pass the limit by far between two looks. These look before it grows.
#[doc(hidden)]
impl Budget {
    /// Makes room in `items` for `more`.
    #[inline]
    pub fn reserve<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), Exhausted> {
        if items.capacity() - items.len() >= more { Ok(()) } else { self.enlarge(items, more) }
    }

    #[cold]
    fn enlarge<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), Exhausted> {
        let old = items.capacity();
        let new = items.len().saturating_add(more).max(old + old / 2).max(64);
        self.ensure_room((new - old).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(new - items.len()).map_err(|_| Exhausted::Memory)
    }

    /// `items.push(item)`.
    #[inline]
    pub fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<(), Exhausted> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Makes room in `map` for `more`.
    #[inline]
    pub fn reserve_entries<K: Eq + Hash, V>(
        &self,
        map: &mut FxHashMap<K, V>,
        more: usize,
    ) -> Result<(), Exhausted> {
        if map.capacity() - map.len() >= more {
            return Ok(());
        }
        // The table doubles, and the old one is there until the new one is full.
        let entries = (2 * map.capacity()).max(map.len() + more);
        self.ensure_room(entries * 8 / 7 * (size_of::<(K, V)>() + 1))?;
        map.try_reserve(entries - map.len()).map_err(|_| Exhausted::Memory)
    }

    /// `map.insert(key, value)`.
    #[inline]
    pub fn insert<K: Eq + Hash, V>(
        &self,
        map: &mut FxHashMap<K, V>,
        key: K,
        value: V,
    ) -> Result<(), Exhausted> {
        self.reserve_entries(map, 1)?;
        map.insert(key, value);
        Ok(())
    }

    /// `vec![value; len]`.
    pub fn filled<T: Clone>(&self, value: T, len: usize) -> Result<Vec<T>, Exhausted> {
        self.ensure_room(len.saturating_mul(size_of::<T>()))?;
        Ok(vec![value; len])
    }
}
