//! Turns plain decimal counts into numbers, all the digits of one at once.
//!
//! One comparison over 64 bytes finds where the numbers in them end, so no number waits for the one
//! before it. Each is then loaded as the 32 bytes that end with it. A saturating subtraction both
//! turns its digits into their values and wipes what comes before them, and three multiplications
//! join digits into pairs, fours and eights. No branch depends on a number's length.
#![allow(clippy::inline_always, reason = "only inlined code gets the chosen instruction set")]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16, u8x32, u8x64, u16x16};

use super::counts::COUNTS;

/// How many bytes must come before the first number.
pub(super) const MARGIN: usize = 32;
const BLOCK: usize = 64;
/// Any number of this many digits fits a `u64`.
const MOST_DIGITS: usize = 19;

/// What is subtracted from a number of `n` digits starts at byte `n` of this.
static WIPE_THEN_ZEROS: [u8; 2 * MARGIN] = {
    let mut bytes = [b'0'; 2 * MARGIN];
    *bytes.first_chunk_mut().unwrap() = [u8::MAX; MARGIN];
    bytes
};

/// Reads counts that lie between spaces and line feeds, from `start` on, where no number may be
/// under way. It stops at anything else, near the end of `text`, or when `counts` is full. Tells
/// how many it has read, and where the last of them ends.
pub(super) fn plain_counts(text: &[u8], start: usize, counts: &mut [u64]) -> (usize, usize) {
    if cfg!(target_endian = "big") {
        return (0, start);
    }
    dispatch!(Level::new(), simd => read(simd, text, start, counts))
}

#[inline(always)]
fn read<S: Simd>(simd: S, text: &[u8], start: usize, counts: &mut [u64]) -> (usize, usize) {
    let mut taken = 0;
    let mut last_end = start;
    let mut word_start = start;
    let blocks = text[start..].as_chunks::<BLOCK>().0;
    for (block, offset) in blocks.iter().zip((start..).step_by(BLOCK)) {
        let (mut gaps, is_plain) = plain_gaps(simd, block);
        while gaps != 0 {
            let end = offset + gaps.trailing_zeros() as usize;
            let length = end - std::mem::replace(&mut word_start, end + 1);
            gaps &= gaps - 1;
            if length == 0 {
                continue;
            }
            let count = (length <= MOST_DIGITS).then(
                #[inline(always)]
                || number(simd, &text[end - MARGIN..end], length),
            );
            match (count, counts.get_mut(taken)) {
                (Some(count), Some(slot)) if COUNTS.contains(&count) => *slot = count,
                _ => return (taken, last_end),
            }
            taken += 1;
            last_end = end;
        }
        if !is_plain {
            break;
        }
    }
    (taken, last_end)
}

/// A bit for each space and line feed before the first byte that is none of those and no digit,
/// and whether there is no such byte.
#[inline(always)]
fn plain_gaps<S: Simd>(simd: S, block: &[u8; BLOCK]) -> (u64, bool) {
    let bytes = u8x64::from_slice(simd, block);
    let gaps = (bytes.simd_eq(b' ') | bytes.simd_eq(b'\n')).to_bitmask();
    let strangers = !(gaps | (bytes - b'0').simd_le(9).to_bitmask());
    (gaps & strangers.wrapping_sub(1) & !strangers, strangers == 0)
}

/// The number that the last `length` of these 32 bytes spell.
#[inline(always)]
fn number<S: Simd>(simd: S, bytes: &[u8], length: usize) -> u64 {
    let wipe = u8x32::from_slice(simd, &WIPE_THEN_ZEROS[length..length + MARGIN]);
    let digits: u16x16<S> = u8x32::from_slice(simd, bytes).saturating_sub(wipe).bitcast();
    let pairs: i16x16<S> = ((digits * ((10 << 8) + 1)) >> 8).bitcast();
    let fours = pairs.pairwise_dot_product(i16x16::from_fn(simd, |lane| [100, 1][lane % 2]));
    let eights = fours
        .saturating_narrow(fours)
        .pairwise_dot_product(i16x16::from_fn(simd, |lane| [10_000, 1][lane % 2]));
    let eight = |lane: usize| u64::from(eights[lane].cast_unsigned());
    eight(1) * 10_000_000_000_000_000 + eight(2) * 100_000_000 + eight(3)
}
