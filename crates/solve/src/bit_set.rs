//! Sets of small numbers, a bit for each, that need no allocation.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Sub};

use moonring_core::bits::members;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub(crate) const NONE: Self = Self([0; WORDS]);
    pub(crate) const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline]
    pub(crate) fn one(member: usize) -> Self {
        Self(array::from_fn(|word| u64::from(WORDS == 1 || word == member / 64) << (member % 64)))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub(crate) fn has(self, member: usize) -> bool {
        self.0[member / 64 % WORDS] >> (member % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// In order.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| members(self.0[word]).map(move |bit| 64 * word + bit))
    }

    /// Takes out the first member.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[index].trailing_zeros() as usize;
        self.0[index] &= self.0[index] - 1;
        Some(64 * index + bit)
    }

    /// Each member so much higher, from 1 to 63.
    #[inline]
    pub(crate) fn later(self, by: usize) -> Self {
        let carry = |word: usize| if word == 0 { 0 } else { self.0[word - 1] >> (64 - by) };
        Self(array::from_fn(|word| self.0[word] << by | carry(word)))
    }

    /// Each member so much lower, from 1 to 63.
    #[inline]
    pub(crate) fn earlier(self, by: usize) -> Self {
        let carry = |word: usize| if word + 1 == WORDS { 0 } else { self.0[word + 1] << (64 - by) };
        Self(array::from_fn(|word| self.0[word] >> by | carry(word)))
    }

    /// Its high bits are the well mixed ones.
    #[inline]
    pub(crate) fn hash(self) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        self.0.iter().fold(0, |hash: u64, &word| {
            let product = u128::from(hash ^ word) * u128::from(ODD);
            product as u64 ^ (product >> 64) as u64
        })
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(all: I) -> Self {
        all.into_iter().fold(Self::NONE, |set, member| set | Self::one(member))
    }
}

macro_rules! word_by_word {
    ($name:ident, $method:ident, $operation:expr) => {
        impl<const WORDS: usize> $name for BitSet<WORDS> {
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

impl<const WORDS: usize> BitOrAssign for BitSet<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
