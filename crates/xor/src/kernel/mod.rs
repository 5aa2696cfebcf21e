//! The one step that all heavy work comes down to: `C += A * B`, on 512 columns of B and C.
//!
//! A back end is a method ([`tables`] or [`affine`]) compiled for a vector type ([`lanes`]). This
//! module holds all of the crate's `unsafe`: instructions that not every processor has, and one
//! hint to the system.
#![allow(unsafe_code)]
#![allow(clippy::inline_always, reason = "code gets its instructions from where it is inlined")]
#![allow(clippy::needless_range_loop, reason = "counted loops over registers unroll reliably")]

#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "GFNI is for x86 alone"))]
mod affine;
pub(super) mod aligned;
pub(crate) mod choice;
mod columns;
pub(super) mod counting;
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "GFNI is for x86 alone"))]
mod lanes;
mod pages;
mod tables;
pub(super) mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

use aligned::{Line, Lines};
use columns::Columns;
use word::Word;

/// The most rows of A and C to take at once: 256 KB of each, for the second-level cache.
pub(super) const BLOCK: usize = 4096;

/// A back end. Outside this module, one can be had only if the processor runs it.
pub(super) struct Kernel {
    name: &'static str,
    is_supported: fn() -> bool,
    load: unsafe fn(&mut Columns, &[u64], usize, &Line),
    add_product: unsafe fn(&Columns, &[Line], &mut [Line], &mut Lines),
    eliminate: unsafe fn(&mut Word),
}

macro_rules! kernel {
    ($name:literal, $method:ident, $lanes:ty, [$($feature:tt),*]) => {{
        use $crate::kernel::aligned::{Line, Lines, WORDS};
        use $crate::kernel::{self, Kernel, columns::Columns, lanes::Lanes};
        const N: usize = WORDS / <$lanes as Lanes>::WORDS;

        $(#[target_feature(enable = $feature)])*
        fn load(a: &mut Columns, rows: &[u64], width: usize, mask: &Line) {
            kernel::$method::arrange(a.load(rows, width, mask));
        }

        $(#[target_feature(enable = $feature)])*
        fn add_product(a: &Columns, b: &[Line], c: &mut [Line], scratch: &mut Lines) {
            match a.few_ones() {
                Some(ones) => kernel::tables::add_rows::<$lanes, N>(ones, b, c),
                None => kernel::$method::add_product::<$lanes, N>(a, b, c, scratch),
            }
        }

        $(#[target_feature(enable = $feature)])*
        fn eliminate(word: &mut kernel::word::Word) {
            word.eliminate();
        }

        let is_supported = || true $(&& std::arch::is_x86_feature_detected!($feature))*;
        Kernel { name: $name, is_supported, load, add_product, eliminate }
    }};
}
use kernel;

/// A block of A, laid out once for a back end and then multiplied by any number of Bs.
pub(super) struct Factor {
    kernel: &'static Kernel,
    columns: Columns,
    scratch: Lines,
}

impl Factor {
    pub(super) fn new(kernel: &'static Kernel) -> Self {
        Self { kernel, columns: Columns::default(), scratch: Lines::default() }
    }

    /// A becomes the columns that `mask` picks of at most [`BLOCK`] `rows` of `width` words.
    pub(super) fn load(&mut self, rows: &[u64], width: usize, mask: &Line) {
        // SAFETY: the processor supports every kernel that `choice` gives out.
        unsafe { (self.kernel.load)(&mut self.columns, rows, width, mask) }
    }

    /// [`Word::eliminate`] with this back end's instructions.
    pub(super) fn eliminate(&self, word: &mut Word) {
        // SAFETY: as in `load`.
        unsafe { (self.kernel.eliminate)(word) }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.columns.few_ones().is_some_and(<[_]>::is_empty)
    }

    /// `c += A * b`. There is a line of `b` for each column of A, and one of `c` for each row.
    pub(super) fn add_product(&mut self, b: &[Line], c: &mut [Line]) {
        let c = &mut c[self.columns.rows()];
        // SAFETY: as in `load`.
        unsafe { (self.kernel.add_product)(&self.columns, b, c, &mut self.scratch) }
    }
}
