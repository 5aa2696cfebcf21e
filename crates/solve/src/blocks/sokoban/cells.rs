//! Sets of cells, a bit for each.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

use moonring_core::bits::members;

/// Cell `row * width + column` is that bit of `WORDS` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub(super) const NONE: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn one(cell: usize) -> Self {
        Self(array::from_fn(|word| u64::from(WORDS == 1 || word == cell / 64) << (cell % 64)))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub(super) fn has(self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// In order.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| members(self.0[word]).map(move |bit| 64 * word + bit))
    }

    /// Takes out the first cell.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[index].trailing_zeros() as usize;
        self.0[index] &= self.0[index] - 1;
        Some(64 * index + bit)
    }

    /// Each cell so many later, from 1 to 63.
    #[inline]
    pub(super) fn later(self, by: usize) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> (64 - by) };
        Self(array::from_fn(|word| self.0[word] << by | carry(word)))
    }

    /// Each cell so many earlier, from 1 to 63.
    #[inline]
    pub(super) fn earlier(self, by: usize) -> Self {
        let carry = |word: usize| if word + 1 == WORDS { 0 } else { self.0[word + 1] << (64 - by) };
        Self(array::from_fn(|word| self.0[word] >> by | carry(word)))
    }

    /// Its high bits are the well mixed ones.
    #[inline]
    pub(super) fn hash(self) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        self.0.iter().fold(0, |hash: u64, &word| {
            let product = u128::from(hash ^ word) * u128::from(ODD);
            product as u64 ^ (product >> 64) as u64
        })
    }
}

impl<const WORDS: usize> FromIterator<usize> for Cells<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::one(cell))
    }
}

macro_rules! word_by_word {
    ($name:ident, $method:ident, $operation:expr) => {
        impl<const WORDS: usize> $name for Cells<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| $operation(self.0[word], other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u64::bitand);
word_by_word!(BitOr, bitor, u64::bitor);
word_by_word!(BitXor, bitxor, u64::bitxor);
word_by_word!(Sub, sub, |one: u64, other: u64| one & !other);

impl<const WORDS: usize> BitOrAssign for Cells<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
