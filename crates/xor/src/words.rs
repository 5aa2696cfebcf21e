//! Slices of words as rows of bits, the first bit in the lowest place.

use moonring_core::bits::members;

/// One bit; those past the end are 0.
#[inline]
pub(super) fn bit(words: &[u64], at: usize) -> bool {
    words.get(at / 64).is_some_and(|word| word >> (at % 64) & 1 == 1)
}

#[inline]
pub(super) fn flip(words: &mut [u64], at: usize) {
    words[at / 64] ^= 1 << (at % 64);
}

/// Adds as much of `other` as `words` has room for.
#[inline]
pub(super) fn add(words: &mut [u64], other: &[u64]) {
    words.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
}

#[inline]
pub(super) fn dot(first: &[u64], second: &[u64]) -> bool {
    first.iter().zip(second).fold(0, |sum, (a, b)| sum ^ (a & b)).count_ones() % 2 == 1
}

#[inline]
pub(super) fn weight(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The positions of the ones, in order.
#[inline]
pub(super) fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| members(word).map(move |at| index * 64 + at))
}

/// The position of the last one.
#[inline]
pub(super) fn highest(words: &[u64]) -> Option<usize> {
    let index = words.iter().rposition(|&word| word != 0)?;
    Some(index * 64 + words[index].ilog2() as usize)
}

/// Without the words of zeros at the end.
#[inline]
pub(super) fn trimmed(words: &[u64]) -> &[u64] {
    &words[..highest(words).map_or(0, |at| at / 64 + 1)]
}

/// Clears the bits past `len`, in a slice of just enough words for `len` bits.
#[inline]
pub(super) fn clear_past(words: &mut [u64], len: usize) {
    if let Some(last) = words.last_mut() {
        *last &= u64::MAX >> (len.wrapping_neg() % 64);
    }
}

#[inline]
pub(super) fn is_zero(words: &[u64]) -> bool {
    words.chunks(64).all(|words| words.iter().fold(0, |any, word| any | word) == 0)
}

/// Moves the bits that a mask picks to the low end of a word, in their order.
///
/// Each bit moves right by the number of gaps below it, one binary digit of that distance at a
/// time. Unlike the `pext` instruction, this vectorises and is quick on every processor.
#[derive(Clone, Copy)]
pub(super) struct Squeeze {
    mask: u64,
    moving: [u64; 6],
}

impl Squeeze {
    pub(super) fn new(mask: u64) -> Self {
        let mut moving = [0; 6];
        if mask & mask.wrapping_add(1) != 0 {
            for (to, from) in members(mask).enumerate() {
                for (digit, moving) in moving.iter_mut().enumerate() {
                    let gaps = from - to;
                    *moving |= (gaps as u64 >> digit & 1) << (from - gaps % (1 << digit));
                }
            }
        }
        Self { mask, moving }
    }

    pub(super) fn moves_any(&self) -> bool {
        self.moving != [0; 6]
    }

    #[inline]
    pub(super) fn apply(&self, word: u64) -> u64 {
        let mut word = word & self.mask;
        for (digit, moving) in self.moving.iter().enumerate() {
            word = word & !moving | (word & moving) >> (1 << digit);
        }
        word
    }
}
