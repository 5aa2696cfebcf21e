//! The ones of a sparse matrix, as a list for each row.

use std::ops::Range;

use moonring_core::budget::Budget;
use moonring_core::error::{Error, Result};

/// Lists of numbers, each in increasing order, one after another in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }

    /// Adds a list.
    #[inline]
    pub(crate) fn push(
        &mut self,
        items: impl IntoIterator<Item = u32>,
        budget: &Budget,
    ) -> Result<()> {
        items.into_iter().try_for_each(|item| budget.push(&mut self.items, item))?;
        Ok(budget.push(&mut self.starts, narrow(self.items.len())?)?)
    }

    /// `len` lists, from a list's number and an item for each of `pairs`, in any order. A pair that
    /// is given twice cancels.
    pub(crate) fn of_pairs(len: usize, pairs: &[[u32; 2]], budget: &Budget) -> Result<Self> {
        let mut lists = Self::sorted_into(len, pairs.len(), pairs.iter().copied(), budget)?;
        let mut meter = budget.meter();
        let mut start = 0;
        let mut kept = 0;
        for list in 0..len {
            let range = start..lists.starts[list + 1] as usize;
            start = range.end;
            meter.spend(range.len() + 1)?;
            lists.items[range.clone()].sort_unstable();
            let first = kept;
            for at in range {
                if kept > first && lists.items[kept - 1] == lists.items[at] {
                    kept -= 1;
                } else {
                    lists.items[kept] = lists.items[at];
                    kept += 1;
                }
            }
            lists.starts[list + 1] = kept as u32;
        }
        lists.items.truncate(kept);
        Ok(lists)
    }

    /// For each number below `len`, the lists that have it.
    pub(crate) fn transposed(&self, len: usize, budget: &Budget) -> Result<Self> {
        let pairs = (0..self.len())
            .flat_map(|list| self.get(list).iter().map(move |&item| [item, list as u32]));
        Self::sorted_into(len, self.total(), pairs, budget)
    }

    /// A counting sort, which keeps the order within each list.
    fn sorted_into(
        len: usize,
        total: usize,
        pairs: impl Iterator<Item = [u32; 2]> + Clone,
        budget: &Budget,
    ) -> Result<Self> {
        narrow(total)?;
        let mut starts = budget.filled(0_u32, len + 2)?;
        let mut items = budget.filled(0, total)?;
        pairs.clone().for_each(|[list, _]| starts[list as usize + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        budget.check()?;
        pairs.for_each(|[list, item]| {
            let next = &mut starts[list as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Ok(Self { starts, items })
    }

    /// Puts `item` into a list, or takes it out. All that comes after it has to move.
    pub(crate) fn flip(&mut self, list: usize, item: u32) {
        let start = self.starts[list] as usize;
        match self.get(list).binary_search(&item) {
            Ok(at) => {
                self.items.remove(start + at);
                self.starts[list + 1..].iter_mut().for_each(|start| *start -= 1);
            }
            Err(at) => {
                self.items.insert(start + at, item);
                self.starts[list + 1..].iter_mut().for_each(|start| *start += 1);
            }
        }
    }

    #[inline]
    pub(crate) fn range(&self, at: usize) -> Range<usize> {
        self.starts[at] as usize..self.starts[at + 1] as usize
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> &[u32] {
        &self.items[self.range(at)]
    }

    /// One of all the items, as [`Self::range`] counts them.
    #[inline]
    pub(crate) fn item(&self, index: usize) -> usize {
        self.items[index] as usize
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn total(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len()).map(|at| self.get(at))
    }
}

#[inline]
fn narrow(ones: usize) -> Result<u32> {
    u32::try_from(ones).map_err(|_| Error::too_large("a sparse matrix has fewer than 2^32 ones"))
}

/// What just one of two increasing lists has, in increasing order: their sum as vectors.
#[inline]
pub(crate) fn sum<'a>(mut first: &'a [u32], mut second: &'a [u32]) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        loop {
            match (first.first(), second.first()) {
                (Some(a), Some(b)) if a == b => {
                    first = &first[1..];
                    second = &second[1..];
                }
                (Some(a), b) if b.is_none_or(|b| a < b) => return first.split_off_first().copied(),
                _ => return second.split_off_first().copied(),
            }
        }
    })
}
