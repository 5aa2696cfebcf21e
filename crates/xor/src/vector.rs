//! What a basis can hold.

use crate::bits::BitVec;

/// A vector over GF(2): `u64`, or [`BitVec`] for any width. This trait is sealed.
pub trait Vector: sealed::Words {}

impl Vector for u64 {}
impl Vector for BitVec {}

mod sealed {
    use crate::BitVec;

    /// Lets one algorithm serve every width, and compile to a few instructions for one word.
    pub trait Words: Clone + Default + std::fmt::Debug + std::fmt::LowerHex {
        fn width(&self) -> usize;
        fn as_words(&self) -> &[u64];
        fn add(&mut self, other: &Self);
        fn flip(&mut self, at: usize);
        /// Zeros, as wide as `self`.
        #[must_use]
        fn cleared(&self) -> Self;
    }

    impl Words for u64 {
        #[inline]
        fn width(&self) -> usize {
            64
        }

        #[inline]
        fn as_words(&self) -> &[u64] {
            std::slice::from_ref(self)
        }

        #[inline]
        fn add(&mut self, other: &Self) {
            *self ^= other;
        }

        #[inline]
        fn flip(&mut self, at: usize) {
            *self ^= 1 << at;
        }

        #[inline]
        fn cleared(&self) -> Self {
            0
        }
    }

    impl Words for BitVec {
        fn width(&self) -> usize {
            self.len()
        }

        fn as_words(&self) -> &[u64] {
            self.words()
        }

        #[inline]
        fn add(&mut self, other: &Self) {
            *self ^= other;
        }

        fn flip(&mut self, at: usize) {
            self.widen(at + 1);
            crate::words::flip(self.words_mut(), at);
        }

        fn cleared(&self) -> Self {
            Self::zeros(self.len())
        }
    }
}
