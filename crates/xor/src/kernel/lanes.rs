//! The small vector trait that the kernels are written over, and its plain implementation.

/// A vector register, as lanes of 64 bits.
pub(super) trait Lanes: Copy {
    const WORDS: usize;

    /// The first [`Self::WORDS`] of `words`.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    fn splat(word: u64) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;

    /// The instruction `gf2p8affineqb`: each byte times the 8 x 8 matrix in its lane of
    /// `matrices`. Bit `i` of a result is the parity of the byte and byte `7 - i` of the matrix.
    fn affine(self, matrices: Self) -> Self;
}

/// Lanes in plain Rust: the portable back end, and a model of the others at their own widths.
impl<const N: usize> Lanes for [u64; N] {
    const WORDS: usize = N;

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        *words.first_chunk().expect("a whole vector")
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..N].copy_from_slice(&self);
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        [word; N]
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane] ^ other[lane])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        std::array::from_fn(|lane| self[lane] & other[lane])
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        std::array::from_fn(|lane| self[lane] << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        std::array::from_fn(|lane| self[lane] >> bits)
    }

    fn affine(self, matrices: Self) -> Self {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let mut product = [0; N];
        for lane in 0..N {
            for (bit, row) in matrices[lane].to_be_bytes().into_iter().enumerate() {
                let mut parities = self[lane] & (u64::from(row) * EACH_BYTE);
                parities ^= parities >> 4;
                parities ^= parities >> 2;
                parities ^= parities >> 1;
                product[lane] |= (parities & EACH_BYTE) << bit;
            }
        }
        product
    }
}
