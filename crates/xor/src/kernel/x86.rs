//! The adapters for AVX2, AVX-512 and GFNI.
//!
//! The two vector types are private to this file, and are used only inside functions that enable
//! their instructions. [`Lanes::affine`] is reached only from those that enable GFNI too.

#[allow(clippy::wildcard_imports, reason = "the intrinsics")]
use std::arch::x86_64::*;

use super::lanes::Lanes;
use super::{Kernel, kernel};

pub(super) static AVX512_GFNI: Kernel =
    kernel!("avx512-gfni", affine, Zmm, ["avx512f", "avx512vbmi", "gfni", "bmi2", "popcnt"]);
pub(super) static AVX2_GFNI: Kernel =
    kernel!("avx2-gfni", affine, Ymm, ["avx2", "gfni", "bmi2", "popcnt"]);
pub(super) static AVX512: Kernel = kernel!("avx512", tables, Zmm, ["avx512f", "bmi2", "popcnt"]);
pub(super) static AVX2: Kernel = kernel!("avx2", tables, Ymm, ["avx2", "bmi2", "popcnt"]);

macro_rules! adapter {
    ($name:ident($register:ty): $load:ident, $store:ident, $splat:ident, $xor:ident, $and:ident,
     $left:ident, $right:ident, $affine:ident) => {
        #[derive(Clone, Copy)]
        struct $name($register);

        impl Lanes for $name {
            const WORDS: usize = size_of::<$register>() / 8;

            #[inline(always)]
            fn load(words: &[u64]) -> Self {
                // SAFETY: the slice is cut to one vector, which may be unaligned; and see the top.
                Self(unsafe { $load(words[..Self::WORDS].as_ptr().cast()) })
            }

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                // SAFETY: as for `load`.
                unsafe { $store(words[..Self::WORDS].as_mut_ptr().cast(), self.0) }
            }

            #[inline(always)]
            fn splat(word: u64) -> Self {
                // SAFETY: the processor has the instruction; see the top of the file.
                Self(unsafe { $splat(word as i64) })
            }

            #[inline(always)]
            fn xor(self, other: Self) -> Self {
                // SAFETY: as for `splat`.
                Self(unsafe { $xor(self.0, other.0) })
            }

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                // SAFETY: as for `splat`.
                Self(unsafe { $and(self.0, other.0) })
            }

            #[inline(always)]
            fn shift_left(self, bits: u32) -> Self {
                // SAFETY: as for `splat`.
                Self(unsafe { $left(self.0, _mm_cvtsi32_si128(bits as i32)) })
            }

            #[inline(always)]
            fn shift_right(self, bits: u32) -> Self {
                // SAFETY: as for `splat`.
                Self(unsafe { $right(self.0, _mm_cvtsi32_si128(bits as i32)) })
            }

            #[inline(always)]
            fn affine(self, matrices: Self) -> Self {
                // SAFETY: as for `splat`.
                Self(unsafe { $affine::<0>(self.0, matrices.0) })
            }
        }
    };
}

adapter!(Ymm(__m256i): _mm256_loadu_si256, _mm256_storeu_si256, _mm256_set1_epi64x,
    _mm256_xor_si256, _mm256_and_si256, _mm256_sll_epi64, _mm256_srl_epi64,
    _mm256_gf2p8affine_epi64_epi8);
adapter!(Zmm(__m512i): _mm512_loadu_si512, _mm512_storeu_si512, _mm512_set1_epi64,
    _mm512_xor_si512, _mm512_and_si512, _mm512_sll_epi64, _mm512_srl_epi64,
    _mm512_gf2p8affine_epi64_epi8);
