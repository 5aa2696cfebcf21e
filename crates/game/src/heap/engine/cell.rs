//! The integers that hold values, and the vector loops over them.

use fearless_simd::prelude::*;

/// `u8`, `u16` or `u32`. The narrower the values, the more splits fit in a vector.
pub(super) trait Cell:
    SimdIntElement + bytemuck::Pod + Default + Eq + Into<u32> + TryFrom<usize>
{
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Cell for u8 {
    type Vector<S: Simd> = S::u8s;
}

impl Cell for u16 {
    type Vector<S: Simd> = S::u16s;
}

impl Cell for u32 {
    type Vector<S: Simd> = S::u32s;
}

/// Vectors compared between two branches.
const UNROLL: usize = 4;

/// Whether two slices of one length XOR to `wanted` at some place.
#[inline(always)]
pub(super) fn any_xor_is<S: Simd, T: Cell>(simd: S, left: &[T], right: &[T], wanted: T) -> bool {
    let lanes = T::Vector::<S>::LEN;
    let len = left.len();
    let step = UNROLL * lanes;
    if len < step {
        return left.iter().zip(right).any(|(&a, &b)| a ^ b == wanted);
    }
    let wanted = T::Vector::<S>::splat(simd, wanted);
    if step_holds::<S, T>(simd, &left[..step], &right[..step], wanted) {
        return true;
    }
    // The second step may overlap the first, so that the loads of one side are aligned.
    let start = step - left.as_ptr().addr() / size_of::<T>() % lanes;
    for (left, right) in left[start..].chunks_exact(step).zip(right[start..].chunks_exact(step)) {
        if step_holds::<S, T>(simd, left, right, wanted) {
            return true;
        }
    }
    step_holds::<S, T>(simd, &left[len - step..], &right[len - step..], wanted)
}

#[inline(always)]
fn step_holds<S: Simd, T: Cell>(simd: S, left: &[T], right: &[T], wanted: T::Vector<S>) -> bool {
    let lanes = T::Vector::<S>::LEN;
    let mut hits = <T::Vector<S> as SimdBase<S>>::Mask::splat(simd, false);
    for vector in 0..UNROLL {
        let left = T::Vector::<S>::from_slice(simd, &left[vector * lanes..][..lanes]);
        let right = T::Vector::<S>::from_slice(simd, &right[vector * lanes..][..lanes]);
        hits |= (left ^ right).simd_eq(wanted);
    }
    hits.any_true()
}

/// How many flags [`zeros`] looks at.
pub(super) const FLAGS: usize = 32;

/// A bit for each of the flags that is zero.
#[inline(always)]
pub(super) fn zeros<S: Simd>(simd: S, flags: &[u8; FLAGS]) -> u64 {
    fearless_simd::u8x32::load_array_ref(simd, flags).simd_eq(0).to_bitmask()
}
