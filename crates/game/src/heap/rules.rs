//! The moves of a take-and-break game, and the notations for them.

use std::hash::{Hash, Hasher};

use moonring_core::text::quoted;
use moonring_core::{Error, Exhausted, Result};

use super::amounts::MOST_AMOUNTS;
use crate::family::{Options, Visit};
use crate::interval::Interval;

/// How many counters a move may take, by what it leaves. Each list increases.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct HeapRules {
    /// Amounts that may be taken when they are the whole heap.
    pub(super) clears: Vec<usize>,
    /// Amounts that may be taken to leave one heap.
    pub(super) takes: Vec<usize>,
    /// Amounts that may be taken to leave two heaps.
    pub(super) splits: Vec<usize>,
    /// Amounts that may be taken to leave three heaps.
    pub(super) triples: Vec<usize>,
    /// Whether the two heaps of a split must differ in size.
    pub(super) unequal: bool,
}

impl HeapRules {
    /// Grundy's game: split a heap into two of different sizes.
    pub(crate) fn grundy() -> Self {
        Self { splits: vec![0], unequal: true, ..Self::default() }
    }

    /// The game of an octal or hexadecimal code, such as `0.77`, `.77`, `4.3` or `0.3F`.
    pub(crate) fn code(code: &str) -> Result<Self> {
        let fault = |cause: &str| {
            Error::invalid(format!("{} is not an octal or hexadecimal code: {cause}", quoted(code)))
        };
        let (whole, digits) = code.split_once('.').ok_or_else(|| fault("it has no point"))?;
        if !matches!(whole, "0" | "4" | "8" | "C") {
            return Err(fault("only 0, 4, 8 or C may stand before the point"));
        }
        if digits.is_empty() && whole == "0" {
            return Err(fault("it has no digit after the point"));
        }
        if digits.len() > MOST_AMOUNTS {
            return Err(Error::too_large(format!("a code has at most {MOST_AMOUNTS} digits")));
        }
        let mut rules = Self::default();
        for (amount, glyph) in whole.chars().chain(digits.chars()).enumerate() {
            let digit = glyph.to_digit(16).ok_or_else(|| {
                fault(&format!("{} is not a digit from 0 to F", quoted(&glyph.to_string())))
            })?;
            rules.clears.extend((digit & 1 != 0).then_some(amount));
            rules.takes.extend((digit & 2 != 0).then_some(amount));
            rules.splits.extend((digit & 4 != 0).then_some(amount));
            rules.triples.extend((digit & 8 != 0).then_some(amount));
        }
        Ok(rules)
    }

    /// The subtraction game of these amounts, which increase.
    pub(crate) fn subtraction(amounts: Vec<usize>) -> Self {
        Self { clears: amounts.clone(), takes: amounts, ..Self::default() }
    }

    pub(super) fn is_subtraction(&self) -> bool {
        self.most_heaps() == 1 && self.clears == self.takes
    }

    /// The amounts, if this is a subtraction game and they are one range.
    pub(crate) fn interval(&self) -> Option<Interval> {
        let least = *self.takes.first()?;
        let most = *self.takes.last()?;
        (most - least + 1 == self.takes.len() && self.is_subtraction())
            .then_some(Interval { least: least as u64, most: most as u64 })
    }

    /// The amounts that may be taken to leave so many heaps.
    pub(super) fn amounts(&self, heaps: usize) -> &[usize] {
        [&self.clears, &self.takes, &self.splits, &self.triples].get(heaps).map_or(&[], |it| it)
    }

    /// The most heaps that a move leaves, and at least 1.
    pub(super) fn most_heaps(&self) -> u64 {
        (2..=3).rfind(|&heaps| !self.amounts(heaps).is_empty()).unwrap_or(1) as u64
    }

    /// The most counters that a move takes.
    pub(super) fn largest_amount(&self) -> usize {
        (0..=3).filter_map(|heaps| self.amounts(heaps).last().copied()).max().unwrap_or(0)
    }

    /// The largest that the smaller heap may be, when `total` counters are split in two.
    #[inline]
    pub(super) fn largest_smaller(&self, total: u64) -> u64 {
        total.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// Whether one move can turn `heap` into `leaves`.
    pub(super) fn allows(&self, heap: u64, leaves: &[u64]) -> bool {
        if self.unequal && matches!(leaves, [first, second] if first == second) {
            return false;
        }
        let amounts = self.amounts(leaves.len());
        let taken = leaves.iter().try_fold(heap, |rest, &left| rest.checked_sub(left));
        let taken = taken.and_then(|taken| usize::try_from(taken).ok());
        !leaves.contains(&0) && taken.is_some_and(|taken| amounts.binary_search(&taken).is_ok())
    }
}

impl Options for HeapRules {
    fn each_option(&self, heap: u64, visit: Visit) -> Result<(), Exhausted> {
        let totals = |heaps| {
            let amounts = self.amounts(heaps).iter().map(|&amount| amount as u64);
            amounts.take_while(|&amount| amount < heap).map(|amount| heap - amount)
        };
        if self.allows(heap, &[]) {
            visit(&[])?;
        }
        totals(1).try_for_each(|left| visit(&[left]))?;
        for total in totals(2) {
            (1..=self.largest_smaller(total)).try_for_each(|a| visit(&[a, total - a]))?;
        }
        for total in totals(3) {
            for a in 1..=total / 3 {
                (a..=(total - a) / 2).try_for_each(|b| visit(&[a, b, total - a - b]))?;
            }
        }
        Ok(())
    }
}

/// The lists may be long, and each part of a sum is looked up by its rules.
impl Hash for HeapRules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for list in (0..=3).map(|heaps| self.amounts(heaps)) {
            (list.len(), list.last(), &list[..list.len().min(8)]).hash(state);
        }
    }
}
