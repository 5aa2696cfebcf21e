//! Plain loops over bits, compiled again for the instructions that the processor has.

use super::Kernel;

/// One can be had only if the processor runs it.
#[derive(Clone, Copy)]
pub(crate) struct Instructions(Level);

#[derive(Clone, Copy)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

#[cfg(target_arch = "x86_64")]
macro_rules! level {
    ($run:ident, $is_supported:ident, [$($feature:tt),*]) => {
        $(#[target_feature(enable = $feature)])*
        fn $run<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        fn $is_supported() -> bool {
            $(std::arch::is_x86_feature_detected!($feature))&&*
        }
    };
}

#[cfg(target_arch = "x86_64")]
level!(with_avx2, has_avx2, ["avx2", "bmi1", "bmi2", "popcnt"]);
#[cfg(target_arch = "x86_64")]
level!(
    with_avx512,
    has_avx512,
    ["avx512f", "avx512vl", "avx512dq", "avx512vpopcntdq", "bmi1", "bmi2", "popcnt"]
);

impl Instructions {
    /// The widest that the back end of the matrices goes with.
    pub(crate) fn chosen() -> Self {
        Self(match Kernel::chosen().map_or("", |kernel| kernel.name) {
            #[cfg(target_arch = "x86_64")]
            name if name.starts_with("avx512") && has_avx512() => Level::Avx512,
            #[cfg(target_arch = "x86_64")]
            name if name.starts_with("avx") && has_avx2() => Level::Avx2,
            _ => Level::Portable,
        })
    }

    /// Only what is inlined into `work` gains, so it and its loops are `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: `chosen` gives this level only where the processor has its instructions.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { with_avx512(work) },
        }
    }
}
