//! The values of a game whose moves leave at most two heaps.
//!
//! A heap of n has about n/2 splits, and its value is the least that none of them gives. Nearly all
//! of that work can be skipped, in three steps.
//!
//! 1. The [`sieve`] finds most options of 512 heaps at once, and a few more are marked one by one.
//! 2. Each value left over is a *candidate*, tried from the least by a vector scan of the splits.
//!    The first that no split gives is the answer. This alone is the plain mex, and is exact.
//! 3. In most games nearly all heaps fall in one class of the [`sparse`] space, and then the answer
//!    can only be given by a split with one of the few rare heaps, so its scan is short.
//!
//! Values start in bytes, and move to 16 and 32 bits when one does not fit. A value is at most the
//! number of different options, so the memory runs out long before 32 bits do.
#![allow(clippy::inline_always, reason = "only inlined code gets the chosen instruction set")]

mod cell;
mod marks;
mod mex;
mod sieve;
mod sparse;

use fearless_simd::Level;
use moonring_core::budget::Meter;
use moonring_core::{Budget, Exhausted};

use self::mex::Mex;
use super::repeats;
use super::rules::HeapRules;
use super::table::{Cells, Engine};
use crate::period::Period;

/// Computes values in the narrowest cells that hold them.
#[derive(Debug)]
pub(super) struct Octal<'a> {
    rules: &'a HeapRules,
    level: Level,
    width: Width,
    earlier_work: u64,
}

#[derive(Debug)]
enum Width {
    Narrow(Mex<u8>),
    Middle(Mex<u16>),
    Wide(Mex<u32>),
}

macro_rules! at_any_width {
    ($width:expr, $mex:ident => $body:expr) => {
        match $width {
            Width::Narrow($mex) => $body,
            Width::Middle($mex) => $body,
            Width::Wide($mex) => $body,
        }
    };
}

impl<'a> Octal<'a> {
    pub(super) fn new(
        rules: &'a HeapRules,
        level: Level,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let width = Width::Narrow(Mex::new::<u8>(rules, &[], budget)?);
        Ok(Self { rules, level, width, earlier_work: 0 })
    }

    /// Moves to cells twice as wide.
    pub(super) fn widen(&mut self, budget: &Budget) -> Result<(), Exhausted> {
        self.earlier_work = self.work();
        self.width = match &self.width {
            Width::Narrow(mex) => Width::Middle(Mex::new(self.rules, &mex.values, budget)?),
            Width::Middle(mex) => Width::Wide(Mex::new(self.rules, &mex.values, budget)?),
            Width::Wide(_) => return Err(Exhausted::Memory),
        };
        Ok(())
    }
}

impl Engine for Octal<'_> {
    fn extend(
        &mut self,
        len: usize,
        goal: Option<u64>,
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        let rules = self.rules;
        let level = self.level;
        while !at_any_width!(&mut self.width, mex => mex.extend(rules, len, goal, level, meter))? {
            self.widen(meter.budget)?;
        }
        Ok(())
    }

    fn len(&self) -> usize {
        at_any_width!(&self.width, mex => mex.values.len())
    }

    fn work(&self) -> u64 {
        self.earlier_work + at_any_width!(&self.width, mex => mex.work)
    }

    fn period(&mut self, _: &mut Meter) -> Result<Option<Period>, Exhausted> {
        Ok(at_any_width!(&self.width, mex => repeats::prove(self.rules, &mex.values)))
    }

    fn take(&mut self, len: usize) -> Cells {
        match &mut self.width {
            Width::Narrow(mex) => Cells::Narrow(Cells::first(&mut mex.values, len)),
            Width::Middle(mex) => Cells::Middle(Cells::first(&mut mex.values, len)),
            Width::Wide(mex) => Cells::Wide(Cells::first(&mut mex.values, len)),
        }
    }
}
