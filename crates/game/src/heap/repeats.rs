//! Proving that the values repeat for ever.
//!
//! Let t be the most counters that a move takes, and let G(n + p) = G(n) hold from n0 >= 1 on, as
//! far as the values go.
//!
//! - With no splits, a value depends on the t before it alone. So a window of t values that has
//!   come before proves the period.
//! - With splits, it is enough to reach n = 2 n0 + p + t - 1 (Guy and Smith, 1956). Past that, the
//!   larger heap of each split of n + p is at least n0 + p, and p fewer gives a split of n with the
//!   same value; and the other way round. Grundy's game needs p more, to step round an even split.
//!   Splits in three need n0 + p more.
//!
//! Either way the proof makes the last values (t of them, or half of all) a copy of those p
//! earlier. Their nearest copy is found by substring search, in linear time and no memory. Any
//! copy spans a whole period or window, so the nearest gives the least period.

use memchr::memmem::FinderRev;
use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::rules::HeapRules;
use crate::period::Period;

/// The period that `values` prove, if any, in a game that leaves at most two heaps.
pub(super) fn prove<T: bytemuck::Pod + Eq>(rules: &HeapRules, values: &[T]) -> Option<Period> {
    let tail =
        if rules.splits.is_empty() { rules.largest_amount().max(1) } else { values.len() / 2 };
    let (preperiod, period) = repetition(values, tail)?;
    Some(Period::new(preperiod as u64, period as u64, 0))
        .filter(|&period| is_proved(rules, period, values.len()))
}

/// Whether `len` values that follow `period`, which has no saltus, prove it.
pub(super) fn is_proved(rules: &HeapRules, period: Period, len: usize) -> bool {
    let end = period.preperiod().max(1) + period.period();
    let needed = rules.most_heaps() * end + u64::from(rules.unequal) * (period.period() + 1);
    needed + rules.largest_amount() as u64 <= len as u64
}

/// The least period and saltus by which the last `tail` steps from value to value came before.
/// This alone is an observation, and no proof.
pub(super) fn observe(
    values: &[u32],
    tail: usize,
    meter: &Meter,
) -> Result<Option<Period>, Exhausted> {
    meter.budget.ensure_room(size_of_val(values))?;
    let steps: Vec<u32> = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
    Ok(repetition(&steps, tail).and_then(|(preperiod, period)| {
        let saltus = values[preperiod + period].checked_sub(values[preperiod])?;
        Some(Period::new(preperiod as u64, period as u64, saltus.into()))
    }))
}

/// From where, and how far apart, the items repeat, going by the nearest copy of the last `tail`.
fn repetition<T: bytemuck::Pod + Eq>(items: &[T], tail: usize) -> Option<(usize, usize)> {
    let period = nearest_copy(items, tail)?;
    let differs = |&at: &usize| items[at] != items[at + period];
    Some(((0..items.len() - tail - period).rfind(differs).map_or(0, |at| at + 1), period))
}

/// How far back the last `tail` values came before.
fn nearest_copy<T: bytemuck::Pod>(values: &[T], tail: usize) -> Option<usize> {
    let start = values.len().checked_sub(tail).filter(|_| tail > 0)?;
    let bytes: &[u8] = bytemuck::cast_slice(values);
    let finder = FinderRev::new(&bytes[start * size_of::<T>()..]);
    let mut end = bytes.len() - size_of::<T>();
    loop {
        let at = finder.rfind(&bytes[..end])?;
        if at.is_multiple_of(size_of::<T>()) {
            return Some(start - at / size_of::<T>());
        }
        end = at + finder.needle().len() - 1;
    }
}
