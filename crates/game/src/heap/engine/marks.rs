//! Flagging options one by one.
//!
//! Each loop reads a group of options before it flags any. Some processors let no load pass a store
//! whose address is not yet known, and would otherwise take them strictly in turn.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::cell::{Cell, FLAGS};
use super::sparse::Rare;

const GROUP: usize = 8;

/// Flags the XOR of each pair of values.
#[inline(always)]
pub(super) fn mark_splits<T: Cell>(seen: &mut [u8], smaller: &[T], larger: &[T]) {
    let (smaller, smaller_rest) = smaller.as_chunks::<GROUP>();
    let (larger, larger_rest) = larger.as_chunks::<GROUP>();
    for (smaller, larger) in smaller.iter().zip(larger) {
        flag::<GROUP>(seen, std::array::from_fn(|i| (smaller[i] ^ larger[i]).index()));
    }
    for (&smaller, &larger) in smaller_rest.iter().zip(larger_rest) {
        flag(seen, [(smaller ^ larger).index()]);
    }
}

/// Flags the XOR of each rare heap's value with its partner's, where it has one.
#[inline(always)]
pub(super) fn mark_rare<T: Cell>(seen: &mut [u8], mut rare: &[Rare], partners: &[T]) {
    while let [fitting @ .., last] = rare
        && last.heap as usize >= partners.len()
    {
        rare = fitting;
    }
    let option = |rare: &Rare| rare.value as usize ^ partners[rare.heap as usize].index();
    let (groups, rest) = rare.as_chunks::<GROUP>();
    for group in groups {
        flag::<GROUP>(seen, std::array::from_fn(|i| option(&group[i])));
    }
    for rare in rest {
        flag(seen, [option(rare)]);
    }
}

#[inline(always)]
fn flag<const N: usize>(seen: &mut [u8], options: [usize; N]) {
    // The mask changes no option, and spares the check of each.
    let Some(mask) = seen.len().checked_sub(1) else { return };
    for option in options {
        seen[option & mask] = 1;
    }
}

/// What [`mark_rare`] gave for the last few totals. Where splits may take several amounts, heaps
/// that are close together split the same totals.
#[derive(Debug, Default)]
pub(super) struct Recent([(usize, Vec<u8>); 8]);

impl Recent {
    /// To be called when the rare heaps change, but for new ones, which no earlier total holds.
    pub(super) fn forget(&mut self) {
        self.0.iter_mut().for_each(|(total, _)| *total = 0);
    }

    #[inline(always)]
    pub(super) fn mark_rare<S: Simd, T: Cell>(
        &mut self,
        simd: S,
        seen: &mut [u8],
        rare: &[Rare],
        partners: &[T],
    ) {
        let (total, flags) = &mut self.0[partners.len() % 8];
        if *total != partners.len() {
            *total = partners.len();
            flags.clear();
            flags.resize(seen.len(), 0);
            mark_rare(flags, rare, partners);
        }
        let chunks = seen.as_chunks_mut::<FLAGS>().0.iter_mut().zip(flags.as_chunks().0);
        for (seen, flags) in chunks {
            (u8x32::load_array_ref(simd, seen) | u8x32::load_array_ref(simd, flags))
                .store_array(seen);
        }
    }
}
