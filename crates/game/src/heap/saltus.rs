//! Proving that a hexadecimal game's values grow by a saltus for ever.
//!
//! Let F continue the values so far, with F(n + p) = F(n) + s. It is the game's sequence if no
//! option of any heap n has the value F(n), and some option has each smaller value. Both come down
//! to finite checks.
//!
//! F keeps near a straight line, so the values of the heaps that a move leaves add up to at most
//! F(n) + c. Take a power of two M, the *modulus*, that exceeds c/2 and the values up to the end of the first period,
//! and call a value's multiple of M its *high part*. A whole number of periods, the *stride*, raises
//! F by a multiple of M, the *rise*, and so changes high parts alone.
//!
//! 1. A sum is the XOR plus twice the carries. So if an option has the value F(n), its high parts
//!    share no bit, and they add up. Let all high parts add, which only lets more options match.
//!    Then a stride off any large heap and off n keeps a match, so it is enough to find none among
//!    the heaps that are less than a stride past the preperiod.
//! 2. Call an option *balanced* if at most one of its heaps has a high part, but for two whose high
//!    parts cancel. A stride more on that one heap raises the option's value by the rise. A stride
//!    more on each of the two keeps its value. Past some heap, each balanced option with a value
//!    below M + rise has two such heaps. So if the next two strides of heaps have a balanced option
//!    for every smaller value, all later heaps do.
//! 3. Where there is no balanced option, one heap may take a bit of the high part and another the
//!    rest. Strides move between the two, so only the bit's remainder by the rise matters. It is
//!    enough that the high part has the remainder of no single bit, so that it has two, and that there
//!    is such an option for the remainder of every bit.
//!
//! The same options are the winning moves from a heap of any size.

use moonring_core::Exhausted;
use moonring_core::budget::Meter;

use super::growth::Growth;

impl Growth<'_> {
    /// Whether the table's period holds for ever, given that it does below [`Self::first_checked`].
    pub(super) fn is_proved(&self, meter: &mut Meter) -> Result<bool, Exhausted> {
        Ok(self.no_option_has_its_own_value(meter)?
            && self.each_smaller_value_is_an_option(meter)?)
    }

    fn no_option_has_its_own_value(&self, meter: &mut Meter) -> Result<bool, Exhausted> {
        let rules = self.rules;
        let low = self.modulus - 1;
        let f = |heap| self.table.get(heap);
        let end = self.period.preperiod().max(1) + self.stride();
        let from = |amount: &usize, left: u64| f(*amount as u64 + left);
        if rules.takes.iter().any(|amount| (1..end).any(|left| from(amount, left) == f(left))) {
            return Ok(false);
        }
        // For each value, the last total that had a split in two with it.
        let mut totals = vec![0; 2 * ((0..2 * end).map(f).max().unwrap_or(0) | low) as usize + 1];
        for total in 2..2 * end {
            meter.spend(end as usize * (1 + rules.triples.len()) + rules.splits.len())?;
            for (x, y) in (1..=total / 2).map(|smaller| (f(smaller), f(total - smaller))) {
                totals[((x & !low) + (y & !low) + ((x ^ y) & low)) as usize] = total;
            }
            // Whether such a split, beside a heap of value z, matches the value v.
            let matches = |v: u64, z: u64| {
                let rest = (v & !low).checked_sub(z & !low).map(|high| high + ((v ^ z) & low));
                rest.is_some_and(|rest| totals.get(rest as usize) == Some(&total))
            };
            let in_three = |amount| (1..end).any(|c| matches(from(amount, total + c), f(c)));
            if rules.splits.iter().any(|amount| matches(from(amount, total), 0))
                || rules.triples.iter().any(in_three)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn each_smaller_value_is_an_option(&self, meter: &mut Meter) -> Result<bool, Exhausted> {
        let first = self.first_checked();
        // Two equal heaps still cancel with a counter more on each, so one such option serves every
        // later heap of the same parity.
        let mut served = Vec::<[bool; 2]>::new();
        for heap in first..first + 2 * self.stride() {
            let value = self.table.get(heap) as usize;
            served.resize(served.len().max(value), [false; 2]);
            meter.spend(value / 4)?;
            for (wanted, served) in (0..).zip(&mut served[..value]) {
                let served = &mut served[heap as usize % 2];
                if *served {
                    continue;
                }
                match self.balanced_option(heap, wanted, meter)? {
                    Some(leaves) => *served = matches!(leaves[..], [a, b, ..] if a == b),
                    None if self.is_always_shared(heap, wanted, meter)? => {}
                    None => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    /// Whether `wanted` is an option of `heap`, and so on with each stride and rise, by sharing a bit.
    fn is_always_shared(
        &self,
        heap: u64,
        wanted: u64,
        meter: &mut Meter,
    ) -> Result<bool, Exhausted> {
        let high = self.high(wanted);
        let rise = self.rise();
        // Each remainder stands as the least high part that has it.
        let least = |part: u64| (part - 1) % rise + 1;
        let mut bit = self.modulus;
        for _ in 0..rise / self.modulus {
            if high <= rise
                || least(high) == bit
                || self.shared_option(heap, wanted, bit, meter)?.is_none()
            {
                return Ok(false);
            }
            bit = least(2 * bit);
        }
        Ok(true)
    }
}
