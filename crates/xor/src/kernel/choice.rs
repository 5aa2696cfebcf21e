//! Which back end runs: the quickest that the processor has, or the one `MOONRING_SIMD` names.

use std::sync::OnceLock;

use moonring_core::error::{Error, Result};
use moonring_core::random::Random;
use moonring_core::text::quoted;

use super::{Factor, Kernel, kernel};
use crate::kernel::aligned::{Line, WORDS, first_ones};
use crate::words::{add, ones};

static PORTABLE: Kernel = kernel!("portable", tables, [u64; 2], []);

/// The quickest first.
static KERNELS: &[&Kernel] = &[
    #[cfg(target_arch = "x86_64")]
    &super::x86::AVX512_GFNI,
    #[cfg(target_arch = "x86_64")]
    &super::x86::AVX2_GFNI,
    #[cfg(target_arch = "x86_64")]
    &super::x86::AVX512,
    #[cfg(target_arch = "x86_64")]
    &super::x86::AVX2,
    &PORTABLE,
];

/// The name of the vector instructions that matrices use.
///
/// It is the first of `avx512-gfni`, `avx2-gfni`, `avx512`, `avx2` and `portable` that the
/// processor has, unless the environment variable `MOONRING_SIMD` names one of them, or `gfni`.
///
/// # Errors
/// If `MOONRING_SIMD` names none that this processor has. Work on matrices then fails likewise.
///
/// ```
/// println!("matrices use {}", moonring::xor::backend()?);
/// # Ok::<(), moonring::Error>(())
/// ```
pub fn backend() -> Result<&'static str> {
    Ok(Kernel::chosen()?.name)
}

impl Kernel {
    pub(crate) fn chosen() -> Result<&'static Self> {
        static CHOSEN: OnceLock<Result<&Kernel>> = OnceLock::new();
        if let Some(kernel) = hooks::FORCED.get() {
            return Ok(kernel);
        }
        CHOSEN.get_or_init(|| choose(&moonring_core::simd::asked())).clone()
    }

    /// One small product against the definition, in case an emulator or a hypervisor claims
    /// instructions that it gets wrong.
    fn works(&'static self) -> bool {
        const TERMS: usize = 70;
        let mut random = Random::new(0);
        let b: [Line; TERMS] = std::array::from_fn(|_| std::array::from_fn(|_| random.word()));
        let mut factor = Factor::new(self);
        let mut c = [Line::default(); TERMS];
        factor.load(b.as_flattened(), WORDS, &first_ones(TERMS));
        factor.add_product(&b, &mut c);
        for (row, sum) in b.iter().zip(&mut c) {
            ones(row).take_while(|&at| at < TERMS).for_each(|at| add(sum, &b[at]));
        }
        c == [Line::default(); TERMS]
    }
}

fn supported() -> impl Iterator<Item = &'static Kernel> {
    KERNELS.iter().copied().filter(|kernel| (kernel.is_supported)())
}

fn choose(asked: &str) -> Result<&'static Kernel> {
    moonring_core::simd::check()?;
    let is_asked = |kernel: &&Kernel| match asked {
        "" | "auto" => true,
        "gfni" => kernel.name.ends_with("gfni"),
        name => kernel.name == name,
    };
    supported().filter(is_asked).find(|kernel| kernel.works()).ok_or_else(|| {
        Error::invalid(format!("MOONRING_SIMD is {}, which fails on this processor", quoted(asked)))
    })
}

pub use hooks::{backends, with_backend};

mod hooks {
    use std::cell::Cell;

    use super::{Kernel, kernel, supported};

    /// The code and data layout of the wider back ends, over instructions modelled in plain Rust.
    static MODELS: [Kernel; 3] = [
        kernel!("model of avx512-gfni", affine, [u64; 8], []),
        kernel!("model of avx2-gfni", affine, [u64; 4], []),
        kernel!("model of avx512", tables, [u64; 8], []),
    ];

    thread_local!(pub(super) static FORCED: Cell<Option<&'static Kernel>> = const { Cell::new(None) });

    /// The back ends that this processor has, and the models.
    #[must_use]
    pub fn backends() -> Vec<&'static str> {
        supported().chain(&MODELS).map(|kernel| kernel.name).collect()
    }

    /// Runs `work`, whose calls on this thread use one of [`backends`].
    ///
    /// # Panics
    /// If there is none of that name.
    pub fn with_backend<R>(name: &str, work: impl FnOnce() -> R) -> R {
        let kernel = supported().chain(&MODELS).find(|kernel| kernel.name == name);
        let before = FORCED.replace(Some(kernel.expect("a back end of this processor")));
        let result = work();
        FORCED.set(before);
        result
    }
}
